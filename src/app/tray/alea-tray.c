#include "app/tray/alea-tray.h"

#include <glib/gi18n.h>

#include "app/tray/alea-tray-buttons.h"
#include "app/tray/model/record-handful.h"
#include "app/tray/scene.h"
#include "app/tray/speaker.h"

/* A window that is covered or minimized gets no frames, and must not keep a result back. */
#define STALL_MILLISECONDS 500

struct _AleaTray
{
  GtkWidget parent_instance;

  AleaContext *context;
  GSettings *settings;
  /* NULL on the players' screen. */
  AleaSpeaker *speaker;

  /* Each is made when it is first needed. */
  GtkWidget *buttons;
  GtkWidget *more_label;
  AleaNumerals *numerals;

  /* The last roll that had dice. It has no scene while the tray is hidden. */
  AleaRollItem *item;
  char *color;
  guint32 seed;
  AleaScene *scene;
  guint capacity;

  /* In seconds, and in the frame clock's time. */
  double time;
  gint64 start;
  gboolean is_rolling;

  guint tick_id;
  guint stall_id;
  guint rearrange_id;
};

G_DEFINE_FINAL_TYPE (AleaTray, alea_tray, GTK_TYPE_WIDGET)

static gboolean
is_for_players (AleaTray *self)
{
  return self->speaker == NULL;
}

static void
describe (AleaTray *self)
{
  g_autofree char *faces = NULL;

  if (self->scene != NULL && !self->is_rolling)
    faces = alea_handful_list_faces (alea_scene_get_handful (self->scene));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  self->is_rolling ? _ ("The dice are rolling")
                                  : faces != NULL  ? faces
                                                   : "",
                                  -1);
}

static void
settle (AleaTray *self)
{
  if (!self->is_rolling)
    return;

  self->is_rolling = FALSE;
  if (!is_for_players (self))
    g_object_set (self->item, "held", FALSE, NULL);
  describe (self);
}

