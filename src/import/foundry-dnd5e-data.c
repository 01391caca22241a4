#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "import/foundry-dnd5e.h"
#include "import/foundry.h"
#include "import/reading.h"

/* References */

const char *
alea_dnd5e_item_get_key (AleaDnd5eActor *actor, JsonNode *item)
{
  AleaReading *r = actor->reading;
  const char *own = alea_text_at (r, alea_foundry_get_system (item), "identifier");

  return alea_squash (r, *own ? own : alea_foundry_get_name (r, item));
}

static JsonNode *
find_item (AleaDnd5eActor *actor, const char *types, const char *identifier)
{
  AleaReading *r = actor->reading;
  const char *wanted = alea_squash (r, identifier);

  for (JsonNode **item = actor->items; *item != NULL && r->error == NULL; item++)
    if (alea_is_among (alea_text_at (r, *item, "type"), types) &&
        g_str_equal (alea_dnd5e_item_get_key (actor, *item), wanted))
      return *item;
  return NULL;
}

const char *
alea_dnd5e_actor_get_class_level (AleaDnd5eActor *actor, JsonNode *class_item)
{
  AleaReading *r = actor->reading;
  const char *title = alea_foundry_get_name (r, class_item);
  const char *levels =
      alea_digits (r, alea_int_at (r, alea_foundry_get_system (class_item), "levels", 1));

  if (actor->is_npc)
    return levels;
  if (actor->n_classes == 1)
    return "@level";
  return alea_character_define (actor->creature, alea_keep (r, "%s_level", alea_squash (r, title)),
                                /* Translators: %s is a class, such as Wizard. */
                                alea_keep (r, _ ("%s level"), title), levels);
}

int
alea_dnd5e_actor_count_levels (AleaDnd5eActor *actor, JsonNode *item)
{
  AleaReading *r = actor->reading;
  int levels;

  if (alea_foundry_is_type (item, "subclass"))
    item = find_item (actor, "class",
                      alea_text_at (r, alea_foundry_get_system (item), "classIdentifier"));
  levels = alea_int_at (r, alea_foundry_get_system (item), "levels", actor->level);
  return CLAMP (levels, 0, ALEA_MAX_LEVEL);
}

int
alea_dnd5e_actor_get_npc_caster_level (AleaDnd5eActor *actor)
{
  return alea_int_at (actor->reading, actor->system, "attributes.spell.level",
                      alea_int_at (actor->reading, actor->system, "details.spellLevel", 0));
}

JsonNode **
alea_dnd5e_actor_list_advancements (AleaDnd5eActor *actor, JsonNode *item)
{
  return alea_objects_at (actor->reading, alea_foundry_get_system (item), "advancement");
}

