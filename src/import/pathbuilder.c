/* Characters from Pathbuilder 2e's "Export JSON". Newer files give each weapon's totals. */

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "import/format.h"
#include "import/pf2e-weapons.h"
#include "import/pf2e.h"
#include "import/reading.h"
#include "import/stat-block/resistances.h"

typedef struct
{
  AleaCreature *creature;
  AleaReading *reading;
  JsonNode *node;
  /* The names of its feats and features, squashed. */
  GHashTable *features;
} Build;

/* Text that was pasted from a web page can have blanks inside its keys. */
static void
mend_keys (JsonNode *node)
{
  g_autoptr (GList) names =
      alea_has_object (node, "") ? json_object_get_members (json_node_get_object (node)) : NULL;

  for (guint i = 0;
       alea_has_array (node, "") && i < json_array_get_length (json_node_get_array (node)); i++)
    mend_keys (json_array_get_element (json_node_get_array (node), i));

  for (const GList *name = names; name != NULL; name = name->next)
    mend_keys (alea_member (node, name->data));
  for (const GList *name = names; name != NULL; name = name->next)
    if (strchr (name->data, ' ') != NULL && !g_ascii_isupper (*(const char *)name->data))
      {
        g_autoptr (GString) mended = g_string_new (name->data);

        g_string_replace (mended, " ", "", 0);
        if (!json_object_has_member (json_node_get_object (node), mended->str))
          json_object_set_member (json_node_get_object (node), mended->str,
                                  json_object_dup_member (json_node_get_object (node), name->data));
      }
}

static JsonNode *
recognise (JsonNode *root)
{
  JsonNode *build = alea_has_object (root, "build") ? alea_at (root, "build") : root;

  if (build != root)
    mend_keys (build);
  return alea_at (build, "abilities") && alea_at (build, "proficiencies") ? build : NULL;
}

static gboolean
has_feature (const Build *build, const char *name)
{
  return g_hash_table_contains (build->features, name);
}

static void
list_features (Build *build)
{
  AleaReading *r = build->reading;

  for (JsonNode **feat = alea_list_at (r, build->node, "feats"); *feat != NULL; feat++)
    g_hash_table_add (build->features, g_strdup (alea_squash (r, alea_text_at (r, *feat, "0"))));
  for (JsonNode **special = alea_list_at (r, build->node, "specials"); *special != NULL; special++)
    g_hash_table_add (build->features, g_strdup (alea_squash (r, alea_text_at (r, *special, ""))));
}

/* The file has what the rank adds, which is twice the rank. */
static int
read_rank (const Build *build, JsonNode *node, const char *path)
{
  return alea_at (node, path) && !alea_text_is (node, path, "")
             ? alea_require_int (build->reading, node, path, 0, 2 * ALEA_PF2E_LEGENDARY) / 2
             : 0;
}

/* Skills */

/* Its entry in "mods", which goes by the name that is shown. */
static JsonNode *
find_mods (const Build *build, const char *name)
{
  AleaReading *r = build->reading;

  for (const char **key = alea_keys_at (r, build->node, "mods"); *key != NULL; key++)
    if (g_str_equal (alea_squash (r, *key), name))
      return alea_member (alea_at (build->node, "mods"), *key);
  return NULL;
}

static const char *
sum_mods (const Build *build, const char *name)
{
  const char *sum = "";

  for (JsonNode **bonus = alea_list_at (build->reading, find_mods (build, name), "");
       *bonus != NULL; bonus++)
    sum = alea_sum (build->reading, sum,
                    alea_digits (build->reading, alea_int_at (build->reading, *bonus, "", 0)));
  return sum;
}

/* 1 for "striking" or "resilient", 2 for the greater rune and 3 for the major. */
static int
read_rune (AleaReading *r, JsonNode *node, const char *path, const char *rune)
{
  const char *name = alea_squash (r, alea_text_at (r, node, path));

  if (strstr (name, rune) != NULL)
    return alea_pf2e_grade_rune (name, rune);
  if (*name != '\0' && !g_str_equal (name, "0"))
    alea_reading_warn (r, _ ("“%s” is not counted in the numbers"), name);
  return 0;
}

