#include "engine/odds/measurement.h"

#include <math.h>
#include <string.h>

#include "engine/number.h"
#include "engine/roll/worth.h"

#define POOL_WORK 3000

gboolean
alea_step_is_cosmetic (const AleaNode *step)
{
  return step->kind == ALEA_STEP_MARK || step->kind == ALEA_STEP_SORT ||
         step->kind == ALEA_STEP_PAINT || (step->kind == ALEA_STEP_MATCH && !step->as.counts);
}

static gboolean
is_read_only (const AleaNode *step)
{
  return step->kind == ALEA_STEP_KEEP || step->kind == ALEA_STEP_SCORE ||
         step->kind == ALEA_STEP_COUNT || step->kind == ALEA_STEP_FILTER ||
         step->kind == ALEA_STEP_DISTINCT || step->kind == ALEA_STEP_VALUE ||
         step->kind == ALEA_STEP_CHOOSE;
}

/* Lists the steps of pools within pools, and returns what the innermost works on. */
static const AleaNode *
flatten (const AleaNode *node, AleaSteps *steps)
{
  const AleaNode *operand;

  node = alea_node_skip_names (node);
  if (node->kind != ALEA_NODE_POOL)
    return node;

  operand = flatten (node->children[0], steps);
  for (guint i = 1; operand != NULL && i < node->n_children; i++)
    {
      if (alea_step_is_cosmetic (node->children[i]))
        continue;
      if (steps->length == ALEA_MAX_POOL_STEPS)
        return NULL;
      steps->at[steps->length++] = node->children[i];
    }
  return operand;
}

static gboolean
add_test (AleaPool *pool, AleaDeriver *deriver, AleaMeasurement *measurement, guint index,
          const AleaNode *node)
{
  AleaTest *test = &measurement->tests[index];
  AleaProbes *probes = &pool->probes;

  if (!alea_test_init (test, node, alea_derive_argument, deriver) || test->reads_list)
    return FALSE;
  if (measurement->measure == ALEA_MEASURE_SCORE || !test->reads_rolls)
    return probes->needs_total = TRUE;
  if (test->reads_totals || probes->n_tests == ALEA_MAX_PROBES)
    return FALSE;

  measurement->columns[index] = ALEA_DIE_PROBES + probes->n_tests;
  probes->tests[probes->n_tests++] = test;
  return TRUE;
}

/* A die that a CHOOSE puts out is taken to be worth 0. */
static gboolean
add_valuation (AleaPool *pool, AleaDeriver *deriver, AleaMeasurement *measurement,
               const AleaNode *step)
{
  AleaSteps *steps = &measurement->valuations;
  AleaTest *test = &measurement->tests[steps->length];

  if ((measurement->measure != ALEA_MEASURE_SUM && measurement->measure != ALEA_MEASURE_WORTH) ||
      measurement->n_filters > 0 || measurement->is_distinct || step->has_argument ||
      !alea_step_is_die_by_die (step) ||
      (step->kind == ALEA_STEP_CHOOSE && step->as.choice > ALEA_CHOICE_DROP))
    return FALSE;
  measurement->measure = ALEA_MEASURE_WORTH;
  steps->at[steps->length++] = step;
  pool->probes.needs_total = TRUE;
  return step->children[0] == NULL ||
         alea_test_init (test, step->children[0], alea_derive_argument, deriver);
}

/* Whether a worth has left every die in the pool, for a keep to rank by its face. */
static gboolean
ranks_every_die (const AleaMeasurement *measurement)
{
  for (guint i = 0; i < measurement->valuations.length; i++)
    if (measurement->valuations.at[i]->kind == ALEA_STEP_CHOOSE)
      return FALSE;
  return measurement->measure == ALEA_MEASURE_WORTH;
}

/* Takes a reroll of every throw out of @steps, since it only changes the chances of the faces.
 * Fails on steps that the states of one die cannot follow. */
static gboolean
read_throws (AleaPool *pool, AleaDeriver *deriver, AleaSteps *steps)
{
  const AleaNode *first = steps->length > 0 ? steps->at[0] : NULL;
  AleaProbes *probes = &pool->probes;
  gboolean has_exploded = FALSE;

  for (guint i = 0; i < steps->length; i++)
    {
      const AleaNode *step = steps->at[i];
      gboolean explodes = step->kind == ALEA_STEP_EXPLODE;

      if ((alea_step_appends (step) &&
           (step->children[1] != NULL || (explodes && (has_exploded || step->as.explode.once)))) ||
          (step->kind == ALEA_STEP_REROLL && step->as.redraw.every_throw &&
           (i > 0 || pool->n_measurements > 1)))
        return FALSE;
      has_exploded |= explodes;
    }
  if (first == NULL || first->kind != ALEA_STEP_REROLL || !first->as.redraw.every_throw)
    return TRUE;

  memmove (steps->at, steps->at + 1, --steps->length * sizeof (const AleaNode *));
  return alea_test_init (first->as.redraw.once ? &probes->rerolled_once : &probes->rerolled,
                         first->children[0], alea_derive_argument, deriver) &&
         (first->children[1] == NULL || alea_test_init (&probes->rerolled_once, first->children[1],
                                                        alea_derive_argument, deriver));
}

