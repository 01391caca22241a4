#include "app/odds/alea-outcome-view.h"

#include <glib/gi18n.h>

#include "app/model/odds-work.h"
#include "app/odds/alea-outcome-bar.h"
#include "app/widgets/alea-wrap-box.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "report/stats/chance-text.h"
#include "json/text.h"

#define MAX_NAME_LENGTH 40

struct _AleaOutcomeView
{
  GtkBox parent_instance;

  AleaOutcomeBar *bar;
  AleaWrapBox *key;

  char *odds_key;
  guint patience_source;
};

G_DEFINE_FINAL_TYPE (AleaOutcomeView, alea_outcome_view, GTK_TYPE_BOX)

/* A tag has no @swatch, as it has no share of the bar. */
static void
add_entry (AleaOutcomeView *self, GtkWidget *swatch, const char *name, double chance,
           guint n_samples)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  g_autofree char *short_name = alea_shorten (name, MAX_NAME_LENGTH);
  g_autofree char *percentage = alea_format_chance_roundly (chance, n_samples);
  g_autofree char *markup = g_markup_printf_escaped ("%s <b>%s</b>", short_name, percentage);

  if (swatch != NULL)
    gtk_box_append (GTK_BOX (box), swatch);
  else
    gtk_widget_add_css_class (box, "key-tag");
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup,
                                               "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  alea_wrap_box_append (self->key, box);
}

static void
show_chances (AleaOutcomeView *self, const AleaChances *chances)
{
  gtk_widget_set_visible (GTK_WIDGET (self->bar), chances->n_outcomes > 0);
  for (guint i = 0; i < chances->n_outcomes; i++)
    if (chances->outcomes[i].chance > 0)
      add_entry (self, alea_outcome_swatch_new (chances, i), chances->outcomes[i].label,
                 chances->outcomes[i].chance, chances->n_samples);
  if (chances->n_outcomes > 0 && chances->undecided > 0)
    add_entry (self, alea_outcome_swatch_new (chances, chances->n_outcomes),
               _ ("Depends on the target"), chances->undecided, chances->n_samples);
  for (guint i = 0; i < chances->n_tags; i++)
    if (chances->tags[i].chance > 0)
      add_entry (self, NULL, chances->tags[i].label, chances->tags[i].chance, chances->n_samples);
}

/* @message shows if @chances, which may be NULL, have nothing to say. */
static void
show (AleaOutcomeView *self, const AleaChances *chances, const char *message)
{
  g_clear_handle_id (&self->patience_source, g_source_remove);
  alea_wrap_box_clear (self->key);
  alea_outcome_bar_set_chances (self->bar, chances);
  if (chances != NULL)
    show_chances (self, chances);
  if (message != NULL && gtk_widget_get_first_child (GTK_WIDGET (self->key)) == NULL)
    alea_wrap_box_append (self->key, alea_remark_new (message));
}

static gpointer
compute (gpointer step, const AleaOddsOptions *options, GError **error)
{
  return alea_action_odds_compute (step, options, error);
}

static void
finish (gpointer self, gpointer output, const GError *error)
{
  g_autoptr (AleaActionOdds) odds = output;

  show (self, odds ? &odds->chances : NULL,
        error ? error->message : _ ("This roll has no odds to show"));
}

static void
lose_patience (gpointer data)
{
  AleaOutcomeView *self = data;

  self->patience_source = 0;
  show (self, NULL, _ ("Working out the odds…"));
}

void
alea_outcome_view_set_step (AleaOutcomeView *self, AleaStep *step)
{
  static const AleaOddsWork work = { compute, (GDestroyNotify)alea_step_unref,
                                     (GDestroyNotify)alea_action_odds_free, finish };
  g_autoptr (AleaStep) taken = step;
  g_autofree char *key = step ? alea_step_dup_odds_key (step) : NULL;

  if (g_strcmp0 (key, self->odds_key) == 0)
    return;

  alea_replace_text (&self->odds_key, key);
  alea_odds_work_cancel (self);
  gtk_widget_set_visible (GTK_WIDGET (self), step != NULL);
  if (step == NULL)
    {
      show (self, NULL, NULL);
      return;
    }

  alea_odds_work_start (&work, self, g_steal_pointer (&taken));
  if (self->patience_source == 0)
    self->patience_source = g_timeout_add_once (ALEA_ODDS_PATIENCE_MS, lose_patience, self);
}

static void
alea_outcome_view_dispose (GObject *object)
{
  AleaOutcomeView *self = ALEA_OUTCOME_VIEW (object);

  alea_odds_work_cancel (self);
  g_clear_handle_id (&self->patience_source, g_source_remove);
  g_clear_pointer (&self->odds_key, g_free);
  alea_template_dispose (object);
}

static void
alea_outcome_view_class_init (AleaOutcomeViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_outcome_view_dispose;
  g_type_ensure (ALEA_TYPE_OUTCOME_BAR);
  g_type_ensure (ALEA_TYPE_WRAP_BOX);
  alea_widget_class_set_template (widget_class, "odds/alea-outcome-view.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaOutcomeView, bar);
  gtk_widget_class_bind_template_child (widget_class, AleaOutcomeView, key);
}

static void
alea_outcome_view_init (AleaOutcomeView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
