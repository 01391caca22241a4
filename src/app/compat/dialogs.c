#include "app/compat/compat.h"

#define DIALOG_WIDTH 460
/* What a dialog's own border may take of its width. */
#define DIALOG_FRAME 10

static AdwHeaderBar *
find_header (GtkWidget *widget)
{
  while (widget != NULL && !ADW_IS_HEADER_BAR (widget))
    widget = gtk_widget_get_first_child (widget);
  return (AdwHeaderBar *)widget;
}

/* A title that would be cut between its buttons gets a line of its own below them. */
static void
make_room_for_title (GtkWidget *content, const char *title, int width)
{
  AdwHeaderBar *header = find_header (content);
  GtkWidget *box = header ? gtk_widget_get_parent (GTK_WIDGET (header)) : NULL;
  GtkWidget *label;
  int needed;

  if (!GTK_IS_BOX (box) || adw_header_bar_get_title_widget (header) != NULL)
    return;

  label = gtk_label_new (title);
  gtk_widget_add_css_class (label, "title");
  adw_header_bar_set_title_widget (header, label);
  gtk_widget_measure (GTK_WIDGET (header), GTK_ORIENTATION_HORIZONTAL, -1, &needed, NULL, NULL,
                      NULL);
  if (needed <= width - DIALOG_FRAME)
    {
      adw_header_bar_set_title_widget (header, NULL);
      return;
    }

  adw_header_bar_set_title_widget (header, adw_bin_new ());
  label = g_object_new (GTK_TYPE_LABEL, "label", title, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                        NULL);
  gtk_widget_add_css_class (label, "dialog-title");
  gtk_box_insert_child_after (GTK_BOX (box), label, GTK_WIDGET (header));
}

void
alea_compat_present_dialog (GtkWidget *parent, GtkWidget *content, const char *title, int height,
                            GtkWidget *default_widget, GtkWidget *focus)
{
  GtkWidget *root = GTK_WIDGET (gtk_widget_get_root (parent));
  /* A window that is not yet shown has no width. */
  int width = gtk_widget_get_width (root) > 0 ? MIN (DIALOG_WIDTH, gtk_widget_get_width (root))
                                              : DIALOG_WIDTH;

  make_room_for_title (content, title, width);
#if ADW_CHECK_VERSION(1, 5, 0)
  AdwDialog *dialog = g_object_new (ADW_TYPE_DIALOG, "title", title, "content-width", DIALOG_WIDTH,
                                    "content-height", height, "child", content, NULL);

  adw_dialog_set_default_widget (dialog, default_widget);
  adw_dialog_set_focus (dialog, focus);
  adw_dialog_present (dialog, parent);
#else
  GtkWindow *window =
      g_object_new (ADW_TYPE_WINDOW, "accessible-role", GTK_ACCESSIBLE_ROLE_DIALOG, "title", title,
                    "default-width", width, "default-height", height, "modal", TRUE,
                    "destroy-with-parent", TRUE, "transient-for", root, "content", content, NULL);
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (shortcuts),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                        gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (GTK_WIDGET (window), shortcuts);
  gtk_window_set_default_widget (window, default_widget);
  gtk_window_set_focus (window, focus);
  gtk_window_present (window);
#endif
}

void
alea_compat_close_dialog (GtkWidget *content)
{
#if ADW_CHECK_VERSION(1, 5, 0)
  adw_dialog_close (ADW_DIALOG (gtk_widget_get_ancestor (content, ADW_TYPE_DIALOG)));
#else
  gtk_window_close (GTK_WINDOW (gtk_widget_get_root (content)));
#endif
}

gboolean
alea_compat_has_dialog (GtkWidget *window)
{
#if ADW_CHECK_VERSION(1, 5, 0)
  return adw_application_window_get_visible_dialog (ADW_APPLICATION_WINDOW (window)) != NULL;
#else
  return FALSE;
#endif
}

void
alea_compat_show_about (GtkWindow *parent, const char *first_property, ...)
{
  va_list properties;
  GObject *about;

  va_start (properties, first_property);
#if ADW_CHECK_VERSION(1, 5, 0)
  about = g_object_new_valist (ADW_TYPE_ABOUT_DIALOG, first_property, properties);
  adw_dialog_present (ADW_DIALOG (about), GTK_WIDGET (parent));
#else
  about = g_object_new_valist (ADW_TYPE_ABOUT_WINDOW, first_property, properties);
  gtk_window_set_transient_for (GTK_WINDOW (about), parent);
  gtk_window_present (GTK_WINDOW (about));
#endif
  va_end (properties);
}

