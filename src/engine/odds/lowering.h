/* Shared by lower.c and lower-steps.c. */

#pragma once

#include "engine/odds/lower.h"

typedef enum
{
  ALEA_LIST_NONE,
  ALEA_LIST_KNOWN,
  /* It depends on the roll. */
  ALEA_LIST_UNKNOWN,
} AleaListState;

/* A list of dice: those of a source after some steps. */
typedef struct
{
  AleaListState state;
  guint id;
  guint source;
  const AleaNode *pool;
  const AleaNode *sum;
  /* A step has put its dice in an order that depends on them. */
  gboolean is_ordered;
} AleaLoweredList;

typedef struct
{
  const AleaNode *node;
  AleaLoweredList list;
  /* It is that list, or may be, and not a number or a text made from it. */
  gboolean is_dice;
} AleaLowered;

typedef struct
{
  AleaScript *script;
  AleaArena *arena;
  AleaBudget *budget;
  GArray *instructions; /* of AleaLowered; those that `$n` can mean */
  const AleaLowered *running;
  AleaLoweredList recalled;
  guint last_list_id;
  guint level;
  guint block_depth;
} AleaLowering;

#define ALEA_UNKNOWN_LIST ((AleaLoweredList){ .state = ALEA_LIST_UNKNOWN })

guint alea_lowering_add_source (AleaLowering *self, gboolean is_dice);

const AleaNode *alea_lowering_add_variable (AleaLowering *self, guint source,
                                            const AleaNode *definition);

/* Makes @value the dice of @pool, and what `@` means if it is the first list. */
void alea_lowering_set_list (AleaLowering *self, AleaLowered *value, AleaLoweredList list);

/* The same node over lowered children, for whatever only reads numbers from them. */
const AleaNode *alea_lower_parts (AleaLowering *self, const AleaNode *node);

gboolean alea_lower (AleaLowering *self, const AleaNode *node, AleaLowered *value);

/* A COUNT that gives 1 or 0 by one test of the whole list, which an IF can stand in for. */
gboolean alea_step_asks_whole_list (const AleaNode *step);

gboolean alea_lower_step (AleaLowering *self, const AleaNode *step, AleaLowered *value);
