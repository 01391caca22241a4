/* Characters and NPCs of Foundry VTT's dnd5e system, from its version 1 on. */

#include "import/foundry-dnd5e.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "import/format.h"
#include "import/foundry.h"
#include "import/reading.h"

static JsonNode *
recognise (JsonNode *root)
{
  JsonNode *system = alea_foundry_get_system (root);
  const char *origins[] = { "_stats.systemId", "_stats.exportSource.systemId",
                            "flags.exportSource.system" };

  /* Pathfinder and its kin have the same six abilities, under other rules. */
  for (gsize i = 0; i < G_N_ELEMENTS (origins); i++)
    if (alea_at (root, origins[i]) != NULL && !alea_text_is (root, origins[i], "dnd5e"))
      return NULL;
  if (alea_at (system, "saves") != NULL || alea_at (system, "attributes.savingThrows") != NULL)
    return NULL;
  return alea_at (system, "abilities.str") ? root : NULL;
}

static const char *
bonus_at (AleaDnd5eActor *actor, JsonNode *node, const char *path)
{
  return alea_foundry_bonus_at (&actor->scope, node, path);
}

static void
read_level (AleaDnd5eActor *actor)
{
  AleaReading *r = actor->reading;
  double challenge = alea_number_at (actor->system, "details.cr");
  const char *sum = "";

  for (JsonNode **item = actor->items; *item != NULL; item++)
    if (alea_foundry_is_type (*item, "class"))
      {
        alea_reading_set_subject (r, alea_foundry_get_name (r, *item));
        actor->level +=
            alea_require_int (r, alea_foundry_get_system (*item), "levels", 0, ALEA_MAX_LEVEL);
        actor->n_classes++;
      }
  alea_reading_set_subject (r, NULL);

  /* A challenge rating gives the proficiency of that level. */
  if (actor->is_npc && challenge > actor->level)
    actor->level = (int)fmin (challenge, ALEA_MAX_LEVEL);
  else if (!actor->is_npc && actor->n_classes == 0)
    {
      actor->level = alea_int_at (r, actor->system, "details.level", 1);
      alea_reading_warn (r, _ ("The character has no class, so its level was taken to be %d"),
                         MAX (actor->level, 1));
    }
  else if (actor->is_npc && isnan (challenge) && actor->n_classes == 0 &&
           strchr (alea_text_at (r, actor->system, "details.cr"), '/') == NULL)
    alea_reading_warn (r, _ ("There is no challenge rating, so proficiency was taken to be +2"));
  actor->level = CLAMP (actor->level, 1, ALEA_MAX_LEVEL);

  for (JsonNode **item = actor->items; *item != NULL && actor->n_classes > 1 && !actor->is_npc;
       item++)
    if (alea_foundry_is_type (*item, "class"))
      sum = alea_sum (r, sum, alea_dnd5e_actor_get_class_level (actor, *item));
  alea_character_set (actor->creature, "level", *sum ? sum : alea_digits (r, actor->level));
}

/* Checks */

static AleaProficiency
read_proficiency (AleaDnd5eActor *actor, JsonNode *node, const char *path)
{
  double multiplier = alea_number_at (node, path);

  if (multiplier == 0.5)
    return ALEA_HALF_PROFICIENT;
  multiplier = alea_int_at (actor->reading, node, path, 0);
  return multiplier >= 2 ? ALEA_EXPERT : multiplier == 1 ? ALEA_PROFICIENT : ALEA_UNTRAINED;
}

/* The world's setting is not in the file, but its classes say which books they are from. */
static gboolean
follows_2024_rules (AleaDnd5eActor *actor)
{
  for (JsonNode **item = actor->items; *item != NULL; item++)
    if (alea_foundry_is_type (*item, "class") &&
        alea_number_at (alea_foundry_get_system (*item), "source.rules") == 2024)
      return TRUE;
  return FALSE;
}

static const char *
read_ability (AleaDnd5eActor *actor, JsonNode *node, const char *usual)
{
  const char *ability = alea_text_at (actor->reading, node, "ability");

  if (*ability != '\0' && alea_dnd5e_get_modifier (ability) == NULL)
    alea_reading_warn (actor->reading,
                       _ ("The ability “%s” is unknown, so the usual one was taken"),
                       alea_tidy (actor->reading, ability, ""));
  return alea_dnd5e_get_modifier (ability) ? ability : usual;
}

