#include <glib/gi18n-lib.h>

#include "engine/roll/arithmetic.h"
#include "engine/roll/evaluator.h"

/* Applies a group's keeps, drops and target to what stands in for its dice. */
static gboolean
select_among (AleaEvaluator *self, const AleaNode *node, GArray *dice)
{
  for (guint i = 1; node->kind == ALEA_NODE_POOL && i < node->n_children; i++)
    {
      const AleaNode *step = node->children[i];

      if (step->kind == ALEA_STEP_KEEP)
        alea_keep_dice ((AleaDie *)(gpointer)dice->data, dice->len, step,
                        step->children[0]->as.number);
      else if (step->kind == ALEA_STEP_SCORE &&
               !alea_score_dice (self, (AleaDie *)(gpointer)dice->data, dice->len, step))
        return FALSE;
    }
  return TRUE;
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

  if (!select_among (self, node, members))
    return FALSE;
  *value = alea_value_from_number (
      alea_total_dice (&g_array_index (members, AleaDie, 0), members->len,
                       alea_node_find_step (node, ALEA_STEP_SCORE) != NULL));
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
    if (node->children[i]->kind > ALEA_STEP_SORT)
      return FALSE;
  return alea_node_is_term (node);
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
      if (!is_sum_or_score (node))
        return alea_fail (self->error, ALEA_ERROR_SYNTAX, node->span,
                          _ ("A group cannot pick among the dice of this"));
      if (!alea_evaluate (self, node, &term))
        return FALSE;
      g_array_append_val (terms, term);
      return TRUE;
    }
}

static gboolean
select_among_terms (AleaEvaluator *self, const AleaNode *node, guint first)
{
  g_autoptr (GArray) pool = g_array_new (FALSE, FALSE, sizeof (AleaDie));
  guint next = 0;

  for (guint i = first; i < alea_evaluator_top (self); i++)
    if (alea_die_counts (alea_evaluator_die (self, i)))
      g_array_append_val (pool, *alea_evaluator_die (self, i));

  if (!select_among (self, node, pool))
    return FALSE;

  for (guint i = first; i < alea_evaluator_top (self); i++)
    if (alea_die_counts (alea_evaluator_die (self, i)))
      *alea_evaluator_die (self, i) = g_array_index (pool, AleaDie, next++);
  return TRUE;
}

/* The steps work on the dice inside the only member, which is then computed without the losers. */
static gboolean
evaluate_pooled_member (AleaEvaluator *self, const AleaNode *node, AleaValue *value)
{
  const AleaNode *member = node->children[0]->children[0];
  const AleaNode *sort = alea_node_find_step (node, ALEA_STEP_SORT);
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (AleaValue));
  gboolean scores = alea_node_find_step (node, ALEA_STEP_SCORE) != NULL;
  guint first = alea_evaluator_top (self);
  AleaReplay replay = { terms, 0 };
  gboolean done;

  if (!roll_terms (self, member, terms) || !select_among_terms (self, node, first))
    return FALSE;

  for (guint i = 0; i < terms->len; i++)
    {
      AleaValue *term = &g_array_index (terms, AleaValue, i);
      AleaDie *dice = alea_evaluator_die (self, term->first);

      term->number =
          alea_total_dice (dice, term->end - term->first, scores || term->kind != ALEA_VALUE_DICE);
      if (sort != NULL)
        alea_sort_dice (dice, term->end - term->first, sort->as.sort.descending, FALSE);
    }

  self->replay = &replay;
  done = alea_evaluate (self, member, value);
  self->replay = NULL;
  value->kind = ALEA_VALUE_NUMBER;
  return done;
}

gboolean
alea_evaluate_group (AleaEvaluator *self, const AleaNode *node, AleaValue *value)
{
  if (node->kind == ALEA_NODE_POOL && node->children[0]->n_children == 1)
    return evaluate_pooled_member (self, node, value);
  return evaluate_members (self, node, value);
}
