#include "engine/notation/everyday.h"

#include "engine/roll/check.h"

/* These keep a text far from the limits on length, sides and the size of a tree. */
#define MAX_OPERANDS 16
#define MAX_DIGITS 9

typedef struct
{
  AleaFormula *formula;
  const char *text;
  guint at;
} Parser;

static char
peek (const Parser *parser)
{
  return parser->text[parser->at];
}

static gboolean
accept (Parser *parser, char c)
{
  if (peek (parser) != c)
    return FALSE;
  parser->at++;
  return TRUE;
}

static AleaSpan
span_since (const Parser *parser, guint start)
{
  return (AleaSpan){ start, parser->at };
}

/* Leaves @number alone unless a digit is next. Nothing accepts the digits beyond the limit. */
static gboolean
read_whole (Parser *parser, guint *number)
{
  guint start = parser->at;
  guint whole = 0;

  for (; peek (parser) >= '0' && peek (parser) <= '9' && parser->at - start < MAX_DIGITS;
       parser->at++)
    whole = whole * 10 + (guint)(peek (parser) - '0');
  if (parser->at == start)
    return FALSE;
  *number = whole;
  return TRUE;
}

/* Reads nothing, and is NULL, unless a whole comparison is next. */
static const AleaNode *
parse_comparison (Parser *parser)
{
  AleaArena *arena = &parser->formula->arena;
  guint start = parser->at;
  AleaCompare compare;
  guint number;

  if (accept (parser, '>'))
    compare = accept (parser, '=') ? ALEA_COMPARE_AT_LEAST : ALEA_COMPARE_GREATER;
  else if (accept (parser, '<'))
    compare = accept (parser, '=') ? ALEA_COMPARE_AT_MOST : ALEA_COMPARE_LESS;
  else if (accept (parser, '='))
    compare = ALEA_COMPARE_EQUAL;
  else
    return NULL;

  if (!read_whole (parser, &number))
    {
      parser->at = start;
      return NULL;
    }
  return alea_node_new_test (arena, span_since (parser, start), compare,
                             alea_node_new_number (arena, span_since (parser, start), number));
}

static const AleaNode *
parse_explosion (Parser *parser)
{
  AleaArena *arena = &parser->formula->arena;
  guint start = parser->at;
  const AleaNode *test;

  if (!accept (parser, '!'))
    return NULL;
  if ((test = parse_comparison (parser)) == NULL)
    test = alea_node_new_test (arena, span_since (parser, start), ALEA_COMPARE_HIGHEST_FACE, NULL);
  return alea_node_new_with (arena, ALEA_STEP_EXPLODE, span_since (parser, start), test, NULL);
}

static const AleaNode *
parse_selection (Parser *parser)
{
  AleaArena *arena = &parser->formula->arena;
  guint start = parser->at;
  gboolean drops = accept (parser, 'd');
  gboolean is_lowest;
  gboolean is_highest;
  gboolean has_amount;
  guint amount = 1;
  AleaNode *step;

  if (!drops && !accept (parser, 'k'))
    return NULL;

  is_lowest = accept (parser, 'l');
  is_highest = !is_lowest && accept (parser, 'h');
  has_amount = read_whole (parser, &amount);
  /* To Rolisteam a bare "d" starts more dice, and "kl-1" has a negative amount. */
  if (amount == 0 || (drops && !is_lowest && !is_highest) ||
      (!has_amount && !is_highest && (peek (parser) == '-' || peek (parser) == ' ')))
    {
      parser->at = start;
      return NULL;
    }

  step = alea_node_new_with (arena, ALEA_STEP_KEEP, span_since (parser, start),
                             alea_node_new_number (arena, (AleaSpan){ start, start + 1 }, amount),
                             NULL);
  step->as.keep.highest = !is_lowest;
  step->as.keep.drops = drops;
  return step;
}

static const AleaNode *
parse_target (Parser *parser)
{
  const AleaNode *test = parse_comparison (parser);

  return test
             ? alea_node_new_with (&parser->formula->arena, ALEA_STEP_SCORE, test->span, test, NULL)
             : NULL;
}

static const AleaNode *
parse_steps (Parser *parser, const AleaNode *dice)
{
  const AleaNode *explosion = parse_explosion (parser);
  const AleaNode *selection = parse_selection (parser);
  const AleaNode *target = parse_target (parser);
  const AleaNode *parts[4] = { dice };
  guint n_parts = 1;

  if (explosion != NULL && alea_step_never_ends (explosion, &dice->as.dice.shape))
    return NULL;

  if (explosion != NULL)
    parts[n_parts++] = explosion;
  if (selection != NULL)
    parts[n_parts++] = selection;
  if (target != NULL)
    parts[n_parts++] = target;
  if (n_parts == 1)
    return dice;

  return alea_node_new (&parser->formula->arena, ALEA_NODE_POOL,
                        span_since (parser, dice->span.start), parts, n_parts);
}

static const AleaNode *
parse_operand (Parser *parser)
{
  AleaFormula *formula = parser->formula;
  guint start = parser->at;
  guint count = 1;
  gboolean has_count = read_whole (parser, &count);
  guint sides = 0;
  AleaNode *dice;

  if (!accept (parser, 'd'))
    return has_count ? alea_node_new_number (&formula->arena, span_since (parser, start), count)
                     : NULL;

  read_whole (parser, &sides);
  formula->written_dice += count;
  if (count == 0 || sides == 0 || formula->written_dice > formula->conventions->max_dice)
    return NULL;

  dice =
      alea_node_new_with (&formula->arena, ALEA_NODE_DICE, span_since (parser, start), NULL, NULL);
  dice->as.dice.count = count;
  dice->as.dice.shape = (AleaShape){ .min = 1, .max = sides };
  return parse_steps (parser, dice);
}

static gboolean
accept_sign (Parser *parser, AleaOperator *sign)
{
  accept (parser, ' ');
  *sign = peek (parser) == '-' ? ALEA_OPERATOR_SUBTRACT : ALEA_OPERATOR_ADD;
  if (!accept (parser, '+') && !accept (parser, '-'))
    return FALSE;
  accept (parser, ' ');
  return TRUE;
}

/* As one function, the parser stays in registers and most of each node is a constant. */
__attribute__ ((flatten)) gboolean
alea_parse_everyday (AleaFormula *formula, const char *text)
{
  Parser parser = { formula, text, 0 };
  AleaArena *arena = &formula->arena;
  AleaOperator sign = ALEA_OPERATOR_ADD;
  AleaNodeList operands = { 0 };
  const AleaNode *sum;

  for (;;)
    {
      if ((sum = parse_operand (&parser)) == NULL)
        return FALSE;
      if (peek (&parser) == '\0')
        break;
      alea_node_list_add_operand (&operands, arena, sign, sum);
      if (operands.length == MAX_OPERANDS || !accept_sign (&parser, &sign))
        return FALSE;
    }

  if (operands.length > 0)
    {
      alea_node_list_add_operand (&operands, arena, sign, sum);
      sum = alea_node_list_to_chain (&operands, arena, FALSE);
    }
  formula->root = alea_node_new_with (arena, ALEA_NODE_SEQUENCE, sum->span, sum);
  formula->text = memcpy (alea_arena_take (arena, parser.at + 1), text, parser.at + 1);
  return TRUE;
}
