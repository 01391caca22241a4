#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdlib.h>

#include "engine/roll/arithmetic.h"
#include "engine/roll/evaluator.h"

/* The cost of sorting, for each die. */
#define SORT_WORK 40
#define FEW_DICE 12
#define SCORE_MARKS ((guint)(ALEA_MARK_SUCCESS | ALEA_MARK_FAILURE))

typedef struct
{
  double value;
  gint64 position;
} Rank;

static int
compare_ranks (const void *a, const void *b)
{
  const Rank *left = a;
  const Rank *right = b;

  if (left->value != right->value)
    return left->value < right->value ? -1 : 1;
  return left->position < right->position ? -1 : 1;
}

/* Orders by value times @direction, then by position times @tie_direction. */
static Rank *
rank_dice (const AleaDie *dice, guint n_dice, int direction, int tie_direction)
{
  Rank *ranks = g_new (Rank, (gsize)n_dice + 1);

  for (guint i = 0; i < n_dice; i++)
    ranks[i] = (Rank){ dice[i].value * direction, (gint64)i * tie_direction };
  qsort (ranks, n_dice, sizeof *ranks, compare_ranks);
  return ranks;
}

void
alea_sort_dice (AleaDie *dice, guint n_dice, gboolean descending, gboolean reverses_ties)
{
  g_autofree Rank *ranks = rank_dice (dice, n_dice, descending ? -1 : 1, reverses_ties ? -1 : 1);
  g_autofree AleaDie *unsorted = g_memdup2 (dice, n_dice * sizeof *dice);

  for (guint i = 0; i < n_dice; i++)
    dice[i] = unsorted[ABS (ranks[i].position)];
}

static void
drop (AleaDie *die)
{
  die->marks = (die->marks | ALEA_MARK_DROPPED) & ~SCORE_MARKS;
}

/* Counting the dice that rank before each takes no branch on a face, which cannot be predicted. */
static void
keep_among_few (AleaDie *dice, guint n_dice, const AleaNode *step, double amount)
{
  guint ranks[FEW_DICE] = { 0 };

  for (guint later = 1; later < n_dice; later++)
    for (guint earlier = 0; earlier < later; earlier++)
      {
        guint later_wins = (dice[later].value >= dice[earlier].value) == step->as.keep.highest;

        ranks[earlier] += later_wins;
        ranks[later] += 1 - later_wins;
      }

  for (guint i = 0; i < n_dice; i++)
    {
      guint loses = (ranks[i] < amount) == step->as.keep.drops;

      dice[i].marks = (dice[i].marks | loses * ALEA_MARK_DROPPED) & ~(loses * SCORE_MARKS);
    }
}

/* The die that would rank first: the last of the highest, or the first of the lowest. */
static guint
find_extreme (const AleaDie *dice, guint n_dice, gboolean highest)
{
  double sign = highest ? -1 : 1;
  double best = HUGE_VAL;
  guint found = 0;

  for (guint n = 0, i = highest ? n_dice - 1 : 0; n < n_dice; n++, i += highest ? -1U : 1)
    {
      found = dice[i].value * sign < best ? i : found;
      best = MIN (dice[i].value * sign, best);
    }
  return found;
}

void
alea_keep_dice (AleaDie *dice, guint n_dice, const AleaNode *step, double amount)
{
  int direction = step->as.keep.highest ? -1 : 1;
  g_autofree Rank *ranks = NULL;

  /* Advantage and ability scores lose one die, which needs no ranking. */
  if (n_dice > 0 && amount == (step->as.keep.drops ? 1 : n_dice - 1))
    {
      drop (&dice[find_extreme (dice, n_dice, step->as.keep.highest == step->as.keep.drops)]);
      return;
    }
  if (n_dice <= FEW_DICE)
    {
      keep_among_few (dice, n_dice, step, amount);
      return;
    }

  ranks = rank_dice (dice, n_dice, direction, direction);
  for (guint i = 0; i < n_dice; i++)
    if ((i < amount) == step->as.keep.drops)
      drop (&dice[ABS (ranks[i].position)]);
}

/* Where losers are moved behind the others, the survivors are the start of the list. */
static guint
count_leading_survivors (AleaEvaluator *self, const AleaValue *list)
{
  guint end = list->first;

  while (end < list->end && alea_die_counts (alea_evaluator_die (self, end)))
    end++;
  return end - list->first;
}

gboolean
alea_step_keep (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  AleaDie *dice = alea_evaluator_die (self, value->first);
  guint n_dice = value->end - value->first;
  double amount;

  if (!alea_evaluate_argument (self, step->children[0], &amount) ||
      !alea_evaluator_spend (self, (guint64)n_dice * SORT_WORK, step->span))
    return FALSE;

  if (!step->as.keep.sorts)
    {
      alea_keep_dice (dice, n_dice, step, amount);
      return TRUE;
    }

  n_dice = count_leading_survivors (self, value);
  if (amount > n_dice)
    return alea_fail (self->error, ALEA_ERROR_LIMIT, step->span, _ ("Cannot keep %.0f out of %u"),
                      amount, n_dice);

  alea_sort_dice (dice, n_dice, step->as.keep.highest, step->as.keep.highest);
  for (guint i = (guint)(amount < 0 ? MAX (n_dice + amount, 0) : amount); i < n_dice; i++)
    drop (&dice[i]);
  return TRUE;
}

