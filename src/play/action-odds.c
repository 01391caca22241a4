#include "play/action-odds.h"

#include <math.h>

#include "engine/odds/distribution.h"
#include "play/damage-odds.h"
#include "play/step-roll.h"
#include "play/taken.h"

static double
try_total (AleaSource *source, gpointer step)
{
  g_autoptr (AleaResult) result = alea_step_roll_formula (step, source, NULL);

  return result ? alea_result_get_total (result, 0) : (double)NAN;
}

AleaOdds *
alea_step_compute_check_odds (const AleaStep *step, const AleaOddsOptions *options, GError **error)
{
  /* Dice that share their units are not independent, so only the step can roll them. */
  return alea_step_shares_units (step) ? alea_odds_try (try_total, (gpointer)step, options, error)
                                       : alea_odds_compute (step->check, options, error);
}

static AleaOdds *
mix_damage (const AleaActionOdds *odds, const AleaStep *step)
{
  const AleaOdds *verdicts = odds->verdicts;
  g_autoptr (AleaOdds) miss = alea_odds_new_certain (0);
  g_auto (AleaMixture) mixture = { 0 };
  guint n_samples = verdicts->n_samples;
  AleaBudget budget;
  AleaOdds *damage;

  alea_budget_init (&budget, NULL);
  alea_mixture_init (&mixture);
  mixture.rest.undefined = verdicts->undefined;
  mixture.rest.leftover = verdicts->leftover;
  for (guint i = 0; i < odds->chances.n_outcomes; i++)
    {
      const AleaChance *outcome = &odds->chances.outcomes[i];
      const AleaOdds *dealt = !alea_step_lands (step, alea_tone_get_verdict (outcome->tone)) ? miss
                              : outcome->deals_critical && odds->critical_damage != NULL
                                  ? odds->critical_damage
                                  : odds->hit_damage;

      if (outcome->chance == 0)
        continue;
      alea_mixture_add (&mixture, &budget, dealt, outcome->chance);
      n_samples = alea_fewer_samples (n_samples, dealt->n_samples);
    }

  if (!alea_odds_is_exact (verdicts))
    alea_odds_widen (&mixture.rest, (double)NAN);
  damage = alea_mixture_finish (&mixture);
  damage->n_samples = n_samples;
  return damage;
}

static gboolean
add_damage (AleaActionOdds *odds, const AleaStep *step, const AleaOddsOptions *options,
            GError **error)
{
  gboolean can_crit = FALSE;

  for (guint i = 0; step->kind == ALEA_KIND_ATTACK && i < odds->chances.n_outcomes; i++)
    can_crit |= odds->chances.outcomes[i].deals_critical && odds->chances.outcomes[i].chance > 0;

  if ((odds->hit_damage = alea_step_compute_damage_odds (step, FALSE, options, error)) == NULL ||
      (can_crit && (odds->critical_damage =
                        alea_step_compute_damage_odds (step, TRUE, options, error)) == NULL))
    return FALSE;

  if (odds->verdicts == NULL)
    odds->damage = alea_odds_ref (odds->hit_damage);
  else if (alea_action_odds_is_decided (odds))
    odds->damage = mix_damage (odds, step);
  return TRUE;
}

static gboolean
has_open_threats (const AleaActionOdds *odds, const AleaStep *step, const AleaOddsOptions *options)
{
  g_autoptr (AleaStep) sure = NULL;
  g_autoptr (AleaOdds) verdicts = NULL;
  AleaChances chances;

  if (step->kind != ALEA_KIND_ATTACK || odds->verdicts == NULL || !isnan (step->choices.target) ||
      !step->game->has_crit_range || step->crit_range == ALEA_DEFAULT_CRIT_RANGE)
    return FALSE;

  sure = alea_step_copy (step);
  sure->choices.target = -ALEA_MAX_SHEET_NUMBER;
  verdicts = alea_step_compute_chances (sure, options, &chances, NULL);
  return verdicts != NULL &&
         alea_odds_get_at_least (verdicts, ALEA_VERDICT_CRITICAL_SUCCESS) >
             alea_odds_get_at_least (odds->verdicts, ALEA_VERDICT_CRITICAL_SUCCESS) + 1e-9;
}

