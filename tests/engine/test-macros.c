/* The tools' notations on the one tree: printing, rewriting and odds, for every pair of modifiers.
 */

#include <math.h>

#include "engine/breakdown.h"
#include "engine/explain.h"
#include "engine/notation/queries.h"
#include "engine/notation/rivals.h"
#include "engine/notation/scope.h"
#include "engine/odds/odds.h"
#include "engine/result.h"
#include "engine/rewrite.h"
#include "support.h"

#define N_SAMPLES 1500

typedef struct
{
  AleaDialect dialect;
  const char *term;
  const char *modifiers;
} Family;

static const Family families[] = {
  { ALEA_DIALECT_ROLL20, "/r 3d4",
    "r1 ro<2 !4 !!4 !p4 kh2 dl1 kl1 >3 >2f<2 mt2 cs>3 sd r[[1d2]] k[[1d3/2]]" },
  { ALEA_DIALECT_ROLL20, "/r {2d4*2+[[1d2]]}", "kh1 dh1 >6 <5f>5" },
  { ALEA_DIALECT_ROLL20, "/r {1d4,1d6,3}", "kh2 dh1 >3 <3f>3" },
  { ALEA_DIALECT_FOUNDRY, "3d4",
    "r1 rr<3 r1<3 x4 xo>2 x2=4 kh2 dl3 kl1 min2 max3 cs>2 cf1 df1 sf<3 ms5 ms<(1d4) odd kh(1d3)" },
  { ALEA_DIALECT_FOUNDRY, "(1d4-2.5)d(1d3-1)", "kh1 cs>1 ms1" },
  { ALEA_DIALECT_FOUNDRY, "{2d4}", "kh1 dl1 cs>4 cf<4" },
  { ALEA_DIALECT_AVRAE, "1/2*3d4", "kh2 kl1 pl1 k>2 p1 rr1 ro<3 rol1 ra4 e4 mi2 ma3" },
  { ALEA_DIALECT_AVRAE, "3<7%2d%", "kh1 rr<20 mi35" },
  { ALEA_DIALECT_AVRAE, "9//(1d4,1d6,3)", "kh2 kl1 p>4" },
};

typedef void (*FormulaFunc) (AleaFormula *formula);

/* Pairs that the notation refuses are left out. */
static void
for_each_pair (gconstpointer function)
{
  guint n_tried = 0;

  for (const Family *family = families; family < families + G_N_ELEMENTS (families); family++)
    {
      g_auto (GStrv) modifiers = g_strsplit (family->modifiers, " ", -1);

      for (GStrv first = modifiers; *first != NULL; first++)
        for (GStrv second = modifiers; second <= modifiers + g_strv_length (modifiers); second++)
          {
            g_autofree char *text = g_strconcat (family->term, *first, *second, NULL);
            g_autoptr (AleaFormula) formula =
                alea_formula_parse (text, family->dialect, NULL, NULL);

            if (formula != NULL && ++n_tried)
              (*(const FormulaFunc *)function) (formula);
          }
    }
  g_assert_cmpuint (n_tried, >, 700);
}

static void
check_reads_back (const AleaFormula *original, AleaFormula *rewritten, AleaFormula *expected)
{
  g_autoptr (AleaFormula) reread =
      alea_formula_parse (rewritten->text, rewritten->dialect, NULL, NULL);

  for (guint64 seed = 0; reread != NULL && seed < 10; seed++)
    {
      g_autoptr (AleaSource) one = alea_source_new_seeded (seed);
      g_autoptr (AleaSource) other = alea_source_new_seeded (seed);
      g_autoptr (AleaResult) first = alea_formula_roll (expected, one, NULL);
      g_autoptr (AleaResult) second = alea_formula_roll (reread, other, NULL);

      if (first != NULL)
        alea_result_describe (first);
      if (!first != !second ||
          (first && alea_result_get_total (first, 0) != alea_result_get_total (second, 0)))
        g_clear_pointer (&reread, alea_formula_unref);
    }
  if (reread == NULL)
    {
      g_test_message ("%s is printed as %s", original->text, rewritten->text);
      g_test_fail ();
    }
}

static void
check_printing (AleaFormula *formula)
{
  g_autoptr (AleaFormula) simple = alea_formula_simplify (formula, NULL);
  g_autoptr (AleaFormula) doubled = alea_formula_multiply_dice (formula, 2, NULL);
  g_autofree char *words = alea_formula_explain (formula);

  g_assert_null (strstr (words, "(null)"));
  /* Printing puts modifiers in their stages, and with them the draws of their inline rolls. */
  if (strstr (formula->text, "]]r[[") == NULL)
    check_reads_back (formula, simple, formula);
  /* A copy of an inline roll is drawn at another moment than one that is written twice. */
  if (!formula->root->has_inline)
    check_reads_back (formula, doubled, doubled);
}

