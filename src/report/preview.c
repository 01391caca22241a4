#include "report/preview.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "engine/notation/scope.h"
#include "engine/number.h"
#include "engine/rewrite.h"
#include "play/bill.h"
#include "play/inputs.h"
#include "play/plan.h"
#include "play/wording.h"
#include "report/summary.h"
#include "sheet/active.h"

#define MAX_BADGE_LENGTH 8

void
alea_preview_clear (AleaPreview *preview)
{
  g_free (preview->badge);
  g_free (preview->details);
  g_free (preview->fault);
  g_clear_pointer (&preview->step, alea_step_unref);
}

/* Takes @text, which may be NULL. */
static void
add_detail (GString *details, char *text)
{
  if (text != NULL)
    g_string_append (g_string_append (details, details->len > 0 ? " · " : ""), text);
  g_free (text);
}

static char *
write_signed (const char *number, gboolean has_plus)
{
  return g_strconcat (number[0] == '-' ? "−"
                      : has_plus       ? "+"
                                       : "",
                      number + (number[0] == '-'), NULL);
}

static char *
write_d20_bonus (const AleaFormula *check)
{
  g_autofree char *number = NULL;
  double bonus;

  if (check == NULL || !alea_formula_get_d20_bonus (check, &bonus))
    return NULL;
  number = alea_format_total (bonus);
  return write_signed (number, TRUE);
}

static char *
write_badge (const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
             const AleaStep *step)
{
  g_autoptr (AleaFormula) written = NULL;
  char *badge = step->tables ? NULL : write_d20_bonus (step->check);

  if (badge != NULL || step->check == NULL)
    return badge;
  if (step->game->low_is_good && action->target != NULL && !isnan (step->choices.target))
    return alea_format_total (step->choices.target);

  /* The game's own additions, and dice from advantage and toggles, are too long for a button. */
  written = step->tables
                ? alea_formula_ref (step->check)
                : alea_read_filled_formula (action->check,
                                            alea_sheet_get_dialect_of (sheet, action), scope, NULL);
  if (written == NULL || (step->tables == NULL && (badge = write_d20_bonus (written)) != NULL))
    return badge;
  return strlen (written->text) <= MAX_BADGE_LENGTH ? g_strdup (written->text) : NULL;
}

/* The first input that the button gives is what tells it from its neighbours: as the dice if it
 * changes them, or else as a number. */
static char *
write_game_badge (const AleaAction *action, const AleaStep *step, GPtrArray *inputs)
{
  const AleaGameCheck *check = step->game_check;
  g_autofree char *text = NULL;
  AleaPool pool;

  for (guint i = 0; i < check->inputs->len; i++)
    {
      const AleaInput *input = check->inputs->pdata[i];
      gboolean is_pool;

      if (alea_inputs_look_up (action->inputs, input->id) == NULL)
        continue;

      /* The dice that stand in for an empty pool would pass for a real one. */
      is_pool = alea_input_moves_dice (check, &step->inputs, i);
      if (input->names != NULL || (is_pool && (step->inputs.of[i] > 0 || check->groups->len > 1)))
        break;
      ((AleaFigure *)inputs->pdata[i])->is_quiet = TRUE;
      return write_signed (text = alea_format_total (step->inputs.of[i]),
                           input->min < 0 && !is_pool);
    }

  alea_pool_measure (&pool, check, &step->inputs, NULL);
  text = alea_pool_describe (&pool, NULL);
  return strlen (text) <= MAX_BADGE_LENGTH ? g_steal_pointer (&text) : NULL;
}

static void
preview_own_dice (AleaPreview *preview, GString *details, const AleaAction *action,
                  const AleaStep *step)
{
  g_autoptr (GPtrArray) inputs = alea_step_list_inputs (step);
  g_autofree char *dice = alea_step_describe_roll (step);

  for (guint i = 0; i < inputs->len; i++)
    if (step->inputs.of[i] == ((const AleaInput *)step->game_check->inputs->pdata[i])->usual ||
        alea_input_moves_dice (step->game_check, &step->inputs, i))
      ((AleaFigure *)inputs->pdata[i])->is_quiet = TRUE;

  preview->badge = write_game_badge (action, step, inputs);
  if (g_strcmp0 (preview->badge, dice) != 0)
    add_detail (details, g_steal_pointer (&dice));
  add_detail (details, alea_figures_describe (inputs, 0));
}

/* Such as "19/×3"; NULL for the usual. */
static char *
describe_crits (const AleaStep *step)
{
  int multiplier =
      step->game->has_crit_multiplier ? step->crit_multiplier : ALEA_DEFAULT_CRIT_MULTIPLIER;

  if (step->kind != ALEA_KIND_ATTACK)
    return NULL;
  if (step->game->has_crit_range && step->crit_range != ALEA_DEFAULT_CRIT_RANGE)
    return g_strdup_printf ("%d/×%d", step->crit_range, multiplier);
  return multiplier != ALEA_DEFAULT_CRIT_MULTIPLIER ? g_strdup_printf ("×%d", multiplier) : NULL;
}

