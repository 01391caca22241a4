/* Adds up chances by key, a key being a few numbers. */

#pragma once

#include "engine/odds/budget.h"

typedef struct
{
  guint width;
  guint length;

  double *rows; /* each a key and its chance, in the order first seen */
  guint32 *slots;
  guint n_slots;
} AleaTable;

#define ALEA_TABLE(key_width) ((AleaTable){ .width = (key_width) })

/* Leaves it empty, and ready for keys of the same width. */
void alea_table_clear (AleaTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaTable, alea_table_clear)

/* Gives @table the contents of @other, which is left empty. */
void alea_table_take (AleaTable *table, AleaTable *other);

/* A chance of 0 records a key as possible. */
void alea_table_add (AleaTable *table, const double *key, double chance);

/* Pays for @n_adds more additions. FALSE if they cost too much, or the table is full. */
gboolean alea_table_afford (const AleaTable *table, AleaBudget *budget, double n_adds);

static inline const double *
alea_table_key (const AleaTable *table, guint index)
{
  return &table->rows[(gsize)index * (table->width + 1)];
}

static inline double
alea_table_chance (const AleaTable *table, guint index)
{
  return alea_table_key (table, index)[table->width];
}
