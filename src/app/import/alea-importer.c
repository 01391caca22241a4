#include "app/import/alea-importer.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/import/alea-batch-dialog.h"
#include "app/import/alea-import-dialog.h"
#include "app/import/batch-notice.h"
#include "app/model/arrivals.h"
#include "app/widgets/toasts.h"
#include "sheet/sheet-json.h"
#include "store/library/games.h"
#include "json/text.h"

#define MAX_TOAST_NAME_LENGTH 40
#define WAIT_MILLISECONDS 200

/* Files or a text, from their reading until their dialog closes. */
typedef struct
{
  GStrv paths;
  char *text;
  GtkWidget *caller; /* weak */
  AleaImportedFunc imported;

  /* A thread has the next four while this is set. */
  gboolean is_working;
  AleaBatch *batch;
  GPtrArray *entries;
  GPtrArray *games;
  /* If there is only one. */
  AleaImport *import;

  GCancellable *cancellable;
  AleaBatchDialog *dialog;
} Job;

struct _AleaImporter
{
  GObject parent_instance;

  GtkWidget *window; /* weak */
  AleaContext *context;
  AleaLibrary *library;
  GQueue jobs;
  Job *job;
  guint waiting;

  /* The sheet that was last updated, as it was before. */
  AleaSheetItem *earlier;
  GSimpleAction *undo;
};

G_DEFINE_FINAL_TYPE (AleaImporter, alea_importer, G_TYPE_OBJECT)

/* Updating and undoing */

static void
current_changed_cb (AleaImporter *self)
{
  g_simple_action_set_enabled (
      self->undo, self->earlier != NULL && alea_library_get_current (self->library) != NULL &&
                      alea_library_find (self->library, alea_sheet_item_get_id (self->earlier)) ==
                          alea_library_get_current (self->library));
}

static void
keep_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  GStrv id_and_text = data;
  GError *error = NULL;

  if (alea_import_keep_earlier (id_and_text[0], id_and_text[1], &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
kept_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  AleaImporter *self = ALEA_IMPORTER (object);
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error) && self->window != NULL)
    alea_show_toast (self->window, "%s", error->message);
  g_application_release (g_application_get_default ());
}

/* In a fight, a creature must not take the place of the sheet in view. */
static gboolean
is_for_encounter (AleaImporter *self, const AleaSheet *sheet)
{
  return sheet->is_creature && alea_context_get_in_encounter (self->context);
}

/* The sheet that is replaced goes to disk, for an undo after the window has closed. */
static void
replace (AleaImporter *self, AleaSheetItem *stored, const AleaSheet *sheet)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, kept_cb, NULL);
  char *id_and_text[] = { g_strdup (alea_sheet_item_get_id (stored)),
                          alea_sheet_to_json (alea_sheet_item_get_sheet (stored)), NULL };

  g_task_set_task_data (task, g_memdup2 (id_and_text, sizeof id_and_text),
                        (GDestroyNotify)g_strfreev);
  g_application_hold (g_application_get_default ());
  g_task_run_in_thread (task, keep_in_thread);

  alea_sheet_item_set_sheet (stored, sheet);
  if (!is_for_encounter (self, sheet))
    alea_library_set_current (self->library, stored);
  current_changed_cb (self);
}

static void
undo (gpointer data)
{
  AleaImporter *self = data;
  g_autoptr (AleaSheetItem) earlier = g_steal_pointer (&self->earlier);
  AleaSheetItem *stored =
      earlier ? alea_library_find (self->library, alea_sheet_item_get_id (earlier)) : NULL;

  if (stored != NULL)
    replace (self, stored, alea_sheet_item_get_sheet (earlier));
}

static void
tell_caller (AleaImporter *self, const AleaSheet *sheet)
{
  if (self->job->caller != NULL && self->job->imported != NULL)
    self->job->imported (self->job->caller, sheet);
}

static void
save_cb (AleaImporter *self, AleaSheetItem *stored, const AleaSheet *sheet, guint count)
{
  g_autofree char *name = alea_shorten (sheet->name, MAX_TOAST_NAME_LENGTH);
  g_autofree char *text = g_strdup_printf (_ ("“%s” updated"), name);
  g_autoptr (GError) error = NULL;

  if (stored == NULL)
    {
      if (is_for_encounter (self, sheet))
        alea_keep_creature (self->context, alea_sheet_copy (sheet));
      else
        alea_library_add (self->library, alea_sheet_copy (sheet));
      if (count == 0)
        alea_show_toast (self->window, _ ("“%s” imported"), name);
    }
  else
    {
      g_clear_object (&self->earlier);
      self->earlier =
          alea_sheet_item_new (alea_sheet_item_get_id (stored), alea_sheet_item_get_sheet (stored));
      replace (self, stored, sheet);
      alea_show_undo_toast (self->window, text, undo, g_object_ref (self), g_object_unref);
    }

  if (count > 0 && !alea_add_creatures (self->context, sheet, count, &error))
    alea_show_toast (self->window, "%s", error->message);
  tell_caller (self, sheet);
}

/* Opening */

