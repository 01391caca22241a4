/* A formula in words: a list of short commands, each a message that translators see whole.
 * A "phrase" names something; a "command" says what to do next. */

#include "engine/explain.h"

#include <glib/gi18n-lib.h>

#include "engine/number.h"
#include "engine/roll/constant.h"

/* A sentence about more than this is no help to anyone. */
#define MAX_EXPLAINED_WEIGHT 400

static const char *say_commands (AleaArena *arena, const AleaNode *node);
static const char *say_phrase (AleaArena *arena, const AleaNode *node);

G_GNUC_PRINTF (2, 3)
static const char *
say (AleaArena *arena, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return alea_arena_strdup (arena, text);
}

static const char *
say_number (AleaArena *arena, double number)
{
  g_autofree char *text = alea_format_total (number);

  return alea_arena_strdup (arena, text);
}

static const char *
then (AleaArena *arena, const char *first, const char *second)
{
  /* Translators: joins two items of a list, or two steps of a roll. */
  return first && second ? say (arena, C_ ("list", "%s, %s"), first, second)
         : first         ? first
                         : second;
}

static const char *
say_list (AleaArena *arena, const AleaNode *node, guint first)
{
  const char *list = NULL;

  for (guint i = first; i < node->n_children; i++)
    list = then (arena, list, say_phrase (arena, node->children[i]));
  return list;
}

