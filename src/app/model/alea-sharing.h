/* Posts the public rolls that this window makes, if the current log has a webhook, and tells the
 * log how far each has got.
 *
 * Signals: "changed", soon after anything that the getters give has; and "strayed", when a roll is
 * made secret that may be in Discord and cannot be deleted. */

#pragma once

#include "app/model/alea-context.h"
#include "share/channel.h"

#define ALEA_TYPE_SHARING (alea_sharing_get_type ())
G_DECLARE_FINAL_TYPE (AleaSharing, alea_sharing, ALEA, SHARING, GObject)

AleaSharing *alea_sharing_new (AleaContext *context);

AleaLog *alea_sharing_get_log (AleaSharing *self);

/* Looks at what alea-cli may have changed. */
void alea_sharing_refresh (AleaSharing *self);

/* Of the current log; NULL if it has none. */
const AleaChannel *alea_sharing_get_channel (AleaSharing *self);

/* NULL for @channel turns posting off. */
gboolean alea_sharing_set_channel (AleaSharing *self, const char *log_id,
                                   const AleaChannel *channel, GError **error);

/* What is rolled during a pause is not posted later. */
void alea_sharing_set_paused (AleaSharing *self, gboolean is_paused);

/* Posts that failed or waited too long, and go only if asked for. */
guint alea_sharing_count_unsent (AleaSharing *self);
void alea_sharing_send_unsent (AleaSharing *self);
void alea_sharing_discard_unsent (AleaSharing *self);

/* Why they did not go, or why the address cannot be read or saved. May be NULL. */
const char *alea_sharing_get_fault (AleaSharing *self);
