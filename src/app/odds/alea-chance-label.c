#include "app/odds/alea-chance-label.h"

#include "app/model/odds-work.h"
#include "app/widgets/labels.h"
#include "play/plan-odds.h"
#include "report/stats/action-text.h"
#include "report/stats/chance-text.h"
#include "report/stats/ranking.h"

/* Few cards are in view, and an old roll seldom comes back. */
#define MOST_CACHED_STEPS 4096
#define MOST_CACHED_RECORDS 128

/* One of the three is set. A label and its work share it. */
typedef struct
{
  AleaStep *step;
  AleaPlan *plan;
  AleaRecord *record;
} Question;

typedef struct
{
  char *text;
  char *tooltip;
  /* Only of a step. Its labels belong to the game, which lasts. */
  AleaChances *chances;
} Answer;

struct _AleaChanceLabel
{
  AdwBin parent_instance;

  /* Either may be NULL. */
  GtkLabel *label;
  AleaOutcomeBar *bar;
  guint patience_source;
  /* NULL once it is answered. */
  Question *question;
  char *key;
};

G_DEFINE_FINAL_TYPE (AleaChanceLabel, alea_chance_label, ADW_TYPE_BIN)

/* Answers by key, for every label: rows and cards are often rebuilt with the same question. */
static GHashTable *step_answers;
static GHashTable *record_answers;

static GHashTable *
get_cache (const Question *question)
{
  return question->record ? record_answers : step_answers;
}

static void
question_clear (gpointer data)
{
  Question *question = data;

  g_clear_pointer (&question->step, alea_step_unref);
  g_clear_pointer (&question->plan, alea_plan_unref);
  g_clear_pointer (&question->record, alea_record_unref);
}

static void
question_unref (gpointer question)
{
  g_atomic_rc_box_release_full (question, question_clear);
}

static void
answer_free (gpointer data)
{
  Answer *answer = data;

  g_free (answer->text);
  g_free (answer->tooltip);
  g_free (answer->chances);
  g_free (answer);
}

static gpointer
compute (gpointer input, const AleaOddsOptions *options, GError **error)
{
  const Question *question = input;
  AleaOddsOptions hasty = { TRUE, options->is_cancelled, options->data };
  g_autoptr (AleaActionOdds) odds =
      question->step   ? alea_action_odds_compute (question->step, options, NULL)
      : question->plan ? alea_plan_odds_compute (question->plan, options, NULL)
                       : NULL;
  g_autoptr (AleaRanking) ranking =
      question->record ? alea_record_rank (question->record, &hasty) : NULL;
  Answer *answer = g_new0 (Answer, 1);

  if (odds != NULL)
    *answer = (Answer){ alea_action_odds_summarize (odds), alea_action_odds_describe (odds),
                        g_memdup2 (&odds->chances, sizeof odds->chances) };
  else if (ranking != NULL)
    *answer = (Answer){ alea_ranking_describe (ranking), alea_odds_summarize (ranking->odds) };
  return answer;
}

static void
show (AleaChanceLabel *self, const Answer *answer)
{
  const char *text = answer && answer->text ? answer->text : "";

  g_clear_handle_id (&self->patience_source, g_source_remove);
  if (self->bar != NULL)
    {
      alea_outcome_bar_set_chances (self->bar, answer ? answer->chances : NULL);
      alea_widget_set_tip (self->bar, answer ? answer->tooltip : NULL);
    }
  if (self->label == NULL)
    return;

  gtk_label_set_text (self->label, text);
  alea_widget_set_tip (self->label, text[0] ? answer->tooltip : NULL);
}

static void
lose_patience (gpointer data)
{
  AleaChanceLabel *self = data;

  self->patience_source = 0;
  show (self, NULL);
}

static void
finish (gpointer owner, gpointer answer, const GError *error)
{
  AleaChanceLabel *self = owner;
  GHashTable *cache = get_cache (self->question);

  if (g_hash_table_size (cache) ==
      (self->question->record ? MOST_CACHED_RECORDS : MOST_CACHED_STEPS))
    g_hash_table_remove_all (cache);
  g_hash_table_replace (cache, g_strdup (self->key), answer);
  g_clear_pointer (&self->question, question_unref);
  show (self, answer);
}

