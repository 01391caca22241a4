#include "engine/array.h"

#include <string.h>

#define MAX_CAPACITY ((guint)G_MAXINT)
#define MIN_CAPACITY 8U

void
alea_array_grow (AleaArray *array, guint capacity, gsize item_size)
{
  g_assert (capacity <= MAX_CAPACITY / 2);

  capacity = MAX (capacity, MAX (2U * array->len, MIN_CAPACITY));
  if (array->is_on_heap)
    array->data = g_realloc_n (array->data, capacity, item_size);
  else
    {
      gpointer items = g_malloc_n (capacity, item_size);

      if (array->len > 0)
        memcpy (items, array->data, array->len * item_size);
      array->data = items;
    }
  array->capacity = capacity & MAX_CAPACITY;
  array->is_on_heap = TRUE;
}
