#include "play/encounter/order.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/error.h"
#include "engine/number.h"
#include "engine/result.h"
#include "play/step-roll.h"
#include "play/turns.h"
#include "sheet/counters.h"

gboolean
alea_encounter_uses_initiative (const AleaEncounter *encounter)
{
  return alea_encounter_get_game (encounter)->combat.order != ALEA_ORDER_MANUAL;
}

static gboolean
goes_before (double initiative, double other, AleaTurnOrder order)
{
  return !isnan (initiative) &&
         (isnan (other) || (order == ALEA_ORDER_LOWEST ? initiative < other : initiative > other));
}

static void
put_in_place (AleaEncounter *encounter, AleaCombatant *combatant)
{
  AleaTurnOrder order = alea_encounter_get_game (encounter)->combat.order;
  guint place = 0;

  if (order == ALEA_ORDER_MANUAL)
    return;

  g_ptr_array_steal_index (encounter->combatants, alea_encounter_get_place (encounter, combatant));
  while (place < encounter->combatants->len &&
         !goes_before (combatant->initiative, alea_encounter_get (encounter, place)->initiative,
                       order))
    place++;
  g_ptr_array_insert (encounter->combatants, (int)place, combatant);
}

/* @dice tells how it was rolled, and may be NULL. */
static gboolean
set_initiative (AleaEncounterChange *change, AleaCombatant *combatant, double initiative,
                const char *dice, GError **error)
{
  if (!(fabs (initiative) <= ALEA_MAX_INITIATIVE))
    return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      _ ("An initiative must be a number from −%d to %d"), ALEA_MAX_INITIATIVE,
                      ALEA_MAX_INITIATIVE);

  combatant->initiative = alea_round_total (initiative);
  put_in_place (change->encounter, combatant);
  alea_encounter_tell (change, combatant, ALEA_EVENT_INITIATIVE, dice, (int)initiative);
  return TRUE;
}

gboolean
alea_encounter_enter_initiative (AleaEncounterChange *change, AleaCombatant *combatant,
                                 const char *text, GError **error)
{
  g_autofree char *typed = g_strstrip (g_strdup (text));
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (combatant->sheet, NULL);
  g_autoptr (AleaFormula) formula = NULL;
  g_autoptr (AleaResult) result = NULL;

  if (typed[0] == '\0')
    {
      combatant->initiative = (double)NAN;
      put_in_place (change->encounter, combatant);
      return TRUE;
    }

  /* Ties are settled with decimals, which half the world writes with a comma. */
  if (typed[strspn (typed, "-0123456789,")] == '\0')
    g_strdelimit (typed, ",", '.');
  return (formula = alea_formula_parse (typed, ALEA_DIALECT_STANDARD, scope, error)) != NULL &&
         (result = alea_formula_roll (formula, change->source, error)) != NULL &&
         set_initiative (change, combatant, alea_result_get_total (result, 0),
                         alea_result_get_n_dice (result) > 0 ? typed : NULL, error);
}

static gboolean
can_roll (const AleaCombatant *combatant)
{
  g_autoptr (AleaAction) action = alea_sheet_dup_initiative (combatant->sheet);

  return action != NULL;
}

static gboolean
roll_one (AleaEncounterChange *change, AleaCombatant *combatant, GError **error)
{
  const AleaSheet *sheet = combatant->sheet;
  g_autoptr (AleaAction) action = alea_sheet_dup_initiative (sheet);
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
  g_auto (AleaChoices)
      choices = { .target = (double)NAN, .toggles = alea_sheet_list_active_toggles (sheet) };
  g_autoptr (AleaStep) step = NULL;
  g_autoptr (AleaOutcome) outcome = NULL;
  g_autofree char *dice = NULL;

  if ((step = alea_step_new (sheet, scope, action, &choices, error)) != NULL &&
      (outcome = alea_step_roll (step, NULL, change->source, error)) != NULL &&
      set_initiative (change, combatant, alea_outcome_get_highest_total (outcome),
                      dice = alea_step_describe_roll (step), error))
    return TRUE;

  g_prefix_error (error, "%s: ", sheet->name);
  return FALSE;
}

