#include "app/import/alea-import-dialog.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/import/preview-rows.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "import/merge.h"
#include "sheet/sheet-json.h"
#include "store/library/imports.h"
#include "json/text.h"

#define HEIGHT 640
#define MAX_CHOICE_LENGTH 24

struct _AleaImportDialog
{
  AdwBin parent_instance;

  GtkButton *save_button;
  AdwPreferencesGroup *destination_group;
  AdwComboRow *destination;
  GtkEditable *name;
  GtkLabel *status;
  GtkWidget *encounter_row;
  GtkSpinButton *count;
  GtkWidget *conflicts_group;
  GtkListBox *conflicts;
  GtkWidget *warnings_group;
  GtkListBox *warnings;
  AdwPreferencesGroup *contents_group;
  GtkListBox *contents;

  AleaLibrary *library;
  AleaImport *import;
  /* The id of the sheet behind each destination; NULL for the first, which is a new sheet. */
  GPtrArray *ids;
  /* The ids of the conflicts in which the file is to have its way. */
  GHashTable *yielded;
};

G_DEFINE_FINAL_TYPE (AleaImportDialog, alea_import_dialog, ADW_TYPE_BIN)

static guint save_signal;

/* NULL for a new sheet. */
static AleaSheetItem *
get_destination (AleaImportDialog *self)
{
  guint index = adw_combo_row_get_selected (self->destination);

  return index < self->ids->len ? alea_library_find (self->library, self->ids->pdata[index]) : NULL;
}

/* @conflicts may be NULL. */
static AleaSheet *
make_sheet (AleaImportDialog *self, GPtrArray *conflicts)
{
  AleaSheetItem *stored = get_destination (self);
  g_autoptr (GPtrArray) found = conflicts ? g_ptr_array_ref (conflicts) : alea_conflicts_new ();
  g_autoptr (GError) error = NULL;
  AleaSheet *sheet = stored ? alea_sheet_merge (alea_sheet_item_get_sheet (stored),
                                                self->import->sheet, self->yielded, found, &error)
                            : alea_sheet_copy (self->import->sheet);

  if (error != NULL)
    alea_label_show_text (self->status, error->message);
  return sheet;
}

/* Rows */

static void
show_contents (AleaImportDialog *self, const AleaSheet *sheet)
{
  AleaSheetItem *stored = get_destination (self);
  gboolean has_any = alea_show_contents (self->contents, sheet,
                                         stored ? alea_sheet_item_get_sheet (stored) : NULL);

  adw_preferences_group_set_title (self->contents_group, stored ? _ ("Changes") : _ ("Contents"));
  adw_preferences_group_set_description (self->contents_group,
                                         has_any ? NULL : _ ("Every number stays as it is"));
}

static void
yield_toggled_cb (GtkCheckButton *check, AleaImportDialog *self)
{
  const char *id = g_object_get_data (G_OBJECT (check), "conflict");
  g_autoptr (AleaSheet) sheet = NULL;

  if (gtk_check_button_get_active (check))
    g_hash_table_add (self->yielded, g_strdup (id));
  else
    g_hash_table_remove (self->yielded, id);
  if ((sheet = make_sheet (self, NULL)) != NULL)
    show_contents (self, sheet);
}

static GtkWidget *
new_conflict_row (AleaImportDialog *self, const AleaConflict *conflict)
{
  g_autofree char *mine = alea_shorten (conflict->mine, ALEA_MAX_PREVIEW_ROW_LENGTH / 3);
  g_autofree char *text =
      conflict->theirs ? g_strdup_printf (_ ("Yours: %s\nIn the file: %s"), mine, conflict->theirs)
                       : g_strdup (_ ("No longer in the file"));
  AdwActionRow *row = alea_preview_row_new (ADW_TYPE_ACTION_ROW, conflict->name, text);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);

  g_object_set_data_full (G_OBJECT (check), "conflict", g_strdup (conflict->id), g_free);
  g_signal_connect (check, "toggled", G_CALLBACK (yield_toggled_cb), self);
  adw_action_row_add_prefix (row, check);
  adw_action_row_set_activatable_widget (row, check);
  alea_widget_set_label (check, _ ("Follow the file for %s"), conflict->name);
  return GTK_WIDGET (row);
}

