/* Says why a symbol is out of place, and what was probably meant. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/notation/standard-parser.h"

static gboolean
is_one_of (char c, const char *set)
{
  return c != ALEA_SYMBOL_END && strchr (set, c) != NULL;
}

static const AleaSymbol *
skip_over (const AleaSymbol *symbol, const char *set)
{
  while (is_one_of (symbol->c, set))
    symbol++;
  return symbol;
}

/* Where the digits before @end stop once their last zeros are left out, but not before @least. */
static const AleaSymbol *
skip_zeros_back (const AleaSymbol *end, const AleaSymbol *least)
{
  while (end > least && end[-1].c == '0')
    end--;
  return end;
}

static const char *
quote (AleaStandardParser *parser, const AleaSymbol *first, const AleaSymbol *end)
{
  return first < end
             ? alea_reader_quote (parser->reader, (AleaSpan){ first->span.start, end[-1].span.end })
             : "";
}

static gboolean
ends_with (AleaStandardParser *parser, const char *word)
{
  gssize length = (gssize)strlen (word);

  for (gssize i = 1; i <= length; i++)
    if (parser->next - parser->symbols < i || parser->next[-i].c != word[length - i])
      return FALSE;
  return TRUE;
}

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

/* A number straight after a modifier that wants a comparison. */
static char *
hint_at_number (AleaStandardParser *parser, const char *number)
{
  if (ends_with (parser, "r") || ends_with (parser, "ro"))
    return g_strdup_printf (
        _ ("A reroll needs a comparison: ro=%s rerolls once, r=%s until it is gone"), number,
        number);
  if (ends_with (parser, "!") || ends_with (parser, "!p"))
    return g_strdup_printf (_ ("An explosion needs a comparison, such as !>=%s"), number);
  if (ends_with (parser, "cs") || ends_with (parser, "cf") || ends_with (parser, "u") ||
      ends_with (parser, "uo"))
    return g_strdup_printf (_ ("A comparison is needed here, such as =%s"), number);
  return g_strdup_printf (_ ("An operator such as + or * is missing before %s"), number);
}

/* Hints for a symbol that follows a finished operand. Moves @end past what they are about. */
static char *
hint_after_operand (AleaStandardParser *parser, const AleaSymbol **end)
{
  const AleaSymbol *next = parser->next;
  const AleaSymbol *first = next;

  if (is_one_of (next->c, "<>="))
    {
      *end = skip_over (skip_over (next, "<>="), DIGITS ".");
      return g_strdup_printf (
          _ ("A comparison tests each die, so it goes right after the dice; to test the total, write {%s, 0}%s"),
          quote (parser, parser->sum_start, next), quote (parser, next, *end));
    }

  if (next->c == ',' && g_ascii_isdigit (next[-1].c) && g_ascii_isdigit (next[1].c))
    {
      while (first > parser->symbols && g_ascii_isdigit (first[-1].c))
        first--;
      if (skip_over (next + 1, DIGITS) == next + 4)
        return g_strdup_printf (
            _ ("Write thousands without a comma, %s%s, and decimals with a point: %s.%s"),
            quote (parser, first, next), quote (parser, next + 1, next + 4),
            quote (parser, first, next),
            quote (parser, next + 1, skip_zeros_back (next + 4, next + 2)));
      return g_strdup_printf (_ ("Write decimals with a point: %s.%s"), quote (parser, first, next),
                              quote (parser, next + 1, skip_over (next + 1, DIGITS)));
    }

  if (next->c == 't' && g_ascii_isdigit (next[1].c) && !parser->is_classic)
    {
      *end = skip_over (next + 1, DIGITS);
      return g_strdup_printf (_ ("To count successes in this notation, write >=%s"),
                              quote (parser, next + 1, *end));
    }

  if (next->c == 'd' && next[-1].c == ALEA_SYMBOL_NAME)
    return g_strdup_printf (_ ("To use a value as a number of dice, put it in parentheses: (%s)d6"),
                            quote (parser, next - 1, next));
  if (next->c == ALEA_SYMBOL_NAME && next[-1].c == 'd')
    return g_strdup_printf (_ ("To use a value as a number of sides, put it in parentheses: d(%s)"),
                            quote (parser, next, next + 1));
  if (next->c == '(' || (next->c == 'x' && is_one_of (next[1].c, DIGITS "(")))
    return g_strdup (_ ("To multiply, write *"));
  if (next->c == ALEA_SYMBOL_NAME)
    return g_strdup_printf (_ ("An operator such as + or * is missing before %s"),
                            quote (parser, next, next + 1));
  if (next->c == 'f' && is_one_of (next[1].c, "<>="))
    return g_strdup (_ ("Failures go right after the successes, as in 6d10>=8f=1"));
  if (is_one_of (next->c, "k!") && is_one_of (next[-1].c, ")" DIGITS))
    return g_strdup (_ ("A modifier goes right after its dice, as in 2d20kh1+5"));

  if (next->c == ALEA_SYMBOL_GAP || g_ascii_isdigit (next->c))
    {
      first = skip_over (next, " ");
      *end = skip_over (first, DIGITS);
      return hint_at_number (parser, quote (parser, first, *end));
    }
  return NULL;
}

