#include "report/veil.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/number.h"
#include "play/record-json.h"
#include "json/text.h"

/* Dice go too, since the total less the dice is the modifier. */
static AleaResult *
copy_totals (const AleaResult *whole)
{
  AleaResult *result = alea_result_new ();

  result->dialect = whole->dialect;
  result->notation = "";
  result->label = alea_arena_strdup (&result->arena, whole->label);
  result->text = alea_arena_strdup (&result->arena, whole->text);
  for (guint r = 0; r < whole->rows->len; r++)
    {
      const AleaRow *row = alea_result_row (whole, r);

      alea_result_add_row (result,
                           (AleaRow){ row->total, alea_arena_strdup (&result->arena, row->text) });
    }
  return result;
}

static void
veil_result (AleaResult **result)
{
  g_autoptr (AleaResult) whole = *result;

  if (whole != NULL)
    *result = copy_totals (whole);
}

/* One number for each type, or a flat bonus would stand on a line of its own. */
static void
veil_damage (GPtrArray *parts)
{
  for (guint i = 0; i < parts->len; i++)
    {
      AleaDamageRoll *part = parts->pdata[i];

      for (guint j = parts->len - 1; j > i; j--)
        {
          const AleaDamageRoll *other = parts->pdata[j];

          if (other->type == NULL || g_strcmp0 (other->type, part->type) == 0)
            {
              part->total = alea_round_total (part->total + other->total);
              g_ptr_array_remove_index (parts, j);
            }
        }

      alea_result_free (part->roll);
      g_clear_pointer (&part->source, g_free);
      part->times = 1;
      part->roll = alea_result_new ();
      part->roll->notation = "";
      alea_result_add_row (part->roll, (AleaRow){ .total = part->total });
    }
}

static gboolean
has_symbols (const AleaResult *result)
{
  for (guint i = 0; result != NULL && i < result->terms->len; i++)
    if (alea_result_term (result, i)->symbols != NULL)
      return TRUE;
  return FALSE;
}

/* The first reading is the total. The others, such as a margin or a natural roll, give a target or
 * a modifier away, unless they count symbols. So may the game's sentence about them. */
static void
veil_wording (AleaWording *wording, gboolean keeps_counts, gboolean has_margin)
{
  gboolean says_too_much = has_margin;

  for (guint i = wording->readings->len; i-- > 0;)
    {
      const AleaFigure *reading = wording->readings->pdata[i];

      if (g_str_equal (reading->id, "margin") || (i > 0 && !keeps_counts))
        {
          says_too_much |= reading->is_quiet;
          g_ptr_array_remove_index (wording->readings, i);
        }
    }
  if (says_too_much && wording->words != NULL)
    alea_replace_text (&wording->words, wording->label);
  g_ptr_array_set_size (wording->inputs, 0);
}

static void
hide_target (AleaOutcome *outcome)
{
  if (isnan (outcome->step->choices.target) && !alea_outcome_has_own_dice (outcome))
    return;

  if (outcome->wording != NULL)
    veil_wording (outcome->wording, has_symbols (outcome->check),
                  !isnan (outcome->judgement.margin));
  outcome->step->choices.target = outcome->judgement.margin = (double)NAN;
}

/* A roll that nobody named has its notation for a title. */
static void
veil_title (AleaOutcome *outcome)
{
  AleaStep *step = outcome->step;
  AleaResult *check = outcome->check;
  const char *title = check && check->label                 ? check->label
                      : alea_outcome_has_own_dice (outcome) ? outcome->wording->check_label
                                                            : C_ ("noun", "Roll");

  if (step->action == NULL && check != NULL)
    check->label = alea_arena_strdup (&check->arena, title);
  else if (step->has_no_button)
    {
      g_free (step->action);
      step->action = g_strdup (title);
    }
}

