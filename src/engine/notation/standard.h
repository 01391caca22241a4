/* The standard notation, and classic, which is the same with a few options. */

#pragma once

#include "engine/notation/reader.h"

const AleaNode *alea_parse_standard (AleaReader *reader);
const AleaNode *alea_parse_classic (AleaReader *reader);

void alea_print_standard (GString *out, const AleaNode *node);
void alea_print_classic (GString *out, const AleaNode *node);
