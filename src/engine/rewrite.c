#include "engine/rewrite.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/roll/check.h"
#include "engine/roll/constant.h"

typedef struct Rewrite Rewrite;
typedef const AleaNode *(*RewriteFunc) (Rewrite *rewrite, const AleaNode *node);

struct Rewrite
{
  AleaArena *arena;
  GError *error;

  const AleaNode *bonus;
  gboolean keeps_highest;
  gboolean is_done;
  guint times;
};

static const AleaNode *
rewrite_children (Rewrite *rewrite, const AleaNode *node, RewriteFunc function)
{
  const AleaNode **children = alea_arena_new (rewrite->arena, const AleaNode *, node->n_children);

  for (guint i = 0; i < node->n_children; i++)
    children[i] = node->children[i] ? function (rewrite, node->children[i]) : NULL;
  return alea_node_copy (rewrite->arena, node, children, node->n_children);
}

static const AleaNode *
replace_operand (Rewrite *rewrite, const AleaNode *node, const AleaNode *operand)
{
  AleaNodeList pool = { 0 };

  alea_node_list_add (&pool, rewrite->arena, operand);
  for (guint i = 1; node->kind == ALEA_NODE_POOL && i < node->n_children; i++)
    alea_node_list_add (&pool, rewrite->arena, node->children[i]);
  return alea_node_list_to_pool (&pool, rewrite->arena);
}

static AleaFormula *
run (AleaFormula *original, Rewrite *rewrite, RewriteFunc function, GError **error)
{
  g_autoptr (AleaFormula) formula = alea_formula_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  alea_formula_borrow (formula, original);
  formula->conventions = original->conventions;
  formula->dialect = original->dialect;
  formula->label = original->label;
  formula->warning = original->warning;
  formula->value_depth = original->value_depth;

  rewrite->arena = &formula->arena;
  formula->root = function (rewrite, original->root);
  if (rewrite->error != NULL || !alea_formula_check (formula, &rewrite->error))
    {
      alea_formula_locate_error (original, &rewrite->error);
      g_propagate_error (error, rewrite->error);
      return NULL;
    }

  formula->conventions->print (text, formula->root);
  formula->text = alea_arena_strdup (&formula->arena, text->str);
  return g_steal_pointer (&formula);
}

/* Simplifying */

typedef struct
{
  AleaNodeList terms;
  double constant;
} Sum;

