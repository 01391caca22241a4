/* A short cut through the standard parser for the texts that most rolls are:
 *
 *   sum     = operand { ("+" | "-") operand }, with at most a space on each side of a sign
 *   operand = whole | [whole] "d" whole ["!" [compare]] [select] [compare]
 *   select  = ("k" | "kh" | "kl" | "dh" | "dl") [whole]
 *   compare = ("<" | "<=" | "=" | ">=" | ">") whole
 *
 * Rolisteam notation either refuses such a text or rolls the same dice for it. */

#pragma once

#include "engine/formula.h"

/* Gives @formula the text, the root and the count of dice that the standard parser and
 * alea_formula_check() would. Is FALSE for any other text and for any that they might refuse:
 * errors are left to them.
 */
gboolean alea_parse_everyday (AleaFormula *formula, const char *text);
