#include "app/import/alea-batch-dialog.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/compat/compat.h"
#include "app/import/preview-rows.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "json/fold.h"

#define HEIGHT 640
#define PROGRESS_MILLISECONDS 100

/* An item of the batch, as a list model needs it. */
#define ALEA_TYPE_BATCH_CHOICE (alea_batch_choice_get_type ())
G_DECLARE_FINAL_TYPE (AleaBatchChoice, alea_batch_choice, ALEA, BATCH_CHOICE, GObject)

struct _AleaBatchChoice
{
  GObject parent_instance;

  AleaBatchItem *item;
  /* Folded at the first search. */
  char *key;
  /* Its check button, while it has a row. */
  GtkCheckButton *check;
};

G_DEFINE_FINAL_TYPE (AleaBatchChoice, alea_batch_choice, G_TYPE_OBJECT)

static void
alea_batch_choice_finalize (GObject *object)
{
  g_free (ALEA_BATCH_CHOICE (object)->key);
  G_OBJECT_CLASS (alea_batch_choice_parent_class)->finalize (object);
}

static void
alea_batch_choice_class_init (AleaBatchChoiceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = alea_batch_choice_finalize;
}

static void
alea_batch_choice_init (AleaBatchChoice *self)
{
}

struct _AleaBatchDialog
{
  AdwBin parent_instance;

  GtkWidget *cancel_button;
  GtkWidget *back_button;
  GtkButton *save_button;
  GtkStack *pages;
  GtkLabel *activity;
  GtkProgressBar *progress;
  GtkEditable *search;
  GtkCheckButton *all;
  GtkButton *faults_button;
  GtkStack *results;
  GtkListView *list;
  AdwPreferencesGroup *heading;
  GtkWidget *warnings_group;
  GtkListBox *warnings;
  GtkListBox *contents;

  AleaBatch *batch;
  GtkFilterListModel *shown;
  GtkFilter *filter;
  char *query;
  guint watching;
  gboolean is_updating;
  /* What had the focus when the details were opened. */
  GtkWidget *opener; /* weak */
};

G_DEFINE_FINAL_TYPE (AleaBatchDialog, alea_batch_dialog, ADW_TYPE_BIN)

static guint save_signal;

static void
show_page (AleaBatchDialog *self, const char *page)
{
  g_clear_handle_id (&self->watching, g_source_remove);
  gtk_stack_set_visible_child_name (self->pages, page);
  gtk_widget_set_visible (self->back_button, g_str_equal (page, "details"));
  gtk_widget_set_visible (self->cancel_button, !g_str_equal (page, "details"));
  gtk_widget_set_visible (GTK_WIDGET (self->save_button), g_str_equal (page, "list"));
}

static gboolean
watch_cb (gpointer data)
{
  AleaBatchDialog *self = data;

  gtk_progress_bar_set_fraction (self->progress, alea_batch_get_progress (self->batch));
  return G_SOURCE_CONTINUE;
}

static void
show_progress (AleaBatchDialog *self, const char *activity)
{
  show_page (self, "progress");
  gtk_label_set_text (self->activity, activity);
  gtk_progress_bar_set_fraction (self->progress, 0);
  self->watching = g_timeout_add (PROGRESS_MILLISECONDS, watch_cb, self);
}

/* Details */

static void
show_details (AleaBatchDialog *self, GtkWidget *opener, const char *title, GStrv warnings,
              const AleaSheet *sheet)
{
  g_autofree char *markup = g_markup_escape_text (title, -1);

  g_set_weak_pointer (&self->opener, opener);
  adw_preferences_group_set_title (self->heading, markup);
  alea_show_warnings (self->warnings, (const char *const *)warnings);
  gtk_widget_set_visible (self->warnings_group, warnings[0] != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->contents),
                          sheet != NULL && alea_show_contents (self->contents, sheet, NULL));
  show_page (self, "details");
  gtk_widget_grab_focus (self->back_button);
}

