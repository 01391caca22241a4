#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/bounds.h"
#include "engine/number.h"
#include "engine/roll/check.h"
#include "engine/roll/evaluator.h"
#include "engine/roll/value-set.h"

static const AleaShape list_shape = { .kind = ALEA_DIE_LIST };

guint32
alea_evaluator_add_term (AleaEvaluator *self, const AleaNode *node, AleaShape shape)
{
  *alea_array_add (self->result->terms, AleaTerm, 1) = (AleaTerm){
    .shape = shape,
    .node = node,
    .has_own_crits = alea_node_find_step (node, ALEA_STEP_MARK) != NULL,
  };
  return self->result->terms->len - 1;
}

static gboolean
count_draws (AleaEvaluator *self, guint n_draws, AleaSpan span)
{
  self->draws += n_draws;
  if (self->draws > self->conventions->max_draws)
    return alea_fail (self->error, ALEA_ERROR_LIMIT, span,
                      _ ("This roll needs more than %u throws of a die"),
                      self->conventions->max_draws);
  return TRUE;
}

static gboolean
draw_shape (AleaEvaluator *self, const AleaShape *shape, gboolean is_redraw, AleaSpan span,
            double *face)
{
  gint64 drawn;

  if (!count_draws (self, 1, span))
    return FALSE;
  if (!(is_redraw ? alea_source_redraw : alea_source_draw) (self->source, shape, &drawn,
                                                            self->error))
    {
      alea_error_move (self->error, span);
      return FALSE;
    }
  *face = (double)drawn;
  return TRUE;
}

gboolean
alea_evaluator_draw (AleaEvaluator *self, guint32 term, AleaSpan span, double *face)
{
  return draw_shape (self, &alea_result_term (self->result, term)->shape, TRUE, span, face);
}

AleaDie
alea_evaluator_make_die (AleaEvaluator *self, guint32 term, double value)
{
  gboolean is_item = alea_result_term (self->result, term)->shape.kind == ALEA_DIE_LIST;

  return (AleaDie){ .value = value,
                    .term = term,
                    .faces = is_item ? ALEA_LINK_NONE : ALEA_LINK_VALUE,
                    .identity = ++self->last_identity };
}

static gboolean
check_room (AleaEvaluator *self, guint n_dice, AleaSpan span)
{
  if (alea_evaluator_top (self) + n_dice > ALEA_MAX_HELD_DICE ||
      self->last_identity > ALEA_MAX_HELD_DICE)
    return alea_fail (self->error, ALEA_ERROR_LIMIT, span,
                      _ ("This roll holds more than %d dice, counting copies"), ALEA_MAX_HELD_DICE);
  return alea_evaluator_spend (self, 2 * (guint64)n_dice, span);
}

gboolean
alea_evaluator_push (AleaEvaluator *self, const AleaDie *dice, guint n_dice, AleaSpan span)
{
  if (!check_room (self, n_dice, span))
    return FALSE;
  for (guint i = 0; i < n_dice; i++)
    alea_result_add_die (self->result, dice[i]);
  return TRUE;
}

GArray *
alea_evaluator_pop (AleaEvaluator *self, guint first)
{
  guint n_dice = alea_evaluator_top (self) - first;
  GArray *dice = g_array_sized_new (FALSE, FALSE, sizeof (AleaDie), n_dice);

  g_array_append_vals (dice, alea_evaluator_die (self, first), n_dice);
  self->result->dice->len = first;
  return dice;
}

void
alea_evaluator_raise_list (AleaEvaluator *self, AleaValue *list)
{
  g_autoptr (GArray) above = NULL;

  if (alea_evaluator_top (self) == list->end)
    return;

  above = alea_evaluator_pop (self, list->end);
  alea_array_add (self->result->dice, AleaDie, above->len);
  memmove (alea_evaluator_die (self, list->first + above->len),
           alea_evaluator_die (self, list->first), (list->end - list->first) * sizeof (AleaDie));
  memcpy (alea_evaluator_die (self, list->first), above->data, above->len * sizeof (AleaDie));
  list->first += above->len;
  list->end += above->len;
}

