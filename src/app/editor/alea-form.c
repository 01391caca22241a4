#include "app/editor/alea-form.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/editor/restoring.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/toasts.h"
#include "app/widgets/widget.h"
#include "json/text.h"

#define HEIGHT 640
#define MAX_CHOICE_LENGTH 36

struct _AleaForm
{
  GtkBox parent_instance;

  AdwHeaderBar *header;
  GtkWidget *done_button;
  GtkWidget *changed_note;
  GtkBox *page;

  AleaContext *context;
  GtkWidget *parent;
  AleaSheetItem *item;
  const AleaDraftFuncs *funcs;
  gpointer draft;
  AleaScope *scope;
  gboolean is_unsaved;
  /* While it saves or is filled. */
  gboolean is_busy;
};

G_DEFINE_FINAL_TYPE (AleaForm, alea_form, GTK_TYPE_BOX)

AleaContext *
alea_form_get_context (AleaForm *self)
{
  return self->context;
}

static void
collect_fields (GtkWidget *widget, GPtrArray *fields)
{
  if (ALEA_IS_FIELD (widget))
    g_ptr_array_add (fields, widget);
  else
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      collect_fields (child, fields);
}

static GPtrArray *
list_fields (AleaForm *self)
{
  GPtrArray *fields = g_ptr_array_new ();

  collect_fields (GTK_WIDGET (self->page), fields);
  return fields;
}

static void
update (AleaForm *self, gboolean is_changed)
{
  g_autoptr (GPtrArray) fields = NULL;
  AleaDialect dialect;

  if (self->is_busy || alea_context_get_item (self->context) != self->item)
    return;

  self->is_busy = TRUE;
  dialect = self->funcs->commit (self->draft, is_changed);
  self->is_busy = FALSE;
  fields = list_fields (self);
  for (guint i = 0; i < fields->len; i++)
    alea_field_check (fields->pdata[i],
                      self->scope ? self->scope : alea_context_get_scope (self->context), dialect);
}

void
alea_form_changed (AleaForm *self)
{
  self->is_unsaved = FALSE;
  update (self, TRUE);
}

void
alea_form_set_scope (AleaForm *self, AleaScope *scope)
{
  g_clear_pointer (&self->scope, alea_scope_free);
  self->scope = scope;
}

void
alea_form_mark_unsaved (AleaForm *self)
{
  self->is_unsaved = TRUE;
}

static void
done_cb (AleaForm *self)
{
  if (self->is_unsaved)
    alea_form_changed (self);
  if (self->funcs->finish == NULL || self->funcs->finish (self->draft))
    alea_compat_close_dialog (GTK_WIDGET (self));
}

static AleaField *
fill (AleaForm *self)
{
  AleaField *first;

  self->is_busy = TRUE;
  alea_widget_remove_children (self->page);
  first = self->funcs->fill (self->draft);
  self->is_busy = FALSE;
  update (self, FALSE);
  return first;
}

/* Typing goes on in the same field, or in none if fields have come or gone. */
static void
fill_again (AleaForm *self)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  g_autoptr (GPtrArray) before = list_fields (self);
  g_autoptr (GPtrArray) after = NULL;
  guint index = 0;
  gboolean was_typing =
      focus != NULL &&
      g_ptr_array_find (before, gtk_widget_get_ancestor (focus, ALEA_TYPE_FIELD), &index);
  int position =
      was_typing ? gtk_editable_get_position (alea_field_get_editable (before->pdata[index])) : 0;

  self->is_busy = TRUE;
  gtk_widget_grab_focus (self->done_button);
  fill (self);
  after = list_fields (self);
  if (was_typing && after->len == before->len)
    {
      gtk_widget_grab_focus (GTK_WIDGET (alea_field_get_editable (after->pdata[index])));
      gtk_editable_set_position (alea_field_get_editable (after->pdata[index]), position);
    }
  gtk_widget_set_visible (self->changed_note, TRUE);
  alea_compat_announce (GTK_WIDGET (self), gtk_label_get_text (GTK_LABEL (self->changed_note)));
}

