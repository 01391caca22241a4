#include "app/encounter/alea-combatant-list.h"

#include "app/model/selection.h"
#include "app/widgets/alea-lazy-list.h"
#include "play/encounter/order.h"
#include "json/text.h"

/* Making more would hold a frame up. */
#define ROWS_PER_FRAME 10

struct _AleaCombatantList
{
  AdwBin parent_instance;

  AleaLazyList *rows;
  GMenuModel *menu;
  /* NULL until it is first asked for. */
  GtkWidget *popover;

  AleaContext *context;
  AleaEncounters *encounters;
  guint refreshing;
  guint scrolling;
  /* The last row that has been made on the way to whose turn it is. */
  guint reach;

  /* The ids of whose turn was last scrolled to, and of where a range of targets starts. */
  char *current;
  char *anchor;
};

G_DEFINE_FINAL_TYPE (AleaCombatantList, alea_combatant_list, ADW_TYPE_BIN)

static guint entered_signal;

static guint
count_combatants (AleaCombatantList *self)
{
  const AleaEncounter *encounter = alea_encounters_get_open (self->encounters);

  return encounter ? encounter->combatants->len : 0;
}

static gboolean
find_place (AleaCombatantList *self, const char *id, guint *place)
{
  const AleaEncounter *encounter = alea_encounters_get_open (self->encounters);
  const AleaCombatant *combatant = encounter ? alea_encounter_find (encounter, id) : NULL;

  if (combatant != NULL)
    *place = alea_encounter_get_place (encounter, combatant);
  return combatant != NULL;
}

static AleaCombatantRow *
find_focused_row (AleaCombatantList *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root ? gtk_root_get_focus (root) : NULL;

  return focus ? ALEA_COMBATANT_ROW (gtk_widget_get_ancestor (focus, ALEA_TYPE_COMBATANT_ROW))
               : NULL;
}

static void
focus_place (AleaCombatantList *self, guint place, AleaCombatantColumn column)
{
  AleaCombatantRow *row = ALEA_COMBATANT_ROW (alea_lazy_list_get_row (self->rows, place));

  alea_combatant_row_show (row, place);
  alea_combatant_row_focus (row, column);
}

/* Showing */

/* With the row after it, since who is next matters too. FALSE until both are laid out. */
static gboolean
scroll_to_current (AleaCombatantList *self)
{
  GtkWidget *rows[2];
  graphene_rect_t bounds[2];
  GtkWidget *viewport;
  guint place;

  if (!find_place (self, self->current, &place))
    return TRUE;

  self->reach = MAX (self->reach, MIN (place, self->reach + ROWS_PER_FRAME));
  if ((rows[0] = alea_lazy_list_get_row (self->rows, MIN (place, self->reach))) == NULL)
    return TRUE;
  if (self->reach < place)
    return FALSE;
  if ((rows[1] = alea_lazy_list_get_row (self->rows, place + 1)) == NULL)
    rows[1] = rows[0];

  viewport = gtk_widget_get_ancestor (rows[0], GTK_TYPE_VIEWPORT);
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    if (gtk_widget_get_height (rows[i]) == 0 ||
        !gtk_widget_compute_bounds (rows[i], gtk_widget_get_first_child (viewport), &bounds[i]))
      return FALSE;

  gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)),
                             place > 0 ? (double)bounds[0].origin.y : 0,
                             (double)(bounds[1].origin.y + bounds[1].size.height));
  return TRUE;
}

static gboolean
scroll_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  AleaCombatantList *self = ALEA_COMBATANT_LIST (widget);

  if (gtk_widget_get_mapped (widget) && !scroll_to_current (self))
    return G_SOURCE_CONTINUE;

  self->scrolling = 0;
  return G_SOURCE_REMOVE;
}

