#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/foundry-dnd5e.h"
#include "import/foundry.h"
#include "import/reading.h"

#define BEST_OF_BOTH "max(@str,@dex)"

gboolean
alea_dnd5e_item_has_property (AleaDnd5eActor *actor, JsonNode *item, const char *property)
{
  return alea_holds (actor->reading, alea_foundry_get_system (item), "properties", property);
}

const char *
alea_dnd5e_item_get_category (AleaDnd5eActor *actor, JsonNode *item)
{
  JsonNode *system = alea_foundry_get_system (item);
  const char *path = alea_at (system, "type.value")   ? "type.value"
                     : alea_at (system, "weaponType") ? "weaponType"
                                                      : "consumableType";

  return alea_text_at (actor->reading, system, path);
}

static const char *
choose_modifier (AleaDnd5eActor *actor, JsonNode *item, const char *ability, const char *mode)
{
  const char *category = alea_dnd5e_item_get_category (actor, item);
  gboolean has_activities = alea_at (alea_foundry_get_system (item), "activities") != NULL;

  if (alea_dnd5e_get_modifier (ability) != NULL)
    return alea_dnd5e_get_modifier (ability);
  if (g_str_equal (ability, "none"))
    return "0";
  if (g_str_equal (ability, "spellcasting") || alea_foundry_is_type (item, "spell") ||
      alea_is_among (mode, "msak rsak"))
    return alea_dnd5e_actor_get_spell_modifier (actor, item);
  if (alea_dnd5e_item_has_property (actor, item, "fin") ||
      (has_activities && g_str_equal (category, "natural")))
    return BEST_OF_BOTH;
  if (alea_is_among (category, "simpleR martialR"))
    return "@dex";
  if (alea_foundry_is_type (item, "weapon"))
    return "@str";
  return g_str_equal (mode, "rwak") ? "@dex" : g_str_equal (mode, "mwak") ? "@str" : NULL;
}

static AleaDnd5eRoll *
add_roll (GArray *rolls)
{
  AleaDnd5eRoll roll = {
    .name = "",
    .parts = g_array_new (FALSE, FALSE, sizeof (AleaDnd5ePart)),
    .versatile = "",
    .success = "",
  };

  return &g_array_index (g_array_append_val (rolls, roll), AleaDnd5eRoll, rolls->len - 1);
}

/* @calculation is an ability, or says that the DC is the spellcaster's or is @flat. */
static const char *
work_out_dc (AleaDnd5eActor *actor, JsonNode *item, const char *calculation, const char *flat)
{
  const char *modifier = alea_dnd5e_get_modifier (calculation);

  if (alea_is_among (calculation, "spell spellcasting") ||
      (*calculation == '\0' && *flat == '\0' && alea_foundry_is_type (item, "spell")))
    {
      modifier = alea_dnd5e_actor_get_spell_modifier (actor, item);
      if (alea_foundry_is_type (item, "spell") &&
          g_str_equal (modifier, alea_dnd5e_actor_get_spell_modifier (actor, NULL)))
        return "@spell_dc";
    }
  return modifier
             ? alea_sum (actor->reading, "8+@prof", modifier,
                         alea_foundry_bonus_at (&actor->scope, actor->system, "bonuses.spell.dc"))
             : alea_foundry_translate (&actor->scope, flat);
}

