/* Open5e's two versions and the 5e SRD database, which grew from one list and share most fields. */

#include <math.h>
#include <string.h>

#include "import/bestiary/bestiary.h"
#include "import/dnd5e.h"

static gboolean
is_creature (JsonNode *node)
{
  return alea_member (node, "hit_points") != NULL && alea_member (node, "name") != NULL &&
         (alea_member (node, "strength") != NULL || alea_has_object (node, "ability_scores"));
}

static JsonNode *
recognise_srd (JsonNode *node)
{
  return is_creature (node) &&
                 (alea_member (node, "index") != NULL || alea_has_array (node, "proficiencies"))
             ? node
             : NULL;
}

static JsonNode *
recognise_open5e (JsonNode *node)
{
  return is_creature (node) && recognise_srd (node) == NULL ? node : NULL;
}

static void
read_hit_points (AleaCreature *creature, JsonNode *node)
{
  AleaReading *reading = creature->reading;
  const char *dice = alea_bestiary_dice (
      reading, alea_text_at (reading, node,
                             alea_at (node, "hit_points_roll") ? "hit_points_roll" : "hit_dice"));
  int hit_points = alea_require_int (reading, node, "hit_points", 0, ALEA_MAX_SHEET_NUMBER);
  const char *rest;
  int count;
  int sides;

  creature->hit_points = alea_digits (reading, hit_points);
  /* Older files give the dice alone, and the average tells what is added to them. */
  if (dice != NULL && (rest = alea_scan_dice (dice, &count, &sides)) != NULL && *rest == '\0')
    dice = alea_sum (reading, dice, alea_digits (reading, hit_points - count * (sides + 1) / 2));
  creature->hit_point_dice = dice;
}

static void
read_abilities (AleaCreature *creature, JsonNode *node)
{
  AleaReading *reading = creature->reading;
  JsonNode *scores =
      alea_has_object (node, "ability_scores") ? alea_member (node, "ability_scores") : node;

  for (guint i = 0; i < G_N_ELEMENTS (alea_bestiary_abilities); i++)
    {
      const char *save = alea_bestiary_number (
          reading, node, alea_keep (reading, "%s_save", alea_bestiary_abilities[i]));

      alea_dnd5e_set_score (creature, i,
                            alea_int_at (reading, scores, alea_bestiary_abilities[i], 10));
      if (save != NULL)
        alea_creature_set_save (creature, alea_dnd5e_ability_ids[i], save);
    }
  /* The oldest files have a field for each skill. */
  for (guint i = 0; i < ALEA_N_DND5E_SKILLS; i++)
    if (alea_member (node, alea_dnd5e_skills[i].name) != NULL &&
        alea_member (alea_member (node, "skills"), alea_dnd5e_skills[i].name) == NULL)
      alea_creature_set_skill (creature, alea_dnd5e_skills[i].name,
                               alea_bestiary_number (reading, node, alea_dnd5e_skills[i].name));
  alea_bestiary_read_bonuses (creature, node, "saving_throws", alea_creature_set_save);
  alea_bestiary_read_bonuses (creature, node, "skills", alea_creature_set_skill);
  alea_bestiary_read_bonuses (creature, node, "skill_bonuses", alea_creature_set_skill);
  creature->initiative = alea_bestiary_number (reading, node, "initiative_bonus");

  for (JsonNode **item = alea_objects_at (reading, node, "proficiencies"); *item != NULL; item++)
    {
      const char *name = alea_text_at (
          reading, *item, alea_has_object (*item, "proficiency") ? "proficiency.name" : "name");
      const char *bonus = alea_bestiary_number (reading, *item, "value");
      const char *colon = strstr (name, ": ");

      if (colon != NULL && bonus != NULL)
        (g_str_has_prefix (name, "Saving") ? alea_creature_set_save
                                           : alea_creature_set_skill) (creature, colon + 2, bonus);
    }
}

static void
read_resistances (AleaCreature *creature, JsonNode *node)
{
  static const char *const fields[] = {
    [ALEA_DAMAGE_RESISTANT] = "damage_resistances",
    [ALEA_DAMAGE_VULNERABLE] = "damage_vulnerabilities",
    [ALEA_DAMAGE_IMMUNE] = "damage_immunities",
  };

  if (alea_has_object (node, "resistances_and_immunities"))
    node = alea_member (node, "resistances_and_immunities");
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      /* Only the text for display keeps conditions. */
      const char *display = alea_keep (creature->reading, "%s_display", fields[i]);

      alea_bestiary_read_resistances (
          creature, (AleaDamageEffect)i,
          alea_member (node,
                       *alea_text_at (creature->reading, node, display) ? display : fields[i]));
    }
}

