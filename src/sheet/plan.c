#include "sheet/plan.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/notation/dialect.h"
#include "engine/rewrite.h"

/* The formulas of one action are all rolled at once, so their number bounds its time. */
#define MAX_DAMAGE_PARTS 64

#define QUOTED_LENGTH 80

static void
planned_damage_free (gpointer data)
{
  AleaPlannedDamage *part = data;

  alea_formula_unref (part->formula);
  alea_formula_unref (part->crit_formula);
  g_free (part->type);
  g_free (part);
}

void
alea_plan_free (AleaPlan *plan)
{
  g_free (plan->sheet);
  g_free (plan->action);
  alea_choices_clear (&plan->choices);
  alea_formula_unref (plan->check);
  g_ptr_array_unref (plan->damage);
  g_free (plan);
}

static AleaFormula *
read_formula (const char *text, AleaDialect dialect, AleaScope *scope, GError **error)
{
  g_autoptr (AleaFormula) parsed = alea_formula_parse (text, dialect, scope, error);
  AleaFormula *formula = parsed ? alea_formula_simplify (parsed, error) : NULL;
  g_autofree char *quoted = NULL;

  if (formula != NULL)
    return formula;

  quoted = g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), QUOTED_LENGTH));
  /* Translators: a formula, then another error message. */
  g_prefix_error (error, _ ("In “%s”: "), quoted);
  return NULL;
}

/* Takes @rewritten, which is NULL after a failure, as the plan's check. */
static gboolean
replace_check (AleaPlan *plan, AleaFormula *rewritten)
{
  alea_formula_unref (plan->check);
  plan->check = rewritten;
  return rewritten != NULL;
}

static gboolean
add_to_check (AleaPlan *plan, const char *text, AleaDialect dialect, AleaScope *scope,
              GError **error)
{
  g_autoptr (AleaFormula) bonus = NULL;

  if (plan->check == NULL || text == NULL)
    return TRUE;

  /* A bonus is often written with its sign, which not every notation allows. */
  bonus = read_formula (text + (text[0] == '+'), dialect, scope, error);
  return bonus != NULL && replace_check (plan, alea_formula_add (plan->check, bonus, error)) &&
         replace_check (plan, alea_formula_simplify (plan->check, error));
}

static gboolean
add_damage (AleaPlan *plan, const GPtrArray *parts, AleaDialect dialect, AleaScope *scope,
            GError **error)
{
  if (plan->damage->len + parts->len > MAX_DAMAGE_PARTS)
    return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      _ ("An action can have at most %d parts of damage"), MAX_DAMAGE_PARTS);

  for (guint i = 0; i < parts->len; i++)
    {
      const AleaDamage *damage = parts->pdata[i];
      AleaPlannedDamage *part = g_new0 (AleaPlannedDamage, 1);

      g_ptr_array_add (plan->damage, part);
      part->type = g_strdup (damage->type);
      part->role = damage->role;
      if ((part->formula = read_formula (damage->formula, dialect, scope, error)) == NULL)
        return FALSE;
      if (damage->crit_formula != NULL &&
          (part->crit_formula = read_formula (damage->crit_formula, dialect, scope, error)) == NULL)
        return FALSE;
    }
  return TRUE;
}

static gboolean
apply_edge (AleaPlan *plan, AleaEdge edge, GError **error)
{
  g_autoptr (AleaFormula) before = NULL;

  if (plan->check == NULL || edge == ALEA_EDGE_NONE)
    return TRUE;

  before = alea_formula_ref (plan->check);
  if (!replace_check (plan,
                      alea_formula_add_second_d20 (before, edge == ALEA_EDGE_ADVANTAGE, error)))
    return FALSE;
  if (!g_str_equal (before->text, plan->check->text))
    plan->choices.edge = edge;
  return TRUE;
}

