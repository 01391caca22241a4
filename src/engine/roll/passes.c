/* Rerolls and explosions that do not finish one die by one step before they go on to the next. */

#include <glib/gi18n-lib.h>

#include "engine/roll/evaluator.h"

/* The cost of ranking, for each die. */
#define RANK_WORK 40

static gboolean
passes (AleaEvaluator *self, const AleaTest *test, const AleaDie *die, double face)
{
  return test->n_clauses > 0 && alea_die_counts (die) &&
         alea_test_holds (test, alea_result_shape (self->result, die), face, face);
}

/* Draws a face for @die, which has had @n_drawn from this step. */
static gboolean
draw (AleaEvaluator *self, const AleaNode *step, const AleaDie *die, guint n_drawn, double *face)
{
  if (n_drawn >= self->conventions->max_draws_per_die)
    return alea_fail (self->error, ALEA_ERROR_LIMIT, step->span,
                      _ ("One die would be rolled again more than %u times"), n_drawn);
  return alea_evaluator_spend (self, step->weight, step->span) &&
         alea_evaluator_draw (self, die->term, step->span, face);
}

/* Replaces the latest throw of @die with one that counts @penalty less. */
static gboolean
reroll (AleaEvaluator *self, const AleaNode *step, AleaDie *die, guint n_drawn, double penalty,
        double *face)
{
  if (!draw (self, step, die, n_drawn, face))
    return FALSE;
  alea_die_replace_latest_roll (self->result, die, *face - penalty);
  die->faces = alea_result_add_link (self->result, die->faces, *face);
  die->marks |= ALEA_MARK_REROLLED;
  return TRUE;
}

/* Gives the die at @index some @marks, and adds one like it to the end of the list. */
static gboolean
append (AleaEvaluator *self, const AleaNode *step, guint index, AleaMarks marks, guint n_drawn)
{
  AleaDie *parent = alea_evaluator_die (self, index);
  AleaDie die;
  double face;

  parent->marks |= marks;
  if (!draw (self, step, parent, n_drawn, &face))
    return FALSE;
  die = alea_evaluator_make_die (self, parent->term, face);
  return alea_evaluator_push (self, &die, 1, step->span);
}

gboolean
alea_step_append (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  gboolean explodes = step->kind == ALEA_STEP_EXPLODE;
  gboolean once = explodes ? step->as.explode.once : step->as.redraw.once;
  AleaMarks marks = explodes ? ALEA_MARK_EXPLODED : ALEA_MARK_REROLLED | ALEA_MARK_DROPPED;
  double n_left = step->children[1] != NULL ? step->children[1]->as.number : HUGE_VAL;
  g_auto (AleaTest) test = { 0 };
  guint next = value->first;

  if (!alea_evaluate_test (self, step->children[0], &test))
    return FALSE;
  for (guint round = 0; next < alea_evaluator_top (self) && !(once && round > 0); round++)
    for (guint end = alea_evaluator_top (self); next < end; next++)
      {
        const AleaDie *die = alea_evaluator_die (self, next);

        if (n_left < 1 || !passes (self, &test, die, die->value))
          continue;
        n_left--;
        if (!append (self, step, next, marks, round))
          return FALSE;
      }
  return TRUE;
}

gboolean
alea_step_reroll_in_rounds (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  g_auto (AleaTest) test = { 0 };
  guint draws_before;
  guint round = 0;

  if (!alea_evaluate_test (self, step->children[0], &test))
    return FALSE;
  do
    {
      draws_before = self->draws;
      if (!alea_evaluator_spend (self, (guint64)(value->end - value->first) * test.n_clauses,
                                 step->span))
        return FALSE;
      for (guint i = value->first; i < value->end; i++)
        {
          AleaDie *die = alea_evaluator_die (self, i);

          if (passes (self, &test, die, die->value) &&
              !reroll (self, step, die, round, 0, &(double){ 0 }))
            return FALSE;
        }
      round++;
    }
  while (self->draws > draws_before);
  return TRUE;
}

/* Rerolling and exploding together */

typedef struct
{
  AleaEvaluator *evaluator;
  const AleaNode *reroll;
  const AleaNode *explode;
  /* A test that is not written has no clauses. */
  AleaTest again;
  AleaTest once;
  AleaTest explodes;
} Throws;

