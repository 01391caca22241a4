#include "engine/notation/rolisteam-parser.h"

#include <glib/gi18n-lib.h>

#include "engine/notation/pasted.h"
#include "engine/roll/arithmetic.h"

static const AleaNode *parse_sequence (AleaRolisteamParser *parser);

const AleaNode *
alea_rolisteam_parse_parentheses (AleaRolisteamParser *parser)
{
  guint opened_at;
  const AleaNode *inside = alea_rolisteam_open (parser, '(', &opened_at)
                               ? alea_rolisteam_parse_expression (parser, NULL)
                               : NULL;
  AleaNode *widened;

  if (inside == NULL || !alea_rolisteam_close (parser, ')', opened_at))
    return NULL;

  widened = alea_node_copy (parser->reader->arena, inside, inside->children, inside->n_children);
  widened->span = alea_rolisteam_span_since (parser, opened_at);
  return widened;
}

static const AleaNode *
parse_repeat (AleaRolisteamParser *parser, guint start)
{
  guint outer_depth = parser->repeat_depth;
  const AleaNode *count;
  const AleaNode *body;
  AleaNode *repeat;
  guint opened_at;
  gboolean sums;

  if (!alea_rolisteam_open (parser, '(', &opened_at))
    return NULL;
  parser->repeat_depth = parser->reader->bracket_depth;
  body = parse_sequence (parser);
  parser->repeat_depth = outer_depth;

  if (body == NULL)
    return NULL;
  if (!alea_rolisteam_accept (parser, ","))
    return alea_rolisteam_refuse (parser, start,
                                  _ ("repeat needs a number of times, as in repeat(1d6,3)"));
  if ((count = alea_rolisteam_parse_argument (parser)) == NULL)
    return NULL;
  sums = alea_rolisteam_accept (parser, "+");
  if (!alea_rolisteam_close (parser, ')', opened_at))
    return NULL;

  repeat = alea_node_new_with (parser->reader->arena, ALEA_NODE_REPEAT,
                               alea_rolisteam_span_since (parser, start), count, body);
  repeat->as.sums = sums;
  return repeat;
}

static const AleaNode *
parse_value_list (AleaRolisteamParser *parser)
{
  AleaNodeList items = { 0 };
  guint opened_at;

  if (!alea_rolisteam_open (parser, '[', &opened_at))
    return NULL;
  do
    {
      const AleaNode *item = alea_rolisteam_parse_argument (parser);

      if (item == NULL)
        return NULL;
      alea_node_list_add (&items, parser->reader->arena, item);
    }
  while (alea_rolisteam_accept (parser, ","));

  if (!alea_rolisteam_close (parser, ']', opened_at))
    return NULL;
  return alea_node_list_to_node (&items, parser->reader->arena, ALEA_NODE_VALUE_LIST,
                                 alea_rolisteam_span_since (parser, opened_at));
}

static const AleaNode *
parse_primary (AleaRolisteamParser *parser)
{
  AleaArena *arena = parser->reader->arena;
  gunichar next = alea_rolisteam_peek (parser);
  guint start = parser->at;

  if (alea_rolisteam_starts_argument (parser))
    return alea_rolisteam_parse_argument (parser);
  if (next == '"')
    return alea_rolisteam_parse_text (parser);
  if (next == '(')
    return alea_rolisteam_parse_parentheses (parser);
  if (next == '[')
    return parse_value_list (parser);
  if (alea_rolisteam_accept (parser, "@"))
    return alea_node_new (arena, ALEA_NODE_RECALL, alea_rolisteam_span_since (parser, start), NULL,
                          0);
  if (alea_rolisteam_accept (parser, "repeat"))
    return parse_repeat (parser, start);

  for (const AleaFunction *function = alea_exact_functions; function->name != NULL; function++)
    if (alea_rolisteam_accept (parser, function->name))
      {
        const AleaNode *argument = alea_rolisteam_parse_parentheses (parser);

        return argument ? alea_node_new_function (arena, alea_rolisteam_span_since (parser, start),
                                                  function, &argument)
                        : NULL;
      }

  alea_rolisteam_refuse_next (parser);
  return NULL;
}

