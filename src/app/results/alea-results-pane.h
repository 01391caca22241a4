/* The list of rolls. Signal: "save-requested" with the AleaRollItem to make a button of. */

#pragma once

#include <adwaita.h>

#include "app/alea-library.h"
#include "app/alea-log.h"

#define ALEA_TYPE_RESULTS_PANE (alea_results_pane_get_type ())
G_DECLARE_FINAL_TYPE (AleaResultsPane, alea_results_pane, ALEA, RESULTS_PANE, AdwBin)

/* All three must outlive the pane. */
void alea_results_pane_set_up (AleaResultsPane *self, AleaLog *log, AleaLibrary *library,
                               GSettings *settings);

/* Each does nothing while there are no rolls. */
void alea_results_pane_roll_last_again (AleaResultsPane *self);
void alea_results_pane_copy_last (AleaResultsPane *self);
