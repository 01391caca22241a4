#include "engine/notation/reader.h"

#include <glib/gi18n-lib.h>

#include "engine/bounds.h"
#include "engine/notation/pasted.h"

#define MAX_UTF8_LENGTH 4

gboolean
alea_check_text (const char *text, gsize *length, GError **error)
{
  const char *valid_end;
  gboolean is_valid = g_utf8_validate (text, -1, &valid_end);

  *length = (gsize)g_utf8_strlen (text, valid_end - text);
  if (*length > ALEA_MAX_TEXT_LENGTH)
    return alea_fail (error, ALEA_ERROR_LIMIT, ((AleaSpan){ ALEA_MAX_TEXT_LENGTH, (guint)*length }),
                      _ ("The text is longer than %d characters"), ALEA_MAX_TEXT_LENGTH);
  if (!is_valid)
    return alea_fail (error, ALEA_ERROR_SYNTAX, ((AleaSpan){ (guint)*length, (guint)*length + 1 }),
                      _ ("The text is not valid UTF-8"));
  return TRUE;
}

gboolean
alea_reader_init (AleaReader *reader, AleaFormula *formula, const char *text, GError **error)
{
  gsize length = 0;
  gboolean is_ascii;
  gunichar *chars;

  while ((signed char)text[length] > 0)
    length++;
  is_ascii = text[length] == '\0' && length <= ALEA_MAX_TEXT_LENGTH;
  if (!is_ascii && !alea_check_text (text, &length, error))
    return FALSE;

  chars = alea_arena_take (&formula->arena, (length + 1) * sizeof *chars);
  if (is_ascii)
    for (gsize i = 0; i < length; i++)
      chars[i] = (guchar)text[i];
  else
    for (gsize i = 0; i < length; i++, text = g_utf8_next_char (text))
      chars[i] = g_utf8_get_char (text);
  chars[length] = 0;

  *reader = (AleaReader){ .formula = formula,
                          .arena = &formula->arena,
                          .chars = chars,
                          .span = { 0, (guint)length },
                          .error = error };
  return TRUE;
}

const char *
alea_reader_quote (AleaReader *reader, AleaSpan span)
{
  char *text =
      alea_arena_new (reader->arena, char, (gsize)(span.end - span.start) * MAX_UTF8_LENGTH + 1);
  char *end = text;

  for (guint at = span.start; at < span.end; at++)
    end += g_unichar_to_utf8 (reader->chars[at], end);
  return text;
}

void
alea_reader_refuse_unexpected (AleaReader *reader, guint at)
{
  AleaSpan span = { at, at + 1 };
  gunichar c = alea_fold_char (reader->chars[at]);

  reader->reached = at;
  if (reader->span.start == reader->span.end)
    alea_set_error (reader->error, ALEA_ERROR_SYNTAX, reader->span,
                    _ ("There is nothing to roll; try 1d20+5"));
  else if (at >= reader->span.end)
    {
      span = (AleaSpan){ reader->span.end - 1, reader->span.end };
      alea_set_error (reader->error, ALEA_ERROR_SYNTAX, span, _ ("Something is missing after “%s”"),
                      alea_reader_quote (reader, span));
    }
  else if (!g_unichar_isgraph (c))
    alea_set_error (reader->error, ALEA_ERROR_SYNTAX, span,
                    _ ("The character U+%04X does not belong here"), reader->chars[at]);
  else
    alea_set_error (reader->error, ALEA_ERROR_SYNTAX, span, _ ("“%s” does not belong here"),
                    alea_reader_quote (reader, span));
}

void
alea_reader_refuse_unclosed (AleaReader *reader, guint opened_at, char closer, guint reached)
{
  AleaSpan span = { opened_at, opened_at + 1 };

  reader->reached = reached;
  alea_set_error (reader->error, ALEA_ERROR_SYNTAX, span, _ ("This “%s” is never closed; add “%s”"),
                  alea_reader_quote (reader, span), (char[]){ closer, 0 });
}

gboolean
alea_reader_enter_bracket (AleaReader *reader, guint at)
{
  if (++reader->bracket_depth <= ALEA_MAX_BRACKET_DEPTH)
    return TRUE;

  reader->reached = at;
  return alea_fail (reader->error, ALEA_ERROR_LIMIT, ((AleaSpan){ at, at + 1 }),
                    _ ("Brackets are nested more than %d deep"), ALEA_MAX_BRACKET_DEPTH);
}

const AleaNode *
alea_reader_use_name (AleaReader *reader, AleaSpan name_span, AleaSpan span, gboolean needs_integer)
{
  guint low = 0;
  guint high = reader->n_names;

  /* Uses are listed in the order of the text; a parser that looks ahead meets one twice. */
  while (low < high)
    if (reader->names[(low + high) / 2].span.start < span.start)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  if (low < reader->n_names)
    return reader->names[low].value;

  reader->names =
      alea_arena_grow (reader->arena, reader->names, reader->n_names, sizeof (AleaNameUse));
  reader->names[reader->n_names++] =
      (AleaNameUse){ .name = alea_reader_quote (reader, alea_trim_text (reader->chars, name_span)),
                     .span = span,
                     .needs_integer = needs_integer };
  return NULL;
}

gboolean
alea_is_name_char (gunichar c)
{
  return g_unichar_isalnum (c) || g_unichar_ismark (c) || alea_fold_char (c) == '_';
}
