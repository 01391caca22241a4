#include "share/channel.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "store/files.h"
#include "store/output.h"
#include "json/reader.h"
#include "json/writer.h"

#define FORMAT_VERSION 1
#define PRIVATE_MODE 0600

static char *
dup_path (const char *log_id, const char *suffix)
{
  g_autofree char *name = g_strconcat (log_id, suffix, NULL);

  return g_build_filename (g_get_user_config_dir (), "alea", "webhooks", name, NULL);
}

char *
alea_channel_dup_ledger_path (const char *log_id)
{
  return dup_path (log_id, ".posts");
}

void
alea_channel_free (AleaChannel *channel)
{
  g_clear_pointer (&channel->address, alea_address_free);
  g_free (channel->name);
  g_free (channel);
}

static AleaChannel *
read_channel (JsonNode *root)
{
  g_autoptr (AleaChannel) channel = g_new0 (AleaChannel, 1);
  AleaFields fields = alea_fields_from_node (root, NULL);
  g_autofree char *url = alea_fields_require_text (&fields, "address");

  alea_fields_check_version (&fields, FORMAT_VERSION);
  channel->name = alea_fields_dup_text (&fields, "name");
  channel->is_paused = alea_fields_get_flag (&fields, "paused", FALSE);
  channel->is_dead = alea_fields_get_flag (&fields, "dead", FALSE);
  if (fields.has_failed || (channel->address = alea_address_parse (url, NULL)) == NULL)
    return NULL;
  return g_steal_pointer (&channel);
}

AleaChannel *
alea_channel_load (const char *log_id, GError **error)
{
  g_autofree char *path = dup_path (log_id, ".json");
  g_autoptr (JsonNode) root = NULL;
  g_autoptr (GBytes) bytes = NULL;
  AleaChannel *channel = NULL;

  if (!g_file_test (path, G_FILE_TEST_EXISTS) ||
      (bytes = alea_read_file (path, ALEA_MAX_FILE_SIZE, error)) == NULL)
    return NULL;

  /* A parser's own message could quote the token. */
  if (g_bytes_get_size (bytes) > 0)
    root = alea_json_parse (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL);
  if (root == NULL || (channel = read_channel (root)) == NULL)
    {
      alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                      _ ("The webhook’s address is damaged; set it again"));
      alea_error_name_file (error, path);
    }
  return channel;
}

static gboolean
remove_file (const char *log_id, const char *suffix, GError **error)
{
  g_autofree char *path = dup_path (log_id, suffix);

  return g_unlink (path) == 0 || errno == ENOENT || alea_fail_writing (error, path, errno);
}

gboolean
alea_channel_save (const AleaChannel *channel, const char *log_id, GError **error)
{
  g_autofree char *path = dup_path (log_id, ".json");
  g_autofree char *url = alea_address_dup_url (channel->address, NULL, NULL);
  g_autoptr (AleaChannel) earlier = alea_channel_load (log_id, NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (AleaOutput) output = NULL;

  alea_json_open (text, NULL, '{');
  alea_json_number (text, "version", FORMAT_VERSION);
  alea_json_string (text, "address", url);
  alea_json_string (text, "name", channel->name);
  alea_json_raw (text, "paused", channel->is_paused ? "true" : "false");
  alea_json_raw (text, "dead", channel->is_dead ? "true" : "false");
  g_string_append (text, "}\n");

  /* A file that is replaced hands on its mode. */
  (void)g_chmod (path, PRIVATE_MODE);
  if (!alea_make_parent_folder (path, error) ||
      (output = alea_output_open (path, PRIVATE_MODE, error)) == NULL ||
      !alea_output_write (output, text->str, text->len, error) ||
      !alea_output_commit (output, error))
    return FALSE;
  return (earlier != NULL && alea_address_equal (earlier->address, channel->address)) ||
         remove_file (log_id, ".posts", error);
}

gboolean
alea_channel_forget (const char *log_id, GError **error)
{
  return remove_file (log_id, ".json", error) && remove_file (log_id, ".posts", error);
}

void
alea_channel_mark_dead (const char *log_id, const AleaAddress *address)
{
  g_autoptr (AleaChannel) channel = alea_channel_load (log_id, NULL);

  if (channel == NULL || !alea_address_equal (channel->address, address))
    return;
  channel->is_dead = TRUE;
  alea_channel_save (channel, log_id, NULL);
}
