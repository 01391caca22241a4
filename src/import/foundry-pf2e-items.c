#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/foundry-pf2e.h"
#include "import/stat-block/pattern.h"

/* What is in the brackets of an inline roll, which may hold brackets two deep. */
#define INSIDE "((?:[^][]++|\\[(?:[^][]++|\\[[^][]*+\\])*+\\])*+)"
#define DAMAGE_ROLL                                                                                \
  "@Damage\\[" INSIDE "\\]|\\[\\[/r ((?:[^][]*+\\[(?:[^][]++|\\[[^][]*+\\])*+\\])++)[^][]*+\\]\\]"

gboolean
alea_pf2e_item_has_trait (AleaReading *r, JsonNode *item, const char *trait)
{
  return alea_holds (r, alea_foundry_get_system (item), "traits.value", trait);
}

int
alea_pf2e_item_get_trait_die (AleaReading *r, JsonNode *item, const char *start)
{
  int count = 0;
  int sides = 0;

  for (JsonNode **node = alea_list_at (r, alea_foundry_get_system (item), "traits.value");
       *node != NULL; node++)
    {
      const char *trait = alea_text_at (r, *node, "");

      if (g_str_has_prefix (trait, start) &&
          alea_scan_dice (trait + strlen (start), &count, &sides) != NULL && count > 1)
        alea_reading_warn (r, _ ("Only one die of “%s” is counted"), trait);
    }
  return sides;
}

AleaPower *
alea_pf2e_actor_start_strike (AleaPf2eActor *actor, JsonNode *item, const char *name,
                              gboolean is_ranged)
{
  AleaReading *r = actor->reading;
  AleaPower *power = alea_creature_start_power (actor->creature, name);
  const char *reach = is_ranged ? "ranged" : "melee";
  const char *id = alea_tidy (r, alea_text_at (r, item, "_id"), "-");
  g_autofree char *slug = g_strdelimit (g_ascii_strdown (name, -1), " ", '-');
  AleaPf2eRoll roll = {
    alea_keep (
        r,
        "all attack attack-roll strike-attack-roll %s-attack-roll %s-strike-attack-roll %s-attack %s-attack",
        reach, reach, id, slug),
    alea_keep (r, "damage strike-damage %s-damage %s-strike-damage %s-damage %s-damage", reach,
               reach, id, slug),
    power,
  };

  power->repeat_penalty = item == NULL || alea_pf2e_item_has_trait (r, item, "agile")
                              ? ALEA_PF2E_AGILE_PENALTY
                              : ALEA_PF2E_REPEAT_PENALTY;
  if (actor->creature->base != NULL)
    power->deadly = alea_pf2e_item_get_trait_die (r, item, "deadly-");
  power->fatal = alea_pf2e_item_get_trait_die (r, item, "fatal-");
  g_array_append_val (actor->rolls, roll);
  return power;
}

void
alea_pf2e_actor_add_damage (AleaPf2eActor *actor, AleaPower *power, const char *formula,
                            const char *type, const char *category, AleaDamageRole role)
{
  AleaReading *r = actor->reading;
  AleaPower *later;

  if (g_str_equal (type, "untyped"))
    type = NULL;
  if (strstr (category, "persistent") == NULL && g_strcmp0 (type, "bleed") != 0)
    {
      alea_creature_add_damage (actor->creature, power->damage, formula, type, role);
      return;
    }

  /* Translators: %s is an attack or a spell whose damage is rolled again each turn. */
  later =
      alea_creature_add_power (actor->creature, alea_keep (r, _ ("%s (persistent)"), power->name));
  alea_creature_add_damage (actor->creature, later->damage, formula, type, ALEA_ROLE_EXTRA);
}

static void
adjust_damage (AleaPf2eActor *actor, AleaPower *power, int times)
{
  const AleaDamage *lead = power->damage->len > 0 ? power->damage->pdata[0] : NULL;

  if (lead != NULL && !power->heals)
    alea_creature_add_damage (actor->creature, power->damage,
                              alea_digits (actor->reading, times * actor->adjustment), lead->type,
                              lead->role);
}

/* A creature's Strike */

