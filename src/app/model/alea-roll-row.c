#include "app/model/alea-roll-row.h"

struct _AleaRollRow
{
  GObject parent_instance;

  AleaRollItem *item;
  gboolean is_loading;

  /* Unset for a roll that was made after the list. */
  AleaLogEntry entry;
  AleaLogFile *file;
  char *log_title;
  GHashTable *index;
};

G_DEFINE_FINAL_TYPE (AleaRollRow, alea_roll_row, G_TYPE_OBJECT)

AleaRollItem *
alea_roll_row_get_item (AleaRollRow *self)
{
  return self->item;
}

const char *
alea_roll_row_get_log_title (AleaRollRow *self)
{
  return self->log_title;
}

static void
alea_roll_row_finalize (GObject *object)
{
  AleaRollRow *self = ALEA_ROLL_ROW (object);

  if (self->index != NULL)
    g_hash_table_remove (self->index, &self->entry);
  g_clear_pointer (&self->index, g_hash_table_unref);
  g_clear_pointer (&self->file, alea_log_file_unref);
  g_clear_object (&self->item);
  g_free (self->log_title);
  G_OBJECT_CLASS (alea_roll_row_parent_class)->finalize (object);
}

static void
alea_roll_row_class_init (AleaRollRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = alea_roll_row_finalize;
}

static void
alea_roll_row_init (AleaRollRow *self)
{
}

AleaRollRow *
alea_roll_row_new (AleaRollItem *item)
{
  AleaRollRow *row = g_object_new (ALEA_TYPE_ROLL_ROW, NULL);

  row->item = g_object_ref (item);
  return row;
}

const AleaLogEntry *
alea_roll_row_get_entry (AleaRollRow *self)
{
  return &self->entry;
}

void
alea_roll_row_take_item (AleaRollRow *self, AleaRollItem *item)
{
  g_clear_object (&self->item);
  self->item = item;
}

gboolean
alea_roll_row_is_requested (AleaRollRow *self)
{
  return self->item != NULL || self->is_loading;
}

/* The index */

static guint
hash_entry (gconstpointer entry)
{
  return g_int64_hash (&((const AleaLogEntry *)entry)->offset);
}

static gboolean
entries_equal (gconstpointer a, gconstpointer b)
{
  const AleaLogEntry *left = a;
  const AleaLogEntry *right = b;

  return left->offset == right->offset && left->source == right->source;
}

GHashTable *
alea_row_index_new (void)
{
  return g_hash_table_new (hash_entry, entries_equal);
}

AleaRollRow *
alea_row_index_obtain (GHashTable *index, const AleaLogEntry *entry, const AleaFoundLog *log)
{
  AleaRollRow *row = g_hash_table_lookup (index, entry);

  if (row != NULL)
    return g_object_ref (row);

  row = g_object_new (ALEA_TYPE_ROLL_ROW, NULL);
  row->entry = *entry;
  row->file = alea_log_file_ref (log->file);
  row->log_title = g_strdup (log->title);
  row->index = g_hash_table_ref (index);
  g_hash_table_insert (index, &row->entry, row);
  return row;
}

/* Loading */

typedef struct
{
  AleaLogEntry entry;
  AleaLogFile *file;
  AleaLogFaults faults;
} Loading;

static void
loading_free (gpointer loading)
{
  alea_log_file_unref (((Loading *)loading)->file);
  g_free (loading);
}

static void
load_item (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Loading *loading = data;

  g_task_return_pointer (
      task, alea_roll_item_load (&loading->entry, loading->file, &loading->faults), g_object_unref);
}

void
alea_roll_row_load_async (AleaRollRow *self, gpointer owner, GCancellable *cancellable,
                          GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (owner, cancellable, callback, g_object_ref (self));
  Loading loading = { self->entry, alea_log_file_ref (self->file) };

  self->is_loading = TRUE;
  g_task_set_task_data (task, g_memdup2 (&loading, sizeof loading), loading_free);
  g_task_run_in_thread (task, load_item);
}

AleaRollItem *
alea_roll_row_load_finish (GAsyncResult *result, AleaLogFaults *faults)
{
  *faults = ((Loading *)g_task_get_task_data (G_TASK (result)))->faults;
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
