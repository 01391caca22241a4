#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "import/foundry-pf2e.h"
#include "import/stat-block/pattern.h"

/* From this modifier on, it takes two boosts to gain one. */
#define SLOW_MODIFIER 4
#define LEVELS_PER_BOOST 5

typedef struct
{
  AleaPf2eActor *actor;
  AleaReading *reading;
  AleaCreature *creature;
  /* The highest rank that anything gives, by the name of a skill, a save or a category. */
  GHashTable *ranks;
  int abilities[ALEA_N_ABILITIES];
} Character;

static JsonNode *
find_item (const Character *character, const char *type)
{
  for (JsonNode **item = character->actor->items; *item != NULL; item++)
    if (alea_foundry_is_type (*item, type))
      return alea_foundry_get_system (*item);
  return NULL;
}

static gboolean
has_feat (const Character *character, const char *start)
{
  for (JsonNode **item = character->actor->items;
       *item != NULL && character->reading->error == NULL; item++)
    if (alea_foundry_is_type (*item, "feat") &&
        g_str_has_prefix (alea_pf2e_item_get_key (character->reading, *item), start))
      return TRUE;
  return FALSE;
}

/* Abilities */

/* @halves are twice the modifiers. */
static void
boost (int *halves, const char *ability, int direction)
{
  for (guint i = 0; i < ALEA_N_ABILITIES; i++)
    if (g_str_equal (alea_abilities[i].name, ability))
      halves[i] += direction > 0 && halves[i] >= 2 * SLOW_MODIFIER ? 1 : 2 * direction;
}

/* A list of names, or of choices of which some have only one answer. */
static void
boost_all (AleaReading *r, int *halves, JsonNode *node, const char *path, int direction)
{
  for (JsonNode **each = alea_list_at (r, node, path); *each != NULL; each++)
    boost (halves,
           alea_text_at (r, *each,
                         !alea_has_object (*each, "")                                ? ""
                         : alea_at (*each, "selected") || alea_at (*each, "value.1") ? "selected"
                                                                                     : "value.0"),
           direction);
}

static void
read_abilities (Character *character)
{
  AleaReading *r = character->reading;
  JsonNode *system = character->actor->system;
  JsonNode *ancestry = find_item (character, "ancestry");
  JsonNode *class_node = find_item (character, "class");
  JsonNode *boosts =
      alea_at (system, alea_at (system, "build.attributes") ? "build.attributes.boosts"
                                                            : "build.abilities.boosts");
  const char *key = alea_text_at (r, class_node, "keyAbility.selected");
  int halves[ALEA_N_ABILITIES] = { 0 };

  boost_all (r, halves, ancestry,
             alea_at (ancestry, "alternateAncestryBoosts") ? "alternateAncestryBoosts" : "boosts",
             1);
  if (alea_at (ancestry, "alternateAncestryBoosts") == NULL)
    boost_all (r, halves, ancestry, "flaws", -1);
  boost_all (r, halves, ancestry, "voluntary.flaws", -1);
  boost (halves, alea_text_at (r, ancestry, "voluntary.boost"), 1);
  boost_all (r, halves, find_item (character, "background"), "boosts", 1);
  boost (halves,
         *key ? key
         : alea_at (class_node, "keyAbility.value.1")
             ? alea_pf2e_text (r, system, "details.keyability")
             : alea_text_at (r, class_node, "keyAbility.value.0"),
         1);
  for (int level = 1; level <= MAX (character->actor->level, 1);
       level += level == 1 ? LEVELS_PER_BOOST - 1 : LEVELS_PER_BOOST)
    boost_all (r, halves, boosts, alea_digits (r, level), 1);

  for (JsonNode **item = character->actor->items; *item != NULL; item++)
    for (guint i = 0;
         i < ALEA_N_ABILITIES && alea_flag_at (alea_foundry_get_system (*item), "apex.selected");
         i++)
      if (alea_pf2e_item_is_active (*item) &&
          alea_text_is (alea_foundry_get_system (*item), "apex.attribute", alea_abilities[i].name))
        halves[i] = MAX (halves[i] + 2, 2 * SLOW_MODIFIER);

  /* They are in the file only if they were typed in. */
  for (guint i = 0; i < ALEA_N_ABILITIES; i++)
    {
      JsonNode *typed =
          boosts && !alea_flag_at (system, "build.attributes.manual") && alea_at (boosts, "1.0")
              ? NULL
              : alea_member (alea_at (system, "abilities"), alea_abilities[i].name);

      character->abilities[i] = alea_at (typed, "value")
                                    ? (int)floor ((alea_int_at (r, typed, "value", 10) - 10) / 2.0)
                                    : alea_int_at (r, typed, "mod", halves[i] / 2);
      alea_character_set_modifier (character->creature, alea_abilities[i].name,
                                   character->abilities[i]);
    }
}

