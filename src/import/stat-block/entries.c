#include "import/stat-block/entries.h"

#include <string.h>

#include "import/stat-block/pattern.h"
#include "import/stat-block/plain-text.h"

#define WORD "\\p{Lu}[\\p{L}'/-]*+"
#define SMALL_WORD "(?:of|the|and|or|to|with|in|on|an?|from|for|by|&|d[aeo]s?|e|em|n[ao]s?|com|às?)"
#define TITLE WORD "(?:,? (?:" SMALL_WORD " ){0,2}" WORD "){0,6}"
#define BRACKETS "(?: \\([^()]{1,120}\\)){0,2}"
#define ATTACK "(?:Melee|Ranged|Ataque (?:Corpo|[aà] Dist|de Arma|com Arma))"

/* What a colon follows inside an entry, or among the numbers at the top. */
#define LABEL                                                                                                                            \
  "(?:Hit|Miss|Failure|Success|More|Trigger|Response|Effect|Throws?|Roll|Will|Cantrips|Type|Size|"                                       \
  "Alignment|Languages|Senses|Gear|Habitat|Treasure|Idiomas|Acerto|Dano|Falha|Fracasso|Sucesso|Gatilho|Resposta|Resistances|Immunities|" \
  "Vulnerabilities|Imunidades?|Resistências?|Vulnerabilidades?|Danos|Condiç\\p{L}+|Sentidos)"
#define NO_LABEL "(?!(?:\\p{L}++ ){0,3}" LABEL "(?: \\([^()]*+\\))?:)"
#define HEADING                                                                                    \
  "(?i:(?:(?:bonus|legendary|mythic|lair|villain) )?actions|reactions|traits|"                     \
  "ações(?: bônus| lendárias)?|reações|características)"

/* A name ends in a full stop, and is in title case unless an attack or a recharge follows. It may
 * end in a colon before a sentence, and with its line only before an attack or a save. */
#define NAME                                                                                       \
  "(?<=^|[.!):\"] |\\f)(?|((?:\\+\\d |" NO_LABEL TITLE ": )?" TITLE "(?: \\+\\d)?" BRACKETS        \
  ")[.!](?=\\s+\\S)|"                                                                              \
  "(\\p{Lu}[\\p{L}'+\\d -]{1,40}?" BRACKETS ")[.:\\n]\\s*(?=" ATTACK "|\\p{L}+ Saving Throw:)|"    \
  "(\\p{Lu}[\\p{L}' -]{1,40} \\((?:Rec[ah]|\\d/D)[^()]{1,60}\\))[.:]?|" NO_LABEL                   \
  "(" TITLE BRACKETS "):(?=\\s+\\p{Lu}\\p{L}*+\\s\\p{Ll})|"                                        \
  "(Multiattack|Ataques Múltiplos|Multiataque)[.:\\n])"

/* A line that ends so goes on in the next. */
#define LOOSE_END                                                                                  \
  "(?:[,+(]|\\b(?:" SMALL_WORD "|its|his|her|their|plus|mais|ou|o|os|as|uma?|uses?|casts?|is|be|"  \
  "Damage|DC|CD))\\s*\\z"

GArray *
alea_entries_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (AleaEntry));
}

static void
add_entry (AleaReading *reading, GArray *entries, const char *name, const char *start,
           const char *end)
{
  AleaEntry entry = { name ? alea_make_title (reading, name) : NULL,
                      alea_keep_span (reading, start, end) };

  g_array_append_val (entries, entry);
}

static gboolean
follows_loose_end (AleaReading *reading, const char *text, const char *at)
{
  const char *start = at;

  for (guint i = 0; i < 12 && start > text; i++)
    start = g_utf8_prev_char (start);
  return alea_match (reading, LOOSE_END, alea_keep_span (reading, start, at), NULL) &&
         !g_str_has_suffix (alea_keep_span (reading, start, at), "\n\n");
}

/* Any line may start with capitals and a full stop, as in "a 15-foot\nCone. The". Of what comes
 * before a name, only the numbers at the top and a list of spells lack a stop at their end. */
static gboolean
may_end_at (AleaReading *reading, const AleaEntry *current, const AleaMatch *next)
{
  const char *text = alea_keep_span (reading, current->text, next->start);

  return current->name == NULL ||
         alea_match (reading, "(?:[.!):\"]\\s*|\\n\\n)\\z|(?i)at will|/day|slots?\\)", text,
                     NULL) ||
         alea_match_from (reading, "\\G\\s*(?:" ATTACK "|\\p{L}+ Saving Throw:)", next->end,
                          next->end, NULL);
}

