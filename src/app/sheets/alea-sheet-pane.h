/* The sidebar: the current sheet, to play or to edit. Signal: "rolled" when a button is used. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_SHEET_PANE (alea_sheet_pane_get_type ())
G_DECLARE_FINAL_TYPE (AleaSheetPane, alea_sheet_pane, ALEA, SHEET_PANE, AdwBin)

/* A pane that lies over the results has a button to put it away. */
void alea_sheet_pane_set_overlaid (AleaSheetPane *self, gboolean is_overlaid);

/* See alea_sheet_view_set_compact(). */
void alea_sheet_pane_set_compact (AleaSheetPane *self, gboolean is_compact);
