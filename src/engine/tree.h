/* The one tree that every notation parses to. A node says what is meant, never how it was spelled.
 * Nodes live in a formula's arena, do not change once built, and may have several parents. */

#pragma once

#include "engine/arena.h"
#include "engine/error.h"
#include "engine/number.h"
#include "engine/shape.h"

/* Children are listed in brackets; one marked "?" may be NULL. */
typedef enum
{
  ALEA_NODE_NUMBER,
  ALEA_NODE_TEXT,
  ALEA_NODE_NAME,       /* [value]; the value's spans point into another text */
  ALEA_NODE_NEGATE,     /* [operand] */
  ALEA_NODE_CHAIN,      /* [operand…], of one precedence, combined left to right */
  ALEA_NODE_FUNCTION,   /* [argument…] */
  ALEA_NODE_DICE,       /* [count?, sides?], present only where they are computed */
  ALEA_NODE_VALUE_LIST, /* [item…] */
  ALEA_NODE_PICK,       /* [count, ENTRY…] */
  ALEA_NODE_GROUP,      /* [member…] */
  ALEA_NODE_POOL,       /* [operand, step…] */
  ALEA_NODE_REFERENCE,  /* the result of an earlier instruction */
  ALEA_NODE_RECALL,     /* the first dice of this instruction, again */
  ALEA_NODE_RUNNING,    /* the value so far, in a block of an IF */
  ALEA_NODE_REPEAT,     /* [count, SEQUENCE] */
  ALEA_NODE_SEQUENCE,   /* [instruction…]; the root of every formula */
  ALEA_NODE_INLINE,     /* [value], rolled before the instruction that holds it */
  ALEA_NODE_ARGUMENT,   /* [value], a step's number that is rolled before the dice of its pool */

  ALEA_NODE_TEST,   /* [CLAUSE…] */
  ALEA_NODE_CLAUSE, /* [operand?, upper bound or modulus?] */
  ALEA_NODE_CASE,   /* [TEST?, block] */
  ALEA_NODE_ENTRY,  /* a text and its weight, with [NUMBER] if it is one; or a colour and its count
                     */

  /* Steps of a POOL. Those up to ALEA_STEP_UNIQUE decide what a die shows. */
  ALEA_STEP_CLAMP,
  ALEA_STEP_EXPLODE, /* [TEST, most extra rolls?], for each die or, if it appends, in all */
  ALEA_STEP_REROLL,  /* [TEST, more?]: the most that it appends, or a TEST that acts once */
  ALEA_STEP_UNIQUE,  /* [TEST?] */
  ALEA_STEP_KEEP,    /* [amount] */
  ALEA_STEP_SCORE,   /* [success TEST, failure TEST?] */
  ALEA_STEP_MARK,    /* [TEST] */
  ALEA_STEP_SORT,
  ALEA_STEP_VALUE,  /* [TEST?, bound?]; sets what dice are worth, and leaves their faces alone */
  ALEA_STEP_CHOOSE, /* [TEST?, highest?, lowest?]; acts on the kept dice that any of these picks */
  ALEA_STEP_MATCH,  /* [fewest alike, TEST?] */
  ALEA_STEP_MARGIN, /* [number], taken from the total after every other step */
  ALEA_STEP_COUNT,  /* [TEST] */
  ALEA_STEP_FILTER, /* [TEST] */
  ALEA_STEP_DISTINCT,
  ALEA_STEP_PAINT,   /* [ENTRY…] */
  ALEA_STEP_DOUBLES, /* every die gains a roll while all are equal */
  ALEA_STEP_SPREAD,
  ALEA_STEP_REPLACE,   /* [TEST, dice] */
  ALEA_STEP_TRANSFORM, /* [CASE…] */
  ALEA_STEP_TALLY,     /* [fewest occurrences, TEST?] */
  ALEA_STEP_PARTITION, /* [least sum] */
  ALEA_STEP_GATHER,
  ALEA_STEP_FOLD,
  ALEA_STEP_IF,     /* [TEST, then, else?] */
  ALEA_STEP_SWITCH, /* [CASE…] */
} AleaNodeKind;

