/* Avrae's formulas, which end wherever they cannot go on. */

#include <glib/gi18n-lib.h>

#include "engine/notation/tools/avrae.h"
#include "engine/roll/arithmetic.h"

#define TENS 10

/* Dice or a set with its ops. Tens dice show 0 to 9, so their numbers are scaled to match. */
typedef struct
{
  AleaNodeList parts;
  double scale;
  const AleaNode *node;
} List;

typedef struct
{
  AleaMacroReader *reader;
  /* For the leftmost operand alone. */
  int advantage;
  gboolean has_taken_advantage;
  /* The latest, which a bracket that holds only it passes its ops on to. */
  List list;
} Parser;

typedef enum
{
  OP_REROLL,
  OP_REROLL_ONCE,
  OP_ADD_ONE,
  OP_LEAST,
  OP_MOST,
  OP_EXPLODE,
  OP_KEEP,
  OP_DROP,
  N_OPS
} Op;

static const char *const op_names[N_OPS] = { "rr", "ro", "ra", "mi", "ma", "e", "k", "p" };

/* The union of some selectors. Each part may be NULL. */
typedef struct
{
  const AleaNode *test;
  const AleaNode *ranks[2]; /* highest, lowest */
} Picks;

static const AleaNode *parse_level (Parser *self, AleaPrecedence precedence);

/* Ops */

static gboolean
parse_selector (AleaMacroReader *reader, AleaLetter *first, double scale, Picks *picks)
{
  gunichar sign = alea_is_one_of (alea_macro_peek (reader), "hl<>") ? reader->text.at++->key : '=';
  const AleaNode *number = alea_macro_read_whole (reader);
  const AleaNode **rank = &picks->ranks[sign == 'l'];

  if (number == NULL)
    return alea_macro_refuse (reader, alea_macro_since (reader, first),
                              _ ("“%s” needs a number in Avrae, as in 2d20kh1"),
                              alea_macro_quote (reader, alea_macro_since (reader, first))) != NULL;
  if (sign == 'h' || sign == 'l')
    *rank = *rank != NULL && (*rank)->as.number > number->as.number ? *rank : number;
  else
    picks->test = alea_macro_join_tests (
        reader, picks->test,
        alea_macro_new_test (reader, first,
                             sign == '<'   ? ALEA_COMPARE_LESS
                             : sign == '>' ? ALEA_COMPARE_GREATER
                                           : ALEA_COMPARE_EQUAL,
                             alea_macro_new_number (reader, first, number->as.number / scale)));
  return TRUE;
}

/* A selector picks the first of equal items, whether to keep or to drop it. */
static const AleaNode *
new_keep (AleaMacroReader *reader, AleaLetter *first, const AleaNode *amount, gboolean highest,
          gboolean drops)
{
  AleaNode *keep = alea_macro_new_keep (reader, first, amount, highest, drops);

  keep->as.keep.first_loses = drops;
  return keep;
}

static const AleaNode *
make_step (AleaMacroReader *reader, AleaLetter *first, Op op, const Picks *picks)
{
  static const AleaChoice choices[N_OPS] = {
    [OP_REROLL] = ALEA_CHOICE_REROLL,   [OP_REROLL_ONCE] = ALEA_CHOICE_REROLL,
    [OP_ADD_ONE] = ALEA_CHOICE_ADD_ONE, [OP_EXPLODE] = ALEA_CHOICE_EXPLODE,
    [OP_KEEP] = ALEA_CHOICE_KEEP,       [OP_DROP] = ALEA_CHOICE_DROP
  };
  const AleaNode *highest = picks->ranks[0];
  const AleaNode *lowest = picks->ranks[1];
  gboolean has_ranks = highest != NULL || lowest != NULL;
  AleaNode *step;

  if (op >= OP_KEEP && picks->test == NULL && (highest == NULL || lowest == NULL))
    return new_keep (reader, first, highest ? highest : lowest, highest != NULL, op == OP_DROP);
  if (op <= OP_REROLL_ONCE && !has_ranks)
    {
      step = alea_macro_new_node (reader, ALEA_STEP_REROLL, first, picks->test, NULL);
      step->as.redraw.once = op == OP_REROLL_ONCE;
      step->as.redraw.in_rounds = op == OP_REROLL;
      return step;
    }
  if (op == OP_EXPLODE && !has_ranks)
    {
      step = alea_macro_new_node (reader, ALEA_STEP_EXPLODE, first, picks->test, NULL);
      step->as.explode.appends = TRUE;
      return step;
    }

  step = alea_macro_new_node (reader, ALEA_STEP_CHOOSE, first, picks->test, highest, lowest);
  step->as.choice = choices[op];
  if (op == OP_REROLL)
    alea_set_error (alea_macro_postpone (reader), ALEA_ERROR_LIMIT, step->span,
                    _ ("Some die is always the highest or the lowest, so this would never end"));
  return step;
}

