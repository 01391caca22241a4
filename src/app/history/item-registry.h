/* The AleaRollItem that are alive. A roll has one item, however many lists show it, so that what is
 * set on it shows everywhere. For the main thread alone. */

#pragma once

#include "app/alea-roll-item.h"
#include "store/log/reader.h"

/* A roll with a longer line, such as a million dice, is unpacked only when the user asks for it. */
#define ALEA_LARGE_ROLL_SIZE 2000000

typedef struct AleaItemRegistry AleaItemRegistry;

/* Where an item came from. */
typedef struct
{
  /* As in AleaLogEntry. */
  guint64 digest;
  const char *log_id;
} AleaItemSource;

/* These run on any thread. The first is as alea_log_entry_load(). */
AleaRollItem *alea_roll_item_load (const AleaLogEntry *entry, const AleaLogFile *file,
                                   AleaLogFaults *faults);
/* Appends the record's line to @lines. */
AleaRollItem *alea_roll_item_store (AleaRecord *record, const char *log_id, GString *lines);
const AleaItemSource *alea_roll_item_get_source (AleaRollItem *item);

AleaItemRegistry *alea_item_registry_new (void);
void alea_item_registry_free (AleaItemRegistry *registry);
void alea_item_registry_clear (AleaItemRegistry *registry);

/* The item for the same roll: an earlier one, or else @item from now on. Like the next two, it
 * returns a reference. */
AleaRollItem *alea_item_registry_adopt (AleaItemRegistry *registry, AleaRollItem *item);

AleaRollItem *alea_item_registry_find (AleaItemRegistry *registry, guint64 digest);
AleaRollItem *alea_item_registry_find_id (AleaItemRegistry *registry, const char *id);

/* Keeps alive an item that knows something which the entries found so far do not. */
void alea_item_registry_keep (AleaItemRegistry *registry, AleaRollItem *item);
