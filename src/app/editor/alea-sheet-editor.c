#include "app/editor/alea-sheet-editor.h"

#include <glib/gi18n.h>

#include "app/editor/alea-part-row.h"
#include "app/editor/builder-form.h"
#include "app/editor/check-fields.h"
#include "app/editor/part-form.h"
#include "app/widgets/alea-lazy-list.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "sheet/templates.h"

struct _AleaSheetEditor
{
  AdwBin parent_instance;

  GtkLabel *hint;
  AleaLazyList *rows;
  GtkGrid *add_buttons;
  int n_buttons;
  int n_columns;

  AleaContext *context;
  GSimpleActionGroup *actions;
  AleaPart part;
  /* The game whose builders the buttons offer; NULL if they offer none. */
  const AleaGame *offered;
};

G_DEFINE_FINAL_TYPE (AleaSheetEditor, alea_sheet_editor, ADW_TYPE_BIN)

/* What can be added */

static gpointer
new_attack (const AleaSheet *sheet)
{
  return alea_template_suggest_attack (sheet);
}

static gpointer
new_roll (const AleaSheet *sheet)
{
  const AleaGameCheck *check = alea_game_get_first_thrower (sheet->game);
  AleaAction *action = alea_action_new (C_ ("noun", "Roll"), ALEA_KIND_CHECK, NULL);

  action->game_check = check ? g_strdup (check->id) : NULL;
  return action;
}

static gpointer
new_table (const AleaSheet *sheet)
{
  AleaAction *table = alea_action_new (_ ("Table"), ALEA_KIND_OTHER, NULL);

  g_ptr_array_add (table->table, alea_table_row_new (""));
  return table;
}

static gpointer
new_value (const AleaSheet *sheet)
{
  /* Translators: the first name of a new value, used in formulas as @value. */
  return alea_named_value_new (C_ ("name", "value"), "0");
}

static gpointer
new_toggle (const AleaSheet *sheet)
{
  AleaOption *toggle = alea_option_new (_ ("Effect"), NULL);

  toggle->applies_to = 1U << ALEA_KIND_ATTACK;
  return toggle;
}

static gpointer
new_counter (const AleaSheet *sheet)
{
  return alea_counter_new (_ ("Counter"), "3", ALEA_REST_LONG);
}

static const struct
{
  AleaPart part;
  const char *title;
  gpointer (*make) (const AleaSheet *sheet);
} additions[] = {
  { ALEA_PART_ACTION, N_ ("Add Attack"), new_attack },
  { ALEA_PART_ACTION, N_ ("Add Roll"), new_roll },
  { ALEA_PART_ACTION, N_ ("Add Table"), new_table },
  { ALEA_PART_VALUE, N_ ("Add Value"), new_value },
  { ALEA_PART_TOGGLE, N_ ("Add Effect"), new_toggle },
  { ALEA_PART_COUNTER, N_ ("Add Counter"), new_counter },
};

static void
add_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaSheetEditor *self = data;
  guint index = g_variant_get_uint32 (parameter);

  if (alea_context_get_sheet (self->context) != NULL)
    alea_present_new_part_form (data, self->context, additions[index].part,
                                additions[index].make (alea_context_get_sheet (self->context)));
}

static void
build_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaSheetEditor *self = data;
  const AleaSheet *sheet = alea_context_get_sheet (self->context);
  g_autoptr (GPtrArray) builders = sheet ? alea_sheet_list_builders (sheet, NULL) : NULL;
  guint index = g_variant_get_uint32 (parameter);

  if (builders != NULL && index < builders->len)
    alea_present_builder_form (data, self->context, g_ptr_array_steal_index (builders, index));
}

