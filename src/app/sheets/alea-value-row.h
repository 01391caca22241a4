/* Edits one value of the current sheet as it is typed. Signals: "edited" and "remove". */

#pragma once

#include <adwaita.h>

#include "app/alea-library.h"

#define ALEA_TYPE_VALUE_ROW (alea_value_row_get_type ())
G_DECLARE_FINAL_TYPE (AleaValueRow, alea_value_row, ALEA, VALUE_ROW, GtkListBoxRow)

/* With a NULL @value the row adds one to the sheet once it has a name. */
GtkWidget *alea_value_row_new (AleaLibrary *library, AleaNamedValue *value);

/* NULL until then. */
AleaNamedValue *alea_value_row_get_value (AleaValueRow *self);

/* Shows what the formula comes to now, or what is wrong. */
void alea_value_row_check (AleaValueRow *self);
