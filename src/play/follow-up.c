#include "play/follow-up.h"

#include <glib/gi18n-lib.h>

#include "play/amendment.h"
#include "play/taken.h"
#include "play/tape.h"

static void
offer_free (gpointer data)
{
  AleaOffer *offer = data;

  g_array_unref (offer->dice);
  g_free (offer->cost);
  g_free (offer->refusal);
  g_free (offer);
}

/* NULL unless its check has follow-ups, and its faces still give what the record says. */
static AleaOutcome *
replay (const AleaRecord *record, guint row)
{
  const AleaOutcome *outcome = alea_record_get_row (record, row);
  const AleaGameCheck *check = outcome ? alea_step_get_judge (outcome->step) : NULL;
  g_autoptr (AleaOutcome) same = NULL;

  if (check != NULL && check->follow_ups->len > 0 && outcome->tapes != NULL &&
      outcome->step->action != NULL && outcome->step->ruling == ALEA_RULING_NONE)
    same = alea_outcome_replay (outcome, outcome->step, outcome->tapes);
  return same != NULL && same->game_roll != NULL ? g_steal_pointer (&same) : NULL;
}

static GArray *
list_free_dice (const AleaGameRoll *roll, guint follow_up)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; !roll->check->judges_formula && i < roll->dice->len; i++)
    if (alea_game_roll_would_reroll (roll, follow_up, i))
      g_array_append_val (places, i);
  return places;
}

static GArray *
list_costs (const AleaGameRoll *roll, const AleaFollowUp *rule, guint n_chosen)
{
  GArray *effects = alea_game_roll_list_effects (roll, rule->effects);

  for (guint i = 0; i < effects->len; i++)
    {
      AleaEffect *effect = &g_array_index (effects, AleaEffect, i);
      gint64 amount = (gint64)effect->amount * (effect->rule->is_per_die ? MAX (n_chosen, 1) : 1);

      effect->amount = (int)CLAMP (amount, -ALEA_MAX_SHEET_NUMBER, ALEA_MAX_SHEET_NUMBER);
    }
  return effects;
}

static gboolean
costs_per_die (const AleaFollowUp *rule)
{
  for (guint i = 0; i < rule->effects->len; i++)
    if (!((const AleaEffectRule *)rule->effects->pdata[i])->is_per_die)
      return FALSE;
  return TRUE;
}

static void
add_price (AleaOffer *offer, const AleaGameRoll *roll, const AleaFollowUp *rule,
           const AleaSheet *sheet)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) costs = list_costs (roll, rule, 1);
  g_autoptr (AleaBill) price = alea_bill_new_for_effects (sheet, scope, costs, 1, &error);
  g_autofree char *cost = NULL;

  if (price == NULL)
    {
      offer->refusal = g_strdup (error->message);
      price = alea_bill_new_for_effects (sheet, scope, costs, 0, NULL);
    }
  cost = price ? alea_bill_describe (price) : NULL;
  /* Translators: %s is a cost, such as "Luck −1". */
  offer->cost = cost && costs_per_die (rule) ? g_strdup_printf (_ ("%s for each die"), cost)
                                             : g_steal_pointer (&cost);
}

GPtrArray *
alea_record_list_follow_ups (const AleaRecord *record, const AleaSheet *sheet)
{
  return record->outcomes->len == 1 ? alea_record_list_row_follow_ups (record, 0, sheet)
                                    : g_ptr_array_new ();
}

