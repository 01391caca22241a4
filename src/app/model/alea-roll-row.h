/* A row of an AleaRollList: where a roll is in its log, and the roll itself once it is loaded. */

#pragma once

#include "app/model/item-registry.h"
#include "app/model/roll-search.h"

#define ALEA_TYPE_ROLL_ROW (alea_roll_row_get_type ())
G_DECLARE_FINAL_TYPE (AleaRollRow, alea_roll_row, ALEA, ROLL_ROW, GObject)

/* NULL until it is loaded. */
AleaRollItem *alea_roll_row_get_item (AleaRollRow *self);

/* NULL for a roll of the current log. */
const char *alea_roll_row_get_log_title (AleaRollRow *self);

/* The rest is for AleaRollList. */

/* For a roll that needs no loading, and has no entry. */
AleaRollRow *alea_roll_row_new (AleaRollItem *item);

/* An index holds no references: a row leaves it when it is finalised. */
GHashTable *alea_row_index_new (void);

/* A new reference to the one row of @entry, which is made if there is none at present. */
AleaRollRow *alea_row_index_obtain (GHashTable *index, const AleaLogEntry *entry,
                                    const AleaFoundLog *log);

const AleaLogEntry *alea_roll_row_get_entry (AleaRollRow *self);

/* Takes @item, which may be NULL. */
void alea_roll_row_take_item (AleaRollRow *self, AleaRollItem *item);

/* Whether it has its item, or has been asked to load it. */
gboolean alea_roll_row_is_requested (AleaRollRow *self);

/* Reads the row's line on a thread. @callback gets @owner, and as its data a reference to the row,
 * which the task must not hold because the last one has to go on the main thread. */
void alea_roll_row_load_async (AleaRollRow *self, gpointer owner, GCancellable *cancellable,
                               GAsyncReadyCallback callback);

/* NULL if it was cancelled, or with @faults if the line is corrupt. */
AleaRollItem *alea_roll_row_load_finish (GAsyncResult *result, AleaLogFaults *faults);
