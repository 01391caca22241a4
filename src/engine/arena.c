#include "engine/arena.h"

#include <string.h>

/* Small enough for malloc's per-thread cache, and enough for an everyday formula. */
#define FIRST_BLOCK_SIZE 1000
#define LARGEST_BLOCK_SIZE 65536
#define FIRST_ARRAY_LENGTH 4

struct AleaArenaBlock
{
  AleaArenaBlock *previous;
  gsize size;
  _Alignas(double) char bytes[];
};

gpointer
alea_arena_alloc (AleaArena *arena, gsize size)
{
  gpointer memory;

  size = (size + sizeof (double) - 1) / sizeof (double) * sizeof (double);
  if (arena->block == NULL || arena->block->size - arena->used < size)
    {
      gsize usual =
          arena->block ? MIN (arena->block->size * 2, LARGEST_BLOCK_SIZE) : FIRST_BLOCK_SIZE;
      AleaArenaBlock *block = g_malloc (sizeof (AleaArenaBlock) + MAX (size, usual));

      block->previous = arena->block;
      block->size = MAX (size, usual);
      arena->block = block;
      arena->used = 0;
    }

  memory = arena->block->bytes + arena->used;
  arena->used += size;
  return memset (memory, 0, size);
}

const char *
alea_arena_strdup (AleaArena *arena, const char *text)
{
  gsize size;

  if (text == NULL)
    return NULL;

  size = strlen (text) + 1;
  return memcpy (alea_arena_alloc (arena, size), text, size);
}

gpointer
alea_arena_grow (AleaArena *arena, gpointer items, guint length, gsize item_size)
{
  if (length == 0)
    return alea_arena_alloc (arena, FIRST_ARRAY_LENGTH * item_size);

  /* The capacity is implied: the array is full whenever its length is a power of two. */
  if (length < FIRST_ARRAY_LENGTH || (length & (length - 1)) != 0)
    return items;

  return memcpy (alea_arena_alloc (arena, 2 * item_size * length), items, item_size * length);
}

void
alea_arena_clear (AleaArena *arena)
{
  while (arena->block != NULL)
    {
      AleaArenaBlock *block = arena->block;

      arena->block = block->previous;
      g_free (block);
    }
  arena->used = 0;
}
