/* New formulas made from old ones. Each keeps the dialect and the label, and has its text printed
 * afresh. All fail only on a limit, or as noted. */

#pragma once

#include "engine/formula.h"

/* Fills in named values and works out constants: 1d20+@str+@prof becomes 1d20+7. Also fails if a
 * constant is undefined. */
AleaFormula *alea_formula_simplify (AleaFormula *formula, GError **error);

/* Adds @bonus to each repetition of @formula. Also fails if either has no single number to add. */
AleaFormula *alea_formula_add (AleaFormula *formula, AleaFormula *bonus, GError **error);

/* Gives the first d20 term one more die and keeps the highest or the lowest. A term that already
 * keeps that way is left alone, and one that keeps the other way loses its extra dice instead. */
AleaFormula *alea_formula_add_second_d20 (AleaFormula *formula, gboolean keeps_highest,
                                          GError **error);

/* Rolls every die @times times as often, and leaves constants alone. */
AleaFormula *alea_formula_multiply_dice (AleaFormula *formula, guint times, GError **error);

/* Whether a simplified formula is 1d20 plus a constant, and that constant. */
gboolean alea_formula_get_d20_bonus (const AleaFormula *formula, double *bonus);
