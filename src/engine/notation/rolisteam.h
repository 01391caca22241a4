/* The language of Rolisteam's DiceParser. */

#pragma once

#include "engine/notation/reader.h"

const AleaNode *alea_parse_rolisteam (AleaReader *reader);
void alea_print_rolisteam (GString *out, const AleaNode *node);

/* A quick look at a text that the standard notation accepts. FALSE means that Rolisteam surely
 * refuses it or rolls the same dice, which saves reading it again. */
gboolean alea_rolisteam_may_roll_otherwise (const AleaReader *reader);

/* Whether @span of the reader's text is a validator or a range, without its brackets. */
gboolean alea_rolisteam_is_validator (const AleaReader *reader, AleaSpan span);
