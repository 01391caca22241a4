#include "play/series.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/notation/scope.h"
#include "play/aiming.h"
#include "play/use.h"
#include "sheet/counters.h"
#include "json/text.h"

/* Steps that roll nothing must not take for ever either. */
#define MAX_USES (4 * ALEA_MAX_ROLLS)

/* One attacker's part. */
typedef struct
{
  const AleaRequest *request;
  AleaPlan *plan;
  /* The plan itself, or an ally's. */
  AleaPlan *payer;
  const char *name;
  const AleaSheet *sheet;
  AleaScope *scope;
  AleaAiming *aiming;

  /* Its toggles are those that are left: a name of the sheet's each, and then NULL. */
  AleaChoices choices;
  GPtrArray *toggles;
  GPtrArray *within;
  guint n_uses;
  gboolean has_used_variant;
} Series;

static gboolean
fail_too_many (GError **error)
{
  return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN, _ ("One card can hold at most %d rolls"),
                    ALEA_MAX_ROLLS);
}

/* A step is judged and varied only by what could be meant for it. */
static AleaChoices
choose (Series *series, const AleaAction *action)
{
  AleaChoices choices = series->choices;
  gboolean is_step = series->within->len > 0;

  choices.toggles = (GStrv)series->toggles->pdata;
  if (is_step && !alea_action_takes_shared_target (action))
    choices.target = (double)NAN;
  if (is_step && !alea_action_has_check (action))
    choices.bonus = NULL;

  if (choices.variant != NULL && alea_find_by_name (action->variants, choices.variant) != NULL)
    series->has_used_variant = TRUE;
  else if (is_step || action->steps->len > 0)
    choices.variant = NULL;
  return choices;
}

/* A bill takes 0 for once, whatever is left. */
static guint
count_payments (const Series *series, guint times)
{
  return series->request->is_quote ? 0 : times;
}

static gboolean
pay_for_rider (Series *series, const AleaOption *toggle, GError **error)
{
  AleaPlan *payer = series->payer;
  AleaBill *bill;

  if (payer->rider_bills == NULL)
    payer->rider_bills =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)alea_bill_free);
  if (g_hash_table_contains (payer->rider_bills, toggle->name))
    return TRUE;

  g_hash_table_insert (payer->rider_bills, g_strdup (toggle->name), bill = alea_bill_copy (NULL));
  return alea_bill_charge_toggle (bill, series->sheet, series->scope, toggle,
                                  series->choices.amounts, 0, error) &&
         alea_bill_charge_toggle (payer->bill, series->sheet, series->scope, toggle,
                                  series->choices.amounts, count_payments (series, 1), error);
}

static void
use_up (Series *series, const AleaOption *toggle)
{
  for (guint i = series->toggles->len - 1; i > 0; i--)
    if (alea_find_by_name (series->sheet->toggles, series->toggles->pdata[i - 1]) == toggle)
      g_ptr_array_remove_index (series->toggles, i - 1);
}

/* Charges the toggles of one roll, and marks or uses up those that are for one roll. */
static gboolean
settle_toggles (Series *series, AleaStep *step, GError **error)
{
  g_autoptr (GStrvBuilder) riders = g_strv_builder_new ();
  AleaBill *bill = series->payer->bill;

  for (GStrv name = step->choices.toggles; name != NULL && *name != NULL; name++)
    {
      const AleaOption *toggle = alea_find_by_name (series->sheet->toggles, *name);
      gboolean waits = alea_toggle_waits_for_hit (toggle);

      if (waits)
        g_strv_builder_add (riders, *name);
      else if (toggle->once)
        use_up (series, toggle);

      if (bill != NULL && !(waits ? pay_for_rider (series, toggle, error)
                                  : alea_bill_charge_toggle (bill, series->sheet, series->scope,
                                                             toggle, series->choices.amounts,
                                                             count_payments (series, 1), error)))
        return FALSE;
    }
  g_strfreev (step->riders);
  step->riders = g_strv_builder_end (riders);
  return TRUE;
}

