/* Shared by the files that read Foundry's notation. */

#pragma once

#include "engine/notation/tools/macro-reader.h"

extern const AleaGrammar alea_foundry_grammar;

/* @operand, DICE or a GROUP written from @first, with the modifiers that follow it, and then
 * negated if @is_negative. */
const AleaNode *alea_foundry_parse_modifiers (AleaMacroReader *self, AleaLetter *first,
                                              const AleaNode *operand, gboolean is_negative);
