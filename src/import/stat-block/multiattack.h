/* The sentence that tells which attacks a creature makes in one action. */

#pragma once

#include "import/stat-block/passage.h"

/* Adds a power for each routine that it offers. The creature must have its attacks already. */
void alea_read_multiattack (AleaPassage *passage);
