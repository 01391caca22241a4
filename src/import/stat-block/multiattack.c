#include "import/stat-block/multiattack.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "json/fold.h"

#define MAX_ROUTINES 4
#define MAX_WORDS 200

typedef struct
{
  AleaPassage *passage;
  /* The steps so far, and a count that still waits for its attack. */
  GArray *steps;
  int count;
  /* How many attacks were announced before they were listed, or 0. */
  int total;
  /* A pattern for the notes of the attacks that may be meant. */
  const char *reach;
  guint n_routines;
  const char *last_steps;
  gboolean is_partial;
} Routine;

/* Folded words without plural endings, so that "Claw" meets "claws". */
static GStrv
cut_words (const char *text)
{
  g_autofree char *folded = alea_fold_text (text);
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_auto (GStrv) parts = g_strsplit_set (folded, " ,.:;-'", MAX_WORDS);

  for (GStrv part = parts; *part != NULL; part++)
    if (**part != '\0')
      g_strv_builder_add (words, *part);
  return g_strv_builder_end (words);
}

static gboolean
is_same_word (const char *a, const char *b)
{
  const char *longer = strlen (a) > strlen (b) ? a : b;
  const char *shorter = longer == a ? b : a;

  return g_str_has_prefix (longer, shorter) &&
         (longer[strlen (shorter)] == '\0' || alea_is_among (longer + strlen (shorter), "s es"));
}

/* The attack that @words start with: by its whole name, or else by that name's last word. */
static const AleaPower *
find_attack (const AleaCreature *creature, GStrv words, guint *length)
{
  const AleaPower *found = NULL;

  *length = 0;
  for (guint i = 0;
       i < creature->powers->len && alea_reading_spend (creature->reading, ALEA_WORK_PER_LOOK); i++)
    {
      const AleaPower *power = creature->powers->pdata[i];
      g_autofree char *bare = g_strndup (power->name, strcspn (power->name, "(+"));
      g_auto (GStrv) name = power->attack ? cut_words (bare) : NULL;
      guint n = 0;

      if (name == NULL || name[0] == NULL)
        continue;
      while (name[n] != NULL && words[n] != NULL && is_same_word (name[n], words[n]))
        n++;
      if (name[n] == NULL && n > *length)
        found = power, *length = n;
      else if (found == NULL && !alea_is_among (words[0], "attack attacks") &&
               is_same_word (name[g_strv_length (name) - 1], words[0]))
        found = power;
    }
  *length = MAX (*length, 1);
  return found;
}

/* For "two melee attacks". One that may be used only once is not meant. */
static const AleaPower *
guess_attack (const Routine *routine)
{
  const AleaCreature *creature = routine->passage->creature;
  const char *limit =
      alea_capture (creature->reading, "((?:only one|but can).*)", routine->passage->text);
  g_autofree char *limited = alea_fold_text (limit ? limit : "");

  for (guint i = 0; i < creature->powers->len; i++)
    {
      const AleaPower *power = creature->powers->pdata[i];
      g_auto (GStrv) name = cut_words (power->name);

      if (power->attack != NULL && !power->is_spell && name[0] != NULL &&
          strstr (limited, name[0]) == NULL &&
          (routine->reach == NULL ||
           (power->note != NULL &&
            alea_match (creature->reading, routine->reach, power->note, NULL))))
        return power;
    }
  return NULL;
}

static void
add_step (Routine *routine, const AleaPower *attack, int count)
{
  AleaPowerStep step = { attack->name, count };

  g_array_append_val (routine->steps, step);
  routine->count = 0;
}

static const char *
drop_brackets (const Routine *routine, const char *name)
{
  return alea_substitute (routine->passage->reading, " \\(.*", name, "");
}

