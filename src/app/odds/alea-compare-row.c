#include "app/odds/alea-compare-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/model/feeds.h"
#include "app/model/odds-work.h"
#include "app/odds/chart-painter.h"
#include "app/widgets/editables.h"
#include "app/widgets/labels.h"
#include "app/widgets/widget.h"
#include "report/stats/action-text.h"
#include "report/stats/chance-text.h"
#include "json/text.h"

#define MOST_NAME_LENGTH 60
#define NO_VARIANT G_MAXUINT

/* An item of the list after the first, by its places in the sheet. */
typedef struct
{
  guint action;
  guint variant;
} Choice;

struct _AleaCompareRow
{
  AdwBin parent_instance;

  GtkLabel *letter;
  GtkDrawingArea *key;
  GtkDropDown *picker;
  GtkWidget *remove_button;
  GtkEditable *entry;
  GtkWidget *options;
  GtkDropDown *advantage;
  GtkBox *toggles;
  GtkLabel *reading;
  GtkLabel *summary;

  AleaContext *context;
  GArray *choices;
  /* Automatic, unless the formula that it was given needs another. */
  AleaDialect dialect;
  double target;
  double threshold;

  /* A formula's odds are its `check`. */
  AleaActionOdds *odds;
};

G_DEFINE_FINAL_TYPE (AleaCompareRow, alea_compare_row, ADW_TYPE_BIN)

enum
{
  CHANGED,
  REMOVED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

/* NULL for a formula. */
static const AleaAction *
get_action (AleaCompareRow *self, const AleaOption **variant)
{
  guint selected = gtk_drop_down_get_selected (self->picker);
  const AleaSheet *sheet = alea_context_get_sheet (self->context);
  const AleaAction *action;
  Choice choice;

  if (sheet == NULL || selected == 0 || selected > self->choices->len)
    return NULL;

  /* Another program may have changed the sheet since the list was made. */
  choice = g_array_index (self->choices, Choice, selected - 1);
  action = choice.action < sheet->actions->len ? sheet->actions->pdata[choice.action] : NULL;
  if (action != NULL && variant != NULL && choice.variant < action->variants->len)
    *variant = action->variants->pdata[choice.variant];
  return action;
}

static GStrv
list_toggles (AleaCompareRow *self)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->toggles)); button != NULL;
       button = gtk_widget_get_next_sibling (button))
    if (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button)))
      g_strv_builder_add (names, gtk_button_get_label (GTK_BUTTON (button)));
  return g_strv_builder_end (names);
}

AleaOdds *
alea_compare_row_get_odds (AleaCompareRow *self)
{
  const AleaActionOdds *odds = self->odds;

  if (odds == NULL)
    return NULL;
  return odds->damage ? odds->damage : odds->hit_damage ? odds->hit_damage : odds->check;
}

gboolean
alea_compare_row_lacks_target (AleaCompareRow *self)
{
  return self->odds != NULL && self->odds->hit_damage != NULL && self->odds->damage == NULL;
}

gboolean
alea_compare_row_wants_low (AleaCompareRow *self)
{
  return self->odds != NULL && self->odds->low_is_good && self->odds->hit_damage == NULL;
}

void
alea_compare_row_set_threshold (AleaCompareRow *self, double threshold)
{
  const AleaOdds *odds = alea_compare_row_get_odds (self);
  g_autofree char *reading = NULL;

  self->threshold = threshold;
  if (odds != NULL && odds->n_values > 0 && !isnan (threshold))
    reading = alea_odds_describe_threshold (odds, threshold, FALSE);
  alea_label_show_text (self->reading, reading);
}

