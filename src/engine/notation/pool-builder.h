/* Builds up typed text one die at a time, for the buttons beside the entry. */

#pragma once

#include "engine/alea.h"

/* Returns @text with one more @die, such as "d6": "2d6+3" becomes "3d6+3", and "1d8+3 # axe"
 * becomes "1d8+1d6+3 # axe". Text that does not parse is only added to. */
char *alea_add_die_to_text (const char *text, const char *die, AleaDialect dialect,
                            AleaScope *scope);

/* The formula's text with a lone d66 written as a die of tens and one of units; NULL if it has
 * none. */
char *alea_formula_dup_tens_and_units (const AleaFormula *formula);