static void
finish_routine (Routine *routine)
{
  const AleaPower *guess =
      routine->count > 0 && routine->steps->len == 0 ? guess_attack (routine) : NULL;
  AleaReading *reading = routine->passage->reading;
  const AleaPowerStep *steps;
  const char *summary = "";
  AleaPower *power;
  int total = 0;

  if (guess != NULL)
    add_step (routine, guess, routine->count);
  routine->is_partial |= routine->count > 0 && routine->n_routines == 0;
  steps = (const AleaPowerStep *)routine->steps->data;

  for (guint i = 0; i < routine->steps->len; i++)
    {
      total += steps[i].count;
      summary = alea_keep (reading, "%s%d%s", summary, steps[i].count, steps[i].name);
    }
  routine->is_partial |= routine->total > 0 && total != routine->total;
  if (total > 1 && routine->n_routines < MAX_ROUTINES &&
      g_strcmp0 (summary, routine->last_steps) != 0)
    {
      GPtrArray *powers = routine->passage->creature->powers;

      power = alea_passage_add_power (routine->passage);
      /* It is what the creature does on most turns. */
      g_ptr_array_insert (powers, (int)routine->n_routines,
                          g_ptr_array_steal_index (powers, powers->len - 1));
      if (!alea_passage_match (routine->passage,
                               "\\. |,? (?:or|and uses|if|each|only|but|no more|with different) ",
                               routine->passage->text, NULL))
        power->note = NULL;
      if (routine->n_routines++ > 0)
        power->name =
            alea_keep (routine->passage->reading, "%s (%s)", drop_brackets (routine, power->name),
                       drop_brackets (routine, steps[routine->steps->len - 1].name));
      routine->last_steps = summary;
      for (guint i = 0; i < routine->steps->len; i++)
        alea_power_add_step (power, steps[i].name, steps[i].count);
    }
  g_array_set_size (routine->steps, 0);
  routine->count = routine->total = 0;
  routine->reach = NULL;
}

static void
read_sentence (Routine *routine, const char *sentence)
{
  g_auto (GStrv) words = cut_words (sentence);
  const AleaPower *uncounted = NULL;
  /* "Two attacks with its claws or its glaive" makes two with either. */
  int shared_count = 0;
  gboolean after_or = FALSE;
  gboolean uncounted_is_choice = FALSE;
  guint length;

  for (GStrv word = words; *word != NULL; word += length)
    {
      gboolean is_article = alea_is_among (*word, "a an") && word[1] != NULL &&
                            routine->count == 0 &&
                            find_attack (routine->passage->creature, word + 1, &length) != NULL;
      int count = is_article                                     ? 1
                  : word > words && g_str_equal (word[-1], "dc") ? 0
                                                                 : alea_read_count (*word);
      const AleaPower *attack = find_attack (routine->passage->creature, word, &length);

      if (count > 0 && uncounted != NULL && alea_is_among (*word, "once twice thrice"))
        {
          if (uncounted_is_choice)
            finish_routine (routine);
          add_step (routine, g_steal_pointer (&uncounted), count);
        }
      else if (count > 0)
        {
          if (after_or)
            finish_routine (routine);
          if (routine->steps->len == 0 && routine->total == 0)
            routine->total = routine->count;
          routine->count = count;
          after_or = FALSE;
        }
      else if (alea_is_among (*word, "or ou"))
        after_or = routine->steps->len > 0 || routine->reach != NULL;
      else if (after_or && alea_is_among (*word, "use uses"))
        finish_routine (routine);
      else if (alea_is_among (*word, "melee ranged") && routine->reach == NULL)
        routine->reach = **word == 'm' ? "reach|Melee" : "[Rr]ange";
      else if (attack != NULL && routine->count > 0)
        {
          shared_count = routine->steps->len == 0 ? routine->count : 0;
          add_step (routine, attack, routine->count);
          after_or = FALSE;
        }
      else if (attack != NULL && after_or && shared_count > 1 &&
               g_strcmp0 (word[length], "twice") != 0)
        {
          finish_routine (routine);
          add_step (routine, attack, shared_count);
          after_or = FALSE;
        }
      else if (attack != NULL)
        {
          uncounted = attack;
          uncounted_is_choice = after_or;
          after_or = FALSE;
        }
    }
  finish_routine (routine);
}

void
alea_read_multiattack (AleaPassage *passage)
{
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (AleaPowerStep));
  Routine routine = { passage, steps };
  AleaMatch sentence;

  /* Exceptions and replacements are left to the note. */
  for (
      const char *from = passage->text; alea_passage_match (
          passage,
          "(?i)\\b(?:makes?|attacks(?= twice| once)|faz|realiza) (.*?)(?:\\. |$|\\b(?:only one|each of|each one|"
          "if|but|no more|or uses?(?![^.]{1,40} twice)|in place|instead|replace|one of|apenas um)\\b.*?(?:\\. |$))",
          from, &sentence);
      from = sentence.end)
    if (routine.n_routines == 0 ||
        alea_match (passage->reading, "^(?:Or|Alternatively|In \\p{L}+ form)\\b",
                    alea_keep_span (passage->reading, from, sentence.start), NULL))
      read_sentence (&routine, sentence.group[1]);

  if (routine.n_routines == 0 || routine.is_partial)
    alea_reading_warn (passage->reading, _ ("“%s” was not understood in full: %s"), passage->name,
                       passage->text);
}
