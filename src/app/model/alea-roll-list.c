#include "app/model/alea-roll-list.h"

/* More than fill a tall window. */
#define PAGE_LENGTH 40

/* A page that is loaded ahead ends after this many bytes. */
#define MAX_PAGE_SIZE 200000

/* A shorter log is gone through before anyone could notice. */
#define MIN_LONG_LOG_SIZE 1000000

struct _AleaRollList
{
  GObject parent_instance;

  AleaItemRegistry *registry;
  AleaListOptions options;
  GCancellable *cancellable;

  /* NULL until the log's snapshot is in. */
  AleaRollSearch *search;
  guint n_wanted;
  gboolean is_searching;
  gboolean is_complete;

  /* The AleaLogEntry found, newest first, and their AleaFoundLog. */
  GArray *entries;
  GPtrArray *logs;
  /* The row of each entry that has one at present; and a reference to those that must stay. */
  GHashTable *rows;
  GPtrArray *kept_rows;

  /* How many of the newest entries are kept loaded, and whether more are once they are found. */
  guint n_at_hand;
  gboolean owes_page;
  /* The rows of rolls made since, oldest first. */
  GPtrArray *new_rows;
  /* Rows that stand in for the oldest entries until those are found. */
  GPtrArray *first_rows;
};

static void list_model_init (GListModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (AleaRollList, alea_roll_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static guint progress_signal;
static guint row_loaded_signal;
static guint unreadable_signal;

/* The list model */

static AleaRollRow *
ref_row (AleaRollList *self, const AleaLogEntry *entry)
{
  return alea_row_index_obtain (self->rows, entry, self->logs->pdata[entry->source]);
}

static GType
get_item_type (GListModel *model)
{
  return ALEA_TYPE_ROLL_ROW;
}

static guint
get_n_items (GListModel *model)
{
  AleaRollList *self = ALEA_ROLL_LIST (model);

  return self->first_rows->len + self->entries->len + self->new_rows->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  AleaRollList *self = ALEA_ROLL_LIST (model);
  guint n_entries = self->entries->len;

  if (position >= get_n_items (model))
    return NULL;
  if (position < self->first_rows->len)
    return g_object_ref (self->first_rows->pdata[position]);

  position -= self->first_rows->len;
  if (position < n_entries)
    return ref_row (self, &g_array_index (self->entries, AleaLogEntry, n_entries - 1 - position));
  return g_object_ref (self->new_rows->pdata[position - n_entries]);
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

static void
remove_roll (AleaRollList *self, guint64 digest)
{
  for (guint i = self->new_rows->len; i-- > 0;)
    if (alea_roll_item_get_digest (alea_roll_row_get_item (self->new_rows->pdata[i])) == digest)
      {
        g_ptr_array_remove_index (self->new_rows, i);
        g_list_model_items_changed (G_LIST_MODEL (self),
                                    self->first_rows->len + self->entries->len + i, 1, 0);
        return;
      }

  for (guint i = 0; i < self->entries->len; i++)
    if (g_array_index (self->entries, AleaLogEntry, i).digest == digest)
      {
        self->n_at_hand -= i < self->n_at_hand;
        g_array_remove_index (self->entries, i);
        g_list_model_items_changed (G_LIST_MODEL (self),
                                    self->first_rows->len + self->entries->len - i, 1, 0);
        return;
      }
}

void
alea_roll_list_add (AleaRollList *self, AleaRollItem *item, AleaRollItem *replaced)
{
  if (g_cancellable_is_cancelled (self->cancellable))
    return;

  if (alea_filter_matches_record (self->options.filter, alea_roll_item_get_record (item)))
    {
      g_ptr_array_add (self->new_rows, alea_roll_row_new (item));
      g_list_model_items_changed (G_LIST_MODEL (self), get_n_items (G_LIST_MODEL (self)) - 1, 0, 1);
    }
  if (replaced != NULL)
    remove_roll (self, alea_roll_item_get_digest (replaced));
  g_signal_emit (self, progress_signal, 0);
}

void
alea_roll_list_add_events (AleaRollList *self, const GPtrArray *items)
{
  guint position = get_n_items (G_LIST_MODEL (self));

  if (!self->options.includes_events || g_cancellable_is_cancelled (self->cancellable))
    return;

  for (guint i = 0; i < items->len; i++)
    g_ptr_array_add (self->new_rows, alea_roll_row_new (items->pdata[i]));
  g_list_model_items_changed (G_LIST_MODEL (self), position, 0, items->len);
  g_signal_emit (self, progress_signal, 0);
}

/* Searching */

static void search_on (AleaRollList *self);

static void
take_step (GTask *task, gpointer object, gpointer most, GCancellable *cancellable)
{
  AleaRollList *self = object;

  g_task_return_pointer (task,
                         alea_roll_search_step (self->search, GPOINTER_TO_UINT (most),
                                                self->options.is_for_sorting, cancellable),
                         (GDestroyNotify)alea_search_step_free);
}

/* The oldest take the very places of their stand-ins, so that a view of them stays where it is. */
static void
add_entries (AleaRollList *self, const AleaSearchStep *step)
{
  guint n_first = self->first_rows->len;
  guint n_oldest = step->is_last ? MIN (n_first, step->entries->len) : 0;
  guint n_others = step->entries->len - n_oldest;

  g_array_append_vals (self->entries, step->entries->data, n_others);
  if (n_others > 0)
    g_list_model_items_changed (G_LIST_MODEL (self), n_first, 0, n_others);
  if (!step->is_last || n_first == 0)
    return;

  for (guint i = n_others; i < step->entries->len; i++)
    g_array_append_vals (self->entries, &g_array_index (step->entries, AleaLogEntry, i), 1);
  g_ptr_array_set_size (self->first_rows, 0);
  g_list_model_items_changed (G_LIST_MODEL (self), 0, n_first, n_oldest);
}

static void
step_taken_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (AleaSearchStep) step = g_task_propagate_pointer (G_TASK (result), NULL);
  AleaRollList *self = ALEA_ROLL_LIST (object);

  if (step == NULL)
    return;

  while (step->logs->len > 0)
    g_ptr_array_add (self->logs, g_ptr_array_steal_index (step->logs, 0));
  for (guint i = 0; i < step->items->len; i++)
    {
      AleaRollRow *row = ref_row (self, &g_array_index (step->entries, AleaLogEntry, i));

      alea_roll_row_take_item (row,
                               alea_item_registry_adopt (self->registry, step->items->pdata[i]));
      g_ptr_array_add (self->kept_rows, row);
    }

  add_entries (self, step);
  self->is_complete = step->is_last;
  self->is_searching = FALSE;
  search_on (self);
  if (self->owes_page)
    alea_roll_list_load_older (self);
  g_signal_emit (self, progress_signal, 0);
}

static void
search_on (AleaRollList *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->is_searching || self->is_complete || self->entries->len >= self->n_wanted)
    return;

  self->is_searching = TRUE;
  task = g_task_new (self, self->cancellable, step_taken_cb, NULL);
  g_task_set_task_data (task, GUINT_TO_POINTER (self->n_wanted - self->entries->len), NULL);
  g_task_run_in_thread (task, take_step);
}

void
alea_roll_list_start (AleaRollList *self, GHashTable *snapshot, const char *log_id)
{
  self->search = alea_roll_search_new (snapshot, log_id, self->options.filter,
                                       self->options.spans_all_logs, self->options.includes_events);
  self->is_searching = FALSE;
  search_on (self);
}

void
alea_roll_list_find_all (AleaRollList *self)
{
  if (!self->options.is_for_sorting)
    self->n_wanted = G_MAXUINT;
  search_on (self);
}

static void
load_first (GTask *task, gpointer object, gpointer file, GCancellable *cancellable)
{
  g_task_return_pointer (
      task, alea_load_oldest_rolls (file, ALEA_ROLL_LIST (object)->options.includes_events),
      (GDestroyNotify)g_ptr_array_unref);
}

/* Their items stay out of the registry, as they may lack a later mark. */
static void
first_loaded_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (GPtrArray) items = g_task_propagate_pointer (G_TASK (result), NULL);
  AleaRollList *self = ALEA_ROLL_LIST (object);

  if (items == NULL)
    return;

  /* Only now, so that it does not compete with them. */
  alea_roll_list_find_all (self);
  if (items->len == 0 || alea_roll_list_has_first (self))
    return;

  for (guint i = 0; i < items->len; i++)
    g_ptr_array_add (self->first_rows, alea_roll_row_new (items->pdata[i]));
  g_list_model_items_changed (G_LIST_MODEL (self), 0, 0, items->len);
  g_signal_emit (self, progress_signal, 0);
}

