#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/notation/pasted.h"
#include "engine/notation/rolisteam-parser.h"

#define HEX_COLOR_DIGITS 6

/* An operator whose letter has been read. */
typedef struct
{
  AleaRolisteamParser *parser;
  AleaArena *arena;
  AleaNodeList *pool;
  char letter;
  guint start;
} Operator;

static AleaSpan
span_so_far (const Operator *self)
{
  return alea_rolisteam_span_since (self->parser, self->start);
}

static AleaNode *
add_step_over (Operator *self, AleaNodeKind kind, const AleaNode *const *children, guint n_children)
{
  AleaNode *step = alea_node_new (self->arena, kind, span_so_far (self), children, n_children);

  alea_node_list_add (self->pool, self->arena, step);
  return step;
}

static AleaNode *
add_step (Operator *self, AleaNodeKind kind, const AleaNode *one, const AleaNode *two)
{
  return add_step_over (self, kind, (const AleaNode *[]){ one, two }, 2);
}

static gboolean
accept_low (Operator *self)
{
  return alea_rolisteam_accept (self->parser, "l") || alea_rolisteam_accept (self->parser, "L");
}

static gboolean
parse_sort (Operator *self)
{
  gboolean descending = !accept_low (self);
  AleaNode *step = add_step (self, ALEA_STEP_SORT, NULL, NULL);

  step->as.sort.descending = step->as.sort.reverses_ties = descending;
  step->as.sort.survivors_only = TRUE;
  return TRUE;
}

static gboolean
parse_keep (Operator *self)
{
  gboolean highest = !accept_low (self);
  const AleaNode *amount = alea_rolisteam_parse_argument (self->parser);
  AleaNode *step;

  if (amount == NULL)
    return FALSE;

  if (self->letter == 'K')
    add_step (self, ALEA_STEP_EXPLODE,
              alea_node_new_test (self->arena, span_so_far (self), ALEA_COMPARE_HIGHEST_FACE, NULL),
              NULL)
        ->as.explode.onto_same_die = TRUE;
  step = add_step (self, ALEA_STEP_KEEP, amount, NULL);
  step->as.keep.highest = highest;
  step->as.keep.sorts = TRUE;
  return TRUE;
}

static gboolean
parse_count_or_filter (Operator *self)
{
  const AleaNode *test = alea_rolisteam_parse_validator (self->parser);

  return test != NULL &&
         add_step (self, self->letter == 'c' ? ALEA_STEP_COUNT : ALEA_STEP_FILTER, test, NULL);
}

static gboolean
parse_reroll (Operator *self)
{
  const AleaNode *test = alea_rolisteam_parse_validator (self->parser);
  AleaNode *step;

  if (test == NULL)
    return FALSE;

  if (self->letter == 'r' && alea_rolisteam_peek (self->parser) == '(')
    {
      const AleaNode *replacement = alea_rolisteam_parse_parentheses (self->parser);

      return replacement != NULL && add_step (self, ALEA_STEP_REPLACE, test, replacement);
    }

  step = add_step (self, ALEA_STEP_REROLL, test, NULL);
  step->as.redraw.once = self->letter == 'r';
  step->as.redraw.latest_roll_only = TRUE;
  return TRUE;
}

static gboolean
parse_explode (Operator *self)
{
  const AleaNode *cap = NULL;
  const AleaNode *test;

  if (self->letter == 'a')
    cap = alea_node_new_number (self->arena, span_so_far (self), 1);
  else if (alea_rolisteam_peek (self->parser) == '(' &&
           (cap = alea_rolisteam_parse_parentheses (self->parser)) == NULL)
    return FALSE;

  if ((test = alea_rolisteam_parse_validator (self->parser)) == NULL)
    return FALSE;
  add_step (self, ALEA_STEP_EXPLODE, test, cap)->as.explode.onto_same_die = TRUE;
  return TRUE;
}

static gboolean
parse_bare (Operator *self)
{
  double ignored;

  if (self->letter == 'y' && g_unichar_isdigit (alea_rolisteam_peek (self->parser)) &&
      !alea_rolisteam_read_integer (self->parser, &ignored))
    return FALSE;

  if (self->letter == 'm' || self->letter == 'b')
    add_step (self, ALEA_STEP_GATHER, NULL, NULL)->as.merges = self->letter == 'm';
  else if (self->letter == 'y')
    add_step (self, ALEA_STEP_SPREAD, NULL, NULL);
  else
    add_step (self, self->letter == 't' ? ALEA_STEP_DOUBLES : ALEA_STEP_DISTINCT, NULL, NULL);
  return TRUE;
}

static gboolean
parse_partition (Operator *self)
{
  gboolean as_text = alea_rolisteam_accept (self->parser, "s");
  const AleaNode *least_sum = alea_rolisteam_parse_argument (self->parser);

  if (least_sum == NULL)
    return FALSE;
  add_step (self, ALEA_STEP_PARTITION, least_sum, NULL)->as.as_text = as_text;
  return TRUE;
}