/* Gives the bonus of a resilient rune, which only older files leave out of "mods". */
static int
read_armour (const Build *build, int strength)
{
  AleaReading *r = build->reading;
  int resilience = 0;

  for (JsonNode **armour = alea_objects_at (r, build->node, "armor"); *armour != NULL; armour++)
    {
      const char *category = alea_text_at (r, *armour, "prof");
      int needed = g_str_equal (category, "heavy") ? 4 : g_str_equal (category, "medium") ? 3 : 1;

      if (!alea_flag_at (*armour, "worn") || g_str_equal (category, "shield"))
        continue;
      alea_reading_set_subject (r, alea_tidy (r, alea_text_at (r, *armour, "name"), _ ("Unnamed")));
      if (alea_is_among (category, "light medium heavy") && strength < needed)
        alea_reading_warn (r, _ ("The file does not give its check penalty, so none is counted"));
      if (alea_at (build->node, "mods") == NULL &&
          (resilience = read_rune (r, *armour, "res", "resilient")) > 0)
        alea_reading_warn (r, _ ("Its resilient rune was added to the saves"));
      alea_reading_set_subject (r, NULL);
    }
  return resilience;
}

static const char *
improvise (const Build *build, const char *name)
{
  if (!has_feature (build, "untrainedimprovisation"))
    return "";

  alea_reading_warn (build->reading, _ ("“%s” is counted in every roll"),
                     "Untrained Improvisation");
  return alea_keep (build->reading,
                    "max(1-@%s,0)*(@level-2+(min(floor(@level/5),1)+min(floor(@level/7),1)))",
                    name);
}

static void
read_skills (const Build *build, int resilience)
{
  AleaReading *r = build->reading;
  AleaCreature *creature = build->creature;
  const char *initiative = sum_mods (build, "initiative");

  for (guint i = 0; alea_pf2e_checks[i] != NULL; i++)
    {
      const char *name = alea_pf2e_checks[i];
      AleaStat *stat = alea_character_find_stat (creature, name);
      int rank = read_rank (build, build->node, alea_keep (r, "proficiencies.%s", name));

      alea_character_set_number (creature, name, rank);
      alea_character_add_bonus (creature, stat,
                                alea_sum (r, sum_mods (build, name),
                                          stat->is_save ? alea_digits (r, resilience)
                                          : rank == 0 && i >= ALEA_PF2E_FIRST_SKILL
                                              ? improvise (build, name)
                                              : ""));
    }

  if (*initiative == '\0' && has_feature (build, "incredibleinitiative"))
    initiative = "2";
  creature->initiative =
      alea_sum (r, alea_character_find_stat (creature, "perception")->bonus, initiative);

  for (JsonNode **lore = alea_list_at (r, build->node, "lores"); *lore != NULL && r->error == NULL;
       lore++)
    {
      const char *topic = alea_tidy (r, alea_text_at (r, *lore, "0"), _ ("Unnamed"));
      const char *key = alea_squash (r, topic);

      alea_character_add_bonus (
          creature, alea_pf2e_add_lore (creature, topic, read_rank (build, *lore, "1")),
          alea_sum (r, sum_mods (build, key), sum_mods (build, alea_keep (r, "%slore", key)),
                    sum_mods (build, alea_keep (r, "lore%s", key))));
    }
}

/* Weapons */

typedef struct
{
  JsonNode *node;
  AleaPf2eWeapon facts;
  gboolean is_known;
  gboolean has_totals;
  int rank;
  int n_dice;
  const char *type;
  const char *bonus;
} Weapon;

static const char *
name_damage (AleaReading *r, const char *type)
{
  const char *key = alea_squash (r, type);

  return g_str_equal (key, "b")   ? "bludgeoning"
         : g_str_equal (key, "p") ? "piercing"
         : g_str_equal (key, "s") ? "slashing"
                                  : alea_tidy (r, type, NULL);
}

/* The value that holds the training in @weapon: its category's, unless the file singles it out. */
static const char *
define_training (const Build *build, Weapon *weapon)
{
  static const char *const ranks[] = { "trained", "expert", "master", "legendary" };
  AleaReading *r = build->reading;
  const char *name = alea_text_at (r, weapon->node, "name");
  const char *category = alea_squash (r, alea_text_at (r, weapon->node, "prof"));

  weapon->rank =
      *category ? read_rank (build, build->node, alea_keep (r, "proficiencies.%s", category)) : 0;
  for (int rank = ALEA_PF2E_LEGENDARY; rank > weapon->rank; rank--)
    if (alea_holds (r, alea_at (build->node, "specificProficiencies"), ranks[rank - 1], name))
      return alea_character_define_rank (build->creature,
                                         alea_keep (r, "weapon_%s", alea_squash (r, name)),
                                         alea_tidy (r, name, ""), weapon->rank = rank, "weapons");

  return alea_pf2e_define_training (build->creature, category, weapon->rank);
}