static void
add_strike (AleaPf2eActor *actor, JsonNode *item)
{
  AleaReading *r = actor->reading;
  JsonNode *system = alea_foundry_get_system (item);
  AleaPower *power =
      alea_pf2e_actor_start_strike (actor, item, alea_foundry_get_name (r, item),
                                    alea_text_is (system, "weaponType.value", "ranged") ||
                                        alea_flag_at (system, "range.increment"));
  AleaMatch deadly;

  power->attack = alea_digits (
      r, alea_require_int (r, system, alea_has_object (system, "bonus") ? "bonus.value" : "bonus",
                           -ALEA_MAX_SCORE, ALEA_MAX_SCORE) +
             actor->adjustment);
  for (JsonNode **part = alea_objects_at (r, system, "damageRolls"); *part != NULL; part++)
    alea_pf2e_actor_add_damage (
        actor, power, alea_foundry_translate (&actor->scope, alea_text_at (r, *part, "damage")),
        alea_text_at (r, *part, "damageType"), alea_text_at (r, *part, "category"),
        power->damage->len == 0 ? ALEA_ROLE_WEAPON : ALEA_ROLE_EXTRA);
  adjust_damage (actor, power, 1);
  /* A creature's trait says how many deadly dice it has; that does not follow from its damage. */
  for (JsonNode **trait = alea_list_at (r, system, "traits.value"); *trait != NULL; trait++)
    if (alea_match (r, "^deadly-(\\d?)(d\\d+)$", alea_text_at (r, *trait, ""), &deadly) &&
        power->damage->len > 0)
      alea_creature_add_damage (
          actor->creature, power->damage,
          alea_keep (r, "%s%s", *deadly.group[1] ? deadly.group[1] : "1", deadly.group[2]),
          ((const AleaDamage *)power->damage->pdata[0])->type, ALEA_ROLE_CRIT_ONLY);
  for (JsonNode **effect = alea_list_at (r, system, "attackEffects.value"); *effect != NULL;
       effect++)
    alea_creature_add_note (actor->creature, power,
                            alea_tidy (r, alea_text_at (r, *effect, ""), ""));
  alea_creature_finish_power (actor->creature, power);
}

/* Abilities, whose rolls are in their text */

/* As in "(2d6+4)[fire],1d6[persistent,acid]|options:area-damage". */
static void
add_inline_damage (AleaPf2eActor *actor, AleaPower *power, const char *text)
{
  AleaReading *r = actor->reading;
  const char *list = alea_substitute (r, "\\|.*|[{}]|\\[(?:splash|precision)\\](?=[)[])", text, "");
  AleaMatch part;

  for (const char *at = list;
       *at != '\0' && alea_match (r, "^,? ?([^[]+)(?:\\[([^]]*)\\])?", at, &part); at = part.end)
    {
      const char *type =
          alea_capture (r, "([\\w-]+)$", alea_substitute (r, ",?persistent", part.group[2], ""));

      power->heals |= strstr (part.group[2], "healing") != NULL;
      alea_pf2e_actor_add_damage (
          actor, power,
          alea_foundry_translate (&actor->scope,
                                  alea_substitute (r, "^\\(([^()]*)\\)$", part.group[1], "\\1")),
          type ? type : "untyped", part.group[2], ALEA_ROLE_EXTRA);
    }
}

/* As in "reflex|dc:19|basic" or "type:will|dc:20|basic:true". */
static void
read_inline_save (AleaPf2eActor *actor, AleaPower *power, const char *text)
{
  AleaReading *r = actor->reading;
  AleaMatch check;
  const char *dc;

  if (!alea_match (r, "@Check\\[(?:type:)?(fortitude|reflex|will)([^]]*)\\]", text, &check))
    return;

  dc = alea_capture (r, "\\|dc:(\\d{1,3})\\b", check.group[2]);
  power->save = check.group[1];
  power->dc = dc ? alea_sum (r, dc, alea_digits (r, actor->adjustment)) : NULL;
  if (alea_match (r, "\\|basic(?!:false)", check.group[2], NULL) ||
      (power->damage->len > 0 && alea_match (r, "\\bhalf (?:\\w+ )?damage", text, NULL)))
    power->success = "basic";
}

