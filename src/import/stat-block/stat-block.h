/* A creature as books and web pages print it: D&D 5e of 2014 and 2024, Pathfinder 2e and
 * Tormenta 20. */

#pragma once

#include "import/creature.h"

/* In bytes, of one creature. */
#define ALEA_MAX_STAT_BLOCK_SIZE 32000

/* Whether its start has a defense and hit points as one of those games prints them. */
gboolean alea_text_looks_like_stat_block (const char *text);

/* Reads the first creature of @text, and gives the text of those after it, or NULL. That lives as
 * long as the reading, through which it fails. */
const char *alea_stat_block_read (AleaCreature *creature, const char *text);

/* As in "Corpo a Corpo Machado +12 (1d8+7, x3) e duas garras +10 (1d6+4)". */
void alea_stat_block_read_tormenta20_attacks (AleaCreature *creature, const char *text);
