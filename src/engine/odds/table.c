#include "engine/odds/table.h"

#include <string.h>

#define FIRST_SLOTS 32

/* An addition costs more once the table has outgrown the processor's cache. */
#define ADD_WORK 16
#define CACHED_NUMBERS 100000
#define UNCACHED_ADD_WORK 60

void
alea_table_clear (AleaTable *table)
{
  g_free (table->rows);
  g_free (table->slots);
  *table = ALEA_TABLE (table->width);
}

void
alea_table_take (AleaTable *table, AleaTable *other)
{
  alea_table_clear (table);
  *table = *other;
  *other = ALEA_TABLE (other->width);
}

static guint32 *
find_slot (const AleaTable *table, const double *key)
{
  guint64 hash = 0;

  for (guint i = 0; i < table->width; i++)
    {
      double unsigned_zero = key[i] + 0.0;
      guint64 bits;

      memcpy (&bits, &unsigned_zero, sizeof bits);
      hash = (hash ^ bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15U;
      hash ^= hash >> 29;
    }

  for (hash >>= 16;; hash++)
    {
      guint32 *slot = &table->slots[hash & (table->n_slots - 1)];
      guint n_same = 0;

      if (*slot == 0)
        return slot;
      while (n_same < table->width && alea_table_key (table, *slot - 1)[n_same] == key[n_same])
        n_same++;
      if (n_same == table->width)
        return slot;
    }
}

static void
grow (AleaTable *table)
{
  table->n_slots = MAX (table->n_slots * 2, FIRST_SLOTS);
  table->rows = g_renew (double, table->rows, (gsize)table->n_slots / 2 * (table->width + 1));
  g_free (table->slots);
  table->slots = g_new0 (guint32, table->n_slots);
  for (guint i = 0; i < table->length; i++)
    *find_slot (table, alea_table_key (table, i)) = i + 1;
}

void
alea_table_add (AleaTable *table, const double *key, double chance)
{
  gsize stride = table->width + 1;
  guint32 *slot;

  if (table->length == table->n_slots / 2)
    grow (table);

  slot = find_slot (table, key);
  if (*slot == 0)
    {
      double *row = &table->rows[table->length * stride];

      for (guint i = 0; i < table->width; i++)
        row[i] = key[i] + 0.0;
      row[table->width] = 0;
      *slot = ++table->length;
    }
  table->rows[*slot * stride - 1] += chance;
}

gboolean
alea_table_afford (const AleaTable *table, AleaBudget *budget, double n_adds)
{
  double n_numbers = (double)table->length * (table->width + 1);
  double work = (n_numbers > CACHED_NUMBERS ? UNCACHED_ADD_WORK : ADD_WORK) + 3.0 * table->width;

  return n_numbers <= 2.0 * ALEA_MAX_OUTCOMES && alea_budget_spend (budget, n_adds * work);
}
