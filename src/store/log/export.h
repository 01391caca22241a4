/* Logs in the formats that people keep, post and open in other programs. */

#pragma once

#include "store/log/visit.h"

typedef enum
{
  ALEA_EXPORT_CSV,
  ALEA_EXPORT_JSON,
  ALEA_EXPORT_HTML,
  ALEA_EXPORT_MARKDOWN,
  ALEA_EXPORT_TEXT,
  /* With decimal commas too. It goes by the name of the other CSV. */
  ALEA_EXPORT_CSV_SEMICOLONS,
} AleaExportFormat;

gboolean alea_export_format_from_name (const char *name, AleaExportFormat *format);
const char *alea_export_format_get_name (AleaExportFormat format);
const char *alea_export_format_get_extension (AleaExportFormat format);

/* Whether it is for reading, and so has the events unless they are turned down. */
gboolean alea_export_format_is_document (AleaExportFormat format);

/* Writes to @path, or to standard output if that is NULL. Unless it succeeds, the file stays as it
 * was. */
gboolean alea_export (const AleaSelection *selection, AleaExportFormat format, const char *path,
                      AleaVisitCounts *counts, GError **error);
