#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/breakdown.h"
#include "engine/notation/scope.h"
#include "engine/rewrite.h"
#include "engine/roll/arithmetic.h"
#include "engine/roll/source.h"
#include "sheet/plan.h"

static AleaResult *
roll_described (AleaFormula *formula, AleaSource *source, GError **error)
{
  AleaResult *result = alea_formula_roll (formula, source, error);

  if (result != NULL)
    alea_result_describe (result);
  else
    alea_error_move (error, ALEA_NO_SPAN);
  return result;
}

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

static AleaJudgement
judge (const AleaPlan *plan, const AleaResult *result)
{
  AleaCheck check = {
    .kind = plan->kind,
    /* Several totals cannot share one verdict. */
    .total = result->rows->len == 1 ? alea_result_get_total (result, 0) : (double)NAN,
    .natural = find_natural (result),
    .target = plan->choices.target,
    .crit_range = plan->crit_range,
  };

  return alea_rules_judge (plan->rules, &check);
}

static gboolean
roll_part (const AleaPlan *plan, const AleaPlannedDamage *planned, gboolean is_critical,
           AleaSource *source, GPtrArray *parts, guint *n_numbers, GError **error)
{
  AleaFormula *base =
      is_critical && planned->crit_formula ? planned->crit_formula : planned->formula;
  AleaCritical critical = { 1, 1 };
  g_autoptr (AleaFormula) formula = NULL;
  AleaDamageRoll *part;
  AleaResult *roll;

  if (planned->role == ALEA_ROLE_CRIT_ONLY && !is_critical)
    return TRUE;
  if (planned->role != ALEA_ROLE_CRIT_ONLY && is_critical)
    critical = plan->rules->multiply (planned->role, (guint)plan->crit_multiplier);

  formula = critical.dice_times > 1 ? alea_formula_multiply_dice (base, critical.dice_times, error)
                                    : alea_formula_ref (base);
  if (formula == NULL || (roll = roll_described (formula, source, error)) == NULL)
    return FALSE;

  part = g_new (AleaDamageRoll, 1);
  *part = (AleaDamageRoll){ .type = g_strdup (planned->type),
                            .roll = roll,
                            .times = critical.total_times };
  g_ptr_array_add (parts, part);
  for (guint r = 0; r < roll->rows->len; r++)
    part->total += alea_result_get_total (roll, r) * part->times;

  if (isnan (part->total))
    return alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("Damage must come to a number, but “%s” gave a text"), formula->text);
  return alea_check_finite (alea_damage_get_total (parts), ALEA_NO_SPAN, error) &&
         alea_result_check_size (roll, n_numbers, ALEA_NO_SPAN, error);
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
roll_damage (const AleaPlan *plan, AleaOutcome *outcome, AleaSource *source, GError **error)
{
  gboolean is_attack = plan->kind == ALEA_KIND_ATTACK;
  gboolean is_critical = is_attack && outcome->judgement.verdict == ALEA_VERDICT_CRITICAL_SUCCESS;
  gboolean may_be_critical = is_attack && !isnan (outcome->judgement.critical_up_to);
  guint n_numbers = 0;

  for (guint i = 0; i < plan->damage->len; i++)
    {
      g_autoptr (AleaSource) shared = may_be_critical ? alea_source_new_replay (source) : NULL;

      if (!roll_part (plan, plan->damage->pdata[i], is_critical, shared ? shared : source,
                      outcome->damage, &n_numbers, error))
        return FALSE;
      if (shared == NULL)
        continue;
      alea_source_rewind (shared);
      if (!roll_part (plan, plan->damage->pdata[i], TRUE, shared, outcome->critical_damage,
                      &n_numbers, error))
        return FALSE;
    }

  forgive_shortfalls (outcome->damage);
  forgive_shortfalls (outcome->critical_damage);
  return TRUE;
}

AleaOutcome *
alea_plan_roll (const AleaPlan *plan, AleaSource *source, GError **error)
{
  g_autoptr (AleaOutcome) outcome = alea_outcome_new ();
  AleaVerdict verdict;

  outcome->sheet = g_strdup (plan->sheet);
  outcome->action = g_strdup (plan->action);
  outcome->kind = plan->kind;
  outcome->choices = plan->choices;
  outcome->choices.variant = g_strdup (plan->choices.variant);
  outcome->choices.toggles = g_strdupv (plan->choices.toggles);

  if (plan->check != NULL)
    {
      if ((outcome->check = roll_described (plan->check, source, error)) == NULL)
        return NULL;
      outcome->judgement = judge (plan, outcome->check);
    }

  verdict = outcome->judgement.verdict;
  if (verdict != ALEA_VERDICT_FAILURE && verdict != ALEA_VERDICT_CRITICAL_FAILURE &&
      !roll_damage (plan, outcome, source, error))
    return NULL;
  return g_steal_pointer (&outcome);
}
