#include "share/poster.h"

#include <glib/gi18n-lib.h>

#include "share/channel.h"
#include "share/webhook.h"
#include "json/text.h"

#define MAX_DOUBLINGS 4

struct _AleaPoster
{
  GObject parent_instance;

  char *log_id;
  AleaAddress *address;
  AleaPatience patience;
  AleaWebhook *webhook;
  AleaLedger *ledger;

  /* Each AleaPost that is waiting. It stays here while it is being sent. */
  GQueue queue;
  AleaPost *sending;
  guint sent_revision;
  gboolean sent_deletion;
  guint timeout_id;

  /* Of the present outage. Times are real ones, which count a suspend. */
  guint n_failures;
  gint64 outage_start;
  gint64 retry_time;
  /* Why the queue is not moving, and why something was given up. */
  char *delay_reason;
  char *fault;
  gboolean has_secret_stray;
  gboolean is_dead;
  gboolean is_closed;
};

G_DEFINE_FINAL_TYPE (AleaPoster, alea_poster, G_TYPE_OBJECT)

static guint changed_signal;

static void schedule (AleaPoster *self);

static gboolean
is_deletion (const AleaPost *post)
{
  return post->message.embed == NULL;
}

static void
set_state (AleaPoster *self, AleaPost *post, AleaPostState state)
{
  post->state = state;
  if (state != ALEA_POST_WAITING)
    g_queue_remove (&self->queue, post);
  if (state == ALEA_POST_NONE || state == ALEA_POST_POSTED)
    alea_message_clear (&post->message);
  alea_ledger_store (self->ledger, post);
  g_signal_emit (self, changed_signal, 0, post);
}

/* Leaves the post as Discord has it. */
static void
settle (AleaPoster *self, AleaPost *post)
{
  set_state (self, post, post->message_id ? ALEA_POST_POSTED : ALEA_POST_NONE);
}

/* A deletion goes first, and an amendment to a waiting post keeps its place. */
static void
enqueue (AleaPoster *self, AleaPost *post)
{
  if (is_deletion (post))
    {
      g_queue_remove (&self->queue, post);
      g_queue_push_head (&self->queue, post);
    }
  else if (post->state != ALEA_POST_WAITING)
    g_queue_push_tail (&self->queue, post);

  post->queued_time = g_get_real_time ();
  set_state (self, post, self->is_dead ? ALEA_POST_UNSENT : ALEA_POST_WAITING);
  schedule (self);
}

static void
give_up (AleaPoster *self, const char *fault)
{
  GList *waiting = g_list_copy (self->queue.head);

  alea_replace_text (&self->fault, fault);
  for (GList *link = waiting; link != NULL; link = link->next)
    if (self->is_dead || !is_deletion (link->data))
      set_state (self, link->data, ALEA_POST_UNSENT);
  g_list_free (waiting);
}

static void
note_outage (AleaPoster *self, const AleaReply *reply)
{
  gint64 now = g_get_real_time ();
  guint delay = self->patience.first_delay << MIN (self->n_failures, MAX_DOUBLINGS);

  if (self->n_failures++ == 0)
    self->outage_start = now;
  self->retry_time = now + delay * G_TIME_SPAN_MILLISECOND;
  if (self->retry_time - self->outage_start > self->patience.outage * G_TIME_SPAN_MILLISECOND)
    {
      self->n_failures = 0;
      give_up (self, reply->reason);
    }
}

static void
fail (AleaPoster *self, AleaPost *post, const char *reason)
{
  g_free (self->fault);
  self->fault = is_deletion (post)
                    ? g_strdup_printf (_ ("A secret roll is still in Discord. %s"), reason)
                    : g_strdup (reason);
  set_state (self, post, ALEA_POST_UNSENT);
}

