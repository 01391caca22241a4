#include "import/stat-block/passage.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/stat-block/plain-text.h"
#include "json/text.h"

#define DICE "\\d{0,3} ?d\\d{1,3}(?: ?[+-] ?\\d{1,4}(?:d\\d{1,3})?\\b){0,6}+"
#define ANY_DICE "(?<![\\p{L}\\d])\\d*+d\\d"

const char *
alea_as_formula (AleaReading *reading, const char *text)
{
  g_autoptr (GString) formula = g_string_new (text);

  if (text == NULL)
    return NULL;
  g_string_replace (formula, " ", "", 0);
  return alea_keep (reading, "%s", formula->str + (formula->str[0] == '+'));
}

int
alea_read_count (const char *word)
{
  static const char *const words[] = {
    "1 one once um uma", "2 two twice dois duas", "3 three thrice três tres",
    "4 four quatro",     "5 five cinco",          "6 six seis",
    "7 seven sete",      "8 eight oito",          "9 nine nove",
    "10 ten dez",        "11 eleven onze",        "12 twelve doze",
  };
  g_autofree char *lower = g_utf8_strdown (word, -1);

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (alea_is_among (lower, words[i]))
      return (int)i + 1;
  return 0;
}

const char *
alea_creature_find_damage_type (const AleaCreature *creature, const char *word)
{
  const AleaDamageType *type =
      alea_find_damage_type (&alea_game_find_bundled (creature->game)->combat, word);

  return type ? type->id : NULL;
}

void
alea_passage_init (AleaPassage *passage, AleaCreature *creature, const char *name, const char *text)
{
  text = alea_unwrap (creature->reading, text);
  *passage = (AleaPassage){ creature, creature->reading, name, text, g_strdup (text) };
}

/* "ft." and "p." end no sentence. */
static gboolean
ends_sentence (const char *at)
{
  return *at == '\0' ||
         (at[0] == '.' && at[1] == ' ' && g_unichar_isupper (g_utf8_get_char (at + 2)));
}

static const char *
find_sentence_end (const char *at)
{
  while (!ends_sentence (at))
    at++;
  return at + (*at != '\0');
}

static const char *
find_sentence_start (const AleaPassage *passage, const char *at)
{
  while (at - 2 > passage->text && !ends_sentence (at - 2))
    at--;
  return at - 2 > passage->text ? at : passage->text;
}

static const char *
keep_sentence (const AleaPassage *passage, const char *at)
{
  return alea_keep_span (passage->reading, find_sentence_start (passage, at),
                         find_sentence_end (at));
}

void
alea_passage_finish (AleaPassage *passage)
{
  AleaMatch dice;

  for (const char *from = passage->unused;
       from != NULL && alea_match_from (passage->reading, ANY_DICE, passage->unused, from, &dice);)
    {
      const char *at = passage->text + (dice.start - passage->unused);
      const char *sentence = keep_sentence (passage, at);

      alea_creature_add_unused (
          passage->creature, passage->name
                                 ? alea_keep (passage->reading, "%s: %s", passage->name, sentence)
                                 : sentence);
      from = passage->unused + (find_sentence_end (at) - passage->text);
    }
  if (passage->unused != NULL && passage->name != NULL && alea_find_dice (passage->text) == NULL &&
      strstr (passage->text, "contabilizad") == NULL)
    alea_creature_mention (passage->creature, passage->name, passage->text);
  g_clear_pointer (&passage->unused, g_free);
}

gboolean
alea_passage_match (AleaPassage *passage, const char *pattern, const char *from, AleaMatch *match)
{
  return alea_match_from (passage->reading, pattern, passage->text, from, match);
}

void
alea_passage_use (AleaPassage *passage, const char *start, const char *end)
{
  memset (passage->unused + (start - passage->text), ' ', (gsize)(end - start));
}

void
alea_passage_set_note (AleaPassage *passage, AleaPower *power, const char *first, const char *rest)
{
  g_autofree char *note = NULL;

  rest += strspn (rest, " ,.;");
  note = alea_shorten (
      alea_keep (passage->reading, "%s%s%s", first, *first && *rest ? " · " : "", rest),
      ALEA_MAX_PASSAGE_NOTE);
  power->note = *note ? alea_keep (passage->reading, "%s", note) : NULL;
}

AleaPower *
alea_passage_add_power (AleaPassage *passage)
{
  AleaPower *power = alea_creature_add_power (passage->creature, passage->name);

  alea_passage_set_note (passage, power, "", passage->text);
  return power;
}

