/* Follows the evaluator's rules on which dice a value carries, without rolling any. */

#include "engine/odds/lower.h"

#include "engine/odds/reading.h"

#define NODE_WORK 200

typedef enum
{
  LIST_NONE,
  LIST_KNOWN,
  /* It depends on the roll. */
  LIST_UNKNOWN,
} ListState;

/* A list of dice: those of a source after some steps. */
typedef struct
{
  ListState state;
  guint id;
  guint source;
  const AleaNode *pool;
  const AleaNode *sum;
} List;

typedef struct
{
  const AleaNode *node;
  List list;
  /* It is that list, or may be, and not a number or a text made from it. */
  gboolean is_dice;
} Value;

typedef struct
{
  AleaScript *script;
  AleaArena *arena;
  AleaBudget *budget;
  GArray *instructions; /* of Value; those that `$n` can mean */
  const Value *running;
  List recalled;
  guint last_list_id;
  guint level;
  guint block_depth;
} Lowering;

static const List unknown_list = { .state = LIST_UNKNOWN };

static gboolean lower (Lowering *self, const AleaNode *node, Value *value);

void
alea_script_clear (AleaScript *script)
{
  alea_arena_clear (&script->arena);
  g_clear_pointer (&script->variables, g_array_unref);
  g_clear_pointer (&script->sources, g_array_unref);
  g_clear_pointer (&script->instructions, g_ptr_array_unref);
}

gboolean
alea_node_needs_lowering (const AleaNode *node)
{
  if (node->kind == ALEA_NODE_REFERENCE || node->kind == ALEA_NODE_RECALL ||
      node->kind == ALEA_STEP_GATHER || node->kind >= ALEA_STEP_IF)
    return TRUE;
  /* One roll decides these for every die. */
  if ((node->kind == ALEA_STEP_EXPLODE && node->children[1] && !node->children[1]->is_constant) ||
      (node->kind == ALEA_NODE_PICK && !node->children[0]->is_constant))
    return TRUE;

  for (guint i = 0; i < node->n_children; i++)
    if (node->children[i] != NULL && alea_node_needs_lowering (node->children[i]))
      return TRUE;
  return FALSE;
}

static guint
add_source (Lowering *self, gboolean is_dice)
{
  AleaScriptSource source = { self->script->sources->len, self->level, FALSE, is_dice };

  g_array_append_val (self->script->sources, source);
  return source.same_as;
}

static void
use_source (Lowering *self, guint index)
{
  AleaScriptSource *source = alea_script_source (self->script, index);

  source->is_pinned |= self->level > source->level;
}

static const AleaNode *
add_variable (Lowering *self, guint source, const AleaNode *definition)
{
  AleaVariable variable = { .definition = definition, .source = source };
  AleaNode *node = alea_node_new (self->arena, ALEA_NODE_REFERENCE, definition->span, NULL, 0);

  use_source (self, source);
  node->as.number = self->script->variables->len;
  g_array_append_val (self->script->variables, variable);
  return node;
}

static const AleaNode *
as_variable (Lowering *self, const AleaNode *node)
{
  if (node->is_constant || node->kind == ALEA_NODE_REFERENCE)
    return node;
  return add_variable (self, add_source (self, FALSE), node);
}

static const AleaNode *
add_step (Lowering *self, const AleaNode *operand, const AleaNode *step)
{
  return alea_node_new_with (self->arena, ALEA_NODE_POOL, step->span, operand, step);
}

/* Makes @value the dice of @pool, and what `@` means if it is the first list. */
static void
set_list (Lowering *self, Value *value, List list)
{
  if (list.state == LIST_KNOWN && list.sum == NULL)
    list.sum = add_variable (self, list.source, list.pool);
  if (self->recalled.state == LIST_NONE || (list.id != 0 && self->recalled.id == list.id))
    self->recalled = list;
  value->list = list;
  if (value->is_dice && list.state == LIST_KNOWN)
    value->node = list.sum;
}

static void
start_list (Lowering *self, Value *value, const AleaNode *pool)
{
  value->is_dice = TRUE;
  set_list (self, value, (List){ LIST_KNOWN, ++self->last_list_id, add_source (self, TRUE), pool });
}