/* Such as "Bite, 2 × Claw". */
static char *
list_steps (const GPtrArray *steps)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0, n_same = 1; i < steps->len; i++, n_same++)
    {
      const char *name = ((const AleaStep *)steps->pdata[i])->action;

      if (i + 1 < steps->len && g_str_equal (name, ((const AleaStep *)steps->pdata[i + 1])->action))
        continue;
      g_string_append (text, text->len > 0 ? ", " : "");
      if (n_same > 1)
        g_string_append_printf (text, "%u × ", n_same);
      g_string_append (text, name);
      n_same = 0;
    }
  return g_string_free (text, FALSE);
}

char *
alea_preview_count (const AleaAction *action, const GPtrArray *steps)
{
  if (action->steps->len > 0)
    return list_steps (steps);
  if (steps->len < 2)
    return NULL;
  return g_strdup_printf (action->kind == ALEA_KIND_ATTACK
                              ? g_dngettext (GETTEXT_PACKAGE, "%u attack", "%u attacks", steps->len)
                              : g_dngettext (GETTEXT_PACKAGE, "%u time", "%u times", steps->len),
                          steps->len);
}

static char *
describe_damage (const AleaStep *step)
{
  g_autofree char *damage = alea_step_describe_damage (step);
  const AleaStepDamage *first = damage ? step->damage->pdata[0] : NULL;

  return first != NULL && first->type == NULL && step->heals != ALEA_HEALS_NOTHING
             ? g_strconcat (damage, " ", alea_healing_get_noun (step->heals), NULL)
             : g_steal_pointer (&damage);
}

static void
preview_rolls (AleaPreview *preview, GString *details, const AleaSheet *sheet, AleaScope *scope,
               const AleaAction *action, const GPtrArray *steps)
{
  const AleaStep *step = preview->step = alea_step_ref (steps->pdata[0]);
  const AleaAction *lead =
      action->steps->len > 0 ? alea_find_by_name (sheet->actions, step->action) : action;
  g_autoptr (GString) roll = g_string_new (NULL);
  guint n_rows = lead->table->len;

  if (alea_step_throws_own_dice (step))
    preview_own_dice (preview, roll, lead, step);
  else
    preview->badge = write_badge (sheet, scope, lead, step);
  if (step->check == NULL && step->save != NULL && preview->badge == NULL)
    preview->badge = g_strdup_printf (_ ("DC %d"), step->dc);

  add_detail (details, alea_preview_count (action, steps));
  if (action->steps->len > 0)
    return;

  add_detail (details, roll->len > 0 ? g_strdup (roll->str) : NULL);
  if (n_rows > 0)
    add_detail (details, g_strdup_printf (
                             g_dngettext (GETTEXT_PACKAGE, "%u row", "%u rows", n_rows), n_rows));
  if (preview->badge == NULL && step->check != NULL)
    add_detail (details, g_strdup (step->check->text));
  add_detail (details, describe_damage (step));
  add_detail (details, describe_crits (step));
  add_detail (details, step->check || step->game_check ? alea_step_describe_save (step)
                                                       : g_strdup (step->save));
  if (step->slot > action->level)
    add_detail (details, alea_step_describe_slot (step));
}

/* That a breath uses itself up goes without saying. */
static gboolean
only_recharges (const AleaSheet *sheet, const AleaAction *action)
{
  const AleaCounter *counter =
      action->cost.counter ? alea_find_by_name (sheet->counters, action->cost.counter) : NULL;

  return counter != NULL && counter->recharge != NULL &&
         alea_names_match (counter->name, action->name);
}

AleaPreview
alea_preview_action (const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
                     const AleaChoices *choices)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaPlan) plan =
      alea_plan_new (&(AleaRequest){ .action = action, .choices = choices, .is_quote = TRUE },
                     sheet, scope, &error);
  GString *details = g_string_new (NULL);
  AleaPreview preview = { .fault = error ? g_strdup (error->message) : NULL };

  if (plan != NULL && plan->steps->len > 0)
    preview_rolls (&preview, details, sheet, scope, action, plan->steps);
  if (plan != NULL && action->starts != NULL && !alea_names_match (action->starts, action->name))
    /* Translators: %s is the name of an effect that a button switches on. */
    add_detail (details, g_strdup_printf (_ ("starts %s"), action->starts));
  if (plan != NULL && !only_recharges (sheet, action))
    add_detail (details, alea_bill_describe (plan->bill));
  preview.details = g_string_free (details, FALSE);
  return preview;
}

static const AleaInput *
find_input (const AleaGame *game, const char *id)
{
  for (guint i = 0; i < game->checks->len; i++)
    {
      const AleaGameCheck *check = game->checks->pdata[i];
      int place = check->judges_formula ? -1 : alea_find_id (check->inputs, id);

      if (place >= 0)
        return check->inputs->pdata[place];
    }
  return NULL;
}