static void
stop (AleaTray *self)
{
  if (self->tick_id != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick_id);
  self->tick_id = 0;
  g_clear_handle_id (&self->stall_id, g_source_remove);
  self->time = HUGE_VAL;
  settle (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

gboolean
alea_tray_skip (AleaTray *self)
{
  if (!self->is_rolling)
    return FALSE;

  if (!is_for_players (self))
    alea_speaker_play_landing (self->speaker, alea_scene_get_handful (self->scene));
  stop (self);
  return TRUE;
}

/* The count of the dice that are not shown has a strip of its own, so as to cover none. */
static int
find_strip_height (AleaTray *self)
{
  int height = 0;

  if (self->more_label != NULL)
    gtk_widget_measure (self->more_label, GTK_ORIENTATION_VERTICAL, -1, &height, NULL, NULL, NULL);
  return height;
}

static int
find_floor_height (AleaTray *self)
{
  return gtk_widget_get_height (GTK_WIDGET (self)) - find_strip_height (self);
}

static guint
find_capacity (AleaTray *self)
{
  return alea_scene_find_capacity (gtk_widget_get_width (GTK_WIDGET (self)),
                                   find_floor_height (self));
}

static void
show_left_out (AleaTray *self, guint n_dice)
{
  g_autofree char *text = NULL;

  g_clear_pointer (&self->more_label, gtk_widget_unparent);
  if (n_dice == 0)
    return;

  /* Translators: under the dice in the tray, when there is no room for all of them. */
  text = g_strdup_printf (ngettext ("and %u more die", "and %u more dice", n_dice), n_dice);
  self->more_label = g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END,
                                   "valign", GTK_ALIGN_END, NULL);
  gtk_widget_add_css_class (self->more_label, "caption-heading");
  gtk_widget_set_parent (self->more_label, GTK_WIDGET (self));
}

static void
add_buttons (AleaTray *self)
{
  if (self->buttons != NULL || is_for_players (self))
    return;

  self->buttons = alea_tray_buttons_new (self->settings);
  gtk_widget_set_parent (self->buttons, GTK_WIDGET (self));
}

static AleaHandful *
take_handful (AleaTray *self, AleaRollItem *item, guint capacity)
{
  return alea_handful_new_for_record (alea_roll_item_get_record (item),
                                      alea_roll_item_get_summary (item), capacity,
                                      g_settings_get_boolean (self->settings, "mark-naturals"));
}

/* Takes @handful, which holds as many of the item's dice as any tray would. */
static void
arrange (AleaTray *self, AleaHandful *handful)
{
  GtkWidget *widget = GTK_WIDGET (self);

  show_left_out (self, handful->n_left_out);
  if (handful->dice->len > find_capacity (self))
    {
      /* With its strip in place, to know the room that is left. */
      show_left_out (self, 1);
      alea_handful_free (handful);
      handful = take_handful (self, self->item, find_capacity (self));
      show_left_out (self, handful->n_left_out);
    }

  if (self->numerals == NULL)
    self->numerals = alea_numerals_new (
        pango_context_get_font_description (gtk_widget_get_pango_context (widget)));
  add_buttons (self);

  g_clear_pointer (&self->scene, alea_scene_free);
  self->capacity = find_capacity (self);
  self->scene = alea_scene_new (handful, self->color, self->numerals, gtk_widget_get_width (widget),
                                find_floor_height (self), self->seed);
  gtk_widget_queue_draw (widget);
}

static gboolean
is_showing (AleaTray *self)
{
  return gtk_widget_get_mapped (GTK_WIDGET (self)) && gtk_widget_get_width (GTK_WIDGET (self)) > 0;
}

static gboolean
needs_arranging (AleaTray *self)
{
  if (self->item == NULL || self->tick_id != 0 || !is_showing (self))
    return FALSE;
  if (self->scene == NULL)
    return TRUE;
  if (alea_scene_get_handful (self->scene)->n_left_out > 0 && find_capacity (self) > self->capacity)
    return TRUE;
  return !alea_scene_suits (self->scene, gtk_widget_get_width (GTK_WIDGET (self)),
                            find_floor_height (self));
}

static gboolean
rearrange_cb (gpointer data)
{
  AleaTray *self = data;

  self->rearrange_id = 0;
  if (needs_arranging (self))
    {
      arrange (self, take_handful (self, self->item, ALEA_MAX_THROWN_DICE));
      describe (self);
    }
  return G_SOURCE_REMOVE;
}

/* Later, since it may add a widget, which must not happen during layout. */
static void
queue_rearrange (AleaTray *self)
{
  if (self->item != NULL && self->rearrange_id == 0)
    self->rearrange_id = g_idle_add (rearrange_cb, self);
}

static gboolean
stalled_cb (gpointer data)
{
  AleaTray *self = data;

  /* If it has yet to sound, it still should. */
  if (self->start == 0)
    alea_tray_skip (self);
  stop (self);
  return G_SOURCE_REMOVE;
}

static void
watch_for_stall (AleaTray *self)
{
  guint left = (guint)(1000 * alea_scene_get_duration (self->scene));

  g_clear_handle_id (&self->stall_id, g_source_remove);
  self->stall_id =
      g_timeout_add_full (G_PRIORITY_LOW, left + STALL_MILLISECONDS, stalled_cb, self, NULL);
}

static gboolean
tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  AleaTray *self = ALEA_TRAY (widget);
  const AleaThrow *throw = alea_scene_get_throw (self->scene);

  if (self->start == 0)
    {
      self->start = gdk_frame_clock_get_frame_time (clock);
      watch_for_stall (self);
      if (!is_for_players (self))
        alea_speaker_play_throw (self->speaker, alea_scene_get_handful (self->scene), throw);
    }

  self->time = (double)(gdk_frame_clock_get_frame_time (clock) - self->start) / G_USEC_PER_SEC;
  gtk_widget_queue_draw (widget);
  if (self->time >= alea_throw_get_duration (throw))
    settle (self);
  if (self->time < alea_scene_get_duration (self->scene))
    return G_SOURCE_CONTINUE;

  self->tick_id = 0;
  stop (self);
  queue_rearrange (self);
  return G_SOURCE_REMOVE;
}

static void
start_rolling (AleaTray *self)
{
  self->is_rolling = TRUE;
  self->time = 0;
  self->start = 0;
  self->tick_id = gtk_widget_add_tick_callback (GTK_WIDGET (self), tick_cb, NULL, NULL);
  watch_for_stall (self);
  if (!is_for_players (self) && g_settings_get_boolean (self->settings, "hold-results"))
    g_object_set (self->item, "held", TRUE, NULL);
}

static const char *
find_color (AleaTray *self, const AleaRecord *record)
{
  AleaLibrary *library = alea_context_get_library (self->context);
  AleaSheetItem *stored =
      record->sheet_id != NULL ? alea_context_find (self->context, record->sheet_id) : NULL;

  if (stored == NULL)
    stored = alea_library_get_current (library);
  return stored != NULL ? alea_sheet_item_get_sheet (stored)->color : NULL;
}

