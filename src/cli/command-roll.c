#include <glib/gi18n.h>
#include <string.h>

#include "cli/rolling.h"
#include "engine/notation/dialect.h"
#include "engine/notation/scope.h"

static gboolean
set_values (AleaScope *scope, GStrv assignments)
{
  for (; assignments != NULL && *assignments != NULL; assignments++)
    {
      char *equals = strchr (*assignments, '=');

      if (equals == NULL || equals == *assignments)
        {
          alea_wrong_usage (_ ("--set takes NAME=VALUE, not “%s”"), *assignments);
          return FALSE;
        }
      *equals = '\0';
      alea_scope_set (scope, *assignments, equals + 1);
    }
  return TRUE;
}

AleaExit
alea_command_roll (int argc, char **argv)
{
  g_autofree char *dialect_name = NULL;
  g_auto (GStrv) assignments = NULL;
  const GOptionEntry entries[] = {
    { "dialect", 0, 0, G_OPTION_ARG_FILENAME, &dialect_name, N_ ("Read the text in this notation"),
      "auto|standard|classic|rolisteam" },
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &assignments, N_ ("Give a value to a name"),
      N_ ("NAME=VALUE") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (AleaRolling) rolling = { 0 };
  g_auto (GStrv) operands =
      alea_rolling_parse_arguments (&rolling, argc, argv, N_ ("roll NOTATION"), entries, 1);
  AleaDialect dialect = ALEA_DIALECT_AUTO;
  g_autoptr (AleaFormula) formula = NULL;
  g_autoptr (GPtrArray) aliases = NULL;
  g_autoptr (AleaScope) scope = NULL;
  g_autoptr (GError) error = NULL;

  if (operands == NULL)
    return ALEA_EXIT_USAGE;
  if (dialect_name != NULL && !alea_dialect_from_name (dialect_name, &dialect))
    return alea_wrong_usage (_ ("--dialect takes auto, standard, classic or rolisteam, not “%s”"),
                             dialect_name);

  scope = alea_scope_new (dialect);
  if (!set_values (scope, assignments))
    return ALEA_EXIT_USAGE;
  if ((aliases = alea_load_aliases (rolling.aliases_path, &error)) == NULL)
    return alea_refuse (error, NULL, rolling.json);

  alea_scope_set_aliases (scope, aliases);
  if ((formula = alea_formula_parse (operands[0], dialect, scope, &error)) == NULL)
    return alea_refuse (error, operands[0], rolling.json);
  return alea_rolling_run (&rolling, formula, NULL, NULL);
}