static void
look_for_answer (AleaChanceLabel *self)
{
  static const AleaOddsWork work = { compute, question_unref, answer_free, finish, TRUE };
  const Answer *answer;

  if (self->question == NULL)
    return;

  if ((answer = g_hash_table_lookup (get_cache (self->question), self->key)) != NULL)
    {
      alea_odds_work_cancel (self);
      g_clear_pointer (&self->question, question_unref);
    }
  else if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    alea_odds_work_start (&work, self, g_atomic_rc_box_acquire (self->question));

  if (answer != NULL || self->bar == NULL || !alea_odds_work_is_running (self))
    show (self, answer);
  else if (self->patience_source == 0)
    self->patience_source = g_timeout_add_once (ALEA_ODDS_PATIENCE_MS, lose_patience, self);
}

/* Takes @key, which is NULL for no question, and what is in @question. */
static void
ask (AleaChanceLabel *self, char *key, Question question)
{
  if (g_strcmp0 (key, self->key) == 0)
    {
      g_free (key);
      question_clear (&question);
      return;
    }

  alea_odds_work_cancel (self);
  g_clear_pointer (&self->question, question_unref);
  g_free (self->key);
  self->key = key;
  if (key == NULL)
    show (self, NULL);
  else
    self->question = g_atomic_rc_box_dup (sizeof question, &question);
  look_for_answer (self);
}

GtkWidget *
alea_chance_label_new (void)
{
  return g_object_new (ALEA_TYPE_CHANCE_LABEL, NULL);
}

void
alea_chance_label_set_bar (AleaChanceLabel *self, AleaOutcomeBar *bar)
{
  g_set_object (&self->bar, bar);
}

void
alea_chance_label_show_only_bar (AleaChanceLabel *self)
{
  alea_chance_label_set_bar (self, g_object_new (ALEA_TYPE_OUTCOME_BAR, NULL));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->bar));
  self->label = NULL;
}

void
alea_chance_label_set_step (AleaChanceLabel *self, AleaStep *step)
{
  ask (self, step ? alea_step_dup_odds_key (step) : NULL, (Question){ .step = step });
}

void
alea_chance_label_set_plan (AleaChanceLabel *self, AleaPlan *plan)
{
  g_autofree char *key = alea_plan_dup_odds_key (plan);

  ask (self, g_strconcat ("*", key, NULL), (Question){ .plan = plan });
}

void
alea_chance_label_wrap (AleaChanceLabel *self)
{
  g_object_set (self->label, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, "wrap-mode",
                PANGO_WRAP_WORD_CHAR, NULL);
}

void
alea_chance_label_set_record (AleaChanceLabel *self, const AleaRecord *record)
{
  /* A log that was written by hand may use an id twice. */
  ask (self,
       record ? g_strdup_printf ("#%s %" G_GINT64_FORMAT " %a", record->id,
                                 g_date_time_to_unix (record->time), alea_record_get_total (record))
              : NULL,
       (Question){ .record = record ? alea_record_ref ((AleaRecord *)record) : NULL });
}

static void
alea_chance_label_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (alea_chance_label_parent_class)->map (widget);
  look_for_answer (ALEA_CHANCE_LABEL (widget));
}

static void
alea_chance_label_unmap (GtkWidget *widget)
{
  alea_odds_work_cancel (widget);
  if (ALEA_CHANCE_LABEL (widget)->patience_source != 0)
    show (ALEA_CHANCE_LABEL (widget), NULL);
  GTK_WIDGET_CLASS (alea_chance_label_parent_class)->unmap (widget);
}

static void
alea_chance_label_finalize (GObject *object)
{
  AleaChanceLabel *self = ALEA_CHANCE_LABEL (object);

  g_clear_pointer (&self->question, question_unref);
  g_free (self->key);
  g_clear_object (&self->bar);
  G_OBJECT_CLASS (alea_chance_label_parent_class)->finalize (object);
}

static void
alea_chance_label_class_init (AleaChanceLabelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = alea_chance_label_finalize;
  GTK_WIDGET_CLASS (klass)->map = alea_chance_label_map;
  GTK_WIDGET_CLASS (klass)->unmap = alea_chance_label_unmap;
  step_answers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, answer_free);
  record_answers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, answer_free);
}

static void
alea_chance_label_init (AleaChanceLabel *self)
{
  self->label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->label), "remark");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->label));
}
