#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/notation/scope.h"
#include "engine/rewrite.h"
#include "engine/roll/arithmetic.h"
#include "engine/roll/source.h"
#include "sheet/plan.h"
#include "sheet/tape.h"

/* A roll of more dice than this is logged without its recipe, and cannot be amended. */
#define MAX_RECIPE_DRAWS 1000

/* The kept die of the first d20 term, as it fell; 0 if there is none. */
static int
find_natural (const AleaResult *check)
{
  for (guint i = 0; i < check->dice->len; i++)
    {
      const AleaDie *die = alea_result_die (check, i);

      if (alea_die_counts (die) && alea_shape_is_d20 (alea_result_shape (check, die)))
        return alea_result_get_natural (check, die);
    }
  return 0;
}

static AleaResult *
roll_check (const AleaPlan *plan, GArray *tape, AleaSource *source, AleaJudgement *judgement,
            GError **error)
{
  gboolean shares_units = plan->rules->edge_shares_units && plan->choices.edge != ALEA_EDGE_NONE;
  AleaResult *result = alea_tape_roll (tape, plan->check, shares_units, source, error);
  AleaCheck check = { .kind = plan->kind,
                      .target = plan->choices.target,
                      .crit_range = plan->crit_range,
                      .result = result };

  if (result == NULL)
    return NULL;

  /* Several totals cannot share one verdict. */
  check.total = result->rows->len == 1 ? alea_result_get_total (result, 0) : (double)NAN;
  check.natural = find_natural (result);
  *judgement = alea_rules_judge (plan->rules, &check);
  return result;
}

AleaResult *
alea_plan_roll_check (const AleaPlan *plan, AleaSource *source, AleaJudgement *judgement,
                      GError **error)
{
  g_autoptr (GArray) tape = alea_tape_new ();

  return roll_check (plan, tape, source, judgement, error);
}

AleaFormula *
alea_plan_make_critical (const AleaPlan *plan, const AleaPlannedDamage *part, guint *times,
                         GError **error)
{
  AleaFormula *base = part->crit_formula ? part->crit_formula : part->formula;
  AleaCritical critical = { 1, 1 };

  if (part->role != ALEA_ROLE_CRIT_ONLY && plan->rules->multiply != NULL)
    critical = plan->rules->multiply (part->role, (guint)plan->crit_multiplier);

  *times = critical.total_times;
  if (critical.dice_times == 1)
    return alea_formula_ref (base);
  return plan->house_rules & ALEA_HOUSE_MAXIMUM_PLUS_ROLL
             ? alea_formula_add_maximum (base, error)
             : alea_formula_multiply_dice (base, critical.dice_times, error);
}

typedef struct
{
  const AleaPlan *plan;
  const GPtrArray *tapes;
  AleaSource *source;
  guint n_numbers;
} Rolling;

static gboolean
roll_part (Rolling *rolling, guint index, gboolean is_critical, GPtrArray *parts, GError **error)
{
  const AleaPlannedDamage *planned = rolling->plan->damage->pdata[index];
  g_autoptr (AleaFormula) formula = NULL;
  AleaDamageRoll *part;
  AleaResult *roll;
  guint times = 1;

  if (planned->role == ALEA_ROLE_CRIT_ONLY && !is_critical)
    return TRUE;

  formula = is_critical ? alea_plan_make_critical (rolling->plan, planned, &times, error)
                        : alea_formula_ref (planned->formula);
  if (formula == NULL || (roll = alea_tape_roll (rolling->tapes->pdata[index + 1], formula, FALSE,
                                                 rolling->source, error)) == NULL)
    return FALSE;

  part = alea_damage_roll_new (planned->type, roll, times);
  g_ptr_array_add (parts, part);
  if (isnan (part->total))
    return alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("Damage must come to a number, but “%s” gave a text"), formula->text);
  return alea_check_finite (alea_damage_get_total (parts), ALEA_NO_SPAN, error) &&
         alea_result_check_size (roll, &rolling->n_numbers, ALEA_NO_SPAN, error);
}

/* A part without a type, such as a plain penalty, goes with the first part. */
static char *
fold_type (const GPtrArray *parts, guint index)
{
  const char *type = ((const AleaDamageRoll *)parts->pdata[index])->type;

  type = type ? type : ((const AleaDamageRoll *)parts->pdata[0])->type;
  return alea_name_fold (type ? type : "");
}

