#include "engine/odds/rolls.h"

#include <math.h>
#include <string.h>

#include "engine/roll/evaluator.h"

#define SEED 20
#define MOST_SAMPLES 200000
#define MOST_TEXT_BYTES 2e7

#define ROLL_WORK 700
#define STEP_WORK 2
/* A guess, since an AleaTrialFunc does not tell. */
#define TRIAL_STEPS 1000
/* A roll is not followed once its draws are less likely than this. */
#define CUT 1e-17
/* After so many rolls, the least branching seen is taken as a floor for the number of ways. */
#define SCOUTING_ROLLS 500

typedef struct
{
  const AleaRolls *rolls;
  AleaEvaluator evaluator;
  AleaMixture mixture;
  double n_text_bytes;
} Tally;

/* As alea_formula_roll(), but without the final text. NULL if the roll is refused. */
static AleaResult *
roll (Tally *tally, AleaSource *source)
{
  AleaFormula *formula = tally->rolls->formula;
  g_autoptr (AleaResult) result = alea_result_new ();

  result->formula = alea_formula_ref (formula);
  tally->evaluator = (AleaEvaluator){ .conventions = formula->conventions,
                                      .source = source,
                                      .result = result,
                                      .reserved_dice = formula->written_dice };
  if (!alea_evaluate_sequence (&tally->evaluator, tally->rolls->sequence, NULL))
    return NULL;
  return g_steal_pointer (&result);
}

/* A number, or else the text of a result, or else a refusal. */
typedef struct
{
  double number;
  AleaResult *result;
} Outcome;

static void
outcome_clear (Outcome *outcome)
{
  alea_result_free (outcome->result);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Outcome, outcome_clear)

static Outcome
find_outcome (Tally *tally, AleaSource *source)
{
  const AleaRolls *rolls = tally->rolls;
  g_autoptr (AleaResult) result = NULL;
  double total;

  if (rolls->trial != NULL)
    {
      tally->evaluator.work = TRIAL_STEPS;
      return (Outcome){ rolls->trial (source, rolls->data) };
    }
  if ((result = roll (tally, source)) == NULL)
    return (Outcome){ (double)NAN };
  if (rolls->judge != NULL)
    return (Outcome){ rolls->judge (result, rolls->data) };

  total = alea_result_get_total (result, result->rows->len - 1);
  return (Outcome){ total, g_steal_pointer (&result) };
}

static void
count (Tally *tally, const Outcome *outcome, double chance)
{
  AleaMixture *mixture = &tally->mixture;
  guint n_texts = mixture->texts ? g_hash_table_size (mixture->texts) : 0;
  const AleaResult *result = outcome->result;

  if (!isnan (outcome->number))
    alea_mixture_add_number (mixture, outcome->number, chance);
  else if (result == NULL)
    mixture->rest.undefined += chance;
  else
    {
      const char *text = alea_result_row (result, result->rows->len - 1)->text;

      alea_mixture_add_text (mixture, text, chance);
      if (g_hash_table_size (mixture->texts) > n_texts)
        tally->n_text_bytes += 80 + (double)strlen (text);
    }
}

AleaOdds *
alea_rolls_sample (const AleaRolls *rolls, AleaBudget *budget)
{
  g_autoptr (AleaSource) source = alea_source_new_seeded (SEED);
  Tally tally = { rolls };
  guint n_samples = 0;
  guint64 work = 0;
  AleaOdds *odds;

  alea_mixture_init (&tally.mixture);
  alea_budget_start_sampling (budget);
  while (n_samples < MOST_SAMPLES && tally.n_text_bytes < MOST_TEXT_BYTES && !budget->is_over)
    {
      g_auto (Outcome) outcome = find_outcome (&tally, source);

      count (&tally, &outcome, 1);
      n_samples++;
      work += ROLL_WORK + tally.evaluator.work + tally.evaluator.draws;
      if (work > 100000 && alea_budget_check (budget))
        work = 0;
    }

  odds = alea_mixture_finish (&tally.mixture);
  for (guint i = 0; i < odds->n_values; i++)
    odds->chances[i] /= n_samples;
  for (guint i = 0; i < odds->n_texts; i++)
    odds->texts[i].chance /= n_samples;
  odds->undefined /= n_samples;
  odds->n_samples = n_samples;
  return odds;
}

