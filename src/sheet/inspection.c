#include "sheet/inspection.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/formula.h"
#include "sheet/active.h"

/* Of all formulas with their values filled in. A user's game is inspected at every start. */
#define MAX_WEIGHT 500000

typedef struct
{
  const AleaSheet *sheet;
  AleaScope *scope;
  AleaDialect dialect;
  double *weight;
  GError **error;
} Inspection;

typedef gboolean (*Inspector) (Inspection inspection, gconstpointer item);

static gboolean
blame (Inspection inspection, const char *field)
{
  g_prefix_error (inspection.error, "%s: ", field);
  return FALSE;
}

static gboolean
inspect_each (Inspection inspection, const char *field, const GPtrArray *items, Inspector inspect)
{
  for (guint i = 0; i < items->len; i++)
    if (!inspect (inspection, items->pdata[i]))
      {
        g_prefix_error (inspection.error, "%s.%u.", field, i + 1);
        return FALSE;
      }
  return TRUE;
}

static gboolean
weigh (Inspection inspection, const char *text, AleaDialect dialect)
{
  g_autoptr (AleaFormula) formula = alea_formula_parse (text, dialect, inspection.scope, NULL);

  *inspection.weight += formula ? (double)formula->root->weight : 0;
  return *inspection.weight <= MAX_WEIGHT ||
         alea_fail (inspection.error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                    _ ("With their values filled in, the formulas have more than %d parts in all"),
                    MAX_WEIGHT);
}

static gboolean
compute (Inspection inspection, const char *text, int *number)
{
  return weigh (inspection, text, inspection.sheet->dialect) &&
         alea_sheet_compute (inspection.sheet, inspection.scope, text, number, inspection.error);
}

static gboolean
inspect_formula (Inspection inspection, const char *field, const char *text)
{
  g_autoptr (AleaFormula) formula = NULL;

  if (text != NULL && weigh (inspection, text, inspection.dialect))
    formula =
        alea_read_filled_formula (text, inspection.dialect, inspection.scope, inspection.error);
  return text == NULL || formula != NULL || blame (inspection, field);
}

static gboolean
inspect_number (Inspection inspection, const char *field, const char *text)
{
  return text == NULL || compute (inspection, text, &(int){ 0 }) || blame (inspection, field);
}

static gboolean
inspect_cost (Inspection inspection, const AleaCost *cost)
{
  /* A name with a value in it is settled at the roll. */
  if (cost->counter == NULL || strpbrk (cost->counter, "@$") != NULL ||
      alea_find_by_name (inspection.sheet->counters, cost->counter) != NULL)
    return inspect_number (inspection, "cost", cost->amount);

  alea_set_error (inspection.error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                  _ ("There is no counter named “%s”"), cost->counter);
  return blame (inspection, "spends");
}