static void
sheet_changed_cb (AleaForm *self, GParamSpec *property, AleaLibrary *library)
{
  G_GNUC_UNUSED g_autoptr (AleaForm) held = g_object_ref (self);
  const char *name = alea_sheet_item_get_name (self->item);

  if (alea_library_get_current (library) == self->item)
    {
      if (!self->is_busy && self->funcs->is_outdated != NULL &&
          self->funcs->is_outdated (self->draft))
        fill_again (self);
      return;
    }

  g_signal_handlers_disconnect_by_data (library, self);
  alea_compat_close_dialog (GTK_WIDGET (self));
  if (self->funcs->finish != NULL)
    return;
  if (alea_library_find (library, alea_sheet_item_get_id (self->item)) != NULL)
    alea_show_toast (self->parent, _ ("Another sheet was opened. The changes to “%s” are saved"),
                     name);
  else
    alea_offer_to_restore_sheet (self->context, self->parent, self->item);
}

static void
alea_form_unrealize (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_data (alea_context_get_library (ALEA_FORM (widget)->context),
                                        widget);
  GTK_WIDGET_CLASS (alea_form_parent_class)->unrealize (widget);
}

void
alea_form_present (AleaForm *self, GtkWidget *parent, const char *title)
{
  GtkWidget *focus = GTK_WIDGET (alea_field_get_editable (fill (self)));

  self->parent = GTK_WIDGET (gtk_widget_get_root (parent));
  g_signal_connect_object (alea_context_get_library (self->context), "notify::sheet",
                           G_CALLBACK (sheet_changed_cb), self, G_CONNECT_SWAPPED);
  alea_compat_present_dialog (parent, GTK_WIDGET (self), title, HEIGHT, self->done_button, focus);
  gtk_widget_grab_focus (focus);
}

/* Layout */

void
alea_form_add_header_button (AleaForm *self, GtkWidget *button)
{
  adw_header_bar_pack_start (self->header, button);
}

GtkBox *
alea_form_add_section (AleaForm *self, const char *title)
{
  GtkWidget *section = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);

  if (title != NULL)
    gtk_box_append (GTK_BOX (section),
                    g_object_new (GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_HEADING,
                                  "label", title, "xalign", 0.0, "margin-top", 6, "css-classes",
                                  (const char *[]){ "heading", NULL }, NULL));
  gtk_box_append (self->page, section);
  return GTK_BOX (section);
}

/* The section is no child of the expander, which would take it out of the form while it is shut. */
GtkBox *
alea_form_add_fold (AleaForm *self, const char *title, gboolean is_open)
{
  GtkBox *holder = alea_form_add_section (self, NULL);
  GtkWidget *section = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "wrap", TRUE,
                                   "css-classes", (const char *[]){ "heading", NULL }, NULL);
  GtkWidget *expander =
      g_object_new (GTK_TYPE_EXPANDER, "label-widget", label, "expanded", is_open, NULL);

  alea_widget_set_label (expander, "%s", title);
  g_object_bind_property (expander, "expanded", section, "visible", G_BINDING_SYNC_CREATE);
  gtk_box_append (holder, expander);
  gtk_box_append (holder, section);
  return GTK_BOX (section);
}

GtkListBox *
alea_form_add_group (GtkBox *section)
{
  GtkWidget *group = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  gtk_widget_add_css_class (group, "boxed-list");
  gtk_box_append (section, group);
  return GTK_LIST_BOX (group);
}

GtkWidget *
alea_form_row_new (GtkWidget *content)
{
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "focusable", FALSE,
                                 "child", content, NULL);

  gtk_widget_add_css_class (row, "form-row");
  return row;
}

GtkWidget *
alea_form_add_row (GtkListBox *group, GtkWidget *content)
{
  GtkWidget *row = alea_form_row_new (content);

  gtk_list_box_append (group, row);
  return row;
}

