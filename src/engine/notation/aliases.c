#include "engine/notation/aliases.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/bounds.h"
#include "engine/notation/pasted.h"

/* PCRE reads these from the start of a pattern. The first bounds backtracking from one starting
 * point; the second has the interpreter, which honours it strictly, do the matching. */
#define PATTERN_PREFIX "(*LIMIT_MATCH=100000)(*NO_JIT)"

/* For all the aliases of one text. */
#define TIME_LIMIT (250 * G_TIME_SPAN_MILLISECOND)

#define MAX_EXPANSION_BYTES ((gsize)4 * ALEA_MAX_TEXT_LENGTH)

AleaAlias *
alea_alias_new (const char *pattern, const char *replacement, const char *comment,
                gboolean is_regex, gboolean is_enabled)
{
  AleaAlias *alias = g_atomic_rc_box_new0 (AleaAlias);
  g_autoptr (GRegex) plain = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *guarded = g_strconcat (PATTERN_PREFIX, pattern, NULL);

  alias->pattern = g_strdup (pattern);
  alias->replacement = g_strdup (replacement);
  alias->comment = g_strdup (comment);
  alias->is_regex = is_regex;
  alias->is_enabled = is_enabled;

  /* The pattern is compiled alone first, so that an error quotes only what the user wrote. */
  if (pattern[0] == '\0')
    alias->fault = g_strdup (_ ("The pattern is empty"));
  else if (is_regex &&
           ((plain = g_regex_new (pattern, 0, 0, &error)) == NULL ||
            (alias->regex = g_regex_new (guarded, G_REGEX_ANCHORED, 0, &error)) == NULL))
    alias->fault = g_strdup (error->message);
  return alias;
}

AleaAlias *
alea_alias_ref (AleaAlias *alias)
{
  return g_atomic_rc_box_acquire (alias);
}

static void
clear_alias (gpointer data)
{
  AleaAlias *alias = data;

  g_free (alias->pattern);
  g_free (alias->replacement);
  g_free (alias->comment);
  g_free (alias->fault);
  g_clear_pointer (&alias->regex, g_regex_unref);
}

void
alea_alias_unref (AleaAlias *alias)
{
  g_atomic_rc_box_release_full (alias, clear_alias);
}

GPtrArray *
alea_aliases_copy (const GPtrArray *source)
{
  GPtrArray *copy = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_alias_unref);

  for (guint i = 0; source != NULL && i < source->len; i++)
    g_ptr_array_add (copy, alea_alias_ref (source->pdata[i]));
  return copy;
}

/* The end of the quoted text or `${…}` that starts at @at, or @at if none does. */
static const char *
skip_protected (const char *at)
{
  gboolean is_straight = *at == '"';

  if (g_str_has_prefix (at, "${"))
    return strchr (at, '}') ? strchr (at, '}') + 1 : at + strlen (at);
  if (alea_fold_char (g_utf8_get_char (at)) != '"')
    return at;

  for (at = g_utf8_next_char (at); *at; at = g_utf8_next_char (at))
    if (at[0] == '\\' && alea_fold_char (g_utf8_get_char (at + 1)) == '"')
      at++;
    else if (is_straight ? *at == '"' : alea_fold_char (g_utf8_get_char (at)) == '"')
      return g_utf8_next_char (at);
  return at;
}

static void
replace_plain (const AleaAlias *alias, const char *text, GString *out)
{
  int depth = 0;

  while (*text && out->len <= MAX_EXPANSION_BYTES &&
         !(depth <= 0 && alea_fold_char (g_utf8_get_char (text)) == '#'))
    {
      const char *end = skip_protected (text);
      gboolean matches = end == text && g_str_has_prefix (text, alias->pattern);

      if (end == text)
        {
          end = matches ? text + strlen (alias->pattern) : g_utf8_next_char (text);
          for (const char *at = text; at < end; at++)
            depth += (*at == '[') - (*at == ']');
        }

      if (matches)
        g_string_append (out, alias->replacement);
      else
        g_string_append_len (out, text, end - text);
      text = end;
    }
  g_string_append (out, text);
}

/* Only \1 to \99 are special, unlike in g_regex_replace(). */
static void
append_replacement (const AleaAlias *alias, const GMatchInfo *match, GString *out)
{
  int n_captures = g_regex_get_capture_count (alias->regex);

  for (const char *at = alias->replacement; *at && out->len <= MAX_EXPANSION_BYTES; at++)
    {
      int index = at[0] == '\\' ? g_ascii_digit_value (at[1]) : -1;
      g_autofree char *capture = NULL;

      if (index < 1 || index > n_captures)
        {
          g_string_append_c (out, *at);
          continue;
        }

      at++;
      if (g_ascii_isdigit (at[1]) && index * 10 + g_ascii_digit_value (at[1]) <= n_captures)
        index = index * 10 + g_ascii_digit_value (*++at);
      capture = g_match_info_fetch (match, index);
      g_string_append (out, capture ? capture : "");
    }
}

