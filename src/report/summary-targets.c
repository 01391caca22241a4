/* The lines about a roll's targets. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/number.h"
#include "play/blows.h"
#include "report/summary-parts.h"

/* Adds to @reasons, once each, what the target's wards did to the damage. */
static void
add_reasons (GPtrArray *reasons, const AleaOutcome *outcome, const AleaTarget *target)
{
  g_autoptr (GArray) harms = alea_outcome_list_harms (outcome);

  for (guint i = 0; i < harms->len && outcome->step->heals == ALEA_HEALS_NOTHING; i++)
    for (AleaDamageEffect effect = 0; effect <= ALEA_DAMAGE_IMMUNE; effect++)
      {
        const char *type = g_array_index (harms, AleaHarm, i).type;
        g_autofree char *reason =
            alea_guard_has (target->guard, type, effect)
                ? alea_describe_damage_effect (effect, type ? type : _ ("damage"))
                : NULL;

        if (reason != NULL &&
            !g_ptr_array_find_with_equal_func (reasons, reason, g_str_equal, NULL))
          g_ptr_array_add (reasons, g_steal_pointer (&reason));
      }
}

/* NULL if the table may not know. */
static char *
describe_taken (double taken, AleaHealing heals, const GPtrArray *reasons)
{
  g_autofree char *number = NULL;
  GString *text;

  if (isnan (taken))
    return NULL;

  number = alea_format_total (taken);
  text = g_string_new (NULL);
  /* Translators: after the name of a target; %s is a number of hit points. */
  g_string_printf (text,
                   heals == ALEA_HEALS_NOTHING      ? _ ("takes %s")
                   : heals == ALEA_HEALS_HIT_POINTS ? _ ("regains %s")
                                                    : _ ("gains %s temporary"),
                   number);
  for (guint i = 0; i < reasons->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : " (", (const char *)reasons->pdata[i]);
  return g_string_free (g_string_append (text, reasons->len > 0 ? ")" : ""), FALSE);
}

static void
tell_save (AleaLine *line, const AleaOutcome *save)
{
  g_autoptr (GPtrArray) choices = alea_outcome_list_choices (save, TRUE);
  g_autofree char *verdict = alea_outcome_describe_verdict (save, &line->tone);
  g_autofree char *target = alea_format_total (save->step->choices.target);
  g_autofree char *against = g_strdup_printf (_ ("against %s"), target);
  GString *text = g_string_new (verdict);

  line->result = save->check;
  line->row = alea_result_row (save->check, 0);
  line->notation = g_strdup (save->check->notation);
  line->is_text = line->row->text != NULL;
  line->outcome = line->is_text ? g_strdup (line->row->text) : alea_format_total (line->row->total);

  /* The card has the difficulty at its top. */
  for (guint i = 0; i < choices->len; i++)
    if (!g_str_equal (choices->pdata[i], against))
      g_string_append (g_string_append (text, text->len > 0 ? ALEA_SEPARATOR : ""),
                       choices->pdata[i]);
  line->verdict = g_string_free (text, text->len == 0);
}

void
alea_summary_add_blows (AleaSummary *summary, const AleaRecord *record, const AleaOutcome *outcome,
                        guint *row)
{
  for (guint i = 0; i < alea_outcome_count_blows (outcome); i++)
    {
      const AleaBlow *blow = alea_outcome_get_blow (outcome, i);
      AleaLine line = { .role = ALEA_LINE_ROLE_TARGET, .record_row = blow->save ? (*row)++ : 0 };
      gboolean is_due =
          outcome->check != NULL || alea_blow_get_share (blow, outcome->step) != ALEA_SHARE_NONE;
      g_autoptr (GPtrArray) reasons = g_ptr_array_new_with_free_func (g_free);
      gboolean is_by_hand = blow->save == NULL && outcome->step->save != NULL;

      if (!alea_outcome_lands (outcome) ||
          (outcome->step->save == NULL && record->outcomes->len > 1))
        continue;

      if (is_due)
        add_reasons (reasons, outcome, blow->target);
      if (outcome->damage->len > 0 && (outcome->check != NULL || !is_by_hand))
        line.taken = describe_taken (blow->taken, outcome->step->heals, reasons);
      if (blow->save != NULL)
        tell_save (&line, blow->save);
      else if (is_by_hand)
        line.verdict = g_strdup (_ ("Rolls their own save"));
      else if (line.taken == NULL && outcome->check != NULL)
        continue;

      line.heading = g_strdup (blow->target->name);
      g_array_append_val (summary->lines, line);
      if (blow->save != NULL)
        alea_summary_add_set_aside (summary, blow->save->set_aside, line.record_row);
    }
}

static void
add_target (AleaSummary *summary, const AleaRecord *record, const AleaTarget *target,
            AleaHealing heals)
{
  AleaLine line = { .role = ALEA_LINE_ROLE_TARGET };
  gboolean is_reached = FALSE;
  g_autoptr (GPtrArray) reasons = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < record->outcomes->len; i++)
    {
      const AleaOutcome *outcome = alea_record_get_outcome (record, i);

      for (guint b = 0; b < alea_outcome_count_blows (outcome); b++)
        if (alea_outcome_get_blow (outcome, b)->target == target && outcome->step->heals == heals &&
            outcome->damage->len > 0)
          {
            is_reached = TRUE;
            add_reasons (reasons, outcome, target);
          }
    }

  if (!is_reached ||
      (line.taken = describe_taken (alea_record_get_taken (record, target->place, heals), heals,
                                    reasons)) == NULL)
    return;
  line.heading = g_strdup (target->name);
  g_array_append_val (summary->lines, line);
}

void
alea_summary_add_targets (AleaSummary *summary, const AleaRecord *record)
{
  for (guint i = 0; i < record->targets->len; i++)
    for (AleaHealing heals = ALEA_HEALS_NOTHING; heals <= ALEA_HEALS_TEMPORARY; heals++)
      add_target (summary, record, record->targets->pdata[i], heals);
}

char *
alea_record_describe_saves (const AleaRecord *record)
{
  const AleaOutcome *outcome = alea_record_get_outcome (record, 0);
  guint n_saves = 0;
  guint n_made = 0;

  for (guint i = 0; i < alea_outcome_count_blows (outcome); i++)
    {
      const AleaOutcome *save = alea_outcome_get_blow (outcome, i)->save;

      n_saves += save != NULL;
      n_made += save != NULL && alea_verdict_is_success (save->judgement.verdict);
    }
  /* Translators: how many of the targets made their saving throws. */
  return n_saves > 1 ? g_strdup_printf (_ ("%u of %u saved"), n_made, n_saves) : NULL;
}