/* If the post has changed while it was being sent, it is still waiting afterwards. */
static void
take_reply (AleaPoster *self, AleaPost *post, const AleaReply *reply)
{
  gboolean is_current = post->revision == self->sent_revision;
  gboolean is_new = post->message_id == NULL;
  /* Only posting twice would do harm. */
  AleaReplyKind kind =
      reply->kind == ALEA_REPLY_UNKNOWN && !is_new ? ALEA_REPLY_OUTAGE : reply->kind;

  self->n_failures = kind == ALEA_REPLY_OUTAGE ? self->n_failures : 0;
  post->may_have_stray |= kind == ALEA_REPLY_UNKNOWN;
  self->has_secret_stray |= post->may_have_stray && is_deletion (post);
  if (kind == ALEA_REPLY_DONE || (kind == ALEA_REPLY_GONE && !is_new))
    {
      if (is_new || self->sent_deletion || kind == ALEA_REPLY_GONE)
        alea_replace_text (&post->message_id, is_new ? reply->id : NULL);
      if (is_current)
        settle (self, post);
      else
        alea_ledger_store (self->ledger, post);
    }
  else if (kind == ALEA_REPLY_DEAD)
    {
      self->is_dead = TRUE;
      alea_channel_mark_dead (self->log_id, self->address);
      give_up (self, reply->reason);
    }
  else if (kind == ALEA_REPLY_OUTAGE)
    note_outage (self, reply);
  else if (kind == ALEA_REPLY_BAD_USERNAME && post->message.username != NULL)
    g_clear_pointer (&post->message.username, g_free);
  else if (kind != ALEA_REPLY_LIMITED && post->state != ALEA_POST_POSTED &&
           !(is_new && is_deletion (post)))
    fail (self, post, reply->reason);
}

static void
replied_cb (GObject *webhook, GAsyncResult *result, gpointer data)
{
  g_autoptr (AleaReply) reply = alea_webhook_request_finish (ALEA_WEBHOOK (webhook), result);
  g_autoptr (AleaPoster) self = data;

  if (self->is_closed)
    return;
  if (reply->wait > 0)
    self->ledger->not_before = g_get_real_time () + (gint64)(reply->wait * G_USEC_PER_SEC);
  alea_replace_text (&self->delay_reason, reply->reason);
  take_reply (self, self->sending, reply);
  self->sending = NULL;
  schedule (self);
}

static gint64
find_next_time (AleaPoster *self)
{
  return MAX (g_get_real_time (), MAX (self->ledger->not_before, self->retry_time));
}

static gboolean
would_be_stale (AleaPoster *self)
{
  for (GList *link = self->queue.head; link != NULL; link = link->next)
    if (!is_deletion (link->data))
      return find_next_time (self) - ((AleaPost *)link->data)->queued_time >
             self->patience.waiting * G_TIME_SPAN_MILLISECOND;
  return FALSE;
}

static void
send_next (gpointer data)
{
  g_autoptr (AleaPoster) self = g_object_ref (data);
  AleaPost *post;
  gint64 wait;

  self->timeout_id = 0;
  if (would_be_stale (self))
    give_up (self, self->delay_reason ? self->delay_reason : _ ("The wait was too long"));
  while ((post = g_queue_peek_head (&self->queue)) != NULL && is_deletion (post) &&
         post->message_id == NULL)
    settle (self, post);

  if (post == NULL || self->is_closed)
    return;
  if ((wait = find_next_time (self) - g_get_real_time ()) > 0)
    {
      self->timeout_id = g_timeout_add_once (
          (guint)MIN (wait / G_TIME_SPAN_MILLISECOND + 1, G_MAXINT), send_next, self);
      return;
    }

  self->sending = post;
  self->sent_revision = post->revision;
  self->sent_deletion = is_deletion (post);
  alea_webhook_request_async (self->webhook, post->message_id,
                              is_deletion (post) ? NULL : &post->message, replied_cb,
                              g_object_ref (self));
}

/* From an idle, so that the card is drawn before a connection is set up. */
static void
schedule (AleaPoster *self)
{
  g_clear_handle_id (&self->timeout_id, g_source_remove);
  if (self->sending == NULL && !self->is_closed && !g_queue_is_empty (&self->queue))
    self->timeout_id = g_idle_add_once (send_next, self);
}

void
alea_poster_catch_up (AleaPoster *self)
{
  g_autoptr (GPtrArray) news = alea_ledger_catch_up (self->ledger);

  for (guint i = 0; i < news->len; i++)
    g_signal_emit (self, changed_signal, 0, news->pdata[i]);
}

void
alea_poster_resume (AleaPoster *self)
{
  for (guint i = 0; i < self->ledger->posts->len; i++)
    {
      AleaPost *post = self->ledger->posts->pdata[i];

      if (post->state == ALEA_POST_UNSENT && is_deletion (post))
        enqueue (self, post);
      else
        g_signal_emit (self, changed_signal, 0, post);
    }
}

void
alea_poster_post (AleaPoster *self, const AleaRecord *record, const char *character)
{
  AleaMessage message = alea_message_for_record (record, character);
  AleaPost *post;

  alea_poster_catch_up (self);
  post = alea_ledger_enter (self->ledger, record->id, record->supersedes ? record->amends : NULL);
  alea_message_clear (&post->message);
  post->message = message;
  post->revision++;
  enqueue (self, post);
}

