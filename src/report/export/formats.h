/* What export.c needs to know of each format. */

#pragma once

#include "play/event.h"
#include "report/export/standings.h"
#include "report/summary.h"

/* What is known of an export as a whole. */
typedef struct
{
  gboolean includes_events;
  /* The rest is only for a format that `has_summary`. The name may be NULL. */
  AleaStandings *standings;
  char *log_name;
  gboolean spans_logs;
} AleaExportOutline;

/* A record or else an event. */
typedef struct
{
  const AleaExportOutline *outline;
  const AleaRecord *record;
  const AleaEvent *event;
  /* NULL for a log without one. */
  const char *log_name;
  gboolean is_first;
  /* The row before it is of another log, or there is none. */
  gboolean starts_log;
  /* Likewise of another day. */
  gboolean starts_day;

  /* A roll's place in the export from 1, and that of the roll that it amends, or 0 if not known. */
  guint number;
  guint amended_number;
  gboolean is_replaced;
} AleaExportRow;

typedef struct
{
  const char *name;
  const char *extension;
  /* May be NULL. */
  void (*begin) (const AleaExportOutline *outline, GString *out);
  void (*write) (const AleaExportRow *row, GString *out);
  const char *between;
  const char *end;
  gboolean has_summary;
} AleaExporter;

extern const AleaExporter alea_csv_exporter;
extern const AleaExporter alea_semicolon_exporter;
extern const AleaExporter alea_markdown_exporter;
extern const AleaExporter alea_html_exporter;
extern const AleaExporter alea_text_exporter;

/* The time at the table, in a form that spreadsheets read. */
#define ALEA_EXPORT_TIME_FORMAT "%Y-%m-%d %H:%M:%S"

/* Each notation that was rolled, parted by " | ". */
char *alea_summary_dup_notations (const AleaSummary *summary);

/* Appends what a document says of a roll beyond its summary: the notations of an action, which roll
 * it amends, and whether it was replaced. */
void alea_write_document_remarks (const AleaExportRow *row, const AleaSummary *summary,
                                  const AleaMarkup *markup, GString *out);
