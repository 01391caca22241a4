/* Actions, features and items, but for attacks. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/description.h"
#include "import/dndbeyond.h"
#include "import/stat-block/pattern.h"

#define RAGE_ROUNDS 10
/* Features that are counted in the numbers, or whose dice are for making a character. */
#define SETTLED                                                                                                     \
  "hitpoints proficiencies equipment reliabletalent elvenaccuracy greatweaponfighting martialarts "                 \
  "brutalcritical savageattacks improvedcritical superiorcritical jackofalltrades twoweaponfighting fightingstyle " \
  "size age expertise spellcasting pactmagic abilityscoreimprovement"

const char *
alea_beyond_get_action_type (JsonNode *node)
{
  static const char *const types[] = { "bludgeoning", "piercing", "slashing",  "necrotic", "acid",
                                       "cold",        "fire",     "lightning", "thunder",  "poison",
                                       "psychic",     "radiant",  "force" };
  double id = alea_number_at (node, "damageTypeId");

  return id >= 1 && id <= (int)G_N_ELEMENTS (types) ? alea_name_damage (types[(int)id - 1]) : NULL;
}

const char *
alea_beyond_add_uses (AleaBeyondCharacter *character, const char *name, JsonNode *uses)
{
  AleaReading *r = character->reading;
  const char *ability =
      alea_dnd5e_get_modifier (alea_beyond_get_ability (uses, "statModifierUsesId"));
  const char *max = alea_digits (r, MAX (alea_int_at (r, uses, "maxUses", 0), 0));
  double reset = alea_number_at (uses, "resetType");

  if (uses == NULL)
    return NULL;

  /* The operator 2 multiplies, and any other adds. */
  if (ability != NULL)
    max = alea_keep (r, "max(%s%c%s,1)", max, alea_number_at (uses, "operator") == 2 ? '*' : '+',
                     ability);
  if (alea_flag_at (uses, "useProficiencyBonus"))
    max = alea_number_at (uses, "proficiencyBonusOperator") == 2 ? alea_keep (r, "%s*@prof", max)
                                                                 : alea_sum (r, max, "@prof");
  return alea_character_add_counter (character->creature, name, max,
                                     reset == 1   ? ALEA_REST_SHORT
                                     : reset <= 3 ? ALEA_REST_LONG
                                                  : ALEA_REST_NEVER,
                                     alea_int_at (r, uses, "numberUsed", 0));
}

/* An action of the player's own making has other names for the same fields. */
const char *
alea_beyond_get_action_dice (AleaReading *r, JsonNode *node)
{
  int sides = alea_int_at (r, node, "diceType", 0);

  if (sides > 0)
    return alea_sum (r, alea_keep (r, "%dd%d", alea_int_at (r, node, "diceCount", 1), sides),
                     alea_digits (r, alea_int_at (r, node, "fixedValue", 0)));
  return alea_beyond_get_dice (r, alea_at (node, "dice"));
}

const char *
alea_beyond_get_roll_type (AleaReading *r, JsonNode *modifier)
{
  const char *subtype = alea_text_at (r, modifier, "subType");

  if (alea_is_among (subtype, "hit-points temporary-hit-points"))
    return g_str_equal (subtype, "hit-points") ? "healing" : "temphp";
  if (!alea_text_is (modifier, "type", "damage"))
    return NULL;
  return alea_name_damage (subtype) ? subtype : "";
}

static const char *
get_text (AleaReading *r, JsonNode *node)
{
  const char *snippet = alea_description_at (r, node, "snippet");

  return alea_keep (r, "%s%s%s", snippet, *snippet ? " " : "",
                    alea_description_at (r, node, "description"));
}

/* Actions */

