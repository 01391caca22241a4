#include "import/pf2e.h"

#include <glib/gi18n-lib.h>
#include <string.h>

const char *const alea_pf2e_checks[] = {
  "fortitude",   "reflex",    "will",      "perception",   "acrobatics", "arcana",   "athletics",
  "crafting",    "deception", "diplomacy", "intimidation", "medicine",   "nature",   "occultism",
  "performance", "religion",  "society",   "stealth",      "survival",   "thievery", NULL,
};

const char *
alea_pf2e_proficiency (AleaReading *reading, const char *rank)
{
  return alea_keep (reading, "min(%s,1)*@level+2*%s", rank, rank);
}

const char *
alea_pf2e_define_training (AleaCreature *creature, const char *category, int rank)
{
  static const char *const categories[][2] = {
    { "simple", N_ ("Simple weapons") },
    { "martial", N_ ("Martial weapons") },
    { "advanced", N_ ("Advanced weapons") },
    { "unarmed", N_ ("Unarmed attacks") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (categories); i++)
    if (g_str_equal (categories[i][0], category))
      return alea_character_define_rank (creature, category, _ (categories[i][1]), rank, "weapons");
  return alea_digits (creature->reading, rank);
}

AleaStat *
alea_pf2e_add_lore (AleaCreature *creature, const char *topic, int rank)
{
  AleaReading *r = creature->reading;
  const char *key = alea_squash (r, topic);
  /* Translators: a skill in Pathfinder; %s is its topic. */
  const char *title = g_str_has_suffix (key, "lore") ? topic : alea_keep (r, _ ("%s Lore"), topic);
  const char *value =
      alea_character_define_rank (creature, alea_keep (r, "lore_%s", key), title, rank, "arcana");

  return alea_creature_set_skill (creature, title,
                                  alea_sum (r, "@int", alea_pf2e_proficiency (r, value)));
}

const char *
alea_pf2e_find_rune_damage (const char *rune)
{
  static const char *const runes[][2] = {
    { "flaming", "fire" },    { "frost", "cold" },       { "shock", "electricity" },
    { "corrosive", "acid" },  { "thundering", "sonic" }, { "astral", "spirit" },
    { "impactful", "force" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (runes); i++)
    if (g_str_has_suffix (rune, runes[i][0]) ||
        (g_str_has_prefix (rune, runes[i][0]) && g_str_has_suffix (rune, "greater")))
      return runes[i][1];
  return NULL;
}

int
alea_pf2e_grade_rune (const char *rune, const char *kind)
{
  return strstr (rune, kind) == NULL ? 0
         : strstr (rune, "major")    ? 3
         : strstr (rune, "greater")  ? 2
                                     : 1;
}

void
alea_pf2e_add_sneak_attack (AleaCreature *creature, const char *name)
{
  AleaOption *toggle = alea_creature_add_toggle (creature, name);

  toggle->group = g_strdup (_ ("Attacks"));
  alea_creature_add_damage (creature, toggle->damage, "(1+floor((@level+1)/6))d6", "precision",
                            ALEA_ROLE_EXTRA);
}

void
alea_pf2e_add_shield (AleaCreature *creature, int bonus)
{
  AleaOption *toggle = alea_creature_add_toggle (creature, _ ("Raise a Shield"));

  toggle->defense = bonus > 0 ? g_strdup_printf ("%d", bonus) : NULL;
  toggle->bonus_type = g_strdup ("circumstance");
  toggle->rounds = 1;
}

void
alea_pf2e_set_focus_points (AleaCreature *creature, int count, double left)
{
  if (count > 0)
    alea_character_set_pool (creature, "focus", alea_digits (creature->reading, count), left)
        ->reset = ALEA_REST_SHORT;
}
