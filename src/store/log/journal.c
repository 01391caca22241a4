#include "store/log/journal.h"

#include <errno.h>
#include <stdio.h>

#include "store/files.h"
#include "store/history.h"
#include "store/log/faults.h"
#include "store/log/notes.h"
#include "store/log/peek.h"
#include "store/sheet-store.h"

/* When others add more than this at once, reading the log's end afresh is quicker. */
#define MAX_ARRIVALS_SIZE 65536

typedef struct
{
  gint64 start;
  gint64 end;
} Range;

struct AleaJournal
{
  char *current;
  gboolean is_current_unsaved;
  /* A GString for each id. */
  GHashTable *unsaved;

  /* The current log as it was last looked at, and this journal's own writes beyond that. */
  AleaLogFile *seen;
  guint64 seen_fingerprint;
  GArray *own_ranges;
  AleaNews news;
  gboolean has_changed;

  GThreadPool *syncer;
  GMutex mutex;
  /* Under the mutex. */
  GHashTable *unsynced_paths;
  GError *sync_error;
  gboolean is_syncing;
};

void
alea_news_clear (AleaNews *news)
{
  g_clear_pointer (&news->fresh, alea_log_file_unref);
  g_clear_pointer (&news->arrivals, g_ptr_array_unref);
  g_clear_pointer (&news->changed, alea_log_file_unref);
  g_clear_error (&news->read_error);
  g_clear_error (&news->write_error);
}

/* Syncing */

/* Goes on until nothing is left or something fails, which the next flush tries again. */
static void
sync_paths (gpointer data, gpointer unused)
{
  AleaJournal *journal = data;
  GError *error = NULL;

  g_mutex_lock (&journal->mutex);
  while (error == NULL && g_hash_table_size (journal->unsynced_paths) > 0)
    {
      GHashTableIter iter;
      gpointer path;

      g_hash_table_iter_init (&iter, journal->unsynced_paths);
      g_hash_table_iter_next (&iter, &path, NULL);
      g_hash_table_iter_steal (&iter);

      g_mutex_unlock (&journal->mutex);
      alea_history_sync (path, &error);
      g_mutex_lock (&journal->mutex);

      if (error != NULL)
        g_hash_table_add (journal->unsynced_paths, path);
      else
        g_free (path);
    }

  g_clear_error (&journal->sync_error);
  journal->sync_error = error;
  journal->is_syncing = FALSE;
  g_mutex_unlock (&journal->mutex);
}

static void
start_syncing (AleaJournal *journal, AleaNews *news)
{
  g_mutex_lock (&journal->mutex);
  if (!journal->is_syncing && g_hash_table_size (journal->unsynced_paths) > 0)
    {
      journal->is_syncing = TRUE;
      g_thread_pool_push (journal->syncer, journal, NULL);
    }
  if (news->write_error == NULL && journal->sync_error != NULL)
    news->write_error = g_error_copy (journal->sync_error);
  news->is_settled = news->write_error == NULL && !journal->is_syncing;
  g_mutex_unlock (&journal->mutex);
}

/* Reading what others wrote */

static AleaLogFile *
open_log (AleaJournal *journal, const char *id, GError **error)
{
  g_autofree char *path = alea_logs_dup_path (id);

  return alea_log_file_open (id, path, g_hash_table_lookup (journal->unsaved, id), error);
}

static gboolean
take_arrival (const AleaLogLine *line, gpointer arrivals, GError **error)
{
  AleaLogFaults faults = { 0 };
  AleaRecord *record = NULL;
  AleaPeek peek;

  /* Anything but a plain new roll may change what came before it. */
  alea_peek (line->slice, &peek);
  if (peek.kind == ALEA_LINE_ROLL && peek.amends.text == NULL &&
      (record = alea_log_line_load (line, &faults)) != NULL)
    g_ptr_array_add (arrivals, record);
  return record != NULL || peek.kind == ALEA_LINE_NAME || peek.kind == ALEA_LINE_UNKNOWN;
}

