/* One turn on the log's queue: a roll, some events, some other work, or just a look at the files.
 */

#pragma once

#include "app/model/alea-log.h"

typedef struct
{
  /* At most one of the plan, the events and the work is set. */
  AleaPlan *plan;
  /* The dice of the table, or NULL. */
  AleaSource *faces;
  GPtrArray *events;
  AleaLogWork work;
  GStrv arguments;

  /* For a plan its AleaRollItem, and for events a GPtrArray of theirs. */
  gpointer result;
  GDestroyNotify free_result;
  GError *error;
  AleaLogNews news;
  /* An AleaRollItem for each of its arrivals. */
  GPtrArray *arrivals;
  /* Looked for only by other work, as play must be quick. */
  GStrv conflict_copies;
} AleaLogTurn;

void alea_log_turn_free (AleaLogTurn *turn);

/* On the queue's thread. */
void alea_log_turn_take (AleaLogTurn *turn, AleaLogWriter *writer, AleaSource *source);

/* Each of these is an AleaLogWork. The first gives a snapshot, and the others nothing. A mark takes
 * the ids of a log and a roll, and any third text to make it private, and the next likewise; then
 * one takes a log's id, and a merge those of the copies. */
gpointer alea_work_snapshot (AleaLogWriter *writer, GStrv arguments, GError **error);
gpointer alea_work_mark (AleaLogWriter *writer, GStrv arguments, GError **error);
gpointer alea_work_note_applied (AleaLogWriter *writer, GStrv arguments, GError **error);
gpointer alea_work_note_faults_seen (AleaLogWriter *writer, GStrv arguments, GError **error);
gpointer alea_work_merge_copies (AleaLogWriter *writer, GStrv arguments, GError **error);
gpointer alea_work_tidy_up (AleaLogWriter *writer, GStrv arguments, GError **error);
