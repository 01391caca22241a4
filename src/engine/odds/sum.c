#include <math.h>

#include "engine/odds/convolve.h"
#include "engine/odds/distribution.h"

/* Ends below these are cut off. The first keeps products clear of the slow subnormal numbers; the
 * second, for wide distributions, lets a sum of N dice grow only as the root of N. */
#define FINE_CUT 1e-150
#define COARSE_CUT 1e-45
#define MOST_FINE_VALUES 512

/* A pair of values costs this many cells of an array, and a cell this much to fill and read. */
#define PAIR_COST 40
#define CELL_WORK 12

typedef struct
{
  const double *values;
  const double *chances;
  guint length;
  double lost;
} Trimmed;

static Trimmed
trim (const AleaOdds *odds)
{
  Trimmed kept = { odds->values, odds->chances, odds->n_values, 0 };
  double cut = odds->n_values > MOST_FINE_VALUES ? COARSE_CUT : FINE_CUT;

  for (; kept.length > 1 && kept.chances[0] < cut; kept.length--, kept.values++)
    kept.lost += *kept.chances++;
  while (kept.length > 1 && kept.chances[kept.length - 1] < cut)
    kept.lost += kept.chances[--kept.length];
  return kept;
}

/* The greatest common divisor of @stride and the gaps between the values. */
static gint64
find_stride (const Trimmed *odds, gint64 stride)
{
  for (guint i = 1; i < odds->length && stride != 1; i++)
    for (gint64 gap = (gint64)(odds->values[i] - odds->values[i - 1]); gap != 0;)
      {
        gint64 rest = stride % gap;

        stride = gap;
        gap = rest;
      }
  return stride;
}

static double
count_cells (const Trimmed *odds, double stride)
{
  return (odds->values[odds->length - 1] - odds->values[0]) / stride + 1;
}

static double *
spread (const Trimmed *odds, double stride)
{
  double *cells = g_new0 (double, (gsize)count_cells (odds, stride));

  for (guint i = 0; i < odds->length; i++)
    cells[(gsize)((odds->values[i] - odds->values[0]) / stride)] = odds->chances[i];
  return cells;
}

static double
add_values (double left, double right, gconstpointer data)
{
  return isfinite (left) && isfinite (right) && !isfinite (left + right) ? (double)NAN
                                                                         : left + right;
}

/* NULL where the values are too far apart for arrays. */
static AleaOdds *
add_densely (AleaBudget *budget, const AleaOdds *left, const AleaOdds *right)
{
  Trimmed few = trim (left->n_values < right->n_values ? left : right);
  Trimmed many = trim (left->n_values < right->n_values ? right : left);
  double stride = (double)MAX (find_stride (&few, find_stride (&many, 0)), 1);
  double n_few = count_cells (&few, stride);
  double n_many = count_cells (&many, stride);
  double lost = few.lost + many.lost;
  g_autofree double *few_cells = NULL;
  g_autofree double *many_cells = NULL;
  g_autofree double *sums = NULL;
  AleaOdds *sum;

  if (n_few + n_many > ALEA_MAX_OUTCOMES ||
      n_few + n_many > (double)few.length * many.length * PAIR_COST ||
      !alea_budget_spend (budget, (n_few + n_many) * CELL_WORK))
    return NULL;

  few_cells = spread (&few, stride);
  many_cells = spread (&many, stride);
  sums = alea_convolve (budget, few_cells, (gsize)n_few, many_cells, (gsize)n_many, &lost);
  if (sums == NULL)
    return NULL;

  sum = alea_odds_new_dense (sums, (gsize)(n_few + n_many - 1), few.values[0] + many.values[0],
                             stride);
  sum->undefined = alea_either (left->undefined, right->undefined);
  sum->leftover = alea_either (left->leftover, right->leftover) + lost;
  sum->min = left->min + right->min;
  sum->max = left->max + right->max;
  return sum;
}

AleaOdds *
alea_odds_add (AleaBudget *budget, const AleaOdds *left, const AleaOdds *right)
{
  AleaOdds *sum = NULL;

  if (left->n_values > 0 && right->n_values > 0 && alea_odds_is_whole (left) &&
      alea_odds_is_whole (right))
    sum = add_densely (budget, left, right);
  return sum ? sum : alea_odds_apply (budget, left, right, add_values, NULL, TRUE);
}

AleaOdds *
alea_odds_add_copies (AleaBudget *budget, AleaOdds *odds, guint count)
{
  AleaOdds *sum = count > 0 ? alea_odds_ref (odds) : alea_odds_new_certain (0);

  if (count <= 1)
    return sum;

  /* Fractions round differently in another order, so they are added as the roller adds them. */
  if (!alea_odds_is_whole (odds))
    {
      for (guint n = 1; n < count && sum->n_values > 0; n++)
        alea_odds_replace (&sum, alea_odds_add (budget, sum, odds));
      if (sum->n_values == 0 && !alea_odds_is_complete (sum))
        alea_odds_replace (&sum, alea_odds_new_unlisted (odds->min * count, odds->max * count));
      return sum;
    }

  for (guint bit = g_bit_storage (count) - 1; bit-- > 0;)
    {
      alea_odds_replace (&sum, alea_odds_add (budget, sum, sum));
      if (count >> bit & 1)
        alea_odds_replace (&sum, alea_odds_add (budget, sum, odds));
    }
  return sum;
}

AleaOdds *
alea_odds_add_until (AleaBudget *budget, const AleaOdds *go, double chance_to_go,
                     const AleaOdds *stop)
{
  g_autoptr (AleaOdds) so_far = alea_odds_new_certain (0);
  g_autoptr (AleaOdds) detours = NULL;
  g_auto (AleaMixture) mixture = { 0 };
  double rolling = 1;

  alea_mixture_init (&mixture);
  while (rolling > ALEA_NEGLIGIBLE && so_far->n_values > 0 && alea_odds_is_complete (&mixture.rest))
    {
      alea_mixture_add (&mixture, budget, so_far, rolling * (1 - chance_to_go));
      alea_odds_replace (&so_far, alea_odds_add (budget, so_far, go));
      rolling *= chance_to_go;
    }

  mixture.rest.leftover += rolling;
  if (chance_to_go > 0 && go->max > 0)
    mixture.rest.max = HUGE_VAL;
  if (chance_to_go > 0 && go->min < 0)
    mixture.rest.min = -HUGE_VAL;
  detours = alea_mixture_finish (&mixture);
  return alea_odds_add (budget, detours, stop);
}