static gboolean
is_name (AleaReading *reading, const char *text, const AleaMatch *name)
{
  return !follows_loose_end (reading, text, name->start) &&
         /* "Hit: Grappled." and "1/day: Fly." end sentences, but "2: Fire Ray." starts an option.
          */
         !(name->start - text >= 3 && name->start[-2] == ':' && name->start[-1] == ' ' &&
           !g_ascii_isdigit (name->start[-3])) &&
         !alea_match (reading,
                      "^(?:Languages|Senses|Skills|Immunities|Resistances|Idiomas|Gear)\\b",
                      name->group[1], NULL);
}

static void
cut_section (AleaReading *reading, const char *name, const char *text, GArray *entries)
{
  const char *start = text;
  AleaMatch next;

  for (const char *from = text; alea_match_from (reading, NAME, text, from, &next); from = next.end)
    if (is_name (reading, text, &next) && may_end_at (reading, &(AleaEntry){ name, start }, &next))
      {
        add_entry (reading, entries, name, start, next.start);
        name = next.group[1];
        start = next.end;
      }
  add_entry (reading, entries, name, start, start + strlen (start));
}

void
alea_cut_at_stops (AleaReading *reading, const char *name, const char *text, GArray *entries)
{
  const char *from = text;
  AleaMatch heading;

  for (; alea_match_from (reading, "^" HEADING "[.:]?$|(?<= |^)(?=\\p{Lu})" HEADING " (?=\\p{Lu})",
                          text, from, &heading);
       from = heading.end, name = NULL)
    cut_section (reading, name, alea_keep_span (reading, from, heading.start), entries);
  cut_section (reading, name, from, entries);
}

/* Where the name at the start of @line ends; @line itself if it has none. */
static const char *
find_name_end (AleaReading *reading, const char *line, const char *openers)
{
  const char *end = line;
  const char *before = line;
  AleaMatch word;

  while (alea_match_from (reading, "\\G(?: (?:" SMALL_WORD " ){0,2})?(" WORD ")", line, end, &word))
    {
      if (alea_is_among (word.group[1], openers))
        return end;
      before = end;
      end = word.end;
    }
  /* A bonus belongs to a list of skills that goes on. */
  if (alea_match_from (reading, "\\G [+-]\\d++(?!d)", line, end, NULL))
    return line;
  /* Before a word in lower case, the last capital started the sentence. */
  return *end == ',' || (*end == ' ' && g_unichar_islower (g_utf8_get_char (end + 1))) ? before
                                                                                       : end;
}

/* Short abilities such as "Constrict 1d6 bludgeoning, DC 17" end without a stop, as any wrapped
 * line does, so it takes more than capitals to tell that @line starts the next. */
static gboolean
starts_entry (AleaReading *reading, const char *line, const char *openers, int last_sign)
{
  const char *end = find_name_end (reading, line, openers);
  const char *next = alea_capture (reading, "\\A (\\p{L}++)", end);

  return end > line &&
         (strchr (".!)\n", last_sign) != NULL || g_str_has_prefix (end, " " ALEA_ACTION_MARK) ||
          (g_ascii_isdigit (last_sign) &&
           (g_str_has_prefix (end, " (") || (next != NULL && alea_is_among (next, openers)))));
}

static void
add_paragraph (AleaReading *reading, GString *paragraph, const char *keywords, const char *openers,
               GArray *entries)
{
  const char *text = alea_keep (reading, "%s", paragraph->str);
  const char *end =
      alea_match (reading, keywords, text, NULL) ? text : find_name_end (reading, text, openers);

  if (*text)
    add_entry (reading, entries, end > text ? alea_keep_span (reading, text, end) : NULL,
               end + strspn (end, ".: " ALEA_ACTION_MARK), text + strlen (text));
  g_string_truncate (paragraph, 0);
}

void
alea_cut_at_capitals (AleaReading *reading, const char *text, const char *keywords,
                      const char *openers, GArray *entries)
{
  g_autoptr (GString) paragraph = g_string_new (NULL);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  gboolean is_prose = FALSE;

  for (GStrv line = lines; *line != NULL && reading->error == NULL; line++)
    {
      gboolean is_keyword = alea_match (reading, keywords, *line, NULL);
      const char *end = paragraph->str + paragraph->len;
      gboolean is_free = !is_prose || paragraph->len == 0 || *line[-1] == '\0';

      if (**line == '\0')
        continue;
      if (!follows_loose_end (reading, paragraph->str, end) &&
          (is_keyword || starts_entry (reading, *line, openers, is_free ? '\n' : end[-1])))
        {
          add_paragraph (reading, paragraph, keywords, openers, entries);
          is_prose = !is_keyword;
        }
      g_string_append_printf (paragraph, "%s%s", paragraph->len > 0 ? " " : "", *line);
    }
  add_paragraph (reading, paragraph, keywords, openers, entries);
}
