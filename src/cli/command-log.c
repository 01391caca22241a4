#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/terminal.h"
#include "report/summary.h"
#include "store/backup/backup.h"
#include "store/library/catalog.h"
#include "store/log/export.h"
#include "store/log/info.h"
#include "store/log/logs.h"
#include "json/writer.h"

#define PROGRESS_INTERVAL (250 * G_TIME_SPAN_MILLISECOND)

/* A percentage on the terminal, once the work has taken a moment. */
typedef struct
{
  gint64 due;
  gboolean is_shown;
} Progress;

static void
show_progress (double fraction, gpointer data)
{
  Progress *progress = data;

  if (g_get_monotonic_time () < progress->due)
    return;

  progress->due = g_get_monotonic_time () + PROGRESS_INTERVAL;
  progress->is_shown = TRUE;
  (void)fprintf (stderr, "\r%3d%%", (int)(100 * fraction));
}

static AleaSelection
start_progress (Progress *progress)
{
  *progress = (Progress){ g_get_monotonic_time () + PROGRESS_INTERVAL };
  return (AleaSelection){ .progress = isatty (STDERR_FILENO) ? show_progress : NULL,
                          .progress_data = progress };
}

static AleaExit
finish_progress (const Progress *progress, const GError *error, gboolean json)
{
  if (progress->is_shown)
    (void)fputs ("\r    \r", stderr);
  return error ? alea_refuse (error, NULL, json) : ALEA_EXIT_DONE;
}

/* Exporting */

typedef struct
{
  char *format;
  char *output;
  char *log;
  char *text;
  char *character;
  char *since;
  char *until;
  gboolean only_current;
  gboolean only_crits;
  gboolean includes_private;
  gboolean includes_events;
  gboolean omits_events;
  gboolean is_unveiled;
  gboolean uses_semicolons;
  gboolean json;
} ExportOptions;

static void
export_options_clear (ExportOptions *options)
{
  g_free (options->format);
  g_free (options->output);
  g_free (options->log);
  g_free (options->text);
  g_free (options->character);
  g_free (options->since);
  g_free (options->until);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ExportOptions, export_options_clear)

