/* RFC 4180, with the byte order mark that spreadsheets need to see UTF-8. */

#include <math.h>
#include <string.h>

#include "engine/notation/pasted.h"
#include "engine/number.h"
#include "store/export-formats.h"
#include "store/summary.h"

static void
begin (GString *out)
{
  g_string_append (
      out,
      "\xef\xbb\xbftime,character,action,label,notation,options,total,verdict,damage,dice,source\r\n");
}

static gboolean
looks_like_formula (const char *text)
{
  for (; *text; text = g_utf8_next_char (text))
    {
      gunichar c = alea_fold_char (g_utf8_get_char (text));

      if (*text == '\t' || *text == '\r' || c == '=' || c == '+' || c == '-' || c == '@')
        return TRUE;
      if (c != ' ' && c != ALEA_INVISIBLE)
        break;
    }
  return FALSE;
}

static void
write_text (GString *out, const char *text)
{
  /* Semicolons and tabs too, for a spreadsheet that is set to split at them. */
  gboolean is_quoted = text != NULL && strpbrk (text, ",;\t\"\r\n") != NULL;

  g_string_append (out, is_quoted ? ",\"" : ",");
  if (text != NULL && looks_like_formula (text))
    g_string_append_c (out, '\'');
  for (; text != NULL && *text; text++)
    g_string_append_len (out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
  g_string_append (out, is_quoted ? "\"" : "");
}

static void
write_number (GString *out, double number)
{
  g_string_append_c (out, ',');
  if (!isnan (number))
    alea_append_total (out, number);
}

static void
write_totals (GString *out, const AleaResult *roll, const AleaSummary *summary)
{
  g_autoptr (GString) totals = g_string_new (NULL);

  if (roll == NULL || (roll->rows->len == 1 && summary->text == NULL))
    {
      write_number (out, roll ? alea_result_get_total (roll, 0) : (double)NAN);
      return;
    }

  for (guint r = 0; summary->text == NULL && r < roll->rows->len; r++)
    {
      const AleaRow *row = alea_result_row (roll, r);

      g_string_append (totals, r > 0 ? " | " : "");
      if (row->text != NULL)
        g_string_append (totals, row->text);
      else
        alea_append_total (totals, row->total);
    }
  write_text (out, summary->text ? summary->text : totals->str);
}

static void
write_dice (GString *out, const AleaSummary *summary)
{
  g_autoptr (GString) dice = g_string_new (NULL);

  for (guint i = 0; i < summary->lines->len; i++)
    {
      const AleaLine *line = &g_array_index (summary->lines, AleaLine, i);

      g_string_append (dice, i > 0 ? " | " : "");
      if (line->heading != NULL)
        g_string_append_printf (dice, "%s: ", line->heading);
      alea_line_write (line, &alea_plain_markup, dice);
    }
  write_text (out, dice->str);
}

static void
write_record (const AleaRecord *record, GString *out)
{
  g_autofree char *time = g_date_time_format (record->time, ALEA_EXPORT_TIME_FORMAT);
  g_autoptr (AleaSummary) summary = alea_summary_new (record);
  const AleaResult *roll = alea_record_get_main_roll (record);
  const AleaOutcome *outcome = record->outcome;
  g_autofree char *choices = outcome ? alea_outcome_describe_choices (outcome) : NULL;
  g_autoptr (GString) notation = g_string_new (roll ? roll->notation : "");

  for (guint i = 0; outcome != NULL && i < outcome->damage->len; i++)
    g_string_append_printf (notation, "%s%s", notation->len > 0 ? " | " : "",
                            ((const AleaDamageRoll *)outcome->damage->pdata[i])->roll->notation);

  g_string_append (out, time);
  write_text (out, outcome ? outcome->sheet : NULL);
  write_text (out, outcome ? outcome->action : NULL);
  write_text (out, roll ? roll->label : NULL);
  write_text (out, notation->str);
  write_text (out, choices);
  write_totals (out, roll, summary);
  write_text (out, summary->verdict ? summary->verdict : summary->note);
  write_number (out, alea_record_get_damage (record));
  write_dice (out, summary);
  write_text (out, alea_origin_names[record->origin]);
  g_string_append (out, "\r\n");
}

const AleaExporter alea_csv_exporter = { "csv", "csv", begin, write_record, "", "" };