static const AleaCombatant *
find_leader (const AleaEncounter *encounter, const AleaCombatant *combatant)
{
  for (guint i = 0; i < encounter->combatants->len; i++)
    {
      const AleaCombatant *other = alea_encounter_get (encounter, i);

      if (other->original == combatant->original && !isnan (other->initiative))
        return other;
    }
  return NULL;
}

/* By name, so that those of one kind take their turns as 1, 2, 3. */
static int
compare_names (gconstpointer a, gconstpointer b)
{
  const char *one = (*(AleaCombatant *const *)a)->sheet->name;
  const char *other = (*(AleaCombatant *const *)b)->sheet->name;

  return strlen (one) == strlen (other)  ? strcmp (one, other)
         : strlen (one) < strlen (other) ? -1
                                         : 1;
}

/* Those of @queue who are of @leader's kind take its initiative, and share the last event. */
static void
follow_leader (AleaEncounterChange *change, const AleaCombatant *leader, const GPtrArray *queue)
{
  AleaEvent *event = change->events->pdata[change->events->len - 1];
  guint count = 1;

  for (guint i = 0; i < queue->len; i++)
    {
      AleaCombatant *other = queue->pdata[i];

      if (other->original != leader->original || !isnan (other->initiative))
        continue;

      other->initiative = leader->initiative;
      put_in_place (change->encounter, other);
      if (other->sheet->is_secret == leader->sheet->is_secret)
        count++;
      else
        alea_encounter_tell (change, other, ALEA_EVENT_INITIATIVE, NULL, event->amount);
    }
  alea_encounter_tell_of_several (event, leader, count);
}

gboolean
alea_encounter_roll_initiative (AleaEncounterChange *change, const GPtrArray *rolling,
                                gboolean by_kind, GError **error)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();

  for (guint i = 0; i < rolling->len; i++)
    {
      AleaCombatant *combatant = rolling->pdata[i];

      if (!can_roll (combatant))
        continue;
      combatant->initiative = (double)NAN;
      put_in_place (change->encounter, combatant);
      g_ptr_array_add (queue, combatant);
    }
  g_ptr_array_sort (queue, compare_names);

  for (guint i = 0; i < queue->len; i++)
    {
      AleaCombatant *combatant = queue->pdata[i];
      const AleaCombatant *leader = by_kind ? find_leader (change->encounter, combatant) : NULL;

      if (!isnan (combatant->initiative))
        continue;
      if (!(leader ? set_initiative (change, combatant, leader->initiative, NULL, error)
                   : roll_one (change, combatant, error)))
        return FALSE;
      if (by_kind)
        follow_leader (change, combatant, queue);
    }
  return TRUE;
}

GPtrArray *
alea_encounter_list_rollers (const AleaEncounter *encounter, gboolean only_waiting)
{
  GPtrArray *creatures = g_ptr_array_new ();

  for (guint i = 0; i < encounter->combatants->len; i++)
    {
      AleaCombatant *combatant = alea_encounter_get (encounter, i);

      if (!alea_combatant_is_player (combatant) &&
          (!only_waiting || isnan (combatant->initiative)) && can_roll (combatant))
        g_ptr_array_add (creatures, combatant);
    }
  return creatures;
}

AleaCombatant *
alea_encounter_find_waiting (const AleaEncounter *encounter, const AleaCombatant *passed)
{
  guint start = passed != NULL && isnan (passed->initiative)
                    ? alea_encounter_get_place (encounter, passed) + 1
                    : 0;
  AleaCombatant *creature = NULL;

  for (guint i = start; i < encounter->combatants->len; i++)
    {
      AleaCombatant *combatant = alea_encounter_get (encounter, i);

      if (!isnan (combatant->initiative))
        continue;
      if (alea_combatant_is_player (combatant))
        return combatant;
      if (creature == NULL)
        creature = combatant;
    }
  return creature;
}