static void
add_button (AleaSheetEditor *self, const char *title, const char *action, guint index)
{
  GtkWidget *button = alea_short_button_new (GTK_TYPE_BUTTON, title, G_MAXINT, "compact");

  g_object_set (gtk_button_get_child (GTK_BUTTON (button)), "ellipsize", PANGO_ELLIPSIZE_NONE,
                "single-line-mode", FALSE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                "justify", GTK_JUSTIFY_CENTER, NULL);
  gtk_widget_set_hexpand (button, TRUE);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_grid_attach (self->add_buttons, button, self->n_buttons % self->n_columns,
                   self->n_buttons / self->n_columns, 1, 1);
  self->n_buttons++;
}

/* A creature's numbers come ready from a book, so it needs no pickers. */
static const AleaGame *
find_builders (AleaSheetEditor *self)
{
  const AleaSheet *sheet = alea_context_get_sheet (self->context);

  return self->part == ALEA_PART_ACTION && sheet != NULL && !sheet->is_creature &&
                 sheet->game->builders != NULL
             ? sheet->game
             : NULL;
}

/* A game's builders take the place of the plain attack. */
static void
offer_additions (AleaSheetEditor *self)
{
  g_autoptr (GPtrArray) builders = NULL;
  guint n_builders;

  self->offered = find_builders (self);
  builders = self->offered ? alea_sheet_list_builders (alea_context_get_sheet (self->context), NULL)
                           : NULL;
  n_builders = builders ? builders->len : 0;
  self->n_buttons = 0;
  self->n_columns = n_builders > 1 ? 2 : 3;

  for (GtkWidget *button;
       (button = gtk_widget_get_first_child (GTK_WIDGET (self->add_buttons))) != NULL;)
    gtk_grid_remove (self->add_buttons, button);
  for (guint i = 0; i < n_builders; i++)
    add_button (self, ((const AleaBuilder *)builders->pdata[i])->label, "editor.build", i);
  for (guint i = 0; i < G_N_ELEMENTS (additions); i++)
    if (additions[i].part == self->part && (n_builders == 0 || additions[i].make != new_attack))
      add_button (self, _ (additions[i].title), "editor.add", i);
}

/* The list */

static GtkWidget *
new_row (gpointer self)
{
  return alea_part_row_new (ALEA_SHEET_EDITOR (self)->context);
}

static void
fill_row (GtkWidget *row, guint index, gpointer self)
{
  alea_part_row_show (ALEA_PART_ROW (row), ALEA_SHEET_EDITOR (self)->part, index);
}

static void
refresh (AleaSheetEditor *self)
{
  static const char *const hints[ALEA_N_PARTS] = {
    N_ ("A button rolls an attack and its damage, a check, or a random table."),
    N_ ("A value is a number or a formula that buttons use by its name, such as @str."),
    N_ ("An effect, such as a spell or a condition, changes rolls while it is on. It can also be added to a roll afterward, from its card."),
    N_ ("A counter keeps hit points, slots or mana. Buttons can spend it, and a rest refills it."),
  };
  AleaSheetItem *stored = alea_context_get_item (self->context);
  gboolean is_seen = stored != NULL && gtk_widget_get_mapped (GTK_WIDGET (self));
  guint n_rows =
      is_seen ? alea_sheet_get_list (alea_sheet_item_get_sheet (stored), self->part)->len : 0;

  if (is_seen && self->offered != find_builders (self))
    offer_additions (self);
  alea_lazy_list_refresh (self->rows, n_rows);
  alea_label_show_text (self->hint, n_rows == 0 ? _ (hints[self->part]) : NULL);
}

static void
part_changed_cb (GSimpleAction *action, GVariant *state, gpointer data)
{
  AleaSheetEditor *self = data;

  g_simple_action_set_state (action, state);
  alea_lazy_list_clear (self->rows);
  self->part = g_variant_get_uint32 (state);
  offer_additions (self);
  refresh (self);
}

