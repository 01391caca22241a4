#include "import/dndbeyond.h"

#include <glib/gi18n-lib.h>

#include "import/description.h"
#include "import/reading.h"

/* The kind of entry in "higherLevelDefinitions" that gives more dice. */
#define MORE_DICE 15
#define MAX_INTERVAL 2
#define MAX_REMARK_IN_NAME 24

/* A fighter or a rogue has the table of slots too, but casts only by a subclass. */
static JsonNode *
get_casting_definition (JsonNode *class_node)
{
  if (alea_flag_at (class_node, "definition.canCastSpells"))
    return alea_at (class_node, "definition");
  return alea_flag_at (class_node, "subclassDefinition.canCastSpells")
             ? alea_at (class_node, "subclassDefinition")
             : NULL;
}

static const char *
get_class_modifier (JsonNode *class_node)
{
  const char *ability = alea_beyond_get_ability (class_node, "definition.spellCastingAbilityId");

  return alea_dnd5e_get_modifier (
      *ability ? ability
               : alea_beyond_get_ability (class_node, "subclassDefinition.spellCastingAbilityId"));
}

static gboolean
is_warlock (JsonNode *class_node)
{
  return alea_text_is (class_node, "definition.name", "Warlock");
}

/* Of slots of @level, or of any if that is 0. */
static int
count_used (AleaBeyondCharacter *character, const char *list, int level)
{
  int used = 0;

  for (JsonNode **slots = alea_objects_at (character->reading, character->node, list);
       *slots != NULL; slots++)
    if (level == 0 || alea_number_at (*slots, "level") == level)
      used = MAX (used, alea_int_at (character->reading, *slots, "used", 0));
  return used;
}

static void
add_slots (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;
  JsonNode *table = NULL;
  guint n_casters = 0;
  int caster_level = 0;

  for (JsonNode **class_node = character->classes; *class_node != NULL; class_node++)
    {
      JsonNode *game = alea_at (*class_node, "definition.spellRules");
      int divisor = MAX (alea_int_at (r, game, "multiClassSpellSlotDivisor", 1), 1);
      int level = alea_int_at (r, *class_node, "level", 0);

      if (get_casting_definition (*class_node) == NULL)
        continue;
      if (character->spell_modifier == NULL)
        character->spell_modifier = get_class_modifier (*class_node);
      if (is_warlock (*class_node))
        {
          alea_dnd5e_add_pact_slots (
              character->creature, &character->casting, alea_dnd5e_get_pact_level (level),
              alea_dnd5e_count_pact_slots (level), count_used (character, "pactMagic", 0));
          continue;
        }

      caster_level +=
          (level + (alea_number_at (game, "multiClassSpellSlotRounding") == 2 ? divisor - 1 : 0)) /
          divisor;
      table = alea_at (game, alea_keep (r, "levelSpellSlots.%d", level));
      n_casters++;
    }

  for (int level = 1; level <= ALEA_MAX_SPELL_LEVEL; level++)
    alea_dnd5e_add_slots (character->creature, &character->casting, level,
                          n_casters == 1 && table
                              ? alea_int_at (r, table, alea_digits (r, level - 1), 0)
                              : alea_dnd5e_count_slots (caster_level, level),
                          count_used (character, "spellSlots", level));
}

/* One spell */

typedef struct
{
  AleaBeyondCharacter *character;
  AleaReading *reading;
  JsonNode *node;
  JsonNode *definition;
  JsonNode *class_node;
  const char *name;
  const char *key;
  const char *text;
  const char *modifier;
  int level;
  /* The modifiers that are damage or healing. */
  GPtrArray *rolls;
} Spell;

/* What is added for every *@interval levels of slot, or to a cantrip for each step; or "". */
static const char *
read_step (const Spell *spell, JsonNode *roll, int *interval)
{
  AleaReading *r = spell->reading;
  JsonNode *first = alea_at (roll, "atHigherLevels.higherLevelDefinitions.0");
  int more =
      alea_int_at (r, first, "dice.diceCount", 0) - alea_int_at (r, roll, "die.diceCount", 0);

  *interval = 1;
  if (alea_number_at (first, "typeId") != MORE_DICE)
    return "";
  if (spell->level <= 0)
    return more > 0 ? alea_keep (r, "%dd%d", more, alea_int_at (r, first, "dice.diceValue", 0))
                    : "";
  if (alea_at (roll, "atHigherLevels.higherLevelDefinitions.1") == NULL &&
      (*interval = alea_int_at (r, first, "level", 0)) >= 1 && *interval <= MAX_INTERVAL)
    return alea_beyond_get_dice (r, alea_at (first, "dice"));

  *interval = 1;
  alea_reading_warn (r, _ ("What a higher slot adds was left out"));
  return "";
}