GPtrArray *
alea_record_list_row_follow_ups (const AleaRecord *record, guint row, const AleaSheet *sheet)
{
  GPtrArray *offers = g_ptr_array_new_with_free_func (offer_free);
  g_autoptr (AleaOutcome) outcome = replay (record, row);
  const AleaGameRoll *roll = outcome ? outcome->game_roll : NULL;

  for (guint i = 0; roll != NULL && i < roll->check->follow_ups->len; i++)
    if (alea_game_roll_can_follow (roll, i))
      {
        const AleaFollowUp *rule = roll->check->follow_ups->pdata[i];
        AleaOffer offer = { rule->id, rule->label, .dice = list_free_dice (roll, i) };

        offer.choose = MIN (rule->choose, offer.dice->len);
        if (sheet != NULL && rule->effects->len > 0)
          add_price (&offer, roll, rule, sheet);
        g_ptr_array_add (offers, g_memdup2 (&offer, sizeof offer));
      }
  return offers;
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

/* Trying it on any faces refuses a wrong choice now, and tells which dice will be new. */
static gboolean
plan_own_dice (AleaPlan *plan, const AleaGameRoll *roll, const AleaTaken *taken, GError **error)
{
  g_autoptr (AleaSource) any_faces = alea_source_new_seeded (0);
  g_autoptr (AleaGameRoll) next =
      alea_game_roll_follow (roll, taken->follow_up, (gconstpointer)taken->chosen->data,
                             taken->chosen->len, any_faces, error);

  if (next == NULL)
    return FALSE;

  plan->new_dice = taken->chosen->len > 0 ? g_array_copy (taken->chosen)
                                          : list_free_dice (roll, taken->follow_up);
  for (guint i = roll->dice->len; i < next->dice->len; i++)
    g_array_append_val (plan->new_dice, i);
  return TRUE;
}

static gboolean
plan_formula (AleaPlan *plan, const AleaGameRoll *roll, AleaTaken *taken, GError **error)
{
  const AleaFollowUp *rule = roll->check->follow_ups->pdata[taken->follow_up];

  if (!alea_game_roll_can_follow (roll, taken->follow_up))
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN, _ ("“%s” cannot follow this roll"),
                      rule->label);
  if (taken->chosen->len > 0)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN, _ ("“%s” has no dice to choose"),
                      rule->label);

  taken->bonus = alea_game_roll_get_bonus (roll, taken->follow_up);
  if (rule->keeps_best)
    taken->least = roll->inputs.of[ALEA_FACT_TOTAL];
  if (rule->rerolls)
    {
      plan->spent_tape = plan->tapes->pdata[0];
      plan->tapes->pdata[0] = alea_tape_new ();
    }
  return TRUE;
}

static int
find_follow_up (const AleaOutcome *outcome, const char *id, GError **error)
{
  const AleaGameCheck *check = outcome ? alea_step_get_judge (outcome->step) : NULL;
  int place = check ? alea_find_id (check->follow_ups, id) : -1;
  g_autofree char *ids = check && place < 0 ? alea_join_ids (check->follow_ups) : NULL;

  if (place < 0)
    alea_set_error (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                    _ ("This roll has no follow-up “%s”. It has: %s"), id, ids ? ids : "—");
  return place;
}

gboolean
alea_plan_follow_up (AleaPlan *plan, const AleaRequest *request, const AleaSheet *sheet,
                     AleaScope *scope, GError **error)
{
  int place =
      find_follow_up (alea_record_get_row (plan->earlier, plan->row), request->follow_up, error);
  g_autoptr (AleaOutcome) outcome = place >= 0 ? replay (plan->earlier, plan->row) : NULL;
  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (guint));
  AleaTaken taken = { (guint)place, .least = (double)NAN, .chosen = chosen };
  g_autoptr (GArray) costs = NULL;
  const AleaGameRoll *roll;
  AleaStep *step;

  if (outcome == NULL)
    return place >= 0 && alea_fail_to_amend (error);

  roll = outcome->game_roll;
  g_array_sort (g_array_append_vals (chosen, request->chosen, request->n_chosen), compare_places);
  plan->tapes = alea_tapes_new ();
  for (guint i = 0; i < outcome->tapes->len; i++)
    g_ptr_array_add (plan->tapes, alea_tape_copy (outcome->tapes->pdata[i]));

  if (!(roll->check->judges_formula ? plan_formula (plan, roll, &taken, error)
                                    : plan_own_dice (plan, roll, &taken, error)))
    return FALSE;

  g_ptr_array_add (plan->steps, step = alea_step_copy (outcome->step));
  alea_step_take (step, &taken);
  costs = list_costs (roll, roll->check->follow_ups->pdata[place], chosen->len);
  return sheet == NULL || request->is_free ||
         (plan->bill = alea_bill_new_for_effects (sheet, scope, costs, 1, error)) != NULL;
}

gboolean
alea_plan_take_back (AleaPlan *plan, const AleaRequest *request, GError **error)
{
  g_autoptr (AleaOutcome) outcome = replay (request->restored, plan->row);

  if (outcome == NULL || g_strcmp0 (plan->earlier->amends, request->restored->id) != 0)
    return alea_fail_to_amend (error);

  g_ptr_array_add (plan->steps, alea_step_ref (outcome->step));
  plan->tapes = g_ptr_array_ref (outcome->tapes);
  plan->bill = alea_bill_copy (NULL);
  if (request->refund != NULL)
    alea_bill_refund (plan->bill, request->refund);
  return TRUE;
}
