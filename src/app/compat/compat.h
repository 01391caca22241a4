/* One way to do what GTK 4.8 with libadwaita 1.2 and the newest versions do differently. */

#pragma once

#include <adwaita.h>

void alea_compat_get_color (GtkWidget *widget, GdkRGBA *color);

/* Has screen readers say @sentence when they next fall silent. */
void alea_compat_announce (GtkWidget *widget, const char *sentence);

/* Makes up, from now on, for what GTK tells screen readers wrongly or too early. */
void alea_compat_mend_speech (void);

void alea_compat_scroll_list_to (GtkListView *list, guint position);

/* Brings the row at @position into view and gives it the keyboard focus. The list item must be
 * selectable, as it is by default, even in a GtkNoSelection. */
void alea_compat_focus_list_row (GtkListView *list, guint position);

/* Key caps for accelerators, in the syntax of GtkShortcutLabel. */
GtkWidget *alea_compat_shortcut_label_new (const char *accelerator);

/* Shows @content, which brings its own header bar, as a dialog over the window of @parent.
 * @default_widget and @focus may be NULL; a @height of -1 fits the content. */
void alea_compat_present_dialog (GtkWidget *parent, GtkWidget *content, const char *title,
                                 int height, GtkWidget *default_widget, GtkWidget *focus);
void alea_compat_close_dialog (GtkWidget *content);

/* Whether a dialog lies inside @window, whose shortcuts then still fire. An older dialog is a
 * window of its own, and keeps the keys to itself. */
gboolean alea_compat_has_dialog (GtkWidget *window);

/* The same properties serve both kinds of about dialog. */
void alea_compat_show_about (GtkWindow *parent, const char *first_property,
                             ...) G_GNUC_NULL_TERMINATED;

/* Asks for a file to save as @suggested_name, or to open if that is NULL. @callback is called only
 * if one is chosen while @parent is still in its window. */
typedef void (*AleaFileFunc) (GtkWidget *parent, GFile *file, gpointer data);
void alea_compat_choose_file (GtkWidget *parent, const char *title, const char *suggested_name,
                              AleaFileFunc callback, gpointer data);

/* Asks for an opaque colour, starting from @initial, which may be NULL. @callback is called only if
 * one is chosen while @parent is still in its window. */
typedef void (*AleaColorFunc) (GtkWidget *parent, const GdkRGBA *color, gpointer data);
void alea_compat_choose_color (GtkWidget *parent, const char *title, const GdkRGBA *initial,
                               AleaColorFunc callback, gpointer data);

/* Puts a sidebar beside @content, or over it in a narrow window, and sets that as @holder's child.
 * The view that is returned has two boolean properties, under these names. */
extern const char alea_compat_collapsed[];
extern const char alea_compat_show_sidebar[];
GtkWidget *alea_compat_add_split_view (AdwApplicationWindow *window, AdwToastOverlay *holder,
                                       GtkWidget *sidebar, GtkWidget *content);

/* That sidebar is one column of this width, until it is told otherwise. */
#define ALEA_SIDEBAR_WIDTH 340
gboolean alea_compat_sidebar_fits (GtkWidget *window, guint n_columns);
void alea_compat_set_sidebar_columns (GtkWidget *view, GtkWidget *sidebar, guint n_columns);