static void
add_ability (AleaPf2eActor *actor, JsonNode *item)
{
  AleaReading *r = actor->reading;
  JsonNode *system = alea_foundry_get_system (item);
  const char *text = alea_foundry_get_description (r, item);
  AleaPower *power = alea_creature_start_power (actor->creature, alea_foundry_get_name (r, item));
  const char *own =
      alea_pf2e_text (r, system, alea_at (system, "damage") ? "damage.formula" : "consume");
  const char *rest = text;
  AleaMatch roll;

  actor->item_level = alea_digits (r, alea_pf2e_int (r, system, "level"));
  if (alea_find_dice (own) != NULL)
    {
      power->heals = alea_text_is (system, "damage.kind", "healing") ||
                     alea_pf2e_item_has_trait (r, item, "healing");
      alea_creature_add_damage (
          actor->creature, power->damage, alea_foundry_translate (&actor->scope, own),
          power->heals ? "healing" : alea_text_at (r, system, "damage.type"), ALEA_ROLE_EXTRA);
      rest = "";
    }
  else if (alea_match (r, DAMAGE_ROLL, text, &roll))
    {
      add_inline_damage (actor, power, *roll.group[1] ? roll.group[1] : roll.group[2]);
      rest = alea_keep (r, "%s %s", alea_keep_span (r, text, roll.start),
                        roll.end + (*roll.end == '{' ? strcspn (roll.end, "}") : 0));
    }
  adjust_damage (actor, power, 1);
  if (!power->heals && (power->damage->len > 0 || actor->creature->base == NULL))
    read_inline_save (actor, power, text);
  if (alea_text_is (system, "frequency.per", "day"))
    power->uses = alea_int_at (r, system, "frequency.max", 0);

  if ((power->damage->len > 0 || power->save != NULL) && alea_find_dice (rest) != NULL)
    alea_creature_add_unused (
        actor->creature,
        alea_keep (r, "%s: %s", power->name,
                   alea_substitute (r, "@Damage|\\[\\[/\\w+ |#[^]]*\\]\\]\\{\\d*d\\d+|[][{}]",
                                    alea_find_dice (rest), " ")));
  alea_creature_finish_power (actor->creature, power);
  if (alea_at (system, "rules.0") == NULL || alea_find_dice (text) != NULL)
    alea_creature_mention (actor->creature, power->name, text);
}

/* Spells */

typedef struct
{
  JsonNode *node;
  const char *modifier;
  const char *attack;
  const char *dc;
} Caster;

static Caster
find_caster (AleaPf2eActor *actor, JsonNode *spell)
{
  AleaReading *r = actor->reading;
  Caster caster = { NULL, "", "@spell_attack", "@spell_dc" };

  for (JsonNode **item = actor->items; *item != NULL && alea_reading_spend (r, ALEA_WORK_PER_LOOK);
       item++)
    if (alea_foundry_is_type (*item, "spellcastingEntry") &&
        (caster.node == NULL ||
         alea_text_is (*item, "_id", alea_text_at (r, spell, "location.value"))))
      caster.node = alea_foundry_get_system (*item);

  if (alea_is_among (alea_pf2e_text (r, caster.node, "ability"), "str dex con int wis cha"))
    caster.modifier = alea_keep (r, "@%s", alea_pf2e_text (r, caster.node, "ability"));
  if (actor->creature->base == NULL)
    {
      int dc = alea_int_at (r, caster.node, "spelldc.dc", 0);
      int attack = alea_int_at (r, caster.node, "spelldc.value", 0);

      caster.attack = alea_digits (r, (attack != 0 ? attack : dc - 8) + actor->adjustment);
      caster.dc = dc > 0 ? alea_digits (r, dc + actor->adjustment) : NULL;
    }
  else if (*caster.modifier != '\0' &&
           !g_str_equal (caster.modifier, ((AleaNamedValue *)alea_find_by_name (
                                               actor->creature->base->values, "spell_mod"))
                                              ->formula))
    {
      caster.attack = alea_sum (r, caster.modifier, alea_pf2e_proficiency (r, "@spellcasting"));
      caster.dc = alea_sum (r, "10", caster.attack);
    }
  return caster;
}

