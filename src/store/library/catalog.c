#include "store/library/catalog.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/error.h"
#include "store/files.h"

/* Each entry's stamp, id, name, rules, origin and buttons, and whether it is a creature. */
#define CACHE_TYPE "a(tayssssb)"
#define CACHE_ITEM_FORMAT "(t^&ay&s&s&s&sb)"

struct AleaCatalog
{
  /* By id. NULL until the cache has been read. */
  GHashTable *entries;
  gboolean has_news;
};

AleaCatalog *
alea_catalog_new (void)
{
  return g_new0 (AleaCatalog, 1);
}

void
alea_catalog_free (AleaCatalog *catalog)
{
  g_clear_pointer (&catalog->entries, g_hash_table_unref);
  g_free (catalog);
}

static GHashTable *
new_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, NULL,
                                (GDestroyNotify)alea_sheet_entry_unref);
}

/* Not in the data folder, where a sync tool would pass it between machines whose stamps differ.
 * Each version has its own, as it may read sheets differently. */
static char *
dup_cache_path (void)
{
  return g_build_filename (g_get_user_cache_dir (), "alea", "entries-" ALEA_VERSION ".gvariant",
                           NULL);
}

static GHashTable *
read_cache (void)
{
  g_autofree char *path = dup_cache_path ();
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  g_autoptr (GBytes) bytes = file ? g_mapped_file_get_bytes (file) : g_bytes_new (NULL, 0);
  g_autoptr (GVariant) cache =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (CACHE_TYPE), bytes, FALSE));
  GHashTable *entries = new_table ();
  const char *id, *name, *game, *origin, *buttons;
  GVariantIter iter;
  gboolean is_creature;
  guint64 stamp;

  g_variant_iter_init (&iter, cache);
  while (g_variant_iter_next (&iter, CACHE_ITEM_FORMAT, &stamp, &id, &name, &game, &origin,
                              &buttons, &is_creature))
    {
      AleaSheetEntry entry = { g_strdup (id),
                               g_strdup (name),
                               alea_game_find_or_stand_in (game),
                               g_strdup (origin),
                               g_strdup (buttons),
                               is_creature,
                               stamp };

      g_hash_table_replace (entries, entry.id, g_atomic_rc_box_dup (sizeof entry, &entry));
    }
  return entries;
}

void
alea_catalog_save (AleaCatalog *catalog)
{
  g_autofree char *path = dup_cache_path ();
  g_autoptr (GVariant) cache = NULL;
  const AleaSheetEntry *entry;
  GVariantBuilder builder;
  GHashTableIter iter;

  if (!catalog->has_news)
    return;

  g_variant_builder_init (&builder, G_VARIANT_TYPE (CACHE_TYPE));
  g_hash_table_iter_init (&iter, catalog->entries);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *)&entry))
    g_variant_builder_add (&builder, "(t^ayssssb)", entry->stamp, entry->id, entry->name,
                           entry->game->name, entry->origin, entry->buttons, entry->is_creature);
  cache = g_variant_ref_sink (g_variant_builder_end (&builder));
  alea_write_bytes (path, g_variant_get_data (cache), g_variant_get_size (cache), NULL);
  catalog->has_news = FALSE;
}

static AleaSheetEntry *
take_entry (AleaCatalog *catalog, const char *id, GError **error)
{
  AleaSheetEntry *entry = g_hash_table_lookup (catalog->entries, id);
  g_autoptr (AleaStoredSheet) stored = NULL;
  g_autofree char *path = alea_sheets_dup_path (id);
  guint64 stamp = alea_read_stamp (path);

  if (entry != NULL && stamp != 0 && entry->stamp == stamp &&
      entry->game == alea_game_get_present (entry->game))
    return g_atomic_rc_box_acquire (entry);
  if ((stored = alea_sheets_open (id, error)) == NULL)
    return NULL;

  entry = alea_sheet_entry_new (id, stored->sheet);
  entry->stamp = stamp;
  catalog->has_news |= stamp != 0;
  return entry;
}

GPtrArray *
alea_catalog_list (AleaCatalog *catalog, GStrvBuilder *faults)
{
  g_autoptr (GPtrArray) ids = alea_sheets_list (faults);
  GPtrArray *entries = alea_sheet_entries_new ();
  GHashTable *present = new_table ();

  if (catalog->entries == NULL)
    catalog->entries = read_cache ();

  for (guint i = 0; i < ids->len; i++)
    {
      g_autoptr (GError) error = NULL;
      AleaSheetEntry *entry = take_entry (catalog, ids->pdata[i], &error);

      if (error != NULL)
        g_strv_builder_add (faults, error->message);
      if (entry == NULL)
        continue;
      g_hash_table_replace (present, entry->id, entry);
      alea_sheet_entries_add (entries, entry);
    }

  catalog->has_news |= g_hash_table_size (present) < g_hash_table_size (catalog->entries);
  g_hash_table_unref (catalog->entries);
  catalog->entries = present;
  return entries;
}

static GPtrArray *
list_once (GStrvBuilder *faults)
{
  g_autoptr (AleaCatalog) catalog = alea_catalog_new ();
  GPtrArray *entries = alea_catalog_list (catalog, faults);

  alea_catalog_save (catalog);
  return entries;
}

GPtrArray *
alea_sheets_list_entries (GStrvBuilder *faults)
{
  GPtrArray *entries = list_once (faults);

  alea_sheet_entries_sort (entries);
  return entries;
}

AleaStoredSheet *
alea_sheets_find (const char *name_or_path, GError **error)
{
  gboolean looks_like_path =
      strchr (name_or_path, G_DIR_SEPARATOR) != NULL || g_str_has_suffix (name_or_path, ".json");
  gboolean exists = g_file_test (name_or_path, G_FILE_TEST_EXISTS);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GPtrArray) entries = NULL;
  g_autoptr (GPtrArray) found = NULL;
  g_auto (GStrv) faults = NULL;

  if (looks_like_path && exists)
    return alea_sheets_open_path (name_or_path, error);

  entries = list_once (builder);
  faults = g_strv_builder_end (builder);
  found = alea_sheet_entries_find (entries, name_or_path);

  if (found->len == 1)
    return alea_sheets_open (((const AleaSheetEntry *)found->pdata[0])->id, error);
  if (found->len > 1)
    alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                    _ ("Several sheets are named “%s”; give the path of one"), name_or_path);
  else if (looks_like_path || exists)
    return alea_sheets_open_path (name_or_path, error);
  else if (faults[0] != NULL)
    alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                    _ ("No sheet that could be read is named “%s”. %s"), name_or_path, faults[0]);
  else
    alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("There is no sheet named “%s”"),
                    name_or_path);
  return NULL;
}
