#include "app/sheets/alea-sheet-pane.h"

#include <glib/gi18n.h>

#include "app/editor/alea-sheet-editor.h"
#include "app/editor/sheet-form.h"
#include "app/model/feeds.h"
#include "app/playing/playing.h"
#include "app/sheets/alea-action-finder.h"
#include "app/sheets/alea-new-sheet-dialog.h"
#include "app/sheets/alea-rest-dialog.h"
#include "app/sheets/alea-sheet-popover.h"
#include "app/sheets/alea-sheet-view.h"
#include "app/sheets/library-commands.h"
#include "app/sheets/value-tiles.h"
#include "app/widgets/labels.h"
#include "app/widgets/toasts.h"
#include "app/widgets/widget.h"
#include "play/rests.h"
#include "sheet/layout.h"
#include "sheet/sheet-json.h"
#include "sheet/templates.h"

/* A longer name gets the room of the button for a new sheet, which its menu has too. */
#define MAX_SHORT_NAME_LENGTH 14

struct _AleaSheetPane
{
  AdwBin parent_instance;

  GtkLabel *title;
  GtkWidget *new_button;
  GtkWidget *find_button;
  GtkWidget *close_button;
  GtkToggleButton *edit_button;
  GtkWidget *undo_button;
  GtkWidget *redo_button;
  GtkStack *stack;
  AdwBin *empty_page;
  AdwBin *view_page;
  AdwBin *editor_page;

  AleaContext *context;
  AleaLibrary *library;
  GSimpleActionGroup *actions;
  /* No page is shown before the first frame, which a long sheet would delay. */
  gboolean has_had_frame;
  gboolean is_compact;
};

G_DEFINE_FINAL_TYPE (AleaSheetPane, alea_sheet_pane, ADW_TYPE_BIN)

static guint rolled_signal;

static GSimpleAction *
find_action (AleaSheetPane *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name));
}

/* Each page is filled at its first use, which keeps the start quick. */
static GtkWidget *
fill_page (AleaSheetPane *self, AdwBin *page)
{
  g_autoptr (GtkBuilder) builder = NULL;

  if (adw_bin_get_child (page) != NULL)
    return GTK_WIDGET (page);

  if (page == self->editor_page)
    adw_bin_set_child (page, alea_sheet_editor_new (self->context));
  else if (page == self->view_page)
    {
      adw_bin_set_child (page, alea_sheet_view_new (self->context));
      alea_sheet_pane_set_compact (self, self->is_compact);
    }
  else
    {
      builder = gtk_builder_new_from_resource (ALEA_RESOURCE ("sheets/no-sheets-page.ui"));
      adw_bin_set_child (page, GTK_WIDGET (gtk_builder_get_object (builder, "page")));
    }
  return GTK_WIDGET (page);
}

static void
show_page (AleaSheetPane *self)
{
  gboolean has_sheet = alea_context_get_sheet (self->context) != NULL;
  gboolean is_editing = has_sheet && gtk_toggle_button_get_active (self->edit_button);

  if (!self->has_had_frame || !alea_library_is_loaded (self->library))
    return;

  gtk_stack_set_visible_child (self->stack, fill_page (self, is_editing  ? self->editor_page
                                                             : has_sheet ? self->view_page
                                                                         : self->empty_page));
  gtk_widget_set_visible (GTK_WIDGET (self->edit_button), has_sheet);
  gtk_widget_set_visible (self->find_button, has_sheet && !is_editing);
  gtk_widget_set_visible (self->undo_button,
                          is_editing || alea_context_peek (self->context, FALSE) != 0);
  gtk_widget_set_visible (self->redo_button, is_editing);
}

static void
edit_toggled_cb (AleaSheetPane *self)
{
  show_page (self);
  if (gtk_toggle_button_get_active (self->edit_button))
    gtk_widget_child_focus (GTK_WIDGET (self->editor_page), GTK_DIR_TAB_FORWARD);
}

static gboolean
is_possible (AleaSheetPane *self, const char *name)
{
  const AleaSheet *sheet = alea_context_get_sheet (self->context);

  if (g_str_equal (name, "undo") || g_str_equal (name, "redo"))
    return alea_context_peek (self->context, g_str_equal (name, "redo")) != 0;
  if (sheet == NULL)
    return g_str_equal (name, "new") || g_str_equal (name, "example");
  if (g_str_equal (name, "delete"))
    return !alea_library_is_lent (self->library, alea_context_get_item (self->context));
  if (g_str_has_suffix (name, "-rest"))
    return alea_sheet_can_rest (sheet, g_str_equal (name, "short-rest") ? ALEA_REST_SHORT
                                                                        : ALEA_REST_LONG);
  return TRUE;
}

