/* A Tormenta 20 threat. */

#include <string.h>

#include "import/starter.h"
#include "import/stat-block/entries.h"
#include "import/stat-block/layout.h"
#include "import/stat-block/passage.h"
#include "import/stat-block/plain-text.h"
#include "import/stat-block/resistances.h"
#include "import/stat-block/stat-block.h"

/* Small capitals come out of a PDF in any case. */
#define REACH "(?i:Corpo[ -]a[ -]Corpo|[ÀA] Distância)"
#define KEYWORDS                                                                                   \
  "^(?:(?i:Iniciativa|Defesa|Pontos de (?:Vida|Mana)|PV|PM|Deslocamento|For):? [+-]?[\\d-]|"       \
  "(?i:Perícias|Equipamento|Tesouro)\\b|(?=\\p{Lu}|.*\\+\\d+ \\()(?i:Ataques )?" REACH ")"
#define OPENERS                                                                                      \
  "O A Os As Um Uma Se Quando Sempre Todas Todos Cada No Na Ao Em Enquanto Caso Qualquer Para Como " \
  "Criaturas Personagens Este Esta Ele Ela Fortitude Reflexos Vontade Fort Ref Von CD Recarga Perde Sofre Causa"
#define SAVE "(?i:(Fort|Ref|Von)(?:itude|lexos|tade)?)\\b"

static AleaPower *
read_attack (AleaPassage *passage, const AleaMatch *attack)
{
  AleaReading *reading = passage->reading;
  AleaPower *power =
      alea_creature_add_power (passage->creature, alea_make_title (reading, attack->group[3]));
  const char *details = attack->group[6];
  const char *range = alea_capture (reading, "[,;] ?(1\\d|20)(?:-20)?(?: ?/|,|$)", details);
  const char *multiplier = alea_capture (reading, "[,;/] ?x(\\d)\\b", details);
  AleaDamageText damage;
  AleaMatch more;

  power->attack = alea_as_formula (reading, attack->group[5]);
  power->crit_range = range ? (int)g_ascii_strtoll (range, NULL, 10) : 0;
  power->crit_multiplier = multiplier ? *multiplier - '0' : 0;
  if (*details == '\0')
    return power;

  if (alea_passage_scan_damage (passage, attack->end - strlen (details) - 1, &damage))
    alea_passage_take_damage (passage, &damage, power->damage, ALEA_ROLE_WEAPON);
  else if (g_ascii_isdigit (*details) && strchr (details, 'd') == NULL)
    alea_creature_add_damage (passage->creature, power->damage,
                              alea_capture (reading, "^(\\d{1,4})", details), NULL,
                              ALEA_ROLE_WEAPON);
  /* More damage may follow the critical hit's numbers. */
  if (alea_passage_match (passage, "\\G[^()]*?, (?:x\\d|\\d\\d)[^()]*?,? mais (?=\\d)",
                          attack->end - strlen (details) - 1, &more) &&
      alea_passage_scan_damage (passage, more.end, &damage))
    alea_passage_take_damage (passage, &damage, power->damage, ALEA_ROLE_EXTRA);
  power->note = alea_capture (reading, "\\b((?:mais|e) \\p{L}[^,]*)", details);
  return power;
}

