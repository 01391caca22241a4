/* The rolls that the window shows, oldest first, as a list model of AleaRollRow. It holds only
 * where each roll is in its file, so it can be a million long; a row is loaded when it is asked to.
 * The list grows at its start as a thread finds older rolls, and at its end as new ones are made.
 *
 * Signals: "progress" each time that the thread has found some or has finished; "row-loaded"; and
 * "unreadable" (AleaLogEntry, AleaLogFaults) for a line of the current log that does not load.
 */

#pragma once

#include "app/model/alea-roll-row.h"

#define ALEA_TYPE_ROLL_LIST (alea_roll_list_get_type ())
G_DECLARE_FINAL_TYPE (AleaRollList, alea_roll_list, ALEA, ROLL_LIST, GObject)

#define ALEA_MAX_SORTED_ROLLS 1000

/* A roll with a longer line, such as a million dice, is unpacked only when the user asks for it. */
#define ALEA_LARGE_ROLL_SIZE 2000000

typedef struct
{
  /* Without a filter, only the newest rolls are looked for at first. */
  AleaFilter *filter;
  gboolean spans_all_logs;
  /* Every row comes loaded, but there are at most ALEA_MAX_SORTED_ROLLS. */
  gboolean is_for_sorting;
  gboolean includes_events;
} AleaListOptions;

/* For AleaLog, which starts a list with a snapshot and then adds every later roll. */
AleaRollList *alea_roll_list_new (AleaItemRegistry *registry, const AleaListOptions *options);
void alea_roll_list_start (AleaRollList *self, GHashTable *snapshot, const char *log_id);
void alea_roll_list_add (AleaRollList *self, AleaRollItem *item, AleaRollItem *replaced);
void alea_roll_list_add_events (AleaRollList *self, const GPtrArray *items);

/* Stops looking, and drops the reference. */
void alea_roll_list_close (AleaRollList *self);

/* Loads another page of the newest rows, and keeps it loaded. Events are not counted, here or in
 * peeking. */
void alea_roll_list_load_older (AleaRollList *self);
guint alea_roll_list_count_at_hand (AleaRollList *self);

/* The item that is @depth rolls before the newest; NULL if there is none, or it is not loaded. */
AleaRollItem *alea_roll_list_peek (AleaRollList *self, guint depth);

/* Goes on back to the first roll. */
void alea_roll_list_find_all (AleaRollList *self);

/* The same, and in a long log the first few rolls begin the list at once, while those between are
 * still being found. */
void alea_roll_list_find_first (AleaRollList *self);

/* Whether the list begins with the first roll that it will ever have. */
gboolean alea_roll_list_has_first (AleaRollList *self);

gboolean alea_roll_list_is_searching (AleaRollList *self);

/* Whether there are no older rolls than those in the list. */
gboolean alea_roll_list_is_complete (AleaRollList *self);

/* How many rolls were made after the list. It keeps those in memory. */
guint alea_roll_list_count_new (AleaRollList *self);

/* The row has its item on return if that needs no reading. One that turns out corrupt is removed.
 * A large roll is read only if the user @insists; FALSE if it is not. */
gboolean alea_roll_list_load (AleaRollList *self, AleaRollRow *row, gboolean insists);
