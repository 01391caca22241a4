#include "app/help/guide.h"

#include <glib/gi18n.h>

#include "engine/notation/aliases.h"
#include "engine/notation/dialect.h"
#include "engine/notation/scope.h"
#include "json/fold.h"

const AleaGuideTopic *
alea_guide_get_topics (AleaDialect dialect)
{
  static const AleaGuideTopic *const topics[ALEA_N_DIALECTS] = {
    [ALEA_DIALECT_STANDARD] = alea_guide_standard,   [ALEA_DIALECT_CLASSIC] = alea_guide_classic,
    [ALEA_DIALECT_ROLISTEAM] = alea_guide_rolisteam, [ALEA_DIALECT_ROLL20] = alea_guide_roll20,
    [ALEA_DIALECT_FOUNDRY] = alea_guide_foundry,     [ALEA_DIALECT_AVRAE] = alea_guide_avrae,
  };

  return topics[dialect];
}

AleaFormula *
alea_guide_parse (const AleaGuideExample *example, AleaDialect dialect, GError **error)
{
  g_autoptr (AleaScope) scope = alea_scope_new (ALEA_DIALECT_STANDARD);
  g_autoptr (GPtrArray) aliases = alea_aliases_copy (NULL);

  alea_scope_set (scope, "str", "3");
  alea_scope_set (scope, "level", "4");
  alea_scope_set (scope, "sneak attack", "2d6");
  g_ptr_array_add (aliases, alea_alias_new ("G", "d10e10k", "", FALSE, TRUE));
  alea_scope_set_aliases (scope, aliases);
  return alea_formula_parse (example->notation, dialect, scope, error);
}

gboolean
alea_guide_matches (AleaDialect dialect, const AleaGuideTopic *topic,
                    const AleaGuideExample *example, const char *query)
{
  g_autofree char *text = g_strjoin (" ", alea_dialect_get_title (dialect), _ (topic->title),
                                     example->notation, _ (example->meaning), NULL);
  g_autofree char *folded_text = alea_fold_text (text);
  g_autofree char *folded_query = alea_fold_text (query);
  g_auto (GStrv) words = g_strsplit (folded_query, " ", -1);

  for (char **word = words; *word != NULL; word++)
    if (strstr (folded_text, *word) == NULL)
      return FALSE;
  return TRUE;
}
