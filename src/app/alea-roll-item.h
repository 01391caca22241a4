#pragma once

#include <glib-object.h>

#include "store/summary.h"

#define ALEA_TYPE_ROLL_ITEM (alea_roll_item_get_type ())
G_DECLARE_FINAL_TYPE (AleaRollItem, alea_roll_item, ALEA, ROLL_ITEM, GObject)

/* A record in a list model. Summarizes it, which may be done on any thread. */
AleaRollItem *alea_roll_item_new (AleaRecord *record);

const AleaRecord *alea_roll_item_get_record (AleaRollItem *self);
const AleaSummary *alea_roll_item_get_summary (AleaRollItem *self);

/* While a roll is held, its card does not give the result away. Emits "changed". */
gboolean alea_roll_item_get_held (AleaRollItem *self);
void alea_roll_item_set_held (AleaRollItem *self, gboolean held);

/* Mirrors the log's mark, for the card. Emits "changed". */
gboolean alea_roll_item_get_private (AleaRollItem *self);
void alea_roll_item_set_private (AleaRollItem *self, gboolean is_private);

/* Whether the user unfolded its card, and sorted its numbered rolls by total. Cards are recycled,
 * so they cannot remember. Both emit "changed". */
gboolean alea_roll_item_get_unfolded (AleaRollItem *self);
void alea_roll_item_set_unfolded (AleaRollItem *self, gboolean unfolded);
gboolean alea_roll_item_get_sorted (AleaRollItem *self);
void alea_roll_item_set_sorted (AleaRollItem *self, gboolean sorted);
