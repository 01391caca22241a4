/* Pools by what they work on: dice of any count and size, lists, and gathered instructions. */

#include <math.h>
#include <string.h>

#include "engine/number.h"
#include "engine/odds/scored-dice.h"
#include "engine/roll/check.h"

static const AleaKeeps *
get_keeps (const AleaPool *pool)
{
  return &pool->measurements[0].keeps;
}

static gboolean
has_keeps (const AleaPool *pool)
{
  return get_keeps (pool)->steps.length > 0;
}

/* Measurements add up die by die only if they look at the same dice. */
static gboolean
can_add_measurements (const AleaPool *pool)
{
  const AleaSteps *first = &get_keeps (pool)->steps;

  for (const AleaMeasurement *measurement = pool->measurements;
       measurement < pool->measurements + pool->n_measurements; measurement++)
    if (measurement->is_distinct || measurement->keeps.steps.length != first->length ||
        memcmp (measurement->keeps.steps.at, first->at,
                first->length * sizeof (const AleaNode *)) != 0)
      return FALSE;
  return TRUE;
}

/* The dice of a pool for one number of sides, ready for any count. */
typedef struct
{
  AleaDeriver *deriver;
  const AleaPool *pool;
  AleaShape shape;
  gboolean is_die_by_die;
  AleaScoredDice scored;

  /* Counts come in ascending order, so each sum builds on the one before. */
  AleaOdds *die;
  AleaOdds *sum;
  guint n_summed;
} Sized;

static void
sized_clear (Sized *sized)
{
  alea_scored_dice_clear (&sized->scored);
  alea_odds_unref (sized->die);
  alea_odds_unref (sized->sum);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sized, sized_clear)

static const AleaNode *
find_unique (const AleaPool *pool)
{
  const AleaNode *last = pool->shaping.length ? pool->shaping.at[pool->shaping.length - 1] : NULL;

  return last != NULL && last->kind == ALEA_STEP_UNIQUE ? last : NULL;
}

/* Whether every set of different faces is as likely as any other. */
static gboolean
is_fair_draw (const AleaPool *pool, const AleaShape *shape)
{
  const AleaNode *unique = find_unique (pool);

  if (pool->operand->kind != ALEA_NODE_DICE || shape->mostly_blank)
    return FALSE;
  if (pool->operand->as.dice.all_different)
    return pool->shaping.length == 0;
  return unique && pool->shaping.length == 1 && !unique->children[0] && !unique->as.redraw.once;
}

static gboolean
sized_throw (Sized *sized)
{
  const AleaPool *pool = sized->pool;
  g_autofree AleaPool *unshaped = NULL;

  if (is_fair_draw (pool, &sized->shape))
    {
      unshaped = g_memdup2 (pool, sizeof *pool);
      unshaped->shaping.length = 0;
      sized->scored.kinds[0].all_different = TRUE;
      return alea_scored_dice_throw (&sized->scored, sized->deriver, unshaped, &sized->shape, TRUE);
    }
  if (pool->operand->kind == ALEA_NODE_DICE && pool->operand->as.dice.all_different)
    return FALSE;
  if (find_unique (pool) != NULL)
    return sized->is_die_by_die = TRUE;

  if (!alea_scored_dice_throw (&sized->scored, sized->deriver, pool, &sized->shape,
                               has_keeps (pool)))
    return FALSE;
  if (!has_keeps (pool))
    {
      sized->die = alea_scored_dice_score_die (&sized->scored, sized->deriver->budget);
      sized->sum = alea_odds_new_certain (0);
    }
  return TRUE;
}

static AleaOdds *
sized_total (Sized *sized, guint count)
{
  AleaDeriver *deriver = sized->deriver;
  double n_faces = (double)alea_shape_count_values (&sized->shape);
  g_autoptr (AleaOdds) more = NULL;

  if (sized->is_die_by_die)
    return alea_pool_total_unique (deriver, sized->pool, &sized->shape, count);

  /* With few faces left, the last die may run out of draws. */
  if (sized->scored.kinds[0].all_different &&
      pow ((count - 1.0) / n_faces, deriver->formula->conventions->max_draws_per_die) > 1e-13)
    return count > n_faces ? alea_odds_new_undefined () : NULL;

  sized->scored.count = count;
  if (sized->die == NULL || (sized->n_summed > 0 && !alea_odds_is_whole (sized->die)))
    return alea_scored_dice_total (deriver, &sized->scored, 1, get_keeps (sized->pool));
  if (!alea_can_draw (deriver, count, sized->scored.draws_per_die))
    return NULL;

  more = alea_odds_add_copies (deriver->budget, sized->die, count - sized->n_summed);
  alea_odds_replace (&sized->sum, sized->n_summed
                                      ? alea_odds_add (deriver->budget, sized->sum, more)
                                      : alea_odds_ref (more));
  sized->n_summed = count;
  return alea_odds_ref (sized->sum);
}

