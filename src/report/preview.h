/* What a sheet's buttons and values say before anything is rolled. */

#pragma once

#include "play/step.h"

typedef struct
{
  /* A few characters for the button, such as "+7" or "5d10". NULL if nothing that short will do. */
  char *badge;
  /* The roll where the badge does not tell it, the damage and the cost. May be empty. */
  char *details;
  /* Why the button cannot be used, or NULL. */
  char *fault;
  /* NULL after a fault, and for an action that only spends. */
  AleaStep *step;
} AleaPreview;

/* @choices may be NULL. */
AleaPreview alea_preview_action (const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
                                 const AleaChoices *choices);
void alea_preview_clear (AleaPreview *preview);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaPreview, alea_preview_clear)

/* Such as "2 attacks" or "Bite, 2 × Claw", for the @steps of its plan; NULL for a single roll. */
char *alea_preview_count (const AleaAction *action, const GPtrArray *steps);

/* Such as "+1d4 · 2d8 radiant". */
char *alea_preview_toggle (const AleaSheet *sheet, AleaScope *scope, const AleaOption *toggle,
                           GError **error);

/* What it comes to. One that is written with a plus is a modifier, and keeps it. */
char *alea_preview_value (const AleaNamedValue *value, AleaScope *scope, GError **error);
