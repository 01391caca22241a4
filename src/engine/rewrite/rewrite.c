#include "engine/rewrite.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/macro.h"
#include "engine/rewrite/rewriter.h"
#include "engine/roll/check.h"
#include "engine/roll/constant.h"

const AleaNode *
alea_rewrite_children (AleaRewrite *rewrite, const AleaNode *node, AleaRewriteFunc function)
{
  const AleaNode **children = alea_arena_new (rewrite->arena, const AleaNode *, node->n_children);

  for (guint i = 0; i < node->n_children; i++)
    children[i] = node->children[i] ? function (rewrite, node->children[i]) : NULL;
  return alea_node_copy (rewrite->arena, node, children, node->n_children);
}

const AleaNode *
alea_rewrite_operand (AleaRewrite *rewrite, const AleaNode *node, const AleaNode *operand)
{
  AleaNodeList pool = { 0 };

  alea_node_list_add (&pool, rewrite->arena, operand);
  for (guint i = 1; node->kind == ALEA_NODE_POOL && i < node->n_children; i++)
    alea_node_list_add (&pool, rewrite->arena, node->children[i]);
  return alea_node_list_to_pool (&pool, rewrite->arena);
}

/* Whether the text of a macro still fits the rolls. */
static gboolean
has_same_rows (const AleaNode *root, const AleaNode *original)
{
  for (guint i = 0; root->n_children == original->n_children && i < root->n_children; i++)
    if ((root->children[i]->kind == ALEA_NODE_REPEAT) !=
        (original->children[i]->kind == ALEA_NODE_REPEAT))
      return FALSE;
  return root->n_children == original->n_children;
}

AleaFormula *
alea_rewrite_run (AleaFormula *original, AleaRewrite *rewrite, AleaRewriteFunc function,
                  GError **error)
{
  g_autoptr (AleaFormula) formula = alea_formula_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  alea_formula_borrow (formula, original);
  formula->conventions = original->conventions;
  formula->dialect = original->dialect;
  formula->label = original->label;
  formula->warning = original->warning;
  formula->is_secret = original->is_secret;
  formula->value_depth = original->value_depth;

  rewrite->arena = &formula->arena;
  rewrite->conventions = original->conventions;
  formula->root = function (rewrite, original->root);
  if (rewrite->error != NULL || !alea_formula_check (formula, &rewrite->error))
    {
      alea_formula_locate_error (original, &rewrite->error);
      g_propagate_error (error, rewrite->error);
      return NULL;
    }

  if (original->macro != NULL && has_same_rows (formula->root, original->root))
    formula->macro = original->macro;
  alea_formula_print (formula, text);
  formula->text = alea_arena_strdup (&formula->arena, text->str);
  return g_steal_pointer (&formula);
}

/* Simplifying */

void
alea_rewrite_collect_terms (AleaRewrite *rewrite, const AleaNode *node, gboolean is_negative,
                            AleaSum *sum)
{
  if (node->kind == ALEA_NODE_NUMBER)
    sum->constant += is_negative ? -node->as.number : node->as.number;
  else if (node->kind == ALEA_NODE_NEGATE)
    alea_rewrite_collect_terms (rewrite, node->children[0], !is_negative, sum);
  else if (alea_node_is_sum (node) && !node->may_be_fraction)
    for (guint i = 0; i < node->n_children; i++)
      alea_rewrite_collect_terms (
          rewrite, node->children[i],
          is_negative != (node->as.chain.operators[i] == ALEA_OPERATOR_SUBTRACT), sum);
  else if (is_negative && sum->terms.length == 0)
    alea_node_list_add_operand (
        &sum->terms, rewrite->arena, ALEA_OPERATOR_ADD,
        alea_node_new_with (rewrite->arena, ALEA_NODE_NEGATE, node->span, node));
  else
    alea_node_list_add_operand (&sum->terms, rewrite->arena,
                                is_negative ? ALEA_OPERATOR_SUBTRACT : ALEA_OPERATOR_ADD, node);
}

/* Puts the dice first, in their order, and one constant last. */
static const AleaNode *
tidy_sum (AleaRewrite *rewrite, const AleaNode *node)
{
  AleaSum sum = { 0 };

  /* Where each step cuts off a fraction, their order matters. */
  if (node->as.chain.truncates && node->may_be_fraction)
    return node;

  for (guint i = 0; i < node->n_children; i++)
    alea_rewrite_collect_terms (rewrite, node->children[i],
                                node->as.chain.operators[i] == ALEA_OPERATOR_SUBTRACT, &sum);

  /* In a language with lists, adding 0 is how a list is turned into a number. */
  if (sum.constant != 0 || sum.terms.length == 0 ||
      (sum.terms.length == 1 && node->as.chain.truncates))
    alea_node_list_add_operand (
        &sum.terms, rewrite->arena, sum.constant < 0 ? ALEA_OPERATOR_SUBTRACT : ALEA_OPERATOR_ADD,
        alea_node_new_number (rewrite->arena, node->span, fabs (sum.constant)));
  return alea_node_list_to_chain (&sum.terms, rewrite->arena, node->as.chain.truncates);
}

