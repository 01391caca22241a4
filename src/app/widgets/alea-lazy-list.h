/* A scrolling column whose rows are made as they come near, and refilled a few at a time.
 * GtkListView would make 200 rows at once, which for rows with fields is a visible pause. */

#pragma once

#include <adwaita.h>

#define ALEA_TYPE_LAZY_LIST (alea_lazy_list_get_type ())
G_DECLARE_FINAL_TYPE (AleaLazyList, alea_lazy_list, ALEA, LAZY_LIST, AdwBin)

typedef GtkWidget *(*AleaRowNewFunc) (gpointer data);
typedef void (*AleaRowFillFunc) (GtkWidget *row, guint index, gpointer data);

void alea_lazy_list_set_factory (AleaLazyList *self, AleaRowNewFunc new_row,
                                 AleaRowFillFunc fill_row, gpointer data);

/* It scrolls with the rows. To be called once at most, before there are any. */
void alea_lazy_list_set_header (AleaLazyList *self, GtkWidget *header);

/* Makes it as tall as its rows, up to @height. */
void alea_lazy_list_set_max_height (AleaLazyList *self, int height);

/* Refills the rows in view at once, and the others shortly after. */
void alea_lazy_list_refresh (AleaLazyList *self, guint n_rows);

/* Drops every row, which leaves the list at its top. */
void alea_lazy_list_clear (AleaLazyList *self);

/* Goes to the top, and keeps only the rows that the next refresh refills at once. */
void alea_lazy_list_rewind (AleaLazyList *self);

/* NULL past the end. */
GtkWidget *alea_lazy_list_get_row (AleaLazyList *self, guint index);
