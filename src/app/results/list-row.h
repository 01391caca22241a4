#pragma once

#include <gtk/gtk.h>

/* Gives the row of the list view that @widget is in its accessible name. */
void alea_name_list_row (GtkWidget *widget, const char *name);

/* Tab stops at one row, the last in view, and then at its controls; Up and Down change the row.
 * GTK would start at the top of a long log, and 4.8 would not stop at the row, which has the name.
 * Returns whether the focus is still in @list. */
gboolean alea_tab_through_list (GtkListView *list, GtkDirectionType direction);
