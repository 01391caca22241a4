/* The JSON behind a character's page on D&D Beyond. It holds choices and modifiers, and no totals.
 * It also holds account names and ids, none of which are kept. */

#include "import/dndbeyond.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "import/format.h"
#include "import/reading.h"

#define USUAL_MAX_SCORE 20
/* The id of the first of alea_dnd5e_skills; the others follow. */
#define FIRST_SKILL_ID 2

static const char *const ability_slugs[ALEA_N_ABILITIES] = {
  "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma",
};

static JsonNode *
recognise (JsonNode *root)
{
  static const char *const places[] = { "", "data", "character" };

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      JsonNode *node = alea_at (root, places[i]);

      if (alea_at (node, "stats") && alea_at (node, "classes") && alea_at (node, "modifiers"))
        return node;
    }
  return NULL;
}

static const char *
get_slug (const char *ability)
{
  for (guint i = 0; i < ALEA_N_ABILITIES; i++)
    if (g_str_equal (alea_abilities[i].name, ability))
      return ability_slugs[i];
  return "";
}

/* A character that was never named is called after its account. */
static const char *
read_name (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;
  const char *name = alea_text_at (r, character->node, "name");
  const char *account = alea_text_at (r, character->node, "username");

  if (*account != '\0' && g_str_has_prefix (name, account) &&
      g_str_has_suffix (name, "s Character"))
    name = "";
  return alea_tidy (r, name, _ ("Unnamed"));
}

static void
read_level (AleaBeyondCharacter *character)
{
  int level = 0;

  for (JsonNode **class_node = character->classes; *class_node != NULL; class_node++)
    level += alea_require_int (character->reading, *class_node, "level", 0, ALEA_MAX_LEVEL);
  if (level == 0)
    alea_reading_warn (character->reading,
                       _ ("The character has no class, so its level was taken to be %d"), 1);
  alea_character_set_number (character->creature, "level", MAX (level, 1));
}

static JsonNode *
find_stat (AleaBeyondCharacter *character, const char *list, guint ability)
{
  for (JsonNode **stat = alea_objects_at (character->reading, character->node, list); *stat != NULL;
       stat++)
    if (alea_number_at (*stat, "id") == ability + 1)
      return *stat;
  return NULL;
}

static int
read_score (AleaBeyondCharacter *character, guint ability)
{
  AleaReading *r = character->reading;
  const char *subtype = alea_keep (r, "%s-score", ability_slugs[ability]);
  int overridden = alea_int_at (r, find_stat (character, "overrideStats", ability), "value", 0);
  int max = USUAL_MAX_SCORE;
  int at_least = 0;
  int raised = 0;
  int score = 0;

  alea_reading_set_subject (r, _ (alea_abilities[ability].title));
  if (overridden == 0)
    score =
        alea_require_int (r, find_stat (character, "stats", ability), "value", 0, ALEA_MAX_SCORE);
  alea_reading_set_subject (r, NULL);

  for (guint i = 0; i < character->modifiers->len; i++)
    {
      AleaBeyondModifier *modifier = &g_array_index (character->modifiers, AleaBeyondModifier, i);
      const char *restriction = alea_squash (r, modifier->restriction);
      gboolean is_bonus = g_str_equal (modifier->type, "bonus");
      gboolean is_ceiling = g_str_equal (modifier->subtype, "ability-score-maximum") &&
                            alea_number_at (modifier->node, "statId") == ability + 1;
      int value;

      /* These two restrictions are remarks, not conditions. */
      if (!is_ceiling && (!g_str_equal (modifier->subtype, subtype) ||
                          (*restriction != '\0' && !strstr (restriction, "maximum") &&
                           !strstr (restriction, "already"))))
        continue;

      value = alea_int_at (r, modifier->node, "value", 0);
      value = CLAMP (value, -ALEA_MAX_SCORE, ALEA_MAX_SCORE);
      modifier->is_used = is_bonus || g_str_equal (modifier->type, "set");
      if (is_bonus &&
          (is_ceiling || (strstr (restriction, "maximum") && !strstr (restriction, "20"))))
        max += value;
      if (is_bonus && !is_ceiling)
        raised += value;
      else if (modifier->is_used && !is_ceiling)
        at_least = MAX (at_least, value);
    }

  score = MIN (score + raised, MAX (max, score)) +
          alea_int_at (r, find_stat (character, "bonusStats", ability), "value", 0);
  return overridden != 0 ? overridden : MAX (score, at_least);
}