static void
focus_row (AleaSheetEditor *self, guint index)
{
  GtkWidget *row = alea_lazy_list_get_row (self->rows, index);

  if (row != NULL)
    alea_part_row_focus (ALEA_PART_ROW (row));
  else if (index > 0)
    gtk_widget_child_focus (GTK_WIDGET (self->add_buttons), GTK_DIR_TAB_FORWARD);
}

static void
focus_action (GSimpleAction *action, GVariant *index, gpointer self)
{
  focus_row (self, g_variant_get_uint32 (index));
}

static void
move_action (GSimpleAction *action, GVariant *indices, gpointer data)
{
  AleaSheetEditor *self = data;
  guint length = alea_sheet_get_list (alea_context_get_sheet (self->context), self->part)->len;
  guint from;
  guint to;

  g_variant_get (indices, "(uu)", &from, &to);
  if (from >= length || to >= length || from == to)
    return;

  if (g_str_equal (g_action_get_name (G_ACTION (action)), "nudge"))
    to = alea_sheet_nudge (alea_sheet_item_begin_edit (alea_context_get_item (self->context), NULL),
                           self->part, from, to);
  else
    alea_sheet_move (alea_sheet_item_begin_edit (alea_context_get_item (self->context), NULL),
                     self->part, from, to);
  alea_sheet_item_end_change (alea_context_get_item (self->context));
  focus_row (self, to);
}

static void
turn_to (AleaSheetEditor *self, AleaPart part)
{
  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "part",
                                      g_variant_new_uint32 (part));
}

void
alea_sheet_editor_show_value (AleaSheetEditor *self, guint index)
{
  gboolean has_values = alea_context_get_sheet (self->context)->values->len > 0;

  turn_to (self, has_values ? ALEA_PART_VALUE : ALEA_PART_ACTION);
  focus_row (self, index);
}

/* What is typed here and misses its field was not meant as a roll. */
static gboolean
stray_key_cb (GtkEventControllerKey *controller, guint key, guint code, GdkModifierType modifiers)
{
  return g_unichar_isgraph (gdk_keyval_to_unicode (key)) &&
         (modifiers & gtk_accelerator_get_default_mod_mask () & ~(guint)GDK_SHIFT_MASK) == 0;
}

static void
alea_sheet_editor_finalize (GObject *object)
{
  g_object_unref (ALEA_SHEET_EDITOR (object)->actions);
  G_OBJECT_CLASS (alea_sheet_editor_parent_class)->finalize (object);
}

static void
alea_sheet_editor_class_init (AleaSheetEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_sheet_editor_finalize;
  g_type_ensure (ALEA_TYPE_LAZY_LIST);
  alea_widget_class_set_template (widget_class, "editor/alea-sheet-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaSheetEditor, hint);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetEditor, rows);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetEditor, add_buttons);
  gtk_widget_class_bind_template_callback (widget_class, stray_key_cb);
}

static void
alea_sheet_editor_init (AleaSheetEditor *self)
{
  static const GActionEntry entries[] = {
    { "part", NULL, "u", "uint32 0", part_changed_cb },
    { "add", add_action, "u" },
    { "build", build_action, "u" },
    { "focus", focus_action, "u" },
    { "move", move_action, "(uu)" },
    { "nudge", move_action, "(uu)" },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "editor", G_ACTION_GROUP (self->actions));
}

GtkWidget *
alea_sheet_editor_new (AleaContext *context)
{
  AleaSheetEditor *self = g_object_new (ALEA_TYPE_SHEET_EDITOR, NULL);

  self->context = context;
  alea_lazy_list_set_factory (self->rows, new_row, fill_row, self);
  turn_to (self, ALEA_PART_ACTION);
  g_signal_connect_object (alea_context_get_library (context), "notify::current",
                           G_CALLBACK (alea_lazy_list_clear), self->rows, G_CONNECT_SWAPPED);
  g_signal_connect_object (alea_context_get_library (context), "notify::scope",
                           G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (refresh), NULL);
  return GTK_WIDGET (self);
}
