/* The switches in the tray's corner, for its sound and its size. */

#pragma once

#include <gtk/gtk.h>

#define ALEA_TYPE_TRAY_BUTTONS (alea_tray_buttons_get_type ())
G_DECLARE_FINAL_TYPE (AleaTrayButtons, alea_tray_buttons, ALEA, TRAY_BUTTONS, GtkBox)

GtkWidget *alea_tray_buttons_new (GSettings *settings);
