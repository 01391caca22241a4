#include "app/alea-library.h"

#include <glib/gi18n.h>

#include "app/queue.h"
#include "sheet/sheet-json.h"
#include "store/alias-store.h"
#include "store/files.h"

struct _AleaLibrary
{
  GObject parent_instance;

  GSettings *settings;
  AleaQueue *queue;

  GPtrArray *sheets;
  AleaStoredSheet *current;
  GPtrArray *aliases;
  AleaScope *scope;

  /* Used by the queue alone: the text that each path should hold but does not yet. */
  GHashTable *unsaved;

  GStrv read_faults; /* NULL until loaded */
  char *write_fault;
};

G_DEFINE_FINAL_TYPE (AleaLibrary, alea_library, G_TYPE_OBJECT)

enum
{
  SWITCHED,
  CHANGED,
  ALIASES_REPLACED,
  PROBLEMS_CHANGED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void
emit_changed (AleaLibrary *self)
{
  g_clear_pointer (&self->scope, alea_scope_free);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
set_current (AleaLibrary *self, AleaStoredSheet *stored)
{
  self->current = stored ? stored : self->sheets->len > 0 ? self->sheets->pdata[0] : NULL;
  if (stored != NULL && g_utf8_validate (stored->id, -1, NULL))
    g_settings_set_string (self->settings, "current-sheet", stored->id);

  g_clear_pointer (&self->scope, alea_scope_free);
  g_signal_emit (self, signals[SWITCHED], 0);
  g_signal_emit (self, signals[CHANGED], 0);
}

/* Loading */

typedef struct
{
  GPtrArray *sheets;
  GPtrArray *aliases;
  GStrv faults;
} Contents;

static void
read_contents (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  g_autoptr (GStrvBuilder) faults = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  Contents *contents = data;

  contents->sheets = alea_sheet_store_load (faults);
  if ((contents->aliases = alea_aliases_load_stored (&error)) == NULL)
    g_strv_builder_add (faults, error->message);
  contents->faults = g_strv_builder_end (faults);
  g_task_return_boolean (task, TRUE);
}

static void
contents_read_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  AleaLibrary *self = ALEA_LIBRARY (object);
  Contents *contents = g_task_get_task_data (G_TASK (result));
  g_autofree char *id = g_settings_get_string (self->settings, "current-sheet");

  g_ptr_array_extend_and_steal (self->sheets, contents->sheets);
  self->aliases = contents->aliases;
  self->read_faults = contents->faults;
  set_current (self, alea_library_find (self, id));
  g_signal_emit (self, signals[PROBLEMS_CHANGED], 0);
}

gboolean
alea_library_is_loaded (AleaLibrary *self)
{
  return self->read_faults != NULL;
}

/* Saving */

/* Whatever fails stays unsaved, and is tried again with the next change and at exit. */
static gboolean
write_unsaved (AleaLibrary *self, GError **error)
{
  GHashTableIter iter;
  gpointer path;
  gpointer text;

  g_hash_table_iter_init (&iter, self->unsaved);
  while (g_hash_table_iter_next (&iter, &path, &text))
    if (alea_write_file (path, text, *error ? NULL : error))
      g_hash_table_iter_remove (&iter);
  return *error == NULL;
}

/* A new text for a file, or the deletion of a sheet. */
typedef struct
{
  char *path;
  char *text;
  char *deleted_id;
} Change;

static void
change_free (gpointer data)
{
  Change *change = data;

  g_free (change->path);
  g_free (change->text);
  g_free (change->deleted_id);
  g_free (change);
}

static void
apply_change (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  AleaLibrary *self = object;
  Change *change = data;
  GError *error = NULL;

  if (change->deleted_id != NULL)
    {
      g_hash_table_remove (self->unsaved, change->path);
      alea_sheet_store_delete (change->deleted_id, &error);
    }
  else
    g_hash_table_insert (self->unsaved, g_steal_pointer (&change->path),
                         g_steal_pointer (&change->text));

  if (write_unsaved (self, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
change_applied_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  AleaLibrary *self = ALEA_LIBRARY (object);
  g_autoptr (GError) error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error) && self->write_fault == NULL)
    return;

  g_free (self->write_fault);
  self->write_fault =
      error ? g_strdup_printf (_ ("Changes are not being saved. %s"), error->message) : NULL;
  g_signal_emit (self, signals[PROBLEMS_CHANGED], 0);
}

static void
queue_change (AleaLibrary *self, Change change)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, change_applied_cb, NULL);

  g_task_set_task_data (task, g_memdup2 (&change, sizeof change), change_free);
  alea_queue_run (self->queue, task, apply_change);
}

static void
write_sheet (AleaLibrary *self, const AleaStoredSheet *stored)
{
  queue_change (self, (Change){ .path = alea_sheet_store_dup_path (stored->id),
                                .text = alea_sheet_to_json (stored->sheet) });
  alea_sheet_store_sort (self->sheets);
}

void
alea_library_save (AleaLibrary *self, AleaStoredSheet *stored)
{
  write_sheet (self, stored);
  emit_changed (self);
}

