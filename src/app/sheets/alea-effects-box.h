/* A sheet's toggles and active effects as chips, with buttons to add an effect and to end a round.
 */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_EFFECTS_BOX (alea_effects_box_get_type ())
G_DECLARE_FINAL_TYPE (AleaEffectsBox, alea_effects_box, ALEA, EFFECTS_BOX, AdwBin)

GtkWidget *alea_effects_box_new (AleaContext *context);

/* It follows @item, which may be NULL. */
void alea_effects_box_set_item (AleaEffectsBox *self, AleaSheetItem *item);

/* Leaves out the toggles that are off. */
void alea_effects_box_show_only_active (AleaEffectsBox *self);
