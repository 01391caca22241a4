/* Gives the rows of a list view their cards. The view makes two hundred rows wherever it is
 * scrolled to, and as many cards would stall it; so a row is blank until it comes near the eye. */

#pragma once

#include <gtk/gtk.h>

#include "app/model/alea-context.h"
#include "app/model/alea-roll-list.h"

#define ALEA_TYPE_ROW_FILLER (alea_row_filler_get_type ())
G_DECLARE_FINAL_TYPE (AleaRowFiller, alea_row_filler, ALEA, ROW_FILLER, GObject)

/* Sets the factory of @view, whose items must be AleaRollRow. */
AleaRowFiller *alea_row_filler_new (GtkListView *view, AleaContext *context);

/* The list that the view's rows come from. It is told to find older rolls when the first of its
 * rows come into view. */
void alea_row_filler_set_list (AleaRowFiller *self, AleaRollList *list);

/* The roll whose card fills much of the view while its top is above it, or NULL. */
AleaRollItem *alea_row_filler_find_cut_roll (AleaRowFiller *self);

/* How far down the view the row at @position starts, if it is taller than the view; else 0. */
double alea_row_filler_find_tall_row (AleaRowFiller *self, guint position);

/* While the view is on its way to @position, the rows around that are filled at once and what is in
 * view does not count. GTK_INVALID_LIST_POSITION when it has arrived. */
void alea_row_filler_aim (AleaRowFiller *self, guint position);
