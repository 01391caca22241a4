#include "play/amendment.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/notation/dialect.h"
#include "engine/rewrite.h"
#include "play/bonus.h"
#include "play/inputs.h"
#include "play/refill.h"
#include "play/reroll.h"
#include "play/step-roll.h"
#include "play/taken.h"
#include "play/tape.h"
#include "play/use.h"

#define MAX_TYPED_DICE 1000
#define D20 20

gboolean
alea_result_has_dice_of (const AleaResult *result, guint sides)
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
  const AleaResult *roll = alea_record_get_main_roll (record);
  gboolean is_d20_test = roll->dice->len > 0 &&
                         alea_result_get_natural (roll, alea_result_die (roll, 0)) != 0 &&
                         (roll->dice->len == 1 || alea_result_die (roll, 1)->term != 0);

  if (roll->text != NULL || roll->dice->len == 0 || roll->dice->len > MAX_TYPED_DICE)
    return FALSE;
  if (amendment == ALEA_AMEND_REROLL || (amendment == ALEA_AMEND_BONUS && roll->rows->len == 1))
    return TRUE;
  if ((record->supersedes && record->amendment < ALEA_AMEND_BONUS) || roll->rows->len != 1)
    return FALSE;
  if (amendment == ALEA_AMEND_ADVANTAGE || amendment == ALEA_AMEND_DISADVANTAGE)
    return is_d20_test;
  return amendment == ALEA_AMEND_HALF && !alea_result_has_dice_of (roll, D20);
}

/* The input that a target feeds, or -1. */
static int
find_target_input (const AleaStep *step)
{
  for (guint i = 0; alea_step_throws_own_dice (step) && i < step->game_check->inputs->len; i++)
    if (((const AleaInput *)step->game_check->inputs->pdata[i])->feed == ALEA_FEED_TARGET)
      return (int)i;
  return -1;
}

static gboolean
can_judge_again (const AleaOutcome *outcome)
{
  const AleaStep *step = outcome->step;

  if (alea_step_throws_own_dice (step))
    return find_target_input (step) >= 0;
  return step->check != NULL && outcome->check->rows->len == 1 &&
         step->game->target_is_per_die == 0 && alea_step_get_judge (step) != NULL;
}

gboolean
alea_record_can_amend_row (const AleaRecord *record, guint row, AleaAmendment amendment)
{
  const AleaOutcome *outcome = alea_record_get_row (record, row);
  gboolean is_critical;

  if (outcome == NULL)
    return FALSE;
  if (outcome->step->action == NULL)
    return can_amend_typed (record, amendment);
  if (outcome->tapes == NULL)
    return FALSE;

  is_critical = alea_judgement_deals_critical (&outcome->judgement);
  switch (amendment)
    {
    case ALEA_AMEND_ADVANTAGE:
    case ALEA_AMEND_DISADVANTAGE:
      return (amendment == ALEA_AMEND_ADVANTAGE ? outcome->step->choices.advantage <= 0
                                                : outcome->step->choices.advantage >= 0) &&
             outcome->step->check != NULL && !alea_step_keeps_earlier_total (outcome->step) &&
             alea_result_has_dice_of (outcome->check, outcome->step->game->advantage_sides);
    case ALEA_AMEND_CRITICAL:
      return !is_critical && outcome->step->damage->len > 0 &&
             (outcome->step->game->critical[ALEA_ROLE_WEAPON] != ALEA_CRITICAL_SAME ||
              outcome->step->game->critical_die > 0) &&
             (outcome->step->kind == ALEA_KIND_ATTACK ||
              (outcome->check == NULL && outcome->step->save == NULL &&
               outcome->step->heals == ALEA_HEALS_NOTHING));
    case ALEA_AMEND_ORDINARY:
      return outcome->step->ruling == ALEA_RULING_CRITICAL ||
             (outcome->step->kind == ALEA_KIND_ATTACK &&
              (is_critical || outcome->critical_damage->len > 0));
    case ALEA_AMEND_HALF:
    case ALEA_AMEND_WHOLE:
      return outcome->damage->len > 0 &&
             outcome->step->is_halved == (amendment == ALEA_AMEND_WHOLE);
    case ALEA_AMEND_BONUS:
      return outcome->damage->len > 0 ||
             (outcome->step->check != NULL && !alea_step_keeps_earlier_total (outcome->step));
    case ALEA_AMEND_TARGET:
      return can_judge_again (outcome);
    default:
      return amendment == ALEA_AMEND_RIDER || amendment == ALEA_AMEND_REROLL;
    }
}