/* Training */

static int
get_rank (const Character *character, const char *key)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (character->ranks, key));
}

static void
train (Character *character, const char *key, int rank)
{
  key = alea_pf2e_name_skill (key);
  rank = MIN (rank, ALEA_PF2E_LEGENDARY);
  if (rank > get_rank (character, key))
    g_hash_table_insert (character->ranks, (gpointer)key, GINT_TO_POINTER (rank));
}

/* Each member is a rank, or has one. */
static void
train_all (Character *character, JsonNode *node, const char *path)
{
  AleaReading *r = character->reading;

  for (const char **key = alea_keys_at (r, node, path); *key != NULL; key++)
    {
      JsonNode *member = alea_member (alea_at (node, path), *key);

      train (character, *key,
             alea_int_at (r, member, alea_has_object (member, "") ? "rank" : "", 0));
    }
}

static void
train_by_rule (Character *character, JsonNode *item, JsonNode *rule)
{
  AleaReading *r = character->reading;
  const char *key = alea_text_is (rule, "key", "ActiveEffectLike")
                        ? alea_capture (r, "([\\w-]+?)(?:\\.r|R)ank$",
                                        alea_pf2e_rule_fill_in (character->actor, item,
                                                                alea_text_at (r, rule, "path")))
                        : NULL;
  int rank = 0;

  if (key != NULL && alea_pf2e_rule_always_holds (character->actor, rule) &&
      alea_pf2e_rule_get_number (character->actor, item, rule, "value", &rank))
    train (character, key, rank);
  else if (key != NULL)
    alea_creature_mention (character->creature, alea_foundry_get_name (r, item), NULL);
}

static void
read_training (Character *character)
{
  static const char *const own[] = { "skills", "saves", "martial", "proficiencies.attacks",
                                     "proficiencies.defenses" };
  static const char *const given[] = { "savingThrows", "attacks", "defenses",
                                       "subfeatures.proficiencies" };
  AleaReading *r = character->reading;
  JsonNode *system = character->actor->system;

  for (gsize i = 0; i < G_N_ELEMENTS (own); i++)
    train_all (character, system, own[i]);
  train (character, "perception",
         alea_int_at (r, system, "perception.rank",
                      alea_int_at (r, system, "attributes.perception.rank", 0)));
  train (character, "perception", alea_int_at (r, find_item (character, "class"), "perception", 0));

  for (JsonNode **item = character->actor->items; *item != NULL && r->error == NULL; item++)
    {
      JsonNode *fields = alea_foundry_get_system (*item);

      for (gsize i = 0; i < G_N_ELEMENTS (given); i++)
        train_all (character, alea_has_object (fields, given[i]) ? fields : NULL, given[i]);
      for (JsonNode **skill = alea_list_at (r, fields, "trainedSkills.value"); *skill != NULL;
           skill++)
        train (character, alea_text_at (r, *skill, ""), 1);
      for (JsonNode **rule = alea_objects_at (r, fields, "rules"); *rule != NULL; rule++)
        train_by_rule (character, *item, *rule);
      if (alea_foundry_is_type (*item, "spellcastingEntry"))
        train (character, "spellcasting", MAX (alea_pf2e_int (r, fields, "proficiency"), 1));
    }
}

