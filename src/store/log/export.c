#include "store/log/export.h"

#include <string.h>

#include "play/record-json.h"
#include "report/export/formats.h"
#include "report/veil.h"
#include "store/output.h"
#include "json/text.h"
#include "json/writer.h"

/* Output is gathered up to this size before it is written. */
#define CHUNK_SIZE 65536

/* How far back an amendment can name a roll by its number; beyond that it gives the id. */
#define N_REMEMBERED 1024

static void
begin_json (const AleaExportOutline *outline, GString *out)
{
  g_string_append (out, "{\"version\":1,\"rolls\":[\n");
}

static void
write_json (const AleaExportRow *row, GString *out)
{
  if (row->event != NULL)
    alea_event_report (row->event, out);
  else
    alea_record_report (row->record, TRUE, out);

  g_string_truncate (out, out->len - 1);
  if (row->is_replaced)
    alea_json_raw (out, "replaced", "true");
  if (row->log_name != NULL)
    alea_json_string (out, "log", row->log_name);
  alea_json_close (out, '}');
}

static const AleaExporter json_exporter = {
  "json", "json", begin_json, write_json, ",\n", "\n]}\n"
};

static const AleaExporter *const exporters[] = {
  [ALEA_EXPORT_CSV] = &alea_csv_exporter,   [ALEA_EXPORT_JSON] = &json_exporter,
  [ALEA_EXPORT_HTML] = &alea_html_exporter, [ALEA_EXPORT_MARKDOWN] = &alea_markdown_exporter,
  [ALEA_EXPORT_TEXT] = &alea_text_exporter, [ALEA_EXPORT_CSV_SEMICOLONS] = &alea_semicolon_exporter,
};

gboolean
alea_export_format_from_name (const char *name, AleaExportFormat *format)
{
  for (AleaExportFormat candidate = 0; candidate < G_N_ELEMENTS (exporters); candidate++)
    if (g_ascii_strcasecmp (name, exporters[candidate]->name) == 0)
      {
        *format = candidate;
        return TRUE;
      }
  return FALSE;
}

const char *
alea_export_format_get_name (AleaExportFormat format)
{
  return exporters[format]->name;
}

const char *
alea_export_format_get_extension (AleaExportFormat format)
{
  return exporters[format]->extension;
}

gboolean
alea_export_format_is_document (AleaExportFormat format)
{
  return format == ALEA_EXPORT_HTML || format == ALEA_EXPORT_MARKDOWN || format == ALEA_EXPORT_TEXT;
}

typedef struct
{
  const AleaSelection *selection;
  const AleaExporter *exporter;
  AleaOutput *output;
  GString *chunk;
  AleaExportOutline outline;
  guint n_written;
  /* Of the latest row. */
  int day;
  /* Digests of the latest ids, each at its roll's number. */
  guint64 remembered[N_REMEMBERED];
} Export;

static gboolean
flush (Export *export, GError **error)
{
  gboolean done = alea_output_write (export->output, export->chunk->str, export->chunk->len, error);

  g_string_truncate (export->chunk, 0);
  return done;
}

static guint
find_number (const Export *export, const char *id)
{
  guint64 digest = alea_digest (id, strlen (id));

  for (guint back = 0; back < MIN (export->n_written, N_REMEMBERED); back++)
    if (export->remembered[(export->n_written - back) % N_REMEMBERED] == digest)
      return export->n_written - back;
  return 0;
}

static gboolean
write_row (Export *export, AleaExportRow *row, GError **error)
{
  const AleaRecord *record = row->record;
  GDateTime *time = record ? record->time : row->event->time;
  int day = 1000 * g_date_time_get_year (time) + g_date_time_get_day_of_year (time);

  row->starts_day = row->starts_log || day != export->day;
  export->day = day;
  if (record != NULL)
    {
      row->amended_number = record->amends ? find_number (export, record->amends) : 0;
      row->number = ++export->n_written;
      export->remembered[row->number % N_REMEMBERED] =
          alea_digest (record->id, strlen (record->id));
    }
  g_string_append (export->chunk, row->is_first ? "" : export->exporter->between);
  export->exporter->write (row, export->chunk);
  return export->chunk->len < CHUNK_SIZE || flush (export, error);
}

