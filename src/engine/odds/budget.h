/* How much work the odds may take. */

#pragma once

#include "engine/odds/odds.h"

/* The most outcomes that one distribution lists, which bounds memory. */
#define ALEA_MAX_OUTCOMES (1 << 20)

/* An explosion is followed until less than this chance is still rolling. */
#define ALEA_NEGLIGIBLE 1e-20

/* Odds that leave more than this unlisted are not exact. */
#define ALEA_MAX_LEFTOVER 1e-11

/* Work is counted in steps of about one multiplication, so that a job too large is refused before
 * it starts. The clock is for the real evaluator, whose cost cannot be foreseen. */
typedef struct
{
  AleaOddsOptions options;
  double work_left;
  double work_until_check;
  double deadline;
  gboolean is_over;
} AleaBudget;

/* @options may be NULL. */
void alea_budget_init (AleaBudget *budget, const AleaOddsOptions *options);

/* FALSE, with nothing spent, if that is more than is left. */
gboolean alea_budget_spend (AleaBudget *budget, double work);

/* Looks at the clock and for cancellation now; FALSE if either ends the work. */
gboolean alea_budget_check (AleaBudget *budget);

/* Starts the time that sampling gets. */
void alea_budget_start_sampling (AleaBudget *budget);

/* FALSE, with an error, if the work was cancelled. */
gboolean alea_budget_check_wanted (const AleaBudget *budget, GError **error);