static AleaCast
read_cost (const Spell *spell, AleaCastFlags flags)
{
  AleaBeyondCharacter *character = spell->character;
  int raised = alea_int_at (spell->reading, spell->node, "castAtLevel", 0) - spell->level;
  int interval;

  if (spell->level <= 0)
    return (AleaCast){ .steps = ALEA_CANTRIP_STEPS };
  if (alea_number_at (spell->node, "usesSpellSlot") == 0 ||
      (raised > 0 && !alea_flag_at (spell->node, "usesSpellSlot")))
    return (AleaCast){ alea_beyond_add_uses (character, spell->name,
                                             alea_at (spell->node, "limitedUse")),
                       raised > 0 ? alea_digits (spell->reading, raised) : NULL };

  for (guint i = 0; i < spell->rolls->len; i++)
    flags |= *read_step (spell, spell->rolls->pdata[i], &interval) ? ALEA_CAST_SCALES : 0;
  return alea_dnd5e_choose_slot (character->creature, &character->casting, spell->level,
                                 flags | (is_warlock (spell->class_node) ? ALEA_CAST_PACT : 0));
}

static void
add_roll (const Spell *spell, JsonNode *roll, const AleaCast *cast, GPtrArray *parts)
{
  AleaReading *r = spell->reading;
  int interval;
  const char *step = read_step (spell, roll, &interval);
  AleaDamage damage = {
    .formula = (char *)alea_sum (
        r, alea_beyond_get_dice (r, alea_at (roll, "die")),
        spell->modifier && alea_flag_at (roll, "usePrimaryStat") ? spell->modifier : "",
        g_str_equal (spell->key, "eldritchblast")
            ? alea_beyond_sum (spell->character, "eldritch-blast", "bonus-damage")
            : ""),
    .type = (char *)alea_beyond_get_roll_type (r, roll),
    .role = ALEA_ROLE_EXTRA,
  };

  alea_dnd5e_add_scaled (spell->character->creature, parts, &damage, step, interval, cast);
}

static const char *
get_remark (const Spell *spell, JsonNode *roll)
{
  return alea_tidy (spell->reading, alea_text_at (spell->reading, roll, "restriction"), "");
}

static gboolean
heals (const Spell *spell, JsonNode *roll)
{
  return alea_is_among (alea_beyond_get_roll_type (spell->reading, roll), "healing temphp");
}

/* The same dice again in another type are one of several to choose from. Of two without a remark,
 * both are rolled. */
static gboolean
is_alternative (const Spell *spell, JsonNode *first, JsonNode *roll)
{
  AleaReading *r = spell->reading;

  return heals (spell, first) == heals (spell, roll) &&
         !alea_text_is (first, "subType", alea_text_at (r, roll, "subType")) &&
         g_str_equal (alea_beyond_get_dice (r, alea_at (first, "die")),
                      alea_beyond_get_dice (r, alea_at (roll, "die"))) &&
         (spell->rolls->len > 2 || *get_remark (spell, first) != '\0' ||
          *get_remark (spell, roll) != '\0');
}

/* Toggles */

static void
read_duration (const Spell *spell, AleaOption *toggle)
{
  JsonNode *duration = alea_at (spell->definition, "duration");
  double rounds = alea_number_at (duration, "durationInterval") *
                  (alea_text_is (duration, "durationUnit", "Minute")
                       ? ALEA_ROUNDS_PER_MINUTE
                       : alea_text_is (duration, "durationUnit", "Round"));

  toggle->needs_concentration |= alea_flag_at (spell->definition, "concentration");
  if (rounds >= 1 && rounds <= ALEA_MAX_COUNTED_ROUNDS)
    toggle->rounds = (int)rounds;
  if (toggle->rounds == 0)
    toggle->ends = ALEA_REST_LONG;
}

static void
add_rider (const Spell *spell, AleaRider rider)
{
  AleaCreature *creature = spell->character->creature;
  AleaOption *toggle = alea_dnd5e_start_rider (creature, spell->name, spell->key, rider);
  AleaCast cast = read_cost (spell, ALEA_CAST_BY_TOGGLE);

  add_roll (spell, spell->rolls->pdata[0], &cast, toggle->damage);
  alea_set_text (&toggle->note, get_remark (spell, spell->rolls->pdata[0]));
  if (rider != ALEA_RIDER_LASTING)
    {
      alea_set_text (&toggle->cost.counter, cast.spends);
      return;
    }
  read_duration (spell, toggle);
  alea_dnd5e_add_switch (creature, spell->name, toggle, &cast);
}

