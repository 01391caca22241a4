/* Making distributions, and arithmetic on independent ones.
 *
 * Where the budget runs out, a function still gives the ends of the range, with every chance left
 * over. Such a distribution passes through all the others, so an estimate knows its true range. */

#pragma once

#include "engine/odds/table.h"

/* With room for @capacity values, and no range yet. */
AleaOdds *alea_odds_new (guint capacity);
AleaOdds *alea_odds_new_certain (double value);
AleaOdds *alea_odds_new_undefined (void);
AleaOdds *alea_odds_new_unlisted (double min, double max);

/* From the chances of @first, @first + @stride and so on, leaving out those that are 0. */
AleaOdds *alea_odds_new_dense (const double *chances, gsize length, double first, double stride);

/* Makes the range hold @value; NaN makes it unknown. */
void alea_odds_widen (AleaOdds *odds, double value);

/* Gives @odds, still being made, a further and independent chance of not getting that far. */
void alea_odds_risk (AleaOdds *odds, double undefined, double leftover);

/* The chance that either of two independent things happens. */
static inline double
alea_either (double one, double other)
{
  return one + other - one * other;
}

static inline gboolean
alea_odds_is_complete (const AleaOdds *odds)
{
  return odds->leftover <= ALEA_MAX_LEFTOVER;
}

gboolean alea_odds_is_whole (const AleaOdds *odds);

/* Outcomes that exclude one another, being gathered. */
typedef struct
{
  AleaTable numbers;
  GHashTable *texts;
  /* Its undefined, leftover, min and max may be added to directly. */
  AleaOdds rest;
} AleaMixture;

void alea_mixture_init (AleaMixture *mixture);
void alea_mixture_clear (AleaMixture *mixture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaMixture, alea_mixture_clear)

/* A chance of 0 only widens the range. */
void alea_mixture_add_number (AleaMixture *mixture, double value, double chance);
void alea_mixture_add_text (AleaMixture *mixture, const char *text, double chance);
void alea_mixture_add (AleaMixture *mixture, AleaBudget *budget, const AleaOdds *odds,
                       double chance);
AleaOdds *alea_mixture_finish (AleaMixture *mixture);

/* sum.c: sums. Neither operand may have texts. */
AleaOdds *alea_odds_add (AleaBudget *budget, const AleaOdds *left, const AleaOdds *right);
AleaOdds *alea_odds_add_copies (AleaBudget *budget, AleaOdds *odds, guint count);

/* algebra.c: the rest. A function gives NaN for a refusal, and must also take infinities, which
 * stand for a range without an end. */
typedef double (*AleaValueFunc) (double left, double right, gconstpointer data);

/* @right may be NULL. If @is_orderly, the function has its extremes where its arguments have
 * theirs, or near zero. */
AleaOdds *alea_odds_apply (AleaBudget *budget, const AleaOdds *left, const AleaOdds *right,
                           AleaValueFunc func, gconstpointer data, gboolean is_orderly);
AleaOdds *alea_odds_operate (AleaBudget *budget, const AleaOdds *left, AleaOperator operation,
                             gboolean truncates, const AleaOdds *right);
AleaOdds *alea_odds_call (AleaBudget *budget, const AleaFunction *function, const AleaOdds *first,
                          const AleaOdds *second);
AleaOdds *alea_odds_negate (const AleaOdds *odds);

/* @go, added once more for as long as something of @chance_to_go happens, and then @stop. */
AleaOdds *alea_odds_add_until (AleaBudget *budget, const AleaOdds *go, double chance_to_go,
                               const AleaOdds *stop);

/* Puts @next in the place of *@odds. */
static inline void
alea_odds_replace (AleaOdds **odds, AleaOdds *next)
{
  alea_odds_unref (*odds);
  *odds = next;
}
