#include "app/compat/compat.h"

#define COLLAPSE_WIDTH 800
/* What the results keep beside a sidebar of several columns. */
#define LEAST_CONTENT_WIDTH 400

void
alea_compat_get_color (GtkWidget *widget, GdkRGBA *color)
{
#if GTK_CHECK_VERSION(4, 10, 0)
  gtk_widget_get_color (widget, color);
#else
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), color);
#endif
}

GtkWidget *
alea_compat_shortcut_label_new (const char *accelerator)
{
#if ADW_CHECK_VERSION(1, 8, 0)
  return adw_shortcut_label_new (accelerator);
#else
  return gtk_shortcut_label_new (accelerator);
#endif
}

#if !GTK_CHECK_VERSION(4, 12, 0)
static void
note_position_action (GSimpleAction *action, GVariant *parameter, gpointer position)
{
  g_variant_get_child (parameter, 0, "u", position);
}

/* A row does not tell its position, but passes it to the list's action when asked to select
 * itself. An action of the same name on the row catches that call. */
static guint
get_row_position (GtkWidget *row)
{
  static const GActionEntry entry = { "select-item", note_position_action, "(ubb)" };
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  guint position = GTK_INVALID_LIST_POSITION;

  g_action_map_add_action_entries (G_ACTION_MAP (group), &entry, 1, &position);
  gtk_widget_insert_action_group (row, "list", G_ACTION_GROUP (group));
  gtk_widget_activate_action (row, "listitem.select", "(bb)", FALSE, FALSE);
  gtk_widget_insert_action_group (row, "list", NULL);
  return position;
}
#endif

void
alea_compat_scroll_list_to (GtkListView *list, guint position)
{
#if GTK_CHECK_VERSION(4, 12, 0)
  /* A list that has no size yet cannot tell how far to scroll. */
  if (gtk_widget_get_height (GTK_WIDGET (list)) > 0)
    gtk_list_view_scroll_to (list, position, GTK_LIST_SCROLL_NONE, NULL);
#else
  gtk_widget_activate_action (GTK_WIDGET (list), "list.scroll-to-item", "u", position);
#endif
}

void
alea_compat_focus_list_row (GtkListView *list, guint position)
{
  GListModel *model = G_LIST_MODEL (gtk_list_view_get_model (list));

  if (model == NULL || position >= g_list_model_get_n_items (model))
    return;

#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_widget_grab_focus (GTK_WIDGET (list));
  gtk_list_view_scroll_to (list, position, GTK_LIST_SCROLL_FOCUS, NULL);
#else
  alea_compat_scroll_list_to (list, position);
  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (list)); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    if (get_row_position (row) == position)
      {
        gtk_widget_grab_focus (row);
        return;
      }
#endif
}

static int
measure_columns (guint n_columns)
{
  return (int)n_columns * (ALEA_SIDEBAR_WIDTH + 1) - 1;
}

gboolean
alea_compat_sidebar_fits (GtkWidget *window, guint n_columns)
{
  return gtk_widget_get_width (window) > measure_columns (n_columns) + LEAST_CONTENT_WIDTH;
}

#if ADW_CHECK_VERSION(1, 4, 0)

const char alea_compat_collapsed[] = "collapsed";
const char alea_compat_show_sidebar[] = "show-sidebar";

GtkWidget *
alea_compat_add_split_view (AdwApplicationWindow *window, AdwToastOverlay *holder,
                            GtkWidget *sidebar, GtkWidget *content)
{
  GtkWidget *view = g_object_new (ADW_TYPE_OVERLAY_SPLIT_VIEW, "sidebar", sidebar, "content",
                                  content, "min-sidebar-width", 300.0, "max-sidebar-width",
                                  (double)ALEA_SIDEBAR_WIDTH, "sidebar-width-fraction", 0.45, NULL);
  AdwBreakpoint *narrow = adw_breakpoint_new (adw_breakpoint_condition_new_length (
      ADW_BREAKPOINT_CONDITION_MAX_WIDTH, COLLAPSE_WIDTH - 1, ADW_LENGTH_UNIT_SP));

  adw_breakpoint_add_setters (narrow, G_OBJECT (view), alea_compat_collapsed, TRUE, NULL);
  adw_application_window_add_breakpoint (window, narrow);
  adw_toast_overlay_set_child (holder, view);
  return view;
}