static void open_next (AleaImporter *self);

static void
job_free (gpointer data)
{
  Job *job = data;

  g_strfreev (job->paths);
  g_free (job->text);
  g_clear_weak_pointer (&job->caller);
  g_clear_pointer (&job->entries, g_ptr_array_unref);
  g_clear_pointer (&job->import, alea_import_free);
  g_ptr_array_unref (job->games);
  alea_batch_unref (job->batch);
  g_object_unref (job->cancellable);
  g_free (job);
}

static void
finish_job (AleaImporter *self)
{
  g_clear_pointer (&self->job, job_free);
  open_next (self);
}

static void
run (AleaImporter *self, GTaskThreadFunc work, GAsyncReadyCallback done)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, done, NULL);
  Job *job = self->job;

  g_clear_pointer (&job->entries, g_ptr_array_unref);
  job->entries = g_ptr_array_ref (alea_library_get_entries (self->library));
  job->is_working = TRUE;
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, work);
}

static void
end_work (AleaImporter *self)
{
  self->job->is_working = FALSE;
  g_clear_handle_id (&self->waiting, g_source_remove);
  g_application_release (g_application_get_default ());
}

/* Many */

static void
save_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  g_ptr_array_set_size (job->batch->faults, 0);
  alea_batch_save (job->batch, job->entries, &(AleaBatchOptions){ 0 }, job->cancellable);
  g_task_return_boolean (task, TRUE);
}

/* The library notices the files as it would another program's. */
static void
saved_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  AleaImporter *self = ALEA_IMPORTER (object);

  end_work (self);
  if (self->window != NULL)
    alea_announce_batch (self->window, self->job->batch);
  if (self->job->dialog != NULL)
    alea_compat_close_dialog (GTK_WIDGET (self->job->dialog));
  else
    finish_job (self);
}

static void
save_batch_cb (AleaImporter *self)
{
  run (self, save_in_thread, saved_cb);
}

static void
dialog_closed_cb (AleaImporter *self, GtkWidget *dialog)
{
  g_signal_handlers_disconnect_by_data (dialog, self);
  self->job->dialog = NULL;
  g_cancellable_cancel (self->job->cancellable);
  if (!self->job->is_working)
    finish_job (self);
}

