#include "report/summary.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "engine/number.h"
#include "play/effects.h"
#include "play/text-counts.h"

#define SEPARATOR " · "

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
    g_string_append (g_string_append (details, details->len > 0 ? SEPARATOR : ""), text);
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

static const char *
describe_advantage (const AleaStep *step)
{
  gboolean is_good = step->choices.advantage > 0;

  if (step->choices.advantage == 0)
    return NULL;
  if (!alea_step_shares_units (step))
    return is_good ? _ ("advantage") : _ ("disadvantage");
  if (ABS (step->choices.advantage) > 1)
    return is_good ? _ ("two bonus dice") : _ ("two penalty dice");
  return is_good ? _ ("bonus die") : _ ("penalty die");
}

char *
alea_outcome_describe_choices (const AleaOutcome *outcome)
{
  const AleaChoices *choices = &outcome->step->choices;
  const AleaWording *wording = outcome->wording;
  gboolean has_inputs = alea_outcome_has_own_dice (outcome);
  g_autofree char *inputs = has_inputs ? alea_figures_describe (wording->inputs, 0) : NULL;
  GString *text = g_string_new (NULL);

  add_detail (text, choices->variant);
  add_detail (text, has_inputs ? inputs : describe_advantage (outcome->step));
  for (GStrv toggle = choices->toggles; toggle != NULL && *toggle != NULL; toggle++)
    add_detail (text, *toggle);

  if (!isnan (choices->target) && !has_inputs)
    {
      g_autofree char *target = alea_format_total (choices->target);
      g_autofree char *against = g_strdup_printf (
          outcome->step->game->target_is_per_die ? _ ("difficulty %s") : _ ("against %s"), target);

      add_detail (text, against);
    }
  for (guint i = 0; wording != NULL && i < wording->sequels->len; i++)
    add_detail (text, ((const AleaSequel *)wording->sequels->pdata[i])->label);
  if (outcome->step->ruling != ALEA_RULING_NONE)
    add_detail (text, outcome->step->ruling == ALEA_RULING_CRITICAL ? _ ("ruled critical")
                                                                    : _ ("ruled not critical"));
  return g_string_free (text, FALSE);
}

/* Whether the final text is a sentence of its own, and not just the rows one after another. */
static gboolean
has_own_text (const AleaResult *result)
{
  const AleaRow *last = alea_result_row (result, result->rows->len - 1);

  for (guint r = 0; result->text != NULL && result->rows->len > 1 && r < result->rows->len; r++)
    if (g_strcmp0 (alea_result_row (result, r)->text, result->text) == 0)
      return TRUE;
  return result->rows->len == 1 && last->text != NULL;
}

static void
add_rows (AleaSummary *summary, const AleaResult *result, const char *heading)
{
  guint start = summary->lines->len;

  if (summary->text == NULL && has_own_text (result))
    summary->text = result->text;
  if (summary->warning == NULL)
    summary->warning = result->warning;

  for (guint r = 0; r < result->rows->len; r++)
    {
      const AleaRow *row = alea_result_row (result, r);
      gboolean is_said = row->text != NULL && g_strcmp0 (row->text, summary->text) == 0;
      AleaLine line = { .result = result, .row = row, .is_text = row->text != NULL };

      if (is_said && row->n_dice == 0)
        continue;

      line.heading = g_strdup (r == 0 && heading ? heading : row->heading);
      line.notation = summary->lines->len == start ? g_strdup (result->notation) : NULL;
      if (!is_said)
        line.outcome = row->text ? g_strdup (row->text) : alea_format_total (row->total);
      g_array_append_val (summary->lines, line);
    }
}

static char *
capitalize (const char *text)
{
  GString *out = g_string_new (NULL);

  if (text[0] != '\0')
    g_string_append (g_string_append_unichar (out, g_unichar_totitle (g_utf8_get_char (text))),
                     g_utf8_next_char (text));
  return g_string_free (out, FALSE);
}

static void
add_total (AleaSummary *summary, const char *heading, double total)
{
  AleaLine line = { .heading = g_strdup (heading), .outcome = alea_format_total (total) };

  g_array_append_val (summary->lines, line);
}

