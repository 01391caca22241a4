#include "app/screen/alea-players-screen.h"

#include "app/model/alea-encounters.h"
#include "app/screen/alea-zoom.h"
#include "app/screen/panels.h"
#include "app/tray/alea-tray.h"
#include "app/widgets/widget.h"
#include "report/veil.h"

#define MOST_ROLLS 8
/* Under the turn order there is room for fewer. */
#define MOST_ROLLS_IN_A_FIGHT 4
/* How far back to look past private rolls. */
#define MOST_DEPTH 500

const char *const alea_screen_backgrounds[] = { "dark", "green", "blue", "magenta", NULL };

struct _AleaPlayersScreen
{
  AdwWindow parent_instance;

  AdwBin *tray_place;
  AdwBin *newest;
  AdwBin *order;
  GtkBox *earlier;

  AleaContext *context;
  AleaLog *log;
  GSettings *settings;
  AleaTray *tray;
  /* The AleaRollItem that are shown, newest first, and the one whose dice are in the tray. */
  GPtrArray *shown;
  AleaRollItem *thrown;
  /* An older roll that is the newest to the table, or NULL. */
  AleaRollItem *revealed;
  guint refresh_id;
};

G_DEFINE_FINAL_TYPE (AleaPlayersScreen, alea_players_screen, ADW_TYPE_WINDOW)

static gboolean
may_show (AleaPlayersScreen *self, AleaRollItem *item)
{
  return !alea_roll_item_get_private (item) &&
         g_str_equal (alea_roll_item_get_log_id (item), alea_log_get_id (self->log));
}

/* From the log's own list each time, so that no stale copy can outlast a mark. */
static GPtrArray *
list_public_rolls (AleaPlayersScreen *self)
{
  GPtrArray *items = g_ptr_array_new_with_free_func (g_object_unref);
  AleaRollList *rolls = alea_log_get_rolls (self->log);
  guint most = adw_bin_get_child (self->order) ? MOST_ROLLS_IN_A_FIGHT : MOST_ROLLS;
  AleaRollItem *item;

  if (self->revealed != NULL && may_show (self, self->revealed))
    g_ptr_array_add (items, g_object_ref (self->revealed));
  for (guint depth = 0; rolls != NULL && items->len < most && depth < MOST_DEPTH &&
                        (item = alea_roll_list_peek (rolls, depth)) != NULL;
       depth++)
    if (item != self->revealed && may_show (self, item) && !alea_roll_item_get_held (item))
      g_ptr_array_add (items, g_object_ref (item));
  return items;
}

static const char *
find_character (AleaPlayersScreen *self, const AleaRecord *record)
{
  const char *name = alea_record_get_step (record)->sheet;
  AleaSheetItem *item = name == NULL && record->sheet_id != NULL
                            ? alea_context_find (self->context, record->sheet_id)
                            : NULL;

  if (item != NULL)
    return alea_sheet_item_get_sheet (item)->name;
  /* Typed damage is nobody's. */
  return name != NULL && name[0] != '\0' ? name : NULL;
}

static void
show_rolls (AleaPlayersScreen *self)
{
  adw_bin_set_child (self->newest, NULL);
  alea_widget_remove_children (self->earlier);
  for (guint i = 0; i < self->shown->len; i++)
    {
      g_autoptr (AleaRecord) record =
          alea_record_for_table (alea_roll_item_get_record (self->shown->pdata[i]));

      if (record != NULL && i == 0)
        adw_bin_set_child (self->newest,
                           alea_newest_panel_new (record, find_character (self, record)));
      else if (record != NULL)
        gtk_box_prepend (self->earlier,
                         alea_earlier_panel_new (record, find_character (self, record)));
    }
}

static gboolean
is_shown_or_coming (AleaPlayersScreen *self, AleaRollItem *item)
{
  return may_show (self, item) &&
         (alea_roll_item_get_held (item) || g_ptr_array_find (self->shown, item, NULL));
}

static gboolean
refresh (gpointer data)
{
  AleaPlayersScreen *self = data;
  g_autoptr (GPtrArray) before = self->shown;

  self->refresh_id = 0;
  self->shown = list_public_rolls (self);
  if (before->len != self->shown->len ||
      (before->len > 0 &&
       memcmp (before->pdata, self->shown->pdata, before->len * sizeof (gpointer)) != 0))
    show_rolls (self);

  if (self->thrown != NULL && !is_shown_or_coming (self, self->thrown))
    {
      g_clear_object (&self->thrown);
      alea_tray_show (self->tray, NULL);
    }
  return G_SOURCE_REMOVE;
}

/* Once the log's list has heard too, and before the next frame. */
static void
queue_refresh (AleaPlayersScreen *self)
{
  if (self->refresh_id == 0 && self->shown != NULL)
    self->refresh_id = g_idle_add_full (G_PRIORITY_HIGH_IDLE, refresh, self, NULL);
}

/* A veiled roll has no dice, and leaves the tray empty. */
static void
throw_dice (AleaPlayersScreen *self, AleaRollItem *item)
{
  const AleaRecord *whole = alea_roll_item_get_record (item);
  g_autoptr (AleaRecord) record = alea_record_for_table (whole);
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (AleaRollItem) shown =
      record == whole  ? g_object_ref (item)
      : record != NULL ? alea_roll_item_store (record, alea_roll_item_get_log_id (item), line)
                       : NULL;

  g_set_object (&self->thrown, item);
  alea_tray_show (self->tray, shown);
}

static void
added_cb (AleaPlayersScreen *self, AleaRollItem *item, AleaRollItem *replaced)
{
  gboolean is_public = !alea_roll_item_get_private (item);

  if (is_public || replaced == self->revealed)
    g_clear_object (&self->revealed);
  if (is_public)
    throw_dice (self, item);
  g_signal_connect_object (item, "notify::held", G_CALLBACK (queue_refresh), self,
                           G_CONNECT_SWAPPED);
  queue_refresh (self);
}

