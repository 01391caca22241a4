/* Characters and creatures of Foundry VTT's pf2e system. A creature has its totals, and a character
 * only the choices that they come from. */

#include "import/foundry-pf2e.h"

#include <string.h>

#include "import/format.h"
#include "import/stat-block/resistances.h"

#define ADJUSTMENT 2

static JsonNode *
recognise (JsonNode *root)
{
  JsonNode *system = alea_foundry_get_system (root);
  const char *origins[] = { "_stats.systemId", "_stats.exportSource.systemId",
                            "flags.exportSource.system" };

  if (!alea_has_array (root, "items") || alea_at (system, "details.level.value") == NULL)
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (origins); i++)
    if (alea_at (root, origins[i]) != NULL)
      return alea_text_is (root, origins[i], "pf2e") ? root : NULL;
  return alea_at (system, "saves.fortitude") || alea_at (system, "details.keyability") ||
                 alea_at (system, "build")
             ? root
             : NULL;
}

const char *
alea_pf2e_name_skill (const char *key)
{
  if (alea_is_among (key, "itm prf"))
    return *key == 'i' ? "intimidation" : "performance";
  for (guint i = ALEA_PF2E_FIRST_SKILL; strlen (key) == 3 && alea_pf2e_checks[i] != NULL; i++)
    if (g_str_has_prefix (alea_pf2e_checks[i], key))
      return alea_pf2e_checks[i];
  return key;
}

const char *
alea_pf2e_item_get_key (AleaReading *r, JsonNode *item)
{
  const char *slug = alea_text_at (r, alea_foundry_get_system (item), "slug");

  return alea_squash (r, *slug ? slug : alea_foundry_get_name (r, item));
}

JsonNode *
alea_pf2e_field (JsonNode *node, const char *path)
{
  node = alea_at (node, path);
  return alea_has_object (node, "") ? alea_at (node, "value") : node;
}

int
alea_pf2e_int (AleaReading *r, JsonNode *node, const char *path)
{
  return alea_int_at (r, alea_pf2e_field (node, path), "", 0);
}

const char *
alea_pf2e_text (AleaReading *r, JsonNode *node, const char *path)
{
  return alea_text_at (r, alea_pf2e_field (node, path), "");
}

static const char *
resolve (gpointer data, const char *path)
{
  AleaPf2eActor *actor = data;

  if (alea_is_among (path, "actor.level actor.system.details.level.value details.level.value"))
    return alea_digits (actor->reading, actor->level);
  if (alea_is_among (path, "item.level item.rank spell.level spell.rank"))
    return actor->item_level;
  for (guint i = 0; i < ALEA_N_ABILITIES; i++)
    if (g_str_has_suffix (path,
                          alea_keep (actor->reading, "abilities.%s.mod", alea_abilities[i].name)))
      return alea_keep (actor->reading, "@%s", alea_abilities[i].name);
  return NULL;
}

void
alea_pf2e_actor_note_stat (AleaPf2eActor *actor, AleaStat *stat, const char *key,
                           const char *ability)
{
  AleaPf2eRoll roll = {
    alea_keep (actor->reading, "all %s %s-based %s", key, ability,
               stat->is_save                     ? "saving-throw"
               : g_str_equal (key, "perception") ? "perception-check"
                                                 : "skill-check"),
    "",
    .stat = stat,
  };

  g_array_append_val (actor->rolls, roll);
}

/* Resistances, weaknesses and immunities. Most immunities are to conditions, which are passed over.
 */
void
alea_pf2e_actor_add_change (AleaPf2eActor *actor, JsonNode *node, const char *effect, int amount)
{
  AleaReading *r = actor->reading;
  const char *type = alea_has_object (node, "")
                         ? alea_text_at (r, node, alea_has_array (node, "type") ? "type.0" : "type")
                         : alea_text_at (r, node, "");
  g_autofree char *words = g_strdelimit (g_strdup (type), "-", ' ');
  g_autoptr (GString) text = g_string_new (words);
  const char *joint = " (except ";

  if (amount > 0)
    g_string_append_printf (text, " %d", amount);
  for (JsonNode **exception =
           alea_list_at (r, alea_has_array (node, "exceptions") ? node : NULL, "exceptions");
       *exception != NULL; exception++, joint = " or ")
    g_string_append (g_string_append (text, joint),
                     alea_text_at (r, *exception, alea_has_object (*exception, "") ? "label" : ""));
  if (g_str_equal (joint, " or "))
    g_string_append (text,
                     alea_at (node, "doubleVs.0")
                         ? alea_keep (r, "; double vs %s)", alea_text_at (r, node, "doubleVs.0"))
                         : ")");

  if (g_str_equal (effect, alea_damage_effect_names[ALEA_DAMAGE_IMMUNE]))
    alea_read_mixed_immunities (actor->creature, alea_keep (r, "%s", text->str));
  for (AleaDamageEffect kind = 0; kind < ALEA_DAMAGE_IMMUNE; kind++)
    if (g_str_equal (alea_damage_effect_names[kind], effect))
      alea_read_resistances (actor->creature, kind, alea_keep (r, "%s", text->str));
}

static void
read_changes (AleaPf2eActor *actor)
{
  static const char *const lists[][3] = {
    { "attributes.resistances", "traits.dr", "resistant" },
    { "attributes.weaknesses", "traits.dv", "vulnerable" },
    { "attributes.immunities", "traits.di.value", "immune" },
  };
  AleaReading *r = actor->reading;

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (JsonNode **node =
             alea_list_at (r, actor->system, lists[i][alea_has_array (actor->system, lists[i][1])]);
         *node != NULL; node++)
      alea_pf2e_actor_add_change (actor, *node, lists[i][2], alea_int_at (r, *node, "value", 0));
}