/* Tries each starting point by itself, so that the clock is looked at between them. */
static gboolean
replace_regex (const AleaAlias *alias, const char *text, gint64 deadline, GString *out)
{
  gssize length = (gssize)strlen (text);

  for (int at = 0; at <= length && out->len <= MAX_EXPANSION_BYTES;)
    {
      g_autoptr (GMatchInfo) match = NULL;
      g_autoptr (GError) error = NULL;
      int start = at;
      int end = at;

      if (g_regex_match_full (alias->regex, text, length, at, 0, &match, &error))
        {
          g_match_info_fetch_pos (match, 0, &start, &end);
          g_string_append_len (out, text + at, MAX (start - at, 0));
          append_replacement (alias, match, out);
        }
      if (error != NULL || g_get_monotonic_time () > deadline)
        return FALSE;

      if (end <= at)
        {
          end = (int)(g_utf8_next_char (text + at) - text);
          g_string_append_len (out, text + at, MIN (end, length) - at);
        }
      at = end;
    }
  return TRUE;
}

static char *
apply_alias (const AleaAlias *alias, const char *text, gint64 deadline, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);

  if (alias->fault != NULL)
    alea_set_error (error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN, _ ("The alias “%s” cannot be used: %s"),
                    alias->pattern, alias->fault);
  else if (alias->is_regex && !replace_regex (alias, text, deadline, out))
    alea_set_error (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                    _ ("The alias “%s” takes too long to match; simplify its pattern"),
                    alias->pattern);
  else
    {
      if (!alias->is_regex)
        replace_plain (alias, text, out);
      if (g_utf8_strlen (out->str, -1) <= ALEA_MAX_TEXT_LENGTH && out->len <= MAX_EXPANSION_BYTES)
        return g_string_free (g_steal_pointer (&out), FALSE);
      alea_set_error (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN,
                      _ ("The alias “%s” makes the text longer than %d characters"), alias->pattern,
                      ALEA_MAX_TEXT_LENGTH);
    }
  return NULL;
}

char *
alea_aliases_apply (const GPtrArray *aliases, const char *text, AleaAliasStepFunc on_step,
                    gpointer data, GError **error)
{
  gint64 deadline = g_get_monotonic_time () + TIME_LIMIT;
  g_autofree char *current = g_strdup (text);

  for (guint i = 0; i < aliases->len; i++)
    {
      const AleaAlias *alias = aliases->pdata[i];
      char *rewritten;

      if (!alias->is_enabled || alias->pattern[0] == '\0' ||
          (!alias->is_regex && strstr (current, alias->pattern) == NULL))
        continue;
      if ((rewritten = apply_alias (alias, current, deadline, error)) == NULL)
        return NULL;

      if (on_step != NULL && strcmp (rewritten, current) != 0)
        on_step (alias, rewritten, data);
      g_free (current);
      current = rewritten;
    }
  return g_steal_pointer (&current);
}

const AleaAlias *
alea_aliases_find_swallower (const GPtrArray *aliases, guint index)
{
  const AleaAlias *later = aliases->pdata[index];
  gint64 deadline = g_get_monotonic_time () + TIME_LIMIT;

  for (guint i = 0; i < index && later->is_enabled; i++)
    {
      const AleaAlias *earlier = aliases->pdata[i];
      g_autofree char *rewritten = NULL;

      if (!earlier->is_enabled || earlier->fault != NULL)
        continue;

      /* What a regular expression matches cannot be listed, so only a repeat of it is noticed. */
      if (later->is_regex && earlier->is_regex && strcmp (earlier->pattern, later->pattern) == 0)
        return earlier;
      if (!later->is_regex &&
          (rewritten = apply_alias (earlier, later->pattern, deadline, NULL)) != NULL &&
          strstr (rewritten, later->pattern) == NULL)
        return earlier;
    }
  return NULL;
}

char *
alea_aliases_list (const GPtrArray *aliases)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; aliases != NULL && i < aliases->len; i++)
    {
      const AleaAlias *alias = aliases->pdata[i];

      g_string_append_printf (out, "%s%s → %s", i > 0 ? "\n" : "", alias->pattern,
                              alias->replacement);
      if (!alias->is_enabled)
        g_string_append_printf (out, " (%s)", _ ("off"));
      if (alias->comment[0] != '\0')
        g_string_append_printf (out, " # %s", alias->comment);
    }

  if (out->len == 0)
    g_string_append (out, _ ("There are no aliases"));
  return g_string_free (out, FALSE);
}
