#include "play/turns.h"

#include "play/quick-roll.h"
#include "sheet/active.h"
#include "sheet/counters.h"
#include "sheet/sheet-json.h"
#include "sheet/toggles.h"

AleaAction *
alea_sheet_dup_initiative (const AleaSheet *sheet)
{
  const AleaCombatRules *rules = &sheet->game->combat;
  AleaNames common = alea_game_get_plain ()->combat.initiative_action;
  const AleaAction *action = alea_sheet_find_named_action (sheet, common);
  g_autoptr (AleaScope) scope = NULL;
  g_autoptr (AleaFormula) formula = NULL;

  if (rules->initiative_formula != NULL)
    {
      scope = alea_sheet_new_active_scope (sheet, NULL);
      formula = alea_formula_parse (rules->initiative_formula, ALEA_DIALECT_STANDARD, scope, NULL);
    }
  if (formula != NULL)
    {
      AleaAction *made = alea_action_new (common[0], ALEA_KIND_OTHER, rules->initiative_formula);

      made->dialect = ALEA_DIALECT_STANDARD;
      return made;
    }

  if (action == NULL)
    action = alea_sheet_find_named_action (sheet, rules->initiative_action);
  return action ? alea_action_copy (action) : NULL;
}

static void
recharge_free (gpointer data)
{
  AleaRecharge *recharge = data;

  g_free (recharge->counter);
  g_free (recharge->working);
  g_free (recharge);
}

static AleaRecharge *
roll_recharge (AleaCounter *counter, const AleaSheet *sheet, AleaSource *source)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_active_scope (sheet, NULL);
  g_autoptr (GError) error = NULL;
  g_auto (AleaQuickRoll) roll = { 0 };
  AleaRecharge *recharge = g_new (AleaRecharge, 1);

  alea_quick_roll (&roll, counter->recharge, sheet->dialect, scope, source, &error);
  *recharge = (AleaRecharge){ g_strdup (counter->name),
                              g_strdup (error          ? error->message
                                        : roll.working ? roll.working
                                                       : roll.notation),
                              roll.total != 0 };
  if (recharge->is_refilled)
    counter->spent = 0;
  return recharge;
}

GPtrArray *
alea_sheet_start_turn (AleaSheet *sheet, AleaSource *source)
{
  GPtrArray *recharges = g_ptr_array_new_with_free_func (recharge_free);

  for (guint i = 0; i < sheet->counters->len; i++)
    {
      AleaCounter *counter = sheet->counters->pdata[i];

      if (counter->recharge != NULL && counter->spent > 0)
        g_ptr_array_add (recharges, roll_recharge (counter, sheet, source));
    }
  return recharges;
}

gboolean
alea_sheet_has_timed_effects (const AleaSheet *sheet)
{
  for (guint i = 0; i < sheet->toggles->len; i++)
    if (alea_toggle_is_running_out (sheet->toggles->pdata[i]))
      return TRUE;
  return FALSE;
}

/* Each tells whether the toggle lasts. */
static gboolean
count_round (AleaOption *toggle)
{
  if (toggle->rounds == 0 && toggle->rounds_left == 0)
    return TRUE;
  /* One that a file has on may have no count yet. */
  toggle->rounds_left = (toggle->rounds_left > 0 ? toggle->rounds_left : toggle->rounds) - 1;
  return toggle->rounds_left > 0;
}

static gboolean
fade (AleaOption *toggle, const AleaSheet *sheet)
{
  g_autoptr (AleaScope) scope = toggle->fades ? alea_sheet_new_scope (sheet, NULL) : NULL;
  AleaAmountRange range;

  if (!toggle->fades)
    return TRUE;
  if (toggle->amount.max == NULL || !alea_toggle_read_amount (toggle, sheet, scope, &range, NULL) ||
      range.chosen <= MAX (range.min, 1))
    return FALSE;
  toggle->amount.chosen = range.chosen - 1;
  return TRUE;
}

GStrv
alea_sheet_end_turn (AleaSheet *sheet)
{
  g_autoptr (GStrvBuilder) ended = g_strv_builder_new ();

  for (guint i = 0; i < sheet->toggles->len; i++)
    {
      AleaOption *toggle = sheet->toggles->pdata[i];

      if (!alea_toggle_is_running_out (toggle) || (count_round (toggle) && fade (toggle, sheet)))
        continue;
      alea_toggle_end (toggle);
      g_strv_builder_add (ended, toggle->name);
    }
  return g_strv_builder_end (ended);
}
