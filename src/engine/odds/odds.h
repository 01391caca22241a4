/* The chance of each outcome of a formula. None of this is in the installed interface. */

#pragma once

#include "engine/result.h"

typedef struct
{
  char *text;
  double chance;
} AleaTextChance;

/* Never changes once made, and may be shared between threads. The chances of the numbers and the
 * texts, `undefined` and `leftover` add up to 1. */
typedef struct
{
  guint n_values;
  double *values; /* ascending */
  double *chances;

  guint n_texts;
  AleaTextChance *texts; /* likeliest first */

  /* That the roll is refused, as by a division by zero. */
  double undefined;
  /* That it ends on something too unlikely to be listed. */
  double leftover;

  /* The ends of what is possible, listed or not: infinite where there is no end, and NaN where
   * they are unknown. Without any number, min is above max. */
  double min;
  double max;

  /* 0 if the odds are exact. */
  guint n_samples;
} AleaOdds;

AleaOdds *alea_odds_ref (AleaOdds *odds);
void alea_odds_unref (AleaOdds *odds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaOdds, alea_odds_unref)

typedef struct
{
  /* Gives up on exactness, and stops sampling, ten times sooner. */
  gboolean is_hasty;
  /* May be NULL. Once it says so, the work ends with an error. */
  gboolean (*is_cancelled) (gpointer data);
  gpointer data;
} AleaOddsOptions;

/* The odds of the last instruction that is more than a quoted text, or of one repetition of it.
 * Placeholders stay as written. Fails if no roll succeeds. @options may be NULL. */
AleaOdds *alea_odds_compute (AleaFormula *formula, const AleaOddsOptions *options, GError **error);

/* The row of @result that those odds are about. FALSE if that is each of several repetitions. */
gboolean alea_odds_find_row (const AleaFormula *formula, const AleaResult *result, guint *row);

/* The odds of the number that @judge makes of a whole roll; NaN counts as a refusal. Far more dice
 * can be exact if it @ignores_order, which is that of the dice within a term. */
typedef double (*AleaJudgeFunc) (const AleaResult *result, gpointer data);
AleaOdds *alea_odds_judge (AleaFormula *formula, AleaJudgeFunc judge, gpointer data,
                           gboolean ignores_order, const AleaOddsOptions *options, GError **error);

/* The same for a function that does its own rolling, with faces from @source alone. */
typedef double (*AleaTrialFunc) (AleaSource *source, gpointer data);
AleaOdds *alea_odds_try (AleaTrialFunc trial, gpointer data, const AleaOddsOptions *options,
                         GError **error);

/* Of the rolls that give a number. NaN if there are none, or if the unlisted tail would matter. */
double alea_odds_get_mean (const AleaOdds *odds);
double alea_odds_get_variance (const AleaOdds *odds);

/* The least listed value that at least @fraction of the numbers do not exceed. There must be one.
 */
double alea_odds_get_quantile (const AleaOdds *odds, double fraction);

/* The index of the first value that is @least or more; n_values if there is none. */
guint alea_odds_find (const AleaOdds *odds, double least);

/* These are exactly 0 only for the impossible, and exactly 1 only for the certain. */
double alea_odds_get_at_least (const AleaOdds *odds, double least);
double alea_odds_get_at_most (const AleaOdds *odds, double most);
double alea_odds_get_below (const AleaOdds *odds, double limit);

/* Moves the chance of one listed outcome off 0 and 1, unless it is known to be certain. */
double alea_odds_hedge (const AleaOdds *odds, double chance);
double alea_hedge_chance (double chance);

/* How far a chance from so many samples may be off, 19 times in 20; 0 for no samples. */
double alea_sampling_margin (guint n_samples);

static inline gboolean
alea_odds_is_exact (const AleaOdds *odds)
{
  return odds->n_samples == 0;
}
