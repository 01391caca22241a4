/* Which roll became which message, and what has yet to be sent. Each change is a line at the end of
 * a file, which the window and alea-cli share. Losing the file loses no roll. */

#pragma once

#include "share/message.h"

/* An older post can no longer be edited or deleted. */
#define ALEA_MAX_REMEMBERED_POSTS 5000

typedef enum
{
  ALEA_POST_NONE,
  ALEA_POST_WAITING,
  ALEA_POST_POSTED,
  /* It failed or waited too long, and goes only if the user asks. */
  ALEA_POST_UNSENT,
} AleaPostState;

/* A roll with its amendments, which share one message. */
typedef struct
{
  AleaPostState state;
  char *first_id;
  char *roll_id;
  char *message_id; /* NULL unless Discord has it */
  /* What Discord should have, until it does. Without an embed, the message should go. */
  AleaMessage message;

  /* Discord took a request to post it and did not answer, so it may have a message without an id.
   */
  gboolean may_have_stray;

  /* These are not stored. */
  gint64 queued_time;
  guint revision;
} AleaPost;

typedef struct
{
  /* Each AleaPost, oldest first. */
  GPtrArray *posts;
  /* The real time before which a rate limit allows no request. */
  gint64 not_before;

  /*< private >*/
  char *path;
  GHashTable *by_id;
  goffset offset;
} AleaLedger;

/* What was waiting comes back unsent. */
AleaLedger *alea_ledger_open (const char *path);
void alea_ledger_free (AleaLedger *ledger);

/* Takes in what another program has posted since, and returns those posts. */
GPtrArray *alea_ledger_catch_up (AleaLedger *ledger);

/* By the id of the roll or of an amendment, which may be NULL. */
AleaPost *alea_ledger_find (const AleaLedger *ledger, const char *roll_id);

/* The post of @roll_id or else of @replaced_id, which may be NULL, or else a new one. */
AleaPost *alea_ledger_enter (AleaLedger *ledger, const char *roll_id, const char *replaced_id);

void alea_ledger_store (AleaLedger *ledger, const AleaPost *post);
