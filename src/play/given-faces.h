/* Asking for the faces of physical dice. What a roll needs next can depend on the faces so far, as
 * damage does on a critical hit, so the roll is tried again at each keystroke. */

#pragma once

#include "play/plan.h"

typedef struct
{
  /* The gint64 faces that the text gave. */
  GArray *faces;
  /* Either the finished roll, or the dice to throw next, such as "2d20". */
  AleaRecord *record;
  char *wanted;
  /* Among several rolls, what those are for, such as "Roll 2 of 3 · Goblin · Damage"; or NULL. */
  char *purpose;
  /* In place of the record, what a trial gave. */
  char *outcome;
} AleaGivenFaces;

void alea_given_faces_clear (AleaGivenFaces *given);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaGivenFaces, alea_given_faces_clear)

/* @text has faces parted by blanks or commas, as the dice show them: 0 on a d10 is 10, a tens die
 * may read 70, and Fudge dice +, - and 0. An error's span is in @text. */
gboolean alea_given_faces_try (AleaGivenFaces *given, const AleaPlan *plan, const char *text,
                               GError **error);

/* The same for dice that make no record, such as the hit dice of a rest. A trial changes nothing,
 * and says what came of them. */
typedef char *(*AleaFacesTrial) (AleaSource *source, gpointer data, GError **error);
gboolean alea_given_faces_try_trial (AleaGivenFaces *given, AleaFacesTrial trial, gpointer data,
                                     const char *text, GError **error);