static void
copy_list (Lowering *self, Value *value, List list)
{
  if (list.state == LIST_NONE)
    return;
  if (list.state == LIST_KNOWN)
    use_source (self, list.source);
  list.id = ++self->last_list_id;
  set_list (self, value, list);
}

/* A count, a cap, a block of a T or an argument: its dice are not what `@` means. */
static const AleaNode *
lower_size (Lowering *self, const AleaNode *node)
{
  List recalled = self->recalled;
  Value value;
  gboolean is_done = lower (self, node, &value);

  self->recalled = recalled;
  return is_done ? value.node : NULL;
}

/* The same node over lowered children, for whatever only reads numbers from them. */
static const AleaNode *
lower_parts (Lowering *self, const AleaNode *node)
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
          child->kind >= ALEA_NODE_TEST ? lower_parts (self, child) : lower_size (self, child);
      self->level -= is_block ? 1 : 0;
      if (children[i] == NULL)
        return NULL;
      if (child->kind < ALEA_NODE_TEST && !is_block)
        children[i] = as_variable (self, children[i]);
    }
  return alea_node_copy (self->arena, node, children, node->n_children);
}

static gboolean
lower_operands (Lowering *self, const AleaNode *node, Value *value)
{
  const AleaNode **children = alea_arena_new (self->arena, const AleaNode *, node->n_children);

  for (guint i = 0; i < node->n_children; i++)
    {
      Value operand;

      if (!lower (self, node->children[i], &operand))
        return FALSE;
      children[i] = operand.node;
      if (operand.list.state != LIST_NONE)
        value->list = operand.list;
    }
  value->node = alea_node_copy (self->arena, node, children, node->n_children);
  return TRUE;
}

static gboolean
lower_reference (Lowering *self, const AleaNode *node, Value *value)
{
  if (node->as.number < 1 || node->as.number > self->instructions->len)
    return FALSE;

  *value = g_array_index (self->instructions, Value, (guint)node->as.number - 1);
  if (value->node->kind == ALEA_NODE_REFERENCE)
    use_source (self,
                g_array_index (self->script->variables, AleaVariable, (guint)value->node->as.number)
                    .source);
  copy_list (self, value, value->list);
  return TRUE;
}

static gboolean
lower_value_list (Lowering *self, const AleaNode *node, Value *value)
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
lower_pick (Lowering *self, const AleaNode *node, Value *value)
{
  const AleaNode *pick = lower_parts (self, node);
  guint n_numbers = 0;

  for (guint i = 1; i < node->n_children; i++)
    n_numbers += node->children[i]->n_children;

  value->node = pick;
  if (pick != NULL && n_numbers == node->n_children - 1)
    start_list (self, value, pick);
  else if (n_numbers > 0)
    {
      value->is_dice = TRUE;
      set_list (self, value, unknown_list);
    }
  return pick != NULL;
}

static gboolean
lower_repeat (Lowering *self, const AleaNode *node, Value *value)
{
  const AleaNode *body = node->children[1];
  const AleaNode *count = lower_size (self, node->children[0]);
  List recalled = self->recalled;
  Value once;

  if (count == NULL || body->n_children > 1 || !node->as.sums)
    return FALSE;

  self->recalled = (List){ 0 };
  self->level++;
  self->block_depth++;
  if (!lower (self, body->children[0], &once))
    return FALSE;
  self->block_depth--;
  self->level--;
  self->recalled = recalled;

  value->node = alea_node_copy (
      self->arena, node,
      (const AleaNode *[]){ count, alea_node_copy (self->arena, body, &once.node, 1) }, 2);
  value->list = unknown_list;
  return TRUE;
}

static gboolean
lower_gather (Lowering *self, const AleaNode *step, Value *value)
{
  guint source = add_source (self, TRUE);
  AleaNodeList members = { 0 };

  for (guint i = 0; i <= self->instructions->len; i++)
    {
      const Value *member =
          i < self->instructions->len ? &g_array_index (self->instructions, Value, i) : value;
      AleaScriptSource *old;

      if (member->list.state == LIST_NONE)
        continue;
      /* A value that is not a list may be a text, which gives no dice. */
      if (member->list.state != LIST_KNOWN || !member->is_dice || self->block_depth > 0)
        return FALSE;
      old = alea_script_source (self->script, member->list.source);
      if (old->same_as != member->list.source)
        return FALSE;
      old->same_as = source;
      alea_node_list_add (&members, self->arena, member->list.pool);
    }

  if (step->as.merges)
    g_array_set_size (self->instructions, 0);
  set_list (self, value,
            (List){ LIST_KNOWN, value->list.id, source,
                    alea_node_list_to_node (&members, self->arena, ALEA_STEP_GATHER, step->span) });
  return TRUE;
}

