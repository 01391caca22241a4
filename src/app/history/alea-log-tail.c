#include "app/history/alea-log-tail.h"

/* More than fill a tall window, and few enough to appear at once. */
#define PAGE_LENGTH 40

/* A page ends before a roll that would make it slow; that one starts the next. */
#define MAX_PAGE_SIZE 200000

typedef struct
{
  AleaLogEntry entry;
  AleaLogFaults faults;
} Failure;

struct _AleaLogTail
{
  GObject parent_instance;

  /* NULL once closed. */
  GListStore *items;
  AleaItemRegistry *registry;

  /* Used by the page that is being read, while there is one. */
  AleaLogFile *file;
  AleaLogReader *reader;
  GArray *entries;
  GArray *page_failures;
  gboolean is_loading;
  gboolean has_loaded;
  /* The items from before this reading, which stand in until its first page. */
  GPtrArray *stale;

  AleaLogInfo *info;
  /* The log as it is now, if that is later than the info that is being read. */
  AleaLogFile *latest;
  gboolean is_surveying;

  /* A Failure for each offset. */
  GHashTable *failures;
};

G_DEFINE_FINAL_TYPE (AleaLogTail, alea_log_tail, G_TYPE_OBJECT)

static guint loaded_signal;
static guint changed_signal;

void
alea_log_tail_add_damage (AleaLogTail *self, const AleaLogEntry *entry, const AleaLogFaults *faults)
{
  Failure *failure = g_memdup2 (&(Failure){ *entry, *faults }, sizeof (Failure));

  if (g_hash_table_replace (self->failures, &failure->entry.offset, failure))
    g_signal_emit (self, changed_signal, 0);
}

AleaLogFaults
alea_log_tail_get_damage (AleaLogTail *self)
{
  AleaLogFaults faults = { self->info ? self->info->n_damaged : 0 };
  GHashTableIter iter;
  Failure *failure;

  g_hash_table_iter_init (&iter, self->failures);
  while (self->info != NULL && g_hash_table_iter_next (&iter, NULL, (gpointer *)&failure))
    if (failure->entry.offset >= self->info->damage_seen_offset)
      alea_log_faults_merge (&faults, &failure->faults);
  return faults;
}

/* Pages */

static void
read_page (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  GPtrArray *items = g_ptr_array_new_with_free_func (g_object_unref);
  AleaLogTail *self = object;
  GArray *entries = self->entries;
  guint n_taken = 0;

  while (entries->len < PAGE_LENGTH && !alea_log_reader_is_done (self->reader) &&
         alea_log_reader_read (self->reader, PAGE_LENGTH - entries->len, entries, NULL))
    ;

  for (gsize size = 0; n_taken < entries->len; n_taken++)
    {
      Failure failure = { g_array_index (entries, AleaLogEntry, n_taken) };
      AleaRollItem *item;

      size += failure.entry.length;
      if (n_taken > 0 ? size > MAX_PAGE_SIZE : size > ALEA_LARGE_ROLL_SIZE && !self->has_loaded)
        break;
      if ((item = alea_roll_item_load (&failure.entry, self->file, &failure.faults)) != NULL)
        g_ptr_array_insert (items, 0, item);
      else
        g_array_append_val (self->page_failures, failure);
    }

  g_array_remove_range (entries, 0, n_taken);
  g_task_return_pointer (task, items, (GDestroyNotify)g_ptr_array_unref);
}

static void
drop_stale_items (AleaLogTail *self)
{
  GListModel *model = G_LIST_MODEL (self->items);

  alea_item_registry_clear (self->registry);
  for (guint i = g_list_model_get_n_items (model); i-- > 0;)
    {
      g_autoptr (AleaRollItem) item = g_list_model_get_item (model, i);

      if (g_ptr_array_find (self->stale, item, NULL))
        g_list_store_remove (self->items, i);
      else
        g_object_unref (alea_item_registry_adopt (self->registry, item));
    }
  g_ptr_array_set_size (self->stale, 0);
}

