/* The lines of a roll and of its damage. */

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "engine/number.h"
#include "play/blows.h"
#include "report/macro-lines.h"
#include "report/summary-parts.h"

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

void
alea_summary_add_rows (AleaSummary *summary, const AleaResult *result, const char *heading)
{
  guint start = summary->lines->len;

  if (summary->text == NULL && (has_own_text (result) || alea_result_has_chat (result)))
    summary->text = result->text;
  if (summary->warning == NULL)
    summary->warning = result->warning;
  if (result->card != NULL)
    {
      alea_summary_add_template (summary, result);
      return;
    }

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
add_total (AleaSummary *summary, const char *heading, double total, AleaLineRole role)
{
  AleaLine line = { .heading = g_strdup (heading),
                    .outcome = alea_format_total (total),
                    .role = role };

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

/* What a toggle added goes by its name, with any type that is not that of the first part. */
static char *
name_part (const AleaStep *step, const GPtrArray *parts, guint index)
{
  const AleaDamageRoll *part = parts->pdata[index];
  const AleaDamageRoll *first = parts->pdata[0];

  if (part->source == NULL)
    return g_strdup (part->type ? part->type : alea_healing_get_noun (step->heals));
  if (part->type == NULL || (index > 0 && g_strcmp0 (part->type, first->type) == 0) ||
      (part->source[0] == '+' && strstr (part->source, part->type) != NULL))
    return g_strdup (part->source);
  return g_strconcat (part->source, ALEA_SEPARATOR, part->type, NULL);
}

static void
add_part (AleaSummary *summary, const AleaStep *step, const GPtrArray *parts, guint index,
          gboolean is_conditional)
{
  const AleaDamageRoll *part = parts->pdata[index];
  g_autofree char *type = name_part (step, parts, index);
  /* Translators: a type of damage, on a line that applies only if the hit is critical. */
  g_autofree char *heading =
      is_conditional ? g_strdup_printf (_ ("If critical, %s"), type) : capitalize (type);
  guint start = summary->lines->len;
  double total = part->total;
  double rolled;
  GString *notation;
  GString *bonus;
  AleaLine *line;

  alea_summary_add_rows (summary, part->roll, heading);
  for (guint i = start; i < summary->lines->len; i++)
    g_array_index (summary->lines, AleaLine, i).role =
        is_conditional ? ALEA_LINE_ROLE_ASIDE : ALEA_LINE_ROLE_PART;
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
add_parts (AleaSummary *summary, const AleaStep *step, const GPtrArray *parts,
           gboolean is_conditional)
{
  guint start = summary->lines->len;

  for (guint i = 0; i < parts->len; i++)
    if (find_host (parts, i) == i)
      add_part (summary, step, parts, i, is_conditional);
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
add_shares (AleaSummary *summary, const AleaOutcome *outcome)
{
  AleaSaveSuccess success = outcome->step->on_save;
  double least = alea_outcome_compute_taken (outcome, NULL,
                                             alea_save_get_share (success, ALEA_VERDICT_SUCCESS));

  if (success != ALEA_SAVE_NONE || least > 0)
    add_total (summary, _ ("On a success"), least, ALEA_LINE_ROLE_ASIDE);
  if (success == ALEA_SAVE_BASIC)
    add_total (summary, _ ("On a critical failure"),
               alea_outcome_compute_taken (outcome, NULL, ALEA_SHARE_DOUBLE), ALEA_LINE_ROLE_ASIDE);
}

void
alea_summary_add_damage (AleaSummary *summary, const AleaOutcome *outcome)
{
  const AleaStep *step = outcome->step;

  if (add_parts (summary, step, outcome->damage, FALSE))
    add_total (summary, _ ("Total"), alea_damage_get_total (outcome->damage),
               step->is_halved ? ALEA_LINE_ROLE_ASIDE : ALEA_LINE_ROLE_TOTAL);
  if (step->is_halved && outcome->damage->len > 0)
    add_total (summary, _ ("Halved"), alea_outcome_total_damage (outcome, outcome->damage),
               ALEA_LINE_ROLE_TOTAL);
  if (step->save != NULL && outcome->damage->len > 0)
    add_shares (summary, outcome);

  if (outcome->critical_damage->len > 0 && alea_outcome_may_be_critical (outcome) &&
      (is_only_doubled (outcome) || add_parts (summary, step, outcome->critical_damage, TRUE) ||
       step->is_halved))
    add_total (summary, step->is_halved ? _ ("Halved if critical") : _ ("Total if critical"),
               alea_outcome_total_damage (outcome, outcome->critical_damage), ALEA_LINE_ROLE_ASIDE);
}

void
alea_summary_add_set_aside (AleaSummary *summary, const AleaResult *aside, guint record_row)
{
  if (aside != NULL)
    g_array_append_vals (summary->lines,
                         &(AleaLine){ g_strdup (_ ("Set aside")), aside, alea_result_row (aside, 0),
                                      .role = ALEA_LINE_ROLE_ASIDE, .record_row = record_row },
                         1);
}
