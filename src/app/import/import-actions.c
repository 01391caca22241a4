#include "app/import/import-actions.h"

#include <glib/gi18n.h>

#include "app/compat/files.h"
#include "app/import/alea-importer.h"
#include "app/widgets/toasts.h"

#define IMPORTER_KEY "alea-importer"

static AleaImporter *
get_importer (GtkWidget *widget)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));

  /* An older dialog is a window of its own. */
  while (gtk_window_get_transient_for (window) != NULL)
    window = gtk_window_get_transient_for (window);
  return g_object_get_data (G_OBJECT (window), IMPORTER_KEY);
}

void
alea_open_files (GtkWidget *widget, GFile *const *files, guint n_files)
{
  alea_importer_open (get_importer (widget), files, n_files);
}

void
alea_open_file (GtkWidget *widget, GFile *file)
{
  alea_open_files (widget, &file, 1);
}

void
alea_open_text (GtkWidget *widget, const char *text, AleaImportedFunc imported)
{
  alea_importer_open_text (get_importer (widget), text, widget, imported);
}

static void
choose_action (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  alea_compat_choose_files (window, _ ("Import Character or Table"), FALSE, alea_open_files);
}

static void
choose_folder_action (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  alea_compat_choose_files (window, _ ("Import Folder"), TRUE, alea_open_files);
}

static void
text_action (GSimpleAction *action, GVariant *text, gpointer window)
{
  alea_open_text (window, g_variant_get_string (text, NULL), NULL);
}

static void
pasted_cb (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) window = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (!gtk_widget_get_realized (window))
    return;
  if (text != NULL)
    alea_open_text (window, text, NULL);
  else
    alea_show_toast (window, "%s", _ ("Copy a stat block first"));
}

static void
paste_action (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (window), NULL, pasted_cb,
                                 g_object_ref (window));
}

static gboolean
drop_cb (GtkWidget *window, const GValue *value)
{
  g_autoptr (GSList) list = gdk_file_list_get_files (g_value_get_boxed (value));
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (const GSList *file = list; file != NULL; file = file->next)
    g_ptr_array_add (files, file->data);
  alea_open_files (window, (GFile **)files->pdata, files->len);
  return files->len > 0;
}

static void
take_drops (GtkWidget *window)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  /* Before the entry, which would take a file for its address. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (drop_cb), window);
  gtk_widget_add_controller (window, GTK_EVENT_CONTROLLER (target));
  gtk_widget_add_css_class (window, "takes-files");
}

void
alea_add_import_actions (GtkWidget *window, AleaContext *context)
{
  static const GActionEntry actions[] = {
    { "choose", choose_action },
    { "choose-folder", choose_folder_action },
    { "paste", paste_action },
    { "text", text_action, "s" },
  };
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  AleaImporter *importer = alea_importer_new (window, context);

  g_object_set_data_full (G_OBJECT (window), IMPORTER_KEY, importer, g_object_unref);
  g_action_map_add_action_entries (G_ACTION_MAP (group), actions, G_N_ELEMENTS (actions), window);
  g_action_map_add_action (G_ACTION_MAP (group), alea_importer_get_undo_action (importer));
  gtk_widget_insert_action_group (window, "import", G_ACTION_GROUP (group));
  take_drops (window);
}
