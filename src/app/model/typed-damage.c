#include "app/model/typed-damage.h"

#include <glib/gi18n.h>

#include "games/registry.h"
#include "play/typed-save.h"
#include "report/preview.h"

static const AleaGame *
get_game_of_targets (AleaContext *self)
{
  const GPtrArray *targets = alea_context_get_targets (self);

  return targets->len > 0 ? alea_sheet_item_get_sheet (targets->pdata[0])->game : NULL;
}

AleaAction *
alea_context_read_damage (AleaContext *self, const char *text, AleaDialect dialect)
{
  /* It is rolled without a sheet, so it can name no values. */
  return alea_read_typed_save (text, dialect, NULL, get_game_of_targets (self));
}

char *
alea_context_describe_damage (AleaContext *self, const AleaAction *damage)
{
  guint n_targets = alea_context_get_targets (self)->len;
  g_autoptr (AleaSheet) nobody = alea_sheet_new ("", alea_game_get_plain ());
  g_autoptr (AleaScope) scope = alea_sheet_new_scope (nobody, NULL);
  g_auto (AleaPreview) preview = alea_preview_action (nobody, scope, damage, NULL);
  g_autofree char *whom =
      g_strdup_printf (ngettext ("%u target", "%u targets", n_targets), n_targets);

  return g_strjoin (" · ", preview.fault ? preview.fault : preview.details,
                    n_targets > 0 ? whom : NULL, NULL);
}
