/* What can be done with the current sheet as a whole. Toasts appear near @widget. */

#pragma once

#include "app/alea-game.h"

/* Takes @sheet, and numbers its name if another has it. */
void alea_add_sheet (AleaGame *game, AleaSheet *sheet);

void alea_delete_sheet (AleaGame *game, GtkWidget *widget);
void alea_export_sheet (AleaGame *game, GtkWidget *widget);

/* To the next sheet by name, or the one before, going round. */
void alea_cycle_sheets (AleaGame *game, gboolean forward);
