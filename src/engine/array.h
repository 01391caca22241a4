/* A growing array that starts in room which its owner already has. An everyday roll thus allocates
 * nothing for its dice, where three GArrays took longer than the roll itself. */

#pragma once

#include <glib.h>

typedef struct
{
  gpointer data;
  guint len;
  guint capacity : 31;
  guint is_on_heap : 1;
} AleaArray;

/* An empty array in @room, a C array that must outlive it. */
#define ALEA_ARRAY_IN(room) ((AleaArray){ .data = (room), .capacity = G_N_ELEMENTS (room) })

void alea_array_grow (AleaArray *array, guint capacity, gsize item_size);

/* Lengthens the array by @n_items, which are not initialized, and returns the first of them. */
static inline gpointer
alea_array_extend (AleaArray *array, guint n_items, gsize item_size)
{
  guint first = array->len;

  if (G_UNLIKELY (first + n_items > array->capacity))
    alea_array_grow (array, first + n_items, item_size);
  array->len += n_items;
  return (char *)array->data + first * item_size;
}

#define alea_array_add(array, Type, count) ((Type *)alea_array_extend (array, count, sizeof (Type)))
#define alea_array_at(array, Type, index) ((Type *)(array)->data + (index))

static inline void
alea_array_clear (AleaArray *array)
{
  if (array->is_on_heap)
    g_free (array->data);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaArray, alea_array_clear)
