#include <float.h>
#include <math.h>

#include "engine/odds/odds.h"

/* Values rarer than this show what an unlisted tail is like, and this is how much it may matter. */
#define TAIL_CHANCE 1e-16
#define TAIL_SHARE 1e-7

/* The mean of each value's distance from @center to the power of @power. */
static double
find_moment (const AleaOdds *odds, double center, int power)
{
  gboolean is_open = odds->leftover > 0 && !(isfinite (odds->min) && isfinite (odds->max));
  double chance = 0;
  double moment = 0;
  double size = 0;
  double tail = 0;

  for (guint i = 0; i < odds->n_values; i++)
    {
      double distance = odds->values[i] - center;
      double part = odds->chances[i] * (power == 2 ? distance * distance : distance);

      chance += odds->chances[i];
      moment += part;
      size += fabs (part);
      tail += odds->chances[i] < TAIL_CHANCE ? fabs (part) : 0;
    }

  if (chance == 0 || !isfinite (moment) || (is_open && tail > TAIL_SHARE * MAX (size, 1)))
    return (double)NAN;
  return moment / chance;
}

double
alea_odds_get_mean (const AleaOdds *odds)
{
  double middle = odds->n_values > 0 ? alea_odds_get_quantile (odds, 0.5) : 0;

  return middle + find_moment (odds, middle, 1);
}

double
alea_odds_get_variance (const AleaOdds *odds)
{
  return find_moment (odds, alea_odds_get_mean (odds), 2);
}

double
alea_odds_get_quantile (const AleaOdds *odds, double fraction)
{
  double wanted = 0;
  guint i = 0;

  for (guint v = 0; v < odds->n_values; v++)
    wanted += odds->chances[v];
  wanted *= fraction * (1 - 1e-12);
  while (i + 1 < odds->n_values && (wanted -= odds->chances[i]) > 0)
    i++;
  return odds->values[i];
}

guint
alea_odds_find (const AleaOdds *odds, double least)
{
  guint low = 0;
  guint high = odds->n_values;

  while (low < high)
    if (odds->values[(low + high) / 2] < least)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

double
alea_hedge_chance (double chance)
{
  return CLAMP (chance, DBL_MIN, 1 - DBL_EPSILON);
}

static gboolean
is_always_number (const AleaOdds *odds)
{
  return odds->n_texts == 0 && odds->undefined == 0;
}

/* Whether the range speaks for every roll. A sample without numbers may just have missed them. */
static gboolean
has_range (const AleaOdds *odds)
{
  return alea_odds_is_exact (odds) || odds->n_values > 0;
}

double
alea_odds_get_at_least (const AleaOdds *odds, double least)
{
  guint first = alea_odds_find (odds, least);
  double chance = 0;

  if (least > odds->max && has_range (odds))
    return 0;
  if (least <= odds->min && is_always_number (odds))
    return 1;
  for (guint i = odds->n_values; i-- > first;)
    chance += odds->chances[i];
  return alea_hedge_chance (chance);
}

double
alea_odds_get_below (const AleaOdds *odds, double limit)
{
  guint end = alea_odds_find (odds, limit);
  double chance = 0;

  if (limit <= odds->min && has_range (odds))
    return 0;
  if (limit > odds->max && is_always_number (odds))
    return 1;
  for (guint i = 0; i < end; i++)
    chance += odds->chances[i];
  return alea_hedge_chance (chance);
}

double
alea_odds_get_at_most (const AleaOdds *odds, double most)
{
  return alea_odds_get_below (odds, nextafter (most, HUGE_VAL));
}

double
alea_odds_hedge (const AleaOdds *odds, double chance)
{
  gboolean is_only_outcome =
      alea_odds_is_exact (odds) && odds->undefined == 0 &&
      (odds->n_texts == 0 ? odds->min == odds->max
                          : odds->n_texts == 1 && odds->min > odds->max && odds->leftover == 0);

  return is_only_outcome && chance > 0 ? 1 : alea_hedge_chance (chance);
}

double
alea_sampling_margin (guint n_samples)
{
  return n_samples > 0 ? 1 / sqrt (n_samples) : 0;
}
