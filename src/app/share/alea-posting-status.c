#include "app/share/alea-posting-status.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "share/webhook.h"

struct _AleaPostingStatus
{
  GtkBox parent_instance;

  GtkWidget *state_row;
  GtkImage *icon;
  GtkLabel *state;
  GtkButton *pause_button;
  GtkWidget *set_up_button;
  GtkWidget *unsent_row;
  GtkLabel *unsent;

  AleaSharing *sharing;
};

G_DEFINE_FINAL_TYPE (AleaPostingStatus, alea_posting_status, GTK_TYPE_BOX)

static void
say (GtkLabel *label, const char *text)
{
  if (g_str_equal (text, gtk_label_get_text (label)))
    return;
  alea_label_show_text (label, text);
  if (text[0] != '\0' && gtk_widget_get_root (GTK_WIDGET (label)) != NULL)
    alea_compat_announce (GTK_WIDGET (label), text);
}

static void
show_unsent (AleaPostingStatus *self, guint count)
{
  const char *fault = alea_sharing_get_fault (self->sharing);
  g_autofree char *counted = g_strdup_printf (
      ngettext ("%u roll was not posted.", "%u rolls were not posted.", count), count);
  g_autofree char *text = g_strjoin (" ", counted, fault, NULL);

  gtk_widget_set_visible (self->unsent_row, count > 0);
  say (self->unsent, count > 0 ? text : "");
}

static void
refresh (AleaPostingStatus *self)
{
  const AleaChannel *channel = alea_sharing_get_channel (self->sharing);
  gboolean works = channel != NULL && !channel->is_dead;
  gboolean is_paused = works && channel->is_paused;
  guint n_unsent = works ? alea_sharing_count_unsent (self->sharing) : 0;
  const char *fault = channel && channel->is_dead ? alea_get_dead_webhook_reason ()
                      : n_unsent == 0             ? alea_sharing_get_fault (self->sharing)
                                                  : NULL;
  const char *state = !works      ? _ ("Posting to Discord has stopped")
                      : is_paused ? _ ("Posting is paused")
                                  : _ ("Posting to Discord");
  g_autofree char *text = g_strjoin (". ", state, fault, NULL);

  gtk_widget_set_visible (GTK_WIDGET (self), channel != NULL || fault != NULL);
  say (self->state, gtk_widget_get_visible (GTK_WIDGET (self)) ? text : "");
  gtk_image_set_from_icon_name (self->icon, fault       ? "dialog-warning-symbolic"
                                            : is_paused ? "media-playback-pause-symbolic"
                                                        : "network-transmit-symbolic");
  alea_widget_set_css_class (self->state_row, "paused", is_paused);
  alea_widget_set_css_class (self->state_row, "problems", fault != NULL);
  gtk_button_set_label (self->pause_button, is_paused ? _ ("Resume") : _ ("Pause"));
  gtk_widget_set_visible (GTK_WIDGET (self->pause_button), works);
  gtk_widget_set_visible (self->set_up_button, !works);
  show_unsent (self, n_unsent);
}

static void
pause_cb (AleaPostingStatus *self)
{
  const AleaChannel *channel = alea_sharing_get_channel (self->sharing);

  alea_sharing_set_paused (self->sharing, channel != NULL && !channel->is_paused);
}

static void
send_cb (AleaPostingStatus *self)
{
  alea_sharing_send_unsent (self->sharing);
}

static void
discard_cb (AleaPostingStatus *self)
{
  alea_sharing_discard_unsent (self->sharing);
}

static void
alea_posting_status_class_init (AleaPostingStatusClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  alea_widget_class_set_template (widget_class, "share/alea-posting-status.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaPostingStatus, state_row);
  gtk_widget_class_bind_template_child (widget_class, AleaPostingStatus, icon);
  gtk_widget_class_bind_template_child (widget_class, AleaPostingStatus, state);
  gtk_widget_class_bind_template_child (widget_class, AleaPostingStatus, pause_button);
  gtk_widget_class_bind_template_child (widget_class, AleaPostingStatus, set_up_button);
  gtk_widget_class_bind_template_child (widget_class, AleaPostingStatus, unsent_row);
  gtk_widget_class_bind_template_child (widget_class, AleaPostingStatus, unsent);
  gtk_widget_class_bind_template_callback (widget_class, pause_cb);
  gtk_widget_class_bind_template_callback (widget_class, send_cb);
  gtk_widget_class_bind_template_callback (widget_class, discard_cb);
}

static void
alea_posting_status_init (AleaPostingStatus *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
alea_posting_status_new (AleaSharing *sharing)
{
  AleaPostingStatus *self = g_object_new (ALEA_TYPE_POSTING_STATUS, NULL);

  self->sharing = sharing;
  g_signal_connect_object (sharing, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  refresh (self);
  return GTK_WIDGET (self);
}
