/* Another tool's characters and creatures, a stat block or a random table, as sheets. */

#pragma once

#include "import/creature.h"

#define ALEA_IMPORT_MAX_CREATURES 20000

typedef struct
{
  AleaSheet *sheet;
  /* The tool's name, or that of a table's file; NULL if the file was an Alea sheet, which is taken
   * as it is. */
  char *source;
  /* Whatever was not understood or was estimated. */
  GStrv warnings;
} AleaImport;

/* Takes @import, which is one of the @count in a file, or is NULL after @error. FALSE stops. */
typedef gboolean (*AleaImportFunc) (AleaImport *import, const GError *error, guint count,
                                    gpointer data);

/* Tells the format from the content of a file, whose name is @file_name, and hands each sheet in it
 * to @func. Fails, without calling that, if there is none or the only one cannot be used. */
gboolean alea_import_each (const char *data, gsize length, const char *file_name,
                           AleaImportFunc func, gpointer func_data, GError **error);

/* Only the first. */
AleaImport *alea_import_new (const char *data, gsize length, const char *file_name, GError **error);

/* The same for a file that is JSON. It may change @root. */
AleaImport *alea_import_from_json (JsonNode *root, const char *file_name, GError **error);

/* The sheet of @creature, marked as imported by the format @name, whose title is @source. */
AleaImport *alea_import_from_creature (AleaCreature *creature, const char *name, const char *source,
                                       GError **error);

/* Takes @sheet, and is NULL if that is. @source and @warnings may be NULL. */
AleaImport *alea_import_wrap (AleaSheet *sheet, const char *source, const GPtrArray *warnings);

void alea_import_free (AleaImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaImport, alea_import_free)
