#include "app/results/list-row.h"

#include "app/widgets/labels.h"

void
alea_name_list_row (GtkWidget *widget, const char *name)
{
  for (GtkWidget *row = widget; row != NULL; row = gtk_widget_get_parent (row))
    if (GTK_IS_LIST_VIEW (gtk_widget_get_parent (row)))
      alea_widget_set_label (row, "%s", name);
}
