/* The fields of one part of damage. Signals: "changed" and "remove". */

#pragma once

#include <adwaita.h>

#include "sheet/sheet.h"

#define ALEA_TYPE_DAMAGE_GROUP (alea_damage_group_get_type ())
G_DECLARE_FINAL_TYPE (AleaDamageGroup, alea_damage_group, ALEA, DAMAGE_GROUP, AdwPreferencesGroup)

/* Fills the fields from @damage. */
GtkWidget *alea_damage_group_new (const AleaDamage *damage);

/* What the fields say; its formula is NULL if they are blank. */
AleaDamage *alea_damage_group_dup_damage (AleaDamageGroup *self);

/* Shows what is wrong with the formulas, if anything, and returns whether they work. */
gboolean alea_damage_group_check (AleaDamageGroup *self, AleaDialect dialect, AleaScope *scope);
