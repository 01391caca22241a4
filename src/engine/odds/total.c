/* With explosions into new dice, the size of a pool is itself random. For each number of dice that
 * went on, the pool is a fixed set of independent dice, so the total is a mixture of keeps. */

#include <math.h>

#include "engine/odds/handful.h"

/* Stands for a chain without end where only the range is asked for. */
#define VERY_MANY 10000000U
#define POOL_WORK 2000
#define MOST_CHAINED_HANDFULS 8

typedef struct
{
  AleaBudget *budget;
  const AleaHandful *handfuls;
  guint n_handfuls;
  const AleaKeeps *keeps;

  AleaDiceKind *kinds; /* ALEA_N_CHAIN_PARTS for each handful, borrowed */
  AleaMixture mixture;
} Mixing;

/* @n_first of a handful's dice went on, and @n_extra of the dice that they set off did too. */
static void
set_counts (Mixing *mixing, guint index, guint n_first, guint n_extra)
{
  const AleaHandful *handful = &mixing->handfuls[index];
  AleaDiceKind *kinds = &mixing->kinds[(gsize)index * ALEA_N_CHAIN_PARTS];

  for (guint i = 0; i < ALEA_N_CHAIN_PARTS; i++)
    kinds[i] = handful->kinds[i];
  kinds[ALEA_FIRST_STOPS].count = handful->count - n_first;
  kinds[ALEA_FIRST_GOES_ON].count = n_first;
  kinds[ALEA_EXTRA_STOPS].count = n_first;
  kinds[ALEA_EXTRA_GOES_ON].count = n_extra;
}

static AleaOdds *
keep_as_counted (const Mixing *mixing, AleaBudget *budget)
{
  g_autoptr (GArray) kinds = g_array_new (FALSE, FALSE, sizeof (AleaDiceKind));
  AleaPlaces places;
  guint n_dice = 0;

  for (guint i = 0; i < mixing->n_handfuls * ALEA_N_CHAIN_PARTS; i++)
    if (mixing->kinds[i].count > 0)
      {
        g_array_append_val (kinds, mixing->kinds[i]);
        n_dice += mixing->kinds[i].count;
      }

  if (!alea_keeps_find_places (mixing->keeps, n_dice, &places))
    return alea_odds_new_undefined ();
  if (n_dice == 0)
    return alea_odds_new_certain (0);
  return alea_odds_keep (budget, (const AleaDiceKind *)(gpointer)kinds->data, kinds->len, places);
}

static gboolean mix_from (Mixing *mixing, guint index, double chance);

/* @n_chains chains end after so many extra dice with negative binomial chances. */
static gboolean
mix_extras (Mixing *mixing, guint index, guint n_first, guint n_chains, double chance)
{
  double goes_on = n_chains > 0 ? mixing->handfuls[index].extra_goes_on : 0;
  double log_share = n_chains * log1p (-goes_on);

  for (guint n_extra = 0;; n_extra++)
    {
      double ratio = goes_on * (n_chains + n_extra) / (n_extra + 1);
      double share = chance * exp (log_share);

      set_counts (mixing, index, n_first, n_extra);
      if (!mix_from (mixing, index + 1, share))
        return FALSE;
      if (ratio < 1 && share * ratio / (1 - ratio) < ALEA_NEGLIGIBLE)
        {
          mixing->mixture.rest.leftover += share * ratio / (1 - ratio);
          return TRUE;
        }
      log_share += log (ratio);
    }
}

static gboolean
mix_firsts (Mixing *mixing, guint index, double chance)
{
  const AleaHandful *handful = &mixing->handfuls[index];
  g_autofree double *shares = g_new (double, handful->count + 1);
  guint first;
  guint last;

  alea_binomial (handful->count, handful->first_goes_on, 1 - handful->first_goes_on, shares, &first,
                 &last);
  for (guint n = first; n <= last; n++)
    if (!mix_extras (mixing, index, n, n, chance * shares[n]))
      return FALSE;
  return TRUE;
}

