#include <glib/gi18n-lib.h>

#include "engine/bounds.h"
#include "engine/notation/rolisteam-parser.h"

AleaSubject
alea_rolisteam_accept_subject (AleaRolisteamParser *parser)
{
  static const char *const marks[] = { [ALEA_SUBJECT_TOTAL] = "?",
                                       [ALEA_SUBJECT_ANY_DIE] = ".",
                                       [ALEA_SUBJECT_ALL_DICE] = "*",
                                       [ALEA_SUBJECT_SUM] = ":" };

  for (AleaSubject subject = ALEA_SUBJECT_TOTAL; subject <= ALEA_SUBJECT_SUM; subject++)
    if (alea_rolisteam_accept (parser, marks[subject]))
      return subject;
  return ALEA_SUBJECT_ROLL;
}

static gboolean
accept_comparison (AleaRolisteamParser *parser, AleaCompare *compare)
{
  static const struct
  {
    const char *sign;
    AleaCompare compare;
  } signs[] = {
    { "<=", ALEA_COMPARE_AT_MOST },   { "≤", ALEA_COMPARE_AT_MOST },
    { ">=", ALEA_COMPARE_AT_LEAST },  { "≥", ALEA_COMPARE_AT_LEAST },
    { "!=", ALEA_COMPARE_NOT_EQUAL }, { "≠", ALEA_COMPARE_NOT_EQUAL },
    { "<", ALEA_COMPARE_LESS },       { ">", ALEA_COMPARE_GREATER },
    { "=", ALEA_COMPARE_EQUAL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (alea_rolisteam_accept (parser, signs[i].sign))
      {
        *compare = signs[i].compare;
        return TRUE;
      }
  return FALSE;
}

/* Reads the range at @start again, now that its ".." has been seen. */
static gboolean
parse_range (AleaRolisteamParser *parser, guint start, gboolean is_bracketed,
             const AleaNode *operands[2])
{
  double bounds[2];

  parser->at = start;
  if (!alea_rolisteam_read_range (parser, &bounds[0], &bounds[1]))
    return FALSE;
  if (!is_bracketed)
    return alea_rolisteam_refuse (parser, start, _ ("A range needs brackets: [%.0f..%.0f]"),
                                  bounds[0], bounds[1]) != NULL;

  for (guint i = 0; i < 2; i++)
    operands[i] = alea_node_new_number (parser->reader->arena,
                                        alea_rolisteam_span_since (parser, start), bounds[i]);
  return TRUE;
}

static const AleaNode *
parse_clause (AleaRolisteamParser *parser, AleaJoin join, gboolean is_bracketed)
{
  guint start = alea_rolisteam_mark (parser);
  AleaClauseKind kind = { .join = join, .subject = alea_rolisteam_accept_subject (parser) };
  const AleaNode *operands[2] = { NULL, NULL };
  gboolean has_comparison;
  AleaNode *clause;

  if (alea_rolisteam_accept (parser, "%") &&
      (operands[1] = alea_rolisteam_parse_argument (parser)) == NULL)
    return NULL;

  has_comparison = accept_comparison (parser, &kind.compare);
  if (operands[1] != NULL && !has_comparison)
    return alea_rolisteam_refuse (parser, start,
                                  _ ("A remainder needs a comparison, as in [%%2=0]"));
  if ((operands[0] = alea_rolisteam_parse_argument (parser)) == NULL)
    return NULL;

  if (!has_comparison && alea_rolisteam_accept (parser, ".."))
    {
      kind.compare = ALEA_COMPARE_BETWEEN;
      if (!parse_range (parser, operands[0]->span.start, is_bracketed, operands))
        return NULL;
    }

  clause = alea_node_new (parser->reader->arena, ALEA_NODE_CLAUSE,
                          alea_rolisteam_span_since (parser, start), operands, 2);
  clause->as.clause = kind;
  return clause;
}

static gboolean
accept_join (AleaRolisteamParser *parser, AleaJoin *join)
{
  static const char *const signs[] = {
    [ALEA_JOIN_OR] = "|", [ALEA_JOIN_AND] = "&", [ALEA_JOIN_XOR] = "^"
  };

  for (*join = ALEA_JOIN_OR; *join <= ALEA_JOIN_XOR; (*join)++)
    if (alea_rolisteam_accept (parser, signs[*join]))
      return TRUE;
  return FALSE;
}

const AleaNode *
alea_rolisteam_parse_validator (AleaRolisteamParser *parser)
{
  gboolean is_bracketed = alea_rolisteam_peek (parser) == '[';
  guint start = parser->at;
  AleaNodeList clauses = { 0 };
  AleaJoin join = ALEA_JOIN_OR;

  if (alea_rolisteam_peek (parser) == 0)
    return alea_rolisteam_refuse (parser, parser->last_end - 1,
                                  _ ("A test such as [>7] is needed after this"));
  if (is_bracketed && !alea_rolisteam_open (parser, '[', &start))
    return NULL;

  do
    {
      const AleaNode *clause = parse_clause (parser, join, is_bracketed);

      if (clause == NULL)
        return NULL;
      if (clauses.length == ALEA_MAX_TEST_CLAUSES)
        {
          parser->reader->reached = parser->at;
          alea_set_error (parser->reader->error, ALEA_ERROR_LIMIT, clause->span,
                          _ ("A test can have at most %d parts"), ALEA_MAX_TEST_CLAUSES);
          return NULL;
        }
      alea_node_list_add (&clauses, parser->reader->arena, clause);
    }
  while (accept_join (parser, &join));

  if (is_bracketed && !alea_rolisteam_close (parser, ']', start))
    return NULL;
  return alea_node_list_to_node (&clauses, parser->reader->arena, ALEA_NODE_TEST,
                                 alea_rolisteam_span_since (parser, start));
}

gboolean
alea_rolisteam_is_validator (const AleaReader *reader, AleaSpan span)
{
  AleaReader scratch;
  AleaRolisteamParser parser =
      alea_rolisteam_look_ahead (reader, (AleaSpan){ span.start - 1, span.end + 1 }, &scratch);

  /* A reversed range is a mistaken range, not a label. */
  parser.has_unknowns = TRUE;
  return alea_rolisteam_parse_validator (&parser) != NULL;
}
