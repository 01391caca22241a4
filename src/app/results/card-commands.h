/* What can be done with a roll, from its card or by a shortcut. Toasts appear near @widget. */

#pragma once

#include "app/alea-game.h"

/* With today's values. */
void alea_roll_item_again (AleaGame *game, GtkWidget *widget, AleaRollItem *item);

void alea_copy_roll_item (AleaGame *game, GtkWidget *widget, AleaRollItem *item);
void alea_copy_roll_item_for_discord (GtkWidget *widget, AleaRollItem *item);
