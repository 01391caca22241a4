/* How one game prints a creature. */

#pragma once

#include "import/creature.h"

typedef struct
{
  const char *game;
  /* Patterns: what every block has once, near its top; and the line before that with its name, as
   * the first group. */
  const char *anchor;
  const char *title;
  /* @text is plain, and starts after the name. */
  void (*read) (AleaCreature *creature, const char *text);
} AleaLayout;

extern const AleaLayout alea_layout_dnd5e;
extern const AleaLayout alea_layout_pf2e;
extern const AleaLayout alea_layout_tormenta20;

/* Sets each skill of a list such as "Athletics +10, Stealth +11 (+13 in reeds)", or NULL. */
void alea_read_skills (AleaCreature *creature, const char *list);

/* A whole number with or without a sign between thousands, as a formula; NULL for NULL. */
const char *alea_read_thousands (AleaReading *reading, const char *number);

#define ALEA_THOUSANDS "(\\d{1,3}(?:[.,]\\d{3})?\\b|\\d{4,6}\\b)"
