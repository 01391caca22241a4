/* The parts of the players' screen. A record must be as alea_record_for_table() gives it, and
 * @character may be NULL. */

#pragma once

#include <adwaita.h>

#include "play/encounter/encounter.h"
#include "play/record.h"

GtkWidget *alea_newest_panel_new (const AleaRecord *record, const char *character);
GtkWidget *alea_earlier_panel_new (const AleaRecord *record, const char *character);

/* NULL unless @encounter, which may be NULL, has started. Secret combatants are left out. */
GtkWidget *alea_order_panel_new (const AleaEncounter *encounter);