static char *
find_hint (AleaStandardParser *parser, const AleaSymbol **end)
{
  const AleaSymbol *next = parser->next;
  gboolean after_operand = next > parser->symbols && !is_one_of (next[-1].c, "+-*/^({,#<>=");
  char *hint = after_operand ? hint_after_operand (parser, end) : NULL;

  if (hint != NULL)
    return hint;
  if (next->c == '.')
    return g_strdup (_ ("A decimal point needs digits on both sides, as in 0.5"));
  if (next->c == '@')
    return g_strdup (_ ("The name of a value goes right after @, as in @str"));
  if (next->c == ALEA_SYMBOL_END && next == parser->symbols)
    return g_strdup (_ ("There is nothing to roll; try 1d20+5"));
  if (after_operand && is_one_of (next->c, ")}]") && parser->reader->bracket_depth == 0)
    return g_strdup_printf (_ ("This “%c” closes nothing"), next->c);

  if (g_ascii_isalpha (next[0].c) && g_ascii_isalpha (next[1].c))
    {
      /* A word that starts like a modifier was partly read as one. */
      const AleaSymbol *first = next;

      while (first > parser->symbols && g_ascii_isalpha (first[-1].c))
        first--;
      *end = skip_over (next, LETTERS);
      /* All of it was understood to be a word, whatever another notation makes of its letters. */
      parser->reader->reached = (*end)[-1].span.end;
      return g_strdup_printf (
          _ ("“%s” is not part of the notation; a label goes after #, and a value after @"),
          quote (parser, first, *end));
    }
  return NULL;
}

void
alea_standard_refuse_next (AleaStandardParser *parser)
{
  AleaReader *reader = parser->reader;
  const AleaSymbol *next = parser->next;
  const AleaSymbol *end = next + 1;
  g_autofree char *hint = NULL;

  if (next->c == ALEA_SYMBOL_UNCLOSED)
    {
      const char *opener = quote (parser, next, end);
      const char *closer = next->span.end - next->span.start == 1 ? "]"
                           : strchr (opener, '@')                 ? "}"
                                                                  : "*/";

      reader->reached = next->span.start;
      alea_set_error (reader->error, ALEA_ERROR_SYNTAX, next->span,
                      _ ("This “%s” is never closed; add “%s”"), opener, closer);
      return;
    }

  reader->reached = next->span.start;
  hint = find_hint (parser, &end);
  if (hint != NULL)
    alea_set_error (reader->error, ALEA_ERROR_SYNTAX,
                    next->c == ALEA_SYMBOL_END ? reader->span
                                               : (AleaSpan){ next->span.start, end[-1].span.end },
                    "%s", hint);
  else if (next->c == ALEA_SYMBOL_END)
    alea_set_error (reader->error, ALEA_ERROR_SYNTAX, next[-1].span,
                    _ ("Something is missing after “%s”"), quote (parser, next - 1, next));
  else
    alea_reader_refuse_unexpected (reader, next->span.start);
}
