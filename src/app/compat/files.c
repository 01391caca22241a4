#include "app/compat/files.h"

typedef struct
{
  GtkWidget *parent;
  AleaFilesFunc callback;
  gboolean is_folder;
} Request;

/* Takes @chosen, which may be NULL. */
static void
finish_request (Request *request, GListModel *chosen)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; chosen != NULL && i < g_list_model_get_n_items (chosen); i++)
    g_ptr_array_add (files, g_list_model_get_item (chosen, i));
  if (files->len > 0 && gtk_widget_get_root (request->parent) != NULL)
    request->callback (request->parent, (GFile **)files->pdata, files->len);

  g_clear_object (&chosen);
  g_object_unref (request->parent);
  g_free (request);
}

#if GTK_CHECK_VERSION(4, 10, 0)
static void
chosen_cb (GObject *dialog, GAsyncResult *result, gpointer data)
{
  Request *request = data;

  finish_request (request, (request->is_folder ? gtk_file_dialog_select_multiple_folders_finish
                                               : gtk_file_dialog_open_multiple_finish) (
                               GTK_FILE_DIALOG (dialog), result, NULL));
}
#else
static void
chosen_cb (GtkFileChooser *chooser, int response, gpointer request)
{
  finish_request (request,
                  response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (chooser) : NULL);
  g_object_unref (chooser);
}
#endif

void
alea_compat_choose_files (GtkWidget *parent, const char *title, gboolean is_folder,
                          AleaFilesFunc callback)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (parent));
  Request *request =
      g_memdup2 (&(Request){ g_object_ref (parent), callback, is_folder }, sizeof (Request));

#if GTK_CHECK_VERSION(4, 10, 0)
  g_autoptr (GtkFileDialog) dialog = g_object_new (GTK_TYPE_FILE_DIALOG, "title", title, NULL);

  (is_folder ? gtk_file_dialog_select_multiple_folders
             : gtk_file_dialog_open_multiple) (dialog, window, NULL, chosen_cb, request);
#else
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, window,
      is_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);

  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (chooser), TRUE);
  g_signal_connect (chooser, "response", G_CALLBACK (chosen_cb), request);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
#endif
}
