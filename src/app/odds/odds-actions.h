#pragma once

#include "app/alea-game.h"

/* Gives @window the actions under "odds". */
void alea_add_odds_actions (GtkWidget *window, AleaGame *game);
