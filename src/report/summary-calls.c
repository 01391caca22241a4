/* The numbers that a player says aloud. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/number.h"
#include "play/blows.h"
#include "report/summary-parts.h"

static void
clear_call (gpointer data)
{
  AleaCall *call = data;

  g_free (call->number);
  g_free (call->label);
}

static void
add_call (GArray *calls, double number, const char *label)
{
  g_array_append_vals (
      calls, &(AleaCall){ alea_format_total (alea_round_total (number)), g_strdup (label) }, 1);
}

/* With its type, if all of it has the same. */
static char *
name_damage (const AleaRecord *record)
{
  AleaHealing heals = alea_record_get_step (record)->heals;
  gboolean is_mixed = heals != ALEA_HEALS_NOTHING;
  const char *type = NULL;

  for (guint i = 0; i < record->outcomes->len && !is_mixed; i++)
    {
      g_autoptr (GArray) harms = alea_outcome_list_harms (alea_record_get_outcome (record, i));
      const char *own = harms->len == 1 ? g_array_index (harms, AleaHarm, 0).type : NULL;

      if (harms->len == 0)
        continue;
      is_mixed = own == NULL || (type != NULL && !g_str_equal (type, own));
      type = own;
    }
  /* Translators: after a number; %s is a type of damage, such as "fire". */
  return is_mixed || type == NULL ? g_strdup (alea_healing_get_noun (heals))
                                  : g_strdup_printf (C_ ("type", "%s damage"), type);
}

static void
add_dc (GArray *calls, const AleaStep *step)
{
  if (step->save != NULL && step->dc != 0)
    g_array_append_vals (
        calls, &(AleaCall){ g_strdup_printf (_ ("DC %d"), step->dc), g_strdup (step->save), TRUE },
        1);
}

static void
call_one (GArray *calls, const AleaRecord *record)
{
  const AleaOutcome *outcome = alea_record_get_outcome (record, 0);
  const AleaStep *step = outcome->step;
  g_autofree char *label = name_damage (record);
  double total = outcome->check && outcome->check->rows->len == 1
                     ? alea_result_get_total (outcome->check, 0)
                     : (double)NAN;

  if (outcome->check == NULL)
    add_dc (calls, step);
  else if (!isnan (total) && !alea_outcome_has_own_dice (outcome) &&
           (step->kind == ALEA_KIND_ATTACK || outcome->damage->len > 0))
    add_call (calls, total, step->kind == ALEA_KIND_ATTACK ? _ ("to hit") : _ ("rolled"));

  if (outcome->damage->len > 0)
    add_call (calls, alea_outcome_total_damage (outcome, outcome->damage), label);

  if (outcome->check != NULL && alea_outcome_lands (outcome))
    add_dc (calls, step);
  else if (step->save != NULL && step->on_save != ALEA_SAVE_NONE && outcome->damage->len > 0)
    add_call (calls, alea_outcome_compute_taken (outcome, NULL, ALEA_SHARE_HALF),
              _ ("on a success"));
}

static void
call_several (GArray *calls, const AleaRecord *record)
{
  g_autofree char *label = name_damage (record);
  double total = alea_record_get_damage (record);

  for (guint i = 0; i < record->outcomes->len; i++)
    {
      const AleaOutcome *outcome = alea_record_get_outcome (record, i);

      if (outcome->damage->len > 0 && outcome->step->heals != alea_record_get_step (record)->heals)
        return;
      if (outcome->damage->len > 0 && outcome->check != NULL &&
          outcome->judgement.verdict == ALEA_VERDICT_NONE)
        {
          g_free (label);
          label = g_strdup (outcome->step->kind == ALEA_KIND_ATTACK ? _ ("damage if all hit")
                                                                    : _ ("damage if all succeed"));
        }
    }
  if (!isnan (total))
    add_call (calls, total, label);
}

GArray *
alea_record_list_calls (const AleaRecord *record)
{
  GArray *calls = g_array_new (FALSE, FALSE, sizeof (AleaCall));

  g_array_set_clear_func (calls, clear_call);
  if (record->outcomes->len > 1)
    call_several (calls, record);
  else if (alea_record_get_step (record)->action != NULL)
    call_one (calls, record);
  return calls;
}

gboolean
alea_line_has_dice (const AleaLine *line)
{
  return line->row != NULL && line->row->n_dice + line->row->n_captions > 0;
}

gboolean
alea_summary_calls_line (const AleaSummary *summary, const AleaRecord *record, const AleaLine *line)
{
  if (alea_record_get_step (record)->is_halved || alea_line_has_dice (line) || line->number > 0 ||
      line->role == ALEA_LINE_ROLE_TARGET || line->outcome == NULL)
    return FALSE;

  for (guint i = 0; i < summary->calls->len; i++)
    if (g_str_equal (g_array_index (summary->calls, AleaCall, i).number, line->outcome))
      return line->role == ALEA_LINE_ROLE_TOTAL || line->heading == NULL ||
             summary->calls->len == 3;
  return FALSE;
}

gboolean
alea_line_names_total (const AleaLine *line, const AleaRecord *record)
{
  return line->number == 0 && line->heading != NULL && line->outcome != NULL && !line->is_text &&
         line->result == alea_record_get_main_roll (record) &&
         alea_step_throws_own_dice (alea_record_get_step (record));
}

char *
alea_summary_dup_subtitle (const AleaSummary *summary, const AleaRecord *record)
{
  g_autofree char *save = NULL;
  g_auto (GStrv) details =
      g_strsplit (summary->details ? summary->details : "", ALEA_SEPARATOR, -1);
  GString *subtitle = g_string_new (NULL);

  for (guint i = 0; i < summary->calls->len && save == NULL; i++)
    if (g_array_index (summary->calls, AleaCall, i).is_difficulty)
      save = alea_step_describe_save (alea_record_get_step (record));
  for (GStrv detail = details; *detail != NULL; detail++)
    if (g_strcmp0 (*detail, save) != 0)
      g_string_append (g_string_append (subtitle, subtitle->len > 0 ? ALEA_SEPARATOR : ""),
                       *detail);
  return g_string_free (subtitle, FALSE);
}
