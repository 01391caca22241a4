#include <glib/gi18n-lib.h>

#include "engine/roll/arithmetic.h"
#include "engine/roll/evaluator.h"

/* The cost of sorting, for each die. */
#define SORT_WORK 40
#define FIRST_RUN_LENGTH 16
#define SCORE_MARKS ((guint)(ALEA_MARK_SUCCESS | ALEA_MARK_FAILURE))

typedef struct
{
  double value;
  guint index;
} Rank;

/* Orders the dice by value times @sign, and equal ones by position, in the room of @storage. This
 * merges runs made by insertion, as most pools are too small for qsort() to pay off. */
static const Rank *
rank_dice (const AleaDie *dice, guint n_dice, double sign, AleaArray *storage)
{
  Rank *ranks = alea_array_add (storage, Rank, 2 * n_dice);
  Rank *merged = ranks + n_dice;

  for (guint i = 0; i < n_dice; i++)
    {
      Rank rank = { dice[i].value * sign, i };
      guint at = i;

      for (; at % FIRST_RUN_LENGTH > 0 && rank.value < ranks[at - 1].value; at--)
        ranks[at] = ranks[at - 1];
      ranks[at] = rank;
    }

  for (guint length = FIRST_RUN_LENGTH; length < n_dice; length *= 2)
    {
      Rank *runs = ranks;

      for (guint at = 0; at < n_dice;)
        {
          guint middle = MIN (at + length, n_dice);
          guint end = MIN (middle + length, n_dice);

          for (guint left = at, right = middle; at < end; at++)
            if (left == middle || (right < end && runs[right].value < runs[left].value))
              merged[at] = runs[right++];
            else
              merged[at] = runs[left++];
        }
      ranks = merged;
      merged = runs;
    }
  return ranks;
}

static void
arrange_dice (AleaDie *dice, guint n_dice, const Rank *ranks, gboolean backwards)
{
  g_autofree AleaDie *unsorted = g_memdup2 (dice, n_dice * sizeof *dice);

  for (guint i = 0; i < n_dice; i++)
    dice[backwards ? n_dice - 1 - i : i] = unsorted[ranks[i].index];
}

void
alea_sort_dice (AleaDie *dice, guint n_dice, gboolean descending, gboolean reverses_ties)
{
  Rank room[2 * FIRST_RUN_LENGTH];
  g_auto (AleaArray) storage = ALEA_ARRAY_IN (room);
  double sign = descending == reverses_ties ? 1 : -1;

  arrange_dice (dice, n_dice, rank_dice (dice, n_dice, sign, &storage), reverses_ties);
}

void
alea_pick_by_rank (const AleaDie *dice, guint n_dice, double amount, gboolean highest,
                   gboolean first_of_equals, gboolean *picked)
{
  Rank room[2 * FIRST_RUN_LENGTH];
  g_auto (AleaArray) storage = ALEA_ARRAY_IN (room);
  const Rank *ranks = rank_dice (dice, n_dice, highest == first_of_equals ? -1 : 1, &storage);

  for (guint i = 0; i < n_dice && amount >= 1; i++)
    {
      guint index = ranks[first_of_equals ? i : n_dice - 1 - i].index;

      if (!alea_die_counts (&dice[index]))
        continue;
      picked[index] = TRUE;
      amount--;
    }
}

static inline void
put_out (AleaDie *die)
{
  die->marks = (die->marks | ALEA_MARK_DROPPED) & ~SCORE_MARKS;
}

static void
keep_among_kept (AleaDie *dice, guint n_dice, const AleaNode *step, double amount)
{
  g_autofree gboolean *loses = g_new0 (gboolean, (gsize)n_dice + 1);
  guint n_kept = 0;

  for (guint i = 0; i < n_dice; i++)
    n_kept += alea_die_counts (&dice[i]) ? 1 : 0;
  alea_pick_by_rank (dice, n_dice, alea_keep_count_losers (step, amount, n_kept),
                     !alea_keep_favors_high (step), step->as.keep.first_loses, loses);
  for (guint i = 0; i < n_dice; i++)
    if (loses[i])
      put_out (&dice[i]);
}

static void
keep_among_all (AleaDie *dice, guint n_dice, const AleaNode *step, double amount)
{
  Rank room[2 * FIRST_RUN_LENGTH];
  g_auto (AleaArray) storage = ALEA_ARRAY_IN (room);
  const Rank *ranks = rank_dice (dice, n_dice, 1, &storage);
  guint n_losers = (guint)alea_keep_count_losers (step, amount, n_dice);
  const Rank *losers = alea_keep_favors_high (step) ? ranks : ranks + n_dice - n_losers;

  for (guint i = 0; i < n_losers; i++)
    put_out (&dice[losers[i].index]);
  if (step->as.keep.sorts)
    arrange_dice (dice, n_dice, ranks, alea_keep_favors_high (step));
}

void
alea_keep_dice (AleaDie *dice, guint n_dice, const AleaNode *step, double amount)
{
  if (step->as.keep.among_kept)
    keep_among_kept (dice, n_dice, step, amount);
  else
    keep_among_all (dice, n_dice, step, amount);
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
  guint n_dice = value->end - value->first;
  double amount;

  if (!alea_evaluate_argument (self, step->children[0], &amount) ||
      !alea_evaluator_spend (self, (guint64)n_dice * SORT_WORK, step->span))
    return FALSE;

  if (step->as.keep.sorts)
    n_dice = count_leading_survivors (self, value);
  if (step->as.keep.sorts && amount > n_dice)
    return alea_fail (self->error, ALEA_ERROR_LIMIT, step->span, _ ("Cannot keep %.0f out of %u"),
                      amount, n_dice);

  alea_keep_dice (alea_evaluator_die (self, value->first), n_dice, step, amount);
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

      if (alea_die_counts (&dice[i]) && !(step->as.score.cancels && succeeds && fails))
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
alea_step_match (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  Rank room[2 * FIRST_RUN_LENGTH];
  g_auto (AleaArray) storage = ALEA_ARRAY_IN (room);
  g_auto (AleaTest) test = { 0 };
  AleaDie *dice = alea_evaluator_die (self, value->first);
  guint n_dice = value->end - value->first;
  const Rank *ranks = rank_dice (dice, n_dice, 1, &storage);
  guint n_sets = 0;

  if (!alea_evaluator_spend (self, (guint64)n_dice * SORT_WORK, step->span) ||
      (step->children[1] != NULL && !alea_evaluate_test (self, step->children[1], &test)))
    return FALSE;
  for (guint first = 0, end = 0; first < n_dice; first = end)
    {
      guint n_alike = 0;

      for (; end < n_dice && ranks[end].value == ranks[first].value; end++)
        n_alike += alea_die_counts (&dice[ranks[end].index]) ? 1 : 0;
      if (n_alike < MAX (step->children[0]->as.number, 1) ||
          (step->children[1] != NULL && !alea_test_holds_for_number (&test, ranks[first].value)))
        continue;
      n_sets++;
      for (guint i = first; i < end; i++)
        if (alea_die_counts (&dice[ranks[i].index]))
          dice[ranks[i].index].marks |= ALEA_MARK_SUCCESS;
    }
  if (step->as.counts)
    {
      value->kind = ALEA_VALUE_NUMBER;
      value->number = n_sets;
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