/* A cantrip that is cast with a weapon's attack adds to the hit only from level 5. */
static void
add_blade (const Spell *spell)
{
  AleaCreature *creature = spell->character->creature;
  const char *type = g_str_equal (spell->key, "boomingblade")      ? "thunder"
                     : g_str_equal (spell->key, "greenflameblade") ? "fire"
                                                                   : NULL;
  const char *step = "1d8";
  int n_steps = 0;
  int interval;

  for (guint i = spell->rolls->len; i > 0; i--)
    if (!alea_flag_at (spell->rolls->pdata[i - 1], "die.diceCount"))
      {
        type = alea_beyond_get_roll_type (spell->reading, spell->rolls->pdata[i - 1]);
        step = read_step (spell, g_ptr_array_steal_index (spell->rolls, i - 1), &interval);
      }
  if (type != NULL && alea_character_compute (creature, ALEA_CANTRIP_STEPS, &n_steps) &&
      n_steps > 0)
    alea_creature_add_damage (
        creature,
        alea_dnd5e_start_rider (creature, spell->name, spell->key, ALEA_RIDER_ONCE)->damage,
        alea_dnd5e_scale (creature, "", step, ALEA_CANTRIP_STEPS), type, ALEA_ROLE_EXTRA);
}

static guint
get_kinds (const char *subtype)
{
  return g_str_has_suffix (subtype, "-attacks")    ? 1U << ALEA_KIND_ATTACK
         : g_str_equal (subtype, "saving-throws")  ? 1U << ALEA_KIND_SAVE
         : g_str_equal (subtype, "ability-checks") ? 1U << ALEA_KIND_CHECK
                                                   : 0;
}

/* FALSE if the modifier bears on rolls in a way that the toggle cannot. */
static gboolean
add_bonus (const Spell *spell, JsonNode *modifier, AleaOption *toggle)
{
  AleaReading *r = spell->reading;
  const char *type = alea_text_at (r, modifier, "type");
  const char *subtype = alea_text_at (r, modifier, "subType");
  const char *amount = alea_sum (r, alea_beyond_get_amount (spell->character, modifier));
  const AleaStat *stat = alea_character_find_stat (spell->character->creature, subtype);
  guint kinds = stat ? 1U << ALEA_KIND_CHECK : get_kinds (subtype);

  if (!g_str_equal (type, "bonus"))
    return !alea_is_among (type, "advantage disadvantage resistance") &&
           (alea_find_dice (amount) == NULL || alea_beyond_get_roll_type (r, modifier) != NULL);
  if (g_str_equal (subtype, "armor-class"))
    alea_set_text (&toggle->defense, amount);
  else if (kinds != 0 && (toggle->check == NULL || g_str_equal (toggle->check, amount)))
    {
      alea_set_text (&toggle->check, amount);
      toggle->applies_to |= kinds;
      if (stat != NULL)
        alea_toggle_keep_to (toggle, stat->name);
    }
  else
    return kinds == 0 && !g_str_equal (subtype, "magic") &&
           (alea_find_dice (amount) == NULL || alea_beyond_get_roll_type (r, modifier) != NULL);
  return TRUE;
}

static void
add_buff (const Spell *spell)
{
  AleaReading *r = spell->reading;
  AleaCreature *creature = spell->character->creature;
  AleaOption *toggle = alea_creature_start_toggle (creature, spell->name, 0);
  gboolean is_whole = TRUE;
  AleaCast cast;

  for (JsonNode **modifier = alea_objects_at (r, spell->definition, "modifiers"); *modifier != NULL;
       modifier++)
    is_whole &= add_bonus (spell, *modifier, toggle);
  if (!is_whole && alea_toggle_changes_anything (toggle))
    alea_reading_warn (r, _ ("Its effect does only part of what it does"));
  else if (!is_whole)
    alea_creature_mention (creature, spell->name, NULL);
  if (!alea_toggle_changes_anything (toggle) &&
      (toggle = alea_dnd5e_add_known_toggle (creature, spell->name, spell->key)) == NULL)
    return;

  read_duration (spell, toggle);
  cast = read_cost (spell, 0);
  if (spell->rolls->len == 0)
    alea_dnd5e_add_switch (creature, spell->name, toggle, &cast);
}

