/* What the rewrites of rewrite.h share. */

#pragma once

#include "engine/formula.h"

typedef struct
{
  AleaArena *arena;
  GError *error;
  const AleaConventions *conventions;

  /* Parameters and state; each rewrite uses some. */
  const AleaNode *bonus;
  gboolean keeps_highest;
  gboolean is_done;
  guint times;
  gint64 sides;
  double threshold;
} AleaRewrite;

typedef const AleaNode *(*AleaRewriteFunc) (AleaRewrite *rewrite, const AleaNode *node);

/* Makes a formula of what @function gives for the root of @original. */
AleaFormula *alea_rewrite_run (AleaFormula *original, AleaRewrite *rewrite,
                               AleaRewriteFunc function, GError **error);

/* The same on the simplified @original, where no name hides a term. */
AleaFormula *alea_rewrite_run_simplified (AleaFormula *original, AleaRewrite *rewrite,
                                          AleaRewriteFunc function, GError **error);

const AleaNode *alea_rewrite_children (AleaRewrite *rewrite, const AleaNode *node,
                                       AleaRewriteFunc function);

/* The steps of @node, if it has any, on another operand. */
const AleaNode *alea_rewrite_operand (AleaRewrite *rewrite, const AleaNode *node,
                                      const AleaNode *operand);

/* A KEEP of @amount dice to add to @term. */
AleaNode *alea_rewrite_new_keep (AleaRewrite *rewrite, const AleaNode *term, double amount,
                                 gboolean highest);

/* @term with @step among its own, in the order of their kinds. */
const AleaNode *alea_rewrite_insert_step (AleaRewrite *rewrite, const AleaNode *term,
                                          const AleaNode *step);

typedef struct
{
  AleaNodeList terms;
  double constant;
} AleaSum;

void alea_rewrite_collect_terms (AleaRewrite *rewrite, const AleaNode *node, gboolean is_negative,
                                 AleaSum *sum);