void
alea_passage_check_sum (AleaPassage *passage, const char *at)
{
  AleaMatch rest;

  if (alea_passage_match (passage,
                          "\\G ?((?:\\+ ?(?:\\d++ )?|plus (?=PB|your|the|its))\\p{L}.{0,60}?)"
                          "(?= (?:HP|Hit Points|Speed|Initiative|\\p{L}+ damage)\\b| ?[.,;(]|$)",
                          at, &rest))
    alea_reading_warn (passage->reading, _ ("“%s” is not counted in the numbers"),
                       passage->name
                           ? alea_keep (passage->reading, "%s: %s", passage->name, rest.group[1])
                           : rest.group[1]);
}

gboolean
alea_passage_scan_damage (AleaPassage *passage, const char *at, AleaDamageText *damage)
{
  AleaMatch amount;
  AleaMatch words;
  const char *word;

  if (!alea_passage_match (passage,
                           "\\G ?(?|\\d{1,4} ?\\( ?(" DICE ") ?\\)|\\((" DICE ")\\)|(" DICE
                           ")(?: \\((?:\\d+|" DICE
                           ")\\))?|(\\d{1,4})(?: \\(\\d+\\))?)(?![\\p{L}\\d])",
                           at, &amount) ||
      !alea_passage_match (
          passage,
          "(?i)\\G(?: (?:additional|extra|magical|nonlethal|points?|pontos?|of|de|(?:em|nas) rolagens|"
          "do|tipo|adicionais|(persistent)|(dano))\\b)*+(?: (?!damage)(\\p{L}+))?"
          "((?:(?:,| or|, or| and) \\p{L}+){0,4} damage\\b)?",
          amount.end, &words))
    return FALSE;

  word = words.group[3];
  *damage = (AleaDamageText){
    .start = amount.start,
    .end = words.end,
    .formula = alea_as_formula (passage->reading, amount.group[1]),
    .has_dice = strchr (amount.group[1], 'd') != NULL,
  };
  if (*word &&
      (*words.group[4] || alea_creature_find_damage_type (passage->creature, word) != NULL))
    {
      g_autofree char *lower = g_utf8_strdown (word, -1);

      damage->type = alea_keep (passage->reading, "%s", lower);
    }
  else if (*word)
    damage->end -= strlen (word) + 1;
  damage->is_named = damage->type != NULL || *words.group[2] || *words.group[4];
  damage->recurs =
      *words.group[1] ||
      alea_passage_match (passage,
                          "(?i)\\G (?:at the (?:start|end|beginning)|(?:for )?(?:each|every)|per|"
                          "por rodada|a cada|no (?:início|final|fim))\\b",
                          damage->end, NULL);
  return damage->has_dice || damage->is_named;
}

const char *
alea_passage_take_damage (AleaPassage *passage, const AleaDamageText *first, GPtrArray *parts,
                          AleaDamageRole role)
{
  AleaDamageText damage = *first;
  const char *end;
  AleaMatch joint;

  do
    {
      alea_creature_add_damage (passage->creature, parts, damage.formula, damage.type, role);
      alea_passage_use (passage, damage.start, damage.end);
      if (!damage.is_named)
        alea_passage_check_sum (passage, damage.end);
      end = damage.end;
      role = ALEA_ROLE_EXTRA;
    }
  while (alea_passage_match (passage, "\\G,? (?:plus|and|mais|e|\\+)(?: an (?:extra|additional))? ",
                             end, &joint) &&
         alea_passage_scan_damage (passage, joint.end, &damage) && !damage.recurs &&
         (damage.is_named || !alea_passage_match (passage, "\\G \\p{L}", damage.end, NULL)) &&
         !alea_passage_match (
             passage, "\\G,? \\(?(?:if (?!used|wielded)|when|while|against|se (?!usad)|contra)\\b",
             damage.end, NULL));
  return end;
}

/* The first from @from on that has dice, and is still to be used. */
static gboolean
find_damage (AleaPassage *passage, const char *from, AleaDamageText *damage)
{
  AleaMatch start;

  for (;
       alea_passage_match (passage, "(?<![\\p{L}\\d])(?:\\d++ ?\\( ?)?\\d*+ ?d\\d++", from, &start);
       from = start.end)
    if (passage->unused[start.start - passage->text] != ' ' &&
        alea_passage_scan_damage (passage, start.start, damage) && damage->is_named)
      return TRUE;
  return FALSE;
}

