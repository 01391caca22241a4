/* A TEST node with its operands worked out, ready to be tried on many dice. */

#pragma once

#include "engine/result.h"

typedef struct
{
  AleaClauseKind kind;
  double operand;
  double upper;   /* of a range */
  double modulus; /* 0 if the number itself is compared */
  /* Of a clause on the whole list, after alea_test_read_list(). */
  gboolean answer;
} AleaClause;

/* May point into itself, so it cannot be copied. */
typedef struct
{
  AleaClause *clauses;
  AleaClause only_clause;
  guint n_clauses;
  gboolean reads_rolls;
  gboolean reads_totals;
  gboolean reads_list;
  /* If it only compares a roll with a number: bits for below, equal and above. Otherwise 0. */
  guint passing_sides;
} AleaTest;

/* Which sub-rolls of a die a test tries. */
typedef enum
{
  ALEA_TRY_EVERY_ROLL,
  ALEA_TRY_LATEST_ROLL,
  ALEA_TRY_VALUE,
} AleaTry;

/* Gives the number of a clause's operand, or fails. */
typedef gboolean (*AleaOperandFunc) (gpointer data, const AleaNode *operand, double *number);

static inline guint
alea_find_passing_sides (AleaClauseKind kind)
{
  enum
  {
    BELOW = 1,
    EQUAL = 2,
    ABOVE = 4,
  };
  static const guint8 sides[ALEA_COMPARE_LOWEST_FACE + 1] = {
    [ALEA_COMPARE_EQUAL] = EQUAL,   [ALEA_COMPARE_NOT_EQUAL] = BELOW | ABOVE,
    [ALEA_COMPARE_LESS] = BELOW,    [ALEA_COMPARE_AT_MOST] = BELOW | EQUAL,
    [ALEA_COMPARE_GREATER] = ABOVE, [ALEA_COMPARE_AT_LEAST] = EQUAL | ABOVE,
  };

  return kind.subject == ALEA_SUBJECT_ROLL ? sides[kind.compare] : 0;
}

/* The general case of alea_test_init(). */
gboolean alea_test_init_clauses (AleaTest *test, const AleaNode *node, AleaOperandFunc evaluate,
                                 gpointer data);

static inline gboolean
alea_test_init (AleaTest *test, const AleaNode *node, AleaOperandFunc evaluate, gpointer data)
{
  const AleaNode *clause = node->children[0];
  const AleaNode *operand = clause->children[0];
  guint sides = alea_find_passing_sides (clause->as.clause);

  if (sides == 0 || node->n_children > 1 || operand->kind != ALEA_NODE_NUMBER ||
      !isfinite (operand->as.number) || clause->children[1] != NULL)
    return alea_test_init_clauses (test, node, evaluate, data);

  *test = (AleaTest){ .clauses = &test->only_clause,
                      .only_clause = { clause->as.clause, operand->as.number },
                      .n_clauses = 1,
                      .reads_rolls = TRUE,
                      .passing_sides = sides };
  return TRUE;
}

static inline void
alea_test_clear (AleaTest *test)
{
  if (test->n_clauses > 1)
    g_clear_pointer (&test->clauses, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaTest, alea_test_clear)

static inline gboolean
alea_test_reads_list_only (const AleaTest *test)
{
  return !test->reads_rolls && !test->reads_totals;
}

/* Answers the clauses on the whole list, which is the dice that count in [first, end). */
void alea_test_read_list (AleaTest *test, const AleaResult *result, guint first, guint end,
                          AleaTry try);

/* The general cases of the inline functions below. */
gboolean alea_test_try_clauses (const AleaTest *test, const AleaShape *shape, double roll,
                                double total);
gboolean alea_test_try_clauses_on_number (const AleaTest *test, double number);
gboolean alea_test_holds_between_ends (const AleaTest *test, const AleaShape *shape);

static inline gboolean
alea_test_passes_side (const AleaTest *test, double number)
{
  double operand = test->only_clause.operand;

  return ((test->passing_sides >> ((number >= operand) + (number > operand))) & 1) != 0;
}

static inline gboolean
alea_test_holds (const AleaTest *test, const AleaShape *shape, double roll, double total)
{
  return test->passing_sides ? alea_test_passes_side (test, roll)
                             : alea_test_try_clauses (test, shape, roll, total);
}

/* How many of the die's sub-rolls pass; 1 or 0 if the test does not look at rolls. */
guint alea_test_count_matches (const AleaTest *test, const AleaResult *result, const AleaDie *die,
                               AleaTry try);

/* Tries a lone number, which stands for the roll, the total and the list alike. */
static inline gboolean
alea_test_holds_for_number (const AleaTest *test, double number)
{
  if (test->passing_sides)
    return alea_test_passes_side (test, number);
  return test->n_clauses > 0 && alea_test_try_clauses_on_number (test, number);
}

/* TRUE only if that is certain; a test too intricate to settle is left to the budget of draws. */
static inline gboolean
alea_test_holds_for_every_face (const AleaTest *test, const AleaShape *shape)
{
  double lowest = (double)shape->min;
  double highest = (double)shape->max;

  /* Nearly every real test fails at one end. */
  return !test->reads_totals && !test->reads_list &&
         alea_test_holds (test, shape, lowest, lowest) &&
         alea_test_holds (test, shape, highest, highest) &&
         alea_test_holds_between_ends (test, shape);
}

double alea_test_get_largest_operand (const AleaTest *test);
