#include "sheet/outcome.h"

#include "engine/number.h"

const char *const alea_edge_names[] = { "normal", "advantage", "disadvantage", NULL };
const char *const alea_ruling_names[] = { "none", "critical", "ordinary", NULL };

AleaChoices
alea_choices_copy (const AleaChoices *choices)
{
  AleaChoices copy = *choices;

  copy.variant = g_strdup (choices->variant);
  copy.toggles = g_strdupv (choices->toggles);
  return copy;
}

void
alea_choices_clear (AleaChoices *choices)
{
  g_clear_pointer (&choices->variant, g_free);
  g_clear_pointer (&choices->toggles, g_strfreev);
}

AleaDamageRoll *
alea_damage_roll_new (const char *type, AleaResult *roll, guint times)
{
  AleaDamageRoll *part = g_new (AleaDamageRoll, 1);

  *part = (AleaDamageRoll){ .type = g_strdup (type), .roll = roll, .times = times };
  for (guint r = 0; r < roll->rows->len; r++)
    part->total += alea_result_get_total (roll, r) * times;
  return part;
}

void
alea_damage_roll_free (AleaDamageRoll *part)
{
  g_free (part->type);
  alea_result_free (part->roll);
  g_free (part);
}

double
alea_damage_get_total (const GPtrArray *parts)
{
  double total = 0;

  for (guint i = 0; i < parts->len; i++)
    total += ((const AleaDamageRoll *)parts->pdata[i])->total;
  return alea_round_total (total);
}

double
alea_outcome_total_damage (const AleaOutcome *outcome, const GPtrArray *parts)
{
  return outcome->is_halved ? floor (alea_damage_get_total (parts) / 2)
                            : alea_damage_get_total (parts);
}

void
alea_recipe_part_free (AleaRecipePart *part)
{
  g_free (part->formula);
  g_free (part->crit_formula);
  g_free (part->type);
  g_free (part);
}

AleaRecipe *
alea_recipe_new (void)
{
  AleaRecipe *recipe = g_new0 (AleaRecipe, 1);

  recipe->parts = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_recipe_part_free);
  recipe->tapes = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);
  return recipe;
}

void
alea_recipe_free (AleaRecipe *recipe)
{
  g_ptr_array_unref (recipe->parts);
  g_ptr_array_unref (recipe->tapes);
  g_free (recipe);
}

AleaOutcome *
alea_outcome_new (void)
{
  AleaOutcome *outcome = g_new0 (AleaOutcome, 1);

  outcome->rules = alea_all_rules[0];
  outcome->choices.target = (double)NAN;
  outcome->judgement = ALEA_NO_JUDGEMENT;
  outcome->damage = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_damage_roll_free);
  outcome->critical_damage = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_damage_roll_free);
  outcome->inner_rolls = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_damage_roll_free);
  return outcome;
}

void
alea_outcome_free (AleaOutcome *outcome)
{
  g_free (outcome->sheet);
  g_free (outcome->action);
  alea_choices_clear (&outcome->choices);
  alea_result_free (outcome->check);
  g_ptr_array_unref (outcome->damage);
  g_ptr_array_unref (outcome->critical_damage);
  g_free (outcome->text);
  g_ptr_array_unref (outcome->inner_rolls);
  g_clear_pointer (&outcome->recipe, alea_recipe_free);
  g_free (outcome);
}
