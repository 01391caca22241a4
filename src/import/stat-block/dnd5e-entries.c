#include "import/stat-block/dnd5e-entries.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/stat-block/multiattack.h"
#include "import/stat-block/plain-text.h"
#include "json/text.h"

#define ABILITY "(?:Str|Dex|Con|Int|Wis|Cha|For|Des|Sab|Car)\\p{L}*+"
#define MAX_VARIANT_NAME 28
#define MAX_VARIANTS 6
/* As in "Melee or Ranged Weapon ". More before an attack is a condition, which the note keeps. */
#define MAX_LEAD 24

const char *const alea_dnd5e_ability_ids[6] = { "str", "dex", "con", "int", "wis", "cha" };

/* How often a power can be used. */
typedef struct
{
  int recharge;
  int uses;
  AleaRest rest;
  /* Or else the counter of the entry that it is an option of. */
  const char *counter;
} Limit;

const char *
alea_dnd5e_find_ability (AleaReading *reading, const char *name)
{
  static const char *const portuguese[] = { "for", "des", "con", "int", "sab", "car" };
  const char *squashed = alea_squash (reading, name);

  for (gsize i = 0; i < G_N_ELEMENTS (portuguese); i++)
    if (g_str_has_prefix (squashed, alea_dnd5e_ability_ids[i]) ||
        g_str_has_prefix (squashed, portuguese[i]))
      return alea_dnd5e_ability_ids[i];
  return NULL;
}

void
alea_dnd5e_set_score (AleaCreature *creature, guint ability, int score)
{
  creature->abilities[ability] =
      alea_digits (creature->reading, CLAMP (score, 0, ALEA_MAX_SCORE) / 2 - 5);
}

/* Gives the name without it. */
static const char *
read_limit (AleaReading *reading, const char *name, Limit *limit)
{
  AleaMatch match;

  if (strchr (name, '(') == NULL)
    return name;
  if (alea_match (reading, "(?i) ?\\((?:Recharges?|Recarga|Recarrega):? (?:on a )?([1-6])[^()]*\\)",
                  name, &match))
    limit->recharge = *match.group[1] - '0';
  else if (alea_match (
               reading,
               "(?i) ?\\((?:Rec[ah][^()]*?(short|curto)|Rec[ah][^()]*(?:rest|descanso))[^()]*\\)",
               name, &match))
    *limit = (Limit){ .uses = 1, .rest = *match.group[1] ? ALEA_REST_SHORT : ALEA_REST_LONG };
  else if (alea_match (reading,
                       "(?i) ?\\((\\d{1,2}) ?/ ?(?:Day|Dia|Long Rest|(Short|Rest))[^()]*\\)", name,
                       &match))
    *limit = (Limit){ .uses = (int)g_ascii_strtoll (match.group[1], NULL, 10),
                      .rest = *match.group[2] ? ALEA_REST_SHORT : ALEA_REST_LONG };
  else
    return name;
  return match.start > name
             ? alea_keep (reading, "%.*s%s", (int)(match.start - name), name, match.end)
             : name;
}

static const char *
name_variant (AleaReading *reading, const char *condition)
{
  g_autofree char *name = NULL;

  if (alea_match (reading, "(?i)two hand|both hands|two-hand|duas mãos", condition, NULL))
    return _ ("Two-handed");
  condition = alea_substitute (
      reading, "^(?:if|when|while|se) (?:the \\p{L}+ (?:roll )?|it )?(?:is |has |had )?", condition,
      "");
  name = alea_shorten (*condition ? condition : _ ("Other damage"), MAX_VARIANT_NAME);
  return alea_make_title (reading, name);
}

static void
copy_parts (AleaCreature *creature, const GPtrArray *from, guint first, GPtrArray *to)
{
  for (guint i = first; i < from->len; i++)
    {
      const AleaDamage *part = from->pdata[i];

      alea_creature_add_damage (creature, to, part->formula, part->type, part->role);
    }
}