static gboolean
peeks_one_of (AleaRolisteamParser *parser, const char *set)
{
  gunichar c = alea_rolisteam_peek (parser);

  return c != 0 && g_utf8_strchr (set, -1, c) != NULL;
}

/* In repeat(10d10o2,3) the comma is the repeat's. */
static gboolean
comma_ends_repeat (const AleaRolisteamParser *parser)
{
  AleaReader scratch;
  AleaRolisteamParser ahead = alea_rolisteam_look_ahead (
      parser->reader, (AleaSpan){ parser->at, parser->reader->span.end }, &scratch);

  return parser->repeat_depth > 0 && parser->repeat_depth == parser->reader->bracket_depth &&
         alea_rolisteam_accept (&ahead, ",") && alea_rolisteam_parse_argument (&ahead) &&
         (alea_rolisteam_accept (&ahead, ")") || alea_rolisteam_accept (&ahead, "+)"));
}

static gboolean
parse_tally_test (Operator *self, const AleaNode **test)
{
  AleaRolisteamParser *parser = self->parser;

  if (peeks_one_of (parser, "[<>=!%?.:≤≥≠"))
    return (*test = alea_rolisteam_parse_validator (parser)) != NULL;

  if (!comma_ends_repeat (parser) && alea_rolisteam_accept (parser, ","))
    {
      const AleaNode *least = alea_rolisteam_parse_argument (parser);

      if (least == NULL)
        return FALSE;
      *test = alea_node_new_test (self->arena, least->span, ALEA_COMPARE_AT_LEAST, least);
    }
  return TRUE;
}

static gboolean
parse_tally (Operator *self)
{
  AleaRolisteamParser *parser = self->parser;
  const AleaNode *fewest = alea_node_new_number (self->arena, span_so_far (self), 1);
  const AleaNode *test = NULL;
  gboolean is_last;

  if (alea_rolisteam_peek (parser) == '[')
    return alea_rolisteam_refuse (
               parser, self->start,
               _ ("Before a test, o needs the fewest occurrences, as in o1[<6]")) != NULL;
  if (alea_rolisteam_starts_argument (parser) &&
      ((fewest = alea_rolisteam_parse_argument (parser)) == NULL ||
       !parse_tally_test (self, &test)))
    return FALSE;

  is_last = alea_rolisteam_peek (parser) == 0 || peeks_one_of (parser, ";)},");
  add_step (self, ALEA_STEP_TALLY, fewest, test)->as.as_text = is_last;
  return TRUE;
}

static const char *
parse_color (AleaRolisteamParser *parser)
{
  const AleaReader *reader = parser->reader;
  g_autoptr (GString) color = g_string_new (NULL);
  guint start = alea_rolisteam_mark (parser);
  gboolean is_hex = parser->at < reader->span.end && alea_rolisteam_peek (parser) == 0;

  for (; parser->at < reader->span.end; parser->last_end = ++parser->at)
    {
      gunichar c = alea_fold_char (reader->chars[parser->at]);

      if (c >= 0x80 ||
          !(is_hex ? parser->at == start || g_ascii_isxdigit (c) : g_ascii_isalpha (c)))
        break;
      g_string_append_c (color, (char)c);
    }

  if (is_hex ? color->len != 1 + HEX_COLOR_DIGITS : color->len == 0)
    return alea_rolisteam_refuse (parser, color->len ? start : parser->last_end - 1,
                                  _ ("A color is a name such as blue, or a code such as #ff28ac"));
  return alea_arena_strdup (reader->arena, color->str);
}

static gboolean
parse_paint (Operator *self)
{
  AleaRolisteamParser *parser = self->parser;
  AleaNodeList entries = { 0 };
  guint opened_at;

  if (!alea_rolisteam_open (parser, '[', &opened_at))
    return FALSE;
  do
    {
      AleaNode *entry = alea_node_new (self->arena, ALEA_NODE_ENTRY, span_so_far (self), NULL, 0);
      guint start = alea_rolisteam_mark (parser);

      if (!alea_rolisteam_read_integer (parser, &entry->as.number))
        return FALSE;
      if (entry->as.number < 0 || !alea_rolisteam_accept (parser, ":"))
        return alea_rolisteam_refuse (
                   parser, start,
                   _ ("Painting takes a number of dice and a color, as in p[2:blue]")) != NULL;
      if ((entry->text = parse_color (parser)) == NULL)
        return FALSE;
      alea_node_list_add (&entries, self->arena, entry);
    }
  while (alea_rolisteam_accept (parser, ","));

  return alea_rolisteam_close (parser, ']', opened_at) &&
         add_step_over (self, ALEA_STEP_PAINT, entries.nodes, entries.length);
}

static gboolean
starts_function (const AleaRolisteamParser *parser)
{
  AleaRolisteamParser ahead = *parser;

  return alea_rolisteam_accept (&ahead, "floor(") || alea_rolisteam_accept (&ahead, "ceil(") ||
         alea_rolisteam_accept (&ahead, "round(") || alea_rolisteam_accept (&ahead, "repeat(");
}

