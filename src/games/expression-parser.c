#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/error.h"
#include "games/expression.h"

#define MAX_DEPTH 40
#define MAX_DIGITS 9
#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

/* After the first failure it gives zeros, and is at the end. */
typedef struct
{
  const char *at;
  AleaGameCheck *check;
  AleaUses uses;
  AleaGameMemory *memory;
  guint depth;
  GError *error;
} Parser;

typedef enum
{
  LEVEL_OR,
  LEVEL_AND,
  LEVEL_COMPARISON,
  LEVEL_SUM,
  LEVEL_PRODUCT,
  LEVEL_OPERAND,
} Level;

/* Each comes before those that it starts with. */
static const struct
{
  const char *sign;
  Level level;
  AleaExpressionKind kind;
} operators[] = {
  { "or", LEVEL_OR, ALEA_EXPRESSION_OR },
  { "and", LEVEL_AND, ALEA_EXPRESSION_AND },
  { "==", LEVEL_COMPARISON, ALEA_EXPRESSION_EQUAL },
  { "!=", LEVEL_COMPARISON, ALEA_EXPRESSION_UNEQUAL },
  { "<=", LEVEL_COMPARISON, ALEA_EXPRESSION_AT_MOST },
  { ">=", LEVEL_COMPARISON, ALEA_EXPRESSION_AT_LEAST },
  { "<", LEVEL_COMPARISON, ALEA_EXPRESSION_LESS },
  { ">", LEVEL_COMPARISON, ALEA_EXPRESSION_GREATER },
  { "+", LEVEL_SUM, ALEA_EXPRESSION_ADD },
  { "-", LEVEL_SUM, ALEA_EXPRESSION_SUBTRACT },
  { "*", LEVEL_PRODUCT, ALEA_EXPRESSION_MULTIPLY },
  { "/", LEVEL_PRODUCT, ALEA_EXPRESSION_DIVIDE },
  { "%", LEVEL_PRODUCT, ALEA_EXPRESSION_REMAINDER },
};

/* In the order of AleaDieFact, and of AleaReduction. */
static const char *const die_facts[] = { "face",    "sides",   "added", "kept",
                                         "success", "failure", "place", NULL };
static const char *const reductions[] = { "sum", "count", "any", "highest", "lowest", NULL };

static int
find_word (const char *const *words, const char *word)
{
  for (int i = 0; words[i] != NULL; i++)
    if (g_str_equal (words[i], word))
      return i;
  return -1;
}

gboolean
alea_expression_allows_name (const char *name)
{
  static const char *const keywords[] = { "and",  "or",    "not",   "untold", "all",
                                          "face", "sides", "added", NULL };

  return g_ascii_isalpha (name[0]) && name[strspn (name, NAME_CHARACTERS)] == '\0' &&
         find_word (keywords, name) < 0;
}

static AleaExpression *
new_node (Parser *parser, AleaExpressionKind kind, const AleaExpression *a, const AleaExpression *b,
          const AleaExpression *c)
{
  AleaExpression *node = alea_game_memory_take (parser->memory, AleaExpression, 1);

  *node = (AleaExpression){ kind, .operands = { a, b, c } };
  for (gsize i = 0; i < G_N_ELEMENTS (node->operands) && node->operands[i] != NULL; i++)
    {
      node->values |= node->operands[i]->values;
      node->reducers |= node->operands[i]->reducers;
    }
  return node;
}

static AleaExpression *
new_leaf (Parser *parser, AleaExpressionKind kind, int index)
{
  AleaExpression *node = new_node (parser, kind, NULL, NULL, NULL);

  node->index = (guint)index;
  return node;
}

static AleaExpression *
new_number (Parser *parser, double number)
{
  AleaExpression *node = new_leaf (parser, ALEA_EXPRESSION_NUMBER, 0);

  node->number = number;
  return node;
}

