/* Shows the odds of what is being typed, or else of the button aimed at, or else of the last roll.
 */

#include "app/odds/alea-odds-panel.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/model/odds-work.h"
#include "app/model/properties.h"
#include "app/odds/alea-chart.h"
#include "app/odds/alea-outcome-bar.h"
#include "app/odds/alea-outcome-view.h"
#include "app/odds/alea-table-dialog.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "play/plan-odds.h"
#include "report/stats/action-text.h"
#include "report/stats/chance-text.h"
#include "report/stats/ranking.h"
#include "json/text.h"

#define MOST_TEXTS 12
#define MOST_NAME_LENGTH 200

struct _AleaOddsPanel
{
  AdwBin parent_instance;

  GtkLabel *headline;
  AdwBin *summary_line;
  GtkLabel *summary;
  GtkLabel *note;
  GtkWidget *table_button;
  AleaChart *chart;
  GtkWidget *texts_view;
  GtkGrid *texts;
  AleaOutcomeView *outcomes;
  GtkLabel *message;

  AleaContext *context;
  AleaRollItem *last_roll;
  GSignalGroup *last_roll_signals;
  guint patience_source;
  gboolean is_wanted;

  /* What is shown, if anything, and the typed formula if it is of that. */
  AleaRanking *ranking;
  AleaFormula *formula;
  char *name;
  gboolean is_action;
  /* It is of the total damage of the button that is aimed at. */
  gboolean is_of_plan;
  gboolean heals;
  double rolled;
};

G_DEFINE_FINAL_TYPE (AleaOddsPanel, alea_odds_panel, ADW_TYPE_BIN)

gboolean
alea_odds_panel_is_wanted (AleaOddsPanel *self)
{
  return self->is_wanted;
}

static void
set_wanted (AleaOddsPanel *self, gboolean is_wanted)
{
  if (is_wanted == self->is_wanted)
    return;

  self->is_wanted = is_wanted;
  g_object_notify (G_OBJECT (self), "wanted");
}

static char *
describe_text (const AleaOdds *odds, guint index)
{
  g_autofree char *name = alea_text_chance_dup_name (&odds->texts[index]);
  g_autofree char *chance =
      alea_format_chance (alea_odds_hedge (odds, odds->texts[index].chance), odds->n_samples);

  /* Translators: a text that a roll can give and its chance, as in "Success 42%". */
  return g_strdup_printf (C_ ("text and chance", "%s %s"), name, chance);
}

static void
show_headline (AleaOddsPanel *self)
{
  const AleaRanking *ranking = self->ranking;
  double threshold = alea_chart_get_threshold (self->chart);
  g_autofree char *headline = NULL;
  g_autofree char *rolled = NULL;
  g_autofree char *reading = NULL;

  if (ranking == NULL)
    return;

  if (ranking->odds->n_values == 0)
    headline = describe_text (ranking->odds, 0);
  else if (self->is_of_plan)
    headline = alea_odds_describe_amount (ranking->odds, threshold, self->heals);
  else
    headline = alea_odds_describe_threshold (ranking->odds, threshold, ranking->low_is_good);
  gtk_label_set_text (self->headline, headline);

  rolled = alea_format_value (self->rolled);
  /* Translators: read out for a chart, as in "75% for 18 or more; rolled 21". */
  reading = g_strdup_printf (_ ("%s; rolled %s"), headline, rolled);
  alea_chart_set_reading (self->chart, isnan (self->rolled) ? headline : reading);
}

/* With targets the chart is of what they take, which the card tells better. */
static gboolean
is_roll_of_aimed (AleaOddsPanel *self)
{
  const AleaRecord *record = alea_roll_item_get_record (self->last_roll);
  const AleaAction *aimed = alea_context_get_aimed (self->context);

  return aimed != NULL &&
         record->targets->len + alea_context_get_targets (self->context)->len == 0 &&
         record->times <= 1 && g_strcmp0 (record->series, aimed->name) == 0 &&
         g_strcmp0 (record->sheet_id, alea_context_get_sheet_id (self->context)) == 0;
}

static double
find_rolled (AleaOddsPanel *self)
{
  const AleaResult *roll =
      self->last_roll ? alea_record_get_typed_roll (alea_roll_item_get_record (self->last_roll))
                      : NULL;

  if (self->last_roll == NULL || alea_roll_item_get_held (self->last_roll))
    return (double)NAN;
  if (self->is_of_plan)
    return is_roll_of_aimed (self)
               ? alea_record_get_damage (alea_roll_item_get_record (self->last_roll))
               : (double)NAN;
  if (self->formula == NULL)
    return self->ranking->total;

  if (roll == NULL || roll->dialect != self->formula->dialect ||
      !g_str_equal (roll->notation, self->formula->text) ||
      (self->formula->value_depth > 0 && roll->formula != self->formula))
    return (double)NAN;
  return alea_result_get_ranked_total (roll, self->formula);
}

