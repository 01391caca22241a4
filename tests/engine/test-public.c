/* The installed header alone, as another program would use it. */

#include <math.h>

#include "engine/alea.h"

static void
test_a_result_outlives_its_formula_and_scope (void)
{
  AleaScope *scope = alea_scope_new (ALEA_DIALECT_STANDARD);
  g_autoptr (AleaSource) source = alea_source_new_faces ((const gint64[]){ 2, 5 }, 2);
  g_autoptr (AleaResult) result = NULL;
  AleaFormula *formula;

  alea_scope_set (scope, "n", "2");
  formula = alea_formula_parse ("${n}d6k1;\"got $1\" # best", ALEA_DIALECT_AUTO, scope, NULL);
  alea_scope_free (scope);
  g_assert_cmpint (alea_formula_get_dialect (formula), ==, ALEA_DIALECT_ROLISTEAM);
  g_assert_cmpstr (alea_formula_get_label (formula), ==, "best");

  result = alea_formula_roll (formula, source, NULL);
  alea_formula_unref (formula);
  g_assert_cmpstr (alea_result_get_text (result), ==, "got 5");
  g_assert_cmpuint (alea_result_get_n_totals (result), ==, 2);
  g_assert_cmpfloat (alea_result_get_total (result, 0), ==, 5);
  g_assert_true (isnan (alea_result_get_total (result, 1)));
  g_assert_cmpuint (alea_result_get_n_dice (result), ==, 2);
  g_assert_cmpuint (alea_result_get_die_sides (result, 1), ==, 6);
  g_assert_cmpfloat (alea_result_get_die_value (result, 1), ==, 2);
  g_assert_cmpuint (alea_result_get_die_marks (result, 1), ==, ALEA_MARK_DROPPED);
}

static void
test_a_copied_error_keeps_its_span (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GError) copy = NULL;
  guint start;
  guint end;

  g_assert_null (alea_formula_parse ("1d6+@x", ALEA_DIALECT_STANDARD, NULL, &error));
  copy = g_error_copy (error);
  g_assert_error (copy, ALEA_ERROR, ALEA_ERROR_REFERENCE);
  g_assert_true (alea_error_get_span (copy, &start, &end));
  g_assert_cmpuint (start, ==, 4);
  g_assert_cmpuint (end, ==, 6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/public/result", test_a_result_outlives_its_formula_and_scope);
  g_test_add_func ("/public/error", test_a_copied_error_keeps_its_span);
  return g_test_run ();
}
