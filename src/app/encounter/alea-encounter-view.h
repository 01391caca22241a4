/* The open encounter: its combatants in order, and what a game master does with them. It has the
 * property "context", and gives its window the actions "encounter.*". */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_ENCOUNTER_VIEW (alea_encounter_view_get_type ())
G_DECLARE_FINAL_TYPE (AleaEncounterView, alea_encounter_view, ALEA, ENCOUNTER_VIEW, GtkBox)
