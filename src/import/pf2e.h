/* What the formats for Pathfinder 2e share. */

#pragma once

#include "import/character.h"

#define ALEA_PF2E_LEGENDARY 4
#define ALEA_PF2E_MAX_SPELL_RANK 10
#define ALEA_PF2E_REPEAT_PENALTY 5
#define ALEA_PF2E_AGILE_PENALTY 4

/* The saves, Perception, and then the skills. Ended by NULL. */
extern const char *const alea_pf2e_checks[];
#define ALEA_PF2E_FIRST_SKILL 4

/* What a @rank of training, which is an operand, adds. */
const char *alea_pf2e_proficiency (AleaReading *reading, const char *rank);

/* Gives the value for the training in a @category of weapons, or else just @rank. */
const char *alea_pf2e_define_training (AleaCreature *creature, const char *category, int rank);

AleaStat *alea_pf2e_add_lore (AleaCreature *creature, const char *topic, int rank);

/* The type of the d6 that a property rune adds, by its squashed name; or NULL. */
const char *alea_pf2e_find_rune_damage (const char *rune);

/* 1 for the rune of a @kind such as "striking", 2 for the greater one and 3 for the major. */
int alea_pf2e_grade_rune (const char *rune, const char *kind);

/* A rogue's, which grows with the level. */
void alea_pf2e_add_sneak_attack (AleaCreature *creature, const char *name);

void alea_pf2e_add_shield (AleaCreature *creature, int bonus);
void alea_pf2e_set_focus_points (AleaCreature *creature, int count, double left);
