/* The AleaRollItem that are alive. A roll has one item, however many lists show it, so that what is
 * set on it shows everywhere. For the main thread alone. */

#pragma once

#include "app/model/alea-roll-item.h"

typedef struct AleaItemRegistry AleaItemRegistry;

/* It carries on what @earlier, which may be NULL, knew of deliveries and of applying. */
AleaItemRegistry *alea_item_registry_new (const AleaItemRegistry *earlier);
AleaItemRegistry *alea_item_registry_ref (AleaItemRegistry *registry);
void alea_item_registry_unref (AleaItemRegistry *registry);

/* The item for the same roll: an earlier one, or else @item from now on. Like the next two, it
 * returns a reference. */
AleaRollItem *alea_item_registry_adopt (AleaItemRegistry *registry, AleaRollItem *item);

AleaRollItem *alea_item_registry_find (AleaItemRegistry *registry, guint64 digest);
/* Only of a roll. */
AleaRollItem *alea_item_registry_find_id (AleaItemRegistry *registry, const char *id);

/* Keeps alive an item that knows something which the entries found so far do not. */
void alea_item_registry_keep (AleaItemRegistry *registry, AleaRollItem *item);

void alea_item_registry_set_delivery (AleaItemRegistry *registry, const char *id,
                                      AleaDelivery delivery);

gboolean alea_item_registry_is_applied (AleaItemRegistry *registry, const char *id);
void alea_item_registry_set_applied (AleaItemRegistry *registry, const char *id,
                                     gboolean is_applied);

/* Sets "private" on the events that follow from a roll. */
void alea_item_registry_mark_events (AleaItemRegistry *registry, const char *roll_id,
                                     gboolean is_private);
