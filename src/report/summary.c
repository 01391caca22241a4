#include "report/summary.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "play/effects.h"
#include "play/text-counts.h"
#include "report/macro-lines.h"
#include "report/summary-parts.h"

static void
clear_line (gpointer data)
{
  AleaLine *line = data;

  g_free (line->heading);
  g_free (line->notation);
  g_free (line->factor);
  g_free (line->bonus);
  g_free (line->outcome);
  g_free (line->verdict);
  g_free (line->target);
  g_free (line->taken);
}

void
alea_summary_free (AleaSummary *summary)
{
  g_free (summary->details);
  g_free (summary->verdict);
  g_ptr_array_unref (summary->tags);
  g_free (summary->readings);
  g_free (summary->effects);
  g_free (summary->note);
  g_array_unref (summary->lines);
  g_array_unref (summary->calls);
  g_free (summary);
}

static void
add_detail (GString *details, const char *text)
{
  if (text != NULL && text[0] != '\0')
    g_string_append (g_string_append (details, details->len > 0 ? ALEA_SEPARATOR : ""), text);
}

/* "With Fear" adds nothing to "Success with Fear". */
static GPtrArray *
list_tags (const AleaOutcome *outcome, const char *verdict)
{
  GPtrArray *tags = g_ptr_array_new ();

  for (guint i = 0; outcome->wording != NULL && i < outcome->wording->tags->len; i++)
    {
      AleaTag *tag = outcome->wording->tags->pdata[i];
      g_autofree char *said = g_utf8_casefold (verdict ? verdict : "", -1);
      g_autofree char *label = g_utf8_casefold (tag->label, -1);
      g_autofree char *ending = g_strconcat (" ", label, NULL);

      if (!g_str_has_suffix (said, ending))
        g_ptr_array_add (tags, tag);
    }
  return tags;
}

static void
add_labels (GString *details, const GPtrArray *tags)
{
  for (guint i = 0; i < tags->len; i++)
    add_detail (details, ((const AleaTag *)tags->pdata[i])->label);
}

char *
alea_summary_dup_headline (const AleaSummary *summary)
{
  GString *text = g_string_new (summary->verdict);

  add_labels (text, summary->tags);
  return g_string_free (text, text->len == 0);
}

/* The reading that the total of a game's own dice stands for, or NULL. */
static const AleaFigure *
get_main_reading (const AleaOutcome *outcome)
{
  const AleaFigure *first =
      alea_outcome_has_own_dice (outcome) && outcome->wording->readings->len > 0
          ? outcome->wording->readings->pdata[0]
          : NULL;

  return first != NULL && first->number == alea_result_get_total (outcome->check, 0) ? first : NULL;
}

/* Those that the line of the dice does not tell. */
static char *
describe_readings (const AleaOutcome *outcome)
{
  const AleaFigure *on_line = get_main_reading (outcome);

  return outcome->wording
             ? alea_figures_describe (outcome->wording->readings, on_line && !on_line->name ? 1 : 0)
             : NULL;
}

static void
add_outcome (AleaSummary *summary, const AleaOutcome *outcome)
{
  if (get_main_reading (outcome) != NULL)
    alea_summary_add_rows (summary, outcome->check, get_main_reading (outcome)->label);
  else if (outcome->check != NULL)
    alea_summary_add_rows (summary, outcome->check,
                           outcome->inner_rolls->len > 0             ? outcome->step->action
                           : outcome->damage->len == 0               ? NULL
                           : outcome->step->kind == ALEA_KIND_ATTACK ? _ ("Attack")
                                                                     : C_ ("noun", "Roll"));
  alea_summary_add_damage (summary, outcome);

  for (guint i = 0; i < outcome->inner_rolls->len; i++)
    {
      const AleaDamageRoll *inner = outcome->inner_rolls->pdata[i];

      alea_summary_add_rows (summary, inner->roll,
                             inner->type ? inner->type : inner->roll->notation);
    }
}

static gboolean
lists (const GPtrArray *texts, const char *text)
{
  return g_ptr_array_find_with_equal_func ((GPtrArray *)texts, text, g_str_equal, NULL);
}

/* What all the rolls have in common goes at the top, and the rest beside each. */
typedef struct
{
  GPtrArray *choices;
  gboolean has_one_sheet;
  gboolean has_one_action;
} Common;

static Common
find_common (const AleaRecord *record)
{
  const AleaStep *first = alea_record_get_step (record);
  gboolean is_several = record->outcomes->len > 1;
  Common common = { alea_outcome_list_choices (alea_record_get_outcome (record, 0), is_several),
                    TRUE, TRUE };

  for (guint i = 1; i < record->outcomes->len; i++)
    {
      const AleaOutcome *outcome = alea_record_get_outcome (record, i);
      g_autoptr (GPtrArray) choices = alea_outcome_list_choices (outcome, TRUE);

      common.has_one_sheet &= g_strcmp0 (outcome->step->sheet, first->sheet) == 0;
      common.has_one_action &= g_strcmp0 (outcome->step->action, first->action) == 0;
      for (guint c = common.choices->len; c > 0; c--)
        if (!lists (choices, common.choices->pdata[c - 1]))
          g_ptr_array_remove_index (common.choices, c - 1);
    }
  return common;
}