/* FALSE if the log has to be read afresh. */
static gboolean
read_arrivals (AleaJournal *journal, AleaLogFile *file)
{
  gint64 start = journal->seen->stored_size;

  if (alea_log_file_fingerprint (file, start) != journal->seen_fingerprint)
    return FALSE;

  for (guint i = 0; i <= journal->own_ranges->len; i++)
    {
      Range own = i < journal->own_ranges->len ? g_array_index (journal->own_ranges, Range, i)
                                               : (Range){ file->stored_size, file->stored_size };
      g_auto (AleaScanner) scanner = { 0 };

      if (own.start < start || own.start - start > MAX_ARRIVALS_SIZE || own.end > file->stored_size)
        return FALSE;

      journal->has_changed |= own.start > start;
      alea_scanner_init (&scanner, file, start, own.start, ALEA_OLDEST_FIRST);
      if (!alea_scanner_for_each (&scanner, NULL, take_arrival, journal->news.arrivals, NULL))
        return FALSE;
      start = own.end;
    }
  return TRUE;
}

static void
look_at_current (AleaJournal *journal)
{
  g_autoptr (AleaLogFile) file = NULL;
  AleaNews *news = &journal->news;

  g_clear_error (&news->read_error);
  if (news->arrivals == NULL)
    news->arrivals = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_record_unref);

  /* A log that cannot be read shows only the rolls that wait for it. */
  if ((file = open_log (journal, journal->current, &news->read_error)) == NULL)
    file = alea_log_file_open (journal->current, "",
                               g_hash_table_lookup (journal->unsaved, journal->current), NULL);

  if (journal->seen == NULL || !g_str_equal (journal->seen->id, file->id) ||
      !read_arrivals (journal, file))
    {
      g_clear_pointer (&news->fresh, alea_log_file_unref);
      news->fresh = alea_log_file_ref (file);
      g_ptr_array_set_size (news->arrivals, 0);
      journal->has_changed = TRUE;
    }

  g_clear_pointer (&journal->seen, alea_log_file_unref);
  journal->seen = alea_log_file_ref (file);
  journal->seen_fingerprint = alea_log_file_fingerprint (file, file->stored_size);
  g_array_set_size (journal->own_ranges, 0);
}

void
alea_journal_catch_up (AleaJournal *journal)
{
  if (!journal->is_current_unsaved)
    {
      g_free (journal->current);
      journal->current = alea_logs_dup_current ();
    }
  look_at_current (journal);
}

const char *
alea_journal_get_current (const AleaJournal *journal)
{
  return journal->current;
}

GHashTable *
alea_journal_snapshot (AleaJournal *journal)
{
  GHashTable *files =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify)alea_log_file_unref);
  GHashTableIter iter;
  gpointer id;

  for (g_hash_table_iter_init (&iter, journal->unsaved); g_hash_table_iter_next (&iter, &id, NULL);)
    {
      AleaLogFile *file = open_log (journal, id, NULL);

      if (file != NULL)
        g_hash_table_replace (files, file->id, file);
    }

  if (journal->news.read_error == NULL || journal->seen->size > 0)
    g_hash_table_replace (files, journal->seen->id, alea_log_file_ref (journal->seen));
  return files;
}

/* Writing */

GString *
alea_journal_edit (AleaJournal *journal, const char *id)
{
  GString *lines = g_hash_table_lookup (journal->unsaved, id ? id : journal->current);

  if (lines == NULL)
    g_hash_table_insert (journal->unsaved, g_strdup (id ? id : journal->current),
                         lines = g_string_new (NULL));
  journal->has_changed = TRUE;
  return lines;
}

static gboolean
write_lines (AleaJournal *journal, const char *id, const GString *lines, GError **error)
{
  g_autofree char *path = alea_logs_dup_path (id);
  Range range;

  if (!alea_history_append_and_tell (path, lines, &range.end, error))
    return FALSE;

  range.start = range.end - (gint64)lines->len;
  if (g_strcmp0 (id, journal->current) == 0)
    g_array_append_val (journal->own_ranges, range);

  g_mutex_lock (&journal->mutex);
  g_hash_table_add (journal->unsynced_paths, g_steal_pointer (&path));
  g_mutex_unlock (&journal->mutex);
  return TRUE;
}

static gboolean
write_unsaved (AleaJournal *journal, GError **error)
{
  GError *first = NULL;
  GHashTableIter iter;
  gpointer lines;
  gpointer id;

  for (g_hash_table_iter_init (&iter, journal->unsaved);
       g_hash_table_iter_next (&iter, &id, &lines);)
    if (write_lines (journal, id, lines, first ? NULL : &first))
      g_hash_table_iter_remove (&iter);

  if (journal->is_current_unsaved)
    journal->is_current_unsaved = !alea_logs_set_current (journal->current, first ? NULL : &first);

  if (first != NULL)
    g_propagate_error (error, first);
  return first == NULL;
}