static gboolean
add_inputs (GString *details, const AleaSheet *sheet, AleaScope *scope, const AleaActive *active,
            GError **error)
{
  const AleaOption *toggle = active->toggle;

  for (guint i = 0; i < toggle->inputs->len; i++)
    {
      const AleaInputFormula *given = toggle->inputs->pdata[i];
      const AleaInput *input = given->formula ? find_input (sheet->game, given->id) : NULL;
      g_autofree char *formula = alea_active_fill (active, given->formula);
      double number;

      if (input == NULL)
        continue;
      if (!alea_input_compute (input, formula, sheet, scope, &number, error))
        return FALSE;
      add_detail (details, g_strdup_printf ("%s %s%.0f", input->label, number < 0 ? "−" : "+",
                                            fabs (number)));
    }
  return TRUE;
}

/* Such as "Dexterity +2". A @formula of NULL adds nothing. */
static gboolean
add_change (GString *details, const char *label, const char *formula, const AleaActive *active,
            const AleaSheet *sheet, AleaScope *scope, GError **error)
{
  g_autofree char *text = alea_active_fill (active, formula);
  g_autoptr (AleaFormula) bonus =
      text ? alea_read_filled_formula (text, sheet->dialect, scope, error) : NULL;
  g_autofree char *number = bonus ? write_signed (bonus->text, TRUE) : NULL;

  add_detail (details, number ? g_strconcat (label, " ", number, NULL) : NULL);
  return text == NULL || bonus != NULL;
}

static gboolean
add_changes (GString *details, const AleaSheet *sheet, AleaScope *scope, const AleaActive *active,
             GError **error)
{
  const AleaOption *toggle = active->toggle;

  for (guint i = 0; i < toggle->adds->len; i++)
    {
      const AleaInputFormula *addition = toggle->adds->pdata[i];
      const AleaNamedValue *value = alea_find_by_name (sheet->values, addition->id);

      if (value == NULL && addition->formula != NULL)
        return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                          _ ("There is no value named “%s”"), addition->id);
      if (value != NULL && !add_change (details, value->title ? value->title : value->name,
                                        addition->formula, active, sheet, scope, error))
        return FALSE;
    }
  return add_change (details, _ ("defense"), toggle->defense, active, sheet, scope, error);
}

static char *
describe_damage_change (const AleaDamageChange *change, const AleaActive *active)
{
  const char *type = change->type ? change->type : _ ("all damage");
  g_autofree char *amount = alea_active_fill (active, change->amount);
  g_autofree char *words = alea_describe_damage_effect (change->effect, type);

  return g_strjoin (" ", words, amount, NULL);
}

static void
add_dice_changes (GString *details, const AleaOption *toggle)
{
  if (toggle->advantage != 0)
    add_detail (details, g_strdup (toggle->advantage > 0 ? _ ("advantage") : _ ("disadvantage")));
  if (toggle->advantage_dice > 2)
    add_detail (details, g_strdup_printf (_ ("advantage throws %d dice"), toggle->advantage_dice));
  if (toggle->crit_range_change != 0)
    add_detail (details, g_strdup_printf (_ ("critical range %+d"), -toggle->crit_range_change));
  if (toggle->crit_multiplier_change != 0)
    add_detail (details,
                g_strdup_printf (_ ("critical multiplier %+d"), toggle->crit_multiplier_change));
  if (toggle->reroll_damage > 0)
    add_detail (details,
                g_strdup_printf (_ ("rerolls damage dice up to %d"), toggle->reroll_damage));
}

/* A bare number would pass for a bonus to the roll. */
static char *
describe_added_damage (const AleaStep *step)
{
  g_autofree char *damage = alea_step_describe_damage (step);
  g_autofree char *number = damage ? write_signed (damage, TRUE) : NULL;

  return damage &&
                 ((const AleaStepDamage *)step->damage->pdata[step->damage->len - 1])->type == NULL
             ? g_strdup_printf (_ ("%s damage"), number)
             : g_steal_pointer (&damage);
}

char *
alea_preview_toggle (const AleaSheet *sheet, AleaScope *scope, const AleaOption *toggle,
                     GError **error)
{
  g_autoptr (AleaStep) step = alea_step_new_for_toggle (sheet, scope, toggle, error);
  g_autoptr (GString) details = g_string_new (NULL);
  AleaActive active;

  if (step == NULL || !alea_active_init (&active, toggle, sheet, scope, NULL, error) ||
      !add_inputs (details, sheet, scope, &active, error))
    return NULL;

  add_detail (details, step->check ? write_signed (step->check->text, TRUE) : NULL);
  add_detail (details, describe_added_damage (step));
  add_dice_changes (details, toggle);
  if (!add_changes (details, sheet, scope, &active, error))
    return NULL;
  for (guint i = 0; i < toggle->damage_changes->len; i++)
    add_detail (details, describe_damage_change (toggle->damage_changes->pdata[i], &active));
  add_detail (details, toggle->once ? g_strdup (_ ("one roll only")) : NULL);
  return g_strdup (details->str);
}

char *
alea_preview_value (const AleaNamedValue *value, AleaScope *scope, GError **error)
{
  AleaFormula *formula = alea_scope_look_up (scope, value->name, error);
  g_autoptr (AleaFormula) simple = formula ? alea_formula_simplify (formula, error) : NULL;

  return simple ? write_signed (simple->text, value->formula[0] == '+') : NULL;
}
