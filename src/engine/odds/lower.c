/* Follows the evaluator's rules on which dice a value carries, without rolling any. */

#include "engine/odds/lowering.h"

#define NODE_WORK 200

void
alea_script_clear (AleaScript *script)
{
  alea_arena_clear (&script->arena);
  g_clear_pointer (&script->variables, g_array_unref);
  g_clear_pointer (&script->sources, g_array_unref);
  g_clear_pointer (&script->instructions, g_ptr_array_unref);
}

gboolean
alea_step_asks_whole_list (const AleaNode *step)
{
  const AleaNode *test = step->kind == ALEA_STEP_COUNT ? step->children[0] : NULL;

  return test != NULL && test->n_children == 1 &&
         test->children[0]->as.clause.subject >= ALEA_SUBJECT_ANY_DIE;
}

gboolean
alea_node_needs_lowering (const AleaNode *node)
{
  if (alea_step_asks_whole_list (node) || node->kind == ALEA_NODE_REFERENCE ||
      node->kind == ALEA_NODE_RECALL || node->kind == ALEA_STEP_GATHER ||
      node->kind >= ALEA_STEP_IF)
    return TRUE;
  /* One roll decides these for every die. */
  if ((node->kind == ALEA_STEP_EXPLODE && !node->as.explode.appends && node->children[1] &&
       !node->children[1]->is_constant) ||
      (node->kind == ALEA_NODE_PICK && !node->children[0]->is_constant))
    return TRUE;

  for (guint i = 0; i < node->n_children; i++)
    if (node->children[i] != NULL && alea_node_needs_lowering (node->children[i]))
      return TRUE;
  return FALSE;
}

guint
alea_lowering_add_source (AleaLowering *self, gboolean is_dice)
{
  AleaScriptSource source = { self->script->sources->len, self->level, FALSE, is_dice };

  g_array_append_val (self->script->sources, source);
  return source.same_as;
}

static void
use_source (AleaLowering *self, guint index)
{
  AleaScriptSource *source = alea_script_source (self->script, index);

  source->is_pinned |= self->level > source->level;
}

const AleaNode *
alea_lowering_add_variable (AleaLowering *self, guint source, const AleaNode *definition)
{
  AleaVariable variable = { .definition = definition, .source = source };
  AleaNode *node = alea_node_new (self->arena, ALEA_NODE_REFERENCE, definition->span, NULL, 0);

  use_source (self, source);
  node->as.number = self->script->variables->len;
  g_array_append_val (self->script->variables, variable);
  return node;
}

static const AleaNode *
as_variable (AleaLowering *self, const AleaNode *node)
{
  if (node->is_constant || node->kind == ALEA_NODE_REFERENCE)
    return node;
  return alea_lowering_add_variable (self, alea_lowering_add_source (self, FALSE), node);
}

void
alea_lowering_set_list (AleaLowering *self, AleaLowered *value, AleaLoweredList list)
{
  if (list.state == ALEA_LIST_KNOWN && list.sum == NULL)
    list.sum = alea_lowering_add_variable (self, list.source, list.pool);
  if (self->recalled.state == ALEA_LIST_NONE || (list.id != 0 && self->recalled.id == list.id))
    self->recalled = list;
  value->list = list;
  if (value->is_dice && list.state == ALEA_LIST_KNOWN)
    value->node = list.sum;
}

static void
start_list (AleaLowering *self, AleaLowered *value, const AleaNode *pool)
{
  value->is_dice = TRUE;
  alea_lowering_set_list (self, value,
                          (AleaLoweredList){ ALEA_LIST_KNOWN, ++self->last_list_id,
                                             alea_lowering_add_source (self, TRUE), pool,
                                             .is_ordered = pool->kind == ALEA_NODE_VALUE_LIST });
}

static void
copy_list (AleaLowering *self, AleaLowered *value, AleaLoweredList list)
{
  if (list.state == ALEA_LIST_NONE)
    return;
  if (list.state == ALEA_LIST_KNOWN)
    use_source (self, list.source);
  list.id = ++self->last_list_id;
  alea_lowering_set_list (self, value, list);
}