static void
veil_outcome (AleaOutcome *outcome)
{
  hide_target (outcome);
  alea_choices_clear (&outcome->step->choices);
  outcome->step->choices = (AleaChoices){ .target = (double)NAN };

  outcome->step->dc = outcome->step->slot = 0;
  g_clear_pointer (&outcome->step->note, g_free);
  g_clear_pointer (&outcome->set_aside, alea_result_free);

  veil_result (&outcome->check);
  veil_title (outcome);
  veil_damage (outcome->damage);
  veil_damage (outcome->critical_damage);
  g_ptr_array_set_size (outcome->inner_rolls, 0);
  if (outcome->wording != NULL)
    g_ptr_array_set_size (outcome->wording->sequels, 0);
}

/* What a veiled target takes would tell its resistances, and in the end its hit points. */
static void
veil_blows (AleaOutcome *outcome, gboolean is_attacker_veiled)
{
  for (guint i = alea_outcome_count_blows (outcome); i-- > 0;)
    {
      AleaBlow *blow = &g_array_index (outcome->blows, AleaBlow, i);

      if (blow->target->is_veiled || blow->target->is_secret)
        {
          hide_target (outcome);
          blow->taken = (double)NAN;
        }
      if (blow->target->is_secret)
        {
          g_array_remove_index (outcome->blows, i);
          continue;
        }
      if (blow->save == NULL)
        continue;

      g_clear_pointer (&blow->save->tapes, g_ptr_array_unref);
      if (blow->target->is_veiled)
        veil_outcome (blow->save);
      else if (is_attacker_veiled)
        hide_target (blow->save);
    }
}

static void
remove_secret_targets (GPtrArray *targets)
{
  for (guint i = 0; i < targets->len;)
    {
      AleaTarget *target = targets->pdata[i];

      if (target->is_secret)
        g_ptr_array_remove_index (targets, i);
      else
        target->place = i++;
    }
}

/* By way of its line in the log, which shares nothing with it. */
static AleaRecord *
copy_record (const AleaRecord *record)
{
  g_autoptr (GString) line = g_string_new (NULL);
  AleaRecord *copy;

  alea_record_store (record, line);
  copy = alea_record_load (line->str, line->len, NULL);
  /* Without its tapes no recipe is written, which would have every formula. */
  for (guint i = 0; copy != NULL && i < copy->outcomes->len; i++)
    g_clear_pointer (&((AleaOutcome *)copy->outcomes->pdata[i])->tapes, g_ptr_array_unref);
  return copy;
}

static gboolean
hides_something (const AleaRecord *record)
{
  for (guint i = 0; i < record->targets->len; i++)
    {
      const AleaTarget *target = record->targets->pdata[i];

      if (target->is_veiled || target->is_secret)
        return TRUE;
    }
  return record->is_veiled;
}

AleaRecord *
alea_record_for_table (const AleaRecord *record)
{
  AleaRecord *copy;

  if (!hides_something (record))
    return alea_record_ref ((AleaRecord *)record);
  if ((copy = copy_record (record)) == NULL)
    return NULL;

  for (guint i = 0; i < copy->outcomes->len; i++)
    {
      veil_blows (copy->outcomes->pdata[i], copy->is_veiled);
      if (copy->is_veiled)
        veil_outcome (copy->outcomes->pdata[i]);
    }

  remove_secret_targets (copy->targets);

  /* An amendment's own dice may be those of a target's save. */
  g_clear_pointer (&copy->thrown, alea_result_free);
  if (copy->is_veiled)
    {
      g_clear_pointer (&copy->set_aside, alea_result_free);
      g_ptr_array_set_size (copy->changes, 0);
    }
  return copy;
}

AleaEvent *
alea_event_for_table (const AleaEvent *event)
{
  AleaEvent *copy;

  if (!event->is_veiled)
    return alea_event_ref ((AleaEvent *)event);

  /* The players learn that a breath has recharged when it is used. */
  if (event->kind == ALEA_EVENT_REGAINED)
    return NULL;

  copy = alea_event_copy (event);
  if (event->kind <= ALEA_EVENT_SPENT)
    copy->amount = 0;
  copy->has_left = FALSE;
  copy->left = copy->max = 0;
  /* There it may be a formula, or dice with their modifier. */
  if (event->kind <= ALEA_EVENT_TEMPORARY || event->kind == ALEA_EVENT_INITIATIVE)
    g_clear_pointer (&copy->what, g_free);
  return copy;
}
