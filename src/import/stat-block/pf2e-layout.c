/* A Pathfinder creature. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/stat-block/entries.h"
#include "import/stat-block/layout.h"
#include "import/stat-block/passage.h"
#include "import/stat-block/plain-text.h"
#include "import/stat-block/resistances.h"

#define KEYWORDS                                                                                      \
  "^(?:(?:Perception|Str|AC|HP|Speed|Fort):? [+-]?\\d|(?:Languages|Skills|Items|Melee|Ranged|Source|" \
  "Immunities|Weaknesses|Resistances)\\b|(?:\\p{Lu}\\p{L}+ ){1,3}(?:Spells|Rituals)\\b|Rituals DC)"
#define OPENERS                                                                                     \
  "The A An If When Whenever While Each Any All As On Once This These It Its They Their Creatures " \
  "After During Trigger Effect Requirements Requirement Frequency Saving Stage Onset Maximum "      \
  "Critical Success Failure DC Damage"
/* How the symbols for actions come out as text. */
#define ACTIONS                                                                                    \
  "(?i)\\[(?:one|two|three|free|1|2|3)[- ]actions?\\]|\\[reaction\\]|"                             \
  "(?-i)\\b(?:Single|One|Two|Three|Free) Actions?\\b|[◆◇⬻⬺⬽⬲⭓\\p{Co}]+|(?<=^Melee |^Ranged )[Aa](?= )"
#define NAME "\\p{Lu}[\\p{L}'-]++(?: \\p{Lu}[\\p{L}'-]++){0,3}"
#define SAVE "(Fort|Ref|Will)(?:itude|lex)?\\b"
#define LIST ":? (.*?)(?:[;,]? (?:Immunities|Weaknesses|Resistances|Hardness)\\b|$)"

static void
read_traits (AleaPassage *passage, AleaPower *power, const char *traits)
{
  AleaReading *reading = passage->reading;
  const char *deadly = alea_capture (reading, "(?i)\\bdeadly[ -](\\d?d\\d{1,2})\\b", traits);
  const char *fatal = alea_capture (reading, "(?i)\\bfatal[ -]1?d(\\d{1,2})\\b", traits);

  power->repeat_penalty = alea_match (reading, "(?i)\\bagile\\b", traits, NULL) ? 4 : 5;
  power->fatal = fatal ? (int)g_ascii_strtoll (fatal, NULL, 10) : 0;
  /* A creature's trait says how many dice; it does not follow from runes. */
  if (deadly != NULL)
    alea_creature_add_damage (
        passage->creature, power->damage,
        alea_keep (reading, "%s%s", *deadly == 'd' ? "1" : "", deadly),
        power->damage->len > 0 ? ((const AleaDamage *)power->damage->pdata[0])->type : NULL,
        ALEA_ROLE_CRIT_ONLY);
}

static const char *
take_persistent (AleaPassage *passage, const AleaDamageText *damage)
{
  AleaPower *later = alea_creature_add_power (
      passage->creature, alea_keep (passage->reading, _ ("%s (persistent)"), passage->name));

  alea_creature_add_damage (passage->creature, later->damage, damage->formula, damage->type,
                            ALEA_ROLE_EXTRA);
  alea_passage_use (passage, damage->start, damage->end);
  return damage->end;
}

