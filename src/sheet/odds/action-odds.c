#include "sheet/odds/action-odds.h"

#include <glib/gi18n-lib.h>

#include "engine/notation/scope.h"
#include "engine/odds/distribution.h"

/* The dice of such a check are not independent, so only the plan can roll them. */
static gboolean
shares_units (const AleaPlan *plan)
{
  return plan->rules->edge_shares_units && plan->choices.edge != ALEA_EDGE_NONE;
}

static double
try_total (AleaSource *source, gpointer plan)
{
  AleaJudgement judgement;
  g_autoptr (AleaResult) result = alea_plan_roll_check (plan, source, &judgement, NULL);

  return result ? alea_result_get_total (result, 0) : (double)NAN;
}

static double
try_verdict (AleaSource *source, gpointer plan)
{
  AleaJudgement judgement;
  g_autoptr (AleaResult) result = alea_plan_roll_check (plan, source, &judgement, NULL);

  return result ? (double)judgement.verdict : (double)NAN;
}

/* A count of successes has no natural roll. */
static double
judge_count (const AleaResult *result, gpointer data)
{
  const AleaPlan *plan = data;
  AleaCheck check = { .kind = plan->kind,
                      .total = alea_result_get_total (result, 0),
                      .target = plan->choices.target,
                      .result = result };

  return alea_rules_judge (plan->rules, &check).verdict;
}

AleaOdds *
alea_plan_compute_check_odds (const AleaPlan *plan, const AleaOddsOptions *options, GError **error)
{
  return shares_units (plan) ? alea_odds_try (try_total, (gpointer)plan, options, error)
                             : alea_odds_compute (plan->check, options, error);
}

static AleaOdds *
compute_verdicts (const AleaPlan *plan, const AleaOddsOptions *options, GError **error)
{
  if (plan->rules->target_is_per_die && alea_formula_get_expression (plan->check) != NULL)
    return alea_odds_judge (plan->check, judge_count, (gpointer)plan, TRUE, options, error);
  return alea_odds_try (try_verdict, (gpointer)plan, options, error);
}

static guint
fewer_samples (guint one, guint other)
{
  return one == 0 || other == 0 ? MAX (one, other) : MIN (one, other);
}

typedef struct
{
  const AleaPlan *plan;
  const AleaOddsOptions *options;
  gboolean is_critical;
  AleaBudget budget;
  guint n_samples;
} Summing;

static gboolean
is_rolled (const Summing *summing, guint index)
{
  const AleaPlannedDamage *part = summing->plan->damage->pdata[index];

  return part->role != ALEA_ROLE_CRIT_ONLY || summing->is_critical;
}

/* A part without a type goes with the first that is rolled. */
static char *
fold_type (const Summing *summing, guint index)
{
  const char *type = ((const AleaPlannedDamage *)summing->plan->damage->pdata[index])->type;
  guint first = 0;

  while (!is_rolled (summing, first))
    first++;
  type = type ? type : ((const AleaPlannedDamage *)summing->plan->damage->pdata[first])->type;
  return alea_name_fold (type ? type : "");
}

static double
total_part (const AleaResult *result, gpointer data)
{
  double total = 0;

  for (guint i = 0; i < result->rows->len; i++)
    total += alea_result_get_total (result, i);
  return total;
}

static AleaOdds *
compute_part (Summing *summing, const AleaPlannedDamage *part, GError **error)
{
  guint times = 1;
  g_autoptr (AleaFormula) formula =
      summing->is_critical ? alea_plan_make_critical (summing->plan, part, &times, error)
                           : alea_formula_ref (part->formula);
  g_autoptr (AleaOdds) factor = alea_odds_new_certain (times);
  g_autoptr (AleaOdds) odds = NULL;

  if (formula == NULL)
    return NULL;
  odds = alea_formula_get_expression (formula)
             ? alea_odds_compute (formula, summing->options, error)
             : alea_odds_judge (formula, total_part, NULL, TRUE, summing->options, error);
  if (odds == NULL)
    return NULL;
  if (odds->n_texts > 0)
    {
      alea_set_error (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("Damage must come to a number, but “%s” gave a text"), formula->text);
      return NULL;
    }

  summing->n_samples = fewer_samples (summing->n_samples, odds->n_samples);
  alea_budget_init (&summing->budget, summing->options);
  return alea_odds_operate (&summing->budget, odds, ALEA_OPERATOR_MULTIPLY, FALSE, factor);
}

