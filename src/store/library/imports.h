/* Characters on their way from a file to the stored sheets. */

#pragma once

#include "import/import.h"
#include "store/library/entry.h"
#include "store/library/sheets.h"

#define ALEA_IMPORT_MAX_FILE_SIZE 32000000

/* Gives a reference, or NULL. */
typedef AleaSheet *(*AleaOpenSheetFunc) (const char *id, gpointer data);

/* The sheet that an earlier import of this character made; for an Alea sheet, one that is the same
 * in all but its name. NULL if there is none. */
const AleaSheetEntry *alea_import_find_sheet (const AleaImport *import, const GPtrArray *entries,
                                              AleaOpenSheetFunc open, gpointer data);

/* Whether the sheet was imported for the same rules, whoever's character it is. Of the many
 * creatures, only the same one. */
gboolean alea_import_can_update (const AleaImport *import, const AleaSheetEntry *entry);

/* Keeps @text as what the sheet @id was before an import, however often it is saved later. */
gboolean alea_import_keep_earlier (const char *id, const char *text, GError **error);

/* Saves @sheet in place of @stored's, which is kept in that way. */
gboolean alea_import_replace (const AleaStoredSheet *stored, const AleaSheet *sheet,
                              GError **error);

/* What was kept for @stored. */
AleaSheet *alea_import_load_earlier (const AleaStoredSheet *stored, GError **error);
