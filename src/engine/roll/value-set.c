#include "engine/roll/value-set.h"

void
alea_value_set_init (AleaValueSet *set, guint capacity)
{
  set->table = g_hash_table_new (g_double_hash, g_double_equal);
  set->values = g_new (double, (gsize)capacity + 1);
}

gboolean
alea_value_set_add (AleaValueSet *set, double value)
{
  double *key = &set->values[g_hash_table_size (set->table)];

  /* Adding zero turns -0 into 0, which hashes differently. */
  *key = value + 0.0;
  return !g_hash_table_contains (set->table, key) && g_hash_table_add (set->table, key);
}

void
alea_value_set_clear (AleaValueSet *set)
{
  g_clear_pointer (&set->table, g_hash_table_unref);
  g_clear_pointer (&set->values, g_free);
}
