/* Rolling a plan, and what is owed for that. */

#include "play/amendment.h"
#include "play/blows.h"
#include "play/effects.h"
#include "play/game-dice.h"
#include "play/plan.h"
#include "play/step-roll.h"
#include "play/tape.h"

static gboolean
check_size (const AleaOutcome *outcome, guint *n_numbers, GError **error)
{
  const GPtrArray *lists[] = { outcome->damage, outcome->critical_damage, outcome->inner_rolls };

  for (gsize l = 0; l < G_N_ELEMENTS (lists); l++)
    for (guint i = 0; i < lists[l]->len; i++)
      if (!alea_result_check_size (((const AleaDamageRoll *)lists[l]->pdata[i])->roll, n_numbers,
                                   ALEA_NO_SPAN, error))
        return FALSE;

  return outcome->check == NULL ||
         alea_result_check_size (outcome->check, n_numbers, ALEA_NO_SPAN, error);
}

/* Whether the toggle is on a roll of that attacker. @sheet_id is as in a step. */
static gboolean
has_joined (const AleaRecord *record, const char *sheet_id, const char *toggle)
{
  for (guint i = 0; i < record->outcomes->len; i++)
    {
      const AleaStep *step = alea_record_get_outcome (record, i)->step;

      if ((step->sheet_id == NULL || g_strcmp0 (step->sheet_id, sheet_id) == 0) &&
          alea_step_has_toggle (step, toggle))
        return TRUE;
    }
  return FALSE;
}

/* Without the riders that have joined a roll of @record; or without any if that is NULL. */
static AleaStep *
drop_riders (AleaStep *step, const AleaRecord *record)
{
  AleaStep *copy = NULL;

  for (GStrv rider = step->riders; rider != NULL && *rider != NULL; rider++)
    if (record == NULL || has_joined (record, step->sheet_id, *rider))
      alea_step_drop_toggle (copy = copy ? copy : alea_step_copy (step), *rider);
  return copy ? copy : alea_step_ref (step);
}

static AleaOutcome *
roll_next (const AleaRecord *record, AleaStep *planned, AleaSource *source, GError **error)
{
  g_autoptr (AleaStep) step =
      planned->tables ? alea_step_ref (planned) : drop_riders (planned, record);
  g_autoptr (AleaOutcome) outcome = alea_step_roll (step, NULL, source, error);

  if (outcome != NULL && !alea_outcome_lands (outcome))
    {
      alea_step_unref (outcome->step);
      outcome->step = drop_riders (planned, NULL);
      if (outcome->tapes != NULL)
        g_ptr_array_set_size (outcome->tapes, (int)outcome->step->damage->len + 1);
    }
  return outcome != NULL && alea_outcome_strike (outcome, NULL, source, error)
             ? g_steal_pointer (&outcome)
             : NULL;
}

static gboolean
roll_all (AleaRecord *record, const AleaPlan *plan, AleaSource *source, GError **error)
{
  guint n_numbers = 0;

  for (guint i = 0; i < plan->steps->len; i++)
    {
      AleaOutcome *outcome = roll_next (record, plan->steps->pdata[i], source, error);

      if (outcome == NULL)
        return FALSE;
      g_ptr_array_add (record->outcomes, outcome);
      if (plan->steps->len > 1 && !check_size (outcome, &n_numbers, error))
        return FALSE;
      for (guint b = 0; b < alea_outcome_count_blows (outcome); b++)
        if (alea_outcome_get_blow (outcome, b)->save != NULL &&
            !check_size (alea_outcome_get_blow (outcome, b)->save, &n_numbers, error))
          return FALSE;
    }
  return TRUE;
}

/* Amendments */

/* The dice that were thrown for @changed, and for any save that only its new verdict called for. */
static AleaResult *
collect_thrown (const AleaPlan *plan, const AleaOutcome *changed, const AleaOutcome *before)
{
  g_autoptr (GPtrArray) tapes = g_ptr_array_new ();
  g_autoptr (AleaResult) thrown = NULL;

  g_ptr_array_extend (tapes, changed->tapes, NULL, NULL);
  for (guint b = 0; b < MIN (alea_outcome_count_blows (changed), alea_outcome_count_blows (before));
       b++)
    {
      const AleaOutcome *save = alea_outcome_get_blow (changed, b)->save;

      if (save != NULL && save->tapes != NULL && save != alea_outcome_get_blow (before, b)->save)
        g_ptr_array_extend (tapes, save->tapes, NULL, NULL);
    }

  thrown = alea_tapes_collect (tapes, TRUE);
  return thrown != NULL && plan->new_dice != NULL
             ? alea_dress_thrown (thrown, changed->check, plan->new_dice)
             : g_steal_pointer (&thrown);
}

/* @spent may be NULL. */
static AleaResult *
collect_set_aside (const AleaOutcome *outcome, GArray *spent)
{
  g_autoptr (GPtrArray) tapes = g_ptr_array_new ();

  if (spent != NULL)
    g_ptr_array_add (tapes, spent);
  g_ptr_array_extend (tapes, outcome->tapes, NULL, NULL);
  return alea_tapes_collect (tapes, FALSE);
}

