#include "play/step.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/notation/dialect.h"
#include "engine/rewrite.h"
#include "play/damage-rewrites.h"
#include "play/inputs.h"
#include "play/tables.h"
#include "play/taken.h"

/* The formulas of one action are all rolled at once, so their number bounds its time. */
#define MAX_DAMAGE_PARTS 64

void
alea_choices_set_amount (AleaChoices *choices, const char *toggle, int amount)
{
  if (choices->amounts == NULL)
    choices->amounts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_insert (choices->amounts, g_strdup (toggle), GINT_TO_POINTER (amount));
}

static void
copy_amount (gpointer toggle, gpointer amount, gpointer choices)
{
  alea_choices_set_amount (choices, toggle, GPOINTER_TO_INT (amount));
}

static void
copy_amounts (AleaChoices *choices, const AleaChoices *from)
{
  if (from->amounts != NULL)
    g_hash_table_foreach (from->amounts, copy_amount, choices);
}

void
alea_choices_clear (AleaChoices *choices)
{
  g_clear_pointer (&choices->variant, g_free);
  g_clear_pointer (&choices->toggles, g_strfreev);
  g_clear_pointer (&choices->amounts, g_hash_table_unref);
  g_clear_pointer (&choices->bonus, g_free);
}

static void
damage_free (gpointer data)
{
  AleaStepDamage *part = data;

  alea_formula_unref (part->formula);
  alea_formula_unref (part->crit_formula);
  g_free (part->type);
  g_free (part->source);
  g_free (part);
}

static AleaFormula *
share (AleaFormula *formula)
{
  return formula ? alea_formula_ref (formula) : NULL;
}

static gpointer
copy_damage (gconstpointer data, gpointer unused)
{
  const AleaStepDamage *part = data;
  AleaStepDamage copy = { share (part->formula), share (part->crit_formula), g_strdup (part->type),
                          part->role, g_strdup (part->source) };

  return g_memdup2 (&copy, sizeof copy);
}

AleaStep *
alea_step_new_blank (const char *sheet, const char *action, const AleaGame *game,
                     AleaActionKind kind)
{
  AleaStep *step = g_atomic_rc_box_new0 (AleaStep);

  step->sheet = g_strdup (sheet);
  step->action = g_strdup (action);
  step->game = game;
  step->kind = kind;
  step->choices.target = (double)NAN;
  step->damage = g_ptr_array_new_with_free_func (damage_free);
  return step;
}

AleaStep *
alea_step_new_typed (AleaFormula *formula)
{
  AleaStep *step = alea_step_new_blank (NULL, NULL, alea_game_get_plain (), ALEA_KIND_OTHER);

  step->check = share (formula);
  return step;
}

static void
clear_aim (gpointer data)
{
  AleaAim *aim = data;

  alea_target_unref (aim->target);
  g_clear_pointer (&aim->save, alea_step_unref);
}

void
alea_step_aim (AleaStep *step, AleaTarget *target, AleaStep *save)
{
  if (step->aims == NULL)
    g_array_set_clear_func (step->aims = g_array_new (FALSE, FALSE, sizeof (AleaAim)), clear_aim);
  g_array_append_vals (step->aims, &(AleaAim){ alea_target_ref (target), save }, 1);
}

AleaStep *
alea_step_copy (const AleaStep *step)
{
  AleaStep *copy = g_atomic_rc_box_dup (sizeof *step, (AleaStep *)step);

  copy->sheet = g_strdup (step->sheet);
  copy->action = g_strdup (step->action);
  copy->choices.variant = g_strdup (step->choices.variant);
  copy->choices.toggles = g_strdupv (step->choices.toggles);
  copy->check = share (step->check);
  copy->damage = g_ptr_array_copy (step->damage, copy_damage, NULL);
  copy->choices.bonus = g_strdup (step->choices.bonus);
  copy->choices.amounts = NULL;
  copy_amounts (&copy->choices, &step->choices);
  copy->sheet_id = g_strdup (step->sheet_id);
  copy->save = g_strdup (step->save);
  copy->note = g_strdup (step->note);
  copy->riders = NULL;

  copy->aims = NULL;
  for (guint i = 0; step->aims != NULL && i < step->aims->len; i++)
    {
      const AleaAim *aim = &g_array_index (step->aims, AleaAim, i);

      alea_step_aim (copy, aim->target, aim->save ? alea_step_ref (aim->save) : NULL);
    }

  copy->taken = NULL;
  for (guint i = 0; i < alea_step_count_taken (step); i++)
    alea_step_take (copy, &g_array_index (step->taken, AleaTaken, i));
  return copy;
}

