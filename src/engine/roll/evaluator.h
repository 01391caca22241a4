/* Shared by the files that roll a tree.
 *
 * The result's array of dice is used as a stack. Operands are rolled left to right, so the dice of
 * any value lie together, and a list that steps can still work on is always the top of the array.
 */

#pragma once

#include "engine/bounds.h"
#include "engine/roll/source.h"
#include "engine/roll/test.h"

typedef enum
{
  ALEA_VALUE_NUMBER,
  ALEA_VALUE_DICE,
  ALEA_VALUE_TEXT,
} AleaValueKind;

typedef struct
{
  AleaValueKind kind;
  gboolean is_literal; /* a text with nothing left to expand */
  /* A list's sum. For a text, the number that was tested to choose it, or NaN. */
  double number;
  const char *text;

  /* Its list of dice, or for a number or a text the last list that went into it. */
  guint list_id; /* 0 if there is none */
  guint first;
  guint end;
} AleaValue;

/* Where the dice lie that `@` looks at again. */
typedef struct
{
  guint list_id; /* 0 if there are none */
  guint first;
  guint end;
} AleaRecalled;

typedef struct
{
  AleaValue value;
  guint first_die;
  guint end_die;
  guint first_row;
} AleaInstruction;

/* A run of a SEQUENCE. */
typedef struct AleaFrame AleaFrame;
struct AleaFrame
{
  GArray *instructions; /* NULL where nothing can refer to them */
  guint first_row;
  /* Whose instructions `$n` means: this frame's, or for a lone repeated instruction the outer. */
  const AleaFrame *visible;
};

/* Terms that were rolled ahead of their arithmetic. */
typedef struct
{
  GArray *values;
  guint next;
} AleaReplay;

typedef struct
{
  const AleaConventions *conventions;
  AleaSource *source;
  AleaResult *result;
  GError **error;

  guint draws;
  double base_dice;
  double reserved_dice; /* written, but not drawn yet */
  guint64 work;
  gsize text_bytes;
  guint32 last_identity;
  guint last_list_id;
  /* Some dice are copies or belong to no row, so the array needs tidying at the end. */
  gboolean has_stray_dice;

  AleaFrame *frame;
  AleaReplay *replay;
  const AleaValue *running;
  AleaRecalled recalled;

  /* INLINE nodes that were rolled and are not yet used, and the value in each slot. May be NULL. */
  GHashTable *inline_rolls;
  double *slots;
} AleaEvaluator;

#define alea_evaluator_die(self, index) alea_result_die ((self)->result, index)
#define alea_evaluator_top(self) ((self)->result->dice->len)

static inline AleaValue
alea_value_from_number (double number)
{
  return (AleaValue){ .kind = ALEA_VALUE_NUMBER, .number = number };
}

static inline void
alea_value_take_list (AleaValue *value, const AleaValue *from)
{
  value->list_id = from->list_id;
  value->first = from->first;
  value->end = from->end;
}

/* evaluator.c */
gboolean alea_evaluate (AleaEvaluator *self, const AleaNode *node, AleaValue *value);
/* Rolls a count, a cap or the like. Its dice stay on the stack, marked as sizing. */
gboolean alea_evaluate_size (AleaEvaluator *self, const AleaNode *node, double *number);
/* A step's argument: a literal as it is, or `$n` rounded to a whole number. */
gboolean alea_evaluate_argument (AleaEvaluator *self, const AleaNode *node, double *number);
gboolean alea_evaluate_test (AleaEvaluator *self, const AleaNode *node, AleaTest *test);
/* Also answers the clauses on the whole of @list, and pays for trying the test on it. */
gboolean alea_evaluate_test_on (AleaEvaluator *self, const AleaNode *node, const AleaValue *list,
                                AleaTry try, AleaTest *test);
void alea_evaluator_refuse_work (AleaEvaluator *self, AleaSpan span) __attribute__ ((cold));
gboolean alea_evaluator_check_text (AleaEvaluator *self, const GString *text, AleaSpan span);
/* Turns @value into @text, keeping its dice. */
gboolean alea_evaluator_set_text (AleaEvaluator *self, AleaValue *value, const GString *text,
                                  AleaSpan span);

static inline gboolean
alea_evaluator_spend (AleaEvaluator *self, guint64 work, AleaSpan span)
{
  self->work += work;
  if (self->work <= ALEA_MAX_WORK)
    return TRUE;
  alea_evaluator_refuse_work (self, span);
  return FALSE;
}

/* dice.c: the stack, and the nodes that put dice on it. */
guint32 alea_evaluator_add_term (AleaEvaluator *self, const AleaNode *node, AleaShape shape);
gboolean alea_evaluator_draw (AleaEvaluator *self, guint32 term, AleaSpan span, double *face);
AleaDie alea_evaluator_make_die (AleaEvaluator *self, guint32 term, double value);
gboolean alea_evaluator_push (AleaEvaluator *self, const AleaDie *dice, guint n_dice,
                              AleaSpan span);
/* Moves the dice from @first up into a new array. */
GArray *alea_evaluator_pop (AleaEvaluator *self, guint first);
/* Moves whatever lies above @list below it, so that it is the top again. */
void alea_evaluator_raise_list (AleaEvaluator *self, AleaValue *list);
/* Makes @value the list of the dice from @first up. */
gboolean alea_evaluator_make_list (AleaEvaluator *self, guint first, AleaSpan span,
                                   AleaValue *value);
