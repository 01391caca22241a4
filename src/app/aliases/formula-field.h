#pragma once

#include <gtk/gtk.h>

#include "engine/alea.h"

/* Reads the formula in an entry or an entry row, and underlines any mistake. A blank is fine.
 * A mistake replaces @message; if that is unset, it gets the formula in words. */
gboolean alea_check_formula_field (gpointer editable, AleaDialect dialect, AleaScope *scope,
                                   char **message);

/* Shows @message, which may be NULL, as an error or as a remark. */
void alea_show_field_message (GtkLabel *label, const char *message, gboolean is_valid);
