#include "engine/notation/tools/letters.h"

#include "engine/notation/pasted.h"
#include "engine/notation/reader.h"

/* With @from NULL, each letter is where it stands in @text. */
static GArray *
decode (const char *text, const AleaSpan *from)
{
  GArray *letters = g_array_new (FALSE, FALSE, sizeof (AleaLetter));
  gboolean follows_plain = TRUE;

  for (guint place = 0; *text != '\0'; text = g_utf8_next_char (text), place++)
    {
      gunichar c = g_utf8_get_char (text);
      AleaLetter letter = { c, alea_fold_char (c), from ? *from : (AleaSpan){ place, place + 1 } };

      /* Elsewhere it may hold an emoji or a word together. */
      if (letter.key == ALEA_INVISIBLE && follows_plain)
        continue;
      follows_plain = letter.key < 0x80;
      g_array_append_val (letters, letter);
    }
  return letters;
}

GArray *
alea_letters_new (const char *text)
{
  guint length = (guint)g_utf8_strlen (text, -1);

  return g_array_append_vals (decode (text, NULL), &(AleaLetter){ .from = { length, length } }, 1);
}

GArray *
alea_letters_copy (AleaRun run)
{
  GArray *letters = g_array_new (FALSE, FALSE, sizeof (AleaLetter));
  guint end = alea_run_get_span (run).end;

  g_array_append_vals (letters, run.at, (guint)(run.end - run.at));
  return g_array_append_vals (letters, &(AleaLetter){ .from = { end, end } }, 1);
}

guint
alea_letters_paste (GArray *letters, guint first, guint end, const char *text)
{
  AleaLetter *all = alea_letters_get_run (letters).at;
  AleaSpan from = alea_run_get_span ((AleaRun){ all + first, all + end });
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (GArray) pasted = decode (valid, &from);

  g_array_remove_range (letters, first, end - first);
  g_array_insert_vals (letters, first, pasted->data, pasted->len);
  return pasted->len;
}

gboolean
alea_run_starts_with (AleaRun run, const char *text)
{
  return alea_run_accept (&run, text);
}

gboolean
alea_run_accept (AleaRun *run, const char *text)
{
  gsize length = 0;

  for (; text[length] != '\0'; length++)
    if (alea_run_peek (*run, length) != (gunichar)text[length])
      return FALSE;
  run->at += length;
  return TRUE;
}

static gboolean
matches_any_case (AleaRun run, const char *text, gsize length)
{
  for (gsize i = 0; i < length; i++)
    if (alea_run_peek (run, i) >= 0x80 || g_ascii_tolower ((char)alea_run_peek (run, i)) != text[i])
      return FALSE;
  return TRUE;
}

gboolean
alea_run_accept_any_case (AleaRun *run, const char *text)
{
  if (!matches_any_case (*run, text, strlen (text)))
    return FALSE;
  run->at += strlen (text);
  return TRUE;
}

gboolean
alea_run_accept_word (AleaRun *run, const char *words)
{
  for (gsize length; (length = strcspn (words, " ")) > 0; words += length + (words[length] == ' '))
    if (matches_any_case (*run, words, length) &&
        (run->at + length == run->end || run->at[length].key == ' '))
      {
        run->at += length;
        return TRUE;
      }
  return FALSE;
}

gboolean
alea_run_skip_blanks (AleaRun *run)
{
  const AleaLetter *first = run->at;

  while (alea_run_peek (*run, 0) == ' ')
    run->at++;
  return run->at > first;
}

AleaRun
alea_run_take_word (AleaRun *run)
{
  AleaRun word;

  alea_run_skip_blanks (run);
  for (word.at = run->at; run->at < run->end && run->at->key != ' ';)
    run->at++;
  word.end = run->at;
  return word;
}

AleaRun
alea_run_take_line (AleaRun *run)
{
  AleaRun line = { run->at, run->at };

  while (line.end < run->end && !alea_letter_ends_line (line.end))
    line.end++;
  run->at = MIN (line.end + 1, run->end);
  return alea_run_unwrap (line);
}

gboolean
alea_run_read_whole (AleaRun *run, double *number)
{
  if (!alea_is_digit (alea_run_peek (*run, 0)))
    return FALSE;
  for (*number = 0; alea_is_digit (alea_run_peek (*run, 0)); run->at++)
    *number = *number * 10 + (run->at->key - '0');
  return TRUE;
}

AleaLetter *
alea_run_find (AleaRun run, const char *text)
{
  for (; run.at < run.end; run.at++)
    if (run.at->key == (gunichar)text[0] && alea_run_starts_with (run, text))
      return run.at;
  return NULL;
}

AleaRun
alea_run_trim (AleaRun run)
{
  alea_run_skip_blanks (&run);
  while (run.end > run.at && run.end[-1].key == ' ')
    run.end--;
  return run;
}

AleaRun
alea_run_unwrap (AleaRun run)
{
  run = alea_run_trim (run);
  while (run.end - run.at >= 2 && run.at->key == '`' && run.end[-1].key == '`')
    run = alea_run_trim ((AleaRun){ run.at + 1, run.end - 1 });
  return run;
}

char *
alea_run_dup_text (AleaRun run)
{
  GString *text = g_string_new (NULL);

  for (; run.at < run.end; run.at++)
    if (run.at->c != 0)
      g_string_append_unichar (text, run.at->c);
  return g_string_free (text, FALSE);
}

char *
alea_run_dup_keys (AleaRun run)
{
  GString *text = g_string_new (NULL);

  for (; run.at < run.end; run.at++)
    g_string_append_unichar (
        text, alea_letter_ends_line (run.at) ? '\n' : g_unichar_tolower (run.at->key));
  return g_string_free (text, FALSE);
}

AleaSpan
alea_run_get_span (AleaRun run)
{
  return (AleaSpan){ run.at->from.start,
                     run.end > run.at ? run.end[-1].from.end : run.at->from.start };
}