/* What a check of @ability gets in place of proficiency. */
static const char *
get_untrained_bonus (AleaDnd5eActor *actor, const char *ability)
{
  if (alea_flag_at (actor->flags, "remarkableAthlete") && alea_is_among (ability, "str dex con") &&
      !follows_2024_rules (actor))
    return "ceil(@prof/2)";
  return alea_flag_at (actor->flags, "jackOfAllTrades")
             ? alea_dnd5e_get_proficiency (ALEA_HALF_PROFICIENT)
             : "";
}

static const char *
sum_check_bonuses (AleaDnd5eActor *actor, const char *ability)
{
  AleaReading *r = actor->reading;

  return alea_sum (
      r, bonus_at (actor, actor->system, alea_keep (r, "abilities.%s.bonuses.check", ability)),
      bonus_at (actor, actor->system, "bonuses.abilities.check"));
}

static void
note_advantage (AleaStat *stat, JsonNode *node, const char *path)
{
  if (stat != NULL && alea_flag_at (node, path))
    stat->advantage = alea_number_at (node, path) > 0 ? 1 : -1;
}

static void
read_initiative (AleaDnd5eActor *actor)
{
  JsonNode *init = alea_at (actor->system, "attributes.init");
  const char *ability = read_ability (actor, init, "dex");
  gboolean is_modern = follows_2024_rules (actor);
  gboolean is_alert = alea_flag_at (actor->flags, "initiativeAlert");
  AleaStat *stat = alea_dnd5e_set_initiative (
      actor->creature, alea_dnd5e_get_modifier (ability),
      alea_sum (
          actor->reading,
          !is_alert   ? ""
          : is_modern ? "@prof"
                      : "5",
          /* Where there is a "value", the "bonus" is worked out from it. */
          bonus_at (actor, init,
                    alea_flag_at (init, "value") || alea_at (init, "total") ? "value" : "bonus"),
          is_modern ? "" : get_untrained_bonus (actor, ability),
          sum_check_bonuses (actor, ability)));

  note_advantage (stat, init, "roll.mode");
  note_advantage (stat, actor->flags, "initiativeAdv");
}

static void
read_saves (AleaDnd5eActor *actor)
{
  AleaReading *r = actor->reading;
  const char *to_all = bonus_at (actor, actor->system, "bonuses.abilities.save");
  gboolean has_all = alea_flag_at (actor->flags, "diamondSoul");
  gboolean is_modern = follows_2024_rules (actor);

  for (guint i = 0; i < ALEA_N_ABILITIES; i++)
    {
      const char *name = alea_abilities[i].name;
      JsonNode *ability = alea_member (alea_at (actor->system, "abilities"), name);

      note_advantage (alea_dnd5e_set_ability_check (
                          actor->creature, name,
                          alea_sum (r, is_modern ? "" : get_untrained_bonus (actor, name),
                                    sum_check_bonuses (actor, name))),
                      ability, "check.roll.mode");
      note_advantage (
          alea_dnd5e_set_save (actor->creature, name,
                               has_all ? ALEA_PROFICIENT
                                       : read_proficiency (actor, ability, "proficient"),
                               alea_sum (r, bonus_at (actor, ability, "bonuses.save"), to_all)),
          ability, "save.roll.mode");
    }
  note_advantage (alea_dnd5e_set_death_save (
                      actor->creature,
                      alea_sum (r, has_all ? "@prof" : "", to_all,
                                bonus_at (actor, actor->system, "attributes.death.bonuses.save"))),
                  actor->system, "attributes.death.roll.mode");
}