static void
back_cb (AleaBatchDialog *self)
{
  show_page (self, "list");
  if (self->opener == NULL || !gtk_widget_grab_focus (self->opener))
    gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

static void
faults_cb (AleaBatchDialog *self)
{
  g_autofree GStrv messages = g_new0 (char *, self->batch->faults->len + 1);

  for (guint i = 0; i < self->batch->faults->len; i++)
    messages[i] = ((GError *)self->batch->faults->pdata[i])->message;
  show_details (self, GTK_WIDGET (self->faults_button), gtk_button_get_label (self->faults_button),
                messages, NULL);
}

static AleaBatchDialog *
get_dialog (gpointer widget)
{
  return ALEA_BATCH_DIALOG (gtk_widget_get_ancestor (widget, ALEA_TYPE_BATCH_DIALOG));
}

static void
preview_cb (GtkWidget *button, GtkListItem *row)
{
  const AleaBatchChoice *choice = gtk_list_item_get_item (row);
  g_autoptr (AleaImport) import = choice ? alea_batch_item_open (choice->item, NULL) : NULL;

  if (import != NULL)
    show_details (get_dialog (button), button, import->sheet->name, import->warnings,
                  import->sheet);
}

/* The checklist */

static void
update_counts (AleaBatchDialog *self)
{
  guint n_shown = g_list_model_get_n_items (G_LIST_MODEL (self->shown));
  g_autofree char *label = NULL;
  guint n_shown_chosen = 0;
  guint n_chosen = 0;

  for (guint i = 0; i < self->batch->items->len; i++)
    n_chosen += ((AleaBatchItem *)self->batch->items->pdata[i])->is_chosen != FALSE;
  for (guint i = 0; i < n_shown; i++)
    {
      g_autoptr (AleaBatchChoice) choice = g_list_model_get_item (G_LIST_MODEL (self->shown), i);

      n_shown_chosen += choice->item->is_chosen != FALSE;
    }

  /* Translators: a button; %u is how many sheets are ticked. */
  label = g_strdup_printf (_ ("_Import %u"), n_chosen);
  gtk_button_set_label (self->save_button, label);
  gtk_widget_set_sensitive (GTK_WIDGET (self->save_button), n_chosen > 0);
  gtk_stack_set_visible_child_name (self->results, n_shown > 0 ? "some" : "none");

  self->is_updating = TRUE;
  gtk_check_button_set_label (self->all, *self->query ? _ ("_All Found") : _ ("_All"));
  gtk_check_button_set_active (self->all, n_shown > 0 && n_shown_chosen == n_shown);
  gtk_check_button_set_inconsistent (self->all, n_shown_chosen > 0 && n_shown_chosen < n_shown);
  self->is_updating = FALSE;
}

static void
all_toggled_cb (AleaBatchDialog *self)
{
  if (self->is_updating)
    return;

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->shown)); i++)
    {
      g_autoptr (AleaBatchChoice) choice = g_list_model_get_item (G_LIST_MODEL (self->shown), i);

      choice->item->is_chosen = gtk_check_button_get_active (self->all);
      if (choice->check != NULL)
        gtk_check_button_set_active (choice->check, choice->item->is_chosen);
    }
  update_counts (self);
}

static void
toggled_cb (GtkCheckButton *check, GtkListItem *row)
{
  const AleaBatchChoice *choice = gtk_list_item_get_item (row);

  if (choice == NULL || choice->item->is_chosen == gtk_check_button_get_active (check))
    return;
  choice->item->is_chosen = gtk_check_button_get_active (check);
  update_counts (get_dialog (check));
}

static void
activate_cb (AleaBatchDialog *self, guint position)
{
  g_autoptr (AleaBatchChoice) choice = g_list_model_get_item (G_LIST_MODEL (self->shown), position);

  if (choice != NULL && choice->check != NULL)
    gtk_check_button_set_active (choice->check, !choice->item->is_chosen);
}

static GtkWidget *
add_label (GtkWidget *box)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_box_append (GTK_BOX (box), label);
  return label;
}

static void
setup_cb (GtkListItemFactory *factory, GtkListItem *row)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 9, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *labels = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "go-next-symbolic", "has-frame", FALSE, "valign",
                    GTK_ALIGN_CENTER, "tooltip-text", _ ("Preview"), NULL);

  add_label (labels);
  gtk_widget_set_css_classes (add_label (labels), (const char *[]){ "caption", "dim-label", NULL });
  g_signal_connect (check, "toggled", G_CALLBACK (toggled_cb), row);
  g_signal_connect (button, "clicked", G_CALLBACK (preview_cb), row);
  gtk_box_append (GTK_BOX (box), check);
  gtk_box_append (GTK_BOX (box), labels);
  gtk_box_append (GTK_BOX (box), button);
  gtk_list_item_set_child (row, box);
}

static char *
describe (const AleaBatchItem *item)
{
  guint n_warnings = g_strv_length (item->warnings);
  GString *text = g_string_new (NULL);

  if (item->id != NULL)
    g_string_printf (text, "%s · ", item->source ? _ ("Updates its sheet") : _ ("Already here"));
  if (n_warnings > 0)
    {
      g_string_append_printf (text, ngettext ("%u warning", "%u warnings", n_warnings), n_warnings);
      g_string_append (text, " · ");
    }
  return g_string_free (g_string_append (text, item->source ? item->source : "Alea"), FALSE);
}

static void
bind_cb (GtkListItemFactory *factory, GtkListItem *row)
{
  AleaBatchChoice *choice = gtk_list_item_get_item (row);
  const char *name = choice->item->entry->name;
  GtkWidget *check = gtk_widget_get_first_child (gtk_list_item_get_child (row));
  GtkWidget *labels = gtk_widget_get_next_sibling (check);
  g_autofree char *detail = describe (choice->item);

  choice->check = GTK_CHECK_BUTTON (check);
  gtk_check_button_set_active (choice->check, choice->item->is_chosen);
  alea_label_show_text (GTK_LABEL (gtk_widget_get_first_child (labels)), name);
  alea_label_show_text (GTK_LABEL (gtk_widget_get_last_child (labels)), detail);
  alea_widget_set_label (check, "%s", name);
  alea_widget_set_label (gtk_widget_get_next_sibling (labels), _ ("Preview %s"), name);
}

