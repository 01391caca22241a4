#include "share/webhook.h"

#include <glib/gi18n-lib.h>
#include <libsoup/soup.h>
#include <math.h>

#include "json/reader.h"

#define USER_AGENT "DiscordBot (https://alea.example/, " ALEA_VERSION ")"
#define MAX_REPLY_SIZE 65536
#define TOO_MANY_REQUESTS 429
/* In seconds, for a limit that does not say how long it lasts, and for one that says nonsense. */
#define USUAL_WAIT 2
#define LONGEST_WAIT 86400

struct _AleaWebhook
{
  GObject parent_instance;

  AleaAddress *address;
  guint milliseconds;
  SoupSession *session;
};

G_DEFINE_FINAL_TYPE (AleaWebhook, alea_webhook, G_TYPE_OBJECT)

typedef struct
{
  SoupMessage *message;
  gboolean needs_id;
  gboolean has_gone_out;
  GCancellable *cancellable;
  guint timeout_id;
  gsize length;
  char body[MAX_REPLY_SIZE];
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_signal_handlers_disconnect_by_data (request->message, request);
  g_object_unref (request->message);
  g_object_unref (request->cancellable);
  g_free (request);
}

void
alea_reply_free (AleaReply *reply)
{
  g_free (reply->id);
  g_free (reply->name);
  g_free (reply->reason);
  g_free (reply);
}

const char *
alea_get_dead_webhook_reason (void)
{
  return _ ("The webhook has been deleted, or its address is wrong");
}

/* Reading the answer. Its own sentences are never shown, as they could hold anything. */

static const struct
{
  int code;
  AleaReplyKind kind;
  const char *reason;
} codes[] = {
  { 10015, ALEA_REPLY_DEAD, NULL },
  { 50027, ALEA_REPLY_DEAD, NULL },
  { 10008, ALEA_REPLY_GONE, N_ ("The message has been deleted") },
  { 10003, ALEA_REPLY_REFUSED, N_ ("The thread in the address does not exist") },
  { 220001, ALEA_REPLY_REFUSED, N_ ("A forum needs ?thread_id= and a post’s id in the address") },
  { 50083, ALEA_REPLY_REFUSED, N_ ("The thread is archived or locked") },
  { 160005, ALEA_REPLY_REFUSED, N_ ("The thread is archived or locked") },
  { 200000, ALEA_REPLY_REFUSED, N_ ("The server’s filters blocked the message") },
  { 240000, ALEA_REPLY_REFUSED, N_ ("The server’s filters blocked the message") },
  { 20016, ALEA_REPLY_LIMITED, NULL },
  { 20028, ALEA_REPLY_LIMITED, NULL },
  { 30046, ALEA_REPLY_LIMITED, NULL },
  { 40062, ALEA_REPLY_LIMITED, NULL },
};

static JsonNode *
get_member (JsonNode *node, const char *name)
{
  return node && JSON_NODE_HOLDS_OBJECT (node)
             ? json_object_get_member (json_node_get_object (node), name)
             : NULL;
}

/* NaN if it is missing. */
static double
read_header (SoupMessage *message, const char *name)
{
  const char *text =
      soup_message_headers_get_one (soup_message_get_response_headers (message), name);
  char *end = NULL;
  double number = text ? g_ascii_strtod (text, &end) : 0;

  return text != NULL && end != text && *end == '\0' ? number : (double)NAN;
}

static double
read_wait (SoupMessage *message, JsonNode *root, gboolean is_limited)
{
  double wait = (double)NAN;

  if (is_limited)
    wait = fmax (alea_json_get_number (get_member (root, "retry_after")),
                 read_header (message, "Retry-After"));
  if (read_header (message, "X-RateLimit-Remaining") == 0)
    wait = fmax (wait, read_header (message, "X-RateLimit-Reset-After"));
  return wait > 0 ? fmin (wait, LONGEST_WAIT) : is_limited ? USUAL_WAIT : 0;
}

