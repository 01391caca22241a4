#include <math.h>

#include "engine/odds/distribution.h"
#include "engine/roll/arithmetic.h"

#define CALL_WORK 25
#define MOST_PROBES 7

typedef struct
{
  AleaOperator operation;
  gboolean truncates;
} Operation;

/* The values, listed or not, where an orderly function has its extremes. */
static guint
list_probes (const AleaOdds *odds, double probes[MOST_PROBES])
{
  guint n_probes = 0;

  if (odds->min > odds->max)
    return 0;

  probes[n_probes++] = odds->min;
  probes[n_probes++] = odds->max;
  if (odds->n_values > 0)
    {
      guint middle = alea_odds_find (odds, 0);

      probes[n_probes++] = odds->values[MIN (middle, odds->n_values - 1)];
      probes[n_probes++] = odds->values[middle > 0 ? middle - 1 : 0];
    }
  for (int near_zero = -1; near_zero <= 1; near_zero++)
    if (near_zero > odds->min && near_zero < odds->max &&
        (odds->n_values == 0 || near_zero < odds->values[0] ||
         near_zero > odds->values[odds->n_values - 1]))
      probes[n_probes++] = near_zero;
  return n_probes;
}

static void
probe_range (AleaOdds *range, const AleaOdds *left, const AleaOdds *right, AleaValueFunc func,
             gconstpointer data)
{
  double lefts[MOST_PROBES];
  double rights[MOST_PROBES];
  guint n_lefts = list_probes (left, lefts);
  guint n_rights = list_probes (right, rights);

  if (isnan (left->min) || isnan (right->min))
    {
      alea_odds_widen (range, (double)NAN);
      return;
    }

  for (guint i = 0; i < n_lefts; i++)
    for (guint j = 0; j < n_rights; j++)
      {
        double value = func (lefts[i], rights[j], data);

        if (!isnan (value))
          alea_odds_widen (range, value + 0.0);
      }
}

static gboolean
visit_pairs (AleaMixture *mixture, AleaBudget *budget, const AleaOdds *left, const AleaOdds *right,
             AleaValueFunc func, gconstpointer data)
{
  if (!alea_budget_spend (budget, (double)left->n_values * right->n_values * CALL_WORK))
    return FALSE;

  for (guint i = 0; i < left->n_values; i++)
    {
      if (!alea_table_afford (&mixture->numbers, budget, right->n_values))
        return FALSE;
      for (guint j = 0; j < right->n_values; j++)
        {
          double value = func (left->values[i], right->values[j], data);

          if (isnan (value))
            mixture->rest.undefined += left->chances[i] * right->chances[j];
          else
            alea_mixture_add_number (mixture, value, left->chances[i] * right->chances[j]);
        }
    }
  return TRUE;
}

AleaOdds *
alea_odds_apply (AleaBudget *budget, const AleaOdds *left, const AleaOdds *right,
                 AleaValueFunc func, gconstpointer data, gboolean is_orderly)
{
  g_autoptr (AleaOdds) nothing = right ? NULL : alea_odds_new_certain (0);
  g_auto (AleaMixture) mixture = { 0 };
  AleaOdds *rest = &mixture.rest;

  right = right ? right : nothing;
  alea_mixture_init (&mixture);
  rest->undefined = alea_either (left->undefined, right->undefined);
  rest->leftover = alea_either (left->leftover, right->leftover);
  probe_range (rest, left, right, func, data);

  if (!visit_pairs (&mixture, budget, left, right, func, data) || !alea_odds_is_complete (rest))
    return is_orderly ? alea_odds_new_unlisted (rest->min, rest->max)
                      : alea_odds_new_unlisted ((double)NAN, (double)NAN);
  return alea_mixture_finish (&mixture);
}

static double
operate (double left, double right, gconstpointer data)
{
  const Operation *how = data;
  double result = (double)NAN;
  gboolean is_defined = alea_apply_operator (how->operation, how->truncates, left, right,
                                             ALEA_NO_SPAN, &result, NULL);

  return is_defined || isinf (left) || isinf (right) ? result : (double)NAN;
}

