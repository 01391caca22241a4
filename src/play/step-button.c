/* Filling in a step from a sheet's button and toggles. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/rewrite.h"
#include "play/bonus.h"
#include "play/damage-rewrites.h"
#include "play/inputs.h"
#include "play/tables.h"
#include "play/use.h"
#include "sheet/active.h"

/* A @text of NULL gives NULL. A bonus is often written with its sign, which not every notation
 * allows. */
static gboolean
read_bonus (AleaFormula **formula, const char *text, AleaDialect dialect, AleaScope *scope,
            GError **error)
{
  return text == NULL || (*formula = alea_read_filled_formula (text + (text[0] == '+'), dialect,
                                                               scope, error)) != NULL;
}

/* Toggles */

static AleaStep *
read_toggle (const AleaSheet *sheet, AleaScope *scope, const AleaActive *active, GError **error)
{
  const AleaOption *toggle = active->toggle;
  g_autoptr (AleaStep) step =
      alea_step_new_blank (sheet->name, toggle->name, sheet->game, ALEA_KIND_OTHER);
  g_autofree char *check = alea_active_fill (active, toggle->check);

  step->crit_range = toggle->crit_range_change;
  step->crit_multiplier = toggle->crit_multiplier_change;
  step->reroll_damage = toggle->reroll_damage;
  step->choices.advantage = toggle->advantage;
  if (toggle->amount.max != NULL)
    alea_choices_set_amount (&step->choices, toggle->name, active->amount);

  for (guint i = 0; i < toggle->damage->len; i++)
    {
      AleaDamage part = *(const AleaDamage *)toggle->damage->pdata[i];
      g_autofree char *formula = alea_active_fill (active, part.formula);
      g_autofree char *crit_formula = alea_active_fill (active, part.crit_formula);

      part.formula = formula;
      part.crit_formula = crit_formula;
      if (formula != NULL && !alea_step_add_damage (step, &part, sheet->dialect, scope, error))
        return NULL;
    }
  return read_bonus (&step->check, check, sheet->dialect, scope, error) ? g_steal_pointer (&step)
                                                                        : NULL;
}

AleaStep *
alea_step_new_for_toggle (const AleaSheet *sheet, AleaScope *scope, const AleaOption *toggle,
                          GError **error)
{
  AleaActive active;

  return alea_active_init (&active, toggle, sheet, scope, NULL, error)
             ? read_toggle (sheet, scope, &active, error)
             : NULL;
}

/* Takes from the steps of the toggles what a better one of their type leaves no room for. */
static void
drop_outdone (const GArray *actives, const GPtrArray *additions)
{
  g_autofree double *checks = g_new0 (double, actives->len);
  g_autofree double *damages = g_new0 (double, actives->len);

  for (guint i = 0; i < actives->len; i++)
    {
      const AleaStep *addition = additions->pdata[i];

      if (g_array_index (actives, AleaActive, i).toggle->bonus_type == NULL)
        continue;
      checks[i] = alea_formula_get_worth (addition->check);
      for (guint p = 0; p < addition->damage->len; p++)
        damages[i] +=
            alea_formula_get_worth (((AleaStepDamage *)addition->damage->pdata[p])->formula);
    }

  for (guint i = 0; i < actives->len; i++)
    {
      AleaStep *addition = additions->pdata[i];

      if (alea_active_is_outdone (actives, checks, i))
        g_clear_pointer (&addition->check, alea_formula_unref);
      if (alea_active_is_outdone (actives, damages, i))
        g_ptr_array_set_size (addition->damage, 0);
    }
}

static gboolean
add_inputs (AleaStep *step, const AleaUse *use, const AleaActive *active, gboolean *has_added,
            GError **error)
{
  g_autoptr (AleaOption) filled = NULL;

  *has_added = FALSE;
  if (active->toggle->inputs->len == 0)
    return TRUE;

  filled = alea_option_new (NULL, NULL);
  for (guint i = 0; i < active->toggle->inputs->len; i++)
    {
      const AleaInputFormula *input = active->toggle->inputs->pdata[i];

      *alea_inputs_ensure (filled->inputs, input->id) = alea_active_fill (active, input->formula);
    }
  return alea_step_add_inputs (step, use->sheet, use->scope, filled, has_added, error);
}