static gboolean
sum_up_row (Export *export, AleaExportRow *row, GError **error)
{
  export->outline.spans_logs |= row->starts_log && !row->is_first;
  if (row->is_first)
    export->outline.log_name = g_strdup (row->log_name);
  if (row->record != NULL)
    alea_standings_add (export->outline.standings, row->record, row->is_replaced);
  return TRUE;
}

typedef struct
{
  Export *export;
  gboolean (*take) (Export *export, AleaExportRow *row, GError **error);
  /* The share of the work that it starts at, and that it does. */
  double start;
  double share;
  guint n_rows;
  char *log_name;
} Pass;

/* No format ever sees what the table may not. */
static gboolean
visit_line (const AleaVisited *visited, gpointer data, GError **error)
{
  Pass *pass = data;
  gboolean veils = !pass->export->selection->is_unveiled;
  g_autoptr (AleaRecord) record =
      veils && visited->record ? alea_record_for_table (visited->record) : NULL;
  g_autoptr (AleaEvent) event =
      veils && visited->event ? alea_event_for_table (visited->event) : NULL;
  AleaExportRow row = {
    .outline = &pass->export->outline,
    .record = veils ? record : visited->record,
    .event = veils ? event : visited->event,
    .log_name = visited->log_name,
    .is_first = pass->n_rows == 0,
    .starts_log = pass->n_rows == 0 || g_strcmp0 (visited->log_name, pass->log_name) != 0,
    .is_replaced = visited->is_replaced,
  };

  if (row.record == NULL && row.event == NULL)
    return TRUE;

  pass->n_rows++;
  if (row.starts_log)
    alea_replace_text (&pass->log_name, visited->log_name);
  return pass->take (pass->export, &row, error);
}

static void
report_progress (double fraction, gpointer data)
{
  const Pass *pass = data;
  const AleaSelection *selection = pass->export->selection;

  if (selection->progress != NULL)
    selection->progress (pass->start + fraction * pass->share, selection->progress_data);
}

static gboolean
run_pass (Pass pass, AleaVisitCounts *counts, GError **error)
{
  AleaSelection selection = *pass.export->selection;
  gboolean is_visited;

  selection.progress = report_progress;
  selection.progress_data = &pass;
  is_visited = alea_logs_visit_lines (&selection, visit_line, &pass, counts, error);
  g_free (pass.log_name);
  return is_visited;
}

/* A summary comes first, so it takes a pass of its own. */
static gboolean
write_all (Export *export, AleaVisitCounts *counts, GError **error)
{
  const AleaExporter *exporter = export->exporter;
  double start = exporter->has_summary ? 0.5 : 0;

  if (exporter->has_summary && !run_pass ((Pass){ export, sum_up_row, 0, start }, NULL, error))
    return FALSE;
  if (exporter->begin != NULL)
    exporter->begin (&export->outline, export->chunk);
  if (!run_pass ((Pass){ export, write_row, start, 1 - start }, counts, error))
    return FALSE;

  g_string_append (export->chunk, exporter->end);
  return flush (export, error);
}

gboolean
alea_export (const AleaSelection *selection, AleaExportFormat format, const char *path,
             AleaVisitCounts *counts, GError **error)
{
  g_autoptr (AleaOutput) output =
      path ? alea_output_open_chosen (path, error) : alea_output_open_stdout ();
  g_autoptr (GString) chunk = g_string_new (NULL);
  g_autoptr (AleaStandings) standings = alea_standings_new ();
  Export export = {
    selection, exporters[format], output, chunk, { selection->includes_events, standings }
  };
  gboolean is_written = output != NULL && write_all (&export, counts, error);

  g_free (export.outline.log_name);
  return is_written && !g_cancellable_set_error_if_cancelled (selection->cancellable, error) &&
         alea_output_commit (output, error);
}
