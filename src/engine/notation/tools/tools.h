/* The notations of other tools, in which a text is a macro of lines. */

#pragma once

#include "engine/notation/attempt.h"

typedef struct AleaMacroReader AleaMacroReader;

/* Reads all of the reader's text, and adds its rolls and chat. */
typedef gboolean AleaMacroFunc (AleaMacroReader *self);

AleaMacroFunc alea_read_roll20, alea_read_foundry, alea_read_avrae;

void alea_print_roll20 (GString *out, const AleaNode *node);
void alea_print_foundry (GString *out, const AleaNode *node);
void alea_print_avrae (GString *out, const AleaNode *node);

void alea_attempt_macro (AleaAttempt *attempt, const char *text, AleaDialect dialect,
                         AleaMacroFunc *read, AleaScope *scope);
