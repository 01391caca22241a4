/* One field that adds creatures and players to the encounter, with the sheets that it may mean.
 *
 * Signal: "dismissed", for Escape. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_COMBATANT_ADDER (alea_combatant_adder_get_type ())
G_DECLARE_FINAL_TYPE (AleaCombatantAdder, alea_combatant_adder, ALEA, COMBATANT_ADDER, GtkBox)

GtkWidget *alea_combatant_adder_new (AleaContext *context);
