/* Makes a creature by hand from the short template of a game, keeps it in the library and adds it
 * to the encounter. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_CREATURE_DIALOG (alea_creature_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AleaCreatureDialog, alea_creature_dialog, ALEA, CREATURE_DIALOG, GtkBox)

void alea_creature_dialog_present (GtkWidget *parent, AleaContext *context);
