#include "app/sheets/alea-rest-dialog.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/playing/resting.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/toasts.h"
#include "app/widgets/widget.h"
#include "play/hit-points.h"
#include "play/rests.h"

struct _AleaRestDialog
{
  GtkBox parent_instance;

  GtkWidget *button;
  GtkLabel *health;
  GtkListBox *list;

  AleaContext *context;
  GtkWidget *window;
  AleaSheetItem *item;
  /* What the questions are about. */
  AleaSheet *sheet;
  AleaRest rest;
  GPtrArray *questions;
};

G_DEFINE_FINAL_TYPE (AleaRestDialog, alea_rest_dialog, GTK_TYPE_BOX)

static void
confirm_cb (AleaRestDialog *self)
{
  g_autoptr (AleaRestDialog) held = g_object_ref (self);
  g_autoptr (GPtrArray) questions = g_steal_pointer (&held->questions);

  /* A second click comes while it closes. */
  if (questions == NULL)
    return;

  alea_compat_close_dialog (GTK_WIDGET (self));
  if (alea_sheet_item_get_sheet (self->item) == self->sheet)
    alea_play_rest (self->context, self->window, self->item, self->rest, questions);
  else
    alea_show_toast (self->window,
                     _ ("The sheet changed in the meantime, so the rest was not taken"));
}

static void
answered_cb (AleaRestDialog *self, GParamSpec *property, GtkWidget *field)
{
  int index = gtk_list_box_row_get_index (
      GTK_LIST_BOX_ROW (gtk_widget_get_ancestor (field, GTK_TYPE_LIST_BOX_ROW)));
  AleaRestQuestion *question = self->questions ? self->questions->pdata[index] : NULL;

  if (question != NULL)
    question->answer = question->choices
                           ? question->min + (int)adw_combo_row_get_selected (ADW_COMBO_ROW (field))
                           : gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (field));
}

/* Returns its field. */
static GtkWidget *
add_question (AleaRestDialog *self, const AleaRestQuestion *question)
{
  GtkWidget *row = question->choices ? adw_combo_row_new () : adw_action_row_new ();
  GtkWidget *field = row;

  g_object_set (row, "use-markup", FALSE, "title", question->label, NULL);
  if (question->choices != NULL)
    {
      g_autoptr (GtkStringList) model =
          gtk_string_list_new ((const char *const *)question->choices);

      g_object_set (row, "model", model, "selected", (guint)(question->answer - question->min),
                    NULL);
    }
  else
    {
      field = gtk_spin_button_new_with_range (question->min, question->max, 1);
      g_object_set (field, "valign", GTK_ALIGN_CENTER, "value", (double)question->answer, NULL);
      alea_widget_set_label (field, "%s", question->label);
      alea_spin_button_follow_typing (GTK_SPIN_BUTTON (field));
      adw_action_row_add_suffix (ADW_ACTION_ROW (row), field);
      g_signal_connect_swapped (gtk_editable_get_delegate (GTK_EDITABLE (field)), "activate",
                                G_CALLBACK (confirm_cb), self);
    }

  gtk_list_box_append (self->list, row);
  g_signal_connect_swapped (field, question->choices ? "notify::selected" : "notify::value",
                            G_CALLBACK (answered_cb), self);
  return field;
}

static void
show_health (AleaRestDialog *self)
{
  g_autofree char *text = NULL;
  AleaHealth health;

  if (alea_sheet_read_health (self->sheet, &health))
    text = g_strdup_printf (_ ("%s: %d of %d"),
                            alea_sheet_find_counter (self->sheet, ALEA_COUNTER_HIT_POINTS)->name,
                            health.gauge.left, health.gauge.max);
  alea_label_show_text (self->health, text);
}

static void
alea_rest_dialog_finalize (GObject *object)
{
  AleaRestDialog *self = ALEA_REST_DIALOG (object);

  g_object_unref (self->item);
  alea_sheet_unref (self->sheet);
  g_clear_pointer (&self->questions, g_ptr_array_unref);
  G_OBJECT_CLASS (alea_rest_dialog_parent_class)->finalize (object);
}

static void
alea_rest_dialog_class_init (AleaRestDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = alea_rest_dialog_finalize;
  alea_widget_class_set_template (widget_class, "sheets/alea-rest-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaRestDialog, button);
  gtk_widget_class_bind_template_child (widget_class, AleaRestDialog, health);
  gtk_widget_class_bind_template_child (widget_class, AleaRestDialog, list);
  gtk_widget_class_bind_template_callback (widget_class, confirm_cb);
  gtk_widget_class_bind_template_callback (widget_class, alea_compat_close_dialog);
}

static void
alea_rest_dialog_init (AleaRestDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
alea_rest (GtkWidget *parent, AleaContext *context, AleaRest rest)
{
  const AleaSheet *sheet = alea_context_get_sheet (context);
  g_autoptr (GPtrArray) questions = alea_sheet_list_rest_questions (sheet, rest);
  GtkWidget *first;
  AleaRestDialog *self;

  if (questions->len == 0)
    {
      alea_play_rest (context, parent, alea_context_get_item (context), rest, questions);
      return;
    }

  self = g_object_new (ALEA_TYPE_REST_DIALOG, NULL);
  self->context = context;
  self->window = GTK_WIDGET (gtk_widget_get_root (parent));
  self->item = g_object_ref (alea_context_get_item (context));
  self->sheet = alea_sheet_ref (sheet);
  self->rest = rest;
  self->questions = g_ptr_array_ref (questions);
  show_health (self);
  first = add_question (self, questions->pdata[0]);
  for (guint i = 1; i < questions->len; i++)
    add_question (self, questions->pdata[i]);
  alea_compat_present_dialog (parent, GTK_WIDGET (self),
                              alea_game_get_rest_label (sheet->game, rest), -1, self->button,
                              first);
}
