/* What lies beside the results: the sheet, and with it the encounter while that is shown. The two
 * stand side by side in a wide window, and one above the other in any other. */

#pragma once

#include <gtk/gtk.h>

#include "app/model/alea-context.h"

/* A GtkPaned. */
GtkWidget *alea_sidebar_new (GtkWidget *sheet_pane);

/* Has it follow "in-encounter", and the width of its window. @split_view holds it. */
void alea_sidebar_follow (GtkWidget *sidebar, GtkWidget *split_view, AleaContext *context);
