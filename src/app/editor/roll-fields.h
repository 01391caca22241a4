/* The parts of a form that actions, variants and toggles share. */

#pragma once

#include "app/editor/alea-form.h"

/* Rows for each AleaDamage, and a button for another. The first that is added gets @first_role. */
void alea_form_add_damage (AleaForm *form, GtkListBox *group, GPtrArray *parts,
                           AleaDamageRole first_role);

void alea_form_add_cost (AleaForm *form, GtkListBox *group, AleaCost *cost);

void alea_form_add_variants (AleaForm *form, GPtrArray *variants);