void
alea_roll_list_find_first (AleaRollList *self)
{
  AleaLogFile *file = self->logs->len > 0 ? ((AleaFoundLog *)self->logs->pdata[0])->file : NULL;
  g_autoptr (GTask) task = NULL;

  if (alea_roll_list_has_first (self) || file == NULL || file->size < MIN_LONG_LOG_SIZE ||
      self->options.filter != NULL || self->options.spans_all_logs || self->options.is_for_sorting)
    {
      alea_roll_list_find_all (self);
      return;
    }

  task = g_task_new (self, self->cancellable, first_loaded_cb, NULL);
  g_task_set_task_data (task, alea_log_file_ref (file), (GDestroyNotify)alea_log_file_unref);
  g_task_run_in_thread (task, load_first);
}

gboolean
alea_roll_list_has_first (AleaRollList *self)
{
  return self->first_rows->len > 0 || self->is_complete ||
         (self->options.is_for_sorting && !self->is_searching);
}

gboolean
alea_roll_list_is_searching (AleaRollList *self)
{
  return self->is_searching;
}

gboolean
alea_roll_list_is_complete (AleaRollList *self)
{
  return self->is_complete;
}

guint
alea_roll_list_count_new (AleaRollList *self)
{
  return self->new_rows->len;
}

/* Loading */