static void
throws_clear (Throws *throws)
{
  alea_test_clear (&throws->again);
  alea_test_clear (&throws->once);
  alea_test_clear (&throws->explodes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Throws, throws_clear)

static gboolean
reroll_until_it_stands (Throws *throws, AleaDie *die, double penalty, double *face)
{
  AleaEvaluator *self = throws->evaluator;
  gboolean has_used_once = FALSE;

  for (guint n = 0;; n++)
    {
      if (!passes (self, &throws->again, die, *face))
        {
          if (has_used_once || !passes (self, &throws->once, die, *face))
            return TRUE;
          has_used_once = TRUE;
        }
      if (!reroll (self, throws->reroll, die, n, penalty, face))
        return FALSE;
    }
}

/* Pushes @die and those that it explodes into. */
static gboolean
finish_die (Throws *throws, AleaDie die)
{
  AleaEvaluator *self = throws->evaluator;
  const AleaNode *explode = throws->explode;
  double face = die.value;
  double penalty = 0;

  for (guint n = 0; reroll_until_it_stands (throws, &die, penalty, &face); n++)
    {
      if (explode == NULL || !passes (self, &throws->explodes, &die, face))
        return alea_evaluator_push (self, &die, 1, throws->reroll->span);
      if (!draw (self, explode, &die, n, &face))
        return FALSE;
      die.marks |= ALEA_MARK_EXPLODED;
      penalty = explode->as.explode.penetrates ? 1 : 0;
      if (explode->as.explode.onto_same_die)
        {
          alea_die_add_roll (self->result, &die, face - penalty);
          die.faces = alea_result_add_link (self->result, die.faces, face);
          continue;
        }
      if (!alea_evaluator_push (self, &die, 1, explode->span))
        return FALSE;
      die = alea_evaluator_make_die (self, die.term, face);
      if (penalty > 0)
        alea_die_set_value (self->result, &die, face - penalty);
    }
  return FALSE;
}

gboolean
alea_reroll_every_throw (AleaEvaluator *self, const AleaNode *step, const AleaNode *explode,
                         AleaValue *value)
{
  g_auto (Throws) throws = { self, step, explode };
  g_autoptr (GArray) dice = NULL;

  if (!alea_evaluate_test (self, step->children[0],
                           step->as.redraw.once ? &throws.once : &throws.again) ||
      (step->children[1] != NULL && !alea_evaluate_test (self, step->children[1], &throws.once)) ||
      (explode != NULL && !alea_evaluate_test (self, explode->children[0], &throws.explodes)))
    return FALSE;
  dice = alea_evaluator_pop (self, value->first);
  for (guint i = 0; i < dice->len; i++)
    if (!finish_die (&throws, g_array_index (dice, AleaDie, i)))
      return FALSE;
  return alea_evaluator_update_list (self, value, step->span);
}

/* Choosing by value and by rank */

/* For each die, whether a CHOOSE picks it; NULL after an error. */
static gboolean *
pick (AleaEvaluator *self, const AleaDie *dice, guint n_dice, const AleaNode *step)
{
  g_auto (AleaTest) test = { 0 };
  gboolean *picked;

  if (!alea_evaluator_spend (self, (guint64)n_dice * (RANK_WORK + step->weight), step->span) ||
      (step->children[0] != NULL && !alea_evaluate_test (self, step->children[0], &test)))
    return NULL;
  picked = g_new0 (gboolean, (gsize)n_dice + 1);
  for (guint i = 0; i < n_dice; i++)
    picked[i] = alea_die_counts (&dice[i]) && alea_test_holds_for_number (&test, dice[i].value);
  for (guint i = 1; i <= 2; i++)
    if (step->children[i] != NULL)
      alea_pick_by_rank (dice, n_dice, step->children[i]->as.number, i == 1, TRUE, picked);
  return picked;
}

gboolean
alea_choose_dice (AleaEvaluator *self, AleaDie *dice, guint n_dice, const AleaNode *step)
{
  g_autofree gboolean *picked = pick (self, dice, n_dice, step);

  for (guint i = 0; picked != NULL && i < n_dice; i++)
    if (picked[i] ? step->as.choice == ALEA_CHOICE_DROP : step->as.choice == ALEA_CHOICE_KEEP)
      dice[i].marks |= ALEA_MARK_DROPPED;
  return picked != NULL;
}

/* One round of a CHOOSE that draws, on the dice from @first up. */
static gboolean
draw_for_picks (AleaEvaluator *self, const AleaNode *step, guint first, guint round,
                GHashTable *done)
{
  guint n_dice = alea_evaluator_top (self) - first;
  g_autofree gboolean *picked = pick (self, alea_evaluator_die (self, first), n_dice, step);

  for (guint i = 0; picked != NULL && i < n_dice; i++)
    {
      if (!picked[i] || !g_hash_table_add (done, GUINT_TO_POINTER (i)))
        continue;
      if (!(step->as.choice == ALEA_CHOICE_REROLL
                ? reroll (self, step, alea_evaluator_die (self, first + i), round, 0,
                          &(double){ 0 })
                : append (self, step, first + i, ALEA_MARK_EXPLODED, round)))
        return FALSE;
      if (step->as.choice == ALEA_CHOICE_ADD_ONE)
        break;
    }
  return picked != NULL;
}

gboolean
alea_step_choose (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  g_autoptr (GHashTable) done = NULL;

  if (step->as.choice <= ALEA_CHOICE_DROP)
    return alea_choose_dice (self, alea_evaluator_die (self, value->first),
                             value->end - value->first, step);

  done = g_hash_table_new (NULL, NULL);
  for (guint round = 0;; round++)
    {
      guint draws_before = self->draws;

      if (!draw_for_picks (self, step, value->first, round, done))
        return FALSE;
      if (step->as.choice != ALEA_CHOICE_EXPLODE || self->draws == draws_before)
        return TRUE;
    }
}
