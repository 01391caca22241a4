#include "app/sheets/alea-sheet-popover.h"

#include <glib/gi18n.h>

#include "app/widgets/alea-lazy-list.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "store/library/search.h"

/* With more sheets than this, the list can be searched. */
#define FEW_SHEETS 6
#define MAX_LIST_HEIGHT 210
#define MAX_NAME_LENGTH 24

struct _AleaSheetPopover
{
  GtkPopover parent_instance;

  GtkEditable *entry;
  AleaLazyList *list;
  GtkWidget *nothing_found;
  GtkWidget *separator;
  GtkToggleButton *creatures_button;

  AleaLibrary *library;
  GPtrArray *found;
};

G_DEFINE_FINAL_TYPE (AleaSheetPopover, alea_sheet_popover, GTK_TYPE_POPOVER)

static void
choose (AleaSheetPopover *self, guint index)
{
  AleaSheetItem *item =
      index < self->found->len
          ? alea_library_find (self->library, ((AleaSheetEntry *)self->found->pdata[index])->id)
          : NULL;

  if (item == NULL)
    return;
  gtk_popover_popdown (GTK_POPOVER (self));
  alea_library_set_current (self->library, item);
}

static void
row_clicked_cb (AleaSheetPopover *self, GObject *row)
{
  choose (self, GPOINTER_TO_UINT (g_object_get_data (row, "index")));
}

static GtkWidget *
new_row (gpointer self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *row = g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, NULL);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE,
                                               "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                                               MAX_NAME_LENGTH, "single-line-mode", TRUE, NULL));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                "icon-name", "object-select-symbolic", NULL));
  g_signal_connect_swapped (row, "clicked", G_CALLBACK (row_clicked_cb), self);
  return row;
}

static void
fill_row (GtkWidget *row, guint index, gpointer data)
{
  AleaSheetPopover *self = data;
  const AleaSheetEntry *entry = self->found->pdata[index];
  AleaSheetItem *current = alea_library_get_current (self->library);
  gboolean is_current =
      current != NULL && g_str_equal (alea_sheet_item_get_id (current), entry->id);
  GtkWidget *box = gtk_button_get_child (GTK_BUTTON (row));

  g_object_set_data (G_OBJECT (row), "index", GUINT_TO_POINTER (index));
  alea_label_show_text (GTK_LABEL (gtk_widget_get_first_child (box)), entry->name);
  gtk_widget_set_visible (gtk_widget_get_last_child (box), is_current);
  alea_widget_set_label (row, is_current ? _ ("%s, the current sheet") : _ ("Switch to %s"),
                         entry->name);
}

/* Creatures have a list of their own, but a search finds everyone. */
static void
keep_one_kind (AleaSheetPopover *self)
{
  gboolean wants_creatures = gtk_toggle_button_get_active (self->creatures_button);
  guint n_creatures = 0;

  for (guint i = 0; i < self->found->len; i++)
    n_creatures += ((const AleaSheetEntry *)self->found->pdata[i])->is_creature != FALSE;
  if (gtk_editable_get_text (self->entry)[0] != '\0')
    n_creatures = 0;

  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->creatures_button)),
                          n_creatures > 0);
  for (guint i = self->found->len; n_creatures > 0 && i > 0; i--)
    if (((const AleaSheetEntry *)self->found->pdata[i - 1])->is_creature != wants_creatures)
      g_ptr_array_remove_index (self->found, i - 1);
}

static void
search (AleaSheetPopover *self)
{
  const GPtrArray *entries = alea_library_get_entries (self->library);

  alea_lazy_list_clear (self->list);
  g_ptr_array_unref (self->found);
  self->found = alea_search_sheets (entries, gtk_editable_get_text (self->entry));
  keep_one_kind (self);
  alea_lazy_list_refresh (self->list, self->found->len);
  gtk_widget_set_visible (GTK_WIDGET (self->list), self->found->len > 0);
  gtk_widget_set_visible (self->nothing_found,
                          self->found->len == 0 && gtk_editable_get_text (self->entry)[0] != '\0');
  gtk_widget_set_visible (self->separator, entries->len > 0);
}

static void
entered_cb (AleaSheetPopover *self)
{
  choose (self, 0);
}

static void
alea_sheet_popover_show (GtkWidget *widget)
{
  AleaSheetPopover *self = ALEA_SHEET_POPOVER (widget);
  gboolean has_many = alea_library_get_entries (self->library)->len > FEW_SHEETS;

  if (gtk_editable_get_text (self->entry)[0] != '\0')
    gtk_editable_set_text (self->entry, "");
  else
    search (self);
  gtk_widget_set_visible (GTK_WIDGET (self->entry), has_many);
  GTK_WIDGET_CLASS (alea_sheet_popover_parent_class)->show (widget);
  if (has_many)
    gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

static void
alea_sheet_popover_finalize (GObject *object)
{
  g_ptr_array_unref (ALEA_SHEET_POPOVER (object)->found);
  G_OBJECT_CLASS (alea_sheet_popover_parent_class)->finalize (object);
}

static void
alea_sheet_popover_class_init (AleaSheetPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_sheet_popover_finalize;
  widget_class->show = alea_sheet_popover_show;

  g_type_ensure (ALEA_TYPE_LAZY_LIST);
  alea_widget_class_set_template (widget_class, "sheets/alea-sheet-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPopover, entry);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPopover, list);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPopover, nothing_found);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPopover, separator);
  gtk_widget_class_bind_template_child (widget_class, AleaSheetPopover, creatures_button);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, entered_cb);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

/* A GtkPopoverMenu would take the keys that are meant for the search entry. */
static void
make_menu_item (AleaSheetPopover *self, GtkButton *button)
{
  gtk_button_set_has_frame (button, FALSE);
  gtk_label_set_xalign (GTK_LABEL (gtk_button_get_child (button)), 0);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (gtk_popover_popdown), self);
}

static void
alea_sheet_popover_init (AleaSheetPopover *self)
{
  self->found = alea_sheet_entries_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  for (GtkWidget *child = self->separator; child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_BUTTON (child))
      make_menu_item (self, GTK_BUTTON (child));
  alea_lazy_list_set_factory (self->list, new_row, fill_row, self);
  alea_lazy_list_set_max_height (self->list, MAX_LIST_HEIGHT);
}

GtkWidget *
alea_sheet_popover_new (AleaLibrary *library)
{
  AleaSheetPopover *self = g_object_new (ALEA_TYPE_SHEET_POPOVER, NULL);

  self->library = library;
  return GTK_WIDGET (self);
}
