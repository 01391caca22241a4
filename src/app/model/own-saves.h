/* Players who keep their own sheets roll their own saves, and the game master says how each went.
 */

#pragma once

#include "app/model/applying.h"

/* Each AleaTarget of @record that has hit points and has yet to be told of. */
GPtrArray *alea_context_list_own_saves (AleaContext *self, const AleaRecord *record);

/* Deals one of those its share, as one step of undo. */
void alea_context_settle_own_save (AleaContext *self, const AleaRecord *record,
                                   const AleaTarget *target, gboolean has_saved,
                                   AleaApplied *applied);