/* Checks */

static const char *
sum_edits (AleaBeyondCharacter *character, AleaBeyondEdit first, AleaBeyondEdit second, int id)
{
  AleaReading *r = character->reading;

  return alea_digits (r, alea_int_at (r, alea_beyond_find_edit (character, first, id), "", 0) +
                             alea_int_at (r, alea_beyond_find_edit (character, second, id), "", 0));
}

/* The file counts from 1 for none. */
static AleaProficiency
read_proficiency (JsonNode *level, AleaProficiency otherwise)
{
  double number = alea_number_at (level, "");

  return number >= 1 && number <= 1 + ALEA_EXPERT ? (AleaProficiency)(int)(number - 1) : otherwise;
}

/* A total that the player typed stands in for everything. */
static void
apply_override (AleaBeyondCharacter *character, AleaStat *stat, JsonNode *total)
{
  if (!isnan (alea_number_at (total, "")))
    stat->bonus = alea_digits (character->reading, alea_int_at (character->reading, total, "", 0));
}

static void
note_advantages (AleaBeyondCharacter *character, AleaStat *stat, const char *subtypes)
{
  if (stat != NULL)
    stat->advantage = alea_beyond_has (character, "advantage", subtypes) -
                      alea_beyond_has (character, "disadvantage", subtypes);
}

/* What a check of one of @subtypes gets in place of proficiency. */
static const char *
get_untrained_bonus (AleaBeyondCharacter *character, const char *subtypes)
{
  gboolean rounds_down = alea_beyond_has (character, "half-proficiency", subtypes);

  if (alea_beyond_has (character, "half-proficiency-round-up", subtypes))
    return "ceil(@prof/2)";
  return rounds_down ? alea_dnd5e_get_proficiency (ALEA_HALF_PROFICIENT) : "";
}

static const char *
list_check_subtypes (AleaReading *r, const char *ability, const char *own)
{
  return alea_keep (r, "ability-checks %s-ability-checks %s", get_slug (ability), own);
}

static void
read_saves (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;
  AleaCreature *creature = character->creature;
  const char *initiative = list_check_subtypes (r, "dex", "initiative");

  note_advantages (
      character,
      alea_dnd5e_set_initiative (
          creature, "@dex",
          alea_sum (r,
                    alea_beyond_has (character, "proficiency", "initiative")
                        ? "@prof"
                        : get_untrained_bonus (character, "initiative dexterity-ability-checks"),
                    alea_beyond_sum (character, "bonus", initiative))),
      initiative);
  note_advantages (
      character,
      alea_dnd5e_set_death_save (
          creature, alea_beyond_sum (character, "bonus", "saving-throws death-saving-throws")),
      "saving-throws death-saving-throws");

  for (guint i = 0; i < ALEA_N_ABILITIES; i++)
    {
      const char *name = alea_abilities[i].name;
      const char *checks = list_check_subtypes (r, name, "");
      const char *own = alea_keep (r, "%s-saving-throws", ability_slugs[i]);
      const char *saves = alea_keep (r, "saving-throws %s", own);
      int id = (int)i + 1;
      AleaStat *save = alea_dnd5e_set_save (
          creature, name,
          read_proficiency (alea_beyond_find_edit (character, ALEA_EDIT_SAVE_PROFICIENCY, id),
                            alea_beyond_has (character, "proficiency", saves) ? ALEA_PROFICIENT
                                                                              : ALEA_UNTRAINED),
          alea_sum (r, alea_beyond_sum (character, "bonus", saves),
                    sum_edits (character, ALEA_EDIT_SAVE_BONUS, ALEA_EDIT_SAVE_MAGIC_BONUS, id)));

      apply_override (character, save, alea_beyond_find_edit (character, ALEA_EDIT_SAVE, id));
      note_advantages (character, save, saves);
      note_advantages (
          character,
          alea_dnd5e_set_ability_check (creature, name,
                                        alea_sum (r, get_untrained_bonus (character, checks),
                                                  alea_beyond_sum (character, "bonus", checks))),
          checks);
    }
}

