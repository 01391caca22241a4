#include "app/model/alea-roll-item.h"

#include "app/model/properties.h"
#include "play/record-json.h"

enum
{
  PROP_HELD = 1,
  PROP_PRIVATE,
  PROP_UNFOLDED,
  PROP_SORTED,
  PROP_DELIVERY,
  N_PROPS,
};

struct _AleaRollItem
{
  GObject parent_instance;

  AleaRecord *record;
  AleaSummary *summary;
  AleaEvent *event;
  const char *log_id; /* interned */
  guint64 digest;
  gboolean is_loaded;
  gboolean was_applied;
  gboolean flags[PROP_DELIVERY];
  AleaDelivery delivery;
};

G_DEFINE_FINAL_TYPE (AleaRollItem, alea_roll_item, G_TYPE_OBJECT)

static void
alea_roll_item_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  if (id == PROP_DELIVERY)
    g_value_set_uint (value, ALEA_ROLL_ITEM (object)->delivery);
  else
    g_value_set_boolean (value, ALEA_ROLL_ITEM (object)->flags[id]);
}

static void
alea_roll_item_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  AleaRollItem *self = ALEA_ROLL_ITEM (object);

  if (id == PROP_DELIVERY ? self->delivery == g_value_get_uint (value)
                          : self->flags[id] == g_value_get_boolean (value))
    return;

  if (id == PROP_DELIVERY)
    self->delivery = g_value_get_uint (value);
  else
    self->flags[id] = g_value_get_boolean (value);
  g_object_notify_by_pspec (object, property);
}

static void
alea_roll_item_finalize (GObject *object)
{
  AleaRollItem *self = ALEA_ROLL_ITEM (object);

  g_clear_pointer (&self->summary, alea_summary_free);
  g_clear_pointer (&self->record, alea_record_unref);
  g_clear_pointer (&self->event, alea_event_unref);
  G_OBJECT_CLASS (alea_roll_item_parent_class)->finalize (object);
}

static void
alea_roll_item_class_init (AleaRollItemClass *klass)
{
  static const char *const names[N_PROPS] = { NULL, "held", "private", "unfolded", "sorted" };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = alea_roll_item_get_property;
  object_class->set_property = alea_roll_item_set_property;
  object_class->finalize = alea_roll_item_finalize;

  for (guint id = PROP_HELD; id < PROP_DELIVERY; id++)
    g_object_class_install_property (
        object_class, id, g_param_spec_boolean (names[id], NULL, NULL, FALSE, ALEA_PARAM_STATE));
  g_object_class_install_property (
      object_class, PROP_DELIVERY,
      g_param_spec_uint ("delivery", NULL, NULL, 0, ALEA_DELIVERY_FAILED, 0, ALEA_PARAM_STATE));
}

static void
alea_roll_item_init (AleaRollItem *self)
{
}

/* One of @record and @event is NULL. */
static AleaRollItem *
new_item (AleaRecord *record, AleaEvent *event, guint64 digest, const char *log_id)
{
  AleaRollItem *self = g_object_new (ALEA_TYPE_ROLL_ITEM, NULL);

  self->record = record ? alea_record_ref (record) : NULL;
  self->summary = record ? alea_summary_new (record) : NULL;
  self->event = event ? alea_event_ref (event) : NULL;
  self->log_id = g_intern_string (log_id);
  self->digest = digest;
  self->flags[PROP_PRIVATE] = (record != NULL && record->is_secret) ||
                              (event != NULL && (event->is_secret || event->follows_secret));
  return self;
}

AleaRollItem *
alea_roll_item_load (const AleaLogEntry *entry, const AleaLogFile *file, AleaLogFaults *faults)
{
  g_autoptr (AleaRecord) record =
      entry->is_event ? NULL : alea_log_entry_load (entry, file, faults, NULL);
  g_autoptr (AleaEvent) event =
      entry->is_event ? alea_log_entry_load_event (entry, file, faults) : NULL;
  AleaRollItem *item = record || event ? new_item (record, event, entry->digest, file->id) : NULL;

  if (item == NULL)
    return NULL;

  item->is_loaded = TRUE;
  item->was_applied = entry->is_applied != 0;
  item->flags[PROP_PRIVATE] = entry->is_private != 0;
  return item;
}

static guint64
digest_last_line (const GString *lines, gsize start)
{
  return alea_digest (lines->str + start, lines->len - start - 1);
}

AleaRollItem *
alea_roll_item_store (AleaRecord *record, const char *log_id, GString *lines)
{
  gsize start = lines->len;

  alea_record_store (record, lines);
  return new_item (record, NULL, digest_last_line (lines, start), log_id);
}

AleaRollItem *
alea_roll_item_store_event (AleaEvent *event, const char *log_id, GString *lines)
{
  gsize start = lines->len;

  alea_event_store (event, lines);
  return new_item (NULL, event, digest_last_line (lines, start), log_id);
}

const AleaEvent *
alea_roll_item_get_event (AleaRollItem *self)
{
  return self->event;
}

gboolean
alea_roll_item_is_new (AleaRollItem *self)
{
  return !self->is_loaded;
}

gboolean
alea_roll_item_was_applied (AleaRollItem *self)
{
  return self->was_applied;
}

const char *
alea_roll_item_get_id (AleaRollItem *self)
{
  return self->record ? self->record->id : self->event->id;
}

const AleaRecord *
alea_roll_item_get_record (AleaRollItem *self)
{
  return self->record;
}

const AleaSummary *
alea_roll_item_get_summary (AleaRollItem *self)
{
  return self->summary;
}

const char *
alea_roll_item_get_log_id (AleaRollItem *self)
{
  return self->log_id;
}

guint64
alea_roll_item_get_digest (AleaRollItem *self)
{
  return self->digest;
}

AleaDelivery
alea_roll_item_get_delivery (AleaRollItem *self)
{
  return self->delivery;
}

gboolean
alea_roll_item_get_held (AleaRollItem *self)
{
  return self->flags[PROP_HELD];
}

gboolean
alea_roll_item_get_private (AleaRollItem *self)
{
  return self->flags[PROP_PRIVATE];
}

gboolean
alea_roll_item_get_unfolded (AleaRollItem *self)
{
  return self->flags[PROP_UNFOLDED];
}

gboolean
alea_roll_item_get_sorted (AleaRollItem *self)
{
  return self->flags[PROP_SORTED];
}
