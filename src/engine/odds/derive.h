/* Odds from the tree, without rolling. Shared by the files that work them out.
 *
 * Operands are taken as independent. Where a formula uses the same dice twice, lower.c first puts
 * a variable in the place of each use, and solve.c walks the tree once for each set of values.
 *
 * A function gives NULL or FALSE if it has no method for a node, or if it needs the value of a
 * variable first, which it then names in `needed`. */

#pragma once

#include "engine/odds/distribution.h"

/* A lowered tree's REFERENCE holds the index of one of these. */
typedef struct
{
  const AleaNode *definition;
  /* Variables with the same source are measurements of the same dice. */
  guint source;

  guint n_uses;
  /* Its source is used more than once, so it cannot stand for an independent roll. */
  gboolean is_shared;
  gboolean is_bound;
  double value;
} AleaVariable;

typedef struct
{
  AleaBudget *budget;
  const AleaFormula *formula;

  GArray *variables;
  AleaVariable *needed;
  AleaOdds *running;
  /* A term whose odds are given. */
  const AleaNode *replaced;
  AleaOdds *replacement;

  /* The odds of nodes that read none of the above; NULL where no node is walked twice. */
  GHashTable *memo;
  gsize n_memo_values;
  guint n_reads;
} AleaDeriver;

#define alea_deriver_variable(deriver, reference)                                                  \
  (&g_array_index ((deriver)->variables, AleaVariable, (guint)(reference)->as.number))

/* A lowered IF that looks at dice has more children: how many match, how many there are, and a
 * NUMBER that is 1 if every order of them is as likely as any other. */
#define ALEA_IF_MATCHING 3
#define ALEA_IF_DICE 4
#define ALEA_IF_SHUFFLED 5

/* A written number of independent dice of a written size, without steps. */
static inline gboolean
alea_node_is_plain_dice (const AleaNode *node)
{
  return node->kind == ALEA_NODE_DICE && !node->children[0] && !node->children[1] &&
         !node->as.dice.all_different;
}

/* derive.c */
AleaOdds *alea_derive (AleaDeriver *deriver, const AleaNode *node);
/* Also NULL if the node can be a text. */
AleaOdds *alea_derive_number (AleaDeriver *deriver, const AleaNode *node);
/* The one value that a literal or a variable has. */
gboolean alea_derive_certain (AleaDeriver *deriver, const AleaNode *node, double *number);
/* As the evaluator reads a step's argument. It has the type of an AleaOperandFunc. */
gboolean alea_derive_argument (gpointer deriver, const AleaNode *node, double *number);

/* choice.c: nodes that may give a text. */
AleaOdds *alea_derive_if (AleaDeriver *deriver, const AleaNode *step, const AleaOdds *operand);
AleaOdds *alea_derive_switch (AleaDeriver *deriver, const AleaNode *step, const AleaOdds *operand);
AleaOdds *alea_derive_pick (AleaDeriver *deriver, const AleaNode *node);

/* pool.c: the weighted sum of @n_pools measurements of the same dice. @weights may be NULL. */
AleaOdds *alea_derive_pools (AleaDeriver *deriver, const AleaNode *const *pools,
                             const double *weights, guint n_pools);

/* Mixes the odds that @func gives for each value of @size. */
typedef AleaOdds *(*AleaCaseFunc) (gpointer data, double number);
AleaOdds *alea_odds_mix_over (AleaBudget *budget, const AleaOdds *size, AleaCaseFunc func,
                              gpointer data);

/* piecemeal.c: a term or a group that the other methods cannot follow, taken apart. */
AleaOdds *alea_derive_piecemeal (AleaDeriver *deriver, const AleaNode *node);

/* joint.c: the chance of each set of values that the measurements take together. */
gboolean alea_derive_joint (AleaDeriver *deriver, const AleaNode *const *pools, guint n_pools,
                            AleaTable *outcomes, double *leftover);

/* group.c; @node is a GROUP or a POOL over one. */
AleaOdds *alea_derive_group (AleaDeriver *deriver, const AleaNode *node);

/* solve.c: the odds of one instruction of the formula, before its total is rounded. */
AleaOdds *alea_solve (AleaBudget *budget, const AleaFormula *formula, const AleaNode *sequence,
                      guint instruction);
