/* Convolution of plain arrays of chances. */

#pragma once

#include "engine/odds/budget.h"

/* to[i] += factor * from[i] */
void alea_add_scaled (double *restrict to, const double *restrict from, gsize length,
                      double factor);

/* Returns @n_left + @n_right - 1 chances, or NULL if that costs too much. Adds to @lost the chance
 * of those that were too small to compute, which are 0. */
double *alea_convolve (AleaBudget *budget, const double *left, gsize n_left, const double *right,
                       gsize n_right, double *lost);
