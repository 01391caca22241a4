/* The steps of a pool of dice, and their tests, in words. */

#include <glib/gi18n-lib.h>

#include "engine/explain-private.h"

static const char *
say_comparison (AleaArena *arena, const AleaNode *clause)
{
  const char *operand = clause->children[0] ? alea_say_phrase (arena, clause->children[0]) : "";

  switch (clause->as.clause.compare)
    {
    case ALEA_COMPARE_EQUAL:
      return operand;
    case ALEA_COMPARE_NOT_EQUAL:
      return alea_say (arena, _ ("anything but %s"), operand);
    case ALEA_COMPARE_LESS:
      return alea_say (arena, _ ("less than %s"), operand);
    case ALEA_COMPARE_AT_MOST:
      return alea_say (arena, _ ("%s or less"), operand);
    case ALEA_COMPARE_GREATER:
      return alea_say (arena, _ ("more than %s"), operand);
    case ALEA_COMPARE_AT_LEAST:
      return alea_say (arena, _ ("%s or more"), operand);
    case ALEA_COMPARE_BETWEEN:
    default:
      return alea_say (arena, _ ("%s to %s"), operand,
                       alea_say_phrase (arena, clause->children[1]));
    }
}

/* @dice is the node being rolled, to name its highest or lowest face. */
static const char *
say_clause (AleaArena *arena, const AleaNode *clause, const AleaNode *dice)
{
  AleaClauseKind kind = clause->as.clause;
  gboolean has_faces = dice != NULL && dice->kind == ALEA_NODE_DICE && dice->children[1] == NULL;
  const char *text;

  if (kind.compare == ALEA_COMPARE_HIGHEST_FACE)
    return has_faces ? alea_say_number (arena, (double)dice->as.dice.shape.max)
                     : _ ("the highest face");
  if (kind.compare == ALEA_COMPARE_LOWEST_FACE)
    return has_faces ? alea_say_number (arena, (double)dice->as.dice.shape.min)
                     : _ ("the lowest face");

  text = say_comparison (arena, clause);
  if (kind.compare != ALEA_COMPARE_BETWEEN && clause->children[1] != NULL)
    text = alea_say (arena, _ ("a remainder of %s when divided by %s"), text,
                     alea_say_phrase (arena, clause->children[1]));

  switch (kind.subject)
    {
    case ALEA_SUBJECT_TOTAL:
      return alea_say (arena, _ ("a die’s total of %s"), text);
    case ALEA_SUBJECT_ANY_DIE:
      return alea_say (arena, _ ("any die showing %s"), text);
    case ALEA_SUBJECT_ALL_DICE:
      return alea_say (arena, _ ("all dice showing %s"), text);
    case ALEA_SUBJECT_SUM:
      return alea_say (arena, _ ("a sum of %s"), text);
    default:
      return text;
    }
}

const char *
alea_say_test (AleaArena *arena, const AleaNode *test, const AleaNode *dice)
{
  const char *text = say_clause (arena, test->children[0], dice);

  for (guint i = 1; i < test->n_children; i++)
    {
      const char *next = say_clause (arena, test->children[i], dice);

      if (test->children[i]->as.clause.join == ALEA_JOIN_XOR)
        text = alea_say (arena, _ ("either %s or %s but not both"), text, next);
      else
        text = alea_say (arena,
                         test->children[i]->as.clause.join == ALEA_JOIN_AND ? _ ("%s and %s")
                                                                            : _ ("%s or %s"),
                         text, next);
    }
  return text;
}

static const char *
say_keep (AleaArena *arena, const AleaNode *step)
{
  const AleaNode *amount = step->children[0];
  gboolean from_far_end = amount->kind == ALEA_NODE_NUMBER && amount->as.number < 0;
  gboolean drops = step->as.keep.drops || from_far_end;
  gboolean highest = step->as.keep.highest != from_far_end;
  const char *count =
      from_far_end ? alea_say_number (arena, -amount->as.number) : alea_say_phrase (arena, amount);

  if (g_str_equal (count, "1"))
    return drops ? (highest ? _ ("drop the highest") : _ ("drop the lowest"))
                 : (highest ? _ ("keep the highest") : _ ("keep the lowest"));
  if (drops)
    return alea_say (arena, highest ? _ ("drop the highest %s") : _ ("drop the lowest %s"), count);
  return alea_say (arena, highest ? _ ("keep the highest %s") : _ ("keep the lowest %s"), count);
}