/* Until dnd5e 4 an item had one roll, in its own fields. */
static void
read_item_fields (AleaDnd5eActor *actor, JsonNode *item, GArray *rolls)
{
  AleaReading *r = actor->reading;
  JsonNode *system = alea_foundry_get_system (item);
  const char *scaling = alea_text_at (r, system, "scaling.mode");
  const char *step = alea_text_at (r, system, "scaling.formula");
  AleaDnd5eRoll *roll = add_roll (rolls);

  roll->mode = alea_text_at (r, system, "actionType");
  roll->is_attack = alea_is_among (roll->mode, "mwak rwak msak rsak");
  roll->has_base = alea_foundry_is_type (item, "weapon");
  roll->modifier = choose_modifier (actor, item, alea_text_at (r, system, "ability"), roll->mode);
  roll->to_hit =
      alea_text_at (r, system, alea_at (system, "attack.bonus") ? "attack.bonus" : "attackBonus");
  roll->is_flat = alea_flag_at (system, "attack.flat");
  roll->threshold = alea_int_at (r, system, "critical.threshold", 0);
  roll->critical_damage = alea_text_at (r, system, "critical.damage");
  roll->versatile = alea_text_at (r, system, "damage.versatile");
  roll->other = alea_text_at (r, system, "formula");
  roll->save = alea_text_at (r, system, "save.ability");
  if (roll->modifier == NULL && *roll->save != '\0')
    roll->modifier =
        choose_modifier (actor, item, alea_text_at (r, system, "save.scaling"), roll->mode);
  roll->save_dc = *roll->save ? work_out_dc (actor, item, alea_text_at (r, system, "save.scaling"),
                                             alea_text_at (r, system, "save.dc"))
                              : "";
  roll->spends_slot = TRUE;
  roll->spends_use = TRUE;

  for (JsonNode **node = alea_list_at (r, system, "damage.parts"); *node != NULL; node++)
    {
      AleaDnd5ePart part = { alea_text_at (r, *node, "0"), "",
                             .type = alea_text_at (r, *node, "1") };

      if (!alea_has_array (*node, ""))
        alea_reading_fail (r, _ ("“%s” must be a list in [ ]"), "damage.parts");
      /* A cantrip with no formula for its scaling rolls its own dice again. */
      if (g_str_equal (scaling, "cantrip") && *step == '\0')
        part.dice_per_step = -1;
      else if (alea_is_among (scaling, "cantrip level") && roll->parts->len == 0)
        part.step = step;
      g_array_append_val (roll->parts, part);
    }
}

/* Activities */

/* A die with blanks in it takes the rest from @base, which may be NULL. */
static const char *
compose (AleaReading *r, JsonNode *node, JsonNode *base)
{
  const char *custom = alea_text_at (r, node, "custom.formula");
  const char *bonus = alea_text_at (r, node, "bonus");
  int number = alea_int_at (r, node, "number", 0);
  int sides = alea_int_at (r, node, "denomination", 0);

  if (alea_flag_at (node, "custom.enabled") && *custom != '\0')
    return custom;

  if (base != NULL && sides == 0)
    {
      sides = alea_int_at (r, base, "denomination", 0);
      sides = sides >= 4 && sides < 12 ? sides + 2 : sides;
    }
  if (base != NULL && sides == 0)
    return "";
  if (base != NULL && number == 0)
    number = alea_int_at (r, base, "number", 0);
  if (base != NULL && *bonus == '\0')
    bonus = alea_text_at (r, base, "bonus");
  return alea_sum (r, number > 0 && sides > 0 ? alea_keep (r, "%dd%d", number, sides) : "", bonus);
}

static void
add_part (AleaReading *r, AleaDnd5eRoll *roll, JsonNode *node, const char *text)
{
  gboolean scales = *alea_text_at (r, node, "scaling.mode") != '\0';
  AleaDnd5ePart part = {
    .text = text,
    .step = scales ? alea_text_at (r, node, "scaling.formula") : "",
    .dice_per_step = scales ? alea_int_at (r, node, "scaling.number", 0) : 0,
    .scales_by_halves = alea_text_is (node, "scaling.mode", "half"),
    .type = alea_text_at (r, node, "types.0"),
  };

  if (*text != '\0')
    g_array_append_val (roll->parts, part);
}

/* A weapon's modifier goes without saying, unless its damage is a flat number. */
static const char *
add_implied_modifier (AleaDnd5eActor *actor, const char *text)
{
  gboolean has_dice = alea_foundry_has_dice (&actor->scope, text);

  return has_dice && strstr (text, "@mod") == NULL ? alea_sum (actor->reading, text, "@mod") : text;
}

static void
read_base_damage (AleaDnd5eActor *actor, JsonNode *item, AleaDnd5eRoll *roll)
{
  AleaReading *r = actor->reading;
  JsonNode *system = alea_foundry_get_system (item);
  JsonNode *base = alea_at (system, "damage.base");
  const char *text = compose (r, base, NULL);
  gboolean takes_modifier = !alea_is_among (roll->mode, "msak rsak") ||
                            !g_str_equal (alea_dnd5e_item_get_category (actor, item), "natural");

  if (*text == '\0')
    return;

  text = alea_sum (r, takes_modifier ? add_implied_modifier (actor, text) : text,
                   alea_text_at (r, system, "damage.bonus"));
  add_part (r, roll, base, text);
  roll->has_base = TRUE;
  if (alea_dnd5e_item_has_property (actor, item, "ver") &&
      *(text = compose (r, alea_at (system, "damage.versatile"), base)) != '\0')
    roll->versatile =
        alea_sum (r, add_implied_modifier (actor, text), alea_text_at (r, system, "damage.bonus"));
}

