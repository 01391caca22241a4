#include "sheet/plan.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/notation/dialect.h"
#include "engine/rewrite.h"

/* The formulas of one action are all rolled at once, so their number bounds its time. */
#define MAX_DAMAGE_PARTS 64

static void
planned_damage_free (gpointer data)
{
  AleaPlannedDamage *part = data;

  alea_formula_unref (part->formula);
  alea_formula_unref (part->crit_formula);
  g_free (part->type);
  g_free (part);
}

static AleaPlan *
start_plan (const char *sheet, const char *action, const AleaRules *rules, AleaActionKind kind)
{
  AleaPlan *plan = g_new0 (AleaPlan, 1);

  plan->sheet = g_strdup (sheet);
  plan->action = g_strdup (action);
  plan->rules = rules;
  plan->kind = kind;
  plan->choices.target = (double)NAN;
  plan->damage = g_ptr_array_new_with_free_func (planned_damage_free);
  return plan;
}

void
alea_plan_free (AleaPlan *plan)
{
  g_free (plan->sheet);
  g_free (plan->action);
  alea_choices_clear (&plan->choices);
  alea_formula_unref (plan->check);
  g_ptr_array_unref (plan->damage);
  g_clear_pointer (&plan->tables, alea_tables_free);
  g_free (plan);
}

/* Takes @rewritten, which is NULL after a failure, in place of *@formula. */
static gboolean
replace (AleaFormula **formula, AleaFormula *rewritten)
{
  alea_formula_unref (*formula);
  *formula = rewritten;
  return rewritten != NULL;
}

/* A @text of NULL leaves *@formula alone. */
static gboolean
read_into (AleaFormula **formula, const char *text, AleaDialect dialect, AleaScope *scope,
           GError **error)
{
  return text == NULL || replace (formula, alea_read_filled_formula (text, dialect, scope, error));
}

/* A bonus is often written with its sign, which not every notation allows. */
static const char *
skip_plus (const char *text)
{
  return text ? text + (text[0] == '+') : NULL;
}

static gboolean
add_to_check (AleaPlan *plan, AleaFormula *bonus, GError **error)
{
  return plan->check == NULL || bonus == NULL ||
         (replace (&plan->check, alea_formula_add (plan->check, bonus, error)) &&
          replace (&plan->check, alea_formula_simplify (plan->check, error)));
}

static AleaPlannedDamage *
add_part (AleaPlan *plan, const char *type, AleaDamageRole role, GError **error)
{
  AleaPlannedDamage *part;

  if (plan->damage->len == MAX_DAMAGE_PARTS)
    {
      alea_set_error (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      _ ("An action can have at most %d parts of damage"), MAX_DAMAGE_PARTS);
      return NULL;
    }

  part = g_new (AleaPlannedDamage, 1);
  *part = (AleaPlannedDamage){ .type = g_strdup (type), .role = role };
  g_ptr_array_add (plan->damage, part);
  return part;
}

static gboolean
add_damage (AleaPlan *plan, const AleaDamage *damage, AleaDialect dialect, AleaScope *scope,
            GError **error)
{
  AleaPlannedDamage *part = add_part (plan, damage->type, damage->role, error);

  return part != NULL && read_into (&part->formula, damage->formula, dialect, scope, error) &&
         read_into (&part->crit_formula, damage->crit_formula, dialect, scope, error);
}

static gboolean
add_all_damage (AleaPlan *plan, const GPtrArray *parts, AleaDialect dialect, AleaScope *scope,
                GError **error)
{
  for (guint i = 0; i < parts->len; i++)
    if (!add_damage (plan, parts->pdata[i], dialect, scope, error))
      return FALSE;
  return TRUE;
}

static AleaPlannedDamage *
find_part (const AleaPlan *plan, AleaDamageRole role)
{
  for (guint i = 0; i < plan->damage->len; i++)
    if (((AleaPlannedDamage *)plan->damage->pdata[i])->role == role)
      return plan->damage->pdata[i];
  return NULL;
}

static gboolean
add_critical_dice (AleaPlan *plan, int count, int sides, char *type, GError **error)
{
  g_autofree char *dice = g_strdup_printf ("%dd%d", count, sides);

  return sides == 0 ||
         add_damage (plan,
                     &(AleaDamage){ .formula = dice, .type = type, .role = ALEA_ROLE_CRIT_ONLY },
                     ALEA_DIALECT_STANDARD, NULL, error);
}

