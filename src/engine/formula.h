#pragma once

#include "engine/tree.h"

/* What a notation decides for a whole formula, as data, so that no later stage asks which it was.
 */
typedef struct
{
  guint max_dice;
  guint max_draws;
  guint max_draws_per_die;
  guint max_repeats;
  double max_sides;

  gboolean rounds_totals;
  gboolean cuts_totals; /* toward zero */
  gboolean has_final_text;
  /* Some steps remove or copy dice, so a result need not hold each die that was thrown once. */
  gboolean may_lose_dice;
  /* The breakdown joins each constant to the dice before it. */
  gboolean groups_constants;

  void (*print) (GString *out, const AleaNode *node);
} AleaConventions;

typedef struct AleaMacro AleaMacro;
typedef struct AleaGuess AleaGuess;

struct AleaFormula
{
  int references;
  AleaArena arena;
  /* Formulas whose nodes this one shares. May be NULL. */
  GPtrArray *borrowed;

  const AleaNode *root;
  const AleaConventions *conventions;
  AleaDialect dialect;
  /* It was written for the game master or for one listener. */
  gboolean is_secret;
  /* It was read with a blank that was not typed, so its spans do not fit its text. */
  gboolean is_shifted;

  /* As typed, or as printed after a rewrite. */
  const char *text;
  /* What aliases made of the text, or NULL. Spans then point into this. */
  const char *expansion;
  const char *label;
  const char *warning;
  /* The text around its rolls, or NULL. */
  const AleaMacro *macro;
  /* What its queries were answered, in the order of asking; NULL if it has none. */
  const char *const *answers;
  /* What else an automatic reading could have meant, or NULL. */
  AleaGuess *guess;

  /* The longest chain of named values below it; 0 if it uses none. */
  guint value_depth;
  /* Base dice known before any is drawn. */
  double written_dice;
};

AleaFormula *alea_formula_new (void);

/* Keeps @other alive, so that @formula may point at its nodes. */
void alea_formula_borrow (AleaFormula *formula, AleaFormula *other);

/* The only instruction, or NULL if the formula gives several results. */
const AleaNode *alea_formula_get_expression (const AleaFormula *formula);

/* Points an error at the typed text, if its span is in the expansion. */
void alea_formula_locate_error (const AleaFormula *formula, GError **error);
