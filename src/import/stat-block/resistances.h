/* Resistances, vulnerabilities and immunities, as stat blocks list them. */

#pragma once

#include "import/creature.h"

/* As in "cold; bludgeoning and slashing from nonmagical attacks" or "fire 5, physical 3 (except
 * silver)". What holds only at times becomes a toggle that starts on, and what is no type of damage
 * a warning. @list may be NULL. */
void alea_read_resistances (AleaCreature *creature, AleaDamageEffect effect, const char *list);

/* The same for a list that also has conditions, as in "fire; charmed", which are passed over. */
void alea_read_mixed_immunities (AleaCreature *creature, const char *list);
