/* Which tool a text is from, where Alea's own notations refuse it. */

#include <glib/gi18n-lib.h>

#include "engine/notation/attempt.h"
#include "engine/notation/rivals.h"
#include "engine/notation/tools/letters.h"

#define LINE_STARTS(commands) "^[ `]*+(" commands ")( |`|$)"
#define SLASH_COMMAND "^[ `]*+/[a-z]"
#define ANY_COMMAND LINE_STARTS ("/[a-z]\\S*+|![a-z][a-z-]++")

/* The first that a text has decides. */
static const struct
{
  AleaDialect dialect;
  const char *pattern;
  const char *unless;
} signs[] = {
  { ALEA_DIALECT_AVRAE, LINE_STARTS ("!r|!roll|!rr|!multiroll|!rrr|!iterroll|!multiline") },
  { ALEA_DIALECT_ROLL20,
    "[?&%]\\{|\\$\\[\\[|@\\{[^}|@]*+\\||" LINE_STARTS ("/gr|/desc|/as|/emas") },
  { ALEA_DIALECT_FOUNDRY, "\\[\\[/|\\]\\]\\{|@[\\w-]++\\.\\w|" LINE_STARTS (
                              "/gmr|/br|/broll|/blindroll|/sr|/selfroll|/pr|/publicroll") },
  { ALEA_DIALECT_AVRAE, " (adv|dis)( |\\]\\]|$)", "^ *+/" },
};

/* A tool would roll these, but they are far more often a slip in Alea's notation. */
#define LIKELY_SLIPS                                                                               \
  "^\\d++ *+#|[dk][hl]?0++(?!\\d)|\\.\\d*+d[\\d(%fc]|\\)k\\d|(?<![a-z])\\( *+(\\d++ *+, *+\\d++ *+)?\\)"

#define FOUNDRY_FIRST "[<>]=|[≤≥#]|" ALEA_COUNTED_POOL_PATTERN

char *
alea_dup_search_keys (const char *text)
{
  g_autoptr (GArray) letters = alea_letters_new (text);

  return alea_run_dup_keys (alea_run_unwrap (alea_letters_get_run (letters)));
}

gboolean
alea_keys_match (const char *keys, const char *pattern)
{
  return g_regex_match_simple (pattern, keys, G_REGEX_MULTILINE, 0);
}

static AleaDialect
find_sign (const char *keys)
{
  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (alea_keys_match (keys, signs[i].pattern) &&
        !(signs[i].unless && alea_keys_match (keys, signs[i].unless)))
      return signs[i].dialect;
  return ALEA_DIALECT_AUTO;
}

/* Refuses a reading that only works by taking a possible slip for a comment. */
static void
read_strictly (AleaAttempt *attempt, const char *text, AleaDialect dialect, AleaScope *scope)
{
  alea_attempt_read_in (attempt, text, dialect, scope);
  if (!attempt->is_well_formed)
    g_clear_pointer (&attempt->stray_comment, g_free);
  if (attempt->stray_comment == NULL)
    return;

  attempt->is_well_formed = FALSE;
  attempt->reached = attempt->stray_span.start;
  g_clear_pointer (&attempt->formula, alea_formula_unref);
  g_clear_error (&attempt->error);
  alea_set_error (&attempt->error, ALEA_ERROR_SYNTAX, attempt->stray_span,
                  _ ("%s would take “%s” for a comment; choose that notation to roll it so"),
                  alea_dialect_get_title (dialect), attempt->stray_comment);
}

static void
add_to_message (GError *error, const char *sentence)
{
  char *message = g_strconcat (error->message, ". ", sentence, NULL);

  g_free (error->message);
  error->message = message;
}

static void
try_each_tool (AleaAttempt *attempt, const char *text, const char *keys, gboolean is_bare,
               AleaScope *scope)
{
  gboolean foundry_first = alea_keys_match (keys, FOUNDRY_FIRST);
  const AleaDialect order[] = { foundry_first ? ALEA_DIALECT_FOUNDRY : ALEA_DIALECT_ROLL20,
                                foundry_first ? ALEA_DIALECT_ROLL20 : ALEA_DIALECT_FOUNDRY,
                                ALEA_DIALECT_AVRAE };
  /* Avrae would take such a line for chat, and say aloud what was whispered. */
  gsize n_tools = G_N_ELEMENTS (order) - (alea_keys_match (keys, SLASH_COMMAND) ? 1 : 0);
  g_autofree char *as_comment = NULL;

  for (gsize i = 0; i < n_tools; i++)
    {
      g_auto (AleaAttempt) other = { NULL };

      read_strictly (&other, text, order[i], scope);
      if (other.is_well_formed)
        {
          if (other.formula != NULL)
            alea_formula_ensure_guess (other.formula)->is_fallback = TRUE;
          alea_attempt_take (attempt, &other);
          return;
        }
      if (other.stray_comment == NULL && !is_bare && other.reached > attempt->reached)
        alea_attempt_take (attempt, &other);
      else if (other.stray_comment != NULL && as_comment == NULL &&
               (other.stray_is_apart || !is_bare))
        as_comment = g_strdup (other.error->message);
    }
  if (as_comment != NULL)
    add_to_message (attempt->error, as_comment);
}

void
alea_attempt_other_tools (AleaAttempt *attempt, const char *text, AleaScope *scope)
{
  g_autofree char *keys = alea_dup_search_keys (text);
  AleaDialect dialect = find_sign (keys);
  gboolean is_bare = strstr (keys, "[[") == NULL && !alea_keys_match (keys, ANY_COMMAND);

  if (dialect != ALEA_DIALECT_AUTO)
    {
      alea_attempt_clear (attempt);
      read_strictly (attempt, text, dialect, scope);
      if (attempt->formula != NULL)
        alea_formula_ensure_guess (attempt->formula)->is_settled = TRUE;
    }
  else if (!is_bare || !alea_keys_match (keys, LIKELY_SLIPS))
    try_each_tool (attempt, text, keys, is_bare, scope);
}