static void
check_odds (AleaFormula *formula)
{
  g_autoptr (AleaSource) source = alea_source_new_seeded (1);
  g_autoptr (AleaOdds) odds = NULL;
  double sum = 0;
  guint n_rolled = 0;

  /* Two endless chains, or one beside a step on the whole pool, use up the budget and are sampled.
   */
  if (g_regex_match_simple (
          "x4.|e4.|.4[^x].*x4|.4[^e].*e4|(rr|!).*(mt|=4|1<3|xo|rol|ra)|(mt|=4|1<3|xo|rol|ra).*(rr|!)",
          formula->text, 0, 0) &&
      !g_regex_match_simple ("d4(x4(k[hl]\\d|cs|min)|(r1|rr1|mi2)[xe]4)", formula->text, 0, 0))
    return;

  odds = alea_odds_compute (formula, &(AleaOddsOptions){ .is_hasty = TRUE }, NULL);
  for (guint i = 0; i < N_SAMPLES; i++)
    {
      g_autoptr (AleaResult) result = alea_formula_roll (formula, source, NULL);
      double total = result ? alea_result_get_total (result, 0) : 0;

      g_assert_true (result == NULL || odds != NULL);
      if (result != NULL && (total < odds->min || total > odds->max))
        g_test_fail_printf ("%s gave %g, which is out of its range", formula->text, total);
      n_rolled += result != NULL;
      sum += total;
    }
  if (odds != NULL && fabs (sum / n_rolled - alea_odds_get_mean (odds)) >
                          4.5 * sqrt (alea_odds_get_variance (odds) / n_rolled) + 1e-9)
    {
      g_test_message ("%s has a mean of %g, not %g", formula->text, sum / n_rolled,
                      alea_odds_get_mean (odds));
      g_test_fail ();
    }
}

static void
test_everyday_odds_are_exact (void)
{
  static const struct
  {
    AleaDialect dialect;
    const char *text;
    double mean;
  } cases[] = {
    { ALEA_DIALECT_ROLL20, "20d10!10>8f1", 20 * 0.2 / 0.9 },
    { ALEA_DIALECT_ROLL20, "10d6!r1", 10 * 4 / 0.8 },
    { ALEA_DIALECT_ROLL20, "8d6r1ro2", 8 * 4.4 },
    { ALEA_DIALECT_ROLL20, "{30d20+5}>21", 7.5 },
    { ALEA_DIALECT_ROLL20, "Hit [[20d20]] for [[ [[1d4]]d6 ]]", 8.75 },
    { ALEA_DIALECT_FOUNDRY, "20d10x10cs>=8df1", 20 * 0.2 / 0.9 },
    { ALEA_DIALECT_FOUNDRY, "20d10cs>=8x10", 20 * (0.3 + 0.55 / 0.9) },
    { ALEA_DIALECT_FOUNDRY, "20d6min3", 80 },
    { ALEA_DIALECT_FOUNDRY, "20d6xo", 70 * 7 / 6.0 },
    { ALEA_DIALECT_FOUNDRY, "1d8x1=8+20d6", 70 + 4.5 * 9 / 8 },
    { ALEA_DIALECT_FOUNDRY, "20d10ms>(2d6)", 103 },
    { ALEA_DIALECT_AVRAE, "4d6kh1kl1+20d6", 77 - 3.5 / 216 },
    { ALEA_DIALECT_AVRAE, "20d6rr1k>3", 60 },
    { ALEA_DIALECT_AVRAE, "1d20+5>=15 adv", 1 - 0.45 * 0.45 },
    { ALEA_DIALECT_AVRAE, "!rr 3 d%/20", 2 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AleaFormula) formula = test_parse (cases[i].text, cases[i].dialect, NULL);
      g_autoptr (AleaOdds) odds = alea_odds_compute (formula, NULL, NULL);

      if (!alea_odds_is_exact (odds) || fabs (alea_odds_get_mean (odds) - cases[i].mean) > 1e-9)
        g_test_fail_printf ("%s has a mean of %g", cases[i].text, alea_odds_get_mean (odds));
    }
}

