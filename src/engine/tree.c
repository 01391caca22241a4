#include "engine/tree.h"

#include "engine/bounds.h"
#include "engine/number.h"

static void
describe_kind (AleaNode *node)
{
  switch (node->kind)
    {
    case ALEA_NODE_DICE:
    case ALEA_NODE_VALUE_LIST:
    case ALEA_NODE_PICK:
    case ALEA_NODE_RECALL:
      node->has_dice = TRUE;
      break;
    case ALEA_NODE_REFERENCE:
    case ALEA_NODE_RUNNING:
    case ALEA_STEP_CLAMP:
      node->may_be_fraction = TRUE;
      break;
    case ALEA_NODE_TEXT:
    case ALEA_NODE_REPEAT:
    case ALEA_STEP_SWITCH:
      break;
    default:
      node->has_group = node->kind == ALEA_NODE_GROUP;
      node->is_constant = TRUE;
    }
}

AleaNode *
alea_node_new (AleaArena *arena, AleaNodeKind kind, AleaSpan span, const AleaNode *const *children,
               guint n_children)
{
  AleaNode *node = alea_arena_new (arena, AleaNode, 1);
  const AleaNode **copies = alea_arena_new (arena, const AleaNode *, n_children);

  *node = (AleaNode){ .kind = kind,
                      .span = span,
                      .weight = 1,
                      .depth = 1,
                      .n_children = n_children,
                      .children = copies };
  describe_kind (node);

  for (guint i = 0; i < n_children; i++)
    {
      const AleaNode *child = copies[i] = children[i];

      if (child == NULL)
        continue;
      node->weight = MIN (node->weight + child->weight, ALEA_MAX_TREE_WEIGHT + 1);
      node->depth = (guint16)CLAMP (child->depth + 1, node->depth, ALEA_MAX_TREE_DEPTH + 1);
      node->is_constant &= child->is_constant;
      node->has_dice |= child->has_dice;
      node->has_group |= child->has_group;
      node->may_be_fraction |= child->may_be_fraction;
    }
  return node;
}

/* The part of may_be_fraction that depends on `as`. */
static void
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
alea_node_new_number (AleaArena *arena, AleaSpan span, double number)
{
  AleaNode *node = alea_node_new (arena, ALEA_NODE_NUMBER, span, NULL, 0);

  node->as.number = number;
  describe_arithmetic (node);
  return node;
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

const AleaNode *
alea_node_new_test (AleaArena *arena, AleaSpan span, AleaCompare compare, const AleaNode *operand)
{
  AleaNode *clause = alea_node_new_with (arena, ALEA_NODE_CLAUSE, span, operand, NULL);

  clause->as.clause.compare = compare;
  return alea_node_new_with (arena, ALEA_NODE_TEST, span, clause);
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

void
alea_node_list_add (AleaNodeList *list, AleaArena *arena, const AleaNode *node)
{
  list->nodes = alea_arena_grow (arena, list->nodes, list->length, sizeof (const AleaNode *));
  list->nodes[list->length++] = node;
}

void
alea_node_list_add_operand (AleaNodeList *list, AleaArena *arena, AleaOperator before,
                            const AleaNode *node)
{
  list->operators = alea_arena_grow (arena, list->operators, list->length, sizeof before);
  list->operators[list->length] = before;
  alea_node_list_add (list, arena, node);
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

const AleaNode *
alea_node_get_operand (const AleaNode *node)
{
  return node->kind == ALEA_NODE_POOL ? node->children[0] : node;
}

gboolean
alea_node_is_term (const AleaNode *node)
{
  return alea_node_get_operand (node)->kind == ALEA_NODE_DICE;
}

gboolean
alea_node_is_sum (const AleaNode *node)
{
  return alea_node_get_precedence (node) == ALEA_PRECEDENCE_SUM;
}

const AleaNode *
alea_node_find_step (const AleaNode *node, AleaNodeKind kind)
{
  for (guint i = 1; node->kind == ALEA_NODE_POOL && i < node->n_children; i++)
    if (node->children[i]->kind == kind)
      return node->children[i];
  return NULL;
}

const AleaNode *
alea_step_get_test (const AleaNode *step)
{
  const AleaNode *first = step->n_children > 0 ? step->children[0] : NULL;

  return first && first->kind == ALEA_NODE_TEST ? first : NULL;
}

AleaPrecedence
alea_operator_get_precedence (AleaOperator operation)
{
  if (operation == ALEA_OPERATOR_ADD || operation == ALEA_OPERATOR_SUBTRACT)
    return ALEA_PRECEDENCE_SUM;
  return operation == ALEA_OPERATOR_POWER ? ALEA_PRECEDENCE_POWER : ALEA_PRECEDENCE_PRODUCT;
}

AleaPrecedence
alea_node_get_precedence (const AleaNode *node)
{
  if (node->kind == ALEA_NODE_CHAIN)
    return alea_operator_get_precedence (node->as.chain.operators[1]);
  if (node->kind == ALEA_NODE_NEGATE || (node->kind == ALEA_NODE_NUMBER && node->as.number < 0))
    return ALEA_PRECEDENCE_SIGN;
  return ALEA_PRECEDENCE_ATOM;
}
