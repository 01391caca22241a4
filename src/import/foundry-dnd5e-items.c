#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "import/foundry-dnd5e.h"
#include "import/foundry.h"
#include "import/stat-block/multiattack.h"

#define KNOWN_TYPES                                                                                \
  "weapon spell feat equipment consumable tool class subclass race background loot backpack container facility"

typedef struct
{
  AleaDnd5eActor *actor;
  JsonNode *node;
  JsonNode *system;
  const char *name;
  const char *key;
  const char *text;
  gboolean is_spell;
  gboolean is_weapon;
  /* The least face of a d6 that recharges it, or 0. */
  int recharge;
} Item;

static gboolean
has_property (const Item *item, const char *property)
{
  return alea_dnd5e_item_has_property (item->actor, item->node, property);
}

static gboolean
is_proficient (const Item *item)
{
  AleaDnd5eActor *actor = item->actor;
  AleaReading *r = actor->reading;
  const char *category = alea_dnd5e_item_get_category (actor, item->node);
  const char *base = alea_text_at (
      r, item->system, alea_at (item->system, "type.baseItem") ? "type.baseItem" : "baseItem");
  const char *group = g_str_has_prefix (category, "simple")    ? "sim"
                      : g_str_has_prefix (category, "martial") ? "mar"
                                                               : "";

  if (!isnan (alea_number_at (item->system, "proficient")))
    return alea_flag_at (item->system, "proficient");
  if (alea_foundry_is_type (item->node, "consumable") || g_str_equal (category, "improv"))
    return actor->is_npc || g_str_equal (category, "scroll") ||
           alea_flag_at (actor->flags, "tavernBrawlerFeat");
  return !alea_foundry_is_type (item->node, "weapon") || actor->is_npc ||
         g_str_equal (category, "natural") ||
         (*group && alea_holds (r, actor->system, "traits.weaponProf.value", group)) ||
         (*base && alea_holds (r, actor->system, "traits.weaponProf.value", base));
}

static const char *
read_magic (const Item *item)
{
  const char *bonus =
      alea_sum (item->actor->reading,
                alea_foundry_bonus_at (&item->actor->scope, item->system, "magicalBonus"));

  if (*bonus == '\0' ||
      (has_property (item, "mgc") && !alea_dnd5e_item_lacks_attunement (item->node)))
    return bonus;

  alea_reading_warn (
      item->actor->reading,
      _ ("Its magic bonus was left out, as it is not attuned or not marked as magical"));
  return "";
}

static void
read_attack (const Item *item, const AleaDnd5eRoll *roll, const char *magic, AleaPower *power)
{
  AleaDnd5eActor *actor = item->actor;
  AleaReading *r = actor->reading;
  const char *to_hit = alea_foundry_bonus (&actor->scope, roll->to_hit);
  const char *flag = item->is_weapon  ? "weaponCriticalThreshold"
                     : item->is_spell ? "spellCriticalThreshold"
                                      : NULL;
  int thresholds[] = { roll->threshold, flag ? alea_int_at (r, actor->flags, flag, 0) : 0 };

  power->attack =
      roll->is_flat
          ? to_hit
          : alea_sum (r, roll->modifier, is_proficient (item) ? "@prof" : "", magic, to_hit,
                      alea_foundry_bonus (&actor->scope,
                                          alea_dnd5e_roll_get_bonus (actor, roll, "attack")));
  power->crit_range = ALEA_DEFAULT_CRIT_RANGE;
  for (gsize i = 0; i < G_N_ELEMENTS (thresholds); i++)
    if (thresholds[i] > 0)
      power->crit_range = MIN (power->crit_range, thresholds[i]);
  if (alea_flag_at (actor->flags, "elvenAccuracy"))
    alea_dnd5e_apply_accuracy (power, roll->modifier);
  if (g_str_equal (roll->mode, "mwak"))
    g_ptr_array_add (actor->melee, power);

  if (g_str_equal (roll->modifier, "@dex") && has_property (item, "thr") &&
      !has_property (item, "fin") && *alea_text_at (r, item->system, "ability") == '\0')
    alea_reading_warn (
        r,
        _ ("It uses Dexterity, as in Foundry VTT; by the rules a thrown melee weapon uses Strength"));
}

/* What it costs */

static int
read_recharge (AleaReading *r, JsonNode *system)
{
  for (JsonNode **recovery = alea_objects_at (
           r, alea_has_array (system, "uses.recovery") ? system : NULL, "uses.recovery");
       *recovery != NULL; recovery++)
    if (alea_text_is (*recovery, "period", "recharge"))
      return alea_int_at (r, *recovery, "formula", 6);
  return alea_int_at (r, system, "recharge.value", 0);
}