static void
collect_terms (Rewrite *rewrite, const AleaNode *node, gboolean is_negative, Sum *sum)
{
  if (node->kind == ALEA_NODE_NUMBER)
    sum->constant += is_negative ? -node->as.number : node->as.number;
  else if (node->kind == ALEA_NODE_NEGATE)
    collect_terms (rewrite, node->children[0], !is_negative, sum);
  else if (alea_node_is_sum (node) && !node->may_be_fraction)
    for (guint i = 0; i < node->n_children; i++)
      collect_terms (rewrite, node->children[i],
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
tidy_sum (Rewrite *rewrite, const AleaNode *node)
{
  Sum sum = { 0 };

  /* Where each step cuts off a fraction, their order matters. */
  if (node->as.chain.truncates && node->may_be_fraction)
    return node;

  for (guint i = 0; i < node->n_children; i++)
    collect_terms (rewrite, node->children[i],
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
settle_sizes (Rewrite *rewrite, const AleaNode *dice)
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
simplify (Rewrite *rewrite, const AleaNode *node)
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
                                      : rewrite_children (rewrite, node, simplify);
  if (node->kind == ALEA_NODE_DICE)
    return settle_sizes (rewrite, node);
  return alea_node_is_sum (node) ? tidy_sum (rewrite, node) : node;
}

AleaFormula *
alea_formula_simplify (AleaFormula *formula, GError **error)
{
  return run (formula, &(Rewrite){ 0 }, simplify, error);
}

/* Adding a bonus */

static const AleaNode *
add_bonus (Rewrite *rewrite, const AleaNode *node)
{
  const AleaNode *last_step =
      node->kind == ALEA_NODE_POOL ? node->children[node->n_children - 1] : node;

  if (node->kind == ALEA_NODE_REPEAT && !node->as.sums)
    return alea_node_copy (
        rewrite->arena, node,
        (const AleaNode *[]){ node->children[0], add_bonus (rewrite, node->children[1]) }, 2);
  if (node->kind == ALEA_NODE_SEQUENCE && node->n_children == 1)
    return rewrite_children (rewrite, node, add_bonus);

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
  AleaFormula *sum =
      run (formula, &(Rewrite){ .bonus = alea_formula_get_expression (bonus) }, add_bonus, error);

  if (sum != NULL)
    alea_formula_borrow (sum, bonus);
  return sum;
}

/* Advantage */

/* How many dice more than it keeps the term rolls; negative if it keeps the low ones. */
static double
measure_edge (const AleaNode *term, const AleaNode *keep)
{
  double count = term->children[0]->as.dice.count;
  double amount = keep->children[0]->as.number;
  double lost = keep->as.keep.drops ? amount : amount < 0 ? -amount : count - amount;

  return CLAMP (lost, 0, count) * (keep->as.keep.highest != keep->as.keep.drops ? 1 : -1);
}

static gboolean
wants_survivors_first (const AleaNode *term)
{
  const AleaNode *sort = alea_node_find_step (term, ALEA_STEP_SORT);

  return alea_node_find_step (term, ALEA_STEP_PAINT) || (sort && sort->as.sort.survivors_only);
}

static const AleaNode *
give_second_die (Rewrite *rewrite, const AleaNode *term)
{
  const AleaNode *dice = alea_node_get_operand (term);
  const AleaNode *old_keep = alea_node_find_step (term, ALEA_STEP_KEEP);
  double edge = old_keep ? measure_edge (term, old_keep) : 0;
  AleaNode *resized = alea_node_copy (rewrite->arena, dice, dice->children, dice->n_children);
  AleaNode *keep = NULL;
  AleaNodeList pool = { 0 };

  if (edge != 0 && (edge > 0) == rewrite->keeps_highest)
    return term;

  resized->as.dice.count += edge == 0 ? 1 : -fabs (edge);
  if (edge == 0)
    {
      keep = alea_node_new_with (
          rewrite->arena, ALEA_STEP_KEEP, dice->span,
          alea_node_new_number (rewrite->arena, dice->span, dice->as.dice.count));
      keep->as.keep.highest = rewrite->keeps_highest;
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
is_written_d20 (const AleaNode *node)
{
  return node->kind == ALEA_NODE_DICE && !node->children[0] && !node->children[1] &&
         node->as.dice.count >= 1 && alea_shape_is_d20 (&node->as.dice.shape);
}

static const AleaNode *
add_second_d20 (Rewrite *rewrite, const AleaNode *node)
{
  if (rewrite->is_done || !node->has_dice || node->kind >= ALEA_NODE_TEST)
    return node;
  if (!alea_node_is_term (node))
    return rewrite_children (rewrite, node, add_second_d20);

  rewrite->is_done = is_written_d20 (alea_node_get_operand (node));
  return rewrite->is_done ? give_second_die (rewrite, node) : node;
}

AleaFormula *
alea_formula_add_second_d20 (AleaFormula *formula, gboolean keeps_highest, GError **error)
{
  g_autoptr (AleaFormula) simple = alea_formula_simplify (formula, error);

  return simple ? run (simple, &(Rewrite){ .keeps_highest = keeps_highest != FALSE },
                       add_second_d20, error)
                : NULL;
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
  return node != NULL && is_written_d20 (node) && node->as.dice.count == 1;
}

/* Critical hits */

/* Whether twice the dice give the same as the term rolled twice. */
static gboolean
scales_by_count (const AleaNode *term)
{
  const AleaNode *dice = alea_node_get_operand (term);

  for (guint i = 1; term->kind == ALEA_NODE_POOL && i < term->n_children; i++)
    {
      AleaNodeKind kind = term->children[i]->kind;

      if (kind == ALEA_STEP_UNIQUE || kind == ALEA_STEP_KEEP ||
          (kind > ALEA_STEP_FILTER && kind != ALEA_STEP_PAINT))
        return FALSE;
    }
  return dice->kind == ALEA_NODE_DICE && !dice->as.dice.all_different && dice->children[0] == NULL;
}

/* A further copy of a group must not bring its flat bonuses again. */
static const AleaNode *
strip_constants (Rewrite *rewrite, const AleaNode *node)
{
  Sum sum = { 0 };

  if (alea_node_get_operand (node)->kind == ALEA_NODE_GROUP &&
      !alea_node_find_step (node, ALEA_STEP_SCORE))
    return replace_operand (
        rewrite, node, rewrite_children (rewrite, alea_node_get_operand (node), strip_constants));
  if (!alea_node_is_sum (node))
    return node;

  for (guint i = 0; i < node->n_children; i++)
    collect_terms (rewrite, strip_constants (rewrite, node->children[i]),
                   node->as.chain.operators[i] == ALEA_OPERATOR_SUBTRACT, &sum);
  return sum.terms.length > 0
             ? alea_node_list_to_chain (&sum.terms, rewrite->arena, node->as.chain.truncates)
             : node;
}

static const AleaNode *
multiply_dice (Rewrite *rewrite, const AleaNode *node)
{
  const AleaNode *operand = alea_node_get_operand (node);
  gboolean is_pool =
      node->kind == ALEA_NODE_POOL || node->kind == ALEA_NODE_DICE || node->kind == ALEA_NODE_PICK;
  AleaNodeList copies = { 0 };

  if (!node->has_dice)
    return node;
  if (!is_pool)
    return rewrite_children (rewrite, node, multiply_dice);

  if (scales_by_count (node))
    {
      AleaNode *dice =
          alea_node_copy (rewrite->arena, operand, operand->children, operand->n_children);

      dice->as.dice.count *= rewrite->times;
      return replace_operand (rewrite, node, dice);
    }

  /* `@` looks again at dice that have been multiplied already. */
  if (operand->kind == ALEA_NODE_RECALL)
    return node;
  for (guint i = 0; i < rewrite->times; i++)
    alea_node_list_add_operand (&copies, rewrite->arena, ALEA_OPERATOR_ADD,
                                i == 0 ? node : strip_constants (rewrite, node));
  return alea_node_list_to_chain (&copies, rewrite->arena, FALSE);
}

AleaFormula *
alea_formula_multiply_dice (AleaFormula *formula, guint times, GError **error)
{
  g_autoptr (AleaFormula) simple = alea_formula_simplify (formula, error);
  g_autoptr (AleaFormula) multiplied =
      simple ? run (simple, &(Rewrite){ .times = times }, multiply_dice, error) : NULL;

  return multiplied ? alea_formula_simplify (multiplied, error) : NULL;
}