static gboolean
parse_faces (AleaRolisteamParser *parser, AleaShape *shape)
{
  guint start = alea_rolisteam_mark (parser);
  double low = 1;
  double high;

  if (alea_rolisteam_peek (parser) == '[')
    {
      if (!alea_rolisteam_open (parser, '[', &start) ||
          !alea_rolisteam_read_range (parser, &low, &high) ||
          !alea_rolisteam_close (parser, ']', start))
        return FALSE;
    }
  else if (!alea_rolisteam_read_integer (parser, &high))
    return FALSE;

  if (high < low && !parser->has_unknowns)
    return alea_rolisteam_refuse (parser, start, _ ("A die needs at least one side")) != NULL;
  *shape = (AleaShape){ .min = (gint64)low, .max = (gint64)high };
  return TRUE;
}

/* Follows a `d`. */
static const AleaNode *
parse_dice (AleaRolisteamParser *parser, guint start, const AleaNode *count)
{
  AleaArena *arena = parser->reader->arena;
  gboolean all_different = alea_rolisteam_accept (parser, "u");
  AleaOperator fold = ALEA_OPERATOR_ADD;
  gboolean is_written = count->kind == ALEA_NODE_NUMBER;
  AleaNode *dice;
  AleaNode *step;
  AleaShape shape;
  gboolean folds =
      alea_rolisteam_peek (parser) != 'x' && alea_rolisteam_accept_operator (parser, &fold);

  if (!parse_faces (parser, &shape))
    return NULL;

  dice = alea_node_new_with (arena, ALEA_NODE_DICE, alea_rolisteam_span_since (parser, start),
                             is_written ? NULL : count, NULL);
  dice->as.dice.shape = shape;
  dice->as.dice.count = is_written ? count->as.number : 1;
  dice->as.dice.all_different = all_different != FALSE;
  dice->as.dice.needs_one = TRUE;
  if (!folds)
    return dice;

  if (alea_rolisteam_starts_operator (parser))
    return alea_rolisteam_refuse (parser, start,
                                  _ ("Dice that are combined by a sign cannot take an operator"));
  step = alea_node_new (arena, ALEA_STEP_FOLD, dice->span, NULL, 0);
  step->as.fold = fold == ALEA_OPERATOR_DIVIDE ? ALEA_OPERATOR_QUOTIENT : fold;
  return alea_node_new_with (arena, ALEA_NODE_POOL, dice->span, dice, step);
}

/* A primary, or the dice or entries that it counts. */
static const AleaNode *
parse_operand (AleaRolisteamParser *parser, gboolean *is_roll)
{
  gunichar next = g_unichar_tolower (alea_rolisteam_peek (parser));
  guint start = parser->at;
  const AleaNode *primary =
      next == 'd' || next == 'l'
          ? alea_node_new_number (parser->reader->arena, (AleaSpan){ start, start + 1 }, 1)
          : parse_primary (parser);

  if (primary == NULL)
    return NULL;

  *is_roll = alea_rolisteam_accept (parser, "d") || alea_rolisteam_accept (parser, "D");
  if (*is_roll)
    return parse_dice (parser, start, primary);
  if (alea_rolisteam_accept (parser, "l") || alea_rolisteam_accept (parser, "L"))
    return alea_rolisteam_parse_pick (parser, start, primary);
  return primary;
}

static gboolean
may_be_list (const AleaNode *node)
{
  switch (node->kind)
    {
    case ALEA_NODE_POOL:
      return may_be_list (node->children[node->n_children - 1]);
    case ALEA_NODE_NUMBER:
    case ALEA_NODE_TEXT:
    case ALEA_NODE_NEGATE:
    case ALEA_NODE_CHAIN:
    case ALEA_NODE_FUNCTION:
    case ALEA_NODE_REPEAT:
    case ALEA_STEP_COUNT:
    case ALEA_STEP_PARTITION:
    case ALEA_STEP_FOLD:
    case ALEA_STEP_SWITCH:
      return FALSE;
    case ALEA_STEP_TALLY:
      return !node->as.as_text;
    default:
      return TRUE;
    }
}

/* Joins terms [first, end) of a flat expression by precedence. */
static const AleaNode *
join_terms (AleaArena *arena, const AleaNodeList *terms, guint first, guint end,
            AleaPrecedence precedence)
{
  AleaNodeList operands = { 0 };

  if (end - first == 1)
    return terms->nodes[first];

  for (guint i = first + 1, start = first; i <= end; i++)
    if (i == end || alea_operator_get_precedence (terms->operators[i]) == precedence)
      {
        alea_node_list_add_operand (&operands, arena,
                                    start == first ? ALEA_OPERATOR_ADD : terms->operators[start],
                                    join_terms (arena, terms, start, i, precedence + 1));
        start = i;
      }
  return alea_node_list_to_chain (&operands, arena, TRUE);
}