static void
read_checks (Character *character)
{
  AleaReading *r = character->reading;

  for (guint i = 0; alea_pf2e_checks[i] != NULL; i++)
    {
      AleaStat *stat = alea_character_find_stat (character->creature, alea_pf2e_checks[i]);
      const char *ability = alea_capture (r, "^@(\\w+)", stat->bonus);

      alea_character_set_number (character->creature, alea_pf2e_checks[i],
                                 get_rank (character, alea_pf2e_checks[i]));
      alea_pf2e_actor_note_stat (character->actor, stat, alea_pf2e_checks[i],
                                 ability ? ability : "");
    }
  for (JsonNode **item = character->actor->items; *item != NULL && r->error == NULL; item++)
    if (alea_foundry_is_type (*item, "lore"))
      {
        int rank = alea_pf2e_int (r, alea_foundry_get_system (*item), "proficient");

        alea_pf2e_actor_note_stat (character->actor,
                                   alea_pf2e_add_lore (character->creature,
                                                       alea_foundry_get_name (r, *item),
                                                       CLAMP (rank, 0, ALEA_PF2E_LEGENDARY)),
                                   "lore-skill-check", "int");
      }
}

/* Armour and weapons */

/* Older versions name a rune in a field of its own. */
static int
get_rune (AleaReading *r, JsonNode *system, const char *rune, const char *old_path)
{
  int grade = alea_int_at (r, alea_at (system, "runes"), rune, 0);

  if (g_str_equal (rune, "potency"))
    grade = MAX (grade, alea_pf2e_int (r, system, old_path));
  else
    grade = MAX (
        grade, alea_pf2e_grade_rune (alea_squash (r, alea_pf2e_text (r, system, old_path)), rune));
  return CLAMP (grade, 0, ALEA_PF2E_LEGENDARY);
}

static void
wear (Character *character, JsonNode *armor)
{
  AleaReading *r = character->reading;
  AleaCreature *creature = character->creature;
  const char *category = armor ? alea_pf2e_text (r, armor, "category") : "unarmored";
  JsonNode *cap = alea_pf2e_field (armor, alea_at (armor, "dexCap") ? "dexCap" : "dex");
  int needed = alea_pf2e_int (r, armor, "strength");

  alea_character_set_number (creature, "armor", get_rank (character, category));
  alea_character_set_number (
      creature, "armor_bonus",
      alea_pf2e_int (r, armor, alea_at (armor, "acBonus") ? "acBonus" : "armor") +
          get_rune (r, armor, "potency", "potencyRune"));
  alea_character_set (
      creature, "ac",
      alea_sum (r, "10", cap ? alea_keep (r, "min(@dex,%d)", alea_int_at (r, cap, "", 0)) : "@dex",
                "@armor_bonus", alea_pf2e_proficiency (r, "@armor")));
  /* It was a score before it was a modifier. */
  if (character->abilities[0] < (needed >= 10 ? (needed - 10) / 2 : needed))
    alea_character_set_number (
        creature, "armor_penalty",
        alea_pf2e_int (r, armor, alea_at (armor, "checkPenalty") ? "checkPenalty" : "check"));
  for (guint i = 0; i < ALEA_PF2E_FIRST_SKILL - 1; i++)
    alea_character_add_bonus (creature, alea_character_find_stat (creature, alea_pf2e_checks[i]),
                              alea_digits (r, get_rune (r, armor, "resilient", "resiliencyRune")));
}

static void
read_armor (Character *character)
{
  AleaReading *r = character->reading;
  JsonNode *worn = NULL;
  int shield = 0;

  for (JsonNode **item = character->actor->items; *item != NULL; item++)
    {
      JsonNode *system = alea_foundry_get_system (*item);

      if (alea_foundry_is_type (*item, "shield") ||
          (alea_foundry_is_type (*item, "armor") &&
           g_str_equal (alea_pf2e_text (r, system, "category"), "shield")))
        shield = MAX (shield,
                      alea_pf2e_int (r, system, alea_at (system, "acBonus") ? "acBonus" : "armor"));
      else if (alea_foundry_is_type (*item, "armor") && (alea_flag_at (system, "equipped.inSlot") ||
                                                         alea_flag_at (system, "equipped.value")))
        worn = system;
    }
  wear (character, worn);
  alea_pf2e_add_shield (character->creature, shield);
}

