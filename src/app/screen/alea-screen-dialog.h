/* Opens and closes the players' screen, which has no controls of its own. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_SCREEN_DIALOG (alea_screen_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AleaScreenDialog, alea_screen_dialog, ALEA, SCREEN_DIALOG, AdwBin)

/* Adds "screen.set-up", which shows the dialog. The screen closes with @window. */
void alea_add_screen_actions (GtkWidget *window, AleaContext *context);
