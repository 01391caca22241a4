#include "play/plan.h"

#include <glib/gi18n-lib.h>

#include "play/amendment.h"
#include "play/effects.h"
#include "play/follow-up.h"
#include "play/game-dice.h"
#include "play/judging.h"
#include "play/step-roll.h"
#include "play/tape.h"
#include "sheet/counters.h"

AleaPlan *
alea_plan_ref (AleaPlan *plan)
{
  return g_atomic_rc_box_acquire (plan);
}

static void
clear_plan (gpointer data)
{
  AleaPlan *plan = data;

  g_ptr_array_unref (plan->steps);
  g_free (plan->sheet_id);
  g_clear_pointer (&plan->bill, alea_bill_free);
  g_clear_pointer (&plan->earlier, alea_record_unref);
  g_clear_pointer (&plan->tapes, g_ptr_array_unref);
  g_clear_pointer (&plan->spent_tape, g_array_unref);
  g_clear_pointer (&plan->new_dice, g_array_unref);
  g_clear_pointer (&plan->purses, g_ptr_array_unref);
}

void
alea_plan_unref (AleaPlan *plan)
{
  g_atomic_rc_box_release_full (plan, clear_plan);
}

static gboolean
plan_action (AleaPlan *plan, const AleaRequest *request, const AleaSheet *sheet, AleaScope *scope,
             GError **error)
{
  AleaChoices paid_for = { .variant = request->choices ? request->choices->variant : NULL };
  guint times = MAX (request->times, 1);
  g_autoptr (AleaStep) step = NULL;

  if ((request->is_free || !alea_action_only_spends (request->action)) &&
      (step = alea_step_new (sheet, scope, request->action, request->choices, error)) == NULL)
    return FALSE;

  if (step != NULL)
    step->has_no_button = request->has_no_button;
  for (guint i = 0; step != NULL && i < times; i++)
    g_ptr_array_add (plan->steps, alea_step_ref (step));

  return request->is_free ||
         (plan->bill = alea_bill_new (sheet, scope, request->action,
                                      step ? &step->choices : &paid_for, times, error)) != NULL;
}

/* With today's values and aliases. */
static AleaStep *
read_typed_again (const AleaResult *roll, AleaScope *scope, GError **error)
{
  g_autoptr (AleaFormula) formula =
      alea_formula_parse (roll->notation, roll->dialect, scope, error);

  /* An amended roll's notation is printed without its label. */
  if (formula != NULL && formula->label == NULL && roll->label != NULL)
    formula->label = alea_arena_strdup (&formula->arena, roll->label);
  return formula ? alea_step_new_typed (formula) : NULL;
}

/* Takes @step, which is NULL after a failure. */
static gboolean
add_step (AleaPlan *plan, AleaStep *step)
{
  if (step != NULL)
    g_ptr_array_add (plan->steps, step);
  return step != NULL;
}

/* A toggle that was for one roll is not bought again unasked, but one that is on now applies. */
static GStrv
list_toggles_again (const AleaSheet *sheet, GStrv earlier)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < sheet->toggles->len; i++)
    {
      const AleaOption *toggle = sheet->toggles->pdata[i];

      if (toggle->once
              ? toggle->is_on
              : earlier != NULL && g_strv_contains ((const char *const *)earlier, toggle->name))
        g_strv_builder_add (names, toggle->name);
    }
  return g_strv_builder_end (names);
}

static gboolean
plan_repetition (AleaPlan *plan, const AleaOutcome *outcome, GError **error)
{
  AleaStep *step = outcome->tapes ? alea_step_copy (outcome->step) : NULL;

  if (step == NULL)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("The game of this roll is missing, or no longer has its check"));
  g_clear_pointer (&step->taken, g_array_unref);
  return add_step (plan, step);
}

static gboolean
plan_again (AleaPlan *plan, const AleaSheet *sheet, AleaScope *scope, GError **error)
{
  const AleaStep *step = alea_record_get_step (plan->earlier);
  AleaChoices choices = step->choices;
  AleaRequest request = { .choices = &choices, .times = plan->earlier->outcomes->len };
  g_auto (GStrv) toggles = NULL;

  if (step->action == NULL)
    return add_step (plan,
                     read_typed_again (alea_record_get_main_roll (plan->earlier), scope, error));
  if (step->has_no_button)
    return plan_repetition (plan, alea_record_get_outcome (plan->earlier, 0), error);

  if (sheet == NULL)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN, _ ("There is no sheet named “%s”"),
                      step->sheet);

  choices.toggles = toggles = list_toggles_again (sheet, step->choices.toggles);
  request.action = alea_sheet_find_action (sheet, step->action, error);
  return request.action != NULL && plan_action (plan, &request, sheet, scope, error);
}

static gboolean
plan_amendment (AleaPlan *plan, const char *rider_name, const AleaSheet *sheet, AleaScope *scope,
                GError **error)
{
  const AleaOutcome *outcome = alea_record_get_outcome (plan->earlier, 0);
  const AleaOption *toggle =
      sheet && rider_name ? alea_find_by_name (sheet->toggles, rider_name) : NULL;
  g_autoptr (AleaStep) rider = NULL;
  g_autoptr (AleaStep) step = NULL;

  if (toggle != NULL &&
      ((rider = alea_step_new_for_toggle (sheet, scope, toggle, error)) == NULL ||
       (plan->bill = alea_bill_new_for_rider (sheet, scope, toggle, error)) == NULL))
    return FALSE;

  /* The log keeps a typed roll only as it was typed. */
  step = outcome->step->action == NULL && outcome->step->check == NULL
             ? read_typed_again (outcome->check, scope, error)
             : alea_step_ref (outcome->step);
  return step != NULL && add_step (plan, alea_amend_step (plan->earlier, step, plan->amendment,
                                                          rider, &plan->tapes, error));
}

