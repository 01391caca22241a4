#include "play/damage.h"

#include "engine/notation/scope.h"
#include "engine/rewrite.h"

gboolean
alea_step_deals (const AleaStep *step, guint index, gboolean is_critical)
{
  return is_critical ||
         ((const AleaStepDamage *)step->damage->pdata[index])->role != ALEA_ROLE_CRIT_ONLY;
}

gboolean
alea_step_deals_beyond_save (const AleaStep *step, guint index)
{
  const AleaStepDamage *part = step->damage->pdata[index];

  return step->save != NULL && alea_step_has_check (step) &&
         (index == 0 || part->role != ALEA_ROLE_EXTRA || part->source != NULL);
}

static AleaCriticalRule
get_rule (const AleaStep *step, AleaDamageRole role, gboolean is_critical)
{
  return is_critical && role != ALEA_ROLE_CRIT_ONLY ? step->game->critical[role]
                                                    : ALEA_CRITICAL_SAME;
}

/* The button's multiplier if @rule is the one @wanted, and otherwise 1. */
static guint
get_factor (const AleaStep *step, AleaCriticalRule rule, AleaCriticalRule wanted)
{
  if (rule != wanted)
    return 1;
  return step->game->has_crit_multiplier ? (guint)step->crit_multiplier
                                         : ALEA_DEFAULT_CRIT_MULTIPLIER;
}

AleaFormula *
alea_step_make_damage (const AleaStep *step, guint index, gboolean is_critical, guint *times,
                       GError **error)
{
  const AleaStepDamage *part = step->damage->pdata[index];
  AleaFormula *base = is_critical && part->crit_formula ? part->crit_formula : part->formula;
  AleaCriticalRule rule = get_rule (step, part->role, is_critical);
  guint dice_times = get_factor (step, rule, ALEA_CRITICAL_DICE);
  guint result_times = get_factor (step, rule, ALEA_CRITICAL_DICE_TOTAL);

  *times = get_factor (step, rule, ALEA_CRITICAL_TOTAL);
  if (rule == ALEA_CRITICAL_MAXIMUM ||
      (dice_times > 1 && step->house_rules & ALEA_HOUSE_MAXIMUM_PLUS_ROLL))
    return alea_formula_add_maximum (base, error);
  if (rule == ALEA_CRITICAL_MAXIMIZED)
    return alea_formula_maximize (base, error);
  if (rule == ALEA_CRITICAL_BEST_HALF)
    return alea_formula_keep_best_half (base, error);
  if (result_times > 1)
    return alea_formula_multiply_results (base, result_times, error);
  return dice_times > 1 ? alea_formula_multiply_dice (base, dice_times, error)
                        : alea_formula_ref (base);
}

double
alea_step_get_least_damage (const AleaStep *step, gboolean is_critical)
{
  for (guint i = 0; step->kind == ALEA_KIND_ATTACK && i < step->damage->len; i++)
    {
      AleaDamageRole role = ((const AleaStepDamage *)step->damage->pdata[i])->role;

      if (role != ALEA_ROLE_CRIT_ONLY)
        return (double)step->game->least_damage *
               get_factor (step, get_rule (step, role, is_critical), ALEA_CRITICAL_TOTAL);
    }
  return 0;
}

GArray *
alea_step_group_damage (const AleaStep *step, gboolean is_critical)
{
  g_autoptr (GPtrArray) types = g_ptr_array_new_with_free_func (g_free);
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (AleaDamageGroup));
  gboolean has_least = alea_step_get_least_damage (step, is_critical) > 0;

  for (guint i = 0; i < step->damage->len; i++)
    {
      const AleaStepDamage *part = step->damage->pdata[i];
      AleaDamageGroup group = { .is_on_top = has_least && part->role == ALEA_ROLE_CRIT_ONLY };

      if (!alea_step_deals (step, i, is_critical))
        continue;

      g_ptr_array_add (types, alea_name_fold (part->type ? part->type : ""));
      for (; group.first < groups->len; group.first++)
        if (g_array_index (groups, AleaDamageGroup, group.first).is_on_top == group.is_on_top &&
            (part->type == NULL ||
             g_str_equal (types->pdata[group.first], types->pdata[groups->len])))
          break;
      g_array_append_val (groups, group);
    }
  return groups;
}
