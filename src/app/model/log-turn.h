/* One turn on the log's queue: a roll, an event, some other work, or just a look at the files. */

#pragma once

#include "app/model/alea-log.h"

typedef struct
{
  /* At most one of the plan, the event and the work is set. */
  AleaPlan *plan;
  /* The dice of the table, or NULL. */
  AleaSource *faces;
  AleaEvent *event;
  AleaLogWork work;
  GStrv arguments;

  /* For a plan or an event, its AleaRollItem. */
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