typedef struct
{
  gint64 face;
  gint64 highest;
} Draw;

/* Where order cannot matter, a term's dice are tried in ascending order only. */
typedef struct
{
  guint n_terms_seen;
  guint n_left;
  guint n_drawn;
  guint n_alike;
} SortedThrow;

typedef struct
{
  Tally tally;
  gboolean ignores_order;
  GArray *draws; /* of the roll being tried; those it has not reached are from the one before */

  guint n_drawn;
  SortedThrow sorted;
  double chance;
  double chance_in_order;
  double n_ways;
  gboolean is_cut;
} Search;

/* Whether the order of a term's dice can change the odds of the outcome. Replacements count too,
 * since only draws that are tried in every order can be cut short. */
static gboolean
minds_order (const AleaNode *node, gboolean *has_sub_rolls, gboolean *breaks_ties)
{
  if ((alea_step_appends (node) && node->children[1] != NULL) || node->kind == ALEA_STEP_UNIQUE ||
      node->kind == ALEA_STEP_FOLD || node->kind == ALEA_STEP_SWITCH ||
      node->kind == ALEA_STEP_REPLACE ||
      (node->kind == ALEA_STEP_IF && node->as.if_subject < ALEA_SUBJECT_ANY_DIE))
    return TRUE;

  *has_sub_rolls |= node->kind == ALEA_STEP_DOUBLES ||
                    (node->kind == ALEA_STEP_EXPLODE && node->as.explode.onto_same_die);
  *breaks_ties |= node->kind == ALEA_STEP_KEEP || node->kind == ALEA_STEP_DISTINCT;
  for (guint i = 0; i < node->n_children; i++)
    if (node->children[i] != NULL && minds_order (node->children[i], has_sub_rolls, breaks_ties))
      return TRUE;
  return *has_sub_rolls && *breaks_ties;
}

/* A term's first draws come right after the evaluator adds it. */
static void
notice_term (Search *search)
{
  const AleaResult *result = search->tally.evaluator.result;
  const AleaTerm *term;
  const AleaNode *dice;

  if (result->terms->len == search->sorted.n_terms_seen)
    return;

  term = alea_result_term (result, result->terms->len - 1);
  dice = alea_node_get_operand (term->node);
  search->sorted = (SortedThrow){ .n_terms_seen = result->terms->len };
  if (dice->kind == ALEA_NODE_DICE && !dice->children[0] && !dice->as.dice.all_different)
    search->sorted.n_left = (guint)dice->as.dice.count;
}

static gboolean
give_face (const AleaShape *shape, gboolean is_redraw, gint64 *face, gpointer data, GError **error)
{
  Search *search = data;
  SortedThrow *sorted = &search->sorted;
  double n_faces = (double)alea_shape_count_values (shape);
  Draw draw = { shape->min, shape->max };
  gboolean follows;
  gint64 previous;
  double chance;

  if (search->chance_in_order < CUT)
    {
      search->is_cut = TRUE;
      return FALSE;
    }
  if (search->ignores_order)
    notice_term (search);

  follows = sorted->n_left > 0 && sorted->n_drawn > 0;
  previous = follows ? g_array_index (search->draws, Draw, search->n_drawn - 1).face : shape->min;
  draw.face = previous;
  if (search->n_drawn == search->draws->len)
    g_array_append_val (search->draws, draw);
  *face = g_array_index (search->draws, Draw, search->n_drawn++).face;

  chance = shape->mostly_blank ? (*face == 0 ? 4 : 1) / 6.0 : 1 / n_faces;
  if (sorted->n_left > 0)
    {
      /* These factors multiply out to the number of orders that the dice could have come in. */
      sorted->n_left--;
      sorted->n_drawn++;
      sorted->n_alike = follows && *face == previous ? sorted->n_alike + 1 : 1;
      search->chance *= chance * sorted->n_drawn / sorted->n_alike;
      search->n_ways *= (n_faces + sorted->n_drawn - 1) / sorted->n_drawn;
    }
  else
    {
      search->chance *= chance;
      search->chance_in_order *= chance;
      search->n_ways *= n_faces;
    }
  return TRUE;
}