/* Only what a rest brings back is worth counting. */
static const char *
add_uses (const Item *item)
{
  AleaReading *r = item->actor->reading;
  JsonNode *uses = alea_at (item->system, "uses");
  const char *period = alea_text_at (r, uses, "per");
  const char *max;
  int count = 0;

  if (item->recharge > 0)
    return alea_character_add_recharge (item->actor->creature, item->name, item->recharge);

  /* Before dnd5e 4, "recovery" was a formula. */
  for (JsonNode **recovery =
           alea_objects_at (r, alea_has_array (uses, "recovery") ? uses : NULL, "recovery");
       *recovery != NULL; recovery++)
    if (alea_foundry_is_type (*recovery, "recoverAll") && !g_str_equal (period, "sr"))
      period = alea_text_at (r, *recovery, "period");
  if (!alea_is_among (period, "sr lr day dawn dusk"))
    return NULL;

  max = alea_foundry_translate (&item->actor->scope, alea_text_at (r, uses, "max"));
  alea_character_compute (item->actor->creature, max, &count);
  return alea_character_add_counter (
      item->actor->creature, item->name, max,
      g_str_equal (period, "sr") ? ALEA_REST_SHORT : ALEA_REST_LONG,
      alea_int_at (r, uses, "spent", count - alea_int_at (r, uses, "value", count)));
}

/* Also tells the actor what that makes of the item's level. @roll may be NULL. */
static AleaCast
read_cost (const Item *item, const AleaDnd5eRoll *roll, AleaCastFlags flags)
{
  AleaDnd5eActor *actor = item->actor;
  AleaReading *r = actor->reading;
  const char *method = alea_text_at (
      r, item->system, alea_at (item->system, "method") ? "method" : "preparation.mode");
  int level = alea_int_at (r, item->system, "level", 0);
  int caster_level = alea_dnd5e_actor_get_npc_caster_level (actor);
  gboolean spends_use = roll ? roll->spends_use : !item->is_spell;
  AleaCast cast = { spends_use && (!item->is_weapon || item->recharge > 0) ? add_uses (item)
                                                                           : NULL };

  if (item->is_spell && level <= 0)
    cast.steps =
        caster_level > 0 ? alea_digits (r, MIN ((caster_level + 1) / 6, 3)) : ALEA_CANTRIP_STEPS;
  else if (item->is_spell && cast.spends == NULL && !alea_is_among (method, "atwill innate ritual"))
    {
      cast = alea_dnd5e_choose_slot (
          actor->creature, &actor->casting, level,
          flags | (g_str_equal (method, "pact") ? ALEA_CAST_PACT : 0) |
              (roll && alea_dnd5e_roll_scales (roll) ? ALEA_CAST_SCALES : 0));
      cast.spends = roll == NULL || roll->spends_slot ? cast.spends : NULL;
    }

  actor->steps = cast.steps;
  actor->spell_level = !item->is_spell           ? NULL
                       : level > 0 && cast.steps ? alea_keep (r, "(%d+%s)", level, cast.steps)
                                                 : alea_digits (r, level);
  return cast;
}

/* Toggles */

static void
read_duration (const Item *item, AleaOption *toggle)
{
  AleaReading *r = item->actor->reading;
  const char *units = alea_text_at (r, item->system, "duration.units");
  double rounds = alea_number_at (item->system, "duration.value") *
                  (g_str_equal (units, "minute") ? ALEA_ROUNDS_PER_MINUTE
                                                 : alea_is_among (units, "round turn"));

  toggle->needs_concentration |= has_property (item, "concentration") ||
                                 alea_flag_at (item->system, "components.concentration");
  if (toggle->rounds == 0 && rounds >= 1 && rounds <= ALEA_MAX_COUNTED_ROUNDS)
    toggle->rounds = (int)rounds;
  if (toggle->rounds == 0 && item->is_spell)
    toggle->ends = ALEA_REST_LONG;
}

static void
add_rider (const Item *item, const AleaDnd5eRoll *roll, const char *name, AleaRider rider)
{
  AleaCreature *creature = item->actor->creature;
  AleaOption *toggle = alea_dnd5e_start_rider (creature, name, item->key, rider);
  AleaDnd5eDamageOptions options = { read_cost (item, roll, ALEA_CAST_BY_TOGGLE), "", "" };

  alea_dnd5e_roll_add_damage (item->actor, roll, &options, toggle->damage);
  if (rider == ALEA_RIDER_LASTING)
    {
      read_duration (item, toggle);
      /* What marks the target is an activity of its own, and the one that takes the slot. */
      if (options.cast.spends == NULL)
        options.cast = read_cost (item, NULL, 0);
      alea_dnd5e_add_switch (creature, name, toggle, &options.cast);
    }
  else
    alea_set_text (&toggle->cost.counter, options.cast.spends);
}

