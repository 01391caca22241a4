/* Rewrites that games make to critical damage. */

#include <math.h>

#include "engine/rewrite.h"
#include "engine/rewrite/rewriter.h"
#include "engine/roll/check.h"
#include "engine/roll/source.h"

static const AleaFunction higher = { .name = "max", .binary = fmax };

/* Dice or a pick, with any steps. */
static gboolean
is_pool (const AleaNode *node)
{
  return node->kind == ALEA_NODE_POOL || node->kind == ALEA_NODE_DICE ||
         node->kind == ALEA_NODE_PICK;
}

/* More dice */

/* Whether twice the dice give the same as the term rolled twice. */
static gboolean
scales_by_count (const AleaNode *term)
{
  const AleaNode *dice = alea_node_get_operand (term);

  for (guint i = 1; term->kind == ALEA_NODE_POOL && i < term->n_children; i++)
    if (!alea_step_is_die_by_die (term->children[i]) || term->children[i]->has_argument)
      return FALSE;
  return dice->kind == ALEA_NODE_DICE && !dice->as.dice.all_different && dice->children[0] == NULL;
}

/* A further copy of a group must not bring its flat bonuses again. */
static const AleaNode *
strip_constants (AleaRewrite *rewrite, const AleaNode *node)
{
  AleaSum sum = { 0 };

  if (alea_node_get_operand (node)->kind == ALEA_NODE_GROUP &&
      !alea_node_find_step (node, ALEA_STEP_SCORE))
    return alea_rewrite_operand (
        rewrite, node,
        alea_rewrite_children (rewrite, alea_node_get_operand (node), strip_constants));
  if (!alea_node_is_sum (node))
    return node;

  for (guint i = 0; i < node->n_children; i++)
    alea_rewrite_collect_terms (rewrite, strip_constants (rewrite, node->children[i]),
                                node->as.chain.operators[i] == ALEA_OPERATOR_SUBTRACT, &sum);
  return sum.terms.length > 0
             ? alea_node_list_to_chain (&sum.terms, rewrite->arena, node->as.chain.truncates)
             : node;
}

static const AleaNode *
multiply_dice (AleaRewrite *rewrite, const AleaNode *node)
{
  const AleaNode *operand = alea_node_get_operand (node);
  AleaNodeList copies = { 0 };

  if (!node->has_dice)
    return node;
  if (!is_pool (node))
    return alea_rewrite_children (rewrite, node, multiply_dice);

  if (scales_by_count (node))
    {
      AleaNode *dice =
          alea_node_copy (rewrite->arena, operand, operand->children, operand->n_children);

      dice->as.dice.count *= rewrite->times;
      return alea_rewrite_operand (rewrite, node, dice);
    }

  /* `@` looks again at dice that have been multiplied already. */
  if (operand->kind == ALEA_NODE_RECALL)
    return node;
  for (guint i = 0; i < rewrite->times; i++)
    alea_node_list_add_operand (&copies, rewrite->arena, ALEA_OPERATOR_ADD,
                                i == 0 ? node : strip_constants (rewrite, node));
  return alea_node_list_to_chain (&copies, rewrite->arena, FALSE);
}

static AleaFormula *
run_and_tidy (AleaFormula *formula, AleaRewrite *rewrite, AleaRewriteFunc function, GError **error)
{
  g_autoptr (AleaFormula) rewritten =
      alea_rewrite_run_simplified (formula, rewrite, function, error);

  return rewritten ? alea_formula_simplify (rewritten, error) : NULL;
}

AleaFormula *
alea_formula_multiply_dice (AleaFormula *formula, guint times, GError **error)
{
  return run_and_tidy (formula, &(AleaRewrite){ .times = times }, multiply_dice, error);
}

static const AleaNode *
multiply_results (AleaRewrite *rewrite, const AleaNode *node)
{
  if (!node->has_dice)
    return node;
  if (!is_pool (node))
    return alea_rewrite_children (rewrite, node, multiply_results);
  return alea_node_new_binary (rewrite->arena,
                               alea_node_new_number (rewrite->arena, node->span, rewrite->times),
                               ALEA_OPERATOR_MULTIPLY, node, FALSE);
}

AleaFormula *
alea_formula_multiply_results (AleaFormula *formula, guint times, GError **error)
{
  return run_and_tidy (formula, &(AleaRewrite){ .times = times }, multiply_results, error);
}

