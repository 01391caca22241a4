#pragma once

#include <adwaita.h>

#include "app/alea-game.h"

#define ALEA_TYPE_ODDS_PANEL (alea_odds_panel_get_type ())
G_DECLARE_FINAL_TYPE (AleaOddsPanel, alea_odds_panel, ALEA, ODDS_PANEL, AdwBin)

void alea_odds_panel_set_up (AleaOddsPanel *self, AleaGame *game);
