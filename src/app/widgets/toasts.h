/* Toasts, plain and with an Undo button. */

#pragma once

#include <adwaita.h>

/* Shows a toast in the nearest overlay around @widget. The text is not markup. */
void alea_show_toast (GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The same with a button that activates @action. */
void alea_show_action_toast (GtkWidget *widget, const char *text, const char *button,
                             const char *action);

/* Tells that @name was deleted. @undo gets @data if asked for; @destroy always does, last. */
void alea_offer_undo (GtkWidget *widget, const char *name, void (*undo) (gpointer data),
                      gpointer data, GDestroyNotify destroy);

/* The same with any sentence. Returns the toast, if it is shown. */
AdwToast *alea_show_undo_toast (GtkWidget *widget, const char *text, void (*undo) (gpointer data),
                                gpointer data, GDestroyNotify destroy);

/* One that stays until it is answered or dismissed. */
AdwToast *alea_show_lasting_toast (GtkWidget *widget, const char *text, const char *button,
                                   void (*accept) (gpointer data), gpointer data,
                                   GDestroyNotify destroy);

/* What its button's function gets. */
gpointer alea_toast_get_data (AdwToast *toast);

/* Takes its button away at once, and the toast itself in a moment. */
void alea_withdraw_toast (AdwToast *toast);
