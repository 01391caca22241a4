#include "app/sheets/alea-action-dialog.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/helpers.h"
#include "app/sheets/alea-damage-group.h"
#include "app/sheets/formula-field.h"
#include "engine/notation/dialect.h"
#include "engine/result.h"
#include "sheet/sheet-json.h"

#define DIALOG_HEIGHT 670
#define MAX_SUGGESTED_NAME_LENGTH 40

struct _AleaActionDialog
{
  AdwBin parent_instance;

  GtkWidget *save_button;
  GtkEditable *name;
  AdwComboRow *kind;
  GtkEditable *check;
  GtkLabel *status;
  GtkBox *damage;
  GtkWidget *crit_range_row;
  GtkSpinButton *crit_range;
  GtkWidget *crit_multiplier_row;
  GtkSpinButton *crit_multiplier;
  AdwComboRow *dialect;

  AleaLibrary *library; /* NULL while the fields are first filled */
  /* What is being edited, and the sheet's action that it will replace, if any. */
  AleaAction *draft;
  const AleaAction *replaced;
};

G_DEFINE_FINAL_TYPE (AleaActionDialog, alea_action_dialog, ADW_TYPE_BIN)

/* The draft's dialect is never left automatic. */
static void
read_fields (AleaActionDialog *self)
{
  AleaAction *draft = self->draft;

  g_free (draft->name);
  g_free (draft->check);
  draft->name = alea_editable_dup_trimmed (self->name);
  draft->check = alea_editable_dup_trimmed (self->check);
  draft->kind = adw_combo_row_get_selected (self->kind);
  draft->crit_range = gtk_spin_button_get_value_as_int (self->crit_range);
  draft->crit_multiplier = gtk_spin_button_get_value_as_int (self->crit_multiplier);

  g_ptr_array_set_size (draft->damage, 0);
  for (GtkWidget *group = gtk_widget_get_first_child (GTK_WIDGET (self->damage)); group != NULL;
       group = gtk_widget_get_next_sibling (group))
    {
      g_autoptr (AleaDamage) damage = alea_damage_group_dup_damage (ALEA_DAMAGE_GROUP (group));

      if (damage->formula != NULL)
        g_ptr_array_add (draft->damage, g_steal_pointer (&damage));
    }

  draft->dialect = adw_combo_row_get_selected (self->dialect);
  if (draft->dialect == ALEA_DIALECT_AUTO)
    draft->dialect = alea_action_detect_dialect (draft, alea_library_get_scope (self->library));
}

static void
validate (AleaActionDialog *self)
{
  const AleaStoredSheet *stored;
  const AleaRules *rules;
  const AleaAction *draft = self->draft;
  g_autofree char *message = NULL;
  const char *fault = NULL;
  gboolean is_valid;

  if (self->library == NULL)
    return;

  read_fields (self);
  stored = alea_library_get_current (self->library);
  rules = stored ? stored->sheet->rules : alea_all_rules[0];
  gtk_widget_set_visible (self->crit_range_row,
                          draft->kind == ALEA_KIND_ATTACK && rules->has_crit_range);
  gtk_widget_set_visible (self->crit_multiplier_row,
                          draft->kind == ALEA_KIND_ATTACK && rules->has_crit_multiplier);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->dialect),
                               adw_combo_row_get_selected (self->dialect) == ALEA_DIALECT_AUTO
                                   ? alea_dialect_get_title (draft->dialect)
                                   : "");

  if (stored != NULL && draft->name != NULL &&
      (self->replaced == NULL || !g_str_equal (draft->name, self->replaced->name)))
    fault = alea_check_name (stored->sheet->actions, self->replaced, draft->name);
  alea_editable_set_invalid (self->name, fault != NULL);

  is_valid = alea_check_formula_field (self->check, draft->dialect,
                                       alea_library_get_scope (self->library), &message) &&
             fault == NULL;
  alea_show_field_message (
      self->status,
      fault     ? fault
      : message ? message
                : _ ("The roll may be left empty for a button that only deals damage"),
      is_valid);

  for (GtkWidget *group = gtk_widget_get_first_child (GTK_WIDGET (self->damage)); group != NULL;
       group = gtk_widget_get_next_sibling (group))
    is_valid &= alea_damage_group_check (ALEA_DAMAGE_GROUP (group), draft->dialect,
                                         alea_library_get_scope (self->library));
  gtk_widget_set_sensitive (self->save_button,
                            is_valid && draft->name != NULL &&
                                (draft->check != NULL || draft->damage->len > 0));
}

static void
remove_damage_cb (AleaActionDialog *self, GtkWidget *group)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->check));
  gtk_box_remove (self->damage, group);
  validate (self);
}

