/* Announcements came with GTK 4.14 and Orca 45, and a Flatpak may pair a new GTK with an old Orca.
 * Every Orca says the new name of the active window, so where either is too old the sentence is
 * that name, until the window is left and can have its title back in silence. */

#include "app/compat/compat.h"

#include <glib/gi18n.h>

#define HAS_ANNOUNCEMENTS GTK_CHECK_VERSION (4, 14, 0)
#define HAS_TOGGLE_ROLE GTK_CHECK_VERSION (4, 10, 0)
#define TIMEOUT_MS 2000
/* Orca drops a new name amid a flood of other changes, and a move of the focus cuts it short. */
#define SETTLING_MS 400

/* What is still to be said as a name, or NULL. */
static GString *waiting;

static char *
find_bus_address (void)
{
  char *address = g_strdup (g_getenv ("AT_SPI_BUS_ADDRESS"));
  g_autoptr (GDBusConnection) bus =
      address ? NULL : g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, NULL);
  g_autoptr (GVariant) reply =
      bus ? g_dbus_connection_call_sync (bus, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus",
                                         "GetAddress", NULL, G_VARIANT_TYPE ("(s)"),
                                         G_DBUS_CALL_FLAGS_NO_AUTO_START, TIMEOUT_MS, NULL, NULL)
          : NULL;

  if (reply != NULL)
    g_variant_get (reply, "(s)", &address);
  return address;
}

/* GTK keeps its own connection to itself. */
static GDBusConnection *
get_bus (void)
{
  static GMutex mutex;
  static GDBusConnection *bus;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  g_autofree char *address = bus ? NULL : find_bus_address ();

  if (address != NULL)
    bus =
        g_dbus_connection_new_for_address_sync (address,
                                                G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                                    G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                                                NULL, NULL, NULL);
  return bus;
}

/* Finds whether a screen reader is running that no announcement reaches. */
static void
ask_registry_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GDBusConnection *bus = get_bus ();
  g_autoptr (GVariant) reply =
      bus ? g_dbus_connection_call_sync (bus, "org.a11y.atspi.Registry", "/org/a11y/atspi/registry",
                                         "org.a11y.atspi.Registry", "GetRegisteredEvents", NULL,
                                         G_VARIANT_TYPE ("(a(ss))"),
                                         G_DBUS_CALL_FLAGS_NO_AUTO_START, TIMEOUT_MS, NULL, NULL)
          : NULL;
  g_autoptr (GVariantIter) events = NULL;
  gboolean hears_names = FALSE;
  gboolean hears_announcements = FALSE;
  const char *event;

  if (reply != NULL)
    g_variant_get (reply, "(a(ss))", &events);
  while (events != NULL && g_variant_iter_next (events, "(&s&s)", NULL, &event))
    {
      hears_names |= g_str_has_prefix (event, "Object:PropertyChange:AccessibleName");
      hears_announcements |= g_str_has_prefix (event, "Object:Announcement");
    }
  g_task_return_boolean (task, hears_names && !(HAS_ANNOUNCEMENTS && hears_announcements));
}

static void
ask_registry (gpointer source, GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (source, NULL, callback, NULL);

  g_task_set_priority (task, G_PRIORITY_DEFAULT_IDLE);
  g_task_run_in_thread (task, ask_registry_in_thread);
}

static void
set_name (gpointer accessible, const char *name)
{
  gtk_accessible_update_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, name ? name : "", -1);
}

static gboolean
restore_name_cb (gpointer window)
{
  set_name (window, gtk_window_get_title (window));
  return G_SOURCE_REMOVE;
}

/* The screen reader must first hear that the window was left. */
static void
left_cb (GtkWindow *window)
{
  g_signal_handlers_disconnect_by_func (window, left_cb, NULL);
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, restore_name_cb, g_object_ref (window), g_object_unref);
}

static void
say_as_name (GtkWindow *window, const char *text)
{
  /* Orca does not say a name that it knows: the last one, or this one, if the focus has moved. */
  set_name (window, NULL);
  set_name (window, text);
  g_signal_handlers_disconnect_by_func (window, left_cb, NULL);
  g_signal_connect (window, "notify::is-active", G_CALLBACK (left_cb), NULL);
}

