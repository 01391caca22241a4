#include "app/import/batch-notice.h"

#include <glib/gi18n.h>

#include "app/widgets/toasts.h"

typedef struct
{
  GtkWidget *window; /* weak */
  AleaBatch *batch;
} Notice;

static void
notice_clear (gpointer data)
{
  Notice *notice = data;

  g_clear_weak_pointer (&notice->window);
  alea_batch_unref (notice->batch);
}

static void
notice_release (gpointer notice)
{
  g_rc_box_release_full (notice, notice_clear);
}

static void
tell_first_fault (const Notice *notice)
{
  if (notice->window != NULL && notice->batch->faults->len > 0)
    alea_show_toast (notice->window, "%s", ((GError *)notice->batch->faults->pdata[0])->message);
}

static void
undo_in_thread (GTask *task, gpointer object, gpointer batch, GCancellable *cancellable)
{
  alea_batch_undo (batch);
  g_task_return_boolean (task, TRUE);
}

static void
undone_cb (GObject *object, GAsyncResult *result, gpointer notice)
{
  tell_first_fault (notice);
  notice_release (notice);
  g_application_release (g_application_get_default ());
}

static void
undo (gpointer data)
{
  Notice *notice = g_rc_box_acquire (data);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, undone_cb, notice);

  g_ptr_array_set_size (notice->batch->faults, 0);
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, notice->batch, NULL);
  g_task_run_in_thread (task, undo_in_thread);
}

void
alea_announce_batch (GtkWidget *window, AleaBatch *batch)
{
  Notice *notice = g_rc_box_new0 (Notice);
  g_autofree char *text = NULL;
  guint n_chosen = 0;
  guint n_saved = 0;

  g_set_weak_pointer (&notice->window, window);
  notice->batch = alea_batch_ref (batch);
  for (guint i = 0; i < batch->items->len; i++)
    {
      const AleaBatchItem *item = batch->items->pdata[i];

      n_chosen += item->is_chosen != FALSE;
      n_saved += item->state == ALEA_BATCH_ADDED || item->state == ALEA_BATCH_UPDATED;
    }

  if (n_saved == n_chosen)
    text = g_strdup_printf (ngettext ("%u sheet imported", "%u sheets imported", n_saved), n_saved);
  else
    text =
        g_strdup_printf (ngettext ("%u of %u sheet imported", "%u of %u sheets imported", n_chosen),
                         n_saved, n_chosen);
  if (n_saved > 0)
    alea_show_undo_toast (window, text, undo, g_rc_box_acquire (notice), notice_release);
  else
    alea_show_toast (window, "%s", text);
  tell_first_fault (notice);
  notice_release (notice);
}