gboolean
alea_step_sort (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  guint n_dice = step->as.sort.survivors_only ? count_leading_survivors (self, value)
                                              : value->end - value->first;

  if (!alea_evaluator_spend (self, (guint64)n_dice * SORT_WORK, step->span))
    return FALSE;
  alea_sort_dice (alea_evaluator_die (self, value->first), n_dice, step->as.sort.descending,
                  step->as.sort.reverses_ties);
  return TRUE;
}

gboolean
alea_score_dice (AleaEvaluator *self, AleaDie *dice, guint n_dice, const AleaNode *step)
{
  g_auto (AleaTest) success = { 0 };
  g_auto (AleaTest) failure = { 0 };

  if (!alea_evaluate_test (self, step->children[0], &success) ||
      (step->children[1] && !alea_evaluate_test (self, step->children[1], &failure)))
    return FALSE;

  if (success.passing_sides && step->children[1] == NULL)
    {
      for (guint i = 0; i < n_dice; i++)
        dice[i].marks |=
            (guint)(alea_die_counts (&dice[i]) & alea_test_passes_side (&success, dice[i].value)) *
            ALEA_MARK_SUCCESS;
      return TRUE;
    }

  for (guint i = 0; i < n_dice; i++)
    {
      guint succeeds = alea_test_holds_for_number (&success, dice[i].value) != FALSE;
      guint fails = alea_test_holds_for_number (&failure, dice[i].value) != FALSE;

      if (alea_die_counts (&dice[i]))
        dice[i].marks |= succeeds * ALEA_MARK_SUCCESS | (fails & ~succeeds) * ALEA_MARK_FAILURE;
    }
  return TRUE;
}

gboolean
alea_step_score (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  return alea_score_dice (self, alea_evaluator_die (self, value->first), value->end - value->first,
                          step);
}

double
alea_total_dice (const AleaDie *dice, guint n_dice, gboolean scored)
{
  static const gint8 scores[SCORE_MARKS + 1] = {
    [ALEA_MARK_SUCCESS] = 1, [ALEA_MARK_FAILURE] = -1
  };
  int score = 0;

  if (!scored)
    return alea_sum_dice (dice, n_dice);

  for (guint i = 0; i < n_dice; i++)
    score += alea_die_counts (&dice[i]) * scores[dice[i].marks & SCORE_MARKS];
  return score;
}

gboolean
alea_step_mark (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  g_auto (AleaTest) test = { 0 };

  if (!alea_evaluate_test (self, step->children[0], &test))
    return FALSE;

  for (guint i = value->first; i < value->end; i++)
    if (alea_test_count_matches (&test, self->result, alea_evaluator_die (self, i),
                                 ALEA_TRY_VALUE) > 0)
      alea_evaluator_die (self, i)->marks |= step->as.mark;
  return TRUE;
}

gboolean
alea_step_count (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  g_auto (AleaTest) test = { 0 };

  if (!alea_evaluate_test_on (self, step->children[0], value, ALEA_TRY_EVERY_ROLL, &test))
    return FALSE;

  value->kind = ALEA_VALUE_NUMBER;
  value->number = 0;
  if (alea_test_reads_list_only (&test))
    {
      value->number = alea_test_holds (&test, NULL, 0, 0);
      return TRUE;
    }

  for (guint i = value->first; i < value->end; i++)
    {
      AleaDie *die = alea_evaluator_die (self, i);
      guint matches = alea_die_counts (die)
                          ? alea_test_count_matches (&test, self->result, die, ALEA_TRY_EVERY_ROLL)
                          : 0;

      value->number += matches;
      if (matches > 0)
        die->marks |= ALEA_MARK_SUCCESS;
    }
  return TRUE;
}

gboolean
alea_step_paint (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  guint end = value->first + count_leading_survivors (self, value);
  guint next = value->first;

  for (guint i = 0; i < step->n_children && next < end; i++)
    {
      guint32 color = alea_result_add_color (self->result, step->children[i]->text);

      for (guint n = 0; n < step->children[i]->as.number && next < end; n++)
        alea_evaluator_die (self, next++)->color = color;
    }
  return alea_evaluator_spend (self, (guint64)step->n_children * SORT_WORK, step->span);
}

gboolean
alea_step_fold (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  value->kind = ALEA_VALUE_NUMBER;
  value->number = alea_evaluator_die (self, value->first)->value;
  for (guint i = value->first + 1; i < value->end; i++)
    if (!alea_apply_operator (step->as.fold, TRUE, value->number,
                              alea_evaluator_die (self, i)->value, step->span, &value->number,
                              self->error))
      return FALSE;
  return TRUE;
}
