#include "sheet/spans.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "engine/error.h"
#include "sheet/range.h"

static gboolean
add_span (GArray *spans, const AleaTableRow *row, guint index, GError **error)
{
  gint64 next = spans->len > 0 ? g_array_index (spans, AleaTableSpan, spans->len - 1).high + 1 : 1;
  AleaTableSpan span = { next, next + row->weight - 1, index };
  const char *end = row->range ? alea_read_range (row->range, &span.low, &span.high) : "";

  if (row->range == NULL && row->weight == 0)
    return TRUE;
  if (end == NULL || end[strspn (end, " ")] != '\0' || span.low > span.high)
    return alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("“%s” is not a range, such as 4-7"), row->range);
  if (span.high > ALEA_MAX_SHEET_NUMBER)
    return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN, _ ("The rows go past %d"),
                      ALEA_MAX_SHEET_NUMBER);

  g_array_append_val (spans, span);
  return TRUE;
}

static int
compare_spans (gconstpointer a, gconstpointer b)
{
  const AleaTableSpan *left = a;
  const AleaTableSpan *right = b;

  return (left->low > right->low) - (left->low < right->low);
}

/* The sides of the second die of "1d6*10+1d6", or 0 for any other dice. */
static int
find_units_die (const char *dice)
{
  return dice != NULL && g_regex_match_simple ("^1?d[2-9]\\*10\\+1?d[2-9]$", dice, 0, 0)
             ? g_ascii_digit_value (dice[strlen (dice) - 1])
             : 0;
}

static gboolean
check_joint (const AleaTableSpan *before, const AleaTableSpan *span, int units_die, GError **error)
{
  gint64 next = before->high + 1;

  if (span->low < next)
    return alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN, _ ("More than one row covers %d"),
                      (int)span->low);

  while (units_die > 0 && (next % 10 == 0 || next % 10 > units_die))
    next++;
  return span->low <= next ||
         alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN, _ ("No row covers %d"), (int)next);
}

GArray *
alea_table_list_spans (const GPtrArray *rows, const char *dice, guint *culprit, GError **error)
{
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (AleaTableSpan));
  int units_die = find_units_die (dice);
  guint unwanted;

  culprit = culprit ? culprit : &unwanted;
  for (*culprit = 0; *culprit < rows->len; (*culprit)++)
    if (!add_span (spans, rows->pdata[*culprit], *culprit, error))
      return NULL;

  g_array_sort (spans, compare_spans);
  for (guint i = 1; i < spans->len; i++)
    {
      const AleaTableSpan *span = &g_array_index (spans, AleaTableSpan, i);

      *culprit = span->row;
      if (!check_joint (span - 1, span, units_die, error))
        return NULL;
    }
  return g_steal_pointer (&spans);
}

const AleaTableSpan *
alea_spans_find (const GArray *spans, double total)
{
  guint start = 0;
  guint end = spans->len;
  const AleaTableSpan *span;

  if (spans->len == 0 || isnan (total))
    return NULL;

  while (end - start > 1)
    {
      guint middle = start + (end - start) / 2;

      *(total < (double)g_array_index (spans, AleaTableSpan, middle).low ? &end : &start) = middle;
    }
  span = &g_array_index (spans, AleaTableSpan, start);
  return total <= (double)span->high || end == spans->len ? span : NULL;
}

char *
alea_spans_dup_die (const GArray *spans, GError **error)
{
  if (spans->len > 0 && g_array_index (spans, AleaTableSpan, 0).low == 1)
    {
      gint64 sides = g_array_index (spans, AleaTableSpan, spans->len - 1).high;

      if (sides < ALEA_MAX_SHEET_NUMBER)
        return g_strdup_printf ("1d%d", (int)sides);
    }

  alea_set_error (
      error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
      _ ("The table needs its dice, since its rows do not run from 1 to a last number"));
  return NULL;
}

char *
alea_spans_check_reach (const GArray *spans, const char *dice, double min, double max)
{
  const AleaTableSpan *first = (const AleaTableSpan *)(gconstpointer)spans->data;
  const AleaTableSpan *last = spans->len > 0 ? first + spans->len - 1 : NULL;
  g_autofree char *covered = last ? alea_write_range (first->low, last->high) : NULL;

  if (last == NULL)
    return NULL;
  if ((min < (double)first->low && first->low > -ALEA_MAX_SHEET_NUMBER) ||
      (max > (double)last->high && last->high < ALEA_MAX_SHEET_NUMBER))
    /* Translators: a range such as 1–12, then dice such as 1d20. */
    return g_strdup_printf (
        _ ("The rows cover only %s. When %s rolls beyond that, it takes the nearest row"), covered,
        dice);
  if (min > (double)first->high || max < (double)last->low)
    return g_strdup_printf (_ ("Without a modifier, %s cannot reach every row"), dice);
  return NULL;
}