static AleaOdds *
add_types (Summing *summing, GHashTable *types, GError **error)
{
  g_autoptr (AleaOdds) nothing = alea_odds_new_certain (0);
  g_autoptr (AleaOdds) total = alea_odds_new_certain (0);
  GHashTableIter iter;
  gpointer sum;

  g_hash_table_iter_init (&iter, types);
  while (g_hash_table_iter_next (&iter, NULL, &sum))
    {
      g_autoptr (AleaOdds) dealt =
          alea_odds_call (&summing->budget, &(AleaFunction){ .binary = fmax }, sum, nothing);

      alea_odds_replace (&total, alea_odds_add (&summing->budget, total, dealt));
    }

  if (!alea_odds_is_complete (total))
    {
      alea_set_error (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      _ ("This damage has too many possible totals to give its odds"));
      return NULL;
    }
  total->n_samples = summing->n_samples;
  return g_steal_pointer (&total);
}

/* No type of damage goes below 0. */
static AleaOdds *
compute_damage (const AleaPlan *plan, gboolean is_critical, const AleaOddsOptions *options,
                GError **error)
{
  g_autoptr (GHashTable) types =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)alea_odds_unref);
  Summing summing = { plan, options, is_critical };

  for (guint i = 0; i < plan->damage->len; i++)
    {
      g_autoptr (AleaOdds) part = NULL;
      const AleaOdds *sum;
      char *type;

      if (!is_rolled (&summing, i))
        continue;
      if ((part = compute_part (&summing, plan->damage->pdata[i], error)) == NULL)
        return NULL;
      sum = g_hash_table_lookup (types, type = fold_type (&summing, i));
      g_hash_table_replace (
          types, type, sum ? alea_odds_add (&summing.budget, sum, part) : alea_odds_ref (part));
    }
  return add_types (&summing, types, error);
}

static AleaOdds *
mix_damage (const AleaActionOdds *odds)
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
  for (guint i = 0; i < verdicts->n_values; i++)
    {
      AleaVerdict verdict = (AleaVerdict)verdicts->values[i];
      const AleaOdds *dealt = alea_verdict_is_failure (verdict) ? miss : odds->hit_damage;

      if (verdict == ALEA_VERDICT_CRITICAL_SUCCESS && odds->critical_damage != NULL)
        dealt = odds->critical_damage;
      alea_mixture_add (&mixture, &budget, dealt, verdicts->chances[i]);
      n_samples = fewer_samples (n_samples, dealt->n_samples);
    }

  if (!alea_odds_is_exact (verdicts))
    alea_odds_widen (&mixture.rest, (double)NAN);
  damage = alea_mixture_finish (&mixture);
  damage->n_samples = n_samples;
  return damage;
}

static gboolean
add_damage (AleaActionOdds *odds, const AleaPlan *plan, const AleaOddsOptions *options,
            GError **error)
{
  gboolean can_crit = plan->kind == ALEA_KIND_ATTACK &&
                      alea_action_odds_get_at_least (odds, ALEA_VERDICT_CRITICAL_SUCCESS) > 0;

  if ((odds->hit_damage = compute_damage (plan, FALSE, options, error)) == NULL ||
      (can_crit && (odds->critical_damage = compute_damage (plan, TRUE, options, error)) == NULL))
    return FALSE;

  if (odds->verdicts == NULL)
    odds->damage = alea_odds_ref (odds->hit_damage);
  else if (alea_action_odds_is_decided (odds))
    odds->damage = mix_damage (odds);
  return TRUE;
}

AleaActionOdds *
alea_action_odds_compute (const AleaPlan *plan, const AleaOddsOptions *options, GError **error)
{
  g_autoptr (AleaActionOdds) odds = g_new0 (AleaActionOdds, 1);

  odds->kind = plan->kind;
  odds->target = plan->choices.target;
  odds->low_is_good = plan->rules->low_is_good;
  if (plan->tables != NULL)
    return g_steal_pointer (&odds);

  if (plan->check != NULL &&
      ((odds->check = alea_plan_compute_check_odds (plan, options, error)) == NULL ||
       (odds->verdicts = compute_verdicts (plan, options, error)) == NULL))
    return NULL;
  if (plan->damage->len > 0 && !add_damage (odds, plan, options, error))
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
alea_plan_dup_odds_key (const AleaPlan *plan)
{
  GString *key = g_string_new (plan->rules->name);

  g_string_append_printf (key, " %d %d %d %d %d %d %a", plan->house_rules, plan->kind,
                          plan->crit_range, plan->crit_multiplier, plan->choices.edge,
                          plan->tables != NULL, plan->choices.target);
  append_formula (key, plan->check);
  for (guint i = 0; i < plan->damage->len; i++)
    {
      const AleaPlannedDamage *part = plan->damage->pdata[i];

      g_string_append_printf (key, " %d", part->role);
      append_text (key, part->type);
      append_formula (key, part->formula);
      append_formula (key, part->crit_formula);
    }
  return g_string_free (key, FALSE);
}
