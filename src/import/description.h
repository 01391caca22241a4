/* The descriptions in other tools' files, which are HTML with links of their own. */

#pragma once

#include "import/reading.h"

/* Anything after this many bytes of a description is not read. */
#define ALEA_MAX_DESCRIPTION_SIZE 16000

/* Plain and on one line; "" if there is none. A link leaves its label, but an inline roll stays as
 * it is written: "[[/r 1d4]]", "@Damage[2d6[fire]]". */
const char *alea_description_at (AleaReading *reading, JsonNode *node, const char *path);