static gboolean
is_one_number (const AleaDamageRoll *part)
{
  return part->roll->rows->len == 1 && alea_result_row (part->roll, 0)->text == NULL;
}

/* Flat damage needs no line of its own: it joins the first part of its type, or without a type the
 * very first. Returns that part's index, or @index itself. */
static guint
find_host (const GPtrArray *parts, guint index)
{
  const AleaDamageRoll *part = parts->pdata[index];

  for (guint i = 0; i < index && part->roll->dice->len == 0 && is_one_number (part); i++)
    {
      const AleaDamageRoll *host = parts->pdata[i];

      if (part->type == NULL || g_strcmp0 (part->type, host->type) == 0)
        return host->roll->dice->len > 0 && is_one_number (host) ? i : index;
    }
  return index;
}

/* Before any rule raised it. */
static double
get_rolled_total (const AleaDamageRoll *part)
{
  return alea_result_get_total (part->roll, 0) * part->times;
}

static void
append_flat (GString *out, double amount, const char *space)
{
  g_string_append_printf (out, "%s%s%s", out->len > 0 ? space : "", amount < 0 ? "-" : "+", space);
  alea_append_total (out, fabs (amount));
}

static void
add_part (AleaSummary *summary, const GPtrArray *parts, guint index, gboolean is_conditional)
{
  const AleaDamageRoll *part = parts->pdata[index];
  const char *type = part->type ? part->type : _ ("damage");
  /* Translators: a type of damage, on a line that applies only if the hit is critical. */
  g_autofree char *heading =
      is_conditional ? g_strdup_printf (_ ("If critical, %s"), type) : capitalize (type);
  double total = part->total;
  double rolled;
  GString *notation;
  GString *bonus;
  AleaLine *line;

  add_rows (summary, part->roll, heading);
  if (!is_one_number (part))
    return;

  rolled = get_rolled_total (part);
  notation = g_string_new (part->roll->notation);
  bonus = g_string_new (NULL);
  for (guint i = index + 1; i < parts->len; i++)
    if (find_host (parts, i) == index)
      {
        const AleaDamageRoll *flat = parts->pdata[i];

        append_flat (notation, alea_result_get_total (flat->roll, 0), "");
        append_flat (bonus, get_rolled_total (flat), " ");
        rolled += get_rolled_total (flat);
        total += flat->total;
      }

  line = &g_array_index (summary->lines, AleaLine, summary->lines->len - 1);
  g_free (line->outcome);
  line->outcome = alea_format_total (alea_round_total (total));
  g_free (line->notation);
  line->notation = g_string_free (notation, FALSE);
  line->bonus = g_string_free (bonus, bonus->len == 0);
  if (part->times > 1)
    line->factor = g_strdup_printf ("× %u", part->times);
  if (alea_round_total (total) > alea_round_total (rolled))
    /* Translators: beside damage that the rules raised, as penalties had left too little. */
    line->verdict = g_strdup (C_ ("damage", "Minimum"));
}

/* Returns whether they took several lines, and so need a total. */
static gboolean
add_parts (AleaSummary *summary, const GPtrArray *parts, gboolean is_conditional)
{
  guint start = summary->lines->len;

  for (guint i = 0; i < parts->len; i++)
    if (find_host (parts, i) == i)
      add_part (summary, parts, i, is_conditional);
  return summary->lines->len > start + 1;
}

/* Whether the critical damage shows no die that the ordinary damage does not. */
static gboolean
is_only_doubled (const AleaOutcome *outcome)
{
  for (guint i = 0; i < MIN (outcome->damage->len, outcome->critical_damage->len); i++)
    if (strcmp (((const AleaDamageRoll *)outcome->damage->pdata[i])->roll->notation,
                ((const AleaDamageRoll *)outcome->critical_damage->pdata[i])->roll->notation) != 0)
      return FALSE;
  return outcome->damage->len == outcome->critical_damage->len;
}

