#include "store/record-json.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/breakdown.h"
#include "engine/notation/dialect.h"
#include "store/json-writer.h"
#include "store/stored-result.h"

#define FORMAT_VERSION 1

/* The two forms differ only in how they write a result. */
typedef void (*ResultWriter) (const AleaResult *result, GString *out);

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
report_result (const AleaResult *result, GString *out)
{
  g_autofree char *breakdown = alea_result_dup_breakdown (result);

  alea_json_string (out, "notation", result->notation);
  alea_json_string (out, "dialect", alea_dialect_get_name (result->dialect));
  alea_json_string (out, "label", result->label);
  alea_json_open (out, "totals", '[');
  for (guint r = 0; r < result->rows->len; r++)
    alea_json_number (out, NULL, alea_result_get_total (result, r));
  alea_json_close (out, ']');
  alea_json_string (out, "text", result->text);

  alea_json_open (out, "dice", '[');
  for (guint i = 0; i < result->dice->len; i++)
    report_die (result, alea_result_die (result, i), out);
  alea_json_close (out, ']');

  alea_json_string (out, "breakdown", breakdown);
  alea_json_strings (out, "warnings", (const char *[]){ result->warning, NULL });
}

static void
write_result (GString *out, const char *name, const AleaResult *result, ResultWriter write)
{
  if (result == NULL)
    {
      alea_json_raw (out, name, "null");
      return;
    }
  alea_json_open (out, name, '{');
  write (result, out);
  alea_json_close (out, '}');
}

static void
write_damage (GString *out, const char *name, const GPtrArray *parts, ResultWriter write)
{
  if (parts->len == 0)
    {
      alea_json_raw (out, name, "null");
      return;
    }

  alea_json_open (out, name, '{');
  alea_json_number (out, "total", alea_damage_get_total (parts));
  alea_json_open (out, "parts", '[');
  for (guint i = 0; i < parts->len; i++)
    {
      const AleaDamageRoll *part = parts->pdata[i];

      alea_json_open (out, NULL, '{');
      alea_json_string (out, "type", part->type);
      alea_json_number (out, "total", part->total);
      alea_json_number (out, "times", part->times);
      write_result (out, "roll", part->roll, write);
      alea_json_close (out, '}');
    }
  alea_json_close (out, ']');
  alea_json_close (out, '}');
}

static void
write_body (const AleaRecord *record, ResultWriter write, GString *out)
{
  const AleaOutcome *outcome = record->outcome;

  if (outcome == NULL)
    {
      write (record->roll, out);
      return;
    }

  alea_json_string (out, "sheet", outcome->sheet);
  alea_json_string (out, "action", outcome->action);
  alea_json_string (out, "kind", alea_kind_names[outcome->kind]);
  alea_json_string (out, "mode", alea_edge_names[outcome->choices.edge]);
  alea_json_number (out, "target", outcome->choices.target);
  alea_json_string (out, "variant", outcome->choices.variant);
  alea_json_strings (out, "toggles", (const char *const *)outcome->choices.toggles);
  write_result (out, "check", outcome->check, write);
  alea_json_string (out, "verdict",
                    outcome->judgement.verdict == ALEA_VERDICT_NONE
                        ? NULL
                        : alea_verdict_names[outcome->judgement.verdict]);
  write_damage (out, "damage", outcome->damage, write);

  if (isnan (outcome->judgement.succeeds_up_to))
    return;
  alea_json_number (out, "succeeds_up_to", outcome->judgement.succeeds_up_to);
  alea_json_number (out, "critical_up_to", outcome->judgement.critical_up_to);
  write_damage (out, "critical_damage", outcome->critical_damage, write);
}

static void
write_stamp (const AleaRecord *record, GString *out)
{
  g_autofree char *time = alea_record_format_time (record);

  alea_json_string (out, "id", record->id);
  alea_json_string (out, "time", time);
  alea_json_string (out, "source", alea_origin_names[record->origin]);
}

void
alea_record_report (const AleaRecord *record, gboolean is_logged, GString *out)
{
  alea_json_open (out, NULL, '{');
  if (is_logged)
    write_stamp (record, out);
  write_body (record, report_result, out);
  alea_json_close (out, '}');
}

