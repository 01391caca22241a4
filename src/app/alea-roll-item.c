#include "app/alea-roll-item.h"

struct _AleaRollItem
{
  GObject parent_instance;

  AleaRecord *record;
  AleaSummary *summary;
  gboolean unfolded;
  gboolean sorted;
  gboolean held;
  gboolean is_private;
};

G_DEFINE_FINAL_TYPE (AleaRollItem, alea_roll_item, G_TYPE_OBJECT)

static guint changed_signal;

static void
alea_roll_item_finalize (GObject *object)
{
  AleaRollItem *self = ALEA_ROLL_ITEM (object);

  alea_summary_free (self->summary);
  alea_record_unref (self->record);
  G_OBJECT_CLASS (alea_roll_item_parent_class)->finalize (object);
}

static void
alea_roll_item_class_init (AleaRollItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = alea_roll_item_finalize;
  changed_signal = g_signal_new ("changed", ALEA_TYPE_ROLL_ITEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
alea_roll_item_init (AleaRollItem *self)
{
}

AleaRollItem *
alea_roll_item_new (AleaRecord *record)
{
  AleaRollItem *self = g_object_new (ALEA_TYPE_ROLL_ITEM, NULL);

  self->record = alea_record_ref (record);
  self->summary = alea_summary_new (record);
  return self;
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

static void
set_flag (AleaRollItem *self, gboolean *flag, gboolean value)
{
  if (*flag == !!value)
    return;

  *flag = !!value;
  g_signal_emit (self, changed_signal, 0);
}

gboolean
alea_roll_item_get_held (AleaRollItem *self)
{
  return self->held;
}

void
alea_roll_item_set_held (AleaRollItem *self, gboolean held)
{
  set_flag (self, &self->held, held);
}

gboolean
alea_roll_item_get_private (AleaRollItem *self)
{
  return self->is_private;
}

void
alea_roll_item_set_private (AleaRollItem *self, gboolean is_private)
{
  set_flag (self, &self->is_private, is_private);
}

gboolean
alea_roll_item_get_unfolded (AleaRollItem *self)
{
  return self->unfolded;
}

void
alea_roll_item_set_unfolded (AleaRollItem *self, gboolean unfolded)
{
  set_flag (self, &self->unfolded, unfolded);
}

gboolean
alea_roll_item_get_sorted (AleaRollItem *self)
{
  return self->sorted;
}

void
alea_roll_item_set_sorted (AleaRollItem *self, gboolean sorted)
{
  set_flag (self, &self->sorted, sorted);
}