static const char *
say_comparison (AleaArena *arena, const AleaNode *clause)
{
  const char *operand = clause->children[0] ? say_phrase (arena, clause->children[0]) : "";

  switch (clause->as.clause.compare)
    {
    case ALEA_COMPARE_EQUAL:
      return operand;
    case ALEA_COMPARE_NOT_EQUAL:
      return say (arena, _ ("anything but %s"), operand);
    case ALEA_COMPARE_LESS:
      return say (arena, _ ("less than %s"), operand);
    case ALEA_COMPARE_AT_MOST:
      return say (arena, _ ("%s or less"), operand);
    case ALEA_COMPARE_GREATER:
      return say (arena, _ ("more than %s"), operand);
    case ALEA_COMPARE_AT_LEAST:
      return say (arena, _ ("%s or more"), operand);
    case ALEA_COMPARE_BETWEEN:
    default:
      return say (arena, _ ("%s to %s"), operand, say_phrase (arena, clause->children[1]));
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
    return has_faces ? say_number (arena, (double)dice->as.dice.shape.max) : _ ("the highest face");
  if (kind.compare == ALEA_COMPARE_LOWEST_FACE)
    return has_faces ? say_number (arena, (double)dice->as.dice.shape.min) : _ ("the lowest face");

  text = say_comparison (arena, clause);
  if (kind.compare != ALEA_COMPARE_BETWEEN && clause->children[1] != NULL)
    text = say (arena, _ ("a remainder of %s when divided by %s"), text,
                say_phrase (arena, clause->children[1]));

  switch (kind.subject)
    {
    case ALEA_SUBJECT_TOTAL:
      return say (arena, _ ("a die’s total of %s"), text);
    case ALEA_SUBJECT_ANY_DIE:
      return say (arena, _ ("any die showing %s"), text);
    case ALEA_SUBJECT_ALL_DICE:
      return say (arena, _ ("all dice showing %s"), text);
    case ALEA_SUBJECT_SUM:
      return say (arena, _ ("a sum of %s"), text);
    default:
      return text;
    }
}

static const char *
say_test (AleaArena *arena, const AleaNode *test, const AleaNode *dice)
{
  const char *text = say_clause (arena, test->children[0], dice);

  for (guint i = 1; i < test->n_children; i++)
    {
      const char *next = say_clause (arena, test->children[i], dice);

      if (test->children[i]->as.clause.join == ALEA_JOIN_XOR)
        text = say (arena, _ ("either %s or %s but not both"), text, next);
      else
        text = say (arena,
                    test->children[i]->as.clause.join == ALEA_JOIN_AND ? _ ("%s and %s")
                                                                       : _ ("%s or %s"),
                    text, next);
    }
  return text;
}

static const char *
say_dice (AleaArena *arena, const AleaNode *dice)
{
  static const char *const sided[] = {
    /* Translators: these describe a die or dice; use a form that suits both, as in "de seis lados".
     */
    [1] = N_ ("one-sided"),  [2] = N_ ("two-sided"),     [3] = N_ ("three-sided"),
    [4] = N_ ("four-sided"), [6] = N_ ("six-sided"),     [8] = N_ ("eight-sided"),
    [10] = N_ ("ten-sided"), [12] = N_ ("twelve-sided"), [20] = N_ ("twenty-sided"),
  };
  const AleaShape *shape = &dice->as.dice.shape;
  const char *count = dice->children[0] ? say_phrase (arena, dice->children[0])
                                        : say_number (arena, dice->as.dice.count);
  gulong n = dice->children[0] ? 2 : (gulong)MIN (dice->as.dice.count, 1000);
  const char *kind;

  if (dice->children[0] && dice->children[0]->has_dice)
    count = say (arena, "(%s)", count);

  if (dice->children[1] != NULL)
    return say (
        arena,
        g_dngettext (GETTEXT_PACKAGE, "%s die with (%s) sides", "%s dice with (%s) sides", n),
        count, say_phrase (arena, dice->children[1]));
  if (shape->kind != ALEA_DIE_FUDGE && shape->min != 1)
    return say (
        arena,
        g_dngettext (GETTEXT_PACKAGE, "%s die numbered %s to %s", "%s dice numbered %s to %s", n),
        count, say_number (arena, (double)shape->min), say_number (arena, (double)shape->max));

  if (shape->kind == ALEA_DIE_FUDGE)
    kind = shape->mostly_blank ? _ ("mostly blank Fudge") : _ ("Fudge");
  else if (shape->kind == ALEA_DIE_PERCENTILE)
    kind = _ ("percentile");
  else if (shape->max < (gint64)G_N_ELEMENTS (sided) && sided[shape->max] != NULL)
    kind = _ (sided[shape->max]);
  else
    kind = say (arena, _ ("%s-sided"), say_number (arena, (double)shape->max));

  /* Translators: a number, then a kind of die such as "six-sided". */
  return say (arena, g_dngettext (GETTEXT_PACKAGE, "%s %s die", "%s %s dice", n), count, kind);
}

static const char *
say_keep (AleaArena *arena, const AleaNode *step)
{
  const AleaNode *amount = step->children[0];
  gboolean from_far_end = amount->kind == ALEA_NODE_NUMBER && amount->as.number < 0;
  gboolean drops = step->as.keep.drops || from_far_end;
  gboolean highest = step->as.keep.highest != from_far_end;
  const char *count =
      from_far_end ? say_number (arena, -amount->as.number) : say_phrase (arena, amount);

  if (g_str_equal (count, "1"))
    return drops ? (highest ? _ ("drop the highest") : _ ("drop the lowest"))
                 : (highest ? _ ("keep the highest") : _ ("keep the lowest"));
  if (drops)
    return say (arena, highest ? _ ("drop the highest %s") : _ ("drop the lowest %s"), count);
  return say (arena, highest ? _ ("keep the highest %s") : _ ("keep the lowest %s"), count);
}

/* @most may be NULL. */
static const char *
say_limit (AleaArena *arena, const char *command, const AleaNode *most)
{
  return most ? say (arena, _ ("%s (at most %s in all)"), command, say_phrase (arena, most))
              : command;
}

static const char *
say_reroll (AleaArena *arena, const AleaNode *step, const char *test, const AleaNode *dice)
{
  const char *text =
      say (arena, step->as.redraw.once ? _ ("reroll %s once") : _ ("keep rerolling %s"), test);

  if (step->as.redraw.appends)
    return say_limit (arena, text, step->children[1]);
  if (!step->as.redraw.every_throw || step->children[1] == NULL)
    return text;
  return then (arena, text,
               say (arena, _ ("reroll %s once"), say_test (arena, step->children[1], dice)));
}

static const char *
say_valuation (AleaArena *arena, const AleaNode *step, const char *test)
{
  switch (step->as.valuation)
    {
    case ALEA_WORTH_AT_LEAST:
      return say (arena, _ ("count each as at least %s"), say_phrase (arena, step->children[1]));
    case ALEA_WORTH_AT_MOST:
      return say (arena, _ ("count each as at most %s"), say_phrase (arena, step->children[1]));
    case ALEA_WORTH_SUCCESSES:
    case ALEA_WORTH_FAILURES:
      return say (arena, _ ("count the dice showing %s"), test);
    case ALEA_WORTH_MINUS_ONE:
      return test ? say (arena, _ ("take 1 off for each showing %s"), test)
                  : _ ("take 1 off for each failure");
    case ALEA_WORTH_MINUS_FACE:
    default:
      return test ? say (arena, _ ("subtract the dice showing %s"), test)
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
        const char *ranked = say (arena, i == 1 ? _ ("the highest %s") : _ ("the lowest %s"),
                                  say_phrase (arena, step->children[i]));

        picks = picks ? say (arena, _ ("%s and %s"), picks, ranked) : ranked;
      }
  switch (step->as.choice)
    {
    case ALEA_CHOICE_KEEP:
      return say (arena, _ ("keep only %s"), picks);
    case ALEA_CHOICE_DROP:
      return say (arena, _ ("drop %s"), picks);
    case ALEA_CHOICE_REROLL:
      return say (arena, _ ("reroll %s once"), picks);
    case ALEA_CHOICE_EXPLODE:
      return say (arena, _ ("explode on %s"), picks);
    case ALEA_CHOICE_ADD_ONE:
    default:
      return say (arena, _ ("add one die if any shows %s"), picks);
    }
}

static const char *
say_match (AleaArena *arena, const AleaNode *step)
{
  const char *text = say (arena,
                          step->as.counts ? _ ("count the sets of %s or more alike")
                                          : _ ("mark the sets of %s or more alike"),
                          say_phrase (arena, step->children[0]));

  return step->children[1]
             ? say (arena, _ ("%s that show %s"), text, say_test (arena, step->children[1], NULL))
             : text;
}

/* @is_last: no later step looks at single dice, so it does not matter where an explosion lands. */
static const char *
say_explode (AleaArena *arena, const AleaNode *step, const char *test, gboolean is_last)
{
  const char *text;

  if (step->as.explode.onto_same_die)
    text = say (arena, _ ("explode on %s"), test);
  else
    text = say (arena, is_last ? _ ("explode on %s") : _ ("explode on %s into extra dice"), test);

  if (step->as.explode.penetrates)
    text = say (arena, _ ("%s with 1 off each extra roll"), text);
  if (step->as.explode.once)
    text = say (arena, _ ("%s only once"), text);
  if (step->as.explode.appends)
    return say_limit (arena, text, step->children[1]);
  if (step->children[1] == NULL || step->as.explode.may_always_trigger)
    return text;
  if (step->children[1]->kind == ALEA_NODE_NUMBER && step->children[1]->as.number == 1)
    return say (arena, _ ("%s only once"), text);
  return say (arena, _ ("%s at most %s times"), text, say_phrase (arena, step->children[1]));
}

static const char *
say_block (AleaArena *arena, const AleaNode *block)
{
  const AleaNode *first = block;

  while (first->kind == ALEA_NODE_CHAIN || first->kind == ALEA_NODE_POOL)
    first = first->children[0];
  if (first->kind == ALEA_NODE_RUNNING || block->kind == ALEA_NODE_TEXT || block->has_dice)
    return say_commands (arena, block);
  return say (arena, _ ("make it %s"), say_phrase (arena, block));
}

static const char *
say_if (AleaArena *arena, const AleaNode *step, const char *test)
{
  const char *block = say_block (arena, step->children[1]);
  const char *text;

  switch (step->as.if_subject)
    {
    case ALEA_SUBJECT_SUM:
      text = say (arena, _ ("if the total is %s, %s"), test, block);
      break;
    case ALEA_SUBJECT_ANY_DIE:
      text = say (arena, _ ("if any die shows %s, %s"), test, block);
      break;
    case ALEA_SUBJECT_ALL_DICE:
      text = say (arena, _ ("if all dice show %s, %s"), test, block);
      break;
    default:
      text = say (arena, _ ("for each die that shows %s, %s"), test, block);
    }
  return step->children[2]
             ? say (arena, _ ("%s, otherwise %s"), text, say_block (arena, step->children[2]))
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
      const char *block = say_phrase (arena, step->children[i]->children[1]);

      if (test == NULL)
        text = then (
            arena, text,
            say (arena, transforms ? _ ("turn the rest into %s") : _ ("otherwise say %s"), block));
      else
        text = then (arena, text,
                     say (arena, transforms ? _ ("turn %s into %s") : _ ("on %s say %s"),
                          say_test (arena, test, NULL), block));
    }
  return text;
}

