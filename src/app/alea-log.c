#include "app/alea-log.h"

#include <glib/gi18n.h>

#include "app/queue.h"
#include "store/history.h"
#include "store/record-json.h"

/* More than fill a tall window, and few enough to appear at once. */
#define PAGE_LENGTH 40

struct _AleaLog
{
  GObject parent_instance;

  char *path;
  GListStore *items;
  AleaQueue *rolls;
  /* Apart from the rolls, which must not wait for the disk. */
  AleaQueue *syncs;
  int is_sync_due;

  /* Used by the queue of rolls alone. */
  AleaSource *source;
  GString *unsaved;

  gint64 oldest_offset;
  gboolean is_loading;
  guint n_damaged;
  char *read_fault;
  char *write_fault;
};

G_DEFINE_FINAL_TYPE (AleaLog, alea_log, G_TYPE_OBJECT)

enum
{
  ROLLED,
  LOADED,
  PROBLEMS_CHANGED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void
set_fault (AleaLog *self, char **fault, const GError *error)
{
  if (g_strcmp0 (*fault, error ? error->message : NULL) == 0)
    return;

  g_free (*fault);
  *fault = error ? g_strdup (error->message) : NULL;
  g_signal_emit (self, signals[PROBLEMS_CHANGED], 0);
}

void
alea_log_list_problems (AleaLog *self, GStrvBuilder *problems)
{
  g_autofree char *unsaved =
      self->write_fault ? g_strdup_printf (_ ("Rolls are not being saved. %s"), self->write_fault)
                        : NULL;
  g_autofree char *damage =
      self->n_damaged > 0 ? alea_history_describe_damage (self->n_damaged) : NULL;
  const char *messages[] = { unsaved, self->read_fault, damage };

  for (gsize i = 0; i < G_N_ELEMENTS (messages); i++)
    if (messages[i] != NULL)
      g_strv_builder_add (problems, messages[i]);
}

/* Loading */

typedef struct
{
  gint64 offset;
  guint n_damaged;
} Page;

static void
read_page (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Page *page = data;
  GError *error = NULL;
  g_autoptr (GPtrArray) records = alea_history_read_before (ALEA_LOG (object)->path, &page->offset,
                                                            PAGE_LENGTH, &page->n_damaged, &error);
  GPtrArray *items;

  if (records == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  items = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < records->len; i++)
    g_ptr_array_add (items, alea_roll_item_new (records->pdata[i]));
  g_task_return_pointer (task, items, (GDestroyNotify)g_ptr_array_unref);
}

static void
page_read_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  AleaLog *self = ALEA_LOG (object);
  const Page *page = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) items = g_task_propagate_pointer (G_TASK (result), &error);

  self->is_loading = FALSE;
  self->oldest_offset = items ? page->offset : 0;
  self->n_damaged += page->n_damaged;
  if (items != NULL)
    g_list_store_splice (self->items, 0, 0, items->pdata, items->len);

  set_fault (self, &self->read_fault, error);
  if (page->n_damaged > 0)
    g_signal_emit (self, signals[PROBLEMS_CHANGED], 0);
  g_signal_emit (self, signals[LOADED], 0);
}

void
alea_log_load_older (AleaLog *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->is_loading || self->oldest_offset == 0)
    return;

  self->is_loading = TRUE;
  task = g_task_new (self, NULL, page_read_cb, NULL);
  g_task_set_task_data (task, g_memdup2 (&(Page){ .offset = self->oldest_offset }, sizeof (Page)),
                        g_free);
  alea_queue_run (self->rolls, task, read_page);
}

/* Rolling */

