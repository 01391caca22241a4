#pragma once

#include <gtk/gtk.h>

/* Gives the row of the list view that @widget is in its accessible name. */
void alea_name_list_row (GtkWidget *widget, const char *name);
