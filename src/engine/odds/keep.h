/* The total of the dice that hold certain places when a pool is sorted. */

#pragma once

#include "engine/odds/distribution.h"

/* Dice that are alike. */
typedef struct
{
  /* What one shows, by which it is ranked, and what each of those values adds to the total. */
  AleaOdds *die;
  double *scores;
  /* The scores of the die's min and max, which may be unlisted. */
  double score_of_min;
  double score_of_max;

  guint count;
  /* They are fair, and no two show the same. */
  gboolean all_different;
} AleaDiceKind;

void alea_dice_kind_clear (AleaDiceKind *kind);

/* The places [first, end), counted from the lowest die. */
typedef struct
{
  guint first;
  guint end;
} AleaPlaces;

/* Among equal dice, those of a later kind rank higher. NULL if a score is a fraction. */
AleaOdds *alea_odds_keep (AleaBudget *budget, const AleaDiceKind *kinds, guint n_kinds,
                          AleaPlaces kept);

/* Fills chances[*first] to chances[*last] with those of so many of @count dice doing what has
 * @yes chances to @no. The others are too small for a double. */
void alea_binomial (guint count, double yes, double no, double *chances, guint *first, guint *last);
