/* What each roll of a plan does to one of its targets. */

#pragma once

#include "engine/odds/distribution.h"
#include "play/plan-odds.h"

typedef struct
{
  gboolean is_decided;
  double lands;
  double succeeds;
  /* To the target at hand, if it lands; NULL if it never does. */
  AleaOdds *damage;
  guint n_samples;
} AleaRollOdds;

typedef struct
{
  const AleaPlan *plan;
  const AleaOddsOptions *options;
  AleaBudget budget;
  /* That of the target at hand. */
  guint place;
  /* Each AleaRollOdds by its key, so that rolls which are alike are worked out once. */
  GHashTable *rolls;
} AleaRollOddsTable;

void alea_roll_odds_table_init (AleaRollOddsTable *table, const AleaPlan *plan,
                                const AleaOddsOptions *options);
void alea_roll_odds_table_clear (AleaRollOddsTable *table);

const AleaRollOdds *alea_roll_odds_look_up (AleaRollOddsTable *table, const AleaStep *step,
                                            GError **error);

/* The odds of each AleaVerdict of the target's save. */
AleaOdds *alea_roll_odds_compute_save (AleaRollOddsTable *table, const AleaStep *step,
                                       GError **error);
AleaOdds *alea_roll_odds_compute_hit (AleaRollOddsTable *table, const AleaStep *step,
                                      gboolean is_critical, AleaShare share, GError **error);

/* A step is aimed at one target, or at all of them. NULL if not at the one in @place. */
const AleaAim *alea_step_find_aim (const AleaStep *step, guint place);
