/* Children at their natural widths, wrapped like words. GtkFlowBox makes columns of them, and
 * AdwWrapBox needs libadwaita 1.7. A last child aligned to the end goes there if it shares its
 * line. It cannot tell a width for a height, so a horizontal GtkBox may hold it only beside
 * children that do not wrap.
 *
 * With the property "may-drop-last", the last child is left out if it would start a line. */

#pragma once

#include <gtk/gtk.h>

#define ALEA_TYPE_WRAP_BOX (alea_wrap_box_get_type ())
G_DECLARE_FINAL_TYPE (AleaWrapBox, alea_wrap_box, ALEA, WRAP_BOX, GtkWidget)

/* The box is hidden while it is empty. */
void alea_wrap_box_append (AleaWrapBox *self, GtkWidget *child);
void alea_wrap_box_clear (AleaWrapBox *self);
