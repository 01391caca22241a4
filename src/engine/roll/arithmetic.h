#pragma once

#include "engine/tree.h"

/* The standard notation's functions, ended by one without a name. Their floor and ceil forgive an
 * error of 1e-9, and their round takes halves up. */
extern const AleaFunction alea_tolerant_functions[];

/* floor, ceil and round as C has them, ended likewise. */
extern const AleaFunction alea_exact_functions[];

/* Cuts toward zero, forgiving as much as they do. */
extern const AleaFunction alea_tolerant_trunc;

/* Signs that are no AleaOperator, ended likewise and each before those that it starts with: the
 * comparisons, which give 1 or 0, and a division and a remainder that round down. */
extern const AleaFunction alea_infix_functions[];

/* The one in such a list that has @name, or NULL. */
const AleaFunction *alea_find_function (const AleaFunction *functions, const char *name);

/* Each fails, with @span, when the result is infinite or undefined. */
gboolean alea_apply_operator (AleaOperator operation, gboolean truncates, double left, double right,
                              AleaSpan span, double *result, GError **error);
gboolean alea_apply_function (const AleaFunction *function, const double arguments[2],
                              AleaSpan span, double *result, GError **error);
gboolean alea_check_finite (double number, AleaSpan span, GError **error);
