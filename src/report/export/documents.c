/* What the formats for reading share, and the plainest of them. */

#include <glib/gi18n-lib.h>

#include "report/event-text.h"
#include "report/export/formats.h"

char *
alea_summary_dup_notations (const AleaSummary *summary)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GString *notations = g_string_new (NULL);

  for (guint i = 0; i < summary->lines->len; i++)
    {
      const AleaLine *line = &g_array_index (summary->lines, AleaLine, i);

      /* The rolls of a batch would say the same over and over. */
      if (line->notation != NULL && line->notation[0] != '\0' &&
          (g_hash_table_add (seen, line->notation) || line->number <= 1))
        g_string_append (g_string_append (notations, notations->len > 0 ? " | " : ""),
                         line->notation);
    }
  return g_string_free (notations, FALSE);
}

static void
write_remark (const AleaMarkup *markup, const char *text, GString *out)
{
  markup->write_text (g_string_append (out, markup->line[0]), text);
  g_string_append (out, markup->line[1]);
}

static char *
describe_amendment (const AleaExportRow *row)
{
  gboolean supersedes = row->record->supersedes;

  if (row->amended_number > 0)
    /* Translators: the rolls of an exported log are numbered. */
    return g_strdup_printf (supersedes ? _ ("Replaces roll %u") : _ ("Repeats roll %u"),
                            row->amended_number);
  /* Translators: a roll's long identifier. */
  return g_strdup_printf (supersedes ? _ ("Replaces an earlier roll (%s)")
                                     : _ ("Repeats an earlier roll (%s)"),
                          row->record->amends);
}

void
alea_write_document_remarks (const AleaExportRow *row, const AleaSummary *summary,
                             const AleaMarkup *markup, GString *out)
{
  g_autofree char *notations =
      alea_record_get_typed_roll (row->record) ? NULL : alea_summary_dup_notations (summary);
  g_autofree char *amendment = row->record->amends ? describe_amendment (row) : NULL;

  if (notations != NULL && notations[0] != '\0')
    {
      g_autofree char *remark = g_strdup_printf (_ ("Notation: %s"), notations);

      write_remark (markup, remark, out);
    }
  if (amendment != NULL)
    write_remark (markup, amendment, out);
  if (row->is_replaced)
    write_remark (markup, _ ("Replaced by a later roll"), out);
}

static void
write_plain_roll (const AleaExportRow *row, GString *out)
{
  g_autofree char *time = g_date_time_format (row->record->time, ALEA_EXPORT_TIME_FORMAT);
  g_autoptr (AleaSummary) summary = alea_summary_new (row->record);

  g_string_append_printf (out, "%u. %s  ", row->number, time);
  alea_summary_write (summary, &alea_plain_markup, out);
  alea_write_document_remarks (row, summary, &alea_plain_markup, out);
}

static void
write_plain_event (const AleaEvent *event, GString *out)
{
  g_autofree char *text = alea_event_describe (event);
  gboolean is_heading = event->kind == ALEA_EVENT_ROUND;

  alea_plain_markup.write_text (g_string_append (out, is_heading ? "-- " : "· "), text);
  g_string_append (out, is_heading ? " --" : "");
}

static void
write_plain (const AleaExportRow *row, GString *out)
{
  if (row->starts_log && (row->log_name != NULL || !row->is_first))
    g_string_append_printf (out, "== %s ==\n\n", row->log_name ? row->log_name : _ ("Roll Log"));
  if (row->event != NULL)
    write_plain_event (row->event, out);
  else
    write_plain_roll (row, out);
  g_string_append_c (out, '\n');
}

const AleaExporter alea_text_exporter = { "text", "txt", NULL, write_plain, "\n", "" };
