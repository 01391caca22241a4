/* RFC 4180, with the byte order mark that spreadsheets need to see UTF-8. */

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "engine/notation/pasted.h"
#include "engine/number.h"
#include "report/event-text.h"
#include "report/export/formats.h"
#include "json/fold.h"
#include "json/text.h"

#define COLUMNS                                                                                    \
  "time,character,action,label,notation,options,total,verdict,damage,dice,source,log,id,amends,"   \
  "amendment,replaced"
#define EVENT_COLUMNS ",event,amount,left"

/* Between the values of a cell that has several. */
#define PARTING " | "

/* Excel's limit, in UTF-16 code units. */
#define MAX_CELL_LENGTH 32767

/* No number or date is written longer, in bytes. */
#define MAX_VALUE_LENGTH 400

/* Excel shows a longer integer with an exponent. */
#define MAX_PLAIN_DIGITS 11

typedef struct
{
  GString *out;
  char separator;
} Table;

static void
begin (const AleaExportOutline *outline, GString *out, char separator)
{
  gsize start = out->len;

  g_string_append (out, "\xef\xbb\xbf" COLUMNS);
  g_string_append (out, outline->includes_events ? EVENT_COLUMNS "\r\n" : "\r\n");
  g_strdelimit (out->str + start, ",", separator);
}

static gboolean
looks_like_formula (const char *text)
{
  for (; *text; text = g_utf8_next_char (text))
    {
      gunichar c = alea_fold_char (g_utf8_get_char (text));

      if (*text == '\t' || *text == '\r' || c == '=' || c == '+' || c == '-' || c == '@')
        return TRUE;
      if (c != ' ' && c != '\n' && c != ALEA_INVISIBLE)
        break;
    }
  return FALSE;
}

/* In full or shortened, in the languages that Alea has. */
static gboolean
names_month_or_day (const char *word, gsize length)
{
  static const char names[] =
      " january february march april may june july august september october november december"
      " monday tuesday wednesday thursday friday saturday sunday"
      " janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro"
      " segunda terca quarta quinta sexta feira sabado domingo";

  for (const char *blank = names; length >= 3 && blank != NULL; blank = strchr (blank + 1, ' '))
    if (strncmp (blank + 1, word, length) == 0)
      return TRUE;
  return FALSE;
}

/* As in "1e5", "3 pm", "2026-01-02T03:04Z" and "3 de maio". */
static gboolean
may_follow_number (const char *word, gsize length)
{
  static const char *const words[] = { "e", "a", "p", "am", "pm", "t", "z", "de" };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (strlen (words[i]) == length && strncmp (words[i], word, length) == 0)
      return TRUE;
  return FALSE;
}

/* Whether folded @text has digits, and only what can stand beside them in a number or a date. What
 * a spreadsheet takes for one depends on its language, so this errs toward saying yes. */
static gboolean
has_only_number_parts (const char *text)
{
  gboolean has_digit = FALSE;

  for (const char *at = text; *at;)
    {
      gsize n_letters = strspn (at, "abcdefghijklmnopqrstuvwxyz");
      gunichar c = g_utf8_get_char (at);
      gboolean fits;

      if (n_letters > 0)
        fits = at[n_letters] == '$' || names_month_or_day (at, n_letters) ||
               (has_digit && may_follow_number (at, n_letters));
      else if (c == '+')
        fits = at[1] == '\0' || !has_digit || at[-1] == 'e';
      else
        fits = g_unichar_isdigit (c) || g_unichar_isspace (c) ||
               g_unichar_type (c) == G_UNICODE_CURRENCY_SYMBOL || strchr (".,/-:%()'", *at) != NULL;
      if (!fits)
        return FALSE;

      has_digit |= g_unichar_isdigit (c);
      at = n_letters > 0 ? at + n_letters : g_utf8_next_char (at);
    }
  return has_digit;
}

/* As a number it still reads as it was written. */
static gboolean
is_plain_integer (const char *text)
{
  gsize length = strspn (text, "0123456789");

  return text[length] == '\0' && length <= MAX_PLAIN_DIGITS && (text[0] != '0' || length == 1);
}

