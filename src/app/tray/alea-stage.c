#include "app/tray/alea-stage.h"

#include <glib/gi18n.h>

#include "app/odds/alea-odds-panel.h"
#include "app/tray/alea-tray.h"
#include "app/widgets/toasts.h"

#define MARGIN 12
#define GAP 8
#define USUAL_HEIGHT 140
#define LEAST_HEIGHT 92
#define LEAST_SHARED_WIDTH 480
/* Beside the tray the odds keep room for their headline. */
#define HEADLINE_WIDTH 250
#define LEAST_TRAY_WIDTH 96
/* What the header bar and the entry take, and what the results keep whatever happens. */
#define BARS_HEIGHT 176
#define RESULTS_HEIGHT 170

/* A height of 0 leaves that part out. */
typedef struct
{
  int tray_height;
  int odds_height;
  gboolean is_stacked;
} Layout;

struct _AleaStage
{
  GtkWidget parent_instance;

  GtkWidget *tray;
  GtkWidget *odds;
  GSettings *settings;
  Layout layout;
  /* It stays empty in the first frame, which it would delay. */
  gboolean has_had_frame;
};

G_DEFINE_FINAL_TYPE (AleaStage, alea_stage, GTK_TYPE_WIDGET)

static int
find_least_size (GtkWidget *widget, GtkOrientation orientation, int for_size)
{
  int least;

  gtk_widget_measure (widget, orientation, for_size, &least, NULL, NULL, NULL);
  return least;
}

/* For a column of @width by @height that also holds the bars and the results. */
static Layout
choose_layout (AleaStage *self, int width, int height)
{
  gboolean has_tray = gtk_widget_get_visible (self->tray);
  gboolean has_odds = gtk_widget_get_visible (self->odds) &&
                      alea_odds_panel_is_wanted (ALEA_ODDS_PANEL (self->odds));
  gboolean is_large = has_tray && g_settings_get_boolean (self->settings, "large-tray");
  int spare = height - BARS_HEIGHT - RESULTS_HEIGHT;
  int least_odds = MAX (find_least_size (self->odds, GTK_ORIENTATION_VERTICAL, -1), LEAST_HEIGHT);
  /* Where the two would be stacked, the results need the height more. */
  int share = width < LEAST_SHARED_WIDTH ? MAX ((height - BARS_HEIGHT) / 4, least_odds)
                                         : (height - BARS_HEIGHT) / 2;
  int room = is_large ? spare : MIN (spare, share);
  int row = is_large ? room : MIN (room, MAX (USUAL_HEIGHT, least_odds));

  if (room < LEAST_HEIGHT)
    return (Layout){ 0 };
  if (!has_odds || room < least_odds)
    return (Layout){ .tray_height = has_tray ? row : 0 };
  if (!has_tray)
    return (Layout){ .odds_height = row };

  if (is_large || width < LEAST_SHARED_WIDTH)
    {
      int odds = CLAMP ((room - GAP) / (is_large ? 4 : 2), least_odds, MAX (least_odds, 124));
      int tray = room - GAP - odds;

      if (tray >= (is_large && width >= LEAST_SHARED_WIDTH ? 2 * USUAL_HEIGHT : LEAST_HEIGHT))
        return (Layout){ is_large ? tray : MIN (tray, USUAL_HEIGHT), odds, TRUE };
    }
  if (find_least_size (self->odds, GTK_ORIENTATION_HORIZONTAL, -1) > width - 2 * MARGIN - 130)
    return (Layout){ .tray_height = row };
  return (Layout){ row, row, FALSE };
}

static void
update_layout (AleaStage *self)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)));
  int width = gtk_widget_get_width (gtk_widget_get_parent (GTK_WIDGET (self)));
  int height = gtk_widget_get_height (window);
  Layout layout;

  if (!self->has_had_frame)
    return;

  layout = choose_layout (self, width, height);
  if (memcmp (&layout, &self->layout, sizeof layout) == 0)
    return;

  self->layout = layout;
  gtk_widget_set_child_visible (self->tray, layout.tray_height > 0);
  gtk_widget_set_child_visible (self->odds, layout.odds_height > 0);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
first_frame_cb (AleaStage *self, GdkFrameClock *clock)
{
  g_signal_handlers_disconnect_by_data (clock, self);
  self->has_had_frame = TRUE;
  update_layout (self);
}

/* It has no least size, so that it never keeps the window from shrinking. */
static void
alea_stage_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
  const Layout *layout = &ALEA_STAGE (widget)->layout;
  int height = layout->is_stacked ? layout->tray_height + GAP + layout->odds_height
                                  : MAX (layout->tray_height, layout->odds_height);

  *minimum = *natural = 0;
  if (orientation == GTK_ORIENTATION_VERTICAL && height > 0)
    *natural = height + GAP;
}

static void
place (AleaStage *self, GtkWidget *child, int x, int y, int width, int height)
{
  if (!gtk_widget_get_visible (child) || !gtk_widget_get_child_visible (child))
    return;

  width = MAX (width, find_least_size (child, GTK_ORIENTATION_HORIZONTAL, -1));
  height = MAX (height, find_least_size (child, GTK_ORIENTATION_VERTICAL, width));
  if (gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL)
    x = gtk_widget_get_width (GTK_WIDGET (self)) - x - width;
  gtk_widget_size_allocate (child, &(GtkAllocation){ x, y, width, height }, -1);
}