static void
read_strike (AleaPassage *passage)
{
  AleaDamageText damage;
  AleaMatch strike;
  AleaMatch rest;
  AleaPower *power;
  const char *traits;
  const char *others;

  if (!alea_passage_match (
          passage,
          "\\G(?:Melee|Ranged)[^\\p{L}+]*+(?:\\+\\d )?(\\p{L}.{0,80}?) " ALEA_SIGNED
          "((?:(?!Damage|Effect).){0,300}+)(?:Damage:? )?",
          passage->text, &strike))
    return;
  passage->name = alea_make_title (passage->reading, strike.group[1]);
  power = alea_passage_add_power (passage);
  power->attack = alea_as_formula (passage->reading, strike.group[2]);
  alea_passage_use (passage, strike.start, strike.end);
  traits = alea_capture (passage->reading, "\\(([^()]*)\\)", strike.group[3]);
  others = alea_capture (passage->reading, "((?:Effect|plus|and) (?:\\p{L}|\\S+ persistent).*)",
                         strike.end);

  /* Not all that "plus" joins is damage, as in "plus Grab and 1d6 fire". */
  for (const char *at = strike.end; at != NULL;
       at = alea_passage_match (passage, "\\b(?:plus|and) (?=\\d)", at, &rest) ? rest.end : NULL)
    if (!alea_passage_scan_damage (passage, at, &damage) || (at != strike.end && !damage.is_named))
      continue;
    else if (damage.recurs)
      at = take_persistent (passage, &damage);
    else
      at = alea_passage_take_damage (passage, &damage, power->damage,
                                     at == strike.end ? ALEA_ROLE_WEAPON : ALEA_ROLE_EXTRA);
  read_traits (passage, power, strike.group[3]);
  alea_passage_set_note (passage, power, traits ? alea_tidy (passage->reading, traits, "") : "",
                         others ? others : "");
}

static void
read_numbers (AleaPassage *passage)
{
  AleaCreature *creature = passage->creature;
  AleaReading *reading = passage->reading;
  const char *text = passage->text;
  AleaMatch match;

  if (alea_match (reading, "\\APerception:? " ALEA_SIGNED, text, &match))
    alea_creature_set_skill (creature, "Perception",
                             creature->initiative = alea_as_formula (reading, match.group[1]));
  alea_read_skills (creature, alea_capture (reading, "\\ASkills:? (.*)", text));
  if (creature->defense == NULL)
    creature->defense = alea_capture (reading, "\\AAC:? (\\d{1,2})\\b", text);
  if (g_str_has_prefix (text, "AC") || g_str_has_prefix (text, "Fort"))
    for (const char *from = text;
         alea_passage_match (passage, "\\b" SAVE ":? " ALEA_SIGNED, from, &match); from = match.end)
      alea_creature_set_save (creature, match.group[1], alea_as_formula (reading, match.group[2]));
  if (creature->hit_points == NULL)
    creature->hit_points =
        alea_read_thousands (reading, alea_capture (reading, "\\bHP:? " ALEA_THOUSANDS, text));
  alea_read_mixed_immunities (creature, alea_capture (reading, "\\bImmunities" LIST, text));
  alea_read_resistances (creature, ALEA_DAMAGE_VULNERABLE,
                         alea_capture (reading, "\\bWeaknesses" LIST, text));
  alea_read_resistances (creature, ALEA_DAMAGE_RESISTANT,
                         alea_capture (reading, "\\bResistances" LIST, text));

  if (alea_match (reading, "\\bHardness:? (\\d{1,3})\\b", text, &match))
    alea_creature_add_resistance (creature, "resistant", NULL,
                                  (int)g_ascii_strtoll (match.group[1], NULL, 10));
  if (alea_match (
          reading,
          "\\+(\\d) (status|circumstance) (?:bonus )?to (?:all )?saves? (?:vs\\.?|against) [^;.]{1,40}",
          text, &match))
    {
      AleaOption *toggle =
          alea_creature_add_toggle (creature, alea_keep_span (reading, match.start, match.end));

      toggle->applies_to = 1U << ALEA_KIND_SAVE;
      toggle->check = g_strdup (match.group[1]);
      toggle->bonus_type = g_strdup (match.group[2]);
    }

  if (alea_match (reading, "\\A(.{1,60} Spells):? DC \\d+[,;]? attack " ALEA_SIGNED, text, &match))
    {
      AleaPower *power;

      passage->name = match.group[1];
      power = alea_passage_add_power (passage);
      power->attack = alea_as_formula (reading, match.group[2]);
      power->is_spell = TRUE;
    }
}

