#include "play/reroll.h"

#include "play/amendment.h"
#include "play/damage.h"
#include "play/taken.h"
#include "play/tape.h"

/* The index of the tape that @result was rolled on, or -1. */
static int
find_tape (const AleaOutcome *outcome, const AleaResult *result)
{
  const GPtrArray *lists[] = { outcome->damage, outcome->critical_damage };
  const AleaStep *step = outcome->step;

  /* What a follow-up threw again depends on the faces before it. */
  if (result == outcome->check)
    return alea_step_throws_own_dice (step) && alea_step_count_taken (step) > 0 ? -1 : 0;

  for (gsize l = 0; l < G_N_ELEMENTS (lists); l++)
    for (guint i = 0, n_dealt = 0; i < step->damage->len && n_dealt < lists[l]->len; i++)
      if (alea_step_deals (step, i, lists[l]->len == step->damage->len) &&
          ((const AleaDamageRoll *)lists[l]->pdata[n_dealt++])->roll == result)
        return (int)i + 1;
  return -1;
}

static gboolean
is_alike (const AleaDraw *one, const AleaDraw *other)
{
  return one->shape.min == other->shape.min && one->shape.max == other->shape.max &&
         one->face == other->face && one->is_redraw == other->is_redraw &&
         one->is_struck == other->is_struck;
}

/* A result may have sorted its dice, so a draw is found by counting those that look the same. */
static int
find_draw (const GArray *tape, const GArray *shown, guint index)
{
  const AleaDraw *wanted = &g_array_index (shown, AleaDraw, index);
  guint n_before = 0;

  for (guint i = 0; i < index; i++)
    n_before += is_alike (&g_array_index (shown, AleaDraw, i), wanted) ? 1 : 0;
  for (guint i = 0; i < tape->len; i++)
    if (is_alike (&g_array_index (tape, AleaDraw, i), wanted) && n_before-- == 0)
      return (int)i;
  return -1;
}

/* Strikes each face of the die from @changed, if that is not NULL. */
static gboolean
strike_die (const GArray *tape, GArray *changed, const AleaResult *result, guint place)
{
  g_autoptr (GArray) faces = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) shown = NULL;
  guint start = 0;

  if (place >= result->dice->len ||
      alea_result_shape (result, alea_result_die (result, place))->kind == ALEA_DIE_LIST)
    return FALSE;

  for (guint i = 0; i <= place; i++)
    {
      start += faces->len;
      alea_result_read_links (result, alea_result_die (result, i),
                              alea_result_die (result, i)->faces, faces);
    }

  shown = alea_tape_from_result (result);
  for (guint f = 0; f < faces->len; f++)
    {
      int index = find_draw (tape, shown, start + f);

      if (index < 0)
        return FALSE;
      if (changed != NULL && !g_array_index (changed, AleaDraw, index).is_blank)
        alea_tape_strike (changed, (guint)index, f == 0);
    }
  return faces->len > 0;
}

gboolean
alea_record_can_reroll (const AleaRecord *record, guint row, const AleaResult *result, guint place)
{
  const AleaOutcome *outcome = alea_record_get_row (record, row);
  int index =
      alea_record_can_amend_row (record, row, ALEA_AMEND_REROLL) ? find_tape (outcome, result) : -1;
  g_autoptr (GArray) own =
      index == 0 && outcome->tapes == NULL ? alea_tape_from_result (result) : NULL;

  if (own != NULL)
    return strike_die (own, NULL, result, place);
  return index >= 0 && outcome->tapes != NULL && (guint)index < outcome->tapes->len &&
         strike_die (outcome->tapes->pdata[index], NULL, result, place);
}

gboolean
alea_tapes_strike_dice (GPtrArray *tapes, const AleaOutcome *outcome, const AleaResult *result,
                        const guint *places, guint n_places)
{
  int index = result ? find_tape (outcome, result) : -1;
  g_autoptr (GArray) before =
      index >= 0 && (guint)index < tapes->len ? alea_tape_copy (tapes->pdata[index]) : NULL;

  for (guint i = 0; before != NULL && i < n_places; i++)
    if (!strike_die (before, tapes->pdata[index], result, places[i]))
      return FALSE;
  return before != NULL && n_places > 0;
}
