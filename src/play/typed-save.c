#include "play/typed-save.h"

#include <string.h>

#include "engine/formula.h"
#include "play/words.h"

#define MAX_LENGTH 500

/* It is read from the end, where the save is. */
typedef struct
{
  GStrv tokens;
  guint n_left;
  /* It has a word that only a save would have. */
  gboolean is_sure;
} Reader;

static gboolean
accept (Reader *reader, const char *words)
{
  gboolean is_there =
      reader->n_left > 0 && alea_word_is (reader->tokens[reader->n_left - 1], words);

  reader->n_left -= is_there ? 1 : 0;
  reader->is_sure |= is_there;
  return is_there;
}

static AleaSaveSuccess
read_success (Reader *reader)
{
  AleaSaveSuccess success = ALEA_SAVE_NONE;

  if (accept (reader, "half halves metade meio"))
    success = ALEA_SAVE_HALF;
  else if (accept (reader, "basic basico basica"))
    success = ALEA_SAVE_BASIC;
  else if (!accept (reader, "none negates nada nenhum anula evita"))
    return success;

  accept (reader, "for a");
  accept (reader, "reduz");
  return success;
}

static char *
read_dc (Reader *reader)
{
  const char *token = reader->n_left > 0 ? reader->tokens[reader->n_left - 1] : "";
  gboolean is_marked = token[0] != '\0' && (g_ascii_strncasecmp (token, "dc", 2) == 0 ||
                                            g_ascii_strncasecmp (token, "cd", 2) == 0);
  const char *digits = token + (is_marked ? 2 : 0);
  gsize length = strspn (digits, "0123456789");

  if (length == 0 || (digits[length] != '\0' && strcmp (digits + length, ",") != 0))
    return NULL;

  reader->n_left--;
  reader->is_sure |= is_marked;
  accept (reader, "dc cd");
  return g_strndup (digits, length);
}

static char *
read_ability (Reader *reader)
{
  const char *token;

  accept (reader, "save");
  token = reader->n_left > 0 ? reader->tokens[reader->n_left - 1] : NULL;
  if (token == NULL || !alea_is_word (token))
    return NULL;
  reader->n_left--;
  return g_strndup (token, strcspn (token, ".,"));
}

/* Both "dex 15" and "DC 15 dex". Leaves the reader as it was if there is none. */
static void
read_save (Reader *reader, AleaSave *save)
{
  Reader ahead = *reader;
  AleaSaveSuccess success = read_success (&ahead);
  g_autofree char *dc = read_dc (&ahead);
  g_autofree char *ability = read_ability (&ahead);

  if (dc == NULL && ability != NULL)
    dc = read_dc (&ahead);
  if (dc == NULL || ability == NULL || ahead.n_left == 0)
    return;

  *save = (AleaSave){ g_steal_pointer (&ability), g_steal_pointer (&dc), success };
  *reader = ahead;
}

/* A formula and its type, from *@at. */
static AleaDamage *
read_part (const Reader *reader, guint *at)
{
  char *const *tokens = reader->tokens;
  guint start = *at;
  guint words;
  g_autofree char *formula = NULL;
  g_autofree char *type = NULL;

  while (*at < reader->n_left && !alea_is_word (tokens[*at]))
    (*at)++;
  words = *at;
  while (*at < reader->n_left && alea_is_word (tokens[*at]))
    (*at)++;

  formula = alea_join_words (tokens + start, words - start);
  type = alea_join_damage_type (
      tokens + words,
      *at - words - (*at > words && alea_word_is (tokens[*at - 1], "and plus e mais") ? 1 : 0));
  return formula
             ? alea_damage_new (g_strchug (formula + (formula[0] == '+')), type, ALEA_ROLE_EXTRA)
             : NULL;
}

AleaAction *
alea_read_typed_save (const char *text, AleaDialect dialect, AleaScope *scope, const AleaGame *game)
{
  g_auto (GStrv) tokens =
      strlen (text) <= MAX_LENGTH && strpbrk (text, "#\"") == NULL ? alea_split_words (text) : NULL;
  Reader reader = { tokens, tokens ? g_strv_length (tokens) : 0 };
  g_autoptr (AleaAction) action = NULL;
  gboolean has_known_types = game != NULL;

  if (reader.n_left < 2)
    return NULL;

  action = alea_action_new (NULL, ALEA_KIND_OTHER, NULL);
  action->name = alea_join_words (tokens, reader.n_left);
  action->dialect = ALEA_DIALECT_STANDARD;
  read_save (&reader, &action->save);

  for (guint at = 0; at < reader.n_left;)
    {
      AleaDamage *part = read_part (&reader, &at);
      g_autoptr (AleaFormula) formula =
          part ? alea_formula_parse (part->formula, dialect, scope, NULL) : NULL;

      if (part != NULL)
        g_ptr_array_add (action->damage, part);
      if (formula == NULL || alea_formula_get_expression (formula) == NULL)
        return NULL;
      action->dialect = MAX (action->dialect, alea_formula_get_dialect (formula));
      has_known_types = has_known_types && part->type != NULL &&
                        alea_find_damage_type (&game->combat, part->type) != NULL;
    }
  return reader.is_sure || has_known_types ? g_steal_pointer (&action) : NULL;
}
