/* Compares what two readings of one text would do. */

#pragma once

#include "engine/formula.h"

/* Whether both roll, and keep, the same dice. Their order does not matter. */
gboolean alea_formulas_roll_alike (const AleaFormula *a, const AleaFormula *b);

/* Whether they also agree on order and arithmetic. */
gboolean alea_formulas_mean_alike (const AleaFormula *a, const AleaFormula *b);