static gboolean
has_effects (const AleaPlan *plan)
{
  const AleaStep *step = plan->steps->len > 0 ? plan->steps->pdata[0] : NULL;
  const AleaGameCheck *check = step && step->action ? alea_step_get_judge (step) : NULL;

  return check != NULL && check->effects->len > 0;
}

AleaPlan *
alea_plan_new (const AleaRequest *request, const AleaSheet *sheet, AleaScope *scope, GError **error)
{
  g_autoptr (AleaPlan) plan = g_atomic_rc_box_new0 (AleaPlan);
  gboolean is_made;

  plan->steps = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_step_unref);
  plan->earlier = request->earlier ? alea_record_ref ((AleaRecord *)request->earlier) : NULL;
  plan->amendment = request->amendment;
  plan->is_private = request->is_private;
  if (request->formula == NULL || request->formula->value_depth > 0)
    plan->sheet_id = g_strdup (request->sheet_id);

  if (request->formula != NULL)
    is_made = add_step (plan, alea_step_new_typed (request->formula));
  else if (request->action != NULL)
    is_made = plan_action (plan, request, sheet, scope, error);
  else if (plan->earlier == NULL)
    g_return_val_if_reached (NULL);
  else if (request->amendment == ALEA_AMEND_AGAIN)
    is_made = plan_again (plan, sheet, scope, error);
  else if (request->amendment == ALEA_AMEND_FOLLOW_UP)
    is_made = alea_plan_follow_up (plan, request, sheet, scope, error);
  else if (request->amendment == ALEA_AMEND_TAKE_BACK)
    is_made = alea_plan_take_back (plan, request, error);
  else if (request->amendment == ALEA_AMEND_JUDGE)
    is_made = alea_plan_judging (plan, request, sheet, error);
  else
    is_made = plan_amendment (plan, request->rider, sheet, scope, error);

  if (is_made && sheet != NULL && !request->is_free && has_effects (plan))
    plan->purses = alea_purses_new (sheet, scope, plan->bill);
  return is_made ? g_steal_pointer (&plan) : NULL;
}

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

static void
supersede (AleaRecord *record, const AleaPlan *plan)
{
  const AleaOutcome *outcome = alea_record_get_outcome (record, 0);
  const AleaRecord *earlier = plan->earlier;
  g_autoptr (GPtrArray) tapes = g_ptr_array_new ();

  if (plan->spent_tape != NULL)
    g_ptr_array_add (tapes, plan->spent_tape);
  g_ptr_array_extend (tapes, outcome->tapes, NULL, NULL);

  record->supersedes = TRUE;
  record->thrown = alea_tapes_collect (tapes, TRUE);
  record->set_aside = alea_tapes_collect (tapes, FALSE);
  if (record->thrown != NULL && plan->new_dice != NULL)
    {
      g_autoptr (AleaResult) plain = record->thrown;

      record->thrown = alea_dress_thrown (plain, outcome->check, plan->new_dice);
    }

  /* Dice from a seed or from the table stay marked as such, whatever joins them. */
  record->origin = record->thrown ? MAX (record->origin, earlier->origin) : earlier->origin;
}

AleaRecord *
alea_plan_roll (const AleaPlan *plan, AleaSource *source, GError **error)
{
  g_autoptr (AleaRecord) record =
      alea_record_new_now (alea_source_get_origin (source), plan->sheet_id);
  gboolean is_batch = plan->steps->len > 1;
  guint n_numbers = 0;

  for (guint i = 0; i < plan->steps->len; i++)
    {
      AleaOutcome *outcome = alea_step_roll (plan->steps->pdata[i], plan->tapes, source, error);

      if (outcome == NULL)
        return NULL;

      g_ptr_array_add (record->outcomes, outcome);
      if (is_batch)
        g_clear_pointer (&outcome->tapes, g_ptr_array_unref);
      if (is_batch && !check_size (outcome, &n_numbers, error))
        return NULL;
    }

  record->amends = g_strdup (plan->earlier ? plan->earlier->id : NULL);
  record->amendment = plan->amendment;
  record->is_secret = plan->is_private;
  record->is_veiled = plan->is_veiled;
  if (plan->earlier != NULL && plan->tapes != NULL)
    supersede (record, plan);
  if (plan->purses != NULL)
    alea_record_apply_effects (record, plan->purses, record->supersedes ? plan->earlier : NULL);
  return g_steal_pointer (&record);
}

AleaBill *
alea_plan_settle (const AleaPlan *plan, const AleaRecord *record)
{
  AleaBill *bill = alea_bill_copy (plan->bill);

  alea_bill_add_changes (bill, record, 1);
  if (record->supersedes && plan->purses != NULL)
    alea_bill_add_changes (bill, plan->earlier, -1);
  return bill;
}