/* Whether a rule's @predicate holds for a weapon with these @options, set apart by blanks. */
static gboolean
holds (const Character *character, JsonNode *item, JsonNode *predicate, const char *options,
       gboolean needs_all)
{
  AleaReading *r = character->reading;

  if (alea_has_object (predicate, ""))
    return alea_at (predicate, "or")
               ? holds (character, item, alea_at (predicate, "or"), options, FALSE)
           : alea_at (predicate, "and")
               ? holds (character, item, alea_at (predicate, "and"), options, TRUE)
               : alea_at (predicate, "not") &&
                     !holds (character, item, alea_at (predicate, "not"), options, TRUE);
  if (!alea_has_array (predicate, ""))
    return alea_is_among (alea_substitute (r, "^weapon:",
                                           alea_pf2e_rule_fill_in (character->actor, item,
                                                                   alea_text_at (r, predicate, "")),
                                           "item:"),
                          options);

  for (JsonNode **each = alea_list_at (r, predicate, ""); *each != NULL; each++)
    if (holds (character, item, *each, options, TRUE) != needs_all)
      return !needs_all;
  return needs_all;
}

/* Of a weapon that a feat singles out, such as one of a fighter's group; or 0. */
static int
get_special_rank (const Character *character, JsonNode *weapon)
{
  AleaReading *r = character->reading;
  const char *options = alea_keep (
      r, "item:category:%s item:group:%s item:base:%s", alea_pf2e_text (r, weapon, "category"),
      alea_pf2e_text (r, weapon, "group"), alea_pf2e_text (r, weapon, "baseItem"));
  int best =
      get_rank (character, alea_keep (r, "weapon-base-%s", alea_pf2e_text (r, weapon, "baseItem")));

  if (alea_holds (r, find_item (character, "deity"), "weapons",
                  alea_pf2e_text (r, weapon, "baseItem")))
    {
      best = MAX (best, get_rank (character, "favoredWeapon"));
      options = alea_keep (r, "%s item:deity-favored", options);
    }
  for (JsonNode **trait = alea_list_at (r, weapon, "traits.value"); *trait != NULL; trait++)
    options = alea_keep (r, "%s item:trait:%s", options, alea_text_at (r, *trait, ""));
  for (JsonNode **item = character->actor->items;
       *item != NULL && alea_reading_spend (r, ALEA_WORK_PER_LOOK); item++)
    for (JsonNode **rule = alea_objects_at (r, alea_foundry_get_system (*item), "rules");
         *rule != NULL; rule++)
      if (alea_text_is (*rule, "key", "MartialProficiency") &&
          holds (character, *item, alea_at (*rule, "definition"), options, TRUE))
        {
          int rank = get_rank (character, alea_text_at (r, *rule, "sameAs"));

          if (alea_at (*rule, "sameAs") == NULL &&
              !alea_pf2e_rule_get_number (character->actor, *item, *rule, "value", &rank))
            rank = 1;
          best = MAX (best, MIN (rank, ALEA_PF2E_LEGENDARY));
        }
  return best;
}

typedef struct
{
  JsonNode *item;
  JsonNode *system;
  /* Where its runes are, which for an unarmed attack is on the handwraps. */
  JsonNode *runes;
  const char *bonus;
} Weapon;