static void
read_skill (AleaBeyondCharacter *character, const AleaDnd5eSkill *skill, gboolean is_reliable)
{
  AleaReading *r = character->reading;
  int id = FIRST_SKILL_ID + (int)(skill - alea_dnd5e_skills);
  g_autofree char *slug = g_strdelimit (g_strdup (skill->name), "_", '-');
  const char *chosen =
      alea_beyond_get_ability (alea_beyond_find_edit (character, ALEA_EDIT_SKILL_ABILITY, id), "");
  const char *ability = *chosen ? chosen : skill->ability;
  const char *subtypes = list_check_subtypes (r, ability, slug);
  const char *half = get_untrained_bonus (character, subtypes);
  JsonNode *edited = alea_beyond_find_edit (character, ALEA_EDIT_SKILL_PROFICIENCY, id);
  gboolean is_expert = alea_beyond_has (character, "expertise", slug) ||
                       alea_beyond_has (character, "twice-proficiency", slug);
  AleaProficiency proficiency = read_proficiency (
      edited, is_expert                                          ? ALEA_EXPERT
              : alea_beyond_has (character, "proficiency", slug) ? ALEA_PROFICIENT
                                                                 : ALEA_UNTRAINED);
  AleaStat *stat = alea_dnd5e_set_skill (
      character->creature, skill, alea_dnd5e_get_modifier (ability), proficiency,
      alea_sum (r,
                proficiency == ALEA_UNTRAINED && edited == NULL
                    ? alea_dnd5e_if_untrained (character->creature, skill->name, half)
                    : "",
                alea_beyond_sum (character, "bonus", subtypes),
                sum_edits (character, ALEA_EDIT_SKILL_BONUS, ALEA_EDIT_SKILL_MAGIC_BONUS, id)));

  apply_override (character, stat, alea_beyond_find_edit (character, ALEA_EDIT_SKILL, id));
  if (is_reliable && proficiency >= ALEA_PROFICIENT)
    stat->die = "min10";
  note_advantages (character, stat, subtypes);
}

static void
read_custom_skills (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;

  for (JsonNode **node = alea_objects_at (r, character->node, "customProficiencies");
       *node != NULL && r->error == NULL; node++)
    {
      const char *modifier = alea_dnd5e_get_modifier (alea_beyond_get_ability (*node, "statId"));
      const char *name = alea_tidy (r, alea_text_at (r, *node, "name"), _ ("Unnamed"));

      if (!isnan (alea_number_at (*node, "override")))
        alea_dnd5e_add_tool (character->creature, name, "", ALEA_UNTRAINED,
                             alea_digits (r, alea_int_at (r, *node, "override", 0)));
      else if (modifier != NULL)
        alea_dnd5e_add_tool (character->creature, name, modifier,
                             read_proficiency (alea_at (*node, "proficiencyLevel"), ALEA_UNTRAINED),
                             alea_digits (r, alea_int_at (r, *node, "miscBonus", 0) +
                                                 alea_int_at (r, *node, "magicBonus", 0)));
    }
}

static void
read_hit_points (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;
  int overridden = alea_int_at (r, character->node, "overrideHitPoints", 0);
  int base = alea_int_at (r, character->node, "baseHitPoints", 0);
  const char *max = alea_sum (r, alea_digits (r, base), "@con*@level");
  int full = 0;

  if (base <= 0 && overridden <= 0)
    alea_reading_warn (r, _ ("The file has no hit points from hit dice, so check the maximum"));
  for (guint i = 0; i < character->modifiers->len; i++)
    {
      const AleaBeyondModifier *modifier =
          &g_array_index (character->modifiers, AleaBeyondModifier, i);

      if (g_str_equal (modifier->type, "bonus") &&
          g_str_equal (modifier->subtype, "hit-points-per-level"))
        max = alea_sum (
            r, max,
            alea_keep (r, "%d*%s", alea_int_at (r, modifier->node, "value", 0),
                       modifier->class_node && character->classes[1]
                           ? alea_digits (r, alea_int_at (r, modifier->class_node, "level", 0))
                           : "@level"));
    }

  max = alea_sum (r, overridden > 0 ? alea_digits (r, overridden) : max,
                  alea_digits (r, alea_int_at (r, character->node, "bonusHitPoints", 0)));
  alea_character_compute (character->creature, max, &full);
  alea_character_set_pool (character->creature, "hp", max,
                           full - alea_int_at (r, character->node, "removedHitPoints", 0));
}

