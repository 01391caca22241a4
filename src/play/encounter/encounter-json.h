/* The encounter file, as docs/encounters.md describes it. */

#pragma once

#include "play/encounter/encounter.h"

AleaEncounter *alea_encounter_from_json (JsonNode *root, GError **error);

/* Each sheet is written once, and each combatant as what it has changed in that. Only those that
 * have changed since the last call cost any time. */
char *alea_encounter_to_json (AleaEncounter *encounter);
