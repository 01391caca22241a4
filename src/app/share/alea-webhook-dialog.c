#include "app/share/alea-webhook-dialog.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "share/webhook.h"
#include "json/text.h"

#define MAX_NAME_LENGTH 80

struct _AleaWebhookDialog
{
  AdwBin parent_instance;

  GtkLabel *purpose;
  GtkWidget *asking;
  GtkEditable *address;
  GtkWidget *connect_button;
  GtkWidget *connected;
  AdwActionRow *webhook_row;
  GtkWidget *test_button;
  GtkLabel *status;

  /* The window's, which a dialog does not outlast. */
  AleaSharing *sharing;
  char *log_id;
  /* What a request is on its way to, or NULL. */
  AleaAddress *asked;
};

G_DEFINE_FINAL_TYPE (AleaWebhookDialog, alea_webhook_dialog, ADW_TYPE_BIN)

static void
say (AleaWebhookDialog *self, const char *text, gboolean is_error)
{
  alea_label_show_text (self->status, text);
  alea_widget_set_css_class (self->status, "error", is_error);
  if (text != NULL)
    alea_compat_announce (GTK_WIDGET (self), text);
}

static gboolean
is_connected (AleaWebhookDialog *self)
{
  const AleaChannel *channel = alea_sharing_get_channel (self->sharing);

  return channel != NULL && !channel->is_dead;
}

static GtkWidget *
get_first_control (AleaWebhookDialog *self)
{
  return is_connected (self) ? self->test_button : GTK_WIDGET (self->address);
}

static void
refresh (AleaWebhookDialog *self)
{
  const AleaChannel *channel = alea_sharing_get_channel (self->sharing);
  g_autofree char *name =
      alea_shorten (channel && channel->name ? channel->name : _ ("Webhook"), MAX_NAME_LENGTH);

  gtk_widget_set_visible (self->asking, !is_connected (self));
  gtk_widget_set_visible (self->connected, channel != NULL);
  gtk_widget_set_visible (self->test_button, is_connected (self));
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->webhook_row), name);
  adw_action_row_set_subtitle (self->webhook_row, channel == NULL || channel->is_dead
                                                      ? alea_get_dead_webhook_reason ()
                                                  : channel->is_paused ? _ ("Posting is paused")
                                                                       : _ ("Posting to Discord"));
}

static void
address_changed_cb (AleaWebhookDialog *self)
{
  gtk_widget_set_sensitive (self->connect_button, gtk_editable_get_text (self->address)[0] != '\0');
  alea_label_show_text (self->status, NULL);
}

/* The dialog may have been closed meanwhile, which calls the request off. */
static gboolean
is_open (AleaWebhookDialog *self)
{
  return self->status != NULL && gtk_widget_get_mapped (GTK_WIDGET (self));
}

static void
set_channel (AleaWebhookDialog *self, const AleaChannel *channel, const char *done)
{
  g_autoptr (GError) error = NULL;

  if (alea_sharing_set_channel (self->sharing, self->log_id, channel, &error))
    gtk_editable_set_text (self->address, "");
  refresh (self);
  gtk_widget_grab_focus (get_first_control (self));
  say (self, error ? error->message : done, error != NULL);
}

static void
checked_cb (GObject *webhook, GAsyncResult *result, gpointer data)
{
  g_autoptr (AleaReply) reply = alea_webhook_request_finish (ALEA_WEBHOOK (webhook), result);
  g_autoptr (AleaWebhookDialog) self = data;
  g_autoptr (AleaAddress) address = g_steal_pointer (&self->asked);

  if (is_open (self) && reply->kind == ALEA_REPLY_DONE)
    set_channel (self, &(AleaChannel){ address, reply->name }, _ ("The address works."));
  else if (is_open (self))
    say (self, reply->reason, TRUE);
}