G_GNUC_PRINTF (2, 3)
static AleaExpression *
fail (Parser *parser, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (parser->error == NULL)
    alea_set_error (&parser->error, ALEA_ERROR_FILE, ALEA_NO_SPAN, "%s", message);
  parser->at = "";
  return new_number (parser, 0);
}

static AleaExpression *
fail_here (Parser *parser)
{
  return *parser->at ? fail (parser, _ ("It cannot be read from “%s” on"), parser->at)
                     : fail (parser, _ ("It ends too soon"));
}

static void
advance (Parser *parser, gsize length)
{
  parser->at += length + strspn (parser->at + length, " \t\r\n");
}

static gboolean
accept (Parser *parser, const char *sign)
{
  if (!g_str_has_prefix (parser->at, sign) ||
      (g_ascii_isalpha (*sign) && strspn (parser->at, NAME_CHARACTERS) != strlen (sign)))
    return FALSE;
  advance (parser, strlen (sign));
  return TRUE;
}

static void
expect (Parser *parser, const char *sign)
{
  if (!accept (parser, sign))
    fail_here (parser);
}

static char *
read_word (Parser *parser, const char *characters)
{
  char *word = g_strndup (parser->at, strspn (parser->at, characters));

  if (*word == '\0')
    fail_here (parser);
  else
    advance (parser, strlen (word));
  return word;
}

static const AleaExpression *parse (Parser *parser, Level level);

/* Names */

static AleaExpression *
use_slot (Parser *parser, AleaExpressionKind kind, const char *name)
{
  AleaGameCheck *check = parser->check;
  AleaExpression *node;
  guint slot;

  if (!g_ptr_array_find_with_equal_func (check->slots, name, g_str_equal, &slot))
    return fail (parser, _ ("“%s” is not an input, nor a value that comes before this"), name);

  check->asks_first_sides |= check->judges_formula && slot == ALEA_FACT_FIRST_SIDES;
  node = new_leaf (parser, kind, (int)slot);
  if (slot >= check->inputs->len)
    {
      const AleaExpression *value = check->values->pdata[slot - check->inputs->len];

      node->values = value->values | G_GUINT64_CONSTANT (1) << (slot - check->inputs->len);
      node->reducers = value->reducers;
    }
  return node->reducers == 0 || parser->uses & ALEA_USES_DICE
             ? node
             : fail (parser, _ ("“%s” depends on the dice, and cannot be used here"), name);
}

static const AleaExpression *
use_name (Parser *parser, const char *name)
{
  int fact = find_word (die_facts, name);
  guint column;

  if (g_str_equal (name, "untold"))
    return new_number (parser, (double)NAN);
  if (!(parser->uses & ALEA_USES_ONE_DIE))
    return use_slot (parser, ALEA_EXPRESSION_SLOT, name);

  if (fact >= 0 && (fact <= ALEA_DIE_FACT_ADDED || parser->check->judges_formula))
    return new_leaf (parser, ALEA_EXPRESSION_DIE, fact);
  if (g_ptr_array_find_with_equal_func (parser->check->columns, name, g_str_equal, &column))
    return new_leaf (parser, ALEA_EXPRESSION_COLUMN, (int)column);
  return use_slot (parser, ALEA_EXPRESSION_SLOT, name);
}

static const AleaExpression *
parse_id (Parser *parser, AleaExpressionKind kind, const GPtrArray *items)
{
  g_autofree char *id = NULL;

  expect (parser, "'");
  id = read_word (parser, NAME_CHARACTERS "-");
  expect (parser, "'");
  return alea_find_id (items, id) >= 0
             ? new_leaf (parser, kind, alea_find_id (items, id))
             : fail (parser, _ ("Nothing that can be asked for here has the id “%s”"), id);
}

/* Dice */

static guint
parse_groups (Parser *parser)
{
  gboolean is_list = accept (parser, "[");
  guint groups = 0;

  do
    {
      g_autofree char *id = read_word (parser, NAME_CHARACTERS);
      int group = alea_find_id (parser->check->groups, id);

      if (group < 0 && !g_str_equal (id, "all"))
        fail (parser, _ ("There is no group of dice named “%s”"), id);
      groups |= group < 0 ? G_MAXUINT : 1U << group;
    }
  while (is_list && accept (parser, ","));

  if (is_list)
    expect (parser, "]");
  return groups;
}

