#include "store/export.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "store/export-formats.h"
#include "store/history.h"
#include "store/record-json.h"

/* Output is gathered up to this size before it is written. */
#define CHUNK_SIZE 65536

static void
begin_json (GString *out)
{
  g_string_append (out, "{\"version\":1,\"rolls\":[\n");
}

static void
write_json (const AleaRecord *record, GString *out)
{
  alea_record_report (record, TRUE, out);
}

static const AleaExporter json_exporter = {
  "json", "json", begin_json, write_json, ",\n", "\n]}\n"
};

static const AleaExporter *const exporters[] = {
  [ALEA_EXPORT_CSV] = &alea_csv_exporter,           [ALEA_EXPORT_JSON] = &json_exporter,
  [ALEA_EXPORT_MARKDOWN] = &alea_markdown_exporter, [ALEA_EXPORT_HTML] = &alea_html_exporter,
  [ALEA_EXPORT_TEXT] = &alea_text_exporter,
};

gboolean
alea_export_format_from_name (const char *name, AleaExportFormat *format)
{
  for (*format = 0; *format < G_N_ELEMENTS (exporters); (*format)++)
    if (g_ascii_strcasecmp (name, exporters[*format]->name) == 0)
      return TRUE;
  return FALSE;
}

const char *
alea_export_format_get_extension (AleaExportFormat format)
{
  return exporters[format]->extension;
}

typedef struct
{
  const AleaExporter *exporter;
  GOutputStream *stream;
  GString *chunk;
  AleaExportCounts *counts;
} Export;

static gboolean
flush (Export *export, GError **error)
{
  gboolean done = g_output_stream_write_all (export->stream, export->chunk->str, export->chunk->len,
                                             NULL, NULL, error);

  g_string_truncate (export->chunk, 0);
  return done;
}

static gboolean
export_record (AleaRecord *record, gpointer data, GError **error)
{
  Export *export = data;

  if (export->counts->n_rolls++ > 0)
    g_string_append (export->chunk, export->exporter->between);
  export->exporter->write (record, export->chunk);
  return export->chunk->len < CHUNK_SIZE || flush (export, error);
}

gboolean
alea_export_to_stream (const char *path, AleaExportFormat format, GOutputStream *stream,
                       AleaExportCounts *counts, GError **error)
{
  g_autoptr (GString) chunk = g_string_new (NULL);
  Export export = { exporters[format], stream, chunk, counts };

  counts->n_rolls = 0;
  if (export.exporter->begin != NULL)
    export.exporter->begin (chunk);
  if (!alea_history_for_each (path, export_record, &export, &counts->n_damaged, error))
    return FALSE;

  g_string_append (chunk, export.exporter->end);
  return flush (&export, error);
}

static gboolean
is_same_file (const char *path, GFile *file)
{
  GStatBuf first;
  GStatBuf second;

  return g_file_peek_path (file) != NULL && g_stat (path, &first) == 0 &&
         g_stat (g_file_peek_path (file), &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

gboolean
alea_export_to_file (const char *path, AleaExportFormat format, GFile *file,
                     AleaExportCounts *counts, GError **error)
{
  gboolean existed = g_file_query_exists (file, NULL);
  g_autoptr (GFileOutputStream) stream = NULL;
  g_autoptr (GCancellable) cancelled = NULL;

  if (is_same_file (path, file))
    return alea_fail (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                      _ ("That file is the log itself; choose another"));
  if ((stream = g_file_replace (file, NULL, FALSE, G_FILE_CREATE_NONE, NULL, error)) == NULL)
    return FALSE;
  if (alea_export_to_stream (path, format, G_OUTPUT_STREAM (stream), counts, error) &&
      g_output_stream_close (G_OUTPUT_STREAM (stream), NULL, error))
    return TRUE;

  /* A cancelled close discards the replacement, but GIO writes a new file in place. */
  cancelled = g_cancellable_new ();
  g_cancellable_cancel (cancelled);
  g_output_stream_close (G_OUTPUT_STREAM (stream), cancelled, NULL);
  if (!existed)
    g_file_delete (file, NULL, NULL);
  return FALSE;
}