const AleaGameCheck *
alea_step_get_judge (const AleaStep *step)
{
  return step->game_check ? step->game_check : alea_game_get_judge (step->game, step->kind);
}

AleaStep *
alea_step_ref (AleaStep *step)
{
  return g_atomic_rc_box_acquire (step);
}

static void
clear_step (gpointer data)
{
  AleaStep *step = data;

  g_free (step->sheet);
  g_free (step->action);
  alea_choices_clear (&step->choices);
  alea_formula_unref (step->check);
  g_ptr_array_unref (step->damage);
  g_clear_pointer (&step->taken, g_array_unref);
  g_clear_pointer (&step->tables, alea_tables_free);
  g_free (step->sheet_id);
  g_free (step->save);
  g_free (step->note);
  g_clear_pointer (&step->aims, g_array_unref);
  g_strfreev (step->riders);
}

void
alea_step_unref (AleaStep *step)
{
  g_atomic_rc_box_release_full (step, clear_step);
}

/* Takes @rewritten, which is NULL after a failure, in place of *@formula. */
static gboolean
replace (AleaFormula **formula, AleaFormula *rewritten)
{
  alea_formula_unref (*formula);
  *formula = rewritten;
  return rewritten != NULL;
}

/* A @text of NULL leaves *@formula alone. */
static gboolean
read_into (AleaFormula **formula, const char *text, AleaDialect dialect, AleaScope *scope,
           GError **error)
{
  return text == NULL || replace (formula, alea_read_filled_formula (text, dialect, scope, error));
}

gboolean
alea_step_add_to_check (AleaStep *step, AleaFormula *bonus, GError **error)
{
  return step->check == NULL || bonus == NULL ||
         (replace (&step->check, alea_formula_add (step->check, bonus, error)) &&
          replace (&step->check, alea_formula_simplify (step->check, error)));
}

static AleaStepDamage *
add_part (AleaStep *step, const char *type, AleaDamageRole role, GError **error)
{
  AleaStepDamage *part;

  if (step->damage->len == MAX_DAMAGE_PARTS)
    {
      alea_set_error (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      _ ("A button can have at most %d parts of damage"), MAX_DAMAGE_PARTS);
      return NULL;
    }

  part = g_new (AleaStepDamage, 1);
  *part = (AleaStepDamage){ .type = g_strdup (type), .role = role };
  g_ptr_array_add (step->damage, part);
  return part;
}

gboolean
alea_step_add_damage (AleaStep *step, const AleaDamage *damage, AleaDialect dialect,
                      AleaScope *scope, GError **error)
{
  AleaStepDamage *part = add_part (step, damage->type, damage->role, error);

  return part != NULL && read_into (&part->formula, damage->formula, dialect, scope, error) &&
         read_into (&part->crit_formula, damage->crit_formula, dialect, scope, error);
}

static AleaStepDamage *
find_part (const AleaStep *step, AleaDamageRole role)
{
  for (guint i = 0; i < step->damage->len; i++)
    if (((AleaStepDamage *)step->damage->pdata[i])->role == role)
      return step->damage->pdata[i];
  return NULL;
}

static AleaFormula *
get_critical_formula (const AleaStepDamage *part)
{
  return part->crit_formula ? part->crit_formula : part->formula;
}

/* They are the weapon's dice, with its reroll or minimum. */
static gboolean
add_critical_dice (AleaStep *step, const AleaStepDamage *weapon, int count, int sides,
                   GError **error)
{
  AleaStepDamage *part;

  return sides == 0 ||
         ((part = add_part (step, weapon->type, ALEA_ROLE_CRIT_ONLY, error)) != NULL &&
          replace (&part->formula,
                   alea_formula_make_like_dice (get_critical_formula (weapon), (guint)count,
                                                (guint)sides, error)));
}

/* What the game and the weapon's traits add to a critical hit. */
static gboolean
add_critical_parts (AleaStep *step, const AleaAction *action, GError **error)
{
  AleaStepDamage *weapon = find_part (step, ALEA_ROLE_WEAPON);
  int n_dice;

  if (step->damage->len == 0)
    return TRUE;

  weapon = weapon ? weapon : step->damage->pdata[0];
  if (step->game->critical_die > 0 && step->kind == ALEA_KIND_ATTACK &&
      find_part (step, ALEA_ROLE_CRIT_ONLY) == NULL)
    return add_critical_dice (step, weapon, 1, step->game->critical_die, error);
  if (!step->game->has_critical_traits)
    return TRUE;

  if (action->fatal > 0 && !replace (&weapon->crit_formula,
                                     alea_formula_resize_first_dice (get_critical_formula (weapon),
                                                                     (guint)action->fatal, error)))
    return FALSE;

  /* A deadly weapon adds one die fewer than it has, and from one to three. */
  n_dice = (int)CLAMP (alea_formula_count_first_dice (weapon->formula) - 1, 1, 3);
  return add_critical_dice (step, weapon, 1, action->fatal, error) &&
         add_critical_dice (step, weapon, n_dice, action->deadly, error);
}

