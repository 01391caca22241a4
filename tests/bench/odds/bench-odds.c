/* Prints the median processor time, in milliseconds, of parsing a notation and working out its
 * odds, and their mean. Takes a dialect, a notation and a number of rounds. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "engine/notation/dialect.h"
#include "engine/odds/odds.h"

static int
compare_times (const void *a, const void *b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int
main (int argc, char **argv)
{
  g_autofree double *times = NULL;
  AleaDialect dialect;
  guint64 n_rounds;
  double mean = 0;

  if (argc != 4 || !alea_dialect_from_name (argv[1], &dialect) ||
      !g_ascii_string_to_unsigned (argv[3], 10, 1, 1000, &n_rounds, NULL))
    return EXIT_FAILURE;

  times = g_new (double, n_rounds);
  for (guint64 i = 0; i < n_rounds; i++)
    {
      clock_t start = clock ();
      g_autoptr (AleaFormula) formula = alea_formula_parse (argv[2], dialect, NULL, NULL);
      g_autoptr (AleaOdds) odds = formula ? alea_odds_compute (formula, NULL, NULL) : NULL;

      if (odds == NULL)
        return EXIT_FAILURE;
      mean = alea_odds_get_mean (odds);
      times[i] = 1000.0 * (double)(clock () - start) / CLOCKS_PER_SEC;
    }

  qsort (times, n_rounds, sizeof *times, compare_times);
  printf ("%f %f\n", times[n_rounds / 2], mean);
  return EXIT_SUCCESS;
}
