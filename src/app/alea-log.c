#include "app/alea-log.h"

#include <glib/gi18n.h>

#include "app/history/alea-log-tail.h"
#include "app/history/watcher.h"
#include "app/queue.h"
#include "store/log/notes.h"

/* The list reads older rolls from the file, so a long game need not keep them in memory. */
#define MAX_ITEMS 200

struct _AleaLog
{
  GObject parent_instance;

  /* NULL once closed. */
  AleaQueue *queue;
  AleaWatcher *watcher;
  /* Used by the queue alone. */
  AleaJournal *journal;
  AleaSource *source;

  char *id;
  /* NULL until the log has been opened. */
  AleaLogTail *tail;
  /* What was known before it was last read afresh, so that the title does not blink. */
  AleaLogTail *earlier_tail;
  GListStore *items;
  AleaItemRegistry *registry;

  char *read_fault;
  char *write_fault;
};

G_DEFINE_FINAL_TYPE (AleaLog, alea_log, G_TYPE_OBJECT)

enum
{
  ADDED,
  ROLLED,
  RESET,
  INFO_CHANGED,
  PROBLEMS_CHANGED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

/* One turn on the queue: a roll, some other work, or just a look at the files. */
typedef struct
{
  AleaRequest *request;
  gboolean is_private;
  AleaJournalFunc work;
  GStrv arguments;

  gpointer result;
  GDestroyNotify free_result;
  GError *error;
  AleaNews news;
  /* An AleaRollItem for each of its arrivals. */
  GPtrArray *arrivals;
} Turn;

static void
turn_free (gpointer data)
{
  Turn *turn = data;

  g_clear_pointer (&turn->request, alea_request_free);
  g_strfreev (turn->arguments);
  if (turn->result != NULL && turn->free_result != NULL)
    turn->free_result (turn->result);
  g_clear_error (&turn->error);
  alea_news_clear (&turn->news);
  g_clear_pointer (&turn->arrivals, g_ptr_array_unref);
  g_free (turn);
}

/* On the queue */

static AleaRollItem *
roll (AleaLog *self, Turn *turn)
{
  g_autoptr (AleaRecord) record = alea_request_roll (turn->request, self->source, &turn->error);
  AleaRollItem *item;
  GString *lines;

  if (record == NULL)
    return NULL;

  lines = alea_journal_edit (self->journal, NULL);
  item = alea_roll_item_store (record, alea_journal_get_current (self->journal), lines);
  alea_roll_item_set_private (item, turn->is_private);
  if (turn->is_private)
    alea_note_mark (record->id, TRUE, lines);
  return item;
}

static void
take_turn (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  AleaLog *self = object;
  Turn *turn = data;

  alea_journal_catch_up (self->journal);
  if (turn->request != NULL)
    turn->result = roll (self, turn);
  else if (turn->work != NULL)
    turn->result = turn->work (self->journal, turn->arguments, &turn->error);
  alea_journal_flush (self->journal, &turn->news);

  turn->arrivals = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < turn->news.arrivals->len; i++)
    g_ptr_array_add (turn->arrivals,
                     alea_roll_item_store (turn->news.arrivals->pdata[i],
                                           alea_journal_get_current (self->journal), scratch));
  g_task_return_boolean (task, TRUE);
}

/* Back on the main thread */

static void
set_fault (AleaLog *self, char **fault, const GError *error)
{
  if (g_strcmp0 (*fault, error ? error->message : NULL) == 0)
    return;

  g_free (*fault);
  *fault = error ? g_strdup (error->message) : NULL;
  g_signal_emit (self, signals[PROBLEMS_CHANGED], 0);
}

static void
tail_loaded_cb (AleaLog *self)
{
  g_signal_emit (self, signals[RESET], 0);
}

static void
tail_changed_cb (AleaLog *self)
{
  g_signal_emit (self, signals[INFO_CHANGED], 0);
  g_signal_emit (self, signals[PROBLEMS_CHANGED], 0);
}

