#include "app/sheets/alea-counter-row.h"

#include <glib/gi18n.h>

#include "app/widgets/alea-text-bin.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/toasts.h"
#include "app/widgets/widget.h"
#include "sheet/counters.h"

#define MAX_PIPS 7

struct _AleaCounterRow
{
  GtkBox parent_instance;

  GtkLabel *name;
  GtkLabel *fault;
  GtkWidget *less;
  GtkLabel *pips;
  GtkEditable *entry;
  GtkLabel *max;
  GtkWidget *more;

  AleaContext *context;
  /* What it shows; the sheet may have been switched by the time that the entry loses the focus. */
  AleaSheetItem *item;
  guint index;
  AleaGauge gauge;
};

G_DEFINE_FINAL_TYPE (AleaCounterRow, alea_counter_row, GTK_TYPE_BOX)

static void
show_gauge (AleaCounterRow *self, const char *name, gboolean is_known)
{
  const AleaGauge *gauge = &self->gauge;
  gboolean has_pips = gauge->min == 0 && gauge->max <= MAX_PIPS;
  g_autoptr (GString) pips = g_string_new (NULL);
  g_autofree char *left = g_strdup_printf ("%d", gauge->left);
  g_autofree char *max = g_strdup_printf ("/ %d", gauge->max);

  for (int i = 0; has_pips && i < gauge->max; i++)
    g_string_append (pips, i < gauge->left ? "●" : "○");
  alea_label_show_text (self->pips, pips->str);
  alea_label_show_text (self->max, has_pips ? NULL : max);
  gtk_editable_set_text (self->entry, left);
  gtk_editable_set_width_chars (self->entry, MAX (3, (int)strlen (left)));
  gtk_widget_set_visible (GTK_WIDGET (self->entry), !has_pips);
  gtk_widget_set_sensitive (self->less, is_known && gauge->left > gauge->min);
  gtk_widget_set_sensitive (self->more, is_known && gauge->left < gauge->max);

  /* Translators: a counter's name, then what is left of it and its maximum. */
  alea_widget_set_label (self->pips, _ ("%s: %d of %d"), name, gauge->left, gauge->max);
  alea_widget_set_label (self->entry, "%s", name);
  alea_widget_set_label (self->less, _ ("Take one from %s"), name);
  alea_widget_set_label (self->more, _ ("Add one to %s"), name);
}

void
alea_counter_row_show (AleaCounterRow *self, AleaContext *context, guint index)
{
  const AleaSheet *sheet = alea_context_get_sheet (context);
  const AleaCounter *counter = sheet->counters->pdata[index];
  g_autoptr (GError) error = NULL;

  self->context = context;
  g_set_weak_pointer (&self->item, alea_context_get_item (context));
  self->index = index;
  if (!alea_counter_read (counter, sheet, alea_context_get_scope (context), &self->gauge, &error))
    self->gauge = (AleaGauge){ 0 };

  alea_label_show_brief (self->name, counter->name);
  alea_label_show_brief (self->fault, error ? error->message : NULL);
  show_gauge (self, counter->name, error == NULL);
}

static void
change (AleaCounterRow *self, const char *text)
{
  const AleaSheet *sheet = alea_context_get_sheet (self->context);
  AleaGauge gauge = self->gauge;
  AleaTransaction *transaction;
  AleaCounter *counter;

  if (sheet == NULL || self->item != alea_context_get_item (self->context) ||
      self->index >= sheet->counters->len)
    return;

  counter = sheet->counters->pdata[self->index];
  if (!alea_gauge_enter (&gauge, text))
    alea_show_toast (GTK_WIDGET (self), _ ("Type what is left, or a change such as -7 or +3"));
  if (gauge.left == self->gauge.left)
    {
      show_gauge (self, counter->name, TRUE);
      return;
    }

  transaction = alea_context_begin (self->context, NULL);
  counter = alea_transaction_edit (transaction, self->item)->counters->pdata[self->index];
  counter->spent = gauge.max - gauge.left;
  alea_transaction_commit (transaction);
}

static void
step_cb (AleaCounterRow *self, GtkWidget *button)
{
  change (self, button == self->more ? "+1" : "-1");
}

static void
enter_cb (AleaCounterRow *self)
{
  g_autofree char *shown = g_strdup_printf ("%d", self->gauge.left);
  g_autofree char *text = alea_editable_dup_trimmed (self->entry);

  if (g_strcmp0 (text, shown) == 0 || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  /* A change may be typed after the number that was there. */
  if (text != NULL && g_str_has_prefix (text, shown) && !g_ascii_isdigit (text[strlen (shown)]))
    change (self, text + strlen (shown));
  else
    change (self, text ? text : "+0");
  gtk_editable_select_region (self->entry, 0, -1);
}

static void
alea_counter_row_dispose (GObject *object)
{
  g_clear_weak_pointer (&ALEA_COUNTER_ROW (object)->item);
  alea_template_dispose (object);
}

static void
alea_counter_row_class_init (AleaCounterRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_counter_row_dispose;
  g_type_ensure (ALEA_TYPE_TEXT_BIN);
  alea_widget_class_set_template (widget_class, "sheets/alea-counter-row.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaCounterRow, name);
  gtk_widget_class_bind_template_child (widget_class, AleaCounterRow, fault);
  gtk_widget_class_bind_template_child (widget_class, AleaCounterRow, less);
  gtk_widget_class_bind_template_child (widget_class, AleaCounterRow, pips);
  gtk_widget_class_bind_template_child (widget_class, AleaCounterRow, entry);
  gtk_widget_class_bind_template_child (widget_class, AleaCounterRow, max);
  gtk_widget_class_bind_template_child (widget_class, AleaCounterRow, more);
  gtk_widget_class_bind_template_callback (widget_class, step_cb);
  gtk_widget_class_bind_template_callback (widget_class, enter_cb);
}

static void
alea_counter_row_init (AleaCounterRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_editable_select_on_click (self->entry);
}
