/* The notations, and choosing between them. */

#pragma once

#include "engine/formula.h"

#define ALEA_N_DIALECTS (ALEA_DIALECT_ROLISTEAM + 1)

/* The name used in files and on the command line. */
const char *alea_dialect_get_name (AleaDialect dialect);
gboolean alea_dialect_from_name (const char *name, AleaDialect *dialect);

const AleaConventions *alea_dialect_get_conventions (AleaDialect dialect);

/* The translated name. */
const char *alea_dialect_get_title (AleaDialect dialect);

/* How a die such as "d6", "d%" or "dF" is written. Automatic spells it as standard does. */
const char *alea_dialect_spell_die (AleaDialect dialect, const char *die);

/* The text of a rewritten formula, spelled so that it means the same when read automatically. */
char *alea_formula_dup_unambiguous_text (const AleaFormula *formula);

/* The text as read in the first dialect, other than @dialect, where it works and means something
 * else than @reading does. @reading is NULL if the text did not parse. Returns NULL if none. */
AleaFormula *alea_find_other_reading (const char *text, AleaDialect dialect,
                                      const AleaFormula *reading, AleaScope *scope);
