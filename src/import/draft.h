/* The sheet that a format fills in. It starts as the template of its rules. */

#pragma once

#include "import/creature.h"

typedef struct
{
  AleaReading *reading;
  AleaSheet *sheet;
  /* Something that lasts, such as a class, to tell characters of one name apart. May be NULL. */
  const char *trait;

  /* The groups for weapons and for everything else that is rolled in a fight. */
  const char *attacks;
  const char *powers;
  GHashTable *seen;
  guint n_parts;
  guint n_leading;
} AleaDraft;

void alea_draft_init (AleaDraft *draft, AleaReading *reading, const AleaGame *game);
void alea_draft_clear (AleaDraft *draft);

/* Takes out, with a warning, whatever cannot be rolled. */
void alea_draft_verify (AleaDraft *draft);

void alea_draft_set_name (AleaDraft *draft, const char *name);

/* Values. Each makes the value if there is none of that name. */

AleaNamedValue *alea_draft_set (AleaDraft *draft, const char *name, const char *formula);
void alea_draft_set_number (AleaDraft *draft, const char *name, int number);

/* A modifier, which is shown with its sign. */
void alea_draft_set_modifier (AleaDraft *draft, const char *name, int number);

/* Gives "@name". @title is used only for a new value. */
const char *alea_draft_define (AleaDraft *draft, const char *name, const char *title,
                               const char *formula);

/* The same for a rank of training, which is offered as the value @model is. */
const char *alea_draft_define_rank (AleaDraft *draft, const char *name, const char *title, int rank,
                                    const char *model);

/* What @formula comes to with the values so far; 0 for "". FALSE if it is no whole number. */
gboolean alea_draft_compute (AleaDraft *draft, const char *formula, int *number);

/* With the values so far filled in; NULL if it cannot be read. */
AleaFormula *alea_draft_read_formula (AleaDraft *draft, const char *formula);

/* The template's buttons */

/* The first whose check uses the value @name, or NULL. */
AleaAction *alea_draft_find_user (AleaDraft *draft, const char *name);

/* The last of @kind whose check is exactly @check, or NULL. */
AleaAction *alea_draft_find_check (AleaDraft *draft, AleaActionKind kind, const char *check);

/* Each does nothing to NULL. */
void alea_draft_set_check (AleaAction *action, const char *check);
void alea_draft_add_bonus (AleaDraft *draft, AleaAction *action, const char *bonus);

/* New parts. Warnings between starting and finishing one are about it. */

AleaAction *alea_draft_start_action (AleaDraft *draft, const char *name, AleaActionKind kind,
                                     const char *group);
AleaOption *alea_draft_add_variant (AleaAction *action, const char *name, const char *check);
void alea_draft_add_note (AleaAction *action, const char *note);

/* Takes @action, and drops it if it rolls nothing or repeats an earlier one. */
void alea_draft_finish_action (AleaDraft *draft, AleaAction *action);

/* Another button at the end of one of the template's groups. */
void alea_draft_add_check (AleaDraft *draft, const char *name, const char *check,
                           const char *group);

AleaOption *alea_draft_start_toggle (AleaDraft *draft, const char *name, guint applies_to);
void alea_draft_finish_toggle (AleaDraft *draft, AleaOption *toggle);

/* Joins a part of the same type and role, if there is one. Does nothing for "". */
void alea_draft_add_damage (AleaDraft *draft, GPtrArray *parts, const char *formula,
                            const char *type, AleaDamageRole role);
void alea_draft_copy_damage (AleaDraft *draft, const GPtrArray *from, GPtrArray *to);

void alea_draft_set_cost (AleaCost *cost, const char *counter, const char *amount);

/* Does not repeat a counter. Gives its name, or NULL if @max comes to nothing. */
const char *alea_draft_add_counter (AleaDraft *draft, const char *name, const char *max,
                                    AleaRest reset, int spent);

/* Sets the value @name, and its counter to @current; to full if that is NaN. */
void alea_draft_set_pool (AleaDraft *draft, const char *name, const char *max, double current);

/* The counter whose maximum is the value @name, or NULL. */
AleaCounter *alea_draft_find_pool (AleaDraft *draft, const char *name);
