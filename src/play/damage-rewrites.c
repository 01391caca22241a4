#include "play/damage-rewrites.h"

#include "engine/rewrite.h"
#include "engine/rewrite/rewriter.h"

static gboolean
is_plain (const AleaNode *node)
{
  return node->kind == ALEA_NODE_DICE && node->children[0] == NULL && node->children[1] == NULL &&
         !node->as.dice.all_different;
}

static gboolean
join_like (AleaRewrite *rewrite, AleaNodeList *terms, const AleaNode *dice)
{
  for (guint i = 0; i < terms->length; i++)
    if (terms->operators[i] == ALEA_OPERATOR_ADD && is_plain (terms->nodes[i]) &&
        alea_shape_equal (&terms->nodes[i]->as.dice.shape, &dice->as.dice.shape))
      {
        AleaNode *more = alea_node_copy (rewrite->arena, dice, dice->children, dice->n_children);

        more->as.dice.count += terms->nodes[i]->as.dice.count;
        terms->nodes[i] = more;
        return TRUE;
      }
  return FALSE;
}

static const AleaNode *
join_dice (AleaRewrite *rewrite, const AleaNode *node)
{
  AleaNodeList terms = { 0 };

  if (node->kind == ALEA_NODE_SEQUENCE)
    return alea_rewrite_children (rewrite, node, join_dice);
  if (!alea_node_is_sum (node))
    return node;

  for (guint i = 0; i < node->n_children; i++)
    if (node->as.chain.operators[i] != ALEA_OPERATOR_ADD || !is_plain (node->children[i]) ||
        !join_like (rewrite, &terms, node->children[i]))
      alea_node_list_add_operand (&terms, rewrite->arena, node->as.chain.operators[i],
                                  node->children[i]);
  return alea_node_list_to_chain (&terms, rewrite->arena, node->as.chain.truncates);
}

AleaFormula *
alea_formula_add_times (AleaFormula *formula, AleaFormula *bonus, guint times, GError **error)
{
  AleaFormula *total = alea_formula_ref (formula);

  for (guint i = 0; i < times && total != NULL; i++)
    {
      g_autoptr (AleaFormula) before = total;
      g_autoptr (AleaFormula) sum = alea_formula_add (before, bonus, error);

      total = sum ? alea_rewrite_run_simplified (sum, &(AleaRewrite){ 0 }, join_dice, error) : NULL;
    }
  return total;
}

static const AleaNode *
reroll_low (AleaRewrite *rewrite, const AleaNode *node)
{
  const AleaNode *dice = alea_node_get_operand (node);
  AleaNode *step;

  if (!node->has_dice || node->kind >= ALEA_NODE_TEST)
    return node;
  if (!alea_node_is_term (node))
    return alea_rewrite_children (rewrite, node, reroll_low);
  if (alea_node_find_step (node, ALEA_STEP_REROLL) || dice->children[1] != NULL ||
      (double)dice->as.dice.shape.max <= rewrite->threshold)
    return node;

  step = alea_node_new_with (
      rewrite->arena, ALEA_STEP_REROLL, node->span,
      alea_node_new_test (rewrite->arena, node->span, ALEA_COMPARE_AT_MOST,
                          alea_node_new_number (rewrite->arena, node->span, rewrite->threshold)));
  step->as.redraw.once = TRUE;
  return alea_rewrite_insert_step (rewrite, node, step);
}

AleaFormula *
alea_formula_reroll_low (AleaFormula *formula, int face, GError **error)
{
  return alea_rewrite_run_simplified (formula, &(AleaRewrite){ .threshold = face }, reroll_low,
                                      error);
}
