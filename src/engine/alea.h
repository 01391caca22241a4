/* libalea reads dice notation and rolls it. This is its whole public interface; docs/library.md
 * has an example. Formulas and results never change and may be shared between threads. A scope or
 * a source belongs to one thread at a time. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define ALEA_API __attribute__ ((visibility ("default")))

typedef struct AleaFormula AleaFormula;
typedef struct AleaResult AleaResult;
typedef struct AleaScope AleaScope;
typedef struct AleaSource AleaSource;

typedef enum
{
  ALEA_DIALECT_AUTO,
  ALEA_DIALECT_STANDARD,
  ALEA_DIALECT_CLASSIC,
  ALEA_DIALECT_ROLISTEAM,
  ALEA_DIALECT_ROLL20,
  ALEA_DIALECT_FOUNDRY,
  ALEA_DIALECT_AVRAE,
} AleaDialect;

typedef enum
{
  ALEA_MARK_DROPPED = 1 << 0,
  ALEA_MARK_EXPLODED = 1 << 1,
  ALEA_MARK_REROLLED = 1 << 2,
  ALEA_MARK_SUCCESS = 1 << 3,
  ALEA_MARK_FAILURE = 1 << 4,
  ALEA_MARK_CRIT_SUCCESS = 1 << 5,
  ALEA_MARK_CRIT_FAILURE = 1 << 6,
  /* The die only decided how many other dice to roll, or which. */
  ALEA_MARK_SIZING = 1 << 7,
} AleaMarks;

#define ALEA_ERROR (alea_error_quark ())

typedef enum
{
  ALEA_ERROR_SYNTAX,
  ALEA_ERROR_LIMIT,
  ALEA_ERROR_MATH,
  ALEA_ERROR_REFERENCE,
  ALEA_ERROR_FACES,
  ALEA_ERROR_FILE,
} AleaError;

ALEA_API GQuark alea_error_quark (void);
/* Gives the characters [start, end) of the text that are at fault, or FALSE if none are. */
ALEA_API gboolean alea_error_get_span (const GError *error, guint *start, guint *end);

/* Named values for `@name` and `${name}`. Their formulas are read in @dialect, on first use. */
ALEA_API AleaScope *alea_scope_new (AleaDialect dialect);
ALEA_API void alea_scope_set (AleaScope *scope, const char *name, const char *formula);
ALEA_API void alea_scope_free (AleaScope *scope);

/* Where faces come from. A system source buffers, so do not use one on both sides of fork(). */
ALEA_API AleaSource *alea_source_new_system (void);
ALEA_API AleaSource *alea_source_new_seeded (guint64 seed);
ALEA_API AleaSource *alea_source_new_faces (const gint64 *faces, gsize n_faces);
ALEA_API void alea_source_free (AleaSource *source);

/* @scope may be NULL. The formula keeps the values that it read, and may outlive the scope. */
ALEA_API AleaFormula *alea_formula_parse (const char *text, AleaDialect dialect, AleaScope *scope,
                                          GError **error);
ALEA_API AleaFormula *alea_formula_ref (AleaFormula *formula);
ALEA_API void alea_formula_unref (AleaFormula *formula);
/* Never ALEA_DIALECT_AUTO. */
ALEA_API AleaDialect alea_formula_get_dialect (const AleaFormula *formula);
/* NULL when there is none. */
ALEA_API const char *alea_formula_get_label (const AleaFormula *formula);
ALEA_API AleaResult *alea_formula_roll (AleaFormula *formula, AleaSource *source, GError **error);

/* One total for each repetition or instruction; NaN where that is a text. */
ALEA_API guint alea_result_get_n_totals (const AleaResult *result);
ALEA_API double alea_result_get_total (const AleaResult *result, guint index);
/* The final text of a Rolisteam command, or a macro's chat text with its totals; otherwise NULL. */
ALEA_API const char *alea_result_get_text (const AleaResult *result);
/* Dice are in display order, dropped ones included. */
ALEA_API guint alea_result_get_n_dice (const AleaResult *result);
ALEA_API double alea_result_get_die_value (const AleaResult *result, guint index);
/* 0 for an item of a list. */
ALEA_API guint64 alea_result_get_die_sides (const AleaResult *result, guint index);
ALEA_API AleaMarks alea_result_get_die_marks (const AleaResult *result, guint index);
ALEA_API void alea_result_free (AleaResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaFormula, alea_formula_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaResult, alea_result_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaScope, alea_scope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaSource, alea_source_free)

G_END_DECLS
