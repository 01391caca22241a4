/* One named paragraph of a stat block, with the phrases that the games share: damage, and what a
 * save does to it. It remembers which of its dice were used, so that the rest can be listed. */

#pragma once

#include "import/creature.h"
#include "import/stat-block/pattern.h"

#define ALEA_MAX_PASSAGE_NOTE 600
#define ALEA_SIGNED "([+-] ?\\d{1,3})\\b"

typedef struct
{
  AleaCreature *creature;
  AleaReading *reading;
  /* NULL for a line of numbers, or text under no name. */
  const char *name;
  const char *text;
  /* The same text, blank where it was used. */
  char *unused;
} AleaPassage;

/* As in "7 (2d4 + 2) fire damage", "2d4+2 fire" or "2d4+2 pontos de dano de fogo". */
typedef struct
{
  const char *start;
  const char *end;
  const char *formula;
  const char *type;
  gboolean has_dice;
  /* It has a type or the word "damage", and so is no duration or distance. */
  gboolean is_named;
  /* It is dealt again and again, or later. */
  gboolean recurs;
} AleaDamageText;

typedef struct
{
  const char *start;
  const char *name;
  const char *dc;
  gboolean is_basic;
  /* Where the passage goes on to another save, or NULL. */
  const char *next;
} AleaSaveText;

void alea_passage_init (AleaPassage *passage, AleaCreature *creature, const char *name,
                        const char *text);
/* Lists each sentence whose dice were not used, or else the passage if it changes a roll. */
void alea_passage_finish (AleaPassage *passage);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaPassage, alea_passage_finish)

gboolean alea_passage_match (AleaPassage *passage, const char *pattern, const char *from,
                             AleaMatch *match);
void alea_passage_use (AleaPassage *passage, const char *start, const char *end);

/* A power with the passage's name, and its text as the note. */
AleaPower *alea_passage_add_power (AleaPassage *passage);

/* For a power whose button says most of the text already. Either part may be "". */
void alea_passage_set_note (AleaPassage *passage, AleaPower *power, const char *first,
                            const char *rest);

/* Warns if the number that ends at @at goes on in words, as in "14 + the spell's level". */
void alea_passage_check_sum (AleaPassage *passage, const char *at);

/* The damage that starts just at @at. */
gboolean alea_passage_scan_damage (AleaPassage *passage, const char *at, AleaDamageText *damage);

/* Adds @first, and whatever "plus" joins to it without a condition. Gives where that ends. */
const char *alea_passage_take_damage (AleaPassage *passage, const AleaDamageText *first,
                                      GPtrArray *parts, AleaDamageRole role);

/* Reads what follows @from as an effect: damage or healing, and @save, which may be NULL. On an
 * attack, it takes only the damage that depends on the save. */
void alea_passage_read_effect (AleaPassage *passage, AleaPower *power, const char *from,
                               const AleaSaveText *save);

/* Makes a toggle of extra damage that attacks deal at times. The second finds that damage, and is
 * FALSE if there is none. */
void alea_passage_add_rider (AleaPassage *passage, const AleaDamageText *damage);
gboolean alea_passage_read_rider (AleaPassage *passage);

/* Without blanks or a plus sign before it; NULL stays NULL. */
const char *alea_as_formula (AleaReading *reading, const char *text);

/* 1 to 12, in digits, English or Portuguese; otherwise 0. */
int alea_read_count (const char *word);

/* The game's id for a type of damage, or NULL. */
const char *alea_creature_find_damage_type (const AleaCreature *creature, const char *word);
