/* What the current sheet needs on every turn, which does not scroll away: its hit points and
 * defense, advantage, and its effects. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_STATUS_BAR (alea_status_bar_get_type ())
G_DECLARE_FINAL_TYPE (AleaStatusBar, alea_status_bar, ALEA, STATUS_BAR, GtkBox)

/* Leaves out the hit points and the defense. */
void alea_status_bar_set_compact (AleaStatusBar *self, gboolean is_compact);
