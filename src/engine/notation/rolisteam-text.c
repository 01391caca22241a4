/* Quoted texts and the entries of a list, which are kept as they were typed. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/bounds.h"
#include "engine/notation/pasted.h"
#include "engine/notation/rolisteam-parser.h"
#include "engine/number.h"

/* A NUMBER if @span holds an integer and nothing else. Its `${name}` counts if @allows_names. */
static const AleaNode *
parse_lone_integer (AleaRolisteamParser *parser, AleaSpan span, gboolean allows_names)
{
  AleaReader scratch;
  AleaRolisteamParser ahead = alea_rolisteam_look_ahead (parser->reader, span, &scratch);
  double number;

  if (!alea_rolisteam_read_integer (&ahead, &number) || alea_rolisteam_mark (&ahead) < span.end ||
      (ahead.has_unknowns && !allows_names))
    return NULL;

  if (ahead.has_unknowns)
    {
      ahead = (AleaRolisteamParser){ .reader = parser->reader, .at = span.start };
      alea_rolisteam_read_integer (&ahead, &number);
    }
  return alea_node_new_number (parser->reader->arena, span, number);
}

/* Reads up to the closing quote and returns where that stands, or the end if there is none. */
static guint
read_quoted (const AleaReader *reader, guint at, gboolean ends_at_curly, GString *text)
{
  g_string_truncate (text, 0);
  for (; at < reader->span.end &&
         (ends_at_curly ? alea_fold_char (reader->chars[at]) : reader->chars[at]) != '"';
       at++)
    {
      gunichar c = reader->chars[at];
      gunichar after = at + 1 < reader->span.end ? reader->chars[at + 1] : 0;

      if (c == '\\' && (after == 'n' || alea_fold_char (after) == '"'))
        {
          c = after == 'n' ? '\n' : after;
          at++;
        }
      g_string_append_unichar (text, c);
    }
  return at;
}

const AleaNode *
alea_rolisteam_parse_text (AleaRolisteamParser *parser)
{
  AleaReader *reader = parser->reader;
  g_autoptr (GString) text = g_string_new (NULL);
  guint start = alea_rolisteam_mark (parser);
  const AleaNode *number;
  AleaNode *node;

  /* Curly quotes inside straight ones are part of the text, unless nothing else closes it. */
  guint at = read_quoted (reader, start + 1, reader->chars[start] != '"', text);

  if (at == reader->span.end &&
      (at = read_quoted (reader, start + 1, TRUE, text)) == reader->span.end)
    {
      alea_reader_refuse_unclosed (reader, start, '"', at);
      return NULL;
    }

  parser->last_end = parser->at = at + 1;
  if (text->len == 0)
    return alea_rolisteam_refuse (parser, start, _ ("A text cannot be empty"));

  number = strchr (text->str, ' ') == NULL
               ? parse_lone_integer (parser, (AleaSpan){ start + 1, at }, FALSE)
               : NULL;
  if (number != NULL)
    return alea_node_new_number (reader->arena, alea_rolisteam_span_since (parser, start),
                                 number->as.number);

  node = alea_node_new (reader->arena, ALEA_NODE_TEXT, alea_rolisteam_span_since (parser, start),
                        NULL, 0);
  node->text = alea_arena_strdup (reader->arena, text->str);
  return node;
}

/* Whether @span is exactly a weight, `[w]` or `[a..b]`. */
static gboolean
is_weight (AleaRolisteamParser *parser, AleaSpan span)
{
  AleaReader scratch;
  AleaRolisteamParser ahead = alea_rolisteam_look_ahead (parser->reader, span, &scratch);
  double bound;

  ahead.has_unknowns = TRUE;
  return alea_rolisteam_accept (&ahead, "[") &&
         alea_rolisteam_read_range (&ahead, &bound, &bound) &&
         alea_rolisteam_accept (&ahead, "]") && alea_rolisteam_mark (&ahead) == span.end;
}

