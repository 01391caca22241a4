/* What the entry makes of its text, and has to say about it. */

#pragma once

#include "app/model/alea-context.h"

/* Starts zeroed. Any of its pointers may be NULL. */
typedef struct
{
  /* The text as it would be rolled, or else the damage and save that it calls for. */
  AleaFormula *formula;
  AleaAction *damage;
  GError *error;
  /* What is said in place of an error. */
  char *status;
  /* The text with the name at its end finished. */
  char *completed;

  /* A warning, or why something else is offered; and the title of that offer. */
  char *remark;
  char *offer;
  /* What is offered: another text, or else another notation for this one. */
  char *offered_text;
  AleaDialect offered_dialect;
} AleaTypedText;

void alea_typed_text_read (AleaTypedText *typed, const char *text, AleaDialect dialect,
                           AleaContext *context, AleaScope *scope);
void alea_typed_text_clear (AleaTypedText *typed);
