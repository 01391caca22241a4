#include "play/inputs.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/number.h"
#include "games/throwing.h"

gboolean
alea_input_compute (const AleaInput *input, const char *formula, const AleaSheet *sheet,
                    AleaScope *scope, double *number, GError **error)
{
  int whole;

  /* A modifier is often written with its sign, which not every notation allows. */
  if (!alea_sheet_compute (sheet, scope, formula + (formula[0] == '+'), &whole, error))
    {
      g_prefix_error (error, _ ("In “%s”: "), input->label);
      return FALSE;
    }
  *number = whole;
  return TRUE;
}

static gboolean
start_inputs (AleaStep *step, const AleaSheet *sheet, AleaScope *scope, const AleaAction *action,
              const AleaChoices *choices, GError **error)
{
  const GPtrArray *inputs = step->game_check->inputs;

  /* Setting an input that the check lacks gives the error that lists those it has. */
  for (guint i = 0; i < action->inputs->len; i++)
    {
      const AleaInputFormula *given = action->inputs->pdata[i];

      if (given->formula != NULL && alea_find_id (inputs, given->id) < 0)
        return alea_check_set_input (step->game_check, &step->inputs, given->id, 0, error);
    }

  step->inputs = alea_check_get_usual_inputs (step->game_check);
  for (guint i = 0; i < inputs->len; i++)
    {
      const AleaInput *input = inputs->pdata[i];
      const char *formula = alea_inputs_look_up (action->inputs, input->id);

      if (formula == NULL && input->feed == ALEA_FEED_TARGET)
        formula = action->target;

      if (formula != NULL)
        {
          if (!alea_input_compute (input, formula, sheet, scope, &step->inputs.of[i], error))
            return FALSE;
        }
      else if (input->feed == ALEA_FEED_TARGET && !isnan (choices->target))
        step->inputs.of[i] = step->choices.target = choices->target;
      else if (input->feed == ALEA_FEED_ADVANTAGE && choices->advantage != 0)
        step->inputs.of[i] = step->choices.advantage = choices->advantage;
    }
  return TRUE;
}

gboolean
alea_step_add_inputs (AleaStep *step, const AleaSheet *sheet, AleaScope *scope,
                      const AleaOption *option, gboolean *has_added, GError **error)
{
  *has_added = FALSE;
  for (guint i = 0; alea_step_throws_own_dice (step) && i < step->game_check->inputs->len; i++)
    {
      const AleaInput *input = step->game_check->inputs->pdata[i];
      const char *formula = alea_inputs_look_up (option->inputs, input->id);
      double number;

      /* One more than a difficulty that was not told is no difficulty of 1. */
      if (formula == NULL || (input->may_be_untold && step->inputs.of[i] == 0))
        continue;
      if (!alea_input_compute (input, formula, sheet, scope, &number, error))
        return FALSE;
      step->inputs.of[i] += number;
      *has_added = TRUE;
    }
  return TRUE;
}

static gboolean
has_inputs (const AleaAction *action)
{
  for (guint i = 0; i < action->inputs->len; i++)
    if (((const AleaInputFormula *)action->inputs->pdata[i])->formula != NULL)
      return TRUE;
  return FALSE;
}

/* Without its game, a formula is still rolled, and so are the dice that the sheet has kept. */
static gboolean
find_game_check (AleaStep *step, const AleaAction *action, GError **error)
{
  if (action->game_check != NULL && step->game->is_missing &&
      alea_find_id (step->game->checks, action->game_check) < 0)
    return action->check != NULL || alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                                               _ ("“%s” needs the game “%s”, which is missing"),
                                               action->name, step->game->name);
  if (action->game_check != NULL &&
      (step->game_check = alea_game_find_check (step->game, action->game_check, error)) == NULL)
    return FALSE;

  if (alea_step_throws_own_dice (step))
    return action->check == NULL ||
           alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("“%s” throws its own dice, so the button cannot have a formula too"),
                      step->game_check->label);
  if (step->game_check != NULL && action->check == NULL)
    return alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                      _ ("“%s” has no dice of its own: it judges the formula of a sheet’s button"),
                      step->game_check->label);
  return !has_inputs (action) ||
         alea_fail (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
                    _ ("“%s” has inputs, but no check that throws its own dice"), action->name);
}