static double
find_target (AleaOddsPanel *self)
{
  const AleaSheet *sheet = alea_context_get_sheet (self->context);
  const AleaResult *roll =
      self->last_roll ? alea_record_get_typed_roll (alea_roll_item_get_record (self->last_roll))
                      : NULL;
  const AleaFormula *formula =
      self->formula == NULL && roll != NULL ? roll->formula : self->formula;

  if (self->is_action)
    return self->ranking->target;
  return sheet != NULL && formula != NULL && alea_game_target_suits (sheet->game, formula)
             ? alea_context_get_target (self->context)
             : (double)NAN;
}

/* The threshold is the target, or else the rolled total, or else the middle. */
static void
show_marks (AleaOddsPanel *self)
{
  double threshold;

  if (self->ranking == NULL)
    return;

  self->rolled = find_rolled (self);
  threshold = find_target (self);
  if (isnan (threshold))
    threshold = self->rolled;
  if (isnan (threshold) && self->ranking->odds->n_values > 0)
    threshold = alea_odds_suggest_threshold (self->ranking->odds, self->ranking->low_is_good);

  alea_chart_set_rolled (self->chart, self->rolled);
  alea_chart_set_threshold (self->chart, threshold, self->ranking->low_is_good);
  show_headline (self);
}

static void
show_texts (AleaOddsPanel *self, const AleaOdds *odds)
{
  alea_widget_remove_children (self->texts);
  for (guint i = 0; i < MIN (odds->n_texts, MOST_TEXTS); i++)
    {
      g_autofree char *name = alea_text_chance_dup_name (&odds->texts[i]);
      g_autofree char *chance =
          alea_format_chance (alea_odds_hedge (odds, odds->texts[i].chance), odds->n_samples);
      GtkWidget *cells[] = {
        g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                      PANGO_ELLIPSIZE_END, "max-width-chars", 20, NULL),
        g_object_new (GTK_TYPE_PROGRESS_BAR, "fraction", odds->texts[i].chance, "hexpand", TRUE,
                      "valign", GTK_ALIGN_CENTER, NULL),
        g_object_new (GTK_TYPE_LABEL, "label", chance, "xalign", 1.0, NULL),
      };

      alea_widget_set_label (cells[1], "%s", name);
      for (int c = 0; c < (int)G_N_ELEMENTS (cells); c++)
        gtk_grid_attach (self->texts, cells[c], c, (int)i, 1, 1);
    }
}

/* What the chart of the numbers leaves out. */
static void
show_note (AleaOddsPanel *self, const AleaOdds *odds)
{
  g_autoptr (GString) note = g_string_new (NULL);

  if (odds->undefined > 0)
    {
      g_autofree char *chance =
          alea_format_chance (alea_hedge_chance (odds->undefined), odds->n_samples);

      /* Translators: %s is the chance that a roll has no result, as after a division by zero. */
      g_string_append_printf (note, _ ("refused %s"), chance);
    }
  for (guint i = 0; odds->n_values > 0 && i < MIN (odds->n_texts, MOST_TEXTS); i++)
    {
      g_autofree char *text = describe_text (odds, i);

      g_string_append (g_string_append (note, note->len > 0 ? " · " : ""), text);
    }
  alea_label_show_text (self->note, note->len > 0 ? note->str : NULL);
}

static char *
describe_fully (AleaOddsPanel *self, const AleaOdds *odds)
{
  g_autofree char *summary = alea_odds_summarize (odds);
  g_autofree char *caveats = alea_odds_describe_caveats (odds);

  return g_strchomp (g_strdup_printf ("%s · %s\n%s", self->name, summary, caveats));
}