/* Buttons */

static void
set_save (const Spell *spell, AleaPower *power, gboolean has_damage)
{
  AleaReading *r = spell->reading;

  if (!alea_flag_at (spell->definition, "requiresSavingThrow"))
    return;

  power->save = alea_beyond_get_ability (spell->definition, "saveDcAbilityId");
  power->dc = alea_flag_at (spell->node, "overrideSaveDc")
                  ? alea_digits (r, alea_int_at (r, spell->node, "overrideSaveDc", 0))
              : spell->modifier == NULL ? NULL
              : spell->modifier == spell->character->spell_modifier
                  ? "@spell_dc"
                  : alea_sum (r, "8+@prof", spell->modifier);
  if (has_damage)
    power->success =
        alea_dnd5e_read_success (r, spell->text, spell->level <= 0 || power->attack != NULL);
}

static void
set_attack (const Spell *spell, AleaPower *power)
{
  AleaReading *r = spell->reading;
  const char *modifier = spell->modifier ? spell->modifier : "@spell_mod";

  if (spell->modifier == NULL)
    alea_reading_warn (
        r, _ ("The file does not say which ability it is cast with, so the best was taken"));
  power->attack = alea_sum (
      r, modifier, "@prof",
      alea_beyond_sum (
          spell->character, "bonus",
          alea_keep (r, "spell-attacks %s-spell-attacks",
                     alea_squash (r, alea_text_at (r, spell->class_node, "definition.name")))));
  if (spell->character->has_elven_accuracy)
    alea_dnd5e_apply_accuracy (power, modifier);
}

/* Damage that comes later or at times is part of the same casting, and costs nothing more. */
static void
add_second_roll (const Spell *spell, JsonNode *roll, const AleaCast *cast)
{
  AleaReading *r = spell->reading;
  const char *remark = get_remark (spell, roll);
  const char *type = alea_name_damage (alea_beyond_get_roll_type (r, roll));
  AleaPower *power = alea_creature_add_power (
      spell->character->creature,
      alea_keep (r, "%s (%s)", spell->name,
                 *remark && g_utf8_strlen (remark, -1) <= MAX_REMARK_IN_NAME ? remark
                 : type                                                      ? type
                        : alea_beyond_get_dice (r, alea_at (roll, "die"))));

  power->level = cast->level;
  add_roll (spell, roll, cast, power->damage);
  alea_creature_add_note (spell->character->creature, power, remark);
  alea_dnd5e_note_healing (power);
  if (!heals (spell, roll))
    set_save (spell, power, TRUE);
}

static void
add_button (const Spell *spell, gboolean is_attack)
{
  AleaCreature *creature = spell->character->creature;
  AleaPower *power = alea_creature_start_power (creature, spell->name);
  JsonNode *first = spell->rolls->len > 0 ? spell->rolls->pdata[0] : NULL;
  const char *remark = get_remark (spell, first);
  int n_beams = MAX (alea_dnd5e_count_beams (spell->reading, spell->key, spell->text),
                     alea_dnd5e_count_beams (spell->reading, "", remark));
  AleaCast cast = read_cost (spell, n_beams > 0 ? ALEA_CAST_SCALES : 0);
  gboolean has_save = alea_flag_at (spell->definition, "requiresSavingThrow");

  power->is_spell = TRUE;
  alea_dnd5e_pay (power, &cast);
  if (is_attack)
    set_attack (spell, power);
  alea_creature_add_note (creature, power, remark);

  for (guint i = 0; i < spell->rolls->len && spell->reading->error == NULL; i++)
    {
      JsonNode *roll = spell->rolls->pdata[i];
      const char *type = alea_name_damage (alea_beyond_get_roll_type (spell->reading, roll));

      if (i > 0 && is_alternative (spell, first, roll) && type != NULL)
        add_roll (spell, roll, &cast, alea_power_add_variant (power, type, NULL)->damage);
      else if (i > 0 && is_attack && has_save && !heals (spell, roll) &&
               power->save_damage->len == 0)
        add_roll (spell, roll, &cast, power->save_damage);
      else if (i == 0 ||
               (g_str_equal (remark, get_remark (spell, roll)) &&
                heals (spell, first) == heals (spell, roll) &&
                !alea_text_is (first, "subType", alea_text_at (spell->reading, roll, "subType"))))
        add_roll (spell, roll, &cast, power->damage);
      else
        add_second_roll (spell, roll, &cast);
    }

  alea_dnd5e_set_beams (creature, power, n_beams, &cast);
  alea_dnd5e_note_healing (power);
  if (!power->heals && !power->is_temporary)
    set_save (spell, power, (is_attack ? power->save_damage : power->damage)->len > 0);
  alea_creature_finish_power (creature, power);
}

