/* A webhook's address. Whoever has its token can post as it, so no message here ever quotes one. */

#pragma once

#include <glib.h>

typedef struct
{
  /* Discord's, whichever of its hosts was given; or else a loopback one, for tests. */
  char *origin;
  gboolean is_loopback;
  char *id;
  char *token;
  char *thread_id; /* may be NULL */
} AleaAddress;

/* Makes no request. */
AleaAddress *alea_address_parse (const char *text, GError **error);
AleaAddress *alea_address_copy (const AleaAddress *address);
void alea_address_free (AleaAddress *address);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaAddress, alea_address_free)

gboolean alea_address_equal (const AleaAddress *a, const AleaAddress *b);

/* With the token: what is stored, and where requests go. @message_id and @query may be NULL. */
char *alea_address_dup_url (const AleaAddress *address, const char *message_id, const char *query);

/* Without the token. */
char *alea_address_describe (const AleaAddress *address);

/* Whether @text, which may be NULL, is an id as Discord writes them. */
gboolean alea_is_snowflake (const char *text);
