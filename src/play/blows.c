#include "play/blows.h"

#include <math.h>

#include "play/step-roll.h"

/* A part without a type, such as a plain bonus, goes with the very first. */
static AleaHarm *
find_harm (GArray *harms, const AleaGame *game, const char *type)
{
  for (guint i = 0; i < harms->len; i++)
    if (type == NULL ||
        alea_damage_types_match (&game->combat, type, g_array_index (harms, AleaHarm, i).type))
      return &g_array_index (harms, AleaHarm, i);

  g_array_append_vals (harms, &(AleaHarm){ type }, 1);
  return &g_array_index (harms, AleaHarm, harms->len - 1);
}

/* Odd points are carried on, so that the halves add up to the half that the card shows. */
static void
halve (double *amount, double *carried)
{
  double whole = *amount + *carried;

  *amount = floor (whole / 2);
  *carried = whole - 2 * *amount;
}

GArray *
alea_outcome_list_harms (const AleaOutcome *outcome)
{
  GArray *harms = g_array_new (FALSE, FALSE, sizeof (AleaHarm));
  double carried = 0;

  for (guint i = 0; i < outcome->damage->len; i++)
    {
      const AleaDamageRoll *part = outcome->damage->pdata[i];
      AleaHarm *harm = find_harm (harms, outcome->step->game, part->type);

      *(part->is_beyond_save ? &harm->beyond_save : &harm->amount) += part->total;
    }

  for (guint i = 0; outcome->step->is_halved && i < harms->len; i++)
    {
      halve (&g_array_index (harms, AleaHarm, i).beyond_save, &carried);
      halve (&g_array_index (harms, AleaHarm, i).amount, &carried);
    }
  return harms;
}

double
alea_outcome_compute_taken (const AleaOutcome *outcome, const AleaGuard *guard, AleaShare share)
{
  g_autoptr (GArray) harms = alea_outcome_list_harms (outcome);
  g_autoptr (AleaGuard) none = guard && outcome->step->heals == ALEA_HEALS_NOTHING
                                   ? NULL
                                   : alea_guard_new (outcome->step->game);

  return alea_guard_take (none ? none : guard, (gconstpointer)harms->data, harms->len, share);
}

AleaShare
alea_blow_get_share (const AleaBlow *blow, const AleaStep *step)
{
  if (blow->save != NULL)
    return alea_save_get_share (step->on_save, blow->save->judgement.verdict);
  return step->save ? ALEA_SHARE_NONE : ALEA_SHARE_FULL;
}

void
alea_outcome_replace_save (AleaOutcome *outcome, guint index, AleaOutcome *save)
{
  AleaBlow *blow = &g_array_index (outcome->blows, AleaBlow, index);

  g_clear_pointer (&blow->save, alea_outcome_free);
  blow->save = save;
  blow->taken = alea_outcome_compute_taken (outcome, blow->target->guard,
                                            alea_blow_get_share (blow, outcome->step));
}

gboolean
alea_outcome_strike (AleaOutcome *outcome, const AleaOutcome *earlier, AleaSource *source,
                     GError **error)
{
  const GArray *aims = outcome->step->aims;

  for (guint i = 0; aims != NULL && i < aims->len; i++)
    {
      const AleaAim *aim = &g_array_index (aims, AleaAim, i);
      const AleaOutcome *rolled = earlier && i < alea_outcome_count_blows (earlier)
                                      ? alea_outcome_get_blow (earlier, i)->save
                                      : NULL;
      AleaOutcome *save = rolled ? alea_outcome_ref (rolled) : NULL;

      if (save == NULL && aim->save != NULL && alea_outcome_lands (outcome) &&
          (save = alea_step_roll (aim->save, NULL, source, error)) == NULL)
        return FALSE;
      alea_outcome_add_blow (outcome, aim->target, NULL, 0);
      alea_outcome_replace_save (outcome, i, save);
    }
  return TRUE;
}

gboolean
alea_record_compute_taken (const AleaRecord *record, const AleaSheet *sheet, AleaShare share,
                           AleaHealing heals, double *taken, GError **error)
{
  g_autoptr (AleaGuard) guard = heals == ALEA_HEALS_NOTHING
                                    ? alea_guard_new_for_sheet (sheet, error)
                                    : alea_guard_new (sheet->game);
  const AleaResult *typed = alea_record_get_typed_roll (record);

  if (guard == NULL)
    return FALSE;

  *taken = 0;
  for (guint r = 0; typed != NULL && r < typed->rows->len; r++)
    *taken += alea_guard_take (
        guard, &(AleaHarm){ NULL, fmax (alea_result_get_total (typed, r), 0) }, 1, share);
  for (guint i = 0; i < record->outcomes->len; i++)
    if (alea_record_get_outcome (record, i)->step->heals == heals)
      *taken += alea_outcome_compute_taken (alea_record_get_outcome (record, i), guard, share);
  return TRUE;
}
