/* The end of one log as it was opened, and what has been added since: its newest rolls, its name
 * and count, and its damage. All of it is read off the main thread.
 *
 * Signals: "loaded" once the first rolls are in, and "changed" for the info or the damage. */

#pragma once

#include <gio/gio.h>

#include "app/history/item-registry.h"
#include "store/log/info.h"

#define ALEA_TYPE_LOG_TAIL (alea_log_tail_get_type ())
G_DECLARE_FINAL_TYPE (AleaLogTail, alea_log_tail, ALEA, LOG_TAIL, GObject)

/* Its first rolls replace what @items and @registry hold now; what is added later stays. */
AleaLogTail *alea_log_tail_new (AleaLogFile *file, GListStore *items, AleaItemRegistry *registry);

/* Lets go of both, and drops the reference. */
void alea_log_tail_close (AleaLogTail *self);

void alea_log_tail_load_older (AleaLogTail *self);

/* @file is the same log, later. */
void alea_log_tail_update (AleaLogTail *self, AleaLogFile *file);

/* NULL at first. */
const AleaLogInfo *alea_log_tail_get_info (AleaLogTail *self);

void alea_log_tail_add_damage (AleaLogTail *self, const AleaLogEntry *entry,
                               const AleaLogFaults *faults);
AleaLogFaults alea_log_tail_get_damage (AleaLogTail *self);
