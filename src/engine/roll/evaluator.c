#include "engine/roll/evaluator.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/bounds.h"
#include "engine/macro.h"
#include "engine/roll/arithmetic.h"
#include "engine/roll/constant.h"

/* The cost of one node, next to that of looking at one die. */
#define NODE_WORK 8

void
alea_evaluator_refuse_work (AleaEvaluator *self, AleaSpan span)
{
  alea_set_error (self->error, ALEA_ERROR_LIMIT, span,
                  _ ("This roll takes too many steps to work out"));
}

gboolean
alea_evaluator_check_text (AleaEvaluator *self, const GString *text, AleaSpan span)
{
  if (self->text_bytes + text->len > ALEA_MAX_OUTPUT_BYTES)
    return alea_fail (self->error, ALEA_ERROR_LIMIT, span,
                      _ ("This roll makes more than %d MB of text"),
                      ALEA_MAX_OUTPUT_BYTES / 1000000);
  return TRUE;
}

gboolean
alea_evaluator_set_text (AleaEvaluator *self, AleaValue *value, const GString *text, AleaSpan span)
{
  if (!alea_evaluator_check_text (self, text, span))
    return FALSE;

  self->text_bytes += text->len;
  value->kind = ALEA_VALUE_TEXT;
  value->text = alea_arena_strdup (&self->result->arena, text->str);
  value->number = (double)NAN;
  return TRUE;
}

static gboolean
require_number (AleaEvaluator *self, const AleaValue *value, AleaSpan span)
{
  if (value->kind == ALEA_VALUE_TEXT)
    return alea_fail (self->error, ALEA_ERROR_SYNTAX, span,
                      _ ("A number is needed here, but this is a text"));
  return TRUE;
}

gboolean
alea_evaluate_size (AleaEvaluator *self, const AleaNode *node, double *number)
{
  AleaRecalled recalled = self->recalled;
  guint first = alea_evaluator_top (self);
  AleaValue value;

  if (!alea_evaluate (self, node, &value) || !require_number (self, &value, node->span))
    return FALSE;

  for (guint i = first; i < alea_evaluator_top (self); i++)
    alea_evaluator_die (self, i)->marks |= ALEA_MARK_SIZING;
  self->recalled = recalled;
  *number = value.number;
  return TRUE;
}

gboolean
alea_evaluate_argument (AleaEvaluator *self, const AleaNode *node, double *number)
{
  const AleaInstruction *instruction;

  if (node->kind == ALEA_NODE_NUMBER)
    {
      *number = node->as.number;
      return TRUE;
    }

  instruction = alea_evaluator_get_instruction (self, node);
  if (instruction == NULL || !require_number (self, &instruction->value, node->span))
    return FALSE;
  *number = round (instruction->value.number);
  return TRUE;
}

static gboolean
evaluate_operand (gpointer self, const AleaNode *operand, double *number)
{
  return alea_evaluate_argument (self, operand, number);
}

gboolean
alea_evaluate_test (AleaEvaluator *self, const AleaNode *node, AleaTest *test)
{
  return alea_evaluator_spend (self, (guint64)node->weight * NODE_WORK, node->span) &&
         alea_test_init (test, node, evaluate_operand, self);
}

gboolean
alea_evaluate_test_on (AleaEvaluator *self, const AleaNode *node, const AleaValue *list,
                       AleaTry try, AleaTest *test)
{
  const AleaResult *result = self->result;
  guint64 n_rolls = list->end - list->first;

  for (guint i = list->first; try == ALEA_TRY_EVERY_ROLL && i < list->end; i++)
    if (alea_result_has_several_rolls (result, alea_result_die (result, i)))
      for (guint32 at = alea_result_die (result, i)->rolls;
           at != ALEA_LINK_NONE && n_rolls <= ALEA_MAX_WORK;
           at = alea_result_link (result, at)->previous)
        n_rolls++;

  if (!alea_evaluate_test (self, node, test) ||
      !alea_evaluator_spend (self, n_rolls * test->n_clauses, node->span))
    return FALSE;
  if (test->reads_list)
    alea_test_read_list (test, result, list->first, list->end, try);
  return TRUE;
}

