/* What the lists of D&D creatures share. Their numbers are fields, and their actions prose. */

#pragma once

#include "import/format.h"
#include "import/stat-block/dnd5e-entries.h"

extern const AleaFormat alea_format_5etools;
extern const AleaFormat alea_format_improved_initiative;
extern const AleaFormat alea_format_open5e;
extern const AleaFormat alea_format_srd;

/* "strength" to "charisma". */
extern const char *const alea_bestiary_abilities[6];

/* A whole number as a formula; NULL if there is none. */
const char *alea_bestiary_number (AleaReading *reading, JsonNode *node, const char *path);

/* The first dice of @text, as in "(2d10 + 4)"; NULL if it has none. */
const char *alea_bestiary_dice (AleaReading *reading, const char *text);

/* Sets a save or a skill for each member of an object of bonuses. */
void alea_bestiary_read_bonuses (AleaCreature *creature, JsonNode *node, const char *path,
                                 AleaStat *(*set) (AleaCreature *, const char *, const char *));

/* From a text, or a list of texts or of objects with a name. */
void alea_bestiary_read_resistances (AleaCreature *creature, AleaDamageEffect effect,
                                     JsonNode *node);

/* Adds a trait or an action, and any options named within its text. */
void alea_bestiary_add_entry (AleaReading *reading, GArray *entries, const char *name,
                              const char *text);

/* @advantage is 1, -1 or 0. The creature has its initiative or its abilities by now. */
void alea_bestiary_favor_initiative (AleaCreature *creature, int advantage);
