/* The “rule elements” by which an item changes its actor. Only the plainest are followed. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/foundry-pf2e.h"
#include "import/stat-block/pattern.h"
#include "json/reader.h"

/* What these do is counted where the weapons are read. */
#define SETTLED "weaponspecialization greaterweaponspecialization thief powerfulfist"
#define CHANGES_ROLLS                                                                              \
  "FlatModifier DamageDice AdjustModifier RollTwice SubstituteRoll Strike AdjustStrike "           \
  "AdjustDegreeOfSuccess MultipleAttackPenalty DamageAlteration BattleForm Striking WeaponPotency DexterityModifierCap"

gboolean
alea_pf2e_item_is_active (JsonNode *item)
{
  JsonNode *equipped = alea_at (alea_foundry_get_system (item), "equipped");

  return !alea_text_is (equipped, "carryType", "stowed") &&
         !alea_text_is (equipped, "carryType", "dropped") &&
         alea_number_at (equipped, "invested") != 0;
}

gboolean
alea_pf2e_rule_always_holds (AleaPf2eActor *actor, JsonNode *rule)
{
  AleaReading *r = actor->reading;

  if (alea_has_object (rule, "predicate"))
    return FALSE;
  for (JsonNode **term = alea_list_at (r, rule, "predicate"); *term != NULL; term++)
    {
      const char *text = alea_json_get_string (*term);
      const char *slug =
          text ? alea_capture (r, "^(?:class|feat|feature|heritage):([\\w-]+)$", text) : NULL;
      JsonNode **item = actor->items;

      while (slug != NULL && *item != NULL && alea_reading_spend (r, ALEA_WORK_PER_LOOK) &&
             !alea_text_is (alea_foundry_get_system (*item), "slug", slug))
        item++;
      if (slug == NULL || *item == NULL)
        return FALSE;
    }
  return TRUE;
}

const char *
alea_pf2e_rule_fill_in (AleaPf2eActor *actor, JsonNode *item, const char *text)
{
  AleaReading *r = actor->reading;
  AleaMatch blank;
  const char *value;

  if (strchr (text, '{') == NULL || !alea_match (r, "\\{item\\|([^}]*)\\}", text, &blank))
    return text;

  value = alea_text_at (r, item, g_str_equal (blank.group[1], "id") ? "_id" : blank.group[1]);
  for (JsonNode **rule = alea_objects_at (r, alea_foundry_get_system (item), "rules");
       *rule != NULL && *value == '\0'; rule++)
    if (alea_text_is (*rule, "key", "ChoiceSet") && !alea_has_object (*rule, "selection") &&
        g_str_has_suffix (blank.group[1], alea_text_at (r, *rule, "flag")))
      value = alea_text_at (r, *rule, "selection");
  return alea_keep (r, "%s%s%s", alea_keep_span (r, text, blank.start), value, blank.end);
}

/* The system's own functions, innermost first, as arithmetic. */
static const char *
spell_out (AleaReading *r, const char *text)
{
  static const char *const tests[][2] = {
    { "gte", ">=" }, { "gt", ">" }, { "lte", "<=" }, { "lt", "<" }, { "eq", "=" }
  };
  AleaMatch call;

  while (
      alea_match (r, "\\b(gte|gt|lte|lt|eq) ?\\( ?(-?\\d{1,6}), ?(-?\\d{1,6}) ?\\)", text, &call))
    for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
      if (g_str_equal (tests[i][0], call.group[1]))
        {
          gint64 gap =
              g_ascii_strtoll (call.group[2], NULL, 10) - g_ascii_strtoll (call.group[3], NULL, 10);

          text = alea_keep (r, "%s%d%s", alea_keep_span (r, text, call.start),
                            strchr (tests[i][1], gap > 0   ? '>'
                                                 : gap < 0 ? '<'
                                                           : '=') != NULL,
                            call.end);
        }
  while (alea_match (r, "\\bternary ?\\( ?([01]), ?([^(),]+), ?([^(),]+)\\)", text, &call))
    text = alea_keep (r, "%s%s%s", alea_keep_span (r, text, call.start),
                      call.group[*call.group[1] == '1' ? 2 : 3], call.end);
  return text;
}

