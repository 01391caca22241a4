/* A feature's short text, in which the site works out whatever is in {{ }}. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/dndbeyond.h"
#include "import/stat-block/pattern.h"

typedef struct
{
  AleaBeyondCharacter *character;
  AleaReading *reading;
  JsonNode *action;
  /* The class feature that gives the action, and its class; each may be NULL. */
  JsonNode *feature;
  JsonNode *class_node;
} Snippet;

static void
find_origin (Snippet *snippet)
{
  for (JsonNode **class_node = snippet->character->classes; *class_node != NULL; class_node++)
    for (JsonNode **feature = alea_objects_at (snippet->reading, *class_node, "classFeatures");
         *feature != NULL; feature++)
      if (alea_number_at (*feature, "definition.id") ==
          alea_number_at (snippet->action, "componentId"))
        {
          snippet->feature = *feature;
          snippet->class_node = *class_node;
        }
}

/* NULL if it cannot be told which of several classes is meant. */
static const char *
get_class_level (const Snippet *snippet, const char *name)
{
  JsonNode **classes = snippet->character->classes;
  JsonNode *found = snippet->class_node;

  if (classes[0] == NULL || classes[1] == NULL)
    return "@level";
  for (; *classes != NULL; classes++)
    if (g_ascii_strcasecmp (alea_text_at (snippet->reading, *classes, "definition.name"), name) ==
        0)
      found = *classes;
  return found ? alea_digits (snippet->reading, alea_int_at (snippet->reading, found, "level", 0))
               : NULL;
}

static const char *
get_scale (const Snippet *snippet)
{
  AleaReading *r = snippet->reading;
  const char *dice = alea_beyond_get_dice (r, alea_at (snippet->feature, "levelScale.dice"));

  if (*dice == '\0')
    dice = alea_sum (
        r, alea_digits (r, alea_int_at (r, snippet->feature, "levelScale.fixedValue", 0)));
  if (*dice == '\0')
    dice = alea_beyond_get_action_dice (r, snippet->action);
  return *dice ? dice : NULL;
}

/* Of several abilities, the best counts. */
static const char *
get_best_modifier (AleaReading *r, const char *abilities)
{
  g_auto (GStrv) names = g_strsplit (abilities, ",", ALEA_N_ABILITIES);
  const char *best = NULL;

  for (GStrv name = names; *name != NULL; name++)
    if (alea_dnd5e_get_modifier (*name) == NULL)
      return NULL;
    else
      best = best ? alea_keep (r, "max(%s,@%s)", best, *name) : alea_dnd5e_get_modifier (*name);
  return best;
}

static const char *
translate_word (const Snippet *snippet, const char *word, const char *argument)
{
  if (g_str_equal (word, "modifier"))
    return get_best_modifier (snippet->reading, argument);
  if (g_str_equal (word, "classlevel"))
    return get_class_level (snippet, "");
  if (g_str_equal (word, "scalevalue"))
    return get_scale (snippet);
  return g_str_equal (word, "characterlevel") ? "@level"
         : g_str_equal (word, "proficiency")  ? "@prof"
                                              : NULL;
}

/* As in "(classlevel/2)@rounddown,min:1#unsigned". NULL if it is not understood. */
static const char *
translate (const Snippet *snippet, const char *text)
{
  AleaReading *r = snippet->reading;
  const char *at = alea_keep (r, "%.*s", (int)strcspn (text, "@#"), text);
  const char *least = alea_capture (r, "[@,#]min:(\\d{1,3})", text);
  const char *most = alea_capture (r, "[@,#]max:(\\d{1,3})", text);
  const char *formula = "";
  AleaMatch word;

  if (alea_match (r, "@\\w+(?::\\d+)?[-+*/)]", text, NULL))
    return NULL;
  for (; alea_match (r, "([a-z]+)(?::([a-z,]+))?", at, &word); at = word.end)
    {
      const char *meaning = translate_word (snippet, word.group[1], word.group[2]);

      if (meaning == NULL)
        return NULL;
      formula = alea_keep (r, "%s%.*s%s", formula, (int)(word.start - at), at, meaning);
    }
  formula = alea_keep (r, "%s%s", formula, at);

  if (strchr (formula, '/') != NULL)
    formula = alea_keep (r, "%s(%s)", strstr (text, "roundup") ? "ceil" : "floor", formula);
  if (least != NULL)
    formula = alea_keep (r, "max(%s,%s)", formula, least);
  return most ? alea_keep (r, "min(%s,%s)", formula, most) : formula;
}

/* As in "your fighter level" or "your Wisdom modifier". */
static const char *
translate_words (const Snippet *snippet, const char *which, const char *what)
{
  g_autofree char *ability = g_ascii_strdown (which, MIN ((gssize)strlen (which), 3));

  return g_ascii_strcasecmp (what, "level") == 0
             ? (*which ? get_class_level (snippet, which) : "@level")
         : g_ascii_strcasecmp (what, "modifier") == 0 ? alea_dnd5e_get_modifier (ability)
         : g_str_equal (ability, "pro")               ? "@prof"
                                                      : NULL;
}

const char *
alea_beyond_read_snippet (AleaBeyondCharacter *character, JsonNode *action, const char *text,
                          const char *dice)
{
  AleaReading *r = character->reading;
  Snippet snippet = { character, r, action };
  const char *at = alea_find_dice (text);
  const char *scale = strstr (text, "{{scalevalue");
  const char *sum;
  AleaMatch term;
  int count;
  int sides;

  find_origin (&snippet);
  if (scale != NULL && (at == NULL || scale < at) && strstr (scale, "}}") != NULL &&
      (sum = get_scale (&snippet)) != NULL && alea_find_dice (sum) != NULL)
    at = strstr (scale, "}}") + 2;
  else if (at != NULL && (at = alea_scan_dice (at, &count, &sides)) != NULL)
    sum = alea_keep (r, "%dd%d", count, sides);
  else
    return dice;

  /* Dice of the file's own that have a bonus are whole. */
  if (*dice != '\0' && g_strcmp0 (alea_scan_dice (dice, &count, &sides), "") != 0)
    return dice;
  for (
      sum = *dice ? dice : sum; alea_match_from (
          r,
          "(?i)\\G ?(?:(?:\\+|plus)? ?\\{\\{([^}]*)\\}\\}|(?:\\+|plus) ?(?:(\\d{1,3})\\b|your (?:(\\w+) )?(level|modifier|bonus)\\b))",
          text, at, &term);
      at = term.end)
    {
      const char *bonus = *term.group[1] ? translate (&snippet, term.group[1])
                          : *term.group[2]
                              ? term.group[2]
                              : translate_words (&snippet, term.group[3], term.group[4]);

      if (bonus == NULL)
        alea_reading_warn (r, _ ("The formula “%s” was not understood, and was left out"),
                           alea_tidy (r, alea_keep_span (r, term.start, term.end), ""));
      sum = alea_sum (r, sum, bonus ? bonus : "");
    }
  return sum;
}
