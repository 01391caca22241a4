/* Rolling a step. */

#pragma once

#include "play/outcome.h"

/* The check's formula alone, which there must be. */
AleaResult *alea_step_roll_formula (const AleaStep *step, AleaSource *source, GError **error);

/* What that gave, as the step's judge sees it; NULL if it is not judged. */
AleaGameRoll *alea_step_view_result (const AleaStep *step, const AleaResult *result);

/* Rolls on the faces of an earlier outcome's @tapes, which may be NULL, and draws from @source only
 * what they lack. */
AleaOutcome *alea_step_roll (AleaStep *step, const GPtrArray *tapes, AleaSource *source,
                             GError **error);

/* An outcome with no check, and the damage of a hit. */
AleaOutcome *alea_step_roll_damage (AleaStep *step, gboolean is_critical, AleaSource *source,
                                    GError **error);
