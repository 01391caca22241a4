/* Keeps a webhook's messages in step with a log's rolls: one request at a time, in order, and
 * within the rate limits. It needs the main loop, and nothing in it waits for the network.
 *
 * Signal: "changed" (const AleaPost *), whenever a post's state does. */

#pragma once

#include <glib-object.h>

#include "share/address.h"
#include "share/ledger.h"

/* All in milliseconds. What waits beyond either of the last two becomes unsent. */
typedef struct
{
  guint request;
  /* After a failure; it doubles with each one. */
  guint first_delay;
  guint outage;
  guint waiting;
} AleaPatience;

#define ALEA_TYPE_POSTER (alea_poster_get_type ())
G_DECLARE_FINAL_TYPE (AleaPoster, alea_poster, ALEA, POSTER, GObject)

AleaPoster *alea_poster_new (const char *log_id, const AleaAddress *address,
                             const AleaPatience *patience);

/* Sends and stores nothing more, and drops the reference. */
void alea_poster_close (AleaPoster *self);

/* For an address that is no longer the log's: tells that nothing is on its way, and stores nothing.
 */
void alea_poster_abandon (AleaPoster *self);

const AleaAddress *alea_poster_get_address (AleaPoster *self);

/* Tells of every known post, and goes on with deletions, which need no asking. */
void alea_poster_resume (AleaPoster *self);

/* Learns what another program has posted. */
void alea_poster_catch_up (AleaPoster *self);

/* @record must be public. One that replaces a posted roll edits its message. */
void alea_poster_post (AleaPoster *self, const AleaRecord *record, const char *character);

/* Deletes the roll's message, or keeps it from being sent. */
void alea_poster_withdraw (AleaPoster *self, const char *roll_id);

/* Makes all that waits unsent, but for deletions. */
void alea_poster_hold (AleaPoster *self);

guint alea_poster_count_unsent (AleaPoster *self);
void alea_poster_retry (AleaPoster *self, const char *roll_id);
void alea_poster_send_unsent (AleaPoster *self);
void alea_poster_discard_unsent (AleaPoster *self);

AleaPostState alea_poster_get_state (AleaPoster *self, const char *roll_id);
gboolean alea_poster_is_dead (AleaPoster *self);

/* Why a post last became unsent, or NULL. */
const char *alea_poster_get_fault (AleaPoster *self);

/* Whether, since the last call, a roll was withdrawn whose post Discord took without an answer.
 * Only the user can delete that message. */
gboolean alea_poster_take_stray (AleaPoster *self);