static gboolean
adds_damage (const AleaRecord *record, const char *toggle)
{
  for (guint i = 0; i < record->outcomes->len; i++)
    for (guint p = 0; p < alea_record_get_outcome (record, i)->damage->len; p++)
      if (g_strcmp0 (
              ((AleaDamageRoll *)alea_record_get_outcome (record, i)->damage->pdata[p])->source,
              toggle) == 0)
        return TRUE;
  return FALSE;
}

static char *
describe_in_batch (const AleaRecord *record, const AleaOutcome *outcome, const Common *common,
                   AleaTone *tone)
{
  g_autofree char *verdict = alea_outcome_describe_verdict (outcome, tone);
  g_autofree char *readings = describe_readings (outcome);
  g_autoptr (GPtrArray) tags = list_tags (outcome, verdict);
  g_autoptr (GPtrArray) choices = alea_outcome_list_choices (outcome, TRUE);
  GString *text = g_string_new (verdict);

  add_labels (text, tags);
  add_detail (text, readings);
  /* On a miss, it is no news that a toggle would have added damage. */
  for (guint i = 0; i < choices->len; i++)
    if (!lists (common->choices, choices->pdata[i]) &&
        (alea_outcome_lands (outcome) || !adds_damage (record, choices->pdata[i])))
      add_detail (text, choices->pdata[i]);
  return g_string_free (text, text->len == 0);
}

static char *
name_roll (const AleaStep *step, const Common *common, guint number)
{
  GString *name = g_string_new (common->has_one_sheet ? NULL : step->sheet);

  add_detail (name, common->has_one_action ? NULL : step->action);
  if (name->len == 0)
    /* Translators: numbers the rolls of an action that was rolled several times. */
    g_string_printf (name, _ ("#%u"), number);
  return g_string_free (name, FALSE);
}

/* @save_row is that of the next save. */
static void
add_numbered_outcome (AleaSummary *summary, const AleaRecord *record, guint index,
                      const Common *common, guint *save_row)
{
  const AleaOutcome *outcome = alea_record_get_outcome (record, index);
  guint start = summary->lines->len;
  g_autofree char *note = alea_outcome_describe_reach (outcome);
  AleaLine said = { .is_text = TRUE };
  AleaLine *first;

  summary->text = NULL;
  add_outcome (summary, outcome);
  said.outcome = g_strdup (outcome->text ? outcome->text : summary->text ? summary->text : note);
  summary->text = NULL;
  if (said.outcome != NULL || summary->lines->len == start)
    g_array_append_val (summary->lines, said);
  alea_summary_add_set_aside (summary, outcome->set_aside, index);

  for (guint i = start; i < summary->lines->len; i++)
    g_array_index (summary->lines, AleaLine, i).record_row = index;
  alea_summary_add_blows (summary, record, outcome, save_row);
  for (guint i = start; i < summary->lines->len; i++)
    g_array_index (summary->lines, AleaLine, i).number = index + 1;

  first = &g_array_index (summary->lines, AleaLine, start);
  g_free (first->heading);
  first->heading = name_roll (outcome->step, common, index + 1);
  first->target = alea_outcome_describe_target (outcome);
  if (first->verdict == NULL)
    first->verdict = describe_in_batch (record, outcome, common, &first->tone);
}

/* NULL unless a table gave some result more than once. */
static char *
count_equal_texts (const AleaRecord *record)
{
  g_autoptr (AleaTextCounts) texts = alea_text_counts_new ();

  for (guint i = 0; i < record->outcomes->len; i++)
    if (alea_record_get_outcome (record, i)->text != NULL)
      alea_text_counts_add (texts, alea_record_get_outcome (record, i)->text);
  return alea_text_counts_has_repeats (texts) ? alea_text_counts_describe (texts) : NULL;
}

static void
add_batch (AleaSummary *summary, const AleaRecord *record, const Common *common)
{
  guint save_row = record->outcomes->len;
  AleaTally tally = { 0 };

  for (guint i = 0; i < record->outcomes->len; i++)
    {
      add_numbered_outcome (summary, record, i, common, &save_row);
      alea_tally_add (&tally, alea_record_get_outcome (record, i));
    }
  alea_summary_add_targets (summary, record);
  summary->note = count_equal_texts (record);
  summary->verdict = alea_tally_describe (&tally);
  summary->tone = alea_tally_get_tone (&tally);
}

static void
add_single (AleaSummary *summary, const AleaRecord *record)
{
  const AleaOutcome *outcome = alea_record_get_outcome (record, 0);
  guint save_row = 1;

  add_outcome (summary, outcome);
  alea_summary_add_set_aside (summary, record->set_aside ? record->set_aside : outcome->set_aside,
                              0);
  alea_summary_add_blows (summary, record, outcome, &save_row);

  summary->text = outcome->text ? outcome->text : summary->text;
  summary->verdict = outcome->check ? NULL : alea_record_describe_saves (record);
  if (summary->verdict == NULL)
    summary->verdict = alea_outcome_describe_verdict (outcome, &summary->tone);
  summary->readings = describe_readings (outcome);
  summary->note = alea_outcome_describe_reach (outcome);
}

