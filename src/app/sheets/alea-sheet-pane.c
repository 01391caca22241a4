#include "app/sheets/alea-sheet-pane.h"

#include <glib/gi18n.h>

#include "app/helpers.h"
#include "app/sheets/alea-action-dialog.h"
#include "app/sheets/alea-sheet-dialog.h"
#include "app/sheets/alea-sheet-editor.h"
#include "app/sheets/alea-sheet-view.h"
#include "sheet/sheet-json.h"
#include "sheet/templates.h"

struct _AleaSheetPane
{
  AdwBin parent_instance;

  GtkLabel *title;
  GtkWidget *close_button;
  GtkToggleButton *edit_button;
  GMenu *sheet_list;
  GtkStack *stack;
  GtkWidget *empty_page;
  AleaSheetView *view;
  AleaSheetEditor *editor;

  AleaLibrary *library;
  GSimpleActionGroup *actions;
};

G_DEFINE_FINAL_TYPE (AleaSheetPane, alea_sheet_pane, ADW_TYPE_BIN)

static guint rolled_signal;

static GSimpleAction *
find_action (AleaSheetPane *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name));
}

static void
show_page (AleaSheetPane *self)
{
  if (alea_library_get_current (self->library) == NULL)
    gtk_stack_set_visible_child (self->stack, self->empty_page);
  else
    gtk_stack_set_visible_child (self->stack, gtk_toggle_button_get_active (self->edit_button)
                                                  ? GTK_WIDGET (self->editor)
                                                  : GTK_WIDGET (self->view));
}

/* Items name a sheet by its place in the list, since an id need not be valid UTF-8. */
static void
list_sheets (AleaSheetPane *self)
{
  const GPtrArray *sheets = alea_library_get_sheets (self->library);

  g_menu_remove_all (self->sheet_list);
  for (guint i = 0; i < sheets->len; i++)
    {
      const AleaStoredSheet *stored = sheets->pdata[i];
      g_autoptr (GMenuItem) item = alea_menu_item_new_literal (stored->sheet->name);

      g_menu_item_set_action_and_target (item, "sheet.switch", "u", i);
      g_menu_append_item (self->sheet_list, item);
      if (stored == alea_library_get_current (self->library))
        g_simple_action_set_state (find_action (self, "switch"), g_variant_new_uint32 (i));
    }
}

static void
library_changed_cb (AleaSheetPane *self)
{
  static const char *const need_a_sheet[] = { "rename", "duplicate", "delete", "add-button" };
  const AleaStoredSheet *current = alea_library_get_current (self->library);

  for (gsize i = 0; i < G_N_ELEMENTS (need_a_sheet); i++)
    g_simple_action_set_enabled (find_action (self, need_a_sheet[i]), current != NULL);

  gtk_label_set_text (self->title, current ? current->sheet->name : _ ("Sheets"));
  gtk_widget_set_visible (GTK_WIDGET (self->edit_button), current != NULL);
  if (current == NULL)
    gtk_toggle_button_set_active (self->edit_button, FALSE);
  list_sheets (self);
  show_page (self);
}

static void
rolled_cb (AleaSheetPane *self)
{
  g_signal_emit (self, rolled_signal, 0);
}

static void
switch_action (GSimpleAction *action, GVariant *index, gpointer data)
{
  AleaSheetPane *self = data;
  const GPtrArray *sheets = alea_library_get_sheets (self->library);

  if (g_variant_get_uint32 (index) < sheets->len)
    alea_library_switch (
        self->library, ((const AleaStoredSheet *)sheets->pdata[g_variant_get_uint32 (index)])->id);
}

static void
new_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  alea_sheet_dialog_present (data, ALEA_SHEET_PANE (data)->library, NULL);
}

static void
rename_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaSheetPane *self = data;

  alea_sheet_dialog_present (data, self->library, alea_library_get_current (self->library));
}

static void
add_button_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  alea_action_dialog_present (data, ALEA_SHEET_PANE (data)->library, NULL);
}

static void
add_under_free_name (AleaSheetPane *self, AleaSheet *sheet)
{
  g_autofree char *name = sheet->name;

  sheet->name = alea_library_make_name (self->library, name);
  alea_library_add (self->library, sheet);
}

static void
example_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  add_under_free_name (data, alea_template_new_example ());
}

static void
duplicate_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  add_under_free_name (
      data, alea_sheet_copy (alea_library_get_current (ALEA_SHEET_PANE (data)->library)->sheet));
}

typedef struct
{
  AleaLibrary *library;
  AleaStoredSheet *stored;
} Deletion;

static void
undo_deletion (gpointer data)
{
  Deletion *deletion = data;

  if (deletion->stored != NULL)
    alea_library_restore (deletion->library, g_steal_pointer (&deletion->stored));
}

static void
deletion_free (gpointer data)
{
  alea_stored_sheet_free (((Deletion *)data)->stored);
  g_free (data);
}

static void
delete_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AleaSheetPane *self = data;
  Deletion *deletion = g_new (Deletion, 1);

  *deletion = (Deletion){ self->library, alea_library_delete_current (self->library) };
  alea_offer_undo (data, deletion->stored->sheet->name, undo_deletion, deletion, deletion_free);
}

void
alea_sheet_pane_set_up (AleaSheetPane *self, AleaGame *game)
{
  AleaLibrary *library = alea_game_get_library (game);

  self->library = library;
  alea_sheet_view_set_up (self->view, game);
  alea_sheet_editor_set_up (self->editor, library);
  g_signal_connect_object (library, "changed", G_CALLBACK (library_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

void
alea_sheet_pane_set_overlaid (AleaSheetPane *self, gboolean is_overlaid)
{
  gtk_widget_set_visible (self->close_button, is_overlaid);
}

static void
alea_sheet_pane_finalize (GObject *object)
{
  g_object_unref (ALEA_SHEET_PANE (object)->actions);
  G_OBJECT_CLASS (alea_sheet_pane_parent_class)->finalize (object);
}

static void
alea_sheet_pane_class_init (AleaSheetPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_sheet_pane_finalize;
  rolled_signal = g_signal_new ("rolled", ALEA_TYPE_SHEET_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);

  g_type_ensure (ALEA_TYPE_SHEET_EDITOR);
  g_type_ensure (ALEA_TYPE_SHEET_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               ALEA_RESOURCE ("sheets/alea-sheet-pane.ui"));
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, title);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, close_button);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, edit_button);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, sheet_list);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, stack);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, empty_page);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, view);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPane, editor);
  gtk_widget_class_bind_template_callback (widget_class, show_page);
  gtk_widget_class_bind_template_callback (widget_class, rolled_cb);
}

static void
alea_sheet_pane_init (AleaSheetPane *self)
{
  static const GActionEntry entries[] = {
    { "switch", switch_action, "u", "uint32 0" },
    { "new", new_action },
    { "example", example_action },
    { "rename", rename_action },
    { "duplicate", duplicate_action },
    { "delete", delete_action },
    { "add-button", add_button_action },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "sheet", G_ACTION_GROUP (self->actions));
}
