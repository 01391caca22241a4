#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "import/dndbeyond.h"
#include "import/reading.h"

static gboolean
have_same_id (JsonNode *a, const char *a_path, JsonNode *b, const char *b_path)
{
  return alea_number_at (a, a_path) == alea_number_at (b, b_path);
}

const char *
alea_beyond_get_ability (JsonNode *node, const char *path)
{
  double id = alea_number_at (node, path);

  return id >= 1 && id <= ALEA_N_ABILITIES ? alea_abilities[(int)id - 1].name : "";
}

static JsonNode *
find_edit (AleaBeyondCharacter *character, AleaBeyondEdit edit, double id, double type)
{
  for (JsonNode **node = character->edits;
       *node != NULL && alea_reading_spend (character->reading, ALEA_WORK_PER_LOOK); node++)
    if (alea_number_at (*node, "typeId") == (int)edit && alea_number_at (*node, "valueId") == id &&
        !islessgreater (alea_number_at (*node, "valueTypeId"), type))
      return alea_at (*node, "value");
  return NULL;
}

JsonNode *
alea_beyond_find_edit (AleaBeyondCharacter *character, AleaBeyondEdit edit, int id)
{
  return find_edit (character, edit, id, (double)NAN);
}

JsonNode *
alea_beyond_find_edit_of (AleaBeyondCharacter *character, AleaBeyondEdit edit, JsonNode *entity)
{
  return find_edit (character, edit, alea_number_at (entity, "id"),
                    alea_number_at (entity, "entityTypeId"));
}

gboolean
alea_beyond_is_gained (AleaBeyondCharacter *character, JsonNode *class_node, JsonNode *feature)
{
  for (JsonNode **optional =
           alea_objects_at (character->reading, character->node, "optionalClassFeatures");
       *optional != NULL; optional++)
    if (have_same_id (*optional, "affectedClassFeatureId", feature, "definition.id"))
      return FALSE;
  return !(alea_number_at (feature, "definition.requiredLevel") >
           alea_number_at (class_node, "level"));
}

static gboolean
is_named (AleaReading *r, JsonNode *feature, const char *names)
{
  return alea_is_among (alea_squash (r, alea_text_at (r, feature, "definition.name")), names);
}

JsonNode *
alea_beyond_find_feature (AleaBeyondCharacter *character, const char *names)
{
  static const char *const lists[] = { "race.racialTraits", "options.class", "options.feat",
                                       "feats" };
  AleaReading *r = character->reading;

  for (JsonNode **class_node = character->classes; *class_node != NULL; class_node++)
    for (JsonNode **feature = alea_objects_at (r, *class_node, "classFeatures"); *feature != NULL;
         feature++)
      if (is_named (r, *feature, names) && alea_beyond_is_gained (character, *class_node, *feature))
        return *feature;

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (JsonNode **feature = alea_objects_at (r, character->node, lists[i]); *feature != NULL;
         feature++)
      if (is_named (r, *feature, names))
        return *feature;
  return NULL;
}

/* Also finds the modifier's class. A second class does not give its starting proficiencies. */
static gboolean
is_given_by_class (AleaBeyondCharacter *character, AleaBeyondModifier *modifier)
{
  AleaReading *r = character->reading;

  for (JsonNode **class_node = character->classes; *class_node != NULL; class_node++)
    for (JsonNode **feature = alea_objects_at (r, *class_node, "classFeatures"); *feature != NULL;
         feature++)
      if (have_same_id (*feature, "definition.id", modifier->node, "componentId"))
        {
          gboolean is_starting_only =
              alea_number_at (modifier->node, "availableToMulticlass") == 0 ||
              (g_str_equal (modifier->type, "proficiency") &&
               g_str_has_suffix (modifier->subtype, "-saving-throws") &&
               !(alea_number_at (*feature, "definition.requiredLevel") > 1));

          modifier->class_node = *class_node;
          return alea_beyond_is_gained (character, *class_node, *feature) &&
                 (!is_starting_only || character->classes[1] == NULL ||
                  alea_flag_at (*class_node, "isStartingClass"));
        }
  return TRUE;
}

/* A weapon's own magic and damage are read with the weapon. */
static gboolean
is_given_by_item (AleaBeyondCharacter *character, const AleaBeyondModifier *modifier)
{
  for (JsonNode **item = character->inventory;
       *item != NULL && alea_reading_spend (character->reading, ALEA_WORK_PER_LOOK); item++)
    {
      gboolean needs_attunement = alea_flag_at (*item, "definition.canAttune") ||
                                  alea_flag_at (modifier->node, "requiresAttunement");

      if (!have_same_id (*item, "definition.id", modifier->node, "componentId") ||
          islessgreater (alea_number_at (*item, "definition.entityTypeId"),
                         alea_number_at (modifier->node, "componentTypeId")))
        continue;
      if (g_str_equal (modifier->subtype, "magic") ||
          ((alea_text_is (*item, "definition.filterType", "Weapon") ||
            alea_at (*item, "definition.weaponBehaviors.0") != NULL) &&
           alea_is_among (modifier->type, "damage replace-weapon-ability")))
        return FALSE;
      if (alea_flag_at (*item, "equipped") && !alea_flag_at (*item, "definition.isConsumable") &&
          (!needs_attunement || alea_flag_at (*item, "isAttuned")))
        return TRUE;
    }
  return FALSE;
}