/* What follows the dice, or else comes just before them, says what they are. */
static const char *
guess_type (AleaReading *r, const char *text)
{
  const char *sentence = alea_capture (
      r, "(?:^|\\. )((?:[^.]|\\.\\w)*?(?:\\b\\d*d\\d|\\{\\{scalevalue)(?:[^.]|\\.\\w)*)", text);
  const char *word = sentence ? alea_capture (r, "(?i)\\b(\\w+) damage\\b", sentence) : NULL;

  if (sentence == NULL || alea_match (r, "(?i)\\breduce", sentence, NULL))
    return NULL;
  if (alea_match (r, "(?i)\\btemp(?:orary)? (?:HP|hit points)", sentence, NULL))
    return "temphp";
  if (word != NULL)
    return alea_name_damage (word) ? word : "";
  return alea_match (r, "(?i)\\b(?:HP|hit points?|heals?|regains?)\\b", sentence, NULL) ? "healing"
                                                                                        : NULL;
}

static void
add_action (AleaBeyondCharacter *character, JsonNode *node, gboolean is_custom)
{
  AleaReading *r = character->reading;
  AleaCreature *creature = character->creature;
  const char *name = alea_beyond_get_name (character, node);
  const char *key = alea_squash (r, name);
  const char *text = get_text (r, node);
  const char *uses = alea_beyond_add_uses (character, name, alea_at (node, "limitedUse"));
  const char *save = alea_beyond_get_ability (node, "saveStatId");
  const char *modifier = alea_dnd5e_get_modifier (
      alea_beyond_get_ability (node, is_custom ? "statId" : "abilityModifierStatId"));
  const char *type = alea_beyond_get_action_type (node);
  AleaRider rider = alea_dnd5e_classify_rider (r, key, text);
  const char *dice;
  AleaPower *power;

  alea_creature_mention (creature, name, text);
  if (alea_number_at (node, is_custom ? "rangeId" : "attackTypeRange") > 0 && *save == '\0')
    {
      alea_beyond_add_attack (character, node, uses, is_custom);
      return;
    }
  if (alea_find_by_name (creature->toggles, name) != NULL)
    return;

  power = alea_creature_start_power (creature, name);
  dice = alea_beyond_read_snippet (character, node, text, alea_beyond_get_action_dice (r, node));
  if (*dice != '\0')
    dice = alea_sum (
        r, dice, alea_digits (r, alea_int_at (r, node, "damageBonus", 0)),
        alea_digits (
            r, alea_int_at (r, alea_beyond_find_edit_of (character, ALEA_EDIT_DAMAGE_BONUS, node),
                            "", 0)));
  type = type ? type : guess_type (r, text);

  if (rider != ALEA_NO_RIDER && *dice != '\0')
    {
      AleaOption *toggle = alea_dnd5e_start_rider (creature, name, key, rider);

      alea_creature_add_damage (creature, toggle->damage, dice, type, ALEA_ROLE_EXTRA);
      alea_set_text (&toggle->cost.counter, toggle->once ? uses : NULL);
    }
  else if (type != NULL || *save != '\0' || is_custom)
    alea_creature_add_damage (creature, power->damage, dice, type, ALEA_ROLE_EXTRA);
  /* A d20 in a text is the roll that the feature is about, and not one of its own. */
  else if (!g_str_equal (dice, "1d20"))
    power->roll = dice;

  if (*save != '\0')
    {
      power->save = save;
      power->dc = alea_flag_at (node, "fixedSaveDc")
                      ? alea_digits (r, alea_int_at (r, node, "fixedSaveDc", 0))
                  : modifier                  ? alea_sum (r, "8+@prof", modifier)
                  : character->spell_modifier ? "@spell_dc"
                                              : NULL;
      power->success = power->damage->len > 0 ? alea_dnd5e_read_success (r, text, FALSE) : NULL;
    }
  else
    alea_dnd5e_note_healing (power);
  power->spends = uses;
  alea_creature_finish_power (creature, power);
}

/* Features that the file knows only by name */

