#include "engine/arena.h"

#define LARGEST_BLOCK_SIZE 65536

struct AleaArenaBlock
{
  AleaArenaBlock *previous;
  gsize size;
  _Alignas(double) char bytes[];
};

gpointer
alea_arena_take_from_new_block (AleaArena *arena, gsize size)
{
  gsize usual = arena->block ? MIN (arena->block->size * 2, LARGEST_BLOCK_SIZE)
                             : ALEA_CHEAP_ALLOCATION - sizeof (AleaArenaBlock);
  gsize capacity = ALEA_ARENA_SHARES_BLOCKS ? MAX (size, usual) : size;
  AleaArenaBlock *block = g_malloc (sizeof (AleaArenaBlock) + capacity);

  block->previous = arena->block;
  block->size = capacity;
  *arena = (AleaArena){ block, block->bytes + size, block->bytes + capacity };
  return block->bytes;
}

const char *
alea_arena_strdup (AleaArena *arena, const char *text)
{
  gsize size;

  if (text == NULL)
    return NULL;

  size = strlen (text) + 1;
  return memcpy (alea_arena_take (arena, size), text, size);
}

void
alea_arena_free_blocks (AleaArena *arena)
{
  while (arena->block != NULL)
    {
      AleaArenaBlock *block = arena->block;

      arena->block = block->previous;
      g_free (block);
    }
}
