#include "play/judging.h"

#include <glib/gi18n-lib.h>

#include "engine/notation/dialect.h"
#include "engine/rewrite.h"
#include "play/amendment.h"
#include "play/fitting.h"
#include "play/step-roll.h"
#include "play/tape.h"

static GPtrArray *
tape_up (const AleaResult *roll)
{
  GPtrArray *tapes = alea_tapes_new ();

  g_ptr_array_add (tapes, alea_tape_from_result (roll));
  return tapes;
}

/* A step with the typed formula, if rolling that on its faces gives the same again. */
static AleaStep *
read_again (const AleaRecord *record, const AleaSheet *sheet, const GPtrArray *tapes)
{
  const AleaOutcome *outcome = alea_record_get_outcome (record, 0);
  const AleaResult *roll = outcome->check;
  g_autoptr (AleaScope) scope = outcome->step->check ? NULL : alea_sheet_new_scope (sheet, NULL);
  g_autoptr (AleaFormula) typed = outcome->step->check ? alea_formula_ref (outcome->step->check)
                                                       : alea_result_read_again (roll, scope, NULL);
  g_autoptr (AleaFormula) formula = typed ? alea_formula_simplify (typed, NULL) : NULL;
  g_autoptr (AleaStep) step = formula ? alea_step_new_typed (formula) : NULL;
  g_autoptr (AleaOutcome) same = step ? alea_outcome_replay (outcome, step, tapes) : NULL;

  if (same == NULL)
    return NULL;

  step->sheet = g_strdup (sheet->name);
  step->action = g_strdup (roll->label ? roll->label : roll->notation);
  step->has_no_button = TRUE;
  step->game = sheet->game;
  step->house_rules = sheet->house_rules & sheet->game->house_rules;
  step->kind = ALEA_KIND_CHECK;
  step->crit_range = ALEA_DEFAULT_CRIT_RANGE;
  step->crit_multiplier = ALEA_DEFAULT_CRIT_MULTIPLIER;
  return g_steal_pointer (&step);
}

/* An armour class says nothing about 8d6. */
static gboolean
judge_formula (AleaStep *step, const AleaResult *roll, const GPtrArray *tapes, double target)
{
  const AleaGame *game = step->game;
  guint sides = game->target_is_per_die ? game->target_is_per_die : game->advantage_sides;
  g_autoptr (AleaSource) any_faces = alea_source_new_seeded (0);
  g_autoptr (AleaFormula) typed = step->check;
  g_autoptr (AleaOutcome) trial = NULL;

  step->choices.target = isnan (target) && game->usual_target > 0 ? game->usual_target : target;
  step->check =
      alea_game_prepare_check (game, typed, step->choices.target, step->house_rules, NULL);
  if (step->check != NULL &&
      (sides == 0 || game == alea_game_get_plain () || alea_result_has_dice_of (roll, sides)))
    trial = alea_step_roll (step, tapes, any_faces, NULL);

  return trial != NULL && trial->wording != NULL &&
         (trial->wording->outcome != NULL || trial->wording->words != NULL ||
          !isnan (trial->judgement.succeeds_up_to));
}

static gboolean
judge_dice (AleaStep *step, double target)
{
  for (guint i = 0; i < step->game->checks->len; i++)
    {
      const AleaGameCheck *check = step->game->checks->pdata[i];

      if (!check->judges_formula && alea_check_fit (check, step->check, target, &step->inputs))
        {
          step->game_check = check;
          g_clear_pointer (&step->check, alea_formula_unref);
          return TRUE;
        }
    }
  return FALSE;
}

static gboolean
has_own_judge (const AleaGame *game)
{
  return game->judges[ALEA_KIND_CHECK] != NULL;
}

static AleaStep *
make_step (const AleaRecord *record, const AleaSheet *sheet, double target)
{
  const AleaResult *roll = alea_record_get_typed_roll (record);
  g_autoptr (GPtrArray) tapes = NULL;
  g_autoptr (AleaStep) step = NULL;
  g_autoptr (AleaStep) other = NULL;

  if (sheet == NULL || roll == NULL || roll->rows->len != 1 || roll->text != NULL ||
      roll->dice->len == 0 || roll->dice->len > ALEA_MAX_GAME_DICE ||
      (step = read_again (record, sheet, tapes = tape_up (roll))) == NULL)
    return NULL;

  other = alea_step_copy (step);
  if (has_own_judge (sheet->game) && judge_formula (step, roll, tapes, target))
    return g_steal_pointer (&step);
  return judge_dice (other, target) ? g_steal_pointer (&other) : NULL;
}

const AleaGameCheck *
alea_record_find_judge (const AleaRecord *record, const AleaSheet *sheet, double target)
{
  g_autoptr (AleaStep) step = make_step (record, sheet, target);

  return step ? alea_step_get_judge (step) : NULL;
}

gboolean
alea_plan_judging (AleaPlan *plan, const AleaRequest *request, const AleaSheet *sheet,
                   GError **error)
{
  AleaStep *step =
      make_step (plan->earlier, sheet, request->choices ? request->choices->target : (double)NAN);

  if (step == NULL)
    return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                      _ ("This sheet’s game has no check for these dice"));

  g_ptr_array_add (plan->steps, step);
  plan->tapes = tape_up (alea_record_get_typed_roll (plan->earlier));
  return TRUE;
}
