/* Markdown, as a document and as a message for Discord. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "report/event-text.h"
#include "report/export/discord.h"
#include "report/export/formats.h"
#include "json/text.h"

#define ZERO_WIDTH_SPACE "\u200b"

/* Whether a mention, a link or an emoji would go on after the byte at @at. */
static gboolean
starts_magic (const char *start, const char *at)
{
  /* GitHub links whatever follows "www.", and others any "name.com". */
  if (at[1] == '.' && at - start >= 2 && g_ascii_strncasecmp (at - 2, "www", 3) == 0)
    return TRUE;
  if (*at == '.')
    return at > start && at[-1] != ' ' && g_unichar_isalpha (g_utf8_get_char (at + 1));
  return *at == '@' || (*at == ':' && (at[1] == '/' || g_ascii_isalpha (at[1]))) ||
         (*at == '/' && at[1] == '/');
}

void
alea_markdown_write_text (GString *out, const char *text)
{
  /* Any of these could start a list or a heading, where a text follows a bullet. */
  gboolean may_open_block = out->len >= 2 && strchr ("->", out->str[out->len - 2]) != NULL;

  for (const char *at = text; *at; at++)
    {
      if (strchr ("\\`*_[]<>#|~&$", *at) != NULL ||
          (may_open_block && strchr ("+-=.)", *at) != NULL && (at[1] == ' ' || at[1] == *at)))
        g_string_append_c (out, '\\');
      g_string_append_c (out, g_ascii_iscntrl (*at) ? ' ' : *at);
      may_open_block &= g_ascii_isdigit (*at) || *at == ' ';
      if (starts_magic (text, at))
        g_string_append (out, ZERO_WIDTH_SPACE);
    }
}

static void
write_die (const AleaResult *result, const AleaDie *die, GString *out)
{
  const char *strike = die->marks & ALEA_MARK_DROPPED ? "~~" : "";
  AleaDie unstruck = *die;

  unstruck.marks &= ~(guint)ALEA_MARK_DROPPED;
  alea_result_append_die (result, &unstruck, g_string_append (out, strike));
  g_string_append (out, strike);
}

static void
write_roll (const AleaExportRow *row, GString *out)
{
  static const AleaMarkup markup = {
    alea_markdown_write_text, write_die, { "**", "**" }, { "\n  - ", "" }
  };
  g_autofree char *time = g_date_time_format (row->record->time, ALEA_EXPORT_TIME_FORMAT);
  g_autoptr (AleaSummary) summary = alea_summary_new (row->record);

  g_string_append_printf (out, "- %u · %s ", row->number, time);
  alea_summary_write (summary, &markup, out);
  alea_write_document_remarks (row, summary, &markup, out);
  g_string_append_c (out, '\n');
}

static void
write_event (const AleaEvent *event, GString *out)
{
  g_autofree char *text = g_strstrip (alea_event_describe (event));
  gboolean is_heading = event->kind == ALEA_EVENT_ROUND;

  alea_markdown_write_text (g_string_append (out, is_heading ? "\n## " : "- *"), text);
  g_string_append (out, is_heading ? "\n\n" : "*\n");
}

static void
write_markdown (const AleaExportRow *row, GString *out)
{
  if (row->starts_log)
    {
      alea_markdown_write_text (g_string_append (out, row->is_first ? "# " : "\n# "),
                                row->log_name ? row->log_name : _ ("Roll Log"));
      g_string_append (out, "\n\n");
    }
  if (row->event != NULL)
    write_event (row->event, out);
  else
    write_roll (row, out);
}

const AleaExporter alea_markdown_exporter = { "markdown", "md", NULL, write_markdown, "", "" };

static gboolean
fits (const GString *message)
{
  return alea_measure_utf16_prefix (message->str, ALEA_MAX_DISCORD_LENGTH) == message->len;
}

char *
alea_summary_to_discord (AleaSummary *summary)
{
  static const AleaMarkup markup = {
    alea_markdown_write_text, write_die, { "**", "**" }, { "\n> ", "" }
  };
  GString *message = g_string_new (NULL);

  alea_summary_write (summary, &markup, message);
  if (!fits (message))
    {
      for (guint i = 0; i < summary->lines->len; i++)
        g_array_index (summary->lines, AleaLine, i).row = NULL;
      alea_summary_write (summary, &markup, g_string_truncate (message, 0));
    }

  if (!fits (message))
    {
      const char *line;

      /* At the end of a line if there is one, so that no bold text is left open. */
      g_string_truncate (message,
                         alea_measure_utf16_prefix (message->str, ALEA_MAX_DISCORD_LENGTH - 2));
      if ((line = strrchr (message->str, '\n')) != strchr (message->str, '\n'))
        g_string_truncate (message, (gsize)(line - message->str));
      g_string_append (message, " …");
    }
  return g_string_free (message, FALSE);
}

char *
alea_record_to_discord (const AleaRecord *record)
{
  g_autoptr (AleaSummary) summary = alea_summary_new (record);

  return alea_summary_to_discord (summary);
}
