#pragma once

#include <gtk/gtk.h>

#include "app/model/alea-context.h"

/* Gives @window the actions under "import", and lets it take dropped files. "choose" and
 * "choose-folder" ask for them; "paste" reads the clipboard, and "text" takes a string. */
void alea_add_import_actions (GtkWidget *window, AleaContext *context);

/* Opens @file in the window of @widget. An Alea sheet joins the library, or is switched to if it
 * is there already. Another tool's character is previewed first. A failure is shown to the user. */
void alea_open_file (GtkWidget *widget, GFile *file);

/* Several files, a folder or a file that lists creatures get a checklist in place of the preview.
 */
void alea_open_files (GtkWidget *widget, GFile *const *files, guint n_files);

/* The same for a pasted stat block, or whatever else a file might hold. If one sheet is added or
 * updated while @widget lives, @imported, which may be NULL, is told. */
typedef void (*AleaImportedFunc) (GtkWidget *widget, const AleaSheet *sheet);
void alea_open_text (GtkWidget *widget, const char *text, AleaImportedFunc imported);