static const AleaNode *
parse_op (AleaMacroReader *reader, AleaLetter *first, Op op, double scale)
{
  Picks picks = { NULL };
  AleaNode *clamp;
  double bound;

  if (op != OP_LEAST && op != OP_MOST)
    {
      do
        if (!parse_selector (reader, first, scale, &picks))
          return NULL;
      while (alea_run_accept (&reader->text, op_names[op]));
      return make_step (reader, first, op, &picks);
    }

  if (!alea_run_read_whole (&reader->text, &bound))
    return alea_macro_refuse (reader, alea_macro_since (reader, first),
                              _ ("%s takes a plain number, as in %s3"), op_names[op], op_names[op]);
  clamp = alea_macro_new_node (reader, ALEA_STEP_CLAMP, first, NULL);
  clamp->as.clamp.bound = MIN (bound, ALEA_MAX_EXACT) / scale;
  clamp->as.clamp.is_ceiling = op == OP_MOST;
  return clamp;
}

/* Adds the ops from @first_op on that are next to the parser's list, and returns that. */
static const AleaNode *
parse_ops (Parser *self, AleaLetter *start, Op first_op)
{
  AleaMacroReader *reader = self->reader;
  List *list = &self->list;
  const AleaNode *node;

  for (Op op = first_op; op < N_OPS;)
    {
      AleaLetter *first = reader->text.at;

      if (!alea_run_accept (&reader->text, op_names[op]))
        {
          op++;
          continue;
        }
      if ((node = parse_op (reader, first, op, list->scale)) == NULL)
        return NULL;
      alea_node_list_add (&list->parts, reader->arena, node);
      op = first_op;
    }
  node = alea_node_list_to_pool (&list->parts, reader->arena);
  if (list->scale != 1)
    node = alea_node_new_binary (reader->arena, node, ALEA_OPERATOR_MULTIPLY,
                                 alea_macro_new_number (reader, start, list->scale), FALSE);
  return list->node = alea_macro_widen (reader, node, start);
}

static void
start_list (Parser *self, const AleaNode *operand, double scale)
{
  self->list = (List){ .scale = scale };
  alea_node_list_add (&self->list.parts, self->reader->arena, operand);
}

/* Atoms */

static const AleaNode *
parse_dice (Parser *self, AleaLetter *first, const AleaNode *count, int advantage)
{
  AleaMacroReader *reader = self->reader;
  gboolean is_tens = alea_run_accept (&reader->text, "%");
  const AleaNode *sides = is_tens ? NULL : alea_macro_read_whole (reader);
  AleaNode *dice;

  if (!is_tens && sides == NULL)
    return alea_macro_refuse (reader, alea_macro_since (reader, first),
                              _ ("These dice need their sides, as in 2d6"));
  dice = alea_macro_new_dice (reader, first, count, sides,
                              is_tens ? (AleaShape){ .kind = ALEA_DIE_PERCENTILE, .max = TENS - 1 }
                                      : (AleaShape){ .min = 1, .max = 1 });
  if (sides != NULL && sides->as.number == 0)
    alea_set_error (alea_macro_postpone (reader), ALEA_ERROR_MATH, dice->span,
                    _ ("A die needs at least one side"));
  start_list (self, dice, is_tens ? TENS : 1);
  if (advantage != 0 && dice->as.dice.count == 1 && alea_shape_is_d20 (&dice->as.dice.shape))
    {
      dice->as.dice.count = 2;
      self->has_taken_advantage = TRUE;
      alea_node_list_add (
          &self->list.parts, reader->arena,
          new_keep (reader, first, alea_macro_new_number (reader, first, 1), advantage > 0, FALSE));
    }
  return parse_ops (self, first, OP_REROLL);
}

