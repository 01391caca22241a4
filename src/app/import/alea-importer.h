/* Opens files and texts for a window, one lot at a time: reads them off the main thread, and has
 * them previewed. */

#pragma once

#include <gtk/gtk.h>

#include "app/import/import-actions.h"

#define ALEA_TYPE_IMPORTER (alea_importer_get_type ())
G_DECLARE_FINAL_TYPE (AleaImporter, alea_importer, ALEA, IMPORTER, GObject)

AleaImporter *alea_importer_new (GtkWidget *window, AleaContext *context);
void alea_importer_open (AleaImporter *self, GFile *const *files, guint n_files);
void alea_importer_open_text (AleaImporter *self, const char *text, GtkWidget *caller,
                              AleaImportedFunc imported);

/* "undo", which is enabled while the current sheet is the one that was last updated. */
GAction *alea_importer_get_undo_action (AleaImporter *self);
