#include "app/help/announcer.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "report/event-text.h"
#include "report/speech.h"

#define SETTINGS_KEY "announcer-settings"

/* A roll that waits for its dice to settle is not given away sooner to a listener. */
static void
item_changed_cb (GtkWidget *window, GParamSpec *property, AleaRollItem *item)
{
  GSettings *settings = g_object_get_data (G_OBJECT (window), SETTINGS_KEY);
  g_autofree char *speech = NULL;

  if (alea_roll_item_get_held (item))
    return;

  g_signal_handlers_disconnect_by_func (item, item_changed_cb, window);
  speech = alea_summary_speak (alea_roll_item_get_summary (item),
                               g_settings_get_boolean (settings, "mark-naturals"));
  alea_compat_announce (window, speech);
}

static void
rolled_cb (AleaLog *log, AleaRollItem *item, GtkWidget *window)
{
  g_signal_connect_object (item, "notify::held", G_CALLBACK (item_changed_cb), window,
                           G_CONNECT_SWAPPED);
  item_changed_cb (window, NULL, item);
}

static void
event_added_cb (AleaLog *log, const AleaEvent *event, gboolean is_private, GtkWidget *window)
{
  g_autofree char *speech = alea_event_speak (event);

  alea_compat_announce (window, speech);
}

static void
secret_changed_cb (GSettings *settings, const char *key, GtkWidget *window)
{
  alea_compat_announce (window, g_settings_get_boolean (settings, key)
                                    ? C_ ("spoken", "Rolls are secret.")
                                    : C_ ("spoken", "Rolls are public."));
}

void
alea_announce_log (GtkWidget *window, AleaContext *context)
{
  g_object_set_data_full (G_OBJECT (window), SETTINGS_KEY,
                          g_object_ref (alea_context_get_settings (context)), g_object_unref);
  g_signal_connect_object (alea_context_get_settings (context), "changed::secret",
                           G_CALLBACK (secret_changed_cb), window, 0);
  g_signal_connect_object (alea_context_get_log (context), "rolled", G_CALLBACK (rolled_cb), window,
                           G_CONNECT_AFTER);
  g_signal_connect_object (alea_context_get_log (context), "event-added",
                           G_CALLBACK (event_added_cb), window, 0);
}
