/* Finds the rolls that a list shows, newest first, without parsing them. A roll that an amendment
 * supersedes is left out, and so is one that was found before. One thread at a time may use a
 * reader. */

#pragma once

#include "play/record.h"
#include "store/log/faults.h"
#include "store/log/filter.h"

typedef struct
{
  gint64 offset;
  /* Of the line, which tells one roll from every other. */
  guint64 digest;
  guint32 length;
  guint is_private : 1;
  guint is_event : 1;
  guint is_applied : 1;
  /* Left to the caller, who may mix the entries of several logs. */
  guint source : 29;
} AleaLogEntry;

typedef struct AleaLogReader AleaLogReader;

AleaLogReader *alea_log_reader_new (AleaLogFile *file, AleaFilter *filter);
void alea_log_reader_free (AleaLogReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaLogReader, alea_log_reader_free)

/* Before any reading: keeps to the lines within the first @size bytes. It then knows nothing of
 * later marks and amendments. */
void alea_log_reader_keep_to_start (AleaLogReader *reader, gsize size);

/* Finds events too from now on. */
void alea_log_reader_include_events (AleaLogReader *reader);

/* Goes on with another log. Rolls that were found or superseded so far stay out. */
void alea_log_reader_move_on (AleaLogReader *reader, AleaLogFile *file);

/* Appends at most @most AleaLogEntry. It returns after a moment even if it has found none, so that
 * the caller can show what there is, or give up. */
gboolean alea_log_reader_read (AleaLogReader *reader, guint most, GArray *entries, GError **error);
gboolean alea_log_reader_is_done (const AleaLogReader *reader);

/* NULL, without an error, if the line turns out corrupt; it is then counted in @faults. */
AleaRecord *alea_log_entry_load (const AleaLogEntry *entry, const AleaLogFile *file,
                                 AleaLogFaults *faults, GError **error);

AleaEvent *alea_log_entry_load_event (const AleaLogEntry *entry, const AleaLogFile *file,
                                      AleaLogFaults *faults);