static const AleaExpression *
parse_reducer (Parser *parser, AleaReduction reduction, const char *start)
{
  AleaReducer reducer = { .reduction = reduction, .groups = parse_groups (parser) };
  GPtrArray *reducers = parser->check->reducers;
  AleaUses uses = parser->uses;
  AleaExpression *node;

  if (!(uses & ALEA_USES_DICE))
    return fail (parser, _ ("“%s” depends on the dice, and cannot be used here"),
                 reductions[reduction]);

  parser->uses = 0;
  reducer.n_ranked = reduction >= ALEA_REDUCE_HIGHEST && accept (parser, ",")
                         ? parse (parser, LEVEL_OR)
                         : new_number (parser, 1);
  if (reducer.n_ranked->kind == ALEA_EXPRESSION_NUMBER &&
      reducer.n_ranked->number > ALEA_MAX_RANKED)
    fail (parser, _ ("At most %d dice can be kept"), ALEA_MAX_RANKED);
  parser->uses = ALEA_USES_ONE_DIE;
  reducer.of_die = accept (parser, ",")
                       ? parse (parser, LEVEL_OR)
                       : new_leaf (parser, ALEA_EXPRESSION_DIE, ALEA_DIE_FACT_FACE);
  parser->uses = uses;
  if (parser->error != NULL)
    return reducer.of_die;

  reducer.id =
      alea_game_memory_keep (parser->memory, g_strndup (start, (gsize)(parser->at - start)));
  if (alea_find_id (reducers, reducer.id) < 0)
    g_ptr_array_add (reducers,
                     alea_game_memory_keep (parser->memory, g_memdup2 (&reducer, sizeof reducer)));
  if (reducers->len > ALEA_MAX_REDUCERS)
    return fail (parser, _ ("A check can look at its dice in at most %d ways"), ALEA_MAX_REDUCERS);

  node = new_leaf (parser, ALEA_EXPRESSION_REDUCER, alea_find_id (reducers, reducer.id));
  node->reducers = 1U << node->index;
  return node;
}

/* Functions */

static const AleaExpression *
parse_next_argument (Parser *parser)
{
  expect (parser, ",");
  return parse (parser, LEVEL_OR);
}

static const AleaExpression *
parse_plain_arguments (Parser *parser, AleaExpressionKind kind)
{
  const AleaExpression *first = parse (parser, LEVEL_OR);
  const AleaExpression *second;

  if (kind == ALEA_EXPRESSION_ABS || kind == ALEA_EXPRESSION_TOLD)
    return new_node (parser, kind, first, NULL, NULL);

  second = parse_next_argument (parser);
  if (kind == ALEA_EXPRESSION_IF)
    return new_node (parser, kind, first, second, parse_next_argument (parser));

  for (first = new_node (parser, kind, first, second, NULL); accept (parser, ",");)
    first = new_node (parser, kind, first, parse (parser, LEVEL_OR), NULL);
  return first;
}