/* Turns what is written into what the game rolls. Doing it twice changes nothing. */
static gboolean
prepare (AleaStep *step, GError **error)
{
  const AleaGame *game = step->game;

  if (step->kind == ALEA_KIND_OTHER)
    return TRUE;
  if (step->check &&
      !replace (&step->check, alea_game_prepare_check (game, step->check, step->choices.target,
                                                       step->house_rules, error)))
    return FALSE;

  for (guint i = 0; i < step->damage->len; i++)
    {
      AleaStepDamage *part = step->damage->pdata[i];

      if (!replace (&part->formula, alea_game_prepare_damage (game, part->formula, error)) ||
          (part->crit_formula &&
           !replace (&part->crit_formula,
                     alea_game_prepare_damage (game, part->crit_formula, error))))
        return FALSE;
    }
  return TRUE;
}

const char *
alea_check_roll_for_damage (const AleaFormula *check)
{
  for (guint i = 0; i < check->root->n_children; i++)
    {
      const AleaNode *node = check->root->children[i];

      if (node->kind == ALEA_NODE_REPEAT && !node->as.sums &&
          (node->children[0]->kind != ALEA_NODE_NUMBER || node->children[0]->as.number != 1))
        return _ ("A repeated roll would deal its damage only once. Write a single roll, and use "
                  "Times to repeat it");
    }
  return NULL;
}

static gboolean
check_damage_has_one_check (const AleaStep *step, GError **error)
{
  const char *fault =
      step->check && step->damage->len > 0 ? alea_check_roll_for_damage (step->check) : NULL;

  return fault == NULL || alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN, "%s", fault);
}

gboolean
alea_step_add_advantage (AleaStep *step, int advantage, GError **error)
{
  const AleaGame *game = step->game;
  g_autoptr (AleaFormula) before = share (step->check);
  guint n_dice = (guint)ABS (advantage);

  if (before == NULL || advantage == 0 || game->advantage_sides == 0)
    return TRUE;

  if (n_dice > game->max_advantage)
    return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      g_dngettext (GETTEXT_PACKAGE, "These rules allow at most %u spare die",
                                   "These rules allow at most %u spare dice", game->max_advantage),
                      game->max_advantage);

  if (advantage > 0 && step->advantage_dice > (int)n_dice + 1)
    n_dice = (guint)(advantage = step->advantage_dice - 1);

  if (!replace (&step->check,
                alea_formula_add_spare_dice (before, n_dice, game->advantage_sides,
                                             (advantage > 0) != game->low_is_good, error)))
    return FALSE;

  if (!g_str_equal (before->text, step->check->text))
    step->choices.advantage = step->choices.advantage == 0 ? advantage : 0;
  return TRUE;
}

gboolean
alea_step_shares_units (const AleaStep *step)
{
  return step->game->advantage_shares_units && step->choices.advantage != 0 &&
         !alea_step_throws_own_dice (step);
}

gboolean
alea_step_finish (AleaStep *step, const AleaAction *action, GError **error)
{
  return check_damage_has_one_check (step, error) && add_critical_parts (step, action, error) &&
         prepare (step, error);
}

gboolean
alea_step_has_toggle (const AleaStep *step, const char *name)
{
  return step->choices.toggles != NULL &&
         g_strv_contains ((const char *const *)step->choices.toggles, name);
}

/* Either name may be NULL. */
static void
relist_toggles (AleaStep *step, const char *removed, const char *added)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (GStrv name = step->choices.toggles; name != NULL && *name != NULL; name++)
    if (g_strcmp0 (*name, removed) != 0)
      g_strv_builder_add (names, *name);
  if (added != NULL)
    g_strv_builder_add (names, added);
  g_strfreev (step->choices.toggles);
  step->choices.toggles = g_strv_builder_end (names);
}

void
alea_step_note_toggle (AleaStep *step, const AleaStep *toggle)
{
  relist_toggles (step, toggle->action, toggle->action);
  copy_amounts (&step->choices, &toggle->choices);
}