static void
test_advantage_keeps_the_macro (void)
{
  static const struct
  {
    AleaDialect dialect;
    const char *text;
    const char *expected;
  } cases[] = {
    { ALEA_DIALECT_ROLL20, "/w gm Hit [[1d20cs>19+2+3]] for [[1d8]]",
      "/w gm Hit [[2d20kh1cs>19+5]] for [[1d8]]" },
    { ALEA_DIALECT_ROLL20, "/r 1d20 or [[1d4]]", "/r 2d20kh1 or [[1d4]]" },
    { ALEA_DIALECT_FOUNDRY, "/r 1d20r1min10 # hit", "2d20r=1kh1min10" },
    { ALEA_DIALECT_FOUNDRY, "/r 1d20 # a\n/r 1d6x", "/r 2d20kh1 # a\n/r 1d6x=6" },
    { ALEA_DIALECT_AVRAE, "!rrr 2 1d20+1 15 dis", "!rrr 2 1d20+1 15" },
    { ALEA_DIALECT_AVRAE, "!r\n!r 1d20", "!r 2d20kh1\n!r 1d20" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AleaFormula) formula = test_parse (cases[i].text, cases[i].dialect, NULL);
      g_autoptr (AleaFormula) better = alea_formula_add_spare_dice (formula, 1, 20, TRUE, NULL);

      g_assert_cmpstr (better->text, ==, cases[i].expected);
      check_reads_back (formula, better, better);
    }
}

static void
test_a_roll_is_read_again_as_it_was (void)
{
  static const char *const texts[] = { "/r ?{Dice}d6+?{Size|Small,1|Large,9}",
                                       "1d20+5 attack",
                                       "1d20 hit, 2d6",
                                       "/r1d8",
                                       "3d6x fire",
                                       "1d20 adv, 1d6" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (AleaScope) scope = alea_scope_new (ALEA_DIALECT_STANDARD);
      g_autoptr (AleaFormula) formula = NULL;
      g_autoptr (AleaFormula) again = NULL;
      g_autoptr (AleaFormula) saved = NULL;
      g_autoptr (AleaResult) result = NULL;
      AleaDialect dialect;
      const char *lasting;

      alea_scope_swap_answers (scope, (const char *[]){ "3", "Large", NULL });
      formula = test_parse (texts[i], ALEA_DIALECT_AUTO, scope);
      result = test_roll_seeded (formula, 1);
      again = alea_result_read_again (result, NULL, NULL);
      g_assert_false (alea_formulas_differ (formula, again));

      lasting = alea_formula_get_lasting_text (formula, &dialect);
      saved = test_parse (lasting, dialect, scope);
      g_assert_false (alea_formulas_differ (formula, saved));
      g_assert_cmpstr (saved->label, ==, formula->label);
    }
}

static void
test_queries_follow_their_answers (void)
{
  const char *text = "?{Spell|Bolt,/r 1d10|Cure,/r ?{Slot&#125;d8}";
  g_autoptr (GHashTable) answers = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (AleaScope) scope = alea_scope_new (ALEA_DIALECT_STANDARD);
  g_autoptr (GPtrArray) stale = NULL;
  g_autoptr (GPtrArray) chosen = NULL;

  alea_scope_remember_answers (scope, answers);
  g_hash_table_insert (answers, (gpointer) "Spell", (gpointer) "From another macro");
  stale = alea_list_queries (text, ALEA_DIALECT_AUTO, scope);
  g_assert_cmpuint (stale->len, ==, 1);
  g_assert_cmpstr (((AleaQuery *)stale->pdata[0])->answer, ==, "Bolt");

  g_hash_table_insert (answers, (gpointer) "Spell", (gpointer) "Cure");
  chosen = alea_list_queries (text, ALEA_DIALECT_AUTO, scope);
  g_assert_cmpuint (chosen->len, ==, 2);
  g_assert_cmpstr (((AleaQuery *)chosen->pdata[1])->prompt, ==, "Slot");
  g_assert_null (((AleaQuery *)chosen->pdata[1])->answer);
  g_assert_null (alea_list_queries ("1d20 # or?{so}", ALEA_DIALECT_AUTO, scope));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/macros/printing", &(FormulaFunc){ check_printing }, for_each_pair);
  g_test_add_data_func ("/macros/odds-fit-the-rolls", &(FormulaFunc){ check_odds }, for_each_pair);
  g_test_add_func ("/macros/everyday-odds-are-exact", test_everyday_odds_are_exact);
  g_test_add_func ("/macros/advantage-keeps-the-macro", test_advantage_keeps_the_macro);
  g_test_add_func ("/macros/read-again", test_a_roll_is_read_again_as_it_was);
  g_test_add_func ("/macros/queries", test_queries_follow_their_answers);
  return g_test_run ();
}
