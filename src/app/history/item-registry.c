#include "app/history/item-registry.h"

#include "store/record-json.h"

#define SOURCE_KEY "alea-source"

struct AleaItemRegistry
{
  /* A GWeakRef for each digest. The dead ones are swept out when there are this many in all. */
  GHashTable *items;
  guint sweep_size;
  GPtrArray *kept;
};

static AleaRollItem *
new_item (AleaRecord *record, guint64 digest, const char *log_id)
{
  AleaItemSource source = { digest, g_intern_string (log_id) };
  AleaRollItem *item = alea_roll_item_new (record);

  g_object_set_data_full (G_OBJECT (item), SOURCE_KEY, g_memdup2 (&source, sizeof source), g_free);
  return item;
}

AleaRollItem *
alea_roll_item_load (const AleaLogEntry *entry, const AleaLogFile *file, AleaLogFaults *faults)
{
  g_autoptr (AleaRecord) record = alea_log_entry_load (entry, file, faults, NULL);
  AleaRollItem *item = record ? new_item (record, entry->digest, file->id) : NULL;

  if (item != NULL)
    alea_roll_item_set_private (item, entry->is_private != 0);
  return item;
}

AleaRollItem *
alea_roll_item_store (AleaRecord *record, const char *log_id, GString *lines)
{
  gsize start = lines->len;

  alea_record_store (record, lines);
  return new_item (record, alea_digest (lines->str + start, lines->len - start - 1), log_id);
}

const AleaItemSource *
alea_roll_item_get_source (AleaRollItem *item)
{
  return g_object_get_data (G_OBJECT (item), SOURCE_KEY);
}

/* The last reference to an item may be dropped on any thread, which a GWeakRef allows for. */
static void
free_weak_ref (gpointer weak)
{
  g_weak_ref_clear (weak);
  g_free (weak);
}

AleaItemRegistry *
alea_item_registry_new (void)
{
  AleaItemRegistry *registry = g_new0 (AleaItemRegistry, 1);

  registry->items = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, free_weak_ref);
  registry->kept = g_ptr_array_new_with_free_func (g_object_unref);
  return registry;
}

void
alea_item_registry_free (AleaItemRegistry *registry)
{
  g_hash_table_unref (registry->items);
  g_ptr_array_unref (registry->kept);
  g_free (registry);
}

void
alea_item_registry_clear (AleaItemRegistry *registry)
{
  g_hash_table_remove_all (registry->items);
  g_ptr_array_set_size (registry->kept, 0);
}

static gboolean
is_dead (gpointer digest, gpointer weak, gpointer unused)
{
  g_autoptr (AleaRollItem) item = g_weak_ref_get (weak);

  return item == NULL;
}

AleaRollItem *
alea_item_registry_adopt (AleaItemRegistry *registry, AleaRollItem *item)
{
  const guint64 *digest = &alea_roll_item_get_source (item)->digest;
  AleaRollItem *earlier = alea_item_registry_find (registry, *digest);
  GWeakRef *weak;

  if (earlier != NULL)
    return earlier;

  if (g_hash_table_size (registry->items) >= registry->sweep_size)
    {
      g_hash_table_foreach_remove (registry->items, is_dead, NULL);
      registry->sweep_size = 2 * g_hash_table_size (registry->items);
    }
  g_weak_ref_init (weak = g_new (GWeakRef, 1), item);
  g_hash_table_insert (registry->items, g_memdup2 (digest, sizeof *digest), weak);
  return g_object_ref (item);
}

AleaRollItem *
alea_item_registry_find (AleaItemRegistry *registry, guint64 digest)
{
  GWeakRef *weak = g_hash_table_lookup (registry->items, &digest);

  return weak ? g_weak_ref_get (weak) : NULL;
}

AleaRollItem *
alea_item_registry_find_id (AleaItemRegistry *registry, const char *id)
{
  GHashTableIter iter;
  gpointer weak;

  for (g_hash_table_iter_init (&iter, registry->items);
       g_hash_table_iter_next (&iter, NULL, &weak);)
    {
      g_autoptr (AleaRollItem) item = g_weak_ref_get (weak);

      if (item != NULL && g_str_equal (alea_roll_item_get_record (item)->id, id))
        return g_steal_pointer (&item);
    }
  return NULL;
}

void
alea_item_registry_keep (AleaItemRegistry *registry, AleaRollItem *item)
{
  g_ptr_array_add (registry->kept, g_object_ref (item));
}
