#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "import/description.h"
#include "import/dndbeyond.h"
#include "import/reading.h"

#define BEST_OF_BOTH "max(@str,@dex)"
#define RANGED 2
/* Of the levels of proficiency, which count from 1 for none. */
#define PROFICIENT 3
#define SPELL_ACTION 2
#define UNARMED_SUBTYPE 3
/* As the site calls it, like every other name in the file. */
#define UNARMED_STRIKE "Unarmed Strike"

const char *
alea_beyond_get_name (AleaBeyondCharacter *character, JsonNode *entity)
{
  AleaReading *r = character->reading;
  const char *own =
      alea_text_at (r, entity, alea_at (entity, "definition") ? "definition.name" : "name");

  return alea_tidy (
      r, alea_text_at (r, alea_beyond_find_edit_of (character, ALEA_EDIT_NAME, entity), ""),
      alea_tidy (r, own, _ ("Unnamed")));
}

static const char *
edit_of (AleaBeyondCharacter *character, AleaBeyondEdit edit, JsonNode *entity)
{
  return alea_digits (
      character->reading,
      alea_int_at (character->reading, alea_beyond_find_edit_of (character, edit, entity), "", 0));
}

static void
set_attack (AleaBeyondCharacter *character, AleaPower *power, JsonNode *entity,
            const char *modifier, const char *bonus)
{
  gboolean is_overridden =
      !isnan (alea_number_at (alea_beyond_find_edit_of (character, ALEA_EDIT_TO_HIT, entity), ""));

  power->attack = alea_sum (
      character->reading, is_overridden ? "" : bonus,
      edit_of (character, is_overridden ? ALEA_EDIT_TO_HIT : ALEA_EDIT_TO_HIT_BONUS, entity));
  if (character->has_elven_accuracy)
    alea_dnd5e_apply_accuracy (power, modifier);
  if (!power->is_spell && strstr (modifier, "@str") != NULL)
    g_ptr_array_add (character->melee, power);
}

/* "Crossbow, Light" is "crossbow-light". */
static const char *
make_slug (AleaReading *r, const char *name)
{
  g_autoptr (GString) slug = g_string_new (NULL);

  for (name = alea_tidy (r, name, ""); *name != '\0'; name++)
    if (g_ascii_isalnum (*name))
      g_string_append_c (slug, g_ascii_tolower (*name));
    else if (*name == ' ')
      g_string_append_c (slug, '-');
  return alea_keep (r, "%s", slug->str);
}

/* The character's features, looked up once for all attacks. */
typedef struct
{
  /* "" for one who is no monk. */
  const char *martial_arts;
  int crit_range;
  int critical_dice;
  /* What Great Weapon Fighting does to dice, or NULL. */
  const char *great_weapon_rule;
} Style;

static Style
read_style (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;
  JsonNode *brutal = alea_beyond_find_feature (character, "brutalcritical");
  double brutal_level = alea_number_at (brutal, "levelScale.level");
  JsonNode *great =
      alea_beyond_find_feature (character, "greatweaponfighting fightingstylegreatweaponfighting");
  gboolean is_feat = FALSE;

  /* It became a feat in 2024. */
  for (JsonNode **feat = alea_objects_at (r, character->node, "feats"); *feat != NULL; feat++)
    is_feat |= *feat == great;

  return (Style){
    .martial_arts = alea_beyond_get_dice (
        r, alea_at (alea_beyond_find_feature (character, "martialarts"), "levelScale.dice")),
    .crit_range = alea_beyond_find_feature (character, "superiorcritical") ? 18
                  : alea_beyond_find_feature (character, "improvedcritical")
                      ? 19
                      : ALEA_DEFAULT_CRIT_RANGE,
    .critical_dice = (alea_beyond_find_feature (character, "savageattacks") != NULL) +
                     (brutal != NULL) + (brutal_level >= 13) + (brutal_level >= 17),
    .great_weapon_rule =
        great ? alea_dnd5e_get_great_weapon_rule (
                    alea_description_at (r, great, "definition.description"), is_feat)
              : NULL,
  };
}

static const char *
choose_larger_dice (const char *dice, const char *other)
{
  int count = 0;
  int sides = 0;
  int other_count = 0;
  int other_sides = 0;

  alea_scan_dice (dice, &count, &sides);
  alea_scan_dice (other, &other_count, &other_sides);
  return other_count * (other_sides + 1) > count * (sides + 1) ? other : dice;
}

/* Weapons */

