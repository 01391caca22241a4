#pragma once

#include <adwaita.h>

#include "app/alea-game.h"

#define ALEA_TYPE_STAGE (alea_stage_get_type ())
G_DECLARE_FINAL_TYPE (AleaStage, alea_stage, ALEA, STAGE, AdwBin)

void alea_stage_set_up (AleaStage *self, AleaGame *game);