static inline gboolean
close_list (AleaEvaluator *self, AleaValue *list, double sum, AleaSpan span)
{
  list->end = alea_evaluator_top (self);
  list->number = sum;
  if (self->recalled.list_id == 0 || self->recalled.list_id == list->list_id)
    self->recalled = (AleaRecalled){ list->list_id, list->first, list->end };

  if (!(fabs (sum) < ALEA_MAX_EXACT))
    return alea_fail (self->error, ALEA_ERROR_LIMIT, span,
                      _ ("These dice add up to more than can be counted exactly"));
  return TRUE;
}

static void
open_list (AleaEvaluator *self, guint first, AleaValue *value)
{
  *value = (AleaValue){ .kind = ALEA_VALUE_DICE, .first = first };
  value->list_id = ++self->last_list_id;
}

gboolean
alea_evaluator_update_list (AleaEvaluator *self, AleaValue *list, AleaSpan span)
{
  return close_list (self, list,
                     alea_sum_dice (alea_evaluator_die (self, list->first),
                                    alea_evaluator_top (self) - list->first),
                     span);
}

gboolean
alea_evaluator_make_list (AleaEvaluator *self, guint first, AleaSpan span, AleaValue *value)
{
  open_list (self, first, value);
  return alea_evaluator_update_list (self, value, span);
}

/* Dice that are written but not yet reached count too, so a computed count is refused once known.
 */
static gboolean
count_base_dice (AleaEvaluator *self, double count, gboolean is_written, AleaSpan span)
{
  if (is_written)
    self->reserved_dice = MAX (self->reserved_dice - count, 0);
  self->base_dice += count;
  return alea_check_dice_count (self->conventions, self->base_dice + self->reserved_dice, span,
                                self->error);
}

static gboolean
check_whole (AleaEvaluator *self, const AleaNode *node, double least, double number)
{
  g_autofree char *shown = NULL;

  if (alea_is_whole (number) && number >= least)
    return TRUE;

  shown = alea_format_total (number);
  if (number >= least)
    return alea_fail (
        self->error, ALEA_ERROR_MATH, node->span,
        _ ("This comes to %s, but dice need a whole number; round it with floor() or ceil()"),
        shown);
  if (least == 0)
    return alea_fail (self->error, ALEA_ERROR_MATH, node->span,
                      _ ("This comes to %s, but a number of dice cannot be negative"), shown);
  return alea_fail (self->error, ALEA_ERROR_MATH, node->span,
                    _ ("This comes to %s, but a die needs at least one side"), shown);
}

static gboolean
evaluate_cut_count (AleaEvaluator *self, const AleaNode *node, double *count)
{
  if (!alea_evaluate_size (self, node, count))
    return FALSE;
  *count = trunc (*count);
  return alea_check_at_least_one (*count, node->span, self->error);
}

static gboolean
evaluate_count (AleaEvaluator *self, const AleaNode *dice, double *count, gboolean *is_negative)
{
  const AleaNode *node = dice->children[0];

  if (dice->as.dice.needs_one)
    return evaluate_cut_count (self, node, count);
  if (!alea_evaluate_size (self, node, count))
    return FALSE;
  *count = alea_snap (*count);
  if (!dice->as.dice.is_signed)
    return check_whole (self, node, 0, *count);
  *is_negative = *count < 0;
  *count = ceil (fabs (*count));
  return TRUE;
}

static gboolean
evaluate_sides (AleaEvaluator *self, const AleaNode *dice, AleaShape *shape)
{
  const AleaNode *node = dice->children[1];
  double sides;

  if (!alea_evaluate_size (self, node, &sides))
    return FALSE;
  sides = alea_snap (sides);
  if ((!(sides == 0 && dice->as.dice.may_be_blank) && !check_whole (self, node, 1, sides)) ||
      !alea_check_sides (self->conventions, sides, node->span, self->error))
    return FALSE;
  shape->max = (gint64)sides;
  return TRUE;
}

