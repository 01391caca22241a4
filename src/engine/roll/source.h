#pragma once

#include "engine/error.h"
#include "engine/shape.h"

typedef enum
{
  ALEA_ORIGIN_SYSTEM,
  ALEA_ORIGIN_SEED,
  ALEA_ORIGIN_FACES,
} AleaOrigin;

/* SplitMix64. A seed must give the same dice in every release, which GRand does not promise. */
static inline guint64
alea_next_seeded_word (guint64 *state)
{
  guint64 word = *state += 0x9e3779b97f4a7c15U;

  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9U;
  word = (word ^ (word >> 27)) * 0x94d049bb133111ebU;
  return word ^ (word >> 31);
}

/* Fills @words with uniform bits. */
typedef gboolean (*AleaFillFunc) (guint64 *words, gsize n_words, gpointer data, GError **error);

/* A source over any bits. The system and seeded sources map theirs to faces in the same way. */
AleaSource *alea_source_new_bits (AleaFillFunc fill, gpointer data);

/* A source that asks @give for each face. @is_redraw tells a reroll or an explosion from the first
 * throw of a die. */
typedef gboolean (*AleaFaceFunc) (const AleaShape *shape, gboolean is_redraw, gint64 *face,
                                  gpointer data, GError **error);
AleaSource *alea_source_new_custom (AleaFaceFunc give, gpointer data, AleaOrigin origin);

AleaOrigin alea_source_get_origin (const AleaSource *source);

gboolean alea_source_draw (AleaSource *source, const AleaShape *shape, gint64 *face,
                           GError **error);

/* The same, for a die that is rerolled or explodes. */
gboolean alea_source_redraw (AleaSource *source, const AleaShape *shape, gint64 *face,
                             GError **error);

/* Gives the same faces as @n_faces calls of alea_source_draw(). */
gboolean alea_source_draw_many (AleaSource *source, const AleaShape *shape, gint64 *faces,
                                guint n_faces, GError **error);

/* Fails if a list of faces has some left. */
gboolean alea_source_check_used_up (const AleaSource *source, GError **error);
