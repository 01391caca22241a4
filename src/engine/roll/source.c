#include "engine/roll/source.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <sys/random.h>

/* Enough that the system call costs little beside the bits. One that a signal cuts short is redone.
 */
#define BUFFER_WORDS 128

struct AleaSource
{
  AleaOrigin origin;

  AleaFillFunc fill;
  gpointer fill_data;
  guint64 words[BUFFER_WORDS];
  guint n_words;
  guint64 bits;
  guint n_bits;
  guint64 seed_state;

  gint64 *faces;
  gsize n_faces;
  gsize next_face;

  AleaFaceFunc give;
  gpointer give_data;
};

static gboolean
fill_from_system (guint64 *words, gsize n_words, gpointer data, GError **error)
{
  gssize size = (gssize)(n_words * sizeof *words);
  gssize filled;

  do
    filled = getrandom (words, (gsize)size, 0);
  while (filled != size && (filled >= 0 || errno == EINTR));

  if (filled < 0)
    return alea_fail (error, ALEA_ERROR_FACES, ALEA_NO_SPAN,
                      _ ("The system’s random generator failed: %s"), g_strerror (errno));
  return TRUE;
}

static gboolean
fill_from_seed (guint64 *words, gsize n_words, gpointer data, GError **error)
{
  for (gsize i = 0; i < n_words; i++)
    words[i] = alea_next_seeded_word (data);
  return TRUE;
}

AleaSource *
alea_source_new_bits (AleaFillFunc fill, gpointer data)
{
  AleaSource *source = g_new0 (AleaSource, 1);

  source->origin = ALEA_ORIGIN_SEED;
  source->fill = fill;
  source->fill_data = data;
  return source;
}

AleaSource *
alea_source_new_system (void)
{
  AleaSource *source = alea_source_new_bits (fill_from_system, NULL);

  source->origin = ALEA_ORIGIN_SYSTEM;
  return source;
}

AleaSource *
alea_source_new_seeded (guint64 seed)
{
  AleaSource *source = alea_source_new_bits (fill_from_seed, NULL);

  source->seed_state = seed;
  source->fill_data = &source->seed_state;
  return source;
}

AleaSource *
alea_source_new_faces (const gint64 *faces, gsize n_faces)
{
  AleaSource *source;

  g_return_val_if_fail (faces != NULL || n_faces == 0, NULL);

  source = g_new0 (AleaSource, 1);
  source->origin = ALEA_ORIGIN_FACES;
  source->faces = g_memdup2 (faces, n_faces * sizeof *faces);
  source->n_faces = n_faces;
  return source;
}

AleaSource *
alea_source_new_custom (AleaFaceFunc give, gpointer data, AleaOrigin origin)
{
  AleaSource *source = g_new0 (AleaSource, 1);

  source->origin = origin;
  source->give = give;
  source->give_data = data;
  return source;
}

void
alea_source_free (AleaSource *source)
{
  if (source == NULL)
    return;

  g_free (source->faces);
  g_free (source);
}

AleaOrigin
alea_source_get_origin (const AleaSource *source)
{
  return source->origin;
}

static gboolean
take_word (AleaSource *source, guint64 *word, GError **error)
{
  if (source->n_words == 0)
    {
      if (!source->fill (source->words, BUFFER_WORDS, source->fill_data, error))
        return FALSE;
      source->n_words = BUFFER_WORDS;
    }
  *word = source->words[BUFFER_WORDS - source->n_words--];
  return TRUE;
}

/* Each face takes just enough bits, and starts over when they land past the last. That has no bias,
 * and gets about sixteen d6 from a word. */
static gboolean
draw_from_bits (AleaSource *source, const AleaShape *shape, gint64 *faces, guint n_faces,
                GError **error)
{
  static const gint64 mostly_blank_faces[] = { -1, 0, 0, 0, 0, 1 };
  guint64 bound =
      shape->mostly_blank ? G_N_ELEMENTS (mostly_blank_faces) : alea_shape_count_values (shape);
  guint width = bound > 1 ? 64 - (guint)__builtin_clzll (bound - 1) : 0;
  guint64 mask = (G_GUINT64_CONSTANT (1) << width) - 1;
  gint64 lowest = shape->mostly_blank ? 0 : shape->min;
  guint64 bits = source->bits;
  guint n_bits = source->n_bits;

  for (gsize n = 0; n < n_faces; bits >>= width, n_bits -= width)
    {
      if (n_bits < width)
        {
          source->n_bits = 0;
          if (!take_word (source, &source->bits, error))
            return FALSE;
          bits = source->bits;
          n_bits = 64;
        }
      /* A miss is overwritten, since a branch on it would often be guessed wrong. */
      faces[n] = lowest + (gint64)(bits & mask);
      n += (bits & mask) < bound;
    }
  source->bits = bits;
  source->n_bits = n_bits;

  for (guint i = 0; shape->mostly_blank && i < n_faces; i++)
    faces[i] = mostly_blank_faces[faces[i]];
  return TRUE;
}

static gboolean
draw_listed (AleaSource *source, const AleaShape *shape, gint64 *face, GError **error)
{
  if (source->next_face == source->n_faces)
    return alea_fail (error, ALEA_ERROR_FACES, ALEA_NO_SPAN,
                      _ ("Too few faces: the roll needs more than the %zu given"), source->n_faces);

  *face = source->faces[source->next_face++];
  if (alea_shape_is_tens (shape))
    {
      if (*face % 10 != 0 || *face < 0 || *face > 90)
        return alea_fail (error, ALEA_ERROR_FACES, ALEA_NO_SPAN,
                          _ ("Face number %zu is %lld, but a tens die shows 0, 10 and so on to 90"),
                          source->next_face, (long long)*face);
      *face /= 10;
    }
  if (*face < shape->min || *face > shape->max)
    return alea_fail (error, ALEA_ERROR_FACES, ALEA_NO_SPAN,
                      _ ("Face number %zu is %lld, but that die shows %lld to %lld"),
                      source->next_face, (long long)*face, (long long)shape->min,
                      (long long)shape->max);
  return TRUE;
}

gboolean
alea_source_draw (AleaSource *source, const AleaShape *shape, gint64 *face, GError **error)
{
  if (source->give != NULL)
    return source->give (shape, FALSE, face, source->give_data, error);
  if (source->fill == NULL)
    return draw_listed (source, shape, face, error);
  return draw_from_bits (source, shape, face, 1, error);
}

gboolean
alea_source_draw_many (AleaSource *source, const AleaShape *shape, gint64 *faces, guint n_faces,
                       GError **error)
{
  if (source->fill != NULL)
    return draw_from_bits (source, shape, faces, n_faces, error);

  for (guint i = 0; i < n_faces; i++)
    if (!alea_source_draw (source, shape, &faces[i], error))
      return FALSE;
  return TRUE;
}

gboolean
alea_source_redraw (AleaSource *source, const AleaShape *shape, gint64 *face, GError **error)
{
  return source->give ? source->give (shape, TRUE, face, source->give_data, error)
                      : alea_source_draw (source, shape, face, error);
}

gboolean
alea_source_check_used_up (const AleaSource *source, GError **error)
{
  if (source->next_face < source->n_faces)
    return alea_fail (error, ALEA_ERROR_FACES, ALEA_NO_SPAN,
                      _ ("Too many faces: the roll used %zu of the %zu given"), source->next_face,
                      source->n_faces);
  return TRUE;
}
