/* Splits numbers into as many groups as possible that each reach a sum. */

#pragma once

#include <glib.h>

typedef struct
{
  /* Arrays of doubles. Members descend, and so do the groups by their members. */
  GPtrArray *groups;
  GArray *leftovers;
  guint64 work;
} AleaPartition;

/* Finds the most groups and, among those, the smallest sum used. It is exact while the numbers
 * below @least_sum form at most 2^20 different subsets, so always up to 20 of them; beyond that it
 * first forms groups greedily until the rest are few enough. Reorders @numbers. */
void alea_partition_init (AleaPartition *partition, GArray *numbers, double least_sum);
void alea_partition_clear (AleaPartition *partition);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaPartition, alea_partition_clear)
