/* The parts of a formula that the tools write alike. */

#include <glib/gi18n-lib.h>

#include "engine/notation/tools/macro-reader.h"
#include "engine/roll/constant.h"

gboolean
alea_macro_open_bracket (AleaMacroReader *self)
{
  AleaLetter *opener = self->text.at++;

  if (++self->depth <= ALEA_MAX_BRACKET_DEPTH)
    return TRUE;
  return alea_macro_fail (self, ALEA_ERROR_LIMIT, alea_macro_since (self, opener),
                          _ ("Brackets are nested more than %d deep"),
                          ALEA_MAX_BRACKET_DEPTH) != NULL;
}

gboolean
alea_macro_close_bracket (AleaMacroReader *self, AleaLetter *opener, const char *closer)
{
  alea_run_skip_blanks (&self->text);
  self->depth--;
  if (alea_run_accept (&self->text, closer))
    return TRUE;
  if (self->text.at == self->text.end || alea_is_one_of (alea_macro_peek (self), ")]}"))
    return alea_macro_refuse_unclosed (self, (AleaRun){ opener, opener + 1 }, closer) != NULL;
  return alea_macro_refuse_next (self) != NULL;
}

const AleaNode *
alea_macro_new_number (AleaMacroReader *self, AleaLetter *first, double number)
{
  return alea_node_new_number (self->arena, alea_run_get_span (alea_macro_since (self, first)),
                               number);
}

static const AleaNode *
convert_digits (AleaMacroReader *self, AleaLetter *first)
{
  g_autofree char *digits = alea_run_dup_keys (alea_macro_since (self, first));

  return self->text.at > first ? alea_macro_new_number (self, first, g_ascii_strtod (digits, NULL))
                               : NULL;
}

const AleaNode *
alea_macro_read_whole (AleaMacroReader *self)
{
  AleaLetter *first = self->text.at;

  alea_run_read_whole (&self->text, &(double){ 0 });
  return convert_digits (self, first);
}

const AleaNode *
alea_macro_read_number (AleaMacroReader *self, gboolean may_end_in_point)
{
  AleaLetter *first = self->text.at;
  gboolean has_digits = alea_run_read_whole (&self->text, &(double){ 0 });

  if (((has_digits && may_end_in_point) || alea_is_digit (alea_run_peek (self->text, 1))) &&
      alea_run_accept (&self->text, "."))
    alea_run_read_whole (&self->text, &(double){ 0 });
  return convert_digits (self, first);
}

gboolean
alea_macro_read_sign (AleaMacroReader *self, AleaCompare *compare)
{
  gunichar c = alea_macro_peek (self);

  if (!alea_is_one_of (c, "<=>") && c != U'≤' && c != U'≥')
    return FALSE;
  self->text.at++;
  if (c == '<')
    *compare = alea_run_accept (&self->text, "=") ? ALEA_COMPARE_AT_MOST : ALEA_COMPARE_LESS;
  else if (c == '>')
    *compare = alea_run_accept (&self->text, "=") ? ALEA_COMPARE_AT_LEAST : ALEA_COMPARE_GREATER;
  else
    *compare = c == '='    ? ALEA_COMPARE_EQUAL
               : c == U'≤' ? ALEA_COMPARE_AT_MOST
                           : ALEA_COMPARE_AT_LEAST;
  return TRUE;
}

const AleaNode *
alea_macro_widen (AleaMacroReader *self, const AleaNode *node, AleaLetter *first)
{
  AleaNode *widened = alea_node_copy (self->arena, node, node->children, node->n_children);

  widened->span = alea_run_get_span (alea_macro_since (self, first));
  return widened;
}

const AleaNode *
alea_macro_fold (AleaMacroReader *self, const AleaNode *node)
{
  double number;

  if (node->kind == ALEA_NODE_NUMBER || !node->is_constant || node->depth > ALEA_MAX_TREE_DEPTH ||
      !alea_node_compute (node, &number, NULL))
    return node;
  return alea_node_new_number (self->arena, node->span, number);
}

const AleaNode *
alea_macro_make_whole (AleaMacroReader *self, const AleaNode *node, const AleaFunction *function)
{
  return alea_macro_fold (self,
                          node->may_be_fraction
                              ? alea_node_new_function (self->arena, node->span, function, &node)
                              : node);
}

