/* Effects that are off, as toggles. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "import/foundry-dnd5e.h"
#include "import/foundry.h"
#include "import/stat-block/pattern.h"

#define TESTS (1U << ALEA_KIND_SAVE | 1U << ALEA_KIND_CHECK)
#define MAX_CRIT_CHANGE 19

/* The rolls that an effect reaches: whole kinds, and single checks or kinds of attack. */
typedef struct
{
  guint kinds;
  GPtrArray *checks;
  /* Foundry's keys, such as "mwak", set apart by blanks. */
  const char *attacks;
} Reach;

static void
reach_clear (Reach *reach)
{
  g_ptr_array_unref (reach->checks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reach, reach_clear)

static gboolean
add_check (Reach *reach, const AleaStat *stat)
{
  if (stat != NULL)
    g_ptr_array_add (reach->checks, (gpointer)stat->name);
  return stat != NULL;
}

static gboolean
add_skills (AleaDnd5eActor *actor, Reach *reach, const char *word)
{
  gboolean has_any = FALSE;

  for (const AleaDnd5eSkill *skill = alea_dnd5e_skills;
       skill < alea_dnd5e_skills + ALEA_N_DND5E_SKILLS; skill++)
    if (g_str_equal (skill->abbreviation, word) || g_str_equal (skill->ability, word))
      has_any |= add_check (reach, alea_character_find_stat (actor->creature, skill->name));
  return has_any;
}

/* @key is Foundry's or that of the module Midi QOL. FALSE if it names no rolls. */
static gboolean
extend (AleaDnd5eActor *actor, Reach *reach, const char *key)
{
  AleaReading *r = actor->reading;
  const char *word = alea_capture (r, "(?:^|\\.)(str|dex|con|int|wis|cha)(?:\\.|$)", key);
  const char *mode = alea_capture (r, "\\.([mr][ws]ak)\\b", key);
  gboolean is_save = strstr (key, "save") != NULL;

  if (mode != NULL || strstr (key, "attack") != NULL)
    reach->attacks = alea_keep (r, "%s %s", reach->attacks,
                                mode   ? mode
                                : word ? "mwak"
                                       : "mwak rwak msak rsak");
  else if (strstr (key, "death") != NULL)
    return add_check (reach, alea_character_find_stat (actor->creature, _ ("Death save")));
  else if (strstr (key, "init") != NULL)
    return add_check (reach, alea_character_find_stat (actor->creature, _ ("Initiative")));
  else if (word != NULL && is_save)
    return add_check (reach,
                      alea_character_find_stat (actor->creature, alea_keep (r, "%s_save", word)));
  else if (word != NULL)
    return add_skills (actor, reach, word) |
           add_check (reach, alea_character_find_ability_check (actor->creature,
                                                                alea_dnd5e_get_modifier (word)));
  else if ((word = alea_capture (r, "\\bskills?\\.(?!all)(\\w{3})\\b", key)) != NULL)
    return add_skills (actor, reach, word);
  else if (strstr (key, "abilit") != NULL || strstr (key, "skill") != NULL)
    reach->kinds |= 1U << (is_save ? ALEA_KIND_SAVE : ALEA_KIND_CHECK);
  else
    return FALSE;
  return TRUE;
}

static void
apply_reach (AleaDnd5eActor *actor, const Reach *reach, AleaOption *toggle)
{
  gboolean is_melee = alea_is_among ("mwak", reach->attacks);
  gboolean is_ranged = alea_is_among ("rwak", reach->attacks);
  gboolean has_spells = strstr (reach->attacks, "sak") != NULL;

  toggle->applies_to = reach->kinds | (*reach->attacks ? 1U << ALEA_KIND_ATTACK : 0) |
                       (reach->checks->len > 0 ? TESTS : 0);
  if (reach->kinds != 0)
    return;

  for (guint i = 0; i < reach->checks->len; i++)
    alea_toggle_keep_to (toggle, reach->checks->pdata[i]);
  if (has_spells && (toggle->only != NULL || !(is_melee || is_ranged)))
    alea_toggle_keep_to (toggle, _ ("Spells and Features"));
  if (is_melee && !is_ranged && !has_spells && actor->melee->len > 0)
    for (guint i = 0; i < actor->melee->len; i++)
      alea_toggle_keep_to (toggle, ((const AleaPower *)actor->melee->pdata[i])->name);
  else if ((is_melee || is_ranged) && (toggle->only != NULL || !has_spells))
    alea_toggle_keep_to (toggle, _ ("Attacks"));
}

static gboolean
add_to (AleaDnd5eActor *actor, char **formula, const char *text)
{
  alea_set_text (formula, alea_sum (actor->reading, *formula ? *formula : "",
                                    alea_foundry_translate (&actor->scope, text)));
  return TRUE;
}

/* A toggle has one bonus, so the first that an effect gives stands for its like. */
static gboolean
set_check (AleaDnd5eActor *actor, AleaOption *toggle, const char *text)
{
  const char *bonus = alea_foundry_translate (&actor->scope, text);

  if (toggle->check == NULL)
    alea_set_text (&toggle->check, bonus);
  return *bonus == '\0' || g_strcmp0 (toggle->check, bonus) == 0;
}

static gboolean
add_damage (AleaDnd5eActor *actor, AleaOption *toggle, const char *text, const char **first)
{
  if (*first == NULL)
    alea_dnd5e_actor_add_damage (actor, toggle->damage, *first = text, NULL, ALEA_ROLE_EXTRA);
  return g_str_equal (*first, text);
}

static gboolean
add_damage_change (AleaOption *toggle, const AleaChange *change, char letter)
{
  if (*change->value == '-' || toggle->damage_changes->len >= ALEA_MAX_LIST_LENGTH)
    return FALSE;

  g_ptr_array_add (toggle->damage_changes,
                   alea_damage_change_new (alea_name_damage (change->value)
                                               ? alea_name_damage (change->value)
                                               : change->value,
                                           letter == 'r'   ? ALEA_DAMAGE_RESISTANT
                                           : letter == 'i' ? ALEA_DAMAGE_IMMUNE
                                                           : ALEA_DAMAGE_VULNERABLE,
                                           NULL));
  return TRUE;
}

/* Advantage has a toggle of its own, as it seldom reaches the same rolls as a bonus. */
typedef struct
{
  AleaOption *bonus;
  AleaOption *mode;
  Reach *bonus_reach;
  Reach *mode_reach;
  const char *damage;
} Effect;

static gboolean
add_advantage (AleaDnd5eActor *actor, Effect *effect, const AleaChange *change)
{
  int advantage = strstr (change->key, "disadvantage") != NULL || *change->value == '-' ? -1 : 1;

  if (effect->mode->advantage == -advantage || strstr (change->key, "grants") != NULL ||
      !extend (actor, effect->mode_reach, change->key))
    return FALSE;
  effect->mode->advantage = advantage;
  return TRUE;
}

/* An enchantment's keys are those of the weapon that it is put on. */
static gboolean
add_enchantment (AleaDnd5eActor *actor, Effect *effect, const AleaChange *change)
{
  gboolean is_magic = g_str_equal (change->key, "magicalBonus");
  gboolean is_attack = g_str_has_suffix (change->key, "attack.bonus");

  if (!is_magic && !is_attack && !alea_is_among (change->key, "damage.bonus damage.base.bonus"))
    return g_str_has_suffix (change->key, ".types");

  effect->bonus_reach->attacks = "mwak rwak";
  return ((!is_magic && !is_attack) || set_check (actor, effect->bonus, change->value)) &&
         (is_attack || add_damage (actor, effect->bonus, change->value, &effect->damage));
}

/* FALSE if a toggle cannot make that change. */
static gboolean
add_change (AleaDnd5eActor *actor, Effect *effect, const AleaChange *change)
{
  AleaReading *r = actor->reading;
  AleaOption *toggle = effect->bonus;
  const char *key = change->key;
  const char *word;
  gint64 threshold;

  if (alea_match (r, "roll\\.mode$|advantage\\.|initiativeAdv$", key, NULL))
    return add_advantage (actor, effect, change);
  if ((word = alea_capture (r, "^traits\\.d([riv])\\.value$", key)) != NULL)
    return add_damage_change (toggle, change, *word);
  if (g_str_has_suffix (key, "CriticalThreshold") &&
      g_ascii_string_to_signed (change->value, 10, 1, MAX_CRIT_CHANGE, &threshold, NULL))
    {
      toggle->crit_range_change = (int)threshold - ALEA_DEFAULT_CRIT_RANGE;
      return extend (actor, effect->bonus_reach, "attack");
    }
  if (change->mode != ALEA_CHANGE_ADD && change->mode != ALEA_CHANGE_CUSTOM)
    return FALSE;

  if (g_str_equal (key, "attributes.ac.bonus"))
    return add_to (actor, &toggle->defense, change->value);
  if (g_str_equal (key, "bonuses.spell.dc"))
    return add_to (actor, alea_inputs_ensure (toggle->adds, "spell_dc"), change->value);
  if ((word = alea_capture (r, "^abilities\\.(str|dex|con|int|wis|cha)\\.value$", key)) != NULL)
    return add_to (actor, alea_inputs_ensure (toggle->adds, alea_keep (r, "%s_score", word)),
                   change->value);
  if (g_pattern_match_simple ("bonuses.??ak.damage", key))
    return add_damage (actor, toggle, change->value, &effect->damage) &&
           extend (actor, effect->bonus_reach, key);
  return strstr (key, "bonus") != NULL && strstr (key, ".hp.") == NULL &&
         strstr (key, "concentration") == NULL && set_check (actor, toggle, change->value) &&
         extend (actor, effect->bonus_reach, key);
}

/* Gives the toggle that has the effect's name, or NULL if it makes none. */
static AleaOption *
add_effect (AleaDnd5eActor *actor, JsonNode *node, const char *name)
{
  AleaReading *r = actor->reading;
  gboolean enchants = alea_foundry_is_type (node, "enchantment");
  g_autoptr (GArray) changes = alea_foundry_new_changes ();
  g_auto (Reach) bonus_reach = { 0, g_ptr_array_new (), "" };
  g_auto (Reach) mode_reach = { 0, g_ptr_array_new (), "" };
  Effect effect = { alea_creature_start_toggle (actor->creature, name, 0), NULL, &bonus_reach,
                    &mode_reach };

  effect.mode = alea_creature_add_toggle (actor->creature, name);
  alea_foundry_list_changes (r, node, changes);
  for (guint i = 0; i < changes->len; i++)
    {
      AleaChange *change = &g_array_index (changes, AleaChange, i);

      change->effect = name;
      if (enchants
              ? alea_match (r, "damage|attack|^magicalBonus", change->key, NULL) &&
                    !add_enchantment (actor, &effect, change)
              : alea_dnd5e_change_matters (change->key) && !add_change (actor, &effect, change))
        alea_foundry_warn_of_change (r, change);
    }
  alea_reading_set_subject (r, NULL);

  apply_reach (actor, &bonus_reach, effect.bonus);
  apply_reach (actor, &mode_reach, effect.mode);
  if (effect.bonus->adds->len > 0 && effect.bonus->applies_to == 0)
    effect.bonus->applies_to = ALEA_ALL_KINDS;
  effect.bonus->rounds = effect.mode->rounds = alea_foundry_count_rounds (r, node);
  if (!alea_toggle_changes_anything (effect.bonus))
    return effect.mode->advantage != 0 ? effect.mode : NULL;

  alea_set_text (&effect.mode->name,
                 alea_keep (r, "%s (%s)", name,
                            effect.mode->advantage > 0 ? _ ("Advantage") : _ ("Disadvantage")));
  return effect.bonus;
}

AleaOption *
alea_dnd5e_actor_add_toggles (AleaDnd5eActor *actor, JsonNode *item, gboolean is_hostile)
{
  AleaReading *r = actor->reading;
  g_autoptr (GPtrArray) effects = alea_dnd5e_actor_list_effects (actor, FALSE, item);
  const char *owner =
      alea_foundry_is_type (item, "spell") || alea_foundry_is_type (item, "consumable")
          ? alea_foundry_get_name (r, item)
          : NULL;
  AleaOption *first = NULL;

  for (JsonNode **own = alea_objects_at (r, item, "effects"); *own != NULL && is_hostile; own++)
    if (alea_number_at (*own, "transfer") == 0)
      g_ptr_array_remove (effects, *own);

  /* Players know a spell by its own name, and not by that of the state that it leaves them in. */
  for (guint i = 0; i < effects->len && r->error == NULL; i++)
    {
      const char *name = alea_foundry_get_name (r, effects->pdata[i]);
      AleaOption *toggle =
          add_effect (actor, effects->pdata[i],
                      owner == NULL || (effects->len > 1 && strstr (name, owner) != NULL) ? name
                      : effects->len == 1                                                 ? owner
                                          : alea_keep (r, "%s (%s)", owner, name));

      first = first ? first : toggle;
    }
  return first;
}
