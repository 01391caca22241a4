/* The short cut for everyday rolls must give exactly what the standard parser gives. */

#include "engine/notation/dialect.h"
#include "engine/notation/everyday.h"
#include "support.h"

static const char *const pieces[] = { "0",  "1",  "3", "20", "d", "d1", "d6", "k", "kh", "kl",
                                      "dh", "dl", "!", "=",  "<", ">",  ">=", "+", "-",  " " };

static gboolean
is_everyday (const char *text)
{
  g_autoptr (AleaFormula) formula = alea_formula_new ();

  formula->conventions = alea_dialect_get_conventions (ALEA_DIALECT_STANDARD);
  return alea_parse_everyday (formula, text);
}

static gboolean
are_same_trees (const AleaNode *a, const AleaNode *b)
{
  if (a == NULL || b == NULL)
    return a == b;
  if (a->kind != b->kind || a->span.start != b->span.start || a->span.end != b->span.end ||
      a->weight != b->weight || a->depth != b->depth || a->is_constant != b->is_constant ||
      a->inherited != b->inherited || a->n_children != b->n_children || a->text != b->text)
    return FALSE;

  for (guint i = 0; i < a->n_children; i++)
    if (!are_same_trees (a->children[i], b->children[i]) ||
        (a->kind == ALEA_NODE_CHAIN && a->as.chain.operators[i] != b->as.chain.operators[i]))
      return FALSE;
  if (a->kind == ALEA_NODE_CHAIN)
    return a->as.chain.truncates == b->as.chain.truncates;
  /* A new node is zeroed, padding and all. */
  return memcmp ((const char *)&a->as, (const char *)&b->as, sizeof a->as) == 0;
}

/* Whether @text takes the short cut. A blank at its end sends it the long way, with the same spans.
 */
static gboolean
compare_readings (const char *text)
{
  g_autofree char *padded = g_strconcat (text, " ", NULL);
  g_autoptr (AleaFormula) quick = NULL;
  g_autoptr (AleaFormula) full = NULL;

  if (!is_everyday (text))
    return FALSE;
  g_assert_false (is_everyday (padded));

  quick = test_parse (text, ALEA_DIALECT_AUTO, NULL);
  full = alea_formula_parse (padded, ALEA_DIALECT_AUTO, NULL, NULL);
  if (full == NULL || full->warning != NULL || !are_same_trees (quick->root, full->root))
    g_error ("The short cut misreads “%s”", text);
  g_assert_cmpstr (quick->text, ==, text);
  g_assert_cmpint (quick->dialect, ==, full->dialect);
  g_assert_true (quick->conventions == full->conventions);
  g_assert_cmpfloat (quick->written_dice, ==, full->written_dice);
  return TRUE;
}

/* Tries @text with every ending of up to @n_pieces, and counts those that take the short cut. */
static guint
compare_endings (GString *text, guint n_pieces)
{
  guint n_taken = compare_readings (text->str);
  gsize length = text->len;

  for (gsize i = 0; n_pieces > 0 && i < G_N_ELEMENTS (pieces); i++)
    {
      n_taken += compare_endings (g_string_append (text, pieces[i]), n_pieces - 1);
      g_string_truncate (text, length);
    }
  return n_taken;
}

static void
test_short_texts (void)
{
  static const char *const starts[] = { "", "4d6", "2d20kl1", "2 + 8d10!>=10" };

  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    {
      g_autoptr (GString) text = g_string_new (starts[i]);

      g_assert_cmpuint (compare_endings (text, g_test_slow () ? 5 : 4), >, 1000);
    }
}

static void
test_usual_rolls (void)
{
  static const char *const texts[] = {
    "d20",    "1d20+5",      "2d20kl1 - 1",      "4d6dl", "8d10!>=10>=7", "5d10!k3<=12",
    "9999d6", "1d999999999", "2d6 + 1d8+3 -1d4",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_true (compare_readings (texts[i]));
}

static void
test_limits (void)
{
  static const char *const refused[] = {
    "10000d6", "5000d6+5000d6", "1d4294967297", "4294967297d6", "1d1!", "1d6!>=1", "1d6!<7",
  };
  g_autoptr (GString) sum = g_string_new ("1d6");

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (alea_formula_parse (refused[i], ALEA_DIALECT_STANDARD, NULL, &error));
      g_assert_error (error, ALEA_ERROR, ALEA_ERROR_LIMIT);
    }

  while (compare_readings (sum->str))
    g_string_append (sum, "+1");
  g_assert_cmpuint (sum->len, <, ALEA_MAX_TEXT_LENGTH);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/everyday/short-texts", test_short_texts);
  g_test_add_func ("/everyday/usual-rolls", test_usual_rolls);
  g_test_add_func ("/everyday/limits", test_limits);
  return g_test_run ();
}