/* With its limit in brackets, as a book has it. */
static const char *
name_action (AleaReading *reading, JsonNode *action)
{
  const char *name = alea_text_at (reading, action, "name");
  JsonNode *usage =
      alea_member (action, alea_has_object (action, "usage") ? "usage" : "usage_limits");
  const char *type = alea_squash (reading, alea_text_at (reading, usage, "type"));
  int number = alea_int_at (reading, usage,
                            alea_at (usage, "param")   ? "param"
                            : alea_at (usage, "times") ? "times"
                                                       : "min_value",
                            0);

  if (alea_is_among (type, "rechargeonroll recharge") && number > 0)
    return alea_keep (reading, "%s (Recharge %d)", name, number);
  if (g_str_equal (type, "perday") && number > 0)
    return alea_keep (reading, "%s (%d/Day)", name, number);
  if (g_str_equal (type, "rechargeafterrest"))
    return alea_keep (reading, "%s (Recharges after a %s rest)", name,
                      alea_at (usage, "rest_types") &&
                              !alea_holds (reading, usage, "rest_types", "short")
                          ? "long"
                          : "short");
  return name;
}

/* For a description that leaves the numbers to the fields. */
static const char *
describe_attack (AleaReading *reading, JsonNode *action)
{
  JsonNode *attack =
      alea_at (action, "attacks.0.to_hit_mod") ? alea_at (action, "attacks.0") : NULL;
  const char *bonus = attack ? alea_bestiary_number (reading, attack, "to_hit_mod")
                             : alea_bestiary_number (reading, action, "attack_bonus");
  const char *dice =
      attack && alea_at (attack, "damage_die_type")
          ? alea_keep (reading, "%d%s", alea_int_at (reading, attack, "damage_die_count", 1),
                       alea_squash (reading, alea_text_at (reading, attack, "damage_die_type")))
          : alea_text_at (reading, action,
                          alea_at (action, "damage.0.damage_dice") ? "damage.0.damage_dice"
                                                                   : "damage_dice");

  if (bonus == NULL || *dice == '\0')
    return "";
  return alea_keep (reading, "Attack: %s%s to hit. Hit: %s %s damage. ", *bonus == '-' ? "" : "+",
                    bonus,
                    alea_sum (reading, dice,
                              alea_digits (reading, alea_int_at (reading, attack ? attack : action,
                                                                 "damage_bonus", 0))),
                    attack ? alea_text_at (reading, attack, "damage_type.name")
                           : alea_text_at (reading, action, "damage.0.damage_type.name"));
}

static void
describe (AleaCreature *creature, JsonNode *node)
{
  static const char *const lists[] = { "special_abilities", "traits",    "actions",
                                       "bonus_actions",     "reactions", "legendary_actions" };
  AleaReading *reading = creature->reading;
  g_autoptr (GArray) entries = alea_entries_new ();

  creature->name = alea_text_at (reading, node, "name");
  creature->trait = alea_text_at (
      reading, node, alea_has_object (node, "document") ? "document.key" : "document__slug");
  creature->defense = alea_bestiary_number (
      reading, node, alea_has_array (node, "armor_class") ? "armor_class.0.value" : "armor_class");
  read_hit_points (creature, node);
  read_abilities (creature, node);
  read_resistances (creature, node);

  /* A list without items may be an empty text. */
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    if (alea_has_array (node, lists[i]))
      for (JsonNode **action = alea_objects_at (reading, node, lists[i]); *action != NULL; action++)
        {
          const char *text = alea_text_at (reading, *action, "desc");

          if (strpbrk (text, "0123456789") == NULL)
            text = alea_keep (reading, "%s%s", describe_attack (reading, *action), text);
          alea_bestiary_add_entry (reading, entries, name_action (reading, *action), text);
        }
  alea_read_dnd5e_entries (creature, entries);
}

const AleaFormat alea_format_open5e = {
  .name = "open5e",
  .title = "Open5e",
  .game = "dnd5e",
  .recognise = recognise_open5e,
  .describe = describe,
};

const AleaFormat alea_format_srd = {
  .name = "5e-srd",
  .title = "5e SRD",
  .game = "dnd5e",
  .recognise = recognise_srd,
  .describe = describe,
};
