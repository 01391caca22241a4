#include "play/quick-roll.h"

#include <glib/gi18n-lib.h>

#include "engine/breakdown.h"
#include "engine/formula.h"
#include "engine/number.h"

static void
append_text (GString *out, const char *text)
{
  g_string_append (out, text);
}

static char *
describe (AleaResult *result)
{
  GString *working = g_string_new (NULL);

  alea_result_describe (result);
  alea_result_append_dice (result, alea_result_row (result, 0), alea_result_append_die, append_text,
                           working);
  return g_string_free (working, FALSE);
}

gboolean
alea_quick_roll (AleaQuickRoll *roll, const char *text, AleaDialect dialect, AleaScope *scope,
                 AleaSource *source, GError **error)
{
  g_autoptr (AleaFormula) formula = alea_read_filled_formula (text, dialect, scope, error);
  g_autoptr (AleaResult) result = formula ? alea_formula_roll (formula, source, error) : NULL;
  double total;

  if (result == NULL)
    return FALSE;
  total = alea_result_get_n_totals (result) == 1
              ? floor (alea_snap (alea_result_get_total (result, 0)))
              : (double)NAN;
  if (!(fabs (total) <= ALEA_MAX_SHEET_NUMBER))
    return alea_fail (error, ALEA_ERROR_MATH, ALEA_NO_SPAN,
                      _ ("“%s” must come to one number of at most nine digits"), text);

  *roll = (AleaQuickRoll){ (int)total, g_strdup (formula->text),
                           formula->root->has_dice ? describe (result) : NULL };
  return TRUE;
}

void
alea_quick_roll_clear (AleaQuickRoll *roll)
{
  g_clear_pointer (&roll->notation, g_free);
  g_clear_pointer (&roll->working, g_free);
}
