#include "play/event.h"

#include <glib/gi18n-lib.h>

#include "json/reader.h"
#include "json/writer.h"

#define FORMAT_VERSION 1

static const char *const kind_names[] = {
  "damage",         "healing",      "temporary", "spent",       "regained", "rest",
  "effect-started", "effect-ended", "round",     "turn",        "undo",     "initiative",
  "joined",         "left",         "moved",     "fight-ended", "recharge", NULL,
};

AleaEvent *
alea_event_new (AleaEventKind kind, const char *who, const char *what, int amount)
{
  AleaEvent *event = g_atomic_rc_box_new0 (AleaEvent);

  event->id = g_uuid_string_random ();
  event->time = g_date_time_new_now_local ();
  event->kind = kind;
  event->who = g_strdup (who);
  event->what = g_strdup (what);
  event->amount = amount;
  return event;
}

AleaEvent *
alea_event_copy (const AleaEvent *event)
{
  AleaEvent *copy = g_atomic_rc_box_new (AleaEvent);

  *copy = *event;
  copy->id = g_strdup (event->id);
  copy->time = g_date_time_ref (event->time);
  copy->who = g_strdup (event->who);
  copy->sheet_id = g_strdup (event->sheet_id);
  copy->what = g_strdup (event->what);
  copy->roll_id = g_strdup (event->roll_id);
  return copy;
}

AleaEvent *
alea_event_ref (AleaEvent *event)
{
  return g_atomic_rc_box_acquire (event);
}

static void
clear_event (gpointer data)
{
  AleaEvent *event = data;

  g_free (event->id);
  g_clear_pointer (&event->time, g_date_time_unref);
  g_free (event->who);
  g_free (event->sheet_id);
  g_free (event->what);
  g_free (event->roll_id);
}

void
alea_event_unref (AleaEvent *event)
{
  g_atomic_rc_box_release_full (event, clear_event);
}

void
alea_event_set_left (AleaEvent *event, int left, int max)
{
  event->has_left = TRUE;
  event->left = left;
  event->max = max;
}

const char *
alea_event_kind_get_name (AleaEventKind kind)
{
  return kind_names[kind];
}

static void
write_text (GString *out, const char *name, const char *text)
{
  if (text != NULL)
    alea_json_string (out, name, text);
}

static void
write_flag (GString *out, const char *name, gboolean is_set)
{
  if (is_set)
    alea_json_raw (out, name, "true");
}

static void
write_body (const AleaEvent *event, GString *out)
{
  g_autofree char *time = g_date_time_format (event->time, "%Y-%m-%dT%H:%M:%S.%f%:z");

  alea_json_string (out, "id", event->id);
  alea_json_string (out, "time", time);
  alea_json_string (out, "event", kind_names[event->kind]);
  write_text (out, "sheet", event->who);
  write_text (out, "what", event->what);
  if (event->amount != 0)
    alea_json_number (out, "amount", event->amount);
  if (event->has_left)
    alea_json_number (out, "left", event->left);
  if (event->has_left && event->max != 0)
    alea_json_number (out, "max", event->max);
  write_flag (out, "down", event->is_down);
  write_text (out, "follows", event->roll_id);
}

void
alea_event_store (const AleaEvent *event, GString *out)
{
  alea_json_open (out, NULL, '{');
  alea_json_string (out, "type", "event");
  alea_json_number (out, "version", FORMAT_VERSION);
  write_flag (out, "secret", event->is_secret);
  write_flag (out, "follows_secret", event->follows_secret);
  write_flag (out, "veiled", event->is_veiled);
  write_body (event, out);
  write_text (out, "sheet_id", event->sheet_id);
  g_string_append (out, "}\n");
}

void
alea_event_report (const AleaEvent *event, GString *out)
{
  alea_json_open (out, NULL, '{');
  write_body (event, out);
  alea_json_close (out, '}');
}

static int
get_count (AleaFields *fields, const char *name)
{
  return alea_fields_get_integer (fields, name, -G_MAXINT, G_MAXINT, 0);
}

AleaEvent *
alea_event_load (const char *line, gsize length, GError **error)
{
  g_autoptr (JsonNode) root = alea_json_parse (line, length, error);
  g_autoptr (AleaEvent) event = g_atomic_rc_box_new0 (AleaEvent);
  g_autofree char *type = NULL;
  g_autofree char *kind = NULL;
  g_autofree char *time = NULL;
  AleaFields fields;

  if (root == NULL)
    return NULL;

  fields = alea_fields_from_node (root, error);
  type = alea_fields_require_text (&fields, "type");
  if (g_strcmp0 (type, "event") != 0)
    return NULL;

  alea_fields_check_version (&fields, FORMAT_VERSION);
  kind = alea_fields_require_text (&fields, "event");
  if (fields.has_failed || !g_strv_contains (kind_names, kind))
    return NULL;

  event->kind = alea_fields_get_choice (&fields, "event", kind_names, 0);
  event->id = alea_fields_require_text (&fields, "id");
  time = alea_fields_require_text (&fields, "time");
  if (time != NULL && (event->time = g_date_time_new_from_iso8601 (time, NULL)) == NULL)
    alea_fields_fail (&fields, _ ("The event is corrupt"));

  event->who = alea_fields_dup_text (&fields, "sheet");
  event->sheet_id = alea_fields_dup_text (&fields, "sheet_id");
  event->what = alea_fields_dup_text (&fields, "what");
  event->amount = get_count (&fields, "amount");
  event->has_left = alea_fields_has (&fields, "left");
  event->left = get_count (&fields, "left");
  event->max = get_count (&fields, "max");
  event->is_down = alea_fields_get_flag (&fields, "down", FALSE);
  event->roll_id = alea_fields_dup_text (&fields, "follows");
  event->follows_secret = alea_fields_get_flag (&fields, "follows_secret", FALSE);
  event->is_secret = alea_fields_get_flag (&fields, "secret", FALSE);
  event->is_veiled = alea_fields_get_flag (&fields, "veiled", FALSE);
  return fields.has_failed ? NULL : g_steal_pointer (&event);
}
