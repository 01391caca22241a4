/* What Roll20 pastes into a macro before it reads it: attributes, then the answers to queries. */

#include <glib/gi18n-lib.h>

#include "engine/notation/queries.h"
#include "engine/notation/scope.h"
#include "engine/notation/tools/roll20.h"

#define MAX_ATTRIBUTE_DEPTH 99
#define MAX_QUERIES 100

/* A piece of the text that runs from an opener to the first "}". */
typedef struct
{
  guint first;
  guint end;
  AleaRun whole;
  AleaRun inside;
} Braces;

/* Looks from the letter @from on. Where the opener is never closed, `inside.end` is NULL. */
static gboolean
find_braces (AleaMacroReader *self, const char *opener, guint from, Braces *braces)
{
  AleaRun all = alea_letters_get_run (self->letters);
  AleaLetter *first = alea_run_find ((AleaRun){ all.at + from, all.end }, opener);
  AleaLetter *closer = first ? alea_run_find ((AleaRun){ first, all.end }, "}") : NULL;
  AleaLetter *end;

  if (first == NULL)
    return FALSE;
  end = closer ? closer + 1 : first + 2;
  *braces = (Braces){
    (guint)(first - all.at), (guint)(end - all.at), { first, end }, { first + 2, closer }
  };
  return TRUE;
}

/* Attributes */

/* The name without its owner, or NULL if it has none or is another's. */
static char *
drop_owner (const char *text)
{
  g_auto (GStrv) parts = g_strsplit (text, "|", -1);
  guint n_parts = g_strv_length (parts);

  for (guint i = 0; i < n_parts; i++)
    g_strstrip (parts[i]);
  if (n_parts < 2 || g_ascii_strcasecmp (parts[0], "target") == 0)
    return NULL;
  if (g_ascii_strcasecmp (parts[n_parts - 1], "max") == 0)
    return g_strconcat (parts[n_parts - 2], "_max", NULL);
  return g_strdup (parts[n_parts - 1]);
}

static gboolean
paste_attributes (AleaMacroReader *self)
{
  /* For each text that is being searched, how many letters follow it. */
  guint tails[MAX_ATTRIBUTE_DEPTH];
  guint depth = 0;

  for (Braces braces = { 0 };
       find_braces (self, "@{", braces.first, &braces) && braces.inside.end != NULL;)
    {
      g_autofree char *name = alea_run_dup_text (braces.inside);
      g_autofree char *own_name = drop_owner (name);
      g_autofree char *value = NULL;

      while (depth > 0 && self->letters->len - braces.first <= tails[depth - 1])
        depth--;
      if (depth == MAX_ATTRIBUTE_DEPTH)
        return alea_macro_fail (self, ALEA_ERROR_LIMIT, braces.whole,
                                _ ("Attributes are nested more than %d deep at “%s”"),
                                MAX_ATTRIBUTE_DEPTH, name) != NULL;
      tails[depth++] = self->letters->len - braces.end;

      value = alea_macro_dup_value (self, (const char *[]){ name, own_name, NULL }, braces.whole);
      if (!alea_macro_paste (self, self->letters, braces.first, braces.end, value, &(guint){ 0 }))
        return FALSE;
    }
  return TRUE;
}

static gboolean
refuse_abilities (AleaMacroReader *self)
{
  Braces braces;

  if (!find_braces (self, "%{", 0, &braces) || braces.inside.end == NULL)
    return TRUE;
  return alea_macro_fail (self, ALEA_ERROR_REFERENCE, braces.whole,
                          _ ("“%s” lives in the Roll20 game; paste its text in its place"),
                          alea_macro_quote (self, braces.whole)) != NULL;
}

/* Queries */

/* The character of the entity at *@text, which moves to its ";"; or 0. */
static gunichar
read_entity (const char **text)
{
  static const struct
  {
    const char *name;
    char c;
  } named[] = { { "&amp;", '&' }, { "&vert;", '|' }, { "&comma;", ',' }, { "&rbrace;", '}' } };
  gboolean is_hex = g_ascii_strncasecmp (*text, "&#x", 3) == 0;
  const char *digits;
  guint64 code;
  char *end;

  for (gsize i = 0; i < G_N_ELEMENTS (named); i++)
    if (strncmp (*text, named[i].name, strlen (named[i].name)) == 0)
      {
        *text += strlen (named[i].name) - 1;
        return (gunichar)named[i].c;
      }
  if (strncmp (*text, "&#", 2) != 0 || !g_ascii_isxdigit (*(digits = *text + (is_hex ? 3 : 2))))
    return 0;
  code = g_ascii_strtoull (digits, &end, is_hex ? 16 : 10);
  if (*end != ';' || code == 0 || code > G_MAXUINT32 || !g_unichar_validate ((gunichar)code))
    return 0;
  *text = end;
  return (gunichar)code;
}

static char *
decode_entities (const char *text)
{
  GString *out = g_string_new (NULL);

  for (; *text != '\0'; text++)
    {
      gunichar c = *text == '&' ? read_entity (&text) : 0;

      if (c != 0)
        g_string_append_unichar (out, c);
      else
        g_string_append_c (out, *text);
    }
  return g_string_free (out, FALSE);
}

/* The trimmed parts between the bars. */
static GStrv
split_query (AleaRun inside)
{
  g_autoptr (GStrvBuilder) parts = g_strv_builder_new ();

  for (AleaLetter *bar = inside.at; bar != NULL; inside.at = bar ? bar + 1 : NULL)
    {
      g_autofree char *part = NULL;

      bar = alea_run_find (inside, "|");
      part = alea_run_dup_text (alea_run_trim ((AleaRun){ inside.at, bar ? bar : inside.end }));
      g_strv_builder_add (parts, part);
    }
  return g_strv_builder_end (parts);
}

