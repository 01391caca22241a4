#include "sheet/outcome.h"

#include <math.h>

#include "engine/number.h"

const char *const alea_edge_names[] = { "normal", "advantage", "disadvantage", NULL };

void
alea_choices_clear (AleaChoices *choices)
{
  g_clear_pointer (&choices->variant, g_free);
  g_clear_pointer (&choices->toggles, g_strfreev);
}

void
alea_damage_roll_free (AleaDamageRoll *part)
{
  g_free (part->type);
  alea_result_free (part->roll);
  g_free (part);
}

double
alea_damage_get_total (const GPtrArray *parts)
{
  double total = 0;

  for (guint i = 0; i < parts->len; i++)
    total += ((const AleaDamageRoll *)parts->pdata[i])->total;
  return alea_round_total (total);
}

AleaOutcome *
alea_outcome_new (void)
{
  AleaOutcome *outcome = g_new0 (AleaOutcome, 1);

  outcome->choices.target = (double)NAN;
  outcome->judgement = (AleaJudgement){ ALEA_VERDICT_NONE, (double)NAN, (double)NAN };
  outcome->damage = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_damage_roll_free);
  outcome->critical_damage = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_damage_roll_free);
  return outcome;
}

void
alea_outcome_free (AleaOutcome *outcome)
{
  g_free (outcome->sheet);
  g_free (outcome->action);
  alea_choices_clear (&outcome->choices);
  alea_result_free (outcome->check);
  g_ptr_array_unref (outcome->damage);
  g_ptr_array_unref (outcome->critical_damage);
  g_free (outcome);
}