/* Attacks joined by "e" are made together, and "ou" starts another choice. */
static void
read_attacks (AleaPassage *passage)
{
  AleaReading *reading = passage->reading;
  AleaMatch reach = { .end = passage->text, .group[1] = "" };
  AleaPower *routine = NULL;
  const char *single = NULL;
  AleaMatch attack;

  alea_passage_match (passage, "\\G(?i:Ataques:? )?(" REACH ")[.:]?", passage->text, &reach);
  for (
      const char *from = reach.end; alea_passage_match (
          passage,
          "(?:\\b(ou|e) )?(?:\\b(\\d{1,2}|(?i:uma?|dois|duas|três|quatro|cinco|seis|sete|oito|nove|dez|doze)) )?"
          "(\\p{L}[\\p{L}' -]{0,60}?(?: \\+\\d(?= [+x]))?)(?: x(\\d{1,2}))? ([+-]\\d{1,3})\\b"
          "(?: ?\\(([^()]{1,120})\\))?",
          from, &attack);
      from = attack.end)
    {
      int count =
          MAX (MAX (alea_read_count (attack.group[2]), alea_read_count (attack.group[4])), 1);
      const AleaPower *power;

      /* A bonus in brackets belongs to an ability that ran into the line. */
      if (attack.start > passage->text && attack.start[-1] == '(')
        break;
      power = read_attack (passage, &attack);

      if (g_str_equal (attack.group[1], "ou"))
        routine = NULL, single = NULL;
      if (routine == NULL && (count > 1 || single != NULL))
        {
          routine = alea_creature_add_power (
              passage->creature, single != NULL
                                     ? alea_keep (reading, "%s + %s", single, power->name)
                                     : alea_keep (reading, "%s ×%d", power->name, count));
          if (single != NULL)
            alea_power_add_step (routine, single, 1);
        }
      if (routine != NULL)
        alea_power_add_step (routine, power->name, count);
      if (routine != NULL && routine->steps->len > 1 && *reach.group[1])
        routine->name = alea_make_title (reading, reach.group[1]);
      single = power->name;
    }
}

static void
read_defenses (AleaPassage *passage)
{
  AleaCreature *creature = passage->creature;
  AleaReading *reading = passage->reading;
  AleaMatch match;

  for (const char *from = passage->text;
       alea_passage_match (passage, "\\b" SAVE ":? " ALEA_SIGNED, from, &match); from = match.end)
    alea_creature_set_save (creature, match.group[1], alea_as_formula (reading, match.group[2]));

  /* "Resistência a magia +5" is a bonus to saves. */
  for (const char *from = passage->text; alea_passage_match (
           passage,
           "(?i)\\b(?:(imunidade|vulnerabilidade) (?:a|à|ao) (.*?)(?=,? (?:imunidade|redução|"
           "resistência|vulnerabilidade|RD)\\b|$)|(?:redução de|resistência a|(RD)) "
           "([\\p{L}, ]*?\\d+(?:/\\p{L}+)?))",
           from, &match);
       from = match.end)
    if (g_ascii_tolower (*match.group[1]) == 'i')
      alea_read_mixed_immunities (creature, match.group[2]);
    else if (*match.group[1])
      alea_read_resistances (creature, ALEA_DAMAGE_VULNERABLE, match.group[2]);
    else
      alea_read_resistances (
          creature, ALEA_DAMAGE_RESISTANT,
          alea_keep (reading, "%s%s", *match.group[3] ? "dano " : "", match.group[4]));
}

static void
read_numbers (AleaPassage *passage)
{
  AleaCreature *creature = passage->creature;
  AleaReading *reading = passage->reading;
  const char *text = passage->text;
  AleaMatch match;

  if (alea_match (reading, "(?i)\\AIniciativa:? " ALEA_SIGNED "(?:.*?Percepção:? " ALEA_SIGNED ")?",
                  text, &match))
    {
      creature->initiative = alea_as_formula (reading, match.group[1]);
      if (*match.group[2])
        alea_creature_set_skill (creature, "Percepção", alea_as_formula (reading, match.group[2]));
    }
  else if (alea_match (reading, "(?i)\\ADefesa:? (\\d{1,3})\\b", text, &match) &&
           creature->defense == NULL)
    {
      creature->defense = match.group[1];
      read_defenses (passage);
    }
  else if (alea_match (reading, "(?i)\\A(?:Pontos de Vida|PV):? " ALEA_THOUSANDS, text, &match))
    creature->hit_points = alea_read_thousands (reading, match.group[1]);
  else if (alea_match (reading, "(?i)\\A(?:Pontos de Mana|PM):? " ALEA_THOUSANDS, text, &match))
    creature->mana = alea_read_thousands (reading, match.group[1]);
  else if (alea_match (reading, "\\A(?i:Ataques:? )?" REACH, text, NULL))
    read_attacks (passage);
  else
    alea_read_skills (creature, alea_capture (reading, "(?i)\\APerícias:? (.*)", text));
}