/* A count, a cap, a block of a T or an argument: its dice are not what `@` means. */
static const AleaNode *
lower_size (AleaLowering *self, const AleaNode *node)
{
  AleaLoweredList recalled = self->recalled;
  AleaLowered value;
  gboolean is_done = alea_lower (self, node, &value);

  self->recalled = recalled;
  return is_done ? value.node : NULL;
}

const AleaNode *
alea_lower_parts (AleaLowering *self, const AleaNode *node)
{
  const AleaNode **children = alea_arena_new (self->arena, const AleaNode *, node->n_children + 1);

  for (guint i = 0; i < node->n_children; i++)
    {
      const AleaNode *child = node->children[i];
      gboolean is_block = node->kind == ALEA_NODE_CASE && i == 1;

      if (child == NULL)
        continue;
      self->level += is_block ? 1 : 0;
      children[i] =
          child->kind >= ALEA_NODE_TEST ? alea_lower_parts (self, child) : lower_size (self, child);
      self->level -= is_block ? 1 : 0;
      if (children[i] == NULL)
        return NULL;
      if (child->kind < ALEA_NODE_TEST && !is_block)
        children[i] = as_variable (self, children[i]);
    }
  return alea_node_copy (self->arena, node, children, node->n_children);
}

static gboolean
lower_operands (AleaLowering *self, const AleaNode *node, AleaLowered *value)
{
  const AleaNode **children = alea_arena_new (self->arena, const AleaNode *, node->n_children);

  for (guint i = 0; i < node->n_children; i++)
    {
      AleaLowered operand;

      if (!alea_lower (self, node->children[i], &operand))
        return FALSE;
      children[i] = operand.node;
      if (operand.list.state != ALEA_LIST_NONE)
        value->list = operand.list;
    }
  value->node = alea_node_copy (self->arena, node, children, node->n_children);
  return TRUE;
}

static gboolean
lower_reference (AleaLowering *self, const AleaNode *node, AleaLowered *value)
{
  if (node->as.number < 1 || node->as.number > self->instructions->len)
    return FALSE;

  *value = g_array_index (self->instructions, AleaLowered, (guint)node->as.number - 1);
  if (value->node->kind == ALEA_NODE_REFERENCE)
    use_source (self,
                g_array_index (self->script->variables, AleaVariable, (guint)value->node->as.number)
                    .source);
  copy_list (self, value, value->list);
  return TRUE;
}

static gboolean
lower_value_list (AleaLowering *self, const AleaNode *node, AleaLowered *value)
{
  AleaNodeList items = { 0 };

  for (guint i = 0; i < node->n_children; i++)
    {
      const AleaNode *item = node->children[i];

      if (item->kind == ALEA_NODE_REFERENCE && item->as.number == self->instructions->len + 1)
        continue;
      if ((item = lower_size (self, item)) == NULL)
        return FALSE;
      alea_node_list_add (&items, self->arena, as_variable (self, item));
    }
  start_list (self, value,
              alea_node_list_to_node (&items, self->arena, ALEA_NODE_VALUE_LIST, node->span));
  return TRUE;
}

static gboolean
lower_pick (AleaLowering *self, const AleaNode *node, AleaLowered *value)
{
  const AleaNode *pick = alea_lower_parts (self, node);
  guint n_numbers = 0;

  for (guint i = 1; i < node->n_children; i++)
    n_numbers += node->children[i]->n_children;

  value->node = pick;
  if (pick != NULL && n_numbers == node->n_children - 1)
    start_list (self, value, pick);
  else if (n_numbers > 0)
    {
      value->is_dice = TRUE;
      alea_lowering_set_list (self, value, ALEA_UNKNOWN_LIST);
    }
  return pick != NULL;
}

