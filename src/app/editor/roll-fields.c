#include "app/editor/roll-fields.h"

#include <glib/gi18n.h>

#include "app/editor/check-fields.h"
#include "app/widgets/labels.h"
#include "sheet/counters.h"

/* A list in the draft, and where its rows or groups go. */
typedef struct
{
  AleaForm *form;
  GPtrArray *items;
  GtkWidget *container;
  AleaDamageRole first_role;
  const AleaListKind *kind;
} List;

static List *
attach_list (AleaForm *form, GPtrArray *items, gpointer container)
{
  List *list = g_new (List, 1);

  *list = (List){ form, items, container };
  g_object_set_data_full (container, "list", list, g_free);
  return list;
}

static GtkWidget *
new_icon_button (GType type, const char *icon, const char *title)
{
  GtkWidget *button = g_object_new (type, "icon-name", icon, "tooltip-text", title, "valign",
                                    GTK_ALIGN_START, NULL);

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, "beside-field");
  alea_widget_set_label (button, "%s", title);
  return button;
}

static GtkWidget *
new_add_button (const char *title, GCallback add, List *list)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child",
                                    g_object_new (ADW_TYPE_BUTTON_CONTENT, "icon-name",
                                                  "list-add-symbolic", "label", title, NULL),
                                    "halign", GTK_ALIGN_START, NULL);

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, "compact");
  alea_widget_set_label (button, "%s", title);
  g_signal_connect_swapped (button, "clicked", add, list);
  return button;
}

static GtkWidget *
new_line (gpointer first, gpointer second, gpointer third, gpointer fourth)
{
  GtkWidget *children[] = { first, second, third, fourth };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  for (gsize i = 0; i < G_N_ELEMENTS (children) && children[i] != NULL; i++)
    gtk_box_append (GTK_BOX (box), children[i]);
  return box;
}

/* @holder is the row or the group of one item. The focus goes on to what follows it. */
static void
remove_cb (GtkWidget *holder)
{
  GtkWidget *container = gtk_widget_get_parent (holder);
  List *list = g_object_get_data (G_OBJECT (container), "list");
  gpointer item = g_object_get_data (G_OBJECT (holder), "item");

  gtk_widget_child_focus (gtk_widget_get_next_sibling (holder), GTK_DIR_TAB_FORWARD);
  if (GTK_IS_LIST_BOX (container))
    gtk_list_box_remove (GTK_LIST_BOX (container), holder);
  else
    gtk_box_remove (GTK_BOX (container), holder);
  g_ptr_array_remove (list->items, item);
  alea_form_changed (list->form);
}

static void
make_removable (GtkWidget *holder, GtkWidget *button, gpointer item)
{
  g_object_set_data (G_OBJECT (holder), "item", item);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (remove_cb), holder);
}

static GtkWidget *
add_item_row (List *list, gpointer item, int position)
{
  GtkWidget *content = list->kind->build (list->form, item);
  GtkWidget *remove =
      new_icon_button (GTK_TYPE_BUTTON, "user-trash-symbolic", _ (list->kind->remove_title));
  GtkWidget *row = alea_form_row_new (new_line (content, remove, NULL, NULL));

  gtk_widget_set_hexpand (content, TRUE);
  gtk_widget_remove_css_class (remove, "beside-field");
  make_removable (row, remove, item);
  gtk_list_box_insert (GTK_LIST_BOX (list->container), row, position);
  return content;
}

static void
add_item_cb (List *list, GtkWidget *button)
{
  int position = gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (gtk_widget_get_parent (button)));
  gpointer item;

  if (list->items->len >= ALEA_MAX_LIST_LENGTH)
    return;
  item = list->kind->make (alea_context_get_sheet (alea_form_get_context (list->form)));
  g_ptr_array_add (list->items, item);
  gtk_widget_child_focus (add_item_row (list, item, position), GTK_DIR_TAB_FORWARD);
  alea_form_changed (list->form);
}

void
alea_form_add_list (AleaForm *form, GtkListBox *group, GPtrArray *items, const AleaListKind *kind)
{
  List *list = attach_list (form, items, group);

  list->kind = kind;
  for (guint i = 0; i < items->len; i++)
    add_item_row (list, items->pdata[i], -1);
  alea_form_add_row (group, new_add_button (_ (kind->add_title), G_CALLBACK (add_item_cb), list));
}

/* Damage */

static GtkWidget *
new_rare_fields (AleaForm *form, AleaDamage *damage, gboolean has_levels)
{
  static const char *const roles[] = { N_ ("Weapon damage"), N_ ("Extra damage"),
                                       N_ ("Only on a critical hit"), NULL };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  gtk_box_append (GTK_BOX (box),
                  alea_form_bind_choice (form, _ ("Kind of Damage"), roles, &damage->role));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (alea_form_bind_text (
                                     form, ALEA_FIELD_FORMULA, _ ("Other Dice on a Critical Hit"),
                                     &damage->crit_formula)));
  if (has_levels || damage->per_level != NULL)
    gtk_box_append (GTK_BOX (box), GTK_WIDGET (alea_form_bind_text (form, ALEA_FIELD_FORMULA,
                                                                    _ ("Added per Higher Level"),
                                                                    &damage->per_level)));
  return box;
}

