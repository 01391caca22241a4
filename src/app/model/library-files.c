#include "app/model/library-files.h"

#include <glib/gi18n.h>

#include "app/model/queue.h"
#include "app/model/watcher.h"
#include "store/library/sheets.h"

/* Edits such as keystrokes are saved as one when they pause, or else once they have gone on. */
#define PAUSE_MILLISECONDS 200
#define LONGEST_BURST (800 * G_TIME_SPAN_MILLISECOND)

struct AleaLibraryFiles
{
  const AleaLibraryListener *listener;
  gpointer owner;
  /* NULL once closed. */
  AleaQueue *queue;
  AleaWatcher *watcher;
  /* Used by the queue alone. */
  AleaLibraryWriter *writer;

  /* What has been edited and is not on the queue yet: a set of ids, and the aliases. */
  GHashTable *edited;
  gboolean are_aliases_edited;
  guint saving;
  gint64 burst_start;
  /* Each Turn that is on the queue. */
  GQueue turns;

  GStrv read_faults; /* NULL until loaded */
  char *write_fault;
};

/* One turn on the queue: writes what is given and what still waits, then looks for changes. */
typedef struct
{
  AleaLibraryWriter *writer;
  /* May be NULL. */
  AleaStoredSheet *opened;
  /* As alea_library_writer_put() takes them. */
  GPtrArray *ids;
  GPtrArray *texts;
  GError *error;
  AleaLibraryNews news;
} Turn;

static void
turn_free (gpointer data)
{
  Turn *turn = data;

  alea_stored_sheet_free (turn->opened);
  g_ptr_array_unref (turn->ids);
  g_ptr_array_unref (turn->texts);
  g_clear_error (&turn->error);
  alea_library_news_clear (&turn->news);
  g_free (turn);
}

static void
take_turn (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Turn *turn = data;

  if (turn->opened != NULL)
    alea_library_writer_follow (turn->writer, turn->opened);
  for (guint i = 0; i < turn->ids->len; i++)
    alea_library_writer_put (turn->writer, turn->ids->pdata[i], turn->texts->pdata[i]);
  alea_library_writer_flush (turn->writer, &turn->error);
  alea_library_writer_look (turn->writer, &turn->news);
  g_task_return_boolean (task, TRUE);
}

static void
turn_taken_cb (GObject *owner, GAsyncResult *result, gpointer data)
{
  Turn *turn = g_task_get_task_data (G_TASK (result));
  AleaLibraryFiles *files = data;
  gboolean is_first = !alea_library_files_are_loaded (files);

  g_queue_remove (&files->turns, turn);
  if (files->queue == NULL)
    return;

  g_strfreev (files->read_faults);
  files->read_faults = g_steal_pointer (&turn->news.faults);
  g_free (files->write_fault);
  files->write_fault =
      turn->error ? g_strdup_printf (_ ("Changes are not being saved. %s"), turn->error->message)
                  : NULL;
  if (turn->error != NULL)
    alea_watcher_remind (files->watcher, TRUE);
  files->listener->looked (files->owner, &turn->news, is_first);
}

static void
add_text (const AleaLibraryFiles *files, Turn *turn, const char *id)
{
  g_ptr_array_add (turn->ids, g_strdup (id));
  g_ptr_array_add (turn->texts, files->listener->to_text (files->owner, id));
}

/* Takes @opened. The task keeps the owner alive, and with it @files. */
static void
queue_turn_with (AleaLibraryFiles *files, AleaStoredSheet *opened)
{
  g_autoptr (GTask) task = g_task_new (files->owner, NULL, turn_taken_cb, files);
  Turn turn = { files->writer, opened, g_ptr_array_new_with_free_func (g_free),
                g_ptr_array_new () };
  GHashTableIter iter;
  gpointer id;

  for (g_hash_table_iter_init (&iter, files->edited); g_hash_table_iter_next (&iter, &id, NULL);)
    add_text (files, &turn, id);
  if (files->are_aliases_edited)
    add_text (files, &turn, NULL);

  g_hash_table_remove_all (files->edited);
  files->are_aliases_edited = FALSE;
  g_clear_handle_id (&files->saving, g_source_remove);
  g_task_set_task_data (task, g_memdup2 (&turn, sizeof turn), turn_free);
  g_queue_push_tail (&files->turns, g_task_get_task_data (task));
  alea_queue_run (files->queue, task, take_turn);
}