/* What the game and the weapon's traits add to a critical hit. */
static gboolean
add_critical_parts (AleaPlan *plan, const AleaAction *action, GError **error)
{
  AleaPlannedDamage *weapon = find_part (plan, ALEA_ROLE_WEAPON);
  int n_dice;

  if (plan->damage->len == 0)
    return TRUE;

  weapon = weapon ? weapon : plan->damage->pdata[0];
  if (plan->rules->critical_die > 0 && plan->kind == ALEA_KIND_ATTACK &&
      find_part (plan, ALEA_ROLE_CRIT_ONLY) == NULL)
    return add_critical_dice (plan, 1, plan->rules->critical_die, weapon->type, error);
  if (!plan->rules->has_critical_traits)
    return TRUE;

  if (action->fatal > 0 &&
      !replace (&weapon->crit_formula,
                alea_formula_resize_first_dice (weapon->crit_formula ? weapon->crit_formula
                                                                     : weapon->formula,
                                                (guint)action->fatal, error)))
    return FALSE;

  /* A deadly weapon adds one die fewer than it has, and from one to three. */
  n_dice = (int)CLAMP (alea_formula_count_first_dice (weapon->formula) - 1, 1, 3);
  return add_critical_dice (plan, 1, action->fatal, weapon->type, error) &&
         add_critical_dice (plan, n_dice, action->deadly, weapon->type, error);
}

/* Turns what is written into what the game rolls. Doing it twice changes nothing. */
static gboolean
prepare (AleaPlan *plan, GError **error)
{
  const AleaRules *rules = plan->rules;

  if (plan->kind == ALEA_KIND_OTHER)
    return TRUE;
  if (rules->prepare_check && plan->check &&
      !replace (&plan->check,
                rules->prepare_check (plan->check, plan->choices.target, plan->house_rules, error)))
    return FALSE;

  for (guint i = 0; rules->prepare_damage && i < plan->damage->len; i++)
    {
      AleaPlannedDamage *part = plan->damage->pdata[i];

      if (!replace (&part->formula, rules->prepare_damage (part->formula, error)) ||
          (part->crit_formula &&
           !replace (&part->crit_formula, rules->prepare_damage (part->crit_formula, error))))
        return FALSE;
    }
  return TRUE;
}

gboolean
alea_plan_add_edge (AleaPlan *plan, AleaEdge edge, guint n_dice, GError **error)
{
  g_autoptr (AleaFormula) before = NULL;
  gboolean keeps_highest = (edge == ALEA_EDGE_ADVANTAGE) != plan->rules->low_is_good;

  if (plan->check == NULL || edge == ALEA_EDGE_NONE || plan->rules->edge_sides == 0)
    return TRUE;
  if (n_dice > plan->rules->max_edge)
    return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      g_dngettext (GETTEXT_PACKAGE, "These rules allow at most %u spare die",
                                   "These rules allow at most %u spare dice",
                                   plan->rules->max_edge),
                      plan->rules->max_edge);

  before = alea_formula_ref (plan->check);
  if (!replace (&plan->check,
                alea_formula_add_spare_dice (before, MAX (n_dice, 1), plan->rules->edge_sides,
                                             keeps_highest, error)))
    return FALSE;
  if (!g_str_equal (before->text, plan->check->text))
    {
      plan->choices.edge = plan->choices.edge == ALEA_EDGE_NONE ? edge : ALEA_EDGE_NONE;
      plan->choices.spare_dice = plan->choices.edge == ALEA_EDGE_NONE ? 0 : n_dice;
    }
  return TRUE;
}

AleaPlan *
alea_plan_new_for_toggle (const AleaSheet *sheet, AleaScope *scope, const AleaOption *toggle,
                          GError **error)
{
  g_autoptr (AleaPlan) plan = start_plan (sheet->name, toggle->name, sheet->rules, ALEA_KIND_OTHER);

  return read_into (&plan->check, skip_plus (toggle->check), sheet->dialect, scope, error) &&
                 add_all_damage (plan, toggle->damage, sheet->dialect, scope, error)
             ? g_steal_pointer (&plan)
             : NULL;
}

gboolean
alea_plan_add_toggle (AleaPlan *plan, const AleaPlan *toggle, GError **error)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if ((toggle->check == NULL || plan->check == NULL) && toggle->damage->len == 0)
    return TRUE;

  if (plan->choices.toggles != NULL)
    g_strv_builder_addv (names, (const char **)plan->choices.toggles);
  g_strv_builder_add (names, toggle->action);
  g_strfreev (plan->choices.toggles);
  plan->choices.toggles = g_strv_builder_end (names);

  for (guint i = 0; i < toggle->damage->len; i++)
    {
      const AleaPlannedDamage *given = toggle->damage->pdata[i];
      AleaPlannedDamage *part = add_part (plan, given->type, given->role, error);

      if (part == NULL)
        return FALSE;
      part->formula = alea_formula_ref (given->formula);
      part->crit_formula = given->crit_formula ? alea_formula_ref (given->crit_formula) : NULL;
    }
  return add_to_check (plan, toggle->check, error) && prepare (plan, error);
}