static GStrv
list_labels (GStrv options)
{
  GStrv labels = g_new0 (char *, g_strv_length (options) + 1);

  for (guint i = 0; options[i] != NULL; i++)
    {
      g_autofree char *label = g_strchomp (g_strndup (options[i], strcspn (options[i], ",")));

      labels[i] = decode_entities (label);
    }
  return labels;
}

static int
find_label (GStrv labels, const char *answer)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (answer));
  g_autofree char *decoded = decode_entities (trimmed);

  for (int i = 0; labels[i] != NULL; i++)
    if (g_str_equal (labels[i], trimmed) || g_str_equal (labels[i], decoded))
      return i;
  return -1;
}

gboolean
alea_query_check_answer (const AleaQuery *query, const char *answer, GError **error)
{
  g_autofree char *labels = NULL;

  if (query->options == NULL || find_label (query->options, answer) >= 0)
    return TRUE;
  labels = g_strjoinv (", ", query->options);
  return alea_fail (error, ALEA_ERROR_REFERENCE, ALEA_NO_SPAN,
                    _ ("“%s” is not an answer to “%s”; choose from %s"), answer, query->prompt,
                    labels);
}

/* Sets the answer of a drop-down, and returns its value. */
static const char *
choose (AleaMacroReader *self, AleaQuery *query, GStrv options, const char *given, AleaSpan span)
{
  const char *wanted =
      given ? given : alea_scope_get_remembered_answer (self->scope, query->prompt);
  int index;

  query->options = list_labels (options);
  index = wanted ? find_label (query->options, wanted) : 0;
  if (index < 0 && given != NULL)
    {
      GError **error = alea_macro_postpone (self);

      self->lacks_value = TRUE;
      alea_query_check_answer (query, given, error);
      alea_error_move (error, span);
    }
  index = MAX (index, 0);
  query->answer = g_strdup (query->options[index]);
  return strchr (options[index], ',') ? g_strchug (strchr (options[index], ',') + 1)
                                      : options[index];
}

/* Adds the query that has @parts to the attempt, and returns the text to paste for it. */
static char *
ask (AleaMacroReader *self, GStrv parts, AleaSpan span)
{
  GPtrArray *queries = self->attempt->queries;
  const char *answer = alea_scope_get_answer (self->scope, queries->len);
  AleaQuery *query = g_new0 (AleaQuery, 1);

  query->prompt = g_strdup (parts[0]);
  g_ptr_array_add (queries, query);
  if (g_strv_length (parts) > 2)
    return decode_entities (choose (self, query, parts + 1, answer, span));

  answer = answer ? answer : alea_scope_get_remembered_answer (self->scope, query->prompt);
  answer = answer ? answer : parts[1];
  if (answer != NULL)
    return decode_entities (query->answer = g_utf8_make_valid (answer, -1));
  if (self->macro.unanswered == NULL)
    {
      self->macro.unanswered = alea_arena_strdup (self->arena, query->prompt);
      self->macro.unanswered_span = span;
    }
  return g_strdup ("1");
}

static void
keep_answers (AleaMacroReader *self)
{
  const GPtrArray *queries = self->attempt->queries;
  const char **answers = alea_arena_new (self->arena, const char *, queries->len + 1);

  for (guint i = 0; i < queries->len; i++)
    answers[i] = alea_arena_strdup (self->arena, ((const AleaQuery *)queries->pdata[i])->answer);
  self->formula->answers = answers;
}

static gboolean
paste_answers (AleaMacroReader *self)
{
  g_autoptr (GHashTable) pasted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  AleaAttempt *attempt = self->attempt;

  for (Braces braces = { 0 }; find_braces (self, "?{", braces.first, &braces);)
    {
      g_auto (GStrv) parts = NULL;

      if (braces.inside.end == NULL)
        return alea_macro_refuse_unclosed (self, braces.whole, "}") != NULL;
      if (attempt->queries == NULL)
        attempt->queries = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_query_free);

      parts = split_query (braces.inside);
      if (!g_hash_table_contains (pasted, parts[0]))
        {
          if (attempt->queries->len == MAX_QUERIES)
            return alea_macro_fail (self, ALEA_ERROR_LIMIT, braces.whole,
                                    _ ("A macro can ask at most %d questions"),
                                    MAX_QUERIES) != NULL;
          g_hash_table_insert (pasted, g_strdup (parts[0]),
                               ask (self, parts, alea_run_get_span (braces.whole)));
        }
      if (!alea_macro_paste (self, self->letters, braces.first, braces.end,
                             g_hash_table_lookup (pasted, parts[0]), &(guint){ 0 }))
        return FALSE;
    }
  if (attempt->queries != NULL)
    keep_answers (self);
  return TRUE;
}

/* These only tell Roll20 what to do with a result. */
static gboolean
drop_options (AleaMacroReader *self)
{
  for (Braces braces = { 0 };
       find_braces (self, "&{", braces.first, &braces) && braces.inside.end != NULL;)
    {
      AleaRun option = alea_run_trim (braces.inside);

      if (!alea_run_accept_word (&option, "tracker tracker:+ tracker:- noerror") ||
          option.at < option.end)
        braces.first = braces.end;
      else if (!alea_macro_paste (self, self->letters, braces.first, braces.end, "", &(guint){ 0 }))
        return FALSE;
    }
  return TRUE;
}

gboolean
alea_roll20_expand (AleaMacroReader *self)
{
  return paste_attributes (self) && refuse_abilities (self) && paste_answers (self) &&
         refuse_abilities (self) && drop_options (self);
}
