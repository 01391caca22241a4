#include "report/stats/ranking.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/notation/dialect.h"
#include "play/action-odds.h"
#include "report/stats/chance-text.h"

void
alea_ranking_free (AleaRanking *ranking)
{
  alea_odds_unref (ranking->odds);
  g_free (ranking);
}

double
alea_result_get_ranked_total (const AleaResult *result, const AleaFormula *formula)
{
  guint row;

  return alea_odds_find_row (formula, result, &row) ? alea_result_get_total (result, row)
                                                    : (double)NAN;
}

static void
rank_roll (AleaRanking *ranking, const AleaResult *result, const AleaOddsOptions *options)
{
  g_autoptr (AleaFormula) formula = result->formula ? alea_formula_ref (result->formula)
                                                    : alea_result_read_again (result, NULL, NULL);

  if (formula == NULL)
    return;
  ranking->odds = alea_odds_compute (formula, options, NULL);
  ranking->total = alea_result_get_ranked_total (result, formula);
}

static void
rank_outcome (AleaRanking *ranking, const AleaOutcome *outcome, const AleaOddsOptions *options)
{
  const AleaStep *step = outcome->step;
  g_autoptr (AleaActionOdds) odds = NULL;

  if (outcome->tapes == NULL || alea_outcome_has_own_dice (outcome))
    return;

  if (outcome->check != NULL && step->check != NULL)
    {
      ranking->odds = alea_step_compute_check_odds (step, options, NULL);
      ranking->total = alea_result_get_ranked_total (outcome->check, step->check);
      ranking->low_is_good = step->game->low_is_good && step->kind != ALEA_KIND_OTHER;
      if (!step->game->target_is_per_die)
        ranking->target = step->choices.target;
    }
  else if (step->ruling == ALEA_RULING_NONE &&
           (odds = alea_action_odds_compute (step, options, NULL)) != NULL)
    {
      ranking->odds = g_steal_pointer (&odds->hit_damage);
      ranking->total = alea_damage_get_total (outcome->damage);
    }
}

AleaRanking *
alea_record_rank (const AleaRecord *record, const AleaOddsOptions *options)
{
  g_autoptr (AleaRanking) ranking = g_new0 (AleaRanking, 1);

  ranking->target = (double)NAN;
  if (alea_record_get_typed_roll (record) != NULL)
    rank_roll (ranking, alea_record_get_typed_roll (record), options);
  else
    rank_outcome (ranking, alea_record_get_outcome (record, 0), options);

  /* A total out of range shows that the text meant something else when it was rolled. */
  if (ranking->odds == NULL || ranking->total < ranking->odds->min ||
      ranking->total > ranking->odds->max)
    return NULL;

  /* The player chose an amendment after seeing the dice, so it is no fair draw. */
  if (record->supersedes || record->outcomes->len > 1)
    ranking->total = (double)NAN;
  return g_steal_pointer (&ranking);
}

char *
alea_ranking_describe (const AleaRanking *ranking)
{
  const AleaOdds *odds = ranking->odds;
  double worst = ranking->low_is_good ? odds->max : odds->min;
  double best = ranking->low_is_good ? odds->min : odds->max;
  g_autofree char *share = NULL;

  if (isnan (ranking->total) || odds->n_texts > 0 || worst == best)
    return g_strdup ("");
  if (ranking->total == worst)
    return g_strdup (_ ("worst possible roll"));
  if (ranking->total == best)
    return g_strdup (_ ("best possible roll"));

  share = alea_format_chance (
      alea_hedge_chance ((ranking->low_is_good
                              ? alea_odds_get_at_least (odds, nextafter (ranking->total, HUGE_VAL))
                              : alea_odds_get_below (odds, ranking->total)) /
                         (1 - odds->undefined)),
      odds->n_samples);
  /* Translators: %s is a percentage. */
  return g_strdup_printf (_ ("better than %s of rolls"), share);
}
