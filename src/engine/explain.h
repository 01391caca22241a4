#pragma once

#include "engine/formula.h"

/* A translated sentence that says what the formula will roll. */
char *alea_formula_explain (const AleaFormula *formula);