typedef struct
{
  JsonNode *item;
  /* The item's own, or the weapon that it can be used as. */
  JsonNode *definition;
  const char *name;
  const Style *style;
  gboolean is_ranged;
  gboolean is_monks;
  const char *modifier;
  const char *magic;
  /* The modifiers' subtypes that take this weapon in. */
  const char *subtypes;
  GPtrArray *extra_damage;
} Weapon;

static JsonNode *
find_property (AleaReading *r, const Weapon *weapon, const char *name)
{
  for (JsonNode **property = alea_objects_at (r, weapon->definition, "properties");
       *property != NULL; property++)
    if (alea_text_is (*property, "name", name))
      return *property;
  return NULL;
}

/* Damage that it deals only at times, as while it burns. */
static void
add_weapon_toggle (AleaBeyondCharacter *character, const Weapon *weapon, JsonNode *modifier,
                   const char *restriction)
{
  AleaOption *toggle = alea_creature_add_toggle (character->creature, weapon->name);

  alea_creature_add_damage (
      character->creature, toggle->damage, alea_beyond_get_amount (character, modifier),
      alea_name_damage (alea_text_at (character->reading, modifier, "subType")), ALEA_ROLE_EXTRA);
  alea_toggle_keep_to (toggle, weapon->name);
  toggle->note = g_strdup (restriction);
}

static void
read_granted (AleaBeyondCharacter *character, Weapon *weapon)
{
  AleaReading *r = character->reading;

  for (JsonNode **node = alea_objects_at (r, weapon->item, "definition.grantedModifiers");
       *node != NULL; node++)
    {
      const char *type = alea_name_damage (alea_text_at (r, *node, "subType"));
      const char *restriction = alea_tidy (r, alea_text_at (r, *node, "restriction"), NULL);
      const char *ability = alea_dnd5e_get_modifier (alea_beyond_get_ability (*node, "statId"));
      gboolean is_magic =
          alea_text_is (*node, "type", "bonus") && alea_text_is (*node, "subType", "magic");

      if (alea_text_is (*node, "type", "replace-weapon-ability") && ability != NULL)
        weapon->modifier = alea_keep (r, "max(%s,%s)", weapon->modifier, ability);
      else if (!is_magic && !alea_text_is (*node, "type", "damage"))
        continue;
      else if (!alea_flag_at (weapon->item, "isAttuned") &&
               (alea_flag_at (*node, "requiresAttunement") ||
                alea_flag_at (weapon->item, "definition.canAttune")))
        alea_reading_warn (
            r, _ ("Its magic bonus was left out, as it is not attuned or not marked as magical"));
      else if (restriction != NULL && !is_magic)
        add_weapon_toggle (character, weapon, *node, restriction);
      else if (restriction != NULL)
        alea_reading_warn (
            r, _ ("“%s” is not counted in the numbers"),
            alea_keep (r, "%s, %s", alea_beyond_get_amount (character, *node), restriction));
      else if (is_magic)
        weapon->magic = alea_sum (r, weapon->magic, alea_beyond_get_amount (character, *node));
      else
        alea_creature_add_damage (character->creature, weapon->extra_damage,
                                  alea_beyond_get_amount (character, *node), type, ALEA_ROLE_EXTRA);
    }
}

static void
add_weapon_damage (AleaBeyondCharacter *character, const Weapon *weapon, const char *dice,
                   gboolean is_one_handed, GPtrArray *parts)
{
  AleaReading *r = character->reading;
  const char *type =
      alea_name_damage (alea_squash (r, alea_text_at (r, weapon->definition, "damageType")));
  const char *dueling = is_one_handed && !weapon->is_ranged
                            ? alea_beyond_sum (character, "damage", "one-handed-melee-attacks")
                            : "";
  gboolean is_off_hand =
      alea_flag_at (alea_beyond_find_edit_of (character, ALEA_EDIT_OFF_HAND, weapon->item), "");
  const char *modifier = weapon->modifier;

  if (is_off_hand && !alea_beyond_has (character, "ignore", "offhand-modifier-restrictions") &&
      alea_beyond_find_feature (character, "twoweaponfighting") == NULL)
    modifier = alea_keep (r, "min(%s,0)", modifier);
  if (*dueling != '\0' && !is_off_hand)
    alea_reading_warn (r, _ ("“%s” is counted in every roll"), "Dueling");

  alea_creature_add_damage (
      character->creature, parts,
      alea_sum (
          r,
          alea_dnd5e_modify_dice (
              r, weapon->is_monks ? choose_larger_dice (dice, weapon->style->martial_arts) : dice,
              is_one_handed || weapon->is_ranged ? NULL : weapon->style->great_weapon_rule),
          modifier, weapon->magic, is_off_hand ? "" : dueling,
          alea_beyond_sum (character, "damage", weapon->subtypes),
          edit_of (character, ALEA_EDIT_DAMAGE_BONUS, weapon->item)),
      type, ALEA_ROLE_WEAPON);
  alea_creature_copy_damage (character->creature, weapon->extra_damage, parts);
  alea_dnd5e_add_critical_dice (character->creature, parts,
                                weapon->is_ranged ? 0 : weapon->style->critical_dice);
}

