/* Verdicts in words, for one outcome and for many. */

#pragma once

#include "play/outcome.h"

/* For those who cannot tell its colour; "" for the plain tone. */
const char *alea_tone_get_sign (AleaTone tone);

/* NULL if there is none. */
char *alea_outcome_describe_verdict (const AleaOutcome *outcome, AleaTone *tone);

/* What a check without a target would succeed against; NULL if the rules have nothing to add. */
char *alea_outcome_describe_reach (const AleaOutcome *outcome);

/* Whether a hit without a target is critical against any target that there can be. */
gboolean alea_outcome_may_be_critical (const AleaOutcome *outcome);

/* Such as "damage" or "healing", to follow a number. */
const char *alea_healing_get_noun (AleaHealing heals);

/* Such as "resists fire". */
char *alea_describe_damage_effect (AleaDamageEffect effect, const char *type);

/* Starts zeroed. */
typedef struct
{
  gboolean is_attack;
  gboolean has_damage;
  guint64 n_rolls;
  guint64 n_checks;
  guint64 n_undecided;
  guint64 n_successes;
  guint64 n_critical_successes;
  guint64 n_critical_failures;
  double damage;
  double healing;
  /* The outcomes of a game's own dice, in the order in which they first came. */
  const char *labels[ALEA_MAX_CHECK_OUTCOMES];
  guint64 n_labelled[ALEA_MAX_CHECK_OUTCOMES];
} AleaTally;

void alea_tally_add (AleaTally *tally, const AleaOutcome *outcome);

/* Such as "3 hits, 17 damage (1 critical miss)". */
char *alea_tally_describe (const AleaTally *tally);
AleaTone alea_tally_get_tone (const AleaTally *tally);