static void
follow_turn (AleaCombatantList *self)
{
  const AleaEncounter *encounter = alea_encounters_get_open (self->encounters);
  const char *id = encounter && encounter->current ? encounter->current->id : NULL;

  if (g_strcmp0 (id, self->current) == 0)
    return;

  alea_replace_text (&self->current, id);
  if (!scroll_to_current (self) && self->scrolling == 0)
    self->scrolling = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_cb, NULL, NULL);
}

/* A row shows a place, so the focus has to follow a combatant who moves. */
static void
refresh (AleaCombatantList *self)
{
  AleaCombatantRow *row = find_focused_row (self);
  g_autofree char *focused = row ? g_strdup (alea_combatant_row_get_id (row)) : NULL;
  AleaCombatantColumn column = row ? alea_combatant_row_get_focus (row) : ALEA_COLUMN_TARGET;
  guint place;

  g_clear_handle_id (&self->refreshing, g_source_remove);
  alea_lazy_list_refresh (self->rows, count_combatants (self));
  if (find_place (self, focused, &place) &&
      alea_lazy_list_get_row (self->rows, place) != GTK_WIDGET (find_focused_row (self)))
    focus_place (self, place, column);
  follow_turn (self);
}

static gboolean
refresh_cb (gpointer self)
{
  refresh (self);
  return G_SOURCE_REMOVE;
}

/* Not at once, as a change may come from a row that is losing the focus. */
static void
refresh_soon (AleaCombatantList *self)
{
  if (self->refreshing == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->refreshing = g_idle_add_full (G_PRIORITY_HIGH_IDLE, refresh_cb, self, NULL);
}

void
alea_combatant_list_focus (AleaCombatantList *self, const char *id, AleaCombatantColumn column)
{
  guint place;

  refresh (self);
  if (find_place (self, id, &place))
    focus_place (self, place, column);
}

/* Selecting */

static void
choose (AleaCombatantList *self, const char *id, guint place, GdkModifierType keys)
{
  gboolean adds = (keys & GDK_CONTROL_MASK) != 0;
  gboolean is_undone = alea_selection_has (self->context, place) &&
                       (adds || alea_context_get_targets (self->context)->len == 1);
  guint anchor;

  if ((keys & GDK_SHIFT_MASK) != 0 && find_place (self, self->anchor, &anchor))
    alea_selection_set_range (self->context, anchor, place, TRUE, adds);
  else
    {
      alea_replace_text (&self->anchor, id);
      alea_selection_set_range (self->context, place, place, !is_undone, adds);
    }
}

static void
select_unless_selected (AleaCombatantList *self, guint place)
{
  if (!alea_selection_has (self->context, place))
    alea_selection_set_range (self->context, place, place, TRUE, FALSE);
}

static void
show_menu (AleaCombatantList *self, GtkWidget *row, guint place, double x, double y)
{
  graphene_point_t point;

  if (!gtk_widget_compute_point (row, GTK_WIDGET (self), &GRAPHENE_POINT_INIT ((float)x, (float)y),
                                 &point))
    return;

  if (self->popover == NULL)
    {
      self->popover = gtk_popover_menu_new_from_model (self->menu);
      gtk_popover_set_has_arrow (GTK_POPOVER (self->popover), FALSE);
      gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
    }
  select_unless_selected (self, place);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->popover),
                               &(GdkRectangle){ (int)point.x, (int)point.y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->popover));
}

static void
show_buttons (AleaCombatantList *self, guint place)
{
  alea_selection_set_range (self->context, place, place, TRUE, FALSE);
  alea_selection_make_attackers (self->context);
}

static gboolean
is_on_control (GtkWidget *row, double x, double y)
{
  GtkWidget *picked = gtk_widget_pick (row, x, y, GTK_PICK_DEFAULT);

  return picked != NULL && (gtk_widget_get_ancestor (picked, GTK_TYPE_ENTRY) != NULL ||
                            gtk_widget_get_ancestor (picked, GTK_TYPE_CHECK_BUTTON) != NULL);
}