static GtkWidget *
add_damage_group (AleaActionDialog *self, const AleaDamage *damage)
{
  GtkWidget *group = alea_damage_group_new (damage);

  g_signal_connect_object (group, "changed", G_CALLBACK (validate), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (group, "remove", G_CALLBACK (remove_damage_cb), self, G_CONNECT_SWAPPED);
  gtk_box_append (self->damage, group);
  return group;
}

static void
add_damage_cb (AleaActionDialog *self)
{
  gboolean is_first = gtk_widget_get_first_child (GTK_WIDGET (self->damage)) == NULL;

  gtk_widget_grab_focus (add_damage_group (
      self, &(AleaDamage){ .role = is_first ? ALEA_ROLE_WEAPON : ALEA_ROLE_EXTRA }));
}

static void
save_cb (AleaActionDialog *self)
{
  AleaStoredSheet *stored = alea_library_get_current (self->library);
  AleaLibrary *library = self->library;
  guint index;

  /* Takes a number that was typed but not yet confirmed. */
  gtk_spin_button_update (self->crit_range);
  gtk_spin_button_update (self->crit_multiplier);
  read_fields (self);

  if (stored == NULL)
    stored = alea_library_add (library, alea_sheet_new (_ ("My Rolls"), alea_all_rules[0]));
  if (self->draft->dialect == stored->sheet->dialect)
    self->draft->dialect = ALEA_DIALECT_AUTO;

  if (self->replaced != NULL && g_ptr_array_find (stored->sheet->actions, self->replaced, &index))
    g_ptr_array_remove_index (stored->sheet->actions, index);
  else
    index = stored->sheet->actions->len;
  g_ptr_array_insert (stored->sheet->actions, (int)index, g_steal_pointer (&self->draft));

  self->library = NULL;
  gtk_widget_set_sensitive (self->save_button, FALSE);
  alea_library_save (library, stored);
  alea_compat_close_dialog (GTK_WIDGET (self));
}

static void
alea_action_dialog_dispose (GObject *object)
{
  AleaActionDialog *self = ALEA_ACTION_DIALOG (object);

  self->library = NULL;
  g_clear_pointer (&self->draft, alea_action_free);
  G_OBJECT_CLASS (alea_action_dialog_parent_class)->dispose (object);
}

static void
alea_action_dialog_class_init (AleaActionDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_action_dialog_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               ALEA_RESOURCE ("sheets/alea-action-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, AleaActionDialog, save_button);
  gtk_widget_class_bind_template_child (widget_class, AleaActionDialog, name);
  gtk_widget_class_bind_template_child (widget_class, AleaActionDialog, kind);
  gtk_widget_class_bind_template_child (widget_class, AleaActionDialog, check);
  gtk_widget_class_bind_template_child (widget_class, AleaActionDialog, status);
  gtk_widget_class_bind_template_child (widget_class, AleaActionDialog, damage);
  gtk_widget_class_bind_template_child (widget_class, AleaActionDialog, crit_range_row);
  gtk_widget_class_bind_template_child (widget_class, AleaActionDialog, crit_range);
  gtk_widget_class_bind_template_child (widget_class, AleaActionDialog, crit_multiplier_row);
  gtk_widget_class_bind_template_child (widget_class, AleaActionDialog, crit_multiplier);
  gtk_widget_class_bind_template_child (widget_class, AleaActionDialog, dialect);
  gtk_widget_class_bind_template_callback (widget_class, validate);
  gtk_widget_class_bind_template_callback (widget_class, add_damage_cb);
  gtk_widget_class_bind_template_callback (widget_class, save_cb);
  gtk_widget_class_bind_template_callback (widget_class, alea_compat_close_dialog);
}

static void
alea_action_dialog_init (AleaActionDialog *self)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (AleaDialect dialect = 0; dialect < ALEA_N_DIALECTS; dialect++)
    gtk_string_list_append (titles, alea_dialect_get_title (dialect));
  adw_combo_row_set_model (self->dialect, G_LIST_MODEL (titles));
}

/* Takes @draft, whose dialect is the one to show. */
static void
present (GtkWidget *parent, AleaLibrary *library, AleaAction *draft, const AleaAction *replaced)
{
  AleaActionDialog *self = g_object_new (ALEA_TYPE_ACTION_DIALOG, NULL);

  gtk_editable_set_text (self->name, draft->name);
  gtk_editable_set_text (self->check, draft->check ? draft->check : "");
  adw_combo_row_set_selected (self->kind, draft->kind);
  adw_combo_row_set_selected (self->dialect, draft->dialect);
  gtk_spin_button_set_value (self->crit_range, draft->crit_range);
  gtk_spin_button_set_value (self->crit_multiplier, draft->crit_multiplier);
  for (guint i = 0; i < draft->damage->len; i++)
    add_damage_group (self, draft->damage->pdata[i]);

  self->library = library;
  self->draft = draft;
  self->replaced = replaced;
  validate (self);
  alea_compat_present_dialog (parent, GTK_WIDGET (self),
                              replaced ? _ ("Edit Button") : _ ("New Button"), DIALOG_HEIGHT,
                              self->save_button, GTK_WIDGET (self->name));
}

void
alea_action_dialog_present (GtkWidget *parent, AleaLibrary *library, const AleaAction *action)
{
  const AleaSheet *sheet = alea_library_get_current (library)->sheet;
  AleaAction *draft =
      action ? alea_action_copy (action) : alea_action_new ("", ALEA_KIND_ATTACK, "1d20");

  if (action == NULL)
    g_ptr_array_add (draft->damage, alea_damage_new (NULL, NULL, ALEA_ROLE_WEAPON));
  if (action != NULL || sheet->dialect != ALEA_DIALECT_STANDARD)
    draft->dialect = alea_sheet_get_dialect_of (sheet, draft);
  present (parent, library, draft, action);
}

void
alea_action_dialog_present_for_roll (GtkWidget *parent, AleaLibrary *library,
                                     const AleaResult *roll)
{
  g_autofree char *name =
      alea_shorten (roll->label ? roll->label : roll->notation, MAX_SUGGESTED_NAME_LENGTH);
  AleaAction *draft = alea_action_new (name, ALEA_KIND_OTHER, roll->notation);

  draft->dialect = roll->dialect;
  present (parent, library, draft, NULL);
}