void
alea_step_drop_toggle (AleaStep *step, const char *name)
{
  relist_toggles (step, name, NULL);
  if (step->choices.amounts != NULL)
    g_hash_table_remove (step->choices.amounts, name);
  for (guint i = step->damage->len; i > 0; i--)
    if (g_strcmp0 (((const AleaStepDamage *)step->damage->pdata[i - 1])->source, name) == 0)
      g_ptr_array_remove_index (step->damage, i - 1);
}

static gboolean
add_formulas (AleaStep *step, const AleaStep *more, GError **error)
{
  for (guint i = 0; i < more->damage->len && step->tables == NULL; i++)
    {
      const AleaStepDamage *given = more->damage->pdata[i];
      AleaStepDamage *part = add_part (step, given->type, given->role, error);

      if (part == NULL)
        return FALSE;
      part->formula = alea_formula_ref (given->formula);
      part->crit_formula = share (given->crit_formula);
      part->source = g_strdup (more->action);
    }
  return check_damage_has_one_check (step, error) &&
         alea_step_add_to_check (step, more->check, error) &&
         (step->tables != NULL || prepare (step, error));
}

/* The weapon's dice, or without a weapon those of the first part. */
static gboolean
reroll_damage (AleaStep *step, int face, GError **error)
{
  for (guint i = 0; i < step->damage->len; i++)
    {
      AleaStepDamage *part = step->damage->pdata[i];

      if ((part->role == ALEA_ROLE_WEAPON ||
           (i == 0 && find_part (step, ALEA_ROLE_WEAPON) == NULL)) &&
          (!replace (&part->formula, alea_formula_reroll_low (part->formula, face, error)) ||
           (part->crit_formula != NULL &&
            !replace (&part->crit_formula,
                      alea_formula_reroll_low (part->crit_formula, face, error)))))
        return FALSE;
    }
  return TRUE;
}

gboolean
alea_step_add_toggle (AleaStep *step, const AleaStep *toggle, GError **error)
{
  gboolean changes_crits =
      step->kind == ALEA_KIND_ATTACK && (toggle->crit_range != 0 || toggle->crit_multiplier != 0);
  gboolean rerolls = toggle->reroll_damage > 0 && step->damage->len > 0;

  if ((toggle->check == NULL || step->check == NULL) && toggle->damage->len == 0 &&
      !changes_crits && !rerolls)
    return TRUE;

  alea_step_note_toggle (step, toggle);
  if (changes_crits)
    {
      step->crit_range = CLAMP (step->crit_range + toggle->crit_range, 1, ALEA_MAX_CRIT_SETTING);
      step->crit_multiplier =
          CLAMP (step->crit_multiplier + toggle->crit_multiplier, 1, ALEA_MAX_CRIT_SETTING);
    }
  return (!rerolls || reroll_damage (step, toggle->reroll_damage, error)) &&
         add_formulas (step, toggle, error);
}

gboolean
alea_step_add_bonus (AleaStep *step, const AleaStep *bonus, GError **error)
{
  g_autofree char *before = step->choices.bonus;

  step->choices.bonus = g_strconcat (before ? before : "", before ? ", " : "", bonus->action, NULL);
  return add_formulas (step, bonus, error);
}

char *
alea_step_describe_roll (const AleaStep *step)
{
  AleaPool pool;

  if (!alea_step_throws_own_dice (step))
    return step->check ? g_strdup (step->check->text) : NULL;
  alea_pool_measure (&pool, step->game_check, &step->inputs, NULL);
  return alea_pool_describe (&pool, step->game_check);
}

char *
alea_step_dup_damage_notation (const AleaStep *step)
{
  g_autoptr (AleaFormula) sum = NULL;

  for (guint i = 0; i < step->damage->len; i++)
    {
      const AleaStepDamage *part = step->damage->pdata[i];
      g_autoptr (AleaFormula) before = NULL;

      if (part->role == ALEA_ROLE_CRIT_ONLY)
        continue;
      before = g_steal_pointer (&sum);
      if (before != NULL && alea_formula_get_expression (before) == NULL)
        return NULL;
      if ((sum = before ? alea_formula_add (before, part->formula, NULL)
                        : alea_formula_ref (part->formula)) == NULL)
        return NULL;
    }
  return sum ? alea_formula_dup_unambiguous_text (sum) : NULL;
}

char *
alea_step_describe_damage (const AleaStep *step)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < step->damage->len; i++)
    {
      const AleaStepDamage *part = step->damage->pdata[i];

      if (part->role != ALEA_ROLE_CRIT_ONLY)
        g_string_append_printf (text, "%s%s%s%s", text->len > 0 ? " + " : "", part->formula->text,
                                part->type ? " " : "", part->type ? part->type : "");
    }
  return g_string_free (text, text->len == 0);
}
