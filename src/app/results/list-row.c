#include "app/results/list-row.h"

#include "app/widgets/labels.h"

void
alea_name_list_row (GtkWidget *widget, const char *name)
{
  for (GtkWidget *row = widget; row != NULL; row = gtk_widget_get_parent (row))
    if (GTK_IS_LIST_VIEW (gtk_widget_get_parent (row)))
      alea_widget_set_label (row, "%s", name);
}

static gboolean
focus_last_row_in_view (GtkWidget *list)
{
  for (GtkWidget *row = gtk_widget_get_last_child (list); row != NULL;
       row = gtk_widget_get_prev_sibling (row))
    {
      graphene_rect_t bounds;

      if (gtk_widget_get_mapped (row) && gtk_widget_compute_bounds (row, list, &bounds) &&
          bounds.size.height > 0 && bounds.origin.y < (float)gtk_widget_get_height (list) - 1)
        return gtk_widget_grab_focus (row);
    }
  return FALSE;
}

gboolean
alea_tab_through_list (GtkListView *list, GtkDirectionType direction)
{
  GtkWidget *row = gtk_widget_get_focus_child (GTK_WIDGET (list));

  if (row == NULL)
    return focus_last_row_in_view (GTK_WIDGET (list));
  if (direction == GTK_DIR_TAB_BACKWARD && gtk_widget_is_focus (row))
    return FALSE;
  return gtk_widget_child_focus (gtk_widget_get_first_child (row), direction) ||
         (direction == GTK_DIR_TAB_BACKWARD && gtk_widget_grab_focus (row));
}
