#include "app/share/share-actions.h"

#include <glib/gi18n.h>

#include "app/share/alea-posting-status.h"
#include "app/share/alea-webhook-dialog.h"
#include "app/widgets/toasts.h"

#define SHARING_KEY "sharing"

static void
changed_cb (AleaSharing *sharing, AdwBin *place)
{
  if (adw_bin_get_child (place) == NULL)
    adw_bin_set_child (place, alea_posting_status_new (sharing));
}

static void
ignore (gpointer data)
{
}

static void
strayed_cb (GtkWidget *window)
{
  alea_show_lasting_toast (
      window,
      _ ("This secret roll may be in Discord, which never confirmed its post. Delete it there"),
      _ ("Dismiss"), ignore, NULL, NULL);
}

static void
set_up_action (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  alea_webhook_dialog_present (window, g_object_get_data (window, SHARING_KEY));
}

/* Whoever comes back from a terminal may have used alea-cli. */
static void
activity_changed_cb (GtkWindow *window, GParamSpec *property, AleaSharing *sharing)
{
  if (gtk_window_is_active (window) && alea_log_get_rolls (alea_sharing_get_log (sharing)) != NULL)
    alea_sharing_refresh (sharing);
}

static void
destroy_cb (GObject *window)
{
  g_object_set_data (window, SHARING_KEY, NULL);
}

void
alea_add_sharing (GtkWidget *window, AleaContext *context, AdwBin *place)
{
  static const GActionEntry entries[] = { { "set-up", set_up_action } };
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  AleaSharing *sharing = alea_sharing_new (context);

  g_object_set_data_full (G_OBJECT (window), SHARING_KEY, sharing, g_object_unref);
  g_signal_connect_object (sharing, "changed", G_CALLBACK (changed_cb), place, 0);
  g_signal_connect_object (window, "notify::is-active", G_CALLBACK (activity_changed_cb), sharing,
                           0);
  g_signal_connect_object (sharing, "strayed", G_CALLBACK (strayed_cb), window, G_CONNECT_SWAPPED);
  g_signal_connect (window, "destroy", G_CALLBACK (destroy_cb), NULL);

  g_action_map_add_action_entries (G_ACTION_MAP (group), entries, G_N_ELEMENTS (entries), window);
  gtk_widget_insert_action_group (window, "share", G_ACTION_GROUP (group));
}
