#include "play/plan.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "play/aiming.h"
#include "play/amendment.h"
#include "play/effects.h"
#include "play/follow-up.h"
#include "play/judging.h"
#include "play/series.h"

AleaPlan *
alea_plan_new_blank (void)
{
  AleaPlan *plan = g_atomic_rc_box_new0 (AleaPlan);

  plan->steps = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_step_unref);
  plan->targets = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_target_unref);
  return plan;
}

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
  g_free (plan->series);
  g_ptr_array_unref (plan->targets);
  g_clear_pointer (&plan->allies, g_ptr_array_unref);
  g_clear_pointer (&plan->rider_bills, g_hash_table_unref);
}

void
alea_plan_unref (AleaPlan *plan)
{
  g_atomic_rc_box_release_full (plan, clear_plan);
}

/* Takes @step, which is NULL after a failure. */
static gboolean
add_step (AleaPlan *plan, AleaStep *step)
{
  if (step != NULL)
    g_ptr_array_add (plan->steps, step);
  return step != NULL;
}

static gboolean
has_used (const AleaRecord *record, const char *toggle)
{
  for (guint i = 0; i < record->outcomes->len; i++)
    if (g_strcmp0 (alea_record_get_sheet_id_of (record, i), record->sheet_id) == 0 &&
        alea_step_has_toggle (alea_record_get_outcome (record, i)->step, toggle))
      return TRUE;
  return FALSE;
}

/* A toggle that was for one roll is not bought again unasked, but one that is on now applies. */
static GStrv
list_toggles_again (const AleaSheet *sheet, const AleaRecord *earlier)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < sheet->toggles->len; i++)
    {
      const AleaOption *toggle = sheet->toggles->pdata[i];

      if (toggle->once ? toggle->is_on : has_used (earlier, toggle->name))
        g_strv_builder_add (names, toggle->name);
    }
  return g_strv_builder_end (names);
}

static gboolean
plan_repetition (AleaPlan *plan, const AleaRequest *request, const AleaOutcome *outcome,
                 GError **error)
{
  AleaStep *step = outcome->tapes ? alea_step_copy (outcome->step) : NULL;

  if (step == NULL)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("The game of this roll is missing, or no longer has its check"));
  g_clear_pointer (&step->taken, g_array_unref);
  g_clear_pointer (&step->aims, g_array_unref);
  return add_step (plan, step) &&
         alea_aiming_aim (&(AleaAiming){ request, plan->targets }, step, FALSE, error);
}

static gboolean
plan_again (AleaPlan *plan, const AleaRequest *asked, const AleaSheet *sheet, AleaScope *scope,
            GError **error)
{
  const AleaRecord *earlier = plan->earlier;
  const AleaStep *step = alea_record_get_step (earlier);
  g_auto (AleaChoices) choices = { step->chosen_advantage, step->choices.target };
  AleaRequest request = *asked;

  if (step->action == NULL)
    return add_step (
        plan, alea_step_read_typed_again (alea_record_get_main_roll (earlier), scope, error));
  if (step->has_no_button)
    return plan_repetition (plan, asked, alea_record_get_outcome (earlier, 0), error);

  if (sheet == NULL)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN, _ ("There is no sheet named “%s”"),
                      step->sheet);

  /* One target's defense says nothing about the others. */
  if (earlier->targets->len > 1)
    choices.target = (double)NAN;
  for (guint i = 0; choices.variant == NULL && i < earlier->outcomes->len; i++)
    choices.variant = g_strdup (alea_record_get_outcome (earlier, i)->step->choices.variant);
  choices.toggles = list_toggles_again (sheet, earlier);

  request.choices = &choices;
  request.times = earlier->series ? earlier->times : earlier->outcomes->len;
  request.action = alea_sheet_find_action (sheet, alea_record_get_action (earlier), error);
  return request.action != NULL && alea_plan_button (plan, &request, sheet, scope, error);
}

/* Only the record's own sheet has its counters changed by outcomes. */
static gboolean
has_effects (const AleaPlan *plan)
{
  if (plan->tapes != NULL && plan->earlier != NULL &&
      (plan->row >= plan->earlier->outcomes->len ||
       g_strcmp0 (alea_record_get_sheet_id_of (plan->earlier, plan->row),
                  plan->earlier->sheet_id) != 0))
    return FALSE;

  for (guint i = 0; i < plan->steps->len; i++)
    {
      const AleaStep *step = plan->steps->pdata[i];
      const AleaGameCheck *check = step->action ? alea_step_get_judge (step) : NULL;

      if (check != NULL && check->effects->len > 0)
        return TRUE;
    }
  return FALSE;
}

/* A roll that was revealed stays so through its amendments, whatever its sheet is. */
static void
choose_audience (AleaPlan *plan, const AleaSheet *sheet)
{
  gboolean uses_sheet = sheet != NULL && plan->sheet_id != NULL;

  if (plan->earlier != NULL)
    plan->is_veiled = plan->earlier->is_veiled;
  else if (uses_sheet)
    plan->is_veiled = alea_sheet_is_veiled (sheet);

  if (uses_sheet && (plan->earlier == NULL || plan->amendment == ALEA_AMEND_AGAIN))
    plan->is_private |= sheet->is_secret;
}

/* Whether a macro in it is for the game master or for one listener. */
static gboolean
is_whispered (const AleaPlan *plan)
{
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const AleaStep *step = plan->steps->pdata[i];

      if (step->check != NULL && step->check->is_secret)
        return TRUE;
      for (guint d = 0; d < step->damage->len; d++)
        if (((const AleaStepDamage *)step->damage->pdata[d])->formula->is_secret)
          return TRUE;
    }
  return FALSE;
}

AleaPlan *
alea_plan_new (const AleaRequest *request, const AleaSheet *sheet, AleaScope *scope, GError **error)
{
  g_autoptr (AleaPlan) plan = alea_plan_new_blank ();
  gboolean is_made;

  plan->row = request->row;
  plan->earlier = request->earlier ? alea_record_ref ((AleaRecord *)request->earlier) : NULL;
  plan->amendment = request->amendment;
  plan->is_private = request->is_private;
  if (request->formula == NULL || request->formula->value_depth > 0)
    plan->sheet_id = g_strdup (request->sheet_id);

  choose_audience (plan, sheet);

  if (request->formula != NULL)
    is_made = add_step (plan, alea_step_new_typed (request->formula));
  else if (request->action != NULL)
    is_made = alea_plan_button (plan, request, sheet, scope, error);
  else if (plan->earlier == NULL)
    g_return_val_if_reached (NULL);
  else if (request->amendment == ALEA_AMEND_AGAIN)
    is_made = plan_again (plan, request, sheet, scope, error);
  else if (request->amendment == ALEA_AMEND_FOLLOW_UP)
    is_made = alea_plan_follow_up (plan, request, sheet, scope, error);
  else if (request->amendment == ALEA_AMEND_TAKE_BACK)
    is_made = alea_plan_take_back (plan, request, error);
  else if (request->amendment == ALEA_AMEND_JUDGE)
    is_made = alea_plan_judging (plan, request, sheet, error);
  else
    is_made = alea_plan_amendment (plan, request, sheet, scope, error);

  if (is_made && (plan->earlier == NULL || plan->amendment == ALEA_AMEND_AGAIN))
    plan->is_private |= is_whispered (plan);
  if (is_made && sheet != NULL && !request->is_free && has_effects (plan))
    plan->purses = alea_purses_new (sheet, scope, plan->bill);
  return is_made ? g_steal_pointer (&plan) : NULL;
}
