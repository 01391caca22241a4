/* The dice to throw for some results: one for each face that the engine drew. */

#pragma once

#include "app/tray/model/numbering.h"
#include "engine/result.h"

typedef struct
{
  AleaNumbering numbering;
  /* An explosion or a reroll comes in the wave after the die that caused it. */
  guint wave;
  /* Only a face that a reroll replaced is ALEA_MARK_REROLLED. */
  AleaMarks marks;
  const AleaResult *result;
  /* Belongs to the result. NULL unless the die is painted. */
  const char *color;
  gboolean is_tens;
} AleaHandfulDie;

typedef struct
{
  GArray *dice;
  /* How many there was no room for. A d100 counts once. */
  guint n_left_out;
} AleaHandful;

/* Takes up to @capacity dice from the AleaResult in @results, some from every term. */
AleaHandful *alea_handful_new (const GPtrArray *results, guint capacity, gboolean marks_naturals);
void alea_handful_free (AleaHandful *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaHandful, alea_handful_free)

#define alea_handful_die(self, index) (&g_array_index ((self)->dice, AleaHandfulDie, index))

/* Marks the dice of @result that count with @crit, for a game whose rules made a crit of them. */
void alea_handful_mark_crit (AleaHandful *self, const AleaResult *result, AleaMarks crit);

/* Where spare dice are only tens dice: takes out the units of each dropped d100 of @result. */
void alea_handful_share_units (AleaHandful *self, const AleaResult *result);

/* ALEA_MARK_CRIT_SUCCESS if a die that counts has it; or else ALEA_MARK_CRIT_FAILURE; or 0. */
AleaMarks alea_handful_find_crit (const AleaHandful *self);

/* What the dice show, such as "17, 40, 2". A blank is 0. */
char *alea_handful_list_faces (const AleaHandful *self);