/* The rank that it is cast at: the highest that it is prepared at, for a creature. */
static int
find_rank (AleaPf2eActor *actor, JsonNode *item, const Caster *caster, gboolean heightens_itself)
{
  AleaReading *r = actor->reading;
  JsonNode *system = alea_foundry_get_system (item);
  int rank =
      alea_int_at (r, system, "location.heightenedLevel", alea_pf2e_int (r, system, "level"));

  if (heightens_itself)
    return alea_int_at (r, caster->node, "autoHeightenLevel.value",
                        CLAMP ((actor->level + 1) / 2, 1, ALEA_PF2E_MAX_SPELL_RANK));
  for (int i = 1; i <= ALEA_PF2E_MAX_SPELL_RANK && actor->creature->base == NULL; i++)
    for (JsonNode **slot =
             alea_list_at (r, caster->node, alea_keep (r, "slots.slot%d.prepared", i));
         *slot != NULL; slot++)
      if (alea_text_is (*slot, "id", alea_text_at (r, item, "_id")))
        rank = i;
  return CLAMP (rank, 1, ALEA_PF2E_MAX_SPELL_RANK);
}

/* Some spells have other damage from certain ranks on. */
static JsonNode *
get_spell_damage (AleaReading *r, JsonNode *system, int rank)
{
  JsonNode *damage = NULL;

  for (int i = rank; i > 0 && damage == NULL; i--)
    damage = alea_at (system, alea_keep (r, "heightening.levels.%d.damage", i));
  damage = damage ? damage : alea_at (system, "damage");
  return alea_at (damage, "value") ? alea_at (damage, "value") : damage;
}

static const char *
repeat (AleaReading *r, const char *formula, const char *step, int times)
{
  int count[2];
  int sides[2];
  const char *rest = alea_scan_dice (formula, &count[0], &sides[0]);

  if (g_strcmp0 (alea_scan_dice (step, &count[1], &sides[1]), "") == 0 && rest != NULL &&
      sides[0] == sides[1])
    return alea_keep (r, "%dd%d%s", count[0] + times * count[1], sides[0], rest);
  for (int i = 0; i < times; i++)
    formula = alea_sum (r, formula, step);
  return formula;
}

static void
add_spell_damage (AleaPf2eActor *actor, JsonNode *item, const Caster *caster, int rank,
                  AleaPower *power)
{
  AleaReading *r = actor->reading;
  JsonNode *system = alea_foundry_get_system (item);
  JsonNode *parts = get_spell_damage (r, system, rank);
  int interval = MAX (alea_int_at (r, system, "heightening.interval", 1), 1);
  int times = (rank - CLAMP (alea_pf2e_int (r, system, "level"), 1, rank)) / interval;

  for (const char **key = alea_keys_at (r, parts, ""); *key != NULL; key++)
    {
      JsonNode *part = alea_member (parts, *key);
      const char *step = alea_foundry_translate (
          &actor->scope,
          alea_text_at (r, alea_member (alea_at (system, "heightening.damage"), *key), ""));
      const char *formula = alea_foundry_translate (
          &actor->scope, alea_text_at (r, part, alea_at (part, "formula") ? "formula" : "value"));
      guint before = power->damage->len;

      /* One that can do either, as Harm can, goes by its trait. */
      power->heals |= (alea_holds (r, part, "kinds", "healing") &&
                       (!alea_holds (r, part, "kinds", "damage") ||
                        alea_pf2e_item_has_trait (r, item, "healing"))) ||
                      alea_text_is (system, "spellType.value", "heal");
      alea_pf2e_actor_add_damage (
          actor, power,
          alea_sum (r, repeat (r, formula, step, times),
                    alea_flag_at (part, "applyMod") ? caster->modifier : ""),
          power->heals ? "healing" : alea_pf2e_text (r, part, "type"),
          alea_text_at (r, part, alea_at (part, "category") ? "category" : "type.subtype"),
          ALEA_ROLE_EXTRA);
      if (power->level > 0 && power->damage->len > before && interval == 1)
        alea_set_text (&((AleaDamage *)power->damage->pdata[before])->per_level, step);
      else if (power->level > 0 && *step != '\0')
        alea_reading_warn (r, _ ("What a higher slot adds was left out"));
    }
}