static const char *
adjust (AleaPf2eActor *actor, JsonNode *node, const char *path)
{
  return alea_digits (actor->reading,
                      alea_pf2e_int (actor->reading, node, path) + actor->adjustment);
}

static int
adjust_hit_points (const AleaPf2eActor *actor)
{
  int level = actor->level;

  if (actor->adjustment > 0)
    return level <= 1 ? 10 : level <= 4 ? 15 : level <= 19 ? 20 : 30;
  return actor->adjustment == 0 ? 0 : level <= 2 ? -10 : level <= 5 ? -15 : level <= 20 ? -20 : -30;
}

static void
add_skill (AleaPf2eActor *actor, const char *name, JsonNode *node, const char *path)
{
  AleaReading *r = actor->reading;
  AleaStat *stat;

  if (alea_pf2e_field (node, path) == NULL)
    return;
  stat = alea_creature_set_skill (actor->creature, name, adjust (actor, node, path));
  alea_pf2e_actor_note_stat (actor, stat, alea_squash (r, name), "");
  for (JsonNode **special = alea_objects_at (r, node, "special"); *special != NULL; special++)
    alea_creature_set_skill (actor->creature,
                             alea_keep (r, "%s (%s)", alea_name_check (actor->creature, stat),
                                        alea_text_at (r, *special, "label")),
                             adjust (actor, *special, "base"));
}

static void
read_creature (AleaPf2eActor *actor)
{
  AleaReading *r = actor->reading;
  AleaCreature *creature = actor->creature;
  JsonNode *system = actor->system;
  const char *adjustment = alea_text_at (r, system, "attributes.adjustment");

  actor->adjustment = g_str_equal (adjustment, "elite")  ? ADJUSTMENT
                      : g_str_equal (adjustment, "weak") ? -ADJUSTMENT
                                                         : 0;
  creature->hit_points = alea_digits (
      r, MAX (alea_require_int (r, system, "attributes.hp.max", 0, ALEA_MAX_SHEET_NUMBER / 2) +
                  adjust_hit_points (actor),
              1));
  creature->defense =
      alea_at (system, "attributes.ac") ? adjust (actor, system, "attributes.ac") : NULL;
  for (guint i = 0; i < ALEA_N_ABILITIES; i++)
    creature->abilities[i] = alea_digits (
        r, alea_int_at (r, system, alea_keep (r, "abilities.%s.mod", alea_abilities[i].name), 0));

  if (alea_pf2e_int (r, system, "attributes.hardness") > 0)
    alea_creature_add_resistance (creature, "resistant", NULL,
                                  alea_pf2e_int (r, system, "attributes.hardness"));
  for (guint i = 0; i < ALEA_PF2E_FIRST_SKILL - 1; i++)
    alea_pf2e_actor_note_stat (
        actor,
        alea_creature_set_save (creature, alea_pf2e_checks[i],
                                adjust (actor, alea_at (system, "saves"), alea_pf2e_checks[i])),
        alea_pf2e_checks[i], "");
  add_skill (actor, "perception", system,
             alea_at (system, "perception.mod") ? "perception.mod" : "attributes.perception");
  for (const char **key = alea_keys_at (r, system, "skills"); *key != NULL; key++)
    if (alea_at (alea_member (alea_at (system, "skills"), *key), "base") != NULL)
      add_skill (actor, alea_pf2e_name_skill (*key), alea_member (alea_at (system, "skills"), *key),
                 "base");
  /* Before version 6, every skill was an item. */
  for (JsonNode **item = actor->items; *item != NULL; item++)
    if (alea_foundry_is_type (*item, "lore"))
      add_skill (actor, alea_foundry_get_name (r, *item), alea_foundry_get_system (*item), "mod");
  /* Perception comes first, and is what it rolls unless the file names a skill. */
  for (guint i = 0; i < creature->stats->len; i++)
    {
      const AleaStat *stat = creature->stats->pdata[i];

      if (!stat->is_save && (creature->initiative == NULL ||
                             alea_text_is (system, "initiative.statistic", stat->name)))
        creature->initiative = stat->bonus;
    }
  creature->note = alea_tidy (r, alea_pf2e_text (r, system, "attributes.allSaves"), NULL);
}

static void
read_actor (AleaCreature *creature, JsonNode *document)
{
  AleaReading *r = creature->reading;
  g_autoptr (GArray) rolls = g_array_new (FALSE, FALSE, sizeof (AleaPf2eRoll));
  AleaPf2eActor actor = {
    .creature = creature,
    .reading = r,
    .scope = { r, resolve, &actor },
    .system = alea_foundry_get_system (document),
    .items = alea_foundry_get_items (r, document),
    .rolls = rolls,
  };

  creature->name = alea_foundry_get_name (r, document);
  actor.level = alea_require_int (r, actor.system, "details.level.value", -1, ALEA_MAX_LEVEL);
  if (r->error != NULL)
    return;

  if (g_str_equal (alea_text_at (r, document, "type"), "npc"))
    read_creature (&actor);
  else
    alea_pf2e_actor_read_character (&actor);
  read_changes (&actor);
  alea_pf2e_actor_add_items (&actor);
  alea_pf2e_actor_apply_rules (&actor);
}

const AleaFormat alea_format_foundry_pf2e = {
  "foundry-pf2e", "Foundry VTT (pf2e)", "pf2e", recognise, read_actor,
};
