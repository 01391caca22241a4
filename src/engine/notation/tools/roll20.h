/* Shared by the files that read Roll20's notation. */

#pragma once

#include "engine/notation/tools/macro-reader.h"

extern const AleaGrammar alea_roll20_grammar;

/* roll20-expansion.c: pastes attributes and answers into the reader's letters. */
gboolean alea_roll20_expand (AleaMacroReader *self);

/* roll20-modifiers.c: @operand, DICE or a GROUP, with the modifiers that follow it. */
const AleaNode *alea_roll20_parse_modifiers (AleaMacroReader *self, const AleaNode *operand);

/* roll20-parser.c */

/* A whole number or an inline roll; leaves @number NULL if neither is next. */
gboolean alea_roll20_parse_number (AleaMacroReader *self, const AleaNode **number);

/* As `round` makes it whole. */
const AleaNode *alea_roll20_round (AleaMacroReader *self, const AleaNode *node);

/* Fails unless a comment, or the end of the text, may start where a formula has ended. */
gboolean alea_roll20_check_comment_start (AleaMacroReader *self);

/* The inline roll that is next, and the place of its formula. Its labels join the reader's. */
const AleaNode *alea_roll20_parse_inline (AleaMacroReader *self, AleaRun *source);

/* Gives the roll that was just read the next slot. */
AleaNode *alea_roll20_new_inline (AleaMacroReader *self, const AleaNode *value);
