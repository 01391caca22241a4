#include <glib/gi18n-lib.h>

#include "engine/roll/arithmetic.h"
#include "engine/roll/evaluator.h"

/* The cost of ranking, for each die. */
#define RANK_WORK 40

/* Applies a group's steps to what stands in for its dice, and gives their total. */
static gboolean
select_among (AleaEvaluator *self, const AleaNode *node, GArray *list, double *total)
{
  AleaDie *dice = (AleaDie *)(gpointer)list->data;
  g_autoptr (GArray) worths = NULL;
  gboolean is_scored = FALSE;
  gboolean is_done = TRUE;

  for (guint i = 1; is_done && node->kind == ALEA_NODE_POOL && i < node->n_children; i++)
    {
      const AleaNode *step = node->children[i];

      if (step->kind == ALEA_STEP_KEEP)
        {
          is_done = alea_evaluator_spend (self, (guint64)list->len * RANK_WORK, step->span);
          alea_keep_dice (dice, list->len, step, step->children[0]->as.number);
        }
      else if (step->kind == ALEA_STEP_CHOOSE)
        is_done = alea_choose_dice (self, dice, list->len, step);
      else if (step->kind == ALEA_STEP_VALUE)
        is_done = alea_value_dice (self, dice, list->len, &(AleaShape){ .kind = ALEA_DIE_LIST },
                                   step, &worths);
      else if (step->kind == ALEA_STEP_SCORE && !step->as.score.tests_member)
        is_done = is_scored = alea_score_dice (self, dice, list->len, step);
    }
  *total = worths ? alea_settle_worths (self->result, dice, list->len, worths)
                  : alea_total_dice (dice, list->len, is_scored);
  return is_done;
}

/* Each member is one die worth its subtotal, whose `rolls` and `faces` bound its real dice. */
static gboolean
evaluate_members (AleaEvaluator *self, const AleaNode *node, AleaValue *value)
{
  const AleaNode *group = alea_node_get_operand (node);
  const AleaNode *sort = alea_node_find_step (node, ALEA_STEP_SORT);
  g_autoptr (GArray) members =
      g_array_sized_new (FALSE, FALSE, sizeof (AleaDie), group->n_children);
  g_autoptr (GArray) dice = NULL;
  guint first = alea_evaluator_top (self);

  for (guint i = 0; i < group->n_children; i++)
    {
      AleaDie member = { .rolls = alea_evaluator_top (self) - first };

      if (!alea_evaluate (self, group->children[i], value))
        return FALSE;
      member.value = value->number;
      member.faces = alea_evaluator_top (self) - first;
      g_array_append_val (members, member);
    }

  *value = alea_value_from_number (0);
  if (!select_among (self, node, members, &value->number))
    return FALSE;
  if (sort != NULL)
    alea_sort_dice (&g_array_index (members, AleaDie, 0), members->len, sort->as.sort.descending,
                    FALSE);

  dice = alea_evaluator_pop (self, first);
  for (guint i = 0; i < members->len; i++)
    {
      const AleaDie *member = &g_array_index (members, AleaDie, i);

      for (guint d = member->rolls; d < member->faces; d++)
        g_array_index (dice, AleaDie, d).marks |= member->marks & ALEA_MARK_DROPPED;
      if (member->faces > member->rolls &&
          !alea_evaluator_push (self, &g_array_index (dice, AleaDie, member->rolls),
                                member->faces - member->rolls, node->span))
        return FALSE;
    }
  return alea_check_finite (value->number, node->span, self->error);
}

/* Whether a term can be totalled again from the dice that are left. A named value may have been
 * written in a notation whose steps do more than that. */
static gboolean
is_sum_or_score (const AleaNode *node)
{
  for (guint i = 1; node->kind == ALEA_NODE_POOL && i < node->n_children; i++)
    if (node->children[i]->kind > ALEA_STEP_SORT &&
        !(node->children[i]->kind == ALEA_STEP_MATCH && !node->children[i]->as.counts))
      return FALSE;
  return alea_node_is_term (node);
}

/* Its dice are not among those that the group around it picks from. */
static gboolean
is_just_a_number (const AleaNode *node)
{
  return node->kind == ALEA_NODE_INLINE || alea_node_get_operand (node)->kind == ALEA_NODE_GROUP;
}