typedef enum
{
  ALEA_OPERATOR_ADD,
  ALEA_OPERATOR_SUBTRACT,
  ALEA_OPERATOR_MULTIPLY,
  ALEA_OPERATOR_DIVIDE,
  ALEA_OPERATOR_QUOTIENT,
  ALEA_OPERATOR_REMAINDER,
  ALEA_OPERATOR_POWER,
} AleaOperator;

typedef enum
{
  ALEA_PRECEDENCE_COMPARISON,
  ALEA_PRECEDENCE_SUM,
  ALEA_PRECEDENCE_PRODUCT,
  ALEA_PRECEDENCE_SIGN,
  ALEA_PRECEDENCE_POWER,
  ALEA_PRECEDENCE_ATOM,
} AleaPrecedence;

typedef struct
{
  const char *name;
  double (*unary) (double);
  double (*binary) (double, double);
  gboolean gives_whole;
  /* Its name is a sign that stands between the arguments, and binds so tightly. */
  gboolean is_infix;
  AleaPrecedence precedence;
} AleaFunction;

/* What a VALUE step makes a die worth. */
typedef enum
{
  ALEA_WORTH_AT_LEAST,
  ALEA_WORTH_AT_MOST,
  ALEA_WORTH_SUCCESSES, /* 1 for a match, otherwise 0 */
  ALEA_WORTH_FAILURES,  /* the same, but a match is a failure */
  ALEA_WORTH_MINUS_ONE, /* a match, or without a test a miss, fails; each failure is worth -1 */
  ALEA_WORTH_MINUS_FACE,
} AleaValuation;

/* What a CHOOSE step does to its picks. */
typedef enum
{
  ALEA_CHOICE_KEEP,
  ALEA_CHOICE_DROP,
  ALEA_CHOICE_REROLL,
  ALEA_CHOICE_EXPLODE, /* each once, picking anew until there is no other */
  ALEA_CHOICE_ADD_ONE, /* one die in all, if anything is picked */
} AleaChoice;

typedef enum
{
  ALEA_COMPARE_EQUAL,
  ALEA_COMPARE_NOT_EQUAL,
  ALEA_COMPARE_LESS,
  ALEA_COMPARE_AT_MOST,
  ALEA_COMPARE_GREATER,
  ALEA_COMPARE_AT_LEAST,
  ALEA_COMPARE_BETWEEN,
  ALEA_COMPARE_HIGHEST_FACE,
  ALEA_COMPARE_LOWEST_FACE,
} AleaCompare;

/* What a clause looks at. From ALEA_SUBJECT_ANY_DIE on, the whole list shares one answer. */
typedef enum
{
  ALEA_SUBJECT_ROLL,
  ALEA_SUBJECT_TOTAL,
  ALEA_SUBJECT_ANY_DIE,
  ALEA_SUBJECT_ALL_DICE,
  ALEA_SUBJECT_SUM,
} AleaSubject;

typedef enum
{
  ALEA_JOIN_OR,
  ALEA_JOIN_AND,
  ALEA_JOIN_XOR,
} AleaJoin;

typedef struct
{
  AleaJoin join; /* with the clauses before it */
  AleaSubject subject;
  AleaCompare compare;
} AleaClauseKind;

typedef struct AleaNode AleaNode;

struct AleaNode
{
  AleaNodeKind kind;
  AleaSpan span;

  /* Derived from the subtree. The weight counts nodes, shared ones at each use, and saturates. */
  guint weight;
  guint16 depth;
  guint8 is_constant;
  union
  {
    struct
    {
      guint8 has_dice : 1;
      guint8 has_group : 1;
      guint8 may_be_fraction : 1;
      guint8 has_inline : 1;
      guint8 has_argument : 1;
    };
    /* Those at once: a node has whatever any child has. */
    guint8 inherited;
  };

  guint n_children;
  const AleaNode *const *children;

