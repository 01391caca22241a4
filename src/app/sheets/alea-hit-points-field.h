/* A sheet's hit points, as a number to type a change into. It is hidden for a sheet without any. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_HIT_POINTS_FIELD (alea_hit_points_field_get_type ())
G_DECLARE_FINAL_TYPE (AleaHitPointsField, alea_hit_points_field, ALEA, HIT_POINTS_FIELD, GtkBox)

GtkWidget *alea_hit_points_field_new (AleaContext *context);

/* Shows @item, which may be NULL, as it is now. What was typed for another is dropped. */
void alea_hit_points_field_set_item (AleaHitPointsField *self, AleaSheetItem *item);

/* For where the temporary hit points have a field of their own. */
void alea_hit_points_field_hide_temporary (AleaHitPointsField *self);
