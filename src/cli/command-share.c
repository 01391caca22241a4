#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/terminal.h"
#include "share/channel.h"
#include "share/webhook.h"
#include "store/log/logs.h"
#include "json/text.h"
#include "json/writer.h"

#define MAX_INPUT_SIZE 4096

/* From standard input, since any user can see a command's arguments. */
static AleaAddress *
read_address (GError **error)
{
  char input[MAX_INPUT_SIZE];
  g_autofree char *text = NULL;
  gssize length;

  if (isatty (STDIN_FILENO))
    {
      (void)fprintf (stderr, "%s ", _ ("Paste the webhook’s address:"));
      length = read (STDIN_FILENO, input, sizeof input);
    }
  else
    length = (gssize)fread (input, 1, sizeof input, stdin);

  text = alea_bytes_to_text (input, (gsize)MAX (length, 0), NULL);
  return alea_address_parse (text ? text : "", error);
}

static void
checked_cb (GObject *webhook, GAsyncResult *result, gpointer reply)
{
  *(AleaReply **)reply = alea_webhook_request_finish (ALEA_WEBHOOK (webhook), result);
}

static gboolean
check (AleaChannel *channel, GError **error)
{
  g_autoptr (AleaWebhook) webhook = alea_webhook_new (channel->address, ALEA_REQUEST_MILLISECONDS);
  g_autoptr (AleaReply) reply = NULL;

  alea_webhook_request_async (webhook, NULL, NULL, checked_cb, &reply);
  while (reply == NULL)
    g_main_context_iteration (NULL, TRUE);

  channel->name = g_steal_pointer (&reply->name);
  return reply->kind == ALEA_REPLY_DONE ||
         alea_fail (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, "%s", reply->reason);
}

static const char *
get_state (const AleaChannel *channel)
{
  return channel == NULL ? "off" : channel->is_dead ? "dead" : channel->is_paused ? "paused" : "on";
}

/* @channel may be NULL. */
static AleaExit
print_channel (const AleaChannel *channel, const char *log_id, gboolean json)
{
  g_autofree char *address = channel ? alea_address_describe (channel->address) : NULL;
  g_autoptr (GString) line = g_string_new (NULL);

  if (json)
    {
      alea_json_open (line, NULL, '{');
      alea_json_string (line, "log", log_id);
      alea_json_string (line, "state", get_state (channel));
      alea_json_string (line, "name", channel ? channel->name : NULL);
      alea_json_string (line, "address", address);
      alea_json_close (line, '}');
      alea_print (line);
    }
  else if (channel == NULL)
    alea_print_plain (_ ("This log is not posted anywhere."));
  else
    {
      g_string_printf (line, _ ("This log posts to the webhook “%s”, at %s"),
                       channel->name ? channel->name : channel->address->id, address);
      alea_print_plain (line->str);
      if (channel->is_dead || channel->is_paused)
        alea_print_plain (channel->is_dead ? alea_get_dead_webhook_reason ()
                                           : _ ("Posting is paused"));
    }
  return ALEA_EXIT_DONE;
}

AleaExit
alea_command_share_set (int argc, char **argv)
{
  gboolean json = FALSE;
  g_auto (GStrv) operands = NULL;
  g_autofree char *log_id = alea_logs_dup_current ();
  g_autoptr (AleaChannel) channel = g_new0 (AleaChannel, 1);
  g_autoptr (GError) error = NULL;

  for (int i = 1; i < argc; i++)
    if (argv[i][0] != '-')
      return alea_wrong_usage (_ ("The address is a secret, so give it on standard input"));
  if ((operands = alea_parse_arguments (argc, argv, N_ ("share set"), NULL, NULL, &json, 0)) ==
      NULL)
    return ALEA_EXIT_USAGE;

  if ((channel->address = read_address (&error)) == NULL || !check (channel, &error) ||
      !alea_channel_save (channel, log_id, &error))
    return alea_refuse (error, NULL, json);
  return print_channel (channel, log_id, json);
}

AleaExit
alea_command_share_show (int argc, char **argv)
{
  gboolean json = FALSE;
  g_auto (GStrv) operands =
      alea_parse_arguments (argc, argv, N_ ("share show"), NULL, NULL, &json, 0);
  g_autofree char *log_id = alea_logs_dup_current ();
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaChannel) channel = alea_channel_load (log_id, &error);

  if (operands == NULL)
    return ALEA_EXIT_USAGE;
  return error ? alea_refuse (error, NULL, json) : print_channel (channel, log_id, json);
}

AleaExit
alea_command_share_off (int argc, char **argv)
{
  gboolean json = FALSE;
  g_auto (GStrv) operands =
      alea_parse_arguments (argc, argv, N_ ("share off"), NULL, NULL, &json, 0);
  g_autofree char *log_id = alea_logs_dup_current ();
  g_autoptr (GError) error = NULL;

  if (operands == NULL)
    return ALEA_EXIT_USAGE;
  return alea_channel_forget (log_id, &error) ? print_channel (NULL, log_id, json)
                                              : alea_refuse (error, NULL, json);
}
