#include "play/record-json.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/breakdown.h"
#include "engine/notation/dialect.h"
#include "play/outcome-json.h"
#include "play/request.h"
#include "play/stored-result.h"
#include "play/targets-json.h"
#include "json/writer.h"

#define FORMAT_VERSION 1

static void
report_die (const AleaResult *result, const AleaDie *die, GString *out)
{
  static const char *const kinds[] = { "number", "fudge", "percentile", "list" };
  static const char *const marks[] = { "dropped", "exploded",     "rerolled",    "success",
                                       "failure", "crit-success", "crit-failure" };
  const AleaShape *shape = alea_result_shape (result, die);
  gboolean has_faces = shape->kind != ALEA_DIE_LIST;

  alea_json_open (out, NULL, '{');
  alea_json_number (out, "sides", has_faces ? (double)alea_shape_count_sides (shape) : (double)NAN);
  alea_json_number (out, "value", die->value);
  alea_json_open (out, "rolls", '[');
  alea_result_append_links (result, die, die->rolls, ",", out);
  alea_json_close (out, ']');

  alea_json_open (out, "marks", '[');
  for (guint bit = 0; bit < G_N_ELEMENTS (marks); bit++)
    if (die->marks & (1U << bit))
      alea_json_string (out, NULL, marks[bit]);
  alea_json_close (out, ']');

  alea_json_number (out, "term", die->term);
  alea_json_number (out, "min", has_faces ? (double)shape->min : (double)NAN);
  alea_json_number (out, "max", has_faces ? (double)shape->max : (double)NAN);
  alea_json_string (out, "kind", kinds[shape->kind]);
  if (die->color != 0)
    alea_json_string (out, "color", alea_result_get_color (result, die));
  if (alea_result_term (result, die->term)->role != NULL)
    alea_json_string (out, "role", alea_result_term (result, die->term)->role);
  if (alea_result_get_symbols (result, die) != NULL)
    alea_json_string (out, "symbols", alea_result_get_symbols (result, die));
  if (die->marks & ALEA_MARK_SIZING)
    alea_json_raw (out, "sizing", "true");
  if (has_faces && die->faces != ALEA_LINK_VALUE)
    {
      alea_json_open (out, "faces", '[');
      alea_result_append_links (result, die, die->faces, ",", out);
      alea_json_close (out, ']');
    }
  alea_json_close (out, '}');
}

static void
report_dice (const AleaResult *result, GString *out)
{
  g_autofree char *breakdown = alea_result_dup_breakdown (result);

  alea_json_open (out, "dice", '[');
  for (guint i = 0; i < result->dice->len; i++)
    report_die (result, alea_result_die (result, i), out);
  alea_json_close (out, ']');
  alea_json_string (out, "breakdown", breakdown);
}

static void
report_result (const AleaResult *result, GString *out)
{
  alea_json_string (out, "notation", result->notation);
  alea_json_string (out, "dialect", alea_dialect_get_name (result->dialect));
  alea_json_string (out, "label", result->label);
  alea_json_open (out, "totals", '[');
  for (guint r = 0; r < result->rows->len; r++)
    alea_json_number (out, NULL, alea_result_get_total (result, r));
  alea_json_close (out, ']');
  alea_json_string (out, "text", result->text);
  if (result->card != NULL)
    alea_template_write (result->card, FALSE, out);
  report_dice (result, out);
  alea_json_strings (out, "warnings", (const char *[]){ result->warning, NULL });
}

static void
write_changes (const GPtrArray *changes, GString *out)
{
  alea_json_open (out, "effects", '[');
  for (guint i = 0; i < changes->len; i++)
    {
      const AleaChange *change = changes->pdata[i];

      alea_json_open (out, NULL, '{');
      alea_json_string (out, "counter", change->counter);
      alea_json_number (out, "asked", change->asked);
      alea_json_number (out, "made", change->made);
      alea_json_close (out, '}');
    }
  alea_json_close (out, ']');
}