/* @formula, and whatever constant makes it come to @total. */
static const char *
reconcile (const Build *build, const char *formula, int total)
{
  int number = 0;

  alea_character_compute (build->creature, formula, &number);
  return alea_sum (build->reading, formula, alea_digits (build->reading, total - number));
}

static const char *
make_attack (const Build *build, Weapon *weapon)
{
  AleaReading *r = build->reading;
  const char *rest = alea_sum (r, alea_pf2e_proficiency (r, define_training (build, weapon)),
                               alea_digits (r, alea_int_at (r, weapon->node, "pot", 0)));
  const char *ability = weapon->facts.traits & ALEA_WEAPON_RANGED    ? "@dex"
                        : weapon->facts.traits & ALEA_WEAPON_FINESSE ? "max(@str,@dex)"
                                                                     : "@str";
  int total = alea_int_at (r, weapon->node, "attack", 0);
  int with_dexterity = 0;

  if (!weapon->has_totals)
    return alea_sum (r, ability, rest);

  if (!weapon->is_known &&
      alea_character_compute (build->creature, alea_sum (r, "@dex", rest), &with_dexterity) &&
      with_dexterity == total)
    ability = "max(@str,@dex)";
  return reconcile (build, alea_sum (r, ability, rest), total);
}

static const char *
make_damage_bonus (const Build *build, const Weapon *weapon)
{
  AleaReading *r = build->reading;
  AleaWeaponTraits traits = weapon->facts.traits;
  const char *strength = traits & ALEA_WEAPON_PROPULSIVE ? "min(@str,floor(@str/2))"
                         : traits & ALEA_WEAPON_THROWN || !(traits & ALEA_WEAPON_RANGED) ? "@str"
                                                                                         : "";
  int specialization = has_feature (build, "greaterweaponspecialization")
                           ? 2
                           : has_feature (build, "weaponspecialization");

  if (!isnan (alea_number_at (weapon->node, "damageBonus")))
    return reconcile (build, weapon->is_known ? strength : "",
                      alea_int_at (r, weapon->node, "damageBonus", 0));
  return alea_sum (r, strength,
                   alea_digits (r, weapon->rank >= 2 ? weapon->rank * specialization : 0));
}

/* Free text, such as "1d6 Fire" or "+2 precision". */
static void
add_extra_damage (const Build *build, const char *text, GPtrArray *parts)
{
  AleaReading *r = build->reading;
  const char *start = text + strspn (text, "+ ");
  gsize length = strspn (start, "0123456789d+");
  const char *type = alea_tidy (r, start + length, "");

  if (length == 0 || !g_ascii_isdigit (start[length - 1]) ||
      (start[length] != '\0' && start[length] != ' ') || strpbrk (type, " +-0123456789") != NULL)
    alea_reading_warn (r, _ ("“%s” is not counted in the numbers"), alea_tidy (r, text, ""));
  else
    alea_creature_add_damage (build->creature, parts, alea_keep (r, "%.*s", (int)length, start),
                              name_damage (r, type), ALEA_ROLE_EXTRA);
}

/* Newer files list the runes' dice under "extraDamage". */
static void
read_runes (const Build *build, const Weapon *weapon, GPtrArray *parts)
{
  AleaReading *r = build->reading;
  gboolean is_listed = alea_at (weapon->node, "extraDamage") != NULL;

  for (JsonNode **rune = alea_list_at (r, weapon->node, "runes"); *rune != NULL; rune++)
    {
      const char *name = alea_tidy (r, alea_text_at (r, *rune, ""), "");
      const char *key = alea_squash (r, name);
      const char *type = alea_pf2e_find_rune_damage (key);

      if (!is_listed && type != NULL)
        alea_creature_add_damage (build->creature, parts, "1d6", type, ALEA_ROLE_EXTRA);
      else if (*key != '\0' && (!is_listed || g_str_equal (key, "keen")))
        alea_reading_warn (r, _ ("“%s” is not counted in the numbers"), name);
    }
}