static void
pay_for_spell (AleaPf2eActor *actor, JsonNode *item, const Caster *caster, int rank,
               AleaPower *power)
{
  AleaReading *r = actor->reading;
  const char *kind = alea_pf2e_text (r, caster->node, "prepared");
  const AleaCounter *counter;
  int highest = 0;

  if (actor->creature->base == NULL || alea_pf2e_item_has_trait (r, item, "cantrip"))
    return;

  counter = alea_character_find_pool (
      actor->creature, g_str_equal (kind, "focus") ? "focus" : alea_keep (r, "slots_%d", rank));
  if (counter == NULL || !alea_is_among (kind, "focus prepared spontaneous"))
    return;

  power->spends = counter->name;
  for (int i = 1, count = 0; i <= ALEA_PF2E_MAX_SPELL_RANK; i++)
    if (alea_character_compute (actor->creature, alea_keep (r, "@slots_%d", i), &count) &&
        count > 0)
      highest = i;
  if (g_str_equal (kind, "focus") || highest <= rank ||
      alea_at (alea_foundry_get_system (item), "heightening.damage") == NULL)
    return;

  alea_character_ask_for_slot (actor->creature, highest);
  power->level = rank;
  power->spends = alea_substitute (r, "\\d+", counter->name, "@slot");
}

static void
add_spell (AleaPf2eActor *actor, JsonNode *item)
{
  AleaReading *r = actor->reading;
  JsonNode *system = alea_foundry_get_system (item);
  Caster caster = find_caster (actor, system);
  gboolean is_cantrip = alea_pf2e_item_has_trait (r, item, "cantrip");
  int rank =
      find_rank (actor, item, &caster,
                 is_cantrip || g_str_equal (alea_pf2e_text (r, caster.node, "prepared"), "focus"));
  AleaPower *power = alea_creature_start_power (actor->creature, alea_foundry_get_name (r, item));
  const char *save = alea_text_at (
      r, system, alea_at (system, "defense") ? "defense.save.statistic" : "save.value");

  actor->item_level = alea_digits (r, rank);
  power->is_spell = TRUE;
  pay_for_spell (actor, item, &caster, rank, power);
  add_spell_damage (actor, item, &caster, rank, power);
  adjust_damage (actor, power, is_cantrip ? 1 : 2);
  if (alea_pf2e_item_has_trait (r, item, "attack") ||
      alea_text_is (system, "spellType.value", "attack"))
    {
      power->attack = caster.attack;
      power->repeat_penalty = ALEA_PF2E_REPEAT_PENALTY;
    }
  if (*save != '\0' && !power->heals)
    {
      power->save = save;
      power->dc = caster.dc;
      power->success = power->damage->len > 0 ? "basic" : NULL;
      if (power->damage->len > 0 && !alea_flag_at (system, "defense.save.basic") &&
          !alea_text_is (system, "save.basic", "basic"))
        alea_creature_add_note (actor->creature, power,
                                _ ("Its save is not a basic one, but is counted as one"));
    }
  if (alea_has_object (system, "overlays") && *alea_list_at (r, system, "overlays") != NULL &&
      power->damage->len > 0)
    alea_reading_warn (r, _ ("Of the several ways to cast it, only the plain one is rolled"));
  alea_creature_finish_power (actor->creature, power);
  alea_creature_mention (actor->creature, power->name, alea_foundry_get_description (r, item));
}

void
alea_pf2e_actor_add_items (AleaPf2eActor *actor)
{
  AleaReading *r = actor->reading;

  for (JsonNode **item = actor->items; *item != NULL && r->error == NULL; item++)
    if (alea_foundry_is_type (*item, "melee"))
      add_strike (actor, *item);
    else if (alea_foundry_is_type (*item, "spell"))
      add_spell (actor, *item);
    else if (alea_is_among (alea_text_at (r, *item, "type"),
                            "action feat consumable equipment heritage"))
      add_ability (actor, *item);
}
