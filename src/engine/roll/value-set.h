/* A set of the values that dice show. */

#pragma once

#include <glib.h>

/* Starts zeroed. */
typedef struct
{
  GHashTable *table;
  double *values;
} AleaValueSet;

void alea_value_set_init (AleaValueSet *set, guint capacity);

/* FALSE if the value was there already. */
gboolean alea_value_set_add (AleaValueSet *set, double value);
void alea_value_set_clear (AleaValueSet *set);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaValueSet, alea_value_set_clear)
