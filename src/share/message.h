/* What is posted: JSON on one line, within Discord's limits, that pings nobody. */

#pragma once

#include "play/record.h"

typedef struct
{
  /* What the post goes by, or NULL for the webhook's own name. */
  char *username;
  /* One embed. It names the character too, so it is whole without the username. */
  char *embed;
} AleaMessage;

void alea_message_clear (AleaMessage *message);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AleaMessage, alea_message_clear)

/* As much of @record as the table may know. @character, which may be NULL, is for a typed roll,
 * whose record names nobody. The embed is NULL if nothing can be told. */
AleaMessage alea_message_for_record (const AleaRecord *record, const char *character);
AleaMessage alea_message_for_test (void);

/* An edit cannot have a username. */
char *alea_message_dup_body (const AleaMessage *message, gboolean is_edit);