/* Choosing and saving */

static void
validate (AleaImportDialog *self)
{
  g_autofree char *name = alea_editable_dup_trimmed (self->name);
  const char *fault = get_destination (self)
                          ? NULL
                          : alea_library_check_name (self->library, NULL, name ? name : "");

  alea_label_show_text (self->status, fault);
  alea_editable_set_invalid (self->name, fault != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->save_button), fault == NULL);
}

static void
show_destination (AleaImportDialog *self)
{
  g_autoptr (GPtrArray) conflicts = alea_conflicts_new ();
  gboolean is_update = get_destination (self) != NULL;
  g_autoptr (AleaSheet) sheet = NULL;

  validate (self);
  gtk_widget_set_visible (GTK_WIDGET (self->name), !is_update);
  gtk_button_set_label (self->save_button, is_update ? _ ("_Update") : _ ("_Import"));

  g_hash_table_remove_all (self->yielded);
  if ((sheet = make_sheet (self, conflicts)) != NULL)
    show_contents (self, sheet);
  alea_widget_remove_children (self->conflicts);
  for (guint i = 0; i < conflicts->len; i++)
    gtk_list_box_append (self->conflicts, new_conflict_row (self, conflicts->pdata[i]));
  gtk_widget_set_visible (self->conflicts_group, conflicts->len > 0);
}

static void
save_cb (AleaImportDialog *self)
{
  AleaSheetItem *stored = get_destination (self);
  g_autofree char *name = alea_editable_dup_trimmed (self->name);
  g_autoptr (AleaSheet) sheet = make_sheet (self, NULL);

  if (sheet == NULL)
    return;

  if (stored == NULL)
    {
      g_free (sheet->name);
      sheet->name = alea_library_make_name (self->library, name ? name : self->import->sheet->name);
    }
  gtk_spin_button_update (self->count);
  g_signal_emit (self, save_signal, 0, stored, sheet,
                 (guint)gtk_spin_button_get_value_as_int (self->count));

  gtk_widget_set_sensitive (GTK_WIDGET (self->save_button), FALSE);
  alea_compat_close_dialog (GTK_WIDGET (self));
}

/* Any imported sheet of the same game can be picked, for a character that has changed its name. */
static void
list_destinations (AleaImportDialog *self)
{
  g_autofree char *usual = alea_library_find_imported (self->library, self->import);
  const GPtrArray *sheets = alea_library_get_entries (self->library);
  g_autoptr (GtkStringList) titles =
      gtk_string_list_new ((const char *const[]){ _ ("A new sheet"), NULL });
  guint selected = 0;

  g_ptr_array_add (self->ids, NULL);
  for (guint i = 0; i < sheets->len; i++)
    {
      const AleaSheetEntry *entry = sheets->pdata[i];

      if (!alea_import_can_update (self->import, entry))
        continue;
      selected = g_strcmp0 (entry->id, usual) == 0 ? self->ids->len : selected;
      g_ptr_array_add (self->ids, g_strdup (entry->id));
      gtk_string_list_take (titles, alea_shorten (entry->name, MAX_CHOICE_LENGTH));
    }

  adw_combo_row_set_model (self->destination, G_LIST_MODEL (titles));
  adw_combo_row_set_selected (self->destination, selected);
  gtk_widget_set_visible (GTK_WIDGET (self->destination), self->ids->len > 1);
}