static gboolean
looks_like_value (const char *text)
{
  static const char *const constants[] = { "true",  "false",   "verdadeiro", "falso",  "#n/a",
                                           "#n/d",  "#div/0!", "#name?",     "#null!", "#num!",
                                           "#ref!", "#value!", NULL };
  g_autofree char *folded = NULL;

  /* An id is no date, even if it happens to have only digits, and must stay as it is. */
  if (strlen (text) > MAX_VALUE_LENGTH || g_uuid_string_is_valid (text) || is_plain_integer (text))
    return FALSE;

  folded = g_strstrip (alea_fold_text (text));
  return has_only_number_parts (folded) || g_strv_contains (constants, folded);
}

static void
append_doubling_quotes (GString *out, const char *text, gsize length)
{
  for (gsize i = 0; i < length; i++)
    g_string_append_c (text[i] == '"' ? g_string_append_c (out, '"') : out, text[i]);
}

static void
write_text (const Table *table, const char *text)
{
  GString *out = g_string_append_c (table->out, table->separator);
  const char *cut_note = "";
  const char *guard;
  const char *quote;
  gsize length;
  glong room;

  if (text == NULL)
    return;

  guard = looks_like_formula (text) || looks_like_value (text) ? "'" : "";
  room = MAX_CELL_LENGTH - (glong)strlen (guard);
  length = alea_measure_utf16_prefix (text, room);
  if (text[length] != '\0')
    {
      /* Translators: ends a cell that is too long for a spreadsheet. */
      cut_note = _ ("… (cut short here, but whole in the other formats)");
      length = alea_measure_utf16_prefix (text, room - (glong)strlen (cut_note));
    }

  /* Either separator and tabs too, for a spreadsheet that is set to split at them. */
  quote = cut_note[0] != '\0' || strpbrk (text, ",;\t\"\r\n") != NULL ? "\"" : "";
  g_string_append (g_string_append (out, quote), guard);
  append_doubling_quotes (out, text, length);
  append_doubling_quotes (out, cut_note, strlen (cut_note));
  g_string_append (out, quote);
}

/* A cell that gathers values, and is a number if it gets just one number. */
typedef struct
{
  GString *text;
  guint n_values;
  gboolean has_text;
} Cell;

static GString *
add_value (Cell *cell)
{
  if (cell->text == NULL)
    cell->text = g_string_new (NULL);
  return g_string_append (cell->text, cell->n_values++ > 0 ? PARTING : "");
}

static void
add_text (Cell *cell, const char *text)
{
  g_string_append (add_value (cell), text);
  cell->has_text = TRUE;
}

static void
add_number (const Table *table, Cell *cell, double number)
{
  GString *text = add_value (cell);
  gsize start = text->len;

  if (!isnan (number))
    alea_append_total (text, number);
  if (table->separator == ';')
    g_strdelimit (text->str + start, ".", ',');
}

/* Frees the cell's text. */
static void
write_cell (const Table *table, Cell *cell)
{
  g_autoptr (GString) text = cell->text;

  if (cell->n_values == 1 && !cell->has_text)
    g_string_append (g_string_append_c (table->out, table->separator), text->str);
  else
    write_text (table, text ? text->str : NULL);
}

static void
add_totals (const Table *table, Cell *cell, const AleaResult *roll)
{
  for (guint r = 0; roll != NULL && r < roll->rows->len; r++)
    if (alea_result_row (roll, r)->text != NULL)
      add_text (cell, alea_result_row (roll, r)->text);
    else
      add_number (table, cell, alea_result_row (roll, r)->total);
}

static void
write_totals (const Table *table, const AleaRecord *record, const AleaSummary *summary)
{
  Cell cell = { 0 };

  if (summary->text != NULL)
    add_text (&cell, summary->text);
  else
    for (guint i = 0; i < record->outcomes->len; i++)
      add_totals (table, &cell, alea_record_get_outcome (record, i)->check);
  write_cell (table, &cell);
}

/* NaN leaves the cell empty. */
static void
write_number (const Table *table, double number)
{
  Cell cell = { 0 };

  add_number (table, &cell, number);
  write_cell (table, &cell);
}