static AleaStep *
make_roll (Series *series, const AleaAction *action, gboolean is_one_of_several, GError **error)
{
  AleaChoices choices = choose (series, action);
  g_auto (AleaUse) use = { 0 };
  g_autoptr (AleaStep) step = NULL;

  if (!alea_aiming_read_defense (series->aiming, action, &choices.target, error) ||
      !alea_use_init (&use, series->sheet, series->scope, action, series->within, &choices,
                      error) ||
      (step = alea_step_new_for_use (&use, &choices, error)) == NULL)
    return NULL;

  step->has_no_button = series->request->has_no_button;
  alea_replace_text (&step->sheet, series->name);
  if (series->request->n_allies > 0)
    step->sheet_id = g_strdup (series->payer->sheet_id);
  return alea_aiming_aim (series->aiming, step, is_one_of_several, error) ? g_steal_pointer (&step)
                                                                          : NULL;
}

static gboolean
add_rolls (Series *series, const AleaAction *action, guint n_rolls, GError **error)
{
  GPtrArray *steps = series->plan->steps;
  g_autoptr (AleaStep) step = NULL;

  if (steps->len + n_rolls > ALEA_MAX_ROLLS)
    return fail_too_many (error);

  for (guint i = 0; i < n_rolls; i++)
    {
      guint n_toggles = series->toggles->len;

      if ((step == NULL && (step = make_roll (series, action, n_rolls > 1, error)) == NULL) ||
          !settle_toggles (series, step, error))
        return FALSE;
      g_ptr_array_add (steps, alea_step_ref (step));

      /* The next is the same, unless its target or its toggles are others. */
      if (step->aims != NULL || series->toggles->len != n_toggles)
        g_clear_pointer (&step, alea_step_unref);
    }
  return TRUE;
}

static gboolean add_button (Series *series, const AleaAction *action, guint times, GError **error);

static gboolean
add_steps (Series *series, const AleaUse *use, GError **error)
{
  const AleaAction *action = use->action;

  g_ptr_array_add (series->within, (gpointer)action);
  for (guint i = 0; i < action->steps->len; i++)
    {
      const AleaActionStep *step = action->steps->pdata[i];
      const AleaAction *next = NULL;
      guint count;

      if (step->action != NULL &&
          ((next = alea_sheet_find_action (series->sheet, step->action, error)) == NULL ||
           !alea_use_count (use, step->count, &count, error) ||
           !add_button (series, next, count, error)))
        return FALSE;
    }
  g_ptr_array_remove_index (series->within, series->within->len - 1);
  return TRUE;
}

static gboolean
check_nesting (Series *series, const AleaAction *action, GError **error)
{
  if (g_ptr_array_find (series->within, action, NULL))
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("The steps of “%s” lead back to it"), action->name);
  if (series->within->len > ALEA_MAX_STEP_DEPTH)
    return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      _ ("Steps can be nested at most %d deep"), ALEA_MAX_STEP_DEPTH);
  return ++series->n_uses <= MAX_USES || fail_too_many (error);
}

static gboolean
add_button (Series *series, const AleaAction *action, guint times, GError **error)
{
  AleaChoices choices = choose (series, action);
  AleaBill *bill = series->payer->bill;
  /* One that does nothing at all is refused by trying to roll it. */
  gboolean rolls =
      alea_action_rolls_itself (action) ||
      (action->steps->len == 0 && ((action->cost.counter == NULL && action->starts == NULL) ||
                                   (bill == NULL && series->within->len == 0)));
  g_auto (AleaUse) use = { 0 };
  guint count;

  if (!check_nesting (series, action, error))
    return FALSE;
  if (times == 0)
    return TRUE;
  if (!alea_use_init (&use, series->sheet, series->scope, action, series->within, &choices,
                      error) ||
      !alea_use_count_rolls (&use, &count, error))
    return FALSE;

  series->plan->is_private |= action->is_secret;
  if (action->steps->len == 0 && rolls && !add_rolls (series, action, count * times, error))
    return FALSE;

  /* With steps, the count is of the button's own roll if it has one, and otherwise of them all. */
  for (guint i = 0; action->steps->len > 0 && i < (rolls ? times : times * count); i++)
    if ((rolls && !add_rolls (series, action, count, error)) ||
        !check_nesting (series, action, error) || !add_steps (series, &use, error))
      return FALSE;

  return bill == NULL ||
         alea_bill_charge_action (bill, series->sheet, series->scope, action, choices.variant,
                                  count_payments (series, times), error);
}

