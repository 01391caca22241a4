/* Preloaded into a GTK program, prints when things happen, in microseconds of the monotonic clock:
 * "frame" after each is painted, "input" for Enter, F4 or a released button, "rolled" when Alea's
 * log gets a roll, and "card" after the first frame that shows the newest card whole since then, or
 * since the start. Also "press" for a pressed button, "sheet" after the first frame with one, and
 * "popover" after each frame of one. */

#include <gtk/gtk.h>
#include <stdio.h>

static gboolean awaits_card = TRUE;
/* The clock also ticks for frames in which nothing is drawn. */
static gboolean has_rendered;
static gboolean has_rendered_popover;
static gboolean awaits_sheet = TRUE;

static void
report (const char *event)
{
  printf ("%s %" G_GINT64_FORMAT "\n", event, g_get_monotonic_time ());
  (void)fflush (stdout);
}

static void
add_hook (GType type, const char *name, GSignalEmissionHook hook)
{
  g_type_class_ref (type);
  g_signal_add_emission_hook (g_signal_lookup (name, type), 0, hook, NULL, NULL);
}

static GtkWidget *
find_widget (GtkWidget *widget, const char *type_name)
{
  GtkWidget *found = g_str_equal (G_OBJECT_TYPE_NAME (widget), type_name) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_widget (child, type_name);
  return found;
}

static GtkWidget *
find_in_window (const char *type_name)
{
  GtkApplication *application = GTK_APPLICATION (g_application_get_default ());

  return find_widget (GTK_WIDGET (gtk_application_get_active_window (application)), type_name);
}

static gboolean
shows_last_card (void)
{
  GtkWidget *card = find_in_window ("AleaRollCard");
  GtkWidget *list = card ? gtk_widget_get_ancestor (card, GTK_TYPE_SCROLLABLE) : NULL;
  graphene_rect_t bounds;

  card = list ? find_widget (gtk_widget_get_last_child (list), "AleaRollCard") : NULL;
  return card != NULL && gtk_widget_get_mapped (card) && gtk_widget_get_height (card) > 0 &&
         gtk_widget_compute_bounds (card, list, &bounds) &&
         bounds.origin.y + bounds.size.height <= (float)gtk_widget_get_height (list);
}

static gboolean
rolled_hook (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  report ("rolled");
  awaits_card = TRUE;
  return TRUE;
}

static gboolean
render_hook (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  gpointer surface = g_value_get_object (values);

  has_rendered = TRUE;
  has_rendered_popover |= GDK_IS_POPUP (surface) && gdk_popup_get_autohide (surface);
  return TRUE;
}

static gboolean
painted_hook (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  static GType log_type;

  if (!has_rendered)
    return TRUE;

  has_rendered = FALSE;
  report ("frame");
  if (has_rendered_popover)
    report ("popover");
  has_rendered_popover = FALSE;
  if (awaits_sheet && g_type_from_name ("AleaSheetView") != 0)
    {
      report ("sheet");
      awaits_sheet = FALSE;
    }
  if (log_type == 0 && (log_type = g_type_from_name ("AleaLog")) != 0)
    add_hook (log_type, "rolled", rolled_hook);
  if (awaits_card && shows_last_card ())
    {
      report ("card");
      awaits_card = FALSE;
    }
  return TRUE;
}

static gboolean
event_hook (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GdkEvent *event = g_value_peek_pointer (&values[1]);
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_BUTTON_PRESS)
    report ("press");
  if (type == GDK_BUTTON_RELEASE ||
      (type == GDK_KEY_PRESS && (gdk_key_event_get_keyval (event) == GDK_KEY_Return ||
                                 gdk_key_event_get_keyval (event) == GDK_KEY_F4)))
    report ("input");
  return TRUE;
}

__attribute__ ((constructor)) static void
set_up (void)
{
  g_unsetenv ("LD_PRELOAD");
  add_hook (GDK_TYPE_FRAME_CLOCK, "after-paint", painted_hook);
  add_hook (GDK_TYPE_SURFACE, "render", render_hook);
  add_hook (GDK_TYPE_SURFACE, "event", event_hook);
}
