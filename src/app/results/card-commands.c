#include "app/results/card-commands.h"

#include <glib/gi18n.h>

#include "app/widgets/toasts.h"
#include "report/export/discord.h"
#include "report/veil.h"

static void
write_text (GTask *task, gpointer object, gpointer item, GCancellable *cancellable)
{
  GString *text = g_string_new (NULL);

  alea_summary_write (alea_roll_item_get_summary (item), &alea_plain_markup, text);
  g_task_return_pointer (task, g_string_free (text, FALSE), g_free);
}

static void
write_markdown (GTask *task, gpointer object, gpointer item, GCancellable *cancellable)
{
  g_autoptr (AleaRecord) shown = alea_record_for_table (alea_roll_item_get_record (item));

  g_task_return_pointer (task, shown ? alea_record_to_discord (shown) : g_strdup (""), g_free);
}

static void
text_written_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autofree char *text = g_task_propagate_pointer (G_TASK (result), NULL);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (object)), text);
  alea_show_toast (GTK_WIDGET (object), _ ("Roll copied"));
}

static void
copy (GtkWidget *widget, AleaRollItem *item, GTaskThreadFunc write)
{
  g_autoptr (GTask) task = g_task_new (widget, NULL, text_written_cb, NULL);

  g_task_set_task_data (task, g_object_ref (item), g_object_unref);
  g_task_run_in_thread (task, write);
}

void
alea_copy_roll_item (GtkWidget *widget, AleaRollItem *item)
{
  copy (widget, item, write_text);
}

void
alea_copy_roll_item_for_discord (GtkWidget *widget, AleaRollItem *item)
{
  copy (widget, item, write_markdown);
}