static const AleaNode *
keep_best_half (AleaRewrite *rewrite, const AleaNode *node)
{
  const AleaNode *dice = alea_node_get_operand (node);
  AleaNode *keep;

  if (!node->has_dice || dice->kind == ALEA_NODE_RECALL)
    return node;
  if (!is_pool (node))
    return alea_rewrite_children (rewrite, node, keep_best_half);
  if (!scales_by_count (node) || alea_node_find_step (node, ALEA_STEP_EXPLODE))
    return alea_node_new_function (rewrite->arena, node->span, &higher,
                                   (const AleaNode *[]){ node, node });

  keep = alea_rewrite_new_keep (rewrite, node, dice->as.dice.count, TRUE);
  return alea_rewrite_insert_step (rewrite, multiply_dice (rewrite, node), keep);
}

AleaFormula *
alea_formula_keep_best_half (AleaFormula *formula, GError **error)
{
  return run_and_tidy (formula, &(AleaRewrite){ .times = 2 }, keep_best_half, error);
}

/* The maximum */

static const AleaNode *
strip_redraws (AleaRewrite *rewrite, const AleaNode *node)
{
  AleaNodeList pool = { 0 };

  if (!node->has_dice)
    return node;
  if (node->kind != ALEA_NODE_POOL)
    return alea_rewrite_children (rewrite, node, strip_redraws);

  for (guint i = 0; i < node->n_children; i++)
    {
      AleaNodeKind kind = node->children[i]->kind;

      if (kind != ALEA_STEP_EXPLODE && kind != ALEA_STEP_REROLL && kind != ALEA_STEP_UNIQUE &&
          kind != ALEA_STEP_DOUBLES)
        alea_node_list_add (&pool, rewrite->arena, strip_redraws (rewrite, node->children[i]));
    }
  return alea_node_list_to_pool (&pool, rewrite->arena);
}

static gboolean
give_highest (const AleaShape *shape, gboolean is_redraw, gint64 *face, gpointer data,
              GError **error)
{
  *face = shape->max;
  return TRUE;
}

static double
find_maximum (AleaRewrite *rewrite, const AleaNode *pool)
{
  g_autoptr (AleaSource) highest = alea_source_new_custom (give_highest, NULL, ALEA_ORIGIN_FACES);
  g_autoptr (AleaFormula) alone = alea_formula_new ();
  g_autoptr (AleaResult) result = NULL;

  alone->conventions = rewrite->conventions;
  alone->text = "";
  alone->root = alea_node_new_with (rewrite->arena, ALEA_NODE_SEQUENCE, pool->span,
                                    strip_redraws (rewrite, pool));
  if (alea_formula_check (alone, &rewrite->error))
    result = alea_formula_roll (alone, highest, &rewrite->error);
  return result ? alea_result_get_total (result, 0) : 0;
}

static const AleaNode *
add_maximum (AleaRewrite *rewrite, const AleaNode *node)
{
  double maximum;

  if (!node->has_dice || rewrite->error != NULL ||
      alea_node_get_operand (node)->kind == ALEA_NODE_RECALL)
    return node;
  if (!is_pool (node))
    return alea_rewrite_children (rewrite, node, add_maximum);

  /* A text has no maximum; it is refused as damage when rolled. */
  maximum = find_maximum (rewrite, strip_constants (rewrite, node));
  return isnan (maximum)
             ? node
             : alea_node_new_binary (rewrite->arena, node, ALEA_OPERATOR_ADD,
                                     alea_node_new_number (rewrite->arena, node->span, maximum),
                                     FALSE);
}

AleaFormula *
alea_formula_add_maximum (AleaFormula *formula, GError **error)
{
  return run_and_tidy (formula, &(AleaRewrite){ 0 }, add_maximum, error);
}

static const AleaNode *
maximize (AleaRewrite *rewrite, const AleaNode *node)
{
  double maximum;

  if (!node->has_dice || rewrite->error != NULL)
    return node;
  if (!is_pool (node))
    return alea_rewrite_children (rewrite, node, maximize);

  maximum = find_maximum (rewrite, node);
  return isnan (maximum) ? node : alea_node_new_number (rewrite->arena, node->span, maximum);
}

AleaFormula *
alea_formula_maximize (AleaFormula *formula, GError **error)
{
  return run_and_tidy (formula, &(AleaRewrite){ 0 }, maximize, error);
}

/* A least total */

static const AleaNode *
raise_to (AleaRewrite *rewrite, const AleaNode *node)
{
  if (node->kind == ALEA_NODE_SEQUENCE)
    return alea_rewrite_children (rewrite, node, raise_to);

  return alea_node_new_function (
      rewrite->arena, node->span, &higher,
      (const AleaNode *[]){
          node, alea_node_new_number (rewrite->arena, node->span, rewrite->threshold) });
}