static void
clicked_cb (AleaCombatantList *self, int n_clicks, double x, double y, GtkEventController *click)
{
  GtkWidget *row = gtk_event_controller_get_widget (click);
  const char *id = alea_combatant_row_get_id (ALEA_COMBATANT_ROW (row));
  GdkModifierType keys =
      gtk_event_controller_get_current_event_state (click) & (GDK_SHIFT_MASK | GDK_CONTROL_MASK);
  guint place;

  if (is_on_control (row, x, y) || !find_place (self, id, &place))
    return;

  alea_combatant_row_focus (ALEA_COMBATANT_ROW (row), ALEA_COLUMN_TARGET);
  if (gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (click)) == GDK_BUTTON_SECONDARY)
    show_menu (self, row, place, x, y);
  else if (n_clicks == 2 && keys == 0)
    show_buttons (self, place);
  else
    choose (self, id, place, keys);
}

/* Moving */

static void
move (AleaCombatantList *self, guint from, guint to)
{
  g_autoptr (AleaEncounterChange) change = alea_encounters_begin (self->encounters);

  alea_encounter_move (change, alea_encounter_get (change->encounter, from), to);
  alea_encounters_commit (self->encounters, change, NULL);
}

static GdkContentProvider *
prepare_drag_cb (GtkDragSource *source, double x, double y, gpointer data)
{
  GtkWidget *row = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (source));
  g_autoptr (GdkPaintable) picture = gtk_widget_paintable_new (row);

  if (is_on_control (row, x, y))
    return NULL;

  gtk_drag_source_set_icon (source, picture, (int)x, (int)y);
  return gdk_content_provider_new_typed (ALEA_TYPE_COMBATANT_ROW, row);
}

static gboolean
drop_cb (AleaCombatantList *self, const GValue *value, double x, double y,
         GtkEventController *target)
{
  AleaCombatantRow *row = ALEA_COMBATANT_ROW (gtk_event_controller_get_widget (target));
  guint from;
  guint to;

  if (!find_place (self, alea_combatant_row_get_id (g_value_get_object (value)), &from) ||
      !find_place (self, alea_combatant_row_get_id (row), &to) || from == to)
    return FALSE;

  move (self, from, to);
  return TRUE;
}

/* Keys */

static void
go_to_neighbor (AleaCombatantList *self, AleaCombatantRow *row, guint place, guint neighbor,
                GdkModifierType keys)
{
  AleaCombatantColumn column = alea_combatant_row_get_focus (row);

  if (keys == GDK_ALT_MASK)
    {
      move (self, place, neighbor);
      refresh (self);
      return;
    }
  if (keys == GDK_SHIFT_MASK)
    alea_selection_set_range (self->context, place, neighbor, TRUE, TRUE);
  focus_place (self, neighbor, column);
}

/* These would mean something else in a field. */
static gboolean
use_row_key (AleaCombatantList *self, GtkWidget *row, guint place, guint key, GdkModifierType keys)
{
  if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && keys == 0)
    show_buttons (self, place);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && keys == GDK_SHIFT_MASK))
    show_menu (self, row, place, gtk_widget_get_width (row) / 2.0, gtk_widget_get_height (row));
  else if (key == GDK_KEY_a && keys == GDK_CONTROL_MASK)
    alea_selection_set_range (self->context, 0, count_combatants (self), TRUE, FALSE);
  else if (key == GDK_KEY_Delete)
    {
      select_unless_selected (self, place);
      gtk_widget_activate_action (row, "encounter.remove", NULL);
    }
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
key_pressed_cb (AleaCombatantList *self, guint key, guint keycode, GdkModifierType modifiers)
{
  GdkModifierType keys = modifiers & gtk_accelerator_get_default_mod_mask ();
  AleaCombatantRow *row = find_focused_row (self);
  guint place;

  if (row == NULL || !find_place (self, alea_combatant_row_get_id (row), &place))
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_Up && place > 0)
    go_to_neighbor (self, row, place, place - 1, keys);
  else if (key == GDK_KEY_Down && place + 1 < count_combatants (self))
    go_to_neighbor (self, row, place, place + 1, keys);
  else if (key == GDK_KEY_Escape && alea_context_get_targets (self->context)->len > 0)
    alea_context_set_targets (self->context, NULL);
  else
    return alea_combatant_row_get_focus (row) == ALEA_COLUMN_TARGET &&
           use_row_key (self, GTK_WIDGET (row), place, key, keys);
  return GDK_EVENT_STOP;
}

