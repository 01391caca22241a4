/* Odds from the real evaluator: by trying every way that the dice can fall, or by sampling. */

#pragma once

#include "engine/odds/distribution.h"

typedef struct
{
  AleaFormula *formula;
  /* Rolled in the place of the formula's root. */
  const AleaNode *sequence;
  /* If NULL, the outcome is the last result, with a text's placeholders left as written. */
  AleaJudgeFunc judge;
  /* If set, it stands in for all of the above. */
  AleaTrialFunc trial;
  gpointer data;
  gboolean minds_order;
} AleaRolls;

/* NULL if there are too many ways. */
AleaOdds *alea_rolls_enumerate (const AleaRolls *rolls, AleaBudget *budget);

/* The same seed serves every call, so that an estimate does not flicker. */
AleaOdds *alea_rolls_sample (const AleaRolls *rolls, AleaBudget *budget);
