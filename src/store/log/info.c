#include "store/log/info.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

#include "store/files.h"
#include "store/log/faults.h"
#include "store/log/logs.h"
#include "store/log/peek.h"
#include "json/reader.h"
#include "json/writer.h"

#define FORMAT_VERSION 1
#define MAX_CHARACTERS 500

/* Reading this much again takes about a millisecond, which is less than saving would. */
#define MAX_UNINDEXED_SIZE 500000

typedef struct
{
  AleaLogInfo *info;
  GString *first_time;
  GString *last_time;
  /* As it stands in the log, which saves decoding it for each roll. */
  GHashTable *seen_sheets;
  GString *sheet;
  gboolean is_unfinished;
} Survey;

AleaLogInfo *
alea_log_info_new (const char *id)
{
  AleaLogInfo *info = g_new0 (AleaLogInfo, 1);

  info->id = g_strdup (id);
  info->characters = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return info;
}

void
alea_log_info_free (AleaLogInfo *info)
{
  g_free (info->id);
  g_free (info->name);
  g_clear_pointer (&info->first_time, g_date_time_unref);
  g_clear_pointer (&info->last_time, g_date_time_unref);
  g_hash_table_unref (info->characters);
  g_free (info);
}

const char *
alea_log_info_get_title (const AleaLogInfo *info)
{
  if (info->name != NULL)
    return info->name;
  /* Translators: the name of a log that was not given one. */
  return g_str_has_prefix (info->id, ALEA_DEFAULT_LOG) ? _ ("Roll Log") : info->id;
}

static char *
dup_index_path (const char *id)
{
  g_autofree char *name = g_strconcat (id, ".json", NULL);

  return alea_data_path ("index", name, NULL);
}

void
alea_log_info_forget (const char *id)
{
  g_autofree char *path = dup_index_path (id);

  g_unlink (path);
}

static char *
format_fingerprint (const AleaLogFile *file, gint64 offset)
{
  return g_strdup_printf ("%016" G_GINT64_MODIFIER "x", alea_log_file_fingerprint (file, offset));
}

static gint64
read_offset (AleaFields *fields, const char *name, const AleaLogFile *file)
{
  double offset = alea_fields_get_number (fields, name, -1);

  fields->has_failed |= offset < 0 || offset > (double)file->stored_size;
  return fields->has_failed ? 0 : (gint64)offset;
}

/* Returns how much of the log the side file covers: 0 if it is missing, corrupt or out of date. */
static gint64
load_index (Survey *survey, const AleaLogFile *file)
{
  g_autofree char *path = dup_index_path (file->id);
  g_autoptr (JsonNode) root = alea_read_json_file (path, NULL);
  AleaFields fields = alea_fields_from_node (root, NULL);
  gint64 covered = read_offset (&fields, "covers", file);
  g_autofree char *fingerprint = format_fingerprint (file, covered);
  g_autofree char *expected = alea_fields_require_text (&fields, "fingerprint");
  g_autofree char *name = alea_fields_dup_text (&fields, "name");
  g_autofree char *first_time = alea_fields_require_text (&fields, "first_time");
  g_autofree char *last_time = alea_fields_require_text (&fields, "last_time");
  JsonArray *characters = alea_fields_get_array (&fields, "characters");
  AleaLogInfo info = *survey->info;

  info.n_rolls = (guint)alea_fields_get_integer (&fields, "rolls", 0, G_MAXINT, -1);
  info.n_corrupt = (guint)alea_fields_get_integer (&fields, "damaged", 0, G_MAXINT, -1);
  info.faults_seen_offset = read_offset (&fields, "damage_seen", file);
  alea_fields_check_version (&fields, FORMAT_VERSION);
  if (fields.has_failed || !g_str_equal (fingerprint, expected))
    return 0;

  info.name = g_steal_pointer (&name);
  *survey->info = info;
  g_string_assign (survey->first_time, first_time);
  g_string_assign (survey->last_time, last_time);
  for (guint i = 0; characters != NULL && i < json_array_get_length (characters); i++)
    if (alea_json_get_string (json_array_get_element (characters, i)) != NULL)
      g_hash_table_add (info.characters, g_strdup (json_array_get_string_element (characters, i)));
  return covered;
}

