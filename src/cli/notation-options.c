#include "cli/notation-options.h"

#include "cli/rolling.h"
#include "engine/notation/dialect.h"
#include "engine/notation/rivals.h"
#include "engine/notation/scope.h"

void
alea_notation_options_clear (AleaNotationOptions *options)
{
  g_free (options->dialect_name);
  g_strfreev (options->assignments);
  g_strfreev (options->answers);
}

AleaExit
alea_notation_options_parse (const AleaNotationOptions *options, const char *text,
                             const char *aliases_path, gboolean json, AleaFormula **formula)
{
  AleaDialect dialect = ALEA_DIALECT_AUTO;
  g_autoptr (GPtrArray) aliases = NULL;
  g_autoptr (AleaScope) scope = NULL;
  g_autoptr (GError) error = NULL;

  if (options->dialect_name != NULL && !alea_dialect_from_name (options->dialect_name, &dialect))
    return alea_wrong_usage (
        _ ("--dialect takes auto, standard, classic, rolisteam, roll20, foundry or avrae, not “%s”"),
        options->dialect_name);

  scope = alea_scope_new (dialect);
  alea_scope_paste_as_given (scope);
  alea_scope_swap_answers (scope, (const char *const *)options->answers);
  for (GStrv assignment = options->assignments; assignment && *assignment; assignment++)
    {
      g_auto (GStrv) sides = g_strsplit (*assignment, "=", 2);

      if (g_strv_length (sides) < 2 || sides[0][0] == '\0')
        return alea_wrong_usage (_ ("--set takes NAME=VALUE, not “%s”"), *assignment);
      alea_scope_set (scope, sides[0], sides[1]);
    }

  if ((aliases = alea_load_aliases (aliases_path, &error)) == NULL)
    return alea_refuse (error, NULL, json);
  alea_scope_set_aliases (scope, aliases);
  if ((*formula = alea_formula_parse_typed (text, dialect, scope, &error)) == NULL)
    return alea_refuse (error, text, json);
  return ALEA_EXIT_DONE;
}