/* The expression so far: finished terms, and the one that is still taking operators. */
typedef struct
{
  AleaNodeList terms;
  AleaOperator operation;
  AleaNodeList pool;
  guint start;
  gboolean is_negative;
} Expression;

static void
finish_term (AleaArena *arena, Expression *expression)
{
  const AleaNode *term = alea_node_list_to_pool (&expression->pool, arena);

  if (expression->is_negative)
    term = alea_node_new_with (arena, ALEA_NODE_NEGATE,
                               ((AleaSpan){ expression->start, term->span.end }), term);
  alea_node_list_add_operand (&expression->terms, arena, expression->operation, term);
  expression->pool = (AleaNodeList){ 0 };
  expression->is_negative = FALSE;
}

static gboolean
parse_operators (AleaRolisteamParser *parser, Expression *expression, gboolean is_roll)
{
  AleaArena *arena = parser->reader->arena;

  while (alea_rolisteam_starts_operator (parser))
    {
      gboolean branches =
          alea_rolisteam_peek (parser) == 'i' || alea_rolisteam_peek (parser) == 'S';

      if (!branches && !may_be_list (expression->pool.nodes[expression->pool.length - 1]))
        return alea_reader_refuse (
                   parser->reader, parser->at, ((AleaSpan){ parser->at, parser->at + 1 }),
                   _ ("This works on dice, but what comes before it is a number or a text")) !=
               NULL;

      /* After anything but a roll, these two take the whole expression to their left. */
      if (branches && !is_roll && (expression->terms.length > 0 || expression->is_negative))
        {
          const AleaNode *left;

          finish_term (arena, expression);
          left = join_terms (arena, &expression->terms, 0, expression->terms.length,
                             ALEA_PRECEDENCE_SUM);
          *expression = (Expression){ 0 };
          alea_node_list_add (&expression->pool, arena, left);
        }

      if (!alea_rolisteam_parse_operator (parser, &expression->pool))
        return FALSE;
    }
  return TRUE;
}

const AleaNode *
alea_rolisteam_parse_expression (AleaRolisteamParser *parser, const AleaNode *first)
{
  AleaArena *arena = parser->reader->arena;
  Expression expression = { 0 };

  do
    {
      const AleaNode *operand = g_steal_pointer (&first);
      gboolean is_roll = FALSE;

      expression.start = alea_rolisteam_mark (parser);
      while (operand == NULL && alea_rolisteam_accept (parser, "-"))
        expression.is_negative = !expression.is_negative;
      if (operand == NULL && (operand = parse_operand (parser, &is_roll)) == NULL)
        return NULL;

      alea_node_list_add (&expression.pool, arena, operand);
      if (!parse_operators (parser, &expression, is_roll))
        return NULL;
      finish_term (arena, &expression);
    }
  while (alea_rolisteam_accept_operator (parser, &expression.operation));

  return join_terms (arena, &expression.terms, 0, expression.terms.length, ALEA_PRECEDENCE_SUM);
}

static const AleaNode *
parse_sequence (AleaRolisteamParser *parser)
{
  guint start = alea_rolisteam_mark (parser);
  AleaNodeList instructions = { 0 };

  do
    {
      const AleaNode *instruction = alea_rolisteam_parse_expression (parser, NULL);

      if (instruction == NULL)
        return NULL;
      alea_node_list_add (&instructions, parser->reader->arena, instruction);
    }
  while (alea_rolisteam_accept (parser, ";") && alea_rolisteam_peek (parser) != 0 &&
         alea_rolisteam_peek (parser) != ',');

  return alea_node_list_to_node (&instructions, parser->reader->arena, ALEA_NODE_SEQUENCE,
                                 alea_rolisteam_span_since (parser, start));
}

const AleaNode *
alea_parse_rolisteam (AleaReader *reader)
{
  AleaRolisteamParser parser = { .reader = reader,
                                 .at = reader->span.start,
                                 .last_end = reader->span.start };
  const AleaNode *root = parse_sequence (&parser);
  AleaSpan comment;

  if (root == NULL)
    return NULL;
  if (alea_rolisteam_peek (&parser) != 0)
    {
      alea_rolisteam_refuse_next (&parser);
      return NULL;
    }

  comment = alea_trim_text (reader->chars,
                            (AleaSpan){ MIN (parser.at + 1, reader->span.end), reader->span.end });
  if (comment.start < comment.end)
    reader->formula->label = alea_reader_quote (reader, comment);
  return root;
}