static void
unbind_cb (GtkListItemFactory *factory, GtkListItem *row)
{
  AleaBatchChoice *choice = gtk_list_item_get_item (row);

  if (choice != NULL &&
      GTK_WIDGET (choice->check) == gtk_widget_get_first_child (gtk_list_item_get_child (row)))
    choice->check = NULL;
}

static gboolean
matches (gpointer object, gpointer data)
{
  const AleaBatchDialog *self = data;
  AleaBatchChoice *choice = object;

  if (*self->query != '\0' && choice->key == NULL)
    choice->key = alea_fold_text (choice->item->entry->name);
  return *self->query == '\0' || strstr (choice->key, self->query) != NULL;
}

static void
search_changed_cb (AleaBatchDialog *self)
{
  g_free (self->query);
  self->query = g_strstrip (alea_fold_text (gtk_editable_get_text (self->search)));
  gtk_filter_changed (self->filter, GTK_FILTER_CHANGE_DIFFERENT);
  update_counts (self);
}

static void
save_cb (AleaBatchDialog *self)
{
  show_progress (self, _ ("Importing…"));
  gtk_widget_grab_focus (self->cancel_button);
  gtk_list_view_set_model (self->list, NULL);
  g_signal_emit (self, save_signal, 0);
}

void
alea_batch_dialog_show_list (AleaBatchDialog *self)
{
  g_autoptr (GListStore) choices = g_list_store_new (ALEA_TYPE_BATCH_CHOICE);
  g_autoptr (GtkNoSelection) selection = NULL;
  guint n_faults = self->batch->faults->len;
  g_autofree char *faults = g_strdup_printf (
      ngettext ("%u Could Not Be Read", "%u Could Not Be Read", n_faults), n_faults);

  for (guint i = 0; i < self->batch->items->len; i++)
    {
      g_autoptr (AleaBatchChoice) choice = g_object_new (ALEA_TYPE_BATCH_CHOICE, NULL);

      choice->item = self->batch->items->pdata[i];
      g_list_store_append (choices, choice);
    }
  gtk_filter_list_model_set_model (self->shown, G_LIST_MODEL (choices));
  selection = gtk_no_selection_new (G_LIST_MODEL (g_object_ref (self->shown)));
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (selection));

  gtk_button_set_label (self->faults_button, faults);
  gtk_widget_set_visible (GTK_WIDGET (self->faults_button), n_faults > 0);
  update_counts (self);
  back_cb (self);
  if (self->batch->items->len == 0)
    faults_cb (self);
}

static void
alea_batch_dialog_dispose (GObject *object)
{
  AleaBatchDialog *self = ALEA_BATCH_DIALOG (object);

  g_clear_handle_id (&self->watching, g_source_remove);
  g_clear_weak_pointer (&self->opener);
  alea_template_dispose (object);
}

static void
alea_batch_dialog_finalize (GObject *object)
{
  AleaBatchDialog *self = ALEA_BATCH_DIALOG (object);

  g_object_unref (self->shown);
  alea_batch_unref (self->batch);
  g_free (self->query);
  G_OBJECT_CLASS (alea_batch_dialog_parent_class)->finalize (object);
}

static void
alea_batch_dialog_class_init (AleaBatchDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_batch_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = alea_batch_dialog_finalize;
  save_signal = g_signal_new ("save", ALEA_TYPE_BATCH_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                              NULL, G_TYPE_NONE, 0);

  alea_widget_class_set_template (widget_class, "import/alea-batch-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, back_button);
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, save_button);
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, pages);
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, activity);
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, progress);
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, search);
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, all);
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, faults_button);
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, results);
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, list);
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, warnings_group);
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, warnings);
  gtk_widget_class_bind_template_child (widget_class, AleaBatchDialog, contents);
  gtk_widget_class_bind_template_callback (widget_class, back_cb);
  gtk_widget_class_bind_template_callback (widget_class, save_cb);
  gtk_widget_class_bind_template_callback (widget_class, faults_cb);
  gtk_widget_class_bind_template_callback (widget_class, all_toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, setup_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_cb);
  gtk_widget_class_bind_template_callback (widget_class, unbind_cb);
  gtk_widget_class_bind_template_callback (widget_class, alea_compat_close_dialog);
}

static void
alea_batch_dialog_init (AleaBatchDialog *self)
{
  self->query = g_strdup ("");
  self->filter = GTK_FILTER (gtk_custom_filter_new (matches, self, NULL));
  self->shown = gtk_filter_list_model_new (NULL, self->filter);
  gtk_widget_init_template (GTK_WIDGET (self));
}

AleaBatchDialog *
alea_batch_dialog_present (GtkWidget *parent, AleaBatch *batch)
{
  AleaBatchDialog *self = g_object_new (ALEA_TYPE_BATCH_DIALOG, NULL);

  self->batch = alea_batch_ref (batch);
  show_progress (self, _ ("Reading…"));
  alea_compat_present_dialog (parent, GTK_WIDGET (self), _ ("Import Sheets"), HEIGHT, NULL,
                              self->cancel_button);
  return self;
}
