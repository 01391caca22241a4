#include "import/dnd5e.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/rewrite.h"
#include "import/reading.h"
#include "sheet/counters.h"

#define MAX_CRITICAL_DICE 20
#define MAX_HIT_DIE 20
#define ACCURATE_DICE 3

const AleaDnd5eSkill alea_dnd5e_skills[] = {
  { "athletics", "ath", "str" },       { "acrobatics", "acr", "dex" },
  { "sleight_of_hand", "slt", "dex" }, { "stealth", "ste", "dex" },
  { "arcana", "arc", "int" },          { "history", "his", "int" },
  { "investigation", "inv", "int" },   { "nature", "nat", "int" },
  { "religion", "rel", "int" },        { "animal_handling", "ani", "wis" },
  { "insight", "ins", "wis" },         { "medicine", "med", "wis" },
  { "perception", "prc", "wis" },      { "survival", "sur", "wis" },
  { "deception", "dec", "cha" },       { "intimidation", "itm", "cha" },
  { "performance", "prf", "cha" },     { "persuasion", "per", "cha" },
};

const char *
alea_dnd5e_get_modifier (const char *ability)
{
  static const char *const modifiers[] = { "@str", "@dex", "@con", "@int", "@wis", "@cha" };

  for (gsize i = 0; i < G_N_ELEMENTS (modifiers); i++)
    if (g_str_equal (modifiers[i] + 1, ability))
      return modifiers[i];
  return NULL;
}

const char *
alea_dnd5e_get_proficiency (AleaProficiency proficiency)
{
  static const char *const formulas[] = { "", "floor(@prof/2)", "@prof", "2*@prof" };

  return formulas[proficiency];
}

/* Checks */

AleaStat *
alea_dnd5e_set_initiative (AleaCreature *creature, const char *modifier, const char *bonus)
{
  AleaStat *stat = alea_character_find_stat (creature, _ ("Initiative"));

  if (stat != NULL)
    stat->bonus = alea_sum (creature->reading, modifier, bonus);
  return stat;
}

AleaStat *
alea_dnd5e_set_death_save (AleaCreature *creature, const char *bonus)
{
  AleaStat *stat = alea_character_find_stat (creature, _ ("Death save"));

  alea_character_add_bonus (creature, stat, bonus);
  return stat;
}

AleaStat *
alea_dnd5e_set_ability_check (AleaCreature *creature, const char *ability, const char *bonus)
{
  AleaStat *stat = alea_character_find_ability_check (creature, alea_dnd5e_get_modifier (ability));

  alea_character_add_bonus (creature, stat, bonus);
  return stat;
}

/* What the rank cannot say, having no more than @highest, goes into the button's formula. */
static AleaStat *
set_rank (AleaCreature *creature, const char *name, AleaProficiency proficiency, int highest,
          const char *bonus)
{
  AleaStat *stat = alea_character_find_stat (creature, name);
  int rank = proficiency >= ALEA_PROFICIENT ? 1 + (proficiency == ALEA_EXPERT) : 0;
  const char *rest =
      proficiency == ALEA_HALF_PROFICIENT
          ? alea_dnd5e_if_untrained (creature, name, alea_dnd5e_get_proficiency (proficiency))
      : rank > highest ? "@prof"
                       : "";

  alea_character_set_number (creature, name, MIN (rank, highest));
  alea_character_add_bonus (creature, stat, alea_sum (creature->reading, rest, bonus));
  return stat;
}

const char *
alea_dnd5e_if_untrained (AleaCreature *creature, const char *rank, const char *bonus)
{
  return *bonus ? alea_keep (creature->reading, "max(1-@%s,0)*%s", rank, bonus) : "";
}

AleaStat *
alea_dnd5e_set_save (AleaCreature *creature, const char *ability, AleaProficiency proficiency,
                     const char *bonus)
{
  return set_rank (creature, alea_keep (creature->reading, "%s_save", ability), proficiency, 1,
                   bonus);
}