void
alea_record_store (const AleaRecord *record, GString *out)
{
  alea_json_open (out, NULL, '{');
  alea_json_string (out, "type", record->outcome ? "action" : "roll");
  alea_json_number (out, "version", FORMAT_VERSION);
  write_stamp (record, out);
  if (record->sheet_id != NULL)
    alea_json_string (out, "sheet_id", record->sheet_id);
  write_body (record, alea_result_store, out);
  g_string_append (out, "}\n");
}

/* Failures in the object are reported through @fields too. */
static AleaFields
enter (const AleaFields *fields, const char *name)
{
  return fields->has_failed
             ? *fields
             : alea_fields_from_node (json_object_get_member (fields->object, name), fields->error);
}

static AleaResult *
load_result (AleaFields *fields, const char *name)
{
  AleaFields inner = enter (fields, name);
  AleaResult *result = alea_result_load (&inner);

  fields->has_failed = inner.has_failed;
  return result;
}

static gpointer
load_part (JsonNode *node, GError **error)
{
  AleaFields fields = alea_fields_from_node (node, error);
  g_autoptr (AleaDamageRoll) part = g_new0 (AleaDamageRoll, 1);

  part->type = alea_fields_dup_text (&fields, "type");
  part->total = alea_fields_get_number (&fields, "total", (double)NAN);
  part->times = (guint)alea_fields_get_integer (&fields, "times", 1, G_MAXINT, 1);
  part->roll = load_result (&fields, "roll");
  if (isnan (part->total))
    alea_fields_fail (&fields, _ ("“%s” is missing"), "total");
  return fields.has_failed ? NULL : g_steal_pointer (&part);
}

static void
load_damage (AleaFields *fields, const char *name, GPtrArray *parts)
{
  AleaFields inner;

  if (!alea_fields_has (fields, name))
    return;
  inner = enter (fields, name);
  alea_fields_read_items (&inner, "parts", load_part, parts);
  fields->has_failed = inner.has_failed;
}

static AleaOutcome *
load_outcome (AleaFields *fields)
{
  AleaOutcome *outcome = alea_outcome_new ();
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  JsonArray *toggles = alea_fields_get_array (fields, "toggles");

  for (guint i = 0; toggles != NULL && i < json_array_get_length (toggles); i++)
    if (alea_json_get_string (json_array_get_element (toggles, i)) != NULL)
      g_strv_builder_add (names, json_array_get_string_element (toggles, i));

  outcome->sheet = alea_fields_require_text (fields, "sheet");
  outcome->action = alea_fields_require_text (fields, "action");
  outcome->kind = alea_fields_get_choice (fields, "kind", alea_kind_names, ALEA_KIND_OTHER);
  outcome->choices.edge = alea_fields_get_choice (fields, "mode", alea_edge_names, ALEA_EDGE_NONE);
  outcome->choices.target = alea_fields_get_number (fields, "target", (double)NAN);
  outcome->choices.variant = alea_fields_dup_text (fields, "variant");
  outcome->choices.toggles = g_strv_builder_end (names);
  outcome->judgement.verdict =
      alea_fields_get_choice (fields, "verdict", alea_verdict_names, ALEA_VERDICT_NONE);
  outcome->judgement.succeeds_up_to =
      alea_fields_get_number (fields, "succeeds_up_to", (double)NAN);
  outcome->judgement.critical_up_to =
      alea_fields_get_number (fields, "critical_up_to", (double)NAN);
  if (alea_fields_has (fields, "check"))
    outcome->check = load_result (fields, "check");
  load_damage (fields, "damage", outcome->damage);
  load_damage (fields, "critical_damage", outcome->critical_damage);
  return outcome;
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
  record->sheet_id = alea_fields_dup_text (&fields, "sheet_id");
  record->origin =
      alea_fields_get_choice (&fields, "source", alea_origin_names, ALEA_ORIGIN_SYSTEM);
  time = alea_fields_require_text (&fields, "time");
  if (time != NULL && (record->time = g_date_time_new_from_iso8601 (time, NULL)) == NULL)
    alea_fields_fail (&fields, _ ("The roll is damaged"));

  if (g_str_equal (type, "roll"))
    record->roll = alea_result_load (&fields);
  else
    record->outcome = load_outcome (&fields);
  return fields.has_failed ? NULL : g_steal_pointer (&record);
}