/* Those of something that attacks or calls for a save are mostly what it does to its target. */
static AleaOption *
add_effects (const Item *item, const GArray *rolls)
{
  AleaDnd5eActor *actor = item->actor;
  guint first = actor->creature->toggles->len;
  AleaOption *toggle;
  AleaCast cast;

  for (guint i = 0; i < rolls->len && !item->is_weapon; i++)
    if (g_array_index (rolls, AleaDnd5eRoll, i).is_attack ||
        *g_array_index (rolls, AleaDnd5eRoll, i).save != '\0')
      {
        alea_dnd5e_actor_add_toggles (actor, item->node, TRUE);
        alea_reading_set_subject (actor->reading, item->name);
        return NULL;
      }

  actor->modifier = item->is_spell ? alea_dnd5e_actor_get_spell_modifier (actor, item->node) : NULL;
  if ((toggle = alea_dnd5e_actor_add_toggles (actor, item->node, item->is_weapon)) == NULL &&
      !item->is_weapon && !alea_foundry_is_type (item->node, "equipment"))
    toggle = alea_dnd5e_add_known_toggle (actor->creature, item->name, item->key);
  alea_reading_set_subject (actor->reading, item->name);
  if (toggle == NULL)
    return NULL;

  for (guint i = first; i < actor->creature->toggles->len; i++)
    read_duration (item, actor->creature->toggles->pdata[i]);
  /* Several that each needed concentration would end each other. */
  for (guint i = first; i < actor->creature->toggles->len; i++)
    ((AleaOption *)actor->creature->toggles->pdata[i])->needs_concentration &=
        actor->creature->toggles->pdata[i] == toggle;
  cast = read_cost (item, NULL, 0);
  alea_dnd5e_add_switch (actor->creature, item->name, toggle, &cast);
  return toggle;
}

/* Buttons */

static void
read_save (const Item *item, const AleaDnd5eRoll *roll, AleaPower *power)
{
  AleaDnd5eActor *actor = item->actor;

  /* A save that changes nothing about the damage is for something else, such as ending it. */
  if (*roll->save == '\0' || (g_str_equal (roll->success, "full") && power->damage->len > 0))
    return;

  power->save = roll->save;
  power->dc = roll->save_dc;
  if (roll->is_attack)
    alea_dnd5e_actor_add_damage (actor, power->save_damage, roll->other, NULL, ALEA_ROLE_EXTRA);
  if ((roll->is_attack ? power->save_damage : power->damage)->len > 0)
    power->success =
        *roll->success
            ? roll->success
            : alea_dnd5e_read_success (actor->reading, item->text,
                                       item->is_spell && !alea_flag_at (item->system, "level"));
}

static void
add_other_roll (const Item *item, const AleaDnd5eRoll *roll, const char *name)
{
  AleaDnd5eActor *actor = item->actor;
  /* Translators: %s is a spell or an item that has a second roll. */
  AleaPower *power = alea_creature_start_power (
      actor->creature, alea_keep (actor->reading, _ ("%s (other roll)"), name));

  power->roll = alea_foundry_translate (&actor->scope, roll->other);
  alea_creature_finish_power (actor->creature, power);
}