/* How many dice of @list pass @test, which may be NULL; on their totals if @by_total. */
static const AleaNode *
count_dice (Lowering *self, const List *list, const AleaNode *test, gboolean by_total)
{
  const AleaNode *pool = list->pool;
  AleaNodeList clauses = { 0 };

  for (guint i = 0; test != NULL && i < test->n_children; i++)
    {
      AleaNode *clause =
          alea_node_copy (self->arena, test->children[i], test->children[i]->children, 2);

      if (by_total && clause->as.clause.subject == ALEA_SUBJECT_ROLL)
        clause->as.clause.subject = ALEA_SUBJECT_TOTAL;
      alea_node_list_add (&clauses, self->arena, clause);
    }
  if (test != NULL)
    pool = add_step (self, pool,
                     alea_node_new_with (self->arena, ALEA_STEP_FILTER, test->span,
                                         alea_node_list_to_node (&clauses, self->arena,
                                                                 ALEA_NODE_TEST, test->span)));
  return add_variable (
      self, list->source,
      add_step (self, pool, alea_node_new_with (self->arena, ALEA_STEP_COUNT, pool->span, NULL)));
}

static gboolean
holds_one_die (const List *list)
{
  const AleaNode *dice = list->pool;

  for (; dice->kind == ALEA_NODE_POOL; dice = dice->children[0])
    if (dice->children[1]->kind > ALEA_STEP_REROLL ||
        (dice->children[1]->kind == ALEA_STEP_EXPLODE &&
         !dice->children[1]->as.explode.onto_same_die))
      return FALSE;
  return dice->kind == ALEA_NODE_DICE && !dice->children[0] && dice->as.dice.count == 1;
}

/* Sets @may_be_dice if the block can leave a list. */
static const AleaNode *
lower_block (Lowering *self, const AleaNode *block, const Value *operand, gboolean repeats,
             gboolean *may_be_dice)
{
  const Value *outer = self->running;
  List recalled = self->recalled;
  Value running = *operand;
  gboolean is_done;
  Value value;

  running.node = alea_node_new (self->arena, ALEA_NODE_RUNNING, block->span, NULL, 0);
  if (repeats)
    running.list = unknown_list;
  self->running = &running;
  self->level += repeats ? 1 : 0;
  self->block_depth++;
  is_done = lower (self, block, &value);
  self->block_depth--;
  self->level -= repeats ? 1 : 0;
  self->running = outer;
  self->recalled = recalled;

  *may_be_dice |= is_done && value.is_dice;
  return is_done ? value.node : NULL;
}

static gboolean
lower_if (Lowering *self, const AleaNode *step, Value *value)
{
  AleaSubject subject = step->as.if_subject;
  gboolean reads_dice = subject != ALEA_SUBJECT_SUM && value->list.state != LIST_NONE;
  const AleaNode *children[ALEA_IF_DICE + 1] = { lower_parts (self, step->children[0]) };
  gboolean may_be_dice = value->is_dice;
  gboolean repeats;

  if (children[0] == NULL || (reads_dice && value->list.state != LIST_KNOWN))
    return FALSE;

  repeats = reads_dice && subject < ALEA_SUBJECT_ANY_DIE && !holds_one_die (&value->list);
  for (guint i = 1; i <= 2; i++)
    if (step->children[i] != NULL &&
        (children[i] = lower_block (self, step->children[i], value, repeats, &may_be_dice)) == NULL)
      return FALSE;
  if (reads_dice)
    {
      children[ALEA_IF_MATCHING] =
          count_dice (self, &value->list, children[0], subject == ALEA_SUBJECT_TOTAL);
      children[ALEA_IF_DICE] = count_dice (self, &value->list, NULL, FALSE);
    }

  if (value->is_dice || self->recalled.state == LIST_NONE)
    self->recalled = unknown_list;
  step = alea_node_copy (self->arena, step, children, reads_dice ? ALEA_IF_DICE + 1 : 3);
  *value = (Value){ add_step (self, value->node, step), unknown_list, may_be_dice };
  return TRUE;
}