static void
read_skills (AleaDnd5eActor *actor)
{
  AleaReading *r = actor->reading;
  g_autoptr (GString) known = g_string_new (NULL);

  for (const AleaDnd5eSkill *skill = alea_dnd5e_skills;
       skill < alea_dnd5e_skills + ALEA_N_DND5E_SKILLS; skill++)
    {
      JsonNode *node = alea_member (alea_at (actor->system, "skills"), skill->abbreviation);
      const char *ability = read_ability (actor, node, skill->ability);
      AleaProficiency proficiency = read_proficiency (actor, node, "value");
      AleaStat *stat = alea_dnd5e_set_skill (
          actor->creature, skill, alea_dnd5e_get_modifier (ability), proficiency,
          alea_sum (r,
                    proficiency == ALEA_UNTRAINED
                        ? alea_dnd5e_if_untrained (actor->creature, skill->name,
                                                   get_untrained_bonus (actor, ability))
                        : "",
                    sum_check_bonuses (actor, ability), bonus_at (actor, node, "bonuses.check"),
                    bonus_at (actor, actor->system, "bonuses.abilities.skill")));

      if (proficiency >= ALEA_PROFICIENT && alea_flag_at (actor->flags, "reliableTalent"))
        stat->die = "min10";
      note_advantage (stat, node, "roll.mode");
      g_string_append_printf (known, "%s ", skill->abbreviation);
    }

  for (const char **key = alea_keys_at (r, actor->system, "skills"); *key != NULL; key++)
    if (!alea_is_among (*key, known->str))
      alea_reading_warn (r, _ ("The skill “%s” is unknown, and was left out"),
                         alea_tidy (r, *key, ""));
}

static void
read_tool (AleaDnd5eActor *actor, JsonNode *item)
{
  AleaReading *r = actor->reading;
  JsonNode *system = alea_foundry_get_system (item);
  JsonNode *trait = alea_member (
      alea_at (actor->system, "tools"),
      alea_text_at (r, system, alea_at (system, "type.baseItem") ? "type.baseItem" : "baseItem"));
  const char *ability = read_ability (actor, system, read_ability (actor, trait, "int"));
  AleaProficiency proficiency = alea_at (system, "proficient")
                                    ? read_proficiency (actor, system, "proficient")
                                    : read_proficiency (actor, trait, "value");

  if (proficiency != ALEA_UNTRAINED)
    alea_dnd5e_add_tool (actor->creature, alea_foundry_get_name (r, item),
                         alea_dnd5e_get_modifier (ability), proficiency,
                         alea_sum (r, bonus_at (actor, system, "bonus"),
                                   bonus_at (actor, trait, "bonuses.check"),
                                   sum_check_bonuses (actor, ability)));
}

/* Counters */

static int
get_hit_die (AleaReading *r, JsonNode *system)
{
  int count = 0;
  int sides = 0;

  alea_scan_dice (
      alea_text_at (r, system, alea_at (system, "hd.denomination") ? "hd.denomination" : "hitDice"),
      &count, &sides);
  return sides;
}

static void
read_hit_dice (AleaDnd5eActor *actor)
{
  AleaReading *r = actor->reading;
  g_autoptr (GArray) classes = g_array_new (FALSE, FALSE, sizeof (AleaHitDice));
  const char *rolled =
      actor->is_npc ? alea_text_at (r, actor->system, "attributes.hp.formula") : "";

  for (JsonNode **item = actor->items; *item != NULL; item++)
    if (alea_foundry_is_type (*item, "class"))
      {
        JsonNode *system = alea_foundry_get_system (*item);
        AleaHitDice dice = { get_hit_die (r, system), alea_dnd5e_actor_count_levels (actor, *item),
                             alea_int_at (r, system, "hd.spent",
                                          alea_int_at (r, system, "hitDiceUsed", 0)) };

        g_array_append_val (classes, dice);
      }
  alea_dnd5e_set_hit_dice (actor->creature, classes);
  if (alea_find_dice (rolled) != NULL)
    actor->creature->hit_point_dice = alea_foundry_translate (&actor->scope, rolled);
}

/* What the levels of one class gave, before Constitution. */
static int
sum_hit_dice (AleaDnd5eActor *actor, JsonNode *class_item)
{
  AleaReading *r = actor->reading;
  JsonNode *system = alea_foundry_get_system (class_item);
  int levels = alea_int_at (r, system, "levels", 1);
  int sides = get_hit_die (r, system);
  int sum = 0;

  for (JsonNode **entry = alea_dnd5e_actor_list_advancements (actor, class_item); *entry != NULL;
       entry++)
    for (int level = 1; level <= levels && alea_foundry_is_type (*entry, "HitPoints") &&
                        sum < ALEA_MAX_SHEET_NUMBER;
         level++)
      {
        JsonNode *choice = alea_at (*entry, alea_keep (r, "value.%d", level));

        sum += alea_text_is (choice, "", "max")   ? sides
               : alea_text_is (choice, "", "avg") ? sides / 2 + 1
                                                  : alea_int_at (r, choice, "", 0);
      }
  return sum;
}

