/* The part of an AleaRollList that runs on a thread: it goes back through one log or all of them,
 * a step at a time. */

#pragma once

#include <gio/gio.h>

#include "store/log/file.h"
#include "store/log/filter.h"

typedef struct AleaRollSearch AleaRollSearch;

/* A log in which something was found. */
typedef struct
{
  AleaLogFile *file;
  /* NULL for the log that the search starts with. */
  char *title;
} AleaFoundLog;

void alea_found_log_free (AleaFoundLog *log);

typedef struct
{
  /* Newest first. Their `source` counts the logs of this step and the earlier ones, from 0. */
  GArray *entries;
  GPtrArray *logs;
  /* If asked for, an AleaRollItem for each entry; corrupt ones are left out of both. */
  GPtrArray *items;
  gboolean is_last;
} AleaSearchStep;

void alea_search_step_free (AleaSearchStep *step);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaSearchStep, alea_search_step_free)

/* @snapshot is from alea_log_snapshot_async(). */
AleaRollSearch *alea_roll_search_new (GHashTable *snapshot, const char *log_id, AleaFilter *filter,
                                      gboolean spans_all_logs, gboolean includes_events);
void alea_roll_search_free (AleaRollSearch *search);

/* Finds at most @most more. It returns as soon as it has the very first, and later a few times a
 * second. */
AleaSearchStep *alea_roll_search_step (AleaRollSearch *search, guint most, gboolean loads_items,
                                       GCancellable *cancellable);

/* The AleaRollItem of the first few lines of a log, oldest first, as they were before any later
 * mark or amendment. */
GPtrArray *alea_load_oldest_rolls (AleaLogFile *file, gboolean includes_events);
