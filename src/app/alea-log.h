/* Makes the window's rolls and keeps them. A roll is in the file before it is in the list.
 *
 * Signals:
 * - "added" (AleaRollItem, and the one that it replaces or NULL) for each new roll of the current
 *   log, whichever program made it; then "rolled" (AleaRollItem) if it was this one.
 * - "reset" when the log has been read afresh, or is another.
 * - "info-changed" and "problems-changed". */

#pragma once

#include <gio/gio.h>

#include "app/history/item-registry.h"
#include "store/log/journal.h"
#include "store/request.h"

#define ALEA_TYPE_LOG (alea_log_get_type ())
G_DECLARE_FINAL_TYPE (AleaLog, alea_log, ALEA, LOG, GObject)

/* Starts loading the newest rolls. */
AleaLog *alea_log_new (void);

/* Finishes every write. Nothing may be rolled afterwards. */
void alea_log_close (AleaLog *self);

/* Of the current log. */
const char *alea_log_get_id (AleaLog *self);
const char *alea_log_get_name (AleaLog *self);

/* NULL while it is being found out. */
const AleaLogInfo *alea_log_get_info (AleaLog *self);

/* The newest AleaRollItem, oldest first, whatever the list shows. */
GListModel *alea_log_get_items (AleaLog *self);
void alea_log_load_older (AleaLog *self);

AleaItemRegistry *alea_log_get_registry (AleaLog *self);

/* Takes @request and rolls it. */
void alea_log_roll_async (AleaLog *self, AleaRequest *request, GAsyncReadyCallback callback,
                          gpointer data);
gboolean alea_log_roll_finish (AleaLog *self, GAsyncResult *result, GError **error);

/* A private roll, and those that it replaced, stay out of exports. */
void alea_log_set_private (AleaLog *self, AleaRollItem *item, gboolean is_private);

/* Calls @work on the journal's thread, in turn with the rolls. By the time of @callback, signals
 * have told of everything before it and of nothing after. Finishing gives what @work returned,
 * which
 * @free_result frees if nobody asks; NULL is a failure only if there is an error. */
typedef gpointer (*AleaJournalFunc) (AleaJournal *journal, GStrv arguments, GError **error);
void alea_log_run_async (AleaLog *self, AleaJournalFunc work, const char *const *arguments,
                         GDestroyNotify free_result, GAsyncReadyCallback callback, gpointer data);
gpointer alea_log_run_finish (AleaLog *self, GAsyncResult *result, GError **error);

/* Finishing that way gives the GHashTable of alea_journal_snapshot(). */
void alea_log_snapshot_async (AleaLog *self, GAsyncReadyCallback callback, gpointer data);

/* Tells of a line of the current log that turned out not to load. */
void alea_log_report_damage (AleaLog *self, const AleaLogEntry *entry, const AleaLogFaults *faults);

/* For people, or NULL. Once dismissed, the same lines are not told of again. */
char *alea_log_describe_damage (AleaLog *self);
void alea_log_dismiss_damage (AleaLog *self);

/* Whether the last attempt to write failed. */
gboolean alea_log_has_unsaved (AleaLog *self);

/* Adds a message for whatever else is not being read or saved. */
void alea_log_list_problems (AleaLog *self, GStrvBuilder *problems);
