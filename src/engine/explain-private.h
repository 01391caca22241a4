#pragma once

#include "engine/formula.h"

/* Each text is constant or belongs to @arena. */

const char *alea_say (AleaArena *arena, const char *format, ...) G_GNUC_PRINTF (2, 3);
const char *alea_say_number (AleaArena *arena, double number);

/* Joins two texts, either of which may be NULL. */
const char *alea_then (AleaArena *arena, const char *first, const char *second);

/* A phrase names something, and a command says what to do next. */
const char *alea_say_phrase (AleaArena *arena, const AleaNode *node);
const char *alea_say_commands (AleaArena *arena, const AleaNode *node);

/* @dice is the node being rolled, or NULL. */
const char *alea_say_test (AleaArena *arena, const AleaNode *test, const AleaNode *dice);
const char *alea_say_step (AleaArena *arena, const AleaNode *pool, guint index);
