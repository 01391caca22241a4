#pragma once

#include "engine/formula.h"

/* The form in which names are compared: case and Unicode composition are ignored. */
char *alea_name_fold (const char *name);

/* The parsed value, which the scope keeps. An error has no span. @scope may be NULL. */
AleaFormula *alea_scope_look_up (AleaScope *scope, const char *name, GError **error);

/* Keeps a copy of the list of AleaAlias, for the Rolisteam text that is read in this scope. */
void alea_scope_set_aliases (AleaScope *scope, const GPtrArray *aliases);

/* NULL if there are none, or if @scope is NULL. */
const GPtrArray *alea_scope_get_aliases (const AleaScope *scope);
