/* Refusals that need no dice. */

#pragma once

#include "engine/formula.h"

/* The last step of making a formula: checks its size, references and loops, and counts its dice. */
gboolean alea_formula_check (AleaFormula *formula, GError **error);

/* Refuses a term whose steps could never finish on @count dice of @shape. */
gboolean alea_check_term (const AleaNode *term, const AleaShape *shape, double count,
                          GError **error);

gboolean alea_check_dice_count (const AleaConventions *conventions, double count, AleaSpan span,
                                GError **error);
gboolean alea_check_sides (const AleaConventions *conventions, double sides, AleaSpan span,
                           GError **error);
gboolean alea_check_repeats (const AleaConventions *conventions, double count, AleaSpan span,
                             GError **error);
gboolean alea_check_at_least_one (double count, AleaSpan span, GError **error);
gboolean alea_check_enough_faces (double count, guint64 n_faces, AleaSpan span, GError **error);
gboolean alea_check_reference (const AleaNode *reference, guint n_earlier, GError **error);

/* Whether a trigger that holds for every face would make this step run for ever. */
gboolean alea_step_must_end (const AleaNode *step);

/* Whether its trigger does hold for every face of @shape, as far as can be told without dice. */
gboolean alea_step_never_ends (const AleaNode *step, const AleaShape *shape);

/* Sets the error for such a step. */
void alea_refuse_endless (const AleaNode *step, GError **error);
