#include "play/words.h"

#include <string.h>

#include "json/fold.h"

GStrv
alea_split_words (const char *text)
{
  GPtrArray *tokens = g_ptr_array_new ();

  while (*(text += strspn (text, " \t\r\n")) != '\0')
    {
      const char *start = text;

      for (int depth = 0; *text != '\0' && (depth > 0 || !g_ascii_isspace (*text) || text == start);
           text++)
        depth += (strchr ("([{", *text) != NULL) - (strchr (")]}", *text) != NULL);
      g_ptr_array_add (tokens, g_utf8_make_valid (start, text - start));
    }
  g_ptr_array_add (tokens, NULL);
  return (GStrv)g_ptr_array_free (tokens, FALSE);
}

gboolean
alea_is_word (const char *token)
{
  for (const char *at = token; *at != '\0'; at = g_utf8_next_char (at))
    if (!g_unichar_isalpha (g_utf8_get_char (at)) && !g_unichar_ismark (g_utf8_get_char (at)) &&
        (at == token || strchr ("-'.,", *at) == NULL))
      return FALSE;
  return g_ascii_strcasecmp (token, "df") != 0;
}

gboolean
alea_word_is (const char *token, const char *words)
{
  g_autofree char *folded = alea_fold_text (token);
  g_auto (GStrv) list = g_strsplit (words, " ", -1);

  folded[strcspn (folded, ".,:")] = '\0';
  return g_strv_contains ((const char *const *)list, folded);
}

gboolean
alea_word_is_damage (const char *token)
{
  return alea_word_is (token, "damage dmg dano");
}

static char *
join (char *const *tokens, guint n_tokens, gboolean is_type)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n_tokens; i++)
    if (!is_type ||
        !(alea_word_is_damage (tokens[i]) || alea_word_is (tokens[i], "to of de no ao")))
      g_string_append (g_string_append (text, text->len > 0 ? " " : ""), tokens[i]);
  if (is_type && text->len > 0 && strchr (".,", text->str[text->len - 1]) != NULL)
    g_string_truncate (text, text->len - 1);
  return g_string_free (text, text->len == 0);
}

char *
alea_join_words (char *const *tokens, guint n_tokens)
{
  return join (tokens, n_tokens, FALSE);
}

char *
alea_join_damage_type (char *const *tokens, guint n_tokens)
{
  return join (tokens, n_tokens, TRUE);
}
