#include "app/model/folding.h"

/* Those that were folded longest ago are forgotten, as their sheets may be gone. */
#define MAX_FOLDED 500

static char *
dup_owner (AleaContext *self)
{
  return alea_library_is_lent (alea_context_get_library (self), alea_context_get_item (self))
             ? g_strdup ("")
             : g_utf8_make_valid (alea_context_get_sheet_id (self), -1);
}

GStrv
alea_context_list_folded (AleaContext *self)
{
  g_autoptr (GStrvBuilder) headings = g_strv_builder_new ();
  g_autoptr (GVariantIter) iter = NULL;
  g_autofree char *owner = dup_owner (self);
  const char *id, *heading;

  g_settings_get (alea_context_get_settings (self), "folded-groups", "a(ss)", &iter);
  while (g_variant_iter_next (iter, "(&s&s)", &id, &heading))
    if (g_str_equal (id, owner))
      g_strv_builder_add (headings, heading);
  return g_strv_builder_end (headings);
}

void
alea_context_set_folded (AleaContext *self, const char *heading, gboolean is_folded)
{
  g_autoptr (GVariantIter) iter = NULL;
  g_autofree char *owner = dup_owner (self);
  const char *id, *other;
  GVariantBuilder folded;

  g_variant_builder_init (&folded, G_VARIANT_TYPE ("a(ss)"));
  if (is_folded)
    g_variant_builder_add (&folded, "(ss)", owner, heading);

  g_settings_get (alea_context_get_settings (self), "folded-groups", "a(ss)", &iter);
  for (guint i = 1; i < MAX_FOLDED && g_variant_iter_next (iter, "(&s&s)", &id, &other); i++)
    if (!g_str_equal (id, owner) || !g_str_equal (other, heading))
      g_variant_builder_add (&folded, "(ss)", id, other);
  g_settings_set (alea_context_get_settings (self), "folded-groups", "a(ss)", &folded);
}