  /* Of a TEXT, a NAME or an ENTRY. */
  const char *text;

  union
  {
    /* A NUMBER, the instruction of a REFERENCE (from 1), the weight of an ENTRY. */
    double number;
    const AleaFunction *function;
    AleaClauseKind clause;
    AleaMarks mark;
    AleaOperator fold;
    AleaSubject if_subject;
    AleaValuation valuation;
    AleaChoice choice;

    gboolean is_literal; /* TEXT: it has no placeholders */
    gboolean sums;       /* REPEAT */
    gboolean as_text;    /* TALLY, PARTITION */
    gboolean merges;     /* GATHER: the earlier instructions vanish */
    gboolean first_only; /* SWITCH */
    gboolean is_whole;   /* GROUP: even a lone member acts as one die */
    gboolean counts;     /* MATCH: the pool is worth its sets, which otherwise are only marked */
    gboolean is_below;   /* MARGIN: the total is taken from the number */

    struct
    {
      guint slot; /* its place in the order of rolling */
      /* A whole instruction, which is rolled before the one that it follows. */
      gboolean goes_first;
    } inline_roll;

    struct
    {
      const AleaOperator *operators; /* one before each child; the first is ADD */
      gboolean truncates;            /* every step but a division cuts toward zero */
    } chain;
    struct
    {
      AleaShape shape;
      double count;
      guint all_different : 1;
      guint marks_naturals : 1;
      guint needs_one : 1; /* a count is cut toward zero and must be at least 1 */
      guint is_signed : 1; /* a count is rounded away from zero, and gives the total its sign */
      guint sides_first : 1;
      guint may_be_blank : 1; /* with 0 sides there are no dice */
    } dice;
    struct
    {
      gboolean all_different;
      gboolean without_commas;
    } pick;
    struct
    {
      double bound;
      gboolean is_ceiling;
    } clamp;
    struct
    {
      gboolean onto_same_die;
      gboolean penetrates;
      gboolean may_always_trigger;
      gboolean appends; /* new dice go to the end, in one pass over the kept dice */
      gboolean once;    /* that pass leaves out the new dice */
    } explode;
    struct
    {
      gboolean once;
      gboolean latest_roll_only; /* otherwise the whole die is tested and replaced */
      gboolean appends;          /* as for an explosion, and a match is put out */
      gboolean in_rounds;        /* each match once, and then again from the first die */
      /* Goes die by die together with an EXPLODE that follows, whose throws it rerolls too. */
      gboolean every_throw;
    } redraw; /* REROLL, UNIQUE */
    struct
    {
      gboolean highest;
      gboolean drops;
      /* Ranks the surviving dice and moves the losers behind them. A negative amount counts from
       * the far end, and too large an amount is refused. Otherwise every die is ranked in place. */
      gboolean sorts;
      /* Ranks only the dice still kept. Of equal dice it puts out the first, or else the last. */
      gboolean among_kept;
      gboolean first_loses;
      /* An amount of 0 is 1, and a drop of all the dice drops none. */
      gboolean leaves_some;
    } keep;
    struct
    {
      gboolean cancels; /* a die that passes both tests counts 0 */
      /* Of a group with one term: tests its member as computed with each die alone. */
      gboolean tests_member;
    } score;
    struct
    {
      gboolean descending;
      gboolean reverses_ties;
      gboolean survivors_only;
    } sort;
  } as;
};

/* Copies the array of children. The caller fills in `as` and `text` before sharing the node.
 * Inline, because most of it folds away where the kind and the number of children are known. */