GtkWidget *
alea_form_add_titled_row (GtkListBox *group, const char *title, GtkWidget *control)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0,
                                               "hexpand", TRUE, "wrap", TRUE, NULL));
  gtk_box_append (GTK_BOX (box), control);
  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  alea_widget_set_label (control, "%s", title);
  return alea_form_add_row (group, box);
}

GtkWidget *
alea_form_row_get_control (GtkWidget *titled_row)
{
  return gtk_widget_get_last_child (gtk_list_box_row_get_child (GTK_LIST_BOX_ROW (titled_row)));
}

/* Controls. Each keeps the place in the draft that it writes to. */

void
alea_form_bind_control (AleaForm *self, gpointer control, const char *signal, GCallback write,
                        gpointer place)
{
  g_signal_connect_swapped (control, signal, write, place);
  g_signal_connect_object (control, signal, G_CALLBACK (alea_form_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
write_text (char **text, GtkEditable *editable)
{
  g_free (*text);
  *text = alea_editable_dup_trimmed (editable);
}

AleaField *
alea_form_bind_text (AleaForm *self, AleaFieldKind kind, const char *title, char **text)
{
  AleaField *field = alea_field_new (self->context, kind, title);

  gtk_widget_set_hexpand (GTK_WIDGET (field), TRUE);
  gtk_editable_set_text (alea_field_get_editable (field), *text ? *text : "");
  alea_form_bind_control (self, alea_field_get_editable (field), "changed", G_CALLBACK (write_text),
                          text);
  return field;
}

AleaField *
alea_form_add_text (AleaForm *self, GtkListBox *group, AleaFieldKind kind, const char *title,
                    char **text)
{
  AleaField *field = alea_form_bind_text (self, kind, title, text);

  alea_form_add_row (group, GTK_WIDGET (field));
  return field;
}

static void
write_number (int *number, GtkSpinButton *button)
{
  *number = gtk_spin_button_get_value_as_int (button);
}

GtkWidget *
alea_form_bind_number (AleaForm *self, int *number, int min, int max)
{
  GtkWidget *button = gtk_spin_button_new_with_range (min, max, 1);

  g_object_set (button, "value", (double)*number, "width-chars", 3, "max-width-chars", 3, NULL);
  alea_spin_button_follow_typing (GTK_SPIN_BUTTON (button));
  alea_form_bind_control (self, button, "value-changed", G_CALLBACK (write_number), number);
  return button;
}

GtkWidget *
alea_form_add_number (AleaForm *self, GtkListBox *group, const char *title, int *number, int min,
                      int max)
{
  return alea_form_add_titled_row (group, title, alea_form_bind_number (self, number, min, max));
}

static void
write_flag (guint *flags, GParamSpec *property, GtkSwitch *control)
{
  guint flag = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (control), "flag"));

  *flags = gtk_switch_get_active (control) ? *flags | flag : *flags & ~flag;
}

GtkWidget *
alea_form_add_flag (AleaForm *self, GtkListBox *group, const char *title, guint *flags, guint flag)
{
  GtkWidget *control = g_object_new (GTK_TYPE_SWITCH, "active", (*flags & flag) != 0, NULL);

  g_object_set_data (G_OBJECT (control), "flag", GUINT_TO_POINTER (flag));
  alea_form_bind_control (self, control, "notify::active", G_CALLBACK (write_flag), flags);
  return alea_form_add_titled_row (group, title, control);
}

static void
write_choice (guint *index, GParamSpec *property, GtkDropDown *control)
{
  if (gtk_drop_down_get_selected (control) != GTK_INVALID_LIST_POSITION)
    *index = gtk_drop_down_get_selected (control);
}

static void
set_up_name_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                    "max-width-chars", MAX_CHOICE_LENGTH, NULL);
  GtkExpression *object = gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item");

  gtk_expression_bind (gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, object, "string"),
                       label, "label", item);
  gtk_list_item_set_child (item, label);
}

GtkWidget *
alea_name_choice_new (GtkStringList *names, guint selected)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_name_cb), NULL);
  return g_object_new (GTK_TYPE_DROP_DOWN, "factory", factory, "model", names, "selected", selected,
                       NULL);
}