/* A count or a size that can grow past those listed takes the total along, if it was moving. */
static void
open_range (AleaOdds *range, const AleaOdds *size, const AleaOdds *before, const AleaOdds *last)
{
  double beyond = isinf (size->max) ? HUGE_VAL : (double)NAN;

  if (before == NULL || last == NULL)
    alea_odds_widen (range, (double)NAN);
  if (before != NULL && last != NULL && last->max > before->max)
    alea_odds_widen (range, beyond);
  if (before != NULL && last != NULL && last->min < before->min)
    alea_odds_widen (range, -beyond);
}

AleaOdds *
alea_odds_mix_over (AleaBudget *budget, const AleaOdds *size, AleaCaseFunc func, gpointer data)
{
  g_auto (AleaMixture) mixture = { 0 };
  g_autoptr (AleaOdds) before = NULL;
  g_autoptr (AleaOdds) last = NULL;

  if (!alea_odds_is_complete (size))
    return NULL;
  if (size->n_values == 1 && size->undefined + size->leftover == 0)
    return func (data, size->values[0]);

  alea_mixture_init (&mixture);
  mixture.rest.undefined = size->undefined;
  mixture.rest.leftover = size->leftover;
  for (guint i = 0; i < size->n_values; i++)
    {
      AleaOdds *odds = func (data, size->values[i]);

      if (odds == NULL)
        return NULL;
      alea_mixture_add (&mixture, budget, odds, size->chances[i]);
      alea_odds_replace (&before, g_steal_pointer (&last));
      last = odds;
      if (!alea_odds_is_complete (&mixture.rest))
        return NULL;
    }

  if (size->n_values > 0 && !(size->max <= size->values[size->n_values - 1]))
    open_range (&mixture.rest, size, before, last);
  if (size->n_values > 0 && size->min < size->values[0])
    alea_odds_widen (&mixture.rest, (double)NAN);
  return alea_mixture_finish (&mixture);
}

static AleaOdds *
total_for_count (gpointer data, double number)
{
  Sized *sized = data;
  const AleaNode *unique = find_unique (sized->pool);
  guint count;

  if (!alea_pool_check_count (sized->pool, sized->deriver, number, &count) ||
      (unique != NULL && !unique->children[0] && !unique->as.redraw.once &&
       count > alea_shape_count_values (&sized->shape)))
    return alea_odds_new_undefined ();
  return sized_total (sized, count);
}

typedef struct
{
  AleaDeriver *deriver;
  const AleaPool *pool;
  const AleaNode *node;
  AleaOdds *counts;
} Term;

static AleaOdds *
total_for_shape (Term *term, AleaShape shape)
{
  g_auto (Sized) sized = { .deriver = term->deriver, .pool = term->pool, .shape = shape };

  if (!sized_throw (&sized))
    return NULL;
  return alea_odds_mix_over (term->deriver->budget, term->counts, total_for_count, &sized);
}

static AleaOdds *
total_for_sides (gpointer data, double sides)
{
  Term *term = data;
  AleaShape shape = term->pool->operand->as.dice.shape;

  sides = alea_snap (sides);
  if (sides == 0 && term->pool->operand->as.dice.may_be_blank)
    return term->counts->undefined == 0 && term->counts->min >= 0 ? alea_odds_new_certain (0)
                                                                  : NULL;
  if (!alea_is_whole (sides) || sides < 1 || sides > term->deriver->formula->conventions->max_sides)
    return alea_odds_new_undefined ();

  shape.max = (gint64)sides;
  if (!alea_check_term (term->node, &shape, 0, NULL))
    return alea_odds_new_undefined ();
  return total_for_shape (term, shape);
}

static AleaOdds *
total_term (AleaDeriver *deriver, const AleaPool *pool, const AleaNode *node)
{
  const AleaNode *operand = pool->operand;
  gboolean is_pick = operand->kind == ALEA_NODE_PICK;
  g_autoptr (AleaOdds) counts = operand->children[0]
                                    ? alea_derive_number (deriver, operand->children[0])
                                    : alea_odds_new_certain (operand->as.dice.count);
  g_autoptr (AleaOdds) sides = NULL;
  Term term = { deriver, pool, node, counts };

  if (counts == NULL ||
      (!is_pick && operand->as.dice.is_signed && (counts->min < 0 || !alea_odds_is_whole (counts))))
    return NULL;
  if (is_pick || operand->children[1] == NULL)
    return total_for_shape (&term, is_pick ? (AleaShape){ 0 } : operand->as.dice.shape);

  if (!alea_node_is_term (node) ||
      (sides = alea_derive_number (deriver, operand->children[1])) == NULL)
    return NULL;
  return alea_odds_mix_over (deriver->budget, sides, total_for_sides, &term);
}