static gboolean
read_step (AleaPool *pool, AleaDeriver *deriver, AleaMeasurement *measurement, const AleaNode *step)
{
  AleaKeeps *keeps = &measurement->keeps;

  if (step->kind == ALEA_STEP_VALUE || step->kind == ALEA_STEP_CHOOSE)
    return add_valuation (pool, deriver, measurement, step);
  if (measurement->measure != ALEA_MEASURE_SUM &&
      !(step->kind == ALEA_STEP_KEEP && ranks_every_die (measurement)))
    return FALSE;

  switch (step->kind)
    {
    case ALEA_STEP_KEEP:
      keeps->steps.at[keeps->steps.length] = step;
      return measurement->n_filters == 0 && !measurement->is_distinct &&
             alea_derive_argument (deriver, step->children[0],
                                   &keeps->amounts[keeps->steps.length++]);
    case ALEA_STEP_FILTER:
      return add_test (pool, deriver, measurement, measurement->n_filters++, step->children[0]);
    case ALEA_STEP_DISTINCT:
      return measurement->is_distinct = TRUE;
    case ALEA_STEP_COUNT:
      /* Only lowering makes one without a test. */
      measurement->measure = step->children[0] ? ALEA_MEASURE_MATCHES : ALEA_MEASURE_DICE;
      return step->children[0] == NULL ||
             add_test (pool, deriver, measurement, measurement->n_filters, step->children[0]);
    case ALEA_STEP_SCORE:
      measurement->measure = ALEA_MEASURE_SCORE;
      measurement->cancels = step->as.score.cancels;
      return !step->as.score.tests_member &&
             add_test (pool, deriver, measurement, measurement->n_filters, step->children[0]) &&
             (step->children[1] == NULL ||
              add_test (pool, deriver, measurement, measurement->n_filters + 1, step->children[1]));
    default:
      return FALSE;
    }
}

static gboolean
add_measurement (AleaPool *pool, AleaDeriver *deriver, const AleaNode *node, double weight)
{
  AleaMeasurement *measurement = &pool->measurements[pool->n_measurements++];
  AleaSteps steps = { 0 };
  const AleaNode *operand = flatten (node, &steps);
  guint n_shaping = 0;

  if (!read_throws (pool, deriver, &steps))
    return FALSE;
  while (n_shaping < steps.length && !is_read_only (steps.at[n_shaping]))
    n_shaping++;
  if (pool->n_measurements == 1)
    {
      pool->operand = operand;
      pool->shaping = steps;
      pool->shaping.length = n_shaping;
    }
  if (operand == NULL || operand != pool->operand || n_shaping != pool->shaping.length ||
      memcmp (steps.at, pool->shaping.at, n_shaping * sizeof (const AleaNode *)) != 0)
    return FALSE;

  measurement->weight = weight;
  for (guint i = n_shaping; i < steps.length; i++)
    if (!read_step (pool, deriver, measurement, steps.at[i]))
      return FALSE;
  pool->probes.needs_total |= measurement->measure == ALEA_MEASURE_SUM ||
                              measurement->is_distinct || measurement->keeps.steps.length > 0;
  return TRUE;
}

AleaPool *
alea_pool_new (AleaDeriver *deriver, const AleaNode *const *nodes, const double *weights,
               guint n_nodes)
{
  g_autoptr (AleaPool) pool = g_new0 (AleaPool, 1);

  if (n_nodes > ALEA_MAX_MEASUREMENTS || !alea_budget_spend (deriver->budget, POOL_WORK))
    return NULL;
  for (guint i = 0; i < n_nodes; i++)
    if (!add_measurement (pool, deriver, nodes[i], weights ? weights[i] : 1))
      return NULL;
  return g_steal_pointer (&pool);
}

void
alea_pool_free (AleaPool *pool)
{
  for (guint r = 0; r < pool->n_measurements; r++)
    for (gsize t = 0; t < G_N_ELEMENTS (pool->measurements[r].tests); t++)
      alea_test_clear (&pool->measurements[r].tests[t]);
  alea_test_clear (&pool->probes.rerolled);
  alea_test_clear (&pool->probes.rerolled_once);
  g_free (pool);
}

static double
count_matches (const AleaMeasurement *measurement, guint index, const AleaShape *shape,
               const double *state)
{
  double total = state[ALEA_DIE_TOTAL];

  if (measurement->columns[index] != 0)
    return state[measurement->columns[index]];
  return alea_test_holds (&measurement->tests[index], shape, total, total);
}

