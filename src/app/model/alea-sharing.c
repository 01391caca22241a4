#include "app/model/alea-sharing.h"

#include "share/poster.h"
#include "share/webhook.h"
#include "json/text.h"

/* After two minutes the table has moved on, and a roll that turned up would confuse it. */
static const AleaPatience patience = { ALEA_REQUEST_MILLISECONDS, 1000, 120000, 120000 };

struct _AleaSharing
{
  GObject parent_instance;

  AleaContext *context;
  AleaLog *log;
  char *log_id;
  AleaChannel *channel;
  char *file_fault;
  /* By log. One goes on with what it has after the window has switched to another log. */
  GHashTable *posters;
  guint changed_id;
};

G_DEFINE_FINAL_TYPE (AleaSharing, alea_sharing, G_TYPE_OBJECT)

static guint changed_signal;
static guint strayed_signal;

static AleaPoster *
get_poster (AleaSharing *self)
{
  return self->channel ? g_hash_table_lookup (self->posters, self->log_id) : NULL;
}

static void
tell (gpointer data)
{
  AleaSharing *self = data;

  self->changed_id = 0;
  if (get_poster (self) != NULL)
    self->channel->is_dead |= alea_poster_is_dead (get_poster (self));
  g_signal_emit (self, changed_signal, 0);
}

static void
queue_telling (AleaSharing *self)
{
  if (self->changed_id == 0)
    self->changed_id = g_idle_add_once (tell, self);
}

static void
post_changed_cb (AleaSharing *self, const AleaPost *post, AleaPoster *poster)
{
  static const AleaDelivery deliveries[] = {
    [ALEA_POST_NONE] = ALEA_DELIVERY_NONE,
    [ALEA_POST_WAITING] = ALEA_DELIVERY_WAITING,
    [ALEA_POST_POSTED] = ALEA_DELIVERY_POSTED,
    [ALEA_POST_UNSENT] = ALEA_DELIVERY_FAILED,
  };
  /* A roll that has yet to be deleted is still there to be read. */
  gboolean lingers = post->message.embed == NULL && post->message_id != NULL;

  alea_log_set_delivery (self->log, post->roll_id,
                         lingers ? ALEA_DELIVERY_POSTED : deliveries[post->state]);
  if (alea_poster_take_stray (poster))
    g_signal_emit (self, strayed_signal, 0);
  queue_telling (self);
}

/* Makes, keeps or drops the log's poster to suit @channel, which may be NULL. */
static AleaPoster *
fit_poster (AleaSharing *self, const char *log_id, const AleaChannel *channel)
{
  AleaPoster *poster = g_hash_table_lookup (self->posters, log_id);

  if (poster != NULL && channel != NULL && channel->is_dead == alea_poster_is_dead (poster) &&
      alea_address_equal (channel->address, alea_poster_get_address (poster)))
    return poster;

  if (poster != NULL)
    {
      alea_poster_abandon (poster);
      g_hash_table_remove (self->posters, log_id);
    }
  if (channel == NULL || channel->is_dead)
    return NULL;

  poster = alea_poster_new (log_id, channel->address, &patience);
  g_hash_table_insert (self->posters, g_strdup (log_id), poster);
  g_signal_connect_object (poster, "changed", G_CALLBACK (post_changed_cb), self,
                           G_CONNECT_SWAPPED);
  alea_poster_resume (poster);
  return poster;
}

void
alea_sharing_refresh (AleaSharing *self)
{
  g_autoptr (GError) error = NULL;
  gboolean was_off = self->channel == NULL && self->file_fault == NULL;

  alea_replace_text (&self->log_id, alea_log_get_id (self->log));
  g_clear_pointer (&self->channel, alea_channel_free);
  self->channel = alea_channel_load (self->log_id, &error);
  alea_replace_text (&self->file_fault, error ? error->message : NULL);
  if (fit_poster (self, self->log_id, self->channel) != NULL)
    alea_poster_catch_up (get_poster (self));
  if (!was_off || self->channel != NULL || error != NULL)
    queue_telling (self);
}

/* The address is read afresh each time, so that `alea-cli share off` holds at once. */
static AleaPoster *
find_poster_of (AleaSharing *self, AleaRollItem *item)
{
  const char *log_id = alea_roll_item_get_log_id (item);
  g_autoptr (AleaChannel) channel = NULL;

  alea_sharing_refresh (self);
  if (g_str_equal (log_id, self->log_id))
    return get_poster (self);
  return fit_poster (self, log_id, channel = alea_channel_load (log_id, NULL));
}

/* A typed roll names no sheet, and is the player's whose character is open. In an encounter that
 * is just whoever has the turn. */
static const char *
find_character (AleaSharing *self, const AleaRecord *record, gboolean is_fresh)
{
  AleaSheetItem *item =
      record->sheet_id ? alea_context_find (self->context, record->sheet_id) : NULL;
  const AleaSheet *open = alea_context_get_sheet (self->context);

  if (item != NULL)
    return alea_sheet_item_get_sheet (item)->name;
  if (!is_fresh || open == NULL || open->is_secret || open->is_creature ||
      alea_context_get_in_encounter (self->context))
    return NULL;
  return open->name;
}

