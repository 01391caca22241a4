/* Names the open encounter, and opens another or a new one. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_ENCOUNTER_POPOVER (alea_encounter_popover_get_type ())
G_DECLARE_FINAL_TYPE (AleaEncounterPopover, alea_encounter_popover, ALEA, ENCOUNTER_POPOVER,
                      GtkPopover)

GtkWidget *alea_encounter_popover_new (AleaEncounters *encounters);
