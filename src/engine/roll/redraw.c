#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/bounds.h"
#include "engine/roll/check.h"
#include "engine/roll/evaluator.h"
#include "engine/roll/value-set.h"

/* Links are never freed, so each costs enough for the work limit to bound their memory. */
#define LINK_WORK 40

/* One EXPLODE, REROLL, UNIQUE or DOUBLES step at work. */
typedef struct
{
  AleaEvaluator *evaluator;
  const AleaNode *step;
  AleaTest test;
  double most_draws;

  /* Terms, from 1: the last that was found able to stop, and the one lent to list items. */
  guint32 checked_term;
  guint32 lent_term;
} Redraw;

static void
redraw_clear (Redraw *redraw)
{
  alea_test_clear (&redraw->test);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Redraw, redraw_clear)

/* Must come before a die's value changes, since until then the value stands for the face. */
static void
remember_face (AleaResult *result, AleaDie *die)
{
  if (die->faces == ALEA_LINK_VALUE)
    die->faces = alea_result_add_link (result, ALEA_LINK_NONE, die->value);
}

void
alea_die_set_value (AleaResult *result, AleaDie *die, double value)
{
  remember_face (result, die);
  die->rolls = ALEA_LINK_VALUE;
  die->value = value;
}

void
alea_die_add_roll (AleaResult *result, AleaDie *die, double roll)
{
  remember_face (result, die);
  if (die->rolls == ALEA_LINK_VALUE || die->rolls == ALEA_LINK_NONE)
    die->rolls = alea_result_add_link (result, ALEA_LINK_NONE, die->value);
  die->rolls = alea_result_add_link (result, die->rolls, roll);
  die->value += roll;
}

void
alea_die_replace_latest_roll (AleaResult *result, AleaDie *die, double roll)
{
  AleaLink latest;

  if (!alea_result_has_several_rolls (result, die))
    {
      alea_die_set_value (result, die, roll);
      return;
    }

  remember_face (result, die);
  latest = *alea_result_link (result, die->rolls);
  die->rolls = alea_result_add_link (result, latest.previous, roll);
  die->value += roll - latest.number;
}

gboolean
alea_step_clamp (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  double bound = step->as.clamp.bound;

  for (guint i = value->first; i < value->end; i++)
    {
      AleaDie *die = alea_evaluator_die (self, i);

      if (alea_die_counts (die) &&
          (step->as.clamp.is_ceiling ? die->value > bound : die->value < bound))
        alea_die_set_value (self->result, die, bound);
    }
  return TRUE;
}

/* An item of a list has no faces, so it rolls as a die up to the test's largest number. */
static gboolean
lend_faces (Redraw *redraw, AleaDie *die)
{
  AleaEvaluator *self = redraw->evaluator;
  double sides = alea_test_get_largest_operand (&redraw->test);

  if (sides < 1)
    return alea_fail (self->error, ALEA_ERROR_LIMIT, redraw->step->span,
                      _ ("An item of a list has no faces to roll"));
  if (!alea_check_sides (self->conventions, sides, redraw->step->span, self->error))
    return FALSE;

  if (redraw->lent_term == 0)
    redraw->lent_term = 1 + alea_evaluator_add_term (self, redraw->step,
                                                     (AleaShape){ .min = 1, .max = (gint64)sides });
  die->term = redraw->lent_term - 1;
  return TRUE;
}

/* Draws one more face for @die, which has had @n_drawn from this step. */
static gboolean
draw_again (Redraw *redraw, AleaDie *die, guint n_drawn, double *face)
{
  AleaEvaluator *self = redraw->evaluator;
  const AleaNode *step = redraw->step;

  if (alea_result_shape (self->result, die)->kind == ALEA_DIE_LIST && !lend_faces (redraw, die))
    return FALSE;

  if (redraw->checked_term != die->term + 1 && alea_step_must_end (step))
    {
      if (alea_test_holds_for_every_face (&redraw->test, alea_result_shape (self->result, die)))
        {
          alea_refuse_endless (step, self->error);
          return FALSE;
        }
      redraw->checked_term = die->term + 1;
    }

  if (n_drawn == self->conventions->max_draws_per_die)
    return alea_fail (self->error, ALEA_ERROR_LIMIT, step->span,
                      _ ("One die would be rolled again more than %u times"), n_drawn);
  return alea_evaluator_spend (self, redraw->test.n_clauses, step->span) &&
         alea_evaluator_draw (self, die->term, step->span, face);
}

