/* What has been done in play, to any number of sheets at once, so that it can be undone as one. */

#pragma once

#include "app/model/alea-log.h"
#include "app/model/alea-sheet-item.h"
#include "play/event.h"
#include "play/hit-points.h"

typedef struct AleaHistory AleaHistory;
typedef struct AleaTransaction AleaTransaction;

/* Called after each commit and step. @applied_id is that of the roll that it applies, or NULL. */
typedef void (*AleaHistoryFunc) (gpointer owner, const char *applied_id);

/* Events go to @log, which must outlive it. */
AleaHistory *alea_history_new (AleaLog *log, AleaHistoryFunc changed, gpointer owner);
void alea_history_free (AleaHistory *history);

/* With @is_secret, so are its events, but for rounds and turns. @title says what is done, for
 * whoever undoes it; if it is NULL, the first event does. */
AleaTransaction *alea_history_begin (AleaHistory *history, const char *title, gboolean is_secret);

/* The sheet of @item to change, as a fork. It may be asked for again. */
AleaSheet *alea_transaction_edit (AleaTransaction *transaction, AleaSheetItem *item);

/* Does so to its hit points, in such a way that the log tells of all the damage. */
AleaHealthReport alea_transaction_change_health (AleaTransaction *transaction, AleaSheetItem *item,
                                                 AleaHealthChange change);

/* Or else a sheet to have in its place, which must not be edited afterwards. */
void alea_transaction_replace (AleaTransaction *transaction, AleaSheetItem *item,
                               const AleaSheet *sheet);

/* Takes @event. What became of counters and effects needs none: committing finds that out. */
void alea_transaction_add_event (AleaTransaction *transaction, AleaEvent *event);

/* Its events are private for as long as the record with @id is. */
void alea_transaction_follow_roll (AleaTransaction *transaction, const char *id);

/* For one that applies the roll with @id: keeps a list of what that dealt, for as long as it
 * stands. It is also among the steps of @witness, the sheet that is shown, which may be NULL. */
void alea_transaction_keep_dealt (AleaTransaction *transaction, const char *id, GArray *dealt,
                                  AleaSheetItem *witness);

/* The latest such list, or NULL. */
const GArray *alea_history_find_dealt (AleaHistory *history, const char *id);

/* For what is no sheet, such as whose turn it is. The caller makes the change, and @step is called
 * to undo or redo it, before the sheets are. */
typedef void (*AleaStepFunc) (gpointer data, gboolean forward);
void alea_transaction_set_step_func (AleaTransaction *transaction, AleaStepFunc step, gpointer data,
                                     GDestroyNotify free_data);

/* Takes it, tells the items' watchers and logs the events. Returns its serial, or 0 if it changed
 * nothing. */
guint alea_transaction_commit (AleaTransaction *transaction);

/* Takes it, and changes nothing. */
void alea_transaction_abandon (AleaTransaction *transaction);

/* For whoever hears of a sheet's change: whether that is kept from the table, and the id of the
 * roll that it follows from, or NULL. */
gboolean alea_history_is_changing_secretly (AleaHistory *history, const char **roll_id);

/* The serial of what would be undone or redone next, or 0: among the edits of @item, which may be
 * NULL, and with @is_whole among all transactions too. */
guint alea_history_peek (AleaHistory *history, AleaSheetItem *item, gboolean is_whole,
                         gboolean forward);

/* Does that. Returns the title of a transaction, or NULL for an edit. */
char *alea_history_step (AleaHistory *history, AleaSheetItem *item, gboolean is_whole,
                         gboolean forward);