static void
library_changed_cb (AleaSheetPane *self)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self->actions));
  const AleaSheet *sheet = alea_context_get_sheet (self->context);

  for (GStrv name = names; *name != NULL; name++)
    g_simple_action_set_enabled (find_action (self, *name), is_possible (self, *name));

  gtk_label_set_text (self->title, sheet ? sheet->name : _ ("Sheets"));
  alea_widget_set_tip (self->title, sheet ? sheet->name : NULL);
  gtk_widget_set_visible (self->new_button, sheet == NULL || g_utf8_strlen (sheet->name, -1) <=
                                                                 MAX_SHORT_NAME_LENGTH);
  if (sheet == NULL)
    gtk_toggle_button_set_active (self->edit_button, FALSE);
  show_page (self);
}

/* Whoever's turn it is needs their buttons. */
static void
current_changed_cb (AleaSheetPane *self)
{
  if (alea_context_get_in_encounter (self->context))
    gtk_toggle_button_set_active (self->edit_button, FALSE);
}

static void
menu_shown_cb (GtkMenuButton *button, gpointer self)
{
  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (button, alea_sheet_popover_new (ALEA_SHEET_PANE (self)->library));
}

/* Playing */

static void
play (AleaSheetPane *self, guint index, int variant, int advantage)
{
  AleaSheetItem *stored = alea_library_get_current (self->library);
  const AleaAction *action = index < alea_sheet_item_get_sheet (stored)->actions->len
                                 ? alea_sheet_item_get_sheet (stored)->actions->pdata[index]
                                 : NULL;

  if (action != NULL && variant < (int)action->variants->len &&
      alea_play_action (self->context, GTK_WIDGET (self), stored, action,
                        variant >= 0 ? alea_name_of (action->variants->pdata[variant]) : NULL,
                        advantage))
    g_signal_emit (self, rolled_signal, 0);
}

static void
roll_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  guint index;
  int variant;

  g_variant_get (parameter, "(ui)", &index, &variant);
  play (self, index, variant, alea_read_advantage_keys (self));
}

static void
roll_nth_action (GSimpleAction *action, GVariant *place, gpointer data)
{
  AleaSheetPane *self = data;
  g_autoptr (GArray) lines = alea_sheet_lay_out (alea_context_get_sheet (self->context),
                                                 alea_library_get_scope (self->library));

  play (self, alea_sheet_find_nth_button (lines, g_variant_get_uint32 (place)), -1, 0);
}

static void
edit_value (AleaSheetPane *self, guint index)
{
  gtk_toggle_button_set_active (self->edit_button, TRUE);
  fill_page (self, self->editor_page);
  alea_sheet_editor_show_value (ALEA_SHEET_EDITOR (adw_bin_get_child (self->editor_page)), index);
}

static void
use_value_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaSheetPane *self = data;
  const AleaSheet *sheet = alea_context_get_sheet (self->context);
  guint value = g_variant_get_uint32 (parameter);
  guint index;

  if (value < sheet->values->len &&
      g_ptr_array_find (sheet->actions,
                        alea_find_action_of_value (sheet, sheet->values->pdata[value]), &index))
    play (self, index, -1, alea_read_advantage_keys (data));
  else
    edit_value (self, value);
}

/* Moves the switch one step that way, or from the last back to normal. */
static void
advantage_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaSheetPane *self = data;
  int step = g_variant_get_int32 (parameter);
  int next = MAX (alea_context_get_advantage (self->context) * step, 0) + 1;
  AleaAdvantageRange range =
      alea_sheet_get_advantage_range (alea_context_get_sheet (self->context));

  g_object_set (self->context, "advantage",
                next > (step > 0 ? range.max : -range.min) ? 0 : next * step, NULL);
}

static gboolean
is_named (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

static void
rest_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  alea_rest (self, ALEA_SHEET_PANE (self)->context,
             is_named (action, "short-rest") ? ALEA_REST_SHORT : ALEA_REST_LONG);
}

static void
step_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaSheetPane *self = data;
  gboolean is_redo = is_named (action, "redo");
  g_autofree char *title = alea_context_step (self->context, is_redo);

  /* One Ctrl+Z too many in the entry comes here, and must not change a counter unnoticed. */
  if (title != NULL)
    alea_show_toast (data, is_redo ? _ ("Redid: %s") : _ ("Undid: %s"), title);
  else if (!gtk_toggle_button_get_active (self->edit_button))
    alea_show_toast (data, is_redo ? _ ("Redid a change to the sheet")
                                   : _ ("Undid a change to the sheet"));
}

static void
find_button_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  alea_action_finder_present (self, ALEA_SHEET_PANE (self)->context);
}

/* The sheets */

static void
cycle_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  alea_cycle_sheets (ALEA_SHEET_PANE (self)->context, is_named (action, "next"));
}

static void
new_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  alea_new_sheet_dialog_present (self, ALEA_SHEET_PANE (self)->library);
}

static void
reveal (AleaSheetPane *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_activate_action (GTK_WIDGET (self), "layout.toggle-sidebar", NULL);
}

static void
edit_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaSheetPane *self = data;

  reveal (self);
  gtk_toggle_button_set_active (self->edit_button,
                                !gtk_toggle_button_get_active (self->edit_button));
}

