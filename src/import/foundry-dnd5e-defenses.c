#include <math.h>

#include "import/foundry-dnd5e.h"
#include "import/foundry.h"
#include "import/stat-block/resistances.h"

typedef struct
{
  AleaDnd5eActor *actor;
  /* Formulas; the first is NULL without armour. */
  const char *armor;
  const char *dexterity;
  const char *shield;
} Armor;

static void
read_armor (Armor *armor, JsonNode *item)
{
  AleaDnd5eActor *actor = armor->actor;
  AleaReading *r = actor->reading;
  JsonNode *system = alea_foundry_get_system (item);
  const char *kind =
      alea_text_at (r, system, alea_at (system, "type.value") ? "type.value" : "armor.type");
  const char *bonus;

  if (!alea_is_among (kind, "light medium heavy natural shield"))
    return;

  bonus = alea_sum (r, alea_digits (r, alea_int_at (r, system, "armor.value", 0)),
                    alea_dnd5e_item_lacks_attunement (item)
                        ? ""
                        : alea_foundry_bonus_at (&actor->scope, system, "armor.magicalBonus"));
  if (g_str_equal (kind, "shield"))
    armor->shield = bonus;
  else if (armor->armor == NULL)
    {
      armor->armor = *bonus ? bonus : "0";
      if (g_str_equal (kind, "heavy"))
        armor->dexterity = "0";
      else if (!isnan (alea_number_at (system, "armor.dex")))
        armor->dexterity = alea_keep (r, "min(@dex,%d)", alea_int_at (r, system, "armor.dex", 0));
    }
  if (alea_flag_at (system, "stealth") ||
      alea_dnd5e_item_has_property (actor, item, "stealthDisadvantage"))
    alea_character_find_stat (actor->creature, "stealth")->advantage--;
}

static const char *
resolve (gpointer data, const char *path)
{
  const Armor *armor = data;

  if (alea_is_among (path, "attributes.ac.armor attributes.ac.base"))
    return alea_keep (armor->actor->reading, "(%s)", armor->armor ? armor->armor : "10");
  return g_str_equal (path, "attributes.ac.dex") ? armor->dexterity
                                                 : alea_dnd5e_actor_resolve (armor->actor, path);
}

static const char *
work_out_base (Armor *armor, JsonNode *node, const char *calculation)
{
  static const char *const formulas[][2] = {
    { "mage", "13+@dex" },
    { "draconic", "13+@dex" },
    { "unarmoredMonk", "10+@dex+@wis" },
    { "unarmoredBarb", "10+@dex+@con" },
    { "unarmoredBard", "10+@dex+@cha" },
  };
  AleaReading *r = armor->actor->reading;
  const char *custom = g_str_equal (calculation, "custom")
                           ? alea_foundry_translate (&(AleaFoundryScope){ r, resolve, armor },
                                                     alea_text_at (r, node, "formula"))
                           : "";

  for (gsize i = 0; i < G_N_ELEMENTS (formulas); i++)
    if (g_str_equal (formulas[i][0], calculation))
      return formulas[i][1];
  if (g_str_equal (calculation, "natural") && alea_flag_at (node, "flat"))
    return alea_digits (r, alea_int_at (r, node, "flat", 0));
  return *custom ? custom : alea_sum (r, armor->armor ? armor->armor : "10", armor->dexterity);
}

static void
read_armor_class (AleaDnd5eActor *actor)
{
  AleaReading *r = actor->reading;
  JsonNode *node = alea_at (actor->system, "attributes.ac");
  const char *calculation = alea_text_at (r, node, "calc");
  /* Before dnd5e 1.4 it was typed in. */
  int flat = *calculation == '\0' ? alea_int_at (r, node, "flat", alea_int_at (r, node, "value", 0))
             : g_str_equal (calculation, "flat") ? alea_int_at (r, node, "flat", 0)
                                                 : 0;
  Armor armor = { actor, NULL, "@dex", "" };

  for (JsonNode **item = actor->items; *item != NULL && r->error == NULL; item++)
    if (alea_foundry_is_type (*item, "equipment") &&
        alea_flag_at (alea_foundry_get_system (*item), "equipped"))
      read_armor (&armor, *item);

  alea_character_set (actor->creature, "ac",
                      flat > 0
                          ? alea_digits (r, flat)
                          : alea_sum (r, work_out_base (&armor, node, calculation), armor.shield,
                                      alea_foundry_bonus_at (&actor->scope, node, "bonus")));
}

static void
read_changes (AleaDnd5eActor *actor, const char *path, AleaDamageEffect effect)
{
  AleaReading *r = actor->reading;
  JsonNode *node = alea_at (actor->system, path);
  gboolean has_bypasses = alea_at (node, "bypasses.0") != NULL;
  g_autoptr (GString) physical = g_string_new (NULL);

  for (JsonNode **item = alea_list_at (r, node, "value"); *item != NULL; item++)
    {
      const char *type = alea_text_at (r, *item, "");

      if (g_str_equal (type, "physical"))
        g_string_assign (physical, "bludgeoning, piercing, slashing");
      else if (has_bypasses && alea_is_among (type, "bludgeoning piercing slashing"))
        g_string_append_printf (physical, "%s%s", physical->len > 0 ? ", " : "", type);
      else if (*type != '\0')
        alea_creature_add_resistance (actor->creature, alea_damage_effect_names[effect],
                                      g_str_equal (type, "ALL") ? NULL : type, 0);
    }
  if (physical->len > 0)
    alea_read_resistances (actor->creature, effect,
                           alea_keep (r, "%s from %s attacks", physical->str,
                                      !has_bypasses || alea_holds (r, node, "bypasses", "mgc")
                                          ? "nonmagical"
                                          : "ordinary"));
  alea_read_resistances (actor->creature, effect, alea_text_at (r, node, "custom"));
}

/* So much more or less of a type. */
static void
read_modifications (AleaDnd5eActor *actor)
{
  AleaReading *r = actor->reading;
  JsonNode *amounts = alea_at (actor->system, "traits.dm.amount");

  for (const char **type = alea_keys_at (r, amounts, ""); *type != NULL; type++)
    {
      int amount = 0;

      alea_character_compute (
          actor->creature, alea_foundry_bonus_at (&actor->scope, alea_member (amounts, *type), ""),
          &amount);
      if (amount != 0)
        alea_creature_add_resistance (actor->creature, amount < 0 ? "resistant" : "vulnerable",
                                      g_str_equal (*type, "ALL") ? NULL : *type, ABS (amount));
    }
}

void
alea_dnd5e_actor_read_defenses (AleaDnd5eActor *actor)
{
  read_armor_class (actor);
  read_changes (actor, "traits.dr", ALEA_DAMAGE_RESISTANT);
  read_changes (actor, "traits.dv", ALEA_DAMAGE_VULNERABLE);
  read_changes (actor, "traits.di", ALEA_DAMAGE_IMMUNE);
  read_modifications (actor);
}
