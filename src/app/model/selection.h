/* The combatants that are selected, who are the context's targets. A place is one in the order of
 * the open encounter. */

#pragma once

#include "app/model/alea-context.h"

gboolean alea_selection_has (AleaContext *context, guint place);

/* Selects or deselects those from one place to the other, either way round. Unless @keeps_others,
 * the rest are deselected. Targets stay in turn order. */
void alea_selection_set_range (AleaContext *context, guint from, guint to, gboolean is_selected,
                               gboolean keeps_others);

/* Selects all who stand, and are of a kind with one who is selected. */
void alea_selection_extend_to_kinds (AleaContext *context);

/* Those AleaCombatant of @encounter, which is the open one or a copy of it. */
GPtrArray *alea_selection_list (AleaContext *context, const AleaEncounter *encounter);

/* Shows the buttons of the first. If several stand, a button then rolls for them all. They are
 * deselected, so that their targets can be chosen. */
void alea_selection_make_attackers (AleaContext *context);