static gboolean
is_proficient (AleaBeyondCharacter *character, const Weapon *weapon, const char *slug)
{
  double category = alea_number_at (weapon->definition, "categoryId");
  const char *group = category == 1   ? "simple-weapons"
                      : category == 2 ? "martial-weapons"
                                      : "firearms";
  const char *comma = strchr (slug, '-');
  JsonNode *edited = alea_at (weapon->definition, "baseItemId")
                         ? alea_beyond_find_edit (character, ALEA_EDIT_WEAPON_PROFICIENCY,
                                                  alea_int_at (character->reading,
                                                               weapon->definition, "baseItemId", 0))
                         : NULL;

  if (edited != NULL)
    return alea_number_at (edited, "") >= PROFICIENT;

  /* Newer books call the "crossbow-light" a "light-crossbow". */
  return alea_beyond_has (character, "proficiency",
                          alea_keep (character->reading, "%s %s %s-%.*s", group, slug,
                                     comma ? comma + 1 : "", comma ? (int)(comma - slug) : 0,
                                     slug)) ||
         alea_flag_at (alea_beyond_find_edit_of (character, ALEA_EDIT_PACT_WEAPON, weapon->item),
                       "");
}

static void
add_weapon (AleaBeyondCharacter *character, JsonNode *item, JsonNode *definition,
            const Style *style)
{
  AleaReading *r = character->reading;
  g_autoptr (GPtrArray) extra_damage =
      g_ptr_array_new_with_free_func ((GDestroyNotify)alea_damage_free);
  Weapon weapon = { item,  definition,  alea_beyond_get_name (character, item),
                    style, .magic = "", .extra_damage = extra_damage };
  AleaPower *power = alea_creature_start_power (character->creature, weapon.name);
  const char *slug = make_slug (r, alea_text_at (r, weapon.definition, "type"));
  const char *dice = alea_sum (r, alea_beyond_get_dice (r, alea_at (weapon.definition, "damage")));
  const char *two_handed =
      alea_tidy (r, alea_text_at (r, find_property (r, &weapon, "Versatile"), "notes"), "");
  int count;
  int sides;

  weapon.is_ranged = alea_number_at (weapon.definition, "attackType") == RANGED;
  weapon.is_monks =
      *style->martial_arts != '\0' && alea_flag_at (weapon.definition, "isMonkWeapon");
  weapon.modifier = weapon.is_monks || find_property (r, &weapon, "Finesse") ? BEST_OF_BOTH
                    : weapon.is_ranged                                       ? "@dex"
                                                                             : "@str";
  weapon.subtypes = alea_keep (r, "weapon-attacks %s-attacks %s-weapon-attacks %s %s-attacks",
                               weapon.is_ranged ? "ranged" : "melee",
                               weapon.is_ranged ? "ranged" : "melee", slug, slug);
  if (alea_flag_at (alea_beyond_find_edit_of (character, ALEA_EDIT_HEX_WEAPON, item), "") ||
      (alea_flag_at (alea_beyond_find_edit_of (character, ALEA_EDIT_PACT_WEAPON, item), "") &&
       alea_beyond_find_feature (character, "hexwarrior")))
    weapon.modifier = alea_keep (r, "max(%s,@cha)", weapon.modifier);
  if (weapon.is_monks)
    alea_reading_warn (r, _ ("“%s” is counted in every roll"), "Martial Arts");
  read_granted (character, &weapon);

  set_attack (character, power, item, weapon.modifier,
              alea_sum (r, weapon.modifier, is_proficient (character, &weapon, slug) ? "@prof" : "",
                        weapon.magic, alea_beyond_sum (character, "bonus", weapon.subtypes)));
  power->crit_range = style->crit_range;

  if (*dice == '\0')
    dice = alea_sum (r, alea_digits (r, alea_int_at (r, weapon.definition, "fixedDamage", 0)));
  if (*dice == '\0')
    alea_reading_warn (r, _ ("The file gives no dice for its damage"));
  else
    add_weapon_damage (character, &weapon, dice, find_property (r, &weapon, "Two-Handed") == NULL,
                       power->damage);
  if (*dice != '\0' && g_strcmp0 (alea_scan_dice (two_handed, &count, &sides), "") == 0)
    add_weapon_damage (character, &weapon, two_handed, FALSE,
                       alea_power_add_variant (power, _ ("2H"), NULL)->damage);
  alea_creature_finish_power (character->creature, power);
}