static double
find_worth (const AleaMeasurement *measurement, const AleaShape *shape, double face)
{
  AleaWorth die = { face };

  for (guint i = 0; i < measurement->valuations.length; i++)
    {
      const AleaNode *step = measurement->valuations.at[i];

      if (step->kind == ALEA_STEP_VALUE)
        alea_worth_apply (&die, step, &measurement->tests[i], shape, face);
      else if (!alea_test_holds_for_number (&measurement->tests[i], face) ==
               (step->as.choice == ALEA_CHOICE_KEEP))
        return 0;
    }
  return die.worth;
}

double
alea_measurement_score (const AleaMeasurement *measurement, const AleaShape *shape,
                        const double *state)
{
  const AleaTest *tests = &measurement->tests[measurement->n_filters];
  double total = state[ALEA_DIE_TOTAL];

  for (guint i = 0; i < measurement->n_filters; i++)
    if (count_matches (measurement, i, shape, state) == 0)
      return 0;

  switch (measurement->measure)
    {
    case ALEA_MEASURE_DICE:
      return 1;
    case ALEA_MEASURE_MATCHES:
      return count_matches (measurement, measurement->n_filters, shape, state);
    case ALEA_MEASURE_WORTH:
      return find_worth (measurement, shape, total);
    case ALEA_MEASURE_SCORE:
      if (measurement->cancels)
        return !!alea_test_holds_for_number (&tests[0], total) -
               !!alea_test_holds_for_number (&tests[1], total);
      return alea_test_holds_for_number (&tests[0], total)
                 ? 1
                 : -alea_test_holds_for_number (&tests[1], total);
    case ALEA_MEASURE_SUM:
    default:
      return total;
    }
}

gboolean
alea_measurement_is_sum (const AleaMeasurement *measurement)
{
  return measurement->measure == ALEA_MEASURE_SUM && measurement->keeps.steps.length == 0 &&
         measurement->n_filters == 0 && !measurement->is_distinct;
}

gboolean
alea_keeps_find_places (const AleaKeeps *keeps, guint n_dice, AleaPlaces *places)
{
  *places = (AleaPlaces){ 0, n_dice };
  for (guint i = 0; i < keeps->steps.length; i++)
    {
      const AleaNode *step = keeps->steps.at[i];
      AleaPlaces among =
          step->as.keep.sorts || step->as.keep.among_kept ? *places : (AleaPlaces){ 0, n_dice };
      guint n_among = among.end - among.first;
      guint n_losers = (guint)alea_keep_count_losers (step, keeps->amounts[i], n_among);

      if (step->as.keep.sorts && keeps->amounts[i] > n_among)
        return FALSE;
      if (alea_keep_favors_high (step))
        places->first = CLAMP (among.first + n_losers, places->first, places->end);
      else
        places->end = CLAMP (among.end - n_losers, places->first, places->end);
    }
  return TRUE;
}

static gboolean
pick_number (const AleaNode *pick, AleaDieStates *die)
{
  double weight = 0;

  for (guint i = 1; i < pick->n_children; i++)
    {
      if (pick->children[i]->n_children == 0)
        return FALSE;
      weight += pick->children[i]->as.number;
    }

  for (guint i = 1; i < pick->n_children; i++)
    if (pick->children[i]->as.number > 0)
      alea_die_states_add (die, pick->children[i]->children[0]->as.number, FALSE,
                           pick->children[i]->as.number / weight);
  return !pick->as.pick.all_different;
}

gboolean
alea_pool_throw (const AleaPool *pool, AleaDeriver *deriver, const AleaShape *shape,
                 AleaDieStates *die)
{
  gboolean is_pick = pool->operand->kind == ALEA_NODE_PICK;

  alea_die_states_init (die, is_pick ? &(AleaShape){ .kind = ALEA_DIE_LIST } : shape,
                        &pool->probes);
  return is_pick ? pick_number (pool->operand, die)
                 : alea_die_states_throw (die, deriver->budget, 0);
}

gboolean
alea_pool_shape (const AleaPool *pool, AleaDeriver *deriver, guint first, guint end,
                 AleaDieStates *die)
{
  for (guint i = first; i < end; i++)
    if (!alea_die_states_apply (die, deriver, pool->shaping.at[i], i + 1 == pool->shaping.length))
      return FALSE;
  return TRUE;
}

gboolean
alea_pool_check_count (const AleaPool *pool, const AleaDeriver *deriver, double number,
                       guint *count)
{
  const AleaNode *operand = pool->operand;
  gboolean is_cut = operand->kind == ALEA_NODE_PICK || operand->as.dice.needs_one;
  double n_others = operand->children[0] ? deriver->formula->written_dice : 0;

  number = is_cut ? trunc (number) : alea_snap (number);
  if (!alea_is_whole (number) || number < (is_cut ? 1 : 0) ||
      number + n_others > deriver->formula->conventions->max_dice)
    return FALSE;
  *count = (guint)number;
  return TRUE;
}