void
alea_journal_flush (AleaJournal *journal, AleaNews *news)
{
  *news = journal->news;
  journal->news = (AleaNews){ 0 };

  write_unsaved (journal, &news->write_error);
  start_syncing (journal, news);
  if (journal->has_changed && (news->changed = open_log (journal, journal->current, NULL)) == NULL)
    news->changed = alea_log_file_ref (journal->seen);
  journal->has_changed = FALSE;
}

/* Managing logs */

void
alea_journal_switch (AleaJournal *journal, const char *id)
{
  char *copy = g_strdup (id);

  g_free (journal->current);
  journal->current = copy;
  journal->is_current_unsaved = TRUE;
  look_at_current (journal);
}

void
alea_journal_start (AleaJournal *journal, const char *name)
{
  g_autofree char *id = alea_sheet_store_make_id (name);

  alea_note_name (name, alea_journal_edit (journal, id));
  alea_journal_switch (journal, id);
}

char *
alea_journal_delete (AleaJournal *journal, const char *id, GError **error)
{
  g_autofree char *path = alea_logs_dup_path (id);
  const char *next = ALEA_DEFAULT_LOG;
  g_autoptr (GPtrArray) logs = NULL;
  char *grave;

  /* Otherwise undoing could not bring back the rolls that wait. */
  if (!write_unsaved (journal, error) || (logs = alea_logs_list (NULL, NULL, error)) == NULL)
    return NULL;

  grave =
      g_file_test (path, G_FILE_TEST_EXISTS) ? alea_set_file_aside (path, error) : g_strdup ("");
  if (grave == NULL)
    return NULL;

  for (guint i = logs->len; i-- > 0;)
    if (!g_str_equal (((AleaLogInfo *)logs->pdata[i])->id, id))
      next = ((AleaLogInfo *)logs->pdata[i])->id;
  alea_log_info_forget (id);
  alea_journal_switch (journal, next);
  return grave;
}

gboolean
alea_journal_undelete (AleaJournal *journal, const char *id, const char *grave, GError **error)
{
  g_autofree char *path = alea_logs_dup_path (id);
  g_autofree char *other_id = NULL;

  /* Rolls made since may have started a new file in its place. */
  if (grave[0] != '\0' &&
      (g_file_test (path, G_FILE_TEST_EXISTS) || g_hash_table_contains (journal->unsaved, id)))
    {
      id = other_id = alea_sheet_store_make_id (id);
      g_free (path);
      path = alea_logs_dup_path (id);
    }

  if (grave[0] != '\0' && rename (grave, path) < 0)
    return alea_fail_writing (error, path, errno);
  alea_journal_switch (journal, id);
  return TRUE;
}

static void
free_lines (gpointer lines)
{
  g_string_free (lines, TRUE);
}

AleaJournal *
alea_journal_new (void)
{
  AleaJournal *journal = g_new0 (AleaJournal, 1);

  journal->unsaved = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_lines);
  journal->own_ranges = g_array_new (FALSE, FALSE, sizeof (Range));
  journal->syncer = g_thread_pool_new (sync_paths, NULL, 1, FALSE, NULL);
  journal->unsynced_paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_mutex_init (&journal->mutex);
  return journal;
}

gboolean
alea_journal_close (AleaJournal *journal, GError **error)
{
  gboolean is_saved;

  g_thread_pool_free (journal->syncer, FALSE, TRUE);
  is_saved = write_unsaved (journal, error);
  sync_paths (journal, NULL);
  if (is_saved && journal->sync_error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&journal->sync_error));
      is_saved = FALSE;
    }

  alea_news_clear (&journal->news);
  g_clear_pointer (&journal->seen, alea_log_file_unref);
  g_clear_error (&journal->sync_error);
  g_hash_table_unref (journal->unsynced_paths);
  g_hash_table_unref (journal->unsaved);
  g_array_unref (journal->own_ranges);
  g_mutex_clear (&journal->mutex);
  g_free (journal->current);
  g_free (journal);
  return is_saved;
}
