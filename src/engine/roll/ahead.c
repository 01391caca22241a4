/* What is rolled before the place where it stands: inline rolls, and the numbers of steps. */

#include "engine/macro.h"
#include "engine/roll/evaluator.h"

/* The cost of copying one node of a pool. */
#define COPY_WORK 20

/* Its dice and terms wait here, so that the result has them in the order of the formula. */
typedef struct
{
  double number;
  GArray *dice;
  GArray *terms;
  guint first_term;
} InlineRoll;

static void
inline_roll_free (gpointer data)
{
  InlineRoll *roll = data;

  g_array_unref (roll->dice);
  g_array_unref (roll->terms);
  g_free (roll);
}

static void
list_inline_nodes (const AleaNode *node, GPtrArray *nodes)
{
  for (guint i = 0; i < node->n_children; i++)
    if (node->children[i] != NULL && node->children[i]->has_inline)
      list_inline_nodes (node->children[i], nodes);
  if (node->kind == ALEA_NODE_INLINE)
    g_ptr_array_add (nodes, (gpointer)node);
}

static int
compare_slots (gconstpointer a, gconstpointer b)
{
  return (int)(*(const AleaNode *const *)a)->as.inline_roll.slot -
         (int)(*(const AleaNode *const *)b)->as.inline_roll.slot;
}

static gboolean
goes_first (const AleaNode *instruction)
{
  return instruction->kind == ALEA_NODE_INLINE && instruction->as.inline_roll.goes_first;
}

static gboolean
roll_inline (AleaEvaluator *self, const AleaNode *node)
{
  AleaArray *terms = self->result->terms;
  guint first_die = alea_evaluator_top (self);
  guint first_term = terms->len;
  InlineRoll *roll;
  AleaValue value;

  if (!alea_evaluate (self, node->children[0], &value))
    return FALSE;
  if (self->slots != NULL && node->as.inline_roll.slot < self->result->formula->macro->n_slots)
    self->slots[node->as.inline_roll.slot] = value.number;

  roll = g_new (InlineRoll, 1);
  *roll = (InlineRoll){ value.number, alea_evaluator_pop (self, first_die),
                        g_array_new (FALSE, FALSE, sizeof (AleaTerm)), first_term };
  g_array_append_vals (roll->terms, alea_result_term (self->result, first_term),
                       terms->len - first_term);
  terms->len = first_term;
  g_hash_table_insert (self->inline_rolls, (gpointer)node, roll);
  return TRUE;
}

gboolean
alea_roll_ahead (AleaEvaluator *self, const AleaNode *sequence, guint instruction)
{
  g_autoptr (GPtrArray) nodes = NULL;

  if (instruction > 0 && goes_first (sequence->children[instruction]))
    return TRUE;

  nodes = g_ptr_array_new ();
  do
    list_inline_nodes (sequence->children[instruction++], nodes);
  while (instruction < sequence->n_children && goes_first (sequence->children[instruction]));
  g_ptr_array_sort (nodes, compare_slots);

  if (self->inline_rolls == NULL)
    self->inline_rolls = g_hash_table_new_full (NULL, NULL, NULL, inline_roll_free);
  for (guint i = 0; i < nodes->len; i++)
    if (!g_hash_table_contains (self->inline_rolls, nodes->pdata[i]) &&
        !roll_inline (self, nodes->pdata[i]))
      return FALSE;
  return TRUE;
}

gboolean
alea_evaluate_inline (AleaEvaluator *self, const AleaNode *node, AleaValue *value)
{
  InlineRoll *roll = self->inline_rolls ? g_hash_table_lookup (self->inline_rolls, node) : NULL;
  guint first_term = self->result->terms->len;
  gboolean is_done;

  /* A rewrite may use a node twice, and then each use is a roll of its own. */
  if (roll == NULL)
    return alea_evaluate (self, node->children[0], value);

  for (guint i = 0; i < roll->terms->len; i++)
    alea_result_add_term (self->result, g_array_index (roll->terms, AleaTerm, i));
  for (guint i = 0; i < roll->dice->len; i++)
    g_array_index (roll->dice, AleaDie, i).term += first_term - roll->first_term;
  *value = alea_value_from_number (roll->number);
  is_done = alea_evaluator_push (self, (const AleaDie *)(gpointer)roll->dice->data, roll->dice->len,
                                 node->span);
  g_hash_table_remove (self->inline_rolls, node);
  return is_done;
}

gboolean
alea_evaluate_arguments (AleaEvaluator *self, const AleaNode **pool)
{
  AleaArena *arena = &self->result->arena;

  for (const AleaNode *argument; (argument = alea_node_find_argument (*pool)) != NULL;)
    {
      double number;

      if (!alea_evaluator_spend (self, (guint64)(*pool)->weight * COPY_WORK, argument->span) ||
          !alea_evaluate_size (self, argument, &number))
        return FALSE;
      *pool = alea_node_replace (arena, *pool, argument,
                                 alea_node_new_number (arena, argument->span, number));
    }
  return TRUE;
}