/* A failure costs only time at the next start. */
static void
save_index (const Survey *survey, const AleaLogFile *file)
{
  const AleaLogInfo *info = survey->info;
  g_autofree gpointer *characters = g_hash_table_get_keys_as_array (info->characters, NULL);
  g_autofree char *fingerprint = format_fingerprint (file, file->stored_size);
  g_autofree char *path = dup_index_path (file->id);
  g_autoptr (GString) out = g_string_new ("{");

  alea_json_string (out, "format", "alea-log-index");
  alea_json_number (out, "version", FORMAT_VERSION);
  alea_json_number (out, "covers", (double)file->stored_size);
  alea_json_string (out, "fingerprint", fingerprint);
  alea_json_string (out, "name", info->name);
  alea_json_number (out, "rolls", info->n_rolls);
  alea_json_number (out, "damaged", info->n_corrupt);
  alea_json_number (out, "damage_seen", (double)info->faults_seen_offset);
  alea_json_string (out, "first_time", survey->first_time->str);
  alea_json_string (out, "last_time", survey->last_time->str);
  alea_json_strings (out, "characters", (const char *const *)characters);
  g_string_append (out, "}\n");
  alea_write_bytes (path, out->str, out->len, NULL);
}

static GString *
assign_slice (GString *string, AleaSlice slice)
{
  return g_string_append_len (g_string_truncate (string, 0), slice.text, (gssize)slice.length);
}

static void
note_character (Survey *survey, AleaSlice sheet)
{
  if (g_hash_table_size (survey->info->characters) >= MAX_CHARACTERS ||
      g_hash_table_contains (survey->seen_sheets, assign_slice (survey->sheet, sheet)->str))
    return;

  g_hash_table_add (survey->seen_sheets, g_strdup (survey->sheet->str));
  g_hash_table_add (survey->info->characters, alea_slice_dup_text (sheet));
}

static void
note_name (AleaLogInfo *info, AleaSlice slice)
{
  g_autofree char *name = alea_slice_dup_text (slice);

  g_free (info->name);
  info->name = alea_logs_clean_name (name);
}

static gboolean
survey_line (const AleaLogLine *line, gpointer data, GError **error)
{
  Survey *survey = data;
  AleaLogInfo *info = survey->info;
  AleaLogFaults faults = { 0 };
  AleaPeek peek;

  alea_peek (line->slice, &peek);
  survey->is_unfinished = line->offset + (gint64)line->slice.length == info->size;
  if (peek.kind == ALEA_LINE_ROLL || (peek.kind == ALEA_LINE_NAME && info->n_rolls == 0))
    {
      assign_slice (survey->last_time, peek.time);
      if (info->n_rolls == 0)
        assign_slice (survey->first_time, peek.time);
    }

  switch (peek.kind)
    {
    case ALEA_LINE_ROLL:
      info->n_rolls += !peek.supersedes;
      if (peek.sheet.text != NULL)
        note_character (survey, peek.sheet);
      break;
    case ALEA_LINE_NAME:
      note_name (info, peek.name);
      break;
    case ALEA_LINE_FAULTS_SEEN:
      info->n_corrupt = 0;
      info->faults_seen_offset = line->offset;
      break;
    case ALEA_LINE_CORRUPT:
      alea_log_faults_add (&faults, line);
      info->n_corrupt += faults.n_lines;
      break;
    case ALEA_LINE_EVENT:
    case ALEA_LINE_MARK:
    case ALEA_LINE_APPLIED:
    case ALEA_LINE_UNAPPLIED:
    case ALEA_LINE_UNKNOWN:
      break;
    }
  return TRUE;
}

static gboolean
survey_range (Survey *survey, AleaLogFile *file, gint64 start, gint64 end, GError **error)
{
  g_auto (AleaScanner) scanner = { 0 };

  survey->info->size = end;
  alea_scanner_init (&scanner, file, start, end, ALEA_OLDEST_FIRST);
  return alea_scanner_for_each (&scanner, NULL, survey_line, survey, error);
}

AleaLogInfo *
alea_log_info_read (AleaLogFile *file, GError **error)
{
  g_autoptr (AleaLogInfo) info = alea_log_info_new (file->id);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) first_time = g_string_new (NULL);
  g_autoptr (GString) last_time = g_string_new (NULL);
  g_autoptr (GString) sheet = g_string_new (NULL);
  Survey survey = { info, first_time, last_time, seen, sheet };
  gint64 covered;

  covered = file->stored_size > MAX_UNINDEXED_SIZE ? load_index (&survey, file) : 0;
  if (!survey_range (&survey, file, covered, file->stored_size, error))
    return NULL;

  if (file->stored_size - covered > MAX_UNINDEXED_SIZE && !survey.is_unfinished)
    save_index (&survey, file);
  if (!survey_range (&survey, file, file->stored_size, file->size, error))
    return NULL;

  info->first_time = g_date_time_new_from_iso8601 (first_time->str, NULL);
  info->last_time = g_date_time_new_from_iso8601 (last_time->str, NULL);
  return g_steal_pointer (&info);
}