static void
follow_dialog (AleaImporter *self, gpointer dialog, GCallback save)
{
  g_signal_connect_object (dialog, "save", save, self, G_CONNECT_SWAPPED);
  g_signal_connect_object (dialog, "unrealize", G_CALLBACK (dialog_closed_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
present_batch (AleaImporter *self)
{
  self->job->dialog = alea_batch_dialog_present (self->window, self->job->batch);
  follow_dialog (self, self->job->dialog, G_CALLBACK (save_batch_cb));
}

/* Only the reading itself tells whether a file has one creature or a thousand. */
static gboolean
wait_cb (gpointer data)
{
  AleaImporter *self = data;

  if (self->window == NULL || !alea_batch_is_many (self->job->batch))
    return G_SOURCE_CONTINUE;

  self->waiting = 0;
  present_batch (self);
  return G_SOURCE_REMOVE;
}

/* One */

/* The id of the sheet whose own file is at @path, or NULL. */
static char *
find_own_id (AleaImporter *self, const char *path)
{
  const GPtrArray *entries = alea_library_get_entries (self->library);

  for (guint i = 0; i < entries->len; i++)
    {
      const AleaSheetEntry *entry = entries->pdata[i];
      g_autofree char *own = alea_sheets_dup_path (entry->id);

      if (g_strcmp0 (own, path) == 0)
        return g_strdup (entry->id);
    }
  return NULL;
}

static void
add_alea_sheet (AleaImporter *self, Job *job)
{
  g_autofree char *own = find_own_id (self, job->paths ? job->paths[0] : NULL);
  AleaSheetItem *known = alea_library_find (
      self->library, own ? own : ((AleaBatchItem *)job->batch->items->pdata[0])->id);

  if (known != NULL)
    alea_library_set_current (self->library, known);
  else
    alea_library_add (self->library, alea_sheet_copy (job->import->sheet));
  tell_caller (self, job->import->sheet);
}

/* A game needs no preview, and the sheets that come with it may need it. */
static void
install_games (Job *job)
{
  GStrv kept = job->paths;

  for (GStrv path = job->paths; *path != NULL; path++)
    {
      g_autofree char *own = g_steal_pointer (path);
      GError *error = NULL;
      const AleaGame *game;

      if (!alea_is_game_file (own))
        *kept++ = g_steal_pointer (&own);
      else if ((game = alea_games_import (own, &error)) != NULL)
        g_ptr_array_add (job->games, (gpointer)game);
      else
        g_ptr_array_add (job->batch->faults, error);
    }
}

static void
read_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  if (job->text != NULL)
    alea_batch_read_text (job->batch, job->text, _ ("Pasted text"), job->cancellable);
  else
    {
      install_games (job);
      alea_batch_read (job->batch, (const char *const *)job->paths, job->cancellable);
    }
  alea_batch_match (job->batch, job->entries);

  if (!alea_batch_is_many (job->batch) && job->batch->items->len == 1 &&
      (job->import = alea_batch_item_open (job->batch->items->pdata[0], &error)) == NULL)
    g_ptr_array_add (job->batch->faults, error);
  g_task_return_boolean (task, TRUE);
}

static void
announce_game (AleaImporter *self, const AleaGame *game)
{
  g_autofree char *title = alea_shorten (game->title, MAX_TOAST_NAME_LENGTH);

  alea_library_note_game (self->library, game);
  alea_show_toast (self->window, _ ("“%s” imported. New Sheet now offers it"), title);
}

static void
read_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  AleaImporter *self = ALEA_IMPORTER (object);
  Job *job = self->job;
  const GPtrArray *faults = job->batch->faults;

  end_work (self);
  for (guint i = 0; i < job->games->len && self->window != NULL; i++)
    announce_game (self, job->games->pdata[i]);
  if (self->window == NULL || g_cancellable_is_cancelled (job->cancellable))
    {
      finish_job (self);
      return;
    }

  if (job->dialog == NULL && alea_batch_is_many (job->batch) &&
      (job->batch->items->len > 0 || faults->len > 1))
    present_batch (self);
  if (job->dialog != NULL)
    {
      alea_batch_dialog_show_list (job->dialog);
      return;
    }

  for (guint i = 0; i < faults->len; i++)
    alea_show_toast (self->window, "%s", ((GError *)faults->pdata[i])->message);
  if (job->import != NULL && job->import->source != NULL)
    {
      gboolean joins = is_for_encounter (self, job->import->sheet);

      follow_dialog (self,
                     alea_import_dialog_present (self->window, self->library,
                                                 g_steal_pointer (&job->import), joins),
                     G_CALLBACK (save_cb));
      return;
    }

  if (job->import != NULL)
    add_alea_sheet (self, job);
  finish_job (self);
}

static void
open_next (AleaImporter *self)
{
  if (self->job != NULL || self->window == NULL || g_queue_is_empty (&self->jobs) ||
      !alea_library_is_loaded (self->library))
    return;

  self->job = g_queue_pop_head (&self->jobs);
  self->waiting = g_timeout_add (WAIT_MILLISECONDS, wait_cb, self);
  run (self, read_in_thread, read_cb);
}

static Job *
queue_job (AleaImporter *self)
{
  Job *job = g_new0 (Job, 1);

  job->batch = alea_batch_new ();
  job->games = g_ptr_array_new ();
  job->cancellable = g_cancellable_new ();
  g_queue_push_tail (&self->jobs, job);
  return job;
}

void
alea_importer_open (AleaImporter *self, GFile *const *files, guint n_files)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  gboolean has_remote = FALSE;

  for (guint i = 0; i < n_files; i++)
    if (g_file_peek_path (files[i]) != NULL)
      g_strv_builder_add (paths, g_file_peek_path (files[i]));
    else
      has_remote = TRUE;

  if (has_remote)
    alea_show_toast (self->window, "%s",
                     _ ("Only files on this computer can be opened. Download it first"));
  queue_job (self)->paths = g_strv_builder_end (paths);
  open_next (self);
}

void
alea_importer_open_text (AleaImporter *self, const char *text, GtkWidget *caller,
                         AleaImportedFunc imported)
{
  Job *job = queue_job (self);

  job->text = g_strdup (text);
  job->imported = imported;
  g_set_weak_pointer (&job->caller, caller);
  open_next (self);
}

GAction *
alea_importer_get_undo_action (AleaImporter *self)
{
  return G_ACTION (self->undo);
}

static void
alea_importer_finalize (GObject *object)
{
  AleaImporter *self = ALEA_IMPORTER (object);

  g_clear_weak_pointer (&self->window);
  g_object_unref (self->context);
  g_object_unref (self->library);
  g_queue_clear_full (&self->jobs, job_free);
  g_clear_pointer (&self->job, job_free);
  g_clear_object (&self->earlier);
  g_object_unref (self->undo);
  G_OBJECT_CLASS (alea_importer_parent_class)->finalize (object);
}

static void
alea_importer_class_init (AleaImporterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = alea_importer_finalize;
}

static void
alea_importer_init (AleaImporter *self)
{
  self->undo = g_simple_action_new ("undo", NULL);
  g_simple_action_set_enabled (self->undo, FALSE);
  g_signal_connect_object (self->undo, "activate", G_CALLBACK (undo), self, G_CONNECT_SWAPPED);
}

AleaImporter *
alea_importer_new (GtkWidget *window, AleaContext *context)
{
  AleaLibrary *library = alea_context_get_library (context);
  AleaImporter *self = g_object_new (ALEA_TYPE_IMPORTER, NULL);

  g_set_weak_pointer (&self->window, window);
  self->context = g_object_ref (context);
  self->library = g_object_ref (library);
  g_signal_connect_object (library, "notify::current", G_CALLBACK (current_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (library, "notify::loaded", G_CALLBACK (open_next), self,
                           G_CONNECT_SWAPPED);
  return self;
}