static void
read_hit_dice (AleaBeyondCharacter *character)
{
  AleaReading *r = character->reading;
  g_autoptr (GArray) classes = g_array_new (FALSE, FALSE, sizeof (AleaHitDice));

  for (JsonNode **node = character->classes; *node != NULL; node++)
    {
      AleaHitDice dice = { alea_int_at (r, *node, "definition.hitDice", 0),
                           alea_int_at (r, *node, "level", 0),
                           alea_int_at (r, *node, "hitDiceUsed", 0) };

      g_array_append_val (classes, dice);
    }
  alea_dnd5e_set_hit_dice (character->creature, classes);
}

/* The feat of the same name is something else. */
static gboolean
has_halfling_luck (AleaBeyondCharacter *character)
{
  for (JsonNode **trait =
           alea_objects_at (character->reading, character->node, "race.racialTraits");
       *trait != NULL; trait++)
    if (alea_text_is (*trait, "definition.name", "Lucky") ||
        alea_text_is (*trait, "definition.name", "Luck"))
      return TRUE;
  return FALSE;
}

static void
read_character (AleaCreature *creature, JsonNode *node)
{
  AleaReading *r = creature->reading;
  g_autoptr (GArray) modifiers = g_array_new (FALSE, FALSE, sizeof (AleaBeyondModifier));
  g_autoptr (GPtrArray) melee = g_ptr_array_new ();
  AleaBeyondCharacter character = {
    .creature = creature,
    .reading = r,
    .node = node,
    .classes = alea_objects_at (r, node, "classes"),
    .inventory = alea_objects_at (r, node, "inventory"),
    .edits = alea_objects_at (r, node, "characterValues"),
    .modifiers = modifiers,
    .melee = melee,
  };
  gboolean is_reliable;

  alea_character_start (creature, TRUE);
  creature->name = read_name (&character);
  read_level (&character);
  alea_beyond_list_modifiers (&character);
  for (guint i = 0; i < ALEA_N_ABILITIES; i++)
    alea_character_set_number (creature, alea_keep (r, "%s_score", alea_abilities[i].name),
                               read_score (&character, i));
  if (r->error != NULL)
    return;

  read_saves (&character);
  is_reliable = alea_beyond_find_feature (&character, "reliabletalent") != NULL;
  for (gsize i = 0; i < ALEA_N_DND5E_SKILLS; i++)
    read_skill (&character, &alea_dnd5e_skills[i], is_reliable);
  read_custom_skills (&character);
  read_hit_points (&character);
  alea_character_set_rerolls (creature, alea_flag_at (character.node, "inspiration"));
  read_hit_dice (&character);
  alea_beyond_read_defenses (&character);
  character.has_elven_accuracy = alea_beyond_find_feature (&character, "elvenaccuracy") != NULL;

  alea_beyond_add_weapons (&character);
  alea_beyond_add_spells (&character);
  alea_beyond_add_features (&character);
  alea_beyond_add_items (&character);
  if (has_halfling_luck (&character))
    creature->die = "ro=1";

  alea_beyond_warn_of_unused (&character);
  if (*alea_list_at (r, node, "conditions") != NULL)
    alea_reading_warn (r, _ ("Conditions, such as exhaustion, are not counted in the numbers"));
}

const AleaFormat alea_format_dndbeyond = {
  "dndbeyond", "D&D Beyond", "dnd5e", recognise, read_character,
};
