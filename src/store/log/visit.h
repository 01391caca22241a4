/* Every record of one log or of all of them, oldest first. It runs on any thread, in memory that
 * does not grow with the log. */

#pragma once

#include <gio/gio.h>

#include "play/record.h"
#include "store/log/faults.h"
#include "store/log/filter.h"

/* Called often, on the thread that does the work. */
typedef void (*AleaProgressFunc) (double fraction, gpointer data);

/* Any field may be left out. */
typedef struct
{
  /* NULL for every log. */
  const char *log_id;
  AleaFilter *filter;
  gboolean includes_private;
  /* These two are for exports. A veiled roll or event is otherwise as the table may see it. */
  gboolean includes_events;
  gboolean is_unveiled;
  /* See logs.h. */
  GHashTable *unsaved;

  GCancellable *cancellable;
  AleaProgressFunc progress;
  gpointer progress_data;
} AleaSelection;

typedef struct
{
  /* A roll and the amendments that replace it count as one, here and below. */
  guint n_rolls;
  /* What was left out. */
  guint n_private;
  AleaLogFaults faults;
  /* Rolls that a corrupt mark may have been about, and where one such is. */
  guint n_withheld;
  const char *lost_mark;
} AleaVisitCounts;

/* What corrupt lines have cost, for people; NULL if nothing. */
char *alea_visit_counts_describe_faults (const AleaVisitCounts *counts);

/* @log_name is NULL for a log that has none. */
typedef gboolean (*AleaVisitFunc) (AleaRecord *record, const char *log_name, gpointer data,
                                   GError **error);

/* Calls @visit until it fails. Superseded records are visited too. A roll that is there several
 * times is visited once, and is private if it is so in any log. @counts may be NULL. */
gboolean alea_logs_visit (const AleaSelection *selection, AleaVisitFunc visit, gpointer data,
                          AleaVisitCounts *counts, GError **error);

/* A record or else an event. */
typedef struct
{
  AleaRecord *record;
  AleaEvent *event;
  const char *log_name;
  /* A later amendment takes the record's place. */
  gboolean is_replaced;
} AleaVisited;

/* The same with the events, if the selection includes them. */
typedef gboolean (*AleaVisitedFunc) (const AleaVisited *visited, gpointer data, GError **error);
gboolean alea_logs_visit_lines (const AleaSelection *selection, AleaVisitedFunc visit,
                                gpointer data, AleaVisitCounts *counts, GError **error);