static double
round_item (double value, double unused, gconstpointer data)
{
  return round (value);
}

static gboolean
hold_item (AleaScoredDice *scored, AleaDeriver *deriver, const AleaPool *pool, const AleaNode *item)
{
  g_autoptr (AleaOdds) value = alea_derive_number (deriver, item);

  if (value != NULL && item->kind != ALEA_NODE_NUMBER)
    alea_odds_replace (&value,
                       alea_odds_apply (deriver->budget, value, NULL, round_item, NULL, TRUE));
  return value != NULL && pool->shaping.length == 0 &&
         alea_scored_dice_hold (scored, deriver, pool, value, has_keeps (pool));
}

/* The dice of @member go through their own steps, and then through those of @pool. */
static gboolean
gather_member (AleaScoredDice *scored, AleaDeriver *deriver, const AleaPool *pool,
               const AleaNode *member)
{
  g_autoptr (AleaPool) own = alea_pool_new (deriver, &member, NULL, 1);
  g_autofree AleaPool *joined = g_memdup2 (pool, sizeof *pool);
  const AleaNode *dice = own ? own->operand : NULL;

  if (own == NULL || !alea_measurement_is_sum (&own->measurements[0]) ||
      !alea_node_is_plain_dice (dice) ||
      own->shaping.length + pool->shaping.length > ALEA_MAX_POOL_STEPS)
    return FALSE;

  joined->operand = dice;
  joined->shaping = own->shaping;
  for (guint i = 0; i < pool->shaping.length; i++)
    joined->shaping.at[joined->shaping.length++] = pool->shaping.at[i];

  scored->count = (guint)dice->as.dice.count;
  return alea_scored_dice_throw (scored, deriver, joined, &dice->as.dice.shape, has_keeps (pool));
}

/* The operand is a VALUE_LIST, or a GATHER over lists, which lowering makes. */
static AleaOdds *
total_members (AleaDeriver *deriver, const AleaPool *pool)
{
  g_autoptr (GArray) sets = alea_scored_dice_array_new ();
  gboolean gathers = pool->operand->kind == ALEA_STEP_GATHER;

  /* Which of two equal dice is kept would matter to a test on their sub-rolls. */
  if (gathers && has_keeps (pool) && pool->probes.n_tests > 0)
    return NULL;

  for (guint i = 0; i < pool->operand->n_children; i++)
    if (!(gathers ? gather_member : hold_item) (alea_scored_dice_array_add (sets), deriver, pool,
                                                pool->operand->children[i]))
      return NULL;
  return alea_scored_dice_total (deriver, (const AleaScoredDice *)(gpointer)sets->data, sets->len,
                                 get_keeps (pool));
}

static AleaOdds *
total_jointly (AleaDeriver *deriver, const AleaPool *pool, const AleaNode *const *nodes)
{
  g_auto (AleaTable) outcomes = ALEA_TABLE (pool->n_measurements);
  g_auto (AleaMixture) mixture = { 0 };

  alea_mixture_init (&mixture);
  if (!alea_derive_joint (deriver, nodes, pool->n_measurements, &outcomes, &mixture.rest.leftover))
    return NULL;

  for (guint i = 0; i < outcomes.length; i++)
    {
      double total = 0;

      for (guint r = 0; r < pool->n_measurements; r++)
        total += pool->measurements[r].weight * alea_table_key (&outcomes, i)[r];
      alea_mixture_add_number (&mixture, total, alea_table_chance (&outcomes, i));
    }
  if (mixture.rest.leftover > 0)
    alea_odds_widen (&mixture.rest, (double)NAN);
  return alea_mixture_finish (&mixture);
}

AleaOdds *
alea_derive_pools (AleaDeriver *deriver, const AleaNode *const *pools, const double *weights,
                   guint n_pools)
{
  g_autoptr (AleaPool) pool = alea_pool_new (deriver, pools, weights, n_pools);

  if (pool == NULL)
    return NULL;
  if (!can_add_measurements (pool))
    return total_jointly (deriver, pool, pools);

  switch (pool->operand->kind)
    {
    case ALEA_NODE_DICE:
    case ALEA_NODE_PICK:
      return total_term (deriver, pool, pools[0]);
    case ALEA_NODE_VALUE_LIST:
    case ALEA_STEP_GATHER:
      return total_members (deriver, pool);
    default:
      return NULL;
    }
}
