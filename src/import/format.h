/* One tool's character files. Another tool costs one of these, and a row in import.c. */

#pragma once

#include "import/draft.h"

typedef struct
{
  /* Stored in the sheets that it makes. */
  const char *name;
  const char *title;
  const char *game;

  /* The character in the file, or NULL if the file is not of this format. */
  JsonNode *(*recognise) (JsonNode *root);
  /* Fills in the draft, which starts as the template of the rules. It may change @character. */
  void (*read) (AleaDraft *draft, JsonNode *character);
  /* Fills in @creature, whose game is set. It may change @node. */
  void (*describe) (AleaCreature *creature, JsonNode *node);
} AleaFormat;

extern const AleaFormat alea_format_foundry_dnd5e;
extern const AleaFormat alea_format_foundry_tormenta20;
extern const AleaFormat alea_format_pathbuilder;
extern const AleaFormat alea_format_dndbeyond;
