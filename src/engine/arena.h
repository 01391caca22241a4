/* Memory that is freed all at once, so that a parser can give up anywhere without cleaning up. */

#pragma once

#include <glib.h>

typedef struct AleaArenaBlock AleaArenaBlock;

/* Starts zeroed. */
typedef struct
{
  AleaArenaBlock *block;
  gsize used;
} AleaArena;

/* The memory is zeroed. */
gpointer alea_arena_alloc (AleaArena *arena, gsize size) G_GNUC_MALLOC
    __attribute__ ((returns_nonnull));
#define alea_arena_new(arena, Type, count)                                                         \
  ((Type *)alea_arena_alloc (arena, sizeof (Type) * (count)))

const char *alea_arena_strdup (AleaArena *arena, const char *text);

/* Returns an array like @items, which holds @length items, with room for one more. */
gpointer alea_arena_grow (AleaArena *arena, gpointer items, guint length, gsize item_size);

void alea_arena_clear (AleaArena *arena);
