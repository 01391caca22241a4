#include "sheet/sheet.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "engine/notation/scope.h"
#include "engine/number.h"
#include "engine/rewrite.h"
#include "engine/roll/constant.h"
#include "json/fold.h"

#define QUOTED_LENGTH 80

#define new_list(free_func) g_ptr_array_new_with_free_func ((GDestroyNotify)(free_func))

const char *const alea_rest_names[] = { "short", "long", "never", NULL };
const char *const alea_counter_role_names[] = { "none",     "hit-points", "temporary",
                                                "hit-dice", "rerolls",    NULL };
const char *const alea_damage_effect_names[] = { "resistant", "vulnerable", "immune", NULL };
const char *const alea_save_success_names[] = { "none", "half", "basic", NULL };

AleaNamedValue *
alea_named_value_new (const char *name, const char *formula)
{
  AleaNamedValue *value = g_new0 (AleaNamedValue, 1);

  value->name = g_strdup (name);
  value->formula = g_strdup (formula);
  value->max = ALEA_DEFAULT_PROMPT_MAX;
  return value;
}

void
alea_named_value_free (AleaNamedValue *value)
{
  g_free (value->name);
  g_free (value->formula);
  g_free (value->title);
  g_free (value->group);
  g_strfreev (value->levels);
  g_clear_pointer (&value->original, json_object_unref);
  g_free (value);
}

AleaCounter *
alea_counter_new (const char *name, const char *max, AleaRest reset)
{
  AleaCounter *counter = g_new0 (AleaCounter, 1);

  counter->name = g_strdup (name);
  counter->max = g_strdup (max);
  counter->reset = reset;
  return counter;
}

void
alea_counter_free (AleaCounter *counter)
{
  g_free (counter->name);
  g_free (counter->max);
  g_free (counter->dice);
  g_free (counter->recharge);
  g_clear_pointer (&counter->original, json_object_unref);
  g_free (counter);
}

AleaTableRow *
alea_table_row_new (const char *text)
{
  AleaTableRow *row = g_new0 (AleaTableRow, 1);

  row->text = g_strdup (text);
  row->weight = 1;
  return row;
}

void
alea_table_row_free (AleaTableRow *row)
{
  g_free (row->text);
  g_free (row->range);
  g_clear_pointer (&row->original, json_object_unref);
  g_free (row);
}

static void
clear_cost (AleaCost *cost)
{
  g_free (cost->counter);
  g_free (cost->amount);
}

AleaDamage *
alea_damage_new (const char *formula, const char *type, AleaDamageRole role)
{
  AleaDamage *damage = g_new0 (AleaDamage, 1);

  damage->formula = g_strdup (formula);
  damage->type = g_strdup (type);
  damage->role = role;
  return damage;
}

void
alea_damage_free (AleaDamage *damage)
{
  g_free (damage->formula);
  g_free (damage->crit_formula);
  g_free (damage->per_level);
  g_free (damage->type);
  g_clear_pointer (&damage->original, json_object_unref);
  g_free (damage);
}

AleaDamageChange *
alea_damage_change_new (const char *type, AleaDamageEffect effect, const char *amount)
{
  AleaDamageChange *change = g_new0 (AleaDamageChange, 1);

  change->type = g_strdup (type);
  change->effect = effect;
  change->amount = g_strdup (amount);
  return change;
}

void
alea_damage_change_free (AleaDamageChange *change)
{
  g_free (change->type);
  g_free (change->amount);
  g_clear_pointer (&change->original, json_object_unref);
  g_free (change);
}

AleaActionStep *
alea_action_step_new (const char *action, const char *count)
{
  AleaActionStep *step = g_new0 (AleaActionStep, 1);

  step->action = g_strdup (action);
  step->count = g_strdup (count);
  return step;
}

void
alea_action_step_free (AleaActionStep *step)
{
  g_free (step->action);
  g_free (step->count);
  g_clear_pointer (&step->original, json_object_unref);
  g_free (step);
}

static void
input_free (AleaInputFormula *input)
{
  g_free (input->id);
  g_free (input->formula);
  g_free (input);
}

const char *
alea_inputs_look_up (const GPtrArray *inputs, const char *id)
{
  int place = alea_find_id (inputs, id);

  return place >= 0 ? ((const AleaInputFormula *)inputs->pdata[place])->formula : NULL;
}

