#include "play/effects.h"

#include "play/amendment.h"
#include "sheet/counters.h"

typedef struct
{
  char *name;
  AleaGauge gauge;
} Purse;

static void
purse_free (gpointer data)
{
  g_free (((Purse *)data)->name);
  g_free (data);
}

static int
hold (const AleaGauge *gauge, gint64 left)
{
  return (int)CLAMP (left, gauge->min, gauge->max);
}

GPtrArray *
alea_purses_new (const AleaSheet *sheet, AleaScope *scope, const AleaBill *bill)
{
  GPtrArray *purses = g_ptr_array_new_with_free_func (purse_free);

  for (guint i = 0; i < sheet->counters->len; i++)
    {
      const AleaCounter *counter = sheet->counters->pdata[i];
      int cost = bill ? GPOINTER_TO_INT (g_hash_table_lookup (bill->amounts, counter->name)) : 0;
      Purse purse;

      if (!alea_counter_read (counter, sheet, scope, &purse.gauge, NULL))
        continue;
      purse.name = g_strdup (counter->name);
      purse.gauge.left = hold (&purse.gauge, (gint64)purse.gauge.left - cost);
      g_ptr_array_add (purses, g_memdup2 (&purse, sizeof purse));
    }
  return purses;
}

static void
apply (const AleaOutcome *outcome, const GPtrArray *purses, const Purse *purse, int start,
       AleaChange *change)
{
  const AleaGameCheck *judge = alea_step_get_judge (outcome->step);
  /* The rows that an amendment left alone may have come from the log. */
  g_autoptr (AleaOutcome) same = outcome->game_roll == NULL && outcome->tapes != NULL &&
                                         judge != NULL && judge->effects->len > 0
                                     ? alea_outcome_replay (outcome, outcome->step, outcome->tapes)
                                     : NULL;
  const AleaGameRoll *roll = (same ? same : outcome)->game_roll;
  g_autoptr (GArray) effects =
      roll ? alea_game_roll_list_effects (roll, roll->check->effects) : NULL;

  for (guint i = 0; effects != NULL && i < effects->len; i++)
    {
      const AleaEffect *effect = &g_array_index (effects, AleaEffect, i);
      gint64 left = (gint64)start + change->made;
      gint64 step = effect->rule->sets ? effect->amount - left : effect->amount;

      if (alea_effect_find_counter (effect, purses) != purse)
        continue;
      change->asked =
          (int)CLAMP (change->asked + step, -ALEA_MAX_SHEET_NUMBER, ALEA_MAX_SHEET_NUMBER);
      change->made = hold (&purse->gauge, left + step) - start;
    }
}

void
alea_record_apply_effects (AleaRecord *record, const GPtrArray *purses,
                           const AleaRecord *superseded)
{
  for (guint p = 0; p < purses->len; p++)
    {
      const Purse *purse = purses->pdata[p];
      const AleaChange *before =
          superseded ? alea_find_by_name (superseded->changes, purse->name) : NULL;
      int start = hold (&purse->gauge, (gint64)purse->gauge.left - (before ? before->made : 0));
      AleaChange change = { 0 };

      for (guint i = 0; i < record->outcomes->len; i++)
        if (g_strcmp0 (alea_record_get_sheet_id_of (record, i), record->sheet_id) == 0)
          apply (alea_record_get_outcome (record, i), purses, purse, start, &change);

      /* What a full counter could not take then is not owed now that it has room. */
      if (before != NULL && before->asked == change.asked)
        change.made = before->made;
      if (change.asked != 0 || change.made != 0)
        {
          change.counter = g_strdup (purse->name);
          g_ptr_array_add (record->changes, g_memdup2 (&change, sizeof change));
        }
    }
}

void
alea_bill_add_changes (AleaBill *bill, const AleaRecord *record, int sign)
{
  for (guint i = 0; i < record->changes->len; i++)
    {
      const AleaChange *change = record->changes->pdata[i];

      alea_bill_add (bill, change->counter, -sign * change->made);
    }
}

char *
alea_record_describe_changes (const AleaRecord *record)
{
  g_autoptr (AleaBill) bill = record->changes->len > 0 ? alea_bill_copy (NULL) : NULL;

  if (bill == NULL)
    return NULL;
  alea_bill_add_changes (bill, record, 1);
  return alea_bill_describe (bill);
}