/* Sets @is_set unless the bracket holds one item and no comma. */
static gboolean
parse_items (Parser *self, AleaNodeList *items, gboolean *is_set)
{
  AleaMacroReader *reader = self->reader;
  AleaLetter *opener = reader->text.at;

  if (!alea_macro_open_bracket (reader))
    return FALSE;
  for (gboolean goes_on = TRUE; goes_on; *is_set |= goes_on)
    {
      const AleaNode *item;

      alea_run_skip_blanks (&reader->text);
      if (alea_macro_peek (reader) == ')')
        break;
      if ((item = parse_level (self, ALEA_PRECEDENCE_COMPARISON)) == NULL)
        return FALSE;
      alea_node_list_add (items, reader->arena, item);
      alea_run_skip_blanks (&reader->text);
      goes_on = alea_run_accept (&reader->text, ",");
    }
  return alea_macro_close_bracket (reader, opener, ")");
}

static const AleaNode *
parse_bracket (Parser *self)
{
  AleaMacroReader *reader = self->reader;
  AleaLetter *first = reader->text.at;
  AleaNodeList items = { 0 };
  gboolean is_set = FALSE;
  AleaNode *set;

  if (!parse_items (self, &items, &is_set))
    return NULL;
  self->advantage = 0;
  /* Whatever an empty set keeps is worth 0. */
  if (items.length == 0)
    alea_node_list_add (&items, reader->arena, alea_macro_new_number (reader, first, 0));
  if (!is_set && items.nodes[0] == self->list.node)
    return parse_ops (self, first, OP_KEEP);
  if (!is_set && !alea_is_one_of (alea_macro_peek (reader), "kp"))
    return alea_macro_widen (reader, items.nodes[0], first);

  set = alea_node_list_to_node (&items, reader->arena, ALEA_NODE_GROUP,
                                alea_run_get_span (alea_macro_since (reader, first)));
  set->as.is_whole = TRUE;
  start_list (self, set, 1);
  return parse_ops (self, first, OP_KEEP);
}

static const AleaNode *
parse_atom (Parser *self)
{
  AleaMacroReader *reader = self->reader;
  AleaLetter *first = reader->text.at;
  int advantage = self->advantage;
  const AleaNode *number;

  if (alea_macro_peek (reader) == '(')
    return parse_bracket (self);
  if (alea_macro_peek (reader) == '{' || alea_run_starts_with (reader->text, "c:"))
    {
      AleaRun word = alea_run_take_word (&reader->text);

      return alea_macro_refuse (reader, word,
                                _ ("“%s” needs Avrae’s character or scripts; use a sheet"),
                                alea_macro_quote (reader, word));
    }

  self->advantage = 0;
  number = alea_macro_read_whole (reader);
  if (alea_run_accept (&reader->text, "d"))
    return parse_dice (self, first, number, advantage);
  reader->text.at = first;
  number = alea_macro_read_number (reader, TRUE);
  return number ? number : alea_macro_refuse_next (reader);
}

static const AleaNode *
parse_unary (Parser *self)
{
  AleaMacroReader *reader = self->reader;
  gboolean is_negative = FALSE;
  gboolean has_sign;
  const AleaNode *atom;
  AleaLetter *first;

  alea_run_skip_blanks (&reader->text);
  for (first = reader->text.at; alea_is_one_of (alea_macro_peek (reader), "+- "); reader->text.at++)
    is_negative ^= alea_macro_peek (reader) == '-';
  has_sign = reader->text.at > first;
  if ((atom = parse_atom (self)) == NULL)
    return NULL;
  if (is_negative)
    atom = alea_macro_new_node (reader, ALEA_NODE_NEGATE, first, atom);
  if (has_sign)
    self->list.node = NULL;

  for (AleaRun rest = reader->text;; reader->text = rest)
    {
      AleaLetter *closer;

      alea_run_skip_blanks (&rest);
      if (alea_run_peek (rest, 0) != '[' || (closer = alea_run_find (rest, "]")) == NULL)
        return atom;
      alea_macro_add_label (reader, (AleaRun){ rest.at + 1, closer });
      rest.at = closer + 1;
    }
}

