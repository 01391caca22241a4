#include "app/widgets/toasts.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/widgets/labels.h"
#include "json/text.h"

#define MAX_TOAST_NAME_LENGTH 40
#define UNDO_SECONDS 10

/* libadwaita 1.2 uses freed memory if a toast is dismissed while it slides in, for up to 500 ms. */
#define TOAST_SLIDE_MS 600

/* Weak; the last plain toast, while it shows or waits to. */
static AdwToast *latest_toast;
static gint64 latest_toast_time;

static void
toast_dismissed_cb (AdwToast *toast)
{
  g_object_set_data (G_OBJECT (toast), "is-dismissed", toast);
  if (toast == latest_toast)
    g_clear_weak_pointer (&latest_toast);
}

static gboolean
dismiss_cb (gpointer toast)
{
  if (g_object_get_data (toast, "is-dismissed") == NULL)
    adw_toast_dismiss (toast);
  return G_SOURCE_REMOVE;
}

static void
dismiss_soon (AdwToast *toast)
{
  g_timeout_add_full (G_PRIORITY_DEFAULT, TOAST_SLIDE_MS, dismiss_cb, g_object_ref (toast),
                      g_object_unref);
}

/* Takes @toast, and returns it if it is shown. */
static AdwToast *
add_toast (GtkWidget *widget, AdwToast *toast)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  GtkWidget *window = gtk_widget_get_ancestor (widget, ADW_TYPE_APPLICATION_WINDOW);

  /* Outside a dialog, the window says where its toasts go. */
  if (window != NULL && (overlay == NULL || !alea_compat_has_dialog (window)))
    overlay = g_object_get_data (G_OBJECT (window), "toast-overlay");

  g_signal_connect (toast, "dismissed", G_CALLBACK (toast_dismissed_cb), NULL);
  alea_compat_announce (widget,
                        gtk_label_get_text (GTK_LABEL (adw_toast_get_custom_title (toast))));
  if (overlay != NULL)
    adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (overlay), toast);
  else
    g_clear_object (&toast);
  return toast;
}

/* A toast's own title is markup, and is cut short where a reason needs to be read whole. */
static AdwToast *
new_toast (const char *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "margin-top", 6, "margin-bottom", 6, NULL);

  alea_label_show_text (GTK_LABEL (label), text);
  return g_object_new (ADW_TYPE_TOAST, "custom-title", label, "priority", ADW_TOAST_PRIORITY_HIGH,
                       NULL);
}

static gboolean
says (AdwToast *toast, const char *text)
{
  return g_str_equal (gtk_label_get_text (GTK_LABEL (adw_toast_get_custom_title (toast))), text);
}

void
alea_show_toast (GtkWidget *widget, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  /* Or a mistake made five times would be told for half a minute. */
  if (latest_toast != NULL && says (latest_toast, text))
    return;

  g_set_weak_pointer (&latest_toast, add_toast (widget, new_toast (text)));
  latest_toast_time = g_get_monotonic_time ();
}

void
alea_show_action_toast (GtkWidget *widget, const char *text, const char *button, const char *action)
{
  AdwToast *toast = new_toast (text);

  adw_toast_set_button_label (toast, button);
  adw_toast_set_action_name (toast, action);
  g_set_weak_pointer (&latest_toast, add_toast (widget, toast));
  latest_toast_time = g_get_monotonic_time ();
}

static AdwToast *
add_with_button (GtkWidget *widget, AdwToast *toast, const char *button,
                 void (*clicked) (gpointer data), gpointer data, GDestroyNotify destroy)
{
  /* A displaced toast comes back later, when what it says may be untrue. One that came too lately
   * to be read has to. */
  if (latest_toast != NULL && g_get_monotonic_time () - latest_toast_time > G_TIME_SPAN_SECOND)
    {
      dismiss_soon (latest_toast);
      g_clear_weak_pointer (&latest_toast);
    }

  adw_toast_set_button_label (toast, button);
  g_signal_connect_swapped (toast, "button-clicked", G_CALLBACK (clicked), data);
  g_object_set_data_full (G_OBJECT (toast), "button-data", data, destroy);
  return add_toast (widget, toast);
}

void
alea_offer_undo (GtkWidget *widget, const char *name, void (*undo) (gpointer data), gpointer data,
                 GDestroyNotify destroy)
{
  g_autofree char *shortened = alea_shorten (name, MAX_TOAST_NAME_LENGTH);
  g_autofree char *text = g_strdup_printf (_ ("“%s” deleted"), shortened);

  alea_show_undo_toast (widget, text, undo, data, destroy);
}

AdwToast *
alea_show_undo_toast (GtkWidget *widget, const char *text, void (*undo) (gpointer data),
                      gpointer data, GDestroyNotify destroy)
{
  AdwToast *toast = new_toast (text);

  adw_toast_set_timeout (toast, UNDO_SECONDS);
  return add_with_button (widget, toast, _ ("_Undo"), undo, data, destroy);
}

AdwToast *
alea_show_lasting_toast (GtkWidget *widget, const char *text, const char *button,
                         void (*accept) (gpointer data), gpointer data, GDestroyNotify destroy)
{
  AdwToast *toast = new_toast (text);

  adw_toast_set_timeout (toast, 0);
  return add_with_button (widget, toast, button, accept, data, destroy);
}

gpointer
alea_toast_get_data (AdwToast *toast)
{
  return g_object_get_data (G_OBJECT (toast), "button-data");
}

void
alea_withdraw_toast (AdwToast *toast)
{
  if (adw_toast_get_button_label (toast) == NULL)
    return;

  adw_toast_set_button_label (toast, NULL);
  dismiss_soon (toast);
}
