/* Choosing several files, which GTK 4.8 and the newest versions do differently. */

#pragma once

#include <gtk/gtk.h>

/* Asks for one or more files to open, or else for folders. @callback is called only if some are
 * chosen while @parent is still in its window. */
typedef void (*AleaFilesFunc) (GtkWidget *parent, GFile *const *files, guint n_files);
void alea_compat_choose_files (GtkWidget *parent, const char *title, gboolean is_folder,
                               AleaFilesFunc callback);