static void
read_hit_points (AleaDnd5eActor *actor)
{
  AleaReading *r = actor->reading;
  JsonNode *hp = alea_at (actor->system, "attributes.hp");
  const char *per_level = alea_sum (r, "@con", bonus_at (actor, hp, "bonuses.level"));
  const char *max = "";

  for (JsonNode **item = actor->items; *item != NULL && r->error == NULL; item++)
    if (alea_foundry_is_type (*item, "class"))
      max = alea_sum (r, max, alea_digits (r, sum_hit_dice (actor, *item)));

  /* A maximum in the file overrides the worked-out one. */
  if (alea_int_at (r, hp, "max", 0) > 0)
    max = alea_digits (r, alea_int_at (r, hp, "max", 0));
  else if (*max != '\0')
    max = alea_sum (
        r, max,
        alea_keep (r, g_str_equal (per_level, "@con") ? "%s*@level" : "(%s)*@level", per_level),
        bonus_at (actor, hp, "bonuses.overall"));
  else
    {
      max = alea_digits (r, MAX (alea_int_at (r, hp, "value", 0), 0));
      alea_reading_warn (
          r, _ ("The file has no maximum of hit points, so the current ones were taken"));
    }
  alea_character_set_pool (actor->creature, "hp", max, alea_number_at (hp, "value"));
}

/* The level as a full caster, from all classes, and as a warlock. */
static int
sum_caster_levels (AleaDnd5eActor *actor, int *pact_levels)
{
  AleaReading *r = actor->reading;
  guint n_casters = 0;
  int together = 0;
  int alone = 0;

  for (JsonNode **item = actor->items; *item != NULL && r->error == NULL; item++)
    {
      JsonNode *system = alea_foundry_get_system (*item);
      const char *progression = alea_text_at (r, system, "spellcasting.progression");
      int divisor = g_str_equal (progression, "third")              ? 3
                    : alea_is_among (progression, "half artificer") ? 2
                                                                    : 1;
      gboolean rounds_up;
      int levels;

      if (!alea_is_among (progression, "full half third artificer pact"))
        continue;
      levels = alea_dnd5e_actor_count_levels (actor, *item);
      if (g_str_equal (progression, "pact"))
        {
          *pact_levels += levels;
          continue;
        }

      rounds_up =
          g_str_equal (progression, "artificer") || (divisor == 2 && follows_2024_rules (actor));
      together += (levels + (rounds_up ? divisor - 1 : 0)) / divisor;
      alone = (levels + divisor - 1) / divisor;
      n_casters++;
    }
  return n_casters == 1 && together > 0 ? alone : together;
}

/* How many slots there are, given that the rules say @usual. */
static int
count_slots (AleaDnd5eActor *actor, JsonNode *slots, int usual, int *spent)
{
  int left = alea_int_at (actor->reading, slots, "value", usual);
  int count = MAX (alea_int_at (actor->reading, slots, "override", usual), left);

  *spent = count - left;
  return count;
}

static void
read_spellcasting (AleaDnd5eActor *actor)
{
  AleaReading *r = actor->reading;
  JsonNode *spells = alea_at (actor->system, "spells");
  int pact_levels = 0;
  int caster_level = sum_caster_levels (actor, &pact_levels);
  int count;
  int spent;

  if (caster_level == 0 && pact_levels == 0)
    caster_level = alea_dnd5e_actor_get_npc_caster_level (actor);
  for (int level = 1; level <= ALEA_MAX_SPELL_LEVEL; level++)
    {
      count = count_slots (actor, alea_at (spells, alea_keep (r, "spell%d", level)),
                           alea_dnd5e_count_slots (caster_level, level), &spent);
      alea_dnd5e_add_slots (actor->creature, &actor->casting, level, count, spent);
    }
  count = count_slots (actor, alea_at (spells, "pact"), alea_dnd5e_count_pact_slots (pact_levels),
                       &spent);
  alea_dnd5e_add_pact_slots (actor->creature, &actor->casting,
                             alea_dnd5e_get_pact_level (pact_levels ? pact_levels : caster_level),
                             count, spent);

  for (JsonNode **item = actor->items; *item != NULL; item++)
    if (alea_foundry_is_type (*item, "spell"))
      {
        alea_dnd5e_set_spell_dc (actor->creature, alea_dnd5e_actor_get_spell_modifier (actor, NULL),
                                 bonus_at (actor, actor->system, "bonuses.spell.dc"));
        break;
      }
}

