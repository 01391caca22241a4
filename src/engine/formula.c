#include "engine/formula.h"

#include <glib/gi18n-lib.h>

/* Longer expansions would bury the message. */
#define QUOTED_EXPANSION_LENGTH 80

AleaFormula *
alea_formula_new (void)
{
  AleaFormula *formula = g_malloc (ALEA_CHEAP_ALLOCATION);

  *formula = (AleaFormula){ .references = 1 };
  alea_arena_lend (&formula->arena, formula + 1, ALEA_CHEAP_ALLOCATION - sizeof *formula);
  return formula;
}

AleaFormula *
alea_formula_ref (AleaFormula *formula)
{
  g_return_val_if_fail (formula != NULL, NULL);

  g_atomic_int_inc (&formula->references);
  return formula;
}

void
alea_formula_unref (AleaFormula *formula)
{
  /* The only holder can race with nobody, so it skips the costly locked instruction. */
  if (formula == NULL || (g_atomic_int_get (&formula->references) > 1 &&
                          !g_atomic_int_dec_and_test (&formula->references)))
    return;

  g_clear_pointer (&formula->borrowed, g_ptr_array_unref);
  alea_arena_clear (&formula->arena);
  g_free (formula);
}

void
alea_formula_borrow (AleaFormula *formula, AleaFormula *other)
{
  if (formula->borrowed == NULL)
    formula->borrowed = g_ptr_array_new_with_free_func ((GDestroyNotify)alea_formula_unref);
  g_ptr_array_add (formula->borrowed, alea_formula_ref (other));
}

AleaDialect
alea_formula_get_dialect (const AleaFormula *formula)
{
  g_return_val_if_fail (formula != NULL, ALEA_DIALECT_STANDARD);

  return formula->dialect;
}

const char *
alea_formula_get_label (const AleaFormula *formula)
{
  g_return_val_if_fail (formula != NULL, NULL);

  return formula->label;
}

const AleaNode *
alea_formula_get_expression (const AleaFormula *formula)
{
  const AleaNode *first = formula->root->children[0];

  if (formula->root->n_children > 1 || (first->kind == ALEA_NODE_REPEAT && !first->as.sums))
    return NULL;
  return first;
}

void
alea_formula_locate_error (const AleaFormula *formula, GError **error)
{
  g_autofree char *quoted = NULL;
  glong length;
  char *message;

  if (formula->is_shifted)
    alea_error_move (error, (AleaSpan){ 0, (guint)g_utf8_strlen (formula->text, -1) });
  if (formula->expansion == NULL || error == NULL || *error == NULL)
    return;

  length = g_utf8_strlen (formula->expansion, -1);
  quoted = g_utf8_substring (formula->expansion, 0, MIN (length, QUOTED_EXPANSION_LENGTH));
  /* Translators: an error message, then the text that it is about, then maybe an ellipsis. */
  message = g_strdup_printf (_ ("%s (aliases made this “%s%s”)"), (*error)->message, quoted,
                             length > QUOTED_EXPANSION_LENGTH ? "…" : "");
  g_free ((*error)->message);
  (*error)->message = message;
  alea_error_move (error, (AleaSpan){ 0, (guint)g_utf8_strlen (formula->text, -1) });
}