GtkWidget *
alea_form_bind_name_choice (AleaForm *self, const char *const *names, guint *index)
{
  g_autoptr (GtkStringList) list = gtk_string_list_new (names);
  GtkWidget *control = alea_name_choice_new (list, *index);

  alea_form_bind_control (self, control, "notify::selected", G_CALLBACK (write_choice), index);
  return control;
}

GtkWidget *
alea_form_add_name_choice (AleaForm *self, GtkListBox *group, const char *title,
                           const char *const *names, guint *index)
{
  return alea_form_add_titled_row (group, title, alea_form_bind_name_choice (self, names, index));
}

static void
write_name (char **name, GParamSpec *property, GtkDropDown *control)
{
  GtkStringObject *chosen = gtk_drop_down_get_selected_item (control);
  gboolean is_none = gtk_drop_down_get_selected (control) == 0 &&
                     g_object_get_data (G_OBJECT (control), "has-none");

  if (chosen != NULL)
    alea_replace_text (name, is_none ? NULL : gtk_string_object_get_string (chosen));
}

GtkWidget *
alea_form_bind_name (AleaForm *self, const char *title, const char *none, const char *const *names,
                     char **name)
{
  g_autoptr (GtkStringList) list = gtk_string_list_new ((const char *[]){ none, NULL });
  GtkWidget *control;
  guint place = 0;

  gtk_string_list_splice (list, none != NULL, 0, names);
  while (names[place] != NULL && g_strcmp0 (names[place], *name) != 0)
    place++;
  if (*name != NULL && names[place] == NULL)
    gtk_string_list_append (list, *name);

  control = alea_name_choice_new (list, *name ? place + (none != NULL) : 0);
  g_object_set_data (G_OBJECT (control), "has-none", GINT_TO_POINTER (none != NULL));
  alea_widget_set_label (control, "%s", title);
  alea_form_bind_control (self, control, "notify::selected", G_CALLBACK (write_name), name);
  return control;
}

GtkWidget *
alea_form_bind_choice (AleaForm *self, const char *title, const char *const *titles, guint *index)
{
  GtkStringList *translated = gtk_string_list_new (NULL);
  GtkWidget *control;

  for (; *titles != NULL; titles++)
    gtk_string_list_append (translated, _ (*titles));
  control = gtk_drop_down_new (G_LIST_MODEL (translated), NULL);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (control), *index);
  alea_widget_set_label (control, "%s", title);
  alea_form_bind_control (self, control, "notify::selected", G_CALLBACK (write_choice), index);
  return control;
}

void
alea_form_add_choice (AleaForm *self, GtkListBox *group, const char *title,
                      const char *const *titles, guint *index)
{
  alea_form_add_titled_row (group, title, alea_form_bind_choice (self, title, titles, index));
}

static void
alea_form_finalize (GObject *object)
{
  ALEA_FORM (object)->funcs->free (ALEA_FORM (object)->draft);
  g_object_unref (ALEA_FORM (object)->item);
  g_clear_pointer (&ALEA_FORM (object)->scope, alea_scope_free);
  G_OBJECT_CLASS (alea_form_parent_class)->finalize (object);
}

static void
alea_form_class_init (AleaFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_form_finalize;
  widget_class->unrealize = alea_form_unrealize;
  alea_widget_class_set_template (widget_class, "editor/alea-form.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaForm, header);
  gtk_widget_class_bind_template_child (widget_class, AleaForm, done_button);
  gtk_widget_class_bind_template_child (widget_class, AleaForm, changed_note);
  gtk_widget_class_bind_template_child (widget_class, AleaForm, page);
  gtk_widget_class_bind_template_callback (widget_class, done_cb);
}

static void
alea_form_init (AleaForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

AleaForm *
alea_form_new (AleaContext *context, const AleaDraftFuncs *funcs, gpointer draft)
{
  AleaForm *self = g_object_new (ALEA_TYPE_FORM, NULL);

  self->context = context;
  self->item = g_object_ref (alea_context_get_item (context));
  self->funcs = funcs;
  self->draft = draft;
  return self;
}