void
alea_encounter_move (AleaEncounterChange *change, AleaCombatant *combatant, guint place)
{
  GPtrArray *combatants = change->encounter->combatants;
  int told = 1;

  g_return_if_fail (place < combatants->len);

  g_ptr_array_steal_index (combatants, alea_encounter_get_place (change->encounter, combatant));
  g_ptr_array_insert (combatants, (int)place, combatant);
  /* The table may read this, and could count those whom it does not see. */
  for (guint i = 0; i < place; i++)
    told += !alea_encounter_get (change->encounter, i)->sheet->is_secret;
  alea_encounter_tell (change, combatant, ALEA_EVENT_MOVED, NULL, told);
}

/* Turns */

gboolean
alea_encounter_has_other_standing (const AleaEncounter *encounter)
{
  for (guint i = 0; i < encounter->combatants->len; i++)
    if (alea_encounter_get (encounter, i) != encounter->current &&
        !alea_combatant_is_down (alea_encounter_get (encounter, i)))
      return TRUE;
  return FALSE;
}

static void
end_turn (AleaCombatant *combatant)
{
  if (alea_sheet_has_timed_effects (combatant->sheet))
    g_strfreev (alea_sheet_end_turn (alea_combatant_edit (combatant)));
}

static gboolean
can_recharge (const AleaSheet *sheet)
{
  for (guint i = 0; i < sheet->counters->len; i++)
    {
      const AleaCounter *counter = sheet->counters->pdata[i];

      if (counter->recharge != NULL && counter->spent > 0)
        return TRUE;
    }
  return FALSE;
}

static void
start_turn (AleaEncounterChange *change, AleaCombatant *combatant)
{
  g_autoptr (GPtrArray) recharges =
      can_recharge (combatant->sheet)
          ? alea_sheet_start_turn (alea_combatant_edit (combatant), change->source)
          : NULL;

  change->encounter->current = combatant;
  alea_encounter_tell (change, combatant, ALEA_EVENT_TURN, NULL, 0);
  for (guint i = 0; recharges != NULL && i < recharges->len; i++)
    {
      const AleaRecharge *recharge = recharges->pdata[i];
      g_autofree char *what = g_strdup_printf ("%s: %s", recharge->counter, recharge->working);
      AleaEvent *event =
          alea_encounter_tell (change, combatant, ALEA_EVENT_RECHARGE, what, recharge->is_refilled);

      /* The players find out when it breathes. */
      event->is_secret |= event->is_veiled;
    }
}

gboolean
alea_encounter_next (AleaEncounterChange *change, GError **error)
{
  AleaEncounter *encounter = change->encounter;
  AleaCombatant *combatant = encounter->current;
  guint place = combatant ? alea_encounter_get_place (encounter, combatant) + 1 : 0;

  if (!alea_encounter_has_other_standing (encounter) &&
      (combatant == NULL || alea_combatant_is_down (combatant)))
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("Nobody is standing to take a turn"));

  /* Time passes for the downed too. */
  do
    {
      if (combatant != NULL)
        end_turn (combatant);
      place %= encounter->combatants->len;
      if (place == 0 && encounter->round == ALEA_MAX_ENCOUNTER_ROUND)
        return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                          _ ("A fight can have at most %d rounds"), ALEA_MAX_ENCOUNTER_ROUND);
      if (place == 0)
        alea_encounter_tell (change, NULL, ALEA_EVENT_ROUND, NULL, (int)++encounter->round);
      combatant = alea_encounter_get (encounter, place++);
    }
  while (alea_combatant_is_down (combatant));

  start_turn (change, combatant);
  return TRUE;
}

void
alea_encounter_end (AleaEncounterChange *change)
{
  AleaEncounter *encounter = change->encounter;

  alea_encounter_tell (change, NULL, ALEA_EVENT_FIGHT_ENDED, NULL, 0);
  encounter->round = 0;
  encounter->current = NULL;
  for (guint i = 0; i < encounter->combatants->len; i++)
    alea_encounter_get (encounter, i)->initiative = (double)NAN;
}