static void
tested_cb (GObject *webhook, GAsyncResult *result, gpointer data)
{
  g_autoptr (AleaReply) reply = alea_webhook_request_finish (ALEA_WEBHOOK (webhook), result);
  g_autoptr (AleaWebhookDialog) self = data;
  g_autoptr (AleaAddress) address = g_steal_pointer (&self->asked);

  if (reply->kind == ALEA_REPLY_DEAD)
    alea_channel_mark_dead (self->log_id, address);
  if (!is_open (self))
    return;
  alea_sharing_refresh (self->sharing);
  say (self, reply->reason ? reply->reason : _ ("The test was posted."), reply->reason != NULL);
}

/* Takes @address. */
static void
ask (AleaWebhookDialog *self, AleaAddress *address, const AleaMessage *message,
     GAsyncReadyCallback callback)
{
  g_autoptr (AleaWebhook) webhook = alea_webhook_new (address, ALEA_REQUEST_MILLISECONDS);

  self->asked = address;
  say (self, _ ("Waiting for Discord…"), FALSE);
  alea_webhook_request_async (webhook, NULL, message, callback, g_object_ref (self));
}

static void
connect_cb (AleaWebhookDialog *self)
{
  g_autoptr (GError) error = NULL;
  AleaAddress *address;

  if (self->asked != NULL)
    return;
  if ((address = alea_address_parse (gtk_editable_get_text (self->address), &error)) != NULL)
    ask (self, address, NULL, checked_cb);
  else
    say (self, error->message, TRUE);
}

static void
test_cb (AleaWebhookDialog *self)
{
  g_auto (AleaMessage) message = alea_message_for_test ();

  if (self->asked == NULL && is_connected (self))
    ask (self, alea_address_copy (alea_sharing_get_channel (self->sharing)->address), &message,
         tested_cb);
}

static void
remove_cb (AleaWebhookDialog *self)
{
  set_channel (self, NULL, _ ("The address was removed. What was posted stays in Discord."));
}

static void
alea_webhook_dialog_finalize (GObject *object)
{
  g_free (ALEA_WEBHOOK_DIALOG (object)->log_id);
  G_OBJECT_CLASS (alea_webhook_dialog_parent_class)->finalize (object);
}

static void
alea_webhook_dialog_class_init (AleaWebhookDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_webhook_dialog_finalize;
  alea_widget_class_set_template (widget_class, "share/alea-webhook-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaWebhookDialog, purpose);
  gtk_widget_class_bind_template_child (widget_class, AleaWebhookDialog, asking);
  gtk_widget_class_bind_template_child (widget_class, AleaWebhookDialog, address);
  gtk_widget_class_bind_template_child (widget_class, AleaWebhookDialog, connect_button);
  gtk_widget_class_bind_template_child (widget_class, AleaWebhookDialog, connected);
  gtk_widget_class_bind_template_child (widget_class, AleaWebhookDialog, webhook_row);
  gtk_widget_class_bind_template_child (widget_class, AleaWebhookDialog, test_button);
  gtk_widget_class_bind_template_child (widget_class, AleaWebhookDialog, status);
  gtk_widget_class_bind_template_callback (widget_class, address_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, connect_cb);
  gtk_widget_class_bind_template_callback (widget_class, test_cb);
  gtk_widget_class_bind_template_callback (widget_class, remove_cb);
}

static void
alea_webhook_dialog_init (AleaWebhookDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
alea_webhook_dialog_present (GtkWidget *parent, AleaSharing *sharing)
{
  AleaWebhookDialog *self = g_object_new (ALEA_TYPE_WEBHOOK_DIALOG, NULL);
  AleaLog *log = alea_sharing_get_log (sharing);
  g_autofree char *purpose = g_strdup_printf (
      _ ("With a webhook, each public roll that you make in “%s” is posted to a Discord channel, "
         "under its character’s name. Secret rolls stay on this computer."),
      alea_log_get_name (log));

  self->sharing = sharing;
  self->log_id = g_strdup (alea_log_get_id (log));
  alea_sharing_refresh (sharing);
  gtk_label_set_text (self->purpose, purpose);
  g_signal_connect_object (sharing, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  refresh (self);
  address_changed_cb (self);
  alea_compat_present_dialog (parent, GTK_WIDGET (self), _ ("Post to Discord"), -1, NULL,
                              get_first_control (self));
}