/* Toggles apply in the sheet's order, and each once. */
static gboolean
apply_toggles (AleaPlan *plan, const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
               GStrv names, GError **error)
{
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();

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
      g_autoptr (AleaPlan) addition = NULL;

      if (!g_ptr_array_find (chosen, toggle, NULL) || !alea_option_applies_to (toggle, action))
        continue;
      if ((addition = alea_plan_new_for_toggle (sheet, scope, toggle, error)) == NULL ||
          !alea_plan_add_toggle (plan, addition, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
choose_target (AleaPlan *plan, const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
               double target, GError **error)
{
  int own;

  if (plan->check == NULL)
    return TRUE;
  if (action->target != NULL)
    {
      if (!alea_sheet_compute (sheet, scope, action->target, &own, error))
        return FALSE;
      target = own;
    }

  if (isnan (target) && plan->rules->usual_target > 0)
    target = plan->rules->usual_target;
  /* Where the game has a target of its own, a plain roll such as initiative is not held to it. */
  if (plan->kind != ALEA_KIND_OTHER || plan->rules->usual_target == 0)
    plan->choices.target = target;
  return TRUE;
}

static gboolean
fill_in (AleaPlan *plan, const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
         const AleaChoices *choices, GError **error)
{
  const AleaOption *variant =
      choices->variant ? alea_find_by_name (action->variants, choices->variant) : NULL;
  AleaDialect dialect = alea_sheet_get_dialect_of (sheet, action);
  g_autoptr (AleaFormula) bonus = NULL;

  if (choices->variant != NULL && variant == NULL)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("“%s” has no variant named “%s”"), action->name, choices->variant);

  plan->choices.variant = variant ? g_strdup (variant->name) : NULL;
  if (!read_into (&plan->check, action->check, dialect, scope, error) ||
      !choose_target (plan, sheet, scope, action, choices->target, error) ||
      !alea_plan_add_edge (plan, choices->edge, choices->spare_dice, error))
    return FALSE;
  if (!read_into (&bonus, variant ? skip_plus (variant->check) : NULL, dialect, scope, error) ||
      !add_to_check (plan, bonus, error))
    return FALSE;
  if (!add_all_damage (plan, variant && variant->damage->len > 0 ? variant->damage : action->damage,
                       dialect, scope, error) ||
      !add_critical_parts (plan, action, error) || !prepare (plan, error) ||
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
  g_autoptr (AleaPlan) plan = start_plan (sheet->name, action->name, sheet->rules, action->kind);
  const AleaChoices no_choices = { .target = (double)NAN };

  plan->house_rules = sheet->house_rules & sheet->rules->house_rules;
  plan->crit_range = action->crit_range;
  plan->crit_multiplier = action->crit_multiplier;

  if (action->table->len == 0)
    return fill_in (plan, sheet, scope, action, choices ? choices : &no_choices, error)
               ? g_steal_pointer (&plan)
               : NULL;

  if ((plan->tables = alea_tables_new (sheet, scope, action, error)) == NULL)
    return NULL;
  plan->check = alea_formula_ref (alea_tables_get_dice (plan->tables));
  return g_steal_pointer (&plan);
}

AleaPlan *
alea_plan_recall (const AleaOutcome *outcome, GError **error)
{
  g_autoptr (AleaPlan) plan =
      start_plan (outcome->sheet, outcome->action, outcome->rules, outcome->kind);
  const AleaRecipe *recipe = outcome->recipe;

  plan->house_rules = recipe->house_rules;
  plan->crit_range = recipe->crit_range;
  plan->crit_multiplier = recipe->crit_multiplier;
  plan->choices = alea_choices_copy (&outcome->choices);
  plan->ruling = outcome->ruling;

  if (outcome->check != NULL)
    {
      plan->check =
          alea_read_filled_formula (outcome->check->notation, outcome->check->dialect, NULL, error);
      if (plan->check == NULL)
        return NULL;
      if (outcome->check->label != NULL)
        plan->check->label = alea_arena_strdup (&plan->check->arena, outcome->check->label);
    }

  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const AleaRecipePart *part = recipe->parts->pdata[i];

      if (!add_damage (plan,
                       &(AleaDamage){ part->formula, part->crit_formula, part->type, part->role },
                       part->dialect, NULL, error))
        return NULL;
    }
  return g_steal_pointer (&plan);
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
