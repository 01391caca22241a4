/* Shows what a character comes to, and what is doubtful about it, before it is saved.
 *
 * Signals: "save", with the AleaSheetItem to be updated, or NULL for a new one; the AleaSheet
 * to be copied there; and how many of it are to join the encounter. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-library.h"
#include "import/import.h"

#define ALEA_TYPE_IMPORT_DIALOG (alea_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AleaImportDialog, alea_import_dialog, ALEA, IMPORT_DIALOG, AdwBin)

/* Takes @import. */
AleaImportDialog *alea_import_dialog_present (GtkWidget *parent, AleaLibrary *library,
                                              AleaImport *import, gboolean offers_encounter);
