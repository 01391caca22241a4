/* The sheet file, as docs/files.md describes it. */

#pragma once

#include "sheet/sheet.h"

/* Formulas are not checked here: a broken one disables only its own button. */
AleaSheet *alea_sheet_from_json (JsonNode *root, GError **error);

/* A toggle alone. */
AleaOption *alea_option_from_json (JsonNode *node, GError **error);

JsonNode *alea_sheet_to_node (const AleaSheet *sheet);

/* Indented, and ended by a line break. */
char *alea_sheet_to_json (const AleaSheet *sheet);

/* Takes a reference, and gives a sheet that nobody else holds: that one, or else a copy. */
AleaSheet *alea_sheet_make_writable (AleaSheet *sheet);

/* A cheap copy for play. All of it may be changed but its buttons, its values and its changes to
 * damage, which it shares with @sheet. */
AleaSheet *alea_sheet_fork (const AleaSheet *sheet);

AleaSheet *alea_sheet_copy (const AleaSheet *sheet);
AleaAction *alea_action_copy (const AleaAction *action);
AleaOption *alea_option_copy (const AleaOption *option);
AleaCounter *alea_counter_copy (const AleaCounter *counter);
AleaNamedValue *alea_named_value_copy (const AleaNamedValue *value);