static void
sync_file (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  AleaLog *self = object;
  GError *error = NULL;

  g_atomic_int_set (&self->is_sync_due, FALSE);
  if (alea_history_sync (self->path, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
synced_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    set_fault (ALEA_LOG (object), &ALEA_LOG (object)->write_fault, error);
}

/* What cannot be written now goes out with the next roll, or at exit. */
static void
write_unsaved (AleaLog *self, GError **error)
{
  g_autoptr (GTask) sync = NULL;

  if (self->unsaved->len == 0 || !alea_history_append (self->path, self->unsaved, error))
    return;

  g_string_free (self->unsaved, TRUE);
  self->unsaved = g_string_new (NULL);
  if (g_atomic_int_compare_and_exchange (&self->is_sync_due, FALSE, TRUE))
    {
      sync = g_task_new (self, NULL, synced_cb, NULL);
      alea_queue_run (self->syncs, sync, sync_file);
    }
}

typedef struct
{
  AleaRequest *request;
  GError *write_error;
} Rolling;

static void
rolling_free (gpointer data)
{
  Rolling *rolling = data;

  alea_request_free (rolling->request);
  g_clear_error (&rolling->write_error);
  g_free (rolling);
}

static void
roll_and_write (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  AleaLog *self = object;
  Rolling *rolling = data;
  GError *error = NULL;
  g_autoptr (AleaRecord) record = alea_request_roll (rolling->request, self->source, &error);

  if (record == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  alea_record_store (record, self->unsaved);
  write_unsaved (self, &rolling->write_error);
  g_task_return_pointer (task, alea_roll_item_new (record), g_object_unref);
}

static void
rolled_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  AleaLog *self = ALEA_LOG (object);
  const Rolling *rolling = g_task_get_task_data (G_TASK (result));
  g_autoptr (GTask) outer = data;
  GError *error = NULL;
  g_autoptr (AleaRollItem) item = g_task_propagate_pointer (G_TASK (result), &error);

  if (item == NULL)
    {
      g_task_return_error (outer, error);
      return;
    }

  g_list_store_append (self->items, item);
  set_fault (self, &self->write_fault, rolling->write_error);
  g_signal_emit (self, signals[ROLLED], 0, item);
  g_task_return_boolean (outer, TRUE);
}

void
alea_log_roll_async (AleaLog *self, AleaRequest *request, GAsyncReadyCallback callback,
                     gpointer data)
{
  g_autoptr (GTask) task =
      g_task_new (self, NULL, rolled_cb, g_task_new (self, NULL, callback, data));
  Rolling *rolling = g_new0 (Rolling, 1);

  rolling->request = request;
  g_task_set_task_data (task, rolling, rolling_free);
  alea_queue_run (self->rolls, task, roll_and_write);
}

gboolean
alea_log_roll_finish (AleaLog *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

GListModel *
alea_log_get_items (AleaLog *self)
{
  return G_LIST_MODEL (self->items);
}

void
alea_log_close (AleaLog *self)
{
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&self->rolls, alea_queue_free);
  write_unsaved (self, &error);
  g_clear_pointer (&self->syncs, alea_queue_free);
  if (error != NULL)
    g_printerr ("%s\n", error->message);
}

static void
alea_log_finalize (GObject *object)
{
  AleaLog *self = ALEA_LOG (object);

  g_object_unref (self->items);
  alea_source_free (self->source);
  g_string_free (self->unsaved, TRUE);
  g_free (self->path);
  g_free (self->read_fault);
  g_free (self->write_fault);
  G_OBJECT_CLASS (alea_log_parent_class)->finalize (object);
}

static void
alea_log_class_init (AleaLogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = alea_log_finalize;

  signals[ROLLED] = g_signal_new ("rolled", ALEA_TYPE_LOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, ALEA_TYPE_ROLL_ITEM);
  signals[LOADED] = g_signal_new ("loaded", ALEA_TYPE_LOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
  signals[PROBLEMS_CHANGED] = g_signal_new ("problems-changed", ALEA_TYPE_LOG, G_SIGNAL_RUN_LAST, 0,
                                            NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
alea_log_init (AleaLog *self)
{
  self->path = alea_history_dup_path ();
  self->items = g_list_store_new (ALEA_TYPE_ROLL_ITEM);
  self->rolls = alea_queue_new ();
  self->syncs = alea_queue_new ();
  self->source = alea_source_new_system ();
  self->unsaved = g_string_new (NULL);
  self->oldest_offset = G_MAXINT64;
}

AleaLog *
alea_log_new (void)
{
  AleaLog *self = g_object_new (ALEA_TYPE_LOG, NULL);

  alea_log_load_older (self);
  return self;
}
