/* For a creature whose numbers are worked out and not given. It starts with the values, counters
 * and checks of its game's starter sheet, so that its formulas follow its level and abilities. */

#pragma once

#include "import/creature.h"

/* A value's name, and its title to be translated. */
typedef struct
{
  const char *name;
  const char *title;
} AleaAbility;

/* The six that D&D and Pathfinder share. */
#define ALEA_N_ABILITIES 6
extern const AleaAbility alea_abilities[ALEA_N_ABILITIES];

/* Before any of the others. */
void alea_character_start (AleaCreature *creature, gboolean is_player);

/* Values. Each makes the value if there is none of that name. */

AleaNamedValue *alea_character_set (AleaCreature *creature, const char *name, const char *formula);
void alea_character_set_number (AleaCreature *creature, const char *name, int number);

/* A modifier, which is shown with its sign. */
void alea_character_set_modifier (AleaCreature *creature, const char *name, int number);

/* Gives "@name". @title is used only for a new value. */
const char *alea_character_define (AleaCreature *creature, const char *name, const char *title,
                                   const char *formula);

/* The same for a rank of training, which is offered as the value @model is. */
const char *alea_character_define_rank (AleaCreature *creature, const char *name, const char *title,
                                        int rank, const char *model);

/* Has the sheet ask for the level of a spell's slot, up to @highest. */
void alea_character_ask_for_slot (AleaCreature *creature, int highest);

/* What @formula comes to with the values so far; 0 for "". FALSE if it is no whole number. */
gboolean alea_character_compute (AleaCreature *creature, const char *formula, int *number);

/* With the values so far filled in; NULL if it cannot be read. */
AleaFormula *alea_character_read_formula (AleaCreature *creature, const char *formula);

/* The starter's checks */

/* By the name of its rank's value, or its own; NULL if there is none. */
AleaStat *alea_character_find_stat (AleaCreature *creature, const char *name);

/* The plain check of the ability whose value is @modifier, such as "@str"; or NULL. */
AleaStat *alea_character_find_ability_check (AleaCreature *creature, const char *modifier);

/* Does nothing to NULL. */
void alea_character_add_bonus (AleaCreature *creature, AleaStat *stat, const char *bonus);

/* Counters */

/* Does not repeat a counter. Gives its name, or NULL if @max comes to nothing. */
const char *alea_character_add_counter (AleaCreature *creature, const char *name, const char *max,
                                        AleaRest reset, int spent);

/* One use, which a d6 that shows @least or more brings back. Gives its name. */
const char *alea_character_add_recharge (AleaCreature *creature, const char *name, int least);

/* Sets the value @name, and its counter to @current; to full if that is NaN. Gives that counter. */
AleaCounter *alea_character_set_pool (AleaCreature *creature, const char *name, const char *max,
                                      double current);

/* Sets what is left of the game's counter of rerolls, unless @left is NaN. */
void alea_character_set_rerolls (AleaCreature *creature, double left);

/* The counter whose maximum is the value @name, or NULL. */
AleaCounter *alea_character_find_pool (AleaCreature *creature, const char *name);
