/* What text fields and spin buttons have in common here. */

#pragma once

#include <adwaita.h>

/* Has screen readers say what is wrong once the typing pauses. @error may be NULL. */
void alea_editable_set_fault (gpointer editable, const GError *error);

/* Sets that fault, marks an entry or an entry row as wrong, and underlines the error's span. */
void alea_editable_show_error (gpointer editable, const GError *error);
void alea_editable_set_invalid (gpointer editable, gboolean invalid);

/* The text without the blanks around it, or NULL if nothing is left. */
char *alea_editable_dup_trimmed (gpointer editable);

/* For a short number that is replaced and not edited: a click selects it, as Tab does. */
void alea_editable_select_on_click (gpointer editable);

/* Makes a number count as it is typed, and not only when the focus leaves. */
void alea_spin_button_follow_typing (GtkSpinButton *button);
