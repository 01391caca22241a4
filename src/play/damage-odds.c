#include "play/damage-odds.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/odds/distribution.h"
#include "play/blows.h"
#include "play/damage.h"
#include "play/step-roll.h"

typedef struct
{
  const AleaStep *step;
  const AleaOddsOptions *options;
  gboolean is_critical;
  AleaBudget budget;
  guint n_samples;
} Summing;

gboolean
alea_fail_damage_odds (GError **error)
{
  return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                    _ ("This damage has too many possible totals to give its odds"));
}

static double
total_part (const AleaResult *result, gpointer data)
{
  double total = 0;

  for (guint i = 0; i < result->rows->len; i++)
    total += alea_result_get_total (result, i);
  return total;
}

static AleaOdds *
compute_part (Summing *summing, guint index, GError **error)
{
  guint times = 1;
  g_autoptr (AleaFormula) formula =
      alea_step_make_damage (summing->step, index, summing->is_critical, &times, error);
  g_autoptr (AleaOdds) factor = alea_odds_new_certain (times);
  g_autoptr (AleaOdds) odds = NULL;

  if (formula == NULL)
    return NULL;
  odds = alea_formula_get_expression (formula)
             ? alea_odds_compute (formula, summing->options, error)
             : alea_odds_judge (formula, total_part, NULL, TRUE, summing->options, error);
  if (odds == NULL)
    return NULL;
  if (odds->n_texts > 0)
    {
      alea_set_error (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("Damage must come to a number, but “%s” gave a text"), formula->text);
      return NULL;
    }

  summing->n_samples = alea_fewer_samples (summing->n_samples, odds->n_samples);
  alea_budget_init (&summing->budget, summing->options);
  return alea_odds_operate (&summing->budget, odds, ALEA_OPERATOR_MULTIPLY, FALSE, factor);
}

static AleaOdds *
raise_to (Summing *summing, const AleaOdds *odds, double least)
{
  g_autoptr (AleaOdds) bound = alea_odds_new_certain (least);

  return alea_odds_call (&summing->budget, &(AleaFunction){ .binary = fmax }, odds, bound);
}

/* @sums has the odds of each group at the place of its first part, and NULL elsewhere. */
static void
add_groups (Summing *summing, const GArray *groups, const GPtrArray *sums, gboolean is_on_top,
            AleaOdds **total)
{
  for (guint i = 0; i < groups->len; i++)
    if (sums->pdata[i] != NULL && g_array_index (groups, AleaDamageGroup, i).is_on_top == is_on_top)
      {
        g_autoptr (AleaOdds) dealt = raise_to (summing, sums->pdata[i], 0);

        alea_odds_replace (total, alea_odds_add (&summing->budget, *total, dealt));
      }
}

static AleaOdds *
total_groups (Summing *summing, const GArray *groups, const GPtrArray *sums, GError **error)
{
  double least = alea_step_get_least_damage (summing->step, summing->is_critical);
  g_autoptr (AleaOdds) total = alea_odds_new_certain (0);

  add_groups (summing, groups, sums, FALSE, &total);
  if (least > 0)
    alea_odds_replace (&total, raise_to (summing, total, least));
  add_groups (summing, groups, sums, TRUE, &total);

  if (!alea_odds_is_complete (total))
    {
      alea_fail_damage_odds (error);
      return NULL;
    }
  total->n_samples = summing->n_samples;
  return g_steal_pointer (&total);
}

AleaOdds *
alea_step_compute_damage_odds (const AleaStep *step, gboolean is_critical,
                               const AleaOddsOptions *options, GError **error)
{
  g_autoptr (GPtrArray) sums = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_odds_unref);
  g_autoptr (GArray) groups = alea_step_group_damage (step, is_critical);
  Summing summing = { step, options, is_critical };

  for (guint i = 0; i < step->damage->len; i++)
    {
      g_autoptr (AleaOdds) part = NULL;
      AleaOdds **sum;
      guint first;

      if (!alea_step_deals (step, i, is_critical))
        continue;
      if ((part = compute_part (&summing, i, error)) == NULL)
        return NULL;

      first = g_array_index (groups, AleaDamageGroup, sums->len).first;
      g_ptr_array_add (sums, NULL);
      sum = (AleaOdds **)&sums->pdata[first];
      alea_odds_replace (sum,
                         *sum ? alea_odds_add (&summing.budget, *sum, part) : alea_odds_ref (part));
    }
  return total_groups (&summing, groups, sums, error);
}

/* What is taken */

/* The odds of an AleaHarm, or of a group of parts. */
typedef struct
{
  const char *type;
  AleaOdds *amount;
  AleaOdds *beyond_save;
  gboolean is_on_top;
} Heap;

static void
heap_clear (gpointer data)
{
  Heap *heap = data;

  alea_odds_unref (heap->amount);
  alea_odds_unref (heap->beyond_save);
}

static GArray *
heaps_new (guint length)
{
  GArray *heaps = g_array_new (FALSE, TRUE, sizeof (Heap));

  g_array_set_clear_func (heaps, heap_clear);
  return g_array_set_size (heaps, length);
}

/* Either may be NULL, for nothing. */
static void
pile (Summing *summing, AleaOdds **sum, AleaOdds *more)
{
  if (more != NULL)
    alea_odds_replace (sum,
                       *sum ? alea_odds_add (&summing->budget, *sum, more) : alea_odds_ref (more));
}

