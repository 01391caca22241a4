#include "store/record.h"

#include "engine/breakdown.h"

const char *const alea_origin_names[] = { "system", "seed", "faces", NULL };

AleaRecord *
alea_record_new (void)
{
  return g_atomic_rc_box_new0 (AleaRecord);
}

AleaRecord *
alea_record_ref (AleaRecord *record)
{
  return g_atomic_rc_box_acquire (record);
}

static void
clear_record (gpointer data)
{
  AleaRecord *record = data;

  g_free (record->id);
  g_free (record->sheet_id);
  g_free (record->amends);
  g_clear_pointer (&record->time, g_date_time_unref);
  g_clear_pointer (&record->roll, alea_result_free);
  g_clear_pointer (&record->outcome, alea_outcome_free);
}

void
alea_record_unref (AleaRecord *record)
{
  g_atomic_rc_box_release_full (record, clear_record);
}

AleaRecord *
alea_record_roll (AleaFormula *formula, const AleaPlan *plan, const char *sheet_id,
                  AleaSource *source, GError **error)
{
  g_autoptr (AleaRecord) record = alea_record_new ();

  if (formula != NULL ? (record->roll = alea_formula_roll (formula, source, error)) == NULL
                      : (record->outcome = alea_plan_roll (plan, source, error)) == NULL)
    return NULL;

  if (record->roll != NULL)
    alea_result_describe (record->roll);
  record->id = g_uuid_string_random ();
  record->time = g_date_time_new_now_local ();
  record->origin = alea_source_get_origin (source);
  record->sheet_id = g_strdup (sheet_id);
  return g_steal_pointer (&record);
}

guint
alea_record_count_outcomes (const AleaRecord *record)
{
  return record->outcome ? 1 : 0;
}

const AleaOutcome *
alea_record_get_outcome (const AleaRecord *record, guint index)
{
  return record->outcome;
}

GPtrArray *
alea_record_list_throws (const AleaRecord *record)
{
  const AleaResult *roll = alea_record_get_main_roll (record);
  GPtrArray *throws = g_ptr_array_new ();

  if (roll != NULL)
    g_ptr_array_add (throws, (gpointer)roll);
  for (guint i = 0; record->outcome != NULL && i < record->outcome->damage->len; i++)
    g_ptr_array_add (throws, ((const AleaDamageRoll *)record->outcome->damage->pdata[i])->roll);
  return throws;
}

const AleaResult *
alea_record_get_main_roll (const AleaRecord *record)
{
  return record->outcome ? record->outcome->check : record->roll;
}

double
alea_record_get_total (const AleaRecord *record)
{
  const AleaResult *roll = alea_record_get_main_roll (record);

  return roll ? alea_result_get_total (roll, 0) : alea_damage_get_total (record->outcome->damage);
}

char *
alea_record_format_time (const AleaRecord *record)
{
  return g_date_time_format (record->time, "%Y-%m-%dT%H:%M:%S.%f%:z");
}