void
alea_beyond_list_modifiers (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;
  JsonNode *all = alea_at (character->node, "modifiers");
  JsonNode *rage = alea_beyond_find_feature (character, "rage");

  for (const char **group = alea_keys_at (r, character->node, "modifiers"); *group != NULL; group++)
    for (JsonNode **node = alea_objects_at (r, all, *group); *node != NULL && r->error == NULL;
         node++)
      {
        AleaBeyondModifier modifier = {
          alea_text_at (r, *node, "type"),
          alea_tidy (r, alea_text_at (r, *node, "subType"), ""),
          alea_tidy (r, alea_text_at (r, *node, "restriction"), ""),
          *node,
        };

        /* These hold only while it lasts, which the file does not always say. */
        if (rage != NULL && have_same_id (rage, "definition.id", *node, "componentId"))
          {
            modifier.restriction = "Rage";
            modifier.is_used = !g_str_equal (modifier.type, "advantage");
          }
        if ((!g_str_equal (*group, "class") || is_given_by_class (character, &modifier)) &&
            (!g_str_equal (*group, "item") || is_given_by_item (character, &modifier)))
          g_array_append_val (character->modifiers, modifier);
      }
}

static gboolean
use (AleaBeyondCharacter *character, AleaBeyondModifier *modifier, const char *type,
     const char *subtypes)
{
  gboolean matches = alea_reading_spend (character->reading, 1) &&
                     g_str_equal (modifier->type, type) && *modifier->restriction == '\0' &&
                     alea_is_among (modifier->subtype, subtypes);

  modifier->is_used |= matches;
  return matches;
}

gboolean
alea_beyond_has (AleaBeyondCharacter *character, const char *type, const char *subtypes)
{
  gboolean has = FALSE;

  for (guint i = 0; i < character->modifiers->len; i++)
    has |= use (character, &g_array_index (character->modifiers, AleaBeyondModifier, i), type,
                subtypes);
  return has;
}

const char *
alea_beyond_get_dice (AleaReading *r, JsonNode *dice)
{
  int count = alea_int_at (r, dice, "diceCount", 0);
  int sides = alea_int_at (r, dice, "diceValue", 0);
  const char *rest =
      count > 0 ? NULL : alea_scan_dice (alea_text_at (r, dice, "diceString"), &count, &sides);
  const char *bonus = alea_digits (r, alea_int_at (r, dice, "fixedValue", 0));

  /* Some give the text alone. */
  if (rest != NULL && *rest != '\0' && rest[strspn (rest, "0123456789+- ")] == '\0')
    return alea_keep (r, "%dd%d%s", count, sides, rest);
  return alea_sum (r, count > 0 && sides > 0 ? alea_keep (r, "%dd%d", count, sides) : "", bonus);
}

static const char *
count_attuned (AleaBeyondCharacter *character)
{
  int count = 0;

  for (JsonNode **item = character->inventory;
       *item != NULL && alea_reading_spend (character->reading, ALEA_WORK_PER_LOOK); item++)
    count += alea_flag_at (*item, "isAttuned");
  return alea_digits (character->reading, count);
}

const char *
alea_beyond_get_amount (AleaBeyondCharacter *character, JsonNode *modifier)
{
  AleaReading *r = character->reading;
  const char *dice =
      alea_beyond_get_dice (r, alea_at (modifier, alea_at (modifier, "dice") ? "dice" : "die"));
  const char *ability = alea_dnd5e_get_modifier (alea_beyond_get_ability (modifier, "statId"));
  const char *sum = *dice
                        ? dice
                        : alea_digits (r, alea_int_at (r, modifier, "value",
                                                       alea_int_at (r, modifier, "fixedValue", 0)));

  /* A paladin's aura is at least +1. */
  if (ability != NULL)
    sum = alea_sum (r, sum,
                    alea_text_is (modifier, "subType", "saving-throws")
                        ? alea_keep (r, "max(%s,1)", ability)
                        : ability);
  for (JsonNode **kind = alea_list_at (r, modifier, "bonusTypes"); *kind != NULL; kind++)
    sum = alea_sum (r, sum,
                    alea_number_at (*kind, "") == 1   ? "@prof"
                    : alea_number_at (*kind, "") == 2 ? count_attuned (character)
                                                      : "");
  return sum;
}

