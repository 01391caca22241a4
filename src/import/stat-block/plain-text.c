#include "import/stat-block/plain-text.h"

#include <string.h>

#include "import/stat-block/pattern.h"

/* In order. None applies unless the text has one of its signs. */
static const struct
{
  const char *signs;
  const char *pattern;
  const char *replacement;
} markup[] = {
  { "<", "(?i)</?(?:br|p|div|li|tr|h\\d|hr)\\b[^<>]{0,300}>", "\n" },
  { "<", "(?i)</?t[dh]\\b[^<>]{0,300}>", " " },
  { "<",
    "(?i)</?(?:[abiu]|em|strong|span|small|sup|table|tbody|thead|[dou]l|d[dt]|img)\\b[^<>]{0,300}>",
    "" },
  { "<", "<!--[^<>]{0,300}-->", "" },
  { "&", "&(?:nbsp|emsp|ensp|#160);", " " },
  { "&", "&(?:minus|ndash);", "-" },
  /* Links, in a wiki's form and in Markdown's */
  { "[", "\\[\\[(?:[^][|\\n]{0,200}\\|)?([^][\\n]{0,200})\\]\\]", "\\1" },
  { "[", "!\\[[^][\\n]{0,200}\\]\\([^()\\n]{0,500}\\)", "" },
  { "[", "\\[([^][\\n]{0,200})\\]\\([^()\\s]{0,500}(?: \"[^\"\\n]{0,100}\")?\\)", "\\1" },
  /* Homebrewery's blocks and columns */
  { "{}\\", "^ *+(?:\\{\\{[\\w,-]*+|\\}\\}|\\\\(?:page|column))[ ]*+$", "" },
  { "*_`\\", "[*`\\\\]++|(?<![\\p{L}\\d])_++|_++(?![\\p{L}\\d])", "" },
  { "|:", "\\||::", " " },
  { ">#-:", "^(?:[ >#]|- |[-:]{2,}+|:$)++", "" },
  { " ", "^ ++|(?<! ) ++$|(?<= ) ++", "" },
  /* Where bold type ended */
  { ".:", "(?<=[\\p{L})]) (?=[.:](?:\\s|$))", "" },
  { "-", "(?<=\\p{Ll})-(?: ?\\n| (?!(?:and|or|to|e|ou)\\b))(?=\\p{Ll})", "" },
  { "-", "-\\n(?=\\p{L})", "-" },
  /* Dice as a scanned book has them: "(ld6", "(2dl0" and "(3d1 0" */
  { "(", "\\([lI](?= ?d ?[\\dlI])", "(1" },
  { "(", "\\((\\d++ ?d) ?(?:[lI] ?|1 )(?=[02O]\\b)", "(\\g<1>1" },
  { "(", "\\((\\d++ ?d[12])O\\b", "(\\g<1>0" },
};

static void
append_plain_sign (GString *out, gunichar c)
{
  GUnicodeType type = g_unichar_type (c);

  if (c == '\n' || c == '\r' || c == '\f' || type == G_UNICODE_LINE_SEPARATOR ||
      type == G_UNICODE_PARAGRAPH_SEPARATOR)
    g_string_append_c (out, '\n');
  else if (g_unichar_isspace (c) || c == u'•' || c == u'✦')
    g_string_append_c (out, ' ');
  else if (type == G_UNICODE_DASH_PUNCTUATION || c == u'−')
    g_string_append_c (out, '-');
  else if (c == u'×' || c == u'’')
    g_string_append_c (out, c == u'×' ? 'x' : '\'');
  else if (type != G_UNICODE_FORMAT && type != G_UNICODE_CONTROL)
    g_string_append_unichar (out, c);
}

const char *
alea_make_plain (AleaReading *reading, const char *text)
{
  g_autofree char *normal =
      g_str_is_ascii (text) ? NULL : g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  g_autoptr (GString) plain = g_string_new (NULL);

  for (const char *at = normal ? normal : text; *at; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      /* A terminal's colours */
      if (c == '\033' && at[1] == '[' && at[2 + strspn (at + 2, "0123456789;")] == 'm')
        at = strchr (at, 'm');
      else if (g_ascii_isprint (*at))
        g_string_append_c (plain, *at);
      /* A soft hyphen shows only at the end of a line. */
      else if (c == 0xad && (at[2] == '\n' || at[2] == '\r'))
        g_string_append_c (plain, '-');
      else if (c != '\r' || at[1] != '\n')
        append_plain_sign (plain, c);
    }

  text = alea_keep (reading, "%s", plain->str);
  for (gsize i = 0; i < G_N_ELEMENTS (markup); i++)
    if (strpbrk (text, markup[i].signs) != NULL)
      text = alea_substitute (reading, markup[i].pattern, text, markup[i].replacement);
  return text;
}

const char *
alea_unwrap (AleaReading *reading, const char *text)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (; *text; text++)
    if (!g_ascii_isspace (*text))
      g_string_append_c (line, *text);
    else if (line->len > 0 && line->str[line->len - 1] != ' ')
      g_string_append_c (line, ' ');
  return alea_keep (reading, "%s", g_strchomp (line->str));
}

const char *
alea_make_title (AleaReading *reading, const char *text)
{
  g_autoptr (GString) title = g_string_new (NULL);
  gboolean is_shouted = TRUE;

  text = alea_tidy (reading, text, "");
  for (const char *at = text; *at && is_shouted; at = g_utf8_next_char (at))
    is_shouted = !g_unichar_islower (g_utf8_get_char (at));

  for (const char *at = text; *at; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      g_string_append_unichar (title, at == text                    ? g_unichar_totitle (c)
                                      : is_shouted && at[-1] != ' ' ? g_unichar_tolower (c)
                                                                    : c);
    }
  return alea_keep (reading, "%s", title->str);
}