/* An outcome never changes, so one that gets another @save is made anew on its tapes. */
static AleaOutcome *
copy_with_save (const AleaOutcome *outcome, guint blow, const AleaOutcome *save, AleaSource *source,
                GError **error)
{
  g_autoptr (AleaOutcome) same =
      outcome->tapes ? alea_outcome_replay (outcome, outcome->step, outcome->tapes) : NULL;

  if (same == NULL)
    alea_fail_to_amend (error);
  if (same == NULL || !alea_outcome_strike (same, outcome, source, error))
    return NULL;

  alea_outcome_replace_save (same, blow, alea_outcome_ref (save));
  same->set_aside = collect_set_aside (same, NULL);
  return g_steal_pointer (&same);
}

static void
copy_changes (AleaRecord *record, const AleaRecord *earlier)
{
  for (guint i = 0; i < earlier->changes->len; i++)
    {
      AleaChange change = *(const AleaChange *)earlier->changes->pdata[i];

      change.counter = g_strdup (change.counter);
      g_ptr_array_add (record->changes, g_memdup2 (&change, sizeof change));
    }
}

static gboolean
supersede (AleaRecord *record, const AleaPlan *plan, AleaSource *source, GError **error)
{
  const AleaRecord *earlier = plan->earlier;
  const AleaOutcome *before = alea_record_get_row (earlier, plan->row);
  g_autoptr (AleaOutcome) changed =
      alea_step_roll (plan->steps->pdata[0], plan->tapes, source, error);
  g_autoptr (AleaOutcome) outcome = NULL;
  guint index = plan->row;
  guint blow;

  if (changed == NULL || !alea_outcome_strike (changed, before, source, error))
    return FALSE;

  changed->set_aside = collect_set_aside (changed, plan->spent_tape);
  if (plan->row < earlier->outcomes->len ||
      !alea_record_find_save (earlier, plan->row, &index, &blow))
    outcome = alea_outcome_ref (changed);
  else if ((outcome = copy_with_save (earlier->outcomes->pdata[index], blow, changed, source,
                                      error)) == NULL)
    return FALSE;

  for (guint i = 0; i < earlier->outcomes->len; i++)
    g_ptr_array_add (record->outcomes,
                     alea_outcome_ref (i == index ? outcome : earlier->outcomes->pdata[i]));
  if (!alea_record_has_rolls (record))
    record->set_aside = g_steal_pointer (&outcome->set_aside);
  if (plan->purses == NULL && alea_record_count_rows (earlier) > 1)
    copy_changes (record, earlier);

  record->supersedes = TRUE;
  record->thrown = collect_thrown (plan, changed, before);
  /* Dice from a seed or from the table stay marked as such, whatever joins them. */
  record->origin = record->thrown ? MAX (record->origin, earlier->origin) : earlier->origin;
  return TRUE;
}

AleaRecord *
alea_plan_roll (const AleaPlan *plan, AleaSource *source, GError **error)
{
  const AleaRecord *changed = plan->tapes ? plan->earlier : NULL;
  const GPtrArray *targets = changed ? changed->targets : plan->targets;
  g_autoptr (AleaRecord) record = alea_record_new_now (
      alea_source_get_origin (source),
      changed && alea_record_count_rows (changed) > 1 ? changed->sheet_id : plan->sheet_id);

  record->amends = g_strdup (plan->earlier ? plan->earlier->id : NULL);
  record->amendment = plan->amendment;
  record->is_secret = plan->is_private;
  record->is_veiled = plan->is_veiled;
  record->series = g_strdup (changed ? changed->series : plan->series);
  record->times = changed ? changed->times : plan->times;
  for (guint i = 0; i < targets->len; i++)
    g_ptr_array_add (record->targets, alea_target_ref (targets->pdata[i]));

  if (!(changed ? supersede : roll_all) (record, plan, source, error))
    return NULL;
  if (plan->purses != NULL)
    alea_record_apply_effects (record, plan->purses, changed);
  return g_steal_pointer (&record);
}

AleaBill *
alea_plan_settle (const AleaPlan *plan, const AleaRecord *record)
{
  AleaBill *bill = alea_bill_copy (plan->bill);
  g_autoptr (GList) riders = plan->rider_bills ? g_hash_table_get_keys (plan->rider_bills) : NULL;

  for (const GList *rider = riders; rider != NULL; rider = rider->next)
    if (!has_joined (record, plan->sheet_id, rider->data))
      alea_bill_refund (bill, g_hash_table_lookup (plan->rider_bills, rider->data));

  if (plan->purses != NULL)
    alea_bill_add_changes (bill, record, 1);
  if (plan->purses != NULL && record->supersedes)
    alea_bill_add_changes (bill, plan->earlier, -1);
  return bill;
}
