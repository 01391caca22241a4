/* One use of a button: the toggles that reach it, its slot, and the values that those give. */

#pragma once

#include "play/step.h"

/* Starts zeroed, and points into its sheet. */
typedef struct
{
  const AleaSheet *sheet;
  const AleaAction *action;
  AleaScope *scope;
  /* Each AleaActive, in the sheet's order. */
  GArray *actives;
  int slot;

  /*< private >*/
  AleaScope *own_scope;
} AleaUse;

/* @within has the buttons in whose steps @action is, and may be NULL. */
gboolean alea_use_init (AleaUse *use, const AleaSheet *sheet, AleaScope *scope,
                        const AleaAction *action, const GPtrArray *within,
                        const AleaChoices *choices, GError **error);
void alea_use_clear (AleaUse *use);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaUse, alea_use_clear)

/* What the @formula for a count, which is NULL for 1, comes to. */
gboolean alea_use_count (const AleaUse *use, const char *formula, guint *count, GError **error);
/* How many times the button rolls, with what its slot adds. */
gboolean alea_use_count_rolls (const AleaUse *use, guint *count, GError **error);

/* Whether any formula of the button or its toggles depends on a value that @toggle adds to. */
gboolean alea_use_feels_additions (const AleaUse *use, const AleaOption *toggle);

/* The button's note with its values; NULL unless it is a spell's, or names a value. */
char *alea_use_dup_note (const AleaUse *use);

/* A toggle that keeps to a button reaches its steps too. */
gboolean alea_toggle_reaches (const AleaOption *toggle, const AleaAction *action,
                              const GPtrArray *within);

/* Not to what deals none by itself, such as healing, unless the toggle is meant for it. */
gboolean alea_toggle_adds_damage_to (const AleaOption *toggle, const AleaAction *action);

/* Whether it is for one roll and only adds damage, and so waits for a hit. */
gboolean alea_toggle_waits_for_hit (const AleaOption *toggle);

/* The button's own roll, without its count and its steps. */
AleaStep *alea_step_new_for_use (const AleaUse *use, const AleaChoices *choices, GError **error);
