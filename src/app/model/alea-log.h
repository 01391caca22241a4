/* Makes the window's rolls and keeps them. A roll is in the file before it is in the list.
 *
 * Properties: "rolls", the AleaRollList of the current log, which is another whenever that has been
 * read afresh; "newest", its last AleaRollItem; "info"; and "problems".
 *
 * Signals: "added" (AleaRollItem, and the one that it replaces or NULL) for each new roll of the
 * current log, whichever program made it; then "rolled" (AleaRollItem) if it was this one.
 * "event-added" (const AleaEvent *, and whether it is private) for each event that this one adds,
 * after "events-listed" (a GPtrArray of AleaRollItem) for those that came together.
 * "privacy-changed" (AleaRollItem) when a roll is revealed or made private here, and "retry"
 * (AleaRollItem) when the user asks for a failed delivery again. */

#pragma once

#include <gio/gio.h>

#include "app/model/alea-roll-list.h"
#include "play/event.h"
#include "play/plan.h"
#include "store/log/info.h"
#include "store/log/writer.h"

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

/* Each is NULL until it has been read. */
AleaRollList *alea_log_get_rolls (AleaLog *self);
AleaRollItem *alea_log_get_newest (AleaLog *self);

/* Starts "rolls" afresh, which frees those that were made since it began. */
void alea_log_renew_rolls (AleaLog *self);

/* Whether "rolls" has the events too, as it does at first. */
void alea_log_show_events (AleaLog *self, gboolean shows_events);

/* Another list of the same rolls, which follows the log until "rolls" is another. */
AleaRollList *alea_log_search (AleaLog *self, const AleaListOptions *options);

/* Takes @faces, the dice of the table, which may be NULL. */
void alea_log_roll_async (AleaLog *self, AleaPlan *plan, AleaSource *faces,
                          GAsyncReadyCallback callback, gpointer data);
AleaRollItem *alea_log_roll_finish (AleaLog *self, GAsyncResult *result, GError **error);

/* A private roll, and those that it replaced, stay out of exports. */
void alea_log_set_private (AleaLog *self, AleaRollItem *item, gboolean is_private);

/* Whether the roll with @id, which may be NULL, has an item that is private. */
gboolean alea_log_is_private (AleaLog *self, const char *id);

/* Writes a copy of @event in turn with the rolls, so it comes after every roll asked for so far. */
void alea_log_add_event (AleaLog *self, const AleaEvent *event);

/* Whether the damage or healing of a roll stands dealt. The log keeps that for a roll that has an
 * item; for any other id it holds until the program ends. */
gboolean alea_log_is_applied (AleaLog *self, const char *id);
void alea_log_set_applied (AleaLog *self, const char *id, gboolean is_applied);

/* Sets the "delivery" of the roll with this id, whenever it has an item. */
void alea_log_set_delivery (AleaLog *self, const char *roll_id, AleaDelivery delivery);
void alea_log_retry (AleaLog *self, AleaRollItem *item);

/* Calls @work on the writer's thread, in turn with the rolls. By the time of @callback, signals
 * have told of everything before it and of nothing after. Finishing gives what @work returned,
 * which
 * @free_result frees if nobody asks; NULL is a failure only if there is an error. */
typedef gpointer (*AleaLogWork) (AleaLogWriter *writer, GStrv arguments, GError **error);
void alea_log_run_async (AleaLog *self, AleaLogWork work, const char *const *arguments,
                         GDestroyNotify free_result, GAsyncReadyCallback callback, gpointer data);
gpointer alea_log_run_finish (AleaLog *self, GAsyncResult *result, GError **error);

/* Finishing that way gives the GHashTable of alea_log_writer_snapshot(). */
void alea_log_snapshot_async (AleaLog *self, GAsyncReadyCallback callback, gpointer data);

/* A message each for conflict copies, rolls that were put back and corrupt lines. Once dismissed,
 * the same lines are never told of again, and the same copies not in this run. */
GStrv alea_log_list_remarks (AleaLog *self);
void alea_log_dismiss_remarks (AleaLog *self);

/* The ids of the conflict copies that could be merged, less those that were dismissed. */
const char *const *alea_log_get_conflict_copies (AleaLog *self);

/* Merges them all. Finish with alea_log_run_finish(), which gives NULL. */
void alea_log_merge_copies_async (AleaLog *self, GAsyncReadyCallback callback, gpointer data);

/* Whether the last attempt to write failed. */
gboolean alea_log_has_unsaved (AleaLog *self);

/* A message for whatever else is not being read or saved. */
GStrv alea_log_list_problems (AleaLog *self);
