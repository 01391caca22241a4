#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/roll/arithmetic.h"
#include "play/damage.h"
#include "play/game-dice.h"
#include "play/step-roll.h"
#include "play/step.h"
#include "play/tables.h"
#include "play/taken.h"
#include "play/tape.h"

/* A roll of more dice than this keeps no tapes, and cannot be amended. */
#define MAX_TAPED_DRAWS 1000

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

AleaGameRoll *
alea_step_view_result (const AleaStep *step, const AleaResult *result)
{
  const AleaGameCheck *judge = alea_step_get_judge (step);
  guint taken[ALEA_MAX_FOLLOW_UPS] = { 0 };
  /* Several totals cannot share one verdict. */
  AleaCheck facts = { .kind = step->kind,
                      .total =
                          result->rows->len == 1 ? alea_result_get_total (result, 0) : (double)NAN,
                      .natural = find_natural (result),
                      .target = step->choices.target,
                      .crit_range = step->crit_range,
                      .result = result };

  for (guint i = 0; i < alea_step_count_taken (step); i++)
    taken[g_array_index (step->taken, AleaTaken, i).follow_up]++;
  return judge != NULL && !isnan (facts.total)
             ? alea_game_roll_new_for_formula (judge, &facts, taken)
             : NULL;
}

static AleaResult *
roll_formula (const AleaStep *step, GArray *tape, AleaSource *source, GError **error)
{
  g_autoptr (AleaFormula) formula = alea_step_follow_formula (step, error);

  return formula ? alea_tape_roll (tape, formula, alea_step_shares_units (step), source, error)
                 : NULL;
}

AleaResult *
alea_step_roll_formula (const AleaStep *step, AleaSource *source, GError **error)
{
  g_autoptr (GArray) tape = alea_tape_new ();

  return roll_formula (step, tape, source, error);
}

static void
judge (AleaOutcome *outcome, AleaGameRoll **roll)
{
  const AleaGameCheck *check = (*roll)->check;
  AleaFinding finding;

  alea_game_roll_judge (*roll, &finding);
  outcome->judgement = alea_finding_get_judgement (&finding, check);
  if (finding.outcome >= 0 || outcome->step->game != alea_game_get_plain ())
    outcome->wording = alea_wording_new (outcome->step, &finding);
  if (check->effects->len + check->follow_ups->len > 0)
    outcome->game_roll = g_steal_pointer (roll);
}

static gboolean
roll_check (AleaOutcome *outcome, GArray *tape, AleaSource *source, GError **error)
{
  const AleaStep *step = outcome->step;
  g_autoptr (AleaGameRoll) roll = NULL;

  if (alea_step_throws_own_dice (step))
    {
      if ((roll = alea_step_throw (step, tape, source, error)) == NULL)
        return FALSE;
      outcome->check = alea_game_roll_to_dressed_result (roll);
    }
  else if (step->check != NULL)
    {
      if ((outcome->check = roll_formula (step, tape, source, error)) == NULL)
        return FALSE;
      roll = step->action ? alea_step_view_result (step, outcome->check) : NULL;
    }

  if (roll != NULL)
    judge (outcome, &roll);
  return TRUE;
}

typedef struct
{
  const AleaStep *step;
  const GPtrArray *tapes;
  AleaSource *source;
  guint n_numbers;
} Rolling;

static gboolean
roll_part (Rolling *rolling, guint index, gboolean is_critical, GPtrArray *parts, GError **error)
{
  const AleaStepDamage *planned = rolling->step->damage->pdata[index];
  g_autoptr (AleaFormula) formula = NULL;
  AleaDamageRoll *part;
  AleaResult *roll;
  guint times = 1;

  if (!alea_step_deals (rolling->step, index, is_critical))
    return TRUE;

  formula = alea_step_make_damage (rolling->step, index, is_critical, &times, error);
  if (formula == NULL || (roll = alea_tape_roll (rolling->tapes->pdata[index + 1], formula, FALSE,
                                                 rolling->source, error)) == NULL)
    return FALSE;

  part = alea_damage_roll_new (planned->type, roll, times);
  part->source = g_strdup (planned->source);
  part->is_beyond_save = alea_step_deals_beyond_save (rolling->step, index);
  g_ptr_array_add (parts, part);
  if (isnan (part->total))
    return alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("Damage must come to a number, but “%s” gave a text"), formula->text);
  return alea_check_finite (alea_damage_get_total (parts), ALEA_NO_SPAN, error) &&
         alea_result_check_size (roll, &rolling->n_numbers, ALEA_NO_SPAN, error);
}

/* The penalties of a type of damage give up what it cannot take. */
static void
forgive_shortfalls (const GArray *groups, GPtrArray *parts)
{
  g_autofree double *sums = g_new0 (double, parts->len);

  for (guint i = 0; i < parts->len; i++)
    sums[g_array_index (groups, AleaDamageGroup, i).first] +=
        ((const AleaDamageRoll *)parts->pdata[i])->total;

  for (guint i = 0; i < parts->len; i++)
    {
      AleaDamageRoll *part = parts->pdata[i];
      double *sum = &sums[g_array_index (groups, AleaDamageGroup, i).first];
      double forgiven = MIN (-*sum, -part->total);

      part->total += MAX (forgiven, 0);
      *sum += MAX (forgiven, 0);
    }
}