/* A heap for each group, at the place of its first part. */
static GArray *
heap_groups (Summing *summing, AleaShare share, GError **error)
{
  const AleaStep *step = summing->step;
  g_autoptr (GArray) groups = alea_step_group_damage (step, summing->is_critical);
  g_autoptr (GArray) heaps = heaps_new (groups->len);

  for (guint i = 0, n_dealt = 0; i < step->damage->len; i++)
    {
      g_autoptr (AleaOdds) part = NULL;
      const AleaDamageGroup *group;
      Heap *heap;

      if (!alea_step_deals (step, i, summing->is_critical))
        continue;
      if ((part = compute_part (summing, i, error)) == NULL)
        return NULL;

      group = &g_array_index (groups, AleaDamageGroup, n_dealt);
      heap = &g_array_index (heaps, Heap, group->first);
      if (group->first == n_dealt++)
        *heap = (Heap){ ((const AleaStepDamage *)step->damage->pdata[i])->type,
                        .is_on_top = group->is_on_top };
      pile (summing,
            share != ALEA_SHARE_FULL && alea_step_deals_beyond_save (step, i) ? &heap->beyond_save
                                                                              : &heap->amount,
            part);
    }
  return g_steal_pointer (&heaps);
}

/* Fails where a minimum ties one heap to another, as they could then not be worked out apart. */
static gboolean
apply_minimums (Summing *summing, GArray *heaps)
{
  double least = alea_step_get_least_damage (summing->step, summing->is_critical);
  AleaOdds **first = NULL;
  guint n_below_top = 0;
  double lowest = 0;

  for (guint i = 0; i < heaps->len; i++)
    {
      Heap *heap = &g_array_index (heaps, Heap, i);
      AleaOdds **sums[] = { &heap->beyond_save, &heap->amount };

      if (heap->amount != NULL && heap->beyond_save != NULL &&
          MIN (heap->amount->min, heap->beyond_save->min) < 0)
        return FALSE;
      for (gsize s = 0; s < G_N_ELEMENTS (sums); s++)
        {
          if (*sums[s] == NULL)
            continue;
          alea_odds_replace (sums[s], raise_to (summing, *sums[s], 0));
          if (heap->is_on_top)
            continue;
          first = first ? first : sums[s];
          lowest += (*sums[s])->min;
          n_below_top++;
        }
    }

  if (n_below_top == 1)
    alea_odds_replace (first, raise_to (summing, *first, least));
  return n_below_top <= 1 || !(lowest < least);
}

static void
join_types (Summing *summing, GArray *heaps)
{
  for (guint i = heaps->len; i-- > 1;)
    for (guint j = 0; j < i; j++)
      {
        Heap *heap = &g_array_index (heaps, Heap, i);
        Heap *earlier = &g_array_index (heaps, Heap, j);

        if (heap->type == NULL ||
            alea_damage_types_match (&summing->step->game->combat, heap->type, earlier->type))
          {
            pile (summing, &earlier->amount, heap->amount);
            pile (summing, &earlier->beyond_save, heap->beyond_save);
            g_array_remove_index (heaps, i);
            break;
          }
      }
}

typedef struct
{
  const AleaGuard *guard;
  const char *type;
  AleaShare share;
} Taking;

static double
take_type (double amount, double beyond_save, gconstpointer data)
{
  const Taking *taking = data;

  return alea_guard_take_type (
      taking->guard, taking->type,
      (taking->share == ALEA_SHARE_NONE ? 0 : alea_share_of (taking->share, amount)) +
          alea_share_of (ALEA_SHARE_FULL, beyond_save));
}

static double
take_total (double total, double unused, gconstpointer guard)
{
  return alea_guard_take_total (guard, total);
}

typedef struct
{
  AleaStep *step;
  gboolean is_critical;
  const AleaGuard *guard;
  AleaShare share;
} Hit;

static double
try_hit (AleaSource *source, gpointer data)
{
  const Hit *hit = data;
  g_autoptr (AleaOutcome) outcome =
      alea_step_roll_damage (hit->step, hit->is_critical, source, NULL);

  return outcome ? alea_outcome_compute_taken (outcome, hit->guard, hit->share) : (double)NAN;
}

AleaOdds *
alea_step_compute_taken_odds (const AleaStep *step, gboolean is_critical, const AleaGuard *guard,
                              AleaShare share, const AleaOddsOptions *options, GError **error)
{
  Summing summing = { step, options, is_critical };
  g_autoptr (AleaOdds) nothing = alea_odds_new_certain (0);
  g_autoptr (AleaOdds) total = alea_odds_ref (nothing);
  g_autoptr (GArray) heaps = NULL;

  alea_budget_init (&summing.budget, options);
  if ((heaps = heap_groups (&summing, share, error)) == NULL)
    return NULL;

  if (!apply_minimums (&summing, heaps))
    return alea_odds_try (try_hit, &(Hit){ (AleaStep *)step, is_critical, guard, share }, options,
                          error);
  join_types (&summing, heaps);
  for (guint i = 0; i < heaps->len; i++)
    {
      const Heap *heap = &g_array_index (heaps, Heap, i);
      g_autoptr (AleaOdds) taken =
          alea_odds_apply (&summing.budget, heap->amount ? heap->amount : nothing,
                           heap->beyond_save ? heap->beyond_save : nothing, take_type,
                           &(Taking){ guard, heap->type, share }, TRUE);

      pile (&summing, &total, taken);
    }

  alea_odds_replace (&total,
                     alea_odds_apply (&summing.budget, total, NULL, take_total, guard, TRUE));
  if (!alea_odds_is_complete (total))
    {
      alea_fail_damage_odds (error);
      return NULL;
    }
  total->n_samples = summing.n_samples;
  return g_steal_pointer (&total);
}