/* Without a @check they are added to a button's, so only their formulas can be wrong. */
static gboolean
inspect_inputs (Inspection inspection, const GPtrArray *inputs, const AleaGameCheck *check)
{
  for (guint i = 0; i < inputs->len; i++)
    {
      const AleaInputFormula *input = inputs->pdata[i];
      int number;

      if (input->formula != NULL &&
          (!compute (inspection, input->formula, &number) ||
           (check != NULL && !alea_check_set_input (check, &(AleaInputs){ { 0 } }, input->id,
                                                    number, inspection.error))))
        {
          g_prefix_error (inspection.error, "inputs.%s: ", input->id);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
inspect_value (Inspection inspection, gconstpointer item)
{
  return inspect_formula (inspection, "formula", ((const AleaNamedValue *)item)->formula);
}

static gboolean
inspect_counter (Inspection inspection, gconstpointer item)
{
  const AleaCounter *counter = item;

  return inspect_number (inspection, "max", counter->max) &&
         inspect_formula (inspection, "dice", counter->dice) &&
         inspect_formula (inspection, "recharge", counter->recharge);
}

static gboolean
inspect_damage (Inspection inspection, gconstpointer item)
{
  const AleaDamage *damage = item;

  return inspect_formula (inspection, "formula", damage->formula) &&
         inspect_formula (inspection, "crit_formula", damage->crit_formula) &&
         inspect_formula (inspection, "per_level", damage->per_level);
}

static gboolean
inspect_option (Inspection inspection, gconstpointer item)
{
  const AleaOption *option = item;

  return inspect_formula (inspection, "check", option->check) &&
         inspect_inputs (inspection, option->inputs, NULL) &&
         inspect_each (inspection, "damage", option->damage, inspect_damage) &&
         inspect_cost (inspection, &option->cost);
}

static gboolean
inspect_damage_change (Inspection inspection, gconstpointer item)
{
  return inspect_number (inspection, "amount", ((const AleaDamageChange *)item)->amount);
}

static gboolean
inspect_addition (Inspection inspection, gconstpointer item)
{
  const AleaInputFormula *addition = item;

  if (addition->formula == NULL ||
      alea_find_by_name (inspection.sheet->values, addition->id) != NULL)
    return inspect_formula (inspection, addition->id, addition->formula);

  alea_set_error (inspection.error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                  _ ("There is no value named “%s”"), addition->id);
  return blame (inspection, addition->id);
}

static gboolean
inspect_toggle (Inspection inspection, gconstpointer item)
{
  const AleaOption *toggle = item;
  g_autoptr (AleaScope) scope = NULL;

  if (!inspect_number (inspection, "amount.min", toggle->amount.min) ||
      !inspect_number (inspection, "amount.max", toggle->amount.max))
    return FALSE;
  if (toggle->amount.max != NULL)
    alea_scope_set (inspection.scope = scope = alea_sheet_new_scope (inspection.sheet, NULL),
                    ALEA_AMOUNT_NAME, toggle->amount.min ? toggle->amount.min : "1");

  return inspect_option (inspection, toggle) &&
         inspect_number (inspection, "defense", toggle->defense) &&
         inspect_each (inspection, "adds", toggle->adds, inspect_addition) &&
         inspect_each (inspection, "damage_changes", toggle->damage_changes, inspect_damage_change);
}

static gboolean
inspect_step (Inspection inspection, gconstpointer item)
{
  const AleaActionStep *step = item;

  return (step->action == NULL ||
          alea_sheet_find_action (inspection.sheet, step->action, inspection.error) != NULL ||
          blame (inspection, "action")) &&
         inspect_number (inspection, "count", step->count);
}

static gboolean
refuse_start (Inspection inspection, const char *name)
{
  alea_set_error (inspection.error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                  _ ("“%s” has no effect named “%s”"), inspection.sheet->name, name);
  return blame (inspection, "starts");
}

static gboolean
inspect_action (Inspection inspection, gconstpointer item)
{
  const AleaAction *action = item;
  const AleaGameCheck *check = NULL;
  g_autoptr (AleaScope) casting = NULL;

  if (action->game_check != NULL &&
      (check = alea_game_find_check (inspection.sheet->game, action->game_check,
                                     inspection.error)) == NULL)
    return blame (inspection, "game_check");

  inspection.dialect = alea_sheet_get_dialect_of (inspection.sheet, action);
  if (action->level > 0)
    alea_scope_set_slot (inspection.scope = casting = alea_sheet_new_scope (inspection.sheet, NULL),
                         action->level);
  return inspect_formula (inspection, "check", action->check) &&
         inspect_number (inspection, "target", action->target) &&
         inspect_inputs (inspection, action->inputs, check) &&
         inspect_each (inspection, "damage", action->damage, inspect_damage) &&
         inspect_each (inspection, "variants", action->variants, inspect_option) &&
         inspect_number (inspection, "count", action->count) &&
         inspect_number (inspection, "count_per_level", action->count_per_level) &&
         inspect_number (inspection, "save.dc", action->save.dc) &&
         inspect_each (inspection, "steps", action->steps, inspect_step) &&
         (action->starts == NULL ||
          alea_find_by_name (inspection.sheet->toggles, action->starts) != NULL ||
          refuse_start (inspection, action->starts)) &&
         inspect_cost (inspection, &action->cost);
}

gboolean
alea_action_inspect (const AleaAction *action, const AleaSheet *sheet, GError **error)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);

  return inspect_action ((Inspection){ sheet, scope, sheet->dialect, &(double){ 0 }, error },
                         action);
}

gboolean
alea_sheet_inspect (const AleaSheet *sheet, GError **error)
{
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (sheet, NULL);
  Inspection inspection = { sheet, scope, sheet->dialect, &(double){ 0 }, error };

  return inspect_each (inspection, "values", sheet->values, inspect_value) &&
         inspect_each (inspection, "counters", sheet->counters, inspect_counter) &&
         inspect_each (inspection, "toggles", sheet->toggles, inspect_toggle) &&
         inspect_number (inspection, "defense", sheet->defense) &&
         inspect_each (inspection, "damage_changes", sheet->damage_changes,
                       inspect_damage_change) &&
         inspect_each (inspection, "actions", sheet->actions, inspect_action);
}
