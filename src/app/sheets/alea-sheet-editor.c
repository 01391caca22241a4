#include "app/sheets/alea-sheet-editor.h"

#include <glib/gi18n.h>

#include "app/helpers.h"
#include "app/sheets/action-widgets.h"
#include "app/sheets/alea-action-dialog.h"
#include "app/sheets/alea-value-row.h"

#define TYPING_PAUSE_MS 250

struct _AleaSheetEditor
{
  AdwBin parent_instance;

  GtkListBox *actions;
  GtkListBox *values;
  GtkWidget *add_action_button;
  GtkWidget *add_value_button;

  AleaLibrary *library;
  gboolean is_typing;
  guint pause_source;
};

G_DEFINE_FINAL_TYPE (AleaSheetEditor, alea_sheet_editor, ADW_TYPE_BIN)

/* NULL while the editor is hidden, when its rows may be out of date. */
static AleaSheet *
get_sheet (AleaSheetEditor *self)
{
  const AleaStoredSheet *stored = alea_library_get_current (self->library);

  return stored && gtk_widget_get_mapped (GTK_WIDGET (self)) ? stored->sheet : NULL;
}

static void
save (AleaSheetEditor *self)
{
  alea_library_save (self->library, alea_library_get_current (self->library));
}

/* A button or a value that was taken off a sheet. */
typedef struct
{
  AleaLibrary *library;
  char *sheet_id;
  guint index;
  AleaAction *action;
  AleaNamedValue *value;
} Removal;

static void
undo_removal (gpointer data)
{
  Removal *removal = data;
  AleaStoredSheet *stored = alea_library_find (removal->library, removal->sheet_id);
  GPtrArray *items;

  if (stored == NULL || (removal->action == NULL && removal->value == NULL))
    return;

  items = removal->action ? stored->sheet->actions : stored->sheet->values;
  g_ptr_array_insert (items, (int)MIN (removal->index, items->len),
                      removal->action ? (gpointer)removal->action : (gpointer)removal->value);
  removal->action = NULL;
  removal->value = NULL;
  alea_library_save (removal->library, stored);
}

static void
removal_free (gpointer data)
{
  Removal *removal = data;

  g_clear_pointer (&removal->action, alea_action_free);
  g_clear_pointer (&removal->value, alea_named_value_free);
  g_free (removal->sheet_id);
  g_free (removal);
}

static void
offer_undo (AleaSheetEditor *self, const char *name, Removal removal)
{
  removal.library = self->library;
  removal.sheet_id = g_strdup (alea_library_get_current (self->library)->id);
  save (self);
  alea_offer_undo (GTK_WIDGET (self), name, undo_removal, g_memdup2 (&removal, sizeof removal),
                   removal_free);
}

/* Buttons */

typedef enum
{
  MOVE_UP,
  MOVE_DOWN,
  REMOVE,
  N_COMMANDS,
} Command;

static const char *const command_keys[N_COMMANDS] = { "up-button", "down-button", "remove-button" };

/* The rows were made anew, so the keyboard is put back where it was. */
static void
follow_action (AleaSheetEditor *self, guint index, Command command)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->actions, (int)index);

  if (row == NULL)
    gtk_widget_grab_focus (self->add_action_button);
  else if (command == REMOVE ||
           !gtk_widget_grab_focus (g_object_get_data (G_OBJECT (row), command_keys[command])))
    gtk_widget_grab_focus (GTK_WIDGET (row));
}

static void
change_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  AleaSheetEditor *self = ALEA_SHEET_EDITOR (widget);
  const AleaSheet *sheet = get_sheet (self);
  AleaAction *action;
  guint command;
  guint index;

  if (sheet == NULL)
    return;

  g_variant_get (parameter, "(uu)", &index, &command);
  action = g_ptr_array_steal_index (sheet->actions, index);

  if (command == REMOVE)
    offer_undo (self, action->name, (Removal){ .index = index, .action = action });
  else
    {
      index = command == MOVE_UP ? index - 1 : index + 1;
      g_ptr_array_insert (sheet->actions, (int)index, action);
      save (self);
    }
  follow_action (self, index, command);
}

static void
action_activated_cb (AleaSheetEditor *self, GtkListBoxRow *row)
{
  alea_action_dialog_present (GTK_WIDGET (self), self->library,
                              get_sheet (self)->actions->pdata[gtk_list_box_row_get_index (row)]);
}

static GtkWidget *
new_action_row (AleaSheetEditor *self, const AleaSheet *sheet, guint index)
{
  static const char *const icons[N_COMMANDS] = { "go-up-symbolic", "go-down-symbolic",
                                                 "user-trash-symbolic" };
  const char *const tips[N_COMMANDS] = { _ ("Move Up"), _ ("Move Down"), _ ("Remove Button") };
  const gboolean is_possible[N_COMMANDS] = { index > 0, index + 1 < sheet->actions->len, TRUE };
  const AleaAction *action = sheet->actions->pdata[index];
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaPlan) plan =
      alea_plan_new (sheet, alea_library_get_scope (self->library), action, NULL, &error);
  GtkWidget *row = alea_action_row_new_bare (action, plan, error, TRUE);

  g_object_set (row, "activatable", TRUE, "tooltip-text", _ ("Edit Button"), NULL);
  for (guint command = 0; command < N_COMMANDS; command++)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "icon-name", icons[command], "tooltip-text", tips[command],
                        "valign", GTK_ALIGN_CENTER, "sensitive", is_possible[command], NULL);

      if (is_possible[command])
        {
          gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "(uu)", index, command);
          gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "editor.change-action");
        }
      gtk_widget_add_css_class (button, "flat");
      alea_widget_set_label (button, "%s: %s", tips[command], action->name);
      g_object_set_data (G_OBJECT (row), command_keys[command], button);
      adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
    }
  return row;
}

