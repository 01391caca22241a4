#include "import/table/reader.h"

#include <glib/gi18n-lib.h>

#include "import/table/cells.h"
#include "json/text.h"

#define MAX_LINES_LISTED 10
#define MAX_QUOTE_LENGTH 40

/* Remarks */

void
alea_table_reader_note (AleaTableReader *reader, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (reader->table->notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

static void
add_line_remark (GPtrArray *remarks, guint n_before, const AleaLine *line, const char *remark)
{
  g_autofree char *quote = alea_shorten (line->text, MAX_QUOTE_LENGTH);

  if (n_before < MAX_LINES_LISTED)
    /* Translators: the number of a line of a table, its text, and a remark on it. */
    g_ptr_array_add (remarks,
                     g_strdup_printf (_ ("Line %u, “%s”: %s"), line->number, quote, remark));
  else if (n_before == MAX_LINES_LISTED)
    g_ptr_array_add (remarks, g_strdup (_ ("There are more such lines than can be listed")));
}

void
alea_table_reader_note_line (AleaTableReader *reader, const AleaLine *line, const char *remark)
{
  add_line_remark (reader->table->notes, reader->n_line_notes++, line, remark);
}

void
alea_table_reader_fault_line (AleaTableReader *reader, const AleaLine *line, const char *remark)
{
  add_line_remark (reader->table->faults, reader->table->faults->len, line, remark);
}

void
alea_table_reader_leave_out (AleaTableReader *reader, const AleaLine *line)
{
  alea_table_reader_note_line (reader, line, _ ("it is not a row, and was left out"));
}

/* Entries */

static void
entry_free (gpointer data)
{
  AleaEntry *entry = data;

  g_free (entry->key);
  g_string_free (entry->text, TRUE);
  g_free (entry);
}

static char *
dup_key (const AleaLayout *layout, const AleaLine *line, guint column)
{
  const char *key = alea_line_get_cell (line, column);
  const char *upper = alea_line_get_cell (line, layout->upper_column);

  return upper[0] == '\0' || g_str_equal (key, upper) ? g_strdup (key)
                                                      : g_strconcat (key, "–", upper, NULL);
}

/* Of the columns from @start to before @end. */
static void
add_entry (GPtrArray *entries, const AleaLayout *layout, const AleaLine *line, guint start,
           guint end, guint key_column)
{
  const char *joint =
      alea_grid_is_verbatim (layout->grid) && layout->heading == NULL ? " | " : ", ";
  gboolean has_columns = line->cells->len > 1;
  AleaEntry *entry = g_new (AleaEntry, 1);

  *entry = (AleaEntry){ line, has_columns ? dup_key (layout, line, key_column) : g_strdup (""),
                        g_string_new (NULL) };
  for (guint i = start; i < end && i < line->cells->len; i++)
    if (alea_line_get_cell (line, i)[0] != '\0' &&
        !(has_columns && (i == key_column || i == layout->upper_column || layout->is_unused[i])))
      g_string_append_printf (entry->text, "%s%s", entry->text->len > 0 ? joint : "",
                              alea_line_get_cell (line, i));

  if (entry->key[0] != '\0' || entry->text->len > 0)
    g_ptr_array_add (entries, entry);
  else
    entry_free (entry);
}

GPtrArray *
alea_table_reader_list_entries (const AleaTableReader *reader)
{
  const AleaLayout *layout = reader->layout;
  const AleaGrid *grid = layout->grid;
  GPtrArray *entries = g_ptr_array_new_with_free_func (entry_free);
  guint width = layout->period > 0 ? layout->period : grid->n_columns;
  guint start = 0;

  do
    {
      guint key_column = layout->key == ALEA_KEY_NONE ? ALEA_NO_COLUMN : start + layout->key_column;

      for (guint i = layout->first; i < grid->lines->len; i++)
        {
          const AleaLine *line = alea_grid_get_line (grid, i);

          /* A long table repeats its heading on each page. */
          if (layout->heading == NULL || !g_str_equal (line->text, layout->heading->text))
            add_entry (entries, layout, line, start, start + width, key_column);
        }
      start += width;
    }
  while (start < grid->n_columns);
  return entries;
}

gboolean
alea_entry_is_total (const AleaEntry *entry)
{
  return alea_cell_is_total (alea_line_get_first_text (entry->line)) ||
         alea_cell_is_total (entry->key) || alea_cell_is_total (entry->text->str);
}

gboolean
alea_text_starts_in_lower_case (const char *text)
{
  return g_unichar_islower (g_utf8_get_char (text));
}

void
alea_table_reader_join (AleaTableReader *reader, AleaEntry *above, const AleaEntry *entry)
{
  /* A list's line was cut only on the chance that it was a row. */
  const char *text =
      alea_grid_is_list (reader->layout->grid) ? entry->line->text : entry->text->str;

  /* Copied from a page, a number is often on a line of its own. */
  if (above->text->len > 0)
    {
      alea_table_reader_note_line (reader, entry->line, _ ("it was joined to the row above"));
      g_string_append_c (above->text, ' ');
    }
  g_string_append (above->text, text);
}

/* Rows */

AleaTableRow *
alea_table_reader_add_row (AleaTableReader *reader, const AleaLine *line, char *range,
                           const char *text)
{
  AleaTableRow *row = alea_table_row_new (text[0] != '\0' ? text : "—");

  row->range = range;
  g_ptr_array_add (reader->table->rows, row);
  g_array_append_vals (reader->row_lines, &line->number, 1);
  return row;
}

void
alea_table_reader_add_misfit (AleaTableReader *reader, const AleaEntry *entry)
{
  gboolean is_list = alea_grid_is_list (reader->layout->grid);

  alea_table_reader_fault_line (reader, entry->line,
                                reader->layout->key == ALEA_KEY_RANGES
                                    ? _ ("it needs a range like the other rows, such as 4-7")
                                    : _ ("it needs a weight or a chance like the other rows"));
  alea_table_reader_add_row (reader, entry->line, g_strdup (ALEA_MISSING_KEY),
                             is_list ? entry->line->text : entry->text->str);
}
