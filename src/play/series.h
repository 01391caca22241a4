/* All that one press of a button rolls: its count, its steps, and the same for further attackers.
 */

#pragma once

#include "play/plan.h"

/* Fills in @plan for a request with an action. */
gboolean alea_plan_button (AleaPlan *plan, const AleaRequest *request, const AleaSheet *sheet,
                           AleaScope *scope, GError **error);
