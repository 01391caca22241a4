#include "app/alea-library.h"

#include <glib/gi18n.h>

#include "app/history/watcher.h"
#include "app/queue.h"
#include "sheet/sheet-json.h"
#include "store/alias-store.h"
#include "store/shelf.h"

/* Edits such as keystrokes are saved as one when they pause, or else once they have gone on. */
#define PAUSE_MILLISECONDS 200
#define LONGEST_BURST (800 * G_TIME_SPAN_MILLISECOND)

struct _AleaLibrary
{
  GObject parent_instance;

  GSettings *settings;
  /* NULL once closed. */
  AleaQueue *queue;
  AleaWatcher *watcher;
  /* Used by the queue alone. */
  AleaShelf *shelf;

  GPtrArray *sheets;
  AleaStoredSheet *current;
  GPtrArray *aliases;
  AleaScope *scope;

  /* What others replaced on disk. A dialog that is open may still point into it. */
  GPtrArray *retired;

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

gboolean
alea_library_is_loaded (AleaLibrary *self)
{
  return self->read_faults != NULL;
}

/* Files */

/* One turn on the queue: writes what is given and what still waits, then looks for changes. */
typedef struct
{
  /* As alea_shelf_put() takes them. */
  GPtrArray *ids;
  GPtrArray *texts;
  GError *error;
  AleaShelfNews news;
} Turn;

static void
turn_free (gpointer data)
{
  Turn *turn = data;

  g_ptr_array_unref (turn->ids);
  g_ptr_array_unref (turn->texts);
  g_clear_error (&turn->error);
  alea_shelf_news_clear (&turn->news);
  g_free (turn);
}

static void
take_turn (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  AleaShelf *shelf = ALEA_LIBRARY (object)->shelf;
  Turn *turn = data;

  for (guint i = 0; i < turn->ids->len; i++)
    alea_shelf_put (shelf, turn->ids->pdata[i], turn->texts->pdata[i]);
  alea_shelf_flush (shelf, &turn->error);
  alea_shelf_look (shelf, &turn->news);
  g_task_return_boolean (task, TRUE);
}

/* Empties @changed. */
static void
replace_sheet (AleaLibrary *self, AleaStoredSheet *changed)
{
  AleaStoredSheet *stored = alea_library_find (self, changed->id);
  AleaStoredSheet *moved = g_memdup2 (changed, sizeof *changed);
  guint index;

  *changed = (AleaStoredSheet){ 0 };
  if (stored == NULL)
    g_ptr_array_add (moved->sheet ? self->sheets : self->retired, moved);
  else if (moved->sheet != NULL)
    {
      AleaSheet *old = stored->sheet;

      stored->sheet = moved->sheet;
      moved->sheet = old;
      g_ptr_array_add (self->retired, moved);
    }
  else if (g_ptr_array_find (self->sheets, stored, &index))
    {
      g_ptr_array_add (self->retired, g_ptr_array_steal_index (self->sheets, index));
      alea_stored_sheet_free (moved);
    }
}

/* An edit that has been made here meanwhile is the later one, and stands. */
static gboolean
is_edited (AleaLibrary *self, const char *id)
{
  for (const GList *link = self->turns.head; link != NULL; link = link->next)
    for (guint i = 0; i < ((const Turn *)link->data)->ids->len; i++)
      if (g_strcmp0 (((const Turn *)link->data)->ids->pdata[i], id) == 0)
        return TRUE;
  return id ? g_hash_table_contains (self->edited, id) : self->are_aliases_edited;
}

static void
take_changed_sheets (AleaLibrary *self, const GPtrArray *sheets, gboolean is_first)
{
  g_autofree char *id = self->current ? g_strdup (self->current->id)
                                      : g_settings_get_string (self->settings, "current-sheet");
  gboolean has_changed = is_first;

  for (guint i = 0; i < sheets->len; i++)
    if (!is_edited (self, ((AleaStoredSheet *)sheets->pdata[i])->id))
      {
        replace_sheet (self, sheets->pdata[i]);
        has_changed = TRUE;
      }

  if (!has_changed)
    return;
  alea_sheet_store_sort (self->sheets);
  set_current (self, alea_library_find (self, id));
}

static void
take_changed_aliases (AleaLibrary *self, const GPtrArray *aliases, gboolean is_first)
{
  if (self->aliases == NULL)
    self->aliases = alea_aliases_copy (NULL);
  g_ptr_array_set_size (self->aliases, 0);
  for (guint i = 0; i < aliases->len; i++)
    g_ptr_array_add (self->aliases, alea_alias_ref (aliases->pdata[i]));

  g_clear_pointer (&self->scope, alea_scope_free);
  if (is_first)
    return;
  g_signal_emit (self, signals[ALIASES_REPLACED], 0);
  emit_changed (self);
}

static void
turn_taken_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  Turn *turn = g_task_get_task_data (G_TASK (result));
  AleaLibrary *self = ALEA_LIBRARY (object);
  gboolean is_first = !alea_library_is_loaded (self);