/* The first part makes up what a hit lacks. */
static void
raise_to_least (const GArray *groups, double least, GPtrArray *parts)
{
  AleaDamageRoll *first = NULL;
  double lack = least;

  for (guint i = 0; i < parts->len; i++)
    if (!g_array_index (groups, AleaDamageGroup, i).is_on_top)
      {
        first = first ? first : parts->pdata[i];
        lack -= ((const AleaDamageRoll *)parts->pdata[i])->total;
      }
  if (first != NULL && least > 0 && lack > 0)
    first->total += lack;
}

static void
apply_minimums (const AleaStep *step, gboolean is_critical, GPtrArray *parts)
{
  g_autoptr (GArray) groups = alea_step_group_damage (step, is_critical);

  forgive_shortfalls (groups, parts);
  raise_to_least (groups, alea_step_get_least_damage (step, is_critical), parts);
}

static gboolean
roll_damage (Rolling *rolling, gboolean is_critical, AleaOutcome *outcome, GError **error)
{
  gboolean may_be_critical =
      outcome->step->kind == ALEA_KIND_ATTACK && !isnan (outcome->judgement.critical_up_to);

  for (guint i = 0; i < rolling->step->damage->len; i++)
    if (!roll_part (rolling, i, is_critical, outcome->damage, error) ||
        (may_be_critical && !roll_part (rolling, i, TRUE, outcome->critical_damage, error)))
      return FALSE;

  apply_minimums (outcome->step, is_critical, outcome->damage);
  apply_minimums (outcome->step, TRUE, outcome->critical_damage);
  return TRUE;
}

AleaOutcome *
alea_step_roll_damage (AleaStep *step, gboolean is_critical, AleaSource *source, GError **error)
{
  g_autoptr (AleaOutcome) outcome = alea_outcome_new (step);
  Rolling rolling = { step, outcome->tapes = alea_tapes_new (), source };

  for (guint i = 0; i <= step->damage->len; i++)
    g_ptr_array_add (outcome->tapes, alea_tape_new ());
  return roll_damage (&rolling, is_critical, outcome, error) ? g_steal_pointer (&outcome) : NULL;
}

static gboolean
deals_critical (const AleaOutcome *outcome)
{
  return outcome->step->ruling == ALEA_RULING_CRITICAL ||
         (outcome->step->kind == ALEA_KIND_ATTACK &&
          alea_judgement_deals_critical (&outcome->judgement));
}

static gsize
count_draws (const GPtrArray *tapes)
{
  gsize n_draws = 0;

  for (guint i = 0; i < tapes->len; i++)
    n_draws += ((const GArray *)tapes->pdata[i])->len;
  return n_draws;
}

static gboolean
roll_on_tapes (AleaOutcome *outcome, const GPtrArray *earlier, AleaSource *source, GError **error)
{
  const AleaStep *step = outcome->step;
  Rolling rolling = { step, outcome->tapes = alea_tapes_new (), source };
  gboolean is_huge = earlier == NULL && step->check != NULL &&
                     step->check->written_dice > MAX_TAPED_DRAWS && !alea_step_shares_units (step);

  for (guint i = 0; i <= step->damage->len; i++)
    g_ptr_array_add (outcome->tapes, earlier && i < earlier->len
                                         ? alea_tape_copy (earlier->pdata[i])
                                         : alea_tape_new ());

  if (!roll_check (outcome, is_huge ? NULL : outcome->tapes->pdata[0], source, error))
    return FALSE;

  if (step->ruling != ALEA_RULING_NONE)
    {
      outcome->judgement = ALEA_NO_JUDGEMENT;
      outcome->judgement.verdict = step->ruling == ALEA_RULING_CRITICAL
                                       ? ALEA_VERDICT_CRITICAL_SUCCESS
                                       : ALEA_VERDICT_SUCCESS;
    }

  if (alea_step_lands (step, outcome->judgement.verdict) &&
      !roll_damage (&rolling, deals_critical (outcome), outcome, error))
    return FALSE;

  if (is_huge || (earlier == NULL && count_draws (outcome->tapes) > MAX_TAPED_DRAWS))
    g_clear_pointer (&outcome->tapes, g_ptr_array_unref);
  return TRUE;
}

AleaOutcome *
alea_step_roll (AleaStep *step, const GPtrArray *tapes, AleaSource *source, GError **error)
{
  g_autoptr (AleaOutcome) outcome = alea_outcome_new (step);

  if (step->tables ? alea_tables_roll (step->tables, source, outcome, error)
                   : roll_on_tapes (outcome, tapes, source, error))
    return g_steal_pointer (&outcome);

  /* Only a typed roll has a text to point into. */
  if (step->action != NULL)
    alea_error_move (error, ALEA_NO_SPAN);
  return NULL;
}
