/* The parts of a form for saves, several attacks, spells, effects and defenses. Most are folded
 * away until they are used. */

#pragma once

#include "app/editor/alea-form.h"

void alea_form_add_action_folds (AleaForm *form, AleaAction *action);

/* What the controls of a toggle write to in place of its own fields. */
typedef struct
{
  guint mode;
  /* The place of each name. */
  GPtrArray *only;
} AleaToggleDraft;

void alea_toggle_draft_take (AleaToggleDraft *draft, const AleaOption *toggle);
void alea_toggle_draft_give (const AleaToggleDraft *draft, AleaOption *toggle);
void alea_toggle_draft_clear (AleaToggleDraft *draft);

void alea_form_add_toggle_mode (AleaForm *form, GtkListBox *group, AleaToggleDraft *draft);
void alea_form_add_toggle_folds (AleaForm *form, AleaOption *toggle, AleaToggleDraft *draft);

void alea_form_add_counter_fold (AleaForm *form, AleaCounter *counter);

/* Of a list of AleaDamageChange. */
void alea_form_add_damage_changes (AleaForm *form, GtkListBox *group, GPtrArray *changes);

/* Nothing if the game has no rests. */
void alea_form_add_rest (AleaForm *form, GtkListBox *group, const char *title, AleaRest *rest);
