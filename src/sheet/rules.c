#include "sheet/rules.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* How far past the target, either way, a Pathfinder check becomes critical. */
#define DEGREE_MARGIN 10

const char *const alea_kind_names[] = { "attack", "save", "check", "other", NULL };
const char *const alea_role_names[] = { "weapon", "extra", "crit-only", NULL };
const char *const alea_verdict_names[] = { "none",    "critical-failure", "failure",
                                           "success", "critical-success", NULL };

static void
judge_by_total (const AleaCheck *check, AleaJudgement *judgement)
{
  if (!isnan (check->target))
    judgement->verdict =
        check->total >= check->target ? ALEA_VERDICT_SUCCESS : ALEA_VERDICT_FAILURE;
}

static AleaCritical
multiply_nothing (AleaDamageRole role, guint crit_multiplier)
{
  return (AleaCritical){ 1, 1 };
}

static void
judge_dnd5e (const AleaCheck *check, AleaJudgement *judgement)
{
  if (check->kind == ALEA_KIND_ATTACK && check->natural == 1)
    judgement->verdict = ALEA_VERDICT_CRITICAL_FAILURE;
  else if (check->kind == ALEA_KIND_ATTACK && check->natural >= check->crit_range)
    judgement->verdict = ALEA_VERDICT_CRITICAL_SUCCESS;
  else
    judge_by_total (check, judgement);
}

static AleaCritical
multiply_dnd5e (AleaDamageRole role, guint crit_multiplier)
{
  return (AleaCritical){ 2, 1 };
}

static void
judge_tormenta20 (const AleaCheck *check, AleaJudgement *judgement)
{
  if (check->natural == 1)
    judgement->verdict = ALEA_VERDICT_CRITICAL_FAILURE;
  else if (check->natural == 20)
    judgement->verdict = ALEA_VERDICT_SUCCESS;
  else
    judge_by_total (check, judgement);

  if (check->kind != ALEA_KIND_ATTACK || check->natural < check->crit_range)
    return;
  if (judgement->verdict == ALEA_VERDICT_SUCCESS)
    judgement->verdict = ALEA_VERDICT_CRITICAL_SUCCESS;
  else if (judgement->verdict == ALEA_VERDICT_NONE)
    judgement->succeeds_up_to = judgement->critical_up_to = check->total;
}

static AleaCritical
multiply_tormenta20 (AleaDamageRole role, guint crit_multiplier)
{
  return (AleaCritical){ role == ALEA_ROLE_WEAPON ? crit_multiplier : 1, 1 };
}

static void
judge_pf2e (const AleaCheck *check, AleaJudgement *judgement)
{
  int shift = (check->natural == 20) - (check->natural == 1);
  double margin = check->total - check->target;
  int degree = ALEA_VERDICT_CRITICAL_FAILURE + (margin > -DEGREE_MARGIN) + (margin >= 0) +
               (margin >= DEGREE_MARGIN);

  /* The highest target at which the total alone is a failure, a success, a critical success. */
  const double limits[] = { check->total + DEGREE_MARGIN - 1, check->total,
                            check->total - DEGREE_MARGIN, (double)NAN };

  if (!isnan (check->target))
    judgement->verdict = (AleaVerdict)CLAMP (degree + shift, ALEA_VERDICT_CRITICAL_FAILURE,
                                             ALEA_VERDICT_CRITICAL_SUCCESS);
  else if (check->kind != ALEA_KIND_OTHER)
    {
      judgement->succeeds_up_to = limits[1 - shift];
      judgement->critical_up_to = limits[2 - shift];
    }
}

static AleaCritical
multiply_pf2e (AleaDamageRole role, guint crit_multiplier)
{
  return (AleaCritical){ 1, 2 };
}

const AleaRules alea_all_rules[] = {
  { "none", N_ ("No Rules"), judge_by_total, multiply_nothing, FALSE, FALSE },
  { "dnd5e", N_ ("D&D 5e"), judge_dnd5e, multiply_dnd5e, TRUE, FALSE },
  { "tormenta20", N_ ("Tormenta 20"), judge_tormenta20, multiply_tormenta20, TRUE, TRUE },
  { "pf2e", N_ ("Pathfinder 2e"), judge_pf2e, multiply_pf2e, FALSE, FALSE },
  { NULL, NULL, NULL, NULL, FALSE, FALSE },
};

const AleaRules *
alea_rules_find (const char *name)
{
  for (const AleaRules *rules = alea_all_rules; rules->name != NULL; rules++)
    if (g_ascii_strcasecmp (rules->name, name) == 0)
      return rules;
  return NULL;
}

AleaJudgement
alea_rules_judge (const AleaRules *rules, const AleaCheck *check)
{
  AleaJudgement judgement = { ALEA_VERDICT_NONE, (double)NAN, (double)NAN };

  if (!isnan (check->total))
    rules->judge (check, &judgement);
  return judgement;
}
