/* Small things that several widgets need. */

#pragma once

#include <adwaita.h>

#define ALEA_RESOURCE(name) "/io/github/alea_dice/Alea/" name

/* Shows a toast in the nearest overlay around @widget. The text is not markup. */
void alea_show_toast (GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Tells that @name was deleted. @undo gets @data if asked for; @destroy always does, last. */
void alea_offer_undo (GtkWidget *widget, const char *name, void (*undo) (gpointer data),
                      gpointer data, GDestroyNotify destroy);

/* The same with any sentence. Returns the toast, if it is shown. */
AdwToast *alea_show_undo_toast (GtkWidget *widget, const char *text, void (*undo) (gpointer data),
                                gpointer data, GDestroyNotify destroy);

/* Takes its button away at once, and the toast itself in a moment. */
void alea_withdraw_toast (AdwToast *toast);

/* Marks an entry or an entry row as wrong and underlines the error's span. NULL clears both. */
void alea_editable_show_error (gpointer editable, const GError *error);
void alea_editable_set_invalid (gpointer editable, gboolean invalid);

/* The text without the blanks around it, or NULL if nothing is left. */
char *alea_editable_dup_trimmed (gpointer editable);

/* For a short number that is replaced and not edited: a click selects it, as Tab does. */
void alea_editable_select_on_click (gpointer editable);

/* Makes a number count as it is typed, and not only when the focus leaves. */
void alea_spin_button_follow_typing (GtkSpinButton *button);

/* A small dim label that wraps. */
GtkWidget *alea_remark_new (const char *text);

/* Frees *@text and gives it a copy of @other, which may be NULL. */
void alea_replace_text (char **text, const char *other);

/* A hyphen at a line break would read as a minus. */
void alea_label_forbid_hyphens (GtkLabel *label);

/* Sets the text, cut short if it is huge, and hides the label if there is none. */
void alea_label_show_text (GtkLabel *label, const char *text);

/* The same for a label that wraps in a narrow place. GTK 4.8 mismeasures one that also ellipsizes.
 */
void alea_label_show_brief (GtkLabel *label, const char *text);

/* At most @length characters of @text, then an ellipsis. */
char *alea_shorten (const char *text, glong length);

void alea_widget_set_css_class (gpointer widget, const char *name, gboolean is_set);

/* For a tooltip that changes often: gtk_widget_set_tooltip_text() asks the display server where the
 * pointer is at every call. @text may be NULL. */
void alea_widget_set_tip (gpointer widget, const char *text);

/* Sets the accessible name. */
void alea_widget_set_label (gpointer widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A button that shortens a user's @text to about @length characters, and does not take the focus.
 */
GtkWidget *alea_short_button_new (GType type, const char *text, int length, const char *css_class);

/* Removes the children of a box, a grid, a list box or a flow box. */
void alea_widget_remove_children (gpointer widget);

/* Like gtk_menu_button_set_menu_model(), but the menu's widgets are made when it is first opened.
 */
void alea_menu_button_set_lazy_menu (GtkMenuButton *button, GMenuModel *menu);

/* An item labelled with a user's text, whose underscores are no mnemonics. */
GMenuItem *alea_menu_item_new_literal (const char *text);