static void
item_loaded_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  AleaLogFaults faults;
  g_autoptr (AleaRollItem) item = alea_roll_row_load_finish (result, &faults);
  AleaRollList *self = ALEA_ROLL_LIST (object);
  g_autoptr (AleaRollRow) row = data;

  if (g_cancellable_is_cancelled (self->cancellable))
    return;

  if (item != NULL)
    alea_roll_row_take_item (row, alea_item_registry_adopt (self->registry, item));
  else
    {
      if (alea_roll_row_get_log_title (row) == NULL)
        g_signal_emit (self, unreadable_signal, 0, alea_roll_row_get_entry (row), &faults);
      remove_roll (self, alea_roll_row_get_entry (row)->digest);
      g_signal_emit (self, progress_signal, 0);
    }
  g_signal_emit (self, row_loaded_signal, 0);
}

gboolean
alea_roll_list_load (AleaRollList *self, AleaRollRow *row, gboolean insists)
{
  const AleaLogEntry *entry = alea_roll_row_get_entry (row);

  if (!alea_roll_row_is_requested (row))
    alea_roll_row_take_item (row, alea_item_registry_find (self->registry, entry->digest));
  if (alea_roll_row_is_requested (row))
    return TRUE;
  if (entry->length > ALEA_LARGE_ROLL_SIZE && !insists)
    return FALSE;

  alea_roll_row_load_async (row, self, self->cancellable, item_loaded_cb);
  return TRUE;
}

static void
load_page (AleaRollList *self)
{
  guint first = self->n_at_hand;
  gsize size = 0;

  self->n_wanted = MAX (self->n_wanted, first + PAGE_LENGTH);
  search_on (self);
  self->owes_page = first == self->entries->len && self->is_searching;

  for (guint i = first; i < MIN (first + PAGE_LENGTH, self->entries->len) && size < MAX_PAGE_SIZE;
       i++)
    {
      AleaRollRow *row = ref_row (self, &g_array_index (self->entries, AleaLogEntry, i));

      self->n_at_hand++;
      g_ptr_array_add (self->kept_rows, row);
      if (alea_roll_list_load (self, row, FALSE))
        size += alea_roll_row_get_entry (row)->length;
    }
}