/* Brings a list's end and sum up to date after a step. */
gboolean alea_evaluator_update_list (AleaEvaluator *self, AleaValue *list, AleaSpan span);
/* Makes the first throws of *@filled, which becomes the same with its arguments filled in. */
gboolean alea_evaluate_dice (AleaEvaluator *self, const AleaNode **filled, gboolean *is_negative,
                             AleaValue *value);
gboolean alea_evaluate_value_list (AleaEvaluator *self, const AleaNode *node, AleaValue *value);
gboolean alea_evaluate_pick (AleaEvaluator *self, const AleaNode *node, AleaValue *value);

/* Applies a step to @value. */
typedef gboolean AleaStepFunc (AleaEvaluator *self, const AleaNode *step, AleaValue *value);

/* redraw.c: steps that change what a die shows. */
AleaStepFunc alea_step_clamp, alea_step_explode, alea_step_reroll, alea_step_unique,
    alea_step_doubles, alea_step_transform;

void alea_die_set_value (AleaResult *result, AleaDie *die, double value);
void alea_die_add_roll (AleaResult *result, AleaDie *die, double roll);
void alea_die_replace_latest_roll (AleaResult *result, AleaDie *die, double roll);

/* passes.c: rerolls and explosions that go through the dice in other orders. */

AleaStepFunc alea_step_append, alea_step_reroll_in_rounds, alea_step_choose;
/* @explode may be NULL. */
gboolean alea_reroll_every_throw (AleaEvaluator *self, const AleaNode *step,
                                  const AleaNode *explode, AleaValue *value);
/* A CHOOSE that keeps or drops. */
gboolean alea_choose_dice (AleaEvaluator *self, AleaDie *dice, guint n_dice, const AleaNode *step);

/* worth.c */

/* Applies a VALUE. *@worths, made when first needed, has an AleaWorth for each of the dice. */
gboolean alea_value_dice (AleaEvaluator *self, const AleaDie *dice, guint n_dice,
                          const AleaShape *shape, const AleaNode *step, GArray **worths);
/* What the kept dice are worth after the last step. Each is marked, or shows its worth. */
double alea_settle_worths (AleaResult *result, AleaDie *dice, guint n_dice, const GArray *worths);

/* ahead.c: what is rolled before the place where it stands. */

/* Rolls the INLINE nodes that go before an instruction of @sequence. */
gboolean alea_roll_ahead (AleaEvaluator *self, const AleaNode *sequence, guint instruction);
gboolean alea_evaluate_inline (AleaEvaluator *self, const AleaNode *node, AleaValue *value);
/* Puts a NUMBER in the place of each ARGUMENT of the steps of *@pool. */
gboolean alea_evaluate_arguments (AleaEvaluator *self, const AleaNode **pool);

/* select.c: steps that rank, mark or count dice. */
AleaStepFunc alea_step_keep, alea_step_sort, alea_step_score, alea_step_mark, alea_step_count,
    alea_step_paint, alea_step_fold, alea_step_match;

/* Sets @picked for the highest or the lowest @amount of the kept dice. */
void alea_pick_by_rank (const AleaDie *dice, guint n_dice, double amount, gboolean highest,
                        gboolean first_of_equals, gboolean *picked);
/* These three also serve groups, whose members stand in for dice. */
void alea_keep_dice (AleaDie *dice, guint n_dice, const AleaNode *step, double amount);
void alea_sort_dice (AleaDie *dice, guint n_dice, gboolean descending, gboolean reverses_ties);
gboolean alea_score_dice (AleaEvaluator *self, AleaDie *dice, guint n_dice, const AleaNode *step);
/* The sum of the dice that count, or if @scored their successes less their failures. */
double alea_total_dice (const AleaDie *dice, guint n_dice, gboolean scored);

static inline double
alea_sum_dice (const AleaDie *dice, guint n_dice)
{
  /* Marks are random, so a branch on them would often be guessed wrong. */
  static const double weights[] = { 0, 1 };
  double sum = 0;

  for (guint i = 0; i < n_dice; i++)
    sum += dice[i].value * weights[alea_die_counts (&dice[i])];
  return sum;
}

/* reshape.c: steps that make another list of a list. */
AleaStepFunc alea_step_filter, alea_step_distinct, alea_step_spread, alea_step_replace,
    alea_step_tally, alea_step_partition;

/* branch.c */
AleaStepFunc alea_step_if, alea_step_switch;

/* group.c; @node is a GROUP or a POOL over one. */
gboolean alea_evaluate_group (AleaEvaluator *self, const AleaNode *node, AleaValue *value);

/* sequence.c: instructions and what refers to them. */
AleaStepFunc alea_step_gather;
/* Adds a row for each result. @text, unless NULL, gets the final text. */
gboolean alea_evaluate_sequence (AleaEvaluator *self, const AleaNode *node, GString *text);
gboolean alea_evaluate_repeat (AleaEvaluator *self, const AleaNode *node, gboolean keeps_rows,
                               AleaValue *value);
gboolean alea_evaluate_reference (AleaEvaluator *self, const AleaNode *node, AleaValue *value);
gboolean alea_evaluate_recall (AleaEvaluator *self, const AleaNode *node, AleaValue *value);
const AleaInstruction *alea_evaluator_get_instruction (AleaEvaluator *self,
                                                       const AleaNode *reference);

/* output.c */
void alea_value_print (const AleaValue *value, GString *out);
/* Expands the texts of the current frame's rows, and appends its final text to @out. */
gboolean alea_evaluator_write_text (AleaEvaluator *self, AleaSpan span, GString *out);
