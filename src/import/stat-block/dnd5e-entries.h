/* The traits and actions of a D&D creature, in the prose of 2014 or of 2024. */

#pragma once

#include "import/creature.h"
#include "import/stat-block/entries.h"

/* Of AleaEntry, in plain text. They come at once, as a Multiattack names those after it. */
void alea_read_dnd5e_entries (AleaCreature *creature, const GArray *entries);

/* "str" to "cha", for any name of an ability in English or Portuguese; or NULL. */
const char *alea_dnd5e_find_ability (AleaReading *reading, const char *name);

/* Its index in the order of AleaCreature, and that as "str" to "cha". */
extern const char *const alea_dnd5e_ability_ids[6];

void alea_dnd5e_set_score (AleaCreature *creature, guint ability, int score);