gboolean
alea_record_can_amend (const AleaRecord *record, AleaAmendment amendment)
{
  return record->outcomes->len == 1 && alea_record_can_amend_row (record, 0, amendment);
}

/* One that is for one roll is also spent on any other row of the same sheet. */
static gboolean
is_in_already (const AleaRecord *record, guint row, const AleaOption *toggle)
{
  const AleaStep *step = alea_record_get_row (record, row)->step;

  for (guint i = 0; toggle->once && row < record->outcomes->len && i < record->outcomes->len; i++)
    {
      const AleaStep *other = alea_record_get_outcome (record, i)->step;

      if (g_strcmp0 (other->sheet_id, step->sheet_id) == 0 &&
          alea_step_has_toggle (other, toggle->name))
        return TRUE;
    }
  return alea_step_has_toggle (step, toggle->name);
}

/* The toggle of the same type of bonus that is in @step already, or NULL. */
static const AleaOption *
find_rival (const AleaStep *step, const AleaSheet *sheet, const AleaOption *toggle)
{
  for (guint i = 0; toggle->bonus_type != NULL && i < sheet->toggles->len; i++)
    {
      const AleaOption *other = sheet->toggles->pdata[i];

      if (alea_step_has_toggle (step, other->name) &&
          alea_names_match (other->bonus_type, toggle->bonus_type) &&
          (other->check != NULL && other->check[0] == '-') ==
              (toggle->check != NULL && toggle->check[0] == '-'))
        return other;
    }
  return NULL;
}

/* The button that was pressed, if @record is of its steps. */
static GPtrArray *
list_pressed (const AleaRecord *record, const AleaSheet *sheet)
{
  AleaAction *pressed = record->series ? alea_find_by_name (sheet->actions, record->series) : NULL;
  GPtrArray *within = g_ptr_array_new ();

  if (pressed != NULL)
    g_ptr_array_add (within, pressed);
  return within;
}

static const AleaAction *
find_reached_action (const AleaRecord *record, const AleaOutcome *outcome, const AleaSheet *sheet,
                     const AleaOption *toggle)
{
  const AleaAction *action =
      outcome->step->action && outcome->tapes && !outcome->step->has_no_button
          ? alea_find_by_name (sheet->actions, outcome->step->action)
          : NULL;
  g_autoptr (GPtrArray) within = list_pressed (record, sheet);

  return action != NULL && alea_toggle_reaches (toggle, action, within) ? action : NULL;
}

/* @step is a copy of the row's. */
static gboolean
refill (AleaStep *step, const AleaRecord *record, guint row, const AleaSheet *sheet,
        AleaScope *scope, const AleaOption *toggle)
{
  const AleaAction *action =
      find_reached_action (record, alea_record_get_row (record, row), sheet, toggle);
  g_autoptr (GPtrArray) within = list_pressed (record, sheet);

  return action != NULL && alea_step_refill (step, sheet, scope, action, within, toggle);
}

static gboolean
can_refill (const AleaRecord *record, guint row, const AleaSheet *sheet, const AleaOption *toggle)
{
  g_autoptr (AleaStep) step = alea_step_copy (alea_record_get_row (record, row)->step);
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);

  return refill (step, record, row, sheet, scope, toggle);
}

static gboolean
takes_advantage_of (const AleaRecord *record, guint row, const AleaOption *toggle)
{
  return toggle->advantage != 0 &&
         alea_record_can_amend_row (
             record, row, toggle->advantage > 0 ? ALEA_AMEND_ADVANTAGE : ALEA_AMEND_DISADVANTAGE);
}

gboolean
alea_record_row_takes_rider (const AleaRecord *record, guint row, const AleaSheet *sheet,
                             const AleaOption *toggle)
{
  const AleaOutcome *outcome = alea_record_get_row (record, row);
  const AleaAction *action = outcome ? find_reached_action (record, outcome, sheet, toggle) : NULL;

  /* A bonus cannot be taken out again. */
  if (action == NULL || is_in_already (record, row, toggle) ||
      find_rival (outcome->step, sheet, toggle) != NULL ||
      (toggle->check != NULL && alea_step_keeps_earlier_total (outcome->step)))
    return FALSE;
  if (toggle->adds->len > 0)
    return can_refill (record, row, sheet, toggle);

  return (toggle->check != NULL && outcome->step->check != NULL) ||
         takes_advantage_of (record, row, toggle) ||
         (action->kind == ALEA_KIND_ATTACK &&
          (toggle->crit_range_change != 0 || toggle->crit_multiplier_change != 0)) ||
         (toggle->reroll_damage > 0 && outcome->damage->len > 0) ||
         (row < record->outcomes->len && alea_toggle_adds_damage_to (toggle, action) &&
          alea_outcome_lands (outcome));
}

