#include "app/model/item-registry.h"

struct AleaItemRegistry
{
  /* A GWeakRef for each digest. The dead ones are swept out when there are this many in all. */
  GHashTable *items;
  /* Those of rolls, by their ids. */
  GHashTable *rolls;
  guint sweep_size;
  GPtrArray *kept;
  /* The AleaDelivery of each id that has one. */
  GHashTable *deliveries;
  /* Whether it stands applied, for each id that ever did. */
  GHashTable *applied;
};

/* The last reference to an item may be dropped on any thread, which a GWeakRef allows for. */
static void
free_weak_ref (gpointer weak)
{
  g_weak_ref_clear (weak);
  g_free (weak);
}

AleaItemRegistry *
alea_item_registry_new (const AleaItemRegistry *earlier)
{
  AleaItemRegistry *registry = g_atomic_rc_box_new0 (AleaItemRegistry);

  registry->items = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, free_weak_ref);
  registry->rolls = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_weak_ref);
  registry->kept = g_ptr_array_new_with_free_func (g_object_unref);
  registry->deliveries = earlier ? g_hash_table_ref (earlier->deliveries)
                                 : g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  registry->applied = earlier ? g_hash_table_ref (earlier->applied)
                              : g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return registry;
}

AleaItemRegistry *
alea_item_registry_ref (AleaItemRegistry *registry)
{
  return g_atomic_rc_box_acquire (registry);
}

static void
clear_registry (gpointer data)
{
  g_hash_table_unref (((AleaItemRegistry *)data)->items);
  g_ptr_array_unref (((AleaItemRegistry *)data)->kept);
  g_hash_table_unref (((AleaItemRegistry *)data)->deliveries);
  g_hash_table_unref (((AleaItemRegistry *)data)->applied);
  g_hash_table_unref (((AleaItemRegistry *)data)->rolls);
}

void
alea_item_registry_unref (AleaItemRegistry *registry)
{
  g_atomic_rc_box_release_full (registry, clear_registry);
}

static gboolean
is_dead (gpointer key, gpointer weak, gpointer unused)
{
  g_autoptr (AleaRollItem) item = g_weak_ref_get (weak);

  return item == NULL;
}

static void
remember (GHashTable *table, gpointer key, AleaRollItem *item)
{
  GWeakRef *weak = g_new (GWeakRef, 1);

  g_weak_ref_init (weak, item);
  g_hash_table_insert (table, key, weak);
}

AleaRollItem *
alea_item_registry_adopt (AleaItemRegistry *registry, AleaRollItem *item)
{
  guint64 digest = alea_roll_item_get_digest (item);
  const char *id = alea_roll_item_get_id (item);
  AleaRollItem *earlier = alea_item_registry_find (registry, digest);

  if (earlier != NULL)
    return earlier;

  if (g_hash_table_size (registry->items) >= registry->sweep_size)
    {
      g_hash_table_foreach_remove (registry->items, is_dead, NULL);
      g_hash_table_foreach_remove (registry->rolls, is_dead, NULL);
      registry->sweep_size = 2 * g_hash_table_size (registry->items);
    }

  remember (registry->items, g_memdup2 (&digest, sizeof digest), item);
  if (alea_roll_item_get_record (item) != NULL)
    {
      remember (registry->rolls, g_strdup (id), item);
      g_object_set (item, "delivery",
                    GPOINTER_TO_UINT (g_hash_table_lookup (registry->deliveries, id)), NULL);
    }
  if (alea_roll_item_was_applied (item) && !g_hash_table_contains (registry->applied, id))
    alea_item_registry_set_applied (registry, id, TRUE);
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
  GWeakRef *weak = g_hash_table_lookup (registry->rolls, id);

  return weak ? g_weak_ref_get (weak) : NULL;
}

void
alea_item_registry_keep (AleaItemRegistry *registry, AleaRollItem *item)
{
  g_ptr_array_add (registry->kept, g_object_ref (item));
}

void
alea_item_registry_set_delivery (AleaItemRegistry *registry, const char *id, AleaDelivery delivery)
{
  g_autoptr (AleaRollItem) item = alea_item_registry_find_id (registry, id);

  g_hash_table_insert (registry->deliveries, g_strdup (id), GUINT_TO_POINTER (delivery));
  if (item != NULL)
    g_object_set (item, "delivery", delivery, NULL);
}

gboolean
alea_item_registry_is_applied (AleaItemRegistry *registry, const char *id)
{
  return g_hash_table_lookup (registry->applied, id) != NULL;
}

void
alea_item_registry_set_applied (AleaItemRegistry *registry, const char *id, gboolean is_applied)
{
  g_hash_table_insert (registry->applied, g_strdup (id), GINT_TO_POINTER (is_applied));
}

void
alea_item_registry_mark_events (AleaItemRegistry *registry, const char *roll_id,
                                gboolean is_private)
{
  g_autoptr (GList) weaks = g_hash_table_get_values (registry->items);

  for (const GList *link = weaks; link != NULL; link = link->next)
    {
      g_autoptr (AleaRollItem) item = g_weak_ref_get (link->data);
      const AleaEvent *event = item ? alea_roll_item_get_event (item) : NULL;

      if (event == NULL || event->is_secret || g_strcmp0 (event->roll_id, roll_id) != 0)
        continue;
      g_object_set (item, "private", is_private, NULL);
      alea_item_registry_keep (registry, item);
    }
}
