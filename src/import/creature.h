/* A creature or a character, as any format describes it. Readers fill this in, and
 * creature-sheet.c alone turns it into a sheet.
 *
 * Numbers are formulas in the standard notation: "6" for a monster, "@str+@prof" for a character.
 * A text is NULL when absent, and is never freed, so it is a literal or comes from the reading. */

#pragma once

#include "import/reading.h"
#include "sheet/sheet.h"

#define ALEA_IMPORT_MAX_PARTS 500
#define ALEA_MAX_LEVEL 100
#define ALEA_MAX_SCORE 100
/* Ten minutes. What lasts longer is not counted down. */
#define ALEA_MAX_COUNTED_ROUNDS 100

/* A saving throw, a skill or initiative. */
typedef struct
{
  const char *name;
  gboolean is_save;
  /* All that is added to the d20, and what modifies that die, such as "min10". */
  const char *bonus;
  const char *die;
  /* 1 for standing advantage, -1 for disadvantage. */
  int advantage;
  /* It is no more than an ability gives, so a creature's sheet does without it. */
  gboolean is_ordinary;
} AleaStat;

/* One of the powers that a Multiattack is made of. */
typedef struct
{
  /* As prose has it: "claws" finds "Claw". One that finds nothing gives a warning. */
  const char *name;
  int count;
} AleaPowerStep;

/* Whatever is rolled in a fight: an attack, a breath, a spell, a potion, a Multiattack. One that
 * rolls nothing and asks for no save is dropped, but for a creature's counter of its uses. */
typedef struct
{
  const char *name;
  /* The bonus to hit, which makes it an attack. */
  const char *attack;
  /* Or else a whole roll that is no damage, such as "1d4". */
  const char *roll;
  /* Of AleaDamage; see alea_creature_add_damage(). */
  GPtrArray *damage;
  /* Of AleaOption; see alea_power_add_variant(). */
  GPtrArray *variants;
  /* Its formulas are in Foundry VTT's dialect, as the standard cannot say one of them. */
  gboolean is_foundry;
  /* 0 for the usual. */
  int crit_range;
  int crit_multiplier;
  int deadly;
  int fatal;
  /* What each further attack of a turn loses, for the variants "2nd" and "3rd"; or 0. */
  int repeat_penalty;

  /* The save that its targets roll, named as for alea_creature_set_save(). On an attack it is a
   * rider: the damage that depends on it goes into @save_damage, and gets a button of its own. */
  const char *save;
  const char *dc;
  /* "half", "none" or "basic"; NULL is "none". */
  const char *success;
  GPtrArray *save_damage;

  /* How many attacks one use makes. */
  const char *count;
  /* A spell's own level, if a higher slot adds to it; see AleaAction. */
  int level;
  const char *count_per_level;
  int advantage_dice;
  /* The toggle that it switches on. */
  const char *starts;
  /* Of AleaPowerStep. */
  GArray *steps;
  gboolean heals;
  gboolean is_temporary;

  /* The least face of a d6 that brings it back at the start of a turn, or 0. */
  int recharge;
  /* How often it can be used between rests of the kind @rest, or 0. */
  int uses;
  AleaRest rest;
  /* Or else a counter that it shares with others, and how much it takes; NULL for 1. */
  const char *spends;
  const char *cost;

  /* It is listed with spells and features even if it is an attack. */
  gboolean is_spell;
  const char *note;
} AleaPower;

/* A feature, a spell or an item that bears on rolls. */
typedef struct
{
  const char *name;
  /* The first that its text has, or NULL. */
  const char *dice;
} AleaMention;

typedef struct
{
  AleaReading *reading;
  /* The list or the object that holds it in its file, for formats whose creatures refer to each
   * other; or NULL. */
  JsonNode *siblings;

  /* The id of a bundled game: "dnd5e", "pf2e" or "tormenta20". */
  const char *game;
  const char *name;
  /* Something that lasts, such as a class or a book, to tell those of one name apart. */
  const char *trait;
  const char *note;
  /* A player's, not a game master's. */
  gboolean is_player;
  /* For one whose numbers are worked out: its values and counters; see character.h. */
  AleaSheet *base;
  /* What modifies each of its d20, such as "ro=1". */
  const char *die;

  const char *defense;
  const char *hit_points;
  /* What is rolled in place of @hit_points, such as "8d10+16". */
  const char *hit_point_dice;
  /* Tormenta 20's PM. */
  const char *mana;
  /* Modifiers, not scores, in the order Str, Dex, Con, Int, Wis, Cha. They stand in for the saves
   * and the initiative that are not given. */
  const char *abilities[6];
  const char *initiative;

  /* Filled by the functions below. */
  GPtrArray *stats;
  /* Of AleaDamageChange. */
  GPtrArray *resistances;
  GPtrArray *powers;
  /* Of AleaOption. */
  GPtrArray *toggles;
  /* Of AleaMention. */
  GArray *mentions;
  guint n_parts;
} AleaCreature;

