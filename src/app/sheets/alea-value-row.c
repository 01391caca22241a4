#include "app/sheets/alea-value-row.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/helpers.h"
#include "app/sheets/formula-field.h"
#include "engine/notation/scope.h"
#include "engine/rewrite.h"

struct _AleaValueRow
{
  GtkListBoxRow parent_instance;

  GtkEditable *name;
  GtkEditable *formula;
  GtkLabel *status;

  AleaLibrary *library; /* NULL while the fields are first filled */
  AleaNamedValue *value;
};

G_DEFINE_FINAL_TYPE (AleaValueRow, alea_value_row, GTK_TYPE_LIST_BOX_ROW)

static guint edited_signal;
static guint remove_signal;

/* People type the @ that they use in formulas. */
static char *
dup_name (AleaValueRow *self)
{
  const char *text = gtk_editable_get_text (self->name);

  return g_strstrip (g_strdup (text + strspn (text, "@ ")));
}

static const char *
find_fault_in_name (AleaValueRow *self, const char *name)
{
  if (self->value != NULL && g_str_equal (name, self->value->name))
    return NULL;
  if (strchr (name, '}') != NULL)
    return _ ("A name cannot hold “}”");
  return alea_check_name (alea_library_get_current (self->library)->sheet->values, self->value,
                          name);
}

/* "= 3" for a formula that is not just that number. */
static char *
dup_result (AleaValueRow *self, AleaScope *scope)
{
  AleaFormula *formula = alea_scope_look_up (scope, self->value->name, NULL);
  g_autoptr (AleaFormula) simple =
      formula && formula->value_depth > 0 ? alea_formula_simplify (formula, NULL) : NULL;

  return simple ? g_strconcat ("= ", simple->text, NULL) : NULL;
}

void
alea_value_row_check (AleaValueRow *self)
{
  AleaScope *scope = alea_library_get_scope (self->library);
  g_autofree char *name = dup_name (self);
  gboolean is_blank =
      self->value == NULL && name[0] == '\0' && gtk_editable_get_text (self->formula)[0] == '\0';
  const char *fault = is_blank ? NULL : find_fault_in_name (self, name);
  g_autofree char *message = NULL;
  g_autofree char *result = NULL;

  if (alea_check_formula_field (self->formula,
                                alea_library_get_current (self->library)->sheet->dialect, scope,
                                &message) &&
      fault == NULL)
    alea_show_field_message (self->status, result = self->value ? dup_result (self, scope) : NULL,
                             TRUE);
  else
    alea_show_field_message (self->status, fault ? fault : message, FALSE);
  alea_editable_set_invalid (self->name, fault != NULL);
}

/* A wrong formula is kept, for it only disables what uses it; a wrong name leaves the old one. */
static void
edited_cb (AleaValueRow *self)
{
  AleaStoredSheet *stored = self->library ? alea_library_get_current (self->library) : NULL;
  g_autofree char *name = dup_name (self);

  if (stored == NULL)
    return;

  if (find_fault_in_name (self, name) == NULL)
    {
      if (self->value == NULL)
        g_ptr_array_add (stored->sheet->values, self->value = alea_named_value_new (NULL, NULL));
      g_free (self->value->name);
      self->value->name = g_steal_pointer (&name);
    }

  if (self->value == NULL)
    {
      alea_value_row_check (self);
      return;
    }
  g_free (self->value->formula);
  self->value->formula = g_strdup (gtk_editable_get_text (self->formula));
  g_signal_emit (self, edited_signal, 0);
}

static void
remove_cb (AleaValueRow *self)
{
  g_signal_emit (self, remove_signal, 0);
}

AleaNamedValue *
alea_value_row_get_value (AleaValueRow *self)
{
  return self->value;
}

static gboolean
alea_value_row_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (ALEA_VALUE_ROW (widget)->name));
}

/* A row would take the focus itself on the way to its fields. */
static gboolean
alea_value_row_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return gtk_widget_child_focus (gtk_list_box_row_get_child (GTK_LIST_BOX_ROW (widget)), direction);
}

static void
alea_value_row_class_init (AleaValueRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = alea_value_row_grab_focus;
  widget_class->focus = alea_value_row_focus;
  edited_signal = g_signal_new ("edited", ALEA_TYPE_VALUE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  remove_signal = g_signal_new ("remove", ALEA_TYPE_VALUE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               ALEA_RESOURCE ("sheets/alea-value-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, AleaValueRow, name);
  gtk_widget_class_bind_template_child (widget_class, AleaValueRow, formula);
  gtk_widget_class_bind_template_child (widget_class, AleaValueRow, status);
  gtk_widget_class_bind_template_callback (widget_class, edited_cb);
  gtk_widget_class_bind_template_callback (widget_class, remove_cb);
}

static void
alea_value_row_init (AleaValueRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
alea_value_row_new (AleaLibrary *library, AleaNamedValue *value)
{
  AleaValueRow *self = g_object_new (ALEA_TYPE_VALUE_ROW, NULL);

  gtk_editable_set_text (self->name, value ? value->name : "");
  gtk_editable_set_text (self->formula, value ? value->formula : "");
  self->library = library;
  self->value = value;
  alea_value_row_check (self);
  return GTK_WIDGET (self);
}