gboolean
alea_pf2e_rule_get_number (AleaPf2eActor *actor, JsonNode *item, JsonNode *rule, const char *path,
                           int *number)
{
  AleaReading *r = actor->reading;
  JsonNode *value = alea_at (rule, path);
  g_autoptr (AleaSheet) blank = NULL;
  const char *text;

  for (JsonNode **bracket = alea_objects_at (r, alea_at (rule, path), "brackets"); *bracket != NULL;
       bracket++)
    if (!(actor->level < alea_number_at (*bracket, "start")) &&
        !(actor->level > alea_number_at (*bracket, "end")) &&
        alea_at (rule, alea_keep (r, "%s.field", path)) == NULL)
      value = alea_at (*bracket, "value");
  if (value == NULL || !JSON_NODE_HOLDS_VALUE (value))
    return FALSE;

  text = alea_substitute (r, "@(?:actor\\.level|(?:actor\\.system\\.)?details\\.level\\.value)\\b",
                          alea_tidy (r, alea_text_at (r, value, ""), "?"),
                          alea_digits (r, actor->level));
  text = alea_substitute (
      r, "@item\\.badge\\.value\\b", text,
      alea_digits (r,
                   alea_pf2e_int (r, alea_foundry_get_system (item),
                                  alea_foundry_is_type (item, "condition") ? "value" : "badge")));
  text = spell_out (
      r, alea_substitute (r, "@actor\\.(?:system\\.)?abilities\\.(\\w+)\\.mod\\b", text, "@\\1"));
  if (actor->creature->base != NULL)
    return alea_character_compute (actor->creature, text, number);

  blank = alea_sheet_new ("", alea_game_get_plain ());
  return alea_sheet_compute (blank, NULL, text, number, NULL);
}

typedef struct
{
  AleaPf2eActor *actor;
  JsonNode *item;
  JsonNode *node;
  const char *name;
  /* What it adds, and the kind of bonus that is. */
  const char *amount;
  const char *type;
  /* It holds only at times, so it goes into this; otherwise NULL. */
  AleaOption *toggle;
  /* The best bonus so far, by its type and what it is added to. */
  GHashTable *best;
} Rule;

/* Of bonuses of one type only the best counts, so this gives what is still to be added. */
static const char *
take_excess (const Rule *rule, gconstpointer target)
{
  AleaReading *r = rule->actor->reading;
  const char *key = alea_keep (r, "%p %s", target, rule->type);
  int had = GPOINTER_TO_INT (g_hash_table_lookup (rule->best, key));
  gint64 amount;

  if (!alea_is_among (rule->type, "item status circumstance") ||
      !g_ascii_string_to_signed (rule->amount, 10, 1, ALEA_MAX_SCORE, &amount, NULL))
    return rule->amount;
  g_hash_table_insert (rule->best, (gpointer)key, GINT_TO_POINTER (MAX (had, (int)amount)));
  return alea_digits (r, MAX ((int)amount - had, 0));
}

static void
add_to_damage (const Rule *rule, AleaPower *power)
{
  AleaReading *r = rule->actor->reading;
  const char *type = alea_text_is (rule->node, "category", "precision")
                         ? "precision"
                         : alea_text_at (r, rule->node, "damageType");
  AleaDamageRole role =
      alea_flag_at (rule->node, "critical") ? ALEA_ROLE_CRIT_ONLY : ALEA_ROLE_EXTRA;

  if (rule->toggle != NULL)
    {
      if (rule->toggle->damage->len == 0)
        alea_creature_add_damage (rule->actor->creature, rule->toggle->damage, rule->amount, type,
                                  role);
      return;
    }
  if (*type == '\0' && power->damage->len > 0)
    type = ((const AleaDamage *)power->damage->pdata[0])->type;
  alea_creature_add_damage (rule->actor->creature, power->damage, rule->amount, type, role);
  for (guint i = 0; i < power->variants->len; i++)
    alea_creature_add_damage (rule->actor->creature,
                              ((AleaOption *)power->variants->pdata[i])->damage, rule->amount, type,
                              role);
}

