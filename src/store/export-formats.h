/* What export.c needs to know of each format. */

#pragma once

#include "store/record.h"

typedef struct
{
  const char *name;
  const char *extension;
  void (*begin) (GString *out);
  void (*write) (const AleaRecord *record, GString *out);
  const char *between;
  const char *end;
} AleaExporter;

extern const AleaExporter alea_csv_exporter;
extern const AleaExporter alea_markdown_exporter;
extern const AleaExporter alea_html_exporter;
extern const AleaExporter alea_text_exporter;

/* The time at the table, in a form that spreadsheets read. */
#define ALEA_EXPORT_TIME_FORMAT "%Y-%m-%d %H:%M:%S"