static gboolean
find_save (AleaPassage *passage, AleaSaveText *save)
{
  AleaMatch match;

  if (alea_passage_match (passage, "\\bDC (\\d{1,2}) (?:[Bb]asic )?" SAVE, passage->text, &match))
    *save = (AleaSaveText){ match.start, match.group[2], match.group[1] };
  else if (alea_passage_match (passage,
                               "\\b" SAVE "(?: save| saving throw)?,? \\(?DC (\\d{1,2})\\b",
                               passage->text, &match))
    *save = (AleaSaveText){ match.start, match.group[1], match.group[2] };
  /* The rules, not the block, say which save this is. */
  else if (g_str_has_suffix (passage->name, "Constrict") &&
           alea_passage_match (passage, "\\bDC (\\d{1,2})\\b", passage->text, &match))
    *save = (AleaSaveText){ match.start, "Fort", match.group[1], TRUE };
  else
    return FALSE;
  save->is_basic |= alea_passage_match (
      passage, "(?i)\\bbasic\\b|Critical Failure[^.]*double damage", passage->text, NULL);
  return TRUE;
}

static void
read_ability (AleaPassage *passage)
{
  AleaSaveText save;
  gboolean has_save = find_save (passage, &save);
  /* An affliction's damage depends on its stage. */
  gboolean has_stages = strstr (passage->text, "Stage 1") != NULL;
  const char *uses =
      alea_capture (passage->reading, "\\bFrequency:? (\\w+)(?: times)? per day", passage->text);
  AleaPower *power;

  if (!has_save && alea_passage_read_rider (passage))
    return;
  power = alea_passage_add_power (passage);
  power->uses = uses ? alea_read_count (uses) : 0;
  alea_passage_read_effect (passage, power,
                            passage->text + (has_stages ? strlen (passage->text) : 0),
                            has_save ? &save : NULL);
}

static void
read_block (AleaCreature *creature, const char *text)
{
  g_autoptr (GArray) entries = alea_entries_new ();

  text = alea_substitute (creature->reading, "(?: ?(?:" ACTIONS "))+ ?", text,
                          " " ALEA_ACTION_MARK " ");
  /* A web page may run abilities together. */
  text = alea_substitute (creature->reading,
                          "(\\.| \\p{Ll}{5,}+) (?=" NAME " \\|)|(\\.) (?=" NAME " \\( ?\\p{Ll})",
                          text, "\\1\\2\n");
  text = alea_substitute (
      creature->reading,
      " (?=(?:Melee|Ranged) \\||AC \\d+[^.]{0,80}Fort|Skills \\p{Lu}|Str [+-]\\d|Speed \\d+ feet|Perception \\+\\d+;)",
      text, "\n");
  alea_cut_at_capitals (creature->reading, text, KEYWORDS, OPENERS, entries);
  for (guint i = 0; i < entries->len; i++)
    {
      const AleaEntry *entry = &g_array_index (entries, AleaEntry, i);
      g_auto (AleaPassage) passage = { 0 };

      alea_passage_init (&passage, creature, entry->name, entry->text);
      if (entry->name != NULL)
        read_ability (&passage);
      else if (g_str_has_prefix (passage.text, "Melee") ||
               g_str_has_prefix (passage.text, "Ranged"))
        read_strike (&passage);
      else
        read_numbers (&passage);
    }
}

const AleaLayout alea_layout_pf2e = {
  .game = "pf2e",
  .anchor = "\\bAC:?\\s+\\d(?s:.{0,150}?)\\bFort(?:itude)?:?\\s+[+-](?s:.{0,400}?)\\bHP:?\\s+\\d",
  .title = "^([^\\n]{1,100}?)\\s*(?:Creature|CREATURE|NPC) -?\\d+",
  .read = read_block,
};
