/* The rows in which an import is shown before it is saved. */

#pragma once

#include <adwaita.h>

#include "sheet/sheet.h"

#define ALEA_MAX_PREVIEW_ROW_LENGTH 200

/* A row of @type whose texts are no markup, and are cut if they are long. */
gpointer alea_preview_row_new (GType type, const char *title, const char *subtitle);

/* Each replaces what @list had. */
void alea_show_warnings (GtkListBox *list, const char *const *warnings);

/* One row for each group of @sheet; with an @old sheet, only with what changes. FALSE if there are
 * none. */
gboolean alea_show_contents (GtkListBox *list, const AleaSheet *sheet, const AleaSheet *old);