static void
add_button (const Item *item, const AleaDnd5eRoll *roll, const char *name, gboolean is_main)
{
  AleaDnd5eActor *actor = item->actor;
  AleaPower *power = alea_creature_start_power (actor->creature, name);
  int n_beams = item->is_spell && is_main
                    ? alea_dnd5e_count_beams (actor->reading, item->key, item->text)
                    : 0;
  const char *rule = g_str_equal (roll->mode, "mwak") ? actor->great_weapon_rule : NULL;
  AleaDnd5eDamageOptions options = { read_cost (item, roll, n_beams > 0 ? ALEA_CAST_SCALES : 0), "",
                                     item->is_weapon && roll->is_attack ? read_magic (item) : "",
                                     has_property (item, "two") ? rule : NULL };
  gboolean is_only_other = roll->parts->len == 0 && !roll->is_attack && *roll->save == '\0';

  power->is_spell = !item->is_weapon && !(roll->is_attack && roll->mode[1] == 'w');
  alea_dnd5e_pay (power, &options.cast);
  if (roll->is_attack)
    read_attack (item, roll, options.magic, power);
  for (guint i = 0; i < roll->parts->len; i++)
    power->is_foundry |= alea_foundry_needs_dialect (
        &actor->scope, g_array_index (roll->parts, AleaDnd5ePart, i).text);
  power->is_foundry |= is_only_other && alea_foundry_needs_dialect (&actor->scope, roll->other);
  if ((actor->scope.keeps_dialect = power->is_foundry))
    options.dice_rule = rule = NULL;
  alea_dnd5e_roll_add_damage (actor, roll, &options, power->damage);
  alea_dnd5e_set_beams (actor->creature, power, n_beams, &options.cast);
  power->heals = g_str_equal (roll->mode, "heal") && power->damage->len > 0;
  alea_dnd5e_note_healing (power);

  if (item->is_weapon && roll->is_attack && roll->parts->len == 0)
    alea_reading_warn (actor->reading, _ ("The file gives no dice for its damage"));
  options.first = roll->versatile;
  options.dice_rule = rule;
  if (*roll->versatile != '\0' && power->damage->len > 0)
    alea_dnd5e_roll_add_damage (
        actor, roll, &options,
        alea_power_add_variant (
            power,
            item->is_weapon ? _ ("2H")
                            /* Translators: short for "alternative damage", on a small button. */
                            : _ ("Alt"),
            NULL)
            ->damage);
  if (is_only_other)
    power->roll = alea_foundry_translate (&actor->scope, roll->other);
  actor->scope.keeps_dialect = FALSE;
  read_save (item, roll, power);
  alea_creature_finish_power (actor->creature, power);

  if (!is_only_other && power->save_damage->len == 0 &&
      alea_foundry_has_dice (&actor->scope, roll->other))
    add_other_roll (item, roll, name);
}

static gboolean
is_worth_a_button (const Item *item, const AleaDnd5eRoll *roll)
{
  gboolean has_dice = alea_dnd5e_roll_has_dice (item->actor, roll) ||
                      alea_foundry_has_dice (&item->actor->scope, roll->other);

  /* A torch or an arrow is an attack too, to Foundry. */
  if (alea_foundry_is_type (item->node, "consumable"))
    return has_dice &&
           !g_str_equal (alea_dnd5e_item_get_category (item->actor, item->node), "ammo");
  return has_dice || roll->is_attack || *roll->save != '\0';
}

/* What its effects do is counted, or has a warning of its own. */
static void
mention (const Item *item, const GArray *rolls)
{
  AleaDnd5eActor *actor = item->actor;
  const char *text = item->text;

  for (guint i = 0; i < rolls->len; i++)
    for (guint j = 0; j < g_array_index (rolls, AleaDnd5eRoll, i).parts->len; j++)
      text = alea_keep (
          actor->reading, "%s %s",
          g_array_index (g_array_index (rolls, AleaDnd5eRoll, i).parts, AleaDnd5ePart, j).text,
          text);
  if (alea_find_dice (text) == NULL && alea_flag_at (item->node, "effects.0.transfer") &&
      alea_at (item->node, "effects.0.changes.0") != NULL)
    return;
  if (!g_str_has_suffix (item->key, "greatweaponfighting"))
    alea_creature_mention (actor->creature, item->name, text);
}

