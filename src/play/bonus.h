/* A bonus for one roll, as it was typed: a formula, then any words. It goes to the check, unless
 * there is none or the words say "damage" or name a type of it, as in "+1d6 fire". */

#pragma once

#include "play/step.h"

#define ALEA_MAX_BONUS_LENGTH 100

/* @sheet and @scope may be NULL. */
gboolean alea_check_bonus (const char *text, const AleaSheet *sheet, AleaScope *scope,
                           GError **error);
gboolean alea_step_take_bonus (AleaStep *step, const char *text, const AleaSheet *sheet,
                               AleaScope *scope, GError **error);
