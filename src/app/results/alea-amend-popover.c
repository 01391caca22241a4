#include "app/results/alea-amend-popover.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/compat/compat.h"
#include "app/playing/playing.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"

struct _AleaAmendPopover
{
  GtkPopover parent_instance;

  GtkLabel *question;
  GtkEntry *entry;
  GtkButton *button;
  GtkLabel *fault;

  AleaContext *context;
  AleaRollItem *item;
  guint row;
  AleaAmendment amendment;
};

G_DEFINE_FINAL_TYPE (AleaAmendPopover, alea_amend_popover, GTK_TYPE_POPOVER)

AleaRequest
alea_request_for_item (AleaRollItem *item, AleaRequest change)
{
  change.earlier = alea_roll_item_get_record (item);
  change.sheet_id = alea_record_get_sheet_id_of (change.earlier, change.row);
  change.is_private = alea_roll_item_get_private (item);
  return change;
}

static double
get_target (AleaAmendPopover *self)
{
  return alea_record_get_row (alea_roll_item_get_record (self->item), self->row)
      ->step->choices.target;
}

/* With a sign, it is a change to the old number. NaN if it is no whole number. */
static double
read_target (AleaAmendPopover *self, const char *text)
{
  gboolean is_change = (text[0] == '+' || text[0] == '-') && !isnan (get_target (self));
  gint64 number;

  if (!g_ascii_string_to_signed (text, 10, -ALEA_MAX_SHEET_NUMBER, ALEA_MAX_SHEET_NUMBER, &number,
                                 NULL))
    return (double)NAN;
  return (double)number + (is_change ? get_target (self) : 0);
}

static void
show_fault (AleaAmendPopover *self, const char *fault)
{
  alea_label_show_brief (self->fault, fault);
  alea_widget_set_css_class (self->entry, "error", fault != NULL);
  if (fault != NULL)
    alea_compat_announce (GTK_WIDGET (self), fault);
}

static void
changed_cb (AleaAmendPopover *self)
{
  show_fault (self, NULL);
}

static void
accept_cb (AleaAmendPopover *self)
{
  g_autofree char *text =
      g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
  gboolean is_bonus = self->amendment == ALEA_AMEND_BONUS;
  AleaChoices choices = { .target = is_bonus ? (double)NAN : read_target (self, text),
                          .bonus = is_bonus ? text : NULL };
  AleaRequest request = alea_request_for_item (
      self->item,
      (AleaRequest){ .amendment = self->amendment, .row = self->row, .choices = &choices });
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)));
  g_autoptr (AleaAmendPopover) held = g_object_ref (self);
  g_autoptr (AleaPlan) plan = NULL;
  g_autoptr (GError) error = NULL;

  if (is_bonus ? text[0] == '\0' : isnan (choices.target))
    show_fault (self, is_bonus ? _ ("Type a number or dice, such as +2 or 1d4")
                               : _ ("Type a whole number, such as 18 or +5"));
  else if ((plan = alea_context_plan (self->context, &request, &error)) == NULL)
    show_fault (self, error->message);
  else
    {
      gtk_popover_popdown (GTK_POPOVER (held));
      alea_play (held->context, window, &request);
    }
}

static void
alea_amend_popover_dispose (GObject *object)
{
  g_clear_object (&ALEA_AMEND_POPOVER (object)->item);
  alea_template_dispose (object);
}

static void
alea_amend_popover_class_init (AleaAmendPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_amend_popover_dispose;
  alea_widget_class_set_template (widget_class, "results/alea-amend-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaAmendPopover, question);
  gtk_widget_class_bind_template_child (widget_class, AleaAmendPopover, entry);
  gtk_widget_class_bind_template_child (widget_class, AleaAmendPopover, button);
  gtk_widget_class_bind_template_child (widget_class, AleaAmendPopover, fault);
  gtk_widget_class_bind_template_callback (widget_class, accept_cb);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
}

static void
alea_amend_popover_init (AleaAmendPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static char *
ask_for_target (double target)
{
  g_autofree char *number = isnan (target) ? NULL : alea_format_total (target);

  return number ? g_strdup_printf (_ ("Number to reach instead of %s"), number)
                : g_strdup (_ ("Number to reach"));
}

GtkWidget *
alea_amend_popover_new (AleaContext *context, AleaRollItem *item, guint row,
                        AleaAmendment amendment)
{
  AleaAmendPopover *self = g_object_new (ALEA_TYPE_AMEND_POPOVER, NULL);
  gboolean is_bonus = amendment == ALEA_AMEND_BONUS;
  g_autofree char *question = NULL;

  self->context = context;
  self->item = g_object_ref (item);
  self->row = row;
  self->amendment = amendment;

  question = is_bonus ? g_strdup (_ ("Bonus for this roll")) : ask_for_target (get_target (self));
  gtk_label_set_text (self->question, question);
  alea_widget_set_label (self->entry, "%s", question);
  gtk_entry_set_placeholder_text (self->entry, is_bonus ? _ ("+2 flanking, or 1d4")
                                               : isnan (get_target (self)) ? NULL
                                                                           : _ ("18, or +5"));
  gtk_button_set_label (self->button, is_bonus ? _ ("Add") : _ ("Judge"));
  return GTK_WIDGET (self);
}
