/* The files of other tools, each of which describes creatures in its own way. */

#pragma once

#include "import/creature.h"

typedef struct
{
  /* Stored in the sheets that it makes. */
  const char *name;
  const char *title;
  const char *game;

  /* The one creature that @root is, or NULL if it is not of this format. It is asked of every
   * object near the top of a file, so it must be quick and strict. */
  JsonNode *(*recognise) (JsonNode *root);
  /* Fills in @creature, whose game is set. It may change @node. */
  void (*describe) (AleaCreature *creature, JsonNode *node);
} AleaFormat;

extern const AleaFormat alea_format_foundry_dnd5e;
extern const AleaFormat alea_format_foundry_pf2e;
extern const AleaFormat alea_format_foundry_tormenta20;
extern const AleaFormat alea_format_pathbuilder;
extern const AleaFormat alea_format_dndbeyond;

typedef struct
{
  /* NULL for something that is listed among creatures, but is none that is known. */
  const AleaFormat *format;
  JsonNode *node;
  JsonNode *siblings;
} AleaFound;

/* An AleaFound for @root, or else for each creature in its lists and wrappers. They live no longer
 * than @root. */
GArray *alea_find_creatures (JsonNode *root, gboolean looks_inside);
