#include "share/address.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/error.h"

#define DISCORD "https://discord.com"
#define DISCORD_HOSTS "^((ptb|canary)\\.)?discord(app)?\\.com\\z"
#define PATH "^/api(?:/v[0-9]+)?/webhooks/([0-9]+)/([A-Za-z0-9_-]+)(?:/slack|/github)?/?\\z"
#define HTTPS_PORT 443

gboolean
alea_is_snowflake (const char *text)
{
  return text != NULL && g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT64, NULL, NULL);
}

static gboolean
is_loopback (const char *host)
{
  g_autoptr (GInetAddress) address = g_inet_address_new_from_string (host);

  return address ? g_inet_address_get_is_loopback (address)
                 : g_ascii_strcasecmp (host, "localhost") == 0;
}

static gboolean
read_origin (AleaAddress *address, GUri *uri)
{
  const char *host = g_uri_get_host (uri);
  int port = g_uri_get_port (uri);

  if (host == NULL || g_uri_get_userinfo (uri) != NULL)
    return FALSE;

  address->is_loopback = g_str_equal (g_uri_get_scheme (uri), "http") && is_loopback (host);
  if (address->is_loopback)
    address->origin = g_uri_join (G_URI_FLAGS_NONE, "http", NULL, host, port, "", NULL, NULL);
  else if (g_str_equal (g_uri_get_scheme (uri), "https") && (port == -1 || port == HTTPS_PORT) &&
           g_regex_match_simple (DISCORD_HOSTS, host, G_REGEX_CASELESS, 0))
    address->origin = g_strdup (DISCORD);
  return address->origin != NULL;
}

static gboolean
read_path (AleaAddress *address, GUri *uri)
{
  g_autoptr (GRegex) pattern = g_regex_new (PATH, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_regex_match (pattern, g_uri_get_path (uri), 0, &match))
    return FALSE;
  address->id = g_match_info_fetch (match, 1);
  address->token = g_match_info_fetch (match, 2);
  return alea_is_snowflake (address->id);
}

static gboolean
read_thread (AleaAddress *address, GUri *uri)
{
  g_auto (GStrv) pairs = g_strsplit (g_uri_get_query (uri) ? g_uri_get_query (uri) : "", "&", -1);

  for (GStrv pair = pairs; *pair != NULL && address->thread_id == NULL; pair++)
    if (g_str_has_prefix (*pair, "thread_id="))
      address->thread_id = g_strdup (strchr (*pair, '=') + 1);
  return address->thread_id == NULL || alea_is_snowflake (address->thread_id);
}

AleaAddress *
alea_address_parse (const char *text, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (GUri) uri = g_uri_parse (g_strstrip (valid), G_URI_FLAGS_ENCODED, NULL);
  g_autoptr (AleaAddress) address = g_new0 (AleaAddress, 1);
  const char *fault =
      uri == NULL || !read_origin (address, uri)
          ? _ ("A webhook’s address starts with https://discord.com/api/webhooks/")
      : !read_path (address, uri)   ? _ ("That is not a whole webhook address; copy it again")
      : !read_thread (address, uri) ? _ ("The thread_id in the address must be a number")
                                    : NULL;

  if (fault == NULL)
    return g_steal_pointer (&address);
  alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, "%s", fault);
  return NULL;
}

AleaAddress *
alea_address_copy (const AleaAddress *address)
{
  AleaAddress copy = { g_strdup (address->origin), address->is_loopback, g_strdup (address->id),
                       g_strdup (address->token), g_strdup (address->thread_id) };

  return g_memdup2 (&copy, sizeof copy);
}

void
alea_address_free (AleaAddress *address)
{
  g_free (address->origin);
  g_free (address->id);
  g_free (address->token);
  g_free (address->thread_id);
  g_free (address);
}

gboolean
alea_address_equal (const AleaAddress *a, const AleaAddress *b)
{
  return g_str_equal (a->origin, b->origin) && g_str_equal (a->id, b->id) &&
         g_str_equal (a->token, b->token) && g_strcmp0 (a->thread_id, b->thread_id) == 0;
}

char *
alea_address_dup_url (const AleaAddress *address, const char *message_id, const char *query)
{
  GString *url = g_string_new (address->origin);

  /* Without a version, Discord would count its waits in milliseconds. */
  g_string_append_printf (url, "/api/v10/webhooks/%s/%s", address->id, address->token);
  if (message_id != NULL)
    g_string_append_printf (url, "/messages/%s", message_id);
  if (query != NULL)
    g_string_append_printf (url, "?%s", query);
  if (address->thread_id != NULL)
    g_string_append_printf (url, "%cthread_id=%s", query ? '&' : '?', address->thread_id);
  return g_string_free (url, FALSE);
}

char *
alea_address_describe (const AleaAddress *address)
{
  AleaAddress shown = *address;

  shown.token = (char *)"…";
  return alea_address_dup_url (&shown, NULL, NULL);
}