/* Rolls whatever a term computes before its first throws. */
G_NO_INLINE static gboolean
size_term (AleaEvaluator *self, const AleaNode **term, AleaShape *shape, double *count,
           gboolean *is_negative)
{
  const AleaNode *dice = alea_node_get_operand (*term);
  gboolean has_count = dice->children[0] != NULL;
  gboolean has_sides = dice->children[1] != NULL;

  if ((has_sides && dice->as.dice.sides_first && !evaluate_sides (self, dice, shape)) ||
      (has_count && !evaluate_count (self, dice, count, is_negative)) ||
      !count_base_dice (self, *count, !has_count, dice->span) ||
      (has_sides && !dice->as.dice.sides_first && !evaluate_sides (self, dice, shape)) ||
      !alea_evaluate_arguments (self, term))
    return FALSE;
  if (shape->max >= shape->min)
    return alea_check_term (*term, shape, *count, self->error);
  shape->max = shape->min;
  *count = 0;
  return TRUE;
}

/* These two give faces to the dice of @term, from @first to the top, and add them to @sum. */
G_NO_INLINE static gboolean
throw_different (AleaEvaluator *self, guint32 term, guint first, AleaSpan span, double *sum)
{
  g_auto (AleaValueSet) seen = { 0 };

  alea_value_set_init (&seen, alea_evaluator_top (self) - first);
  for (guint i = first; i < alea_evaluator_top (self); i++)
    {
      double face;

      do
        if (!draw_shape (self, &alea_result_term (self->result, term)->shape, FALSE, span, &face))
          return FALSE;
      while (!alea_value_set_add (&seen, face));
      *alea_evaluator_die (self, i) = alea_evaluator_make_die (self, term, face);
      *sum += face;
    }
  return TRUE;
}

static gboolean
throw_dice (AleaEvaluator *self, guint32 term, guint first, AleaSpan span, double *sum)
{
  const AleaShape *shape = &alea_result_term (self->result, term)->shape;
  AleaDie *die = alea_evaluator_die (self, first);
  guint left = alea_evaluator_top (self) - first;
  guint32 identity = self->last_identity;

  if (!count_draws (self, left, span))
    return FALSE;

  while (left > 0)
    {
      gint64 faces[128];
      double so_far = *sum;
      guint n_faces = MIN (left, (guint)G_N_ELEMENTS (faces));

      if (!alea_source_draw_many (self->source, shape, faces, n_faces, self->error))
        {
          alea_error_move (self->error, span);
          return FALSE;
        }
      for (guint i = 0; i < n_faces; i++)
        {
          *die++ = (AleaDie){ .value = (double)faces[i], .term = term, .identity = ++identity };
          so_far += (double)faces[i];
        }
      *sum = so_far;
      left -= n_faces;
    }
  self->last_identity = identity;
  return TRUE;
}

gboolean
alea_evaluate_dice (AleaEvaluator *self, const AleaNode **filled, gboolean *is_negative,
                    AleaValue *value)
{
  const AleaNode *term = *filled;
  const AleaNode *dice = alea_node_get_operand (term);
  AleaShape shape = dice->as.dice.shape;
  double count = dice->as.dice.count;
  guint32 index;
  guint n_dice;
  guint first;
  double sum = 0;

  if (!(dice->children[0] || dice->children[1] || term->has_argument
            ? size_term (self, filled, &shape, &count, is_negative)
            : count_base_dice (self, count, TRUE, dice->span)))
    return FALSE;
  n_dice = (guint)count;
  if (!check_room (self, n_dice, dice->span))
    return FALSE;

  index = alea_evaluator_add_term (self, term, shape);
  first = alea_evaluator_top (self);
  alea_array_add (self->result->dice, AleaDie, n_dice);
  if (!(dice->as.dice.all_different ? throw_different (self, index, first, dice->span, &sum)
                                    : throw_dice (self, index, first, dice->span, &sum)))
    return FALSE;

  if (dice->as.dice.marks_naturals && term == dice && n_dice == 1)
    alea_evaluator_die (self, first)->marks =
        alea_result_get_marks_with_naturals (self->result, alea_evaluator_die (self, first));
  open_list (self, first, value);
  return close_list (self, value, sum, dice->span);
}

