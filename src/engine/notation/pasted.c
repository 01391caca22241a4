#include "engine/notation/pasted.h"

#define FULL_WIDTH_OFFSET 0xfee0

gunichar
alea_fold_wide_char (gunichar c)
{
  static const struct
  {
    const char *forms;
    char ascii;
  } signs[] = {
    { "−–—‐‑‒―﹣➖", '-' }, { "×✕✖⨯⋅∙·∗", '*' }, { "÷∕⁄➗", '/' },
    { "﹢➕", '+' },        { "“”„‟«»", '"' },   { "‘’", '\'' },
  };

  if (c >= 0xff01 && c <= 0xff5e)
    return c - FULL_WIDTH_OFFSET;
  if (g_unichar_isspace (c))
    return ' ';
  /* The second kind is the variation selectors that follow an emoji. */
  if (g_unichar_type (c) == G_UNICODE_FORMAT || (c >= 0xfe00 && c <= 0xfe0f))
    return ALEA_INVISIBLE;

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (g_utf8_strchr (signs[i].forms, -1, c) != NULL)
      return (gunichar)signs[i].ascii;
  return c;
}

static gboolean
is_blank (gunichar c)
{
  gunichar folded = alea_fold_char (c);

  return folded == ' ' || folded == ALEA_INVISIBLE;
}

AleaSpan
alea_trim_text (const gunichar *chars, AleaSpan span)
{
  while (span.start < span.end && is_blank (chars[span.start]))
    span.start++;
  while (span.start < span.end && is_blank (chars[span.end - 1]))
    span.end--;
  return span;
}

/* Returns the length of @word if the text starts with it, in any case, and otherwise 0. */
static guint
match (const gunichar *chars, AleaSpan span, const char *word)
{
  guint length = 0;

  for (; word[length]; length++)
    if (span.start + length >= span.end ||
        g_unichar_tolower (alea_fold_char (chars[span.start + length])) != (gunichar)word[length])
      return 0;
  return length;
}

static guint
measure_prefix (const gunichar *chars, AleaSpan span)
{
  static const char *const prefixes[] = { "/r ", "/roll ", "!r ", "!roll " };
  guint length = 0;

  for (gsize i = 0; length == 0 && i < G_N_ELEMENTS (prefixes); i++)
    length = match (chars, span, prefixes[i]);
  return length;
}

/* In "[[1d20]] + [[1d6]]" the first pair closes early, and wraps nothing. */
static gboolean
is_in_double_brackets (const gunichar *chars, AleaSpan span)
{
  guint depth = 2;
  guint at = span.start + 2;

  if (match (chars, span, "[[") == 0)
    return FALSE;

  for (; at < span.end && depth > 1; at++)
    if (alea_fold_char (chars[at]) == '[')
      depth++;
    else if (alea_fold_char (chars[at]) == ']')
      depth--;
  return at + 1 == span.end && depth == 1 && alea_fold_char (chars[at]) == ']';
}

AleaSpan
alea_unwrap_text (const gunichar *chars, AleaSpan span)
{
  gboolean had_prefix = FALSE;
  gboolean had_brackets = FALSE;

  for (;;)
    {
      span = alea_trim_text (chars, span);
      if (span.end - span.start < 2 ||
          (chars[span.start] < 0x80 && g_ascii_isalnum (chars[span.start])))
        return span;

      if (!had_prefix && measure_prefix (chars, span) > 0)
        {
          span.start += measure_prefix (chars, span);
          had_prefix = TRUE;
        }
      else if (alea_fold_char (chars[span.start]) == '`' &&
               alea_fold_char (chars[span.end - 1]) == '`')
        span = (AleaSpan){ span.start + 1, span.end - 1 };
      else if (!had_brackets && is_in_double_brackets (chars, span))
        {
          span = (AleaSpan){ span.start + 2, span.end - 2 };
          had_brackets = TRUE;
        }
      else
        return span;
    }
}