static void
write_body (const AleaRecord *record, gboolean is_stored, GString *out)
{
  AleaResultWriter write = is_stored ? alea_result_store : report_result;
  const AleaOutcome *first = alea_record_get_outcome (record, 0);

  if (first->step->action == NULL)
    write (first->check, out);
  else if (!alea_record_has_rolls (record))
    alea_outcome_write (first, write, out);
  else
    {
      alea_json_string (out, "sheet", first->step->sheet);
      alea_json_string (out, "action", alea_record_get_action (record));
      if (is_stored && record->series != NULL)
        alea_json_number (out, "presses", record->times);
      alea_json_open (out, "rolls", '[');
      for (guint i = 0; i < record->outcomes->len; i++)
        alea_row_write (alea_record_get_outcome (record, i), write, is_stored, out);
      alea_json_close (out, ']');
    }

  alea_record_write_targets (record, write, is_stored, out);
  if (record->set_aside != NULL)
    alea_write_result_member (out, "set_aside", record->set_aside, write);
  if (record->changes->len > 0)
    write_changes (record->changes, out);
}

static void
write_stamp (const AleaRecord *record, const char *amendment_member, GString *out)
{
  g_autofree char *time = alea_record_format_time (record);

  alea_json_string (out, "id", record->id);
  alea_json_string (out, "time", time);
  alea_json_string (out, "source", alea_origin_names[record->origin]);
  if (record->amends == NULL)
    return;

  alea_json_string (out, "amends", record->amends);
  alea_json_string (out, amendment_member, alea_amendment_names[record->amendment]);
  if (record->supersedes)
    alea_json_raw (out, "supersedes", "true");
}

void
alea_record_report (const AleaRecord *record, gboolean is_logged, GString *out)
{
  alea_json_open (out, NULL, '{');
  if (is_logged)
    write_stamp (record, "amendment", out);
  write_body (record, FALSE, out);
  alea_json_close (out, '}');
}

static void
report_ids (GString *out, const char *name, const GPtrArray *items)
{
  alea_json_open (out, name, '[');
  for (guint i = 0; i < items->len; i++)
    alea_json_string (out, NULL, *(const char *const *)items->pdata[i]);
  alea_json_close (out, ']');
}

static void
report_figures (GString *out, const char *name, const GPtrArray *figures)
{
  alea_json_open (out, name, '{');
  for (guint i = 0; i < figures->len; i++)
    alea_json_number (out, ((const AleaFigure *)figures->pdata[i])->id,
                      ((const AleaFigure *)figures->pdata[i])->number);
  alea_json_close (out, '}');
}

void
alea_record_report_game (const AleaRecord *record, gboolean is_logged, GString *out)
{
  const AleaOutcome *outcome = alea_record_get_outcome (record, 0);
  const AleaWording *wording = outcome->wording;

  alea_json_open (out, NULL, '{');
  if (is_logged)
    write_stamp (record, "amendment", out);
  alea_json_string (out, "game", outcome->step->game->name);
  alea_json_string (out, "check", wording->check);
  report_figures (out, "inputs", wording->inputs);
  report_ids (out, "follow_ups", wording->sequels);
  alea_json_string (out, "outcome", wording->outcome);
  alea_json_string (out, "label", wording->label);
  alea_json_string (out, "tone", wording->outcome ? alea_tone_names[wording->tone] : NULL);
  report_ids (out, "tags", wording->tags);
  report_figures (out, "readings", wording->readings);
  report_dice (outcome->check, out);
  alea_json_close (out, '}');
}

void
alea_record_store (const AleaRecord *record, GString *out)
{
  const AleaOutcome *first = alea_record_get_outcome (record, 0);

  alea_json_open (out, NULL, '{');
  alea_json_string (out, "type", first->step->action ? "action" : "roll");
  alea_json_number (out, "version", FORMAT_VERSION);
  if (record->is_secret)
    alea_json_raw (out, "secret", "true");
  if (record->is_veiled)
    alea_json_raw (out, "veiled", "true");
  /* The first release refuses a line whose "amendment" it does not know. */
  write_stamp (record, record->amendment > ALEA_AMEND_WHOLE ? "game_amendment" : "amendment", out);
  if (record->sheet_id != NULL)
    alea_json_string (out, "sheet_id", record->sheet_id);
  write_body (record, TRUE, out);
  if (record->thrown != NULL)
    alea_write_result_member (out, "thrown", record->thrown, alea_result_store);
  if (first->step->action != NULL && first->tapes != NULL && !alea_record_has_rolls (record))
    alea_outcome_write_recipe (first, out);
  g_string_append (out, "}\n");
}

