#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "cli/terminal.h"
#include "store/export.h"
#include "store/history.h"

static gboolean
export_log (AleaExportFormat format, const char *output, AleaExportCounts *counts, GError **error)
{
  g_autofree char *path = alea_history_dup_path ();
  g_autoptr (GOutputStream) stream = NULL;
  g_autoptr (GFile) file = NULL;

  if (output != NULL && !g_str_equal (output, "-"))
    {
      file = g_file_new_for_path (output);
      return alea_export_to_file (path, format, file, counts, error);
    }

  stream = g_unix_output_stream_new (STDOUT_FILENO, FALSE);
  return alea_export_to_stream (path, format, stream, counts, error);
}

static AleaExit
run_export (int argc, char **argv)
{
  g_autofree char *format_name = NULL;
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &format_name, N_ ("Write in this format"),
      "csv|json|markdown|html|text" },
    { "output", 0, 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write to a file, not to the terminal"),
      N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  gboolean json = FALSE;
  g_auto (GStrv) operands =
      alea_parse_arguments (argc, argv, N_ ("log export --format FORMAT"), entries, NULL, &json, 0);
  g_autofree char *warning = NULL;
  g_autoptr (GError) error = NULL;
  AleaExportCounts counts;
  AleaExportFormat format;

  if (operands == NULL)
    return ALEA_EXIT_USAGE;
  if (format_name == NULL || !alea_export_format_from_name (format_name, &format))
    return alea_wrong_usage (_ ("--format takes csv, json, markdown, html or text"));
  if (!export_log (format, output, &counts, &error))
    return alea_refuse (error, NULL, json);

  if (counts.n_damaged > 0)
    alea_warn (warning = alea_history_describe_damage (counts.n_damaged));
  return ALEA_EXIT_DONE;
}

AleaExit
alea_command_log (int argc, char **argv)
{
  if (g_strcmp0 (argv[1], "export") == 0)
    return run_export (argc - 1, argv + 1);
  return alea_wrong_usage (
      _ ("The commands are roll, sheet list, sheet show, sheet roll and log export"));
}
