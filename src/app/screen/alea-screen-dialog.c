#include "app/screen/alea-screen-dialog.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/screen/alea-players-screen.h"
#include "app/widgets/widget.h"

/* On the main window. */
#define CONTEXT_KEY "screen-context"
#define SCREEN_KEY "screen"

struct _AleaScreenDialog
{
  AdwBin parent_instance;

  AdwComboRow *monitor_row;
  AdwComboRow *background_row;
  GtkButton *open_button;

  GObject *window;
  GSettings *settings;
  /* The setting's value for each item of the first row. */
  GPtrArray *monitors;
};

G_DEFINE_FINAL_TYPE (AleaScreenDialog, alea_screen_dialog, ADW_TYPE_BIN)

static void
forget_screen (GObject *window)
{
  g_object_steal_data (window, SCREEN_KEY);
}

static void
close_screen (GObject *window)
{
  g_object_set_data (window, SCREEN_KEY, NULL);
}

static void
open_screen (GObject *window)
{
  GtkWindow *screen = alea_players_screen_new (g_object_get_data (window, CONTEXT_KEY));

  g_object_set_data_full (window, SCREEN_KEY, screen, (GDestroyNotify)gtk_window_destroy);
  g_signal_connect_object (screen, "unrealize", G_CALLBACK (forget_screen), window,
                           G_CONNECT_SWAPPED);
  gtk_window_present (screen);
}

static void
open_cb (AleaScreenDialog *self)
{
  GObject *window = self->window;

  alea_compat_close_dialog (GTK_WIDGET (self));
  (g_object_get_data (window, SCREEN_KEY) ? close_screen : open_screen) (window);
}

static void
monitor_chosen_cb (AleaScreenDialog *self)
{
  guint place = adw_combo_row_get_selected (self->monitor_row);

  if (place < self->monitors->len)
    g_settings_set_string (self->settings, "screen-monitor", self->monitors->pdata[place]);
}

static void
background_chosen_cb (AleaScreenDialog *self)
{
  guint place = adw_combo_row_get_selected (self->background_row);

  if (place != GTK_INVALID_LIST_POSITION)
    g_settings_set_string (self->settings, "screen-background", alea_screen_backgrounds[place]);
}

static void
list_monitors (AleaScreenDialog *self)
{
  GListModel *monitors = gdk_display_get_monitors (gtk_widget_get_display (GTK_WIDGET (self)));
  g_autoptr (GtkStringList) names = gtk_string_list_new ((const char *[]){ _ ("A window"), NULL });
  g_autofree char *chosen = g_settings_get_string (self->settings, "screen-monitor");
  guint place = 0;

  g_ptr_array_add (self->monitors, g_strdup (""));
  for (guint i = 0; i < g_list_model_get_n_items (monitors); i++)
    {
      g_autoptr (GdkMonitor) monitor = g_list_model_get_item (monitors, i);
      const char *model = gdk_monitor_get_model (monitor);

      g_ptr_array_add (self->monitors, alea_monitor_dup_id (monitor, i));
      /* Translators: a monitor's number and its model. */
      gtk_string_list_take (names, model ? g_strdup_printf (_ ("Monitor %u (%s)"), i + 1, model)
                                         : g_strdup_printf (_ ("Monitor %u"), i + 1));
    }

  adw_combo_row_set_model (self->monitor_row, G_LIST_MODEL (names));
  if (g_ptr_array_find_with_equal_func (self->monitors, chosen, g_str_equal, &place))
    adw_combo_row_set_selected (self->monitor_row, place);
}

static void
set_up_action (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  AleaScreenDialog *self = g_object_new (ALEA_TYPE_SCREEN_DIALOG, NULL);
  g_autofree char *background = NULL;

  self->window = window;
  self->settings = alea_context_get_settings (g_object_get_data (window, CONTEXT_KEY));
  list_monitors (self);
  background = g_settings_get_string (self->settings, "screen-background");
  for (guint i = 0; alea_screen_backgrounds[i] != NULL; i++)
    if (g_str_equal (background, alea_screen_backgrounds[i]))
      adw_combo_row_set_selected (self->background_row, i);
  g_signal_connect_object (self->monitor_row, "notify::selected", G_CALLBACK (monitor_chosen_cb),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->background_row, "notify::selected",
                           G_CALLBACK (background_chosen_cb), self, G_CONNECT_SWAPPED);

  if (g_object_get_data (window, SCREEN_KEY) != NULL)
    {
      gtk_button_set_label (self->open_button, _ ("_Close Screen"));
      gtk_widget_remove_css_class (GTK_WIDGET (self->open_button), "suggested-action");
    }
  alea_compat_present_dialog (window, GTK_WIDGET (self), _ ("Players’ Screen"), -1, NULL,
                              GTK_WIDGET (self->open_button));
}

void
alea_add_screen_actions (GtkWidget *window, AleaContext *context)
{
  static const GActionEntry entries[] = { { "set-up", set_up_action } };
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();

  g_object_set_data (G_OBJECT (window), CONTEXT_KEY, context);
  g_signal_connect (window, "unrealize", G_CALLBACK (close_screen), NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (group), entries, G_N_ELEMENTS (entries), window);
  gtk_widget_insert_action_group (window, "screen", G_ACTION_GROUP (group));
}

static void
alea_screen_dialog_finalize (GObject *object)
{
  g_ptr_array_unref (ALEA_SCREEN_DIALOG (object)->monitors);
  G_OBJECT_CLASS (alea_screen_dialog_parent_class)->finalize (object);
}

static void
alea_screen_dialog_class_init (AleaScreenDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_screen_dialog_finalize;
  alea_widget_class_set_template (widget_class, "screen/alea-screen-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaScreenDialog, monitor_row);
  gtk_widget_class_bind_template_child (widget_class, AleaScreenDialog, background_row);
  gtk_widget_class_bind_template_child (widget_class, AleaScreenDialog, open_button);
  gtk_widget_class_bind_template_callback (widget_class, open_cb);
}

static void
alea_screen_dialog_init (AleaScreenDialog *self)
{
  self->monitors = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
}