static void
answered_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GString) text = g_steal_pointer (&waiting);
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;
  for (const GList *link = windows; link != NULL; link = link->next)
    if (gtk_window_is_active (link->data))
      say_as_name (link->data, text->str);
}

static void
settled_cb (gpointer data)
{
  ask_registry (NULL, answered_cb);
}

void
alea_compat_announce (GtkWidget *widget, const char *sentence)
{
  if (sentence[0] == '\0' || gtk_widget_get_root (widget) == NULL)
    return;

#if HAS_ANNOUNCEMENTS
  /* GTK drops the announcement of a widget that no screen reader has looked at yet. */
  gtk_accessible_announce (GTK_ACCESSIBLE (gtk_widget_get_root (widget)), sentence,
                           GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_MEDIUM);
#endif

  if (waiting != NULL)
    {
      g_string_append_printf (waiting, " %s", sentence);
      return;
    }
  waiting = g_string_new (sentence);
  g_timeout_add_once (SETTLING_MS, settled_cb, NULL);
}

static void
repeat_focus_cb (GObject *window, GAsyncResult *result, gpointer data)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (window));

  if (!g_task_propagate_boolean (G_TASK (result), NULL) || focus == NULL ||
      !gtk_window_is_active (GTK_WINDOW (window)))
    return;
  gtk_root_set_focus (GTK_ROOT (window), NULL);
  gtk_root_set_focus (GTK_ROOT (window), focus);
}

static gboolean
joined_bus_cb (gpointer window)
{
  ask_registry (window, repeat_focus_cb);
  return G_SOURCE_REMOVE;
}

static gboolean
first_idle_cb (gpointer window)
{
  g_timeout_add_full (G_PRIORITY_LOW, SETTLING_MS, joined_bus_cb, g_object_ref (window),
                      g_object_unref);
  return G_SOURCE_REMOVE;
}

/* Older GTK names what has no name after its type, and labels a button by its nameless icon. */
static void
drop_type_names (GtkWidget *widget)
{
#if !GTK_CHECK_VERSION(4, 12, 0)
  GtkWidget *parent = gtk_widget_get_parent (widget);
  GtkStackPage *page =
      GTK_IS_STACK (parent) ? gtk_stack_get_page (GTK_STACK (parent), widget) : NULL;

  if (GTK_IS_BUTTON (widget) && gtk_button_get_icon_name (GTK_BUTTON (widget)) != NULL)
    gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  if (page != NULL && gtk_stack_page_get_title (page) == NULL)
    set_name (page, NULL);
  if (GTK_IS_POPOVER_MENU (widget))
    set_name (widget, NULL);
#endif
}

static void
describe_toggle (GtkWidget *button)
{
  const char *tip = gtk_widget_get_tooltip_text (button);
  g_autofree char *description = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button))
                                     /* Translators: read aloud, of a button that is switched on. */
                                     ? g_strjoin (". ", C_ ("spoken", "Pressed"), tip, NULL)
                                     : g_strdup (tip ? tip : "");

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
}

/* Older GTK calls a toggle button a push button, whose state Orca does not say. */
static void
follow_toggle (GtkWidget *button)
{
  g_signal_handlers_disconnect_by_func (button, describe_toggle, NULL);
  g_signal_connect (button, "notify::active", G_CALLBACK (describe_toggle), NULL);
  g_signal_connect (button, "notify::tooltip-text", G_CALLBACK (describe_toggle), NULL);
  describe_toggle (button);
}

static gboolean
mapped_cb (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (values);

  drop_type_names (widget);
  if (!HAS_TOGGLE_ROLE && GTK_IS_TOGGLE_BUTTON (widget) &&
      !GTK_IS_MENU_BUTTON (gtk_widget_get_parent (widget)))
    follow_toggle (widget);
  /* GTK joins the bus when it is first idle, and what it told of the window till then is lost. */
  if (GTK_IS_APPLICATION_WINDOW (widget))
    g_idle_add_full (G_PRIORITY_LOW, first_idle_cb, g_object_ref (widget), g_object_unref);
  return TRUE;
}

void
alea_compat_mend_speech (void)
{
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", G_TYPE_FROM_CLASS (widget_class)), 0,
                              mapped_cb, NULL, NULL);
}