static gboolean
parse_export_options (int argc, char **argv, ExportOptions *options, AleaExportFormat *format)
{
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &options->format, N_ ("Write in this format"),
      "csv|json|markdown|html|text" },
    { "output", 0, 0, G_OPTION_ARG_FILENAME, &options->output,
      N_ ("Write to a file, not to the terminal"), N_ ("FILE") },
    { "semicolons", 0, 0, G_OPTION_ARG_NONE, &options->uses_semicolons,
      N_ ("Write CSV with semicolons and decimal commas"), NULL },
    { "log", 0, 0, G_OPTION_ARG_FILENAME, &options->log, N_ ("Only the log with this name or id"),
      N_ ("LOG") },
    { "current", 0, 0, G_OPTION_ARG_NONE, &options->only_current, N_ ("Only the current log"),
      NULL },
    { "search", 0, 0, G_OPTION_ARG_FILENAME, &options->text, N_ ("Only rolls with all these words"),
      N_ ("TEXT") },
    { "character", 0, 0, G_OPTION_ARG_FILENAME, &options->character,
      N_ ("Only rolls of this character"), N_ ("NAME") },
    { "since", 0, 0, G_OPTION_ARG_FILENAME, &options->since, N_ ("Only rolls from this day on"),
      N_ ("YYYY-MM-DD") },
    { "until", 0, 0, G_OPTION_ARG_FILENAME, &options->until,
      N_ ("Only rolls up to the end of this day"), N_ ("YYYY-MM-DD") },
    { "crits", 0, 0, G_OPTION_ARG_NONE, &options->only_crits,
      N_ ("Only critical successes and failures"), NULL },
    { "private", 0, 0, G_OPTION_ARG_NONE, &options->includes_private, N_ ("Include secret rolls"),
      NULL },
    { "unveiled", 0, 0, G_OPTION_ARG_NONE, &options->is_unveiled,
      N_ ("Show the modifiers and hit points of creatures"), NULL },
    { "events", 0, 0, G_OPTION_ARG_NONE, &options->includes_events,
      N_ ("Include hit points, rests and turns in CSV and JSON too"), NULL },
    { "no-events", 0, 0, G_OPTION_ARG_NONE, &options->omits_events,
      N_ ("Only rolls, in any format"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands = alea_parse_arguments (argc, argv, N_ ("log export --format FORMAT"),
                                                  entries, NULL, &options->json, 0);

  if (operands == NULL)
    return FALSE;

  if (options->format == NULL || !alea_export_format_from_name (options->format, format))
    alea_wrong_usage (_ ("--format takes csv, json, markdown, html or text"));
  else if (options->uses_semicolons && *format != ALEA_EXPORT_CSV)
    alea_wrong_usage (_ ("--semicolons needs --format csv"));
  else if (options->log != NULL && options->only_current)
    alea_wrong_usage (_ ("--log and --current cannot be used together"));
  else if (options->includes_events && options->omits_events)
    alea_wrong_usage (_ ("--events and --no-events cannot be used together"));
  else if ((options->since != NULL && !alea_is_day (options->since)) ||
           (options->until != NULL && !alea_is_day (options->until)))
    alea_wrong_usage (_ ("--since and --until take a day, written as in 2026-12-31"));
  else if (options->until != NULL && g_strcmp0 (options->since, options->until) > 0)
    alea_wrong_usage (_ ("--since is later than --until"));
  else
    return TRUE;
  return FALSE;
}

static AleaFilter *
make_filter (const ExportOptions *options)
{
  g_autoptr (AleaStoredSheet) stored =
      options->character ? alea_sheets_find (options->character, NULL) : NULL;

  return alea_filter_new (&(AleaFilterTerms){
      .text = options->text,
      .character = stored ? stored->sheet->name : options->character,
      .sheet_id = stored ? stored->id : NULL,
      .since = options->since,
      .until = options->until,
      .only_crits = options->only_crits,
  });
}

static AleaExit
run_export (int argc, char **argv)
{
  g_auto (ExportOptions) options = { 0 };
  g_autoptr (AleaFilter) filter = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *faults = NULL;
  g_autofree char *log_id = NULL;
  AleaExportFormat format = ALEA_EXPORT_CSV;
  AleaVisitCounts counts = { 0 };
  Progress progress;
  AleaSelection selection = start_progress (&progress);
  const char *path;

  if (!parse_export_options (argc, argv, &options, &format))
    return ALEA_EXIT_USAGE;
  if (options.log != NULL && (log_id = alea_logs_find (options.log, &error)) == NULL)
    return alea_refuse (error, NULL, options.json);
  if (options.only_current)
    log_id = alea_logs_dup_current ();

  path = g_strcmp0 (options.output, "-") == 0 ? NULL : options.output;
  selection.log_id = log_id;
  selection.filter = filter = make_filter (&options);
  selection.includes_private = options.includes_private;
  selection.includes_events =
      options.includes_events || (alea_export_format_is_document (format) && !options.omits_events);
  selection.is_unveiled = options.is_unveiled;
  if (path == NULL)
    selection.progress = NULL;

  if (alea_export (&selection, options.uses_semicolons ? ALEA_EXPORT_CSV_SEMICOLONS : format, path,
                   &counts, &error))
    faults = alea_visit_counts_describe_faults (&counts);
  if (finish_progress (&progress, error, options.json) != ALEA_EXIT_DONE)
    return ALEA_EXIT_REFUSED;
  if (faults != NULL)
    alea_warn (faults);
  return ALEA_EXIT_DONE;
}

/* Named logs */

static void
write_log_as_json (const AleaLogInfo *info, gboolean is_current, GString *out)
{
  g_autofree char *first =
      info->n_rolls > 0 && info->first_time ? g_date_time_format_iso8601 (info->first_time) : NULL;
  g_autofree char *last =
      info->n_rolls > 0 && info->last_time ? g_date_time_format_iso8601 (info->last_time) : NULL;

  alea_json_open (out, NULL, '{');
  alea_json_string (out, "id", info->id);
  alea_json_string (out, "name", info->name);
  alea_json_number (out, "rolls", info->n_rolls);
  alea_json_string (out, "first", first);
  alea_json_string (out, "last", last);
  alea_json_raw (out, "current", is_current ? "true" : "false");
  alea_json_close (out, '}');
}

static void
write_log_as_text (const AleaLogInfo *info, gboolean is_current, GString *out)
{
  g_autofree char *count =
      g_strdup_printf (ngettext ("%u roll", "%u rolls", info->n_rolls), info->n_rolls);
  g_autofree char *text = g_strdup_printf ("%c %s · %s · %s", is_current ? '*' : ' ',
                                           alea_log_info_get_title (info), count, info->id);

  alea_plain_markup.write_text (out, text);
}

static AleaExit
run_list (int argc, char **argv)
{
  gboolean json = FALSE;
  g_auto (GStrv) operands = alea_parse_arguments (argc, argv, "log list", NULL, NULL, &json, 0);
  g_autofree char *current = alea_logs_dup_current ();
  g_autoptr (GPtrArray) logs = NULL;
  g_autoptr (GError) error = NULL;

  if (operands == NULL)
    return ALEA_EXIT_USAGE;
  if ((logs = alea_logs_list (NULL, NULL, &error)) == NULL)
    return alea_refuse (error, NULL, json);

  for (guint i = 0; i < logs->len; i++)
    {
      const AleaLogInfo *info = logs->pdata[i];
      g_autoptr (GString) line = g_string_new (NULL);

      (json ? write_log_as_json : write_log_as_text) (info, g_str_equal (info->id, current), line);
      alea_print (line);
    }
  return ALEA_EXIT_DONE;
}

static AleaExit
run_start (int argc, char **argv)
{
  gboolean json = FALSE;
  g_auto (GStrv) operands =
      alea_parse_arguments (argc, argv, N_ ("log start NAME"), NULL, NULL, &json, 1);
  g_autofree char *name = operands ? alea_logs_clean_name (operands[0]) : NULL;
  g_autoptr (GError) error = NULL;

  if (operands == NULL)
    return ALEA_EXIT_USAGE;
  if (name == NULL || g_utf8_strlen (operands[0], -1) > ALEA_MAX_LOG_NAME_LENGTH)
    return alea_wrong_usage (_ ("A log’s name has from 1 to %d characters"),
                             ALEA_MAX_LOG_NAME_LENGTH);

  return alea_logs_start (name, &error) ? ALEA_EXIT_DONE : alea_refuse (error, NULL, json);
}

static AleaExit
run_switch (int argc, char **argv)
{
  gboolean json = FALSE;
  g_auto (GStrv) operands =
      alea_parse_arguments (argc, argv, N_ ("log switch LOG"), NULL, NULL, &json, 1);
  g_autoptr (GError) error = NULL;
  g_autofree char *id = NULL;

  if (operands == NULL)
    return ALEA_EXIT_USAGE;
  if ((id = alea_logs_find (operands[0], &error)) == NULL || !alea_logs_set_current (id, &error))
    return alea_refuse (error, NULL, json);
  return ALEA_EXIT_DONE;
}

/* Backups */

static AleaExit
run_backup (int argc, char **argv)
{
  gboolean json = FALSE;
  g_auto (GStrv) operands =
      alea_parse_arguments (argc, argv, N_ ("log backup FILE"), NULL, NULL, &json, 1);
  g_autoptr (GError) error = NULL;
  Progress progress;
  AleaSelection job = start_progress (&progress);

  if (operands == NULL)
    return ALEA_EXIT_USAGE;
  if (g_str_equal (operands[0], "-") && isatty (STDOUT_FILENO))
    return alea_wrong_usage (
        _ ("A backup is not written to a terminal. Name a file, or redirect the output"));

  alea_back_up (operands[0], &job, &error);
  return finish_progress (&progress, error, json);
}

static AleaExit
run_restore (int argc, char **argv)
{
  gboolean json = FALSE;
  g_auto (GStrv) operands =
      alea_parse_arguments (argc, argv, N_ ("log restore FILE"), NULL, NULL, &json, 1);
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  AleaRestored restored;
  Progress progress;
  AleaSelection job = start_progress (&progress);

  if (operands == NULL)
    return ALEA_EXIT_USAGE;

  alea_restore (g_str_equal (operands[0], "-") ? "/dev/stdin" : operands[0], &job, &restored,
                &error);
  if (finish_progress (&progress, error, json) != ALEA_EXIT_DONE)
    return ALEA_EXIT_REFUSED;

  if (json)
    g_string_printf (line, "{\"sheets\":%u,\"logs\":%u,\"aliases\":%s}", restored.n_sheets,
                     restored.n_logs, restored.has_aliases ? "true" : "false");
  else
    g_string_assign (line, text = alea_restored_describe (&restored));
  alea_print (line);
  return ALEA_EXIT_DONE;
}

AleaExit
alea_command_log (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    AleaCommand *run;
  } commands[] = {
    { "list", run_list },     { "start", run_start },   { "switch", run_switch },
    { "export", run_export }, { "backup", run_backup }, { "restore", run_restore },
  };
  const char *choices =
      _ ("The commands for logs are list, start, switch, export, backup and restore");

  alea_sweep_killed_restores ();
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_strcmp0 (argv[1], commands[i].name) == 0)
      return commands[i].run (argc - 1, argv + 1);

  if (g_strcmp0 (argv[1], "--help") != 0 && g_strcmp0 (argv[1], "-h") != 0)
    return alea_wrong_usage ("%s", choices);
  puts (choices);
  return ALEA_EXIT_DONE;
}