static gboolean
lower_switch (Lowering *self, const AleaNode *step, Value *value)
{
  /* On a list it gives a text for each die in turn. A lone die with one roll is like a number. */
  if (value->is_dice && (value->list.state != LIST_KNOWN || !holds_one_die (&value->list) ||
                         value->list.pool->kind != ALEA_NODE_DICE))
    return FALSE;
  if ((step = lower_parts (self, step)) == NULL)
    return FALSE;

  if (self->recalled.state == LIST_NONE)
    self->recalled = unknown_list;
  value->node = add_step (self, value->node, step);
  value->is_dice = FALSE;
  return TRUE;
}

static gboolean
draws (const AleaNode *step)
{
  return step->kind <= ALEA_STEP_UNIQUE || step->kind == ALEA_STEP_DOUBLES ||
         step->kind == ALEA_STEP_REPLACE || step->kind == ALEA_STEP_TRANSFORM;
}

static gboolean
lower_step (Lowering *self, const AleaNode *step, Value *value)
{
  List list = value->list;

  if (step->kind >= ALEA_STEP_IF)
    return (step->kind == ALEA_STEP_IF ? lower_if : lower_switch) (self, step, value);
  if (alea_step_is_cosmetic (step))
    return value->is_dice && list.state == LIST_KNOWN;
  if (!value->is_dice || list.state != LIST_KNOWN ||
      (draws (step) && alea_script_source (self->script, list.source)->level < self->level))
    return FALSE;
  if (step->kind == ALEA_STEP_GATHER)
    return lower_gather (self, step, value);
  if (step->kind == ALEA_STEP_TALLY || step->kind == ALEA_STEP_PARTITION ||
      step->kind == ALEA_STEP_REPLACE || (step = lower_parts (self, step)) == NULL)
    return FALSE;

  list.pool = add_step (self, list.pool, step);
  list.sum = NULL;
  if (step->kind == ALEA_STEP_COUNT || step->kind == ALEA_STEP_SCORE ||
      step->kind == ALEA_STEP_FOLD)
    {
      value->node = add_variable (self, list.source, list.pool);
      value->is_dice = FALSE;
    }
  else
    set_list (self, value, list);
  return TRUE;
}

static gboolean
lower_pool (Lowering *self, const AleaNode *node, Value *value)
{
  if (!lower (self, node->children[0], value))
    return FALSE;
  for (guint i = 1; i < node->n_children; i++)
    if (!lower_step (self, node->children[i], value))
      return FALSE;
  return TRUE;
}

static gboolean
lower (Lowering *self, const AleaNode *node, Value *value)
{
  *value = (Value){ .node = node };
  if (!alea_budget_spend (self->budget, NODE_WORK))
    return FALSE;
  if (node->kind == ALEA_NODE_TEXT || (node->is_constant && !node->has_dice))
    return TRUE;
  if (alea_node_get_operand (node)->kind == ALEA_NODE_GROUP)
    {
      set_list (self, value, unknown_list);
      return !alea_node_needs_lowering (node);
    }

  switch (node->kind)
    {
    case ALEA_NODE_NAME:
      return lower (self, node->children[0], value);
    case ALEA_NODE_NEGATE:
    case ALEA_NODE_CHAIN:
    case ALEA_NODE_FUNCTION:
      return lower_operands (self, node, value);
    case ALEA_NODE_DICE:
      if ((node = lower_parts (self, node)) != NULL)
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
      return value->list.state == LIST_KNOWN;
    case ALEA_NODE_RUNNING:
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
  g_autoptr (GArray) instructions = g_array_new (FALSE, FALSE, sizeof (Value));
  Lowering self = { script, &script->arena, budget, instructions };

  script->variables = g_array_new (FALSE, FALSE, sizeof (AleaVariable));
  script->sources = g_array_new (FALSE, FALSE, sizeof (AleaScriptSource));
  script->instructions = g_ptr_array_new ();
  for (guint i = 0; i < n_instructions; i++)
    {
      Value value;

      self.recalled = (List){ 0 };
      if (!lower (&self, sequence->children[i], &value))
        return FALSE;
      value.node = as_variable (&self, value.node);
      g_array_append_val (instructions, value);
      g_ptr_array_add (script->instructions, (gpointer)value.node);
    }
  return TRUE;
}