static gboolean
has_advantage_dice (const AleaStep *step, const AleaUse *use)
{
  if (alea_step_throws_own_dice (step))
    return alea_sheet_find_fed_input (use->sheet, use->action, ALEA_FEED_ADVANTAGE) != NULL;
  if (step->check == NULL || step->tables != NULL || step->game->advantage_sides == 0)
    return FALSE;

  for (int keeps_highest = FALSE; keeps_highest <= TRUE; keeps_highest++)
    {
      g_autoptr (AleaFormula) other = alea_formula_add_spare_dice (
          step->check, 1, step->game->advantage_sides, keeps_highest, NULL);

      if (other != NULL && !g_str_equal (other->text, step->check->text))
        return TRUE;
    }
  return FALSE;
}

/* Whether it had an effect before its formulas were added. */
static gboolean
has_acted (const AleaStep *step, const AleaUse *use, const AleaOption *toggle)
{
  return (toggle->advantage != 0 && has_advantage_dice (step, use)) ||
         (toggle->advantage_dice > 0 && step->choices.advantage > 0) ||
         alea_use_feels_additions (use, toggle);
}

static gboolean
apply_toggles (AleaStep *step, const AleaUse *use, GError **error)
{
  g_autoptr (GPtrArray) additions =
      g_ptr_array_new_with_free_func ((GDestroyNotify)alea_step_unref);

  for (guint i = 0; i < use->actives->len; i++)
    {
      const AleaActive *active = &g_array_index (use->actives, AleaActive, i);
      AleaStep *addition = read_toggle (use->sheet, use->scope, active, error);

      if (addition == NULL)
        return FALSE;
      if (!alea_toggle_adds_damage_to (active->toggle, use->action))
        g_ptr_array_set_size (addition->damage, 0);
      g_ptr_array_add (additions, addition);
    }

  drop_outdone (use->actives, additions);
  for (guint i = 0; i < use->actives->len; i++)
    {
      const AleaActive *active = &g_array_index (use->actives, AleaActive, i);
      gboolean has_added;

      if (!alea_step_add_toggle (step, additions->pdata[i], error) ||
          !add_inputs (step, use, active, &has_added, error))
        return FALSE;
      if (has_added || has_acted (step, use, active->toggle))
        alea_step_note_toggle (step, additions->pdata[i]);
    }
  return TRUE;
}

/* Any advantage and any disadvantage cancel. */
static int
settle_advantage (AleaStep *step, const AleaUse *use, int chosen)
{
  int best = MAX (chosen, 0);
  int worst = MIN (chosen, 0);

  step->chosen_advantage = chosen;
  step->advantage_dice = use->action->advantage_dice;
  for (guint i = 0; i < use->actives->len; i++)
    {
      const AleaOption *toggle = g_array_index (use->actives, AleaActive, i).toggle;

      best = MAX (best, toggle->advantage);
      worst = MIN (worst, toggle->advantage);
      step->advantage_dice = MAX (step->advantage_dice, toggle->advantage_dice);
    }
  return best > 0 && worst < 0 ? 0 : best + worst;
}

/* Buttons */

static gboolean
choose_target (AleaStep *step, const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
               double target, GError **error)
{
  int own;

  if (step->check == NULL)
    return TRUE;
  if (action->target != NULL)
    {
      if (!alea_sheet_compute (sheet, scope, action->target, &own, error))
        return FALSE;
      target = own;
    }

  if (isnan (target) && step->game->usual_target > 0)
    target = step->game->usual_target;
  /* Where the game has a target of its own, a plain roll such as initiative is not held to it. */
  if (step->kind != ALEA_KIND_OTHER || step->game->usual_target == 0)
    step->choices.target = target;
  return TRUE;
}

static gboolean
add_levels (AleaFormula **formula, AleaFormula *per_level, guint n_levels, GError **error)
{
  g_autoptr (AleaFormula) before = *formula;

  return before == NULL ||
         (*formula = alea_formula_add_times (before, per_level, n_levels, error)) != NULL;
}