static void
privacy_changed_cb (AleaPlayersScreen *self, AleaRollItem *item)
{
  if (may_show (self, item))
    {
      g_set_object (&self->revealed, item);
      throw_dice (self, item);
    }
  queue_refresh (self);
}

/* The items of an earlier list no longer hear of marks. */
static void
rolls_changed_cb (AleaPlayersScreen *self)
{
  AleaRollList *rolls = alea_log_get_rolls (self->log);

  g_clear_object (&self->revealed);
  if (rolls != NULL)
    g_signal_connect_object (rolls, "row-loaded", G_CALLBACK (queue_refresh), self,
                             G_CONNECT_SWAPPED);
  queue_refresh (self);
}

static void
encounter_changed_cb (AleaPlayersScreen *self)
{
  adw_bin_set_child (self->order, alea_order_panel_new (alea_encounters_get_open (
                                      alea_context_get_encounters (self->context))));
  queue_refresh (self);
}

char *
alea_monitor_dup_id (GdkMonitor *monitor, guint place)
{
  const char *connector = gdk_monitor_get_connector (monitor);

  return connector ? g_strdup (connector) : g_strdup_printf ("%u", place + 1);
}

/* Without the chosen monitor it stays a window, and does not cover the game master's. */
static void
follow_monitor (AleaPlayersScreen *self)
{
  GListModel *monitors = gdk_display_get_monitors (gtk_widget_get_display (GTK_WIDGET (self)));
  g_autofree char *chosen = g_settings_get_string (self->settings, "screen-monitor");

  for (guint i = 0; i < g_list_model_get_n_items (monitors); i++)
    {
      g_autoptr (GdkMonitor) monitor = g_list_model_get_item (monitors, i);
      g_autofree char *id = alea_monitor_dup_id (monitor, i);

      if (g_str_equal (id, chosen))
        {
          gtk_window_fullscreen_on_monitor (GTK_WINDOW (self), monitor);
          return;
        }
    }
  gtk_window_unfullscreen (GTK_WINDOW (self));
}

static void
follow_background (AleaPlayersScreen *self)
{
  g_autofree char *chosen = g_settings_get_string (self->settings, "screen-background");

  for (const char *const *name = alea_screen_backgrounds; *name != NULL; name++)
    {
      g_autofree char *css_class = g_strconcat ("on-", *name, NULL);

      alea_widget_set_css_class (self, css_class, g_str_equal (*name, chosen));
    }
}

static gboolean
toggle_full_screen (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  g_object_set (widget, "fullscreened", !gtk_window_is_fullscreen (GTK_WINDOW (widget)), NULL);
  return TRUE;
}

static gboolean
leave_full_screen (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  gtk_window_unfullscreen (GTK_WINDOW (widget));
  return TRUE;
}

static void
alea_players_screen_dispose (GObject *object)
{
  AleaPlayersScreen *self = ALEA_PLAYERS_SCREEN (object);

  g_clear_handle_id (&self->refresh_id, g_source_remove);
  g_clear_pointer (&self->shown, g_ptr_array_unref);
  g_clear_object (&self->thrown);
  g_clear_object (&self->revealed);
  alea_template_dispose (object);
}

static void
alea_players_screen_class_init (AleaPlayersScreenClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_players_screen_dispose;
  gtk_widget_class_add_binding (widget_class, GDK_KEY_F11, 0, toggle_full_screen, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, leave_full_screen, NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                       NULL);

  g_type_ensure (ALEA_TYPE_ZOOM);
  alea_widget_class_set_template (widget_class, "screen/alea-players-screen.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaPlayersScreen, tray_place);
  gtk_widget_class_bind_template_child (widget_class, AleaPlayersScreen, newest);
  gtk_widget_class_bind_template_child (widget_class, AleaPlayersScreen, order);
  gtk_widget_class_bind_template_child (widget_class, AleaPlayersScreen, earlier);
}

static void
alea_players_screen_init (AleaPlayersScreen *self)
{
  /* In a group of its own, a modal dialog of the main window leaves it alone. */
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_window_group_add_window (group, GTK_WINDOW (self));
  self->shown = g_ptr_array_new ();
}

static void
follow (AleaPlayersScreen *self, gpointer source, const char *signal, GCallback callback)
{
  g_signal_connect_object (source, signal, callback, self, G_CONNECT_SWAPPED);
}

GtkWindow *
alea_players_screen_new (AleaContext *context)
{
  AleaPlayersScreen *self = g_object_new (ALEA_TYPE_PLAYERS_SCREEN, NULL);

  self->context = context;
  self->log = alea_context_get_log (context);
  self->settings = alea_context_get_settings (context);
  self->tray = alea_tray_new_for_players (context);
  adw_bin_set_child (self->tray_place, GTK_WIDGET (self->tray));

  follow (self, self->log, "added", G_CALLBACK (added_cb));
  follow (self, self->log, "privacy-changed", G_CALLBACK (privacy_changed_cb));
  follow (self, self->log, "notify::rolls", G_CALLBACK (rolls_changed_cb));
  follow (self, alea_context_get_encounters (context), "notify::encounter",
          G_CALLBACK (encounter_changed_cb));
  follow (self, self->settings, "changed::screen-monitor", G_CALLBACK (follow_monitor));
  follow (self, self->settings, "changed::screen-background", G_CALLBACK (follow_background));
  rolls_changed_cb (self);
  encounter_changed_cb (self);
  follow_monitor (self);
  follow_background (self);
  return GTK_WINDOW (self);
}
