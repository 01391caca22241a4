/* One request to a webhook, and what its answer means. Nothing else in Alea uses the network. */

#pragma once

#include <gio/gio.h>

#include "share/address.h"
#include "share/message.h"

typedef enum
{
  ALEA_REPLY_DONE,
  /* Nothing was done; the same request may be made again after the wait. */
  ALEA_REPLY_LIMITED,
  /* The network or Discord is down. */
  ALEA_REPLY_OUTAGE,
  /* It went out, and may or may not have been done. */
  ALEA_REPLY_UNKNOWN,
  ALEA_REPLY_BAD_USERNAME,
  /* Someone has deleted the message. */
  ALEA_REPLY_GONE,
  ALEA_REPLY_REFUSED,
  /* The address must never be used again. */
  ALEA_REPLY_DEAD,
} AleaReplyKind;

typedef struct
{
  AleaReplyKind kind;
  /* Of the message that was posted, or of the webhook that was checked. Either may be NULL. */
  char *id;
  char *name;
  /* For people, unless it is done. It never has the token. */
  char *reason;
  /* Seconds before any further request, whatever became of this one. */
  double wait;
} AleaReply;

void alea_reply_free (AleaReply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaReply, alea_reply_free)

#define ALEA_TYPE_WEBHOOK (alea_webhook_get_type ())
G_DECLARE_FINAL_TYPE (AleaWebhook, alea_webhook, ALEA, WEBHOOK, GObject)

#define ALEA_REQUEST_MILLISECONDS 15000

/* Starts nothing until the first request, each of which may take @milliseconds in all. */
AleaWebhook *alea_webhook_new (const AleaAddress *address, guint milliseconds);

/* Posts @message, edits the message @message_id to be it, or without it deletes that one. With
 * neither, it only checks the address. */
void alea_webhook_request_async (AleaWebhook *self, const char *message_id,
                                 const AleaMessage *message, GAsyncReadyCallback callback,
                                 gpointer data);
/* Never NULL. */
AleaReply *alea_webhook_request_finish (AleaWebhook *self, GAsyncResult *result);

const char *alea_get_dead_webhook_reason (void);
