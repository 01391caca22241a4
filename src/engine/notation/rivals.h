/* Whether the tools that a text could have come from would roll it differently. */

#pragma once

#include "engine/notation/dialect.h"

/* How a text was read automatically. It lives in its formula's arena. */
struct AleaGuess
{
  /* It had no sign of any tool, and was only well formed in one. */
  gboolean is_fallback;
  /* It had a sign, or has several parts, so no other tool is asked. */
  gboolean is_settled;
  /* Where a habit was needed: the text without its words, and one that means the same without the
   * habit, in a dialect. Each may be NULL. */
  const char *core;
  const char *lasting_text;
  AleaDialect lasting_dialect;

  /* The readings of the tools that were asked; a bit is set for one that would refuse to roll. */
  AleaFormula *readings[ALEA_N_DIALECTS];
  guint refusals;
  /* The answer of alea_formula_find_rivals() plus one, once that is known. */
  gsize rivals;
};

/* Makes it at first use, before the formula is shared. */
AleaGuess *alea_formula_ensure_guess (AleaFormula *formula);

/* As alea_formula_parse(), for a text that someone typed or pasted. An automatic reading is also
 * put to the other tools, so that its rolls can warn of them. That much is only more parsing. */
AleaFormula *alea_formula_parse_typed (const char *text, AleaDialect dialect, AleaScope *scope,
                                       GError **error);

/* A bit for each of those dialects that gives other totals. The first call rolls many trials, so it
 * belongs off the main thread. */
guint alea_formula_find_rivals (const AleaFormula *formula);

/* The formula's own warning together with that of its rivals; NULL if there is neither. */
char *alea_formula_dup_warning (const AleaFormula *formula);

/* Whether the two give different totals in any of many trials on the same random numbers. */
gboolean alea_formulas_differ (AleaFormula *one, AleaFormula *other);

/* A text that means the same in @dialect for good, as for a button; NULL if there is none. */
const char *alea_formula_get_lasting_text (const AleaFormula *formula, AleaDialect *dialect);
