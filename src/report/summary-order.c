/* Which of a summary's lines a view shows, and in what order. */

#include <math.h>

#include "report/summary.h"

static double
rank (const AleaRecord *record, const AleaLine *line)
{
  const AleaOutcome *outcome =
      line->number > 0 ? alea_record_get_outcome (record, line->number - 1) : NULL;
  double total = outcome ? alea_outcome_get_highest_total (outcome) : (double)NAN;

  if (outcome == NULL || isnan (total))
    return -G_MAXDOUBLE;
  return outcome->step->game->low_is_good ? -total : total;
}

static int
compare_lines (gconstpointer a, gconstpointer b, gpointer record)
{
  double first = rank (record, *(const AleaLine *const *)a);
  double second = rank (record, *(const AleaLine *const *)b);

  return (first < second) - (first > second);
}

GPtrArray *
alea_summary_list_lines (const AleaSummary *summary, const AleaRecord *record, gboolean by_total)
{
  GPtrArray *lines = g_ptr_array_sized_new (summary->lines->len);

  for (guint i = 0; i < summary->lines->len; i++)
    g_ptr_array_add (lines, &g_array_index (summary->lines, AleaLine, i));
  /* The sort is stable, which keeps the lines of one roll together. */
  if (by_total && record->outcomes->len > 1)
    g_ptr_array_sort_with_data (lines, compare_lines, (gpointer)record);
  return lines;
}

static gboolean
starts_roll (const GPtrArray *lines, guint index)
{
  guint number = ((const AleaLine *)lines->pdata[index])->number;

  return number > 0 &&
         (index == 0 || number != ((const AleaLine *)lines->pdata[index - 1])->number);
}

AleaFold
alea_fold_lines (const GPtrArray *lines, guint most_rolls, guint most_lines)
{
  AleaFold fold = { .n_lines = MIN (lines->len, most_lines) };
  guint n_rolls = 0;
  guint n_whole = 0;

  for (guint i = 0; i < lines->len; i++)
    if (starts_roll (lines, i))
      {
        if (n_rolls > 0 && n_rolls <= most_rolls && i <= most_lines)
          {
            n_whole = n_rolls;
            fold.n_lines = i;
          }
        n_rolls++;
      }

  if (n_rolls <= most_rolls && lines->len <= most_lines)
    fold.n_lines = lines->len;
  else if (n_whole > 0)
    fold.n_more_rolls = n_rolls - n_whole;
  else
    fold.n_more_lines = lines->len - fold.n_lines;
  return fold;
}