const AleaNode *
alea_macro_new_argument (AleaMacroReader *self, const AleaNode *node)
{
  node = alea_macro_fold (self, node);
  return node->kind == ALEA_NODE_NUMBER
             ? node
             : alea_node_new_with (self->arena, ALEA_NODE_ARGUMENT, node->span, node);
}

static gboolean
is_written (const AleaNode *size, double least)
{
  return size != NULL && size->kind == ALEA_NODE_NUMBER && size->as.number >= least &&
         size->as.number == floor (size->as.number);
}

AleaNode *
alea_macro_new_dice (AleaMacroReader *self, AleaLetter *first, const AleaNode *count,
                     const AleaNode *sides, AleaShape shape)
{
  AleaNode *dice =
      alea_macro_new_node (self, ALEA_NODE_DICE, first, is_written (count, 0) ? NULL : count,
                           is_written (sides, 1) ? NULL : sides);

  dice->as.dice.count = is_written (count, 0) ? count->as.number : 1;
  dice->as.dice.shape = shape;
  if (is_written (sides, 1))
    dice->as.dice.shape.max = (gint64)MIN (sides->as.number, ALEA_MAX_EXACT);
  dice->as.dice.may_be_blank = TRUE;
  return dice;
}

const AleaNode *
alea_macro_new_test (AleaMacroReader *self, AleaLetter *first, AleaCompare compare,
                     const AleaNode *operand)
{
  return alea_node_new_test (self->arena, alea_run_get_span (alea_macro_since (self, first)),
                             compare, operand);
}

const AleaNode *
alea_macro_join_tests (AleaMacroReader *self, const AleaNode *test, const AleaNode *other)
{
  const AleaNode *clauses[ALEA_MAX_TEST_CLAUSES];

  if (test == NULL)
    return other;
  if (test->n_children == ALEA_MAX_TEST_CLAUSES)
    {
      alea_set_error (alea_macro_postpone (self), ALEA_ERROR_LIMIT, other->span,
                      _ ("A modifier can be repeated at most %d times"), ALEA_MAX_TEST_CLAUSES);
      return test;
    }
  memcpy (clauses, test->children, test->n_children * sizeof (const AleaNode *));
  clauses[test->n_children] = other->children[0];
  return alea_node_new (self->arena, ALEA_NODE_TEST,
                        (AleaSpan){ test->span.start, other->span.end }, clauses,
                        test->n_children + 1);
}

AleaNode *
alea_macro_new_keep (AleaMacroReader *self, AleaLetter *first, const AleaNode *amount,
                     gboolean highest, gboolean drops)
{
  AleaNode *keep = alea_macro_new_node (self, ALEA_STEP_KEEP, first, amount);

  keep->as.keep.highest = highest;
  keep->as.keep.drops = drops;
  keep->as.keep.among_kept = keep->as.keep.first_loses = TRUE;
  return keep;
}

/* Roll20's and Foundry's arithmetic */

/* Moves past any labels, but not past blanks after the last. */
static gboolean
read_labels (AleaMacroReader *self, const AleaGrammar *grammar)
{
  for (AleaRun rest = self->text;; self->text = rest)
    {
      AleaLetter *closer;

      alea_run_skip_blanks (&rest);
      if (alea_run_peek (rest, 0) != '[' ||
          (grammar->has_powers_and_inline_rolls && alea_run_peek (rest, 1) == '['))
        return TRUE;
      if ((closer = alea_run_find (rest, "]")) == NULL)
        return alea_macro_refuse_unclosed (self, (AleaRun){ rest.at, rest.at + 1 }, "]") != NULL;
      alea_macro_add_label (self, (AleaRun){ rest.at + 1, closer });
      rest.at = closer + 1;
    }
}

/* Moves past blanks and @sign, or past nothing. */
static gboolean
accept_sign (AleaMacroReader *self, const char *sign)
{
  AleaRun rest = self->text;

  alea_run_skip_blanks (&rest);
  if (!alea_run_accept (&rest, sign))
    return FALSE;
  self->text = rest;
  return TRUE;
}