gboolean
alea_step_choose_game_check (AleaStep *step, const AleaSheet *sheet, AleaScope *scope,
                             const AleaAction *action, const AleaOption *variant,
                             const AleaChoices *choices, GError **error)
{
  gboolean has_added;

  return find_game_check (step, action, error) &&
         (!alea_step_throws_own_dice (step) ||
          (start_inputs (step, sheet, scope, action, choices, error) &&
           (variant == NULL ||
            alea_step_add_inputs (step, sheet, scope, variant, &has_added, error))));
}

gboolean
alea_step_finish_inputs (AleaStep *step, GError **error)
{
  AleaPool pool;

  for (guint i = 0; i < step->game_check->inputs->len; i++)
    {
      const AleaInput *input = step->game_check->inputs->pdata[i];
      double number = step->inputs.of[i];
      g_autofree char *shown = NULL;

      if (alea_is_whole (number) && number >= input->min && number <= input->max)
        continue;
      shown = alea_format_total (number);
      return alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                        _ ("“%s” comes to %s, but must be a whole number from %d to %d"),
                        input->label, shown, input->min, input->max);
    }
  return alea_pool_measure (&pool, step->game_check, &step->inputs, error);
}

gboolean
alea_pool_measure (AleaPool *pool, const AleaGameCheck *check, const AleaInputs *inputs,
                   GError **error)
{
  AleaFinding finding;
  AleaSituation situation = { check, &finding };
  guint total = 0;

  *pool = (AleaPool){ 0 };
  alea_situation_start (&situation, inputs);
  for (guint i = 0; i < check->groups->len; i++)
    {
      if (!alea_group_measure (i, &situation, &pool->counts[i], &pool->sides[i], error))
        return FALSE;
      total += pool->counts[i];
    }
  return total <= ALEA_MAX_GAME_DICE || alea_fail_too_many_dice (error);
}

char *
alea_pool_describe (const AleaPool *pool, const AleaGameCheck *check)
{
  GString *text = g_string_new (NULL);
  AleaPool rest = *pool;

  for (guint i = 0; i < ALEA_MAX_GROUPS; i++)
    {
      const char *label;

      if (rest.counts[i] == 0)
        continue;
      for (guint later = i + 1; check == NULL && later < ALEA_MAX_GROUPS; later++)
        if (rest.sides[later] == rest.sides[i])
          {
            rest.counts[i] += rest.counts[later];
            rest.counts[later] = 0;
          }

      if (text->len > 0)
        g_string_append (text, check ? " + " : "+");
      g_string_append_printf (text, "%ud%d", rest.counts[i], rest.sides[i]);
      if (check != NULL && (label = ((const AleaDiceGroup *)check->groups->pdata[i])->label))
        g_string_append_printf (text, " %s", label);
    }
  return g_string_free (text->len > 0 ? text : g_string_append (text, _ ("no dice")), FALSE);
}

gboolean
alea_input_moves_dice (const AleaGameCheck *check, const AleaInputs *inputs, guint place)
{
  const AleaInput *input = check->inputs->pdata[place];
  const double tries[] = { input->min, input->max, MIN (inputs->of[place] + 1, input->max) };
  AleaInputs changed = *inputs;
  AleaPool before;
  AleaPool after;

  alea_pool_measure (&before, check, inputs, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (tries); i++)
    {
      changed.of[place] = tries[i];
      if (!alea_pool_measure (&after, check, &changed, NULL) ||
          memcmp (&before, &after, sizeof before) != 0)
        return TRUE;
    }
  return FALSE;
}
