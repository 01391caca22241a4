/* What the entry says and does while a roll is being typed. */

#include "engine/explain.h"
#include "engine/notation/dialect.h"
#include "engine/notation/likeness.h"
#include "engine/notation/pool-builder.h"
#include "support.h"

static void
test_explain (void)
{
  static const char *const pairs[][2] = {
    { "!6d10K4", "Roll 6 ten-sided dice, explode on 10, keep the highest 4" },
    { "2d20kh1+7", "Roll 2 twenty-sided dice, keep the highest, add 7" },
    { "d20+@str", "Roll 1 twenty-sided die, add str (4)" },
    { "4d6!kh3", "Roll 4 six-sided dice, explode on 6 into extra dice, keep the highest 3" },
    { "5d10t8", "Roll 5 ten-sided dice, count the dice showing 8 or more" },
    { "6#4d6d1", "Roll 4 six-sided dice, drop the lowest; do that 6 times" },
    { "floor(3d7/2)", "Roll 3 7-sided dice, divide by 2, round down" },
    { "1d6/2+1", "Roll 1 six-sided die, divide by 2, add 1" },
    { "!1d6/2", "Roll 1 six-sided die, divide by 2" },
    { "!1d6/2+1+2", "Roll 1 six-sided die, divide by 2, add 1, drop the fraction, add 2" },
    { "!1d6/2*3+1", "Roll 1 six-sided die, divide by 2, multiply by 3, drop the fraction, add 1" },
    { "2d6r1", "Roll 2 six-sided dice, reroll 1 once" },
    { "!4d[-1..1]k-1", "Roll 4 dice numbered -1 to 1, drop the lowest" },
    { "!1d6i:[>3]{\"Hit\"}{+1}",
      "Roll 1 six-sided die, if the total is more than 3, say “Hit”, otherwise add 1" },
    { "!2d8;$1c[1..2]",
      "Roll 2 eight-sided dice; then start with result 1, count the dice showing 1 to 2" },
    { "42", "Just the number 42, with no dice" },
  };
  g_autoptr (AleaScope) scope = alea_scope_new (ALEA_DIALECT_STANDARD);

  alea_scope_set (scope, "str", "2+2");
  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autoptr (AleaFormula) formula = test_parse (pairs[i][0], ALEA_DIALECT_AUTO, scope);
      g_autofree char *words = alea_formula_explain (formula);

      g_assert_cmpstr (words, ==, pairs[i][1]);
    }
}

static void
test_other_reading (void)
{
  static const char *const cases[][3] = {
    { "6d10K4", "auto", "rolisteam" },
    { "4d6s", "auto", "rolisteam" },
    { "1d6/2+1", "auto", "rolisteam" },
    { "2**3**2", "auto", "rolisteam" },
    { "4d6!kh3", "auto", "classic" },
    { "3d10r[<3]", "standard", "rolisteam" },
    { "5d10t8", "standard", "classic" },
    { "6d10K4", "rolisteam", "standard" },
    { "6#4d6k3", "rolisteam", "standard" },
    { "3d10r[<3]", "auto", NULL },
    { "1d20+5", "auto", NULL },
    { "1d20+-5 # x", "auto", NULL },
    { "1d6/2", "auto", NULL },
    { "4d6k3", "auto", NULL },
    { "2d6!", "auto", NULL },
    { "6#4d6k3", "auto", NULL },
    { "2d6r1", "auto", NULL },
    { "1d20+", "auto", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AleaFormula) reading = NULL;
      g_autoptr (AleaFormula) other = NULL;
      AleaDialect dialect;

      g_test_message ("%s", cases[i][0]);
      g_assert_true (alea_dialect_from_name (cases[i][1], &dialect));
      reading = alea_formula_parse (cases[i][0], dialect, NULL, NULL);
      other = alea_find_other_reading (cases[i][0], dialect, reading, NULL);
      g_assert_cmpstr (other ? alea_dialect_get_name (other->dialect) : NULL, ==, cases[i][2]);
    }
}

static guint
check_warning (const char *text)
{
  g_autoptr (AleaFormula) chosen = alea_formula_parse (text, ALEA_DIALECT_AUTO, NULL, NULL);
  g_autoptr (AleaFormula) rolisteam = NULL;
  gboolean differs;

  if (chosen == NULL || chosen->dialect != ALEA_DIALECT_STANDARD)
    return 0;

  rolisteam = alea_formula_parse (text, ALEA_DIALECT_ROLISTEAM, NULL, NULL);
  differs = rolisteam != NULL && !alea_formulas_roll_alike (chosen, rolisteam);
  if (differs != (chosen->warning != NULL))
    g_test_fail_printf ("“%s” %s", text, differs ? "has no warning" : "has a needless warning");
  return differs ? 1 : 0;
}

/* Most texts are never read as Rolisteam, which must not cost any of them its warning. */
static void
test_every_short_text_warns (void)
{
  static const char *const pieces[] = { "",  "2", "d6", "d",  "+", "-", "*", " ", "!",
                                        ">", "<", "=",  "kh", "k", "K", "r", "s", "(3)" };
  const guint n_pieces = G_N_ELEMENTS (pieces);
  guint n_warnings = 0;

  for (guint i = 0; i < n_pieces * n_pieces * n_pieces * n_pieces; i++)
    {
      g_autoptr (GString) text = g_string_new ("3");

      for (guint rest = i; rest > 0; rest /= n_pieces)
        g_string_append (text, pieces[rest % n_pieces]);
      n_warnings += check_warning (text->str);
    }
  g_assert_cmpuint (n_warnings, >, 50);
}

static void
test_add_die (void)
{
  static const char *const cases[][3] = {
    { "", "d6", "1d6" },
    { "1d6", "d6", "2d6" },
    { "d20+5", "d20", "2d20+5" },
    { "1d8+3 # ação", "d6", "1d8+1d6+3 # ação" },
    { "[ç] 2d6+1d4", "d4", "[ç] 2d6+2d4" },
    { "4d6kh3", "d6", "4d6kh3+1d6" },
    { "1d8-1d6", "d6", "1d8-1d6+1d6" },
    { "2*1d6", "d6", "2*1d6+1d6" },
    { "3#1d6", "d6", "3#2d6" },
    { "1d8+ ", "d%", "1d8+1d%" },
    { "f", "dF", "5dF" },
    { "5", "d4", "5+1d4" },
    { "!1d6", "dF", "!1d6+1d[-1..1]" },
    { "(1d6+1)", "d4", "(1d6+1d4+1)" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text =
          alea_add_die_to_text (cases[i][0], cases[i][1], ALEA_DIALECT_AUTO, NULL);

      g_assert_cmpstr (text, ==, cases[i][2]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/typing/explain", test_explain);
  g_test_add_func ("/typing/other-reading", test_other_reading);
  g_test_add_func ("/typing/warnings", test_every_short_text_warns);
  g_test_add_func ("/typing/add-die", test_add_die);
  return g_test_run ();
}