/* signs atom { "**" signs atom }, joined from the right without deepening the stack. */
static const AleaNode *
parse_unary (AleaMacroReader *self, const AleaGrammar *grammar)
{
  const AleaNode *power = NULL;
  AleaNodeList atoms = { 0 };
  guint start;

  alea_run_skip_blanks (&self->text);
  start = self->text.at->from.start;
  do
    {
      gboolean is_negative = FALSE;
      const AleaNode *atom;

      for (; alea_is_one_of (alea_macro_peek (self), "+- "); self->text.at++)
        is_negative ^= alea_macro_peek (self) == '-';
      if (!read_labels (self, grammar))
        return NULL;
      alea_run_skip_blanks (&self->text);
      if ((atom = grammar->parse_atom (self)) == NULL || !read_labels (self, grammar))
        return NULL;
      alea_node_list_add_operand (&atoms, self->arena,
                                  is_negative ? ALEA_OPERATOR_SUBTRACT : ALEA_OPERATOR_ADD, atom);
    }
  while (grammar->has_powers_and_inline_rolls && accept_sign (self, "**"));

  for (guint i = atoms.length; i-- > 0;)
    {
      power = power ? alea_node_new_binary (self->arena, atoms.nodes[i], ALEA_OPERATOR_POWER, power,
                                            FALSE)
                    : atoms.nodes[i];
      if (atoms.operators[i] == ALEA_OPERATOR_SUBTRACT)
        power = alea_node_new_with (
            self->arena, ALEA_NODE_NEGATE,
            ((AleaSpan){ i == 0 ? start : power->span.start, power->span.end }), power);
    }
  return power;
}

static gboolean
accept_operator (AleaMacroReader *self, AleaPrecedence precedence, AleaOperator *operation)
{
  static const struct
  {
    const char *sign;
    AleaOperator operation;
  } operators[] = {
    { "+", ALEA_OPERATOR_ADD },       { "-", ALEA_OPERATOR_SUBTRACT },
    { "*", ALEA_OPERATOR_MULTIPLY },  { "/", ALEA_OPERATOR_DIVIDE },
    { "%", ALEA_OPERATOR_REMAINDER },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (operators); i++)
    if (alea_operator_get_precedence (operators[i].operation) == precedence &&
        accept_sign (self, operators[i].sign))
      {
        *operation = operators[i].operation;
        return TRUE;
      }
  return FALSE;
}

static const AleaNode *
parse_chain (AleaMacroReader *self, const AleaGrammar *grammar, AleaPrecedence precedence)
{
  AleaOperator before = ALEA_OPERATOR_ADD;
  AleaNodeList operands = { 0 };

  do
    {
      const AleaNode *operand = precedence == ALEA_PRECEDENCE_SUM
                                    ? parse_chain (self, grammar, ALEA_PRECEDENCE_PRODUCT)
                                    : parse_unary (self, grammar);

      if (operand == NULL)
        return NULL;
      /* A pasted value brings its sign along: 1d20+-1 subtracts 1. */
      if (precedence == ALEA_PRECEDENCE_SUM && operands.length > 0 &&
          operand->kind == ALEA_NODE_NEGATE)
        {
          before = before == ALEA_OPERATOR_ADD ? ALEA_OPERATOR_SUBTRACT : ALEA_OPERATOR_ADD;
          operand = operand->children[0];
        }
      alea_node_list_add_operand (&operands, self->arena, before, operand);
    }
  while (accept_operator (self, precedence, &before));
  return alea_node_list_to_chain (&operands, self->arena, FALSE);
}

const AleaNode *
alea_macro_parse_sum (AleaMacroReader *self, const AleaGrammar *grammar)
{
  return parse_chain (self, grammar, ALEA_PRECEDENCE_SUM);
}

gboolean
alea_macro_parse_items (AleaMacroReader *self, const AleaGrammar *grammar, const char *closer,
                        AleaNodeList *items)
{
  AleaLetter *opener = self->text.at;

  if (!alea_macro_open_bracket (self))
    return FALSE;
  do
    {
      const AleaNode *item = alea_macro_parse_sum (self, grammar);

      if (item == NULL)
        return FALSE;
      alea_node_list_add (items, self->arena, item);
    }
  while (accept_sign (self, ","));
  return alea_macro_close_bracket (self, opener, closer);
}

const AleaNode *
alea_macro_parse_parentheses (AleaMacroReader *self, const AleaGrammar *grammar)
{
  AleaLetter *opener = self->text.at;
  const AleaNode *inside =
      alea_macro_open_bracket (self) ? alea_macro_parse_sum (self, grammar) : NULL;

  return inside != NULL && alea_macro_close_bracket (self, opener, ")")
             ? alea_macro_widen (self, inside, opener)
             : NULL;
}