static void
rolled_cb (AleaTray *self, AleaRollItem *item)
{
  const AleaRecord *record = alea_roll_item_get_record (item);
  g_autoptr (AleaHandful) handful = take_handful (self, item, ALEA_MAX_THROWN_DICE);
  /* Real dice have been thrown already, and have made their own noise. */
  gboolean is_thrown = record->origin != ALEA_ORIGIN_FACES;
  gboolean animates;

  if (handful->dice->len == 0)
    {
      alea_tray_skip (self);
      return;
    }

  stop (self);
  if (!is_for_players (self))
    alea_speaker_stop (self->speaker);
  g_clear_pointer (&self->scene, alea_scene_free);
  g_set_object (&self->item, item);
  g_free (self->color);
  self->color = g_strdup (find_color (self, record));
  self->seed = g_random_int ();

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-enable-animations", &animates,
                NULL);
  animates = animates && is_thrown && is_showing (self);
  if (is_thrown && !animates && !is_for_players (self))
    alea_speaker_play_landing (self->speaker, handful);
  if (is_showing (self))
    arrange (self, g_steal_pointer (&handful));
  if (animates)
    start_rolling (self);
  describe (self);
}

void
alea_tray_show (AleaTray *self, AleaRollItem *item)
{
  stop (self);
  g_clear_pointer (&self->scene, alea_scene_free);
  g_clear_object (&self->item);
  show_left_out (self, 0);
  describe (self);
  if (item != NULL)
    rolled_cb (self, item);
}

static void
alea_tray_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  AleaTray *self = ALEA_TRAY (widget);

  if (self->scene != NULL)
    alea_scene_snapshot (self->scene, snapshot, self->time, gtk_widget_get_width (widget),
                         find_floor_height (self));
  else if (self->item == NULL && !is_for_players (self))
    alea_snapshot_empty_tray (snapshot, gtk_widget_get_width (widget),
                              gtk_widget_get_height (widget));
  GTK_WIDGET_CLASS (alea_tray_parent_class)->snapshot (widget, snapshot);
}

/* The children align themselves within the whole tray. */
static void
alea_tray_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      GtkRequisition least;

      gtk_widget_get_preferred_size (child, &least, NULL);
      gtk_widget_allocate (child, MAX (width, least.width), MAX (height, least.height), -1, NULL);
    }
  queue_rearrange (ALEA_TRAY (widget));
}

static void
alea_tray_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (alea_tray_parent_class)->map (widget);
  queue_rearrange (ALEA_TRAY (widget));
}

static void
alea_tray_unmap (GtkWidget *widget)
{
  AleaTray *self = ALEA_TRAY (widget);

  if (self->is_rolling && !is_for_players (self))
    alea_speaker_stop (self->speaker);
  stop (self);
  GTK_WIDGET_CLASS (alea_tray_parent_class)->unmap (widget);
}

static void
alea_tray_dispose (GObject *object)
{
  AleaTray *self = ALEA_TRAY (object);

  g_clear_pointer (&self->speaker, alea_speaker_free);
  g_clear_handle_id (&self->rearrange_id, g_source_remove);
  g_clear_pointer (&self->buttons, gtk_widget_unparent);
  g_clear_pointer (&self->more_label, gtk_widget_unparent);
  g_clear_pointer (&self->scene, alea_scene_free);
  g_clear_pointer (&self->numerals, alea_numerals_free);
  g_clear_pointer (&self->color, g_free);
  g_clear_object (&self->item);
  g_clear_object (&self->settings);
  G_OBJECT_CLASS (alea_tray_parent_class)->dispose (object);
}

static void
alea_tray_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  AleaTray *self = ALEA_TRAY (object);
  AleaContext *context = g_value_get_object (value);

  self->context = context;
  self->settings = g_object_ref (alea_context_get_settings (context));
  self->speaker = alea_speaker_new (self->settings);
  g_signal_connect_object (alea_context_get_log (context), "rolled", G_CALLBACK (rolled_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
alea_tray_class_init (AleaTrayClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  alea_class_install_context (klass, alea_tray_set_property);
  G_OBJECT_CLASS (klass)->dispose = alea_tray_dispose;
  widget_class->snapshot = alea_tray_snapshot;
  widget_class->size_allocate = alea_tray_size_allocate;
  widget_class->map = alea_tray_map;
  widget_class->unmap = alea_tray_unmap;
  gtk_widget_class_set_css_name (widget_class, "dicetray");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
pressed_cb (AleaTray *self)
{
  alea_tray_skip (self);
}

static void
alea_tray_init (AleaTray *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  g_signal_connect_swapped (click, "pressed", G_CALLBACK (pressed_cb), self);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (add_buttons), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Dice tray"), -1);
}

AleaTray *
alea_tray_new_for_players (AleaContext *context)
{
  AleaTray *self = g_object_new (ALEA_TYPE_TRAY, "can-target", FALSE, NULL);

  self->context = context;
  self->settings = g_object_ref (alea_context_get_settings (context));
  return self;
}
