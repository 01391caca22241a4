#include "app/exporting.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/helpers.h"
#include "store/history.h"

typedef struct
{
  GFile *file;
  AleaExportFormat format;
  AleaExportCounts counts;
} Export;

static void
export_free (gpointer export)
{
  g_object_unref (((Export *)export)->file);
  g_free (export);
}

static void
write_export (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  g_autofree char *path = alea_history_dup_path ();
  Export *export = data;
  GError *error = NULL;

  if (alea_export_to_file (path, export->format, export->file, &export->counts, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
exported_cb (GObject *window, GAsyncResult *result, gpointer data)
{
  const Export *export = g_task_get_task_data (G_TASK (result));
  guint n_rolls = export->counts.n_rolls;
  g_autofree char *done =
      g_strdup_printf (ngettext ("%u roll exported", "%u rolls exported", n_rolls), n_rolls);
  g_autofree char *damage =
      export->counts.n_damaged > 0 ? alea_history_describe_damage (export->counts.n_damaged) : NULL;
  g_autoptr (GError) error = NULL;
  gboolean is_done = g_task_propagate_boolean (G_TASK (result), &error);

  g_application_release (g_application_get_default ());
  if (!gtk_widget_get_mapped (GTK_WIDGET (window)))
    return;

  if (is_done)
    alea_show_toast (GTK_WIDGET (window), "%s%s%s", done, damage ? "\n" : "", damage ? damage : "");
  else
    alea_show_toast (GTK_WIDGET (window), _ ("The log was not exported. %s"), error->message);
}

static void
file_chosen_cb (GtkWidget *window, GFile *file, gpointer format)
{
  g_autoptr (GTask) task = g_task_new (window, NULL, exported_cb, NULL);
  Export *export = g_new (Export, 1);

  *export = (Export){ .file = g_object_ref (file), .format = GPOINTER_TO_UINT (format) };
  g_task_set_task_data (task, export, export_free);

  /* So that closing the window does not leave half a file. */
  g_application_hold (g_application_get_default ());
  g_task_run_in_thread (task, write_export);
}

void
alea_export_log_interactively (GtkWidget *window, AleaExportFormat format)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *date = g_date_time_format (now, "%F");
  /* Translators: a file name, with the date and the extension. */
  g_autofree char *name =
      g_strdup_printf (_ ("Rolls %s.%s"), date, alea_export_format_get_extension (format));

  alea_compat_choose_file (window, _ ("Export Log"), name, file_chosen_cb,
                           GUINT_TO_POINTER (format));
}