/* Draws a face onto @die, in the way that the step asks for. */
static gboolean
redraw_die (Redraw *redraw, AleaDie *die, guint n_drawn, double *face)
{
  AleaResult *result = redraw->evaluator->result;
  const AleaNode *step = redraw->step;
  gboolean adds = step->kind == ALEA_STEP_EXPLODE || step->kind == ALEA_STEP_DOUBLES;

  if (!draw_again (redraw, die, n_drawn, face))
    return FALSE;

  if (adds)
    alea_die_add_roll (result, die, step->as.explode.penetrates ? *face - 1 : *face);
  else if (step->as.redraw.latest_roll_only)
    alea_die_replace_latest_roll (result, die, *face);
  else
    alea_die_set_value (result, die, *face);

  die->faces = alea_result_add_link (result, die->faces, *face);
  die->marks |= adds ? ALEA_MARK_EXPLODED : ALEA_MARK_REROLLED;
  return TRUE;
}

static gboolean
redraw_every_die (Redraw *redraw, const AleaValue *list, guint n_drawn)
{
  for (guint i = list->first; i < list->end; i++)
    {
      AleaDie *die = alea_evaluator_die (redraw->evaluator, i);
      double face;

      if (alea_die_counts (die) && !redraw_die (redraw, die, n_drawn, &face))
        return FALSE;
    }
  return alea_evaluator_spend (redraw->evaluator,
                               (guint64)(list->end - list->first) * (redraw->test.n_clauses + 1),
                               redraw->step->span);
}

/* A test on the whole list has one answer for all, so all are rolled together. */
static gboolean
redraw_in_rounds (Redraw *redraw, const AleaValue *list)
{
  AleaEvaluator *self = redraw->evaluator;

  for (guint n = 0; n < redraw->most_draws && alea_test_holds (&redraw->test, NULL, 0, 0); n++)
    {
      guint draws_before = self->draws;

      if (!redraw_every_die (redraw, list, n))
        return FALSE;
      if (self->draws == draws_before)
        break;
      alea_test_read_list (&redraw->test, self->result, list->first, list->end,
                           ALEA_TRY_LATEST_ROLL);
    }
  return TRUE;
}

static gboolean
redraw_matches (Redraw *redraw, const AleaValue *list, AleaTry try)
{
  AleaResult *result = redraw->evaluator->result;

  if (alea_test_reads_list_only (&redraw->test))
    return redraw_in_rounds (redraw, list);

  for (guint i = list->first; i < list->end; i++)
    {
      AleaDie *die = alea_result_die (result, i);
      gboolean matches =
          alea_die_counts (die) && alea_test_count_matches (&redraw->test, result, die, try) > 0;

      for (guint n = 0; matches && n < redraw->most_draws; n++)
        {
          double face;

          if (!redraw_die (redraw, die, n, &face))
            return FALSE;
          matches =
              alea_test_holds (&redraw->test, alea_result_shape (result, die), face, die->value);
        }
    }
  return TRUE;
}

/* Pushes @die and the chain of dice that it explodes into. */
static gboolean
explode_die (Redraw *redraw, AleaDie die)
{
  AleaEvaluator *self = redraw->evaluator;
  double face = die.value;
  guint n = 0;

  do
    {
      die.marks |= ALEA_MARK_EXPLODED;
      if (!draw_again (redraw, &die, n++, &face) ||
          !alea_evaluator_push (self, &die, 1, redraw->step->span))
        return FALSE;
      die = alea_evaluator_make_die (self, die.term, face);
      if (redraw->step->as.explode.penetrates)
        alea_die_set_value (self->result, &die, face - 1);
    }
  while (n < redraw->most_draws &&
         alea_test_holds (&redraw->test, alea_result_shape (self->result, &die), face, face));

  return alea_evaluator_push (self, &die, 1, redraw->step->span);
}

static inline gboolean
explodes (const Redraw *redraw, const AleaDie *die)
{
  return alea_test_holds (&redraw->test, alea_result_shape (redraw->evaluator->result, die),
                          die->value, die->value);
}

/* The dice from the first that explodes are taken off the stack, and put back with their chains. */
static gboolean
explode_into_new_dice (Redraw *redraw, const AleaValue *list)
{
  AleaResult *result = redraw->evaluator->result;
  AleaDie room[32];
  g_auto (AleaArray) base = ALEA_ARRAY_IN (room);
  guint first = list->first;
  AleaDie *dice;

  while (first < list->end && !explodes (redraw, alea_result_die (result, first)))
    first++;
  if (first == list->end || redraw->most_draws <= 0)
    return TRUE;

  dice = alea_array_add (&base, AleaDie, list->end - first);
  memcpy (dice, alea_result_die (result, first), base.len * sizeof *dice);
  result->dice->len = first;

  for (const AleaDie *die = dice; die < dice + base.len; die++)
    if (die != dice && !explodes (redraw, die))
      alea_result_add_die (result, *die);
    else if (!explode_die (redraw, *die))
      return FALSE;
  return TRUE;
}

