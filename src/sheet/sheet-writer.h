/* What reading a sheet's file shares with writing it. Others use sheet-json.h. */

#pragma once

#include "sheet/sheet-json.h"

#define ALEA_SHEET_FORMAT "alea-sheet"
#define ALEA_SHEET_VERSION 1
#define ALEA_TEMPORARY_NAME "temporary"

/* From disadvantage to advantage, ended by NULL. */
extern const char *const alea_toggle_mode_names[];

JsonNode *alea_action_to_node (const AleaAction *action);
JsonNode *alea_option_to_node (const AleaOption *option);
JsonNode *alea_named_value_to_node (const AleaNamedValue *value);