static gboolean
mix_from (Mixing *mixing, guint index, double chance)
{
  g_autoptr (AleaOdds) odds = NULL;

  if (!alea_budget_spend (mixing->budget, POOL_WORK))
    return FALSE;
  if (chance < ALEA_NEGLIGIBLE / 1000)
    {
      mixing->mixture.rest.leftover += chance;
      return TRUE;
    }

  for (; index < mixing->n_handfuls; index++)
    {
      const AleaHandful *handful = &mixing->handfuls[index];

      if (handful->first_goes_on > 0)
        return handful->is_even ? mix_extras (mixing, index, 0, handful->count, chance)
                                : mix_firsts (mixing, index, chance);
      set_counts (mixing, index, 0, 0);
    }

  if ((odds = keep_as_counted (mixing, mixing->budget)) == NULL)
    return FALSE;
  alea_mixture_add (&mixing->mixture, mixing->budget, odds, chance);
  return odds->n_values > 0 || odds->leftover < 1;
}

/* The range when every die stops as soon as it can, or when the chains have @n_extra more dice. */
static AleaOdds *
find_range (Mixing *mixing, gboolean goes_on, guint n_extra)
{
  for (guint i = 0; i < mixing->n_handfuls; i++)
    {
      const AleaHandful *handful = &mixing->handfuls[i];
      gboolean all_go = goes_on ? handful->first_goes_on > 0 : handful->first_goes_on == 1;

      set_counts (mixing, i, all_go ? handful->count : 0,
                  all_go && handful->count > 0 && handful->extra_goes_on > 0 ? n_extra : 0);
    }
  return keep_as_counted (mixing, &(AleaBudget){ .is_over = TRUE });
}

static gboolean
widen_by_extremes (Mixing *mixing)
{
  g_autoptr (AleaOdds) least = find_range (mixing, FALSE, 0);
  g_autoptr (AleaOdds) far = find_range (mixing, TRUE, VERY_MANY);
  g_autoptr (AleaOdds) farther = find_range (mixing, TRUE, 2 * VERY_MANY);
  AleaOdds *range = &mixing->mixture.rest;

  if (least == NULL || far == NULL || farther == NULL)
    return FALSE;
  if (!(least->min > least->max))
    {
      alea_odds_widen (range, least->min);
      alea_odds_widen (range, least->max);
    }

  /* An end that moves with the length of the chains is open if it moves outward. */
  if (!(far->min > far->max) && !(farther->min > far->min))
    alea_odds_widen (range, farther->min < far->min ? -HUGE_VAL : far->min);
  if (!(far->min > far->max) && !(farther->max < far->max))
    alea_odds_widen (range, farther->max > far->max ? HUGE_VAL : far->max);
  return TRUE;
}

static AleaOdds *
add_handfuls (AleaBudget *budget, const AleaHandful *handfuls, guint n_handfuls)
{
  AleaOdds *total = alea_odds_new_certain (0);

  for (guint i = 0; i < n_handfuls; i++)
    {
      g_autoptr (AleaOdds) die = alea_handful_score_die (&handfuls[i], budget);
      g_autoptr (AleaOdds) sum = alea_odds_add_copies (budget, die, handfuls[i].count);

      alea_odds_replace (&total, i == 0 ? alea_odds_ref (sum) : alea_odds_add (budget, total, sum));
    }
  return total;
}

AleaOdds *
alea_handfuls_total (AleaWalk *walk, const AleaHandful *handfuls, guint n_handfuls,
                     const AleaKeeps *keeps)
{
  g_autofree AleaDiceKind *kinds =
      g_new0 (AleaDiceKind, (gsize)n_handfuls * ALEA_N_CHAIN_PARTS + 1);
  Mixing mixing = { walk->budget, handfuls, n_handfuls, keeps, kinds };
  AleaOdds *odds = NULL;
  guint n_chained = 0;

  for (guint i = 0; i < n_handfuls; i++)
    {
      if (!alea_can_draw (walk, handfuls[i].count, handfuls[i].draws_per_die))
        return NULL;
      n_chained += handfuls[i].first_goes_on > 0;
      set_counts (&mixing, i, 0, 0);
    }
  if (n_handfuls == 0 || handfuls[0].kinds[0].scores == NULL)
    return add_handfuls (walk->budget, handfuls, n_handfuls);
  if (n_chained == 0)
    return keep_as_counted (&mixing, walk->budget);

  alea_mixture_init (&mixing.mixture);
  if (n_chained <= MOST_CHAINED_HANDFULS && widen_by_extremes (&mixing))
    odds = mix_from (&mixing, 0, 1)
               ? alea_mixture_finish (&mixing.mixture)
               : alea_odds_new_unlisted (mixing.mixture.rest.min, mixing.mixture.rest.max);
  alea_mixture_clear (&mixing.mixture);
  return odds;
}
