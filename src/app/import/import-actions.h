#pragma once

#include "app/alea-game.h"

/* Gives @window the actions under "import", with their shortcuts. */
void alea_add_import_actions (GtkWidget *window, AleaGame *game);
