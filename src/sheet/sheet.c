#include "sheet/sheet.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/notation/scope.h"

#define new_list(free_func) g_ptr_array_new_with_free_func ((GDestroyNotify)(free_func))

AleaNamedValue *
alea_named_value_new (const char *name, const char *formula)
{
  AleaNamedValue *value = g_new0 (AleaNamedValue, 1);

  value->name = g_strdup (name);
  value->formula = g_strdup (formula);
  return value;
}

void
alea_named_value_free (AleaNamedValue *value)
{
  g_free (value->name);
  g_free (value->formula);
  g_clear_pointer (&value->original, json_object_unref);
  g_free (value);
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
  g_free (damage->type);
  g_clear_pointer (&damage->original, json_object_unref);
  g_free (damage);
}

AleaOption *
alea_option_new (const char *name, const char *check)
{
  AleaOption *option = g_new0 (AleaOption, 1);

  option->name = g_strdup (name);
  option->check = g_strdup (check);
  option->damage = new_list (alea_damage_free);
  option->applies_to = ALEA_ALL_KINDS;
  return option;
}

void
alea_option_free (AleaOption *option)
{
  g_free (option->name);
  g_free (option->check);
  g_ptr_array_unref (option->damage);
  g_clear_pointer (&option->original, json_object_unref);
  g_free (option);
}

gboolean
alea_option_applies_to (const AleaOption *toggle, const AleaAction *action)
{
  return (toggle->applies_to & (1U << action->kind)) != 0;
}

AleaAction *
alea_action_new (const char *name, AleaActionKind kind, const char *check)
{
  AleaAction *action = g_new0 (AleaAction, 1);

  action->name = g_strdup (name);
  action->kind = kind;
  action->check = g_strdup (check);
  action->damage = new_list (alea_damage_free);
  action->variants = new_list (alea_option_free);
  action->crit_range = ALEA_DEFAULT_CRIT_RANGE;
  action->crit_multiplier = ALEA_DEFAULT_CRIT_MULTIPLIER;
  return action;
}

void
alea_action_free (AleaAction *action)
{
  g_free (action->name);
  g_free (action->check);
  g_ptr_array_unref (action->damage);
  g_ptr_array_unref (action->variants);
  g_clear_pointer (&action->original, json_object_unref);
  g_free (action);
}

AleaSheet *
alea_sheet_new (const char *name, const AleaRules *rules)
{
  AleaSheet *sheet = g_new0 (AleaSheet, 1);

  sheet->name = g_strdup (name);
  sheet->rules = rules;
  sheet->dialect = ALEA_DIALECT_STANDARD;
  sheet->values = new_list (alea_named_value_free);
  sheet->toggles = new_list (alea_option_free);
  sheet->actions = new_list (alea_action_free);
  return sheet;
}

void
alea_sheet_free (AleaSheet *sheet)
{
  g_free (sheet->name);
  g_ptr_array_unref (sheet->values);
  g_ptr_array_unref (sheet->toggles);
  g_ptr_array_unref (sheet->actions);
  g_clear_pointer (&sheet->original, json_object_unref);
  g_free (sheet);
}

AleaScope *
alea_sheet_new_scope (const AleaSheet *sheet, const GPtrArray *aliases)
{
  AleaScope *scope = alea_scope_new (sheet ? sheet->dialect : ALEA_DIALECT_STANDARD);

  /* Backwards, so that of two with one name the first wins, as it does for buttons. */
  for (guint i = sheet ? sheet->values->len : 0; i > 0; i--)
    {
      const AleaNamedValue *value = sheet->values->pdata[i - 1];

      alea_scope_set (scope, value->name, value->formula);
    }
  alea_scope_set_aliases (scope, aliases);
  return scope;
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

/* Every named part of a sheet starts with its name. */
static const char *
name_of (gconstpointer item)
{
  return *(const char *const *)item;
}

static gpointer
find_ignoring_case (const GPtrArray *items, const char *name, gconstpointer except)
{
  g_autofree char *wanted = alea_name_fold (name);

  for (guint i = 0; i < items->len; i++)
    {
      g_autofree char *candidate = alea_name_fold (name_of (items->pdata[i]));

      if (items->pdata[i] != except && strcmp (candidate, wanted) == 0)
        return items->pdata[i];
    }
  return NULL;
}

gpointer
alea_find_by_name (const GPtrArray *items, const char *name)
{
  for (guint i = 0; i < items->len; i++)
    if (strcmp (name_of (items->pdata[i]), name) == 0)
      return items->pdata[i];
  return find_ignoring_case (items, name, NULL);
}

const char *
alea_check_name (const GPtrArray *items, gconstpointer item, const char *name)
{
  g_autofree char *folded = alea_name_fold (name);

  if (folded[0] == '\0')
    return _ ("A name is needed");
  return find_ignoring_case (items, name, item) ? _ ("This name is already in use") : NULL;
}
