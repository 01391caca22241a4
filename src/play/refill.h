/* Adding to a roll that was made a toggle that changes values, which its step has long filled in.
 */

#pragma once

#include "play/step.h"

/* Fills @step in anew from its button, with @toggle too. @within is as for alea_use_init(). Leaves
 * the step alone and returns FALSE if the toggle would not change it, or if the sheet no longer
 * gives what was rolled. */
gboolean alea_step_refill (AleaStep *step, const AleaSheet *sheet, AleaScope *scope,
                           const AleaAction *action, const GPtrArray *within,
                           const AleaOption *toggle);