static void
finish (gpointer owner, gpointer output, const GError *error)
{
  AleaCompareRow *self = owner;
  g_autofree char *totals = NULL;
  g_autofree char *verdicts = NULL;
  g_autofree char *summary = NULL;
  g_autofree char *tooltip = NULL;

  g_clear_pointer (&self->odds, alea_action_odds_free);
  self->odds = output;
  if (alea_compare_row_get_odds (self) != NULL)
    {
      totals = alea_odds_summarize (alea_compare_row_get_odds (self));
      verdicts = self->odds->check || self->odds->verdicts ? alea_action_odds_summarize (self->odds)
                                                           : g_strdup ("");
      summary = g_strchug (g_strjoin ("\n", verdicts, totals, NULL));
      tooltip = alea_action_odds_describe (self->odds);
    }
  else if (self->odds != NULL)
    summary = alea_action_odds_describe (self->odds);

  alea_label_show_text (self->summary, error ? error->message : summary);
  alea_widget_set_tip (self->summary, tooltip && *tooltip ? tooltip : NULL);
  alea_widget_set_css_class (self->summary, "error", error != NULL);
  alea_compare_row_set_threshold (self, self->threshold);
  g_signal_emit (self, signals[CHANGED], 0);
}

static gpointer
compute_formula (gpointer formula, const AleaOddsOptions *options, GError **error)
{
  AleaActionOdds odds = { ALEA_KIND_OTHER, .check = alea_odds_compute (formula, options, error),
                          .failed_save = (double)NAN, .drop = (double)NAN };

  return odds.check ? g_memdup2 (&odds, sizeof odds) : NULL;
}

static gpointer
compute_step (gpointer step, const AleaOddsOptions *options, GError **error)
{
  return alea_action_odds_compute (step, options, error);
}

static AleaStep *
make_step (AleaCompareRow *self, AleaScope *scope, GError **error)
{
  const AleaOption *variant = NULL;
  const AleaAction *action = get_action (self, &variant);
  g_auto (AleaChoices) choices = { .target = self->target,
                                   .variant = variant ? g_strdup (variant->name) : NULL,
                                   .toggles = list_toggles (self) };

  if (gtk_widget_get_visible (GTK_WIDGET (self->advantage)))
    choices.advantage = (int[]){ 0, 1, -1 }[gtk_drop_down_get_selected (self->advantage) % 3];
  return alea_step_new (alea_context_get_sheet (self->context), scope, action, &choices, error);
}

static void
refresh (AleaCompareRow *self)
{
  static const AleaOddsWork for_formula = { compute_formula, (GDestroyNotify)alea_formula_unref,
                                            (GDestroyNotify)alea_action_odds_free, finish };
  static const AleaOddsWork for_step = { compute_step, (GDestroyNotify)alea_step_unref,
                                         (GDestroyNotify)alea_action_odds_free, finish };
  AleaScope *scope = alea_context_get_scope (self->context);
  g_autofree char *trimmed = alea_editable_dup_trimmed (self->entry);
  gboolean is_action = get_action (self, NULL) != NULL;
  g_autoptr (GError) error = NULL;
  gpointer input = NULL;

  if (is_action)
    input = make_step (self, scope, &error);
  else if (trimmed != NULL)
    input = alea_formula_parse (gtk_editable_get_text (self->entry), self->dialect, scope, &error);
  alea_editable_show_error (self->entry, is_action ? NULL : error);

  alea_odds_work_cancel (self);
  if (input != NULL)
    alea_odds_work_start (is_action ? &for_step : &for_formula, self, input);
  else
    finish (self, NULL, error);
}

static void
picked_cb (AleaCompareRow *self)
{
  const AleaAction *action = get_action (self, NULL);
  const AleaSheet *sheet = alea_context_get_sheet (self->context);

  alea_widget_remove_children (self->toggles);
  for (guint i = 0; action != NULL && i < sheet->toggles->len; i++)
    {
      const AleaOption *toggle = sheet->toggles->pdata[i];
      GtkWidget *button;

      if (!alea_option_applies_to (toggle, action))
        continue;
      button = gtk_toggle_button_new_with_label (toggle->name);
      gtk_widget_add_css_class (button, "compact");
      g_signal_connect_swapped (button, "toggled", G_CALLBACK (refresh), self);
      gtk_box_append (self->toggles, button);
    }

  gtk_widget_set_visible (GTK_WIDGET (self->entry), action == NULL);
  gtk_widget_set_visible (self->options, action != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->advantage),
                          action != NULL && alea_action_has_check (action) &&
                              alea_action_get_advantage_range (action, sheet).max > 0);
  refresh (self);
}