static void
add_weapon_damage (const Character *character, const Weapon *weapon, AleaPower *power, int sides,
                   GPtrArray *parts)
{
  AleaReading *r = character->reading;
  int n_dice = alea_int_at (r, weapon->system, "damage.dice", 1);
  const char *type =
      weapon->system ? alea_text_at (r, weapon->system, "damage.damageType") : "bludgeoning";

  alea_creature_add_damage (
      character->creature, parts,
      alea_sum (r,
                sides > 0
                    ? alea_keep (r, "%dd%d",
                                 n_dice + get_rune (r, weapon->runes, "striking", "strikingRune"),
                                 sides)
                    : alea_digits (r, n_dice),
                weapon->bonus),
      type, ALEA_ROLE_WEAPON);
  for (int i = 0; i < ALEA_PF2E_LEGENDARY; i++)
    {
      const char *rune = alea_pf2e_text (r, weapon->runes,
                                         alea_at (weapon->runes, "runes")
                                             ? alea_keep (r, "runes.property.%d", i)
                                             : alea_keep (r, "propertyRune%d", i + 1));

      if ((type = alea_pf2e_find_rune_damage (alea_squash (r, rune))) != NULL)
        alea_creature_add_damage (character->creature, parts, "1d6", type, ALEA_ROLE_EXTRA);
      else if (*rune != '\0')
        alea_reading_warn (r, _ ("“%s” is not counted in the numbers"), alea_tidy (r, rune, ""));
    }
  if (parts == power->damage && alea_flag_at (weapon->system, "damage.persistent.number"))
    alea_pf2e_actor_add_damage (
        character->actor, power,
        alea_keep (r, alea_flag_at (weapon->system, "damage.persistent.faces") ? "%dd%s" : "%d%s",
                   alea_int_at (r, weapon->system, "damage.persistent.number", 1),
                   alea_text_at (r, weapon->system, "damage.persistent.faces")),
        alea_text_at (r, weapon->system, "damage.persistent.type"), "persistent", ALEA_ROLE_EXTRA);
}

/* A NULL @item is the fist. */
static void
add_weapon (const Character *character, JsonNode *item, JsonNode *handwraps)
{
  AleaReading *r = character->reading;
  JsonNode *system = alea_foundry_get_system (item);
  const char *category = item ? alea_pf2e_text (r, system, "category") : "unarmed";
  Weapon weapon = { item, system,
                    g_str_equal (category, "unarmed") && handwraps ? handwraps : system };
  gboolean is_ranged = alea_pf2e_int (r, system, "range") > 0;
  gboolean is_finesse = item == NULL || alea_pf2e_item_has_trait (r, item, "finesse");
  AleaPower *power = alea_pf2e_actor_start_strike (
      character->actor, item, item ? alea_foundry_get_name (r, item) : _ ("Fist"), is_ranged);
  int special = get_special_rank (character, system);
  int rank = MAX (special, get_rank (character, category));
  int specialization = has_feat (character, "greaterweaponspecialization")
                           ? 2
                           : has_feat (character, "weaponspecialization");
  int two_hand = alea_pf2e_item_get_trait_die (r, item, "two-hand-");
  int count = 0;
  int sides = 0;

  power->attack =
      alea_sum (r,
                is_ranged    ? "@dex"
                : is_finesse ? "max(@str,@dex)"
                             : "@str",
                alea_pf2e_proficiency (
                    r, special > get_rank (character, category)
                           ? alea_character_define_rank (
                                 character->creature,
                                 alea_keep (r, "weapon_%s", alea_squash (r, power->name)),
                                 power->name, rank, "weapons")
                           : alea_pf2e_define_training (character->creature, category, rank)),
                alea_digits (r, MAX (get_rune (r, weapon.runes, "potency", "potencyRune"),
                                     alea_pf2e_int (r, system, "bonus"))));
  weapon.bonus =
      alea_sum (r,
                alea_pf2e_item_has_trait (r, item, "propulsive") ? "min(@str,floor(@str/2))"
                : is_ranged && (!alea_pf2e_item_has_trait (r, item, "thrown") ||
                                alea_pf2e_item_has_trait (r, item, "splash"))
                    ? ""
                : is_finesse && !is_ranged && has_feat (character, "thief") &&
                        !has_feat (character, "thievery")
                    ? "max(@str,@dex)"
                    : "@str",
                alea_digits (r, (rank >= 2 ? rank * specialization : 0) +
                                    alea_pf2e_int (r, system, "bonusDamage")));

  alea_scan_dice (item                                   ? alea_text_at (r, system, "damage.die")
                  : has_feat (character, "powerfulfist") ? "d6"
                                                         : "d4",
                  &count, &sides);
  add_weapon_damage (character, &weapon, power, sides, power->damage);
  if (two_hand > 0)
    add_weapon_damage (character, &weapon, power, two_hand,
                       alea_power_add_variant (power, _ ("2H"), NULL)->damage);
  alea_creature_finish_power (character->creature, power);
}