void alea_creature_init (AleaCreature *creature, AleaReading *reading);
void alea_creature_clear (AleaCreature *creature);

/* @name is the game's, whole or cut to three letters, in any case: "dex", "Dexterity", "Fort". */
AleaStat *alea_creature_set_save (AleaCreature *creature, const char *name, const char *bonus);

/* Any name: "sleight_of_hand", "Percepção", "Swamp Lore". */
AleaStat *alea_creature_set_skill (AleaCreature *creature, const char *name, const char *bonus);

/* @effect is "resistant", "vulnerable" or "immune". @type is NULL for all damage, and @amount 0 for
 * half or double. */
void alea_creature_add_resistance (AleaCreature *creature, const char *effect, const char *type,
                                   int amount);

/* The name that its button will have. */
const char *alea_name_check (AleaCreature *creature, const AleaStat *stat);

/* Lists, in the preview, a line that has dice but became no button. */
void alea_creature_add_unused (AleaCreature *creature, const char *line);

/* Tells of a feature, a spell or an item. If its plain @text has dice or speaks of changing a roll,
 * and in the end no button, toggle or warning has its name, the preview lists it. A @text of NULL
 * says that it changes a roll. */
void alea_creature_mention (AleaCreature *creature, const char *name, const char *text);

/* Whether it attacks, asks for a save, or has damage or steps. */
gboolean alea_power_rolls (const AleaPower *power);

/* The creature owns the power. */
AleaPower *alea_creature_add_power (AleaCreature *creature, const char *name);

/* The same, and warnings between the two are about it, and stay in its note. */
AleaPower *alea_creature_start_power (AleaCreature *creature, const char *name);
void alea_creature_finish_power (AleaCreature *creature, AleaPower *power);

/* Adds to the @parts of a power, a variant or a toggle. @type is the game's own word, or NULL. A
 * weapon's dice are ALEA_ROLE_WEAPON and its riders ALEA_ROLE_EXTRA. Joins a part of the same type
 * and role, and gives it; for "" it gives NULL. */
AleaDamage *alea_creature_add_damage (AleaCreature *creature, GPtrArray *parts, const char *formula,
                                      const char *type, AleaDamageRole role);
void alea_creature_copy_damage (AleaCreature *creature, const GPtrArray *from, GPtrArray *to);

/* The word for a type of damage of D&D or Pathfinder in the user's language, or else NULL. */
const char *alea_name_damage (const char *type);

/* Adds a line to the note of @power, unless it is there already or is "". */
void alea_creature_add_note (AleaCreature *creature, AleaPower *power, const char *note);

/* Another way to use it, such as with two hands. @bonus, which may be NULL, is added to the attack,
 * and the variant's damage, if it is given any, replaces all of the power's. */
AleaOption *alea_power_add_variant (AleaPower *power, const char *name, const char *bonus);

void alea_power_add_step (AleaPower *power, const char *name, int count);

/* What holds only at times, such as Sneak Attack. It starts as a toggle for attacks, and is dropped
 * if it changes nothing. */
AleaOption *alea_creature_add_toggle (AleaCreature *creature, const char *name);

/* The same for the AleaActionKind with a bit in @kinds, as the subject of the warnings that follow.
 */
AleaOption *alea_creature_start_toggle (AleaCreature *creature, const char *name, guint kinds);

/* Adds @name, a button or a group, to those that @toggle keeps to. */
void alea_toggle_keep_to (AleaOption *toggle, const char *name);

/* The second counts the defense and the damage that is taken too. */
gboolean alea_toggle_changes_rolls (const AleaOption *toggle);
gboolean alea_toggle_changes_anything (const AleaOption *toggle);

/* Counts a button, a value or the like against ALEA_IMPORT_MAX_PARTS. */
void alea_creature_count_part (AleaCreature *creature);

/* Leaves out, with a warning, whatever cannot be rolled. NULL if the reading has failed. */
AleaSheet *alea_creature_build_sheet (AleaCreature *creature);