gboolean
alea_evaluate_value_list (AleaEvaluator *self, const AleaNode *node, AleaValue *value)
{
  guint32 term = alea_evaluator_add_term (self, node, list_shape);
  const GArray *earlier = self->frame->visible->instructions;
  guint first = alea_evaluator_top (self);

  for (guint i = 0; i < node->n_children; i++)
    {
      const AleaNode *item = node->children[i];
      double number;
      AleaDie die;

      if (item->kind == ALEA_NODE_REFERENCE && item->as.number == (earlier ? earlier->len : 0) + 1)
        continue;
      if (!alea_evaluate_argument (self, item, &number))
        return FALSE;
      die = alea_evaluator_make_die (self, term, number);
      if (!alea_evaluator_push (self, &die, 1, node->span))
        return FALSE;
    }
  return alea_evaluator_make_list (self, first, node->span, value);
}

/* Draws @count entries of a PICK into @picked. */
static gboolean
draw_entries (AleaEvaluator *self, const AleaNode *node, guint count, GPtrArray *picked)
{
  guint n_entries = node->n_children - 1;
  g_autofree double *last_positions = g_new (double, n_entries);
  g_autofree gboolean *taken = g_new0 (gboolean, n_entries);
  AleaShape positions = { .min = 1 };

  for (guint i = 0; i < n_entries; i++)
    {
      positions.max += (gint64)node->children[i + 1]->as.number;
      last_positions[i] = (double)positions.max;
    }

  while (picked->len < count)
    {
      guint low = 0;
      guint high = n_entries - 1;
      double face;

      if (!draw_shape (self, &positions, FALSE, node->span, &face))
        return FALSE;
      while (low < high)
        if (face <= last_positions[(low + high) / 2])
          high = (low + high) / 2;
        else
          low = (low + high) / 2 + 1;

      if (!taken[low])
        g_ptr_array_add (picked, (gpointer)node->children[low + 1]);
      taken[low] = node->as.pick.all_different;
    }
  return TRUE;
}

static gboolean
join_entries (AleaEvaluator *self, const AleaNode *node, const GPtrArray *picked, AleaValue *value)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < picked->len && text->len <= ALEA_MAX_OUTPUT_BYTES; i++)
    {
      if (i > 0 && !node->as.pick.without_commas)
        g_string_append_c (text, ',');
      g_string_append (text, ((const AleaNode *)picked->pdata[i])->text);
    }
  return alea_evaluator_set_text (self, value, text, node->span);
}

gboolean
alea_evaluate_pick (AleaEvaluator *self, const AleaNode *node, AleaValue *value)
{
  g_autoptr (GPtrArray) picked = g_ptr_array_new ();
  double count;
  guint32 term;
  guint first;

  if (!evaluate_cut_count (self, node->children[0], &count) ||
      !count_base_dice (self, count, FALSE, node->span) ||
      !alea_evaluator_spend (self, node->n_children, node->span))
    return FALSE;
  if (node->as.pick.all_different &&
      !alea_check_enough_faces (count, node->n_children - 1, node->span, self->error))
    return FALSE;
  if (!draw_entries (self, node, (guint)count, picked))
    return FALSE;

  for (guint i = 0; i < picked->len; i++)
    if (((const AleaNode *)picked->pdata[i])->n_children == 0)
      return join_entries (self, node, picked, value);

  term = alea_evaluator_add_term (self, node, list_shape);
  first = alea_evaluator_top (self);
  for (guint i = 0; i < picked->len; i++)
    {
      AleaDie die = alea_evaluator_make_die (
          self, term, ((const AleaNode *)picked->pdata[i])->children[0]->as.number);

      die.rolls = ALEA_LINK_NONE;
      if (!alea_evaluator_push (self, &die, 1, node->span))
        return FALSE;
    }
  return alea_evaluator_make_list (self, first, node->span, value);
}
