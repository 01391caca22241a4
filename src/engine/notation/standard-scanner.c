#include <string.h>

#include "engine/notation/pasted.h"
#include "engine/notation/standard-parser.h"

typedef struct
{
  AleaReader *reader;
  guint at;
  AleaSymbol *symbols;
  guint n_symbols;
  GString *label;
  gboolean after_gap;
  /* Only digits have been seen, so a `#` would be the repeat marker. */
  gboolean may_repeat;
} Scanner;

static gunichar
char_at (const Scanner *scanner, guint at)
{
  return at < scanner->reader->span.end ? alea_fold_char (scanner->reader->chars[at]) : 0;
}

static void
emit (Scanner *scanner, char c, guint end)
{
  gboolean is_digit = g_ascii_isdigit (c);

  if (is_digit && scanner->after_gap && scanner->n_symbols > 0 &&
      g_ascii_isdigit (scanner->symbols[scanner->n_symbols - 1].c))
    {
      scanner->symbols[scanner->n_symbols++] =
          (AleaSymbol){ ALEA_SYMBOL_GAP, { scanner->at, end } };
      scanner->may_repeat = FALSE;
    }

  scanner->symbols[scanner->n_symbols++] = (AleaSymbol){ c, { scanner->at, end } };
  scanner->may_repeat &= is_digit;
  scanner->after_gap = FALSE;
}

static void
add_to_label (Scanner *scanner, AleaSpan span)
{
  span = alea_trim_text (scanner->reader->chars, span);
  scanner->after_gap = TRUE;
  if (span.start == span.end)
    return;

  if (scanner->label == NULL)
    scanner->label = g_string_new (NULL);
  else
    g_string_append_c (scanner->label, ' ');
  g_string_append (scanner->label, alea_reader_quote (scanner->reader, span));
}

static guint
scan_line_comment (Scanner *scanner, guint opener_length)
{
  const AleaReader *reader = scanner->reader;
  guint end = scanner->at;

  while (end < reader->span.end && reader->chars[end] != '\n' && reader->chars[end] != '\r')
    end++;
  add_to_label (scanner, (AleaSpan){ scanner->at + opener_length, end });
  scanner->may_repeat = FALSE;
  return end;
}

/* Where @closer next stands, from @start; if nowhere, that is emitted and the end is returned. */
static guint
find_closer (Scanner *scanner, guint start, const char *closer)
{
  for (guint at = start; at < scanner->reader->span.end; at++)
    if (char_at (scanner, at) == (gunichar)closer[0] &&
        (closer[1] == '\0' || char_at (scanner, at + 1) == (gunichar)closer[1]))
      return at;

  emit (scanner, ALEA_SYMBOL_UNCLOSED, start);
  return scanner->reader->span.end;
}

static guint
scan_block_comment (Scanner *scanner, const char *closer)
{
  AleaReader *reader = scanner->reader;
  guint length = (guint)strlen (closer);
  AleaSpan inside = { scanner->at + length, find_closer (scanner, scanner->at + length, closer) };

  add_to_label (scanner, inside);
  if (closer[0] == ']' && inside.end < reader->span.end)
    {
      reader->bracket_labels = alea_arena_grow (reader->arena, reader->bracket_labels,
                                                reader->n_bracket_labels, sizeof inside);
      reader->bracket_labels[reader->n_bracket_labels++] = inside;
    }
  return inside.end + length;
}

static guint
scan_name (Scanner *scanner)
{
  guint end = scanner->at + 1;

  if (char_at (scanner, end) == '{')
    end = find_closer (scanner, end + 1, "}") + 1;
  else
    while (end < scanner->reader->span.end && alea_is_name_char (scanner->reader->chars[end]))
      end++;

  if (end <= scanner->reader->span.end)
    emit (scanner, end > scanner->at + 1 ? ALEA_SYMBOL_NAME : '@', end);
  return end;
}

/* Returns where the next piece starts. */
static guint
scan_piece (Scanner *scanner)
{
  gunichar c = char_at (scanner, scanner->at);
  gunichar after = c == '/' ? char_at (scanner, scanner->at + 1) : 0;
  guint end = scanner->at + 1;

  if (c == '#' && !(scanner->may_repeat && scanner->n_symbols > 0))
    return scan_line_comment (scanner, 1);
  if (after == '/')
    return scan_line_comment (scanner, 2);
  if (after == '*' || c == '[')
    return scan_block_comment (scanner, c == '[' ? "]" : "*/");
  if (c == '@')
    return scan_name (scanner);

  if (c == ' ')
    scanner->after_gap = TRUE;
  else if (c == U'≤' || c == U'≥' || c == U'≠')
    {
      /* Not "!=" for the last, which after dice would explode them. */
      emit (scanner, c == U'≥' ? '>' : '<', end);
      emit (scanner, c == U'≠' ? '>' : '=', end);
    }
  else if (c != ALEA_INVISIBLE)
    emit (scanner, (char)(c > ' ' && c < 0x7f ? g_ascii_tolower ((char)c) : ALEA_SYMBOL_FOREIGN),
          end);
  return end;
}

/* Most texts are only digits, small letters and signs, each of which is its own symbol. */
static void
scan_plain_start (Scanner *scanner)
{
  const gunichar *chars = scanner->reader->chars;
  AleaSymbol *symbol = scanner->symbols;
  guint end = scanner->reader->span.end;
  gboolean only_digits = TRUE;
  guint at = scanner->at;

  for (; at < end; at++)
    {
      gunichar c = chars[at];

      if (!(c >= '0' && c <= '>') && !(c >= 'a' && c <= 'z') && c != '+' && c != '-' && c != '!')
        break;
      *symbol++ = (AleaSymbol){ (char)c, { at, at + 1 } };
      only_digits &= c >= '0' && c <= '9';
    }

  scanner->n_symbols = at - scanner->at;
  scanner->may_repeat = only_digits;
  scanner->at = at;
}

void
alea_standard_scan (AleaReader *reader, AleaArray *symbols)
{
  AleaSpan span = reader->span;
  Scanner scanner = { .reader = reader, .at = span.start, .may_repeat = TRUE };

  scanner.symbols = alea_array_add (symbols, AleaSymbol, 2 * (span.end - span.start) + 1);
  reader->n_bracket_labels = 0;
  scan_plain_start (&scanner);
  while (scanner.at < span.end)
    scanner.at = scan_piece (&scanner);
  scanner.symbols[scanner.n_symbols] = (AleaSymbol){ ALEA_SYMBOL_END, { span.end, span.end } };

  if (scanner.label != NULL)
    {
      reader->formula->label = alea_arena_strdup (reader->arena, scanner.label->str);
      g_string_free (scanner.label, TRUE);
    }
}

gboolean
alea_standard_read_number (AleaStandardParser *parser, double *number)
{
  const AleaSymbol *first = parser->next;
  char *digits;

  if (!alea_standard_read_whole (parser, number))
    return FALSE;

  if (parser->next[0].c == '.' && g_ascii_isdigit (parser->next[1].c))
    {
      parser->next++;
      alea_standard_read_whole (parser, number);
    }
  else if (*number < 1e15)
    return TRUE;

  digits = alea_arena_new (parser->reader->arena, char, (gsize)(parser->next - first) + 1);
  for (const AleaSymbol *symbol = first; symbol < parser->next; symbol++)
    digits[symbol - first] = symbol->c;
  *number = g_ascii_strtod (digits, NULL);
  return TRUE;
}