const char *
alea_beyond_sum (AleaBeyondCharacter *character, const char *type, const char *subtypes)
{
  const char *sum = "";

  for (guint i = 0; i < character->modifiers->len; i++)
    {
      AleaBeyondModifier *modifier = &g_array_index (character->modifiers, AleaBeyondModifier, i);

      if (use (character, modifier, type, subtypes))
        sum =
            alea_sum (character->reading, sum, alea_beyond_get_amount (character, modifier->node));
    }
  return sum;
}

static gboolean
concerns_rolls (const AleaBeyondModifier *modifier)
{
  static const char *const words[] = { "attack",      "damage",       "saving-throws", "checks",
                                       "initiative",  "-score",       "proficiency",   "healing",
                                       "armor-class", "spell-save-dc" };

  /* There are too many types to list, but each is a slug. */
  if (modifier->type[strspn (modifier->type, "abcdefghijklmnopqrstuvwxyz-")] != '\0' ||
      alea_is_among (modifier->type, "damage advantage disadvantage") ||
      (alea_is_among (modifier->type, "resistance immunity vulnerability") &&
       alea_name_damage (modifier->subtype) != NULL))
    return TRUE;
  if (!alea_is_among (
          modifier->type,
          "bonus half-proficiency half-proficiency-round-up twice-proficiency stacking-bonus") &&
      (*modifier->restriction == '\0' || !alea_is_among (modifier->type, "proficiency expertise")))
    return FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (strstr (modifier->subtype, words[i]) != NULL)
      return TRUE;
  for (gsize i = 0; i < ALEA_N_DND5E_SKILLS; i++)
    {
      g_autofree char *slug = g_strdelimit (g_strdup (alea_dnd5e_skills[i].name), "_", '-');

      if (g_str_equal (slug, modifier->subtype))
        return TRUE;
    }
  return FALSE;
}

static const char *
find_name (AleaReading *r, JsonNode *holder, const char *path, JsonNode *modifier)
{
  for (JsonNode **node = alea_objects_at (r, holder, path);
       *node != NULL && alea_reading_spend (r, ALEA_WORK_PER_LOOK); node++)
    if (have_same_id (*node, "definition.id", modifier, "componentId") &&
        !islessgreater (alea_number_at (*node, "definition.entityTypeId"),
                        alea_number_at (modifier, "componentTypeId")))
      return alea_tidy (r, alea_text_at (r, *node, "definition.name"), NULL);
  return NULL;
}

/* The feature or the item that gives it, or NULL. */
static const char *
name_giver (AleaBeyondCharacter *character, const AleaBeyondModifier *modifier)
{
  static const char *const lists[] = { "race.racialTraits", "feats",        "options.class",
                                       "options.race",      "options.feat", "inventory" };
  const char *name =
      find_name (character->reading, modifier->class_node, "classFeatures", modifier->node);

  for (gsize i = 0; i < G_N_ELEMENTS (lists) && name == NULL; i++)
    name = find_name (character->reading, character->node, lists[i], modifier->node);
  return name;
}

static const char *
spell_out (AleaReading *r, JsonNode *modifier, const char *field, const char *slug)
{
  g_autofree char *words = g_strdelimit (g_strdup (slug), "-", ' ');

  return alea_tidy (r, alea_text_at (r, modifier, field), alea_tidy (r, words, ""));
}

static const char *
describe (AleaBeyondCharacter *character, const AleaBeyondModifier *modifier)
{
  AleaReading *r = character->reading;
  const char *what = spell_out (r, modifier->node, "friendlySubtypeName", modifier->subtype);
  const char *amount = alea_beyond_get_amount (character, modifier->node);
  int number;

  if (alea_character_compute (character->creature, amount, &number))
    amount = alea_digits (r, number);
  if (g_str_equal (modifier->type, "advantage"))
    /* Translators: %s is a kind of roll, in English. */
    return alea_keep (r, _ ("Advantage on %s"), what);
  if (g_str_equal (modifier->type, "disadvantage"))
    return alea_keep (r, _ ("Disadvantage on %s"), what);
  if (alea_is_among (modifier->type, "bonus stacking-bonus damage") && *amount != '\0')
    return alea_keep (r, "%s%s %s", *amount == '-' ? "" : "+", amount, what);
  return alea_keep (r, "%s, %s", spell_out (r, modifier->node, "friendlyTypeName", modifier->type),
                    what);
}

void
alea_beyond_warn_of_unused (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;

  for (guint i = 0; i < character->modifiers->len; i++)
    {
      const AleaBeyondModifier *modifier =
          &g_array_index (character->modifiers, AleaBeyondModifier, i);

      if (modifier->is_used || !concerns_rolls (modifier))
        continue;
      alea_reading_set_subject (r, name_giver (character, modifier));
      alea_reading_warn (r, _ ("“%s” is not counted in the numbers"),
                         alea_keep (r, *modifier->restriction ? "%s (%s)" : "%s%s",
                                    describe (character, modifier), modifier->restriction));
    }
  alea_reading_set_subject (r, NULL);
}
