/* Where a log is posted. It is kept in the configuration folder, which no backup or export reads,
 * in a file that only the user can open. */

#pragma once

#include "share/address.h"

typedef struct
{
  AleaAddress *address;
  /* The webhook's name in Discord, or NULL. */
  char *name;
  gboolean is_paused;
  /* Discord has said that the address is no more, so it is never used again. */
  gboolean is_dead;
} AleaChannel;

/* NULL without an error if the log has none. */
AleaChannel *alea_channel_load (const char *log_id, GError **error);
void alea_channel_free (AleaChannel *channel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaChannel, alea_channel_free)

/* The list of posts goes if the address is another than before. */
gboolean alea_channel_save (const AleaChannel *channel, const char *log_id, GError **error);

/* Removes the address and the list of posts. */
gboolean alea_channel_forget (const char *log_id, GError **error);

/* Does nothing if the log has got another address meanwhile. */
void alea_channel_mark_dead (const char *log_id, const AleaAddress *address);

char *alea_channel_dup_ledger_path (const char *log_id);
