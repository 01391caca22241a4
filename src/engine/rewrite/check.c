/* Rewrites that games make to a check. */

#include <math.h>

#include "engine/rewrite.h"
#include "engine/rewrite/rewriter.h"

/* Advantage */

/* How many dice more than it keeps the term rolls; negative if it keeps the low ones. */
static double
measure_advantage (const AleaNode *term, const AleaNode *keep)
{
  return alea_keep_count_losers (keep, keep->children[0]->as.number,
                                 term->children[0]->as.dice.count) *
         (alea_keep_favors_high (keep) ? 1 : -1);
}

static gboolean
wants_survivors_first (const AleaNode *term)
{
  const AleaNode *sort = alea_node_find_step (term, ALEA_STEP_SORT);

  return alea_node_find_step (term, ALEA_STEP_PAINT) || (sort && sort->as.sort.survivors_only);
}

static const AleaNode *
give_spare_dice (AleaRewrite *rewrite, const AleaNode *term)
{
  const AleaNode *dice = alea_node_get_operand (term);
  const AleaNode *old_keep = alea_node_find_step (term, ALEA_STEP_KEEP);
  double advantage = old_keep ? measure_advantage (term, old_keep) : 0;
  AleaNode *resized = alea_node_copy (rewrite->arena, dice, dice->children, dice->n_children);
  AleaNode *keep = NULL;
  AleaNodeList pool = { 0 };

  if ((advantage != 0 && (advantage > 0) == rewrite->keeps_highest) ||
      (old_keep != NULL && old_keep->has_argument))
    return term;

  resized->as.dice.count += advantage == 0 ? rewrite->times : -fabs (advantage);
  if (advantage == 0)
    {
      keep = alea_rewrite_new_keep (rewrite, term, dice->as.dice.count, rewrite->keeps_highest);
      keep->as.keep.sorts = wants_survivors_first (term);
    }

  /* The keep goes after the steps that decide what each die shows. */
  alea_node_list_add (&pool, rewrite->arena, resized);
  for (guint i = 1; term->kind == ALEA_NODE_POOL && i < term->n_children; i++)
    {
      if (keep != NULL && term->children[i]->kind > ALEA_STEP_UNIQUE)
        alea_node_list_add (&pool, rewrite->arena, g_steal_pointer (&keep));
      if (term->children[i] != old_keep)
        alea_node_list_add (&pool, rewrite->arena, term->children[i]);
    }
  if (keep != NULL)
    alea_node_list_add (&pool, rewrite->arena, keep);
  return alea_node_list_to_pool (&pool, rewrite->arena);
}

static gboolean
is_written (const AleaNode *node, gint64 sides)
{
  return node->kind == ALEA_NODE_DICE && !node->children[0] && !node->children[1] &&
         node->as.dice.count >= 1 && node->as.dice.shape.kind != ALEA_DIE_FUDGE &&
         node->as.dice.shape.min == 1 && node->as.dice.shape.max == sides;
}

static const AleaNode *
add_spare_dice (AleaRewrite *rewrite, const AleaNode *node)
{
  if (rewrite->is_done || !node->has_dice || node->kind >= ALEA_NODE_TEST)
    return node;
  if (!alea_node_is_term (node))
    return alea_rewrite_children (rewrite, node, add_spare_dice);

  rewrite->is_done = is_written (alea_node_get_operand (node), rewrite->sides);
  return rewrite->is_done ? give_spare_dice (rewrite, node) : node;
}

AleaFormula *
alea_formula_add_spare_dice (AleaFormula *formula, guint n_dice, guint sides,
                             gboolean keeps_highest, GError **error)
{
  AleaRewrite rewrite = { .times = n_dice,
                          .sides = sides,
                          .keeps_highest = keeps_highest != FALSE };

  return alea_rewrite_run_simplified (formula, &rewrite, add_spare_dice, error);
}

gboolean
alea_formula_get_d20_bonus (const AleaFormula *formula, double *bonus)
{
  const AleaNode *node = alea_formula_get_expression (formula);

  *bonus = 0;
  if (node != NULL && alea_node_is_sum (node) && node->n_children == 2 &&
      node->children[1]->kind == ALEA_NODE_NUMBER)
    {
      *bonus = node->children[1]->as.number *
               (node->as.chain.operators[1] == ALEA_OPERATOR_ADD ? 1 : -1);
      node = node->children[0];
    }
  return node != NULL && is_written (node, 20) && node->as.dice.count == 1;
}

