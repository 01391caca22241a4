#include "store/summary.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "engine/number.h"

#define SEPARATOR " · "

static void
clear_line (gpointer data)
{
  AleaLine *line = data;

  g_free (line->heading);
  g_free (line->factor);
  g_free (line->outcome);
}

void
alea_summary_free (AleaSummary *summary)
{
  g_free (summary->details);
  g_free (summary->verdict);
  g_free (summary->note);
  g_array_unref (summary->lines);
  g_free (summary);
}

static void
add_detail (GString *details, const char *text)
{
  if (text != NULL && text[0] != '\0')
    g_string_append (g_string_append (details, details->len > 0 ? SEPARATOR : ""), text);
}

char *
alea_choices_describe (const AleaChoices *choices)
{
  GString *text = g_string_new (NULL);

  add_detail (text, choices->variant);
  if (choices->edge != ALEA_EDGE_NONE)
    add_detail (text, choices->edge == ALEA_EDGE_ADVANTAGE ? _ ("advantage") : _ ("disadvantage"));
  for (GStrv toggle = choices->toggles; toggle != NULL && *toggle != NULL; toggle++)
    add_detail (text, *toggle);

  if (!isnan (choices->target))
    {
      g_autofree char *target = alea_format_total (choices->target);
      g_autofree char *against = g_strdup_printf (_ ("against %s"), target);

      add_detail (text, against);
    }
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
add_total (AleaSummary *summary, const char *heading, const GPtrArray *parts)
{
  AleaLine line = { .heading = g_strdup (heading),
                    .outcome = alea_format_total (alea_damage_get_total (parts)) };

  g_array_append_val (summary->lines, line);
}

static void
add_part (AleaSummary *summary, const AleaDamageRoll *part, gboolean is_conditional)
{
  const char *type = part->type ? part->type : _ ("damage");
  /* Translators: a type of damage, on a line that applies only if the hit is critical. */
  g_autofree char *heading =
      is_conditional ? g_strdup_printf (_ ("If critical, %s"), type) : capitalize (type);
  AleaLine *line;

  add_rows (summary, part->roll, heading);
  if (part->roll->rows->len > 1 || alea_result_row (part->roll, 0)->text != NULL)
    return;

  line = &g_array_index (summary->lines, AleaLine, summary->lines->len - 1);
  g_free (line->outcome);
  line->outcome = alea_format_total (part->total);
  if (part->times > 1)
    line->factor = g_strdup_printf ("× %u", part->times);
}

static gboolean
needs_total (const GPtrArray *parts)
{
  return parts->len > 1 ||
         (parts->len == 1 && ((const AleaDamageRoll *)parts->pdata[0])->roll->rows->len > 1);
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
  gboolean hides_parts = is_only_doubled (outcome);

  for (guint i = 0; i < outcome->damage->len; i++)
    add_part (summary, outcome->damage->pdata[i], FALSE);
  if (needs_total (outcome->damage))
    add_total (summary, _ ("Total"), outcome->damage);

  for (guint i = 0; !hides_parts && i < outcome->critical_damage->len; i++)
    add_part (summary, outcome->critical_damage->pdata[i], TRUE);
  if (outcome->critical_damage->len > 0 && (hides_parts || needs_total (outcome->critical_damage)))
    add_total (summary, _ ("Total if critical"), outcome->critical_damage);
}

static void
tell_verdict (AleaSummary *summary, const AleaOutcome *outcome)
{
  static const struct
  {
    const char *of_attack;
    const char *of_check;
    AleaTone tone;
  } verdicts[] = {
    [ALEA_VERDICT_CRITICAL_FAILURE] = { N_ ("Critical miss"), N_ ("Critical failure"),
                                        ALEA_TONE_AWFUL },
    [ALEA_VERDICT_FAILURE] = { N_ ("Miss"), N_ ("Failure"), ALEA_TONE_BAD },
    [ALEA_VERDICT_SUCCESS] = { N_ ("Hit"), N_ ("Success"), ALEA_TONE_GOOD },
    [ALEA_VERDICT_CRITICAL_SUCCESS] = { N_ ("Critical hit"), N_ ("Critical success"),
                                        ALEA_TONE_GREAT },
  };
  const AleaJudgement *judgement = &outcome->judgement;
  gboolean is_attack = outcome->kind == ALEA_KIND_ATTACK;
  g_autofree char *success = NULL;
  g_autofree char *critical = NULL;

  if (judgement->verdict != ALEA_VERDICT_NONE)
    {
      summary->verdict = g_strdup (_ (is_attack ? verdicts[judgement->verdict].of_attack
                                                : verdicts[judgement->verdict].of_check));
      summary->tone = verdicts[judgement->verdict].tone;
    }
  else if (judgement->critical_up_to == judgement->succeeds_up_to)
    {
      summary->verdict = g_strdup (_ ("Critical if it hits"));
      summary->tone = ALEA_TONE_GOOD;
    }
  else if (!isnan (judgement->succeeds_up_to))
    {
      success = alea_format_total (judgement->succeeds_up_to);
      critical =
          isnan (judgement->critical_up_to) ? NULL : alea_format_total (judgement->critical_up_to);
      if (critical == NULL)
        summary->note = g_strdup_printf (
            is_attack ? _ ("Hits %s or less") : _ ("Succeeds against %s or less"), success);
      else
        summary->note =
            g_strdup_printf (is_attack ? _ ("Hits %s or less, critical %s or less")
                                       : _ ("Succeeds against %s or less, critical %s or less"),
                             success, critical);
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

  g_string_append (out, g_strstrip (rest));
}

AleaSummary *
alea_summary_new (const AleaRecord *record)
{
  const AleaResult *roll = alea_record_get_main_roll (record);
  const AleaOutcome *outcome = record->outcome;
  AleaSummary *summary = g_new0 (AleaSummary, 1);
  GString *details = g_string_new (NULL);

  summary->lines = g_array_new (FALSE, FALSE, sizeof (AleaLine));
  g_array_set_clear_func (summary->lines, clear_line);

  if (outcome != NULL)
    {
      g_autofree char *choices = alea_choices_describe (&outcome->choices);

      summary->title = outcome->action;
      add_detail (details, outcome->sheet);
      add_detail (details,
                  roll && g_strcmp0 (roll->label, outcome->action) != 0 ? roll->label : NULL);
      add_detail (details, choices);
      if (roll != NULL)
        add_rows (summary, roll,
                  outcome->damage->len == 0           ? NULL
                  : outcome->kind == ALEA_KIND_ATTACK ? _ ("Attack")
                                                      : C_ ("noun", "Roll"));
      add_damage (summary, outcome);
      tell_verdict (summary, outcome);
    }
  else
    {
      summary->title = roll->label ? roll->label : roll->notation;
      if (roll->label != NULL)
        append_without_label (details, roll);
      add_rows (summary, roll, NULL);
    }

  if (summary->verdict == NULL && roll != NULL)
    tell_natural (summary, roll);
  if (record->origin != ALEA_ORIGIN_SYSTEM)
    add_detail (details, record->origin == ALEA_ORIGIN_SEED ? _ ("seeded") : _ ("given faces"));
  summary->details = g_string_free (details, details->len == 0);
  return summary;
}

static void
write_plain_text (GString *out, const char *text)
{
  for (; *text; text = g_utf8_next_char (text))
    {
      gunichar c = g_utf8_get_char (text);

      g_string_append_unichar (out, c != '\n' && g_unichar_iscntrl (c) ? ' ' : c);
    }
}

const AleaMarkup alea_plain_markup = {
  write_plain_text, alea_result_append_die, { "", "" }, { "\n  ", "" }
};

static void
write_between (const AleaMarkup *markup, const char *const around[2], const char *text,
               GString *out)
{
  if (text == NULL)
    return;
  markup->write_text (g_string_append (out, around[0]), text);
  g_string_append (out, around[1]);
}

void
alea_line_write (const AleaLine *line, const AleaMarkup *markup, GString *out)
{
  gsize start = out->len;

  if (line->row != NULL && line->row->working != NULL && line->factor == NULL)
    {
      alea_result_append_dice (line->result, line->row, markup->write_die, markup->write_text, out);
      write_between (markup, (const char *[]){ " = ", "" }, line->row->working, out);
    }
  else if (line->row != NULL)
    {
      gboolean groups = line->factor != NULL && line->row->n_captions > 0;

      alea_result_append_dice (line->result, line->row, markup->write_die, markup->write_text,
                               g_string_append (out, groups ? "(" : ""));
      g_string_append (out, groups ? ")" : "");
    }

  if (out->len > start)
    write_between (markup, (const char *[]){ " ", "" }, line->factor, out);
  if (out->len > start && line->outcome != NULL)
    g_string_append (out, " = ");
  write_between (markup, markup->strong, line->outcome, out);
}

void
alea_summary_write (const AleaSummary *summary, const AleaMarkup *markup, GString *out)
{
  write_between (markup, markup->strong, summary->title, out);
  write_between (markup, (const char *[]){ " (", ")" }, summary->details, out);
  write_between (markup, (const char *[]){ " — ", "" }, summary->verdict, out);

  for (guint i = 0; i < summary->lines->len; i++)
    {
      const AleaLine *line = &g_array_index (summary->lines, AleaLine, i);

      write_between (markup, (const char *[]){ "", ": " }, line->heading,
                     g_string_append (out, markup->line[0]));
      alea_line_write (line, markup, out);
      g_string_append (out, markup->line[1]);
    }

  write_between (markup, markup->line, summary->text, out);
  write_between (markup, markup->line, summary->note, out);
  write_between (markup, markup->line, summary->warning, out);
}
