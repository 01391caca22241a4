/* The one window. */

#pragma once

#include <adwaita.h>

#include "app/alea-game.h"

#define ALEA_TYPE_WINDOW (alea_window_get_type ())
G_DECLARE_FINAL_TYPE (AleaWindow, alea_window, ALEA, WINDOW, AdwApplicationWindow)

/* @game must outlive the window. */
GtkWindow *alea_window_new (GtkApplication *application, AleaGame *game);
