#pragma once

#include "app/editor/alea-form.h"

/* The dice and the rows of a random table, as text that can be pasted. Returns the label on which
 * to tell what is wrong with it. */
GtkLabel *alea_form_add_table (AleaForm *form, GtkListBox *group, AleaAction *table);
