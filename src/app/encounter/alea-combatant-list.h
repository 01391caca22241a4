/* The rows of the open encounter, to choose targets from and to put in order.
 *
 * Signal: "initiative-entered", as a row has it. */

#pragma once

#include <adwaita.h>

#include "app/encounter/alea-combatant-row.h"

#define ALEA_TYPE_COMBATANT_LIST (alea_combatant_list_get_type ())
G_DECLARE_FINAL_TYPE (AleaCombatantList, alea_combatant_list, ALEA, COMBATANT_LIST, AdwBin)

/* @menu is for the targets. */
GtkWidget *alea_combatant_list_new (AleaContext *context, GMenuModel *menu);

void alea_combatant_list_focus (AleaCombatantList *self, const char *id,
                                AleaCombatantColumn column);