/* Either @ranking, which is taken, or @message. */
static void
show (AleaOddsPanel *self, AleaRanking *ranking, const char *message)
{
  AleaOdds *odds = ranking ? ranking->odds : NULL;
  g_autofree char *summary = odds ? alea_odds_summarize (odds) : NULL;
  g_autofree char *named = odds ? g_strjoin (" · ", summary, self->name, NULL) : NULL;
  g_autofree char *tooltip = odds ? describe_fully (self, odds) : NULL;

  g_clear_handle_id (&self->patience_source, g_source_remove);
  g_clear_pointer (&self->ranking, alea_ranking_free);
  self->ranking = ranking;

  gtk_label_set_text (self->headline, _ ("Odds"));
  /* A chart can spare the height of a second line. */
  g_object_set (self->headline, "wrap", odds != NULL, "lines", odds ? 2 : -1, NULL);
  alea_label_show_parts (self->summary, self->formula ? summary : named);
  alea_widget_set_tip (self->summary, tooltip);
  alea_label_show_text (self->message, message);
  gtk_widget_set_visible (GTK_WIDGET (self->note), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->chart), odds != NULL && odds->n_values > 0);
  gtk_widget_set_visible (self->texts_view, odds != NULL && odds->n_values == 0);
  gtk_widget_set_sensitive (self->table_button, odds != NULL);
  alea_chart_set_series (self->chart, &odds, 1);
  if (odds == NULL)
    return;

  show_texts (self, odds);
  show_note (self, odds);
  show_marks (self);
}

static void
lose_patience (gpointer data)
{
  AleaOddsPanel *self = data;

  self->patience_source = 0;
  show (self, NULL, _ ("Working out the odds…"));
  set_wanted (self, TRUE);
}

static gpointer
rank_formula (gpointer formula, const AleaOddsOptions *options, GError **error)
{
  AleaRanking ranking = { alea_odds_compute (formula, options, error), (double)NAN, (double)NAN };

  return ranking.odds ? g_memdup2 (&ranking, sizeof ranking) : NULL;
}

static gpointer
rank_record (gpointer record, const AleaOddsOptions *options, GError **error)
{
  return alea_record_rank (record, options);
}

static void
finish (gpointer owner, gpointer ranking, const GError *error)
{
  AleaOddsPanel *self = owner;
  AleaFormula *typed = alea_context_get_typed (self->context);
  const AleaRecord *record = typed ? NULL : alea_roll_item_get_record (self->last_roll);

  g_clear_pointer (&self->formula, alea_formula_unref);
  g_free (self->name);
  self->formula = typed ? alea_formula_ref (typed) : NULL;
  self->is_of_plan = FALSE;
  self->is_action = record != NULL && alea_record_get_typed_roll (record) == NULL;
  self->name = alea_shorten (
      typed ? typed->text : alea_roll_item_get_summary (self->last_roll)->title, MOST_NAME_LENGTH);
  show (self, ranking,
        ranking ? NULL
        : error ? error->message
                : _ ("This roll has no odds to show"));
  set_wanted (self, ranking != NULL || error != NULL);
}

static gpointer
compute_plan (gpointer plan, const AleaOddsOptions *options, GError **error)
{
  return alea_plan_odds_compute (plan, options, error);
}

/* The chart is of the total damage, and the rest is told in words. */
static void
finish_plan (gpointer owner, gpointer output, const GError *error)
{
  AleaOddsPanel *self = owner;
  g_autoptr (AleaActionOdds) odds = output;
  const AleaAction *aimed = alea_context_get_aimed (self->context);
  g_autofree char *summary = odds ? alea_action_odds_summarize (odds) : NULL;
  g_autofree char *description = odds ? alea_action_odds_describe (odds) : NULL;
  AleaRanking ranking = { odds ? g_steal_pointer (&odds->damage) : NULL, (double)NAN, (double)NAN };

  if (ranking.odds == NULL && odds != NULL)
    ranking.odds = g_steal_pointer (&odds->all_hit);
  /* Where a player's own save decides, there is still the damage as it is rolled. */
  if (ranking.odds == NULL && odds != NULL && odds->verdicts == NULL && odds->n_rolls <= 1)
    ranking.odds = g_steal_pointer (&odds->hit_damage);
  g_clear_pointer (&self->formula, alea_formula_unref);
  g_free (self->name);
  self->name = alea_shorten (aimed ? aimed->name : "", MOST_NAME_LENGTH);
  self->is_action = self->is_of_plan = TRUE;
  self->heals = odds != NULL && odds->heals != ALEA_HEALS_NOTHING;
  if (ranking.odds != NULL)
    {
      g_autofree char *named = g_strjoin (summary[0] ? " · " : "", summary, self->name, NULL);

      show (self, g_memdup2 (&ranking, sizeof ranking), NULL);
      alea_label_show_parts (self->summary, named);
      alea_widget_set_tip (self->summary, description);
    }
  else
    {
      show (self, NULL,
            error                   ? error->message
            : summary && summary[0] ? summary
                                    : _ ("This roll has no odds to show"));
      gtk_label_set_text (self->headline, self->name);
    }
  set_wanted (self,
              self->is_wanted || ranking.odds != NULL || (summary != NULL && summary[0] != '\0'));
}

