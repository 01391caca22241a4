#include "engine/roll/worth.h"

#include "engine/roll/evaluator.h"

/* The cost of valuing one die. */
#define WORTH_WORK 4

static void
make_failure (AleaWorth *die)
{
  die->is_failure = TRUE;
  die->is_success = die->is_miss = FALSE;
}

void
alea_worth_apply (AleaWorth *die, const AleaNode *step, const AleaTest *test,
                  const AleaShape *shape, double face)
{
  gboolean matches = step->children[0] != NULL && alea_test_holds (test, shape, face, face);
  double bound = step->children[1] != NULL ? step->children[1]->as.number : 0;

  switch (step->as.valuation)
    {
    case ALEA_WORTH_AT_LEAST:
    case ALEA_WORTH_AT_MOST:
      if (step->as.valuation == ALEA_WORTH_AT_LEAST ? face < bound : face > bound)
        die->worth = bound;
      return;
    case ALEA_WORTH_SUCCESSES:
      *die = (AleaWorth){ matches, TRUE, matches, die->is_failure && !matches, !matches };
      return;
    case ALEA_WORTH_FAILURES:
      *die = (AleaWorth){ matches, TRUE, die->is_success, FALSE, die->is_miss };
      if (matches)
        make_failure (die);
      return;
    case ALEA_WORTH_MINUS_ONE:
    case ALEA_WORTH_MINUS_FACE:
    default:
      if (step->children[0] != NULL ? matches : die->is_miss)
        make_failure (die);
      if (die->is_failure)
        die->worth = step->as.valuation == ALEA_WORTH_MINUS_ONE ? -1 : 0 - face;
      die->is_counted |= die->is_failure;
    }
}

gboolean
alea_value_dice (AleaEvaluator *self, const AleaDie *dice, guint n_dice, const AleaShape *shape,
                 const AleaNode *step, GArray **worths)
{
  g_auto (AleaTest) test = { 0 };

  if (!alea_evaluator_spend (self, (guint64)n_dice * WORTH_WORK, step->span) ||
      (step->children[0] != NULL && !alea_evaluate_test (self, step->children[0], &test)))
    return FALSE;
  if (*worths == NULL)
    *worths = g_array_sized_new (FALSE, FALSE, sizeof (AleaWorth), n_dice);
  while ((*worths)->len < n_dice)
    g_array_append_vals (*worths, &(AleaWorth){ dice[(*worths)->len].value }, 1);
  for (guint i = 0; i < n_dice; i++)
    alea_worth_apply (&g_array_index (*worths, AleaWorth, i), step, &test, shape, dice[i].value);
  return TRUE;
}

double
alea_settle_worths (AleaResult *result, AleaDie *dice, guint n_dice, const GArray *worths)
{
  double total = 0;

  for (guint i = 0; i < n_dice; i++)
    {
      AleaWorth die =
          i < worths->len ? g_array_index (worths, AleaWorth, i) : (AleaWorth){ dice[i].value };

      if (!alea_die_counts (&dice[i]))
        continue;
      total += die.worth;
      dice[i].marks |=
          (die.is_success ? ALEA_MARK_SUCCESS : 0U) | (die.is_failure ? ALEA_MARK_FAILURE : 0U);
      if (!die.is_counted && die.worth != dice[i].value)
        alea_die_set_value (result, &dice[i], die.worth);
    }
  return total;
}
