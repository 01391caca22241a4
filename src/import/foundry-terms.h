/* The formulas in a Foundry VTT actor, as terms over a sheet's values. The engine's parser for that
 * dialect says what is well formed, and what the dice's modifiers mean. */

#pragma once

#include "import/reading.h"

/* What `@path` stands for, as a formula that can be an operand, or NULL if that is not known. */
typedef const char *(*AleaFoundryResolver) (gpointer data, const char *path);

typedef struct
{
  AleaReading *reading;
  AleaFoundryResolver resolve;
  gpointer data;
  /* Terms stay in Foundry's dialect, for a button that is to be in it. */
  gboolean keeps_dialect;
} AleaFoundryScope;

/* One signed part of a sum. @flavor is the text in [ ] after it, or "". */
typedef struct
{
  const char *formula;
  const char *flavor;
  gboolean has_dice;
} AleaFoundryTerm;

/* A list of AleaFoundryTerm. If any is not understood, it warns and the list is empty. */
GArray *alea_foundry_split (const AleaFoundryScope *scope, const char *text);

/* The whole formula, or "" after a warning. */
const char *alea_foundry_translate (const AleaFoundryScope *scope, const char *text);

/* The sum of the terms that are understood. */
const char *alea_foundry_bonus (const AleaFoundryScope *scope, const char *text);

/* The same for a field that holds a formula or a list of them. */
const char *alea_foundry_bonus_at (const AleaFoundryScope *scope, JsonNode *node, const char *path);

/* Whether only Foundry's dialect can say it, as with "1d8x@mod=8". */
gboolean alea_foundry_needs_dialect (const AleaFoundryScope *scope, const char *text);

/* Also for a formula that is not understood. Never warns. */
gboolean alea_foundry_has_dice (const AleaFoundryScope *scope, const char *text);