/* NULL if the button has no outcomes to show just now. */
static AleaStep *
make_aimed_step (AleaOddsPanel *self, const AleaAction *action)
{
  AleaContext *context = self->context;
  g_auto (AleaChoices) choices = { 0 };
  g_autoptr (AleaStep) step = NULL;

  choices = alea_context_choose (context, alea_context_get_item (context), action, NULL, 0);
  step = alea_step_new (alea_context_get_sheet (context), alea_context_get_scope (context), action,
                        &choices, NULL);
  return step != NULL && (alea_step_throws_own_dice (step) || alea_step_has_outcome_bar (step))
             ? g_steal_pointer (&step)
             : NULL;
}

static void
name_step (AleaOddsPanel *self, const AleaStep *step)
{
  g_autofree char *name = alea_shorten (step->action, MOST_NAME_LENGTH);
  g_autofree char *roll = alea_step_describe_roll (step);

  show (self, NULL, NULL);
  gtk_label_set_text (self->headline, name);
  alea_label_show_parts (self->summary, roll);
}

static void
refresh (AleaOddsPanel *self)
{
  static const AleaOddsWork for_formula = { rank_formula, (GDestroyNotify)alea_formula_unref,
                                            (GDestroyNotify)alea_ranking_free, finish };
  static const AleaOddsWork for_plan = { compute_plan, (GDestroyNotify)alea_plan_unref,
                                         (GDestroyNotify)alea_action_odds_free, finish_plan };
  static const AleaOddsWork for_record = { rank_record, (GDestroyNotify)alea_record_unref,
                                           (GDestroyNotify)alea_ranking_free, finish };
  AleaFormula *typed = alea_context_get_typed (self->context);
  const AleaAction *aimed = typed ? NULL : alea_context_get_aimed (self->context);
  AleaPlan *plan;
  AleaStep *step;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      (self->is_wanted || !gtk_widget_get_visible (GTK_WIDGET (self))))
    return;

  alea_odds_work_cancel (self);
  plan = aimed ? alea_context_foresee (self->context, aimed) : NULL;
  if (plan == NULL && aimed != NULL && (step = make_aimed_step (self, aimed)) != NULL)
    {
      name_step (self, step);
      alea_outcome_view_set_step (self->outcomes, step);
      set_wanted (self, TRUE);
      return;
    }

  alea_outcome_view_set_step (self->outcomes, NULL);
  if (plan != NULL)
    alea_odds_work_start (&for_plan, self, plan);
  else if (typed != NULL)
    alea_odds_work_start (&for_formula, self, alea_formula_ref (typed));
  else if (self->last_roll != NULL)
    alea_odds_work_start (
        &for_record, self,
        alea_record_ref ((AleaRecord *)alea_roll_item_get_record (self->last_roll)));

  if (!alea_odds_work_is_running (self))
    show (self, NULL, _ ("Type a roll to see its chances"));
  else if (self->patience_source == 0)
    self->patience_source = g_timeout_add_once (ALEA_ODDS_PATIENCE_MS, lose_patience, self);
}

static void
choices_changed_cb (AleaOddsPanel *self)
{
  if (alea_context_get_typed (self->context) == NULL &&
      (alea_context_get_aimed (self->context) != NULL || self->is_of_plan ||
       gtk_widget_get_visible (GTK_WIDGET (self->outcomes))))
    refresh (self);
}

static void
rolled_cb (AleaOddsPanel *self, AleaRollItem *item)
{
  g_set_object (&self->last_roll, item);
  g_signal_group_set_target (self->last_roll_signals, item);
  if (self->ranking != NULL)
    self->ranking->total = (double)NAN;

  if (alea_context_get_typed (self->context) != NULL)
    show_marks (self);
  else
    refresh (self);
}

static void
table_cb (AleaOddsPanel *self)
{
  g_autofree char *note = NULL;

  if (self->ranking == NULL)
    return;
  note = describe_fully (self, self->ranking->odds);
  alea_show_odds_table (GTK_WIDGET (self), note, &self->ranking->odds, NULL, 1);
}

static void
alea_odds_panel_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (alea_odds_panel_parent_class)->map (widget);
  if (ALEA_ODDS_PANEL (widget)->context != NULL)
    refresh (ALEA_ODDS_PANEL (widget));
}