/* Damage is often told beside a save that is about something else, such as being knocked down. */
static gboolean
depends_on_save (AleaPassage *passage, const AleaDamageText *damage, const AleaSaveText *save)
{
  const char *sentence = keep_sentence (passage, damage->start);
  const char *save_end = find_sentence_end (save->start);

  if (damage->start < save->start)
    return alea_passage_match (passage, "\\G[^.()]{0,30}(?:evita|anula|negates)(?: o dano)?[).]",
                               save->start, NULL) ||
           alea_passage_match (passage, "\\G[^.]{0,60}\\b(?:unless|a menos que|on a fail)",
                               damage->end, NULL);
  return damage->start < save_end ||
         (damage->start < find_sentence_end (save_end) &&
          alea_match (passage->reading, "(?i)\\b(?:fail|falh|fracass)", sentence, NULL) &&
          !alea_match (passage->reading, "\\b(?:by|por) \\d", sentence, NULL));
}

static void
read_healing (AleaPassage *passage, AleaPower *power, const char *from)
{
  AleaMatch match;

  if (!alea_passage_match (passage,
                           "(?i)\\b(?:gains?|regains?|recovers?|restores?|heals?|recuperam?|cura) "
                           "(?:\\d+ \\()?(" DICE
                           ")\\)? (temporary )?(?:hit points|hp|pontos de vida|pv)\\b",
                           from, &match))
    return;
  alea_creature_add_damage (passage->creature, power->damage,
                            alea_as_formula (passage->reading, match.group[1]), NULL,
                            ALEA_ROLE_EXTRA);
  alea_passage_use (passage, match.start, match.end);
  power->heals = TRUE;
  power->is_temporary = *match.group[2] != '\0';
}

void
alea_passage_read_effect (AleaPassage *passage, AleaPower *power, const char *from,
                          const AleaSaveText *save)
{
  gboolean is_attack = power->attack != NULL;
  const char *end = save && save->next ? find_sentence_start (passage, save->next) : NULL;
  gboolean halves = alea_match (
      passage->reading,
      "(?i)\\bhalf (?:as much|(?:the |that |of the )?damage|on a|with a)|"
      "(?:for|takes?) half\\b|(?:à|pela) metade|metade d[oe]",
      end && end > save->start ? alea_keep_span (passage->reading, from, end) : from, NULL);
  AleaDamageText damage;
  gboolean has_damage =
      find_damage (passage, from, &damage) && (end == NULL || damage.start < save->next);
  gboolean depends = has_damage && save != NULL && !damage.recurs &&
                     (save->is_basic || halves || depends_on_save (passage, &damage, save));

  if (has_damage && !depends && !is_attack &&
      (save == NULL || (damage.start < save->start && !damage.recurs)))
    alea_passage_take_damage (passage, &damage, power->damage, ALEA_ROLE_EXTRA);
  else if (save != NULL)
    {
      power->save = save->name;
      power->dc = save->dc;
      if (depends)
        {
          power->success = save->is_basic ? "basic" : halves ? "half" : NULL;
          alea_passage_take_damage (
              passage, &damage, is_attack ? power->save_damage : power->damage, ALEA_ROLE_EXTRA);
        }
    }
  else if (!is_attack)
    read_healing (passage, power, from);
}

void
alea_passage_add_rider (AleaPassage *passage, const AleaDamageText *damage)
{
  AleaOption *toggle = alea_creature_add_toggle (passage->creature, passage->name);

  toggle->once = TRUE;
  toggle->note = alea_shorten (passage->text, ALEA_MAX_PASSAGE_NOTE);
  alea_passage_take_damage (passage, damage, toggle->damage, ALEA_ROLE_EXTRA);
}

gboolean
alea_passage_read_rider (AleaPassage *passage)
{
  AleaDamageText damage;
  AleaMatch lead;

  if (!alea_passage_match (
          passage,
          "(?i)\\b(?:an (?:extra|additional) |causa \\+)(?=\\d)|"
          "\\b(?:deals?|causa) (?=[\\d d()+]{3,20} (?:extra|additional|de dano (?:extra|adicional)))|"
          "\\brecebe \\+(?=\\d+d\\d+ (?:em|nas) rolagens de dano)",
          passage->text, &lead) ||
      !alea_passage_scan_damage (passage, lead.end, &damage) || !damage.has_dice ||
      !damage.is_named ||
      !alea_passage_match (passage,
                           "(?i)\\b(?:hits?|attacks?|strikes?|precision|ataques?|acert|rolagens)",
                           passage->text, NULL))
    return FALSE;

  if (alea_passage_match (passage, "(?i)\\bincluded\\b|\\binclu(?:so|ído)", passage->text, NULL))
    alea_passage_use (passage, damage.start, damage.end);
  else
    alea_passage_add_rider (passage, &damage);
  return TRUE;
}
