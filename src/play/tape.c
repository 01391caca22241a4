#include "play/tape.h"

#include "engine/bounds.h"
#include "engine/breakdown.h"

#define draw_at(tape, index) (&g_array_index (tape, AleaDraw, index))

GArray *
alea_tape_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (AleaDraw));
}

GPtrArray *
alea_tapes_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);
}

static void
add_draw (GArray *tape, AleaDraw draw)
{
  g_array_append_val (tape, draw);
}

GArray *
alea_tape_copy (const GArray *tape)
{
  GArray *copy = alea_tape_new ();

  for (guint i = 0; i < tape->len; i++)
    {
      add_draw (copy, *draw_at (tape, i));
      draw_at (copy, i)->is_used = draw_at (copy, i)->is_fresh = FALSE;
    }
  return copy;
}

void
alea_tape_strike (GArray *tape, guint index, gboolean is_replaced)
{
  if (is_replaced)
    {
      add_draw (tape, *draw_at (tape, index));
      draw_at (tape, index)->is_blank = TRUE;
      index = tape->len - 1;
    }
  draw_at (tape, index)->is_struck = TRUE;
}

GArray *
alea_tape_from_result (const AleaResult *result)
{
  g_autoptr (GArray) faces = g_array_new (FALSE, FALSE, sizeof (double));
  GArray *tape = alea_tape_new ();
  gboolean follows_explosion = FALSE;

  for (guint i = 0; i < result->dice->len; i++)
    {
      const AleaDie *die = alea_result_die (result, i);

      alea_result_read_links (result, die, die->faces, faces);
      for (guint f = 0; f < faces->len; f++)
        add_draw (tape, (AleaDraw){ *alea_result_shape (result, die),
                                    (gint64)g_array_index (faces, double, f),
                                    f > 0 || follows_explosion });
      follows_explosion =
          (die->marks & ALEA_MARK_EXPLODED) && !alea_result_has_several_rolls (result, die);
    }
  return tape;
}

/* Playing */

typedef struct
{
  AleaDraw kind;
  guint next;
} Cursor;

typedef struct
{
  GArray *tape;
  guint n_recorded;
  GArray *cursors;
  AleaSource *source;
  gboolean shares_units;
  gint64 units; /* negative until the first d100 */
} Player;

static gboolean
is_same_kind (const AleaDraw *a, const AleaDraw *b)
{
  return a->shape.min == b->shape.min && a->shape.max == b->shape.max &&
         a->is_redraw == b->is_redraw && a->is_struck == b->is_struck;
}

static AleaDraw *
take_recorded (Player *player, const AleaDraw *wanted)
{
  Cursor *cursor = NULL;

  for (guint i = 0; i < player->cursors->len && cursor == NULL; i++)
    if (is_same_kind (&g_array_index (player->cursors, Cursor, i).kind, wanted))
      cursor = &g_array_index (player->cursors, Cursor, i);
  if (cursor == NULL)
    {
      g_array_append_vals (player->cursors, &(Cursor){ *wanted }, 1);
      cursor = &g_array_index (player->cursors, Cursor, player->cursors->len - 1);
    }

  while (cursor->next < player->n_recorded)
    if (is_same_kind (draw_at (player->tape, cursor->next++), wanted))
      return draw_at (player->tape, cursor->next - 1);
  return NULL;
}

static gboolean
play (Player *player, AleaDraw wanted, gint64 *face, GError **error)
{
  AleaDraw *draw = player->n_recorded > 0 ? take_recorded (player, &wanted) : NULL;

  if (draw == NULL || draw->is_blank)
    {
      if (!alea_source_draw (player->source, &wanted.shape, &wanted.face, error))
        return FALSE;
      wanted.is_fresh = TRUE;
      if (draw == NULL)
        {
          add_draw (player->tape, wanted);
          draw = draw_at (player->tape, player->tape->len - 1);
        }
      *draw = wanted;
    }
  draw->is_used = TRUE;
  *face = draw->face;
  return TRUE;
}

static gboolean
give_face (const AleaShape *shape, gboolean is_redraw, gint64 *face, gpointer data, GError **error)
{
  Player *player = data;
  gboolean is_shared = player->shares_units && !is_redraw && shape->min == 1 && shape->max == 100;
  gboolean is_tens = is_shared && player->units >= 0;

  if (!play (player,
             (AleaDraw){ is_tens ? (AleaShape){ .max = 9 } : *shape, .is_redraw = is_redraw }, face,
             error))
    return FALSE;

  if (is_tens)
    *face = *face == 0 && player->units == 0 ? 100 : 10 * *face + player->units;
  else if (is_shared)
    player->units = *face % 10;
  return TRUE;
}

