#include "app/sidebar.h"

#include "app/compat/compat.h"
#include "app/encounter/alea-encounter-view.h"
#include "app/sheets/alea-sheet-pane.h"

/* Of the sidebar's height, when it is shared. */
#define ENCOUNTER_PERCENT 48

typedef struct
{
  GtkPaned *paned;
  GtkWidget *split_view;
  AleaContext *context;
  /* 0 until it has been arranged. */
  guint n_columns;
} Sidebar;

static Sidebar *
get_sidebar (gpointer paned)
{
  return g_object_get_data (paned, "sidebar");
}

static void
arrange (GtkWidget *paned)
{
  Sidebar *self = get_sidebar (paned);
  GtkWidget *window = gtk_widget_get_ancestor (paned, GTK_TYPE_WINDOW);
  GtkWidget *encounter = gtk_paned_get_start_child (self->paned);
  gboolean is_shown = alea_context_get_in_encounter (self->context);
  guint n_columns;

  /* It is made at its first use, and never for the first frame. */
  if (window == NULL || gtk_widget_get_width (window) == 0 || (encounter == NULL && !is_shown))
    return;
  if (encounter == NULL)
    gtk_paned_set_start_child (
        self->paned,
        encounter = g_object_new (ALEA_TYPE_ENCOUNTER_VIEW, "context", self->context, NULL));

  n_columns = is_shown && alea_compat_sidebar_fits (window, 2) ? 2 : 1;
  if (n_columns == self->n_columns && is_shown == gtk_widget_get_visible (encounter))
    return;

  self->n_columns = n_columns;
  gtk_widget_set_visible (encounter, is_shown);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (paned), n_columns > 1 ? GTK_ORIENTATION_HORIZONTAL
                                                                        : GTK_ORIENTATION_VERTICAL);
  g_object_set (paned, "shrink-end-child", is_shown, NULL);
  gtk_paned_set_position (self->paned,
                          n_columns > 1 ? ALEA_SIDEBAR_WIDTH
                                        : gtk_widget_get_height (window) * ENCOUNTER_PERCENT / 100);
  alea_sheet_pane_set_compact (ALEA_SHEET_PANE (gtk_paned_get_end_child (self->paned)),
                               is_shown && n_columns == 1);
  alea_compat_set_sidebar_columns (self->split_view, paned, n_columns);
}

static void
encounter_toggled_cb (GtkWidget *paned)
{
  Sidebar *self = get_sidebar (paned);

  arrange (paned);
  if (alea_context_get_in_encounter (self->context))
    {
      g_object_set (self->split_view, alea_compat_show_sidebar, TRUE, NULL);
      if (gtk_paned_get_start_child (self->paned) != NULL)
        gtk_widget_grab_focus (gtk_paned_get_start_child (self->paned));
    }
}

/* No property tells the width of a window that is maximized or tiled. */
static void
window_realized_cb (GtkWidget *paned, GtkWidget *window)
{
  g_signal_connect_object (gtk_widget_get_frame_clock (window), "after-paint", G_CALLBACK (arrange),
                           paned, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

GtkWidget *
alea_sidebar_new (GtkWidget *sheet_pane)
{
  return g_object_new (GTK_TYPE_PANED, "end-child", sheet_pane, "shrink-end-child", FALSE,
                       "resize-start-child", FALSE, "focusable", FALSE, NULL);
}

void
alea_sidebar_follow (GtkWidget *sidebar, GtkWidget *split_view, AleaContext *context)
{
  Sidebar self = { GTK_PANED (sidebar), split_view, context };

  g_object_set_data_full (G_OBJECT (sidebar), "sidebar", g_memdup2 (&self, sizeof self), g_free);
  g_signal_connect_object (context, "notify::in-encounter", G_CALLBACK (encounter_toggled_cb),
                           sidebar, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_widget_get_root (sidebar), "realize",
                           G_CALLBACK (window_realized_cb), sidebar,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
