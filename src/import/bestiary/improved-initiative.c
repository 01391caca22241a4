/* Improved Initiative's stat blocks. */

#include "import/bestiary/bestiary.h"

static JsonNode *
recognise (JsonNode *node)
{
  return alea_at (node, "HP.Value") != NULL && alea_has_object (node, "Abilities") ? node : NULL;
}

static void
read_bonuses (AleaCreature *creature, JsonNode *node, const char *path,
              AleaStat *(*set) (AleaCreature *, const char *, const char *))
{
  for (JsonNode **item = alea_objects_at (creature->reading, node, path); *item != NULL; item++)
    set (creature, alea_text_at (creature->reading, *item, "Name"),
         alea_digits (creature->reading, alea_int_at (creature->reading, *item, "Modifier", 0)));
}

static void
describe (AleaCreature *creature, JsonNode *node)
{
  static const char *const scores[] = { "Str", "Dex", "Con", "Int", "Wis", "Cha" };
  static const char *const lists[] = { "Traits",    "Actions",          "BonusActions",
                                       "Reactions", "LegendaryActions", "MythicActions" };
  AleaReading *reading = creature->reading;
  g_autoptr (GArray) entries = alea_entries_new ();

  creature->name = alea_text_at (reading, node, "Name");
  creature->trait = alea_text_at (reading, node, "Source");
  creature->defense = alea_bestiary_number (reading, node, "AC.Value");
  creature->hit_points =
      alea_digits (reading, alea_require_int (reading, node, "HP.Value", 0, ALEA_MAX_SHEET_NUMBER));
  creature->hit_point_dice = alea_bestiary_dice (reading, alea_text_at (reading, node, "HP.Notes"));
  for (guint i = 0; i < G_N_ELEMENTS (scores); i++)
    alea_dnd5e_set_score (creature, i,
                          alea_int_at (reading, alea_member (node, "Abilities"), scores[i], 10));
  /* The field is what the creature has beyond its Dexterity. */
  creature->initiative =
      alea_digits (reading, (int)g_ascii_strtoll (creature->abilities[1], NULL, 10) +
                                alea_int_at (reading, node, "InitiativeModifier", 0));
  alea_bestiary_favor_initiative (
      creature, alea_text_is (node, "InitiativeSpecialRoll", "disadvantage")
                    ? -1
                    : alea_flag_at (node, "InitiativeAdvantage") ||
                          alea_text_is (node, "InitiativeSpecialRoll", "advantage"));
  read_bonuses (creature, node, "Saves", alea_creature_set_save);
  read_bonuses (creature, node, "Skills", alea_creature_set_skill);
  alea_bestiary_read_resistances (creature, ALEA_DAMAGE_RESISTANT,
                                  alea_member (node, "DamageResistances"));
  alea_bestiary_read_resistances (creature, ALEA_DAMAGE_VULNERABLE,
                                  alea_member (node, "DamageVulnerabilities"));
  alea_bestiary_read_resistances (creature, ALEA_DAMAGE_IMMUNE,
                                  alea_member (node, "DamageImmunities"));

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (JsonNode **action = alea_objects_at (reading, node, lists[i]); *action != NULL; action++)
      {
        const char *name = alea_text_at (reading, *action, "Name");
        const char *usage = alea_text_at (reading, *action, "Usage");

        alea_bestiary_add_entry (
            reading, entries,
            *usage ? alea_keep (reading, *usage == '(' ? "%s %s" : "%s (%s)", name, usage) : name,
            alea_text_at (reading, *action, "Content"));
      }
  alea_read_dnd5e_entries (creature, entries);
}

const AleaFormat alea_format_improved_initiative = {
  .name = "improved-initiative",
  .title = "Improved Initiative",
  .game = "dnd5e",
  .recognise = recognise,
  .describe = describe,
};
