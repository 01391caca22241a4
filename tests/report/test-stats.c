/* Odds in words and bars, the rank of a result, and the fairness of a history's dice. */

#include "generator.h"
#include "report/stats/chance-text.h"
#include "report/stats/comparison.h"
#include "report/stats/fairness-text.h"
#include "report/stats/histogram.h"
#include "report/stats/ranking.h"
#include "report/stats/text-table.h"
#include "rolling.h"
#include "support.h"

/* Takes @found. */
static void
assert_text (char *found, const char *expected)
{
  g_assert_cmpstr (found, ==, expected);
  g_free (found);
}

static AleaOdds *
compute (const char *text)
{
  g_autoptr (AleaFormula) formula = test_parse (text, ALEA_DIALECT_AUTO, NULL);

  return alea_odds_compute (formula, &(AleaOddsOptions){ .is_hasty = TRUE }, NULL);
}

static AleaRecord *
roll (const char *text, const char *faces)
{
  g_autoptr (AleaFormula) formula = test_parse (text, ALEA_DIALECT_AUTO, NULL);
  g_autoptr (AleaSource) source = test_source_from_faces (faces);
  AleaRecord *record = test_roll_typed (formula, source, NULL);

  g_assert_nonnull (record);
  return record;
}

static void
test_chances (void)
{
  static const struct
  {
    double chance;
    guint n_samples;
    const char *text;
  } cases[] = {
    { 0, 0, "0%" },          { 1, 0, "100%" },          { 0.75, 0, "75%" },
    { 0.05, 0, "5%" },       { 0.0025, 0, "0.25%" },    { 0.996, 0, "99.60%" },
    { 1e-300, 0, "<0.01%" }, { 0.99996, 0, ">99.99%" }, { 0.75, 1000, "≈75%" },
    { 1e-300, 1000, "<1%" }, { 1e-300, 30, "<10%" },    { 0.9999, 200000, "≈99.99%" },
    { 0.5, 2, "≈50%" },      { 0.9901, 0, "99%" },      { 0.995, 0, "99.5%" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (alea_format_chance (cases[i].chance, cases[i].n_samples), cases[i].text);

  assert_text (alea_format_chance_roundly (0.0011, 0), "<1%");
  assert_text (alea_format_chance_roundly (0.01, 0), "1%");
  assert_text (alea_format_chance_roundly (0.9975, 0), ">99%");

  for (guint step = 0; step < 1100; step++)
    for (guint n_samples = 0; n_samples < 1000000; n_samples = n_samples * 7 + 1)
      for (guint is_fine = 0; is_fine < 4; is_fine++)
        {
          double chance = 0.5 * pow (0.97, step);
          g_autofree char *text = (is_fine % 2 ? alea_format_chance_finely : alea_format_chance) (
              is_fine < 2 ? chance : 1 - chance, n_samples);
          double shown = g_ascii_strtod (text + strcspn (text, "0123456789"), NULL);

          g_assert_true (shown > 0 && shown < 100);
        }
}

static void
test_bars_hold_nearly_every_roll_once (void)
{
  const char *texts[] = { "5",         "1d100",        "1000d6",  "-3d6!",    "1d100/7",
                          "!1d1000/7", "1d6*1000+1d4", "2^1d100", "1d300*3+1" };

  for (gsize t = 0; t < G_N_ELEMENTS (texts); t++)
    {
      g_autoptr (AleaOdds) odds = compute (texts[t]);
      g_autoptr (GArray) bars = alea_histogram_new (&odds, 1, 40);
      double sum = 0;

      g_assert_cmpuint (bars->len, <=, 40);
      for (guint i = 0; i < bars->len; i++)
        {
          const AleaBar *bar = &g_array_index (bars, AleaBar, i);

          g_assert_true (bar->low <= bar->high && (i == 0 || bar[-1].high < bar->low));
          sum += bar->chances[0];
        }
      g_assert_true (sum > 0.9989 && sum < 1 + 1e-12);
    }
}

static void
test_a_copied_table_holds_no_formula (void)
{
  g_autoptr (AleaOdds) odds = compute ("!1d4i:[>1]{\"=A1\t+2\"}{(-3)}");
  g_autoptr (GPtrArray) table = alea_text_table_new_for_odds (&odds, NULL, 1, 10);

  assert_text (alea_text_table_to_text (table),
               "Result\tChance\tOr more\n-3\t25.00%\t25.00%\n'=A1 +2\t75.00%\t\n");
}

static void
test_a_suggested_threshold_is_not_certain (void)
{
  g_autoptr (AleaOdds) even = compute ("2d6");
  g_autoptr (AleaOdds) mostly_lowest = compute ("2d10>=9");
  g_autoptr (AleaOdds) mostly_highest = compute ("2d10>=2");
  g_autoptr (AleaOdds) fixed = compute ("3d1");

  g_assert_cmpfloat (alea_odds_suggest_threshold (even, FALSE), ==, 7);
  g_assert_cmpfloat (alea_odds_suggest_threshold (mostly_lowest, FALSE), ==, 1);
  g_assert_cmpfloat (alea_odds_suggest_threshold (mostly_lowest, TRUE), ==, 0);
  g_assert_cmpfloat (alea_odds_suggest_threshold (mostly_highest, TRUE), ==, 1);
  g_assert_cmpfloat (alea_odds_suggest_threshold (fixed, FALSE), ==, 3);
  assert_text (alea_odds_describe_amount (mostly_lowest, 1, FALSE), "36% for 1+ damage");
}

static void
test_comparison (void)
{
  g_autoptr (AleaOdds) axe = compute ("1d12");
  g_autoptr (AleaOdds) sword = compute ("2d6");
  g_autoptr (AleaOdds) seven = compute ("7");
  g_autoptr (AleaOdds) text = compute ("!1L[a,b]");
  const char *names[] = { "A", "B", "C" };

  assert_text (alea_compare_means ((AleaOdds *[]){ axe, text, sword }, names, 3, FALSE),
               "C beats A by 0.5 on average");
  assert_text (alea_compare_means ((AleaOdds *[]){ axe, sword }, names, 2, TRUE),
               "A beats B by 0.5 on average");
  assert_text (alea_compare_means ((AleaOdds *[]){ axe, sword, seven }, names, 3, FALSE),
               "B and C are even on average");
  assert_text (alea_compare_means ((AleaOdds *[]){ axe, text }, names, 2, FALSE), NULL);
}

static void
test_ranking (void)
{
  static const char *const cases[][3] = {
    { "8d6", "6 6 5 4 4 3 3 1", "better than 76% of rolls" },
    { "2d6", "6 6", "best possible roll" },
    { "1d6!", "1", "worst possible roll" },
    { "!1d4;1d10;\"got $2\"", "4 3", "better than 20% of rolls" },
    { "2#1d6", "3 4", "" },
    { "7", "", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AleaRecord) record = roll (cases[i][0], cases[i][1]);
      g_autoptr (AleaRanking) ranking = alea_record_rank (record, NULL);

      assert_text (alea_ranking_describe (ranking), cases[i][2]);
    }
}

static void
test_chi_square (void)
{
  /* Counts whose statistic is a critical value in any table, for 1, 2, 5 and 19 degrees. */
  static const struct
  {
    guint n_faces;
    double chi_square;
    double chance;
  } cases[] = { { 2, 3.841, 0.05 },
                { 3, 9.210, 0.01 },
                { 6, 11.070, 0.05 },
                { 20, 43.820, 0.001 },
                { 100, 123.225, 0.05 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      guint64 each = 10000000000;
      guint64 shift = (guint64)sqrt (cases[i].chi_square * (double)each / 2);
      AleaFaceCount count = { { .min = 1, .max = cases[i].n_faces },
                              each * cases[i].n_faces,
                              cases[i].n_faces };
      double chi_square;

      for (guint face = 0; face < count.n_bins; face++)
        count.seen[face] = face == 0 ? each + shift : face == 1 ? each - shift : each;
      g_assert_cmpfloat_with_epsilon (alea_face_count_test (&count, &chi_square) / cases[i].chance,
                                      1, 1e-3);
    }
}

static void
add_roll (AleaFairness *fairness, const char *text, const char *faces)
{
  g_autoptr (AleaRecord) record = roll (text, faces);

  alea_fairness_add (fairness, record);
}

static void
test_every_face_counts_and_the_verdict_waits (void)
{
  g_autoptr (AleaFairness) fairness = alea_fairness_new ();
  const AleaFaceCount *count;

  add_roll (fairness, "2d6min3kh1", "1 2");
  add_roll (fairness, "1d6r", "1 1 4");
  add_roll (fairness, "1d6!p", "6 5");
  add_roll (fairness, "!2d6f[>3]", "1 6");
  g_assert_cmpuint (fairness->digital.counts->len, ==, 0);
  g_assert_cmpuint (fairness->physical.n_left_out, ==, 1);
  count = fairness->physical.counts->pdata[0];
  g_assert_cmpmem (count->seen, 6 * sizeof (guint64), ((guint64[]){ 3, 1, 0, 1, 1, 1 }),
                   6 * sizeof (guint64));

  for (; count->n_throws < 30; add_roll (fairness, "1d6", "6"))
    g_assert_cmpint (alea_face_count_judge (count), ==, ALEA_FAIRNESS_TOO_FEW);
  g_assert_cmpint (alea_face_count_judge (count), ==, ALEA_FAIRNESS_UNFAIR);
  g_assert_cmpfloat (alea_luck_get_rank (&fairness->physical.everyone), >, 0.999);
}

static void
test_large_dice_are_counted_in_ranges (void)
{
  g_autoptr (AleaFairness) fairness = alea_fairness_new ();
  const AleaFaceCount *count;

  for (guint face = 1; face <= 107; face++)
    {
      g_autofree char *faces = g_strdup_printf ("%u", face);

      add_roll (fairness, "1d107", faces);
    }
  count = fairness->physical.counts->pdata[0];
  for (guint bin = 0; bin < ALEA_FACE_RANGES; bin++)
    g_assert_cmpfloat_with_epsilon (alea_face_count_get_expected (count, bin), count->seen[bin],
                                    1e-9);
}

typedef struct
{
  AleaSource *source;
  guint64 n_draws;
  gint64 sum;
} Witness;

static gboolean
witness_face (const AleaShape *shape, gboolean is_redraw, gint64 *face, gpointer data,
              GError **error)
{
  Witness *witness = data;
  gboolean is_drawn = alea_source_draw (witness->source, shape, face, error);

  witness->n_draws += shape->max > shape->min;
  witness->sum += shape->max > shape->min ? *face : 0;
  return is_drawn;
}

/* Whatever the notation, a roll is either left out or counted exactly as it was drawn. */
static void
test_counts_are_what_was_drawn (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (AleaSource) seeded = alea_source_new_seeded (3);
  guint n_counted = 0;

  for (guint n = 0; n < 6000; n++)
    {
      AleaDialect dialect = ALEA_DIALECT_STANDARD + n % 3;
      g_autofree char *text = test_generate_notation (random, dialect);
      g_autoptr (AleaFormula) formula = alea_formula_parse (text, dialect, NULL, NULL);
      Witness witness = { seeded };
      g_autoptr (AleaSource) source =
          alea_source_new_custom (witness_face, &witness, ALEA_ORIGIN_SYSTEM);
      g_autoptr (AleaRecord) record = formula ? test_roll_typed (formula, source, NULL) : NULL;
      g_autoptr (AleaFairness) fairness = alea_fairness_new ();
      const AleaDiceSet *set = &fairness->digital;
      gint64 sum = 0;

      /* A draw from a list picks an entry, and is no die. */
      if (record == NULL || strchr (text, 'L') != NULL)
        continue;
      alea_fairness_add (fairness, record);
      if (set->n_left_out > 0)
        continue;

      n_counted++;
      for (guint i = 0; i < set->counts->len; i++)
        {
          const AleaFaceCount *count = set->counts->pdata[i];

          for (guint bin = 0; bin < count->n_bins; bin++)
            sum += (gint64)count->seen[bin] * (count->shape.min + bin);
        }
      if (set->everyone.n_throws != witness.n_draws || sum != witness.sum)
        g_test_fail_printf ("%s is miscounted", text);
    }
  g_assert_cmpuint (n_counted, >, 3000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stats/chances", test_chances);
  g_test_add_func ("/stats/bars", test_bars_hold_nearly_every_roll_once);
  g_test_add_func ("/stats/copied-table", test_a_copied_table_holds_no_formula);
  g_test_add_func ("/stats/threshold", test_a_suggested_threshold_is_not_certain);
  g_test_add_func ("/stats/comparison", test_comparison);
  g_test_add_func ("/stats/ranking", test_ranking);
  g_test_add_func ("/fairness/chi-square", test_chi_square);
  g_test_add_func ("/fairness/verdict", test_every_face_counts_and_the_verdict_waits);
  g_test_add_func ("/fairness/ranges", test_large_dice_are_counted_in_ranges);
  g_test_add_func ("/fairness/counts-are-what-was-drawn", test_counts_are_what_was_drawn);
  return g_test_run ();
}