static void
add_spell (AleaBeyondCharacter *character, JsonNode *node, JsonNode *class_node)
{
  AleaReading *r = character->reading;
  JsonNode *definition = alea_at (node, "definition");
  const char *own =
      alea_dnd5e_get_modifier (alea_beyond_get_ability (node, "spellCastingAbilityId"));
  g_autoptr (GPtrArray) rolls = g_ptr_array_new ();
  Spell spell = {
    character,
    r,
    node,
    definition,
    class_node,
    .name = alea_beyond_get_name (character, node),
    .key = alea_squash (r, alea_text_at (r, definition, "name")),
    .text = alea_description_at (r, definition, "description"),
    .modifier = own          ? own
                : class_node ? get_class_modifier (class_node)
                             : character->spell_modifier,
    .level = alea_int_at (r, definition, "level", 0),
    .rolls = rolls,
  };
  gboolean is_with_weapon = alea_flag_at (definition, "asPartOfWeaponAttack");
  gboolean is_blade = is_with_weapon && spell.level <= 0;
  gboolean is_attack = !is_blade && (alea_flag_at (definition, "requiresAttackRoll") ||
                                     (is_with_weapon && alea_flag_at (definition, "attackType")));
  gboolean has_save = alea_flag_at (definition, "requiresSavingThrow");
  AleaRider rider =
      alea_dnd5e_classify_rider (r, spell.key, is_attack || is_blade ? "" : spell.text);

  alea_reading_set_subject (r, spell.name);
  for (JsonNode **modifier = alea_objects_at (r, definition, "modifiers"); *modifier != NULL;
       modifier++)
    if (alea_beyond_get_roll_type (r, *modifier) != NULL &&
        (alea_flag_at (*modifier, "die.diceCount") ||
         (is_blade && alea_at (*modifier, "atHigherLevels.higherLevelDefinitions.0"))))
      g_ptr_array_add (rolls, *modifier);

  if (is_blade)
    add_blade (&spell);
  if (rider != ALEA_NO_RIDER && rolls->len > 0)
    {
      add_rider (&spell, rider);
      for (guint i = 1; i < rolls->len; i++)
        if (!is_alternative (&spell, rolls->pdata[0], rolls->pdata[i]))
          add_second_roll (&spell, rolls->pdata[i], &(AleaCast){ 0 });
    }
  else
    {
      if (!is_attack && !has_save && !is_blade)
        add_buff (&spell);
      if (rolls->len > 0 || is_attack || has_save)
        add_button (&spell, is_attack);
    }
  alea_reading_set_subject (r, NULL);
  alea_creature_mention (character->creature, spell.name,
                         is_with_weapon && !alea_find_dice (spell.text) ? NULL : spell.text);
}

static JsonNode *
find_class (AleaBeyondCharacter *character, JsonNode *list)
{
  for (JsonNode **class_node = character->classes;
       *class_node != NULL && alea_reading_spend (character->reading, ALEA_WORK_PER_LOOK);
       class_node++)
    if (alea_number_at (*class_node, "id") == alea_number_at (list, "characterClassId"))
      return *class_node;
  return NULL;
}

void
alea_beyond_add_spells (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;

  add_slots (character);
  if (character->spell_modifier != NULL)
    alea_dnd5e_set_spell_dc (
        character->creature, character->spell_modifier,
        alea_beyond_sum (character, "bonus",
                         alea_keep (r, "spell-save-dc %s-spell-save-dc",
                                    alea_squash (r, alea_text_at (r, character->classes[0],
                                                                  "definition.name")))));

  for (JsonNode **list = alea_objects_at (r, character->node, "classSpells"); *list != NULL; list++)
    for (JsonNode **spell = alea_objects_at (r, *list, "spells");
         *spell != NULL && r->error == NULL; spell++)
      add_spell (character, *spell, find_class (character, *list));
  for (JsonNode **list = alea_list_at (r, character->node, "spells"); *list != NULL; list++)
    for (JsonNode **spell = alea_objects_at (r, *list, ""); *spell != NULL && r->error == NULL;
         spell++)
      add_spell (character, *spell, NULL);
}
