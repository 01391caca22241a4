#include "app/playing/alea-faces-dialog.h"

#include <glib/gi18n.h>

#include "app/compat/compat.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "report/summary.h"

#define HEIGHT 360

struct _AleaFacesDialog
{
  GtkBox parent_instance;

  GtkLabel *purpose;
  GtkLabel *wanted;
  GtkEditable *entry;
  GtkLabel *message;
  GtkWidget *button;

  /* One of the two is set. */
  AleaPlan *plan;
  AleaFacesTrial trial;
  AleaGivenFaces given;
  /* NULL once it has been called. */
  AleaFacesFunc callback;
  gpointer data;
};

G_DEFINE_FINAL_TYPE (AleaFacesDialog, alea_faces_dialog, GTK_TYPE_BOX)

static void
changed_cb (AleaFacesDialog *self)
{
  g_autoptr (GString) message = g_string_new (NULL);
  g_autoptr (AleaSummary) summary = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *wanted = NULL;
  const char *text = gtk_editable_get_text (self->entry);

  if (self->callback == NULL)
    return;

  if (!(self->plan
            ? alea_given_faces_try (&self->given, self->plan, text, &error)
            : alea_given_faces_try_trial (&self->given, self->trial, self->data, text, &error)))
    g_string_assign (message, error->message);
  else if (self->given.outcome != NULL)
    g_string_assign (message, self->given.outcome);
  else if (self->given.record != NULL)
    alea_summary_write (summary = alea_summary_new (self->given.record), &alea_plain_markup,
                        message);
  else
    /* Translators: %s is some dice, such as "2d20". */
    wanted = g_strdup_printf (_ ("Throw %s"), self->given.wanted);

  if (error == NULL)
    gtk_label_set_text (self->wanted, wanted ? wanted : _ ("No more dice to throw"));
  if (self->given.purpose != NULL)
    alea_label_show_brief (self->purpose, self->given.purpose);
  gtk_widget_set_opacity (GTK_WIDGET (self->purpose), self->given.purpose != NULL || error != NULL);
  alea_label_show_text (self->message, message->str);
  alea_widget_set_css_class (self->message, "error", error != NULL);
  alea_editable_show_error (self->entry, error);
  gtk_widget_set_sensitive (self->button, error == NULL && wanted == NULL);
}

static void
answer (AleaFacesDialog *self, AleaSource *faces)
{
  AleaFacesFunc callback = self->callback;

  self->callback = NULL;
  g_clear_pointer (&self->plan, alea_plan_unref);
  callback (faces, self->data);
}

/* Before the last die, Enter only ends a face. */
static void
confirm_cb (AleaFacesDialog *self)
{
  int end = -1;

  if (self->callback == NULL)
    return;

  if (!gtk_widget_get_sensitive (self->button))
    {
      gtk_editable_insert_text (self->entry, " ", -1, &end);
      gtk_editable_set_position (self->entry, -1);
      return;
    }

  answer (self, alea_source_new_faces ((const gint64 *)(gconstpointer)self->given.faces->data,
                                       self->given.faces->len));
  alea_compat_close_dialog (GTK_WIDGET (self));
}

static void
alea_faces_dialog_unrealize (GtkWidget *widget)
{
  AleaFacesDialog *self = ALEA_FACES_DIALOG (widget);

  GTK_WIDGET_CLASS (alea_faces_dialog_parent_class)->unrealize (widget);
  alea_given_faces_clear (&self->given);
  if (self->callback != NULL)
    answer (self, NULL);
}

static void
alea_faces_dialog_class_init (AleaFacesDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->unrealize = alea_faces_dialog_unrealize;
  alea_widget_class_set_template (widget_class, "playing/alea-faces-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaFacesDialog, purpose);
  gtk_widget_class_bind_template_child (widget_class, AleaFacesDialog, wanted);
  gtk_widget_class_bind_template_child (widget_class, AleaFacesDialog, entry);
  gtk_widget_class_bind_template_child (widget_class, AleaFacesDialog, message);
  gtk_widget_class_bind_template_child (widget_class, AleaFacesDialog, button);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, confirm_cb);
}

static void
alea_faces_dialog_init (AleaFacesDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
present (GtkWidget *parent, AleaPlan *plan, AleaFacesTrial trial, AleaFacesFunc callback,
         gpointer data)
{
  AleaFacesDialog *self = g_object_new (ALEA_TYPE_FACES_DIALOG, NULL);

  self->plan = plan ? alea_plan_ref (plan) : NULL;
  self->trial = trial;
  self->callback = callback;
  self->data = data;
  changed_cb (self);
  alea_compat_present_dialog (parent, GTK_WIDGET (self), _ ("Physical Dice"), HEIGHT, NULL,
                              GTK_WIDGET (self->entry));
}

gboolean
alea_ask_for_faces (GtkWidget *parent, AleaPlan *plan, AleaFacesFunc callback, gpointer data)
{
  g_auto (AleaGivenFaces) given = { 0 };

  if (alea_given_faces_try (&given, plan, "", NULL) && given.wanted != NULL)
    present (parent, plan, NULL, callback, data);
  return given.wanted != NULL;
}

gboolean
alea_ask_for_trial_faces (GtkWidget *parent, AleaFacesTrial trial, AleaFacesFunc callback,
                          gpointer data)
{
  g_auto (AleaGivenFaces) given = { 0 };

  if (alea_given_faces_try_trial (&given, trial, data, "", NULL) && given.wanted != NULL)
    present (parent, NULL, trial, callback, data);
  return given.wanted != NULL;
}