static void
open_tail (AleaLog *self, AleaLogFile *file)
{
  gboolean is_same_log = g_str_equal (self->id, file->id);

  if (!is_same_log)
    g_clear_object (&self->earlier_tail);
  else if (self->tail != NULL && alea_log_tail_get_info (self->tail) != NULL)
    g_set_object (&self->earlier_tail, self->tail);

  g_free (self->id);
  self->id = g_strdup (file->id);
  g_clear_pointer (&self->tail, alea_log_tail_close);
  if (!is_same_log)
    g_list_store_remove_all (self->items);

  self->tail = alea_log_tail_new (file, self->items, self->registry);
  g_signal_connect_object (self->tail, "loaded", G_CALLBACK (tail_loaded_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->tail, "changed", G_CALLBACK (tail_changed_cb), self,
                           G_CONNECT_SWAPPED);
  tail_changed_cb (self);
}

static void
add_item (AleaLog *self, AleaRollItem *item)
{
  const AleaRecord *record = alea_roll_item_get_record (item);
  g_autoptr (AleaRollItem) replaced =
      record->supersedes ? alea_item_registry_find_id (self->registry, record->amends) : NULL;
  guint position;

  g_object_unref (alea_item_registry_adopt (self->registry, item));
  if (replaced != NULL && g_list_store_find (self->items, replaced, &position))
    g_list_store_remove (self->items, position);
  g_list_store_append (self->items, item);
  if (g_list_model_get_n_items (G_LIST_MODEL (self->items)) > MAX_ITEMS)
    g_list_store_remove (self->items, 0);
  g_signal_emit (self, signals[ADDED], 0, item, replaced);
}

static void
tell_news (AleaLog *self, const Turn *turn)
{
  const AleaNews *news = &turn->news;

  if (news->fresh != NULL)
    open_tail (self, news->fresh);
  if (news->changed != NULL)
    alea_log_tail_update (self->tail, news->changed);
  for (guint i = 0; i < turn->arrivals->len; i++)
    add_item (self, turn->arrivals->pdata[i]);

  set_fault (self, &self->read_fault, news->read_error);
  set_fault (self, &self->write_fault, news->write_error);
  if (!news->is_settled)
    alea_watcher_remind (self->watcher, news->write_error != NULL);

  if (turn->request != NULL && turn->result != NULL)
    {
      add_item (self, turn->result);
      g_signal_emit (self, signals[ROLLED], 0, turn->result);
    }
}

static void
turn_taken_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  Turn *turn = g_task_get_task_data (G_TASK (result));
  AleaLog *self = ALEA_LOG (object);
  g_autoptr (GTask) outer = data;

  if (self->queue != NULL)
    tell_news (self, turn);
  if (turn->error != NULL)
    g_task_return_error (outer, g_steal_pointer (&turn->error));
  else
    g_task_return_pointer (outer, g_steal_pointer (&turn->result), turn->free_result);
}

static void
queue_turn (AleaLog *self, Turn turn, GAsyncReadyCallback callback, gpointer data)
{
  GTask *outer = g_task_new (self, NULL, callback, data);
  g_autoptr (GTask) task = g_task_new (self, NULL, turn_taken_cb, outer);

  g_task_set_task_data (task, g_memdup2 (&turn, sizeof turn), turn_free);
  if (self->queue != NULL)
    alea_queue_run (self->queue, task, take_turn);
  else
    g_task_return_boolean (task, FALSE);
}

static void
look_again (gpointer self)
{
  queue_turn (self, (Turn){ 0 }, NULL, NULL);
}

void
alea_log_run_async (AleaLog *self, AleaJournalFunc work, const char *const *arguments,
                    GDestroyNotify free_result, GAsyncReadyCallback callback, gpointer data)
{
  queue_turn (
      self,
      (Turn){ .work = work, .arguments = g_strdupv ((GStrv)arguments), .free_result = free_result },
      callback, data);
}

