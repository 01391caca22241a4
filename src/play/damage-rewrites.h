/* What levels and toggles do to a formula of damage. */

#pragma once

#include "engine/formula.h"

/* Adds @bonus so many @times, and counts plain dice of one size together: 10d6, not 8d6+1d6+1d6. */
AleaFormula *alea_formula_add_times (AleaFormula *formula, AleaFormula *bonus, guint times,
                                     GError **error);

/* Throws each die that shows at most @face again, once, unless its term has a reroll already. */
AleaFormula *alea_formula_reroll_low (AleaFormula *formula, int face, GError **error);