static void
alea_stage_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  AleaStage *self = ALEA_STAGE (widget);
  int top = GAP - 2;
  int tray_width = width - 2 * MARGIN;

  width -= 2 * MARGIN;
  height -= GAP;
  if (self->layout.is_stacked)
    {
      int tray_height = height - GAP - self->layout.odds_height;

      place (self, self->tray, MARGIN, top, width, tray_height);
      place (self, self->odds, MARGIN, top + tray_height + GAP, width, self->layout.odds_height);
    }
  else if (self->layout.tray_height > 0 && self->layout.odds_height > 0)
    {
      int share = (width - GAP) / 2;

      if (g_settings_get_boolean (self->settings, "large-tray"))
        share = MIN (share, MAX ((width - GAP) / 3, HEADLINE_WIDTH));
      share = MAX (share, MIN (HEADLINE_WIDTH, width - GAP - LEAST_TRAY_WIDTH));
      tray_width -= GAP + MAX (share, find_least_size (self->odds, GTK_ORIENTATION_HORIZONTAL, -1));
      place (self, self->tray, MARGIN, top, tray_width, height);
      place (self, self->odds, MARGIN + tray_width + GAP, top, width - tray_width - GAP, height);
    }
  else
    {
      place (self, self->tray, MARGIN, top, width, height);
      place (self, self->odds, MARGIN, top, width, height);
    }
}

/* The height that it asks for follows the window's, which a widget is not told as it measures. */
static void
alea_stage_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (alea_stage_parent_class)->realize (widget);
  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "after-paint",
                           G_CALLBACK (first_frame_cb), widget,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (gtk_native_get_surface (gtk_widget_get_native (widget)), "layout",
                           G_CALLBACK (update_layout), widget, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
alea_stage_unrealize (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_data (gtk_native_get_surface (gtk_widget_get_native (widget)),
                                        widget);
  GTK_WIDGET_CLASS (alea_stage_parent_class)->unrealize (widget);
}

static void
alea_stage_dispose (GObject *object)
{
  AleaStage *self = ALEA_STAGE (object);

  if (self->settings != NULL)
    g_signal_handlers_disconnect_by_data (self->settings, self);
  g_clear_object (&self->settings);
  g_clear_pointer (&self->tray, gtk_widget_unparent);
  g_clear_pointer (&self->odds, gtk_widget_unparent);
  G_OBJECT_CLASS (alea_stage_parent_class)->dispose (object);
}

static void
follow_settings (AleaStage *self)
{
  gtk_widget_set_visible (self->tray, g_settings_get_boolean (self->settings, "show-tray"));
  gtk_widget_set_visible (self->odds, g_settings_get_boolean (self->settings, "show-odds"));
  update_layout (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
alea_stage_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  AleaStage *self = ALEA_STAGE (object);
  AleaContext *context = g_value_get_object (value);
  static const char *const signals[] = { "changed::show-tray", "changed::show-odds",
                                         "changed::large-tray" };

  self->settings = g_object_ref (alea_context_get_settings (context));
  g_object_set (self->tray, "context", context, NULL);
  g_object_set (self->odds, "context", context, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_swapped (self->settings, signals[i], G_CALLBACK (follow_settings), self);
  g_signal_connect_object (self->odds, "notify::wanted", G_CALLBACK (update_layout), self,
                           G_CONNECT_SWAPPED);
  follow_settings (self);
}

static void
alea_stage_class_init (AleaStageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  alea_class_install_context (klass, alea_stage_set_property);
  G_OBJECT_CLASS (klass)->dispose = alea_stage_dispose;
  widget_class->measure = alea_stage_measure;
  widget_class->size_allocate = alea_stage_size_allocate;
  widget_class->realize = alea_stage_realize;
  widget_class->unrealize = alea_stage_unrealize;
}

static gboolean
toggle_sound (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  GSettings *settings = ALEA_STAGE (widget)->settings;
  gboolean has_sound = !g_settings_get_boolean (settings, "sound");

  g_settings_set_boolean (settings, "sound", has_sound);
  alea_show_toast (widget, "%s", has_sound ? _ ("Sound is on") : _ ("Sound is off"));
  return TRUE;
}

/* A hidden tray comes back large. */
static gboolean
toggle_size (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  GSettings *settings = ALEA_STAGE (widget)->settings;

  g_settings_set_boolean (settings, "large-tray",
                          !g_settings_get_boolean (settings, "large-tray") ||
                              !g_settings_get_boolean (settings, "show-tray"));
  g_settings_set_boolean (settings, "show-tray", TRUE);
  return TRUE;
}

static gboolean
skip (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  return alea_tray_skip (ALEA_TRAY (ALEA_STAGE (widget)->tray));
}

/* They are the stage's, since a hidden tray would not hear them. */
static void
add_shortcuts (AleaStage *self)
{
  static const struct
  {
    const char *keys;
    GtkShortcutFunc activate;
  } shortcuts[] = { { "<Control>m", toggle_sound }, { "F11", toggle_size }, { "Escape", skip } };
  GtkShortcutController *controller = GTK_SHORTCUT_CONTROLLER (gtk_shortcut_controller_new ());

  gtk_shortcut_controller_set_scope (controller, GTK_SHORTCUT_SCOPE_MANAGED);
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_shortcut_controller_add_shortcut (
        controller, gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcuts[i].keys),
                                      gtk_callback_action_new (shortcuts[i].activate, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (controller));
}

static void
alea_stage_init (AleaStage *self)
{
  add_shortcuts (self);
  self->tray = g_object_new (ALEA_TYPE_TRAY, NULL);
  self->odds = g_object_new (ALEA_TYPE_ODDS_PANEL, NULL);
  gtk_widget_set_parent (self->tray, GTK_WIDGET (self));
  gtk_widget_set_parent (self->odds, GTK_WIDGET (self));
  gtk_widget_set_child_visible (self->tray, FALSE);
  gtk_widget_set_child_visible (self->odds, FALSE);

  /* Or a child that expands would take room from the results. */
  gtk_widget_set_vexpand (GTK_WIDGET (self), FALSE);
}