AleaStat *
alea_dnd5e_set_skill (AleaCreature *creature, const AleaDnd5eSkill *skill, const char *modifier,
                      AleaProficiency proficiency, const char *bonus)
{
  AleaStat *stat = alea_character_find_stat (creature, skill->name);

  stat->bonus = alea_replace_reference (creature->reading, stat->bonus,
                                        alea_dnd5e_get_modifier (skill->ability), modifier);
  stat->is_ordinary = proficiency == ALEA_UNTRAINED && *alea_sum (creature->reading, bonus) == '\0';
  return set_rank (creature, skill->name, proficiency, 2, bonus);
}

void
alea_dnd5e_add_tool (AleaCreature *creature, const char *name, const char *modifier,
                     AleaProficiency proficiency, const char *bonus)
{
  AleaReading *r = creature->reading;

  /* Under the name of one of the game's skills, it would take that one's place. */
  alea_creature_set_skill (
      creature, alea_character_find_stat (creature, name) ? alea_keep (r, "%s 2", name) : name,
      alea_sum (r, modifier, alea_dnd5e_get_proficiency (proficiency), bonus));
}

void
alea_dnd5e_add_critical_dice (AleaCreature *creature, GPtrArray *parts, int count)
{
  const AleaDamage *lead = count > 0 && parts->len > 0 ? parts->pdata[0] : NULL;
  g_autoptr (AleaFormula) weapon =
      lead ? alea_character_read_formula (creature, lead->formula) : NULL;
  g_autoptr (AleaFormula) dice =
      weapon != NULL && alea_formula_count_first_dice (weapon) > 0
          ? alea_formula_make_like_dice (weapon, (guint)MIN (count, MAX_CRITICAL_DICE), 0, NULL)
          : NULL;

  if (dice != NULL)
    alea_creature_add_damage (creature, parts, dice->text, lead->type, ALEA_ROLE_CRIT_ONLY);
}

const char *
alea_dnd5e_get_great_weapon_rule (const char *text, gboolean is_modern)
{
  return strstr (text, "treat") != NULL || (is_modern && strstr (text, "reroll") == NULL) ? "min3"
                                                                                          : "ro<=2";
}

const char *
alea_dnd5e_modify_dice (AleaReading *reading, const char *formula, const char *rule)
{
  int count;
  int sides;
  const char *rest = rule ? alea_scan_dice (formula, &count, &sides) : NULL;

  return rest != NULL && strchr ("+- ", *rest) != NULL
             ? alea_keep (reading, "%dd%d%s%s", count, sides, rule, rest)
             : formula;
}

void
alea_dnd5e_apply_accuracy (AleaPower *power, const char *modifier)
{
  if (modifier != NULL && strchr (modifier, '@') != NULL && !alea_is_among (modifier, "@str @con"))
    power->advantage_dice = ACCURATE_DICE;
}

void
alea_dnd5e_set_hit_dice (AleaCreature *creature, const GArray *classes)
{
  AleaReading *r = creature->reading;
  AleaCounter *first = alea_sheet_find_counter (creature->base, ALEA_COUNTER_HIT_DICE);
  AleaHitDice sizes[MAX_HIT_DIE + 1] = { 0 };
  const char *others = "";
  int largest = 0;

  for (guint i = 0; i < classes->len; i++)
    {
      const AleaHitDice *dice = &g_array_index (classes, AleaHitDice, i);

      if (dice->sides <= 0 || dice->sides > MAX_HIT_DIE || dice->count <= 0)
        continue;
      sizes[dice->sides].count += dice->count;
      sizes[dice->sides].spent += CLAMP (dice->spent, 0, dice->count);
      largest = MAX (largest, dice->sides);
    }
  if (largest == 0 || first == NULL)
    return;

  for (int sides = largest - 1; sides > 0; sides--)
    {
      const char *name = alea_character_add_counter (
          creature, alea_keep (r, "%s (d%d)", first->name, sides),
          alea_digits (r, sizes[sides].count), first->reset, sizes[sides].spent);
      AleaCounter *counter = name ? alea_find_by_name (creature->base->counters, name) : NULL;

      if (counter == NULL)
        continue;
      counter->role = ALEA_COUNTER_HIT_DICE;
      alea_set_text (&counter->dice, alea_keep (r, "1d%d", sides));
      others = alea_sum (r, others, alea_digits (r, -sizes[sides].count));
    }
  alea_character_set_number (creature, "hit_die", largest);
  alea_set_text (&first->max, alea_sum (r, first->max, others));
  first->spent = sizes[largest].spent;
}
