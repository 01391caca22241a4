/* Memory that is freed all at once, so that a parser can give up anywhere without cleaning up. */

#pragma once

#include <glib.h>
#include <string.h>

/* The most that malloc serves from its per-thread cache. */
#define ALEA_CHEAP_ALLOCATION 1024

/* Under AddressSanitizer each piece is a block of its own, so that an overrun is seen. */
#if defined(__SANITIZE_ADDRESS__) || defined(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
#define ALEA_ARENA_SHARES_BLOCKS FALSE
#else
#define ALEA_ARENA_SHARES_BLOCKS TRUE
#endif

typedef struct AleaArenaBlock AleaArenaBlock;

/* Starts zeroed. */
typedef struct
{
  AleaArenaBlock *block;
  char *next;
  char *end;
} AleaArena;

/* Gives an empty arena some aligned memory to use first, which it will not free. */
static inline void
alea_arena_lend (AleaArena *arena, gpointer memory, gsize size)
{
  arena->next = memory;
  arena->end = arena->next + (ALEA_ARENA_SHARES_BLOCKS ? size : 0);
}

gpointer alea_arena_take_from_new_block (AleaArena *arena, gsize size) G_GNUC_MALLOC
    __attribute__ ((returns_nonnull));

/* The memory is not initialized. */
static inline gpointer
alea_arena_take (AleaArena *arena, gsize size)
{
  gsize padded = (size + sizeof (double) - 1) / sizeof (double) * sizeof (double);
  char *memory = arena->next;

  if (G_UNLIKELY ((guintptr)memory + padded >= (guintptr)arena->end))
    return alea_arena_take_from_new_block (arena, padded);
  arena->next += padded;
  return memory;
}

/* The memory is zeroed. */
static inline gpointer
alea_arena_alloc (AleaArena *arena, gsize size)
{
  return memset (alea_arena_take (arena, size), 0, size);
}

#define alea_arena_new(arena, Type, count)                                                         \
  ((Type *)alea_arena_alloc (arena, sizeof (Type) * (count)))

const char *alea_arena_strdup (AleaArena *arena, const char *text);

/* Returns an array like @items, which holds @length items, with room for one more. */
static inline gpointer
alea_arena_grow (AleaArena *arena, gpointer items, guint length, gsize item_size)
{
  const guint first_capacity = 4;

  if (length == 0)
    return alea_arena_alloc (arena, first_capacity * item_size);

  /* The capacity is implied: the array is full whenever its length is a power of two. */
  if (length < first_capacity || (length & (length - 1)) != 0)
    return items;

  return memcpy (alea_arena_alloc (arena, 2 * item_size * length), items, item_size * length);
}

void alea_arena_free_blocks (AleaArena *arena);

static inline void
alea_arena_clear (AleaArena *arena)
{
  if (arena->block != NULL)
    alea_arena_free_blocks (arena);
  *arena = (AleaArena){ NULL };
}