/* Rows */

static void
entered_cb (AleaCombatantList *self, const char *id)
{
  g_signal_emit (self, entered_signal, 0, id);
}

static GtkWidget *
new_row (gpointer data)
{
  AleaCombatantList *self = data;
  GtkWidget *row = alea_combatant_row_new (self->context);
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL);
  GtkEventController *source =
      g_object_new (GTK_TYPE_DRAG_SOURCE, "actions", GDK_ACTION_MOVE, NULL);
  GtkDropTarget *target = gtk_drop_target_new (ALEA_TYPE_COMBATANT_ROW, GDK_ACTION_MOVE);

  g_signal_connect_swapped (row, "initiative-entered", G_CALLBACK (entered_cb), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (clicked_cb), self);
  g_signal_connect (source, "prepare", G_CALLBACK (prepare_drag_cb), NULL);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (row, click);
  gtk_widget_add_controller (row, source);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (target));
  return row;
}

/* The list may catch up on a row before it has heard that someone left. */
static void
fill_row (GtkWidget *row, guint place, gpointer self)
{
  if (place < count_combatants (self))
    alea_combatant_row_show (ALEA_COMBATANT_ROW (row), place);
}

static void
alea_combatant_list_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (alea_combatant_list_parent_class)->map (widget);
  g_clear_pointer (&ALEA_COMBATANT_LIST (widget)->current, g_free);
  refresh_soon (ALEA_COMBATANT_LIST (widget));
}

static void
alea_combatant_list_dispose (GObject *object)
{
  AleaCombatantList *self = ALEA_COMBATANT_LIST (object);

  g_clear_handle_id (&self->refreshing, g_source_remove);
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  g_clear_object (&self->menu);
  g_clear_pointer (&self->current, g_free);
  g_clear_pointer (&self->anchor, g_free);

  G_OBJECT_CLASS (alea_combatant_list_parent_class)->dispose (object);
}

static void
alea_combatant_list_class_init (AleaCombatantListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = alea_combatant_list_dispose;
  GTK_WIDGET_CLASS (klass)->map = alea_combatant_list_map;
  entered_signal = g_signal_new ("initiative-entered", ALEA_TYPE_COMBATANT_LIST, G_SIGNAL_RUN_LAST,
                                 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
alea_combatant_list_init (AleaCombatantList *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->rows = g_object_new (ALEA_TYPE_LAZY_LIST, NULL);
  alea_lazy_list_set_factory (self->rows, new_row, fill_row, self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->rows));

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

static void
watch (AleaCombatantList *self, gpointer object, const char *signal)
{
  g_signal_connect_object (object, signal, G_CALLBACK (refresh_soon), self, G_CONNECT_SWAPPED);
}

GtkWidget *
alea_combatant_list_new (AleaContext *context, GMenuModel *menu)
{
  AleaCombatantList *self = g_object_new (ALEA_TYPE_COMBATANT_LIST, NULL);

  self->context = context;
  self->encounters = alea_context_get_encounters (context);
  self->menu = g_object_ref (menu);
  watch (self, self->encounters, "notify::encounter");
  watch (self, context, "notify::targets");
  watch (self, context, "notify::attackers");
  watch (self, alea_context_get_library (context), "notify::current");
  return GTK_WIDGET (self);
}
