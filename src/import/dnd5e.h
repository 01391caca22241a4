/* What the formats for D&D 5e share: the game's tables, and its template. */

#pragma once

#include "import/character.h"

#define ALEA_N_DND5E_SKILLS 18

typedef struct
{
  const char *name;
  const char *abbreviation;
  const char *ability;
} AleaDnd5eSkill;

/* By ability, then by name. */
extern const AleaDnd5eSkill alea_dnd5e_skills[ALEA_N_DND5E_SKILLS];

typedef enum
{
  ALEA_UNTRAINED,
  ALEA_HALF_PROFICIENT,
  ALEA_PROFICIENT,
  ALEA_EXPERT,
} AleaProficiency;

/* "@str" for "str"; NULL if it is no ability. */
const char *alea_dnd5e_get_modifier (const char *ability);

/* "@prof" or the like; "" for ALEA_UNTRAINED. */
const char *alea_dnd5e_get_proficiency (AleaProficiency proficiency);

/* Each gives its check. */
AleaStat *alea_dnd5e_set_initiative (AleaCreature *creature, const char *modifier,
                                     const char *bonus);
AleaStat *alea_dnd5e_set_ability_check (AleaCreature *creature, const char *ability,
                                        const char *bonus);
AleaStat *alea_dnd5e_set_save (AleaCreature *creature, const char *ability,
                               AleaProficiency proficiency, const char *bonus);
AleaStat *alea_dnd5e_set_death_save (AleaCreature *creature, const char *bonus);
AleaStat *alea_dnd5e_set_skill (AleaCreature *creature, const AleaDnd5eSkill *skill,
                                const char *modifier, AleaProficiency proficiency,
                                const char *bonus);
void alea_dnd5e_add_tool (AleaCreature *creature, const char *name, const char *modifier,
                          AleaProficiency proficiency, const char *bonus);

/* A bonus that lapses once the value @rank is raised. @bonus must be an operand, or "". */
const char *alea_dnd5e_if_untrained (AleaCreature *creature, const char *rank, const char *bonus);

/* More of the weapon's dice on a critical hit, with their reroll or minimum. */
void alea_dnd5e_add_critical_dice (AleaCreature *creature, GPtrArray *parts, int count);

/* What Great Weapon Fighting does to dice, by its @text or else by its edition. */
const char *alea_dnd5e_get_great_weapon_rule (const char *text, gboolean is_modern);

/* @formula with @rule, which may be NULL, on its first dice, unless they have one. */
const char *alea_dnd5e_modify_dice (AleaReading *reading, const char *formula, const char *rule);

/* Elven Accuracy, for an attack that is made with @modifier. */
void alea_dnd5e_apply_accuracy (AleaPower *power, const char *modifier);

/* The hit dice of one class. */
typedef struct
{
  int sides;
  int count;
  int spent;
} AleaHitDice;

/* A counter for each size among @classes, a list of AleaHitDice. */
void alea_dnd5e_set_hit_dice (AleaCreature *creature, const GArray *classes);