char **
alea_inputs_ensure (GPtrArray *inputs, const char *id)
{
  int place = alea_find_id (inputs, id);
  AleaInputFormula *input = place >= 0 ? inputs->pdata[place] : g_new0 (AleaInputFormula, 1);

  if (place < 0)
    {
      input->id = g_strdup (id);
      g_ptr_array_add (inputs, input);
    }
  return &input->formula;
}

AleaOption *
alea_option_new (const char *name, const char *check)
{
  AleaOption *option = g_new0 (AleaOption, 1);

  option->name = g_strdup (name);
  option->check = g_strdup (check);
  option->inputs = new_list (input_free);
  option->damage = new_list (alea_damage_free);
  option->adds = new_list (input_free);
  option->damage_changes = new_list (alea_damage_change_free);
  option->applies_to = ALEA_ALL_KINDS;
  option->ends = ALEA_REST_NEVER;
  return option;
}

void
alea_option_free (AleaOption *option)
{
  g_free (option->name);
  g_free (option->check);
  g_free (option->group);
  clear_cost (&option->cost);
  g_ptr_array_unref (option->inputs);
  g_ptr_array_unref (option->damage);
  g_strfreev (option->only);
  g_ptr_array_unref (option->adds);
  g_free (option->bonus_type);
  g_free (option->amount.min);
  g_free (option->amount.max);
  g_free (option->defense);
  g_ptr_array_unref (option->damage_changes);
  g_free (option->note);
  g_free (option->effect);
  g_clear_pointer (&option->original, json_object_unref);
  g_free (option);
}

gboolean
alea_names_match (const char *one, const char *other)
{
  g_autofree char *first = one && other ? alea_name_fold (one) : NULL;
  g_autofree char *second = first ? alea_name_fold (other) : NULL;

  return first != NULL && strcmp (first, second) == 0;
}

gboolean
alea_option_names (const AleaOption *toggle, const AleaAction *action)
{
  for (GStrv name = toggle->only; name != NULL && *name != NULL; name++)
    if (alea_names_match (*name, action->name) || alea_names_match (*name, action->group))
      return TRUE;
  return FALSE;
}

/* A table has dice to add to, but no damage. */
gboolean
alea_option_applies_to (const AleaOption *toggle, const AleaAction *action)
{
  return (toggle->applies_to & (1U << action->kind)) != 0 &&
         (action->table->len == 0 || toggle->check != NULL) &&
         (toggle->group == NULL || g_strcmp0 (toggle->group, action->group) == 0) &&
         (toggle->only == NULL || alea_option_names (toggle, action));
}

AleaAction *
alea_action_new (const char *name, AleaActionKind kind, const char *check)
{
  AleaAction *action = g_new0 (AleaAction, 1);

  action->name = g_strdup (name);
  action->kind = kind;
  action->check = g_strdup (check);
  action->inputs = new_list (input_free);
  action->damage = new_list (alea_damage_free);
  action->variants = new_list (alea_option_free);
  action->table = new_list (alea_table_row_free);
  action->steps = new_list (alea_action_step_free);
  action->crit_range = ALEA_DEFAULT_CRIT_RANGE;
  action->crit_multiplier = ALEA_DEFAULT_CRIT_MULTIPLIER;
  return action;
}

void
alea_action_free (AleaAction *action)
{
  g_free (action->name);
  g_free (action->check);
  g_free (action->game_check);
  g_ptr_array_unref (action->inputs);
  g_ptr_array_unref (action->damage);
  g_ptr_array_unref (action->variants);
  g_ptr_array_unref (action->table);
  g_free (action->group);
  g_free (action->note);
  g_free (action->target);
  clear_cost (&action->cost);
  g_free (action->count);
  g_ptr_array_unref (action->steps);
  g_free (action->save.action);
  g_free (action->save.dc);
  g_free (action->count_per_level);
  g_free (action->starts);
  g_clear_pointer (&action->original, json_object_unref);
  g_free (action);
}

/* It is a check like any other, to which toggles for checks apply, so only its name tells. A sheet
 * may have been made in another language than the user's. */
static gboolean
is_initiative (const AleaAction *action)
{
  const char *const words[] = { "Initiative", "Iniciativa", _ ("Initiative") };
  g_autofree char *name = action->kind == ALEA_KIND_CHECK ? alea_fold_text (action->name) : NULL;

  for (gsize i = 0; name != NULL && i < G_N_ELEMENTS (words); i++)
    {
      g_autofree char *word = alea_fold_text (words[i]);

      if (strstr (name, word) != NULL)
        return TRUE;
    }
  return FALSE;
}

