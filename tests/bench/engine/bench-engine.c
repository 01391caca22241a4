/* For each line "COUNT NOTATION", parses and rolls it that often, and prints the processor time of
 * one in microseconds and the mean total. */

#include <stdio.h>
#include <time.h>

#include "engine/alea.h"

static double
read_clock (void)
{
  struct timespec now;

  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

int
main (void)
{
  g_autoptr (AleaSource) source = alea_source_new_system ();
  char line[200];

  while (fgets (line, sizeof line, stdin) != NULL)
    {
      char *notation;
      guint64 count = g_ascii_strtoull (g_strchomp (line), &notation, 10);
      double start = read_clock ();
      double sum = 0;

      for (guint64 i = 0; i < count; i++)
        {
          g_autoptr (GError) error = NULL;
          g_autoptr (AleaFormula) formula =
              alea_formula_parse (notation + 1, ALEA_DIALECT_AUTO, NULL, &error);
          g_autoptr (AleaResult) result =
              formula ? alea_formula_roll (formula, source, &error) : NULL;

          if (result == NULL)
            g_error ("%s", error->message);
          sum += alea_result_get_total (result, 0);
        }
      g_print ("%f %f\n", (read_clock () - start) / (double)count, sum / (double)count);
    }
  return 0;
}
