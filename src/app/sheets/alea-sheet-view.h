/* The current sheet, to play with. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_SHEET_VIEW (alea_sheet_view_get_type ())
G_DECLARE_FINAL_TYPE (AleaSheetView, alea_sheet_view, ALEA, SHEET_VIEW, AdwBin)

GtkWidget *alea_sheet_view_new (AleaContext *context);

/* Under an encounter, whose row has a combatant's numbers, its buttons get the room of those. */
void alea_sheet_view_set_compact (AleaSheetView *self, gboolean is_compact);
