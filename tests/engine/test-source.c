#include <math.h>

#include "support.h"

/* The chi-square value that a fair source passes but for once in about a billion runs, by Wilson
 * and Hilferty's approximation. */
static double
chi_square_limit (guint n_cells)
{
  double spread = 2.0 / (9 * (n_cells - 1));

  return (n_cells - 1) * pow (1 - spread + 6 * sqrt (spread), 3);
}

static gint64
draw (AleaSource *source, const AleaShape *shape)
{
  gint64 face;

  g_assert_true (alea_source_draw (source, shape, &face, NULL));
  g_assert_cmpint (face, >=, shape->min);
  g_assert_cmpint (face, <=, shape->max);
  return face;
}

/* Sorts runs of @run_length faces into cells, each face into one of @n_bands equal bands. */
static gboolean
looks_fair (AleaSource *source, gint64 sides, guint n_bands, guint run_length)
{
  const AleaShape shape = { .min = 1, .max = sides };
  const guint expected = 2000;
  guint n_cells = (guint)pow (n_bands, run_length);
  g_autofree guint *counts = g_new0 (guint, n_cells);
  double chi_square = 0;

  for (guint n = 0; n < n_cells * expected; n++)
    {
      guint cell = 0;

      for (guint i = 0; i < run_length; i++)
        cell = cell * n_bands + (guint)((draw (source, &shape) - 1) / (sides / n_bands));
      counts[cell]++;
    }

  for (guint cell = 0; cell < n_cells; cell++)
    chi_square += pow ((double)counts[cell] - expected, 2) / expected;
  return chi_square < chi_square_limit (n_cells);
}

static void
test_is_fair (gconstpointer use_system)
{
  static const guint sides[] = { 2, 3, 4, 6, 7, 8, 10, 12, 20, 100, 129 };
  g_autoptr (AleaSource) source =
      use_system ? alea_source_new_system () : alea_source_new_seeded (1);

  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    g_assert_true (looks_fair (source, sides[i], sides[i], 1));

  /* Dice from one word are independent. */
  g_assert_true (looks_fair (source, 6, 6, 3));
  /* A remainder of 32 bits would put half of these in the first third. */
  g_assert_true (looks_fair (source, G_GINT64_CONSTANT (3) << 30, 3, 2));
}

static void
test_batches_change_nothing (void)
{
  static const AleaShape shapes[] = {
    { .min = 1, .max = 1 },          { .min = 1, .max = 6 },
    { .min = -7, .max = 9 },         { .min = 1, .max = G_GINT64_CONSTANT (5) << 40 },
    { ALEA_DIE_FUDGE, TRUE, -1, 1 },
  };
  g_autoptr (AleaSource) singly = alea_source_new_seeded (5);
  g_autoptr (AleaSource) together = alea_source_new_seeded (5);
  gint64 faces[200];

  for (guint n_faces = 0; n_faces < G_N_ELEMENTS (faces); n_faces++)
    {
      const AleaShape *shape = &shapes[n_faces % G_N_ELEMENTS (shapes)];

      g_assert_true (alea_source_draw_many (together, shape, faces, n_faces, NULL));
      for (guint i = 0; i < n_faces; i++)
        g_assert_cmpint (faces[i], ==, draw (singly, shape));
    }
}

static gboolean
fill_skewed (guint64 *words, gsize n_words, gpointer random, GError **error)
{
  for (gsize i = 0; i < n_words; i++)
    words[i] = ((guint64)g_rand_int (random) << 32 | g_rand_int (random)) | 0x0101010101010101;
  return TRUE;
}

static void
test_notices_skewed_bits (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (AleaSource) source = alea_source_new_bits (fill_skewed, random);

  g_assert_false (looks_fair (source, 6, 6, 1));
}

typedef struct
{
  guint width;
  guint64 next;
} Counter;

/* Every pattern of the width in turn. */
static gboolean
fill_counting (guint64 *words, gsize n_words, gpointer data, GError **error)
{
  Counter *counter = data;

  for (gsize i = 0; i < n_words; i++)
    {
      words[i] = 0;
      for (guint shift = 0; shift + counter->width <= 64; shift += counter->width)
        words[i] |= (counter->next++ % (1U << counter->width)) << shift;
    }
  return TRUE;
}

static void
test_every_face_has_one_pattern (void)
{
  for (guint sides = 2; sides <= 300; sides++)
    {
      Counter counter = { g_bit_storage (sides - 1), 0 };
      g_autoptr (AleaSource) source = alea_source_new_bits (fill_counting, &counter);

      for (guint n = 0; n < 3 * sides; n++)
        g_assert_cmpint (draw (source, &(AleaShape){ .min = 1, .max = sides }), ==, n % sides + 1);
    }
}

static void
test_mostly_blank_fudge (void)
{
  const AleaShape shape = { .kind = ALEA_DIE_FUDGE, .mostly_blank = TRUE, .min = -1, .max = 1 };
  Counter counter = { 3, 0 };
  g_autoptr (AleaSource) source = alea_source_new_bits (fill_counting, &counter);
  guint counts[3] = { 0 };

  for (guint n = 0; n < 60; n++)
    counts[draw (source, &shape) + 1]++;
  g_assert_cmpmem (counts, sizeof counts, ((guint[]){ 10, 40, 10 }), sizeof counts);
}

/* SplitMix64's first word for seed 0 is e220a8397b1dcdaf, and a d256 takes its bytes in turn. */
static void
test_seed_is_stable (void)
{
  static const gint64 bytes[] = { 0xaf, 0xcd, 0x1d, 0x7b, 0x39, 0xa8, 0x20, 0xe2 };
  g_autoptr (AleaSource) source = alea_source_new_seeded (0);

  for (gsize i = 0; i < G_N_ELEMENTS (bytes); i++)
    g_assert_cmpint (draw (source, &(AleaShape){ .min = 0, .max = 255 }), ==, bytes[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/source/seeded-is-fair", NULL, test_is_fair);
  g_test_add_data_func ("/source/system-is-fair", "", test_is_fair);
  g_test_add_func ("/source/notices-skewed-bits", test_notices_skewed_bits);
  g_test_add_func ("/source/every-face-has-one-pattern", test_every_face_has_one_pattern);
  g_test_add_func ("/source/mostly-blank-fudge", test_mostly_blank_fudge);
  g_test_add_func ("/source/seed-is-stable", test_seed_is_stable);
  g_test_add_func ("/source/batches", test_batches_change_nothing);
  return g_test_run ();
}