static AleaReplyKind
judge_failure (guint status, JsonNode *root, const char **reason)
{
  double code = alea_json_get_number (get_member (root, "code"));

  for (gsize i = 0; i < G_N_ELEMENTS (codes); i++)
    if (codes[i].code == code)
      {
        *reason = codes[i].reason ? _ (codes[i].reason) : NULL;
        return codes[i].kind;
      }

  if (status == SOUP_STATUS_NOT_FOUND || status == SOUP_STATUS_UNAUTHORIZED)
    return ALEA_REPLY_DEAD;
  if (status == TOO_MANY_REQUESTS)
    return ALEA_REPLY_LIMITED;
  if (SOUP_STATUS_IS_SERVER_ERROR (status))
    return ALEA_REPLY_OUTAGE;
  if (SOUP_STATUS_IS_REDIRECTION (status))
    *reason = _ ("The answer points to another address, which Alea does not follow");
  return get_member (get_member (root, "errors"), "username") ? ALEA_REPLY_BAD_USERNAME
                                                              : ALEA_REPLY_REFUSED;
}

static AleaReply *
read_reply (const Request *request)
{
  g_autoptr (JsonNode) root = alea_json_parse (request->body, request->length, NULL);
  guint status = soup_message_get_status (request->message);
  const char *id = alea_json_get_string (get_member (root, "id"));
  AleaReply *reply = g_new0 (AleaReply, 1);
  const char *reason = NULL;

  if (!SOUP_STATUS_IS_SUCCESSFUL (status))
    reply->kind = judge_failure (status, root, &reason);
  else if (alea_is_snowflake (id))
    {
      reply->id = g_strdup (id);
      reply->name = g_strdup (alea_json_get_string (get_member (root, "name")));
    }
  else if (request->needs_id)
    {
      reply->kind = ALEA_REPLY_UNKNOWN;
      reason = _ ("The answer is not one that Discord gives");
    }

  reply->wait = read_wait (request->message, root, reply->kind == ALEA_REPLY_LIMITED);
  if (reply->kind == ALEA_REPLY_LIMITED)
    reply->reason = g_strdup_printf (_ ("Discord asks for a wait of %.0f s"), ceil (reply->wait));
  else if (reply->kind == ALEA_REPLY_DEAD || reason != NULL)
    reply->reason = g_strdup (reason ? reason : alea_get_dead_webhook_reason ());
  else if (reply->kind != ALEA_REPLY_DONE)
    reply->reason = g_strdup_printf (_ ("Discord answered with error %u"), status);
  return reply;
}

static AleaReply *
explain_silence (const Request *request)
{
  AleaReply *reply = g_new0 (AleaReply, 1);

  reply->kind = request->has_gone_out ? ALEA_REPLY_UNKNOWN : ALEA_REPLY_OUTAGE;
  reply->reason = g_strdup (request->has_gone_out
                                ? _ ("Discord did not answer, though the message may have arrived")
                                : _ ("Discord cannot be reached"));
  return reply;
}

/* Sending */

static void
conclude (GTask *task, gboolean has_answer)
{
  Request *request = g_task_get_task_data (task);

  g_clear_handle_id (&request->timeout_id, g_source_remove);
  g_task_return_pointer (task, has_answer ? read_reply (request) : explain_silence (request),
                         (GDestroyNotify)alea_reply_free);
  g_object_unref (task);
}

static void
read_cb (GObject *stream, GAsyncResult *result, gpointer task)
{
  Request *request = g_task_get_task_data (task);
  gboolean is_read =
      g_input_stream_read_all_finish (G_INPUT_STREAM (stream), result, &request->length, NULL);

  /* Closing it otherwise would read whatever is left, and block. */
  g_input_stream_close_async (G_INPUT_STREAM (stream), G_PRIORITY_DEFAULT, request->cancellable,
                              NULL, NULL);
  if (request->length == sizeof request->body)
    g_cancellable_cancel (request->cancellable);
  conclude (task, is_read);
}