/* A list of spells gives their DC once, which *@spell_dc remembers. */
static gboolean
find_save (AleaPassage *passage, const char **spell_dc, AleaSaveText *save)
{
  const char *dc =
      alea_capture (passage->reading, "\\blança [^.]*\\(CD (\\d{1,2})\\b", passage->text);
  AleaMatch match;

  if (dc != NULL)
    *spell_dc = dc;
  if (!alea_passage_match (passage, "\\b" SAVE ",? \\(?CD (\\d{1,2})\\b", passage->text, &match) &&
      !alea_passage_match (passage, "\\b" SAVE " (?:reduz|evita|anula|parcial)", passage->text,
                           &match))
    return FALSE;
  *save =
      (AleaSaveText){ match.start, match.group[1], *match.group[2] ? match.group[2] : *spell_dc };
  return TRUE;
}

static void
read_ability (AleaPassage *passage, const char **spell_dc)
{
  const char *cost =
      alea_capture (passage->reading, "\\A\\([^()]*?(?<![+\\d])(\\d{1,3}) PM", passage->text);
  AleaSaveText save;
  gboolean has_save = find_save (passage, spell_dc, &save);
  AleaDamageText damage;
  AleaPower *power;

  /* As in "Ataque Furtivo +3d6". */
  if (*passage->text == '+' && alea_passage_scan_damage (passage, passage->text + 1, &damage) &&
      damage.has_dice)
    {
      alea_passage_add_rider (passage, &damage);
      return;
    }
  if (!has_save && alea_passage_read_rider (passage))
    return;

  power = alea_passage_add_power (passage);
  alea_passage_read_effect (passage, power, passage->text, has_save ? &save : NULL);
  if (cost != NULL && passage->creature->mana != NULL)
    {
      power->spends =
          alea_find_pool (alea_starter_get_sheet (alea_starter_get (passage->creature->game)), "pm")
              ->name;
      power->cost = cost;
    }
}

void
alea_stat_block_read_tormenta20_attacks (AleaCreature *creature, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (
      alea_substitute (creature->reading, "(?<=\\S)\\s+(?=" REACH ")",
                       alea_unwrap (creature->reading, alea_make_plain (creature->reading, text)),
                       "\n"),
      "\n", -1);

  for (GStrv line = lines; *line != NULL; line++)
    {
      g_auto (AleaPassage) passage = { 0 };

      alea_passage_init (&passage, creature, NULL, *line);
      read_attacks (&passage);
    }
}

static void
read_block (AleaCreature *creature, const char *text)
{
  g_autoptr (GArray) entries = alea_entries_new ();
  const char *spell_dc = NULL;

  text = alea_substitute (
      creature->reading,
      " (?=(?:Iniciativa|Defesa|Pontos de (?:Vida|Mana)|Deslocamento) \\+?\\d+(?:[., ]|m)|"
      "(?:Corpo a Corpo|À Distância|Perícias) \\p{Lu})(?<!\\p{Ll}a |de |em )",
      text, "\n");
  alea_cut_at_capitals (creature->reading, text, KEYWORDS, OPENERS, entries);
  for (guint i = 0; i < entries->len; i++)
    {
      const AleaEntry *entry = &g_array_index (entries, AleaEntry, i);
      g_auto (AleaPassage) passage = { 0 };

      alea_passage_init (&passage, creature, entry->name, entry->text);
      if (entry->name != NULL)
        read_ability (&passage, &spell_dc);
      else
        read_numbers (&passage);
    }
}

const AleaLayout alea_layout_tormenta20 = {
  .game = "tormenta20",
  .anchor =
      "(?i)\\bDefesa:?\\s+\\d(?s:.{0,80}?)\\bFort(?s:.{0,700}?)\\b(?:Pontos\\sde\\sVida|PV):?\\s+\\d",
  .title = "^([^\\n]{1,100}?)[\\s(,-]*\\bND:? (?:\\d|S\\b)",
  .read = read_block,
};
