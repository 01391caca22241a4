/* The parts of a form that actions, variants and toggles share. */

#pragma once

#include "app/editor/alea-form.h"

typedef struct
{
  /* To be translated. */
  const char *add_title;
  const char *remove_title;
  gpointer (*make) (const AleaSheet *sheet);
  GtkWidget *(*build) (AleaForm *form, gpointer item);
} AleaListKind;

/* A row for each of @items, and a button for another. A group has one list, at its end. */
void alea_form_add_list (AleaForm *form, GtkListBox *group, GPtrArray *items,
                         const AleaListKind *kind);

/* Rows for each AleaDamage, and a button for another. The first that is added gets @first_role. */
void alea_form_add_damage (AleaForm *form, GtkListBox *group, GPtrArray *parts,
                           AleaDamageRole first_role);

void alea_form_add_cost (AleaForm *form, GtkListBox *group, AleaCost *cost);

void alea_form_add_variants (AleaForm *form, GPtrArray *variants);