/* Each once, under anything that the note says already. */
static void
add_notes (AleaSummary *summary, const AleaRecord *record)
{
  for (guint i = 0; i < record->outcomes->len; i++)
    {
      const char *note = alea_record_get_outcome (record, i)->step->note;
      g_autofree char *before = NULL;

      if (note == NULL || (summary->note != NULL && strstr (summary->note, note) != NULL))
        continue;
      before = summary->note;
      summary->note = before ? g_strconcat (before, "\n", note, NULL) : g_strdup (note);
    }
}

static void
tell_natural (AleaSummary *summary, const AleaResult *result)
{
  guint n_naturals = 0;
  int natural = 0;

  for (guint i = 0; i < result->dice->len && n_naturals < 2; i++)
    {
      const AleaDie *die = alea_result_die (result, i);
      int face = alea_result_get_natural (result, die);

      n_naturals += face != 0;
      if (face != 0 && !alea_result_term (result, die->term)->has_own_crits)
        natural = face;
    }

  if (n_naturals == 1 && (natural == 1 || natural == 20))
    {
      summary->verdict = g_strdup_printf (_ ("Natural %d"), natural);
      summary->is_natural = TRUE;
      summary->tone = natural == 20 ? ALEA_TONE_GREAT : ALEA_TONE_AWFUL;
    }
}

/* The label is the title already, so a comment that ends the notation need not be said again. */
static void
append_without_label (GString *out, const AleaResult *roll)
{
  const char *mark = strrchr (roll->notation, '#');
  g_autofree char *comment = mark ? g_strstrip (g_strdup (mark + 1)) : NULL;
  g_autofree char *rest = g_strcmp0 (comment, roll->label) == 0
                              ? g_strndup (roll->notation, (gsize)(mark - roll->notation))
                              : g_strdup (roll->notation);

  /* Words after a formula are its label too. */
  if (mark == NULL && g_str_has_suffix (g_strchomp (rest), roll->label))
    rest[strlen (rest) - strlen (roll->label)] = '\0';
  g_string_append (out, g_strstrip (rest));
}

/* Without a button's name, the card says which check judged it, unless "Dice pool 6" does. */
static const char *
find_unsaid_check (const AleaOutcome *outcome, const GPtrArray *choices)
{
  const char *label =
      outcome->step->has_no_button && outcome->wording ? outcome->wording->check_label : NULL;

  if (label == NULL || g_str_equal (label, outcome->step->action) ||
      (choices->len > 0 && g_str_has_prefix (choices->pdata[0], label)))
    return NULL;
  return label;
}

AleaSummary *
alea_summary_new (const AleaRecord *record)
{
  const AleaResult *roll = alea_record_get_main_roll (record);
  const AleaOutcome *outcome = alea_record_get_outcome (record, 0);
  AleaSummary *summary = g_new0 (AleaSummary, 1);
  GString *details = g_string_new (NULL);
  Common common = find_common (record);

  summary->lines = g_array_new (FALSE, FALSE, sizeof (AleaLine));
  g_array_set_clear_func (summary->lines, clear_line);
  summary->calls = alea_record_list_calls (record);
  summary->effects = alea_record_describe_changes (record);

  summary->title =
      outcome->step->action ? alea_record_get_action (record) : alea_result_get_title (roll);
  if (outcome->step->action != NULL)
    {
      add_detail (details, common.has_one_sheet ? outcome->step->sheet : NULL);
      if (common.has_one_action && !g_str_equal (outcome->step->action, summary->title))
        add_detail (details, outcome->step->action);
      add_detail (details,
                  roll && g_strcmp0 (roll->label, outcome->step->action) != 0 ? roll->label : NULL);
      add_detail (details, find_unsaid_check (outcome, common.choices));
      for (guint i = 0; i < common.choices->len; i++)
        add_detail (details, common.choices->pdata[i]);
    }
  else if (roll->label != NULL && roll->card == NULL)
    append_without_label (details, roll);

  if (record->outcomes->len > 1)
    add_batch (summary, record, &common);
  else
    add_single (summary, record);
  add_notes (summary, record);
  g_ptr_array_unref (common.choices);

  summary->tags =
      record->outcomes->len == 1 ? list_tags (outcome, summary->verdict) : g_ptr_array_new ();
  if (summary->verdict == NULL && roll != NULL && outcome->text == NULL)
    tell_natural (summary, roll);

  if (record->amends != NULL &&
      (record->amendment <= ALEA_AMEND_WHOLE || record->amendment >= ALEA_AMEND_BONUS))
    add_detail (details, record->supersedes ? _ ("amended") : _ ("rolled again"));
  if (record->amendment == ALEA_AMEND_TAKE_BACK)
    add_detail (details, _ ("follow-up undone"));
  if (record->origin != ALEA_ORIGIN_SYSTEM)
    add_detail (details, record->origin == ALEA_ORIGIN_SEED ? _ ("seeded") : _ ("physical dice"));
  summary->details = g_string_free (details, details->len == 0);
  return summary;
}
