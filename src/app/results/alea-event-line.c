#include "app/results/alea-event-line.h"

#include <glib/gi18n.h>

#include "app/results/list-row.h"
#include "app/widgets/alea-text-bin.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "report/event-text.h"
#include "json/text.h"

#define MAX_TEXT_LENGTH 300

struct _AleaEventLine
{
  GtkBox parent_instance;

  GtkLabel *text;
  GtkWidget *rule;
  GtkWidget *secret_mark;

  AleaRollItem *item;
};

G_DEFINE_FINAL_TYPE (AleaEventLine, alea_event_line, GTK_TYPE_BOX)

static void
refresh (AleaEventLine *self)
{
  const AleaEvent *event = alea_roll_item_get_event (self->item);
  gboolean is_secret = alea_roll_item_get_private (self->item);
  g_autofree char *whole = alea_event_describe (event);
  g_autofree char *text = alea_shorten (whole, MAX_TEXT_LENGTH);
  g_autofree char *time = g_date_time_format (event->time, _ ("%x %H:%M"));
  g_autofree char *name = is_secret ? g_strdup_printf (_ ("Secret: %s"), text) : g_strdup (text);

  alea_label_show_text (self->text, text);
  alea_widget_set_tip (self->text, time);
  gtk_widget_set_visible (self->rule, event->kind == ALEA_EVENT_ROUND);
  gtk_widget_set_visible (self->secret_mark, is_secret);
  alea_widget_set_css_class (GTK_WIDGET (self), "round", event->kind == ALEA_EVENT_ROUND);
  alea_widget_set_css_class (GTK_WIDGET (self), "turn", event->kind == ALEA_EVENT_TURN);
  alea_name_list_row (GTK_WIDGET (self), name);
}

void
alea_event_line_set_item (AleaEventLine *self, AleaRollItem *item)
{
  if (self->item != NULL)
    g_signal_handlers_disconnect_by_data (self->item, self);
  g_set_object (&self->item, item);
  if (item == NULL)
    return;

  g_signal_connect_object (item, "notify::private", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  refresh (self);
}

static void
alea_event_line_dispose (GObject *object)
{
  g_clear_object (&ALEA_EVENT_LINE (object)->item);
  alea_template_dispose (object);
}

static void
alea_event_line_class_init (AleaEventLineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_event_line_dispose;
  g_type_ensure (ALEA_TYPE_TEXT_BIN);
  alea_widget_class_set_template (widget_class, "results/alea-event-line.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaEventLine, text);
  gtk_widget_class_bind_template_child (widget_class, AleaEventLine, rule);
  gtk_widget_class_bind_template_child (widget_class, AleaEventLine, secret_mark);
}

static void
alea_event_line_init (AleaEventLine *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_widget_set_tip (self->secret_mark, _ ("Secret"));
}

GtkWidget *
alea_event_line_new (void)
{
  return g_object_new (ALEA_TYPE_EVENT_LINE, NULL);
}