static void
follow_roll (AleaSharing *self, AleaRollItem *item, gboolean is_fresh)
{
  const AleaRecord *record = alea_roll_item_get_record (item);
  const char *replaced_id = record->supersedes ? record->amends : NULL;
  AleaPoster *poster = find_poster_of (self, item);

  if (poster == NULL)
    return;

  if (alea_roll_item_get_private (item))
    {
      alea_poster_withdraw (poster, record->id);
      alea_poster_withdraw (poster, replaced_id);
    }
  else if (poster == get_poster (self) && !self->channel->is_paused)
    alea_poster_post (poster, record, find_character (self, record, is_fresh));
  else if (alea_poster_get_state (poster, replaced_id) != ALEA_POST_NONE)
    {
      /* Its message is out of date now, so the edit is offered. */
      alea_poster_post (poster, record, find_character (self, record, is_fresh));
      alea_poster_hold (poster);
    }
}

static void
rolled_cb (AleaSharing *self, AleaRollItem *item)
{
  follow_roll (self, item, TRUE);
}

static void
privacy_changed_cb (AleaSharing *self, AleaRollItem *item)
{
  follow_roll (self, item, FALSE);
}

static void
retry_cb (AleaSharing *self, AleaRollItem *item)
{
  AleaPoster *poster = find_poster_of (self, item);

  if (poster != NULL && !alea_roll_item_get_private (item))
    alea_poster_retry (poster, alea_roll_item_get_record (item)->id);
}

AleaLog *
alea_sharing_get_log (AleaSharing *self)
{
  return self->log;
}

const AleaChannel *
alea_sharing_get_channel (AleaSharing *self)
{
  return self->channel;
}

gboolean
alea_sharing_set_channel (AleaSharing *self, const char *log_id, const AleaChannel *channel,
                          GError **error)
{
  gboolean is_saved =
      channel ? alea_channel_save (channel, log_id, error) : alea_channel_forget (log_id, error);

  alea_sharing_refresh (self);
  return is_saved;
}

void
alea_sharing_set_paused (AleaSharing *self, gboolean is_paused)
{
  g_autoptr (GError) error = NULL;

  alea_sharing_refresh (self);
  if (self->channel == NULL)
    return;

  self->channel->is_paused = is_paused;
  if (is_paused && get_poster (self) != NULL)
    alea_poster_hold (get_poster (self));
  /* The file is what counts, so the window must not claim a pause that it lacks. */
  if (!alea_sharing_set_channel (self, self->log_id, self->channel, &error))
    alea_replace_text (&self->file_fault, error->message);
}

guint
alea_sharing_count_unsent (AleaSharing *self)
{
  return get_poster (self) ? alea_poster_count_unsent (get_poster (self)) : 0;
}

void
alea_sharing_send_unsent (AleaSharing *self)
{
  alea_sharing_refresh (self);
  if (get_poster (self) != NULL)
    alea_poster_send_unsent (get_poster (self));
}

void
alea_sharing_discard_unsent (AleaSharing *self)
{
  if (get_poster (self) != NULL)
    alea_poster_discard_unsent (get_poster (self));
}

const char *
alea_sharing_get_fault (AleaSharing *self)
{
  return self->file_fault == NULL && alea_sharing_count_unsent (self) > 0
             ? alea_poster_get_fault (get_poster (self))
             : self->file_fault;
}

static void
alea_sharing_finalize (GObject *object)
{
  AleaSharing *self = ALEA_SHARING (object);

  g_hash_table_unref (self->posters);
  g_clear_handle_id (&self->changed_id, g_source_remove);
  g_clear_pointer (&self->channel, alea_channel_free);
  g_free (self->log_id);
  g_free (self->file_fault);
  g_object_unref (self->log);
  G_OBJECT_CLASS (alea_sharing_parent_class)->finalize (object);
}

static void
alea_sharing_class_init (AleaSharingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = alea_sharing_finalize;
  strayed_signal = g_signal_new ("strayed", ALEA_TYPE_SHARING, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  changed_signal = g_signal_new ("changed", ALEA_TYPE_SHARING, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
alea_sharing_init (AleaSharing *self)
{
  self->posters =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)alea_poster_close);
}

AleaSharing *
alea_sharing_new (AleaContext *context)
{
  AleaSharing *self = g_object_new (ALEA_TYPE_SHARING, NULL);
  AleaLog *log = alea_context_get_log (context);

  self->context = context;
  self->log = g_object_ref (log);
  g_signal_connect_object (log, "notify::rolls", G_CALLBACK (alea_sharing_refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (log, "rolled", G_CALLBACK (rolled_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (log, "privacy-changed", G_CALLBACK (privacy_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (log, "retry", G_CALLBACK (retry_cb), self, G_CONNECT_SWAPPED);
  return self;
}
