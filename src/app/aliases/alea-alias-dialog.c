#include "app/aliases/alea-alias-dialog.h"

#include <glib/gi18n.h>

#include "app/aliases/alea-alias-row.h"
#include "app/aliases/formula-field.h"
#include "app/compat/compat.h"
#include "app/widgets/editables.h"
#include "app/widgets/toasts.h"
#include "app/widgets/widget.h"
#include "store/library/aliases.h"
#include "json/text.h"

#define DIALOG_HEIGHT 620
#define MAX_STEP_LENGTH 200

struct _AleaAliasDialog
{
  AdwBin parent_instance;

  GtkWidget *page;
  GtkEditable *trial;
  GtkLabel *steps;
  GtkWidget *add_button;
  GtkListBox *list;

  AleaLibrary *library;
  /* The library's; it has a row for each. */
  GPtrArray *aliases;
};

G_DEFINE_FINAL_TYPE (AleaAliasDialog, alea_alias_dialog, ADW_TYPE_BIN)

static void
note_step (const AleaAlias *alias, const char *rewritten, gpointer steps)
{
  g_autofree char *shortened = alea_shorten (rewritten, MAX_STEP_LENGTH);

  /* Translators: the pattern of an alias, then the text after that alias has rewritten it. */
  g_string_append_printf (steps, _ ("After “%s”: %s"), alias->pattern, shortened);
  g_string_append_c (steps, '\n');
}

static void
show_trial (AleaAliasDialog *self)
{
  g_autofree char *text = alea_editable_dup_trimmed (self->trial);
  g_autoptr (GString) steps = g_string_new (NULL);
  g_autofree char *message = NULL;
  gboolean is_valid = alea_check_formula_field (self->trial, ALEA_DIALECT_ROLISTEAM,
                                                alea_library_get_scope (self->library), &message);

  if (text != NULL)
    g_free (alea_aliases_apply (self->aliases, text + (text[0] == '!'), note_step, steps, NULL));
  if (text != NULL && steps->len == 0 && is_valid)
    g_string_append_printf (steps, "%s\n", _ ("No alias changes this"));
  alea_show_field_message (self->steps, g_string_append (steps, message ? message : "")->str,
                           is_valid);
}

static void
refresh (AleaAliasDialog *self)
{
  for (guint i = 0; i < self->aliases->len; i++)
    alea_alias_row_show_place (ALEA_ALIAS_ROW (gtk_list_box_get_row_at_index (self->list, (int)i)),
                               self->aliases, i);
  gtk_widget_set_visible (GTK_WIDGET (self->list), self->aliases->len > 0);
  gtk_widget_set_sensitive (self->add_button, self->aliases->len < ALEA_MAX_ALIASES);
  show_trial (self);
}

static void
save (AleaAliasDialog *self)
{
  alea_library_save_aliases (self->library);
  refresh (self);
}

static guint
index_of (AleaAliasRow *row)
{
  return (guint)gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row));
}

static void
row_changed_cb (AleaAliasDialog *self, AleaAliasRow *row)
{
  alea_alias_unref (self->aliases->pdata[index_of (row)]);
  self->aliases->pdata[index_of (row)] = alea_alias_row_dup_alias (row);
  save (self);
}

static AleaAliasRow *insert_alias (AleaAliasDialog *self, guint index, AleaAlias *alias);

static AleaAlias *
take_alias (AleaAliasDialog *self, guint index)
{
  gtk_list_box_remove (self->list,
                       GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, (int)index)));
  return g_ptr_array_steal_index (self->aliases, index);
}

/* It is the neighbour that moves, so that this row stays open and keeps the focus. */
static void
row_move_cb (AleaAliasDialog *self, int direction, AleaAliasRow *row)
{
  guint index = index_of (row);

  insert_alias (self, index, take_alias (self, direction < 0 ? index - 1 : index + 1));
  save (self);
  alea_alias_row_open (row, direction);
}

typedef struct
{
  AleaAliasDialog *self;
  guint index;
  AleaAlias *alias;
} Removal;

static void
undo_removal (gpointer data)
{
  Removal *removal = data;

  insert_alias (removal->self, MIN (removal->index, removal->self->aliases->len),
                alea_alias_ref (removal->alias));
  save (removal->self);
}

static void
removal_free (gpointer removal)
{
  alea_alias_unref (((Removal *)removal)->alias);
  g_free (removal);
}

static void
row_remove_cb (AleaAliasDialog *self, AleaAliasRow *row)
{
  Removal removal = { self, index_of (row), NULL };

  gtk_widget_grab_focus (self->add_button);
  removal.alias = take_alias (self, removal.index);
  save (self);
  alea_offer_undo (self->page, removal.alias->pattern, undo_removal,
                   g_memdup2 (&removal, sizeof removal), removal_free);
}