/* A text swallows the arithmetic around it; otherwise @value becomes a plain number. */
static void
absorb (AleaValue *value, const AleaValue *operand)
{
  if (operand->kind == ALEA_VALUE_TEXT)
    {
      value->kind = ALEA_VALUE_TEXT;
      value->text = operand->text;
      value->is_literal = operand->is_literal;
      value->number = operand->number;
    }
  else if (value->kind == ALEA_VALUE_DICE)
    value->kind = ALEA_VALUE_NUMBER;

  if (operand->list_id != 0)
    alea_value_take_list (value, operand);
}

static gboolean
evaluate_chain (AleaEvaluator *self, const AleaNode *node, AleaValue *value)
{
  if (!alea_evaluate (self, node->children[0], value))
    return FALSE;

  for (guint i = 1; i < node->n_children; i++)
    {
      AleaSpan span = { node->span.start, node->children[i]->span.end };
      AleaValue right;

      if (!alea_evaluate (self, node->children[i], &right))
        return FALSE;
      absorb (value, &right);
      if (value->kind != ALEA_VALUE_TEXT &&
          !alea_apply_operator (node->as.chain.operators[i], node->as.chain.truncates,
                                value->number, right.number, span, &value->number, self->error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
evaluate_function (AleaEvaluator *self, const AleaNode *node, AleaValue *value)
{
  double arguments[2] = { 0, 0 };

  *value = alea_value_from_number (0);
  for (guint i = 0; i < node->n_children; i++)
    {
      AleaValue argument;

      if (!alea_evaluate (self, node->children[i], &argument))
        return FALSE;
      absorb (value, &argument);
      arguments[i] = argument.number;
    }

  if (value->kind == ALEA_VALUE_TEXT)
    return TRUE;
  if (node->kind == ALEA_NODE_NEGATE)
    {
      value->number = 0 - arguments[0];
      return TRUE;
    }
  return alea_apply_function (node->as.function, arguments, node->span, &value->number,
                              self->error);
}

static gboolean
apply_step (AleaEvaluator *self, const AleaNode *step, AleaValue *value)
{
  static AleaStepFunc *const steps[] = {
    [ALEA_STEP_CLAMP] = alea_step_clamp,
    [ALEA_STEP_EXPLODE] = alea_step_explode,
    [ALEA_STEP_REROLL] = alea_step_reroll,
    [ALEA_STEP_UNIQUE] = alea_step_unique,
    [ALEA_STEP_KEEP] = alea_step_keep,
    [ALEA_STEP_SCORE] = alea_step_score,
    [ALEA_STEP_MARK] = alea_step_mark,
    [ALEA_STEP_SORT] = alea_step_sort,
    [ALEA_STEP_CHOOSE] = alea_step_choose,
    [ALEA_STEP_MATCH] = alea_step_match,
    [ALEA_STEP_COUNT] = alea_step_count,
    [ALEA_STEP_FILTER] = alea_step_filter,
    [ALEA_STEP_DISTINCT] = alea_step_distinct,
    [ALEA_STEP_PAINT] = alea_step_paint,
    [ALEA_STEP_DOUBLES] = alea_step_doubles,
    [ALEA_STEP_SPREAD] = alea_step_spread,
    [ALEA_STEP_REPLACE] = alea_step_replace,
    [ALEA_STEP_TRANSFORM] = alea_step_transform,
    [ALEA_STEP_TALLY] = alea_step_tally,
    [ALEA_STEP_PARTITION] = alea_step_partition,
    [ALEA_STEP_GATHER] = alea_step_gather,
    [ALEA_STEP_FOLD] = alea_step_fold,
    [ALEA_STEP_IF] = alea_step_if,
    [ALEA_STEP_SWITCH] = alea_step_switch,
  };

  if (value->kind != ALEA_VALUE_DICE && step->kind < ALEA_STEP_IF)
    return alea_fail (self->error, ALEA_ERROR_SYNTAX, step->span,
                      _ ("This works on dice, but what comes before it is a number or a text"));

  if (!alea_evaluator_spend (self, NODE_WORK + 2 * (guint64)(value->end - value->first),
                             step->span) ||
      !steps[step->kind](self, step, value))
    return FALSE;
  return value->kind != ALEA_VALUE_DICE || step->kind == ALEA_STEP_SCORE ||
         alea_evaluator_update_list (self, value, step->span);
}

/* Applies the steps of @pool, and leaves its margins for last. */
static gboolean
apply_steps (AleaEvaluator *self, const AleaNode *pool, AleaValue *value)
{
  g_autoptr (GArray) worths = NULL;
  gboolean is_scored = FALSE;

  for (guint i = 1; i < pool->n_children; i++)
    {
      const AleaNode *step = pool->children[i];
      gboolean is_done = TRUE;

      if (step->kind == ALEA_STEP_VALUE)
        is_done = alea_value_dice (
            self, alea_evaluator_die (self, value->first), value->end - value->first,
            &alea_result_term (self->result, self->result->terms->len - 1)->shape, step, &worths);
      else if (step->kind == ALEA_STEP_REROLL && step->as.redraw.every_throw)
        {
          gboolean explodes =
              i + 1 < pool->n_children && pool->children[i + 1]->kind == ALEA_STEP_EXPLODE;

          is_done =
              alea_reroll_every_throw (self, step, explodes ? pool->children[++i] : NULL, value);
        }
      /* The marks of a score are what it counts, so sets get none beside it. */
      else if (step->kind != ALEA_STEP_MARGIN && !(step->kind == ALEA_STEP_MATCH && is_scored))
        is_done = apply_step (self, step, value);
      if (!is_done)
        return FALSE;
      is_scored |= step->kind == ALEA_STEP_SCORE;
    }

  /* A scored pool stays a list until its last step, since marking and sorting come after. */
  if (is_scored || worths != NULL)
    {
      AleaDie *dice = alea_evaluator_die (self, value->first);
      guint n_dice = value->end - value->first;

      value->kind = ALEA_VALUE_NUMBER;
      value->number = is_scored ? alea_total_dice (dice, n_dice, TRUE)
                                : alea_settle_worths (self->result, dice, n_dice, worths);
      return alea_check_finite (value->number, pool->span, self->error);
    }
  return TRUE;
}

static gboolean
take_margins (AleaEvaluator *self, const AleaNode *pool, AleaValue *value)
{
  for (guint i = 1; i < pool->n_children; i++)
    {
      const AleaNode *step = pool->children[i];

      if (step->kind != ALEA_STEP_MARGIN)
        continue;
      value->kind = ALEA_VALUE_NUMBER;
      value->number = (value->number - step->children[0]->as.number) * (step->as.is_below ? -1 : 1);
      if (!alea_check_finite (value->number, step->span, self->error))
        return FALSE;
    }
  return TRUE;
}

/* @node is DICE, or a POOL over anything but a group. */
static gboolean
evaluate_pool (AleaEvaluator *self, const AleaNode *node, AleaValue *value)
{
  gboolean is_term = alea_node_is_term (node);
  gboolean is_negative = FALSE;
  guint32 term;

  if (!(is_term ? alea_evaluate_dice (self, &node, &is_negative, value)
                : alea_evaluate (self, node->children[0], value)))
    return FALSE;
  term = self->result->terms->len - 1;
  if (node->kind == ALEA_NODE_POOL && !apply_steps (self, node, value))
    return FALSE;
  if (is_negative)
    value->number = 0 - value->number;
  if (node->kind == ALEA_NODE_POOL && !take_margins (self, node, value))
    return FALSE;
  if (is_term)
    alea_result_term (self->result, term)->value = value->number;
  return TRUE;
}

gboolean
alea_evaluate (AleaEvaluator *self, const AleaNode *node, AleaValue *value)
{
  *value = alea_value_from_number (0);
  if (!alea_evaluator_spend (self, NODE_WORK, node->span))
    return FALSE;

  switch (node->kind)
    {
    case ALEA_NODE_NUMBER:
      value->number = node->as.number;
      return alea_check_finite (value->number, node->span, self->error);
    case ALEA_NODE_TEXT:
      *value = (AleaValue){ .kind = ALEA_VALUE_TEXT,
                            .is_literal = node->as.is_literal,
                            .number = (double)NAN,
                            .text = node->text };
      return TRUE;
    case ALEA_NODE_NAME:
      if (alea_evaluate (self, node->children[0], value))
        return require_number (self, value, node->span);
      alea_error_move (self->error, node->span);
      return FALSE;
    case ALEA_NODE_CHAIN:
      return evaluate_chain (self, node, value);
    case ALEA_NODE_NEGATE:
    case ALEA_NODE_FUNCTION:
      return evaluate_function (self, node, value);
    case ALEA_NODE_VALUE_LIST:
      return alea_evaluate_value_list (self, node, value);
    case ALEA_NODE_PICK:
      return alea_evaluate_pick (self, node, value);
    case ALEA_NODE_REFERENCE:
      return alea_evaluate_reference (self, node, value);
    case ALEA_NODE_RECALL:
      return alea_evaluate_recall (self, node, value);
    case ALEA_NODE_RUNNING:
      g_assert (self->running != NULL);
      *value = *self->running;
      return TRUE;
    case ALEA_NODE_INLINE:
      if (self->replay == NULL)
        return alea_evaluate_inline (self, node, value);
      *value = g_array_index (self->replay->values, AleaValue, self->replay->next++);
      return TRUE;
    case ALEA_NODE_ARGUMENT:
      return alea_evaluate (self, node->children[0], value);
    case ALEA_NODE_REPEAT:
      return alea_evaluate_repeat (self, node, FALSE, value);
    default:
      if (self->replay != NULL)
        {
          *value = g_array_index (self->replay->values, AleaValue, self->replay->next++);
          return TRUE;
        }
      if (alea_node_get_operand (node)->kind == ALEA_NODE_GROUP)
        return alea_evaluate_group (self, node, value);
      return evaluate_pool (self, node, value);
    }
}

gboolean
alea_node_compute (const AleaNode *node, double *number, GError **error)
{
  g_autoptr (AleaResult) scratch = alea_result_new ();
  AleaEvaluator evaluator = { .result = scratch, .error = error };

  g_assert (node->is_constant);

  return alea_evaluate_size (&evaluator, node, number);
}

/* Leaves only the dice of the rows, and a die that several rows share only in the first. */
static gboolean
tidy_dice (AleaEvaluator *self)
{
  AleaResult *result = self->result;
  g_autofree guint32 *shown_at = g_new0 (guint32, (gsize)self->last_identity + 1);
  guint n_kept = 0;

  for (guint r = 0; r < result->rows->len; r++)
    {
      AleaRow *row = alea_result_row (result, r);
      guint first = n_kept;

      for (guint i = row->first_die; i < row->first_die + row->n_dice; i++)
        {
          AleaDie die = *alea_result_die (result, i);

          /* A copy that was rolled further has something new to show. */
          if (shown_at[die.identity] != 0 &&
              alea_result_die (result, shown_at[die.identity] - 1)->faces == die.faces)
            continue;
          *alea_result_die (result, n_kept++) = die;
          if (shown_at[die.identity] == 0)
            shown_at[die.identity] = n_kept;
        }
      row->first_die = first;
      row->n_dice = n_kept - first;
    }
  result->dice->len = n_kept;

  /* Copies share their sub-rolls here, but each is written out whole. */
  return alea_result_check_size (result, &(guint){ 0 }, result->formula->root->span, self->error);
}

AleaResult *
alea_formula_roll (AleaFormula *formula, AleaSource *source, GError **error)
{
  g_autoptr (AleaResult) result = NULL;
  g_autoptr (GString) text = NULL;
  AleaEvaluator evaluator = { .source = source, .error = error };

  g_return_val_if_fail (formula != NULL && source != NULL, NULL);

  if (formula->macro != NULL && !alea_macro_check_answered (formula->macro, error))
    return NULL;

  result = alea_result_new ();
  result->formula = alea_formula_ref (formula);
  result->dialect = formula->dialect;
  result->notation = formula->text;
  result->label = formula->label;
  result->warning = formula->warning;
  result->answers = formula->answers;

  evaluator.result = result;
  evaluator.conventions = formula->conventions;
  evaluator.reserved_dice = formula->written_dice;
  if (formula->conventions->has_final_text)
    text = g_string_new (NULL);
  if (formula->macro != NULL)
    evaluator.slots = alea_arena_new (&result->arena, double, formula->macro->n_slots);

  if (!alea_evaluate_sequence (&evaluator, formula->root, text) ||
      (evaluator.has_stray_dice && !tidy_dice (&evaluator)))
    {
      alea_formula_locate_error (formula, error);
      return NULL;
    }

  if (text != NULL)
    result->text = alea_arena_strdup (&result->arena, text->str);
  if (formula->macro != NULL)
    alea_macro_fill_in (formula->macro, evaluator.slots, result);
  return g_steal_pointer (&result);
}