static void
add_damage (AleaSummary *summary, const AleaOutcome *outcome)
{
  if (add_parts (summary, outcome->damage, FALSE))
    add_total (summary, _ ("Total"), alea_damage_get_total (outcome->damage));
  if (outcome->step->is_halved && outcome->damage->len > 0)
    add_total (summary, _ ("Halved"), alea_outcome_total_damage (outcome, outcome->damage));

  if (outcome->critical_damage->len > 0 && alea_outcome_may_be_critical (outcome) &&
      (is_only_doubled (outcome) || add_parts (summary, outcome->critical_damage, TRUE) ||
       outcome->step->is_halved))
    add_total (summary,
               outcome->step->is_halved ? _ ("Halved if critical") : _ ("Total if critical"),
               alea_outcome_total_damage (outcome, outcome->critical_damage));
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
    add_rows (summary, outcome->check, get_main_reading (outcome)->label);
  else if (outcome->check != NULL)
    add_rows (summary, outcome->check,
              outcome->inner_rolls->len > 0             ? outcome->step->action
              : outcome->damage->len == 0               ? NULL
              : outcome->step->kind == ALEA_KIND_ATTACK ? _ ("Attack")
                                                        : C_ ("noun", "Roll"));
  add_damage (summary, outcome);

  for (guint i = 0; i < outcome->inner_rolls->len; i++)
    {
      const AleaDamageRoll *inner = outcome->inner_rolls->pdata[i];

      add_rows (summary, inner->roll, inner->type ? inner->type : inner->roll->notation);
    }
}

static char *
describe_in_batch (const AleaOutcome *outcome, AleaTone *tone)
{
  g_autofree char *verdict = alea_outcome_describe_verdict (outcome, tone);
  g_autofree char *readings = describe_readings (outcome);
  g_autoptr (GPtrArray) tags = list_tags (outcome, verdict);
  GString *text = g_string_new (verdict);

  add_labels (text, tags);
  add_detail (text, readings);
  return g_string_free (text, text->len == 0);
}