static void
alea_import_dialog_finalize (GObject *object)
{
  AleaImportDialog *self = ALEA_IMPORT_DIALOG (object);

  g_object_unref (self->library);
  alea_import_free (self->import);
  g_ptr_array_unref (self->ids);
  g_hash_table_unref (self->yielded);
  G_OBJECT_CLASS (alea_import_dialog_parent_class)->finalize (object);
}

static void
alea_import_dialog_class_init (AleaImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_import_dialog_finalize;
  save_signal = g_signal_new ("save", ALEA_TYPE_IMPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                              NULL, G_TYPE_NONE, 3, G_TYPE_POINTER, G_TYPE_POINTER, G_TYPE_UINT);

  alea_widget_class_set_template (widget_class, "import/alea-import-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaImportDialog, save_button);
  gtk_widget_class_bind_template_child (widget_class, AleaImportDialog, destination_group);
  gtk_widget_class_bind_template_child (widget_class, AleaImportDialog, destination);
  gtk_widget_class_bind_template_child (widget_class, AleaImportDialog, name);
  gtk_widget_class_bind_template_child (widget_class, AleaImportDialog, status);
  gtk_widget_class_bind_template_child (widget_class, AleaImportDialog, encounter_row);
  gtk_widget_class_bind_template_child (widget_class, AleaImportDialog, count);
  gtk_widget_class_bind_template_child (widget_class, AleaImportDialog, conflicts_group);
  gtk_widget_class_bind_template_child (widget_class, AleaImportDialog, conflicts);
  gtk_widget_class_bind_template_child (widget_class, AleaImportDialog, warnings_group);
  gtk_widget_class_bind_template_child (widget_class, AleaImportDialog, warnings);
  gtk_widget_class_bind_template_child (widget_class, AleaImportDialog, contents_group);
  gtk_widget_class_bind_template_child (widget_class, AleaImportDialog, contents);
  gtk_widget_class_bind_template_callback (widget_class, validate);
  gtk_widget_class_bind_template_callback (widget_class, save_cb);
  gtk_widget_class_bind_template_callback (widget_class, alea_compat_close_dialog);
}

static void
alea_import_dialog_init (AleaImportDialog *self)
{
  self->ids = g_ptr_array_new_with_free_func (g_free);
  self->yielded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}

AleaImportDialog *
alea_import_dialog_present (GtkWidget *parent, AleaLibrary *library, AleaImport *import,
                            gboolean offers_encounter)
{
  AleaImportDialog *self = g_object_new (ALEA_TYPE_IMPORT_DIALOG, NULL);
  g_autofree char *name = alea_library_make_name (library, import->sheet->name);
  g_autofree char *title = g_markup_escape_text (import->sheet->name, -1);
  /* Translators: %s is a tool, such as Pathbuilder 2e, or the name of a file. */
  g_autofree char *source = g_markup_printf_escaped (_ ("Source: %s"), import->source);

  self->library = g_object_ref (library);
  self->import = import;
  adw_preferences_group_set_title (self->destination_group, title);
  adw_preferences_group_set_description (self->destination_group, source);
  gtk_editable_set_text (self->name, name);

  alea_show_warnings (self->warnings, (const char *const *)import->warnings);
  gtk_widget_set_visible (self->warnings_group, import->warnings[0] != NULL);

  gtk_widget_set_visible (self->encounter_row, offers_encounter);
  gtk_spin_button_set_value (self->count, offers_encounter);
  g_signal_connect_swapped (gtk_editable_get_delegate (GTK_EDITABLE (self->count)), "activate",
                            G_CALLBACK (gtk_widget_activate), self->save_button);
  list_destinations (self);
  show_destination (self);
  g_signal_connect_swapped (self->destination, "notify::selected", G_CALLBACK (show_destination),
                            self);

  alea_compat_present_dialog (
      parent, GTK_WIDGET (self), _ ("Import Preview"), HEIGHT, GTK_WIDGET (self->save_button),
      offers_encounter ? GTK_WIDGET (self->count) : GTK_WIDGET (self->save_button));
  return self;
}