  g_queue_remove (&self->turns, turn);
  if (self->queue == NULL)
    return;

  g_strfreev (self->read_faults);
  self->read_faults = g_steal_pointer (&turn->news.faults);
  g_free (self->write_fault);
  self->write_fault =
      turn->error ? g_strdup_printf (_ ("Changes are not being saved. %s"), turn->error->message)
                  : NULL;
  if (turn->error != NULL)
    alea_watcher_remind (self->watcher, TRUE);

  if (turn->news.aliases != NULL && !is_edited (self, NULL))
    take_changed_aliases (self, turn->news.aliases, is_first);
  take_changed_sheets (self, turn->news.sheets, is_first);
  g_signal_emit (self, signals[PROBLEMS_CHANGED], 0);
}

static void
queue_turn (gpointer data)
{
  AleaLibrary *self = data;
  g_autoptr (GTask) task = g_task_new (self, NULL, turn_taken_cb, NULL);
  Turn turn = { g_ptr_array_new_with_free_func (g_free), g_ptr_array_new () };
  GHashTableIter iter;
  gpointer id;

  for (g_hash_table_iter_init (&iter, self->edited); g_hash_table_iter_next (&iter, &id, NULL);)
    {
      const AleaStoredSheet *stored = alea_library_find (self, id);

      g_ptr_array_add (turn.ids, g_strdup (id));
      g_ptr_array_add (turn.texts, stored ? alea_sheet_to_json (stored->sheet) : NULL);
    }
  if (self->are_aliases_edited)
    {
      g_ptr_array_add (turn.ids, NULL);
      g_ptr_array_add (turn.texts, alea_aliases_to_json (self->aliases));
    }

  g_hash_table_remove_all (self->edited);
  self->are_aliases_edited = FALSE;
  g_clear_handle_id (&self->saving, g_source_remove);
  g_task_set_task_data (task, g_memdup2 (&turn, sizeof turn), turn_free);
  g_queue_push_tail (&self->turns, g_task_get_task_data (task));
  alea_queue_run (self->queue, task, take_turn);
}

/* Our own writes are noticed too, and must not make the next one come sooner. */
static void
files_changed_cb (gpointer self)
{
  if (ALEA_LIBRARY (self)->saving == 0)
    queue_turn (self);
}

static void
save_soon (AleaLibrary *self)
{
  gint64 now = g_get_monotonic_time ();

  if (self->saving == 0)
    self->burst_start = now;
  if (self->queue == NULL || now - self->burst_start > LONGEST_BURST)
    return;

  g_clear_handle_id (&self->saving, g_source_remove);
  self->saving = g_timeout_add_once (PAUSE_MILLISECONDS, queue_turn, self);
}

static void
note_edit (AleaLibrary *self, const AleaStoredSheet *stored)
{
  g_hash_table_add (self->edited, g_strdup (stored->id));
  alea_sheet_store_sort (self->sheets);
}

void
alea_library_save (AleaLibrary *self, AleaStoredSheet *stored)
{
  note_edit (self, stored);
  save_soon (self);
  emit_changed (self);
}

void
alea_library_replace (AleaLibrary *self, AleaStoredSheet *stored, AleaSheet *sheet)
{
  AleaSheet *old = stored->sheet;

  stored->sheet = sheet;
  alea_library_save (self, stored);
  g_clear_pointer (&old, alea_sheet_free);
}

void
alea_library_save_aliases (AleaLibrary *self)
{
  self->are_aliases_edited = TRUE;
  save_soon (self);
  emit_changed (self);
}

void
alea_library_close (AleaLibrary *self)
{
  g_autoptr (GError) error = NULL;

  if (self->saving != 0)
    queue_turn (self);
  g_clear_pointer (&self->watcher, alea_watcher_free);
  g_clear_pointer (&self->queue, alea_queue_free);
  if (!alea_shelf_flush (self->shelf, &error))
    g_printerr ("%s\n", error->message);
}

gboolean
alea_library_has_unsaved (AleaLibrary *self)
{
  return self->write_fault != NULL;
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
  note_edit (self, stored);
  queue_turn (self);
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

  /* Its last edits belong in the file that is kept. */
  if (self->saving != 0)
    queue_turn (self);

  g_ptr_array_find (self->sheets, self->current, &index);
  stored = g_ptr_array_steal_index (self->sheets, index);
  note_edit (self, stored);
  queue_turn (self);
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
  g_queue_clear (&self->turns);
  g_ptr_array_unref (self->retired);
  g_hash_table_unref (self->edited);
  alea_shelf_free (self->shelf);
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
  self->retired = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_stored_sheet_free);
  self->edited = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->shelf = alea_shelf_new ();
}

AleaLibrary *
alea_library_new (GSettings *settings)
{
  AleaLibrary *self = g_object_new (ALEA_TYPE_LIBRARY, NULL);

  self->settings = g_object_ref (settings);
  self->watcher =
      alea_watcher_new ((const char *[]){ ".", "sheets", NULL }, files_changed_cb, self);
  queue_turn (self);
  return self;
}
