#include "play/outcome.h"

#include <math.h>

#include "engine/number.h"

AleaDamageRoll *
alea_damage_roll_new (const char *type, AleaResult *roll, guint times)
{
  AleaDamageRoll *part = g_new (AleaDamageRoll, 1);

  *part = (AleaDamageRoll){ .type = g_strdup (type), .roll = roll, .times = times };
  for (guint r = 0; r < roll->rows->len; r++)
    part->total += alea_result_get_total (roll, r) * times;
  return part;
}

void
alea_damage_roll_free (AleaDamageRoll *part)
{
  g_free (part->type);
  g_free (part->source);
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

double
alea_outcome_total_damage (const AleaOutcome *outcome, const GPtrArray *parts)
{
  return outcome->step->is_halved ? floor (alea_damage_get_total (parts) / 2)
                                  : alea_damage_get_total (parts);
}

double
alea_outcome_get_highest_total (const AleaOutcome *outcome)
{
  double highest = (double)NAN;

  if (outcome->check == NULL)
    return outcome->damage->len > 0 ? alea_outcome_total_damage (outcome, outcome->damage)
                                    : highest;
  for (guint r = 0; r < outcome->check->rows->len; r++)
    highest = fmax (highest, alea_result_get_total (outcome->check, r));
  return highest;
}

AleaOutcome *
alea_outcome_new (AleaStep *step)
{
  AleaOutcome *outcome = g_atomic_rc_box_new0 (AleaOutcome);

  outcome->step = alea_step_ref (step);
  outcome->judgement = ALEA_NO_JUDGEMENT;
  outcome->damage = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_damage_roll_free);
  outcome->critical_damage = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_damage_roll_free);
  outcome->inner_rolls = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_damage_roll_free);
  return outcome;
}

static void
clear_outcome (gpointer data)
{
  AleaOutcome *outcome = data;

  alea_step_unref (outcome->step);
  alea_result_free (outcome->check);
  g_clear_pointer (&outcome->wording, alea_wording_free);
  g_clear_pointer (&outcome->game_roll, alea_game_roll_free);
  g_ptr_array_unref (outcome->damage);
  g_ptr_array_unref (outcome->critical_damage);
  g_free (outcome->text);
  g_ptr_array_unref (outcome->inner_rolls);
  g_clear_pointer (&outcome->tapes, g_ptr_array_unref);
  g_clear_pointer (&outcome->blows, g_array_unref);
  g_clear_pointer (&outcome->set_aside, alea_result_free);
}

AleaOutcome *
alea_outcome_ref (const AleaOutcome *outcome)
{
  return g_atomic_rc_box_acquire ((AleaOutcome *)outcome);
}

void
alea_outcome_free (AleaOutcome *outcome)
{
  g_atomic_rc_box_release_full (outcome, clear_outcome);
}

static void
clear_blow (gpointer data)
{
  AleaBlow *blow = data;

  alea_target_unref (blow->target);
  g_clear_pointer (&blow->save, alea_outcome_free);
}

void
alea_outcome_add_blow (AleaOutcome *outcome, AleaTarget *target, AleaOutcome *save, double taken)
{
  if (outcome->blows == NULL)
    g_array_set_clear_func (outcome->blows = g_array_new (FALSE, FALSE, sizeof (AleaBlow)),
                            clear_blow);
  g_array_append_vals (outcome->blows, &(AleaBlow){ alea_target_ref (target), save, taken }, 1);
}