static inline AleaNode *
alea_node_new (AleaArena *arena, AleaNodeKind kind, AleaSpan span, const AleaNode *const *children,
               guint n_children)
{
  AleaNode *node = alea_arena_take (arena, sizeof (AleaNode) + n_children * sizeof (AleaNode *));
  const AleaNode **copies = (const AleaNode **)(node + 1);
  gboolean is_dice = kind == ALEA_NODE_DICE || kind == ALEA_NODE_VALUE_LIST ||
                     kind == ALEA_NODE_PICK || kind == ALEA_NODE_RECALL;
  gboolean is_any_number =
      kind == ALEA_NODE_REFERENCE || kind == ALEA_NODE_RUNNING || kind == ALEA_STEP_CLAMP;
  guint8 is_constant = !is_dice && !is_any_number && kind != ALEA_NODE_TEXT &&
                       kind != ALEA_NODE_REPEAT && kind != ALEA_STEP_SWITCH &&
                       kind != ALEA_NODE_INLINE;
  guint8 inherited = 0;
  guint64 weight = 1;
  guint depth = 0;

  for (guint i = 0; i < n_children; i++)
    {
      const AleaNode *child = copies[i] = children[i];

      if (child == NULL)
        continue;
      weight += child->weight;
      depth = MAX (depth, child->depth);
      is_constant &= child->is_constant;
      inherited |= child->inherited;
    }

  node->kind = kind;
  node->span = span;
  node->weight = (guint)MIN (weight, ALEA_MAX_TREE_WEIGHT + 1);
  node->depth = (guint16)MIN (depth + 1, ALEA_MAX_TREE_DEPTH + 1);
  node->is_constant = is_constant;
  node->inherited = inherited;
  node->has_dice |= is_dice != FALSE;
  node->has_group |= kind == ALEA_NODE_GROUP;
  node->has_inline |= kind == ALEA_NODE_INLINE;
  node->has_argument |= kind == ALEA_NODE_ARGUMENT;
  node->may_be_fraction |= is_any_number != FALSE;
  node->n_children = n_children;
  node->children = copies;
  node->text = NULL;
  memset (&node->as, 0, sizeof node->as);
  return node;
}

#define alea_node_new_with(arena, kind, span, ...)                                                 \
  alea_node_new (arena, kind, span, (const AleaNode *[]){ __VA_ARGS__ },                           \
                 G_N_ELEMENTS (((const AleaNode *[]){ __VA_ARGS__ })))

static inline const AleaNode *
alea_node_new_number (AleaArena *arena, AleaSpan span, double number)
{
  AleaNode *node = alea_node_new (arena, ALEA_NODE_NUMBER, span, NULL, 0);

  node->as.number = number;
  node->may_be_fraction = !alea_is_whole (number);
  return node;
}

const AleaNode *alea_node_new_function (AleaArena *arena, AleaSpan span,
                                        const AleaFunction *function,
                                        const AleaNode *const *arguments);

/* A TEST of one clause on a single roll. @operand is NULL for the highest or the lowest face. */
static inline const AleaNode *
alea_node_new_test (AleaArena *arena, AleaSpan span, AleaCompare compare, const AleaNode *operand)
{
  AleaNode *clause = alea_node_new_with (arena, ALEA_NODE_CLAUSE, span, operand, NULL);

  clause->as.clause.compare = compare;
  return alea_node_new_with (arena, ALEA_NODE_TEST, span, clause);
}

/* The same node over other children. */
AleaNode *alea_node_copy (AleaArena *arena, const AleaNode *node, const AleaNode *const *children,
                          guint n_children);

/* Collects children, and for a chain the operator before each. Starts zeroed. */
typedef struct
{
  const AleaNode **nodes;
  AleaOperator *operators;
  guint length;
} AleaNodeList;

static inline void
alea_node_list_add (AleaNodeList *list, AleaArena *arena, const AleaNode *node)
{
  list->nodes = alea_arena_grow (arena, list->nodes, list->length, sizeof (const AleaNode *));
  list->nodes[list->length++] = node;
}

static inline void
alea_node_list_add_operand (AleaNodeList *list, AleaArena *arena, AleaOperator before,
                            const AleaNode *node)
{
  list->operators = alea_arena_grow (arena, list->operators, list->length, sizeof before);
  list->operators[list->length] = before;
  alea_node_list_add (list, arena, node);
}