void
alea_beyond_add_weapons (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;
  Style style = read_style (character);

  /* What is in hand comes first. */
  for (int is_equipped = TRUE; is_equipped >= FALSE; is_equipped--)
    for (JsonNode **item = character->inventory; *item != NULL && r->error == NULL; item++)
      {
        if (alea_flag_at (*item, "equipped") != is_equipped ||
            alea_text_is (*item, "definition.type", "Ammunition"))
          continue;
        if (alea_text_is (*item, "definition.filterType", "Weapon"))
          add_weapon (character, *item, alea_at (*item, "definition"), &style);
        else if (alea_at (*item, "definition.weaponBehaviors.0") != NULL)
          add_weapon (character, *item, alea_at (*item, "definition.weaponBehaviors.0"), &style);
      }
}

/* Actions */

static const char *
get_subtypes (JsonNode *action)
{
  return alea_number_at (action, "attackSubtype") == UNARMED_SUBTYPE ? "unarmed-attacks"
         : alea_number_at (action, "actionType") == SPELL_ACTION     ? "spell-attacks"
                                                                     : "";
}

void
alea_beyond_add_attack (AleaBeyondCharacter *character, JsonNode *node, const char *uses,
                        gboolean is_custom)
{
  AleaReading *r = character->reading;
  Style style = read_style (character);
  AleaPower *power =
      alea_creature_start_power (character->creature, alea_beyond_get_name (character, node));
  const char *modifier = alea_dnd5e_get_modifier (
      alea_beyond_get_ability (node, is_custom ? "statId" : "abilityModifierStatId"));
  gboolean is_martial = alea_flag_at (node, "isMartialArts") && *style.martial_arts != '\0';
  const char *dice = choose_larger_dice (alea_beyond_get_action_dice (r, node),
                                         is_martial ? style.martial_arts : "");

  power->is_spell = alea_number_at (node, "actionType") == SPELL_ACTION;
  if (modifier == NULL || is_martial)
    modifier = is_martial                                           ? BEST_OF_BOTH
               : is_custom                                          ? ""
               : alea_number_at (node, "attackTypeRange") == RANGED ? "@dex"
                                                                    : "@str";
  set_attack (character, power, node, modifier,
              !isnan (alea_number_at (node, "fixedToHit"))
                  ? alea_digits (r, alea_int_at (r, node, "fixedToHit", 0))
                  : alea_sum (r, modifier, alea_flag_at (node, "isProficient") ? "@prof" : "",
                              alea_digits (r, alea_int_at (r, node, "toHitBonus", 0)),
                              alea_beyond_sum (character, "bonus", get_subtypes (node))));
  power->crit_range = power->is_spell ? 0 : style.crit_range;
  power->spends = uses;

  if (*dice == '\0')
    dice =
        alea_sum (r, alea_digits (r, alea_int_at (r, node, is_custom ? "fixedValue" : "value", 0)));
  if (*dice != '\0')
    alea_creature_add_damage (character->creature, power->damage,
                              alea_sum (r, dice, power->is_spell ? "" : modifier,
                                        alea_digits (r, alea_int_at (r, node, "damageBonus", 0)),
                                        alea_beyond_sum (character, "damage", get_subtypes (node)),
                                        edit_of (character, ALEA_EDIT_DAMAGE_BONUS, node)),
                              alea_beyond_get_action_type (node), ALEA_ROLE_WEAPON);
  alea_creature_finish_power (character->creature, power);
}

void
alea_beyond_add_unarmed_strike (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;
  Style style = read_style (character);
  const char *modifier = *style.martial_arts ? BEST_OF_BOTH : "@str";
  AleaPower *power;

  for (guint i = 0; i < character->creature->powers->len; i++)
    if (g_str_equal (((AleaPower *)character->creature->powers->pdata[i])->name, UNARMED_STRIKE))
      return;

  power = alea_creature_add_power (character->creature, UNARMED_STRIKE);
  set_attack (
      character, power, NULL, modifier,
      alea_sum (r, modifier, "@prof", alea_beyond_sum (character, "bonus", "unarmed-attacks")));
  power->crit_range = style.crit_range;
  alea_creature_add_damage (character->creature, power->damage,
                            alea_sum (r, *style.martial_arts ? style.martial_arts : "1", modifier,
                                      alea_beyond_sum (character, "damage", "unarmed-attacks")),
                            "bludgeoning", ALEA_ROLE_WEAPON);
}