/* Open-ended dice and pools */

static const AleaNode *
explode (AleaRewrite *rewrite, const AleaNode *node)
{
  const AleaNode *dice = alea_node_get_operand (node);
  AleaNode *step;

  if (!node->has_dice || node->kind >= ALEA_NODE_TEST)
    return node;
  if (!alea_node_is_term (node))
    return alea_rewrite_children (rewrite, node, explode);
  if (alea_node_find_step (node, ALEA_STEP_EXPLODE) || dice->children[1] != NULL ||
      dice->as.dice.shape.kind != ALEA_DIE_NUMBER ||
      dice->as.dice.shape.min == dice->as.dice.shape.max)
    return node;

  step = alea_node_new_with (
      rewrite->arena, ALEA_STEP_EXPLODE, node->span,
      alea_node_new_test (rewrite->arena, node->span, ALEA_COMPARE_HIGHEST_FACE, NULL), NULL);
  step->as.explode.onto_same_die = TRUE;
  return alea_rewrite_insert_step (rewrite, node, step);
}

AleaFormula *
alea_formula_explode_dice (AleaFormula *formula, GError **error)
{
  return alea_rewrite_run_simplified (formula, &(AleaRewrite){ 0 }, explode, error);
}

static const AleaNode *
add_rival (AleaRewrite *rewrite, const AleaNode *node)
{
  AleaArena *arena = rewrite->arena;
  AleaNode *rival;
  AleaNode *keep;

  if (rewrite->is_done || !node->has_dice || node->kind >= ALEA_NODE_TEST)
    return node;
  if (node->kind != ALEA_NODE_POOL && node->kind != ALEA_NODE_DICE && node->kind != ALEA_NODE_GROUP)
    return alea_rewrite_children (rewrite, node, add_rival);

  rewrite->is_done = TRUE;
  if (!alea_node_is_term (node) || alea_node_get_operand (node)->children[0] != NULL ||
      alea_node_get_operand (node)->as.dice.count != 1)
    return node;

  rival = alea_node_new_with (arena, ALEA_NODE_DICE, node->span, NULL, NULL);
  rival->as.dice.count = 1;
  rival->as.dice.shape = (AleaShape){ .min = 1, .max = rewrite->sides };
  keep = alea_node_new_with (arena, ALEA_STEP_KEEP, node->span,
                             alea_node_new_number (arena, node->span, 1));
  keep->as.keep.highest = TRUE;
  return alea_node_new_with (arena, ALEA_NODE_POOL, node->span,
                             alea_node_new_with (arena, ALEA_NODE_GROUP, node->span, node, rival),
                             keep);
}

AleaFormula *
alea_formula_add_rival_die (AleaFormula *formula, guint sides, GError **error)
{
  return alea_rewrite_run_simplified (formula, &(AleaRewrite){ .sides = sides }, add_rival, error);
}

static const AleaNode *
new_test (AleaRewrite *rewrite, AleaSpan span, AleaCompare compare, double number)
{
  return alea_node_new_test (rewrite->arena, span, compare,
                             alea_node_new_number (rewrite->arena, span, number));
}

static const AleaNode *
count_successes (AleaRewrite *rewrite, const AleaNode *node)
{
  const AleaNode *dice = alea_node_get_operand (node);

  if (!node->has_dice || node->kind >= ALEA_NODE_TEST ||
      alea_node_find_step (node, ALEA_STEP_SCORE) || alea_node_find_step (node, ALEA_STEP_COUNT) ||
      alea_node_find_step (node, ALEA_STEP_VALUE))
    return node;
  if (!alea_node_is_term (node))
    return alea_rewrite_children (rewrite, node, count_successes);
  if (dice->children[1] != NULL || dice->as.dice.shape.max != rewrite->sides)
    return node;

  return alea_rewrite_insert_step (
      rewrite, node,
      alea_node_new_with (rewrite->arena, ALEA_STEP_SCORE, node->span,
                          new_test (rewrite, node->span, ALEA_COMPARE_AT_LEAST, rewrite->threshold),
                          new_test (rewrite, node->span, ALEA_COMPARE_EQUAL, 1)));
}

AleaFormula *
alea_formula_count_successes (AleaFormula *formula, guint sides, double least, GError **error)
{
  return alea_rewrite_run_simplified (formula, &(AleaRewrite){ .sides = sides, .threshold = least },
                                      count_successes, error);
}
