/* The lines of a log that could not be read. */

#pragma once

#include "play/event.h"
#include "play/record.h"
#include "store/log/scanner.h"

typedef struct
{
  guint n_lines;
  /* Causes that the user can do something about. */
  gboolean has_other_encoding;
  gboolean has_newer_version;
} AleaLogFaults;

/* Counts @line, unless it may be a torn write. */
void alea_log_faults_add (AleaLogFaults *faults, const AleaLogLine *line);
void alea_log_faults_merge (AleaLogFaults *faults, const AleaLogFaults *more);

/* For people; NULL if there are none. */
char *alea_log_faults_describe (const AleaLogFaults *faults);

/* The record on a line that looks like one, or NULL after counting it in @faults. */
AleaRecord *alea_log_line_load (const AleaLogLine *line, AleaLogFaults *faults);

/* The same for an event. One of a kind that a later release added is NULL and no fault. */
AleaEvent *alea_log_line_load_event (const AleaLogLine *line, AleaLogFaults *faults);