static void
skip_cells (const Table *table, guint count)
{
  while (count-- > 0)
    write_text (table, NULL);
}

static void
write_dice (const Table *table, const AleaSummary *summary)
{
  Cell cell = { .has_text = TRUE };

  for (guint i = 0; i < summary->lines->len; i++)
    {
      const AleaLine *line = &g_array_index (summary->lines, AleaLine, i);
      GString *text = add_value (&cell);

      if (line->heading != NULL)
        g_string_append_printf (text, "%s: ", line->heading);
      alea_line_write (line, &alea_plain_markup, text);
    }
  if (summary->readings != NULL)
    add_text (&cell, summary->readings);
  if (summary->effects != NULL)
    add_text (&cell, summary->effects);
  write_cell (table, &cell);
}

static void
write_roll (const AleaExportRow *row, const Table *table)
{
  const AleaRecord *record = row->record;
  g_autofree char *time = g_date_time_format (record->time, ALEA_EXPORT_TIME_FORMAT);
  g_autoptr (AleaSummary) summary = alea_summary_new (record);
  g_autofree char *notations = alea_summary_dup_notations (summary);
  g_autofree char *headline = alea_summary_dup_headline (summary);
  const AleaResult *roll = alea_record_get_main_roll (record);
  const AleaOutcome *outcome = alea_record_get_outcome (record, 0);
  g_autofree char *choices = outcome->step->action ? alea_outcome_describe_choices (outcome) : NULL;

  g_string_append (table->out, time);
  write_text (table, outcome->step->sheet);
  write_text (table, outcome->step->action);
  write_text (table, roll ? roll->label : NULL);
  write_text (table, outcome->step->action || !roll ? notations : roll->notation);
  write_text (table, choices);
  write_totals (table, record, summary);
  write_text (table, headline ? headline : summary->note);
  write_number (table, alea_record_get_damage (record));
  write_dice (table, summary);
  write_text (table, alea_origin_names[record->origin]);
  write_text (table, row->log_name);
  write_text (table, record->id);
  write_text (table, record->amends);
  write_text (table, record->amends ? alea_amendment_names[record->amendment] : NULL);
  write_number (table, row->is_replaced ? 1 : 0);
  skip_cells (table, row->outline->includes_events ? 3 : 0);
}

/* Its numbers have columns of their own, so that sums of rolls stay right. */
static void
write_event (const AleaExportRow *row, const Table *table)
{
  const AleaEvent *event = row->event;
  g_autofree char *time = g_date_time_format (event->time, ALEA_EXPORT_TIME_FORMAT);
  g_autofree char *text = alea_event_describe (event);

  g_string_append (table->out, time);
  write_text (table, event->who);
  write_text (table, event->what);
  write_text (table, text);
  skip_cells (table, 7);
  write_text (table, row->log_name);
  write_text (table, event->id);
  skip_cells (table, 3);
  write_text (table, alea_event_kind_get_name (event->kind));
  write_number (table, event->amount != 0 ? event->amount : (double)NAN);
  write_number (table, event->has_left ? event->left : (double)NAN);
}

static void
write_row (const AleaExportRow *row, const Table *table)
{
  (row->event ? write_event : write_roll) (row, table);
  g_string_append (table->out, "\r\n");
}

static void
begin_with_commas (const AleaExportOutline *outline, GString *out)
{
  begin (outline, out, ',');
}

static void
write_with_commas (const AleaExportRow *row, GString *out)
{
  write_row (row, &(Table){ out, ',' });
}

static void
begin_with_semicolons (const AleaExportOutline *outline, GString *out)
{
  begin (outline, out, ';');
}

static void
write_with_semicolons (const AleaExportRow *row, GString *out)
{
  write_row (row, &(Table){ out, ';' });
}

const AleaExporter alea_csv_exporter = {
  "csv", "csv", begin_with_commas, write_with_commas, "", ""
};
const AleaExporter alea_semicolon_exporter = {
  "csv", "csv", begin_with_semicolons, write_with_semicolons, "", ""
};