static AleaAliasRow *
insert_row (AleaAliasDialog *self, guint index)
{
  GtkWidget *row = alea_alias_row_new (self->aliases->pdata[index]);

  g_signal_connect_object (row, "changed", G_CALLBACK (row_changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (row, "move", G_CALLBACK (row_move_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (row, "remove", G_CALLBACK (row_remove_cb), self, G_CONNECT_SWAPPED);
  gtk_list_box_insert (self->list, row, (int)index);
  return ALEA_ALIAS_ROW (row);
}

/* Takes @alias. */
static AleaAliasRow *
insert_alias (AleaAliasDialog *self, guint index, AleaAlias *alias)
{
  g_ptr_array_insert (self->aliases, (int)index, alias);
  return insert_row (self, index);
}

static void
fill_list (AleaAliasDialog *self)
{
  alea_widget_remove_children (self->list);
  for (guint i = 0; i < self->aliases->len; i++)
    insert_row (self, i);
  refresh (self);
}

static void
add_cb (AleaAliasDialog *self)
{
  AleaAliasRow *row =
      insert_alias (self, self->aliases->len, alea_alias_new ("", "", "", FALSE, TRUE));

  refresh (self);
  alea_alias_row_open (row, 0);
}

static void
read_file (GTask *task, gpointer object, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  GPtrArray *aliases = alea_aliases_load (path, &error);

  if (aliases != NULL)
    g_task_return_pointer (task, aliases, (GDestroyNotify)g_ptr_array_unref);
  else
    g_task_return_error (task, error);
}

static void
file_read_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  AleaAliasDialog *self = ALEA_ALIAS_DIALOG (object);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) imported = g_task_propagate_pointer (G_TASK (result), &error);
  guint n_before = self->aliases->len;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (imported == NULL)
    alea_show_toast (self->page, "%s", error->message);
  else if (!alea_aliases_merge (self->aliases, imported))
    alea_show_toast (self->page, _ ("There can be at most %d aliases"), ALEA_MAX_ALIASES);
  else
    {
      guint n_new = self->aliases->len - n_before;

      for (guint i = n_before; i < self->aliases->len; i++)
        insert_row (self, i);
      save (self);
      alea_show_toast (self->page,
                       ngettext ("%u new alias imported", "%u new aliases imported", n_new), n_new);
    }
}

static void
file_chosen_cb (GtkWidget *widget, GFile *file, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (widget, NULL, file_read_cb, NULL);

  g_task_set_task_data (
      task, g_file_peek_path (file) ? g_file_get_path (file) : g_file_get_uri (file), g_free);
  g_task_run_in_thread (task, read_file);
}

static void
import_cb (AleaAliasDialog *self)
{
  alea_compat_choose_file (GTK_WIDGET (self), _ ("Import Aliases"), NULL, file_chosen_cb, NULL);
}

static void
alea_alias_dialog_class_init (AleaAliasDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  alea_widget_class_set_template (widget_class, "aliases/alea-alias-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaAliasDialog, page);
  gtk_widget_class_bind_template_child (widget_class, AleaAliasDialog, trial);
  gtk_widget_class_bind_template_child (widget_class, AleaAliasDialog, steps);
  gtk_widget_class_bind_template_child (widget_class, AleaAliasDialog, add_button);
  gtk_widget_class_bind_template_child (widget_class, AleaAliasDialog, list);
  gtk_widget_class_bind_template_callback (widget_class, show_trial);
  gtk_widget_class_bind_template_callback (widget_class, add_cb);
  gtk_widget_class_bind_template_callback (widget_class, import_cb);
}

static void
alea_alias_dialog_init (AleaAliasDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
alea_alias_dialog_present (GtkWidget *parent, AleaLibrary *library)
{
  AleaAliasDialog *self;

  if (alea_library_get_aliases (library) == NULL)
    {
      alea_show_toast (parent, _ ("Aliases cannot be edited until their file is fixed or removed"));
      return;
    }

  self = g_object_new (ALEA_TYPE_ALIAS_DIALOG, NULL);
  self->library = library;
  self->aliases = alea_library_get_aliases (library);
  fill_list (self);
  g_signal_connect_object (library, "notify::aliases", G_CALLBACK (fill_list), self,
                           G_CONNECT_SWAPPED);
  alea_compat_present_dialog (parent, GTK_WIDGET (self), _ ("Aliases"), DIALOG_HEIGHT, NULL,
                              GTK_WIDGET (self->trial));
}