static void
sent_cb (GObject *session, GAsyncResult *result, gpointer task)
{
  g_autoptr (GInputStream) stream = soup_session_send_finish (SOUP_SESSION (session), result, NULL);
  Request *request = g_task_get_task_data (task);

  if (stream == NULL)
    conclude (task, FALSE);
  else
    g_input_stream_read_all_async (stream, request->body, sizeof request->body, G_PRIORITY_DEFAULT,
                                   request->cancellable, read_cb, task);
}

static void
time_out (gpointer data)
{
  Request *request = data;

  request->timeout_id = 0;
  g_cancellable_cancel (request->cancellable);
}

static void
wrote_body_cb (Request *request)
{
  request->has_gone_out = TRUE;
}

static SoupSession *
get_session (AleaWebhook *self)
{
  if (self->session != NULL)
    return self->session;

  self->session = soup_session_new_with_options ("user-agent", USER_AGENT, NULL);
  /* Plain HTTP must not leave the machine by way of a proxy. */
  if (self->address->is_loopback)
    soup_session_set_proxy_resolver (self->session, NULL);
  return self->session;
}

static SoupMessage *
make_message (AleaWebhook *self, const char *message_id, const AleaMessage *content)
{
  const char *method = message_id ? content ? "PATCH" : "DELETE" : content ? "POST" : "GET";
  AleaAddress address = *self->address;
  g_autofree char *url = NULL;
  SoupMessage *message;

  if (message_id == NULL && content == NULL)
    address.thread_id = NULL;
  /* Without waiting, a message that was not saved gives no error. */
  url = alea_address_dup_url (&address, message_id, content && !message_id ? "wait=true" : NULL);
  message = soup_message_new (method, url);
  soup_message_add_flags (message, SOUP_MESSAGE_NO_REDIRECT);

  if (content != NULL)
    {
      char *json = alea_message_dup_body (content, message_id != NULL);
      g_autoptr (GBytes) body = g_bytes_new_take (json, strlen (json));

      soup_message_set_request_body_from_bytes (message, "application/json", body);
    }
  return message;
}

void
alea_webhook_request_async (AleaWebhook *self, const char *message_id, const AleaMessage *message,
                            GAsyncReadyCallback callback, gpointer data)
{
  Request *request;
  GTask *task;

  /* Deleting with an empty id would delete the webhook itself. */
  g_return_if_fail (message_id == NULL || alea_is_snowflake (message_id));

  request = g_new0 (Request, 1);
  request->message = make_message (self, message_id, message);
  request->needs_id = message_id == NULL;
  request->cancellable = g_cancellable_new ();
  request->timeout_id = g_timeout_add_once (self->milliseconds, time_out, request);
  if (message != NULL)
    g_signal_connect_swapped (request->message, "wrote-body", G_CALLBACK (wrote_body_cb), request);

  task = g_task_new (self, NULL, callback, data);
  g_task_set_task_data (task, request, request_free);
  soup_session_send_async (get_session (self), request->message, G_PRIORITY_DEFAULT,
                           request->cancellable, sent_cb, task);
}

AleaReply *
alea_webhook_request_finish (AleaWebhook *self, GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

static void
alea_webhook_finalize (GObject *object)
{
  AleaWebhook *self = ALEA_WEBHOOK (object);

  g_clear_object (&self->session);
  alea_address_free (self->address);
  G_OBJECT_CLASS (alea_webhook_parent_class)->finalize (object);
}

static void
alea_webhook_class_init (AleaWebhookClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = alea_webhook_finalize;
}

static void
alea_webhook_init (AleaWebhook *self)
{
}

AleaWebhook *
alea_webhook_new (const AleaAddress *address, guint milliseconds)
{
  AleaWebhook *self = g_object_new (ALEA_TYPE_WEBHOOK, NULL);

  self->address = alea_address_copy (address);
  self->milliseconds = milliseconds;
  return self;
}