/* No type of damage goes below 0: its penalties give up what they cannot take. */
static void
forgive_shortfalls (GPtrArray *parts)
{
  for (guint i = 0; i < parts->len; i++)
    {
      AleaDamageRoll *part = parts->pdata[i];
      g_autofree char *type = part->total < 0 ? fold_type (parts, i) : NULL;
      double sum = 0;

      for (guint j = 0; type != NULL && j < parts->len; j++)
        {
          g_autofree char *other = fold_type (parts, j);

          if (g_str_equal (type, other))
            sum += ((const AleaDamageRoll *)parts->pdata[j])->total;
        }
      if (sum < 0)
        part->total = MIN (part->total - sum, 0);
    }
}

static gboolean
roll_damage (Rolling *rolling, AleaOutcome *outcome, GError **error)
{
  gboolean is_attack = outcome->kind == ALEA_KIND_ATTACK;
  gboolean is_critical = outcome->ruling == ALEA_RULING_CRITICAL ||
                         (is_attack && outcome->judgement.verdict == ALEA_VERDICT_CRITICAL_SUCCESS);
  gboolean may_be_critical = is_attack && !isnan (outcome->judgement.critical_up_to);

  for (guint i = 0; i < rolling->plan->damage->len; i++)
    if (!roll_part (rolling, i, is_critical, outcome->damage, error) ||
        (may_be_critical && !roll_part (rolling, i, TRUE, outcome->critical_damage, error)))
      return FALSE;

  forgive_shortfalls (outcome->damage);
  forgive_shortfalls (outcome->critical_damage);
  return TRUE;
}

static AleaRecipe *
write_recipe (const AleaPlan *plan, const GPtrArray *tapes)
{
  AleaRecipe *recipe = alea_recipe_new ();

  recipe->house_rules = plan->house_rules;
  recipe->crit_range = plan->crit_range;
  recipe->crit_multiplier = plan->crit_multiplier;
  for (guint i = 0; i <= plan->damage->len; i++)
    g_ptr_array_add (recipe->tapes,
                     tapes && i < tapes->len ? alea_tape_copy (tapes->pdata[i]) : alea_tape_new ());

  for (guint i = 0; i < plan->damage->len; i++)
    {
      const AleaPlannedDamage *planned = plan->damage->pdata[i];
      AleaRecipePart part = { planned->formula->dialect, g_strdup (planned->formula->text),
                              g_strdup (planned->crit_formula ? planned->crit_formula->text : NULL),
                              g_strdup (planned->type), planned->role };

      g_ptr_array_add (recipe->parts, g_memdup2 (&part, sizeof part));
    }
  return recipe;
}

static gboolean
is_worth_keeping (const AleaRecipe *recipe)
{
  gsize n_draws = 0;

  for (guint i = 0; i < recipe->tapes->len; i++)
    n_draws += ((const GArray *)recipe->tapes->pdata[i])->len;
  return n_draws <= MAX_RECIPE_DRAWS;
}

AleaOutcome *
alea_plan_replay (const AleaPlan *plan, const GPtrArray *tapes, AleaSource *source, GError **error)
{
  g_autoptr (AleaOutcome) outcome = alea_outcome_new ();
  Rolling rolling = { .plan = plan, .source = source };

  outcome->sheet = g_strdup (plan->sheet);
  outcome->action = g_strdup (plan->action);
  outcome->rules = plan->rules;
  outcome->kind = plan->kind;
  outcome->choices = alea_choices_copy (&plan->choices);
  outcome->ruling = plan->ruling;
  if (plan->tables != NULL)
    return alea_tables_roll (plan->tables, source, outcome, error) ? g_steal_pointer (&outcome)
                                                                   : NULL;

  outcome->recipe = write_recipe (plan, tapes);
  rolling.tapes = outcome->recipe->tapes;
  if (plan->check != NULL && (outcome->check = roll_check (plan, rolling.tapes->pdata[0], source,
                                                           &outcome->judgement, error)) == NULL)
    return NULL;

  if (plan->ruling != ALEA_RULING_NONE)
    {
      outcome->judgement = ALEA_NO_JUDGEMENT;
      outcome->judgement.verdict = plan->ruling == ALEA_RULING_CRITICAL
                                       ? ALEA_VERDICT_CRITICAL_SUCCESS
                                       : ALEA_VERDICT_SUCCESS;
    }

  if (!alea_verdict_is_failure (outcome->judgement.verdict) &&
      !roll_damage (&rolling, outcome, error))
    return NULL;
  if (tapes == NULL && !is_worth_keeping (outcome->recipe))
    g_clear_pointer (&outcome->recipe, alea_recipe_free);
  return g_steal_pointer (&outcome);
}

AleaOutcome *
alea_plan_roll (const AleaPlan *plan, AleaSource *source, GError **error)
{
  return alea_plan_replay (plan, NULL, source, error);
}
