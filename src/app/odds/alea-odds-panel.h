#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_ODDS_PANEL (alea_odds_panel_get_type ())
G_DECLARE_FINAL_TYPE (AleaOddsPanel, alea_odds_panel, ALEA, ODDS_PANEL, AdwBin)

/* Whether it deserves room: from its first odds until a roll that has none. The property "wanted"
 * is notified. */
gboolean alea_odds_panel_is_wanted (AleaOddsPanel *self);
