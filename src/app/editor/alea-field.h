/* A text field with a title, suggestions from the current sheet, and a line for what it means. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_FIELD (alea_field_get_type ())
G_DECLARE_FINAL_TYPE (AleaField, alea_field, ALEA, FIELD, GtkBox)

typedef enum
{
  ALEA_FIELD_TEXT,
  /* These suggest those that the sheet or its game has. */
  ALEA_FIELD_GROUP,
  ALEA_FIELD_SAVE,
  ALEA_FIELD_DAMAGE_TYPE,
  /* These complete @names. A bonus may start with a plus, and a number must have no dice. */
  ALEA_FIELD_FORMULA,
  ALEA_FIELD_BONUS,
  ALEA_FIELD_NUMBER,
} AleaFieldKind;

/* @title may be NULL. */
AleaField *alea_field_new (AleaContext *context, AleaFieldKind kind, const char *title);

GtkEditable *alea_field_get_editable (AleaField *self);

/* Says what a formula will roll, or underlines what is wrong with it. */
void alea_field_check (AleaField *self, AleaScope *scope, AleaDialect dialect);

/* NULL clears it. */
void alea_field_show_fault (AleaField *self, const char *fault);
