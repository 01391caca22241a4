/* Shorthands for the C tests. Each fails the test on an error. */

#pragma once

#include "engine/result.h"
#include "engine/roll/source.h"

AleaFormula *test_parse (const char *text, AleaDialect dialect, AleaScope *scope);
AleaResult *test_roll_seeded (AleaFormula *formula, guint64 seed);

/* From a list such as "6 2 -1". */
AleaSource *test_source_from_faces (const char *list);

/* Whether two results have the same totals, text and dice. */
void test_assert_same_roll (const AleaResult *a, const AleaResult *b);
