/* Shows each new roll as a throw of 3D dice. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_TRAY (alea_tray_get_type ())
G_DECLARE_FINAL_TYPE (AleaTray, alea_tray, ALEA, TRAY, GtkWidget)

/* Brings the dice to rest at once. FALSE if they were not rolling. */
gboolean alea_tray_skip (AleaTray *self);

/* One without sound or buttons, which shows only what it is given. */
AleaTray *alea_tray_new_for_players (AleaContext *context);

/* Throws the dice of @item in such a tray. Without any, or with NULL, it is left empty. */
void alea_tray_show (AleaTray *self, AleaRollItem *item);
