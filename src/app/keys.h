/* The keys that activate the window's actions. */

#pragma once

#include <gtk/gtk.h>

void alea_add_keys (GtkWidget *window);