gboolean
alea_action_has_check (const AleaAction *action)
{
  return action->check != NULL || action->game_check != NULL;
}

gboolean
alea_action_rolls_itself (const AleaAction *action)
{
  return alea_action_has_check (action) || action->damage->len > 0 || action->table->len > 0 ||
         action->save.action != NULL;
}

gboolean
alea_action_takes_shared_target (const AleaAction *action)
{
  return (action->check ? action->kind != ALEA_KIND_OTHER : action->game_check != NULL) &&
         action->target == NULL && action->table->len == 0 && !is_initiative (action);
}

AleaSheet *
alea_sheet_new (const char *name, const AleaGame *game)
{
  AleaSheet *sheet = g_new0 (AleaSheet, 1);

  g_ref_count_init (&sheet->references);
  sheet->name = g_strdup (name);
  sheet->game = game;
  sheet->dialect = ALEA_DIALECT_STANDARD;
  sheet->values = new_list (alea_named_value_free);
  sheet->toggles = new_list (alea_option_free);
  sheet->counters = new_list (alea_counter_free);
  sheet->actions = new_list (alea_action_free);
  sheet->damage_changes = new_list (alea_damage_change_free);
  sheet->veils_rolls = TRUE;
  return sheet;
}

AleaSheet *
alea_sheet_ref (const AleaSheet *sheet)
{
  g_ref_count_inc (&((AleaSheet *)sheet)->references);
  return (AleaSheet *)sheet;
}

void
alea_sheet_unref (AleaSheet *sheet)
{
  if (!g_ref_count_dec (&sheet->references))
    return;

  g_free (sheet->name);
  g_ptr_array_unref (sheet->values);
  g_ptr_array_unref (sheet->toggles);
  g_ptr_array_unref (sheet->counters);
  g_ptr_array_unref (sheet->actions);
  g_free (sheet->color);
  g_free (sheet->defense);
  g_ptr_array_unref (sheet->damage_changes);
  g_free (sheet->note);
  g_clear_pointer (&sheet->original, json_object_unref);
  g_free (sheet);
}

AleaScope *
alea_sheet_new_scope (const AleaSheet *sheet, const GPtrArray *aliases)
{
  AleaScope *scope = alea_scope_new (sheet ? sheet->dialect : ALEA_DIALECT_STANDARD);

  for (guint i = sheet ? sheet->counters->len : 0; i > 0; i--)
    {
      const AleaCounter *counter = sheet->counters->pdata[i - 1];
      g_autofree char *left = g_strdup_printf ("(%s)-%d", counter->max, counter->spent);

      alea_scope_set (scope, counter->name, left);
    }

  /* Backwards, so that of two with one name the first wins, as it does for buttons. */
  for (guint i = sheet ? sheet->values->len : 0; i > 0; i--)
    {
      const AleaNamedValue *value = sheet->values->pdata[i - 1];

      alea_scope_set (scope, value->name, value->formula);
    }
  alea_scope_set_aliases (scope, aliases);
  return scope;
}

const AleaGameCheck *
alea_sheet_get_thrower_of (const AleaSheet *sheet, const AleaAction *action)
{
  int place = action->game_check ? alea_find_id (sheet->game->checks, action->game_check) : -1;
  const AleaGameCheck *check = place >= 0 ? sheet->game->checks->pdata[place] : NULL;

  return check != NULL && !check->judges_formula ? check : NULL;
}

const AleaInput *
alea_sheet_find_fed_input (const AleaSheet *sheet, const AleaAction *action, AleaFeed feed)
{
  const AleaGameCheck *check = alea_sheet_get_thrower_of (sheet, action);

  for (guint i = 0; check != NULL && i < check->inputs->len; i++)
    {
      const AleaInput *input = check->inputs->pdata[i];

      if (input->feed == feed && alea_inputs_look_up (action->inputs, input->id) == NULL)
        return input;
    }
  return NULL;
}

AleaDialect
alea_sheet_get_dialect_of (const AleaSheet *sheet, const AleaAction *action)
{
  return action->dialect == ALEA_DIALECT_AUTO ? sheet->dialect : action->dialect;
}

static void
widen_dialect (AleaDialect *dialect, const char *text, AleaScope *scope)
{
  g_autoptr (AleaFormula) formula =
      text ? alea_formula_parse (text, ALEA_DIALECT_AUTO, scope, NULL) : NULL;

  if (formula != NULL)
    *dialect = MAX (*dialect, alea_formula_get_dialect (formula));
}