static void
add_damage (const Build *build, const Weapon *weapon, int sides, GPtrArray *parts)
{
  AleaReading *r = build->reading;

  alea_creature_add_damage (
      build->creature, parts,
      alea_sum (r, alea_keep (r, "%dd%d", weapon->n_dice, sides), weapon->bonus), weapon->type,
      ALEA_ROLE_WEAPON);
  for (JsonNode **extra = alea_list_at (r, weapon->node, "extraDamage"); *extra != NULL; extra++)
    add_extra_damage (build, alea_text_at (r, *extra, ""), parts);
  read_runes (build, weapon, parts);
}

static void
add_weapon (const Build *build, JsonNode *node)
{
  AleaReading *r = build->reading;
  const char *name = alea_tidy (r, alea_text_at (r, node, "name"), _ ("Unnamed"));
  AleaPower *power = alea_creature_start_power (
      build->creature, alea_tidy (r, alea_text_at (r, node, "display"), name));
  const AleaPf2eWeapon *facts = alea_pf2e_find_weapon (alea_squash (r, name));
  const char *die = alea_text_at (r, node, "die");
  const char *type = alea_text_at (r, node, "damageType");
  Weapon weapon = { node, facts ? *facts : (AleaPf2eWeapon){ 0 }, facts != NULL,
                    !isnan (alea_number_at (node, "attack")) };
  int sides = 0;

  power->attack = make_attack (build, &weapon);
  power->repeat_penalty =
      weapon.facts.traits & ALEA_WEAPON_AGILE ? ALEA_PF2E_AGILE_PENALTY : ALEA_PF2E_REPEAT_PENALTY;
  power->deadly = weapon.facts.deadly;
  power->fatal = weapon.facts.fatal;

  if (g_strcmp0 (alea_scan_dice (die, &weapon.n_dice, &sides), "") == 0)
    {
      weapon.n_dice += read_rune (r, node, "str", "striking");
      weapon.type = name_damage (r, *type ? type : alea_keep (r, "%c", weapon.facts.type));
      weapon.bonus = make_damage_bonus (build, &weapon);
      add_damage (build, &weapon, sides, power->damage);
      if (weapon.facts.two_hand > sides)
        add_damage (build, &weapon, weapon.facts.two_hand,
                    alea_power_add_variant (power, _ ("2H"), NULL)->damage);
    }
  else
    alea_reading_warn (r, _ ("The file gives no dice for its damage"));

  if (!weapon.has_totals || isnan (alea_number_at (node, "damageBonus")))
    alea_reading_warn (
        r,
        _ ("The file has no totals for it, so they were estimated from its runes, the training and weapon specialization"));
  if (!weapon.is_known)
    alea_reading_warn (r, _ ("Its traits, such as agile, deadly and fatal, are unknown"));
  if (alea_flag_at (node, "increasedDice"))
    alea_reading_warn (
        r, _ ("Its dice are marked as increased, but were taken as the file gives them"));
  alea_creature_finish_power (build->creature, power);
}

/* Spells */

static void
add_caster (const Build *build, JsonNode *caster)
{
  AleaReading *r = build->reading;
  AleaCreature *creature = build->creature;
  const char *name = alea_tidy (r, alea_text_at (r, caster, "name"), _ ("Unnamed"));
  const char *ability = alea_squash (r, alea_text_at (r, caster, "ability"));
  /* Translators: %s is a class, or another source of spells. */
  const char *title = alea_keep (r, _ ("Spell attack (%s)"), name);
  AleaPower *power;
  const char *training;

  if (!alea_is_among (ability, "str dex con int wis cha"))
    return;

  training =
      alea_character_define_rank (creature, alea_keep (r, "spells_%s", alea_squash (r, name)),
                                  title, read_rank (build, caster, "proficiency"), "weapons");
  power = alea_creature_add_power (creature, title);
  power->attack = alea_sum (r, alea_keep (r, "@%s", ability), alea_pf2e_proficiency (r, training));
  power->repeat_penalty = ALEA_PF2E_REPEAT_PENALTY;
  power->is_spell = TRUE;
  if (caster == alea_at (build->node, "spellCasters.0"))
    {
      alea_character_set (creature, "spell_mod", alea_keep (r, "@%s", ability));
      alea_character_set_number (creature, "spellcasting",
                                 read_rank (build, caster, "proficiency"));
    }
  alea_reading_warn (
      r, _ ("The file names spells without their dice, so only spell attacks were made"));

  for (int rank = 1; rank <= ALEA_PF2E_MAX_SPELL_RANK && !alea_flag_at (caster, "innate"); rank++)
    /* Translators: spell slots; %s is a class, and %d the rank of the spells. */
    alea_character_add_counter (
        creature, alea_keep (r, _ ("%s slots of rank %d"), name, rank),
        alea_digits (r, alea_int_at (r, caster, alea_keep (r, "perDay.%d", rank), 0)),
        ALEA_REST_LONG, 0);
}