/* @most may be NULL. */
static const char *
say_limit (AleaArena *arena, const char *command, const AleaNode *most)
{
  return most ? alea_say (arena, _ ("%s (at most %s in all)"), command,
                          alea_say_phrase (arena, most))
              : command;
}

static const char *
say_reroll (AleaArena *arena, const AleaNode *step, const char *test, const AleaNode *dice)
{
  const char *text =
      alea_say (arena, step->as.redraw.once ? _ ("reroll %s once") : _ ("keep rerolling %s"), test);

  if (step->as.redraw.appends)
    return say_limit (arena, text, step->children[1]);
  if (!step->as.redraw.every_throw || step->children[1] == NULL)
    return text;
  return alea_then (
      arena, text,
      alea_say (arena, _ ("reroll %s once"), alea_say_test (arena, step->children[1], dice)));
}

static const char *
say_valuation (AleaArena *arena, const AleaNode *step, const char *test)
{
  switch (step->as.valuation)
    {
    case ALEA_WORTH_AT_LEAST:
      return alea_say (arena, _ ("count each as at least %s"),
                       alea_say_phrase (arena, step->children[1]));
    case ALEA_WORTH_AT_MOST:
      return alea_say (arena, _ ("count each as at most %s"),
                       alea_say_phrase (arena, step->children[1]));
    case ALEA_WORTH_SUCCESSES:
    case ALEA_WORTH_FAILURES:
      return alea_say (arena, _ ("count the dice showing %s"), test);
    case ALEA_WORTH_MINUS_ONE:
      return test ? alea_say (arena, _ ("take 1 off for each showing %s"), test)
                  : _ ("take 1 off for each failure");
    case ALEA_WORTH_MINUS_FACE:
    default:
      return test ? alea_say (arena, _ ("subtract the dice showing %s"), test)
                  : _ ("subtract the dice that fail");
    }
}

/* @picks is its test in words, or NULL. */
static const char *
say_choice (AleaArena *arena, const AleaNode *step, const char *picks)
{
  for (guint i = 1; i <= 2; i++)
    if (step->children[i] != NULL)
      {
        const char *ranked = alea_say (arena, i == 1 ? _ ("the highest %s") : _ ("the lowest %s"),
                                       alea_say_phrase (arena, step->children[i]));

        picks = picks ? alea_say (arena, _ ("%s and %s"), picks, ranked) : ranked;
      }
  switch (step->as.choice)
    {
    case ALEA_CHOICE_KEEP:
      return alea_say (arena, _ ("keep only %s"), picks);
    case ALEA_CHOICE_DROP:
      return alea_say (arena, _ ("drop %s"), picks);
    case ALEA_CHOICE_REROLL:
      return alea_say (arena, _ ("reroll %s once"), picks);
    case ALEA_CHOICE_EXPLODE:
      return alea_say (arena, _ ("explode on %s"), picks);
    case ALEA_CHOICE_ADD_ONE:
    default:
      return alea_say (arena, _ ("add one die if any shows %s"), picks);
    }
}

static const char *
say_match (AleaArena *arena, const AleaNode *step)
{
  const char *text = alea_say (arena,
                               step->as.counts ? _ ("count the sets of %s or more alike")
                                               : _ ("mark the sets of %s or more alike"),
                               alea_say_phrase (arena, step->children[0]));

  return step->children[1] ? alea_say (arena, _ ("%s that show %s"), text,
                                       alea_say_test (arena, step->children[1], NULL))
                           : text;
}