gpointer
alea_log_run_finish (AleaLog *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static gpointer
take_snapshot (AleaJournal *journal, GStrv arguments, GError **error)
{
  return alea_journal_snapshot (journal);
}

void
alea_log_snapshot_async (AleaLog *self, GAsyncReadyCallback callback, gpointer data)
{
  alea_log_run_async (self, take_snapshot, NULL, (GDestroyNotify)g_hash_table_unref, callback,
                      data);
}

/* Rolling */

void
alea_log_roll_async (AleaLog *self, AleaRequest *request, GAsyncReadyCallback callback,
                     gpointer data)
{
  g_autoptr (AleaRollItem) amended =
      request->amended ? alea_item_registry_find_id (self->registry, request->amended->id) : NULL;

  queue_turn (self,
              (Turn){ .request = request,
                      .is_private = amended != NULL && alea_roll_item_get_private (amended),
                      .free_result = g_object_unref },
              callback, data);
}

gboolean
alea_log_roll_finish (AleaLog *self, GAsyncResult *result, GError **error)
{
  AleaRollItem *item = alea_log_run_finish (self, result, error);

  g_clear_object (&item);
  return !g_task_had_error (G_TASK (result));
}

static gpointer
mark_roll (AleaJournal *journal, GStrv arguments, GError **error)
{
  alea_note_mark (arguments[1], arguments[2] != NULL, alea_journal_edit (journal, arguments[0]));
  return NULL;
}

void
alea_log_set_private (AleaLog *self, AleaRollItem *item, gboolean is_private)
{
  if (alea_roll_item_get_private (item) == !!is_private)
    return;

  alea_roll_item_set_private (item, is_private);
  alea_item_registry_keep (self->registry, item);
  alea_log_run_async (self, mark_roll,
                      (const char *[]){ alea_roll_item_get_source (item)->log_id,
                                        alea_roll_item_get_record (item)->id,
                                        is_private ? "private" : NULL, NULL },
                      NULL, NULL, NULL);
}

/* Problems */

void
alea_log_report_damage (AleaLog *self, const AleaLogEntry *entry, const AleaLogFaults *faults)
{
  if (self->tail != NULL)
    alea_log_tail_add_damage (self->tail, entry, faults);
}

char *
alea_log_describe_damage (AleaLog *self)
{
  AleaLogFaults faults = self->tail ? alea_log_tail_get_damage (self->tail) : (AleaLogFaults){ 0 };

  return alea_log_faults_describe (&faults);
}

static gpointer
note_damage_seen (AleaJournal *journal, GStrv arguments, GError **error)
{
  alea_note_damage_seen (alea_journal_edit (journal, arguments[0]));
  return NULL;
}

void
alea_log_dismiss_damage (AleaLog *self)
{
  alea_log_run_async (self, note_damage_seen, (const char *[]){ self->id, NULL }, NULL, NULL, NULL);
}

gboolean
alea_log_has_unsaved (AleaLog *self)
{
  return self->write_fault != NULL;
}

void
alea_log_list_problems (AleaLog *self, GStrvBuilder *problems)
{
  g_autofree char *unsaved =
      self->write_fault ? g_strdup_printf (_ ("Rolls are not being saved. %s"), self->write_fault)
                        : NULL;

  if (unsaved != NULL)
    g_strv_builder_add (problems, unsaved);
  if (self->read_fault != NULL)
    g_strv_builder_add (problems, self->read_fault);
}

/* The current log */

const char *
alea_log_get_id (AleaLog *self)
{
  return self->id;
}

const AleaLogInfo *
alea_log_get_info (AleaLog *self)
{
  const AleaLogInfo *info = self->tail ? alea_log_tail_get_info (self->tail) : NULL;

  return info || self->earlier_tail == NULL ? info : alea_log_tail_get_info (self->earlier_tail);
}

const char *
alea_log_get_name (AleaLog *self)
{
  const AleaLogInfo *info = alea_log_get_info (self);

  return info ? alea_log_info_get_title (info) : _ ("Roll Log");
}

GListModel *
alea_log_get_items (AleaLog *self)
{
  return G_LIST_MODEL (self->items);
}

void
alea_log_load_older (AleaLog *self)
{
  if (self->tail != NULL)
    alea_log_tail_load_older (self->tail);
}

AleaItemRegistry *
alea_log_get_registry (AleaLog *self)
{
  return self->registry;
}

void
alea_log_close (AleaLog *self)
{
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&self->watcher, alea_watcher_free);
  g_clear_pointer (&self->queue, alea_queue_free);
  g_clear_pointer (&self->tail, alea_log_tail_close);
  if (!alea_journal_close (g_steal_pointer (&self->journal), &error))
    g_printerr ("%s\n", error->message);
}

static void
alea_log_finalize (GObject *object)
{
  AleaLog *self = ALEA_LOG (object);

  g_clear_object (&self->earlier_tail);
  g_object_unref (self->items);
  alea_item_registry_free (self->registry);
  alea_source_free (self->source);
  g_free (self->id);
  g_free (self->read_fault);
  g_free (self->write_fault);
  G_OBJECT_CLASS (alea_log_parent_class)->finalize (object);
}

static void
alea_log_class_init (AleaLogClass *klass)
{
  static const char *const names[N_SIGNALS] = { "added", "rolled", "reset", "info-changed",
                                                "problems-changed" };

  G_OBJECT_CLASS (klass)->finalize = alea_log_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] =
        g_signal_new (names[i], ALEA_TYPE_LOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                      i == ADDED ? 2 : i == ROLLED, ALEA_TYPE_ROLL_ITEM, ALEA_TYPE_ROLL_ITEM);
}

static void
alea_log_init (AleaLog *self)
{
  self->id = g_strdup (ALEA_DEFAULT_LOG);
  self->items = g_list_store_new (ALEA_TYPE_ROLL_ITEM);
  self->registry = alea_item_registry_new ();
  self->journal = alea_journal_new ();
  self->source = alea_source_new_system ();
  self->queue = alea_queue_new ();
}

AleaLog *
alea_log_new (void)
{
  AleaLog *self = g_object_new (ALEA_TYPE_LOG, NULL);

  self->watcher = alea_watcher_new ((const char *[]){ "history", NULL }, look_again, self);
  look_again (self);
  return self;
}
