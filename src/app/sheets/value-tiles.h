#pragma once

#include <gtk/gtk.h>

#include "sheet/sheet.h"

/* Fills @flow with a tile for each value that is to be shown, or else for the first few. A tile
 * activates "sheet.use-value" with the value's index. */
void alea_show_value_tiles (GtkFlowBox *flow, const AleaSheet *sheet, AleaScope *scope);

/* The action with the value's title for its name, which its tile rolls; or NULL. */
const AleaAction *alea_find_action_of_value (const AleaSheet *sheet, const AleaNamedValue *value);