static gpointer
load_change (JsonNode *node, GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  AleaChange change = { 0 };

  change.asked = alea_fields_get_integer (&fields, "asked", -G_MAXINT, G_MAXINT, 0);
  change.made = alea_fields_get_integer (&fields, "made", -G_MAXINT, G_MAXINT, 0);
  change.counter = alea_fields_require_text (&fields, "counter");
  return change.counter ? g_memdup2 (&change, sizeof change) : NULL;
}

static AleaOutcome *
load_typed (AleaFields *fields)
{
  g_autoptr (AleaStep) step = alea_step_new_typed (NULL);
  AleaOutcome *outcome = alea_outcome_new (step);

  outcome->check = alea_result_load (fields);
  return outcome;
}

static void
load_outcomes (AleaFields *fields, gboolean is_typed, GPtrArray *outcomes)
{
  AleaOutcome *only;

  if (!is_typed)
    alea_fields_read_items (fields, "rolls", alea_row_load, outcomes);
  if (outcomes->len == 0 && (only = is_typed ? load_typed (fields) : alea_outcome_load (fields)))
    g_ptr_array_add (outcomes, only);
}

AleaRecord *
alea_record_load (const char *line, gsize length, GError **error)
{
  g_autoptr (JsonNode) root = alea_json_parse (line, length, error);
  g_autoptr (AleaRecord) record = alea_record_new ();
  g_autofree char *type = NULL;
  g_autofree char *time = NULL;
  AleaFields fields;

  if (root == NULL)
    return NULL;

  fields = alea_fields_from_node (root, error);
  type = alea_fields_require_text (&fields, "type");
  alea_fields_check_version (&fields, FORMAT_VERSION);
  if (fields.has_failed || (!g_str_equal (type, "roll") && !g_str_equal (type, "action")))
    return NULL;

  record->id = alea_fields_require_text (&fields, "id");
  record->is_secret = alea_fields_get_flag (&fields, "secret", FALSE);
  record->is_veiled = alea_fields_get_flag (&fields, "veiled", FALSE);
  record->sheet_id = alea_fields_dup_text (&fields, "sheet_id");
  record->origin =
      alea_fields_get_choice (&fields, "source", alea_origin_names, ALEA_ORIGIN_SYSTEM);
  time = alea_fields_require_text (&fields, "time");
  if (time != NULL && (record->time = g_date_time_new_from_iso8601 (time, NULL)) == NULL)
    alea_fields_fail (&fields, _ ("The roll is corrupt"));

  load_outcomes (&fields, g_str_equal (type, "roll"), record->outcomes);
  if (g_str_equal (type, "action"))
    {
      record->times = (guint)alea_fields_get_integer (&fields, "presses", 0, ALEA_MAX_ROLLS, 0);
      record->series = record->times > 0 ? alea_fields_require_text (&fields, "action") : NULL;
      alea_record_load_targets (record, &fields);
    }

  record->amends = alea_fields_dup_text (&fields, "amends");
  record->amendment =
      alea_fields_get_choice (&fields, "amendment", alea_amendment_names, ALEA_AMEND_NOTHING);
  record->amendment =
      alea_fields_get_choice (&fields, "game_amendment", alea_amendment_names, record->amendment);
  alea_fields_read_items (&fields, "effects", load_change, record->changes);
  record->supersedes =
      alea_fields_get_flag (&fields, "supersedes", FALSE) && record->amends != NULL;
  record->thrown = alea_load_result_member (&fields, "thrown");
  record->set_aside = alea_load_result_member (&fields, "set_aside");
  return fields.has_failed ? NULL : g_steal_pointer (&record);
}