AleaOdds *
alea_odds_negate (const AleaOdds *odds)
{
  AleaOdds *mirror = alea_odds_new (odds->n_values);

  for (guint i = odds->n_values; i-- > 0;)
    {
      mirror->values[mirror->n_values] = 0 - odds->values[i];
      mirror->chances[mirror->n_values++] = odds->chances[i];
    }
  mirror->undefined = odds->undefined;
  mirror->leftover = odds->leftover;
  mirror->min = 0 - odds->max;
  mirror->max = 0 - odds->min;
  return mirror;
}

AleaOdds *
alea_odds_operate (AleaBudget *budget, const AleaOdds *left, AleaOperator operation,
                   gboolean truncates, const AleaOdds *right)
{
  g_autoptr (AleaOdds) mirror = NULL;

  if (alea_operator_get_precedence (operation) != ALEA_PRECEDENCE_SUM ||
      (truncates && !(alea_odds_is_whole (left) && alea_odds_is_whole (right))))
    return alea_odds_apply (budget, left, right, operate, &(Operation){ operation, truncates },
                            operation != ALEA_OPERATOR_REMAINDER &&
                                (operation != ALEA_OPERATOR_POWER || left->min >= 0));

  if (operation == ALEA_OPERATOR_SUBTRACT)
    right = mirror = alea_odds_negate (right);
  return alea_odds_add (budget, left, right);
}

static double
call (double first, double second, gconstpointer data)
{
  const AleaFunction *function = data;
  double result = function->binary ? function->binary (first, second) : function->unary (first);

  return isfinite (result) || isinf (first) || isinf (second) ? result : (double)NAN;
}

/* The higher of two: each value wins when the other is below it, and ties go to the left. */
static AleaOdds *
take_higher (const AleaOdds *left, const AleaOdds *right)
{
  AleaOdds *higher = alea_odds_new (left->n_values + right->n_values);
  double left_below = 0;
  double right_below = 0;

  for (guint i = 0, j = 0; i < left->n_values || j < right->n_values;)
    {
      double value = MIN (i < left->n_values ? left->values[i] : HUGE_VAL,
                          j < right->n_values ? right->values[j] : HUGE_VAL);
      double left_here = i < left->n_values && left->values[i] == value ? left->chances[i++] : 0;
      double right_here =
          j < right->n_values && right->values[j] == value ? right->chances[j++] : 0;
      double chance = left_here * (right_below + right_here) + right_here * left_below;

      left_below += left_here;
      right_below += right_here;
      if (chance > 0)
        {
          higher->values[higher->n_values] = value;
          higher->chances[higher->n_values++] = chance;
        }
    }

  higher->undefined = alea_either (left->undefined, right->undefined);
  higher->leftover = alea_either (left->leftover, right->leftover);
  probe_range (higher, left, right, call, &(AleaFunction){ .binary = fmax });
  return higher;
}

AleaOdds *
alea_odds_call (AleaBudget *budget, const AleaFunction *function, const AleaOdds *first,
                const AleaOdds *second)
{
  gboolean is_periodic = function->unary == sin || function->unary == cos || function->unary == tan;
  double n_values = first->n_values + (second ? second->n_values : 0);

  if (second != NULL && (function->binary == fmax || function->binary == fmin) &&
      n_values <= ALEA_MAX_OUTCOMES && alea_budget_spend (budget, n_values * CALL_WORK))
    {
      g_autoptr (AleaOdds) left = NULL;
      g_autoptr (AleaOdds) right = NULL;
      g_autoptr (AleaOdds) higher = NULL;

      if (function->binary == fmax)
        return take_higher (first, second);
      left = alea_odds_negate (first);
      right = alea_odds_negate (second);
      higher = take_higher (left, right);
      return alea_odds_negate (higher);
    }

  return alea_odds_apply (budget, first, second, call, function,
                          !is_periodic && !function->is_infix &&
                              (function->binary != pow || first->min >= 0));
}