static gboolean
read_weight (AleaRolisteamParser *parser, guint opened_at, double *weight)
{
  double low;
  double high;

  parser->at = opened_at + 1;
  if (!alea_rolisteam_read_integer (parser, weight))
    return FALSE;

  if (alea_rolisteam_peek (parser) == '.')
    {
      parser->at = opened_at + 1;
      if (!alea_rolisteam_read_range (parser, &low, &high))
        return FALSE;
      *weight = high - low + 1;
    }

  if (*weight < 1 && !parser->has_unknowns)
    return alea_rolisteam_refuse (parser, opened_at + 1, _ ("A weight must be at least 1")) != NULL;
  return TRUE;
}

/* @last_bracket is where the entry's last outermost "[" stands, or its end. */
static const AleaNode *
parse_entry (AleaRolisteamParser *parser, AleaSpan span, guint last_bracket)
{
  gboolean has_weight = is_weight (parser, (AleaSpan){ last_bracket, span.end });
  AleaSpan text = { span.start, has_weight ? last_bracket : span.end };
  const AleaNode *number = parse_lone_integer (parser, text, TRUE);
  AleaNode *entry =
      alea_node_new (parser->reader->arena, ALEA_NODE_ENTRY, span, &number, number != NULL);

  entry->text = alea_reader_quote (parser->reader, text);
  if (number != NULL && strchr (entry->text, '$') != NULL)
    {
      g_autofree char *digits = alea_format_total (number->as.number);

      entry->text = alea_arena_strdup (parser->reader->arena, digits);
    }

  entry->as.number = 1;
  return !has_weight || read_weight (parser, last_bracket, &entry->as.number) ? entry : NULL;
}

static gboolean
parse_entries (AleaRolisteamParser *parser, guint opened_at, AleaNodeList *children)
{
  AleaReader *reader = parser->reader;
  guint start = opened_at + 1;
  guint last_bracket = G_MAXUINT;
  guint depth = 0;

  for (guint at = start; at < reader->span.end; at++)
    {
      gunichar c = alea_fold_char (reader->chars[at]);
      const AleaNode *entry;

      if (c == '[' && depth++ == 0)
        last_bracket = at;
      if (c == ']' && depth > 0)
        depth--;
      else if (depth == 0 && (c == ',' || c == ']'))
        {
          if ((entry = parse_entry (parser, (AleaSpan){ start, at }, MIN (last_bracket, at))) ==
              NULL)
            return FALSE;
          alea_node_list_add (children, reader->arena, entry);
          parser->at = at;
          if (c == ']')
            return alea_rolisteam_close (parser, ']', opened_at);
          start = at + 1;
          last_bracket = G_MAXUINT;
        }
    }

  alea_reader_refuse_unclosed (reader, opened_at, ']', reader->span.end);
  return FALSE;
}

const AleaNode *
alea_rolisteam_parse_pick (AleaRolisteamParser *parser, guint start, const AleaNode *count)
{
  gboolean without_commas = alea_rolisteam_accept (parser, "n");
  gboolean all_different = alea_rolisteam_accept (parser, "u");
  AleaNodeList children = { 0 };
  double positions = 0;
  guint opened_at;
  AleaNode *pick;

  without_commas = without_commas || alea_rolisteam_accept (parser, "n");
  alea_node_list_add (&children, parser->reader->arena, count);
  if (!alea_rolisteam_open (parser, '[', &opened_at) ||
      !parse_entries (parser, opened_at, &children))
    return NULL;
  if (parser->at == opened_at + 2)
    return alea_rolisteam_refuse (parser, opened_at, _ ("A list needs entries, as in 1L[yes,no]"));

  pick = alea_node_list_to_node (&children, parser->reader->arena, ALEA_NODE_PICK,
                                 alea_rolisteam_span_since (parser, start));
  pick->as.pick.all_different = all_different;
  pick->as.pick.without_commas = without_commas;

  for (guint i = 1; i < children.length; i++)
    positions += children.nodes[i]->as.number;
  if (positions < ALEA_MAX_EXACT)
    return pick;

  parser->reader->reached = parser->at;
  alea_set_error (parser->reader->error, ALEA_ERROR_LIMIT, pick->span,
                  _ ("The weights add up to more than can be counted exactly"));
  return NULL;
}