void
alea_library_replace (AleaLibrary *self, AleaStoredSheet *stored, AleaSheet *sheet)
{
  g_autoptr (AleaSheet) old = stored->sheet;

  stored->sheet = sheet;
  alea_library_save (self, stored);
}

void
alea_library_save_aliases (AleaLibrary *self)
{
  queue_change (self, (Change){ .path = alea_aliases_dup_path (),
                                .text = alea_aliases_to_json (self->aliases) });
  emit_changed (self);
}

void
alea_library_close (AleaLibrary *self)
{
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&self->queue, alea_queue_free);
  if (!write_unsaved (self, &error))
    g_printerr ("%s\n", error->message);
}

void
alea_library_list_problems (AleaLibrary *self, GStrvBuilder *problems)
{
  if (self->write_fault != NULL)
    g_strv_builder_add (problems, self->write_fault);
  if (self->read_faults != NULL)
    g_strv_builder_addv (problems, (const char **)self->read_faults);
}

/* Sheets */

const GPtrArray *
alea_library_get_sheets (AleaLibrary *self)
{
  return self->sheets;
}

AleaStoredSheet *
alea_library_find (AleaLibrary *self, const char *id)
{
  for (guint i = 0; i < self->sheets->len; i++)
    if (g_strcmp0 (((AleaStoredSheet *)self->sheets->pdata[i])->id, id) == 0)
      return self->sheets->pdata[i];
  return NULL;
}

AleaStoredSheet *
alea_library_get_current (AleaLibrary *self)
{
  return self->current;
}

void
alea_library_switch (AleaLibrary *self, const char *id)
{
  set_current (self, alea_library_find (self, id));
}

AleaScope *
alea_library_get_scope (AleaLibrary *self)
{
  if (self->scope == NULL)
    self->scope = alea_sheet_new_scope (self->current ? self->current->sheet : NULL, self->aliases);
  return self->scope;
}

void
alea_library_restore (AleaLibrary *self, AleaStoredSheet *stored)
{
  g_ptr_array_add (self->sheets, stored);
  write_sheet (self, stored);
  set_current (self, stored);
}

AleaStoredSheet *
alea_library_add (AleaLibrary *self, AleaSheet *sheet)
{
  AleaStoredSheet *stored = g_new (AleaStoredSheet, 1);

  *stored = (AleaStoredSheet){ alea_sheet_store_make_id (sheet->name), sheet };
  alea_library_restore (self, stored);
  return stored;
}

AleaStoredSheet *
alea_library_delete_current (AleaLibrary *self)
{
  AleaStoredSheet *stored;
  guint index = 0;

  g_return_val_if_fail (self->current != NULL, NULL);

  g_ptr_array_find (self->sheets, self->current, &index);
  stored = g_ptr_array_steal_index (self->sheets, index);
  queue_change (self, (Change){ .path = alea_sheet_store_dup_path (stored->id),
                                .deleted_id = g_strdup (stored->id) });
  set_current (self, NULL);
  return stored;
}

const char *
alea_library_check_name (AleaLibrary *self, const AleaStoredSheet *stored, const char *name)
{
  g_autoptr (GPtrArray) sheets = g_ptr_array_new ();

  for (guint i = 0; i < self->sheets->len; i++)
    g_ptr_array_add (sheets, ((AleaStoredSheet *)self->sheets->pdata[i])->sheet);
  return alea_check_name (sheets, stored ? stored->sheet : NULL, name);
}

char *
alea_library_make_name (AleaLibrary *self, const char *name)
{
  char *candidate = g_strdup (name);

  for (guint number = 2; alea_library_check_name (self, NULL, candidate) != NULL; number++)
    {
      g_free (candidate);
      candidate = g_strdup_printf ("%s %u", name, number);
    }
  return candidate;
}

GPtrArray *
alea_library_get_aliases (AleaLibrary *self)
{
  return self->aliases;
}

static void
alea_library_finalize (GObject *object)
{
  AleaLibrary *self = ALEA_LIBRARY (object);

  g_object_unref (self->settings);
  g_ptr_array_unref (self->sheets);
  g_clear_pointer (&self->aliases, g_ptr_array_unref);
  g_hash_table_unref (self->unsaved);
  alea_scope_free (self->scope);
  g_strfreev (self->read_faults);
  g_free (self->write_fault);
  G_OBJECT_CLASS (alea_library_parent_class)->finalize (object);
}

static void
alea_library_class_init (AleaLibraryClass *klass)
{
  static const char *const names[N_SIGNALS] = { "switched", "changed", "aliases-replaced",
                                                "problems-changed" };

  G_OBJECT_CLASS (klass)->finalize = alea_library_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], ALEA_TYPE_LIBRARY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
alea_library_init (AleaLibrary *self)
{
  self->queue = alea_queue_new ();
  self->sheets = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_stored_sheet_free);
  self->unsaved = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

AleaLibrary *
alea_library_new (GSettings *settings)
{
  AleaLibrary *self = g_object_new (ALEA_TYPE_LIBRARY, NULL);
  g_autoptr (GTask) task = g_task_new (self, NULL, contents_read_cb, NULL);

  self->settings = g_object_ref (settings);
  g_task_set_task_data (task, g_new0 (Contents, 1), g_free);
  alea_queue_run (self->queue, task, read_contents);
  return self;
}
