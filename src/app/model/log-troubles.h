/* What has gone wrong with the logs, and which of it the user has dismissed. */

#pragma once

#include "store/log/faults.h"
#include "store/log/info.h"
#include "store/log/writer.h"

typedef struct
{
  char *read_fault;
  char *write_fault;
  /* The ids of those that were not dismissed. */
  GStrv conflict_copies;

  /*< private >*/
  GHashTable *failures;
  guint n_rolls_put_back;
  GHashTable *dismissed_copies;
} AleaLogTroubles;

void alea_log_troubles_init (AleaLogTroubles *troubles);
void alea_log_troubles_clear (AleaLogTroubles *troubles);

/* These two return whether there is anything new to tell. @conflict_copies is NULL if they were not
 * looked for, and @offset is that of a line that looked like a roll and did not load. */
gboolean alea_log_troubles_note_news (AleaLogTroubles *troubles, const AleaLogNews *news,
                                      GStrv conflict_copies);
gboolean alea_log_troubles_note_line (AleaLogTroubles *troubles, gint64 offset,
                                      const AleaLogFaults *faults);

/* @info is that of the current log, or NULL. The first gives NULL if no line is corrupt. */
char *alea_log_troubles_describe_faults (const AleaLogTroubles *troubles, const AleaLogInfo *info);
GStrv alea_log_troubles_list_remarks (const AleaLogTroubles *troubles, const AleaLogInfo *info);
GStrv alea_log_troubles_list_problems (const AleaLogTroubles *troubles);

void alea_log_troubles_dismiss (AleaLogTroubles *troubles);