/* Other damage in place of the usual, or more of it, with the condition that follows. */
static const char *
read_variant (AleaPassage *passage, AleaPower *power, const AleaDamageText *damage, gboolean adds)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_damage_free);
  const char *end =
      alea_passage_take_damage (passage, damage, parts, adds ? ALEA_ROLE_EXTRA : ALEA_ROLE_WEAPON);
  AleaMatch condition = { .end = end, .group[1] = "" };
  AleaOption *variant;

  alea_passage_match (
      passage,
      "\\G,? \\(?(?!plus |and |or )([^.,()]{0,100}?)(?=[.,()]| (?:or|plus) \\d| \\d++ ?[(d]|$)",
      end, &condition);
  variant =
      alea_power_add_variant (power, name_variant (passage->reading, condition.group[1]), NULL);
  if (parts->len > 0 && power->damage->len > 0 && ((AleaDamage *)parts->pdata[0])->type == NULL)
    alea_set_text (&((AleaDamage *)parts->pdata[0])->type,
                   ((AleaDamage *)power->damage->pdata[0])->type);
  if (adds)
    copy_parts (passage->creature, power->damage, 0, variant->damage);
  copy_parts (passage->creature, parts, 0, variant->damage);
  if (!adds && parts->len == 1)
    copy_parts (passage->creature, power->damage, 1, variant->damage);
  return condition.end;
}

/* Gives where the damage of a hit ends. */
static const char *
read_hit (AleaPassage *passage, AleaPower *power, const char *at)
{
  AleaDamageText damage;
  AleaMatch joint;

  if (!alea_passage_scan_damage (passage, at, &damage))
    {
      if (alea_passage_match (passage, "\\G ?\\d[^.]{0,60}", at, &joint))
        {
          alea_reading_warn (
              passage->reading, _ ("“%s” was not understood in full: %s"), passage->name,
              alea_keep_span (passage->reading, joint.start + (*joint.start == ' '), joint.end));
          alea_passage_use (passage, joint.start, joint.end);
        }
      return at;
    }
  at = alea_passage_take_damage (passage, &damage, power->damage, ALEA_ROLE_WEAPON);

  while (power->variants->len < MAX_VARIANTS &&
         alea_passage_match (
             passage, "\\G(?:(?: in melee)?,? \\(?(or|ou)|\\)?,? (?:plus|mais)(?: an extra)?) ", at,
             &joint) &&
         alea_passage_scan_damage (passage, joint.end, &damage) && !damage.recurs)
    if (*joint.group[1] ||
        alea_passage_match (passage, "\\G,? \\(?(?:if|when|while|against|se)\\b", damage.end, NULL))
      at = read_variant (passage, power, &damage, !*joint.group[1]);
    else
      {
        at = alea_passage_take_damage (passage, &damage, power->damage, ALEA_ROLE_EXTRA);
        for (guint i = 0; i < power->variants->len; i++)
          alea_passage_take_damage (
              passage, &damage, ((AleaOption *)power->variants->pdata[i])->damage, ALEA_ROLE_EXTRA);
      }
  return at;
}

static gboolean
find_save (AleaPassage *passage, const char *from, AleaSaveText *save)
{
  AleaMatch match;

  if (alea_passage_match (passage, "\\b(?:DC|CD) ?(\\d{1,2}) (?i)(" ABILITY ") (?:or \\p{L}+ )?sav",
                          from, &match))
    *save = (AleaSaveText){ match.start, match.group[2], match.group[1] };
  else if (alea_passage_match (passage,
                               "(?i)\\b(?|(" ABILITY
                               ") sav(?:e|ing throw)|(?:resistência|salvaguarda) de (" ABILITY "))"
                               "[:,]? (?:com )?\\(?(?:DC|CD) ?(\\d{1,2})\\b",
                               from, &match))
    *save = (AleaSaveText){ match.start, match.group[1], match.group[2] };
  else
    return FALSE;
  save->name = alea_dnd5e_find_ability (passage->reading, save->name);
  return TRUE;
}

static void
read_attack (AleaPassage *passage, AleaPower *power, const AleaMatch *attack, const char **from)
{
  const char *reach;
  AleaMatch hit;

  power->attack = alea_as_formula (passage->reading, attack->group[1]);
  power->is_spell = *attack->group[2] != '\0';
  *from = attack->end;
  /* Some copies of the 2024 layout have lost the word. */
  if (!alea_passage_match (passage, "\\b(?:Hit|Acerto|Dano)[:.](?: The target takes)?", *from,
                           &hit) &&
      !alea_passage_match (passage, "\\b(?:ft|feet|target)\\.(?= \\d++ (?:\\(|\\p{L}+ damage))",
                           *from, &hit))
    return;

  reach = alea_capture (passage->reading,
                        "\\b((?:reach|range|alcance|distância) .*?(?:ft\\.|feet|m\\b))(?! or)",
                        passage->text);
  if (reach == NULL)
    reach = alea_capture (passage->reading, "\\A(Melee or Ranged|Melee|Ranged)", passage->text);
  *from = read_hit (passage, power, hit.end);
  /* So is one between the bonus and the reach, as in "+5 (with Advantage if…)". */
  if (attack->start - passage->text < MAX_LEAD && !g_str_has_prefix (attack->end, " ("))
    alea_passage_set_note (passage, power, reach ? reach : "", *from);
}

