/* Shared by the files that parse the Rolisteam language. */

#pragma once

#include "engine/notation/rolisteam.h"

typedef struct
{
  AleaReader *reader;
  guint at;
  /* Just past the last character that was accepted. */
  guint last_end;
  /* The bracket depth of the innermost repeat's body, where a comma may end it. */
  guint repeat_depth;
  /* A `${name}` stood in for an integer, so that values cannot be checked on this reading. */
  gboolean has_unknowns;
} AleaRolisteamParser;

/* rolisteam-tokens.c */

/* Skips blanks and gives the next character in its ASCII form; 0 at the end or at a comment. */
gunichar alea_rolisteam_peek (AleaRolisteamParser *parser);
gboolean alea_rolisteam_accept (AleaRolisteamParser *parser, const char *word);
/* Skips blanks and gives the position, as the start of a span. */
guint alea_rolisteam_mark (AleaRolisteamParser *parser);
AleaSpan alea_rolisteam_span_since (const AleaRolisteamParser *parser, guint start);

void alea_rolisteam_refuse_next (AleaRolisteamParser *parser);
#define alea_rolisteam_refuse(parser, start, ...)                                                  \
  alea_reader_refuse ((parser)->reader, (parser)->at, alea_rolisteam_span_since (parser, start),   \
                      __VA_ARGS__)

/* Accepts @opener, which must be next, and returns where it stood through @opened_at. */
gboolean alea_rolisteam_open (AleaRolisteamParser *parser, char opener, guint *opened_at);
gboolean alea_rolisteam_close (AleaRolisteamParser *parser, char closer, guint opened_at);

gboolean alea_rolisteam_starts_argument (AleaRolisteamParser *parser);
/* [ "-" ] digits, or `${name}`. */
gboolean alea_rolisteam_read_integer (AleaRolisteamParser *parser, double *number);
/* An integer or `$n`. */
const AleaNode *alea_rolisteam_parse_argument (AleaRolisteamParser *parser);
/* integer [ ".." integer ] */
gboolean alea_rolisteam_read_range (AleaRolisteamParser *parser, double *low, double *high);
gboolean alea_rolisteam_accept_operator (AleaRolisteamParser *parser, AleaOperator *operation);

/* A parser for looking ahead over @span, which reports nothing. @scratch must outlive it. */
AleaRolisteamParser alea_rolisteam_look_ahead (const AleaReader *reader, AleaSpan span,
                                               AleaReader *scratch);

/* rolisteam-validator.c */
const AleaNode *alea_rolisteam_parse_validator (AleaRolisteamParser *parser);
/* Accepts a mark such as `?` or `:`; ALEA_SUBJECT_ROLL if there is none. */
AleaSubject alea_rolisteam_accept_subject (AleaRolisteamParser *parser);

/* rolisteam-text.c */
const AleaNode *alea_rolisteam_parse_text (AleaRolisteamParser *parser);
/* Follows an `L`. */
const AleaNode *alea_rolisteam_parse_pick (AleaRolisteamParser *parser, guint start,
                                           const AleaNode *count);

/* rolisteam-operators.c */
gboolean alea_rolisteam_starts_operator (AleaRolisteamParser *parser);
/* Adds the steps of the next postfix operator to @pool. */
gboolean alea_rolisteam_parse_operator (AleaRolisteamParser *parser, AleaNodeList *pool);

/* rolisteam-parser.c. @first, unless NULL, is the first term's operand, already read. */
const AleaNode *alea_rolisteam_parse_expression (AleaRolisteamParser *parser,
                                                 const AleaNode *first);
const AleaNode *alea_rolisteam_parse_parentheses (AleaRolisteamParser *parser);
