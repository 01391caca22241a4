#include "import/description.h"

#include <string.h>

#include "json/reader.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static void
add_blank (GString *out)
{
  if (out->len > 0 && out->str[out->len - 1] != ' ')
    g_string_append_c (out, ' ');
}

static const char *
read_tag (GString *out, const char *at)
{
  const char *name = at + 1 + (at[1] == '/');
  g_autofree char *tag = g_strndup (name, strspn (name, LETTERS));

  if (!alea_is_among (tag, "strong em b i span a u"))
    add_blank (out);
  at += strcspn (at, ">");
  return at + (*at != '\0');
}

static const char *
read_entity (GString *out, const char *at)
{
  gsize length = strspn (at + 1, LETTERS "#0123456789");
  g_autofree char *name = g_strndup (at + 1, length);

  if (at[1 + length] != ';')
    {
      g_string_append_c (out, '&');
      return at + 1;
    }
  if (alea_is_among (name, "amp rsquo apos #39 ndash minus"))
    g_string_append_c (out, g_str_equal (name, "amp")             ? '&'
                            : alea_is_among (name, "ndash minus") ? '-'
                                                                  : '\'');
  else
    add_blank (out);
  return at + length + 2;
}

static gboolean
is_link (const char *at)
{
  return g_str_has_prefix (at, "@UUID[") || g_str_has_prefix (at, "@Compendium[") ||
         g_str_has_prefix (at, "@Embed[") || g_str_has_prefix (at, "@Localize[");
}

/* Without a label, the end of its address is a name or else an id, which has digits as a rule. */
static const char *
read_link (GString *out, const char *at)
{
  const char *end = at + strcspn (at, "]");
  const char *name = end;

  while (name > at && strchr (".[", name[-1]) == NULL)
    name--;
  if (*end == '\0')
    return end;
  if (end[1] == '{')
    {
      name = end + 2;
      end = name + strcspn (name, "}");
    }
  else if (name + strcspn (name, "0123456789=]") < end)
    name = end;
  g_string_append_len (out, name, end - name);
  return end + (*end != '\0');
}

const char *
alea_description_at (AleaReading *reading, JsonNode *node, const char *path)
{
  const char *whole = alea_json_get_string (alea_at (node, path));
  g_autofree char *html = g_strndup (whole, whole ? strnlen (whole, ALEA_MAX_DESCRIPTION_SIZE) : 0);
  g_autoptr (GString) out = g_string_new (NULL);
  const char *end;

  if (html == NULL || reading->error != NULL)
    return "";

  /* The cut may have split a character. */
  g_utf8_validate (html, -1, &end);
  html[end - html] = '\0';
  for (const char *at = html; *at != '\0';)
    if (*at == '<' && (at[1] == '/' || g_ascii_isalpha (at[1])))
      at = read_tag (out, at);
    else if (*at == '&')
      at = read_entity (out, at);
    else if (*at == '@' && is_link (at))
      at = read_link (out, at);
    else if (g_ascii_isspace (*at++))
      add_blank (out);
    else
      g_string_append_c (out, at[-1]);
  return alea_keep (reading, "%s", g_strchomp (out->str));
}