static void
add_item (AleaDnd5eActor *actor, JsonNode *node)
{
  AleaReading *r = actor->reading;
  Item item = { actor,
                node,
                alea_foundry_get_system (node),
                alea_foundry_get_name (r, node),
                alea_dnd5e_item_get_key (actor, node),
                alea_foundry_get_description (r, node),
                alea_foundry_is_type (node, "spell"),
                alea_foundry_is_type (node, "weapon") };
  AleaRider rider =
      item.is_weapon ? ALEA_NO_RIDER : alea_dnd5e_classify_rider (r, item.key, item.text);
  g_autoptr (GPtrArray) worthy = g_ptr_array_new ();
  g_autoptr (GArray) rolls = NULL;
  const AleaOption *toggle;

  alea_reading_set_subject (r, item.name);
  alea_dnd5e_actor_apply_enchantments (actor, node);
  item.recharge = read_recharge (r, item.system);
  if (alea_foundry_is_type (node, "feat"))
    add_uses (&item);
  rolls = alea_dnd5e_item_list_rolls (actor, node);
  toggle = add_effects (&item, rolls);
  for (guint i = 0; i < rolls->len; i++)
    if (is_worth_a_button (&item, &g_array_index (rolls, AleaDnd5eRoll, i)))
      g_ptr_array_add (worthy, &g_array_index (rolls, AleaDnd5eRoll, i));
  if (worthy->len == 0 && item.is_weapon)
    alea_reading_warn (r, _ ("It has no attack or damage, so it was left out"));

  for (guint i = 0; i < worthy->len && r->error == NULL; i++)
    {
      const AleaDnd5eRoll *roll = worthy->pdata[i];
      gboolean is_main = worthy->len == 1 || (i == 0 && roll->is_attack) || *roll->name == '\0' ||
                         alea_is_among (alea_squash (r, roll->name), "cast damage");
      const char *name = is_main ? item.name : alea_keep (r, "%s (%s)", item.name, roll->name);
      /* In the old layout, a smite's one roll has the save that follows it too. */
      gboolean rides = rider != ALEA_NO_RIDER && roll->parts->len > 0 &&
                       (!roll->is_attack || g_str_has_suffix (item.key, "smite")) &&
                       (*roll->save == '\0' || alea_at (item.system, "activities") == NULL) &&
                       !g_str_equal (roll->mode, "heal");

      actor->modifier = roll->modifier;
      /* The dice that a toggle adds need no button to roll them alone. */
      if (toggle != NULL &&
          (rides ? toggle->damage->len > 0
                 : roll->parts->len == 0 && g_strcmp0 (toggle->check, roll->other) == 0))
        continue;
      if (rides)
        add_rider (&item, roll, name, rider);
      else
        add_button (&item, roll,
                    is_main && i > 0 && *roll->save != '\0' ? alea_keep (r, _ ("%s (save)"), name)
                                                            : name,
                    is_main);
    }
  alea_reading_set_subject (r, NULL);
  mention (&item, rolls);
  actor->modifier = actor->spell_level = actor->steps = NULL;
}

/* Its text may name an attack by a link to the item. */
static void
add_multiattack (AleaDnd5eActor *actor, JsonNode *node)
{
  AleaReading *r = actor->reading;
  const char *text = alea_foundry_get_description (r, node);
  g_autoptr (GString) plain = g_string_new (NULL);
  g_auto (AleaPassage) passage = { 0 };
  const GPtrArray *powers = actor->creature->powers;
  guint n_powers = powers->len;
  g_autofree const char **notes = g_new0 (const char *, n_powers);
  AleaMatch link;

  for (;
       alea_match (r, "\\[\\[/?(\\w+) +(?:[^]]*\\.)?([^]]*)\\]\\](?:\\{([^}]*)\\})?", text, &link);
       text = link.end)
    {
      const char *name =
          g_str_equal (link.group[1], "lookup") ? actor->creature->name : link.group[2];

      for (JsonNode **item = actor->items;
           *item != NULL && alea_reading_spend (r, ALEA_WORK_PER_LOOK); item++)
        if (alea_text_is (*item, "_id", link.group[2]))
          name = alea_foundry_get_name (r, *item);
      g_string_append_len (plain, text, link.start - text);
      g_string_append (plain, *link.group[3] ? link.group[3] : name);
    }
  g_string_append (plain, text);

  alea_passage_init (&passage, actor->creature, alea_foundry_get_name (r, node),
                     alea_keep (r, "%s", plain->str));
  /* For "two melee attacks", the reader looks at each attack's note, where a stat block says so. */
  for (guint i = 0; i < n_powers; i++)
    {
      AleaPower *power = powers->pdata[i];

      notes[i] = power->note;
      power->note = g_ptr_array_find (actor->melee, power, NULL) ? "Melee" : "Ranged";
    }
  alea_read_multiattack (&passage);
  for (guint i = 0; i < n_powers; i++)
    ((AleaPower *)powers->pdata[i])->note = notes[i];
}

void
alea_dnd5e_actor_add_items (AleaDnd5eActor *actor)
{
  static const char *const order[] = { "weapon", "spell", "feat",
                                       "equipment consumable tool loot" };

  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    for (JsonNode **item = actor->items; *item != NULL && actor->reading->error == NULL; item++)
      if (alea_is_among (alea_text_at (actor->reading, *item, "type"), order[i]))
        add_item (actor, *item);

  for (JsonNode **item = actor->items; *item != NULL; item++)
    if (alea_is_among (alea_dnd5e_item_get_key (actor, *item),
                       "multiattack ataquesmultiplos multiataque"))
      add_multiattack (actor, *item);

  /* Modules add types of their own. */
  for (JsonNode **item = actor->items; *item != NULL; item++)
    if (!alea_is_among (alea_text_at (actor->reading, *item, "type"), KNOWN_TYPES))
      alea_foundry_warn_of_type (actor->reading, alea_foundry_get_name (actor->reading, *item),
                                 *item);
}
