/* The ids of the rolls that have been applied are kept in the settings, which outlast the history
 * of undo. */

#include "app/model/alea-context-private.h"

#define KEY "applied-rolls"
#define MAX_APPLIED 500

gboolean
alea_context_recalls_id (AleaContext *self, const char *id)
{
  g_autoptr (GVariant) list = g_settings_get_value (self->settings, KEY);
  g_autofree const char **ids = g_variant_get_strv (list, NULL);

  return g_strv_contains (ids, id);
}

gboolean
alea_context_recalls_applying (AleaContext *self, const AleaRecord *record)
{
  return alea_context_recalls_id (self, record->id) ||
         (record->supersedes && alea_context_recalls_id (self, record->amends));
}

/* @ids is a set. */
static void
set_listed (AleaContext *self, GHashTable *ids, gboolean are_listed)
{
  g_autoptr (GVariant) list = g_settings_get_value (self->settings, KEY);
  g_autofree const char **others = g_variant_get_strv (list, NULL);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer id;

  g_hash_table_iter_init (&iter, ids);
  while (are_listed && g_hash_table_iter_next (&iter, &id, NULL))
    if (g_utf8_validate (id, -1, NULL))
      g_ptr_array_add (kept, id);
  for (const char **other = others; *other != NULL && kept->len < MAX_APPLIED; other++)
    if (!g_hash_table_contains (ids, *other))
      g_ptr_array_add (kept, (gpointer)*other);
  g_ptr_array_add (kept, NULL);
  g_settings_set_strv (self->settings, KEY, (const char *const *)kept->pdata);
}

void
alea_context_note_applying (AleaContext *self, const char *first_id, gboolean is_applied)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTableIter iter;
  gpointer id, first;

  g_hash_table_add (ids, (gpointer)first_id);
  g_hash_table_iter_init (&iter, self->first_ids);
  while (g_hash_table_iter_next (&iter, &id, &first))
    if (g_str_equal (first, first_id))
      g_hash_table_add (ids, id);
  set_listed (self, ids, is_applied);
}
