#include "engine/odds/budget.h"

#include <glib/gi18n-lib.h>
#include <time.h>

#define EXACT_WORK 6e8
/* The count of work is meant to end things first, in a slow build as well. */
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
#define EXACT_SECONDS 0.6
#else
#define EXACT_SECONDS 5
#endif
#define SAMPLING_SECONDS 0.35
#define HASTE 10
#define WORK_BETWEEN_CHECKS 5e5

/* The thread's own time, so that a busy machine gives the same answers, only later. */
static double
read_clock (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double
allow (const AleaBudget *budget, double amount)
{
  return budget->options.is_hasty ? amount / HASTE : amount;
}

static gboolean
is_cancelled (const AleaBudget *budget)
{
  return budget->options.is_cancelled && budget->options.is_cancelled (budget->options.data);
}

void
alea_budget_init (AleaBudget *budget, const AleaOddsOptions *options)
{
  *budget = (AleaBudget){ .options = options ? *options : (AleaOddsOptions){ 0 } };
  budget->work_left = allow (budget, EXACT_WORK);
  budget->deadline = read_clock () + allow (budget, EXACT_SECONDS);
}

gboolean
alea_budget_check (AleaBudget *budget)
{
  budget->work_until_check = WORK_BETWEEN_CHECKS;
  budget->is_over = budget->is_over || is_cancelled (budget) || read_clock () > budget->deadline;
  return !budget->is_over;
}

gboolean
alea_budget_spend (AleaBudget *budget, double work)
{
  if (budget->is_over || work > budget->work_left)
    return FALSE;

  budget->work_left -= work;
  budget->work_until_check -= work;
  return budget->work_until_check > 0 || alea_budget_check (budget);
}

void
alea_budget_start_sampling (AleaBudget *budget)
{
  budget->is_over = FALSE;
  budget->deadline = read_clock () + allow (budget, SAMPLING_SECONDS);
}

gboolean
alea_budget_check_wanted (const AleaBudget *budget, GError **error)
{
  return !is_cancelled (budget) ||
         alea_fail (error, ALEA_ERROR_LIMIT, ALEA_NO_SPAN, _ ("The odds are no longer needed"));
}