AleaActionOdds *
alea_action_odds_compute (const AleaStep *step, const AleaOddsOptions *options, GError **error)
{
  g_autoptr (AleaActionOdds) odds = g_new0 (AleaActionOdds, 1);

  odds->kind = step->kind;
  odds->heals = step->heals;
  odds->failed_save = odds->drop = (double)NAN;
  odds->target = step->choices.target;
  odds->low_is_good = step->game->low_is_good;
  if (step->tables != NULL)
    return g_steal_pointer (&odds);

  odds->has_own_dice = alea_step_throws_own_dice (step);
  if (step->check != NULL &&
      (odds->check = alea_step_compute_check_odds (step, options, error)) == NULL)
    return NULL;
  if ((step->check != NULL || odds->has_own_dice) &&
      (odds->verdicts = alea_step_compute_chances (step, options, &odds->chances, error)) == NULL)
    return NULL;
  odds->has_open_threats = has_open_threats (odds, step, options);
  if (step->damage->len > 0 && !add_damage (odds, step, options, error))
    return NULL;
  return g_steal_pointer (&odds);
}

void
alea_action_odds_free (AleaActionOdds *odds)
{
  alea_odds_unref (odds->check);
  alea_odds_unref (odds->verdicts);
  alea_odds_unref (odds->hit_damage);
  alea_odds_unref (odds->critical_damage);
  alea_odds_unref (odds->damage);
  alea_odds_unref (odds->hits);
  alea_odds_unref (odds->all_hit);
  g_free (odds->victim);
  g_clear_pointer (&odds->drops, g_array_unref);
  g_free (odds);
}

gboolean
alea_action_odds_is_decided (const AleaActionOdds *odds)
{
  return odds->verdicts != NULL && odds->verdicts->values[0] != ALEA_VERDICT_NONE;
}

double
alea_action_odds_get_at_least (const AleaActionOdds *odds, AleaVerdict verdict)
{
  return odds->verdicts ? alea_odds_get_at_least (odds->verdicts, verdict) : 0;
}

/* With its length, so that no text can pass for two. */
static void
append_text (GString *key, const char *text)
{
  g_string_append_printf (key, " %zu:%s", text ? strlen (text) : 0, text ? text : "");
}

static void
append_formula (GString *key, const AleaFormula *formula)
{
  g_string_append_printf (key, " %d", formula ? (int)formula->dialect : -1);
  append_text (key, formula ? formula->text : NULL);
}

char *
alea_step_dup_odds_key (const AleaStep *step)
{
  GString *key = g_string_new (step->game->name);

  g_string_append_printf (key, " %d %d %d %d %d %d %a", step->house_rules, step->kind,
                          step->crit_range, step->crit_multiplier, step->choices.advantage,
                          step->tables != NULL, step->choices.target);
  /* A game that is read again is another one, and none is ever freed. */
  g_string_append_printf (key, " %p %p", (const void *)step->game, (const void *)step->game_check);
  for (guint i = 0; i < alea_step_count_taken (step); i++)
    {
      const AleaTaken *taken = &g_array_index (step->taken, AleaTaken, i);

      g_string_append_printf (key, " +%u %a %a", taken->follow_up, taken->bonus, taken->least);
    }
  for (guint i = 0; alea_step_throws_own_dice (step) && i < step->game_check->inputs->len; i++)
    g_string_append_printf (key, " %a", step->inputs.of[i]);
  g_string_append_printf (key, " %d %d", step->heals, step->save ? (int)step->on_save : -1);
  append_formula (key, step->check);
  for (guint i = 0; i < step->damage->len; i++)
    {
      const AleaStepDamage *part = step->damage->pdata[i];

      g_string_append_printf (key, " %d", part->role);
      append_text (key, part->source);
      append_text (key, part->type);
      append_formula (key, part->formula);
      append_formula (key, part->crit_formula);
    }
  return g_string_free (key, FALSE);
}
