#include "support.h"

#include <math.h>

AleaFormula *
test_parse (const char *text, AleaDialect dialect, AleaScope *scope)
{
  g_autoptr (GError) error = NULL;
  AleaFormula *formula = alea_formula_parse (text, dialect, scope, &error);

  if (formula == NULL)
    g_error ("%s: %s", text, error->message);
  return formula;
}

AleaResult *
test_roll_seeded (AleaFormula *formula, guint64 seed)
{
  g_autoptr (AleaSource) source = alea_source_new_seeded (seed);
  g_autoptr (GError) error = NULL;
  AleaResult *result = alea_formula_roll (formula, source, &error);

  if (result == NULL)
    g_error ("%s: %s", formula->text, error->message);
  return result;
}

AleaSource *
test_source_from_faces (const char *list)
{
  g_auto (GStrv) items = g_strsplit (list, " ", -1);
  guint n_faces = g_strv_length (items);
  g_autofree gint64 *faces = g_new (gint64, n_faces + 1);

  for (guint i = 0; i < n_faces; i++)
    faces[i] = g_ascii_strtoll (items[i], NULL, 10);
  return alea_source_new_faces (faces, n_faces);
}

void
test_assert_same_roll (const AleaResult *a, const AleaResult *b)
{
  gboolean same = a->rows->len == b->rows->len && a->dice->len == b->dice->len &&
                  g_strcmp0 (a->text, b->text) == 0;

  for (guint i = 0; same && i < a->rows->len; i++)
    same = alea_result_get_total (a, i) == alea_result_get_total (b, i) ||
           (isnan (alea_result_get_total (a, i)) && isnan (alea_result_get_total (b, i)));
  for (guint i = 0; same && i < a->dice->len; i++)
    same = alea_result_get_die_value (a, i) == alea_result_get_die_value (b, i) &&
           alea_result_get_die_marks (a, i) == alea_result_get_die_marks (b, i) &&
           alea_result_get_die_sides (a, i) == alea_result_get_die_sides (b, i);

  if (!same)
    g_error ("“%s” and “%s” rolled differently", a->notation, b->notation);
}
