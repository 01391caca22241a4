#include "store/log/filter.h"

#include <string.h>

#include "play/record-json.h"
#include "json/fold.h"

#define DAY_LENGTH 10

struct AleaFilter
{
  /* Folded, like the character. */
  GStrv words;
  char *character;
  char *sheet_id;
  char *since;
  char *until;
  gboolean only_crits;
};

gboolean
alea_is_day (const char *text)
{
  g_autofree char *noon = g_strconcat (text, "T12:00:00Z", NULL);
  g_autoptr (GDateTime) time = g_date_time_new_from_iso8601 (noon, NULL);

  return time != NULL && g_regex_match_simple ("^\\d{4}-\\d\\d-\\d\\d$", text, G_REGEX_RAW, 0);
}

static GStrv
split_words (const char *text)
{
  g_autofree char *folded = alea_fold_text (text);
  g_auto (GStrv) parts = g_strsplit (folded, "\"", -1);
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();

  for (guint i = 0; parts[i] != NULL; i++)
    {
      gboolean is_phrase = i % 2 == 1;
      g_auto (GStrv) pieces = g_strsplit_set (parts[i], is_phrase ? "\n" : " \t\r\n", -1);

      for (GStrv piece = pieces; *piece != NULL; piece++)
        if (**piece != '\0')
          g_strv_builder_add (words, *piece);
    }
  return g_strv_builder_end (words);
}

AleaFilter *
alea_filter_new (const AleaFilterTerms *terms)
{
  g_autoptr (AleaFilter) filter = g_atomic_rc_box_new0 (AleaFilter);

  filter->words = split_words (terms->text ? terms->text : "");
  filter->character = terms->character ? alea_fold_text (terms->character) : NULL;
  filter->sheet_id = g_strdup (terms->sheet_id);
  filter->since = g_strdup (terms->since);
  filter->until = g_strdup (terms->until);
  filter->only_crits = terms->only_crits;

  return filter->words[0] || terms->character || terms->since || terms->until || terms->only_crits
             ? g_steal_pointer (&filter)
             : NULL;
}

AleaFilter *
alea_filter_ref (AleaFilter *filter)
{
  return filter ? g_atomic_rc_box_acquire (filter) : NULL;
}

static void
clear_filter (gpointer data)
{
  AleaFilter *filter = data;

  g_strfreev (filter->words);
  g_free (filter->character);
  g_free (filter->sheet_id);
  g_free (filter->since);
  g_free (filter->until);
}

void
alea_filter_unref (AleaFilter *filter)
{
  if (filter != NULL)
    g_atomic_rc_box_release_full (filter, clear_filter);
}

static gboolean
has_every_word (const AleaFilter *filter, const GString *folded)
{
  for (GStrv word = filter->words; *word != NULL; word++)
    if (!alea_slice_contains ((AleaSlice){ folded->str, folded->len }, *word))
      return FALSE;
  return TRUE;
}

gboolean
alea_filter_may_match (const AleaFilter *filter, AleaSlice lines, GString *scratch)
{
  if (filter == NULL || filter->words[0] == NULL)
    return TRUE;

  alea_fold_json (lines, g_string_truncate (scratch, 0));
  return has_every_word (filter, scratch);
}

/* What people wrote and what a game said, as opposed to Alea's own bookkeeping. */
static gboolean
is_searched (const AleaSkim *skim)
{
  static const char *const names[] = { "notation", "label", "sheet", "action", "variant", "toggles",
                                       "text",     "texts", "table", "words",  "what" };

  for (gsize i = 0; skim->is_text && i < G_N_ELEMENTS (names); i++)
    if (alea_slice_equals (skim->name, names[i]))
      return TRUE;
  return skim->is_text && skim->depth > 1 && alea_slice_equals (skim->name, "type");
}

static gboolean
matches_text (const AleaFilter *filter, AleaSlice line, GString *scratch)
{
  g_string_truncate (scratch, 0);
  for (AleaSkim skim = alea_skim_start (line); alea_skim_next (&skim);)
    if (is_searched (&skim))
      alea_fold_json (skim.value, g_string_append_c (scratch, '\n'));
  return has_every_word (filter, scratch);
}

