#include "engine/notation/standard-parser.h"

#include <glib/gi18n-lib.h>

#include "engine/bounds.h"
#include "engine/notation/pasted.h"
#include "engine/roll/arithmetic.h"

#define DEFAULT_SIDES 20
#define FATE_DICE 4

static const AleaShape fudge_shape = { .kind = ALEA_DIE_FUDGE, .min = -1, .max = 1 };

static const AleaNode *parse_sum (AleaStandardParser *parser);

static gboolean
open_bracket (AleaStandardParser *parser)
{
  return alea_reader_enter_bracket (parser->reader, parser->next++->span.start);
}

static gboolean
close_bracket (AleaStandardParser *parser, const AleaSymbol *opener, char closer)
{
  if (parser->next->c == closer)
    {
      parser->next++;
      parser->reader->bracket_depth--;
      return TRUE;
    }

  if (parser->next->c == ALEA_SYMBOL_END || parser->next->c == ')' || parser->next->c == '}')
    alea_reader_refuse_unclosed (parser->reader, opener->span.start, closer,
                                 parser->next->span.start);
  else
    alea_standard_refuse_next (parser);
  return FALSE;
}

static const AleaNode *
parse_parentheses (AleaStandardParser *parser)
{
  const AleaSymbol *opener = parser->next;
  const AleaNode *inside = open_bracket (parser) ? parse_sum (parser) : NULL;
  AleaNode *widened;

  if (inside == NULL || !close_bracket (parser, opener, ')'))
    return NULL;

  widened = alea_node_copy (parser->reader->arena, inside, inside->children, inside->n_children);
  widened->span = alea_standard_span_since (parser, opener);
  return widened;
}

/* sum { "," sum }, between the bracket that is next and @closer */
static gboolean
parse_items (AleaStandardParser *parser, char closer, AleaNodeList *items)
{
  const AleaSymbol *opener = parser->next;

  if (!open_bracket (parser))
    return FALSE;
  do
    {
      const AleaNode *item = parse_sum (parser);

      if (item == NULL)
        return FALSE;
      alea_node_list_add (items, parser->reader->arena, item);
    }
  while (alea_standard_accept (parser, ","));

  return close_bracket (parser, opener, closer);
}

static const AleaNode *
parse_call (AleaStandardParser *parser, const AleaSymbol *first, const AleaFunction *function)
{
  AleaNodeList arguments = { 0 };

  if (parser->next->c != '(')
    return alea_standard_refuse (parser, first, _ ("%s needs parentheses, as in %s(…)"),
                                 function->name, function->name);
  if (!parse_items (parser, ')', &arguments))
    return NULL;

  if (function->binary && arguments.length != 2)
    return alea_standard_refuse (parser, first, _ ("%s takes two values, as in %s(1d20, 10)"),
                                 function->name, function->name);
  if (function->unary && arguments.length != 1)
    return alea_standard_refuse (
        parser, first, _ ("%s takes one value; write decimals with a point"), function->name);
  return alea_node_new_function (parser->reader->arena, alea_standard_span_since (parser, first),
                                 function, arguments.nodes);
}

static const AleaNode *
parse_group (AleaStandardParser *parser)
{
  const AleaSymbol *first = parser->next;
  AleaNodeList members = { 0 };

  if (!parse_items (parser, '}', &members))
    return NULL;
  return alea_standard_parse_modifiers (
      parser, alea_node_list_to_node (&members, parser->reader->arena, ALEA_NODE_GROUP,
                                      alea_standard_span_since (parser, first)));
}

static const AleaNode *
new_dice (AleaStandardParser *parser, const AleaSymbol *first, double count,
          const AleaNode *computed[2], AleaShape shape)
{
  AleaNode *dice = alea_node_new (parser->reader->arena, ALEA_NODE_DICE,
                                  alea_standard_span_since (parser, first), computed, 2);

  dice->as.dice.count = count;
  dice->as.dice.shape = shape;
  dice->as.dice.marks_naturals = parser->is_classic != FALSE;
  return dice;
}

