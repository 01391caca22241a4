/* Throwing chosen dice again. Their old faces stay on the tapes, struck out. */

#pragma once

#include "play/record.h"

/* Whether the die at @place of @result, which is the check or some damage of that row, can be. */
gboolean alea_record_can_reroll (const AleaRecord *record, guint row, const AleaResult *result,
                                 guint place);

/* Strikes those dice from @tapes, which are a copy of @outcome's. FALSE if one is not on them. */
gboolean alea_tapes_strike_dice (GPtrArray *tapes, const AleaOutcome *outcome,
                                 const AleaResult *result, const guint *places, guint n_places);
