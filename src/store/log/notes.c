#include "store/log/notes.h"

#include "json/writer.h"

#define FORMAT_VERSION 1

static void
open_note (const char *type, GString *out)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%Y-%m-%dT%H:%M:%S.%f%:z");
  g_autofree char *id = g_uuid_string_random ();

  alea_json_open (out, NULL, '{');
  alea_json_string (out, "type", type);
  alea_json_number (out, "version", FORMAT_VERSION);
  alea_json_string (out, "id", id);
  alea_json_string (out, "time", time);
}

void
alea_note_name (const char *name, GString *out)
{
  open_note ("name", out);
  alea_json_string (out, "name", name);
  g_string_append (out, "}\n");
}

void
alea_note_mark (const char *roll_id, gboolean is_private, GString *out)
{
  open_note ("mark", out);
  alea_json_string (out, "amends", roll_id);
  alea_json_raw (out, "private", is_private ? "true" : "false");
  g_string_append (out, "}\n");
}

void
alea_note_applied (const char *roll_id, gboolean is_applied, GString *out)
{
  open_note (is_applied ? "applied" : "unapplied", out);
  alea_json_string (out, "amends", roll_id);
  g_string_append (out, "}\n");
}

void
alea_note_faults_seen (GString *out)
{
  open_note ("damage-seen", out);
  g_string_append (out, "}\n");
}
