/* The notations, and choosing between them. */

#pragma once

#include "engine/formula.h"

#define ALEA_N_DIALECTS (ALEA_DIALECT_AVRAE + 1)

/* Whether it is another tool's, in which a text is a macro. */
static inline gboolean
alea_dialect_has_macros (AleaDialect dialect)
{
  return dialect >= ALEA_DIALECT_ROLL20;
}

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

/* The text of a typed roll, read again as it was then: in its notation or by the same habit, and
 * with the same answers. @scope, which may be NULL, has the values of today. */
AleaFormula *alea_result_read_again (const AleaResult *result, AleaScope *scope, GError **error);
