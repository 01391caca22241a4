#include "report/speech.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* A listener cannot skim, and can go to the card for the rest. */
#define MAX_LINES 8
#define MAX_SENTENCE_LENGTH 200

static void
say (GString *speech, const char *text)
{
  g_autofree char *start =
      text ? g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), MAX_SENTENCE_LENGTH)) : NULL;

  if (start == NULL || g_strstrip (start)[0] == '\0')
    return;

  if (speech->len > 0)
    g_string_append_c (speech, ' ');
  g_string_append (speech, start);
  if (strchr (".!?", speech->str[speech->len - 1]) == NULL)
    g_string_append_c (speech, '.');
}

/* A screen reader would read out the dot between the parts. */
static void
say_each (GString *speech, const char *text)
{
  g_auto (GStrv) parts = g_strsplit (text ? text : "", " · ", -1);

  for (GStrv part = parts; *part != NULL; part++)
    say (speech, *part);
}

static void
say_line (GString *speech, const AleaLine *line)
{
  g_autofree char *sentence = NULL;

  if (line->outcome == NULL && line->role == ALEA_LINE_ROLE_TARGET &&
      (line->taken || line->verdict))
    say (speech, sentence = g_strdup_printf (C_ ("spoken", "%s: %s"), line->heading,
                                             line->taken ? line->taken : line->verdict));
  if (line->outcome == NULL)
    return;

  if (line->heading != NULL)
    /* Translators: read aloud: a part of a roll, such as "Attack", then what it came to. */
    sentence = g_strdup_printf (C_ ("spoken", "%s: %s"), line->heading, line->outcome);
  else if (!line->is_text)
    /* Translators: read aloud. */
    sentence = g_strdup_printf (_ ("Total %s"), line->outcome);
  say (speech, sentence ? sentence : line->outcome);
  say (speech, line->target);
  say_each (speech, line->verdict);
  say (speech, line->taken);
}

static void
say_difficulty (GString *speech, const AleaCall *call)
{
  g_autofree char *sentence = g_strdup_printf (C_ ("spoken", "%s: %s"), call->label, call->number);

  say (speech, call->is_difficulty ? sentence : NULL);
}

char *
alea_summary_speak (const AleaSummary *summary, gboolean marks_naturals)
{
  GString *speech = g_string_new (NULL);
  g_autoptr (GPtrArray) lines = alea_summary_list_lines (summary, NULL, FALSE);
  AleaFold fold = alea_fold_lines (lines, MAX_LINES, MAX_LINES);
  guint n_left = fold.n_more_rolls + fold.n_more_lines;

  say (speech, summary->title);
  if (marks_naturals || !summary->is_natural)
    say (speech, summary->verdict);
  for (guint i = 0; i < summary->tags->len; i++)
    say (speech, ((const AleaTag *)summary->tags->pdata[i])->label);
  /* The lines tell every other number that is to be called, but not a difficulty. */
  for (guint i = 0; i < summary->calls->len; i++)
    say_difficulty (speech, &g_array_index (summary->calls, AleaCall, i));
  for (guint i = 0; i < fold.n_lines; i++)
    say_line (speech, lines->pdata[i]);

  if (n_left > 0)
    {
      g_autofree char *rest = g_strdup_printf (
          fold.n_more_rolls > 0
              ? g_dngettext (GETTEXT_PACKAGE, "And %u more roll", "And %u more rolls", n_left)
              : g_dngettext (GETTEXT_PACKAGE, "And %u more result", "And %u more results", n_left),
          n_left);

      say (speech, rest);
    }
  say_each (speech, summary->readings);
  say (speech, summary->effects);
  say (speech, summary->text);
  say (speech, summary->note);
  say (speech, summary->warning);
  return g_string_free (speech, FALSE);
}