/* Follows a "d". @count stands unless @computed_count is given. */
static const AleaNode *
parse_dice (AleaStandardParser *parser, const AleaSymbol *first, double count,
            const AleaNode *computed_count)
{
  const AleaNode *computed[2] = { computed_count, NULL };
  const AleaSymbol *sides_start = parser->next;
  AleaShape shape = { .min = 1, .max = DEFAULT_SIDES };
  double sides;

  if (alea_standard_read_whole (parser, &sides))
    {
      if (sides == 0)
        return alea_standard_refuse (parser, sides_start, _ ("A die needs at least one side"));
      if (alea_standard_accept (parser, "."))
        return alea_standard_refuse (parser, sides_start, _ ("The number of sides must be whole"));
      shape.max = (gint64)MIN (sides, ALEA_MAX_EXACT);
    }
  else if (alea_standard_accept (parser, "%"))
    shape = (AleaShape){ .kind = ALEA_DIE_PERCENTILE, .min = 1, .max = 100 };
  else if (alea_standard_accept (parser, "f"))
    {
      shape = fudge_shape;
      shape.mostly_blank = alea_standard_accept (parser, ".1");
      if (!shape.mostly_blank && !alea_standard_accept (parser, ".2") &&
          alea_standard_accept (parser, "."))
        return alea_standard_refuse (parser, sides_start, _ ("Fudge dice are dF, dF.1 or dF.2"));
    }
  else if (parser->next->c == '(' && (computed[1] = parse_parentheses (parser)) == NULL)
    return NULL;

  return alea_standard_parse_modifiers (parser, new_dice (parser, first, count, computed, shape));
}

static const AleaNode *
parse_name (AleaStandardParser *parser)
{
  AleaReader *reader = parser->reader;
  AleaSpan span = parser->next++->span;
  guint braces = alea_fold_char (reader->chars[span.start + 1]) == '{';
  AleaSpan name = { span.start + 1 + braces, span.end - braces };
  const AleaNode *value = alea_reader_use_name (reader, name, span, FALSE);
  AleaNode *node = alea_node_new_with (reader->arena, ALEA_NODE_NAME, span, value);

  node->text = alea_reader_quote (reader, name);
  return node;
}

/* A number, or the dice that it counts. */
static const AleaNode *
parse_counted (AleaStandardParser *parser)
{
  const AleaSymbol *first = parser->next;
  double number = 0;

  alea_standard_read_whole (parser, &number);
  if (alea_standard_accept (parser, "d"))
    return parse_dice (parser, first, number, NULL);
  if (alea_standard_accept (parser, "f"))
    return new_dice (parser, first, number, (const AleaNode *[2]){ NULL }, fudge_shape);

  parser->next = first;
  alea_standard_read_number (parser, &number);
  if (parser->next->c == 'd')
    return alea_standard_refuse (parser, first, _ ("The number of dice must be whole"));
  return alea_node_new_number (parser->reader->arena, alea_standard_span_since (parser, first),
                               number);
}

static const AleaNode *
parse_atom (AleaStandardParser *parser)
{
  const AleaSymbol *first = parser->next;

  if (alea_is_digit (first->c))
    return parse_counted (parser);
  if (first->c == ALEA_SYMBOL_NAME)
    return parse_name (parser);
  if (first->c == '{')
    return parse_group (parser);
  if (first->c == '(')
    {
      const AleaNode *inside = parse_parentheses (parser);

      return inside != NULL && alea_standard_accept (parser, "d")
                 ? parse_dice (parser, first, 1, inside)
                 : inside;
    }

  for (const AleaFunction *function = alea_tolerant_functions; function->name != NULL; function++)
    if (alea_standard_accept (parser, function->name))
      return parse_call (parser, first, function);

  if (alea_standard_accept (parser, "d"))
    return parse_dice (parser, first, 1, NULL);
  if (alea_standard_accept (parser, "f"))
    return new_dice (parser, first, FATE_DICE, (const AleaNode *[2]){ NULL }, fudge_shape);

  alea_standard_refuse_next (parser);
  return NULL;
}

/* signs atom { "^" signs atom }, read in a loop and then joined from the right, so that a long
 * run of powers does not deepen the stack. */
static const AleaNode *
parse_unary (AleaStandardParser *parser)
{
  AleaArena *arena = parser->reader->arena;
  guint start = parser->next->span.start;
  const AleaNode *power = NULL;
  AleaNodeList atoms = { 0 };

  do
    {
      gboolean is_negative = FALSE;
      const AleaNode *atom;

      for (; parser->next->c == '+' || parser->next->c == '-'; parser->next++)
        is_negative ^= parser->next->c == '-';
      if ((atom = parse_atom (parser)) == NULL)
        return NULL;
      if (atoms.length == 0 && !is_negative && parser->next->c != '^' && parser->next->c != '*')
        return atom;
      alea_node_list_add_operand (&atoms, arena,
                                  is_negative ? ALEA_OPERATOR_SUBTRACT : ALEA_OPERATOR_ADD, atom);
    }
  while (alea_standard_accept (parser, "^") || alea_standard_accept (parser, "**"));

  for (guint i = atoms.length; i-- > 0;)
    {
      power = power
                  ? alea_node_new_binary (arena, atoms.nodes[i], ALEA_OPERATOR_POWER, power, FALSE)
                  : atoms.nodes[i];
      if (atoms.operators[i] == ALEA_OPERATOR_SUBTRACT)
        power = alea_node_new_with (
            arena, ALEA_NODE_NEGATE,
            ((AleaSpan){ i == 0 ? start : power->span.start, power->span.end }), power);
    }
  return power;
}

