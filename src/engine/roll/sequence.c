#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/bounds.h"
#include "engine/number.h"
#include "engine/roll/arithmetic.h"
#include "engine/roll/check.h"
#include "engine/roll/evaluator.h"

/* The cost of running one instruction, and of looking up one die's identity. */
#define INSTRUCTION_WORK 60
#define IDENTITY_WORK 20

static gboolean
add_row (AleaEvaluator *self, const AleaNode *node, const AleaInstruction *instruction,
         guint first_term)
{
  const AleaValue *value = &instruction->value;
  gboolean is_text = value->kind == ALEA_VALUE_TEXT;
  double total = is_text ? (double)NAN : value->number + 0.0;

  if (self->result->rows->len == ALEA_MAX_RESULTS)
    return alea_fail (self->error, ALEA_ERROR_LIMIT, node->span,
                      _ ("This roll gives more than %d results"), ALEA_MAX_RESULTS);

  if (self->conventions->rounds_totals && !alea_is_whole (total))
    total = alea_round_total (total);
  else if (self->conventions->cuts_totals)
    total = trunc (total) + 0.0;
  *alea_array_add (self->result->rows, AleaRow, 1) = (AleaRow){
    .total = total,
    .text = is_text ? value->text : NULL,
    .first_die = instruction->first_die,
    .n_dice = instruction->end_die - instruction->first_die,
    .node = node,
    .first_term = first_term,
    .tested = value->number,
  };
  return TRUE;
}

static gboolean
run_instruction (AleaEvaluator *self, const AleaNode *node)
{
  AleaInstruction instruction = { .first_die = alea_evaluator_top (self),
                                  .first_row = self->result->rows->len };
  gboolean gives_rows = node->kind == ALEA_NODE_REPEAT && !node->as.sums;
  guint first_term = self->result->terms->len;

  self->recalled.list_id = 0;
  if (!alea_evaluator_spend (self, INSTRUCTION_WORK, node->span))
    return FALSE;
  if (!(gives_rows ? alea_evaluate_repeat (self, node, TRUE, &instruction.value)
                   : alea_evaluate (self, node, &instruction.value)))
    return FALSE;

  instruction.end_die = alea_evaluator_top (self);
  if (!gives_rows)
    {
      /* A merge may have removed earlier rows meanwhile. */
      instruction.first_row = self->result->rows->len;
      if (!add_row (self, node, &instruction, first_term))
        return FALSE;
    }

  if (self->frame->instructions != NULL)
    g_array_append_val (self->frame->instructions, instruction);
  return TRUE;
}

gboolean
alea_evaluate_sequence (AleaEvaluator *self, const AleaNode *node, GString *text)
{
  g_autoptr (GArray) instructions = NULL;
  AleaFrame frame = { .first_row = self->result->rows->len };
  AleaFrame *outer = self->frame;
  AleaRecalled recalled = self->recalled;
  gboolean done = TRUE;

  if (text != NULL || node->n_children > 1)
    frame.instructions = instructions = g_array_new (FALSE, FALSE, sizeof (AleaInstruction));
  frame.visible = outer != NULL && node->n_children == 1 ? outer->visible : &frame;

  self->frame = &frame;
  for (guint i = 0; done && i < node->n_children; i++)
    done = (!node->has_inline || alea_roll_ahead (self, node, i)) &&
           run_instruction (self, node->children[i]);
  if (outer == NULL)
    g_clear_pointer (&self->inline_rolls, g_hash_table_unref);
  done = done && (text == NULL || alea_evaluator_write_text (self, node->span, text));

  self->frame = outer;
  self->recalled = recalled;
  return done;
}

gboolean
alea_evaluate_repeat (AleaEvaluator *self, const AleaNode *node, gboolean keeps_rows,
                      AleaValue *value)
{
  gboolean writes_text = !node->as.sums && self->conventions->has_final_text;
  g_autoptr (GString) text = writes_text ? g_string_new (NULL) : NULL;
  AleaArray *rows = self->result->rows;
  guint first_row = rows->len;
  guint first_die = alea_evaluator_top (self);
  double count;

  *value = alea_value_from_number (0);
  if (!alea_evaluate_argument (self, node->children[0], &count) ||
      !alea_check_repeats (self->conventions, count, node->children[0]->span, self->error))
    return FALSE;

  for (guint n = 0; n < count; n++)
    {
      if (writes_text && n > 0)
        g_string_append_c (text, '\n');
      if (!alea_evaluate_sequence (self, node->children[1], text))
        return FALSE;
      if (keeps_rows)
        continue;

      for (guint r = first_row; r < rows->len; r++)
        value->number += alea_result_row (self->result, r)->tested;
      if (node->as.sums && isnan (value->number))
        return alea_fail (self->error, ALEA_ERROR_SYNTAX, node->span,
                          _ ("Texts cannot be added up; leave out the +"));
      rows->len = first_row;
    }

  if (alea_evaluator_top (self) > first_die)
    {
      value->list_id = ++self->last_list_id;
      value->first = first_die;
      value->end = alea_evaluator_top (self);
    }
  value->is_literal = writes_text;
  return writes_text ? alea_evaluator_set_text (self, value, text, node->span)
                     : alea_check_finite (value->number, node->span, self->error);
}