static void
edited_cb (AleaCompareRow *self)
{
  if (gtk_editable_get_text (self->entry)[0] == '\0')
    self->dialect = ALEA_DIALECT_AUTO;
  refresh (self);
}

static void
remove_cb (AleaCompareRow *self)
{
  g_signal_emit (self, signals[REMOVED], 0);
}

/* The default label would widen the dialog to fit a long name. */
static void
set_up_choice_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  GtkExpression *string = gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item");

  gtk_expression_bind (gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, string, "string"),
                       label, "label", item);
  gtk_list_item_set_child (item, label);
}

static void
list_choices (AleaCompareRow *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkStringList) names = gtk_string_list_new ((const char *[]){ _ ("Formula"), NULL });
  const AleaSheet *sheet = alea_context_get_sheet (self->context);

  for (guint a = 0; sheet != NULL && a < sheet->actions->len; a++)
    {
      const AleaAction *action = sheet->actions->pdata[a];

      for (guint v = 0; action->table->len == 0 && v <= action->variants->len; v++)
        {
          const AleaOption *variant = v > 0 ? action->variants->pdata[v - 1] : NULL;
          g_autofree char *name =
              g_strjoin (" · ", action->name, variant ? variant->name : NULL, NULL);
          Choice choice = { a, v > 0 ? v - 1 : NO_VARIANT };

          gtk_string_list_take (names, alea_shorten (name, MOST_NAME_LENGTH));
          g_array_append_val (self->choices, choice);
        }
    }

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_choice_cb), NULL);
  gtk_drop_down_set_factory (self->picker, factory);
  gtk_drop_down_set_model (self->picker, G_LIST_MODEL (names));
  gtk_widget_set_sensitive (GTK_WIDGET (self->picker), self->choices->len > 0);
}

static void
draw_key (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer series)
{
  alea_chart_paint_key (cr, GPOINTER_TO_UINT (series), width, height);
}

AleaCompareRow *
alea_compare_row_new (AleaContext *context, guint series)
{
  AleaCompareRow *self = g_object_new (ALEA_TYPE_COMPARE_ROW, NULL);
  const char letter[] = { (char)('A' + series), '\0' };

  self->context = g_object_ref (context);
  gtk_label_set_text (self->letter, letter);
  gtk_drawing_area_set_draw_func (self->key, draw_key, GUINT_TO_POINTER (series), NULL);

  /* Translators: in this and the next three, %s is a letter that names one side of a comparison. */
  alea_widget_set_label (self->picker, _ ("What %s rolls"), letter);
  alea_widget_set_label (self->entry, _ ("Formula %s"), letter);
  alea_widget_set_label (self->advantage, _ ("Advantage for %s"), letter);
  alea_widget_set_label (self->remove_button, _ ("Remove %s"), letter);

  list_choices (self);
  g_signal_connect_swapped (self->picker, "notify::selected", G_CALLBACK (picked_cb), self);
  picked_cb (self);
  return self;
}

void
alea_compare_row_set_formula (AleaCompareRow *self, const AleaFormula *formula)
{
  AleaScope *scope = alea_context_get_scope (self->context);
  g_autoptr (AleaFormula) guessed =
      alea_formula_parse (formula->text, ALEA_DIALECT_AUTO, scope, NULL);

  if (guessed == NULL || guessed->dialect != formula->dialect)
    self->dialect = formula->dialect;
  gtk_editable_set_text (self->entry, formula->text);
}