static const char *
say_paint (AleaArena *arena, const AleaNode *step)
{
  const char *text = NULL;

  for (guint i = 0; i < step->n_children; i++)
    /* Translators: a number of dice, then a color. */
    text = then (arena, text,
                 say (arena, _ ("paint %s %s"), say_number (arena, step->children[i]->as.number),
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

static const char *
say_step (AleaArena *arena, const AleaNode *pool, guint index)
{
  const AleaNode *step = pool->children[index];
  const AleaNode *test_node = alea_step_get_test (step);
  const char *test = test_node ? say_test (arena, test_node, pool->children[0]) : NULL;

  switch (step->kind)
    {
    case ALEA_STEP_CLAMP:
      return say (arena,
                  step->as.clamp.is_ceiling ? _ ("count each as at most %s")
                                            : _ ("count each as at least %s"),
                  say_number (arena, step->as.clamp.bound));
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
      return say (arena, step->as.is_below ? _ ("take the total from %s") : _ ("subtract %s"),
                  say_phrase (arena, step->children[0]));
    case ALEA_STEP_UNIQUE:
      if (test != NULL)
        return say (arena,
                    step->as.redraw.once ? _ ("reroll duplicates of %s once")
                                         : _ ("reroll duplicates of %s"),
                    test);
      return step->as.redraw.once ? _ ("reroll duplicates once") : _ ("reroll duplicates");
    case ALEA_STEP_KEEP:
      return say_keep (arena, step);
    case ALEA_STEP_SCORE:
    case ALEA_STEP_COUNT:
      return then (arena,
                   say (arena,
                        step->kind == ALEA_STEP_SCORE && step->as.score.tests_member
                            ? _ ("count the dice that alone would make that %s")
                            : _ ("count the dice showing %s"),
                        test),
                   step->children[1] ? say (arena, _ ("take 1 off for each showing %s"),
                                            say_test (arena, step->children[1], NULL))
                                     : NULL);
    case ALEA_STEP_MARK:
      return say (arena,
                  step->as.mark == ALEA_MARK_CRIT_SUCCESS ? _ ("mark %s as a critical success")
                                                          : _ ("mark %s as a critical failure"),
                  test);
    case ALEA_STEP_SORT:
      return step->as.sort.descending ? _ ("sort from high to low") : _ ("sort from low to high");
    case ALEA_STEP_FILTER:
      return say (arena, _ ("keep only %s"), test);
    case ALEA_STEP_DISTINCT:
      return _ ("remove duplicates");
    case ALEA_STEP_PAINT:
      return say_paint (arena, step);
    case ALEA_STEP_DOUBLES:
      return _ ("roll again and add while all are equal");
    case ALEA_STEP_SPREAD:
      return _ ("make each extra roll a die of its own");
    case ALEA_STEP_REPLACE:
      return say (arena, _ ("replace each %s with %s"), test,
                  say_phrase (arena, step->children[1]));
    case ALEA_STEP_TALLY:
      return then (arena,
                   say (arena, _ ("tally values with a count of %s or more"),
                        say_phrase (arena, step->children[0])),
                   step->children[1]
                       ? say (arena, _ ("keep only %s"), say_test (arena, step->children[1], NULL))
                       : NULL);
    case ALEA_STEP_PARTITION:
      return say (arena, _ ("count groups that add up to %s or more"),
                  say_phrase (arena, step->children[0]));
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

static const char *
say_operation (AleaArena *arena, AleaOperator operation, const char *operand)
{
  switch (operation)
    {
    case ALEA_OPERATOR_ADD:
      return say (arena, _ ("add %s"), operand);
    case ALEA_OPERATOR_SUBTRACT:
      return say (arena, _ ("subtract %s"), operand);
    case ALEA_OPERATOR_MULTIPLY:
      return say (arena, _ ("multiply by %s"), operand);
    case ALEA_OPERATOR_DIVIDE:
      return say (arena, _ ("divide by %s"), operand);
    case ALEA_OPERATOR_QUOTIENT:
      return say (arena, _ ("divide by %s without the remainder"), operand);
    case ALEA_OPERATOR_REMAINDER:
      return say (arena, _ ("take the remainder of dividing by %s"), operand);
    case ALEA_OPERATOR_POWER:
    default:
      return say (arena, _ ("raise to the power of %s"), operand);
    }
}

static gboolean
ends_in_division (const AleaNode *node)
{
  return node->kind == ALEA_NODE_CHAIN &&
         node->as.chain.operators[node->n_children - 1] == ALEA_OPERATOR_DIVIDE;
}

/* Truncation is said only after a division, as elsewhere there is seldom a fraction to lose. */
static const char *
say_chain (AleaArena *arena, const AleaNode *chain)
{
  const char *text = say_commands (arena, chain->children[0]);
  gboolean has_fraction = ends_in_division (chain->children[0]);

  for (guint i = 1; i < chain->n_children; i++)
    {
      AleaOperator operation = chain->as.chain.operators[i];

      text = then (arena, text,
                   say_operation (arena, operation, say_phrase (arena, chain->children[i])));
      if (chain->as.chain.truncates && operation != ALEA_OPERATOR_DIVIDE &&
          operation != ALEA_OPERATOR_QUOTIENT &&
          (has_fraction || ends_in_division (chain->children[i])))
        text = then (arena, text, _ ("drop the fraction"));
      has_fraction = operation == ALEA_OPERATOR_DIVIDE;
    }
  return text;
}

static const char *
say_infix (AleaArena *arena, const AleaNode *node)
{
  static const char *const signs[] = { "==", "!=", "<", "<=", ">", ">=" };
  const char *name = node->as.function->name;
  const char *operand = say_phrase (arena, node->children[1]);

  for (AleaCompare compare = 0; compare < G_N_ELEMENTS (signs); compare++)
    if (g_str_equal (name, signs[compare]))
      {
        const AleaNode *test = alea_node_new_test (arena, node->span, compare, node->children[1]);

        return say (arena, _ ("give 1 if that is %s, otherwise 0"), say_test (arena, test, NULL));
      }
  if (g_str_equal (name, "%"))
    return say_operation (arena, ALEA_OPERATOR_REMAINDER, operand);
  return then (arena, say_operation (arena, ALEA_OPERATOR_DIVIDE, operand), _ ("round down"));
}

static const char *
say_function (AleaArena *arena, const AleaNode *node)
{
  static const struct
  {
    const char *name;
    const char *command;
  } commands[] = {
    { "floor", N_ ("round down") },           { "ceil", N_ ("round up") },
    { "round", N_ ("round to the nearest") }, { "abs", N_ ("drop the sign") },
    { "sign", N_ ("keep only the sign") },    { "sqrt", N_ ("take the square root") },
    { "exp", N_ ("raise e to that power") },  { "log", N_ ("take the natural logarithm") },
    { "sin", N_ ("take the sine") },          { "cos", N_ ("take the cosine") },
    { "tan", N_ ("take the tangent") },       { "trunc", N_ ("drop the fraction") },
  };
  const char *name = node->as.function->name;

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (name, commands[i].name))
      return _ (commands[i].command);

  if (node->as.function->is_infix)
    return say_infix (arena, node);
  if (g_str_equal (name, "pow"))
    return say_operation (arena, ALEA_OPERATOR_POWER, say_phrase (arena, node->children[1]));
  return say (arena,
              g_str_equal (name, "min") ? _ ("take %s if that is lower")
                                        : _ ("take %s if that is higher"),
              say_phrase (arena, node->children[1]));
}

static const char *
say_phrase (AleaArena *arena, const AleaNode *node)
{
  double number;

  switch (node->kind)
    {
    case ALEA_NODE_NUMBER:
      return say_number (arena, node->as.number);
    case ALEA_NODE_TEXT:
    case ALEA_NODE_ENTRY:
      return say (arena, _ ("“%s”"),
                  g_strdelimit ((char *)alea_arena_strdup (arena, node->text), "\n", ' '));
    case ALEA_NODE_NAME:
      return say (arena, "%s (%s)", node->text,
                  node->is_constant && alea_node_compute (node, &number, NULL)
                      ? say_number (arena, number)
                      : say_phrase (arena, node->children[0]));
    case ALEA_NODE_DICE:
      return node->as.dice.all_different
                 ? say (arena, _ ("%s that all differ"), say_dice (arena, node))
                 : say_dice (arena, node);
    case ALEA_NODE_VALUE_LIST:
      return say (arena, _ ("the values %s"), say_list (arena, node, 0));
    case ALEA_NODE_REFERENCE:
      return say (arena, _ ("result %s"), say_number (arena, node->as.number));
    case ALEA_NODE_INLINE:
    case ALEA_NODE_ARGUMENT:
      return say_phrase (arena, node->children[0]);
    case ALEA_NODE_RECALL:
      return _ ("the same dice");
    default:
      if (node->is_constant && alea_node_compute (node, &number, NULL))
        return say_number (arena, number);
      return say (arena, "(%s)", say_commands (arena, node));
    }
}

static const char *
say_sequence (AleaArena *arena, const AleaNode *node)
{
  const char *text = say_commands (arena, node->children[0]);

  for (guint i = 1; i < node->n_children; i++)
    text = say (arena, _ ("%s; then %s"), text, say_commands (arena, node->children[i]));
  return text;
}

static const char *
say_commands (AleaArena *arena, const AleaNode *node)
{
  const char *text;

  switch (node->kind)
    {
    case ALEA_NODE_RUNNING:
      return NULL;
    case ALEA_NODE_DICE:
      return say (arena, _ ("roll %s"), say_phrase (arena, node));
    case ALEA_NODE_TEXT:
      return say (arena, _ ("say %s"), say_phrase (arena, node));
    case ALEA_NODE_PICK:
      return say (arena,
                  node->as.pick.all_different ? _ ("pick %s of %s without repeats")
                                              : _ ("pick %s of %s"),
                  say_phrase (arena, node->children[0]), say_list (arena, node, 1));
    case ALEA_NODE_GROUP:
      return node->n_children == 1 ? say_commands (arena, node->children[0])
                                   : say (arena, _ ("total each of %s"), say_list (arena, node, 0));
    case ALEA_NODE_INLINE:
      return say_commands (arena, node->children[0]);
    case ALEA_NODE_NEGATE:
      return then (arena, say_commands (arena, node->children[0]), _ ("negate it"));
    case ALEA_NODE_FUNCTION:
      return then (arena, say_commands (arena, node->children[0]), say_function (arena, node));
    case ALEA_NODE_SEQUENCE:
      return say_sequence (arena, node);
    case ALEA_NODE_REPEAT:
      return say (
          arena, node->as.sums ? _ ("%s; do that %s times and add up") : _ ("%s; do that %s times"),
          say_commands (arena, node->children[1]), say_phrase (arena, node->children[0]));
    case ALEA_NODE_CHAIN:
      return say_chain (arena, node);
    case ALEA_NODE_POOL:
      text = say_commands (arena, node->children[0]);
      for (guint i = 1; i < node->n_children; i++)
        text = then (arena, text, say_step (arena, node, i));
      return text;
    default:
      return say (arena, _ ("start with %s"), say_phrase (arena, node));
    }
}

/* A constant value is said as one number, however much lies behind it. */
static guint
weigh (const AleaNode *node)
{
  guint weight = 1;

  for (guint i = 0; !(node->kind == ALEA_NODE_NAME && node->is_constant) && i < node->n_children &&
                    weight <= MAX_EXPLAINED_WEIGHT;
       i++)
    weight += node->children[i] ? weigh (node->children[i]) : 0;
  return weight;
}

/* Looks only at arithmetic: dice of a notation that cuts its totals are always whole. */
static gboolean
may_leave_fraction (const AleaNode *node)
{
  if (node->kind == ALEA_NODE_NUMBER || !node->may_be_fraction || alea_node_is_term (node))
    return node->kind == ALEA_NODE_NUMBER && node->may_be_fraction;
  for (guint i = 0; i < node->n_children; i++)
    if ((node->kind == ALEA_NODE_CHAIN && node->as.chain.operators[i] == ALEA_OPERATOR_DIVIDE) ||
        (node->children[i] != NULL && may_leave_fraction (node->children[i])))
      return TRUE;
  return FALSE;
}

char *
alea_formula_explain (const AleaFormula *formula)
{
  AleaArena arena = { 0 };
  GString *sentence = g_string_new (NULL);
  const AleaNode *only = formula->root;
  const char *text;

  while (only->kind == ALEA_NODE_SEQUENCE && only->n_children == 1)
    only = only->children[0];

  if (only->kind == ALEA_NODE_NUMBER)
    text = say (&arena, _ ("just the number %s, with no dice"), say_phrase (&arena, only));
  else if (weigh (formula->root) > MAX_EXPLAINED_WEIGHT)
    text = _ ("roll a formula too long to put in words");
  else
    text = say_commands (&arena, formula->root);

  if (formula->conventions->cuts_totals && may_leave_fraction (formula->root))
    text = then (&arena, text, _ ("drop the fraction"));
  g_string_append_unichar (sentence, g_unichar_totitle (g_utf8_get_char (text)));
  g_string_append (sentence, g_utf8_next_char (text));
  alea_arena_clear (&arena);
  return g_string_free (sentence, FALSE);
}