static void
add_rage (AleaBeyondCharacter *character, JsonNode *feature)
{
  static const char *const types[] = { "bludgeoning", "piercing", "slashing" };
  AleaReading *r = character->reading;
  const char *name = alea_beyond_get_name (character, feature);
  AleaOption *toggle = alea_creature_add_toggle (character->creature, name);
  const AleaCounter *uses = alea_find_by_name (character->creature->base->counters, name);

  alea_creature_add_damage (
      character->creature, toggle->damage,
      alea_sum (r, alea_digits (r, alea_int_at (r, feature, "levelScale.fixedValue", 0))), NULL,
      ALEA_ROLE_EXTRA);
  for (guint i = 0; i < character->melee->len; i++)
    alea_toggle_keep_to (toggle, ((const AleaPower *)character->melee->pdata[i])->name);
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    g_ptr_array_add (toggle->damage_changes, alea_damage_change_new (alea_name_damage (types[i]),
                                                                     ALEA_DAMAGE_RESISTANT, NULL));
  toggle->ends = ALEA_REST_SHORT;
  alea_dnd5e_add_switch (character->creature, name, toggle,
                         &(AleaCast){ uses ? uses->name : NULL });
}

static void
add_riders (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;
  AleaCreature *creature = character->creature;
  AleaOption *toggle;
  JsonNode *feature;

  if ((feature = alea_beyond_find_feature (character, "sneakattack")) != NULL)
    {
      toggle = alea_dnd5e_start_rider (creature, alea_beyond_get_name (character, feature), "",
                                       ALEA_RIDER_ONCE);
      alea_creature_add_damage (creature, toggle->damage,
                                alea_beyond_get_dice (r, alea_at (feature, "levelScale.dice")),
                                NULL, ALEA_ROLE_EXTRA);
    }
  if ((feature = alea_beyond_find_feature (character, "divinesmite")) != NULL)
    {
      AleaCast cast = alea_dnd5e_choose_slot (creature, &character->casting, 1,
                                              ALEA_CAST_SCALES | ALEA_CAST_BY_TOGGLE);

      toggle = alea_dnd5e_start_rider (creature, alea_beyond_get_name (character, feature), "",
                                       ALEA_RIDER_ONCE);
      alea_set_text (&toggle->cost.counter, cast.spends);
      alea_creature_add_damage (
          creature, toggle->damage,
          alea_dnd5e_scale (creature, "2d8", "1d8",
                            cast.steps ? alea_keep (r, "min(%s,3)", cast.steps) : NULL),
          "radiant", ALEA_ROLE_EXTRA);
    }
  alea_reading_set_subject (r, NULL);
}

/* What its modifiers do is counted, or has a warning of its own. */
static gboolean
has_modifiers (AleaBeyondCharacter *character, JsonNode *definition)
{
  for (guint i = 0;
       i < character->modifiers->len && alea_reading_spend (character->reading, ALEA_WORK_PER_LOOK);
       i++)
    {
      const AleaBeyondModifier *modifier =
          &g_array_index (character->modifiers, AleaBeyondModifier, i);

      if (alea_number_at (modifier->node, "componentId") == alea_number_at (definition, "id") &&
          !g_str_has_suffix (modifier->subtype, "-score") &&
          alea_is_among (modifier->type,
                         "bonus damage advantage disadvantage half-proficiency eldritch-blast"))
        return TRUE;
    }
  return FALSE;
}

static void
mention (AleaBeyondCharacter *character, JsonNode *entity, const char *text)
{
  if (alea_find_dice (text) != NULL || !has_modifiers (character, alea_at (entity, "definition")))
    alea_creature_mention (character->creature, alea_beyond_get_name (character, entity), text);
}

