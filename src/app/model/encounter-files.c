#include "app/model/encounter-files.h"

#include "app/model/queue.h"
#include "app/model/watcher.h"
#include "store/encounters.h"
#include "json/text.h"

struct AleaEncounterFiles
{
  const AleaEncounterListener *listener;
  gpointer owner;

  AleaQueue *queue;
  /* Used by the queue alone. */
  AleaEncounterWriter *writer;
  /* Cancelled when this is freed. */
  GCancellable *lifetime;
  AleaWatcher *watcher;
  char *followed;

  /* The texts by id that wait for the queue to be free. */
  GHashTable *texts;
  guint n_turns;
};

/* One turn on the queue: writes, and then reads a file if it is asked to or if that has news. */
typedef struct
{
  AleaEncounterWriter *writer;
  GHashTable *texts;
  char *id;
  gboolean is_asked;

  GError *write_error;
  GError *read_error;
  AleaEncounter *encounter;
} Turn;

static GHashTable *
texts_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static void
turn_free (gpointer data)
{
  g_autofree Turn *turn = data;

  g_hash_table_unref (turn->texts);
  g_free (turn->id);
  g_clear_error (&turn->write_error);
  g_clear_error (&turn->read_error);
  g_clear_pointer (&turn->encounter, alea_encounter_free);
}

static void
put_text (gpointer id, gpointer text, gpointer writer)
{
  alea_encounter_writer_put (writer, id, g_strdup (text));
}

static void
take_turn (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Turn *turn = data;
  gboolean is_written;

  g_hash_table_foreach (turn->texts, put_text, turn->writer);
  is_written = alea_encounter_writer_flush (turn->writer, &turn->write_error);
  if (turn->is_asked ||
      (is_written && turn->id != NULL && alea_encounter_writer_has_news (turn->writer, turn->id)))
    turn->encounter = alea_encounter_writer_open (turn->writer, turn->id, &turn->read_error);
  g_task_return_boolean (task, TRUE);
}

static void queue_turn (AleaEncounterFiles *files, const char *asked);

static void
turn_taken_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  Turn *turn = g_task_get_task_data (G_TASK (result));
  AleaEncounterFiles *files = data;
  gboolean is_overtaken;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;

  files->n_turns--;
  is_overtaken = files->n_turns > 0 || g_hash_table_size (files->texts) > 0;
  if (turn->write_error != NULL && files->watcher != NULL)
    alea_watcher_remind (files->watcher, TRUE);
  files->listener->written (files->owner, turn->write_error);

  if ((turn->encounter != NULL || turn->read_error != NULL) &&
      (turn->is_asked || (!is_overtaken && g_strcmp0 (turn->id, files->followed) == 0)))
    files->listener->opened (files->owner, turn->id, g_steal_pointer (&turn->encounter),
                             turn->read_error, !turn->is_asked);
  if (files->n_turns == 0 && g_hash_table_size (files->texts) > 0)
    queue_turn (files, NULL);
}

static void
queue_turn (AleaEncounterFiles *files, const char *asked)
{
  g_autoptr (GTask) task = g_task_new (NULL, files->lifetime, turn_taken_cb, files);
  Turn turn = { files->writer, files->texts, g_strdup (asked ? asked : files->followed),
                asked != NULL };

  files->texts = texts_new ();
  files->n_turns++;
  g_task_set_task_data (task, g_memdup2 (&turn, sizeof turn), turn_free);
  alea_queue_run (files->queue, task, take_turn);
}

static void
changed_cb (gpointer files)
{
  queue_turn (files, NULL);
}

void
alea_encounter_files_save (AleaEncounterFiles *files, const char *id, char *text)
{
  g_hash_table_replace (files->texts, g_strdup (id), text);
  if (files->n_turns == 0)
    queue_turn (files, NULL);
}

void
alea_encounter_files_open (AleaEncounterFiles *files, const char *id)
{
  queue_turn (files, id);
}

void
alea_encounter_files_follow (AleaEncounterFiles *files, const char *id)
{
  alea_replace_text (&files->followed, id);
  if (files->watcher == NULL && id != NULL)
    files->watcher =
        alea_watcher_new ((const char *[]){ ALEA_ENCOUNTERS_FOLDER, NULL }, changed_cb, files);
}

static void
list_entries (GTask *task, gpointer object, gpointer writer, GCancellable *cancellable)
{
  g_task_return_pointer (task, alea_encounter_writer_list (writer),
                         (GDestroyNotify)g_ptr_array_unref);
}

void
alea_encounter_files_list (AleaEncounterFiles *files, GTask *task)
{
  if (g_hash_table_size (files->texts) > 0)
    queue_turn (files, NULL);
  g_task_set_task_data (task, files->writer, NULL);
  alea_queue_run (files->queue, task, list_entries);
}

AleaEncounterFiles *
alea_encounter_files_new (const AleaEncounterListener *listener, gpointer owner)
{
  AleaEncounterFiles files = {
    .listener = listener,
    .owner = owner,
    .queue = alea_queue_new (),
    .writer = alea_encounter_writer_new (),
    .lifetime = g_cancellable_new (),
    .texts = texts_new (),
  };

  return g_memdup2 (&files, sizeof files);
}

void
alea_encounter_files_free (AleaEncounterFiles *files)
{
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (files->lifetime);
  g_clear_pointer (&files->watcher, alea_watcher_free);
  alea_queue_free (files->queue);
  g_hash_table_foreach (files->texts, put_text, files->writer);
  if (!alea_encounter_writer_flush (files->writer, &error))
    g_printerr ("%s\n", error->message);

  alea_encounter_writer_free (files->writer);
  g_object_unref (files->lifetime);
  g_hash_table_unref (files->texts);
  g_free (files->followed);
  g_free (files);
}
