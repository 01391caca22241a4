/* A formula in words: a list of short commands, each a message that translators see whole. */

#include "engine/explain.h"

#include <glib/gi18n-lib.h>

#include "engine/explain-private.h"
#include "engine/number.h"
#include "engine/roll/constant.h"

/* A sentence about more than this is no help to anyone. */
#define MAX_EXPLAINED_WEIGHT 400

const char *
alea_say (AleaArena *arena, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return alea_arena_strdup (arena, text);
}

const char *
alea_say_number (AleaArena *arena, double number)
{
  g_autofree char *text = alea_format_total (number);

  return alea_arena_strdup (arena, text);
}

const char *
alea_then (AleaArena *arena, const char *first, const char *second)
{
  /* Translators: joins two items of a list, or two steps of a roll. */
  return first && second ? alea_say (arena, C_ ("list", "%s, %s"), first, second)
         : first         ? first
                         : second;
}

static const char *
say_list (AleaArena *arena, const AleaNode *node, guint first)
{
  const char *list = NULL;

  for (guint i = first; i < node->n_children; i++)
    list = alea_then (arena, list, alea_say_phrase (arena, node->children[i]));
  return list;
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
  const char *count = dice->children[0] ? alea_say_phrase (arena, dice->children[0])
                                        : alea_say_number (arena, dice->as.dice.count);
  gulong n = dice->children[0] ? 2 : (gulong)MIN (dice->as.dice.count, 1000);
  const char *kind;

  if (dice->children[0] && dice->children[0]->has_dice)
    count = alea_say (arena, "(%s)", count);

  if (dice->children[1] != NULL)
    return alea_say (
        arena,
        g_dngettext (GETTEXT_PACKAGE, "%s die with (%s) sides", "%s dice with (%s) sides", n),
        count, alea_say_phrase (arena, dice->children[1]));
  if (shape->kind != ALEA_DIE_FUDGE && shape->min != 1)
    return alea_say (
        arena,
        g_dngettext (GETTEXT_PACKAGE, "%s die numbered %s to %s", "%s dice numbered %s to %s", n),
        count, alea_say_number (arena, (double)shape->min),
        alea_say_number (arena, (double)shape->max));

  if (shape->kind == ALEA_DIE_FUDGE)
    kind = shape->mostly_blank ? _ ("mostly blank Fudge") : _ ("Fudge");
  else if (shape->kind == ALEA_DIE_PERCENTILE)
    kind = _ ("percentile");
  else if (shape->max < (gint64)G_N_ELEMENTS (sided) && sided[shape->max] != NULL)
    kind = _ (sided[shape->max]);
  else
    kind = alea_say (arena, _ ("%s-sided"), alea_say_number (arena, (double)shape->max));

  /* Translators: a number, then a kind of die such as "six-sided". */
  return alea_say (arena, g_dngettext (GETTEXT_PACKAGE, "%s %s die", "%s %s dice", n), count, kind);
}

