/* The dice of one term, scored, and the total that some handfuls give together. */

#pragma once

#include "engine/odds/reading.h"

/* Where a die explodes into new dice, it either stops at once, or sets off any number of extra
 * dice that go on and then one that stops. Otherwise there is only the first of these. */
typedef enum
{
  ALEA_FIRST_STOPS,
  ALEA_FIRST_GOES_ON,
  ALEA_EXTRA_STOPS,
  ALEA_EXTRA_GOES_ON,
  ALEA_N_CHAIN_PARTS,
} AleaChainPart;

typedef struct
{
  AleaDiceKind kinds[ALEA_N_CHAIN_PARTS];
  double first_goes_on;
  double extra_goes_on;
  /* The first die has the same odds as the extra ones. */
  gboolean is_even;

  guint count;
  double draws_per_die;
} AleaHandful;

void alea_handful_clear (AleaHandful *handful);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaHandful, alea_handful_clear)

/* An array that owns its handfuls, and a blank one at its end. */
GArray *alea_handfuls_new (void);
AleaHandful *alea_handfuls_add (GArray *handfuls);

/* Dice of @pool's operand, scored by its readings; the caller sets the count. Unless @is_ranked,
 * no keep may be applied to them. */
gboolean alea_handful_throw (AleaHandful *handful, AleaWalk *walk, const AleaPool *pool,
                             const AleaShape *shape, gboolean is_ranked);

/* One die that shows @value: a member of a group or an item of a list. */
gboolean alea_handful_hold (AleaHandful *handful, AleaWalk *walk, const AleaPool *pool,
                            const AleaOdds *value, gboolean is_ranked);

/* What one die adds, together with those that it sets off. */
AleaOdds *alea_handful_score_die (const AleaHandful *handful, AleaBudget *budget);

/* Whether so many dice stay well clear of the limit on a roll's draws. */
gboolean alea_can_draw (const AleaWalk *walk, double count, double draws_per_die);

/* total.c. Among equal dice, those of a later handful rank higher. */
AleaOdds *alea_handfuls_total (AleaWalk *walk, const AleaHandful *handfuls, guint n_handfuls,
                               const AleaKeeps *keeps);

/* unique.c: a pool whose last shaping step is a UNIQUE, die by die. */
AleaOdds *alea_pool_total_unique (AleaWalk *walk, const AleaPool *pool, const AleaShape *shape,
                                  guint count);
