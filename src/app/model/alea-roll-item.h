/* A record or an event in a list, with what the window knows of it. Cards are recycled, so they
 * keep nothing.
 *
 * Boolean properties: "held" while its card must not give the result away; "private", which mirrors
 * the log's mark; "unfolded"; and "sorted", for numbered rolls by total. "delivery" is an
 * AleaDelivery, which alea_log_set_delivery() sets. */

#pragma once

#include <glib-object.h>

#include "report/summary.h"
#include "store/log/reader.h"

/* How far a roll has got on its way to the table's chat. */
typedef enum
{
  ALEA_DELIVERY_NONE,
  ALEA_DELIVERY_WAITING,
  ALEA_DELIVERY_POSTED,
  ALEA_DELIVERY_FAILED,
} AleaDelivery;

#define ALEA_TYPE_ROLL_ITEM (alea_roll_item_get_type ())
G_DECLARE_FINAL_TYPE (AleaRollItem, alea_roll_item, ALEA, ROLL_ITEM, GObject)

/* These run on any thread. The first is as alea_log_entry_load(), and the others append a
 * line to @lines. */
AleaRollItem *alea_roll_item_load (const AleaLogEntry *entry, const AleaLogFile *file,
                                   AleaLogFaults *faults);
AleaRollItem *alea_roll_item_store (AleaRecord *record, const char *log_id, GString *lines);

AleaRollItem *alea_roll_item_store_event (AleaEvent *event, const char *log_id, GString *lines);

/* NULL for a roll. Only a list has items of events, which have no record and no summary. */
const AleaEvent *alea_roll_item_get_event (AleaRollItem *self);

/* Whether it was made while this program ran, and not read from the log. */
gboolean alea_roll_item_is_new (AleaRollItem *self);

const char *alea_roll_item_get_id (AleaRollItem *self);
const AleaRecord *alea_roll_item_get_record (AleaRollItem *self);
const AleaSummary *alea_roll_item_get_summary (AleaRollItem *self);
const char *alea_roll_item_get_log_id (AleaRollItem *self);

/* As in AleaLogEntry. */
guint64 alea_roll_item_get_digest (AleaRollItem *self);

AleaDelivery alea_roll_item_get_delivery (AleaRollItem *self);

/* As the log had it when this was read; alea_log_is_applied() tells how it stands. */
gboolean alea_roll_item_was_applied (AleaRollItem *self);
gboolean alea_roll_item_get_held (AleaRollItem *self);
gboolean alea_roll_item_get_private (AleaRollItem *self);
gboolean alea_roll_item_get_unfolded (AleaRollItem *self);
gboolean alea_roll_item_get_sorted (AleaRollItem *self);