/* Turns (2)d(6) into 2d6. A size that would be refused is left for the roll to explain. */
static const AleaNode *
settle_sizes (AleaRewrite *rewrite, const AleaNode *dice)
{
  const AleaNode *sizes[2] = { dice->children[0], dice->children[1] };
  double numbers[2] = { dice->as.dice.count, (double)dice->as.dice.shape.max };
  AleaNode *settled;

  for (guint i = 0; i < 2; i++)
    if (sizes[i] && sizes[i]->kind == ALEA_NODE_NUMBER && !sizes[i]->may_be_fraction &&
        sizes[i]->as.number >= i && sizes[i]->as.number <= G_MAXUINT32)
      {
        numbers[i] = sizes[i]->as.number;
        sizes[i] = NULL;
      }

  settled = alea_node_copy (rewrite->arena, dice, sizes, 2);
  settled->as.dice.count = numbers[0];
  settled->as.dice.shape.max = (gint64)numbers[1];
  return settled;
}

static const AleaNode *
simplify (AleaRewrite *rewrite, const AleaNode *node)
{
  gboolean is_arithmetic = node->kind <= ALEA_NODE_FUNCTION || node->has_group;
  double number;

  if (rewrite->error != NULL || node->kind == ALEA_NODE_NUMBER)
    return node;

  if (node->is_constant && is_arithmetic && node->kind < ALEA_NODE_REPEAT)
    {
      gboolean cuts_fractions = node->kind == ALEA_NODE_CHAIN && node->as.chain.truncates;

      if (!alea_node_compute (node, &number, &rewrite->error))
        return node;
      /* A language that cuts fractions off has no way to write one. */
      return cuts_fractions && number != trunc (number)
                 ? node
                 : alea_node_new_number (rewrite->arena, node->span, number);
    }

  node = node->kind == ALEA_NODE_NAME ? simplify (rewrite, node->children[0])
                                      : alea_rewrite_children (rewrite, node, simplify);
  if (node->kind == ALEA_NODE_ARGUMENT && node->children[0]->kind == ALEA_NODE_NUMBER)
    return node->children[0];
  if (node->kind == ALEA_NODE_DICE)
    return settle_sizes (rewrite, node);
  return alea_node_is_sum (node) ? tidy_sum (rewrite, node) : node;
}

AleaFormula *
alea_formula_simplify (AleaFormula *formula, GError **error)
{
  return alea_rewrite_run (formula, &(AleaRewrite){ 0 }, simplify, error);
}

AleaFormula *
alea_rewrite_run_simplified (AleaFormula *original, AleaRewrite *rewrite, AleaRewriteFunc function,
                             GError **error)
{
  g_autoptr (AleaFormula) simple = alea_formula_simplify (original, error);

  return simple ? alea_rewrite_run (simple, rewrite, function, error) : NULL;
}

/* Adding a bonus */

static const AleaNode *
add_bonus (AleaRewrite *rewrite, const AleaNode *node)
{
  const AleaNode *last_step =
      node->kind == ALEA_NODE_POOL ? node->children[node->n_children - 1] : node;

  if (node->kind == ALEA_NODE_REPEAT && !node->as.sums)
    return alea_node_copy (
        rewrite->arena, node,
        (const AleaNode *[]){ node->children[0], add_bonus (rewrite, node->children[1]) }, 2);
  if (node->kind == ALEA_NODE_SEQUENCE && node->n_children == 1)
    return alea_rewrite_children (rewrite, node, add_bonus);

  /* A text would swallow the bonus, and a branch would be taken without it. */
  if (rewrite->bonus == NULL || node->kind == ALEA_NODE_SEQUENCE || node->kind == ALEA_NODE_TEXT ||
      last_step->kind >= ALEA_STEP_IF)
    {
      alea_set_error (
          &rewrite->error, ALEA_ERROR_SYNTAX, ALEA_NO_SPAN,
          _ ("A bonus can only be added where both it and the check come to one number"));
      return node;
    }
  return alea_node_new_binary (rewrite->arena, node, ALEA_OPERATOR_ADD, rewrite->bonus, FALSE);
}

AleaFormula *
alea_formula_add (AleaFormula *formula, AleaFormula *bonus, GError **error)
{
  AleaFormula *sum = alea_rewrite_run (
      formula, &(AleaRewrite){ .bonus = alea_formula_get_expression (bonus) }, add_bonus, error);

  if (sum != NULL)
    alea_formula_borrow (sum, bonus);
  return sum;
}

const AleaNode *
alea_rewrite_insert_step (AleaRewrite *rewrite, const AleaNode *term, const AleaNode *step)
{
  AleaNodeList pool = { 0 };

  alea_node_list_add (&pool, rewrite->arena, alea_node_get_operand (term));
  for (guint i = 1; term->kind == ALEA_NODE_POOL && i < term->n_children; i++)
    {
      if (step != NULL && term->children[i]->kind > step->kind)
        alea_node_list_add (&pool, rewrite->arena, g_steal_pointer (&step));
      alea_node_list_add (&pool, rewrite->arena, term->children[i]);
    }
  if (step != NULL)
    alea_node_list_add (&pool, rewrite->arena, step);
  return alea_node_list_to_pool (&pool, rewrite->arena);
}

AleaNode *
alea_rewrite_new_keep (AleaRewrite *rewrite, const AleaNode *term, double amount, gboolean highest)
{
  AleaSpan span = alea_node_get_operand (term)->span;
  AleaNode *keep = alea_node_new_with (rewrite->arena, ALEA_STEP_KEEP, span,
                                       alea_node_new_number (rewrite->arena, span, amount));

  keep->as.keep.highest = keep->as.keep.first_loses = highest;
  /* A die that a reroll has put out must not take the place of one that counts. */
  for (guint i = 1; term->kind == ALEA_NODE_POOL && i < term->n_children; i++)
    keep->as.keep.among_kept |= alea_step_appends (term->children[i]);
  return keep;
}
