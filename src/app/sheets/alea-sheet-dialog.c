#include "app/sheets/alea-sheet-dialog.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/helpers.h"

#define USUAL_RULES "dnd5e"

struct _AleaSheetDialog
{
  AdwBin parent_instance;

  GtkButton *save_button;
  GtkEditable *name;
  AdwComboRow *rules;
  GtkLabel *status;

  AleaLibrary *library;
  char *sheet_id;
};

static guint
find_rules (const AleaRules *rules)
{
  guint index = 0;

  while (alea_all_rules[index] != rules)
    index++;
  return index;
}

G_DEFINE_FINAL_TYPE (AleaSheetDialog, alea_sheet_dialog, ADW_TYPE_BIN)

static void
validate (AleaSheetDialog *self)
{
  g_autofree char *name = alea_editable_dup_trimmed (self->name);
  const char *fault =
      name ? alea_library_check_name (self->library,
                                      alea_library_find (self->library, self->sheet_id), name)
           : NULL;

  alea_label_show_text (self->status, fault);
  alea_editable_set_invalid (self->name, fault != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->save_button), name != NULL && fault == NULL);
}

static void
save_cb (AleaSheetDialog *self)
{
  AleaStoredSheet *stored = alea_library_find (self->library, self->sheet_id);
  const AleaRules *rules = alea_all_rules[adw_combo_row_get_selected (self->rules)];
  g_autofree char *name = alea_editable_dup_trimmed (self->name);

  if (stored == NULL)
    alea_library_add (self->library, alea_sheet_new (name, rules));
  else
    {
      g_free (stored->sheet->name);
      stored->sheet->name = g_steal_pointer (&name);
      stored->sheet->rules = rules;
      alea_library_save (self->library, stored);
    }

  gtk_widget_set_sensitive (GTK_WIDGET (self->save_button), FALSE);
  alea_compat_close_dialog (GTK_WIDGET (self));
}

static void
alea_sheet_dialog_finalize (GObject *object)
{
  g_free (ALEA_SHEET_DIALOG (object)->sheet_id);
  G_OBJECT_CLASS (alea_sheet_dialog_parent_class)->finalize (object);
}

static void
alea_sheet_dialog_class_init (AleaSheetDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_sheet_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               ALEA_RESOURCE ("sheets/alea-sheet-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, AleaSheetDialog, save_button);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetDialog, name);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetDialog, rules);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetDialog, status);
  gtk_widget_class_bind_template_callback (widget_class, validate);
  gtk_widget_class_bind_template_callback (widget_class, save_cb);
  gtk_widget_class_bind_template_callback (widget_class, alea_compat_close_dialog);
}

static void
alea_sheet_dialog_init (AleaSheetDialog *self)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; alea_all_rules[i] != NULL; i++)
    gtk_string_list_append (titles, _ (alea_all_rules[i]->title));
  adw_combo_row_set_model (self->rules, G_LIST_MODEL (titles));
}

void
alea_sheet_dialog_present (GtkWidget *parent, AleaLibrary *library, const AleaStoredSheet *stored)
{
  AleaSheetDialog *self = g_object_new (ALEA_TYPE_SHEET_DIALOG, NULL);
  const AleaStoredSheet *model = stored ? stored : alea_library_get_current (library);

  self->library = library;
  self->sheet_id = stored ? g_strdup (stored->id) : NULL;
  gtk_editable_set_text (self->name, stored ? stored->sheet->name : "");
  /* A new character is most likely for the same game as the last. */
  adw_combo_row_set_selected (
      self->rules, find_rules (model ? model->sheet->rules : alea_rules_find (USUAL_RULES)));
  if (stored == NULL)
    gtk_button_set_label (self->save_button, _ ("C_reate"));
  validate (self);

  alea_compat_present_dialog (parent, GTK_WIDGET (self),
                              stored ? _ ("Name and Rules") : _ ("New Sheet"), -1,
                              GTK_WIDGET (self->save_button), GTK_WIDGET (self->name));
}