static gboolean
is_event (AleaRollList *self, guint depth)
{
  guint n_new = self->new_rows->len;

  if (depth >= n_new)
    return g_array_index (self->entries, AleaLogEntry, depth - n_new).is_event;
  return alea_roll_item_get_event (
             alea_roll_row_get_item (self->new_rows->pdata[n_new - 1 - depth])) != NULL;
}

guint
alea_roll_list_count_at_hand (AleaRollList *self)
{
  guint count = 0;

  for (guint depth = 0; depth < self->n_at_hand + self->new_rows->len; depth++)
    count += !is_event (self, depth);
  return count;
}

/* A page may hold only events, and the newest roll must be at hand all the same. */
void
alea_roll_list_load_older (AleaRollList *self)
{
  gboolean lacks_roll;

  do
    {
      load_page (self);
      lacks_roll = alea_roll_list_count_at_hand (self) == 0;
    }
  while (lacks_roll &&
         (self->n_at_hand < self->entries->len || !(self->is_searching || self->is_complete)));
  self->owes_page |= lacks_roll && self->is_searching;
}

AleaRollItem *
alea_roll_list_peek (AleaRollList *self, guint depth)
{
  guint length = get_n_items (G_LIST_MODEL (self));

  for (guint back = 0; back < length - self->first_rows->len; back++)
    if (!is_event (self, back) && depth-- == 0)
      {
        g_autoptr (AleaRollRow) row = get_item (G_LIST_MODEL (self), length - 1 - back);

        return alea_roll_row_get_item (row);
      }
  return NULL;
}

void
alea_roll_list_close (AleaRollList *self)
{
  g_cancellable_cancel (self->cancellable);

  g_ptr_array_set_size (self->kept_rows, 0);
  g_object_unref (self);
}

static void
alea_roll_list_finalize (GObject *object)
{
  AleaRollList *self = ALEA_ROLL_LIST (object);

  g_clear_pointer (&self->search, alea_roll_search_free);
  g_ptr_array_unref (self->new_rows);
  g_ptr_array_unref (self->first_rows);
  g_ptr_array_unref (self->kept_rows);
  g_hash_table_unref (self->rows);
  g_ptr_array_unref (self->logs);
  g_array_unref (self->entries);
  g_object_unref (self->cancellable);
  alea_filter_unref (self->options.filter);
  alea_item_registry_unref (self->registry);
  G_OBJECT_CLASS (alea_roll_list_parent_class)->finalize (object);
}

static void
alea_roll_list_class_init (AleaRollListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = alea_roll_list_finalize;
  progress_signal = g_signal_new ("progress", ALEA_TYPE_ROLL_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  unreadable_signal = g_signal_new ("unreadable", ALEA_TYPE_ROLL_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
  row_loaded_signal = g_signal_new ("row-loaded", ALEA_TYPE_ROLL_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 0);
}

static void
alea_roll_list_init (AleaRollList *self)
{
  self->cancellable = g_cancellable_new ();
  self->entries = g_array_new (FALSE, FALSE, sizeof (AleaLogEntry));
  self->logs = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_found_log_free);
  self->rows = alea_row_index_new ();
  self->kept_rows = g_ptr_array_new_with_free_func (g_object_unref);
  self->first_rows = g_ptr_array_new_with_free_func (g_object_unref);
  self->new_rows = g_ptr_array_new_with_free_func (g_object_unref);
}

AleaRollList *
alea_roll_list_new (AleaItemRegistry *registry, const AleaListOptions *options)
{
  AleaRollList *self = g_object_new (ALEA_TYPE_ROLL_LIST, NULL);

  self->registry = alea_item_registry_ref (registry);
  self->options = *options;
  self->options.filter = alea_filter_ref (options->filter);
  self->n_wanted = options->is_for_sorting                      ? ALEA_MAX_SORTED_ROLLS
                   : options->filter || options->spans_all_logs ? G_MAXUINT
                                                                : PAGE_LENGTH;
  self->is_searching = TRUE;

  return self;
}