static void
add_numbered_outcome (AleaSummary *summary, const AleaOutcome *outcome, guint number)
{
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

  for (guint i = start; i < summary->lines->len; i++)
    g_array_index (summary->lines, AleaLine, i).number = number;

  first = &g_array_index (summary->lines, AleaLine, start);
  g_free (first->heading);
  /* Translators: numbers the rolls of an action that was rolled several times. */
  first->heading = g_strdup_printf (_ ("#%u"), number);
  if (first->verdict == NULL)
    first->verdict = describe_in_batch (outcome, &first->tone);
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
add_batch (AleaSummary *summary, const AleaRecord *record)
{
  AleaTally tally = { 0 };

  for (guint i = 0; i < record->outcomes->len; i++)
    {
      add_numbered_outcome (summary, alea_record_get_outcome (record, i), i + 1);
      alea_tally_add (&tally, alea_record_get_outcome (record, i));
    }
  summary->note = count_equal_texts (record);
  summary->verdict = alea_tally_describe (&tally);
  summary->tone = alea_tally_get_tone (&tally);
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

  g_string_append (out, g_strstrip (rest));
}

AleaSummary *
alea_summary_new (const AleaRecord *record)
{
  const AleaResult *roll = alea_record_get_main_roll (record);
  const AleaOutcome *outcome = alea_record_get_outcome (record, 0);
  AleaSummary *summary = g_new0 (AleaSummary, 1);
  GString *details = g_string_new (NULL);

  summary->lines = g_array_new (FALSE, FALSE, sizeof (AleaLine));
  g_array_set_clear_func (summary->lines, clear_line);
  summary->calls = g_array_new (FALSE, FALSE, sizeof (AleaCall));
  summary->effects = alea_record_describe_changes (record);

  summary->title = outcome->step->action ? outcome->step->action
                   : roll->label         ? roll->label
                                         : roll->notation;
  if (outcome->step->action != NULL)
    {
      g_autofree char *choices = alea_outcome_describe_choices (outcome);

      add_detail (details, outcome->step->sheet);
      add_detail (details,
                  roll && g_strcmp0 (roll->label, outcome->step->action) != 0 ? roll->label : NULL);
      if (outcome->step->has_no_button && outcome->wording != NULL &&
          g_strcmp0 (outcome->wording->check_label, outcome->step->action) != 0)
        add_detail (details, outcome->wording->check_label);
      add_detail (details, choices);
    }
  else if (roll->label != NULL)
    append_without_label (details, roll);

  if (record->outcomes->len > 1)
    add_batch (summary, record);
  else
    {
      add_outcome (summary, outcome);
      summary->text = outcome->text ? outcome->text : summary->text;
      summary->verdict = alea_outcome_describe_verdict (outcome, &summary->tone);
      summary->readings = describe_readings (outcome);
      summary->note = alea_outcome_describe_reach (outcome);
    }

  summary->tags =
      record->outcomes->len == 1 ? list_tags (outcome, summary->verdict) : g_ptr_array_new ();
  if (summary->verdict == NULL && roll != NULL && outcome->text == NULL)
    tell_natural (summary, roll);

  if (record->set_aside != NULL && record->outcomes->len == 1)
    g_array_append_vals (summary->lines,
                         &(AleaLine){ g_strdup (_ ("Set aside")), record->set_aside,
                                      alea_result_row (record->set_aside, 0) },
                         1);
  if (record->amends != NULL && record->amendment <= ALEA_AMEND_WHOLE)
    add_detail (details, record->supersedes ? _ ("amended") : _ ("rolled again"));
  if (record->amendment == ALEA_AMEND_TAKE_BACK)
    add_detail (details, _ ("follow-up undone"));
  if (record->origin != ALEA_ORIGIN_SYSTEM)
    add_detail (details, record->origin == ALEA_ORIGIN_SEED ? _ ("seeded") : _ ("physical dice"));
  summary->details = g_string_free (details, details->len == 0);
  return summary;
}

static double
rank (const AleaRecord *record, const AleaLine *line)
{
  const AleaOutcome *outcome = alea_record_get_outcome (record, line->number - 1);
  double total = alea_outcome_get_highest_total (outcome);

  return isnan (total) ? -G_MAXDOUBLE : outcome->step->game->low_is_good ? -total : total;
}

static int
compare_lines (gconstpointer a, gconstpointer b, gpointer record)
{
  double first = rank (record, *(const AleaLine *const *)a);
  double second = rank (record, *(const AleaLine *const *)b);

  return (first < second) - (first > second);
}

GPtrArray *
alea_summary_list_lines (const AleaSummary *summary, const AleaRecord *record, gboolean by_total)
{
  GPtrArray *lines = g_ptr_array_sized_new (summary->lines->len);

  for (guint i = 0; i < summary->lines->len; i++)
    g_ptr_array_add (lines, &g_array_index (summary->lines, AleaLine, i));
  /* The sort is stable, which keeps the lines of one roll together. */
  if (by_total && record->outcomes->len > 1)
    g_ptr_array_sort_with_data (lines, compare_lines, (gpointer)record);
  return lines;
}

static gboolean
starts_roll (const GPtrArray *lines, guint index)
{
  guint number = ((const AleaLine *)lines->pdata[index])->number;

  return number > 0 &&
         (index == 0 || number != ((const AleaLine *)lines->pdata[index - 1])->number);
}

AleaFold
alea_fold_lines (const GPtrArray *lines, guint most_rolls, guint most_lines)
{
  AleaFold fold = { .n_lines = MIN (lines->len, most_lines) };
  guint n_rolls = 0;
  guint n_whole = 0;

  for (guint i = 0; i < lines->len; i++)
    if (starts_roll (lines, i))
      {
        if (n_rolls > 0 && n_rolls <= most_rolls && i <= most_lines)
          {
            n_whole = n_rolls;
            fold.n_lines = i;
          }
        n_rolls++;
      }

  if (n_rolls <= most_rolls && lines->len <= most_lines)
    fold.n_lines = lines->len;
  else if (n_whole > 0)
    fold.n_more_rolls = n_rolls - n_whole;
  else
    fold.n_more_lines = lines->len - fold.n_lines;
  return fold;
}
