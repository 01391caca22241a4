/* One toggle of a sheet: a button that switches it, and another for its amount and its rounds. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_EFFECT_CHIP (alea_effect_chip_get_type ())
G_DECLARE_FINAL_TYPE (AleaEffectChip, alea_effect_chip, ALEA, EFFECT_CHIP, GtkBox)

GtkWidget *alea_effect_chip_new (AleaContext *context, AleaSheetItem *item, const char *name);

const char *alea_effect_chip_get_name (AleaEffectChip *self);

/* @toggle is the one with its name, and @scope its sheet's. */
void alea_effect_chip_show (AleaEffectChip *self, const AleaOption *toggle, AleaScope *scope);

/* Says in a toast that the effects with these @names, which it takes, have ended. */
void alea_tell_of_lost_concentration (GtkWidget *widget, GStrv names);
