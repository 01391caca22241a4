/* Shared by the files that read Avrae's notation. */

#pragma once

#include "engine/notation/tools/macro-reader.h"

/* Reads a formula from the reader's text, and leaves it at the comment. @advantage is 1, -1 or 0.
 */
const AleaNode *alea_avrae_parse_formula (AleaMacroReader *reader, int advantage);
