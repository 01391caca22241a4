/* What an action is likely to do: its check, the game's verdict on it, and its damage. */

#pragma once

#include "play/chances.h"

typedef struct
{
  char *name;
  /* Of being left without hit points, and of failing its first save, or NaN without one. */
  double chance;
  double failed_save;
  guint n_samples;
} AleaDrop;

/* Any of the odds is NULL where the action has no such thing. */
typedef struct
{
  AleaActionKind kind;
  double target;
  gboolean low_is_good;

  /* Of its formula. A check that throws its own dice has only the verdicts and the chances. */
  AleaOdds *check;
  /* The values are AleaVerdict. */
  AleaOdds *verdicts;
  AleaChances chances;
  gboolean has_own_dice;
  /* Some faces of its threat range are critical only if they hit, and no target was told. */
  gboolean has_open_threats;

  AleaOdds *hit_damage;
  AleaOdds *critical_damage;
  /* Of one use, a miss counting as 0. NULL while it takes a target to tell what misses. */
  AleaOdds *damage;
  AleaHealing heals;

  /* The rest is only for a whole plan, whose damage is that of all its rolls, and with targets what
   * the first of them takes. All else above is about its first roll. */
  guint n_rolls;
  /* How many of several checks succeed. */
  AleaOdds *hits;
  guint n_checks;
  /* Where there is no `damage` for want of a target: that of ordinary hits with every roll. */
  AleaOdds *all_hit;
  /* The first target's name, and whether there are others. */
  char *victim;
  gboolean has_other_targets;
  /* The chances that it fails its first save, and that it is left without hit points; or NaN. */
  double failed_save;
  guint n_save_samples;
  double drop;
  /* If it is aimed at several, an AleaDrop for each that it could drop; NULL for none. */
  GArray *drops;
} AleaActionOdds;

/* A random table has no odds at all. @options may be NULL. */
AleaActionOdds *alea_action_odds_compute (const AleaStep *step, const AleaOddsOptions *options,
                                          GError **error);
void alea_action_odds_free (AleaActionOdds *odds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaActionOdds, alea_action_odds_free)

/* Whether every check ends in a success or a failure. */
gboolean alea_action_odds_is_decided (const AleaActionOdds *odds);

/* The chance of @verdict or a better one; 0 without verdicts. */
double alea_action_odds_get_at_least (const AleaActionOdds *odds, AleaVerdict verdict);

/* The odds of the check's total alone, which there must be. */
AleaOdds *alea_step_compute_check_odds (const AleaStep *step, const AleaOddsOptions *options,
                                        GError **error);

/* A text that is the same for two plans only if their odds are. */
char *alea_step_dup_odds_key (const AleaStep *step);