const char *
alea_dnd5e_actor_get_spell_modifier (AleaDnd5eActor *actor, JsonNode *item)
{
  AleaReading *r = actor->reading;
  JsonNode *system = alea_foundry_is_type (item, "spell") ? alea_foundry_get_system (item) : NULL;
  const char *source =
      alea_text_at (r, system, alea_at (system, "sourceItem") ? "sourceItem" : "sourceClass");
  JsonNode *class_item =
      *source ? find_item (actor, "class", strchr (source, ':') ? strchr (source, ':') + 1 : source)
              : NULL;
  const char *choices[] = {
    alea_text_at (r, system, "ability"),
    alea_text_at (r, alea_foundry_get_system (class_item), "spellcasting.ability"),
    alea_text_at (r, actor->system, "attributes.spellcasting"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    if (alea_dnd5e_get_modifier (choices[i]) != NULL)
      return alea_dnd5e_get_modifier (choices[i]);
  return "@int";
}

/* @property is NULL for the whole of it. Before dnd5e 2.1 a die was "n" and "die". */
static const char *
format_scale (AleaReading *r, JsonNode *step, const char *property)
{
  int faces = alea_int_at (r, step, "faces", alea_int_at (r, step, "die", 0));
  int number = alea_int_at (r, step, "number", alea_int_at (r, step, "n", 0));

  if (faces == 0)
    return isnan (alea_number_at (step, "value"))
               ? NULL
               : alea_digits (r, alea_int_at (r, step, "value", 0));
  if (property == NULL || g_str_equal (property, "formula"))
    return number > 0 ? alea_keep (r, "%dd%d", number, faces) : alea_keep (r, "d%d", faces);
  if (alea_is_among (property, "die denom"))
    return alea_keep (r, "d%d", faces);
  if (alea_is_among (property, "faces number"))
    return alea_digits (r, g_str_equal (property, "faces") ? faces : MAX (number, 1));
  return NULL;
}

/* @names are those of the class, the scale, and maybe a property. */
static const char *
resolve_scale (AleaDnd5eActor *actor, GStrv names)
{
  AleaReading *r = actor->reading;
  JsonNode *item = find_item (actor, "class subclass race background feat", names[0]);
  int level = alea_dnd5e_actor_count_levels (actor, item);

  for (JsonNode **entry = alea_dnd5e_actor_list_advancements (actor, item); *entry != NULL; entry++)
    {
      const char *own = alea_text_at (r, *entry, "configuration.identifier");
      JsonNode *step = NULL;

      if (!alea_foundry_is_type (*entry, "ScaleValue") ||
          !g_str_equal (alea_squash (r, *own ? own : alea_text_at (r, *entry, "title")),
                        alea_squash (r, names[1])))
        continue;
      for (int i = level; i >= 0 && step == NULL; i--)
        step = alea_at (*entry, alea_keep (r, "configuration.scale.%d", i));
      return step ? format_scale (r, step, names[2]) : "0";
    }
  return NULL;
}

static const char *
resolve_ability (AleaReading *r, const char *ability, const char *property)
{
  if (alea_dnd5e_get_modifier (ability) == NULL)
    return NULL;
  if (g_str_equal (property, "mod"))
    return alea_dnd5e_get_modifier (ability);
  if (g_str_equal (property, "value"))
    return alea_keep (r, "@%s_score", ability);
  return g_str_equal (property, "dc") ? alea_keep (r, "(8+@prof+@%s)", ability) : NULL;
}

const char *
alea_dnd5e_actor_resolve (gpointer data, const char *path)
{
  AleaDnd5eActor *actor = data;
  AleaReading *r = actor->reading;
  g_auto (GStrv) names = g_strsplit (path, ".", 5);
  guint n_names = g_strv_length (names);
  JsonNode *class_item;

  if (g_str_equal (path, "mod"))
    return actor->modifier;
  if (g_str_equal (path, "item.level"))
    return actor->spell_level;
  if (g_str_equal (path, "scaling.increase"))
    return actor->steps ? actor->steps : "0";
  if (alea_is_among (path, "scaling scaling.value"))
    return actor->steps ? alea_keep (r, "(1+%s)", actor->steps) : "1";
  if (g_str_equal (path, "details.cr") && alea_number_at (actor->system, path) >= 1)
    return "@level";
  if (alea_is_among (path, "prof attributes.prof prof.flat"))
    return "@prof";
  if (g_str_equal (path, "details.level"))
    return "@level";
  if (alea_is_among (path, "attributes.spellmod attributes.spell.mod"))
    return alea_dnd5e_actor_get_spell_modifier (actor, NULL);
  if (alea_is_among (path, "attributes.spelldc attributes.spell.dc"))
    return alea_keep (r, "(8+@prof+%s)", alea_dnd5e_actor_get_spell_modifier (actor, NULL));
  if (g_str_equal (path, "attributes.spell.attack"))
    return alea_keep (r, "(@prof+%s)", alea_dnd5e_actor_get_spell_modifier (actor, NULL));

  if (n_names == 3 && g_str_equal (names[0], "abilities"))
    return resolve_ability (r, names[1], names[2]);
  if (n_names == 3 && g_str_equal (names[0], "classes") && g_str_equal (names[2], "levels"))
    return (class_item = find_item (actor, "class", names[1]))
               ? alea_dnd5e_actor_get_class_level (actor, class_item)
               : NULL;
  if ((n_names == 3 || n_names == 4) && g_str_equal (names[0], "scale"))
    return resolve_scale (actor, names + 1);
  return NULL;
}

void
alea_dnd5e_actor_add_damage (AleaDnd5eActor *actor, GPtrArray *parts, const char *text,
                             const char *type, AleaDamageRole role)
{
  g_autoptr (GArray) terms = alea_foundry_split (&actor->scope, text);

  for (guint i = 0; i < terms->len; i++)
    {
      const AleaFoundryTerm *term = &g_array_index (terms, AleaFoundryTerm, i);
      const char *own = alea_name_damage (alea_squash (actor->reading, term->flavor));

      alea_creature_add_damage (actor->creature, parts, term->formula, own ? own : type, role);
    }
}

/* Effects */

/* Until dnd5e 3.2 it was a number: 1 for "required", 2 for "attuned". */
gboolean
alea_dnd5e_item_lacks_attunement (JsonNode *item)
{
  JsonNode *system = alea_foundry_get_system (item);

  return alea_number_at (system, "attunement") == 1 ||
         (alea_text_is (system, "attunement", "required") && !alea_flag_at (system, "attuned"));
}

static gboolean
is_suppressed (JsonNode *item)
{
  return alea_number_at (alea_foundry_get_system (item), "equipped") == 0 ||
         alea_dnd5e_item_lacks_attunement (item);
}

static gboolean
is_enchantment (JsonNode *effect)
{
  return alea_foundry_is_type (effect, "enchantment") ||
         alea_text_is (effect, "flags.dnd5e.type", "enchantment");
}

/* Before Foundry 11 an item's effect was copied to its owner, and only the copy counted. */
static gboolean
is_copied_to_actor (AleaDnd5eActor *actor, JsonNode *item, JsonNode *effect)
{
  AleaReading *r = actor->reading;
  const char *name = alea_foundry_get_name (r, effect);

  for (JsonNode **copy = alea_objects_at (r, actor->document, "effects"); *copy != NULL; copy++)
    if (g_str_equal (alea_foundry_get_name (r, *copy), name))
      {
        JsonNode *origin = alea_foundry_find_origin (r, *copy, actor->items);

        if (origin == NULL || origin == item)
          return TRUE;
      }
  return FALSE;
}

/* An item that enchants others holds the enchantment too, and names it in an activity. */
static gboolean
is_for_other_items (AleaReading *r, JsonNode *item, JsonNode *effect)
{
  const char *id = alea_text_at (r, effect, "_id");

  for (JsonNode **activity = alea_objects_at (r, alea_foundry_get_system (item), "activities");
       *activity != NULL; activity++)
    for (JsonNode **entry = alea_objects_at (r, *activity, "effects"); *entry != NULL; entry++)
      if (alea_text_is (*entry, "_id", id))
        return TRUE;
  return alea_text_is (alea_foundry_get_system (item), "actionType", "ench");
}

static void
list_effects_of (AleaDnd5eActor *actor, JsonNode *item, gboolean are_on, GPtrArray *effects)
{
  AleaReading *r = actor->reading;
  gboolean is_used =
      !are_on && alea_is_among (alea_text_at (r, item, "type"), "feat spell consumable");

  for (JsonNode **effect = alea_objects_at (r, item, "effects"); *effect != NULL; effect++)
    {
      if (alea_holds (r, item, "flags.dnd5e.riders.effect", alea_text_at (r, *effect, "_id")) ||
          is_copied_to_actor (actor, item, *effect))
        continue;
      if (is_enchantment (*effect) ? is_used && is_for_other_items (r, item, *effect)
          : alea_number_at (*effect, "transfer") != 0
              ? !is_suppressed (item) && alea_flag_at (*effect, "disabled") != are_on
              : is_used || (!are_on && !is_suppressed (item)))
        g_ptr_array_add (effects, *effect);
    }
}

GPtrArray *
alea_dnd5e_actor_list_effects (AleaDnd5eActor *actor, gboolean are_on, JsonNode *item)
{
  AleaReading *r = actor->reading;
  GPtrArray *effects = g_ptr_array_new ();

  for (JsonNode **effect = alea_objects_at (r, actor->document, "effects"); *effect != NULL;
       effect++)
    if (!is_enchantment (*effect) && alea_flag_at (*effect, "disabled") != are_on)
      {
        JsonNode *origin = alea_foundry_find_origin (r, *effect, actor->items);

        if (!is_suppressed (origin) && (are_on || origin == item))
          g_ptr_array_add (effects, *effect);
      }

  for (JsonNode **each = actor->items; are_on && *each != NULL && r->error == NULL; each++)
    list_effects_of (actor, *each, TRUE, effects);
  if (item != NULL)
    list_effects_of (actor, item, FALSE, effects);
  return effects;
}

static const AleaFieldRule actor_rules[] = {
  { ALEA_FOUNDRY_IRRELEVANT, "*.passive abilities.*.max attributes.hp.temp*" },
  { ALEA_FOUNDRY_NUMBER,
    "abilities.*.value abilities.*.proficient skills.*.value tools.*.value *.roll.mode "
    "attributes.ac.flat attributes.hp.max flags.dnd5e.*Threshold flags.dnd5e.meleeCriticalDamageDice" },
  { ALEA_FOUNDRY_FORMULA,
    "bonuses.* abilities.*.bonuses.* skills.*.bonuses.* tools.*.bonuses.* attributes.init.bonus "
    "attributes.init.value attributes.hp.bonuses.* attributes.death.bonuses.save "
    "attributes.ac.bonus traits.dm.amount.*" },
  { ALEA_FOUNDRY_TEXT,
    "skills.*.ability attributes.init.ability attributes.spellcasting flags.dnd5e.* "
    "attributes.ac.calc attributes.ac.formula" },
  { ALEA_FOUNDRY_SET, "traits.weaponProf.value traits.d?.value" },
  { ALEA_FOUNDRY_UNREAD,
    "abilities.* skills.* tools.* scale.* attributes.prof attributes.init.* attributes.death.* "
    "attributes.concentration.bonuses.* rolls.* flags.midi-qol.* attributes.ac.* traits.d?.*" },
  { ALEA_FOUNDRY_IRRELEVANT, "*" },
  { 0 },
};

gboolean
alea_dnd5e_change_matters (const char *key)
{
  return alea_foundry_classify (key, actor_rules) != ALEA_FOUNDRY_IRRELEVANT;
}

void
alea_dnd5e_actor_apply_effects (AleaDnd5eActor *actor)
{
  g_autoptr (GPtrArray) effects = alea_dnd5e_actor_list_effects (actor, TRUE, NULL);
  g_autoptr (GArray) changes = alea_foundry_new_changes ();

  for (guint i = 0; i < effects->len; i++)
    alea_foundry_list_changes (actor->reading, effects->pdata[i], changes);
  alea_foundry_apply_changes (actor->reading, actor->document, changes, actor_rules);
}

/* "activities[attack].x" means the field x of each attack. */
static void
spread_change (AleaReading *r, JsonNode *system, AleaChange change, GArray *changes)
{
  const char *key = change.key;

  if (alea_at (system, "activities") != NULL && alea_is_among (key, "attack.bonus attack.flat"))
    key = alea_keep (r, "activities[attack].%s", key);
  if (!g_str_has_prefix (key, "activities["))
    {
      g_array_append_val (changes, change);
      return;
    }

  for (const char **id = alea_keys_at (r, system, "activities"); *id != NULL; id++)
    {
      JsonNode *activity = alea_member (alea_at (system, "activities"), *id);
      const char *prefix = alea_keep (r, "activities[%s].", alea_text_at (r, activity, "type"));

      if (!g_str_has_prefix (key, prefix) || strchr (*id, '.') != NULL)
        continue;
      change.key = alea_keep (r, "activities.%s.%s", alea_tidy (r, *id, ""), key + strlen (prefix));
      g_array_append_val (changes, change);
    }
}

void
alea_dnd5e_actor_apply_enchantments (AleaDnd5eActor *actor, JsonNode *item)
{
  static const AleaFieldRule rules[] = {
    { ALEA_FOUNDRY_IRRELEVANT, "armor.* damage.base.types" },
    { ALEA_FOUNDRY_NUMBER, "*critical.threshold damage.*.number damage.*.denomination" },
    { ALEA_FOUNDRY_FORMULA,
      "magicalBonus *attack.bonus damage.bonus damage.*.bonus *.critical.bonus" },
    { ALEA_FOUNDRY_TEXT, "ability attunement proficient *attack.ability *attack.flat *.dc.*" },
    { ALEA_FOUNDRY_TEXT, "damage.*.custom.enabled damage.*.custom.formula" },
    { ALEA_FOUNDRY_SET, "properties" },
    { ALEA_FOUNDRY_UNREAD, "*damage* *attack*" },
    { ALEA_FOUNDRY_IRRELEVANT, "*" },
    { 0 },
  };
  AleaReading *r = actor->reading;
  g_autoptr (GArray) listed = alea_foundry_new_changes ();
  g_autoptr (GArray) changes = alea_foundry_new_changes ();

  for (JsonNode **effect = alea_objects_at (r, item, "effects"); *effect != NULL; effect++)
    if (is_enchantment (*effect) && !alea_flag_at (*effect, "disabled") &&
        !is_for_other_items (r, item, *effect))
      alea_foundry_list_changes (r, *effect, listed);
  for (guint i = 0; i < listed->len; i++)
    spread_change (r, alea_foundry_get_system (item), g_array_index (listed, AleaChange, i),
                   changes);
  alea_foundry_apply_changes (r, item, changes, rules);
}