static void
add_weapons (const Character *character)
{
  AleaReading *r = character->reading;
  JsonNode *handwraps = NULL;

  for (JsonNode **item = character->actor->items; *item != NULL && r->error == NULL; item++)
    if (alea_foundry_is_type (*item, "weapon") &&
        strstr (alea_pf2e_item_get_key (r, *item), "handwraps") != NULL)
      handwraps = alea_foundry_get_system (*item);
  for (JsonNode **item = character->actor->items; *item != NULL && r->error == NULL; item++)
    if (alea_foundry_is_type (*item, "weapon") && alea_foundry_get_system (*item) != handwraps)
      add_weapon (character, *item, handwraps);
  add_weapon (character, NULL, handwraps);
  alea_character_set_number (character->creature, "weapons",
                             MAX (get_rank (character, "simple"), get_rank (character, "martial")));
}

static void
read_spellcasting (const Character *character)
{
  AleaReading *r = character->reading;
  JsonNode *system = character->actor->system;
  const char *ability = alea_pf2e_text (r, find_item (character, "spellcastingEntry"), "ability");
  int n_focus_spells = 0;

  alea_character_set_number (character->creature, "spellcasting",
                             get_rank (character, "spellcasting"));
  if (alea_is_among (ability, "str dex con int wis cha"))
    alea_character_set (character->creature, "spell_mod", alea_keep (r, "@%s", ability));

  for (int rank = 1; rank <= ALEA_PF2E_MAX_SPELL_RANK; rank++)
    {
      const char *sum = "";

      for (JsonNode **item = character->actor->items; *item != NULL; item++)
        if (alea_foundry_is_type (*item, "spellcastingEntry"))
          sum =
              alea_sum (r, sum,
                        alea_digits (r, alea_int_at (r, alea_foundry_get_system (*item),
                                                     alea_keep (r, "slots.slot%d.max", rank), 0)));
      alea_character_set (character->creature, alea_keep (r, "slots_%d", rank), sum);
    }

  for (JsonNode **item = character->actor->items; *item != NULL; item++)
    n_focus_spells += alea_foundry_is_type (*item, "spell") &&
                      alea_pf2e_item_has_trait (r, *item, "focus") &&
                      !alea_pf2e_item_has_trait (r, *item, "cantrip");
  alea_pf2e_set_focus_points (
      character->creature,
      MAX (alea_int_at (r, system, "resources.focus.max", 0), MIN (n_focus_spells, 3)),
      alea_number_at (system, "resources.focus.value"));
}

void
alea_pf2e_actor_read_character (AleaPf2eActor *actor)
{
  AleaReading *r = actor->reading;
  g_autoptr (GHashTable) ranks = g_hash_table_new (g_str_hash, g_str_equal);
  Character character = { actor, r, actor->creature, ranks };
  JsonNode *class_node = find_item (&character, "class");

  alea_character_start (actor->creature, TRUE);
  alea_character_set_number (actor->creature, "level", actor->level);
  if (class_node == NULL)
    alea_reading_warn (r, _ ("The maximum of “%s” could not be worked out"), _ ("Hit points"));
  read_abilities (&character);
  read_training (&character);
  read_checks (&character);
  read_armor (&character);
  add_weapons (&character);
  read_spellcasting (&character);
  alea_character_set_rerolls (actor->creature,
                              alea_number_at (actor->system, "resources.heroPoints.value"));
  alea_character_set (actor->creature, "hp",
                      alea_keep (r, "%d+(%d+@con)*@level",
                                 alea_int_at (r, find_item (&character, "ancestry"), "hp", 0),
                                 alea_int_at (r, class_node, "hp", 0)));
}
