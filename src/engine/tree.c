#include "engine/tree.h"

#include "engine/bounds.h"
#include "engine/number.h"

typedef enum
{
  VARIES = 1 << 0,
  HAS_DICE = 1 << 1,
  HAS_GROUP = 1 << 2,
  MAY_BE_FRACTION = 1 << 3,
} Traits;

/* What a node is whatever its children are. */
static const guint8 own_traits[ALEA_STEP_SWITCH + 1] = {
  [ALEA_NODE_DICE] = VARIES | HAS_DICE,
  [ALEA_NODE_VALUE_LIST] = VARIES | HAS_DICE,
  [ALEA_NODE_PICK] = VARIES | HAS_DICE,
  [ALEA_NODE_RECALL] = VARIES | HAS_DICE,
  [ALEA_NODE_REFERENCE] = VARIES | MAY_BE_FRACTION,
  [ALEA_NODE_RUNNING] = VARIES | MAY_BE_FRACTION,
  [ALEA_STEP_CLAMP] = VARIES | MAY_BE_FRACTION,
  [ALEA_NODE_TEXT] = VARIES,
  [ALEA_NODE_REPEAT] = VARIES,
  [ALEA_STEP_SWITCH] = VARIES,
  [ALEA_NODE_GROUP] = HAS_GROUP,
};

static inline AleaNode *
make_node (AleaArena *arena, AleaNodeKind kind, AleaSpan span, const AleaNode *const *children,
           guint n_children)
{
  AleaNode *node = alea_arena_take (arena, sizeof (AleaNode) + n_children * sizeof (AleaNode *));
  const AleaNode **copies = (const AleaNode **)(node + 1);
  guint traits = own_traits[kind];
  guint64 weight = 1;
  guint depth = 0;

  for (guint i = 0; i < n_children; i++)
    {
      const AleaNode *child = copies[i] = children[i];

      if (child == NULL)
        continue;
      weight += child->weight;
      depth = MAX (depth, child->depth);
      traits |= (child->is_constant ? 0U : VARIES) | (child->has_dice ? HAS_DICE : 0U) |
                (child->has_group ? HAS_GROUP : 0U) |
                (child->may_be_fraction ? MAY_BE_FRACTION : 0U);
    }

  *node = (AleaNode){ .kind = kind,
                      .span = span,
                      .weight = (guint)MIN (weight, ALEA_MAX_TREE_WEIGHT + 1),
                      .depth = (guint16)MIN (depth + 1, ALEA_MAX_TREE_DEPTH + 1),
                      .is_constant = !(traits & VARIES),
                      .has_dice = !!(traits & HAS_DICE),
                      .has_group = !!(traits & HAS_GROUP),
                      .may_be_fraction = !!(traits & MAY_BE_FRACTION),
                      .n_children = n_children,
                      .children = copies };
  return node;
}

AleaNode *
alea_node_new (AleaArena *arena, AleaNodeKind kind, AleaSpan span, const AleaNode *const *children,
               guint n_children)
{
  return make_node (arena, kind, span, children, n_children);
}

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
alea_node_new_number (AleaArena *arena, AleaSpan span, double number)
{
  AleaNode *node = make_node (arena, ALEA_NODE_NUMBER, span, NULL, 0);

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
  AleaNode *clause =
      make_node (arena, ALEA_NODE_CLAUSE, span, (const AleaNode *[]){ operand, NULL }, 2);

  clause->as.clause.compare = compare;
  return make_node (arena, ALEA_NODE_TEST, span, (const AleaNode *[]){ clause }, 1);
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
  if (node->kind == ALEA_NODE_NEGATE || (node->kind == ALEA_NODE_NUMBER && node->as.number < 0))
    return ALEA_PRECEDENCE_SIGN;
  return ALEA_PRECEDENCE_ATOM;
}