static void
page_read_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (GPtrArray) items = g_task_propagate_pointer (G_TASK (result), NULL);
  AleaLogTail *self = ALEA_LOG_TAIL (object);
  gboolean is_first = !self->has_loaded;

  if (self->items == NULL)
    return;

  if (is_first)
    drop_stale_items (self);
  for (guint i = 0; i < items->len; i++)
    {
      g_autoptr (AleaRollItem) item = items->pdata[i];

      items->pdata[i] = alea_item_registry_adopt (self->registry, item);
    }
  for (guint i = 0; i < self->page_failures->len; i++)
    {
      const Failure *failure = &g_array_index (self->page_failures, Failure, i);

      alea_log_tail_add_damage (self, &failure->entry, &failure->faults);
    }

  g_array_set_size (self->page_failures, 0);
  self->is_loading = FALSE;
  self->has_loaded = TRUE;
  g_list_store_splice (self->items, 0, 0, items->pdata, items->len);
  if (is_first)
    g_signal_emit (self, loaded_signal, 0);
}

void
alea_log_tail_load_older (AleaLogTail *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->is_loading)
    return;

  self->is_loading = TRUE;
  task = g_task_new (self, NULL, page_read_cb, NULL);
  g_task_run_in_thread (task, read_page);
}

/* Info */

static void
read_info (GTask *task, gpointer object, gpointer file, GCancellable *cancellable)
{
  g_task_return_pointer (task, alea_log_info_read (file, NULL), (GDestroyNotify)alea_log_info_free);
}

static void
info_read_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (AleaLogInfo) info = g_task_propagate_pointer (G_TASK (result), NULL);
  AleaLogTail *self = ALEA_LOG_TAIL (object);
  g_autoptr (AleaLogFile) latest = g_steal_pointer (&self->latest);

  self->is_surveying = FALSE;
  if (self->items == NULL)
    return;

  if (latest != NULL)
    alea_log_tail_update (self, latest);
  if (info != NULL)
    {
      g_clear_pointer (&self->info, alea_log_info_free);
      self->info = g_steal_pointer (&info);
      g_signal_emit (self, changed_signal, 0);
    }
}

void
alea_log_tail_update (AleaLogTail *self, AleaLogFile *file)
{
  g_autoptr (GTask) task = NULL;

  if (self->is_surveying)
    {
      g_clear_pointer (&self->latest, alea_log_file_unref);
      self->latest = alea_log_file_ref (file);
      return;
    }

  self->is_surveying = TRUE;
  task = g_task_new (self, NULL, info_read_cb, NULL);
  g_task_set_task_data (task, alea_log_file_ref (file), (GDestroyNotify)alea_log_file_unref);
  g_task_run_in_thread (task, read_info);
}

const AleaLogInfo *
alea_log_tail_get_info (AleaLogTail *self)
{
  return self->info;
}

void
alea_log_tail_close (AleaLogTail *self)
{
  self->items = NULL;
  self->registry = NULL;
  g_object_unref (self);
}

static void
alea_log_tail_finalize (GObject *object)
{
  AleaLogTail *self = ALEA_LOG_TAIL (object);

  alea_log_reader_free (self->reader);
  alea_log_file_unref (self->file);
  g_ptr_array_unref (self->stale);
  g_array_unref (self->entries);
  g_array_unref (self->page_failures);
  g_clear_pointer (&self->info, alea_log_info_free);
  g_clear_pointer (&self->latest, alea_log_file_unref);
  g_hash_table_unref (self->failures);
  G_OBJECT_CLASS (alea_log_tail_parent_class)->finalize (object);
}

static void
alea_log_tail_class_init (AleaLogTailClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = alea_log_tail_finalize;
  loaded_signal = g_signal_new ("loaded", ALEA_TYPE_LOG_TAIL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  changed_signal = g_signal_new ("changed", ALEA_TYPE_LOG_TAIL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
alea_log_tail_init (AleaLogTail *self)
{
  self->entries = g_array_new (FALSE, FALSE, sizeof (AleaLogEntry));
  self->page_failures = g_array_new (FALSE, FALSE, sizeof (Failure));
  self->failures = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
}

AleaLogTail *
alea_log_tail_new (AleaLogFile *file, GListStore *items, AleaItemRegistry *registry)
{
  AleaLogTail *self = g_object_new (ALEA_TYPE_LOG_TAIL, NULL);

  self->stale = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (items)); i++)
    g_ptr_array_add (self->stale, g_list_model_get_item (G_LIST_MODEL (items), i));

  self->items = items;
  self->registry = registry;
  self->file = alea_log_file_ref (file);
  self->reader = alea_log_reader_new (file, NULL);
  alea_log_tail_load_older (self);
  return self;
}
