#include "engine/odds/convolve.h"

#include <float.h>
#include <math.h>

/* The direct sum keeps the digits of the smallest chance, so it is used while it is bearable. */
#define MOST_DIRECT_WORK 3e7
/* For each number and each halving, both transforms together. */
#define TRANSFORM_WORK 8

typedef struct
{
  double re;
  double im;
} Complex;

void
alea_add_scaled (double *restrict to, const double *restrict from, gsize length, double factor)
{
  gsize i = 0;

  /* Written out in fours, which compilers turn into vector code even at -O2. */
  for (; i + 4 <= length; i += 4)
    {
      to[i] += factor * from[i];
      to[i + 1] += factor * from[i + 1];
      to[i + 2] += factor * from[i + 2];
      to[i + 3] += factor * from[i + 3];
    }
  for (; i < length; i++)
    to[i] += factor * from[i];
}

static inline Complex
multiply (Complex a, Complex b)
{
  return (Complex){ a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re };
}

/* A Fourier transform in place. @roots has the first half of the roots of unity. */
static void
transform (Complex *data, gsize size, const Complex *roots)
{
  for (gsize i = 1, reversed = 0; i < size; i++)
    {
      gsize bit = size / 2;

      for (; reversed & bit; bit /= 2)
        reversed ^= bit;
      reversed |= bit;
      if (i < reversed)
        {
          Complex swapped = data[i];

          data[i] = data[reversed];
          data[reversed] = swapped;
        }
    }

  for (gsize half = 1, step = size / 2; half < size; half *= 2, step /= 2)
    for (Complex *block = data; block < data + size; block += 2 * half)
      for (gsize i = 0; i < half; i++)
        {
          Complex even = block[i];
          Complex odd = multiply (block[i + half], roots[i * step]);

          block[i] = (Complex){ even.re + odd.re, even.im + odd.im };
          block[i + half] = (Complex){ even.re - odd.re, even.im - odd.im };
        }
}

static double
find_norm (const double *chances, gsize length)
{
  double sum = 0;

  for (gsize i = 0; i < length; i++)
    sum += chances[i] * chances[i];
  return sqrt (sum);
}

/* The square of left + i·right has twice their convolution as its imaginary part. The error is the
 * same in every cell however small its chance, so cells below it are cleared. */
static void
convolve_by_transform (const double *left, gsize n_left, const double *right, gsize n_right,
                       gsize size, double *sums, double *lost)
{
  g_autofree Complex *data = g_new0 (Complex, size);
  g_autofree Complex *roots = g_new0 (Complex, size / 2);
  double left_norm = find_norm (left, n_left);
  double right_norm = find_norm (right, n_right);
  double noise = 16 * DBL_EPSILON * left_norm * right_norm;

  for (gsize i = 0; i < size / 2; i++)
    roots[i] = (Complex){ cos (2 * G_PI * (double)i / (double)size),
                          -sin (2 * G_PI * (double)i / (double)size) };
  for (gsize i = 0; i < n_left; i++)
    data[i].re = left[i] / left_norm;
  for (gsize i = 0; i < n_right; i++)
    data[i].im = right[i] / right_norm;

  transform (data, size, roots);
  for (gsize i = 0; i < size; i++)
    data[i] = multiply (data[i], data[i]);
  transform (data, size, roots);

  /* Transforming twice reverses the order. */
  for (gsize i = 0; i < n_left + n_right - 1; i++)
    {
      double chance = data[(size - i) % size].im * left_norm * right_norm / (2 * (double)size);

      if (chance > noise)
        sums[i] = chance;
      else
        *lost += fabs (chance);
    }
}

double *
alea_convolve (AleaBudget *budget, const double *left, gsize n_left, const double *right,
               gsize n_right, double *lost)
{
  gsize length = n_left + n_right - 1;
  guint n_halvings = g_bit_storage (length - 1);
  gsize size = (gsize)1 << n_halvings;
  double transform_work = (double)size * n_halvings * TRANSFORM_WORK;
  double direct_work = (double)length;
  gboolean is_direct;
  double *sums;

  for (gsize i = 0; i < n_left; i++)
    direct_work += left[i] > 0 ? (double)n_right : 0;
  is_direct = direct_work <= MAX (MOST_DIRECT_WORK, transform_work);
  if (!alea_budget_spend (budget, is_direct ? direct_work / 2 : transform_work))
    return NULL;

  sums = g_new0 (double, length);
  if (!is_direct)
    convolve_by_transform (left, n_left, right, n_right, size, sums, lost);
  for (gsize i = 0; is_direct && i < n_left; i++)
    if (left[i] > 0)
      alea_add_scaled (sums + i, right, n_right, left[i]);
  return sums;
}
