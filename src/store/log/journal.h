/* The logs as a program that keeps running writes to them. What cannot be written waits and is
 * tried again; what others write is noticed. One thread at a time may use a journal. */

#pragma once

#include "store/log/logs.h"

typedef struct AleaJournal AleaJournal;

/* What has happened since it was last asked. */
typedef struct
{
  /* Set when the current log is another, or has changed by more than a few rolls. It is the log up
   * to the moment before the arrivals. */
  AleaLogFile *fresh;
  /* The AleaRecord that other programs added to it, oldest first. */
  GPtrArray *arrivals;
  /* The current log as it is now, if it has changed at all. */
  AleaLogFile *changed;

  GError *read_error;
  GError *write_error;
  /* Everything is written and synced. Until then, alea_journal_flush() should be called again. */
  gboolean is_settled;
} AleaNews;

void alea_news_clear (AleaNews *news);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaNews, alea_news_clear)

AleaJournal *alea_journal_new (void);

/* Waits until what was written is synced, and frees the journal. Fails if anything is lost. */
gboolean alea_journal_close (AleaJournal *journal, GError **error);

/* Looks at what others have done. It must come before anything below. */
void alea_journal_catch_up (AleaJournal *journal);

const char *alea_journal_get_current (const AleaJournal *journal);

/* The lines that wait for a log, or for the current one if @id is NULL, to append to. */
GString *alea_journal_edit (AleaJournal *journal, const char *id);

/* Writes what waits, and has it synced on another thread. */
void alea_journal_flush (AleaJournal *journal, AleaNews *news);

/* The logs that have lines waiting, in the form that logs.h takes. It also has the current log, as
 * far as the news have told of it. */
GHashTable *alea_journal_snapshot (AleaJournal *journal);

void alea_journal_switch (AleaJournal *journal, const char *id);

/* Starts a log and switches to it. */
void alea_journal_start (AleaJournal *journal, const char *name);

/* Moves a log to the folder "deleted", switches to the one used last, and returns where the file
 * went; that is an empty string if there was none. */
char *alea_journal_delete (AleaJournal *journal, const char *id, GError **error);

/* Brings it back and switches to it. */
gboolean alea_journal_undelete (AleaJournal *journal, const char *id, const char *grave,
                                GError **error);