static gboolean
add_own_damage (AleaStep *step, const AleaUse *use, const GPtrArray *parts, GError **error)
{
  AleaDialect dialect = alea_sheet_get_dialect_of (use->sheet, use->action);
  guint n_levels = (guint)(use->slot - use->action->level);

  for (guint i = 0; i < parts->len; i++)
    {
      const AleaDamage *damage = parts->pdata[i];
      g_autoptr (AleaFormula) per_level = NULL;
      AleaStepDamage *part;

      if (damage->formula == NULL)
        continue;
      if (!alea_step_add_damage (step, damage, dialect, use->scope, error) ||
          !read_bonus (&per_level, damage->per_level, dialect, use->scope, error))
        return FALSE;

      part = step->damage->pdata[step->damage->len - 1];
      if (per_level != NULL && (!add_levels (&part->formula, per_level, n_levels, error) ||
                                !add_levels (&part->crit_formula, per_level, n_levels, error)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_save (AleaStep *step, const AleaUse *use, GError **error)
{
  const AleaSave *save = &use->action->save;

  if (save->action == NULL)
    return TRUE;
  if (save->dc == NULL)
    return alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN, _ ("The save of “%s” needs a DC"),
                      use->action->name);

  step->save = g_strdup (save->action);
  step->on_save = save->success;
  return alea_sheet_compute (use->sheet, use->scope, save->dc, &step->dc, error);
}

static gboolean
add_check (AleaStep *step, const AleaUse *use, const AleaOption *variant, AleaChoices choices,
           GError **error)
{
  const AleaAction *action = use->action;
  AleaDialect dialect = alea_sheet_get_dialect_of (use->sheet, action);
  g_autoptr (AleaFormula) bonus = NULL;

  choices.advantage = settle_advantage (step, use, choices.advantage);
  return alea_step_choose_game_check (step, use->sheet, use->scope, action, variant, &choices,
                                      error) &&
         (action->check == NULL || (step->check = alea_read_filled_formula (
                                        action->check, dialect, use->scope, error)) != NULL) &&
         choose_target (step, use->sheet, use->scope, action, choices.target, error) &&
         alea_step_add_advantage (step, choices.advantage, error) &&
         read_bonus (&bonus, variant ? variant->check : NULL, dialect, use->scope, error) &&
         alea_step_add_to_check (step, bonus, error);
}

static gboolean
fill_in (AleaStep *step, const AleaUse *use, const AleaChoices *choices, GError **error)
{
  const AleaAction *action = use->action;
  const AleaOption *variant =
      choices->variant ? alea_find_by_name (action->variants, choices->variant) : NULL;

  if (choices->variant != NULL && variant == NULL)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("“%s” has no variant named “%s”"), action->name, choices->variant);

  step->choices.variant = variant ? g_strdup (variant->name) : NULL;
  step->slot = use->slot;
  step->heals = action->heals;
  step->note = alea_use_dup_note (use);
  if (!add_check (step, use, variant, *choices, error) ||
      !add_own_damage (step, use,
                       variant && variant->damage->len > 0 ? variant->damage : action->damage,
                       error) ||
      !alea_step_finish (step, action, error) || !add_save (step, use, error) ||
      !apply_toggles (step, use, error))
    return FALSE;

  if (alea_step_throws_own_dice (step))
    return alea_step_finish_inputs (step, error);
  if (step->check == NULL && step->damage->len == 0 && step->save == NULL)
    return alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("“%s” has neither a roll nor damage"), action->name);
  return TRUE;
}

static gboolean
fill_in_table (AleaStep *step, const AleaUse *use, GError **error)
{
  if ((step->tables = alea_tables_new (use->sheet, use->scope, use->action, error)) == NULL)
    return FALSE;
  step->check = alea_formula_ref (alea_tables_get_dice (step->tables));
  return apply_toggles (step, use, error);
}

AleaStep *
alea_step_new_for_use (const AleaUse *use, const AleaChoices *choices, GError **error)
{
  const AleaSheet *sheet = use->sheet;
  const AleaAction *action = use->action;
  g_autoptr (AleaStep) step =
      alea_step_new_blank (sheet->name, action->name, sheet->game, action->kind);

  step->house_rules = sheet->house_rules & sheet->game->house_rules;
  step->crit_range = action->crit_range;
  step->crit_multiplier = action->crit_multiplier;

  return (action->table->len > 0 ? fill_in_table (step, use, error)
                                 : fill_in (step, use, choices, error)) &&
                 (choices->bonus == NULL ||
                  alea_step_take_bonus (step, choices->bonus, sheet, use->scope, error))
             ? g_steal_pointer (&step)
             : NULL;
}

AleaStep *
alea_step_new (const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
               const AleaChoices *choices, GError **error)
{
  const AleaChoices no_choices = { .target = (double)NAN };
  g_autoptr (GPtrArray) within = g_ptr_array_new ();
  g_auto (AleaUse) use = { 0 };

  choices = choices ? choices : &no_choices;
  g_ptr_array_add (within, (gpointer)action);
  return alea_use_init (&use, sheet, scope, alea_sheet_get_lead_of (sheet, action), within, choices,
                        error)
             ? alea_step_new_for_use (&use, choices, error)
             : NULL;
}