/* In a block of an `i`, a leading operator works on the running value. */
static const AleaNode *
parse_continuation (Operator *self)
{
  AleaRolisteamParser *parser = self->parser;
  guint start = alea_rolisteam_mark (parser);
  const AleaNode *running =
      alea_node_new (self->arena, ALEA_NODE_RUNNING, (AleaSpan){ start, start }, NULL, 0);
  AleaOperator operation;
  const AleaNode *rest;

  if (!alea_rolisteam_accept_operator (parser, &operation))
    return alea_rolisteam_parse_expression (
        parser,
        alea_rolisteam_starts_operator (parser) && !starts_function (parser) ? running : NULL);

  rest = alea_rolisteam_parse_expression (parser, NULL);
  return rest ? alea_node_new_binary (self->arena, running, operation, rest, TRUE) : NULL;
}

static const AleaNode *
parse_block (Operator *self)
{
  const AleaNode *block;
  guint opened_at;

  if (!alea_rolisteam_open (self->parser, '{', &opened_at))
    return NULL;
  block = self->letter == 'i' ? parse_continuation (self)
                              : alea_rolisteam_parse_expression (self->parser, NULL);
  return block != NULL && alea_rolisteam_close (self->parser, '}', opened_at) ? block : NULL;
}

static gboolean
parse_if (Operator *self)
{
  AleaSubject subject = alea_rolisteam_accept_subject (self->parser);
  const AleaNode *children[3] = { alea_rolisteam_parse_validator (self->parser), NULL, NULL };

  if (children[0] == NULL || (children[1] = parse_block (self)) == NULL)
    return FALSE;
  if (alea_rolisteam_peek (self->parser) == '{' && (children[2] = parse_block (self)) == NULL)
    return FALSE;

  add_step_over (self, ALEA_STEP_IF, children, 3)->as.if_subject = subject;
  return TRUE;
}

/* After a block, "*2" is arithmetic but "*2{…}" is another case. */
static gboolean
starts_case (AleaRolisteamParser *parser)
{
  AleaReader scratch;
  AleaRolisteamParser ahead = alea_rolisteam_look_ahead (
      parser->reader, (AleaSpan){ parser->at, parser->reader->span.end }, &scratch);

  return alea_rolisteam_peek (parser) == '[' ||
         (alea_rolisteam_parse_validator (&ahead) != NULL && alea_rolisteam_peek (&ahead) == '{');
}

static gboolean
parse_cases (Operator *self)
{
  AleaRolisteamParser *parser = self->parser;
  gboolean first_only = self->letter == 'S' && alea_rolisteam_accept (parser, "^");
  AleaNodeList cases = { 0 };
  gboolean has_test = TRUE;

  while (has_test &&
         (cases.length == 0 || starts_case (parser) || alea_rolisteam_peek (parser) == '{'))
    {
      const AleaNode *test = NULL;
      const AleaNode *block;

      has_test = cases.length == 0 || alea_rolisteam_peek (parser) != '{';
      if ((has_test && (test = alea_rolisteam_parse_validator (parser)) == NULL) ||
          (block = parse_block (self)) == NULL)
        return FALSE;
      alea_node_list_add (
          &cases, self->arena,
          alea_node_new_with (self->arena, ALEA_NODE_CASE, block->span, test, block));
    }

  add_step_over (self, self->letter == 'S' ? ALEA_STEP_SWITCH : ALEA_STEP_TRANSFORM, cases.nodes,
                 cases.length)
      ->as.first_only = first_only;
  return TRUE;
}

static const struct
{
  const char *letters;
  gboolean (*parse) (Operator *self);
} operators[] = {
  { "s", parse_sort },      { "kK", parse_keep },    { "cf", parse_count_or_filter },
  { "rR", parse_reroll },   { "ae", parse_explode }, { "bmtuy", parse_bare },
  { "g", parse_partition }, { "o", parse_tally },    { "p", parse_paint },
  { "i", parse_if },        { "ST", parse_cases },
};

static gsize
find_operator (AleaRolisteamParser *parser)
{
  gsize i = 0;

  while (i < G_N_ELEMENTS (operators) && !peeks_one_of (parser, operators[i].letters))
    i++;
  return i;
}

gboolean
alea_rolisteam_starts_operator (AleaRolisteamParser *parser)
{
  return g_unichar_isalpha (alea_rolisteam_peek (parser)) &&
         find_operator (parser) < G_N_ELEMENTS (operators);
}

gboolean
alea_rolisteam_parse_operator (AleaRolisteamParser *parser, AleaNodeList *pool)
{
  gsize index = find_operator (parser);
  Operator self = { parser, parser->reader->arena, pool, (char)alea_rolisteam_peek (parser),
                    parser->at };

  g_assert (index < G_N_ELEMENTS (operators));

  parser->last_end = ++parser->at;
  return operators[index].parse (&self);
}
