#include <string.h>

#include "engine/notation/aliases.h"
#include "engine/notation/scope.h"
#include "support.h"

/* Patterns and replacements in turn; a pattern that starts with "/" is a regular expression. */
static GPtrArray *
make_aliases (const char *const *texts)
{
  GPtrArray *aliases = alea_aliases_copy (NULL);

  for (; *texts != NULL; texts += 2)
    g_ptr_array_add (aliases, alea_alias_new (texts[0] + (texts[0][0] == '/'), texts[1], "",
                                              texts[0][0] == '/', TRUE));
  return aliases;
}

#define ALIASES(...) make_aliases ((const char *[]){ __VA_ARGS__, NULL })

static void
assert_expands (GPtrArray *aliases, const char *text, const char *expected)
{
  g_autofree char *expansion = alea_aliases_apply (aliases, text, NULL, NULL, NULL);

  g_assert_cmpstr (expansion, ==, expected);
  g_ptr_array_unref (aliases);
}

static void
assert_refuses (GPtrArray *aliases, const char *text, AleaError code, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (alea_aliases_apply (aliases, text, NULL, NULL, &error));
  g_assert_error (error, ALEA_ERROR, (int)code);
  g_assert_nonnull (strstr (error->message, words));
  g_ptr_array_unref (aliases);
}

static void
test_plain (void)
{
  assert_expands (ALIASES ("K", "d10e10k"), "5K3", "5d10e10k3");
  assert_expands (ALIASES ("a", "1d10", "aa", "2d10"), "aa", "1d101d10");
  assert_expands (ALIASES ("aa", "2d10", "a", "1d10"), "aa", "2d10");
  assert_expands (ALIASES ("a", "aa", "A", "x"), "a+a", "aa+aa");
  assert_expands (ALIASES ("x", "y", "y", "1d6"), "x", "1d6");
  assert_expands (ALIASES ("a", "1"), "a;\"a\\\"a\";“a”;${a};p[1:#aa]a # a",
                  "1;\"a\\\"a\";“a”;${a};p[1:#11]1 # a");
}

static void
test_regex (void)
{
  assert_expands (ALIASES ("/([0-9]+)wod([0-9]+)", "\\1d10c[>=\\2]"), "7wod6+2wod8",
                  "7d10c[>=6]+2d10c[>=8]");
  assert_expands (ALIASES ("/(a)", "$1\\n\\1\\0\\10"), "\"a\"", "\"$1\\na\\0a0\"");
  assert_expands (ALIASES ("/^a", "b"), "aaa", "baa");
  assert_expands (ALIASES ("/(?<=ç)a|(z)", "<\\1>"), "açaa", "aç<>a");
  assert_expands (ALIASES ("/$", "+1"), "1d6", "1d6+1");
}

static void
test_faults (void)
{
  g_autofree char *many = g_strnfill (3000, 'a');
  g_autofree char *runaway = g_strconcat (many, "!b", NULL);

  assert_refuses (ALIASES ("/(a", "x"), "1d6", ALEA_ERROR_SYNTAX, "“(a”");
  assert_refuses (ALIASES ("/(a+)+b", "x"), runaway, ALEA_ERROR_LIMIT, "too long");
  assert_refuses (ALIASES ("a", many, "a", many), "a", ALEA_ERROR_LIMIT, "longer than");
  assert_refuses (ALIASES ("/.?", many, "/.?", many), "1", ALEA_ERROR_LIMIT, "longer than");
}

static void
test_swallowing (void)
{
  g_autoptr (GPtrArray) aliases =
      ALIASES ("a", "1d10", "aa", "2d10", "bb", "3d10", "b", "4d10", "/c+", "5", "ccc", "6");

  g_assert_true (alea_aliases_find_swallower (aliases, 1) == aliases->pdata[0]);
  g_assert_null (alea_aliases_find_swallower (aliases, 3));
  g_assert_true (alea_aliases_find_swallower (aliases, 5) == aliases->pdata[4]);
}

static void
test_which_text_they_apply_to (void)
{
  g_autoptr (GPtrArray) aliases = ALIASES ("G", "d10e10k", "d6", "d8", "l", "?");
  g_autoptr (AleaScope) scope = alea_scope_new (ALEA_DIALECT_STANDARD);
  g_autoptr (AleaFormula) fragment = NULL;
  g_autoptr (AleaFormula) standard = NULL;
  g_autoptr (AleaFormula) forced = NULL;
  g_autoptr (AleaFormula) listing = NULL;
  g_autoptr (GError) error = NULL;

  alea_scope_set_aliases (scope, aliases);
  fragment = test_parse ("5G3", ALEA_DIALECT_AUTO, scope);
  standard = test_parse ("1d6", ALEA_DIALECT_AUTO, scope);
  forced = test_parse ("!1d6", ALEA_DIALECT_AUTO, scope);
  listing = test_parse ("la", ALEA_DIALECT_AUTO, scope);

  g_assert_cmpstr (fragment->expansion, ==, "5d10e10k3");
  g_assert_null (standard->expansion);
  g_assert_cmpstr (forced->expansion, ==, "1d8");
  g_assert_cmpstr (listing->root->children[0]->text, ==, "G → d10e10k\nd6 → d8\nl → ?");

  g_assert_null (alea_formula_parse ("5G", ALEA_DIALECT_AUTO, scope, &error));
  g_assert_nonnull (strstr (error->message, "“5d10e10k”"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/aliases/plain", test_plain);
  g_test_add_func ("/aliases/regex", test_regex);
  g_test_add_func ("/aliases/faults", test_faults);
  g_test_add_func ("/aliases/swallowing", test_swallowing);
  g_test_add_func ("/aliases/which-text", test_which_text_they_apply_to);
  return g_test_run ();
}