gboolean
alea_record_takes_rider (const AleaRecord *record, const AleaSheet *sheet, const AleaOption *toggle)
{
  return record->outcomes->len == 1 && alea_record_row_takes_rider (record, 0, sheet, toggle);
}

static gboolean
have_same_totals (const AleaResult *one, const AleaResult *other)
{
  if (one == NULL || other == NULL || one->rows->len != other->rows->len)
    return one == other;

  for (guint r = 0; r < one->rows->len; r++)
    if (alea_result_get_total (one, r) != alea_result_get_total (other, r) &&
        (r == 0 || !isnan (alea_result_get_total (one, r))))
      return FALSE;
  return TRUE;
}

static gboolean
is_judged_alike (const AleaOutcome *again, const AleaOutcome *outcome)
{
  return outcome->wording == NULL ||
         (again->wording != NULL && alea_wordings_agree (again->wording, outcome->wording));
}

AleaOutcome *
alea_outcome_replay (const AleaOutcome *outcome, AleaStep *step, const GPtrArray *tapes)
{
  g_autoptr (AleaSource) no_dice = alea_source_new_faces (NULL, 0);
  g_autoptr (AleaOutcome) same = alea_step_roll (step, tapes, no_dice, NULL);

  return same != NULL && have_same_totals (same->check, outcome->check) &&
                 (!alea_outcome_has_own_dice (outcome) ||
                  g_str_equal (same->check->notation, outcome->check->notation)) &&
                 alea_damage_get_total (same->damage) == alea_damage_get_total (outcome->damage) &&
                 is_judged_alike (same, outcome)
             ? g_steal_pointer (&same)
             : NULL;
}

gboolean
alea_fail_to_amend (GError **error)
{
  return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                    _ ("This roll cannot be changed in that way"));
}

AleaStep *
alea_step_read_typed_again (const AleaResult *roll, AleaScope *scope, GError **error)
{
  g_autoptr (AleaFormula) formula = alea_result_read_again (roll, scope, error);

  /* An amended roll's notation is printed without its label. */
  if (formula != NULL && formula->label == NULL && roll->label != NULL)
    formula->label = alea_arena_strdup (&formula->arena, roll->label);
  return formula ? alea_step_new_typed (formula) : NULL;
}

static gboolean
add_rider (AleaPlan *plan, AleaStep *step, const AleaRequest *request, const AleaSheet *sheet,
           AleaScope *scope, GError **error)
{
  const AleaOption *toggle =
      sheet && request->rider ? alea_find_by_name (sheet->toggles, request->rider) : NULL;
  g_autoptr (AleaStep) rider = NULL;

  if (toggle == NULL || is_in_already (plan->earlier, plan->row, toggle) ||
      find_rival (step, sheet, toggle) != NULL)
    return alea_fail_to_amend (error);
  if ((rider = alea_step_new_for_toggle (sheet, scope, toggle, error)) == NULL ||
      (plan->bill = alea_bill_new_for_rider (sheet, scope, toggle, error)) == NULL)
    return FALSE;

  if (toggle->adds->len > 0)
    return refill (step, plan->earlier, plan->row, sheet, scope, toggle) ||
           alea_fail_to_amend (error);

  if (plan->row >= plan->earlier->outcomes->len)
    g_ptr_array_set_size (rider->damage, 0);
  if (takes_advantage_of (plan->earlier, plan->row, toggle))
    {
      if (!alea_step_add_advantage (step, toggle->advantage, error))
        return FALSE;
      alea_step_note_toggle (step, rider);
    }
  return alea_step_add_toggle (step, rider, error);
}

static gboolean
add_advantage (AleaStep *step, int advantage, GError **error)
{
  step->chosen_advantage = step->chosen_advantage * advantage < 0 ? 0 : advantage;
  return alea_step_add_advantage (step, advantage, error);
}

static gboolean
judge_again (AleaStep *step, double target, GError **error)
{
  int input = find_target_input (step);

  if (!isfinite (target))
    return alea_fail_to_amend (error);

  step->choices.target = target;
  step->ruling = ALEA_RULING_NONE;
  if (input < 0)
    return TRUE;
  step->inputs.of[input] = target;
  return alea_step_finish_inputs (step, error);
}