/* Moves on to the next way that the dice can fall; FALSE after the last. */
static gboolean
advance (GArray *draws)
{
  for (; draws->len > 0; g_array_set_size (draws, draws->len - 1))
    {
      Draw *last = &g_array_index (draws, Draw, draws->len - 1);

      if (last->face++ < last->highest)
        return TRUE;
    }
  return FALSE;
}

static gboolean
try_every_way (Search *search, AleaBudget *budget, AleaOdds *likely)
{
  g_autoptr (AleaSource) source = alea_source_new_custom (give_face, search, ALEA_ORIGIN_SEED);
  Tally *tally = &search->tally;
  double fewest_ways = HUGE_VAL;
  guint n_rolls = 0;

  do
    {
      g_auto (Outcome) outcome = { 0 };

      search->n_drawn = 0;
      search->sorted = (SortedThrow){ 0 };
      search->chance = search->chance_in_order = search->n_ways = 1;
      search->is_cut = FALSE;
      outcome = find_outcome (tally, source);

      if (search->is_cut)
        tally->mixture.rest.leftover += search->chance;
      else
        count (tally, &outcome, search->chance);
      if (!isnan (outcome.number) && search->chance_in_order > sqrt (CUT))
        alea_odds_widen (likely, outcome.number);

      fewest_ways = MIN (fewest_ways, search->n_ways);
      if ((++n_rolls == SCOUTING_ROLLS && fewest_ways * ROLL_WORK > budget->work_left) ||
          tally->n_text_bytes > MOST_TEXT_BYTES ||
          !alea_budget_spend (budget, ROLL_WORK + STEP_WORK * (double)tally->evaluator.work))
        return FALSE;
    }
  while (advance (search->draws));
  return TRUE;
}

AleaOdds *
alea_rolls_enumerate (const AleaRolls *rolls, AleaBudget *budget)
{
  g_autoptr (GArray) draws = g_array_new (FALSE, FALSE, sizeof (Draw));
  Search search = { .tally.rolls = rolls, .draws = draws };
  AleaOdds likely = { .min = HUGE_VAL, .max = -HUGE_VAL };
  AleaOdds *range = &search.tally.mixture.rest;
  AleaOdds *odds = NULL;

  search.ignores_order = !rolls->minds_order &&
                         !minds_order (rolls->sequence, &(gboolean){ FALSE }, &(gboolean){ FALSE });
  alea_mixture_init (&search.tally.mixture);
  if (alea_budget_check (budget) && try_every_way (&search, budget, &likely) &&
      alea_odds_is_complete (range))
    {
      /* An end that the least likely rolls were still pushing outward is taken as open. */
      if (range->leftover > 0 && range->max > likely.max)
        range->max = HUGE_VAL;
      if (range->leftover > 0 && range->min < likely.min)
        range->min = -HUGE_VAL;
      /* A verdict need not grow with the dice, so one that was never reached may still be possible.
       */
      if (range->leftover > 0 && (rolls->judge != NULL || rolls->trial != NULL))
        alea_odds_widen (range, (double)NAN);
      odds = alea_mixture_finish (&search.tally.mixture);
    }
  alea_mixture_clear (&search.tally.mixture);
  return odds;
}