/* Toggles apply in the sheet's order, and each once. */
static gboolean
apply_toggles (AleaPlan *plan, const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
               GStrv names, GError **error)
{
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  g_autoptr (GStrvBuilder) applied = g_strv_builder_new ();

  for (; names != NULL && *names != NULL; names++)
    {
      AleaOption *toggle = alea_find_by_name (sheet->toggles, *names);

      if (toggle == NULL)
        return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                          _ ("“%s” has no toggle named “%s”"), sheet->name, *names);
      g_ptr_array_add (chosen, toggle);
    }

  for (guint i = 0; i < sheet->toggles->len; i++)
    {
      const AleaOption *toggle = sheet->toggles->pdata[i];

      if (!g_ptr_array_find (chosen, toggle, NULL) || !alea_option_applies_to (toggle, action))
        continue;
      if (!add_to_check (plan, toggle->check, sheet->dialect, scope, error) ||
          !add_damage (plan, toggle->damage, sheet->dialect, scope, error))
        return FALSE;
      if ((toggle->check != NULL && plan->check != NULL) || toggle->damage->len > 0)
        g_strv_builder_add (applied, toggle->name);
    }

  plan->choices.toggles = g_strv_builder_end (applied);
  return TRUE;
}

static gboolean
fill_in (AleaPlan *plan, const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
         const AleaChoices *choices, GError **error)
{
  const AleaOption *variant =
      choices->variant ? alea_find_by_name (action->variants, choices->variant) : NULL;
  AleaDialect dialect = alea_sheet_get_dialect_of (sheet, action);

  if (choices->variant != NULL && variant == NULL)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("“%s” has no variant named “%s”"), action->name, choices->variant);
  if (action->check != NULL &&
      (plan->check = read_formula (action->check, dialect, scope, error)) == NULL)
    return FALSE;

  plan->choices.variant = variant ? g_strdup (variant->name) : NULL;
  plan->choices.target = plan->check ? choices->target : (double)NAN;
  if (!apply_edge (plan, choices->edge, error) ||
      !add_to_check (plan, variant ? variant->check : NULL, dialect, scope, error))
    return FALSE;
  if (!add_damage (plan, variant && variant->damage->len > 0 ? variant->damage : action->damage,
                   dialect, scope, error) ||
      !apply_toggles (plan, sheet, scope, action, choices->toggles, error))
    return FALSE;

  if (plan->check == NULL && plan->damage->len == 0)
    return alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("“%s” has neither a roll nor damage"), action->name);
  return TRUE;
}

AleaPlan *
alea_plan_new (const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
               const AleaChoices *choices, GError **error)
{
  g_autoptr (AleaPlan) plan = g_new0 (AleaPlan, 1);
  const AleaChoices no_choices = { .target = (double)NAN };

  plan->sheet = g_strdup (sheet->name);
  plan->action = g_strdup (action->name);
  plan->rules = sheet->rules;
  plan->kind = action->kind;
  plan->crit_range = action->crit_range;
  plan->crit_multiplier = action->crit_multiplier;
  plan->damage = g_ptr_array_new_with_free_func (planned_damage_free);

  return fill_in (plan, sheet, scope, action, choices ? choices : &no_choices, error)
             ? g_steal_pointer (&plan)
             : NULL;
}

char *
alea_plan_dup_damage_notation (const AleaPlan *plan)
{
  g_autoptr (AleaFormula) sum = NULL;

  for (guint i = 0; i < plan->damage->len; i++)
    {
      const AleaPlannedDamage *part = plan->damage->pdata[i];
      g_autoptr (AleaFormula) before = NULL;

      if (part->role == ALEA_ROLE_CRIT_ONLY)
        continue;
      before = g_steal_pointer (&sum);
      if (before != NULL && alea_formula_get_expression (before) == NULL)
        return NULL;
      if ((sum = before ? alea_formula_add (before, part->formula, NULL)
                        : alea_formula_ref (part->formula)) == NULL)
        return NULL;
    }
  return sum ? alea_formula_dup_unambiguous_text (sum) : NULL;
}

char *
alea_plan_describe_damage (const AleaPlan *plan)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < plan->damage->len; i++)
    {
      const AleaPlannedDamage *part = plan->damage->pdata[i];

      if (part->role != ALEA_ROLE_CRIT_ONLY)
        g_string_append_printf (text, "%s%s%s%s", text->len > 0 ? " + " : "", part->formula->text,
                                part->type ? " " : "", part->type ? part->type : "");
    }
  return g_string_free (text, text->len == 0);
}