/* @is_last: no later step looks at single dice, so it does not matter where an explosion lands. */
static const char *
say_explode (AleaArena *arena, const AleaNode *step, const char *test, gboolean is_last)
{
  const char *text;

  if (step->as.explode.onto_same_die)
    text = alea_say (arena, _ ("explode on %s"), test);
  else
    text =
        alea_say (arena, is_last ? _ ("explode on %s") : _ ("explode on %s into extra dice"), test);

  if (step->as.explode.penetrates)
    text = alea_say (arena, _ ("%s with 1 off each extra roll"), text);
  if (step->as.explode.once)
    text = alea_say (arena, _ ("%s only once"), text);
  if (step->as.explode.appends)
    return say_limit (arena, text, step->children[1]);
  if (step->children[1] == NULL || step->as.explode.may_always_trigger)
    return text;
  if (step->children[1]->kind == ALEA_NODE_NUMBER && step->children[1]->as.number == 1)
    return alea_say (arena, _ ("%s only once"), text);
  return alea_say (arena, _ ("%s at most %s times"), text,
                   alea_say_phrase (arena, step->children[1]));
}

static const char *
say_block (AleaArena *arena, const AleaNode *block)
{
  const AleaNode *first = block;

  while (first->kind == ALEA_NODE_CHAIN || first->kind == ALEA_NODE_POOL)
    first = first->children[0];
  if (first->kind == ALEA_NODE_RUNNING || block->kind == ALEA_NODE_TEXT || block->has_dice)
    return alea_say_commands (arena, block);
  return alea_say (arena, _ ("make it %s"), alea_say_phrase (arena, block));
}

static const char *
say_if (AleaArena *arena, const AleaNode *step, const char *test)
{
  const char *block = say_block (arena, step->children[1]);
  const char *text;

  switch (step->as.if_subject)
    {
    case ALEA_SUBJECT_SUM:
      text = alea_say (arena, _ ("if the total is %s, %s"), test, block);
      break;
    case ALEA_SUBJECT_ANY_DIE:
      text = alea_say (arena, _ ("if any die shows %s, %s"), test, block);
      break;
    case ALEA_SUBJECT_ALL_DICE:
      text = alea_say (arena, _ ("if all dice show %s, %s"), test, block);
      break;
    default:
      text = alea_say (arena, _ ("for each die that shows %s, %s"), test, block);
    }
  return step->children[2]
             ? alea_say (arena, _ ("%s, otherwise %s"), text, say_block (arena, step->children[2]))
             : text;
}

static const char *
say_cases (AleaArena *arena, const AleaNode *step)
{
  gboolean transforms = step->kind == ALEA_STEP_TRANSFORM;
  const char *text = NULL;

  for (guint i = 0; i < step->n_children; i++)
    {
      const AleaNode *test = step->children[i]->children[0];
      const char *block = alea_say_phrase (arena, step->children[i]->children[1]);

      if (test == NULL)
        text = alea_then (
            arena, text,
            alea_say (arena, transforms ? _ ("turn the rest into %s") : _ ("otherwise say %s"),
                      block));
      else
        text = alea_then (arena, text,
                          alea_say (arena, transforms ? _ ("turn %s into %s") : _ ("on %s say %s"),
                                    alea_say_test (arena, test, NULL), block));
    }
  return text;
}

static const char *
say_paint (AleaArena *arena, const AleaNode *step)
{
  const char *text = NULL;

  for (guint i = 0; i < step->n_children; i++)
    /* Translators: a number of dice, then a color. */
    text = alea_then (arena, text,
                      alea_say (arena, _ ("paint %s %s"),
                                alea_say_number (arena, step->children[i]->as.number),
                                step->children[i]->text));
  return text;
}

static const char *
say_fold (AleaOperator fold)
{
  switch (fold)
    {
    case ALEA_OPERATOR_ADD:
      return _ ("add them up");
    case ALEA_OPERATOR_SUBTRACT:
      return _ ("subtract the others from the first");
    case ALEA_OPERATOR_MULTIPLY:
      return _ ("multiply them together");
    case ALEA_OPERATOR_POWER:
      return _ ("raise the first to the power of each other");
    default:
      return _ ("divide the first by the others");
    }
}

