/* Which groups of the current sheet are folded. The combatants of an encounter fold alike. */

#pragma once

#include "app/model/alea-context.h"

/* Their headings. The settings tell of a change as "changed::folded-groups". */
GStrv alea_context_list_folded (AleaContext *self);
void alea_context_set_folded (AleaContext *self, const char *heading, gboolean is_folded);