static gboolean
add_attacker (Series *series, const AleaAction *action, GStrv toggles, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GPtrArray) within = g_ptr_array_new ();
  const char *variant = series->choices.variant;

  for (; toggles != NULL && *toggles != NULL; toggles++)
    g_ptr_array_add (names, *toggles);
  g_ptr_array_add (names, NULL);
  series->toggles = names;
  series->within = within;
  series->payer->bill = series->request->is_free ? NULL : alea_bill_copy (NULL);
  series->plan->is_private |= series->sheet->is_secret;
  series->plan->is_veiled |= alea_sheet_is_veiled (series->sheet);

  return add_button (series, action, MAX (series->request->times, 1), error) &&
         (variant == NULL || series->has_used_variant || action->steps->len == 0 ||
          alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                     _ ("“%s” has no variant named “%s”"), action->name, variant));
}

static gboolean
add_ally (Series series, const AleaParty *ally, GError **error)
{
  g_autoptr (AleaScope) scope =
      alea_sheet_new_scope (ally->sheet, alea_scope_get_aliases (series.scope));
  g_auto (GStrv) toggles = alea_sheet_list_active_toggles (ally->sheet);
  const AleaAction *action =
      alea_sheet_find_action (ally->sheet, series.request->action->name, error);

  if (series.plan->allies == NULL)
    series.plan->allies = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_plan_unref);
  g_ptr_array_add (series.plan->allies, series.payer = alea_plan_new_blank ());
  series.payer->sheet_id = g_strdup (ally->id);
  series.name = ally->name ? ally->name : ally->sheet->name;
  series.sheet = ally->sheet;
  series.scope = scope;
  series.choices.amounts = NULL;
  series.n_uses = 0;
  return action != NULL && add_attacker (&series, action, toggles, error);
}

gboolean
alea_plan_button (AleaPlan *plan, const AleaRequest *request, const AleaSheet *sheet,
                  AleaScope *scope, GError **error)
{
  const AleaAction *action = request->action;
  g_autoptr (AleaSheet) nobody =
      sheet ? NULL
            : alea_sheet_new ("", request->n_targets > 0 ? request->targets[0].sheet->game
                                                         : alea_game_get_plain ());
  AleaAiming aiming = { request, plan->targets };
  Series series = { request,
                    plan,
                    plan,
                    sheet ? sheet->name : "",
                    sheet ? sheet : nobody,
                    scope,
                    &aiming,
                    request->choices ? *request->choices : (AleaChoices){ .target = (double)NAN } };

  if ((request->needs_every_target && !alea_aiming_read_targets (&aiming, error)) ||
      !add_attacker (&series, action, series.choices.toggles, error))
    return FALSE;
  for (guint i = 0; i < request->n_allies; i++)
    if (!add_ally (series, &request->allies[i], error))
      return FALSE;

  if (plan->steps->len == 0 && (request->is_free || alea_action_rolls_itself (action)))
    return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      _ ("“%s” makes no rolls, as its count is 0"), action->name);

  if (action->count != NULL || action->count_per_level != NULL || action->steps->len > 0 ||
      request->n_allies > 0)
    {
      plan->series = g_strdup (action->name);
      plan->times = MAX (request->times, 1);
    }
  return TRUE;
}