gboolean
alea_compare_row_pick_action (AleaCompareRow *self, AleaCompareRow *other)
{
  guint position = other ? gtk_drop_down_get_selected (other->picker) : 0;

  for (guint i = 0; other == NULL && position == 0 && i < self->choices->len; i++)
    {
      guint index = g_array_index (self->choices, Choice, i).action;

      if (((const AleaAction *)alea_context_get_sheet (self->context)->actions->pdata[index])
              ->kind == ALEA_KIND_ATTACK)
        position = i + 1;
    }
  gtk_drop_down_set_selected (self->picker, position);
  return position > 0;
}

void
alea_compare_row_set_target (AleaCompareRow *self, double target)
{
  self->target = target;
  if (get_action (self, NULL) != NULL)
    refresh (self);
}

const char *
alea_compare_row_get_letter (AleaCompareRow *self)
{
  return gtk_label_get_text (self->letter);
}

char *
alea_compare_row_dup_name (AleaCompareRow *self)
{
  GtkStringObject *picked = gtk_drop_down_get_selected_item (self->picker);
  GtkStringObject *advantage = gtk_drop_down_get_selected_item (self->advantage);
  g_auto (GStrv) toggles = list_toggles (self);
  g_autofree char *text = alea_shorten (gtk_editable_get_text (self->entry), MOST_NAME_LENGTH);
  GString *name = g_string_new (alea_compare_row_get_letter (self));

  g_string_append_printf (name, ": %s",
                          get_action (self, NULL) ? gtk_string_object_get_string (picked) : text);
  if (gtk_widget_get_visible (GTK_WIDGET (self->advantage)) &&
      gtk_drop_down_get_selected (self->advantage) > 0)
    g_string_append_printf (name, " · %s", gtk_string_object_get_string (advantage));
  for (GStrv toggle = toggles; *toggle != NULL; toggle++)
    g_string_append_printf (name, " · %s", *toggle);
  return g_string_free (name, FALSE);
}

void
alea_compare_row_focus_input (AleaCompareRow *self)
{
  gtk_widget_grab_focus (get_action (self, NULL) ? GTK_WIDGET (self->picker)
                                                 : GTK_WIDGET (self->entry));
}

static void
alea_compare_row_dispose (GObject *object)
{
  AleaCompareRow *self = ALEA_COMPARE_ROW (object);

  alea_odds_work_cancel (self);
  if (self->picker != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->picker, self);
      g_signal_handlers_disconnect_by_data (self->advantage, self);
    }
  alea_template_dispose (object);
  g_clear_pointer (&self->odds, alea_action_odds_free);
  g_clear_pointer (&self->choices, g_array_unref);
  g_clear_object (&self->context);
}

static void
alea_compare_row_class_init (AleaCompareRowClass *klass)
{
  static const char *const names[N_SIGNALS] = { "changed", "removed" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = alea_compare_row_dispose;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], ALEA_TYPE_COMPARE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);

  alea_widget_class_set_template (widget_class, "odds/alea-compare-row.ui");
  gtk_widget_class_bind_template_child (widget_class, AleaCompareRow, letter);
  gtk_widget_class_bind_template_child (widget_class, AleaCompareRow, key);
  gtk_widget_class_bind_template_child (widget_class, AleaCompareRow, picker);
  gtk_widget_class_bind_template_child (widget_class, AleaCompareRow, remove_button);
  gtk_widget_class_bind_template_child (widget_class, AleaCompareRow, entry);
  gtk_widget_class_bind_template_child (widget_class, AleaCompareRow, options);
  gtk_widget_class_bind_template_child (widget_class, AleaCompareRow, advantage);
  gtk_widget_class_bind_template_child (widget_class, AleaCompareRow, toggles);
  gtk_widget_class_bind_template_child (widget_class, AleaCompareRow, reading);
  gtk_widget_class_bind_template_child (widget_class, AleaCompareRow, summary);
  gtk_widget_class_bind_template_callback (widget_class, edited_cb);
  gtk_widget_class_bind_template_callback (widget_class, remove_cb);
}

static void
alea_compare_row_init (AleaCompareRow *self)
{
  self->choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  self->target = self->threshold = (double)NAN;
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->advantage, "notify::selected", G_CALLBACK (refresh), self);
}
