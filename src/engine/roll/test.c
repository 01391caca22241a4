#include "engine/roll/test.h"

#include <math.h>

/* Clause comparisons to spend on proving that a test always holds. */
#define MAX_PROOF_COST 200000.0

static const AleaShape no_shape = { .kind = ALEA_DIE_LIST };

gboolean
alea_test_init_clauses (AleaTest *test, const AleaNode *node, AleaOperandFunc evaluate,
                        gpointer data)
{
  *test = (AleaTest){ .n_clauses = node->n_children };
  test->clauses = test->n_clauses > 1 ? g_new0 (AleaClause, test->n_clauses) : &test->only_clause;

  for (guint i = 0; i < node->n_children; i++)
    {
      const AleaNode *const *operands = node->children[i]->children;
      AleaClause *clause = &test->clauses[i];

      clause->kind = node->children[i]->as.clause;
      if ((operands[0] && !evaluate (data, operands[0], &clause->operand)) ||
          (operands[1] && !evaluate (data, operands[1], &clause->upper)))
        return FALSE;
      if (operands[1] && clause->kind.compare != ALEA_COMPARE_BETWEEN)
        clause->modulus = MAX (fabs (clause->upper), 1);

      test->reads_rolls |= clause->kind.subject == ALEA_SUBJECT_ROLL;
      test->reads_totals |= clause->kind.subject == ALEA_SUBJECT_TOTAL;
      test->reads_list |= clause->kind.subject >= ALEA_SUBJECT_ANY_DIE;
    }

  if (test->n_clauses == 1 && test->only_clause.modulus == 0 && !isnan (test->only_clause.operand))
    test->passing_sides = alea_find_passing_sides (test->only_clause.kind);
  return TRUE;
}

static inline gboolean
compare (const AleaClause *clause, const AleaShape *shape, double number)
{
  if (clause->modulus != 0)
    number = fmod (number, clause->modulus);

  switch (clause->kind.compare)
    {
    case ALEA_COMPARE_EQUAL:
      return number == clause->operand;
    case ALEA_COMPARE_NOT_EQUAL:
      return number != clause->operand;
    case ALEA_COMPARE_LESS:
      return number < clause->operand;
    case ALEA_COMPARE_AT_MOST:
      return number <= clause->operand;
    case ALEA_COMPARE_GREATER:
      return number > clause->operand;
    case ALEA_COMPARE_AT_LEAST:
      return number >= clause->operand;
    case ALEA_COMPARE_BETWEEN:
      return number >= clause->operand && number <= clause->upper;
    case ALEA_COMPARE_HIGHEST_FACE:
      return shape->kind != ALEA_DIE_LIST && number == (double)shape->max;
    case ALEA_COMPARE_LOWEST_FACE:
    default:
      return shape->kind != ALEA_DIE_LIST && number == (double)shape->min;
    }
}

static gboolean
join (const AleaClause *clause, gboolean so_far, gboolean answer)
{
  if (clause->kind.join == ALEA_JOIN_AND)
    return so_far & answer;
  return clause->kind.join == ALEA_JOIN_OR ? so_far | answer : so_far ^ answer;
}

gboolean
alea_test_try_clauses (const AleaTest *test, const AleaShape *shape, double roll, double total)
{
  gboolean holds = FALSE;

  for (guint i = 0; i < test->n_clauses; i++)
    {
      const AleaClause *clause = &test->clauses[i];
      gboolean answer = clause->answer;

      if (clause->kind.subject < ALEA_SUBJECT_ANY_DIE)
        answer = compare (clause, shape, clause->kind.subject == ALEA_SUBJECT_ROLL ? roll : total);
      holds = join (clause, holds, answer);
    }
  return holds;
}

gboolean
alea_test_try_clauses_on_number (const AleaTest *test, double number)
{
  gboolean holds = FALSE;

  for (guint i = 0; i < test->n_clauses; i++)
    holds = join (&test->clauses[i], holds, compare (&test->clauses[i], &no_shape, number));
  return holds;
}

