/* The faces that one formula drew, so that a changed formula can be rolled on the same dice. */

#pragma once

#include "engine/result.h"
#include "engine/roll/source.h"

typedef struct
{
  AleaShape shape;
  gint64 face;
  gboolean is_redraw;
  /* Since the tape was made, copied or read: whether a roll used it, and whether one drew it. */
  gboolean is_used;
  gboolean is_fresh;
  /* A die that was thrown again: its old face, which never counts, and the place of its new one. */
  gboolean is_struck;
  gboolean is_blank;
} AleaDraw;

/* A tape is a GArray of AleaDraw. */
GArray *alea_tape_new (void);
GArray *alea_tape_copy (const GArray *tape);

/* Has the draw at @index thrown anew, or without @is_replaced only put aside. */
void alea_tape_strike (GArray *tape, guint index, gboolean is_replaced);

/* An empty list of tapes. */
GPtrArray *alea_tapes_new (void);

/* The faces that a result shows, in its order. That need not be the order of drawing. */
GArray *alea_tape_from_result (const AleaResult *result);

/* Gives each kind of die its faces from @tape, in order. When they run out it draws from @source
 * and adds to the tape. With @shares_units, further d100 throw only their tens. The result is
 * described. Without a @tape nothing is kept, which is quicker. */
AleaResult *alea_tape_roll (GArray *tape, AleaFormula *formula, gboolean shares_units,
                            AleaSource *source, GError **error);

/* The same for a function that does its own rolling. Returns what that does. */
typedef gpointer (*AleaThrowFunc) (AleaSource *source, gconstpointer data, GError **error);
gpointer alea_tape_play (GArray *tape, gboolean shares_units, AleaSource *source,
                         AleaThrowFunc throw, gconstpointer data, GError **error);

/* Such as "20:6 6:1 6!4 -1..1:0", with "!" for a redraw and "x" for a struck face. */
char *alea_tape_to_text (const GArray *tape);
/* NULL if the text is no tape. */
GArray *alea_tape_from_text (const char *text);

/* As the dice of a result: the draws in @tapes that are fresh, or else those that were not used.
 * NULL if there are none. */
AleaResult *alea_tapes_collect (const GPtrArray *tapes, gboolean are_fresh);