static gboolean
add_to_roll (const Rule *rule, const AleaPf2eRoll *roll, const char *selector)
{
  AleaReading *r = rule->actor->reading;
  AleaOption *toggle = rule->toggle;
  gboolean is_damage = alea_is_among (selector, roll->damage_selectors);

  if (!is_damage && !alea_is_among (selector, roll->selectors))
    return FALSE;

  if (is_damage)
    add_to_damage (rule, roll->power);
  else if (toggle != NULL)
    alea_set_text (&toggle->check, rule->amount);
  else if (roll->power != NULL)
    roll->power->attack = alea_sum (r, roll->power->attack, take_excess (rule, roll->power));
  else
    roll->stat->bonus = alea_sum (r, roll->stat->bonus, take_excess (rule, roll->stat));
  if (toggle == NULL)
    return TRUE;

  toggle->applies_to |= 1U << (roll->power           ? ALEA_KIND_ATTACK
                               : roll->stat->is_save ? ALEA_KIND_SAVE
                                                     : ALEA_KIND_CHECK);
  if (!alea_is_among (selector, "all attack attack-roll damage saving-throw"))
    alea_toggle_keep_to (toggle, roll->power ? roll->power->name
                                             : alea_name_check (rule->actor->creature, roll->stat));
  return TRUE;
}

static void
add_to_value (const Rule *rule, const char *name, const char *amount)
{
  AleaCreature *creature = rule->actor->creature;
  const AleaNamedValue *value = alea_find_by_name (creature->base->values, name);

  alea_character_set (creature, name, alea_sum (creature->reading, value->formula, amount));
}

/* FALSE if it may bear on a roll, and is not counted. */
static gboolean
add_modifier (const Rule *rule, const char *selector)
{
  AleaPf2eActor *actor = rule->actor;
  AleaReading *r = actor->reading;
  gboolean is_taken = TRUE;

  if (strstr (selector, "speed") != NULL)
    return TRUE;
  if (alea_is_among (selector, "ac all") && rule->toggle != NULL)
    alea_set_text (&rule->toggle->defense, rule->amount);
  else if (alea_is_among (selector, "ac all") && actor->creature->base == NULL)
    actor->creature->defense =
        alea_sum (r, actor->creature->defense ? actor->creature->defense : "", rule->amount);
  else if (alea_is_among (selector, "ac all"))
    add_to_value (rule, "ac", take_excess (rule, actor));
  else if (rule->toggle == NULL && actor->creature->base != NULL &&
           alea_is_among (selector, "hp hp-per-level"))
    add_to_value (rule, "hp",
                  g_str_equal (selector, "hp") ? rule->amount
                                               : alea_keep (r, "%s*@level", rule->amount));
  else if (rule->toggle == NULL && actor->creature->base != NULL &&
           g_str_equal (selector, "initiative"))
    actor->creature->initiative =
        alea_sum (r, actor->creature->initiative ? actor->creature->initiative : "",
                  take_excess (rule, actor->creature));
  else
    is_taken = FALSE;

  for (guint i = 0; i < actor->rolls->len && alea_reading_spend (r, ALEA_WORK_PER_LOOK); i++)
    is_taken |= add_to_roll (rule, &g_array_index (actor->rolls, AleaPf2eRoll, i), selector);
  return is_taken;
}

static gboolean
read_amount (Rule *rule)
{
  AleaReading *r = rule->actor->reading;
  gboolean has_dice = alea_text_is (rule->node, "key", "DamageDice");
  const char *die = alea_text_at (r, rule->node, "dieSize");
  int number = 0;
  int count;
  int sides;

  if (!alea_pf2e_rule_get_number (rule->actor, rule->item, rule->node,
                                  has_dice ? "diceNumber" : "value", &number) ||
      alea_text_is (rule->node, "category", "persistent") ||
      alea_is_among (rule->type, "ability proficiency") ||
      (has_dice && (number <= 0 || g_strcmp0 (alea_scan_dice (die, &count, &sides), "") != 0)))
    return FALSE;
  rule->amount = alea_keep (r, "%d%s", number, has_dice ? die : "");
  return TRUE;
}