static void
read_hit_points (const Build *build)
{
  AleaReading *r = build->reading;
  JsonNode *node = alea_at (build->node, "attributes");
  int once = alea_int_at (r, node, "ancestryhp", 0) + alea_int_at (r, node, "bonushp", 0);
  int per_level = alea_int_at (r, node, "classhp", 0) + alea_int_at (r, node, "bonushpPerLevel", 0);

  if (per_level == 0)
    alea_reading_warn (r, _ ("The maximum of “%s” could not be worked out"), _ ("Hit points"));
  alea_character_set_pool (build->creature, "hp",
                           per_level ? alea_keep (r, "%d+(%d+@con)*@level", once, per_level) : "0",
                           (double)NAN);
}

static void
read_defenses (const Build *build)
{
  AleaReading *r = build->reading;
  JsonNode *node = alea_at (build->node, "acTotal");
  int total = alea_int_at (r, node, "acTotal", 0);

  if (total > 0)
    alea_character_set (
        build->creature, "ac",
        reconcile (build, alea_flag_at (node, "acProfBonus") ? "@level" : "", total));
  else
    build->creature->defense = "";
  alea_pf2e_add_shield (build->creature, alea_int_at (r, node, "shieldBonus", 0));
  for (JsonNode **text = alea_list_at (r, build->node, "resistances"); *text != NULL; text++)
    alea_read_resistances (build->creature, ALEA_DAMAGE_RESISTANT, alea_text_at (r, *text, ""));
}

static void
read_build (AleaCreature *creature, JsonNode *node)
{
  AleaReading *r = creature->reading;
  g_autoptr (GHashTable) features = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Build build = { creature, r, node, features };
  int strength = 0;

  alea_character_start (creature, TRUE);
  creature->name = alea_tidy (r, alea_text_at (r, node, "name"), _ ("Unnamed"));
  /* Every character that was never named has the same name. */
  creature->trait = alea_tidy (r, alea_text_at (r, node, "class"), NULL);
  alea_character_set_number (creature, "level",
                             alea_require_int (r, node, "level", 0, ALEA_MAX_LEVEL));
  for (guint i = 0; i < ALEA_N_ABILITIES; i++)
    {
      int score = alea_require_int (r, node, alea_keep (r, "abilities.%s", alea_abilities[i].name),
                                    1, ALEA_MAX_SCORE);

      alea_character_set_modifier (creature, alea_abilities[i].name, score / 2 - 5);
    }
  if (!alea_has_object (node, "proficiencies"))
    alea_reading_fail (r, _ ("“%s” must be an object in { }"), "proficiencies");
  if (!alea_character_compute (creature, "@str", &strength))
    return;

  list_features (&build);
  read_skills (&build, read_armour (&build, strength));
  read_hit_points (&build);
  read_defenses (&build);
  if (has_feature (&build, "sneakattack"))
    alea_pf2e_add_sneak_attack (creature, "Sneak Attack");
  alea_character_set_number (creature, "weapons",
                             MAX (read_rank (&build, node, "proficiencies.simple"),
                                  read_rank (&build, node, "proficiencies.martial")));
  for (JsonNode **weapon = alea_objects_at (r, node, "weapons");
       *weapon != NULL && r->error == NULL; weapon++)
    add_weapon (&build, *weapon);
  for (JsonNode **caster = alea_objects_at (r, node, "spellCasters");
       *caster != NULL && r->error == NULL; caster++)
    add_caster (&build, *caster);
  alea_pf2e_set_focus_points (creature, alea_int_at (r, node, "focusPoints", 0), (double)NAN);

  if (*alea_list_at (r, node, "pets") != NULL)
    alea_reading_warn (r, _ ("Companions were left out"));
}

const AleaFormat alea_format_pathbuilder = {
  "pathbuilder2e", "Pathbuilder 2e", "pf2e", recognise, read_build,
};