static gboolean
halve (AleaStep *step, gboolean is_halved, GError **error)
{
  g_autoptr (AleaFormula) whole = NULL;

  if (step->damage->len > 0)
    {
      step->is_halved = is_halved;
      return TRUE;
    }
  whole = step->check;
  return (step->check = alea_formula_halve (whole, error)) != NULL;
}

static gboolean
reroll (AleaPlan *plan, const AleaRequest *request, const AleaSheet *sheet, AleaScope *scope,
        GError **error)
{
  if ((request->payer != NULL && sheet == NULL) ||
      !alea_tapes_strike_dice (plan->tapes, alea_record_get_row (plan->earlier, plan->row),
                               request->rerolled, request->chosen, request->n_chosen))
    return alea_fail_to_amend (error);
  return request->payer == NULL ||
         (plan->bill = alea_bill_new_for_point (sheet, scope, request->payer, error)) != NULL;
}

static gboolean
change (AleaPlan *plan, AleaStep *step, const AleaRequest *request, const AleaSheet *sheet,
        AleaScope *scope, GError **error)
{
  const AleaChoices *choices = request->choices;

  switch (plan->amendment)
    {
    case ALEA_AMEND_RIDER:
      return add_rider (plan, step, request, sheet, scope, error);
    case ALEA_AMEND_ADVANTAGE:
    case ALEA_AMEND_DISADVANTAGE:
      return add_advantage (step, plan->amendment == ALEA_AMEND_ADVANTAGE ? 1 : -1, error);
    case ALEA_AMEND_CRITICAL:
      step->ruling = ALEA_RULING_CRITICAL;
      return TRUE;
    case ALEA_AMEND_ORDINARY:
      step->ruling = step->check || step->game_check ? ALEA_RULING_ORDINARY : ALEA_RULING_NONE;
      return TRUE;
    case ALEA_AMEND_BONUS:
      return alea_step_take_bonus (step, choices && choices->bonus ? choices->bonus : "", sheet,
                                   scope, error);
    case ALEA_AMEND_TARGET:
      return judge_again (step, choices ? choices->target : (double)NAN, error);
    case ALEA_AMEND_REROLL:
      return reroll (plan, request, sheet, scope, error);
    default:
      return halve (step, plan->amendment == ALEA_AMEND_HALF, error);
    }
}

/* The log keeps no tapes for a typed roll, but its dice tell them. */
static GPtrArray *
copy_tapes (const AleaRecord *record, const AleaOutcome *outcome)
{
  g_autoptr (GArray) aside = NULL;
  GPtrArray *tapes = alea_tapes_new ();
  GArray *tape;

  for (guint i = 0; outcome->tapes != NULL && i < outcome->tapes->len; i++)
    g_ptr_array_add (tapes, alea_tape_copy (outcome->tapes->pdata[i]));
  if (outcome->tapes != NULL)
    return tapes;

  g_ptr_array_add (tapes, tape = alea_tape_from_result (outcome->check));
  aside = record->set_aside ? alea_tape_from_result (record->set_aside) : alea_tape_new ();
  for (guint i = 0; i < aside->len; i++)
    alea_tape_strike (aside, i, FALSE);
  g_array_append_vals (tape, aside->data, aside->len);
  return tapes;
}

gboolean
alea_plan_amendment (AleaPlan *plan, const AleaRequest *request, const AleaSheet *sheet,
                     AleaScope *scope, GError **error)
{
  const AleaOutcome *outcome = alea_record_get_row (plan->earlier, plan->row);
  g_autoptr (AleaOutcome) same = NULL;
  g_autoptr (AleaStep) step = NULL;

  if (!alea_record_can_amend_row (plan->earlier, plan->row, plan->amendment))
    return alea_fail_to_amend (error);

  /* The log keeps a typed roll only as it was typed. */
  step = outcome->step->action == NULL && outcome->step->check == NULL
             ? alea_step_read_typed_again (outcome->check, scope, error)
             : alea_step_ref (outcome->step);
  if (step == NULL)
    return FALSE;

  plan->tapes = copy_tapes (plan->earlier, outcome);
  if ((same = alea_outcome_replay (outcome, step, plan->tapes)) == NULL)
    return alea_fail_to_amend (error);

  g_ptr_array_add (plan->steps, alea_step_copy (step));
  return change (plan, plan->steps->pdata[0], request, sheet, scope, error);
}
