/* What all the rolls of a plan are likely to do together, and to its targets. */

#pragma once

#include "play/action-odds.h"
#include "play/plan.h"

/* The plan must have a step. @options may be NULL. */
AleaActionOdds *alea_plan_odds_compute (const AleaPlan *plan, const AleaOddsOptions *options,
                                        GError **error);

/* A text that is the same for two plans only if their odds are. */
char *alea_plan_dup_odds_key (const AleaPlan *plan);