AleaDialect
alea_action_detect_dialect (const AleaAction *action, AleaScope *scope)
{
  AleaDialect dialect = ALEA_DIALECT_STANDARD;

  widen_dialect (&dialect, action->check, scope);
  for (guint i = 0; i < action->damage->len; i++)
    {
      widen_dialect (&dialect, ((const AleaDamage *)action->damage->pdata[i])->formula, scope);
      widen_dialect (&dialect, ((const AleaDamage *)action->damage->pdata[i])->crit_formula, scope);
    }
  return dialect;
}

AleaFormula *
alea_read_filled_formula (const char *text, AleaDialect dialect, AleaScope *scope, GError **error)
{
  g_autoptr (AleaFormula) parsed = alea_formula_parse (text, dialect, scope, error);
  AleaFormula *formula = parsed ? alea_formula_simplify (parsed, error) : NULL;
  g_autofree char *quoted = NULL;

  if (formula != NULL)
    return formula;

  quoted = g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), QUOTED_LENGTH));
  /* Translators: a formula, or the name of a table, then another error message. */
  g_prefix_error (error, _ ("In “%s”: "), quoted);
  return NULL;
}

gboolean
alea_sheet_compute (const AleaSheet *sheet, AleaScope *scope, const char *formula, int *number,
                    GError **error)
{
  g_autoptr (AleaFormula) parsed = alea_formula_parse (formula, sheet->dialect, scope, error);
  const AleaNode *node = parsed ? alea_formula_get_expression (parsed) : NULL;
  double exact = (double)NAN;

  if (parsed == NULL ||
      (node != NULL && node->is_constant && !alea_node_compute (node, &exact, error)))
    return FALSE;
  if (!alea_is_whole (alea_snap (exact)) || fabs (exact) > ALEA_MAX_SHEET_NUMBER)
    return alea_fail (error, ALEA_ERROR_MATH, ALEA_NO_SPAN,
                      _ ("“%s” must come to a whole number of at most nine digits, without dice"),
                      formula);

  *number = (int)alea_snap (exact);
  return TRUE;
}

/* Every named part of a sheet starts with its name. */
const char *
alea_name_of (gconstpointer item)
{
  return *(const char *const *)item;
}

static gpointer
find_ignoring_case (const GPtrArray *items, const char *name, gconstpointer except)
{
  g_autofree char *wanted = alea_name_fold (name);

  for (guint i = 0; i < items->len; i++)
    {
      g_autofree char *candidate = alea_name_fold (alea_name_of (items->pdata[i]));

      if (items->pdata[i] != except && strcmp (candidate, wanted) == 0)
        return items->pdata[i];
    }
  return NULL;
}

gpointer
alea_find_by_name (const GPtrArray *items, const char *name)
{
  for (guint i = 0; i < items->len; i++)
    if (strcmp (alea_name_of (items->pdata[i]), name) == 0)
      return items->pdata[i];
  return find_ignoring_case (items, name, NULL);
}

const AleaAction *
alea_sheet_find_action (const AleaSheet *sheet, const char *name, GError **error)
{
  const AleaAction *action = alea_find_by_name (sheet->actions, name);

  if (action == NULL)
    alea_set_error (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN, _ ("“%s” has no button named “%s”"),
                    sheet->name, name);
  return action;
}

const AleaAction *
alea_sheet_get_lead_of (const AleaSheet *sheet, const AleaAction *action)
{
  for (guint depth = 0; depth < ALEA_MAX_STEP_DEPTH && !alea_action_rolls_itself (action); depth++)
    {
      const AleaAction *next = NULL;

      for (guint i = 0; next == NULL && i < action->steps->len; i++)
        {
          const char *name = ((const AleaActionStep *)action->steps->pdata[i])->action;

          next = name ? alea_find_by_name (sheet->actions, name) : NULL;
          if (next != NULL && !alea_action_rolls_itself (next) && next->steps->len == 0)
            next = NULL;
        }
      if (next == NULL)
        break;
      action = next;
    }
  return action;
}

const char *
alea_check_name (const GPtrArray *items, gconstpointer item, const char *name)
{
  g_autofree char *folded = alea_name_fold (name);

  if (folded[0] == '\0')
    return _ ("A name is needed");
  return find_ignoring_case (items, name, item) ? _ ("This name is already in use") : NULL;
}