static const char *
say_operation (AleaArena *arena, AleaOperator operation, const char *operand)
{
  switch (operation)
    {
    case ALEA_OPERATOR_ADD:
      return alea_say (arena, _ ("add %s"), operand);
    case ALEA_OPERATOR_SUBTRACT:
      return alea_say (arena, _ ("subtract %s"), operand);
    case ALEA_OPERATOR_MULTIPLY:
      return alea_say (arena, _ ("multiply by %s"), operand);
    case ALEA_OPERATOR_DIVIDE:
      return alea_say (arena, _ ("divide by %s"), operand);
    case ALEA_OPERATOR_QUOTIENT:
      return alea_say (arena, _ ("divide by %s without the remainder"), operand);
    case ALEA_OPERATOR_REMAINDER:
      return alea_say (arena, _ ("take the remainder of dividing by %s"), operand);
    case ALEA_OPERATOR_POWER:
    default:
      return alea_say (arena, _ ("raise to the power of %s"), operand);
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
  const char *text = alea_say_commands (arena, chain->children[0]);
  gboolean has_fraction = ends_in_division (chain->children[0]);

  for (guint i = 1; i < chain->n_children; i++)
    {
      AleaOperator operation = chain->as.chain.operators[i];

      text =
          alea_then (arena, text,
                     say_operation (arena, operation, alea_say_phrase (arena, chain->children[i])));
      if (chain->as.chain.truncates && operation != ALEA_OPERATOR_DIVIDE &&
          operation != ALEA_OPERATOR_QUOTIENT &&
          (has_fraction || ends_in_division (chain->children[i])))
        text = alea_then (arena, text, _ ("drop the fraction"));
      has_fraction = operation == ALEA_OPERATOR_DIVIDE;
    }
  return text;
}

static const char *
say_infix (AleaArena *arena, const AleaNode *node)
{
  static const char *const signs[] = { "==", "!=", "<", "<=", ">", ">=" };
  const char *name = node->as.function->name;
  const char *operand = alea_say_phrase (arena, node->children[1]);

  for (AleaCompare compare = 0; compare < G_N_ELEMENTS (signs); compare++)
    if (g_str_equal (name, signs[compare]))
      {
        const AleaNode *test = alea_node_new_test (arena, node->span, compare, node->children[1]);

        return alea_say (arena, _ ("give 1 if that is %s, otherwise 0"),
                         alea_say_test (arena, test, NULL));
      }
  if (g_str_equal (name, "%"))
    return say_operation (arena, ALEA_OPERATOR_REMAINDER, operand);
  return alea_then (arena, say_operation (arena, ALEA_OPERATOR_DIVIDE, operand), _ ("round down"));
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
    return say_operation (arena, ALEA_OPERATOR_POWER, alea_say_phrase (arena, node->children[1]));
  return alea_say (arena,
                   g_str_equal (name, "min") ? _ ("take %s if that is lower")
                                             : _ ("take %s if that is higher"),
                   alea_say_phrase (arena, node->children[1]));
}

const char *
alea_say_phrase (AleaArena *arena, const AleaNode *node)
{
  double number;

  switch (node->kind)
    {
    case ALEA_NODE_NUMBER:
      return alea_say_number (arena, node->as.number);
    case ALEA_NODE_TEXT:
    case ALEA_NODE_ENTRY:
      return alea_say (arena, _ ("“%s”"),
                       g_strdelimit ((char *)alea_arena_strdup (arena, node->text), "\n", ' '));
    case ALEA_NODE_NAME:
      return alea_say (arena, "%s (%s)", node->text,
                       node->is_constant && alea_node_compute (node, &number, NULL)
                           ? alea_say_number (arena, number)
                           : alea_say_phrase (arena, node->children[0]));
    case ALEA_NODE_DICE:
      return node->as.dice.all_different
                 ? alea_say (arena, _ ("%s that all differ"), say_dice (arena, node))
                 : say_dice (arena, node);
    case ALEA_NODE_VALUE_LIST:
      return alea_say (arena, _ ("the values %s"), say_list (arena, node, 0));
    case ALEA_NODE_REFERENCE:
      return alea_say (arena, _ ("result %s"), alea_say_number (arena, node->as.number));
    case ALEA_NODE_INLINE:
    case ALEA_NODE_ARGUMENT:
      return alea_say_phrase (arena, node->children[0]);
    case ALEA_NODE_RECALL:
      return _ ("the same dice");
    default:
      if (node->is_constant && alea_node_compute (node, &number, NULL))
        return alea_say_number (arena, number);
      return alea_say (arena, "(%s)", alea_say_commands (arena, node));
    }
}

static const char *
say_sequence (AleaArena *arena, const AleaNode *node)
{
  const char *text = alea_say_commands (arena, node->children[0]);

  for (guint i = 1; i < node->n_children; i++)
    text = alea_say (arena, _ ("%s; then %s"), text, alea_say_commands (arena, node->children[i]));
  return text;
}

const char *
alea_say_commands (AleaArena *arena, const AleaNode *node)
{
  const char *text;

  switch (node->kind)
    {
    case ALEA_NODE_RUNNING:
      return NULL;
    case ALEA_NODE_DICE:
      return alea_say (arena, _ ("roll %s"), alea_say_phrase (arena, node));
    case ALEA_NODE_TEXT:
      return alea_say (arena, _ ("say %s"), alea_say_phrase (arena, node));
    case ALEA_NODE_PICK:
      return alea_say (arena,
                       node->as.pick.all_different ? _ ("pick %s of %s without repeats")
                                                   : _ ("pick %s of %s"),
                       alea_say_phrase (arena, node->children[0]), say_list (arena, node, 1));
    case ALEA_NODE_GROUP:
      return node->n_children == 1
                 ? alea_say_commands (arena, node->children[0])
                 : alea_say (arena, _ ("total each of %s"), say_list (arena, node, 0));
    case ALEA_NODE_INLINE:
      return alea_say_commands (arena, node->children[0]);
    case ALEA_NODE_NEGATE:
      return alea_then (arena, alea_say_commands (arena, node->children[0]), _ ("negate it"));
    case ALEA_NODE_FUNCTION:
      return alea_then (arena, alea_say_commands (arena, node->children[0]),
                        say_function (arena, node));
    case ALEA_NODE_SEQUENCE:
      return say_sequence (arena, node);
    case ALEA_NODE_REPEAT:
      return alea_say (
          arena, node->as.sums ? _ ("%s; do that %s times and add up") : _ ("%s; do that %s times"),
          alea_say_commands (arena, node->children[1]), alea_say_phrase (arena, node->children[0]));
    case ALEA_NODE_CHAIN:
      return say_chain (arena, node);
    case ALEA_NODE_POOL:
      text = alea_say_commands (arena, node->children[0]);
      for (guint i = 1; i < node->n_children; i++)
        text = alea_then (arena, text, alea_say_step (arena, node, i));
      return text;
    default:
      return alea_say (arena, _ ("start with %s"), alea_say_phrase (arena, node));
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
    text =
        alea_say (&arena, _ ("just the number %s, with no dice"), alea_say_phrase (&arena, only));
  else if (weigh (formula->root) > MAX_EXPLAINED_WEIGHT)
    text = _ ("roll a formula too long to put in words");
  else
    text = alea_say_commands (&arena, formula->root);

  if (formula->conventions->cuts_totals && may_leave_fraction (formula->root))
    text = alea_then (&arena, text, _ ("drop the fraction"));
  g_string_append_unichar (sentence, g_unichar_totitle (g_utf8_get_char (text)));
  g_string_append (sentence, g_utf8_next_char (text));
  alea_arena_clear (&arena);
  return g_string_free (sentence, FALSE);
}
