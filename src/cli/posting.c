#include "cli/posting.h"

#include <glib/gi18n.h>

#include "share/channel.h"
#include "share/webhook.h"

/* Someone is waiting at a prompt, but a rate limit may well last a minute. */
static const AleaPatience patience = { ALEA_REQUEST_MILLISECONDS, 500, 8000, 70000 };

static gboolean
refuse (GError **error, const char *reason)
{
  return alea_fail (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                    _ ("The roll is in the log, but was not posted. %s"), reason);
}

static gboolean
start (AleaPoster **poster, const char *log_id, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (AleaChannel) channel = alea_channel_load (log_id, &fault);

  if (channel == NULL)
    return refuse (error, fault
                              ? fault->message
                              : _ ("This log has no webhook; give it one with alea-cli share set"));
  if (channel->is_dead)
    return refuse (error, alea_get_dead_webhook_reason ());
  if (channel->is_paused)
    return refuse (error,
                   _ ("Posting is paused; resume it in the window, or with alea-cli share set"));
  *poster = alea_poster_new (log_id, channel->address, &patience);
  return TRUE;
}

gboolean
alea_post_and_wait (AleaPoster **poster, const char *log_id, const AleaRecord *record,
                    GError **error)
{
  if (*poster == NULL && !start (poster, log_id, error))
    return FALSE;

  alea_poster_post (*poster, record, NULL);
  while (alea_poster_get_state (*poster, record->id) == ALEA_POST_WAITING)
    g_main_context_iteration (NULL, TRUE);
  return alea_poster_get_state (*poster, record->id) == ALEA_POST_POSTED ||
         refuse (error, alea_poster_get_fault (*poster) ? alea_poster_get_fault (*poster) : "");
}