static void
show_actions (AleaSheetEditor *self, const AleaSheet *sheet)
{
  alea_widget_remove_children (self->actions);
  for (guint i = 0; i < sheet->actions->len; i++)
    gtk_list_box_append (self->actions, new_action_row (self, sheet, i));
  gtk_widget_set_visible (GTK_WIDGET (self->actions), sheet->actions->len > 0);
}

/* Values */

static void
remove_value_cb (AleaSheetEditor *self, AleaValueRow *row)
{
  GPtrArray *values = alea_library_get_current (self->library)->sheet->values;
  AleaNamedValue *value = alea_value_row_get_value (row);
  guint index;

  gtk_widget_grab_focus (self->add_value_button);
  gtk_list_box_remove (self->values, GTK_WIDGET (row));
  gtk_widget_set_visible (GTK_WIDGET (self->values),
                          gtk_widget_get_first_child (GTK_WIDGET (self->values)) != NULL);
  if (value != NULL && g_ptr_array_find (values, value, &index))
    offer_undo (self, value->name,
                (Removal){ .index = index, .value = g_ptr_array_steal_index (values, index) });
}

static void
value_edited_cb (AleaSheetEditor *self)
{
  self->is_typing = TRUE;
  save (self);
  self->is_typing = FALSE;
}

static GtkWidget *
add_value_row (AleaSheetEditor *self, AleaNamedValue *value, int position)
{
  GtkWidget *row = alea_value_row_new (self->library, value);

  g_signal_connect_swapped (row, "edited", G_CALLBACK (value_edited_cb), self);
  g_signal_connect_swapped (row, "remove", G_CALLBACK (remove_value_cb), self);
  gtk_list_box_insert (self->values, row, position);
  gtk_widget_set_visible (GTK_WIDGET (self->values), TRUE);
  return row;
}

static void
add_value_cb (AleaSheetEditor *self)
{
  gtk_widget_grab_focus (add_value_row (self, NULL, -1));
}

/* Rows that are there stay, since one of them may be being typed in. */
static void
show_values (AleaSheetEditor *self, const AleaSheet *sheet)
{
  g_autoptr (GHashTable) shown = g_hash_table_new (NULL, NULL);

  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->values)); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      g_hash_table_add (shown, alea_value_row_get_value (ALEA_VALUE_ROW (row)));
      alea_value_row_check (ALEA_VALUE_ROW (row));
    }

  for (guint i = 0; i < sheet->values->len; i++)
    if (!g_hash_table_contains (shown, sheet->values->pdata[i]))
      add_value_row (self, sheet->values->pdata[i], (int)i);
}

static void
typing_paused_cb (gpointer data)
{
  AleaSheetEditor *self = data;

  self->pause_source = 0;
  if (get_sheet (self) != NULL)
    show_actions (self, get_sheet (self));
}

static void
refresh (AleaSheetEditor *self)
{
  const AleaSheet *sheet = get_sheet (self);

  g_clear_handle_id (&self->pause_source, g_source_remove);
  if (sheet == NULL)
    return;

  /* Remaking every button's row would make typing a value lag. */
  if (self->is_typing)
    self->pause_source = g_timeout_add_once (TYPING_PAUSE_MS, typing_paused_cb, self);
  else
    show_actions (self, sheet);
  show_values (self, sheet);
}

static void
alea_sheet_editor_dispose (GObject *object)
{
  g_clear_handle_id (&ALEA_SHEET_EDITOR (object)->pause_source, g_source_remove);
  G_OBJECT_CLASS (alea_sheet_editor_parent_class)->dispose (object);
}

static void
library_switched_cb (AleaSheetEditor *self)
{
  alea_widget_remove_children (self->values);
  gtk_widget_set_visible (GTK_WIDGET (self->values), FALSE);
}

void
alea_sheet_editor_set_up (AleaSheetEditor *self, AleaLibrary *library)
{
  self->library = library;
  g_signal_connect_object (library, "switched", G_CALLBACK (library_switched_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (library, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (refresh), NULL);
}

static void
alea_sheet_editor_class_init (AleaSheetEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_sheet_editor_dispose;
  gtk_widget_class_install_action (widget_class, "editor.change-action", "(uu)", change_action);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               ALEA_RESOURCE ("sheets/alea-sheet-editor.ui"));
  gtk_widget_class_bind_template_child (widget_class, AleaSheetEditor, actions);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetEditor, values);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetEditor, add_action_button);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetEditor, add_value_button);
  gtk_widget_class_bind_template_callback (widget_class, action_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, add_value_cb);
}

static void
alea_sheet_editor_init (AleaSheetEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
