#include "store/amendment.h"

#include <glib/gi18n-lib.h>

#include "engine/rewrite.h"
#include "sheet/tape.h"

#define MAX_TYPED_DICE 1000
#define D20 20

static gboolean
has_dice_of (const AleaResult *result, guint sides)
{
  for (guint i = 0; result != NULL && i < result->terms->len; i++)
    if (alea_result_term (result, i)->shape.min == 1 &&
        alea_result_term (result, i)->shape.max == sides)
      return TRUE;
  return FALSE;
}

static gboolean
can_amend_typed (const AleaRecord *record, AleaAmendment amendment)
{
  const AleaResult *roll = record->roll;
  gboolean is_d20_test = roll->dice->len > 0 &&
                         alea_result_get_natural (roll, alea_result_die (roll, 0)) != 0 &&
                         (roll->dice->len == 1 || alea_result_die (roll, 1)->term != 0);

  if (record->supersedes || roll->rows->len != 1 || roll->text != NULL || roll->dice->len == 0 ||
      roll->dice->len > MAX_TYPED_DICE)
    return FALSE;
  if (amendment == ALEA_AMEND_ADVANTAGE || amendment == ALEA_AMEND_DISADVANTAGE)
    return is_d20_test;
  return amendment == ALEA_AMEND_HALF && !has_dice_of (roll, D20);
}

gboolean
alea_record_can_amend (const AleaRecord *record, AleaAmendment amendment)
{
  const AleaOutcome *outcome = record->outcome;
  gboolean is_critical;

  if (outcome == NULL)
    return can_amend_typed (record, amendment);
  if (outcome->recipe == NULL)
    return FALSE;

  is_critical = outcome->judgement.verdict == ALEA_VERDICT_CRITICAL_SUCCESS;
  switch (amendment)
    {
    case ALEA_AMEND_ADVANTAGE:
    case ALEA_AMEND_DISADVANTAGE:
      return outcome->choices.edge != (amendment == ALEA_AMEND_ADVANTAGE
                                           ? ALEA_EDGE_ADVANTAGE
                                           : ALEA_EDGE_DISADVANTAGE) &&
             has_dice_of (outcome->check, outcome->rules->edge_sides);
    case ALEA_AMEND_CRITICAL:
      return !is_critical && outcome->recipe->parts->len > 0 &&
             (outcome->rules->multiply != NULL || outcome->rules->critical_die > 0) &&
             (outcome->kind == ALEA_KIND_ATTACK || outcome->check == NULL);
    case ALEA_AMEND_ORDINARY:
      return outcome->ruling == ALEA_RULING_CRITICAL ||
             (outcome->kind == ALEA_KIND_ATTACK &&
              (is_critical || outcome->critical_damage->len > 0));
    case ALEA_AMEND_HALF:
    case ALEA_AMEND_WHOLE:
      return outcome->damage->len > 0 && outcome->is_halved == (amendment == ALEA_AMEND_WHOLE);
    default:
      return amendment == ALEA_AMEND_RIDER;
    }
}

gboolean
alea_record_takes_rider (const AleaRecord *record, const AleaSheet *sheet, const AleaOption *toggle)
{
  const AleaOutcome *outcome = record->outcome;
  const AleaAction *action =
      outcome && outcome->recipe ? alea_find_by_name (sheet->actions, outcome->action) : NULL;

  if (action == NULL || !alea_option_applies_to (toggle, action) ||
      (outcome->choices.toggles != NULL &&
       g_strv_contains ((const char *const *)outcome->choices.toggles, toggle->name)))
    return FALSE;
  return (toggle->check != NULL && outcome->check != NULL) ||
         (toggle->damage->len > 0 && !alea_verdict_is_failure (outcome->judgement.verdict));
}

static gboolean
refuse (GError **error)
{
  return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                    _ ("This roll cannot be changed in that way"));
}

static gboolean
have_same_total (const AleaResult *a, const AleaResult *b)
{
  return a == NULL || b == NULL ? a == b
                                : alea_result_get_total (a, 0) == alea_result_get_total (b, 0);
}

static void
take_stock (AleaRecord *amended, const AleaRecord *record, const GPtrArray *tapes)
{
  amended->thrown = alea_tapes_collect (tapes, TRUE);
  amended->set_aside = alea_tapes_collect (tapes, FALSE);
  /* Dice from a seed or from the table stay marked as such, whatever joins them. */
  amended->origin = amended->thrown ? MAX (amended->origin, record->origin) : record->origin;
}

