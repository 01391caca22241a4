/* The odds of the damage of one hit. */

#pragma once

#include "engine/odds/odds.h"
#include "play/step.h"

AleaOdds *alea_step_compute_damage_odds (const AleaStep *step, gboolean is_critical,
                                         const AleaOddsOptions *options, GError **error);

/* What is taken of it through @guard, when that @share is due. */
AleaOdds *alea_step_compute_taken_odds (const AleaStep *step, gboolean is_critical,
                                        const AleaGuard *guard, AleaShare share,
                                        const AleaOddsOptions *options, GError **error);

gboolean alea_fail_damage_odds (GError **error);

/* Of two numbers of samples, in which 0 is exact. */
static inline guint
alea_fewer_samples (guint one, guint other)
{
  return one == 0 || other == 0 ? MAX (one, other) : MIN (one, other);
}
