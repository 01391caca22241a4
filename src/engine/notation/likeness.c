#include "engine/notation/likeness.h"

#include <math.h>

#include "engine/number.h"
#include "engine/roll/constant.h"

/* Two readings are alike when they are written out the same, leaving out what cannot matter. */
typedef struct
{
  GString *out;
  gboolean dice_only;
} Outline;

static void outline_node (Outline *outline, const AleaNode *node);

static void
add_number (Outline *outline, double number)
{
  alea_append_number (g_string_append_c (outline->out, ' '), number);
}

static void
outline_children (Outline *outline, const AleaNode *node)
{
  for (guint i = 0; i < node->n_children; i++)
    if (node->children[i] != NULL)
      outline_node (outline, node->children[i]);
}

static gboolean
is_sensitive_to_chains (const AleaNode *pool, guint first)
{
  for (guint i = first; i < pool->n_children; i++)
    if (pool->children[i]->kind != ALEA_STEP_SORT)
      return TRUE;
  return FALSE;
}

static void
outline_step (Outline *outline, const AleaNode *pool, guint index)
{
  const AleaNode *step = pool->children[index];
  Outline exact = { outline->out, FALSE };

  if (step->kind == ALEA_STEP_SORT && outline->dice_only)
    return;

  add_number (outline, step->kind);
  if (step->kind == ALEA_STEP_EXPLODE)
    {
      /* Where an explosion lands changes nothing until a later step looks at single dice. */
      add_number (outline,
                  step->as.explode.penetrates + 2 * (step->as.explode.onto_same_die &&
                                                     is_sensitive_to_chains (pool, index + 1)));
      outline_node (&exact, step->children[0]);
      if (step->children[1] != NULL && !step->as.explode.may_always_trigger)
        outline_node (&exact, step->children[1]);
      return;
    }

  if (step->kind == ALEA_STEP_KEEP)
    add_number (outline, step->as.keep.highest + 2 * step->as.keep.drops);
  else if (step->kind == ALEA_STEP_REROLL || step->kind == ALEA_STEP_UNIQUE)
    add_number (outline, step->as.redraw.once);
  else if (step->kind == ALEA_STEP_SORT)
    add_number (outline, step->as.sort.descending);
  outline_children (&exact, step);
}

static void
outline_arithmetic (Outline *outline, const AleaNode *node)
{
  if (node->is_constant && node->kind < ALEA_NODE_POOL)
    {
      double constant;

      add_number (outline, alea_node_compute (node, &constant, NULL) ? constant : HUGE_VAL);
      return;
    }

  if (node->kind == ALEA_NODE_CHAIN)
    {
      /* 1d6/2 is the same everywhere, but cutting 1d6/2+1 short is not. */
      gboolean cuts = FALSE;

      for (guint i = 0; i < node->n_children; i++)
        cuts |= node->as.chain.truncates && (node->children[i]->may_be_fraction ||
                                             (i > 0 && i + 1 < node->n_children &&
                                              node->as.chain.operators[i] == ALEA_OPERATOR_DIVIDE));
      for (guint i = 0; i < node->n_children; i++)
        {
          const AleaNode *operand = node->children[i];
          gboolean flips = i > 0 && alea_node_is_sum (node) && operand->kind == ALEA_NODE_NEGATE;

          add_number (outline, flips ? node->as.chain.operators[i] == ALEA_OPERATOR_ADD
                                     : node->as.chain.operators[i]);
          outline_node (outline, flips ? operand->children[0] : operand);
        }
      add_number (outline, cuts);
      return;
    }

  g_string_append_printf (outline->out, " %u", node->kind);
  if (node->kind == ALEA_NODE_FUNCTION)
    g_string_append (outline->out, node->as.function->name);
  else if (node->kind == ALEA_NODE_CLAUSE)
    add_number (outline, node->as.clause.compare);
  outline_children (outline, node);
}

static void
outline_node (Outline *outline, const AleaNode *node)
{
  if (node->kind == ALEA_NODE_DICE)
    {
      Outline exact = { outline->out, FALSE };

      g_string_append (outline->out, node->as.dice.all_different ? " du" : " d");
      add_number (outline, (double)node->as.dice.shape.min);
      add_number (outline, (double)node->as.dice.shape.max);
      if (node->children[0] == NULL)
        add_number (outline, node->as.dice.count);
      outline_children (&exact, node);
    }
  else if (node->kind == ALEA_NODE_POOL)
    {
      outline_node (outline, node->children[0]);
      for (guint i = 1; i < node->n_children; i++)
        outline_step (outline, node, i);
    }
  else if (outline->dice_only && node->kind != ALEA_NODE_VALUE_LIST)
    outline_children (outline, node);
  else
    outline_arithmetic (outline, node);
}

static gboolean
are_alike (const AleaFormula *a, const AleaFormula *b, gboolean dice_only)
{
  g_autoptr (GString) first = g_string_new (NULL);
  g_autoptr (GString) second = g_string_new (NULL);

  outline_node (&(Outline){ first, dice_only }, a->root);
  outline_node (&(Outline){ second, dice_only }, b->root);
  return g_string_equal (first, second);
}

gboolean
alea_formulas_roll_alike (const AleaFormula *a, const AleaFormula *b)
{
  return are_alike (a, b, TRUE);
}

gboolean
alea_formulas_mean_alike (const AleaFormula *a, const AleaFormula *b)
{
  return are_alike (a, b, FALSE);
}
