#pragma once

#include "app/alea-game.h"

/* Gives @window the actions under "help". */
void alea_add_help_actions (GtkWidget *window, AleaGame *game);