const AleaInstruction *
alea_evaluator_get_instruction (AleaEvaluator *self, const AleaNode *reference)
{
  const GArray *instructions = self->frame->visible->instructions;

  if (!alea_check_reference (reference, instructions ? instructions->len : 0, self->error) ||
      instructions == NULL)
    return NULL;
  return &g_array_index (instructions, AleaInstruction, (guint)reference->as.number - 1);
}

/* Pushes the dice that count in [first, end), but for those in @seen, which may be NULL. */
static gboolean
copy_survivors (AleaEvaluator *self, guint first, guint end, GHashTable *seen, AleaSpan span)
{
  self->has_stray_dice = TRUE;
  for (guint i = first; i < end; i++)
    {
      AleaDie die = *alea_evaluator_die (self, i);

      die.marks &= ~(guint)ALEA_MARK_SUCCESS;
      if (!alea_die_counts (&die) ||
          (seen != NULL && !g_hash_table_add (seen, GUINT_TO_POINTER (die.identity))))
        continue;
      if (!alea_evaluator_push (self, &die, 1, span))
        return FALSE;
    }
  return alea_evaluator_spend (self, (guint64)(end - first) * (seen ? IDENTITY_WORK : 1), span);
}

gboolean
alea_evaluate_reference (AleaEvaluator *self, const AleaNode *node, AleaValue *value)
{
  const AleaInstruction *instruction = alea_evaluator_get_instruction (self, node);
  g_autoptr (GHashTable) seen = NULL;
  AleaValue list;
  guint first;

  if (instruction == NULL)
    return FALSE;

  *value = instruction->value;
  if (value->list_id == 0)
    return TRUE;

  /* A number brings along all its dice for display; once each, lest `$1+$1;$2+$2…` double them. */
  if (value->kind != ALEA_VALUE_DICE && value->first > instruction->first_die)
    {
      seen = g_hash_table_new (NULL, NULL);
      if (!copy_survivors (self, instruction->first_die, value->first, seen, node->span))
        return FALSE;
    }

  first = alea_evaluator_top (self);
  if (!copy_survivors (self, value->first, value->end, NULL, node->span) ||
      !alea_evaluator_make_list (self, first, node->span, &list))
    return FALSE;
  alea_value_take_list (value, &list);
  return TRUE;
}

gboolean
alea_evaluate_recall (AleaEvaluator *self, const AleaNode *node, AleaValue *value)
{
  guint first = alea_evaluator_top (self);

  if (self->recalled.list_id == 0)
    return alea_fail (self->error, ALEA_ERROR_REFERENCE, node->span,
                      _ ("There are no dice before this @ to look at again"));
  return copy_survivors (self, self->recalled.first, self->recalled.end, NULL, node->span) &&
         alea_evaluator_make_list (self, first, node->span, value);
}

gboolean
alea_step_gather (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  g_autoptr (GArray) own = alea_evaluator_pop (self, value->first);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GArray *earlier = self->frame->instructions;

  for (guint i = 0; earlier != NULL && i < earlier->len; i++)
    {
      const AleaValue *other = &g_array_index (earlier, AleaInstruction, i).value;

      if (other->kind != ALEA_VALUE_TEXT &&
          !copy_survivors (self, other->first, other->end, seen, step->span))
        return FALSE;
    }

  for (guint i = 0; i < own->len; i++)
    {
      const AleaDie *die = &g_array_index (own, AleaDie, i);

      if (g_hash_table_add (seen, GUINT_TO_POINTER (die->identity)) &&
          !alea_evaluator_push (self, die, 1, step->span))
        return FALSE;
    }

  if (step->as.merges && earlier != NULL)
    {
      self->has_stray_dice = TRUE;
      g_array_set_size (earlier, 0);
      self->result->rows->len = self->frame->first_row;
    }
  return alea_evaluator_spend (self, (guint64)own->len * IDENTITY_WORK, step->span);
}