static inline gboolean
accept_operator (AleaStandardParser *parser, AleaPrecedence precedence, AleaOperator *operation)
{
  char c = parser->next->c;

  if (precedence == ALEA_PRECEDENCE_SUM && (c == '+' || c == '-'))
    *operation = c == '+' ? ALEA_OPERATOR_ADD : ALEA_OPERATOR_SUBTRACT;
  else if (precedence == ALEA_PRECEDENCE_PRODUCT && (c == '*' || c == '/'))
    *operation = c == '*' ? ALEA_OPERATOR_MULTIPLY : ALEA_OPERATOR_DIVIDE;
  else if (precedence == ALEA_PRECEDENCE_PRODUCT && c == '%')
    *operation = ALEA_OPERATOR_REMAINDER;
  else
    return FALSE;

  parser->next++;
  return TRUE;
}

static const AleaNode *
parse_chain (AleaStandardParser *parser, AleaPrecedence precedence)
{
  const AleaSymbol *first = parser->next;
  AleaOperator operation = ALEA_OPERATOR_ADD;
  AleaNodeList operands = { 0 };

  for (gboolean goes_on = TRUE; goes_on;)
    {
      AleaOperator before = operation;
      const AleaNode *operand = precedence == ALEA_PRECEDENCE_SUM
                                    ? parse_chain (parser, ALEA_PRECEDENCE_PRODUCT)
                                    : parse_unary (parser);

      if (operand == NULL)
        return NULL;

      goes_on = accept_operator (parser, precedence, &operation);
      if (!goes_on)
        parser->sum_start = first;
      if (!goes_on && operands.length == 0)
        return operand;

      /* Signs multiply out: 1d20+-2 subtracts 2. */
      if (precedence == ALEA_PRECEDENCE_SUM && operands.length > 0 &&
          operand->kind == ALEA_NODE_NEGATE)
        {
          before = before == ALEA_OPERATOR_ADD ? ALEA_OPERATOR_SUBTRACT : ALEA_OPERATOR_ADD;
          operand = operand->children[0];
        }
      alea_node_list_add_operand (&operands, parser->reader->arena, before, operand);
    }
  return alea_node_list_to_chain (&operands, parser->reader->arena, FALSE);
}

static const AleaNode *
parse_sum (AleaStandardParser *parser)
{
  return parse_chain (parser, ALEA_PRECEDENCE_SUM);
}

/* [ whole "#" ] sum */
static const AleaNode *
parse_formula (AleaReader *reader, const AleaSymbol *symbols, gboolean is_classic)
{
  AleaStandardParser parser = { reader, is_classic, symbols, symbols, symbols };
  const AleaNode *repeats = NULL;
  const AleaNode *body;
  double count;

  reader->has_repeat_marker = alea_standard_read_whole (&parser, &count) && parser.next->c == '#';
  if (reader->has_repeat_marker)
    {
      if (count == 0)
        return alea_standard_refuse (&parser, symbols,
                                     _ ("The number of repetitions must be at least 1"));
      repeats =
          alea_node_new_number (reader->arena, alea_standard_span_since (&parser, symbols), count);
      parser.next++;
    }
  else
    parser.next = symbols;

  if ((body = parse_sum (&parser)) == NULL)
    return NULL;
  if (parser.next->c != ALEA_SYMBOL_END)
    {
      alea_standard_refuse_next (&parser);
      return NULL;
    }

  body = alea_node_new_with (reader->arena, ALEA_NODE_SEQUENCE, body->span, body);
  if (repeats == NULL)
    return body;
  body = alea_node_new_with (reader->arena, ALEA_NODE_REPEAT,
                             alea_standard_span_since (&parser, symbols), repeats, body);
  return alea_node_new_with (reader->arena, ALEA_NODE_SEQUENCE, body->span, body);
}

static const AleaNode *
scan_and_parse (AleaReader *reader, gboolean is_classic)
{
  AleaSymbol room[128];
  g_auto (AleaArray) symbols = ALEA_ARRAY_IN (room);

  alea_standard_scan (reader, &symbols);
  return parse_formula (reader, symbols.data, is_classic);
}

const AleaNode *
alea_parse_standard (AleaReader *reader)
{
  return scan_and_parse (reader, FALSE);
}

const AleaNode *
alea_parse_classic (AleaReader *reader)
{
  return scan_and_parse (reader, TRUE);
}