static const char *
choose_attack_mode (AleaDnd5eActor *actor, JsonNode *item, JsonNode *activity)
{
  const char *reach = alea_text_at (actor->reading, activity, "attack.type.value");
  const char *classification =
      alea_text_at (actor->reading, activity, "attack.type.classification");
  gboolean is_spell = *classification ? g_str_equal (classification, "spell")
                                      : alea_foundry_is_type (item, "spell");
  gboolean is_ranged =
      *reach ? g_str_equal (reach, "ranged")
             : alea_is_among (alea_dnd5e_item_get_category (actor, item), "simpleR martialR");

  return alea_keep (actor->reading, "%c%cak", is_ranged ? 'r' : 'm', is_spell ? 's' : 'w');
}

static void
read_activity (AleaDnd5eActor *actor, JsonNode *item, JsonNode *activity, AleaDnd5eRoll *roll)
{
  AleaReading *r = actor->reading;

  roll->name = alea_tidy (r, alea_text_at (r, activity, "name"), "");
  roll->is_attack = alea_foundry_is_type (activity, "attack");
  roll->mode = roll->is_attack ? choose_attack_mode (actor, item, activity)
                               : alea_text_at (r, activity, "type");
  /* A save's own ability is the one that sets its DC. */
  roll->modifier =
      choose_modifier (actor, item,
                       alea_text_at (r, activity,
                                     alea_foundry_is_type (activity, "save") ? "save.dc.calculation"
                                                                             : "attack.ability"),
                       roll->mode);
  actor->modifier = roll->modifier;
  roll->success = alea_text_at (r, activity, "damage.onSave");
  roll->to_hit = alea_text_at (r, activity, "attack.bonus");
  roll->is_flat = alea_flag_at (activity, "attack.flat");
  roll->threshold = alea_int_at (r, activity, "attack.critical.threshold", 0);
  roll->critical_damage = alea_text_at (r, activity, "damage.critical.bonus");
  roll->other = alea_text_at (r, activity, "roll.formula");
  roll->save = alea_text_at (
      r, activity, alea_has_array (activity, "save.ability") ? "save.ability.0" : "save.ability");
  roll->save_dc = *roll->save
                      ? work_out_dc (actor, item, alea_text_at (r, activity, "save.dc.calculation"),
                                     alea_text_at (r, activity, "save.dc.formula"))
                      : "";
  roll->spends_slot = alea_number_at (activity, "consumption.spellSlot") != 0;
  for (JsonNode **target = alea_objects_at (r, activity, "consumption.targets"); *target != NULL;
       target++)
    roll->spends_use |= alea_foundry_is_type (*target, "itemUses") &&
                        alea_number_at (*target, "value") == 1 &&
                        *alea_text_at (r, *target, "target") == '\0';

  if (roll->is_attack && alea_foundry_is_type (item, "weapon") &&
      alea_number_at (activity, "damage.includeBase") != 0)
    read_base_damage (actor, item, roll);
  for (JsonNode **part = alea_objects_at (r, activity, "damage.parts"); *part != NULL; part++)
    add_part (r, roll, *part, compose (r, *part, NULL));
  if (alea_foundry_is_type (activity, "heal"))
    add_part (r, roll, alea_at (activity, "healing"),
              compose (r, alea_at (activity, "healing"), NULL));
}

static void
clear_roll (gpointer roll)
{
  g_array_unref (((AleaDnd5eRoll *)roll)->parts);
}

GArray *
alea_dnd5e_item_list_rolls (AleaDnd5eActor *actor, JsonNode *item)
{
  AleaReading *r = actor->reading;
  JsonNode *system = alea_foundry_get_system (item);
  JsonNode **activities = alea_objects_at (r, system, "activities");
  GArray *rolls = g_array_new (FALSE, FALSE, sizeof (AleaDnd5eRoll));

  g_array_set_clear_func (rolls, clear_roll);
  if (*activities == NULL && alea_at (system, "actionType") != NULL)
    read_item_fields (actor, item, rolls);

  /* Attacks come first, as the first roll gets the item's name. */
  for (int is_attack = TRUE; is_attack >= FALSE; is_attack--)
    for (JsonNode **activity = activities; *activity != NULL && r->error == NULL; activity++)
      if (alea_foundry_is_type (*activity, "attack") == is_attack &&
          alea_is_among (alea_text_at (r, *activity, "type"), "attack save damage heal utility") &&
          !alea_holds (r, item, "flags.dnd5e.riders.activity", alea_text_at (r, *activity, "_id")))
        read_activity (actor, item, *activity, add_roll (rolls));
  return rolls;
}
