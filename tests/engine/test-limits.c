/* Both sides of each limit that needs a long text or many dice. */

#include "engine/bounds.h"
#include "support.h"

static char *
repeat (const char *before, guint times, const char *middle, const char *after)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < times; i++)
    g_string_append (text, before);
  g_string_append (text, middle);
  for (guint i = 0; i < times; i++)
    g_string_append (text, after);
  return g_string_free (text, FALSE);
}

static gboolean
rolls_with (const char *text, AleaScope *scope, AleaSource *source)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaFormula) formula = alea_formula_parse (text, ALEA_DIALECT_AUTO, scope, &error);
  g_autoptr (AleaResult) result = formula ? alea_formula_roll (formula, source, &error) : NULL;

  if (result == NULL)
    g_assert_error (error, ALEA_ERROR, ALEA_ERROR_LIMIT);
  return result != NULL;
}

/* FALSE only for a limit. */
static gboolean
rolls (const char *text, AleaScope *scope)
{
  g_autoptr (AleaSource) source = alea_source_new_seeded (1);

  return rolls_with (text, scope, source);
}

static gboolean
rolls_repeated (const char *before, guint times, const char *middle, const char *after)
{
  g_autofree char *text = repeat (before, times, middle, after);

  return rolls (text, NULL);
}

static void
test_text (void)
{
  g_assert_true (rolls_repeated ("1+", ALEA_MAX_TEXT_LENGTH / 2 - 1, "11", ""));
  g_assert_false (rolls_repeated ("1+", ALEA_MAX_TEXT_LENGTH / 2, "1", ""));
  g_assert_true (rolls_repeated ("-", 30000, "1", ""));
  g_assert_true (rolls_repeated ("1^", 2047, "1", ""));
  g_assert_true (rolls_repeated ("1^-", 1365, "1", ""));
  g_assert_false (rolls_repeated ("1^", 16000, "1", ""));
}

static void
test_brackets (void)
{
  g_assert_true (rolls_repeated ("(", ALEA_MAX_BRACKET_DEPTH, "1d6", ")"));
  g_assert_false (rolls_repeated ("(", ALEA_MAX_BRACKET_DEPTH + 1, "1d6", ")"));
  g_assert_false (rolls_repeated ("{", 10000, "1", "}"));
  g_assert_false (rolls_repeated ("abs(", 5000, "1", ")"));
  g_assert_false (rolls_repeated ("1i1{", 5000, "1", "}"));
  g_assert_false (rolls_repeated ("repeat(", 3000, "1", ",1)"));
}

static void
test_dice (void)
{
  g_assert_true (rolls ("9999d6", NULL));
  g_assert_true (rolls ("99#101d6", NULL));
  g_assert_true (rolls ("!100291D66666666s", NULL));
  g_assert_true (rolls ("!1000000d6", NULL));
  g_assert_false (rolls ("!1000000d6;(1)d6", NULL));
}

/* 100 dice that each explode 999 times, and then @n_more draws. */
static gboolean
rolls_chains (const char *text, guint n_more)
{
  g_autofree char *chain = repeat (" 2", 998, " 1", "");
  g_autofree char *chains = repeat (chain, 100, "", "");
  g_autofree char *base = repeat ("2 ", 99, "2", "");
  g_autofree char *faces = g_strconcat (base, chains, n_more ? " 1" : "", NULL);
  g_autoptr (AleaSource) source = test_source_from_faces (faces);

  return rolls_with (text, NULL, source);
}

static void
test_draws (void)
{
  g_assert_true (rolls_chains ("100d2!", 0));
  g_assert_false (rolls_chains ("100d2!+1d2", 1));
}

static void
test_draws_per_die (void)
{
  static const char *const texts[] = { "1d2r", "1d2!=1", "1d2!!=1" };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *faces = repeat ("1 ", 1000 + i % 2, "2", "");
      g_autoptr (AleaSource) source = test_source_from_faces (faces);

      g_assert_cmpint (rolls_with (texts[i / 2], NULL, source), ==, i % 2 == 0);
    }
}

static void
test_runaway_commands (void)
{
  static const char *const texts[] = {
    "!1d6e[?>=1]",
    "!2d6R[:<99]",
    "!1d6r[>0](1d6)",
    "!repeat(repeat(1,1000000+),1000000+)",
    "!repeat(1,200000)",
    "!1d6;\"$1{999999999999}\"",
    "!999999d6;$1;$1;$1;$1",
    "!1000d6i[>0]{1000d6i[>0]{1000d6}}",
    "!1000000L[aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa]",
    "!2Lu[a[9999999999],b]",
    "!9d9007199254740992",
    "!1d6e[?<3000000];$1a[?>0];$1a[?>0];$1a[?>0]",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (rolls (texts[i], NULL))
      g_error ("%s was not refused", texts[i]);
}

/* v0 is 1, and each further value is @pattern with "@v" standing for the one before. */
static AleaScope *
chain_values (guint length, const char *pattern)
{
  AleaScope *scope = alea_scope_new (ALEA_DIALECT_STANDARD);

  alea_scope_set (scope, "v0", "1");
  for (guint i = 1; i < length; i++)
    {
      g_autofree char *name = g_strdup_printf ("v%u", i);
      g_autofree char *previous = g_strdup_printf ("@v%u", i - 1);
      g_autoptr (GString) formula = g_string_new (pattern);

      g_string_replace (formula, "@v", previous, 0);
      alea_scope_set (scope, name, formula->str);
    }
  return scope;
}

static void
test_values (void)
{
  g_autoptr (AleaScope) chained = chain_values (5000, "@v+1");
  g_autoptr (AleaScope) doubling = chain_values (200, "@v+@v");

  g_assert_false (rolls ("@v4999", chained));
  g_assert_true (rolls ("@v999", chained));
  g_assert_false (rolls ("@v1000", chained));
  g_assert_true (rolls ("@v10", doubling));
  g_assert_false (rolls ("@v199", doubling));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/limits/text", test_text);
  g_test_add_func ("/limits/brackets", test_brackets);
  g_test_add_func ("/limits/dice", test_dice);
  g_test_add_func ("/limits/draws", test_draws);
  g_test_add_func ("/limits/draws-per-die", test_draws_per_die);
  g_test_add_func ("/limits/runaway-commands", test_runaway_commands);
  g_test_add_func ("/limits/values", test_values);
  return g_test_run ();
}
