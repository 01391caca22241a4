#pragma once

#include "engine/error.h"
#include "engine/shape.h"

typedef enum
{
  ALEA_ORIGIN_SYSTEM,
  ALEA_ORIGIN_SEED,
  ALEA_ORIGIN_FACES,
} AleaOrigin;

/* Fills @words with uniform bits. */
typedef gboolean (*AleaFillFunc) (guint64 *words, gsize n_words, gpointer data, GError **error);

/* A source over any bits. The system and seeded sources map theirs to faces in the same way. */
AleaSource *alea_source_new_bits (AleaFillFunc fill, gpointer data);

/* Draws from @parent and remembers. After alea_source_rewind(), each kind of die repeats the faces
 * that it gave before drawing new ones, so that two formulas can be read off one throw. */
AleaSource *alea_source_new_replay (AleaSource *parent);
void alea_source_rewind (AleaSource *source);

AleaOrigin alea_source_get_origin (const AleaSource *source);

gboolean alea_source_draw (AleaSource *source, const AleaShape *shape, gint64 *face,
                           GError **error);

/* Fails if a list of faces has some left. */
gboolean alea_source_check_used_up (const AleaSource *source, GError **error);