AleaFormula *
alea_formula_raise_to (AleaFormula *formula, double least, GError **error)
{
  return alea_rewrite_run_simplified (formula, &(AleaRewrite){ .threshold = least }, raise_to,
                                      error);
}

/* Half */

static const AleaNode *
halve (AleaRewrite *rewrite, const AleaNode *node)
{
  static const AleaFunction round_down = { .name = "floor", .unary = floor, .gives_whole = TRUE };
  const AleaNode *half;

  if (node->kind == ALEA_NODE_SEQUENCE)
    return alea_rewrite_children (rewrite, node, halve);

  half = alea_node_new_binary (rewrite->arena, node, ALEA_OPERATOR_DIVIDE,
                               alea_node_new_number (rewrite->arena, node->span, 2), FALSE);
  return alea_node_new_function (rewrite->arena, node->span, &round_down, &half);
}

AleaFormula *
alea_formula_halve (AleaFormula *formula, GError **error)
{
  return alea_rewrite_run_simplified (formula, &(AleaRewrite){ 0 }, halve, error);
}

/* Other dice */

static const AleaNode *
resize_first_dice (AleaRewrite *rewrite, const AleaNode *node)
{
  AleaNode *resized;

  if (rewrite->is_done || !node->has_dice)
    return node;
  if (node->kind != ALEA_NODE_DICE)
    return alea_rewrite_children (rewrite, node, resize_first_dice);

  rewrite->is_done = TRUE;
  resized =
      alea_node_copy (rewrite->arena, node, (const AleaNode *[]){ node->children[0], NULL }, 2);
  resized->as.dice.shape = (AleaShape){ .min = 1, .max = rewrite->sides };
  return resized;
}

AleaFormula *
alea_formula_resize_first_dice (AleaFormula *formula, guint sides, GError **error)
{
  return alea_rewrite_run_simplified (formula, &(AleaRewrite){ .sides = sides }, resize_first_dice,
                                      error);
}

/* The first dice with their steps, or NULL. */
static const AleaNode *
find_first_term (const AleaNode *node)
{
  for (guint i = 0; !alea_node_is_term (node) && i < node->n_children; i++)
    if (node->children[i] != NULL && node->children[i]->has_dice)
      return find_first_term (node->children[i]);
  return alea_node_is_term (node) ? node : NULL;
}

static const AleaNode *
make_like_dice (AleaRewrite *rewrite, const AleaNode *root)
{
  const AleaNode *term = find_first_term (root);
  const AleaNode *model = term ? alea_node_get_operand (term) : NULL;
  gboolean is_same_size =
      model != NULL &&
      (rewrite->sides == 0 || (model->children[1] == NULL && model->as.dice.shape.min == 1 &&
                               model->as.dice.shape.max == rewrite->sides));
  AleaNode *dice = alea_node_new_with (rewrite->arena, ALEA_NODE_DICE, root->span, NULL,
                                       is_same_size ? model->children[1] : NULL);
  AleaNodeList pool = { 0 };

  dice->as.dice.count = rewrite->times;
  dice->as.dice.shape =
      is_same_size ? model->as.dice.shape : (AleaShape){ .min = 1, .max = rewrite->sides };
  alea_node_list_add (&pool, rewrite->arena, dice);

  for (guint i = 1; term != model && i < term->n_children; i++)
    {
      AleaNodeKind kind = term->children[i]->kind;

      if (kind == ALEA_STEP_CLAMP || kind == ALEA_STEP_REROLL ||
          (kind == ALEA_STEP_VALUE && term->children[i]->as.valuation <= ALEA_WORTH_AT_MOST) ||
          (kind == ALEA_STEP_EXPLODE && is_same_size))
        alea_node_list_add (&pool, rewrite->arena, term->children[i]);
    }
  return alea_node_new_with (rewrite->arena, ALEA_NODE_SEQUENCE, root->span,
                             alea_node_list_to_pool (&pool, rewrite->arena));
}

AleaFormula *
alea_formula_make_like_dice (AleaFormula *formula, guint count, guint sides, GError **error)
{
  return alea_rewrite_run_simplified (formula, &(AleaRewrite){ .times = count, .sides = sides },
                                      make_like_dice, error);
}

double
alea_formula_count_first_dice (const AleaFormula *formula)
{
  const AleaNode *term = find_first_term (formula->root);
  const AleaNode *dice = term ? alea_node_get_operand (term) : NULL;

  return dice && dice->children[0] == NULL ? dice->as.dice.count : 0;
}
