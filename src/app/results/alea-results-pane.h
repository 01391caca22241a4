/* The list of rolls. */

#pragma once

#include <adwaita.h>

#include "app/alea-game.h"

#define ALEA_TYPE_RESULTS_PANE (alea_results_pane_get_type ())
G_DECLARE_FINAL_TYPE (AleaResultsPane, alea_results_pane, ALEA, RESULTS_PANE, AdwBin)

void alea_results_pane_set_up (AleaResultsPane *self, AleaGame *game);

/* Each does nothing while there are no rolls. */
void alea_results_pane_roll_last_again (AleaResultsPane *self);
void alea_results_pane_copy_last (AleaResultsPane *self);
