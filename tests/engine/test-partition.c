#include "engine/roll/partition.h"

#define MAX_NUMBERS 7

typedef struct
{
  guint n_groups;
  double sum;
} Best;

/* Tries every way to put each number into a group, or into none. */
static void
search (const GArray *numbers, guint index, double *sums, guint n_open, double least, Best *best)
{
  Best found = { n_open, 0 };

  if (index < numbers->len)
    {
      search (numbers, index + 1, sums, n_open, least, best);
      for (guint group = 0; group <= n_open; group++)
        {
          sums[group] += g_array_index (numbers, double, index);
          search (numbers, index + 1, sums, MAX (n_open, group + 1), least, best);
          sums[group] -= g_array_index (numbers, double, index);
        }
      return;
    }

  for (guint group = 0; group < n_open; group++)
    {
      if (sums[group] < least)
        return;
      found.sum += sums[group];
    }
  if (found.n_groups > best->n_groups ||
      (found.n_groups == best->n_groups && found.sum < best->sum))
    *best = found;
}

static Best
partition_checked (GArray *numbers, double least)
{
  g_auto (AleaPartition) partition = { 0 };
  Best best = { 0 };
  guint n_placed;

  alea_partition_init (&partition, numbers, least);
  n_placed = partition.leftovers->len;
  for (; best.n_groups < partition.groups->len; best.n_groups++)
    {
      const GArray *group = partition.groups->pdata[best.n_groups];
      double sum = 0;

      for (guint i = 0; i < group->len; i++)
        sum += g_array_index (group, double, i);
      g_assert_cmpfloat (sum, >=, least);
      best.sum += sum;
      n_placed += group->len;
    }
  g_assert_cmpuint (n_placed, ==, numbers->len);
  return best;
}

static GArray *
draw_numbers (GRand *random, guint count, int sides)
{
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < count; i++)
    g_array_append_vals (numbers, &(double){ g_rand_int_range (random, 1, sides + 1) }, 1);
  return numbers;
}

static void
test_equals_brute_force (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint trial = 0; trial < 1000; trial++)
    {
      g_autoptr (GArray) numbers = draw_numbers (random, trial % MAX_NUMBERS + 1, 12);
      double least = g_rand_int_range (random, 5, 22);
      double sums[MAX_NUMBERS + 1] = { 0 };
      Best found = partition_checked (numbers, least);
      Best best = { 0 };

      search (numbers, 0, sums, 0, least, &best);
      g_assert_cmpuint (found.n_groups, ==, best.n_groups);
      g_assert_cmpfloat (found.sum, ==, best.sum);
    }
}

/* Five groups that each reach 1000 exactly leave no room for a wrong choice. */
static void
test_twenty_different_numbers (void)
{
  static const double values[] = { 501, 302, 104, 93,  411, 333, 171, 85,  377, 290,
                                   210, 123, 620, 199, 140, 41,  281, 263, 239, 217 };
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));

  g_array_append_vals (numbers, values, G_N_ELEMENTS (values));
  g_assert_cmpuint (partition_checked (numbers, 1000).n_groups, ==, 5);
}

static void
test_large_pool_is_nearly_best (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (GArray) numbers = draw_numbers (random, 5000, 100);
  double sum = 0;

  for (guint i = 0; i < numbers->len; i++)
    sum += g_array_index (numbers, double, i);
  g_assert_cmpfloat (partition_checked (numbers, 150).n_groups, >, 0.97 * sum / 150);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/partition/equals-brute-force", test_equals_brute_force);
  g_test_add_func ("/partition/twenty-different-numbers", test_twenty_different_numbers);
  g_test_add_func ("/partition/large-pool", test_large_pool_is_nearly_best);
  return g_test_run ();
}