static void
add_feature (AleaBeyondCharacter *character, JsonNode *feature)
{
  AleaReading *r = character->reading;
  const char *name = alea_beyond_get_name (character, feature);
  const char *key = alea_squash (r, name);
  const char *text = get_text (r, alea_at (feature, "definition"));
  const char *dice = alea_beyond_get_dice (r, alea_at (feature, "levelScale.dice"));
  AleaRider rider = alea_dnd5e_classify_rider (r, key, text);

  if (alea_is_among (key, SETTLED) ||
      (g_str_has_prefix (key, "core") && g_str_has_suffix (key, "traits")) ||
      alea_find_by_name (character->creature->toggles, name) != NULL ||
      (g_str_equal (key, "recklessattack") &&
       alea_dnd5e_add_known_toggle (character->creature, name, key) != NULL))
    return;

  if (rider != ALEA_NO_RIDER)
    {
      AleaOption *toggle = alea_dnd5e_start_rider (character->creature, name, key, rider);

      alea_creature_add_damage (character->creature, toggle->damage,
                                alea_beyond_read_snippet (character, NULL, text, dice),
                                guess_type (r, text), ALEA_ROLE_EXTRA);
      alea_reading_set_subject (r, NULL);
    }
  mention (character, feature, alea_keep (r, "%s %s", dice, text));
}

void
alea_beyond_add_features (AleaBeyondCharacter *character)
{
  static const char *const lists[] = { "race.racialTraits", "options.race", "options.class",
                                       "options.feat", "feats" };
  AleaReading *r = character->reading;
  JsonNode *rage = alea_beyond_find_feature (character, "rage");

  add_riders (character);
  for (JsonNode **group = alea_list_at (r, character->node, "actions"); *group != NULL; group++)
    for (JsonNode **node = alea_objects_at (r, *group, ""); *node != NULL && r->error == NULL;
         node++)
      add_action (character, *node, FALSE);
  for (JsonNode **node = alea_objects_at (r, character->node, "customActions");
       *node != NULL && r->error == NULL; node++)
    add_action (character, *node, TRUE);
  alea_beyond_add_unarmed_strike (character);
  if (rage != NULL)
    add_rage (character, rage);

  for (JsonNode **class_node = character->classes; *class_node != NULL; class_node++)
    for (JsonNode **feature = alea_objects_at (r, *class_node, "classFeatures");
         *feature != NULL && r->error == NULL; feature++)
      if (alea_beyond_is_gained (character, *class_node, *feature))
        add_feature (character, *feature);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (JsonNode **feature = alea_objects_at (r, character->node, lists[i]);
         *feature != NULL && r->error == NULL; feature++)
      add_feature (character, *feature);
}

/* Items */

static void
add_consumable (AleaBeyondCharacter *character, JsonNode *item)
{
  AleaReading *r = character->reading;
  AleaPower *power =
      alea_creature_start_power (character->creature, alea_beyond_get_name (character, item));

  for (JsonNode **modifier = alea_objects_at (r, item, "definition.grantedModifiers");
       *modifier != NULL; modifier++)
    {
      const char *type = alea_beyond_get_roll_type (r, *modifier);
      const char *amount = alea_beyond_get_amount (character, *modifier);

      if (type != NULL && alea_find_dice (amount) != NULL)
        alea_creature_add_damage (character->creature, power->damage, amount, type,
                                  ALEA_ROLE_EXTRA);
      else if (alea_is_among (alea_text_at (r, *modifier, "type"),
                              "bonus damage advantage disadvantage resistance"))
        alea_creature_mention (character->creature, power->name,
                               alea_find_dice (amount) ? amount : NULL);
    }
  alea_dnd5e_note_healing (power);
  alea_creature_finish_power (character->creature, power);
}

void
alea_beyond_add_items (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;

  for (JsonNode **item = character->inventory; *item != NULL && r->error == NULL; item++)
    {
      JsonNode *definition = alea_at (*item, "definition");

      if (alea_flag_at (definition, "isConsumable") ||
          alea_text_is (definition, "filterType", "Potion"))
        add_consumable (character, *item);
      for (JsonNode **modifier = alea_objects_at (r, definition, "grantedModifiers");
           *modifier != NULL; modifier++)
        alea_creature_mention (character->creature, alea_beyond_get_name (character, *item),
                               alea_beyond_get_dice (r, alea_at (*modifier, "dice")));
      mention (character, *item, get_text (r, definition));
    }
}