AleaNode *alea_node_list_to_node (const AleaNodeList *list, AleaArena *arena, AleaNodeKind kind,
                                  AleaSpan span);

/* These two give the only node itself where there is nothing to combine. */
const AleaNode *alea_node_list_to_chain (const AleaNodeList *list, AleaArena *arena,
                                         gboolean truncates);
const AleaNode *alea_node_list_to_pool (const AleaNodeList *list, AleaArena *arena);

const AleaNode *alea_node_new_binary (AleaArena *arena, const AleaNode *left, AleaOperator between,
                                      const AleaNode *right, gboolean truncates);

/* Looks through named values. */
const AleaNode *alea_node_skip_names (const AleaNode *node);

/* What a POOL's steps work on; any other node is its own operand. */
static inline const AleaNode *
alea_node_get_operand (const AleaNode *node)
{
  return node->kind == ALEA_NODE_POOL ? node->children[0] : node;
}

/* Whether the node is DICE, with or without steps. */
static inline gboolean
alea_node_is_term (const AleaNode *node)
{
  return alea_node_get_operand (node)->kind == ALEA_NODE_DICE;
}

gboolean alea_node_is_sum (const AleaNode *node);

/* Whether @node, or any node below it, is of @kind. */
gboolean alea_node_contains (const AleaNode *node, AleaNodeKind kind);

/* The first step of @kind if @node is a POOL that has one. */
static inline const AleaNode *
alea_node_find_step (const AleaNode *node, AleaNodeKind kind)
{
  for (guint i = 1; node->kind == ALEA_NODE_POOL && i < node->n_children; i++)
    if (node->children[i]->kind == kind)
      return node->children[i];
  return NULL;
}

/* @node with @replacement in the place of the first use of @part. */
const AleaNode *alea_node_replace (AleaArena *arena, const AleaNode *node, const AleaNode *part,
                                   const AleaNode *replacement);

/* The ARGUMENT of a POOL's steps that is rolled first, or NULL. */
const AleaNode *alea_node_find_argument (const AleaNode *pool);

/* The dice term in some arithmetic, if nothing else in it is rolled; otherwise NULL. */
const AleaNode *alea_node_find_only_term (const AleaNode *node);

static inline gboolean
alea_step_appends (const AleaNode *step)
{
  return step->kind == ALEA_STEP_EXPLODE
             ? step->as.explode.appends
             : step->kind == ALEA_STEP_REROLL && step->as.redraw.appends;
}

/* Whether what a step does to a die does not depend on the other dice. */
gboolean alea_step_is_die_by_die (const AleaNode *step);

/* The TEST that says which dice a step acts on, if it has one. */
const AleaNode *alea_step_get_test (const AleaNode *step);

/* What a KEEP means, for rolling, odds and rewriting alike: it puts out so many of @n_dice, which
 * are the lowest if it favors high dice and otherwise the highest. */
static inline double
alea_keep_count_losers (const AleaNode *keep, double amount, double n_dice)
{
  double n_losers;

  if (keep->as.keep.among_kept)
    amount = MAX (amount, keep->as.keep.leaves_some ? 1 : 0);
  n_losers = keep->as.keep.drops ? amount : amount < 0 ? -amount : n_dice - amount;
  if (keep->as.keep.leaves_some && n_losers >= n_dice)
    return 0;
  return CLAMP (n_losers, 0, n_dice);
}

static inline gboolean
alea_keep_favors_high (const AleaNode *keep)
{
  return keep->as.keep.highest != keep->as.keep.drops;
}

static inline AleaPrecedence
alea_operator_get_precedence (AleaOperator operation)
{
  if (operation == ALEA_OPERATOR_ADD || operation == ALEA_OPERATOR_SUBTRACT)
    return ALEA_PRECEDENCE_SUM;
  return operation == ALEA_OPERATOR_POWER ? ALEA_PRECEDENCE_POWER : ALEA_PRECEDENCE_PRODUCT;
}

AleaPrecedence alea_node_get_precedence (const AleaNode *node);
