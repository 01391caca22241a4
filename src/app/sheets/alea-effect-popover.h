/* A list to search of a sheet's toggles and its game's effects. Choosing one starts or ends it. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_EFFECT_POPOVER (alea_effect_popover_get_type ())
G_DECLARE_FINAL_TYPE (AleaEffectPopover, alea_effect_popover, ALEA, EFFECT_POPOVER, GtkPopover)

/* Without an @item it is for all the targets, of which there must be one whenever it is shown. */
GtkWidget *alea_effect_popover_new (AleaContext *context, AleaSheetItem *item);