static void
alea_odds_panel_unmap (GtkWidget *widget)
{
  AleaOddsPanel *self = ALEA_ODDS_PANEL (widget);

  alea_odds_work_cancel (self);
  alea_outcome_view_set_step (self->outcomes, NULL);
  show (self, NULL, NULL);
  GTK_WIDGET_CLASS (alea_odds_panel_parent_class)->unmap (widget);
}

static void
alea_odds_panel_dispose (GObject *object)
{
  AleaOddsPanel *self = ALEA_ODDS_PANEL (object);

  if (self->context != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->context, self);
      g_signal_handlers_disconnect_by_data (alea_context_get_library (self->context), self);
      g_signal_handlers_disconnect_by_data (alea_context_get_log (self->context), self);
    }
  alea_odds_work_cancel (self);
  g_clear_handle_id (&self->patience_source, g_source_remove);
  g_clear_pointer (&self->ranking, alea_ranking_free);
  g_clear_object (&self->context);
  g_clear_object (&self->last_roll_signals);
  g_clear_object (&self->last_roll);
  g_clear_pointer (&self->formula, alea_formula_unref);
  g_clear_pointer (&self->name, g_free);
  alea_template_dispose (object);
}

static void
alea_odds_panel_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  g_value_set_boolean (value, ALEA_ODDS_PANEL (object)->is_wanted);
}

static void
alea_odds_panel_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  AleaOddsPanel *self = ALEA_ODDS_PANEL (object);
  static const char *const choices[] = { "notify::aimed",     "notify::advantage",
                                         "notify::target",    "notify::target-kinds",
                                         "notify::bonus",     "notify::targets",
                                         "notify::attackers", "stepped" };
  AleaContext *context = g_value_get_object (value);

  self->context = g_object_ref (context);
  g_signal_connect (self, "show", G_CALLBACK (refresh), NULL);
  g_signal_connect_object (context, "notify::typed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "notify::target", G_CALLBACK (show_marks), self,
                           G_CONNECT_SWAPPED);
  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    g_signal_connect_object (context, choices[i], G_CALLBACK (choices_changed_cb), self,
                             G_CONNECT_SWAPPED);
  g_signal_connect_object (alea_context_get_library (context), "notify::scope",
                           G_CALLBACK (choices_changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (alea_context_get_log (context), "rolled", G_CALLBACK (rolled_cb), self,
                           G_CONNECT_SWAPPED);
  refresh (self);
}

static void
alea_odds_panel_class_init (AleaOddsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  alea_class_install_context (klass, alea_odds_panel_set_property);
  G_OBJECT_CLASS (klass)->dispose = alea_odds_panel_dispose;
  G_OBJECT_CLASS (klass)->get_property = alea_odds_panel_get_property;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 2,
      g_param_spec_boolean ("wanted", NULL, NULL, FALSE, ALEA_PARAM_DERIVED));
  widget_class->map = alea_odds_panel_map;
  widget_class->unmap = alea_odds_panel_unmap;

  g_type_ensure (ALEA_TYPE_CHART);
  g_type_ensure (ALEA_TYPE_OUTCOME_VIEW);
  alea_widget_class_set_template (widget_class, "odds/alea-odds-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaOddsPanel, headline);
  gtk_widget_class_bind_template_child (widget_class, AleaOddsPanel, summary_line);
  gtk_widget_class_bind_template_child (widget_class, AleaOddsPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, AleaOddsPanel, note);
  gtk_widget_class_bind_template_child (widget_class, AleaOddsPanel, table_button);
  gtk_widget_class_bind_template_child (widget_class, AleaOddsPanel, chart);
  gtk_widget_class_bind_template_child (widget_class, AleaOddsPanel, texts_view);
  gtk_widget_class_bind_template_child (widget_class, AleaOddsPanel, texts);
  gtk_widget_class_bind_template_child (widget_class, AleaOddsPanel, outcomes);
  gtk_widget_class_bind_template_child (widget_class, AleaOddsPanel, message);
  gtk_widget_class_bind_template_callback (widget_class, show_headline);
  gtk_widget_class_bind_template_callback (widget_class, table_cb);
}

static void
alea_odds_panel_init (AleaOddsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  alea_bin_show_first_line (self->summary_line);
  alea_widget_set_tip (self->table_button, _ ("Show as Table"));
  self->last_roll_signals = g_signal_group_new (ALEA_TYPE_ROLL_ITEM);
  g_signal_group_connect_swapped (self->last_roll_signals, "notify::held", G_CALLBACK (show_marks),
                                  self);
}
