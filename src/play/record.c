#include "play/record.h"

#include <math.h>

const char *const alea_origin_names[] = { "system", "seed", "faces", NULL };
const char *const alea_amendment_names[] = { "none",         "again",     "rider",    "advantage",
                                             "disadvantage", "critical",  "ordinary", "half",
                                             "whole",        "follow-up", "judge",    "take-back",
                                             "bonus",        "reroll",    "target",   NULL };

static void
change_free (gpointer change)
{
  g_free (((AleaChange *)change)->counter);
  g_free (change);
}

AleaRecord *
alea_record_new (void)
{
  AleaRecord *record = g_atomic_rc_box_new0 (AleaRecord);

  record->outcomes = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_outcome_free);
  record->changes = g_ptr_array_new_with_free_func (change_free);
  record->targets = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_target_unref);
  return record;
}

AleaRecord *
alea_record_new_now (AleaOrigin origin, const char *sheet_id)
{
  AleaRecord *record = alea_record_new ();

  record->id = g_uuid_string_random ();
  record->time = g_date_time_new_now_local ();
  record->origin = origin;
  record->sheet_id = g_strdup (sheet_id);
  return record;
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

  g_clear_pointer (&record->thrown, alea_result_free);
  g_clear_pointer (&record->set_aside, alea_result_free);
  g_ptr_array_unref (record->outcomes);
  g_ptr_array_unref (record->changes);
  g_free (record->series);
  g_ptr_array_unref (record->targets);
}

void
alea_record_unref (AleaRecord *record)
{
  g_atomic_rc_box_release_full (record, clear_record);
}

const AleaOutcome *
alea_record_get_outcome (const AleaRecord *record, guint index)
{
  return record->outcomes->pdata[index];
}

gboolean
alea_record_find_save (const AleaRecord *record, guint row, guint *outcome, guint *blow)
{
  guint next = record->outcomes->len;

  for (*outcome = 0; *outcome < record->outcomes->len; (*outcome)++)
    for (*blow = 0; *blow < alea_outcome_count_blows (record->outcomes->pdata[*outcome]); (*blow)++)
      if (alea_outcome_get_blow (record->outcomes->pdata[*outcome], *blow)->save != NULL &&
          next++ == row)
        return TRUE;
  return FALSE;
}

static const AleaBlow *
find_save (const AleaRecord *record, guint row)
{
  guint outcome;
  guint blow;

  return alea_record_find_save (record, row, &outcome, &blow)
             ? alea_outcome_get_blow (record->outcomes->pdata[outcome], blow)
             : NULL;
}

guint
alea_record_count_rows (const AleaRecord *record)
{
  guint n_rows = record->outcomes->len;

  for (guint i = 0; i < record->outcomes->len; i++)
    for (guint b = 0; b < alea_outcome_count_blows (record->outcomes->pdata[i]); b++)
      n_rows += alea_outcome_get_blow (record->outcomes->pdata[i], b)->save != NULL;
  return n_rows;
}

const AleaOutcome *
alea_record_get_row (const AleaRecord *record, guint row)
{
  const AleaBlow *blow;

  if (row < record->outcomes->len)
    return record->outcomes->pdata[row];
  return (blow = find_save (record, row)) ? blow->save : NULL;
}

const char *
alea_record_get_sheet_id_of (const AleaRecord *record, guint row)
{
  const AleaBlow *blow;
  const char *own;

  if (row >= record->outcomes->len)
    return (blow = find_save (record, row)) ? blow->target->id : NULL;
  own = alea_record_get_outcome (record, row)->step->sheet_id;
  return own ? own : record->sheet_id;
}

const char *
alea_record_get_action (const AleaRecord *record)
{
  return record->series ? record->series : alea_record_get_step (record)->action;
}

double
alea_record_get_taken (const AleaRecord *record, guint place, AleaHealing heals)
{
  double taken = 0;

  for (guint i = 0; i < record->outcomes->len; i++)
    {
      const AleaOutcome *outcome = alea_record_get_outcome (record, i);

      for (guint b = 0; outcome->step->heals == heals && b < alea_outcome_count_blows (outcome);
           b++)
        if (alea_outcome_get_blow (outcome, b)->target->place == place)
          taken += alea_outcome_get_blow (outcome, b)->taken;
    }
  return taken;
}

const AleaStep *
alea_record_get_step (const AleaRecord *record)
{
  return alea_record_get_outcome (record, 0)->step;
}

const AleaResult *
alea_record_get_typed_roll (const AleaRecord *record)
{
  return alea_record_get_step (record)->action ? NULL : alea_record_get_main_roll (record);
}

static void
add_throw (GPtrArray *throws, AleaResult *result)
{
  if (result != NULL)
    g_ptr_array_add (throws, result);
}

static void
add_throws (GPtrArray *throws, const GPtrArray *parts)
{
  for (guint i = 0; i < parts->len; i++)
    add_throw (throws, ((const AleaDamageRoll *)parts->pdata[i])->roll);
}

GPtrArray *
alea_record_list_throws (const AleaRecord *record)
{
  GPtrArray *throws = g_ptr_array_new ();

  add_throw (throws, record->supersedes ? record->thrown : NULL);
  for (guint i = 0; !record->supersedes && i < record->outcomes->len; i++)
    {
      const AleaOutcome *outcome = alea_record_get_outcome (record, i);

      add_throw (throws, outcome->check);
      add_throws (throws, outcome->damage);
      add_throws (throws, outcome->inner_rolls);
      for (guint b = 0; b < alea_outcome_count_blows (outcome); b++)
        if (alea_outcome_get_blow (outcome, b)->save != NULL)
          add_throw (throws, alea_outcome_get_blow (outcome, b)->save->check);
    }
  return throws;
}

const AleaResult *
alea_record_get_main_roll (const AleaRecord *record)
{
  return alea_record_get_outcome (record, 0)->check;
}

double
alea_record_get_total (const AleaRecord *record)
{
  double highest = (double)NAN;

  for (guint i = 0; i < record->outcomes->len; i++)
    highest = fmax (highest, alea_outcome_get_highest_total (alea_record_get_outcome (record, i)));
  return highest;
}

double
alea_record_get_damage (const AleaRecord *record)
{
  double total = (double)NAN;

  for (guint i = 0; i < record->outcomes->len; i++)
    {
      const AleaOutcome *outcome = alea_record_get_outcome (record, i);

      if (outcome->damage->len > 0)
        total = (isnan (total) ? 0 : total) + alea_outcome_total_damage (outcome, outcome->damage);
    }
  return total;
}

char *
alea_record_format_time (const AleaRecord *record)
{
  return g_date_time_format (record->time, "%Y-%m-%dT%H:%M:%S.%f%:z");
}