static const AleaExpression *
parse_arguments (Parser *parser, const char *name, const char *start)
{
  static const char *const plain[] = { "if", "abs", "told", "min", "max", NULL };
  static const AleaExpressionKind kinds[] = { ALEA_EXPRESSION_IF, ALEA_EXPRESSION_ABS,
                                              ALEA_EXPRESSION_TOLD, ALEA_EXPRESSION_MIN,
                                              ALEA_EXPRESSION_MAX };
  AleaGameCheck *check = parser->check;
  g_autofree char *value = NULL;

  if (find_word (plain, name) >= 0)
    return parse_plain_arguments (parser, kinds[find_word (plain, name)]);
  if (find_word (reductions, name) >= 0)
    return parse_reducer (parser, (AleaReduction)find_word (reductions, name), start);
  if (g_str_equal (name, "taken"))
    return parse_id (parser, ALEA_EXPRESSION_TAKEN, check->follow_ups);
  if (g_str_equal (name, "tag") && parser->uses & ALEA_USES_OUTCOME)
    return parse_id (parser, ALEA_EXPRESSION_TAG, check->tags);
  if (g_str_equal (name, "outcome") && parser->uses & ALEA_USES_OUTCOME)
    return *parser->at == ')' ? new_leaf (parser, ALEA_EXPRESSION_DECIDED, 0)
                              : parse_id (parser, ALEA_EXPRESSION_OUTCOME, check->outcomes);
  if (!g_str_equal (name, "first") || !(parser->uses & ALEA_USES_DICE))
    return fail (parser, _ ("There is no function “%s” that can be used here"), name);

  check->asks_first_throw = TRUE;
  return use_slot (parser, ALEA_EXPRESSION_FIRST, value = read_word (parser, NAME_CHARACTERS));
}

/* Operators */

static const AleaExpression *
parse_operand (Parser *parser)
{
  const char *start = parser->at;
  const AleaExpression *node;
  g_autofree char *word = NULL;

  if (accept (parser, "not"))
    return new_node (parser, ALEA_EXPRESSION_NOT, parse (parser, LEVEL_COMPARISON), NULL, NULL);
  if (accept (parser, "-"))
    return new_node (parser, ALEA_EXPRESSION_SUBTRACT, new_number (parser, 0),
                     parse (parser, LEVEL_OPERAND), NULL);
  if (g_ascii_isdigit (*start))
    return strlen (word = read_word (parser, G_CSET_DIGITS)) <= MAX_DIGITS
               ? new_number (parser, g_ascii_strtod (word, NULL))
               : fail (parser, _ ("A number has at most %d digits"), MAX_DIGITS);

  if (accept (parser, "("))
    node = parse (parser, LEVEL_OR);
  else
    {
      word = read_word (parser, NAME_CHARACTERS);
      if (!accept (parser, "("))
        return use_name (parser, word);
      node = parse_arguments (parser, word, start);
    }
  expect (parser, ")");
  return node;
}

static gboolean
accept_operator (Parser *parser, Level level, AleaExpressionKind *kind)
{
  for (gsize i = 0; i < G_N_ELEMENTS (operators); i++)
    if (operators[i].level == level && accept (parser, operators[i].sign))
      {
        *kind = operators[i].kind;
        return TRUE;
      }
  return FALSE;
}

static const AleaExpression *
parse (Parser *parser, Level level)
{
  const AleaExpression *node;
  AleaExpressionKind kind;

  if (level == LEVEL_OPERAND)
    {
      node = ++parser->depth > MAX_DEPTH ? fail (parser, _ ("It is nested too deeply"))
                                         : parse_operand (parser);
      parser->depth--;
      return node;
    }

  node = parse (parser, level + 1);
  while (accept_operator (parser, level, &kind))
    {
      node = new_node (parser, kind, node, parse (parser, level + 1), NULL);
      /* `7 <= total <= 9` would compare 0 or 1 with 9. */
      if (level == LEVEL_COMPARISON && accept_operator (parser, level, &kind))
        return fail (parser, _ ("Join two comparisons with “and”"));
    }
  return node;
}

const AleaExpression *
alea_expression_parse (const char *text, AleaGameCheck *check, AleaUses uses,
                       AleaGameMemory *memory, GError **error)
{
  Parser parser = { text, check, uses, memory };
  const AleaExpression *expression;

  if (strlen (text) > ALEA_MAX_EXPRESSION_LENGTH)
    fail (&parser, _ ("An expression has at most %d characters"), ALEA_MAX_EXPRESSION_LENGTH);
  advance (&parser, 0);
  expression = parse (&parser, LEVEL_OR);
  if (*parser.at != '\0')
    fail_here (&parser);
  if (parser.error == NULL)
    return expression;

  g_propagate_error (error, parser.error);
  return NULL;
}