guint
alea_test_count_matches (const AleaTest *test, const AleaResult *result, const AleaDie *die,
                         AleaTry try)
{
  const AleaShape *shape = alea_result_shape (result, die);
  guint matches = 0;

  if (try == ALEA_TRY_VALUE || die->rolls == ALEA_LINK_VALUE || !test->reads_rolls)
    return alea_test_holds (test, shape, die->value, die->value) ? 1 : 0;

  for (guint32 at = die->rolls; at != ALEA_LINK_NONE; at = alea_result_link (result, at)->previous)
    {
      if (alea_test_holds (test, shape, alea_result_link (result, at)->number, die->value))
        matches++;
      if (try == ALEA_TRY_LATEST_ROLL)
        break;
    }
  return matches;
}

static gboolean
answer_for_list (const AleaClause *clause, const AleaResult *result, guint first, guint end,
                 AleaTry try)
{
  AleaClause plain = *clause;
  AleaTest each_die = { .clauses = &plain, .n_clauses = 1, .reads_rolls = TRUE };
  gboolean any = FALSE;
  gboolean all = TRUE;
  double sum = 0;

  plain.kind.subject = ALEA_SUBJECT_ROLL;
  plain.kind.join = ALEA_JOIN_OR;

  for (guint i = first; i < end; i++)
    {
      const AleaDie *die = alea_result_die (result, i);

      if (!alea_die_counts (die))
        continue;
      if (clause->kind.subject == ALEA_SUBJECT_SUM)
        sum += die->value;
      else if (alea_test_count_matches (&each_die, result, die, try) > 0)
        any = TRUE;
      else
        all = FALSE;
    }

  if (clause->kind.subject == ALEA_SUBJECT_SUM)
    return compare (clause, &no_shape, sum);
  return clause->kind.subject == ALEA_SUBJECT_ANY_DIE ? any : all;
}

void
alea_test_read_list (AleaTest *test, const AleaResult *result, guint first, guint end, AleaTry try)
{
  for (guint i = 0; i < test->n_clauses; i++)
    if (test->clauses[i].kind.subject >= ALEA_SUBJECT_ANY_DIE)
      test->clauses[i].answer = answer_for_list (&test->clauses[i], result, first, end, try);
}

/* After how many faces the test's remainders repeat. */
static double
find_period (const AleaTest *test)
{
  double period = 1;

  for (guint i = 0; i < test->n_clauses && period <= MAX_PROOF_COST; i++)
    {
      double modulus = MAX (test->clauses[i].modulus, 1);
      double divisor = period;

      for (double rest = modulus; rest != 0;)
        {
          double next = fmod (divisor, rest);

          divisor = rest;
          rest = next;
        }
      period = period / divisor * modulus;
    }
  return period;
}

static gboolean
holds_near (const AleaTest *test, const AleaShape *shape, double point, gint64 length)
{
  gint64 first = (gint64)CLAMP (floor (point) - 1, (double)shape->min, (double)shape->max);

  for (gint64 face = first; face <= MIN (first + length, shape->max); face++)
    if (!alea_test_holds (test, shape, (double)face, (double)face))
      return FALSE;
  return TRUE;
}

/* A die may have billions of faces, but between the numbers that a test names its answers only
 * repeat, so one period after each of them settles it. */
gboolean
alea_test_holds_between_ends (const AleaTest *test, const AleaShape *shape)
{
  double length = MIN (find_period (test), (double)alea_shape_count_values (shape)) + 2;

  if (length * test->n_clauses * test->n_clauses > MAX_PROOF_COST)
    return FALSE;

  for (guint i = 0; i < test->n_clauses; i++)
    if (!holds_near (test, shape, test->clauses[i].operand, (gint64)length) ||
        !holds_near (test, shape, test->clauses[i].upper, (gint64)length))
      return FALSE;

  /* Remainders change their sign at zero. */
  return holds_near (test, shape, (double)shape->min, (gint64)length) &&
         holds_near (test, shape, 0, (gint64)length);
}

double
alea_test_get_largest_operand (const AleaTest *test)
{
  double largest = -HUGE_VAL;

  for (guint i = 0; i < test->n_clauses; i++)
    {
      const AleaClause *clause = &test->clauses[i];

      largest = MAX (largest, clause->kind.compare == ALEA_COMPARE_BETWEEN ? clause->upper
                                                                           : clause->operand);
    }
  return largest;
}