void
alea_compat_set_sidebar_columns (GtkWidget *view, GtkWidget *sidebar, guint n_columns)
{
  g_object_set (view, "max-sidebar-width", (double)measure_columns (n_columns),
                "sidebar-width-fraction", n_columns > 1 ? 0.64 : 0.45, NULL);
}

#else

const char alea_compat_collapsed[] = "folded";
const char alea_compat_show_sidebar[] = "reveal-flap";

static GtkSizeRequestMode
get_request_mode (GtkWidget *bin)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure (GtkWidget *bin, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (gtk_widget_get_first_child (bin), orientation, for_size, minimum, natural,
                      NULL, NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *natural =
        MAX (*minimum, GPOINTER_TO_INT (g_object_get_data (G_OBJECT (bin), "natural-width")));
}

static void
allocate (GtkWidget *bin, int width, int height, int baseline)
{
  gtk_widget_allocate (gtk_widget_get_first_child (bin), width, height, -1, NULL);
}

/* A flap folds by natural sizes, which must not follow what is shown. */
static GtkWidget *
pin_natural_width (GtkWidget *child, int width, gboolean expands)
{
  GtkWidget *bin = g_object_new (ADW_TYPE_BIN, "child", child, "hexpand", expands, NULL);

  g_object_set_data (G_OBJECT (bin), "natural-width", GINT_TO_POINTER (width));
  gtk_widget_set_layout_manager (bin, gtk_custom_layout_new (get_request_mode, measure, allocate));
  return bin;
}

/* Two columns become one only after the window has shrunk, so they must not stop it. */
static void
measure_yielding (GtkWidget *bin, GtkOrientation orientation, int for_size, int *minimum,
                  int *natural, int *minimum_baseline, int *natural_baseline)
{
  GtkWidget *child = gtk_widget_get_first_child (bin);

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL)
    gtk_widget_measure (child, orientation, for_size < 0 ? -1 : MAX (for_size, *minimum), minimum,
                        natural, NULL, NULL);
  else if (*minimum >= measure_columns (2))
    *minimum = ALEA_SIDEBAR_WIDTH;
}

static void
allocate_yielding (GtkWidget *bin, int width, int height, int baseline)
{
  int least;

  gtk_widget_measure (gtk_widget_get_first_child (bin), GTK_ORIENTATION_HORIZONTAL, -1, &least,
                      NULL, NULL, NULL);
  allocate (bin, MAX (width, least), height, baseline);
}

GtkWidget *
alea_compat_add_split_view (AdwApplicationWindow *window, AdwToastOverlay *holder,
                            GtkWidget *sidebar, GtkWidget *content)
{
  GtkWidget *view = g_object_new (
      ADW_TYPE_FLAP, "flap", pin_natural_width (sidebar, ALEA_SIDEBAR_WIDTH, FALSE), "content",
      pin_natural_width (content, COLLAPSE_WIDTH - ALEA_SIDEBAR_WIDTH, TRUE), "separator",
      gtk_separator_new (GTK_ORIENTATION_VERTICAL), "fold-threshold-policy",
      ADW_FOLD_THRESHOLD_POLICY_NATURAL, NULL);
  GtkWidget *bin = g_object_new (ADW_TYPE_BIN, "child", view, NULL);

  gtk_widget_set_size_request (sidebar, ALEA_SIDEBAR_WIDTH, -1);
  gtk_widget_add_css_class (sidebar, "flap-pane");
  gtk_widget_set_layout_manager (
      bin, gtk_custom_layout_new (get_request_mode, measure_yielding, allocate_yielding));
  adw_toast_overlay_set_child (holder, bin);
  return view;
}

void
alea_compat_set_sidebar_columns (GtkWidget *view, GtkWidget *sidebar, guint n_columns)
{
  GtkWidget *content = adw_flap_get_content (ADW_FLAP (view));

  g_object_set_data (G_OBJECT (gtk_widget_get_parent (sidebar)), "natural-width",
                     GINT_TO_POINTER (measure_columns (n_columns)));
  g_object_set_data (
      G_OBJECT (content), "natural-width",
      GINT_TO_POINTER (n_columns > 1 ? LEAST_CONTENT_WIDTH : COLLAPSE_WIDTH - ALEA_SIDEBAR_WIDTH));
  gtk_widget_set_size_request (sidebar, measure_columns (n_columns), -1);
  gtk_widget_queue_resize (content);
}

#endif