static void
read_resources (AleaDnd5eActor *actor)
{
  AleaReading *r = actor->reading;

  if (actor->is_npc)
    {
      alea_character_add_counter (
          actor->creature, _ ("Legendary actions"),
          alea_digits (r, alea_int_at (r, actor->system, "resources.legact.max", 0)),
          ALEA_REST_SHORT, 0);
      alea_character_add_counter (
          actor->creature, _ ("Legendary resistances"),
          alea_digits (r, alea_int_at (r, actor->system, "resources.legres.max", 0)),
          ALEA_REST_LONG, 0);
    }
  for (JsonNode **resource = alea_list_at (r, actor->system, "resources"); *resource != NULL;
       resource++)
    {
      const char *label = alea_tidy (r, alea_text_at (r, *resource, "label"), NULL);
      int max = label ? alea_int_at (r, *resource, "max", 0) : 0;

      if (max > 0)
        alea_character_add_counter (actor->creature, label, alea_digits (r, max),
                                    alea_flag_at (*resource, "sr")   ? ALEA_REST_SHORT
                                    : alea_flag_at (*resource, "lr") ? ALEA_REST_LONG
                                                                     : ALEA_REST_NEVER,
                                    max - alea_int_at (r, *resource, "value", 0));
    }
}

/* Foundry leaves it to the player. */
static void
read_fighting_style (AleaDnd5eActor *actor)
{
  for (JsonNode **item = actor->items; *item != NULL; item++)
    if (alea_foundry_is_type (*item, "feat") &&
        g_str_has_suffix (alea_dnd5e_item_get_key (actor, *item), "greatweaponfighting"))
      actor->great_weapon_rule = alea_dnd5e_get_great_weapon_rule (
          alea_foundry_get_description (actor->reading, *item),
          alea_number_at (alea_foundry_get_system (*item), "source.rules") == 2024);
}

static void
read_actor (AleaCreature *creature, JsonNode *document)
{
  AleaReading *r = creature->reading;
  g_autoptr (GPtrArray) melee = g_ptr_array_new ();
  AleaDnd5eActor actor = {
    .creature = creature,
    .reading = r,
    .scope = { r, alea_dnd5e_actor_resolve, &actor },
    .document = document,
    .system = alea_foundry_get_system (document),
    .items = alea_foundry_get_items (r, document),
    .is_npc = alea_foundry_is_type (document, "npc"),
    .melee = melee,
  };

  alea_character_start (creature, !actor.is_npc);
  creature->name = alea_foundry_get_name (r, document);
  alea_dnd5e_actor_apply_effects (&actor);
  actor.flags = alea_at (document, "flags.dnd5e");

  for (guint i = 0; i < ALEA_N_ABILITIES; i++)
    alea_character_set_number (
        creature, alea_keep (r, "%s_score", alea_abilities[i].name),
        alea_require_int (r, actor.system,
                          alea_keep (r, "abilities.%s.value", alea_abilities[i].name), 0,
                          ALEA_MAX_SCORE));
  read_level (&actor);
  if (r->error != NULL)
    return;

  read_initiative (&actor);
  read_saves (&actor);
  read_skills (&actor);
  read_hit_points (&actor);
  read_hit_dice (&actor);
  alea_character_set_rerolls (creature, alea_flag_at (actor.system, "attributes.inspiration"));
  alea_dnd5e_actor_read_defenses (&actor);
  read_spellcasting (&actor);
  read_resources (&actor);
  read_fighting_style (&actor);
  alea_dnd5e_actor_add_items (&actor);
  for (JsonNode **item = actor.items; *item != NULL && r->error == NULL; item++)
    if (alea_foundry_is_type (*item, "tool"))
      read_tool (&actor, *item);
  alea_dnd5e_actor_add_toggles (&actor, NULL, FALSE);

  if (alea_flag_at (actor.flags, "halflingLucky"))
    creature->die = "ro=1";
  if (alea_flag_at (actor.system, "attributes.exhaustion"))
    alea_reading_warn (r, _ ("Conditions, such as exhaustion, are not counted in the numbers"));
}

const AleaFormat alea_format_foundry_dnd5e = {
  "foundry-dnd5e", "Foundry VTT (dnd5e)", "dnd5e", recognise, read_actor,
};
