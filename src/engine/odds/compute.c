/* Tries the ways to the odds from the best to the worst: the tree, every roll, a sample. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/macro.h"
#include "engine/number.h"
#include "engine/odds/derive.h"
#include "engine/odds/rolls.h"

#define TRIAL_SEED 6
#define MOST_TRIAL_DICE 200000
/* A refusal less likely than this does not turn up in one trial. */
#define RARE 1e-6

static gboolean
repeats (const AleaNode *node)
{
  return node->kind == ALEA_NODE_REPEAT && !node->as.sums;
}

static guint
find_instruction (const AleaNode *sequence, gboolean is_macro)
{
  guint index = sequence->n_children - 1;

  while (index > 0 && (sequence->children[index]->kind == ALEA_NODE_TEXT ||
                       (is_macro && sequence->children[index]->is_constant)))
    index--;
  return index;
}

/* The instructions up to the one that counts, with one repetition in the place of a repeat. The
 * rolls of a macro do not depend on one another, so there it is only that one. */
static const AleaNode *
focus (AleaArena *arena, const AleaNode *sequence, gboolean is_macro)
{
  guint index = find_instruction (sequence, is_macro);
  const AleaNode *last = sequence->children[index];
  AleaNodeList instructions = { 0 };

  while (repeats (last) && last->children[0]->kind == ALEA_NODE_NUMBER)
    {
      if (last->children[1]->n_children > 1)
        return focus (arena, last->children[1], is_macro);
      last = last->children[1]->children[0];
    }

  for (guint i = is_macro ? index : 0; i <= index; i++)
    alea_node_list_add (&instructions, arena, i < index ? sequence->children[i] : last);
  return alea_node_list_to_node (&instructions, arena, ALEA_NODE_SEQUENCE, sequence->span);
}

gboolean
alea_odds_find_row (const AleaFormula *formula, const AleaResult *result, guint *row)
{
  const AleaNode *root = formula->root;
  guint index = find_instruction (root, formula->macro != NULL);
  guint n_after = root->n_children - 1 - index;

  if (repeats (root->children[index]) || result->rows->len <= n_after)
    return FALSE;
  *row = result->rows->len - 1 - n_after;
  return TRUE;
}

static double
round_total (double total, double unused, gconstpointer data)
{
  const AleaConventions *conventions = data;

  if (conventions->cuts_totals)
    return trunc (total) + 0.0;
  return isfinite (total) ? alea_round_total (total) : total;
}

static AleaOdds *
solve (AleaBudget *budget, const AleaRolls *rolls)
{
  const AleaConventions *conventions = rolls->formula->conventions;
  AleaOdds *odds =
      alea_solve (budget, rolls->formula, rolls->sequence, rolls->sequence->n_children - 1);

  if (odds != NULL && (conventions->rounds_totals || conventions->cuts_totals) &&
      (odds->n_values == 0 || !alea_odds_is_whole (odds)))
    alea_odds_replace (&odds, alea_odds_apply (budget, odds, NULL, round_total, conventions, TRUE));
  return odds;
}

/* An estimate's own ends are only those that it saw. @range may be NULL. */
static void
set_range (AleaOdds *estimate, const AleaOdds *range)
{
  gboolean is_known = range != NULL && range->min <= estimate->min && range->max >= estimate->max;

  if (estimate->n_values == 0)
    return;
  estimate->min = is_known ? range->min : (double)NAN;
  estimate->max = is_known ? range->max : (double)NAN;
}

/* What refuses a real roll but not these odds lies outside them, as in a text or in repeating. */
static gboolean
check_real_roll (const AleaRolls *rolls, const AleaOdds *odds, GError **error)
{
  g_autoptr (AleaSource) source = alea_source_new_seeded (TRIAL_SEED);
  g_autoptr (AleaResult) result = NULL;
  gboolean has_outcomes = odds->n_values + odds->n_texts > 0;

  if (rolls->formula == NULL ||
      (has_outcomes && (odds->undefined > RARE || rolls->formula->written_dice > MOST_TRIAL_DICE)))
    return TRUE;
  result = alea_formula_roll (rolls->formula, source, error);
  return result != NULL;
}

/* @exact, which may be NULL or incomplete, is taken. */
static AleaOdds *
finish (const AleaRolls *rolls, AleaBudget *budget, AleaOdds *exact, GError **error)
{
  g_autoptr (AleaOdds) range = exact;
  g_autoptr (AleaOdds) odds = NULL;

  if (exact != NULL && alea_odds_is_complete (exact))
    odds = alea_odds_ref (exact);
  else if ((odds = alea_rolls_enumerate (rolls, budget)) == NULL &&
           alea_budget_check_wanted (budget, NULL))
    set_range (odds = alea_rolls_sample (rolls, budget), range);

  if (!alea_budget_check_wanted (budget, error) || odds == NULL ||
      !check_real_roll (rolls, odds, error))
    return NULL;
  if (odds->n_values + odds->n_texts == 0)
    {
      alea_set_error (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      _ ("Too few rolls of this succeed to give its odds"));
      return NULL;
    }
  return g_steal_pointer (&odds);
}

AleaOdds *
alea_odds_compute (AleaFormula *formula, const AleaOddsOptions *options, GError **error)
{
  AleaArena arena = { 0 };
  AleaRolls rolls = { formula, focus (&arena, formula->root, formula->macro != NULL) };
  AleaBudget budget;
  AleaOdds *odds = NULL;

  alea_budget_init (&budget, options);
  if (formula->macro == NULL || alea_macro_check_answered (formula->macro, error))
    odds = finish (&rolls, &budget, solve (&budget, &rolls), error);
  alea_arena_clear (&arena);
  return odds;
}

AleaOdds *
alea_odds_judge (AleaFormula *formula, AleaJudgeFunc judge, gpointer data, gboolean ignores_order,
                 const AleaOddsOptions *options, GError **error)
{
  AleaRolls rolls = { formula, formula->root, judge, .data = data, .minds_order = !ignores_order };
  AleaBudget budget;

  alea_budget_init (&budget, options);
  return finish (&rolls, &budget, NULL, error);
}

AleaOdds *
alea_odds_try (AleaTrialFunc trial, gpointer data, const AleaOddsOptions *options, GError **error)
{
  AleaRolls rolls = { .trial = trial, .data = data, .minds_order = TRUE };
  AleaBudget budget;

  alea_budget_init (&budget, options);
  return finish (&rolls, &budget, NULL, error);
}