gboolean
alea_step_explode (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  g_auto (Redraw) redraw = { .evaluator = self, .step = step, .most_draws = HUGE_VAL };

  if (step->as.explode.appends)
    return alea_step_append (self, step, value);
  if (step->children[1] != NULL &&
      !alea_evaluate_size (self, step->children[1], &redraw.most_draws))
    return FALSE;
  redraw.most_draws = trunc (redraw.most_draws);
  alea_evaluator_raise_list (self, value);

  if (!alea_evaluate_test_on (self, step->children[0], value, ALEA_TRY_LATEST_ROLL, &redraw.test))
    return FALSE;
  if (step->as.explode.onto_same_die)
    return redraw_matches (&redraw, value, ALEA_TRY_LATEST_ROLL);
  return explode_into_new_dice (&redraw, value);
}

gboolean
alea_step_reroll (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  g_auto (Redraw) redraw = { .evaluator = self,
                             .step = step,
                             .most_draws = step->as.redraw.once ? 1 : HUGE_VAL };
  AleaTry try = step->as.redraw.latest_roll_only ? ALEA_TRY_LATEST_ROLL : ALEA_TRY_VALUE;

  if (step->as.redraw.appends)
    return alea_step_append (self, step, value);
  if (step->as.redraw.in_rounds)
    return alea_step_reroll_in_rounds (self, step, value);
  return alea_evaluate_test_on (self, step->children[0], value, try, &redraw.test) &&
         redraw_matches (&redraw, value, try);
}

gboolean
alea_step_unique (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  g_auto (Redraw) redraw = { .evaluator = self,
                             .step = step,
                             .most_draws = step->as.redraw.once ? 1 : HUGE_VAL };
  g_auto (AleaValueSet) seen = { 0 };

  if (step->children[0] != NULL && !alea_evaluate_test (self, step->children[0], &redraw.test))
    return FALSE;

  alea_value_set_init (&seen, value->end - value->first);
  for (guint i = value->first; i < value->end; i++)
    {
      AleaDie *die = alea_evaluator_die (self, i);
      double face;

      for (guint n = 0; !alea_value_set_add (&seen, die->value) && n < redraw.most_draws; n++)
        {
          if (step->children[0] != NULL && !alea_test_holds_for_number (&redraw.test, die->value))
            break;
          if (!redraw_die (&redraw, die, n, &face))
            return FALSE;
        }
    }
  return TRUE;
}

gboolean
alea_step_doubles (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  g_auto (Redraw) redraw = { .evaluator = self, .step = step };

  for (guint n = 0;; n++)
    {
      const AleaDie *first = NULL;
      gboolean can_differ = FALSE;
      gboolean all_equal = TRUE;
      guint n_dice = 0;

      for (guint i = value->first; i < value->end; i++)
        {
          const AleaDie *die = alea_evaluator_die (self, i);

          if (!alea_die_counts (die))
            continue;
          first = first ? first : die;
          all_equal &= die->value == first->value;
          can_differ |= alea_shape_count_values (alea_result_shape (self->result, die)) != 1;
          n_dice++;
        }

      if (n_dice < 2 || !can_differ)
        {
          alea_refuse_endless (step, self->error);
          return FALSE;
        }
      if (!all_equal)
        return TRUE;
      if (!redraw_every_die (&redraw, value, n))
        return FALSE;
    }
}

gboolean
alea_step_transform (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  g_autofree const AleaNode **blocks =
      g_new0 (const AleaNode *, (gsize)value->end - value->first + 1);

  /* Every die finds its case before any changes. Going backwards lets the first case win. */
  for (guint c = step->n_children; c-- > 0;)
    {
      const AleaNode *test_node = step->children[c]->children[0];
      g_auto (AleaTest) test = { 0 };

      if (test_node && !alea_evaluate_test_on (self, test_node, value, ALEA_TRY_LATEST_ROLL, &test))
        return FALSE;
      for (guint i = value->first; i < value->end; i++)
        if (alea_die_counts (alea_evaluator_die (self, i)) &&
            (!test_node ||
             alea_test_count_matches (&test, self->result, alea_evaluator_die (self, i),
                                      ALEA_TRY_LATEST_ROLL) > 0))
          blocks[i - value->first] = step->children[c]->children[1];
    }

  for (guint i = value->first; i < value->end; i++)
    {
      double number;

      if (blocks[i - value->first] == NULL)
        continue;
      if (!alea_evaluator_spend (self, LINK_WORK, step->span) ||
          !alea_evaluate_size (self, blocks[i - value->first], &number))
        return FALSE;
      alea_die_replace_latest_roll (self->result, alea_evaluator_die (self, i), trunc (number));
    }

  alea_evaluator_raise_list (self, value);
  return TRUE;
}
