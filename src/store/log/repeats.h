/* Tells which rolls have come before, as logs are read side by side in time order. The copies of a
 * roll have one time, so they come together unless a log has one out of order; only those rolls
 * take memory. */

#pragma once

#include <gio/gio.h>

#include "store/log/file.h"
#include "store/log/filter.h"
#include "store/log/id-set.h"

/* All zeros to start with. */
typedef struct
{
  /*< private >*/
  AleaIdSet late;
  AleaIdSet late_seen;
  GDateTime *time;
  AleaIdSet seen_at_time;
} AleaRepeats;

void alea_repeats_clear (AleaRepeats *repeats);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaRepeats, alea_repeats_clear)

/* Each log must be told of before any roll. Its reading begins at @first_time, which may be NULL.
 */
gboolean alea_repeats_add_log (AleaRepeats *repeats, AleaLogFile *file, GDateTime *first_time,
                               const AleaFilter *filter, GCancellable *cancellable, GError **error);

/* TRUE the first time that a roll or an event comes. */
gboolean alea_repeats_admit (AleaRepeats *repeats, const char *line_id, GDateTime *time);