gpointer
alea_tape_play (GArray *tape, gboolean shares_units, AleaSource *source, AleaThrowFunc throw,
                gconstpointer data, GError **error)
{
  g_autoptr (GArray) cursors = g_array_new (FALSE, FALSE, sizeof (Cursor));
  Player player = { tape, tape ? tape->len : 0, cursors, source, shares_units, -1 };
  g_autoptr (AleaSource) played =
      alea_source_new_custom (give_face, &player, alea_source_get_origin (source));

  return throw (tape ? played : source, data, error);
}

static gpointer
throw_formula (AleaSource *source, gconstpointer formula, GError **error)
{
  return alea_formula_roll ((AleaFormula *)formula, source, error);
}

AleaResult *
alea_tape_roll (GArray *tape, AleaFormula *formula, gboolean shares_units, AleaSource *source,
                GError **error)
{
  AleaResult *result = alea_tape_play (tape, shares_units, source, throw_formula, formula, error);

  if (result != NULL)
    alea_result_describe (result);

  return result;
}

/* Text */

char *
alea_tape_to_text (const GArray *tape)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < tape->len; i++)
    {
      const AleaDraw *draw = draw_at (tape, i);

      if (draw->is_blank)
        continue;
      g_string_append (text, text->len > 0 ? " " : "");
      if (draw->shape.min != 1)
        g_string_append_printf (text, "%" G_GINT64_FORMAT "..", draw->shape.min);
      g_string_append_printf (text, "%" G_GINT64_FORMAT "%c%" G_GINT64_FORMAT, draw->shape.max,
                              draw->is_struck   ? 'x'
                              : draw->is_redraw ? '!'
                                                : ':',
                              draw->face);
    }
  return g_string_free (text, FALSE);
}

static gboolean
read_number (const char **text, gint64 *number)
{
  const char *start = *text;

  *number = g_ascii_strtoll (start, (char **)text, 10);
  return *text != start && (double)*number >= -ALEA_MAX_EXACT && (double)*number <= ALEA_MAX_EXACT;
}

GArray *
alea_tape_from_text (const char *text)
{
  g_autoptr (GArray) tape = alea_tape_new ();

  while (*text != '\0')
    {
      AleaDraw draw = { .shape.min = 1 };

      if (!read_number (&text, &draw.shape.max))
        return NULL;
      if (g_str_has_prefix (text, ".."))
        {
          text += 2;
          draw.shape.min = draw.shape.max;
          if (!read_number (&text, &draw.shape.max))
            return NULL;
        }
      if (*text != ':' && *text != '!' && *text != 'x')
        return NULL;

      draw.is_struck = *text == 'x';
      draw.is_redraw = *text++ == '!';
      draw.shape.kind =
          draw.shape.min == -1 && draw.shape.max == 1 ? ALEA_DIE_FUDGE : ALEA_DIE_NUMBER;
      if (!read_number (&text, &draw.face) || draw.face < draw.shape.min ||
          draw.face > draw.shape.max)
        return NULL;
      add_draw (tape, draw);
    }
  return g_steal_pointer (&tape);
}

/* Showing */

static void
add_die (AleaResult *result, const AleaDraw *draw, AleaMarks marks)
{
  guint n_terms = result->terms->len;
  AleaDie die = { .value = (double)draw->face, .marks = marks };

  if (n_terms == 0 ||
      !alea_shape_equal (&alea_result_term (result, n_terms - 1)->shape, &draw->shape))
    alea_result_add_term (result, (AleaTerm){ .shape = draw->shape });
  die.term = result->terms->len - 1;
  alea_result_add_die (result, die);
}

AleaResult *
alea_tapes_collect (const GPtrArray *tapes, gboolean are_fresh)
{
  g_autoptr (AleaResult) result = alea_result_new ();
  AleaRow row = { 0 };

  for (guint t = 0; t < tapes->len; t++)
    for (guint i = 0; i < ((const GArray *)tapes->pdata[t])->len; i++)
      {
        const AleaDraw *draw = draw_at ((const GArray *)tapes->pdata[t], i);

        if (draw->is_blank || (are_fresh ? !draw->is_fresh : draw->is_used))
          continue;
        add_die (result, draw, are_fresh ? 0 : ALEA_MARK_DROPPED);
        row.total += are_fresh ? (double)draw->face : 0;
        row.n_dice++;
      }

  alea_result_add_row (result, row);
  result->dialect = ALEA_DIALECT_STANDARD;
  result->notation = "…";
  return row.n_dice > 0 ? g_steal_pointer (&result) : NULL;
}