/* Arithmetic */

/* One of the two is meant. */
typedef struct
{
  AleaOperator operation;
  const AleaFunction *function;
} Sign;

/* A "*" may also start the emphasis of a comment. */
static gboolean
starts_comment (AleaRun after_star)
{
  if (alea_run_peek (after_star, 0) == ' ')
    return FALSE;
  while (alea_is_one_of (alea_run_peek (after_star, 0), "+- "))
    after_star.at++;
  if (alea_run_accept (&after_star, "d") && alea_run_peek (after_star, 0) == '%')
    return FALSE;
  alea_run_accept (&after_star, ".");
  return !alea_is_one_of (alea_run_peek (after_star, 0), "0123456789({");
}

static gboolean
read_sign (AleaRun *text, AleaPrecedence precedence, Sign *sign)
{
  gunichar c = alea_run_peek (*text, 0);

  if (precedence == ALEA_PRECEDENCE_COMPARISON && (c == U'≤' || c == U'≥' || c == U'≠'))
    {
      text->at++;
      sign->function = alea_find_function (alea_infix_functions, c == U'≤'   ? "<="
                                                                 : c == U'≥' ? ">="
                                                                             : "!=");
      return TRUE;
    }
  for (sign->function = alea_infix_functions; sign->function->name != NULL; sign->function++)
    if (sign->function->precedence == precedence && alea_run_accept (text, sign->function->name))
      return TRUE;

  sign->function = NULL;
  sign->operation = c == '+'   ? ALEA_OPERATOR_ADD
                    : c == '-' ? ALEA_OPERATOR_SUBTRACT
                    : c == '*' ? ALEA_OPERATOR_MULTIPLY
                               : ALEA_OPERATOR_DIVIDE;
  if (!alea_is_one_of (c, "+-*/") || alea_operator_get_precedence (sign->operation) != precedence)
    return FALSE;
  text->at++;
  return c != '*' || !starts_comment (*text);
}

static const AleaNode *
parse_level (Parser *self, AleaPrecedence precedence)
{
  AleaMacroReader *reader = self->reader;
  AleaNodeList operands = { 0 };
  Sign sign = { ALEA_OPERATOR_ADD };

  for (AleaRun rest;; reader->text = rest)
    {
      const AleaNode *operand = precedence == ALEA_PRECEDENCE_PRODUCT
                                    ? parse_unary (self)
                                    : parse_level (self, precedence + 1);

      if (operand == NULL)
        return NULL;
      if (sign.function != NULL)
        {
          const AleaNode *left = alea_node_list_to_chain (&operands, reader->arena, FALSE);

          operand = alea_node_new_function (reader->arena,
                                            (AleaSpan){ left->span.start, operand->span.end },
                                            sign.function, (const AleaNode *[]){ left, operand });
          operands = (AleaNodeList){ 0 };
        }
      alea_node_list_add_operand (&operands, reader->arena,
                                  sign.function ? ALEA_OPERATOR_ADD : sign.operation, operand);

      rest = reader->text;
      alea_run_skip_blanks (&rest);
      if (!read_sign (&rest, precedence, &sign))
        return alea_node_list_to_chain (&operands, reader->arena, FALSE);
    }
}

const AleaNode *
alea_avrae_parse_formula (AleaMacroReader *reader, int advantage)
{
  Parser self = { reader, advantage };
  const AleaNode *node;

  reader->formula_start = reader->text.at;
  node = parse_level (&self, ALEA_PRECEDENCE_COMPARISON);
  if (node != NULL && advantage != 0 && !self.has_taken_advantage)
    alea_macro_warn (reader, _ ("“%s” changed nothing, as the roll does not start with 1d20"),
                     advantage > 0 ? "adv" : "dis");
  return node;
}