/* Each further save that has damage of its own is a further button. */
static void
read_saves (AleaPassage *passage, AleaPower *power, const char *from)
{
  AleaSaveText save;
  AleaSaveText next;

  if (!find_save (passage, from, &save))
    {
      alea_passage_read_effect (passage, power, from, NULL);
      return;
    }
  for (guint i = 0; i < MAX_VARIANTS; i++)
    {
      gboolean has_next = find_save (passage, g_utf8_next_char (save.start), &next);

      save.next = has_next ? next.start : NULL;
      alea_passage_read_effect (passage, power, from, &save);
      if (i > 0 && power->damage->len == 0)
        power->save = NULL;
      if (!has_next)
        return;
      save = next;
      from = save.start;
      power = alea_passage_add_power (passage);
    }
}

/* As for Pack Tactics or Magic Resistance. The condition stays in the toggle's note. */
static void
read_advantage (AleaPassage *passage)
{
  AleaOption *toggle;
  AleaMatch match;

  if (!alea_passage_match (
          passage,
          "(?i)\\A(?:While [^,.]{1,60}, )?(?!a |an |each |any |the target)(?:[\\p{L}'-]++ ){1,4}?has (dis)?advantage on "
          "(?:an? |all |melee |weapon )*+(?:(attack) roll|saving throw)",
          passage->text, &match))
    return;
  toggle = alea_creature_add_toggle (passage->creature, passage->name);
  toggle->applies_to = 1U << (*match.group[2] ? ALEA_KIND_ATTACK : ALEA_KIND_SAVE);
  toggle->advantage = *match.group[1] ? -1 : 1;
  toggle->note = alea_shorten (passage->text, ALEA_MAX_PASSAGE_NOTE);
}

/* Gives its power, which may have nothing to roll. */
static const AleaPower *
read_entry (AleaPassage *passage, const Limit *limit)
{
  const char *from = passage->text;
  AleaPower *power = alea_passage_add_power (passage);
  AleaSaveText save;
  AleaMatch attack;

  power->recharge = limit->recharge;
  power->uses = limit->uses;
  power->rest = limit->rest;
  power->spends = limit->counter;
  if (strstr (from, "dvantage on") != NULL)
    read_advantage (passage);
  /* Whatever is rolled has a number, and most traits have none. */
  if (strpbrk (from, "0123456789") == NULL)
    return power;

  if (alea_passage_match (passage,
                          "(?i)(?|\\b(?:Attack(?: Roll)?|Ataque[^:.]{0,60})[:.] ?" ALEA_SIGNED
                          "(?: to hit(?! with spell))?"
                          "|" ALEA_SIGNED " (?:to hit|para (?:atingir|acertar)))( with spell)?",
                          from, &attack))
    read_attack (passage, power, &attack, &from);
  else if (alea_passage_read_rider (passage) && !find_save (passage, from, &save))
    return power;
  read_saves (passage, power, from);
  return power;
}

static gboolean
is_multiattack (const char *name)
{
  return name != NULL &&
         (g_ascii_strncasecmp (name, "Multia", 6) == 0 || g_str_has_prefix (name, "Multi-") ||
          g_str_has_prefix (name, "Ataques M"));
}

/* The last word of "Fire Breath" is the first of "Breath Weapons". */
static gboolean
is_option_of (const char *name, const AleaPower *parent)
{
  const char *last = strrchr (name, ' ');

  return parent != NULL && last != NULL && g_str_has_prefix (parent->name, last + 1) &&
         strchr (parent->name, '@') == NULL;
}

void
alea_read_dnd5e_entries (AleaCreature *creature, const GArray *entries)
{
  const AleaPower *parent = NULL;

  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < entries->len && creature->reading->error == NULL; i++)
      {
        const AleaEntry *entry = &g_array_index (entries, AleaEntry, i);
        g_auto (AleaPassage) passage = { 0 };
        Limit limit = { 0 };

        if (is_multiattack (entry->name) != (pass == 1))
          continue;
        alea_passage_init (&passage, creature,
                           entry->name ? read_limit (creature->reading, entry->name, &limit) : NULL,
                           entry->text);
        if (passage.name == NULL)
          continue;
        if (pass == 1)
          alea_read_multiattack (&passage);
        else if (is_option_of (passage.name, parent))
          read_entry (&passage, &(Limit){ .counter = parent->name });
        else
          {
            parent = read_entry (&passage, &limit);
            if (alea_power_rolls (parent) || limit.recharge + limit.uses == 0)
              parent = NULL;
          }
      }
}
