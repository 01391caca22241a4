/* One combatant: whether it is a target, its initiative, name, defence, hit points and conditions.
 *
 * Signal: "initiative-entered" (its id), after Enter in that field. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_COMBATANT_ROW (alea_combatant_row_get_type ())
G_DECLARE_FINAL_TYPE (AleaCombatantRow, alea_combatant_row, ALEA, COMBATANT_ROW, GtkBox)

/* What can have the focus in a row. */
typedef enum
{
  ALEA_COLUMN_TARGET,
  ALEA_COLUMN_INITIATIVE,
  ALEA_COLUMN_HIT_POINTS,
} AleaCombatantColumn;

GtkWidget *alea_combatant_row_new (AleaContext *context);

/* Costs little if that combatant is shown already, as it is now. */
void alea_combatant_row_show (AleaCombatantRow *self, guint place);

/* Of the combatant that it was last shown, who may have moved or left since. */
const char *alea_combatant_row_get_id (AleaCombatantRow *self);

AleaCombatantColumn alea_combatant_row_get_focus (AleaCombatantRow *self);
void alea_combatant_row_focus (AleaCombatantRow *self, AleaCombatantColumn column);