static gboolean
matches_character (const AleaFilter *filter, const AleaPeek *peek, GString *scratch)
{
  if (filter->sheet_id != NULL && alea_slice_equals (peek->sheet_id, filter->sheet_id))
    return TRUE;
  if (peek->sheet.text == NULL)
    return FALSE;

  alea_fold_json (peek->sheet, g_string_truncate (scratch, 0));
  return g_str_equal (scratch->str, filter->character);
}

static gboolean
matches_days (const AleaFilter *filter, AleaSlice time)
{
  return time.length >= DAY_LENGTH &&
         (filter->since == NULL || strncmp (time.text, filter->since, DAY_LENGTH) >= 0) &&
         (filter->until == NULL || strncmp (time.text, filter->until, DAY_LENGTH) <= 0);
}

/* Whether packed dice have a critical mark, or a value that would be a natural on a d20. */
static gboolean
has_telling_die (AleaSlice dice, gboolean has_d20)
{
  guint value = 0;

  for (gsize i = 0; i <= dice.length; i++)
    {
      int c = i < dice.length ? dice.text[i] : ' ';

      if (g_ascii_isdigit (c))
        value = MIN (value * 10 + (guint)(c - '0'), 100);
      else if (c == 'C' || c == 'F' || (has_d20 && (value == 1 || value == 20)))
        return TRUE;
      else
        value = 0;
    }
  return FALSE;
}

/* Spares most lines from being parsed. */
static gboolean
may_be_critical (AleaSlice line)
{
  gboolean has_d20 = alea_slice_contains (line, "n1,20");

  if (alea_slice_contains (line, "critical"))
    return TRUE;
  for (AleaSkim skim = alea_skim_start (line); alea_skim_next (&skim);)
    if (alea_slice_equals (skim.name, "dice") && has_telling_die (skim.value, has_d20))
      return TRUE;
  return FALSE;
}

static gboolean
has_critical_die (const AleaResult *result)
{
  for (guint i = 0; result != NULL && i < result->dice->len; i++)
    {
      const AleaDie *die = alea_result_die (result, i);

      if (alea_die_counts (die) && (alea_result_get_marks_with_naturals (result, die) &
                                    (ALEA_MARK_CRIT_SUCCESS | ALEA_MARK_CRIT_FAILURE)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_critical (AleaSlice line)
{
  g_autoptr (AleaRecord) record =
      may_be_critical (line) ? alea_record_load (line.text, line.length, NULL) : NULL;

  for (guint i = 0; record != NULL && i < record->outcomes->len; i++)
    {
      const AleaOutcome *outcome = alea_record_get_outcome (record, i);
      const AleaJudgement *judgement = &outcome->judgement;

      if (judgement->verdict == ALEA_VERDICT_CRITICAL_SUCCESS ||
          judgement->verdict == ALEA_VERDICT_CRITICAL_FAILURE ||
          judgement->critical_up_to == judgement->succeeds_up_to ||
          has_critical_die (outcome->check))
        return TRUE;
    }
  return FALSE;
}

gboolean
alea_filter_matches (const AleaFilter *filter, AleaSlice line, const AleaPeek *peek,
                     GString *scratch)
{
  return filter == NULL ||
         (matches_days (filter, peek->time) &&
          (filter->character == NULL || matches_character (filter, peek, scratch)) &&
          (filter->words[0] == NULL || matches_text (filter, line, scratch)) &&
          (!filter->only_crits || is_critical (line)));
}

gboolean
alea_filter_matches_record (const AleaFilter *filter, const AleaRecord *record)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) line = g_string_new (NULL);
  AleaPeek peek;

  if (filter == NULL)
    return TRUE;

  alea_record_store (record, line);
  alea_peek ((AleaSlice){ line->str, line->len - 1 }, &peek);
  return alea_filter_matches (filter, (AleaSlice){ line->str, line->len - 1 }, &peek, scratch);
}
