#pragma once

#include <gio/gio.h>

typedef enum
{
  ALEA_EXPORT_CSV,
  ALEA_EXPORT_JSON,
  ALEA_EXPORT_MARKDOWN,
  ALEA_EXPORT_HTML,
  ALEA_EXPORT_TEXT,
} AleaExportFormat;

gboolean alea_export_format_from_name (const char *name, AleaExportFormat *format);
const char *alea_export_format_get_extension (AleaExportFormat format);

typedef struct
{
  guint n_rolls;
  guint n_damaged; /* lines of the log that were left out */
} AleaExportCounts;

/* Writes the log at @path, oldest roll first, one roll at a time. */
gboolean alea_export_to_stream (const char *path, AleaExportFormat format, GOutputStream *stream,
                                AleaExportCounts *counts, GError **error);

/* After a failure the file is as it was. */
gboolean alea_export_to_file (const char *path, AleaExportFormat format, GFile *file,
                              AleaExportCounts *counts, GError **error);
