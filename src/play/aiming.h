/* Dealing the rolls of a plan to the targets of its request. */

#pragma once

#include "play/plan.h"

typedef struct
{
  const AleaRequest *request;
  /* The plan's, which are filled in when the first roll needs them. */
  GPtrArray *targets;
  guint turn;
  guint n_saves;
} AleaAiming;

gboolean alea_aiming_read_targets (AleaAiming *aiming, GError **error);

/* The defense of the target whose turn it is, if @action is an attack and there is one. Otherwise
 * leaves *@target alone. */
gboolean alea_aiming_read_defense (AleaAiming *aiming, const AleaAction *action, double *target,
                                   GError **error);

/* A roll with a check is against the next target. One without is against all, unless it is only
 * damage and @is_one_of_several. */
gboolean alea_aiming_aim (AleaAiming *aiming, AleaStep *step, gboolean is_one_of_several,
                          GError **error);