static void
queue_turn (gpointer files)
{
  queue_turn_with (files, NULL);
}

/* Our own writes are noticed too, and must not make the next one come sooner. */
static void
changed_cb (gpointer files)
{
  if (((AleaLibraryFiles *)files)->saving == 0)
    queue_turn (files);
}

AleaSheet *
alea_library_files_open (AleaLibraryFiles *files, const char *id)
{
  AleaStoredSheet *opened = files->queue ? alea_sheets_open (id, NULL) : NULL;
  AleaSheet *sheet = opened ? g_steal_pointer (&opened->sheet) : NULL;

  if (opened != NULL)
    queue_turn_with (files, opened);
  return sheet;
}

void
alea_library_files_note_edit (AleaLibraryFiles *files, const char *id)
{
  gint64 now = g_get_monotonic_time ();

  if (id != NULL)
    g_hash_table_add (files->edited, g_strdup (id));
  else
    files->are_aliases_edited = TRUE;

  if (files->saving == 0)
    files->burst_start = now;
  if (files->queue == NULL || now - files->burst_start > LONGEST_BURST)
    return;

  g_clear_handle_id (&files->saving, g_source_remove);
  files->saving = g_timeout_add_once (PAUSE_MILLISECONDS, queue_turn, files);
}

void
alea_library_files_save_now (AleaLibraryFiles *files)
{
  if (files->saving != 0)
    queue_turn (files);
}

gboolean
alea_library_files_is_edited (const AleaLibraryFiles *files, const char *id)
{
  for (const GList *link = files->turns.head; link != NULL; link = link->next)
    for (guint i = 0; i < ((const Turn *)link->data)->ids->len; i++)
      if (g_strcmp0 (((const Turn *)link->data)->ids->pdata[i], id) == 0)
        return TRUE;
  return id ? g_hash_table_contains (files->edited, id) : files->are_aliases_edited;
}

gboolean
alea_library_files_are_loaded (const AleaLibraryFiles *files)
{
  return files->read_faults != NULL;
}

gboolean
alea_library_files_have_unsaved (const AleaLibraryFiles *files)
{
  return files->write_fault != NULL;
}

void
alea_library_files_add_problems (const AleaLibraryFiles *files, GStrvBuilder *problems)
{
  if (files->write_fault != NULL)
    g_strv_builder_add (problems, files->write_fault);
  if (files->read_faults != NULL)
    g_strv_builder_addv (problems, (const char **)files->read_faults);
}

AleaLibraryFiles *
alea_library_files_new (const AleaLibraryListener *listener, gpointer owner)
{
  AleaLibraryFiles *files = g_new0 (AleaLibraryFiles, 1);

  files->listener = listener;
  files->owner = owner;
  files->queue = alea_queue_new ();
  files->writer = alea_library_writer_new ();
  files->edited = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  files->watcher =
      alea_watcher_new ((const char *[]){ ".", "sheets", "games", NULL }, changed_cb, files);
  queue_turn (files);
  return files;
}

void
alea_library_files_close (AleaLibraryFiles *files)
{
  g_autoptr (GError) error = NULL;

  alea_library_files_save_now (files);
  g_clear_pointer (&files->watcher, alea_watcher_free);
  g_clear_pointer (&files->queue, alea_queue_free);
  if (!alea_library_writer_flush (files->writer, &error))
    g_printerr ("%s\n", error->message);
}

void
alea_library_files_free (AleaLibraryFiles *files)
{
  g_queue_clear (&files->turns);
  g_hash_table_unref (files->edited);
  alea_library_writer_free (files->writer);
  g_strfreev (files->read_faults);
  g_free (files->write_fault);
  g_free (files);
}