static gboolean
apply_rule (Rule *rule)
{
  AleaPf2eActor *actor = rule->actor;
  AleaReading *r = actor->reading;
  const char *key = alea_text_at (r, rule->node, "key");
  gboolean is_conditional = !alea_pf2e_rule_always_holds (actor, rule->node);
  gboolean is_passing =
      alea_foundry_is_type (rule->item, "effect") || alea_foundry_is_type (rule->item, "condition");
  gboolean is_whole = TRUE;
  int amount = 0;

  if (alea_is_among (key, "Resistance Weakness Immunity"))
    {
      if (is_conditional || is_passing ||
          (*key != 'I' &&
           !alea_pf2e_rule_get_number (actor, rule->item, rule->node, "value", &amount)))
        return FALSE;
      alea_pf2e_actor_add_change (actor, rule->node,
                                  *key == 'R'   ? "resistant"
                                  : *key == 'W' ? "vulnerable"
                                                : "immune",
                                  amount);
      return TRUE;
    }
  if (!alea_is_among (key, "FlatModifier DamageDice"))
    return !alea_is_among (key, CHANGES_ROLLS);
  if (!read_amount (rule))
    return FALSE;

  if (is_conditional || is_passing)
    {
      rule->toggle = alea_creature_add_toggle (actor->creature, rule->name);
      rule->toggle->applies_to = 0;
      rule->toggle->is_on = !is_conditional;
      alea_set_text (&rule->toggle->bonus_type,
                     g_str_equal (rule->type, "untyped") ? NULL : rule->type);
    }
  if (!alea_has_array (rule->node, "selector"))
    return add_modifier (
        rule, alea_pf2e_rule_fill_in (actor, rule->item, alea_text_at (r, rule->node, "selector")));
  for (JsonNode **selector = alea_list_at (r, rule->node, "selector"); *selector != NULL;
       selector++)
    is_whole &= add_modifier (
        rule, alea_pf2e_rule_fill_in (actor, rule->item, alea_text_at (r, *selector, "")));
  return is_whole;
}

void
alea_pf2e_actor_apply_rules (AleaPf2eActor *actor)
{
  AleaReading *r = actor->reading;
  AleaCreature *creature = actor->creature;
  g_autoptr (GHashTable) best = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) left_out = g_string_new (NULL);

  for (JsonNode **item = actor->items; *item != NULL && r->error == NULL; item++)
    {
      const char *key = alea_pf2e_item_get_key (r, *item);
      const char *name = alea_foundry_get_name (r, *item);
      gboolean is_whole = TRUE;

      if (g_str_equal (key, "sneakattack") && creature->base != NULL)
        alea_pf2e_add_sneak_attack (creature, name);
      else if (!alea_is_among (key, SETTLED) && alea_pf2e_item_is_active (*item))
        for (JsonNode **node = alea_objects_at (r, alea_foundry_get_system (*item), "rules");
             *node != NULL; node++)
          is_whole &= apply_rule (&(Rule){
              actor, *item, *node, name, .best = best,
              .type = alea_has_array (*node, "type") ? "" : alea_text_at (r, *node, "type") });
      if (!is_whole)
        g_string_append_printf (left_out, "%s“%s”", left_out->len > 0 ? ", " : "", name);
    }
  if (left_out->len > 0)
    alea_reading_warn (r, _ ("These have rules that are not counted in the numbers: %s"),
                       left_out->str);
  if (creature->base == NULL)
    return;

  alea_character_set_pool (
      creature, "hp",
      alea_keep (r, "%s",
                 ((AleaNamedValue *)alea_find_by_name (creature->base->values, "hp"))->formula),
      alea_number_at (actor->system, "attributes.hp.value"));
  creature->initiative = alea_sum (r, alea_character_find_stat (creature, "perception")->bonus,
                                   creature->initiative ? creature->initiative : "");
}
