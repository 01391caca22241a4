/* The top of a D&D stat block, in the layouts of 2014 and 2024, in English or Portuguese. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/stat-block/dnd5e-entries.h"
#include "import/stat-block/layout.h"
#include "import/stat-block/passage.h"
#include "import/stat-block/plain-text.h"
#include "import/stat-block/resistances.h"

#define DEFENSE "\\b(?:Armou?r Class|AC|Classe de Armadura|CA)"
#define HIT_POINTS "\\b(?:Hit Points|HP|Pontos de Vida|PV)"
#define SIZE                                                                                       \
  "(?:Tiny|Small|Medium|Large|Huge|Gargantuan|Miúd|Pequen|Médi|Grande|Enorme|Imens|Colossal)"
#define SCORE " (\\d{1,2})(?: ?\\(?[+-] ?\\d+\\)?| \\(0\\))?"

/* The value of a field runs to the next one. */
#define VALUE                                                                                                    \
  ":? (.*?)(?: (?:Saving Throws|Saves|Skills|Damage (?:Vul|Res|Imm)|Condition Imm|Vulnerabilit|Resistances?\\b|" \
  "Immunit|Senses|Languages|Gear|Challenge|CR\\b|Proficiency|Perícias|Testes de Res|Resistências?\\b|"         \
  "Imunidade|Sentidos|Idiomas|Nível de Desafio|Desafio|ND\\b|Equipamento)|$)"

static gboolean
read_scores_in_row (AleaCreature *creature, const char *top)
{
  AleaMatch row;

  if (!alea_match (creature->reading,
                   "(?i)\\b(?:WIS|SAB) (?:CHA|CAR)" SCORE SCORE SCORE SCORE SCORE SCORE, top, &row))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (creature->abilities); i++)
    alea_dnd5e_set_score (creature, i, (int)g_ascii_strtoll (row.group[i + 1], NULL, 10));
  return TRUE;
}

/* Small capitals come out of a PDF as "S tr". Since 2024 the save follows the modifier. */
static gboolean
read_scores_by_name (AleaCreature *creature, const char *top)
{
  AleaReading *reading = creature->reading;
  guint found = 0;
  AleaMatch score;

  for (
      const char *from = top; alea_match_from (
          reading,
          "(?i)\\b(S ?tr|D ?e[xs]|C ?on|I ?nt|W ?is|C ?ha|F ?or|S ?ab|C ?ar)(?:ength|terity|stitution|"
          "elligence|dom|risma)?:? ?(\\d{1,2})\\b(?: ?\\(?[+-]? ?\\d+\\)?(?: ([+-]? ?\\d+)\\b)?)?",
          top, from, &score);
      from = score.end)
    for (guint i = 0; i < G_N_ELEMENTS (creature->abilities); i++)
      if (alea_dnd5e_find_ability (reading, score.group[1]) == alea_dnd5e_ability_ids[i] &&
          !(found & 1U << i))
        {
          found |= 1U << i;
          alea_dnd5e_set_score (creature, i, (int)g_ascii_strtoll (score.group[2], NULL, 10));
          if (*score.group[3])
            alea_creature_set_save (creature, alea_dnd5e_ability_ids[i],
                                    alea_as_formula (reading, score.group[3]));
        }
  return found == (1U << G_N_ELEMENTS (creature->abilities)) - 1;
}

static void
read_saves (AleaCreature *creature, const char *list)
{
  AleaReading *reading = creature->reading;
  AleaMatch save;

  for (const char *from = list;
       list != NULL &&
       alea_match_from (reading, "(\\p{L}{3,12})\\.? ?" ALEA_SIGNED, list, from, &save);
       from = save.end)
    if (alea_dnd5e_find_ability (reading, save.group[1]) != NULL)
      alea_creature_set_save (creature, alea_dnd5e_find_ability (reading, save.group[1]),
                              alea_as_formula (reading, save.group[2]));
}

static void
read_top (AleaCreature *creature, const char *text)
{
  AleaReading *reading = creature->reading;
  g_auto (AleaPassage) passage = { 0 };
  AleaMatch match;
  const char *top;

  alea_passage_init (&passage, creature, NULL, text);
  top = passage.text;
  if (alea_match (reading, DEFENSE ":? (\\d{1,2})\\b", top, &match))
    {
      creature->defense = match.group[1];
      alea_passage_check_sum (&passage, match.end);
    }
  if (alea_match (reading,
                  HIT_POINTS ":? " ALEA_THOUSANDS
                             "(?: ?\\((\\d+ ?d\\d+(?: ?[+-] ?\\d+(?:d\\d+)?){0,4})\\))?",
                  top, &match))
    {
      creature->hit_points = alea_read_thousands (reading, match.group[1]);
      creature->hit_point_dice = *match.group[2] ? alea_as_formula (reading, match.group[2]) : NULL;
      alea_passage_use (&passage, match.start, match.end);
      alea_passage_check_sum (&passage, match.end);
    }
  creature->initiative = alea_as_formula (
      reading, alea_capture (reading, "\\b(?:Initiative|Iniciativa):? " ALEA_SIGNED, top));
  if (!read_scores_in_row (creature, top) && !read_scores_by_name (creature, top))
    alea_reading_warn (reading, _ ("Its ability scores were not found, so its saves may be wrong"));

  read_saves (creature,
              alea_capture (reading,
                            "\\b(?:Saving Throws|Saves|Testes de Resistência|Salvaguardas)" VALUE,
                            top));
  alea_read_skills (creature, alea_capture (reading, "\\b(?:Skills|Perícias)" VALUE, top));
  alea_read_resistances (
      creature, ALEA_DAMAGE_VULNERABLE,
      alea_capture (reading,
                    "\\b(?:Vulnerabilit(?:y|ies)|Vulnerabilidades?(?: a [Dd]anos?)?)" VALUE, top));
  alea_read_resistances (
      creature, ALEA_DAMAGE_RESISTANT,
      alea_capture (
          reading, "(?<!Testes de )\\b(?:Resistances?|Resistências?(?: a [Dd]anos?)?)" VALUE, top));
  alea_read_mixed_immunities (
      creature,
      alea_capture (
          reading,
          "(?<!Condition )\\b(?:Immunit(?:y|ies)|Imunidades?(?! a [Cc]ond)(?: a [Dd]anos?)?)" VALUE,
          top));
}

static void
read_block (AleaCreature *creature, const char *text)
{
  g_autoptr (GArray) entries = alea_entries_new ();
  AleaMatch defense = { .start = text };

  /* Any description comes before the numbers. */
  alea_match (creature->reading, DEFENSE ":?\\s+\\d", text, &defense);
  alea_cut_at_stops (creature->reading, NULL, defense.start, entries);
  read_top (creature, g_array_index (entries, AleaEntry, 0).text);
  g_array_index (entries, AleaEntry, 0).text =
      alea_keep_span (creature->reading, text, defense.start);
  alea_read_dnd5e_entries (creature, entries);
}

const AleaLayout alea_layout_dnd5e = {
  .game = "dnd5e",
  .anchor = DEFENSE ":?\\s+\\d(?s:.{0,200}?)" HIT_POINTS ":?\\s+\\d",
  .title = "(?|^([^\\n]{1,100})(?=\\n+(?:\\p{L}+ )?" SIZE "[^\\n]{0,100}\\s+" DEFENSE ")|"
           "\\A([^\\n]{1,100}?) (?=" SIZE "[^\\n]{0,100}" DEFENSE "))",
  .read = read_block,
};