/* Before any change, the same formulas must give the same totals with no further dice. Otherwise
 * what was stored does not tell the whole roll, and changing it would give a wrong number. */

static gboolean
amend_typed (AleaRecord *amended, const AleaRecord *record, AleaFormula *formula,
             AleaSource *source, GError **error)
{
  g_autoptr (GPtrArray) tapes = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);
  g_autoptr (AleaSource) no_dice = alea_source_new_faces (NULL, 0);
  g_autoptr (GArray) tape = alea_tape_from_result (record->roll);
  g_autoptr (AleaResult) same = alea_tape_roll (tape, formula, FALSE, no_dice, NULL);
  g_autoptr (AleaFormula) changed = NULL;

  if (!have_same_total (same, record->roll))
    return refuse (error);

  changed = amended->amendment == ALEA_AMEND_HALF
                ? alea_formula_halve (formula, error)
                : alea_formula_add_spare_dice (formula, 1, D20,
                                               amended->amendment == ALEA_AMEND_ADVANTAGE, error);
  g_ptr_array_add (tapes, alea_tape_copy (tape));
  if (changed == NULL ||
      (amended->roll = alea_tape_roll (tapes->pdata[0], changed, FALSE, source, error)) == NULL)
    return FALSE;

  take_stock (amended, record, tapes);
  return TRUE;
}

static gboolean
change_plan (AleaPlan *plan, AleaAmendment amendment, const AleaPlan *rider, GError **error)
{
  if (amendment == ALEA_AMEND_RIDER)
    return alea_plan_add_toggle (plan, rider, error);
  if (amendment == ALEA_AMEND_ADVANTAGE || amendment == ALEA_AMEND_DISADVANTAGE)
    return alea_plan_add_edge (
        plan, amendment == ALEA_AMEND_ADVANTAGE ? ALEA_EDGE_ADVANTAGE : ALEA_EDGE_DISADVANTAGE, 1,
        error);

  if (amendment == ALEA_AMEND_CRITICAL)
    plan->ruling = ALEA_RULING_CRITICAL;
  else if (amendment == ALEA_AMEND_ORDINARY)
    plan->ruling = plan->check ? ALEA_RULING_ORDINARY : ALEA_RULING_NONE;
  return TRUE;
}

static gboolean
amend_action (AleaRecord *amended, const AleaRecord *record, const AleaPlan *rider,
              AleaSource *source, GError **error)
{
  const AleaOutcome *outcome = record->outcome;
  g_autoptr (AleaSource) no_dice = alea_source_new_faces (NULL, 0);
  g_autoptr (AleaPlan) plan = alea_plan_recall (outcome, NULL);
  g_autoptr (AleaOutcome) same =
      plan ? alea_plan_replay (plan, outcome->recipe->tapes, no_dice, NULL) : NULL;

  if (same == NULL || !have_same_total (same->check, outcome->check) ||
      alea_damage_get_total (same->damage) != alea_damage_get_total (outcome->damage))
    return refuse (error);
  if (!change_plan (plan, amended->amendment, rider, error) ||
      (amended->outcome = alea_plan_replay (plan, outcome->recipe->tapes, source, error)) == NULL)
    return FALSE;

  amended->outcome->is_halved = amended->amendment == ALEA_AMEND_HALF ||
                                (outcome->is_halved && amended->amendment != ALEA_AMEND_WHOLE);
  take_stock (amended, record, amended->outcome->recipe->tapes);
  return TRUE;
}

AleaRecord *
alea_record_amend (const AleaRecord *record, AleaAmendment amendment, const AleaPlan *rider,
                   AleaFormula *formula, AleaSource *source, GError **error)
{
  g_autoptr (AleaRecord) amended =
      alea_record_new_now (alea_source_get_origin (source), record->sheet_id);
  gboolean is_done;

  amended->amends = g_strdup (record->id);
  amended->amendment = amendment;
  amended->supersedes = TRUE;

  if (!alea_record_can_amend (record, amendment))
    is_done = refuse (error);
  else if (record->roll != NULL)
    is_done = amend_typed (amended, record, formula, source, error);
  else
    is_done = amend_action (amended, record, rider, source, error);
  return is_done ? g_steal_pointer (&amended) : NULL;
}