static void
edit_values_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  reveal (self);
  edit_value (self, 0);
}

static void
start_playing_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  reveal (self);
  gtk_toggle_button_set_active (ALEA_SHEET_PANE (self)->edit_button, FALSE);
  alea_show_action_toast (self, _ ("Ready to roll"), _ ("Edit _Values"), "sheet.edit-values");
}

static void
properties_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  alea_present_sheet_form (self, ALEA_SHEET_PANE (self)->context);
}

static void
add_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaSheetPane *self = data;

  alea_library_add (self->library, is_named (action, "example")
                                       ? alea_template_new_example ()
                                       : alea_sheet_copy (alea_context_get_sheet (self->context)));
}

static void
export_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  alea_export_sheet (ALEA_SHEET_PANE (self)->context, self);
}

static void
delete_action (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  alea_delete_sheet (ALEA_SHEET_PANE (self)->context, self);
}

static void
first_frame_cb (AleaSheetPane *self, GdkFrameClock *clock)
{
  g_signal_handlers_disconnect_by_data (clock, self);
  self->has_had_frame = TRUE;
  show_page (self);
}

static void
window_realized_cb (AleaSheetPane *self, GtkWidget *window)
{
  g_signal_connect_object (gtk_widget_get_frame_clock (window), "after-paint",
                           G_CALLBACK (first_frame_cb), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

void
alea_sheet_pane_set_overlaid (AleaSheetPane *self, gboolean is_overlaid)
{
  gtk_widget_set_visible (self->close_button, is_overlaid);
}

void
alea_sheet_pane_set_compact (AleaSheetPane *self, gboolean is_compact)
{
  self->is_compact = is_compact;
  if (adw_bin_get_child (self->view_page) != NULL)
    alea_sheet_view_set_compact (ALEA_SHEET_VIEW (adw_bin_get_child (self->view_page)), is_compact);
}

static void
alea_sheet_pane_finalize (GObject *object)
{
  g_object_unref (ALEA_SHEET_PANE (object)->actions);
  G_OBJECT_CLASS (alea_sheet_pane_parent_class)->finalize (object);
}

static void
alea_sheet_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  AleaSheetPane *self = ALEA_SHEET_PANE (object);
  AleaContext *context = g_value_get_object (value);
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)));

  self->context = context;
  self->library = alea_context_get_library (context);
  gtk_widget_insert_action_group (window, "sheet", G_ACTION_GROUP (self->actions));
  g_signal_connect_object (window, "realize", G_CALLBACK (window_realized_cb), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (self->library, "notify::sheet", G_CALLBACK (library_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->library, "notify::current", G_CALLBACK (current_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->library, "notify::loaded", G_CALLBACK (library_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "stepped", G_CALLBACK (library_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "notify::in-encounter", G_CALLBACK (library_changed_cb), self,
                           G_CONNECT_SWAPPED);
  if (alea_library_is_loaded (self->library))
    library_changed_cb (self);
}

static void
alea_sheet_pane_class_init (AleaSheetPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  alea_class_install_context (klass, alea_sheet_pane_set_property);
  G_OBJECT_CLASS (klass)->finalize = alea_sheet_pane_finalize;
  rolled_signal = g_signal_new ("rolled", ALEA_TYPE_SHEET_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);

  alea_widget_class_set_template (widget_class, "sheets/alea-sheet-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, title);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, new_button);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, find_button);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, close_button);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, edit_button);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, undo_button);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, redo_button);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, stack);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, empty_page);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, view_page);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, editor_page);
  gtk_widget_class_bind_template_callback (widget_class, edit_toggled_cb);
}

static void
alea_sheet_pane_init (AleaSheetPane *self)
{
  static const GActionEntry entries[] = {
    { "roll", roll_action, "(ui)" },
    { "roll-nth", roll_nth_action, "u" },
    { "use-value", use_value_action, "u" },
    { "advantage", advantage_action, "i" },
    { "short-rest", rest_action },
    { "long-rest", rest_action },
    { "undo", step_action },
    { "redo", step_action },
    { "find", find_button_action },
    { "next", cycle_action },
    { "previous", cycle_action },
    { "new", new_action },
    { "edit", edit_action },
    { "edit-values", edit_values_action },
    { "start-playing", start_playing_action },
    { "properties", properties_action },
    { "example", add_action },
    { "duplicate", add_action },
    { "export", export_action },
    { "delete", delete_action },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  alea_widget_set_tip (self->new_button, _ ("New Sheet"));
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  /* Until the sheets are loaded. */
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    g_simple_action_set_enabled (find_action (self, entries[i].name), FALSE);
  gtk_menu_button_set_create_popup_func (
      GTK_MENU_BUTTON (gtk_widget_get_ancestor (GTK_WIDGET (self->title), GTK_TYPE_MENU_BUTTON)),
      menu_shown_cb, self, NULL);
}