const char *
alea_say_step (AleaArena *arena, const AleaNode *pool, guint index)
{
  const AleaNode *step = pool->children[index];
  const AleaNode *test_node = alea_step_get_test (step);
  const char *test = test_node ? alea_say_test (arena, test_node, pool->children[0]) : NULL;

  switch (step->kind)
    {
    case ALEA_STEP_CLAMP:
      return alea_say (arena,
                       step->as.clamp.is_ceiling ? _ ("count each as at most %s")
                                                 : _ ("count each as at least %s"),
                       alea_say_number (arena, step->as.clamp.bound));
    case ALEA_STEP_EXPLODE:
      return say_explode (arena, step, test, index + 1 == pool->n_children);
    case ALEA_STEP_REROLL:
      return say_reroll (arena, step, test, pool->children[0]);
    case ALEA_STEP_VALUE:
      return say_valuation (arena, step, test);
    case ALEA_STEP_CHOOSE:
      return say_choice (arena, step, test);
    case ALEA_STEP_MATCH:
      return say_match (arena, step);
    case ALEA_STEP_MARGIN:
      return alea_say (arena, step->as.is_below ? _ ("take the total from %s") : _ ("subtract %s"),
                       alea_say_phrase (arena, step->children[0]));
    case ALEA_STEP_UNIQUE:
      if (test != NULL)
        return alea_say (arena,
                         step->as.redraw.once ? _ ("reroll duplicates of %s once")
                                              : _ ("reroll duplicates of %s"),
                         test);
      return step->as.redraw.once ? _ ("reroll duplicates once") : _ ("reroll duplicates");
    case ALEA_STEP_KEEP:
      return say_keep (arena, step);
    case ALEA_STEP_SCORE:
    case ALEA_STEP_COUNT:
      return alea_then (arena,
                        alea_say (arena,
                                  step->kind == ALEA_STEP_SCORE && step->as.score.tests_member
                                      ? _ ("count the dice that alone would make that %s")
                                      : _ ("count the dice showing %s"),
                                  test),
                        step->children[1]
                            ? alea_say (arena, _ ("take 1 off for each showing %s"),
                                        alea_say_test (arena, step->children[1], NULL))
                            : NULL);
    case ALEA_STEP_MARK:
      return alea_say (arena,
                       step->as.mark == ALEA_MARK_CRIT_SUCCESS
                           ? _ ("mark %s as a critical success")
                           : _ ("mark %s as a critical failure"),
                       test);
    case ALEA_STEP_SORT:
      return step->as.sort.descending ? _ ("sort from high to low") : _ ("sort from low to high");
    case ALEA_STEP_FILTER:
      return alea_say (arena, _ ("keep only %s"), test);
    case ALEA_STEP_DISTINCT:
      return _ ("remove duplicates");
    case ALEA_STEP_PAINT:
      return say_paint (arena, step);
    case ALEA_STEP_DOUBLES:
      return _ ("roll again and add while all are equal");
    case ALEA_STEP_SPREAD:
      return _ ("make each extra roll a die of its own");
    case ALEA_STEP_REPLACE:
      return alea_say (arena, _ ("replace each %s with %s"), test,
                       alea_say_phrase (arena, step->children[1]));
    case ALEA_STEP_TALLY:
      return alea_then (
          arena,
          alea_say (arena, _ ("tally values with a count of %s or more"),
                    alea_say_phrase (arena, step->children[0])),
          step->children[1]
              ? alea_say (arena, _ ("keep only %s"), alea_say_test (arena, step->children[1], NULL))
              : NULL);
    case ALEA_STEP_PARTITION:
      return alea_say (arena, _ ("count groups that add up to %s or more"),
                       alea_say_phrase (arena, step->children[0]));
    case ALEA_STEP_GATHER:
      return step->as.merges ? _ ("merge with the earlier dice") : _ ("pool with the earlier dice");
    case ALEA_STEP_FOLD:
      return say_fold (step->as.fold);
    case ALEA_STEP_IF:
      return say_if (arena, step, test);
    default:
      return say_cases (arena, step);
    }
}
