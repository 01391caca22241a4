/* The spells and features of D&D 5e: slots, and what no file has a field for. That is told from a
 * squashed English name, the @key, or else from a plain description, the @text. */

#pragma once

#include "import/dnd5e.h"

#define ALEA_MAX_SPELL_LEVEL 9
#define ALEA_ROUNDS_PER_MINUTE 10

/* How many more times a cantrip's dice are rolled: once from levels 5, 11 and 17. */
#define ALEA_CANTRIP_STEPS "floor((@level+1)/6)"

typedef struct
{
  int highest_slot;
  /* The level of the pact slots, or 0. */
  int pact_level;
} AleaSpellcasting;

/* How many slots of @level a full caster of @caster_level has. */
int alea_dnd5e_count_slots (int caster_level, int level);
int alea_dnd5e_count_pact_slots (int warlock_level);
int alea_dnd5e_get_pact_level (int warlock_level);

void alea_dnd5e_add_slots (AleaCreature *creature, AleaSpellcasting *casting, int level, int count,
                           int spent);
void alea_dnd5e_add_pact_slots (AleaCreature *creature, AleaSpellcasting *casting, int level,
                                int count, int spent);
void alea_dnd5e_set_spell_dc (AleaCreature *creature, const char *modifier, const char *bonus);

/* How a spell or a feature is paid for, and how much stronger that makes it. */
typedef struct
{
  /* A counter, or NULL. */
  const char *spends;
  /* A formula for how many times its dice step up, or NULL. */
  const char *steps;
  /* For AleaPower; and whether @steps is just how far the chosen slot is above that. */
  int level;
  gboolean follows_slot;
} AleaCast;

typedef enum
{
  ALEA_CAST_PACT = 1 << 0,
  /* A higher slot adds to it, and so is asked for. */
  ALEA_CAST_SCALES = 1 << 1,
  /* It is paid for by a toggle, which has no level of its own. */
  ALEA_CAST_BY_TOGGLE = 1 << 2,
} AleaCastFlags;

AleaCast alea_dnd5e_choose_slot (AleaCreature *creature, const AleaSpellcasting *casting, int level,
                                 AleaCastFlags flags);
void alea_dnd5e_pay (AleaPower *power, const AleaCast *cast);

/* @formula with @step added @steps times. @steps may be NULL. */
const char *alea_dnd5e_scale (AleaCreature *creature, const char *formula, const char *step,
                              const char *steps);

/* Adds damage that gains @step, which may be "", for every @interval steps of @cast. */
void alea_dnd5e_add_scaled (AleaCreature *creature, GPtrArray *parts, const AleaDamage *damage,
                            const char *step, int interval, const AleaCast *cast);

/* Marks @power as healing if that is all its damage is. */
void alea_dnd5e_note_healing (AleaPower *power);

/* Damage that is added to an attack's hit. */
typedef enum
{
  ALEA_NO_RIDER,
  ALEA_RIDER_ONCE,
  ALEA_RIDER_LASTING,
  ALEA_RIDER_ALWAYS,
} AleaRider;

AleaRider alea_dnd5e_classify_rider (AleaReading *reading, const char *key, const char *text);
AleaOption *alea_dnd5e_start_rider (AleaCreature *creature, const char *name, const char *key,
                                    AleaRider rider);

/* A button that pays for @toggle and switches it on, unless it is free or changes nothing. */
void alea_dnd5e_add_switch (AleaCreature *creature, const char *name, const AleaOption *toggle,
                            const AleaCast *cast);

/* For a file that gives no more than the name of Bless or the like. NULL for any other. */
AleaOption *alea_dnd5e_add_known_toggle (AleaCreature *creature, const char *name, const char *key);

/* How many beams or darts a spell has at its own level; 0 if it is no such spell. */
int alea_dnd5e_count_beams (AleaReading *reading, const char *key, const char *text);

/* Sets the count of such a spell's button, once it has its damage. */
void alea_dnd5e_set_beams (AleaCreature *creature, AleaPower *power, int count,
                           const AleaCast *cast);

/* For AleaPower: what those who make the save take. Without a text, it goes by the spell's level.
 */
const char *alea_dnd5e_read_success (AleaReading *reading, const char *text, gboolean is_cantrip);