/* Rolls the terms of an expression and leaves its arithmetic for later. */
static gboolean
roll_terms (AleaEvaluator *self, const AleaNode *node, GArray *terms)
{
  AleaValue term;

  switch (node->kind)
    {
    case ALEA_NODE_NUMBER:
    case ALEA_NODE_NAME:
    case ALEA_NODE_NEGATE:
    case ALEA_NODE_CHAIN:
    case ALEA_NODE_FUNCTION:
      for (guint i = 0; i < node->n_children; i++)
        if (!roll_terms (self, node->children[i], terms))
          {
            if (node->kind == ALEA_NODE_NAME)
              alea_error_move (self->error, node->span);
            return FALSE;
          }
      return TRUE;
    default:
      if (!is_just_a_number (node) && !is_sum_or_score (node))
        return alea_fail (self->error, ALEA_ERROR_SYNTAX, node->span,
                          _ ("A group cannot pick among the dice of this"));
      if (!alea_evaluate (self, node, &term))
        return FALSE;
      if (is_just_a_number (node))
        term = alea_value_from_number (term.number);
      g_array_append_val (terms, term);
      return TRUE;
    }
}

/* The index of each die of @terms that counts. */
static GArray *
list_places (AleaEvaluator *self, const GArray *terms)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint t = 0; t < terms->len; t++)
    for (guint i = g_array_index (terms, AleaValue, t).first;
         i < g_array_index (terms, AleaValue, t).end; i++)
      if (alea_die_counts (alea_evaluator_die (self, i)))
        g_array_append_val (places, i);
  return places;
}

static gboolean
select_among_terms (AleaEvaluator *self, const AleaNode *node, const GArray *terms)
{
  g_autoptr (GArray) pool = g_array_new (FALSE, FALSE, sizeof (AleaDie));
  g_autoptr (GArray) places = list_places (self, terms);

  for (guint i = 0; i < places->len; i++)
    g_array_append_val (pool, *alea_evaluator_die (self, g_array_index (places, guint, i)));
  if (!select_among (self, node, pool, &(double){ 0 }))
    return FALSE;
  for (guint i = 0; i < places->len; i++)
    *alea_evaluator_die (self, g_array_index (places, guint, i)) = g_array_index (pool, AleaDie, i);
  return TRUE;
}

static gboolean
compute_member (AleaEvaluator *self, const AleaNode *member, GArray *terms, AleaValue *value)
{
  AleaReplay replay = { terms, 0 };
  gboolean is_done;

  self->replay = &replay;
  is_done = alea_evaluate (self, member, value);
  self->replay = NULL;
  value->kind = ALEA_VALUE_NUMBER;
  return is_done;
}

/* Scores what the member comes to with each kept die in the place of its one term. */
static gboolean
score_each_die (AleaEvaluator *self, const AleaNode *member, const AleaNode *score, GArray *terms,
                AleaValue *value)
{
  g_autoptr (GArray) places = list_places (self, terms);
  double total = 0;

  for (guint i = 0; i < places->len; i++)
    {
      AleaDie *die = alea_evaluator_die (self, g_array_index (places, guint, i));
      AleaDie computed = { 0 };

      for (guint t = 0; t < terms->len; t++)
        if (g_array_index (terms, AleaValue, t).list_id != 0)
          g_array_index (terms, AleaValue, t).number = die->value;
      if (!compute_member (self, member, terms, value))
        return FALSE;
      computed.value = value->number;
      if (!alea_score_dice (self, &computed, 1, score))
        return FALSE;
      die->marks = (die->marks & ~(guint)(ALEA_MARK_SUCCESS | ALEA_MARK_FAILURE)) | computed.marks;
      total += alea_total_dice (&computed, 1, TRUE);
    }
  *value = alea_value_from_number (total);
  return TRUE;
}

/* The steps work on the dice inside the only member, which is then computed without the losers. */
static gboolean
evaluate_pooled_member (AleaEvaluator *self, const AleaNode *node, AleaValue *value)
{
  const AleaNode *member = node->children[0]->children[0];
  const AleaNode *sort = alea_node_find_step (node, ALEA_STEP_SORT);
  const AleaNode *score = alea_node_find_step (node, ALEA_STEP_SCORE);
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (AleaValue));

  if (!roll_terms (self, member, terms) || !select_among_terms (self, node, terms))
    return FALSE;
  if (score != NULL && score->as.score.tests_member)
    return score_each_die (self, member, score, terms, value);

  for (guint i = 0; i < terms->len; i++)
    {
      AleaValue *term = &g_array_index (terms, AleaValue, i);
      AleaDie *dice = alea_evaluator_die (self, term->first);

      if (term->list_id == 0)
        continue;
      term->number = alea_total_dice (dice, term->end - term->first,
                                      score != NULL || term->kind != ALEA_VALUE_DICE);
      if (sort != NULL)
        alea_sort_dice (dice, term->end - term->first, sort->as.sort.descending, FALSE);
    }
  return compute_member (self, member, terms, value);
}

gboolean
alea_evaluate_group (AleaEvaluator *self, const AleaNode *node, AleaValue *value)
{
  if (!alea_evaluate_arguments (self, &node))
    return FALSE;
  if (node->kind == ALEA_NODE_POOL && node->children[0]->n_children == 1 &&
      !node->children[0]->as.is_whole)
    return evaluate_pooled_member (self, node, value);
  return evaluate_members (self, node, value);
}
