#pragma once

#include "app/alea-game.h"

/* Has screen readers say each new roll of @game, for as long as @window lives. */
void alea_announce_rolls (GtkWidget *window, AleaGame *game);
