#include "engine/tree.h"

/* The part of may_be_fraction that depends on `as`. */
static inline void
describe_arithmetic (AleaNode *node)
{
  if (node->kind == ALEA_NODE_NUMBER)
    node->may_be_fraction = !alea_is_whole (node->as.number);
  else if (node->kind == ALEA_NODE_FUNCTION)
    node->may_be_fraction = !node->as.function->gives_whole;
  else if (node->kind == ALEA_NODE_CHAIN)
    for (guint i = 1; i < node->n_children; i++)
      if (node->as.chain.operators[i] == ALEA_OPERATOR_DIVIDE ||
          node->as.chain.operators[i] == ALEA_OPERATOR_POWER)
        node->may_be_fraction = TRUE;
}

const AleaNode *
alea_node_new_function (AleaArena *arena, AleaSpan span, const AleaFunction *function,
                        const AleaNode *const *arguments)
{
  AleaNode *node =
      alea_node_new (arena, ALEA_NODE_FUNCTION, span, arguments, function->binary ? 2 : 1);

  node->as.function = function;
  describe_arithmetic (node);
  return node;
}

AleaNode *
alea_node_copy (AleaArena *arena, const AleaNode *node, const AleaNode *const *children,
                guint n_children)
{
  AleaNode *copy = alea_node_new (arena, node->kind, node->span, children, n_children);

  copy->text = node->text;
  copy->as = node->as;
  describe_arithmetic (copy);
  return copy;
}

AleaNode *
alea_node_list_to_node (const AleaNodeList *list, AleaArena *arena, AleaNodeKind kind,
                        AleaSpan span)
{
  return alea_node_new (arena, kind, span, list->nodes, list->length);
}

static AleaNode *
combine (const AleaNodeList *list, AleaArena *arena, AleaNodeKind kind)
{
  AleaSpan span = list->nodes[0]->span;

  /* Steps may be out of their written order. */
  for (guint i = 1; i < list->length; i++)
    span.end = MAX (span.end, list->nodes[i]->span.end);
  return alea_node_list_to_node (list, arena, kind, span);
}

const AleaNode *
alea_node_list_to_chain (const AleaNodeList *list, AleaArena *arena, gboolean truncates)
{
  AleaNode *chain;

  if (list->length == 1)
    return list->nodes[0];

  chain = combine (list, arena, ALEA_NODE_CHAIN);
  chain->as.chain.operators = list->operators;
  chain->as.chain.truncates = truncates;
  describe_arithmetic (chain);
  return chain;
}

const AleaNode *
alea_node_list_to_pool (const AleaNodeList *list, AleaArena *arena)
{
  return list->length == 1 ? list->nodes[0] : combine (list, arena, ALEA_NODE_POOL);
}

const AleaNode *
alea_node_new_binary (AleaArena *arena, const AleaNode *left, AleaOperator between,
                      const AleaNode *right, gboolean truncates)
{
  AleaNodeList operands = { 0 };

  alea_node_list_add_operand (&operands, arena, ALEA_OPERATOR_ADD, left);
  alea_node_list_add_operand (&operands, arena, between, right);
  return alea_node_list_to_chain (&operands, arena, truncates);
}

const AleaNode *
alea_node_skip_names (const AleaNode *node)
{
  while (node->kind == ALEA_NODE_NAME)
    node = node->children[0];
  return node;
}

gboolean
alea_node_is_sum (const AleaNode *node)
{
  return alea_node_get_precedence (node) == ALEA_PRECEDENCE_SUM;
}

gboolean
alea_node_contains (const AleaNode *node, AleaNodeKind kind)
{
  for (guint i = 0; i < node->n_children; i++)
    if (node->children[i] != NULL && alea_node_contains (node->children[i], kind))
      return TRUE;
  return node->kind == kind;
}

const AleaNode *
alea_node_replace (AleaArena *arena, const AleaNode *node, const AleaNode *part,
                   const AleaNode *replacement)
{
  if (node == part)
    return replacement;
  for (guint i = 0; node != NULL && i < node->n_children; i++)
    {
      const AleaNode *child = alea_node_replace (arena, node->children[i], part, replacement);
      g_autofree const AleaNode **children = NULL;

      if (child == node->children[i])
        continue;
      children = g_memdup2 (node->children, node->n_children * sizeof (const AleaNode *));
      children[i] = child;
      return alea_node_copy (arena, node, children, node->n_children);
    }
  return node;
}

const AleaNode *
alea_node_find_argument (const AleaNode *pool)
{
  for (guint i = 1; pool->kind == ALEA_NODE_POOL && i < pool->n_children; i++)
    {
      const AleaNode *node = pool->children[i];

      /* Backwards, since a limit is written before its test. */
      for (guint at = node->n_children; node->has_argument && node->kind != ALEA_NODE_ARGUMENT;)
        if (node->children[--at] != NULL && node->children[at]->has_argument)
          {
            node = node->children[at];
            at = node->n_children;
          }
      if (node->has_argument)
        return node;
    }
  return NULL;
}

const AleaNode *
alea_node_find_only_term (const AleaNode *node)
{
  const AleaNode *rolled = NULL;

  if (alea_node_is_term (node))
    return node;
  if (node->kind > ALEA_NODE_FUNCTION)
    return NULL;
  for (guint i = 0; i < node->n_children; i++)
    if (!node->children[i]->is_constant)
      {
        if (rolled != NULL)
          return NULL;
        rolled = node->children[i];
      }
  return rolled ? alea_node_find_only_term (rolled) : NULL;
}

gboolean
alea_step_is_die_by_die (const AleaNode *step)
{
  switch (step->kind)
    {
    case ALEA_STEP_EXPLODE:
    case ALEA_STEP_REROLL:
      return !alea_step_appends (step) || step->children[1] == NULL;
    case ALEA_STEP_CHOOSE:
      return step->as.choice != ALEA_CHOICE_ADD_ONE && !step->children[1] && !step->children[2];
    case ALEA_STEP_MATCH:
      return !step->as.counts;
    case ALEA_STEP_CLAMP:
    case ALEA_STEP_SCORE:
    case ALEA_STEP_MARK:
    case ALEA_STEP_SORT:
    case ALEA_STEP_VALUE:
    case ALEA_STEP_COUNT:
    case ALEA_STEP_FILTER:
    case ALEA_STEP_PAINT:
      return TRUE;
    default:
      return FALSE;
    }
}

const AleaNode *
alea_step_get_test (const AleaNode *step)
{
  const AleaNode *first = step->n_children > 0 ? step->children[0] : NULL;

  return first && first->kind == ALEA_NODE_TEST ? first : NULL;
}

AleaPrecedence
alea_node_get_precedence (const AleaNode *node)
{
  if (node->kind == ALEA_NODE_CHAIN)
    return alea_operator_get_precedence (node->as.chain.operators[1]);
  if (node->kind == ALEA_NODE_FUNCTION && node->as.function->is_infix)
    return node->as.function->precedence;
  if (node->kind == ALEA_NODE_NEGATE || (node->kind == ALEA_NODE_NUMBER && node->as.number < 0))
    return ALEA_PRECEDENCE_SIGN;
  return ALEA_PRECEDENCE_ATOM;
}
