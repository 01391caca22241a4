#include "cli/terminal.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#include "play/record-json.h"
#include "report/summary.h"
#include "json/writer.h"

/* Beyond this a notation wraps, and a pointer under it would mislead. */
#define MAX_POINTED_LENGTH 200

#define RESET "\033[0m"

void
alea_warn (const char *message)
{
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  g_autoptr (GString) line = g_string_new (NULL);

  alea_plain_markup.write_text (line, valid);
  (void)fprintf (stderr, "alea-cli: %s\n", line->str);
}

AleaExit
alea_wrong_usage (const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  alea_warn (message);
  (void)fprintf (stderr, "%s\n", _ ("Add --help to see how to use it."));
  return ALEA_EXIT_USAGE;
}

GStrv
alea_parse_arguments (int argc, char **argv, const char *synopsis, const GOptionEntry *entries,
                      const GOptionEntry *more_entries, gboolean *json, guint n_operands)
{
  g_autoptr (GOptionContext) context = g_option_context_new (synopsis);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) operands = NULL;

  /* As file names, so that GLib leaves the bytes as they are. */
  const GOptionEntry common[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, json, N_ ("Print one JSON object a line"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };

  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (more_entries != NULL)
    g_option_context_add_main_entries (context, more_entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, json ? common : common + 1, GETTEXT_PACKAGE);

  if (!g_option_context_parse (context, &argc, &argv, &error))
    {
      if (error->code == G_OPTION_ERROR_UNKNOWN_OPTION && n_operands > 0)
        alea_wrong_usage (_ ("%s; put -- before an argument that starts with a minus"),
                          error->message);
      else
        alea_wrong_usage ("%s", error->message);
      return NULL;
    }

  if (operands == NULL)
    operands = g_new0 (char *, 1);
  if (g_strv_length (operands) == n_operands ||
      (n_operands == ALEA_SOME_OPERANDS && *operands != NULL))
    return g_steal_pointer (&operands);

  if (g_strv_length (operands) < n_operands)
    alea_wrong_usage (_ ("An argument is missing: alea-cli %s"), _ (synopsis));
  else
    alea_wrong_usage (_ ("There are too many arguments; put quotes around one that has spaces"));
  return NULL;
}

gboolean
alea_print (const GString *line)
{
  return fwrite (line->str, 1, line->len, stdout) == line->len && putchar ('\n') != EOF;
}

void
alea_print_plain (const char *text)
{
  g_autoptr (GString) line = g_string_new (NULL);

  alea_plain_markup.write_text (line, text);
  alea_print (line);
}

static void
point_at (const char *text, guint start, guint end)
{
  g_autoptr (GString) shown = g_string_new (NULL);
  g_autoptr (GString) pointer = g_string_new (NULL);

  for (guint i = 0; *text; text = g_utf8_next_char (text), i++)
    {
      gunichar c = g_unichar_iscntrl (g_utf8_get_char (text)) ? ' ' : g_utf8_get_char (text);

      g_string_append_unichar (shown, c);
      if (i < end && !g_unichar_iszerowidth (c))
        g_string_append_len (pointer, i < start ? "  " : "^^", g_unichar_iswide (c) ? 2 : 1);
    }
  (void)fprintf (stderr, "  %s\n  %s\n", shown->str, pointer->str);
}

AleaExit
alea_refuse (const GError *error, const char *text, gboolean json)
{
  g_autoptr (GString) line = g_string_new (NULL);
  guint start = 0;
  guint end = 0;
  gboolean has_span = text != NULL && alea_error_get_span (error, &start, &end);

  if (!json)
    {
      (void)fflush (stdout);
      alea_warn (error->message);
      if (has_span && start < end && g_utf8_validate (text, -1, NULL) &&
          g_utf8_strlen (text, -1) <= MAX_POINTED_LENGTH)
        point_at (text, start, end);
      return ALEA_EXIT_REFUSED;
    }

  alea_json_open (line, NULL, '{');
  alea_json_open (line, "error", '{');
  alea_json_string (line, "kind", alea_error_get_kind (error));
  alea_json_string (line, "message", error->message);
  alea_json_number (line, "start", start);
  alea_json_number (line, "end", end);
  alea_print (g_string_append (line, "}}"));
  return ALEA_EXIT_REFUSED;
}

static void
write_colored_die (const AleaResult *result, const AleaDie *die, GString *out)
{
  static const struct
  {
    AleaMarks mark;
    const char *code;
  } colors[] = {
    { ALEA_MARK_DROPPED, "2;9" },       { ALEA_MARK_CRIT_SUCCESS, "1;32" },
    { ALEA_MARK_CRIT_FAILURE, "1;31" }, { ALEA_MARK_EXPLODED, "33" },
    { ALEA_MARK_SUCCESS, "34" },        { ALEA_MARK_FAILURE, "31" },
    { ALEA_MARK_REROLLED, "35" },
  };
  AleaMarks marks = alea_result_get_marks_with_naturals (result, die);
  gsize i = 0;

  while (i < G_N_ELEMENTS (colors) && !(marks & colors[i].mark))
    i++;
  if (i < G_N_ELEMENTS (colors))
    g_string_append_printf (out, "\033[%sm", colors[i].code);
  alea_result_append_die (result, die, out);
  g_string_append (out, i < G_N_ELEMENTS (colors) ? RESET : "");
}

static gboolean
wants_color (void)
{
  const char *no_color = g_getenv ("NO_COLOR");

  return (no_color == NULL || no_color[0] == '\0') && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0 &&
         isatty (STDOUT_FILENO);
}

gboolean
alea_print_record (const AleaRecord *record, gboolean json, gboolean is_logged)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (AleaSummary) summary = json ? NULL : alea_summary_new (record);
  AleaMarkup markup = alea_plain_markup;

  if (json)
    {
      alea_record_report (record, is_logged, out);
      return alea_print (out);
    }

  if (wants_color ())
    {
      markup.write_die = write_colored_die;
      markup.strong[0] = "\033[1m";
      markup.strong[1] = RESET;
    }
  alea_summary_write (summary, &markup, out);
  return alea_print (out);
}
