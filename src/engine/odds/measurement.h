/* A pool taken apart: where its dice come from, the steps that shape each die, and the
 * measurements, which turn the finished dice into numbers without rolling anything. */

#pragma once

#include "engine/odds/die.h"
#include "engine/odds/keep.h"

#define ALEA_MAX_MEASUREMENTS 10
#define ALEA_MAX_POOL_STEPS 12

typedef struct
{
  const AleaNode *at[ALEA_MAX_POOL_STEPS];
  guint length;
} AleaSteps;

typedef struct
{
  AleaSteps steps;
  double amounts[ALEA_MAX_POOL_STEPS];
} AleaKeeps;

typedef enum
{
  ALEA_MEASURE_SUM,
  ALEA_MEASURE_DICE,
  ALEA_MEASURE_MATCHES,
  ALEA_MEASURE_SCORE,
  ALEA_MEASURE_WORTH,
} AleaMeasure;

typedef struct
{
  AleaKeeps keeps;
  /* The filters, and then the tests of the measure. */
  AleaTest tests[ALEA_MAX_POOL_STEPS + 1];
  guint n_filters;
  gboolean is_distinct;
  AleaMeasure measure;
  /* Of a score: a die that passes both tests counts 0. */
  gboolean cancels;
  /* Of a worth: the steps that decide it, each with the test of the same index. */
  AleaSteps valuations;
  double weight;

  /* Where a die's state has the matches of each test that reads sub-rolls. */
  guint columns[ALEA_MAX_POOL_STEPS + 1];
} AleaMeasurement;

typedef struct
{
  const AleaNode *operand;
  AleaSteps shaping;
  AleaMeasurement measurements[ALEA_MAX_MEASUREMENTS];
  guint n_measurements;
  AleaProbes probes;
} AleaPool;

/* NULL unless all the nodes shape the same operand in the same way. @weights may be NULL. */
AleaPool *alea_pool_new (AleaDeriver *deriver, const AleaNode *const *nodes, const double *weights,
                         guint n_nodes);
void alea_pool_free (AleaPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaPool, alea_pool_free)

/* What a die in @state adds to a measurement if it is kept, without the weight. */
double alea_measurement_score (const AleaMeasurement *measurement, const AleaShape *shape,
                               const double *state);

/* Whether the measurement is the sum of all the dice. */
gboolean alea_measurement_is_sum (const AleaMeasurement *measurement);

/* The places that are kept out of @n_dice. FALSE if the roll is refused. */
gboolean alea_keeps_find_places (const AleaKeeps *keeps, guint n_dice, AleaPlaces *places);

/* One die of @pool's operand, a DICE with @shape or a PICK, before any step. */
gboolean alea_pool_throw (const AleaPool *pool, AleaDeriver *deriver, const AleaShape *shape,
                          AleaDieStates *die);

/* Applies the shaping steps [first, end) to it. */
gboolean alea_pool_shape (const AleaPool *pool, AleaDeriver *deriver, guint first, guint end,
                          AleaDieStates *die);

/* How many dice the operand throws when its count is @number; FALSE if that is refused. */
gboolean alea_pool_check_count (const AleaPool *pool, const AleaDeriver *deriver, double number,
                                guint *count);

/* Whether a step only changes how the dice are shown. */
gboolean alea_step_is_cosmetic (const AleaNode *step);