static AleaField *
add_damage_row (List *list, AleaDamage *damage, int position)
{
  AleaField *formula =
      alea_form_bind_text (list->form, ALEA_FIELD_FORMULA, _ ("Damage"), &damage->formula);
  AleaField *type =
      alea_form_bind_text (list->form, ALEA_FIELD_DAMAGE_TYPE, _ ("Type"), &damage->type);
  GtkWidget *more = new_icon_button (GTK_TYPE_TOGGLE_BUTTON, "view-more-symbolic",
                                     _ ("Critical Hits and Higher Levels"));
  GtkWidget *remove = new_icon_button (GTK_TYPE_BUTTON, "user-trash-symbolic", _ ("Remove Damage"));
  GtkWidget *rare = new_rare_fields (list->form, damage, list->first_role == ALEA_ROLE_WEAPON);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *row = alea_form_row_new (box);

  gtk_widget_set_hexpand (GTK_WIDGET (type), FALSE);
  gtk_editable_set_width_chars (alea_field_get_editable (formula), 8);
  gtk_editable_set_max_width_chars (alea_field_get_editable (type), 11);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (more), damage->crit_formula != NULL ||
                                                              damage->per_level != NULL ||
                                                              damage->role == ALEA_ROLE_CRIT_ONLY);
  g_object_bind_property (more, "active", rare, "visible", G_BINDING_SYNC_CREATE);
  gtk_box_append (GTK_BOX (box), new_line (formula, type, more, remove));
  gtk_box_append (GTK_BOX (box), rare);

  make_removable (row, remove, damage);
  gtk_list_box_insert (GTK_LIST_BOX (list->container), row, position);
  return formula;
}

static void
add_damage_cb (List *list, GtkWidget *button)
{
  AleaDamage *damage =
      alea_damage_new (NULL, NULL, list->items->len == 0 ? list->first_role : ALEA_ROLE_EXTRA);
  int position = gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (gtk_widget_get_parent (button)));

  g_ptr_array_add (list->items, damage);
  gtk_widget_grab_focus (
      GTK_WIDGET (alea_field_get_editable (add_damage_row (list, damage, position))));
}

void
alea_form_add_damage (AleaForm *form, GtkListBox *group, GPtrArray *parts,
                      AleaDamageRole first_role)
{
  List *list = attach_list (form, parts, group);

  list->first_role = first_role;
  for (guint i = 0; i < parts->len; i++)
    add_damage_row (list, parts->pdata[i], -1);
  alea_form_add_row (group, new_add_button (_ ("Add Damage"), G_CALLBACK (add_damage_cb), list));
}

/* Costs */

void
alea_form_add_cost (AleaForm *form, GtkListBox *group, AleaCost *cost)
{
  g_auto (GStrv) payers =
      alea_sheet_list_payers (alea_context_get_sheet (alea_form_get_context (form)));
  GtkWidget *choice;
  AleaField *amount;

  if (payers[0] == NULL && cost->counter == NULL)
    return;

  choice = alea_form_bind_name (form, _ ("Spends From Counter"), _ ("Nothing"),
                                (const char *const *)payers, &cost->counter);
  alea_form_add_titled_row (group, _ ("Spends From Counter"), choice);

  amount = alea_form_add_text (form, group, ALEA_FIELD_NUMBER, _ ("Amount"), &cost->amount);
  g_object_set (alea_field_get_editable (amount), "placeholder-text", "1", NULL);
  /* Any place but the first is true. */
  g_object_bind_property (choice, "selected", gtk_widget_get_parent (GTK_WIDGET (amount)),
                          "visible", G_BINDING_SYNC_CREATE);
}

/* Variants */

static AleaField *
add_variant_group (List *list, AleaOption *variant, GtkWidget *button)
{
  GtkListBox *group = alea_form_add_group (GTK_BOX (list->container));
  AleaField *name =
      alea_form_bind_text (list->form, ALEA_FIELD_TEXT, _ ("Variant Name"), &variant->name);
  AleaField *bonus =
      alea_form_bind_text (list->form, ALEA_FIELD_BONUS, _ ("Added to the Roll"), &variant->check);
  GtkWidget *remove =
      new_icon_button (GTK_TYPE_BUTTON, "user-trash-symbolic", _ ("Remove Variant"));

  alea_form_add_row (group, new_line (name, bonus, remove, NULL));
  alea_form_add_input_bonuses (list->form, group, variant->inputs);
  alea_form_add_damage (list->form, group, variant->damage, ALEA_ROLE_WEAPON);
  alea_form_add_cost (list->form, group, &variant->cost);
  make_removable (GTK_WIDGET (group), remove, variant);
  gtk_box_reorder_child_after (GTK_BOX (list->container), button, GTK_WIDGET (group));
  return name;
}

static void
add_variant_cb (List *list, GtkWidget *button)
{
  g_autofree char *name = g_strdup_printf (_ ("Variant %u"), list->items->len + 1);
  AleaOption *variant = alea_option_new (name, NULL);

  g_ptr_array_add (list->items, variant);
  gtk_widget_grab_focus (
      GTK_WIDGET (alea_field_get_editable (add_variant_group (list, variant, button))));
}

void
alea_form_add_variants (AleaForm *form, GPtrArray *variants)
{
  GtkBox *section = alea_form_add_section (form, _ ("Variants"));
  List *list = attach_list (form, variants, section);
  GtkWidget *button = new_add_button (_ ("Add Variant"), G_CALLBACK (add_variant_cb), list);

  gtk_box_append (
      section,
      alea_remark_new (_ (
          "Each is one more button on the row. Its damage and its cost, if it has any, replace those above.")));
  gtk_box_append (section, button);
  for (guint i = 0; i < variants->len; i++)
    add_variant_group (list, variants->pdata[i], button);
}