typedef struct
{
  GtkWidget *parent;
  AleaFileFunc callback;
  gpointer data;
  gboolean saves;
} FileRequest;

/* Takes @file, which may be NULL. */
static void
finish_request (FileRequest *request, GFile *file)
{
  if (file != NULL && gtk_widget_get_root (request->parent) != NULL)
    request->callback (request->parent, file, request->data);

  g_clear_object (&file);
  g_object_unref (request->parent);
  g_free (request);
}

#if GTK_CHECK_VERSION(4, 10, 0)
static void
file_chosen_cb (GObject *dialog, GAsyncResult *result, gpointer data)
{
  FileRequest *request = data;

  finish_request (request,
                  (request->saves ? gtk_file_dialog_save_finish : gtk_file_dialog_open_finish) (
                      GTK_FILE_DIALOG (dialog), result, NULL));
}
#else
static void
file_chosen_cb (GtkFileChooser *chooser, int response, gpointer request)
{
  finish_request (request,
                  response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL);
  g_object_unref (chooser);
}
#endif

void
alea_compat_choose_file (GtkWidget *parent, const char *title, const char *suggested_name,
                         AleaFileFunc callback, gpointer data)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (parent));
  FileRequest *request =
      g_memdup2 (&(FileRequest){ g_object_ref (parent), callback, data, suggested_name != NULL },
                 sizeof (FileRequest));

#if GTK_CHECK_VERSION(4, 10, 0)
  g_autoptr (GtkFileDialog) dialog =
      g_object_new (GTK_TYPE_FILE_DIALOG, "title", title, "initial-name", suggested_name, NULL);

  (request->saves ? gtk_file_dialog_save : gtk_file_dialog_open) (dialog, window, NULL,
                                                                  file_chosen_cb, request);
#else
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, window, request->saves ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN,
      NULL, NULL);

  if (request->saves)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), suggested_name);
  g_signal_connect (chooser, "response", G_CALLBACK (file_chosen_cb), request);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
#endif
}

typedef struct
{
  GtkWidget *parent;
  AleaColorFunc callback;
  gpointer data;
} ColorRequest;

static void
answer_color_request (ColorRequest *request, const GdkRGBA *color)
{
  if (gtk_widget_get_root (request->parent) != NULL)
    request->callback (request->parent, color, request->data);
}

static void
color_request_free (gpointer data)
{
  ColorRequest *request = data;

  g_object_unref (request->parent);
  g_free (request);
}

#if GTK_CHECK_VERSION(4, 10, 0)
static void
color_chosen_cb (GObject *dialog, GAsyncResult *result, gpointer request)
{
  g_autoptr (GdkRGBA) color =
      gtk_color_dialog_choose_rgba_finish (GTK_COLOR_DIALOG (dialog), result, NULL);

  if (color != NULL)
    answer_color_request (request, color);
  color_request_free (request);
}
#else
static void
color_chosen_cb (GtkWindow *dialog, int response, gpointer request)
{
  GdkRGBA color;

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (dialog), &color);
  if (response == GTK_RESPONSE_OK)
    answer_color_request (request, &color);
  gtk_window_destroy (dialog);
}
#endif

void
alea_compat_choose_color (GtkWidget *parent, const char *title, const GdkRGBA *initial,
                          AleaColorFunc callback, gpointer data)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (parent));
  ColorRequest *request =
      g_memdup2 (&(ColorRequest){ g_object_ref (parent), callback, data }, sizeof (ColorRequest));

#if GTK_CHECK_VERSION(4, 10, 0)
  g_autoptr (GtkColorDialog) dialog =
      g_object_new (GTK_TYPE_COLOR_DIALOG, "title", title, "with-alpha", FALSE, NULL);

  gtk_color_dialog_choose_rgba (dialog, window, initial, NULL, color_chosen_cb, request);
#else
  GtkWidget *dialog = gtk_color_chooser_dialog_new (title, window);

  g_object_set (dialog, "use-alpha", FALSE, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
  if (initial != NULL)
    gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (dialog), initial);
  g_object_set_data_full (G_OBJECT (dialog), "request", request, color_request_free);
  g_signal_connect (dialog, "response", G_CALLBACK (color_chosen_cb), request);
  gtk_window_present (GTK_WINDOW (dialog));
#endif
}
