/* The answers that macros' queries were last given, by prompt. They are kept in the settings. */

#pragma once

#include "app/model/alea-context.h"

/* A table of texts, for alea_scope_remember_answers(). */
GHashTable *alea_context_get_answers (AleaContext *context);

/* Keeps the answers of these AleaQuery. */
void alea_context_keep_answers (AleaContext *context, const GPtrArray *queries);