void
alea_poster_withdraw (AleaPoster *self, const char *roll_id)
{
  AleaPost *post;

  alea_poster_catch_up (self);
  post = alea_ledger_find (self->ledger, roll_id);
  if (post == NULL ||
      (post->state == ALEA_POST_NONE && post != self->sending && !post->may_have_stray))
    return;

  self->has_secret_stray |= post->may_have_stray;
  alea_message_clear (&post->message);
  post->revision++;
  if (post->message_id == NULL && post != self->sending)
    settle (self, post);
  else
    enqueue (self, post);
}

void
alea_poster_retry (AleaPoster *self, const char *roll_id)
{
  if (alea_poster_get_state (self, roll_id) == ALEA_POST_UNSENT)
    enqueue (self, alea_ledger_find (self->ledger, roll_id));
}

void
alea_poster_hold (AleaPoster *self)
{
  give_up (self, NULL);
}

guint
alea_poster_count_unsent (AleaPoster *self)
{
  guint count = 0;

  for (guint i = 0; i < self->ledger->posts->len; i++)
    count += ((const AleaPost *)self->ledger->posts->pdata[i])->state == ALEA_POST_UNSENT;
  return count;
}

static void
for_each_unsent (AleaPoster *self, void (*function) (AleaPoster *, AleaPost *))
{
  g_clear_pointer (&self->fault, g_free);
  for (guint i = 0; i < self->ledger->posts->len; i++)
    if (((const AleaPost *)self->ledger->posts->pdata[i])->state == ALEA_POST_UNSENT)
      function (self, self->ledger->posts->pdata[i]);
}

void
alea_poster_send_unsent (AleaPoster *self)
{
  for_each_unsent (self, enqueue);
}

void
alea_poster_discard_unsent (AleaPoster *self)
{
  for_each_unsent (self, settle);
}

AleaPostState
alea_poster_get_state (AleaPoster *self, const char *roll_id)
{
  const AleaPost *post = alea_ledger_find (self->ledger, roll_id);

  return post ? post->state : ALEA_POST_NONE;
}

gboolean
alea_poster_is_dead (AleaPoster *self)
{
  return self->is_dead;
}

const char *
alea_poster_get_fault (AleaPoster *self)
{
  return self->fault;
}

gboolean
alea_poster_take_stray (AleaPoster *self)
{
  gboolean has_stray = self->has_secret_stray;

  self->has_secret_stray = FALSE;
  return has_stray;
}

const AleaAddress *
alea_poster_get_address (AleaPoster *self)
{
  return self->address;
}

void
alea_poster_abandon (AleaPoster *self)
{
  self->is_closed = TRUE;
  g_queue_clear (&self->queue);
  for (guint i = 0; i < self->ledger->posts->len; i++)
    {
      AleaPost *post = self->ledger->posts->pdata[i];

      post->state = post->message_id ? ALEA_POST_POSTED : ALEA_POST_NONE;
      g_signal_emit (self, changed_signal, 0, post);
    }
}

void
alea_poster_close (AleaPoster *self)
{
  self->is_closed = TRUE;
  g_clear_handle_id (&self->timeout_id, g_source_remove);
  g_object_unref (self);
}

static void
alea_poster_finalize (GObject *object)
{
  AleaPoster *self = ALEA_POSTER (object);

  g_clear_handle_id (&self->timeout_id, g_source_remove);
  g_queue_clear (&self->queue);
  alea_ledger_free (self->ledger);
  g_object_unref (self->webhook);
  alea_address_free (self->address);
  g_free (self->log_id);
  g_free (self->delay_reason);
  g_free (self->fault);
  G_OBJECT_CLASS (alea_poster_parent_class)->finalize (object);
}

static void
alea_poster_class_init (AleaPosterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = alea_poster_finalize;
  changed_signal = g_signal_new ("changed", ALEA_TYPE_POSTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
alea_poster_init (AleaPoster *self)
{
}

AleaPoster *
alea_poster_new (const char *log_id, const AleaAddress *address, const AleaPatience *patience)
{
  AleaPoster *self = g_object_new (ALEA_TYPE_POSTER, NULL);
  g_autofree char *path = alea_channel_dup_ledger_path (log_id);

  self->log_id = g_strdup (log_id);
  self->address = alea_address_copy (address);
  self->patience = *patience;
  self->webhook = alea_webhook_new (address, patience->request);
  self->ledger = alea_ledger_open (path);
  return self;
}
