/* The states that one die can be left in by the steps that change what it shows. */

#pragma once

#include "engine/odds/derive.h"
#include "engine/roll/test.h"

#define ALEA_MAX_PROBES 10

/* The numbers of a state. After these come, for each probe, how many sub-rolls pass it. */
#define ALEA_DIE_TOTAL 0
#define ALEA_DIE_LATEST 1
#define ALEA_DIE_PROBES 2

/* A state with no chance is only there for the range: it ends a chain too long to follow. An
 * endless chain is given this length, so that whatever it adds to is known to have no bound. */
#define ALEA_ENDLESS 1099511627776.0

/* The tests that will be tried on a die's sub-rolls, and whether its total will be read too. */
typedef struct
{
  const AleaTest *tests[ALEA_MAX_PROBES];
  guint n_tests;
  gboolean needs_total;
  /* The faces that every throw rerolls until they are gone, and once. Either may have no clauses.
   */
  AleaTest rerolled;
  AleaTest rerolled_once;
} AleaProbes;

typedef struct
{
  AleaShape shape;
  const AleaProbes *probes;
  AleaTable states;
  double undefined;
  double leftover;
  /* On average. */
  double n_draws;
  /* With such rerolls: the chances of a face that they leave, and of one that is rerolled once. */
  double stands;
  double goes_once;
} AleaDieStates;

void alea_die_states_clear (AleaDieStates *die);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaDieStates, alea_die_states_clear)

/* Starts with no states. */
void alea_die_states_init (AleaDieStates *die, const AleaShape *shape, const AleaProbes *probes);
void alea_die_states_add (AleaDieStates *die, double value, gboolean is_rolled, double chance);
/* Adds the faces, each less @penalty. */
gboolean alea_die_states_throw (AleaDieStates *die, AleaBudget *budget, double penalty);

/* Applies a CLAMP, a REROLL, a REPLACE, a TRANSFORM, or an EXPLODE as if onto the same die. */
gboolean alea_die_states_apply (AleaDieStates *die, AleaDeriver *deriver, const AleaNode *step,
                                gboolean is_last);

/* Moves the states that pass @test once @penalty is added back into @passing, scales each part up
 * to a whole, and returns the chance of passing. */
double alea_die_states_split (AleaDieStates *die, const AleaTest *test, double penalty,
                              AleaDieStates *passing);

static inline double
alea_face_chance (const AleaShape *shape, gint64 face)
{
  if (shape->mostly_blank)
    return face == 0 ? 4 / 6.0 : 1 / 6.0;
  return 1 / (double)alea_shape_count_values (shape);
}