static gboolean
lower_repeat (AleaLowering *self, const AleaNode *node, AleaLowered *value)
{
  const AleaNode *body = node->children[1];
  const AleaNode *count = lower_size (self, node->children[0]);
  AleaLoweredList recalled = self->recalled;
  AleaLowered once;

  if (count == NULL || body->n_children > 1 || !node->as.sums)
    return FALSE;

  self->recalled = (AleaLoweredList){ 0 };
  self->level++;
  self->block_depth++;
  if (!alea_lower (self, body->children[0], &once))
    return FALSE;
  self->block_depth--;
  self->level--;
  self->recalled = recalled;

  value->node = alea_node_copy (
      self->arena, node,
      (const AleaNode *[]){ count, alea_node_copy (self->arena, body, &once.node, 1) }, 2);
  value->list = ALEA_UNKNOWN_LIST;
  return TRUE;
}

static gboolean
lower_pool (AleaLowering *self, const AleaNode *node, AleaLowered *value)
{
  if (!alea_lower (self, node->children[0], value))
    return FALSE;
  for (guint i = 1; i < node->n_children; i++)
    if (!alea_lower_step (self, node->children[i], value))
      return FALSE;
  return TRUE;
}

gboolean
alea_lower (AleaLowering *self, const AleaNode *node, AleaLowered *value)
{
  *value = (AleaLowered){ .node = node };
  if (!alea_budget_spend (self->budget, NODE_WORK))
    return FALSE;
  if (node->kind == ALEA_NODE_TEXT || node->kind == ALEA_NODE_NUMBER)
    return TRUE;
  if (alea_node_get_operand (node)->kind == ALEA_NODE_GROUP)
    {
      alea_lowering_set_list (self, value, ALEA_UNKNOWN_LIST);
      return !alea_node_needs_lowering (node);
    }

  switch (node->kind)
    {
    case ALEA_NODE_NAME:
      return alea_lower (self, node->children[0], value);
    case ALEA_NODE_NEGATE:
    case ALEA_NODE_CHAIN:
    case ALEA_NODE_FUNCTION:
      return lower_operands (self, node, value);
    case ALEA_NODE_DICE:
      if ((node = alea_lower_parts (self, node)) != NULL)
        start_list (self, value, node);
      return node != NULL;
    case ALEA_NODE_VALUE_LIST:
      return lower_value_list (self, node, value);
    case ALEA_NODE_PICK:
      return lower_pick (self, node, value);
    case ALEA_NODE_POOL:
      return lower_pool (self, node, value);
    case ALEA_NODE_REFERENCE:
      return lower_reference (self, node, value);
    case ALEA_NODE_RECALL:
      value->is_dice = TRUE;
      copy_list (self, value, self->recalled);
      return value->list.state == ALEA_LIST_KNOWN;
    case ALEA_NODE_RUNNING:
      g_assert (self->running != NULL);
      *value = *self->running;
      return TRUE;
    case ALEA_NODE_REPEAT:
      return lower_repeat (self, node, value);
    default:
      return FALSE;
    }
}

gboolean
alea_script_lower (AleaScript *script, AleaBudget *budget, const AleaNode *sequence,
                   guint n_instructions)
{
  g_autoptr (GArray) instructions = g_array_new (FALSE, FALSE, sizeof (AleaLowered));
  AleaLowering self = { script, &script->arena, budget, instructions };

  script->variables = g_array_new (FALSE, FALSE, sizeof (AleaVariable));
  script->sources = g_array_new (FALSE, FALSE, sizeof (AleaScriptSource));
  script->instructions = g_ptr_array_new ();
  for (guint i = 0; i < n_instructions; i++)
    {
      AleaLowered value;

      self.recalled = (AleaLoweredList){ 0 };
      if (!alea_lower (&self, sequence->children[i], &value))
        return FALSE;
      value.node = as_variable (&self, value.node);
      g_array_append_val (instructions, value);
      g_ptr_array_add (script->instructions, (gpointer)value.node);
    }
  return TRUE;
}
