#include "store/encounters.h"

#include <errno.h>

#include "play/encounter/encounter-json.h"
#include "store/files.h"
#include "json/reader.h"

#define SUFFIX ".json"

struct AleaEncounterWriter
{
  /* Both by id: the text that waits, or NULL to delete; and the GBytes that the file last held. */
  GHashTable *waiting;
  GHashTable *known;
};

static char *
dup_path (const char *id)
{
  g_autofree char *name = g_strconcat (id, SUFFIX, NULL);

  return alea_data_path (ALEA_ENCOUNTERS_FOLDER, name, NULL);
}

static AleaEncounter *
parse (GBytes *text, const char *path, GError **error)
{
  g_autoptr (JsonNode) root =
      alea_json_parse (g_bytes_get_data (text, NULL), g_bytes_get_size (text), error);
  AleaEncounter *encounter = root ? alea_encounter_from_json (root, error) : NULL;

  if (encounter == NULL)
    alea_error_name_file (error, path);
  return encounter;
}

AleaEncounter *
alea_encounter_load (const char *path, GError **error)
{
  g_autoptr (GBytes) text = alea_read_file (path, ALEA_MAX_FILE_SIZE, error);

  return text ? parse (text, path, error) : NULL;
}

AleaEncounterWriter *
alea_encounter_writer_new (void)
{
  AleaEncounterWriter *writer = g_new (AleaEncounterWriter, 1);

  writer->waiting = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  writer->known =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  return writer;
}

void
alea_encounter_writer_free (AleaEncounterWriter *writer)
{
  g_hash_table_unref (writer->waiting);
  g_hash_table_unref (writer->known);
  g_free (writer);
}

void
alea_encounter_writer_put (AleaEncounterWriter *writer, const char *id, char *text)
{
  g_hash_table_replace (writer->waiting, g_strdup (id), text);
}

gboolean
alea_encounter_writer_has_news (AleaEncounterWriter *writer, const char *id)
{
  g_autofree char *path = dup_path (id);
  g_autoptr (GBytes) text = alea_read_file (path, ALEA_MAX_FILE_SIZE, NULL);
  GBytes *known = g_hash_table_lookup (writer->known, id);

  return text ? known == NULL || !g_bytes_equal (text, known)
              : g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

static gboolean
write_one (AleaEncounterWriter *writer, const char *id, const char *text, GError **error)
{
  g_autofree char *path = dup_path (id);
  g_autofree char *grave = NULL;

  if (text == NULL)
    return !g_file_test (path, G_FILE_TEST_EXISTS) ||
           (grave = alea_set_file_aside (path, error)) != NULL;

  /* The last version that loads is worth more than one that never will. */
  if (strlen (text) > ALEA_MAX_FILE_SIZE)
    return alea_fail_writing (error, path, EFBIG);
  if ((alea_encounter_writer_has_news (writer, id) && !alea_copy_file_aside (path, error)) ||
      !alea_write_file (path, text, error))
    return FALSE;

  g_hash_table_replace (writer->known, g_strdup (id), g_bytes_new (text, strlen (text)));
  return TRUE;
}

gboolean
alea_encounter_writer_flush (AleaEncounterWriter *writer, GError **error)
{
  gboolean is_written = TRUE;
  GHashTableIter iter;
  gpointer text;
  gpointer id;

  g_hash_table_iter_init (&iter, writer->waiting);
  while (g_hash_table_iter_next (&iter, &id, &text))
    if (write_one (writer, id, text, is_written ? error : NULL))
      g_hash_table_iter_remove (&iter);
    else
      is_written = FALSE;
  return is_written;
}

static AleaEncounter *
read_one (AleaEncounterWriter *writer, const char *id, gboolean takes_note, GError **error)
{
  const char *waiting = g_hash_table_lookup (writer->waiting, id);
  g_autofree char *path = dup_path (id);
  g_autoptr (GBytes) text = waiting ? g_bytes_new (waiting, strlen (waiting))
                                    : alea_read_file (path, ALEA_MAX_FILE_SIZE, error);
  AleaEncounter *encounter = text ? parse (text, path, error) : NULL;

  if (encounter != NULL && takes_note && waiting == NULL)
    g_hash_table_replace (writer->known, g_strdup (id), g_steal_pointer (&text));
  return encounter;
}

AleaEncounter *
alea_encounter_writer_open (AleaEncounterWriter *writer, const char *id, GError **error)
{
  return read_one (writer, id, TRUE, error);
}

static void
entry_free (gpointer data)
{
  AleaEncounterEntry *entry = data;

  g_free (entry->id);
  g_free (entry->name);
  g_free (entry->fault);
  g_free (entry);
}

static AleaEncounterEntry *
entry_new (const char *id, const char *name, const char *fault)
{
  AleaEncounterEntry *entry = g_new0 (AleaEncounterEntry, 1);

  entry->id = g_strdup (id);
  entry->name = g_utf8_make_valid (name, -1);
  entry->fault = g_strdup (fault);
  return entry;
}

static AleaEncounterEntry *
read_entry (AleaEncounterWriter *writer, const char *id)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AleaEncounter) encounter = read_one (writer, id, FALSE, &error);
  AleaEncounterEntry *entry;

  if (encounter == NULL)
    return entry_new (id, id, error ? error->message : "");

  entry = entry_new (id, encounter->name, NULL);
  entry->round = encounter->round;
  entry->n_creatures = alea_encounter_count_creatures (encounter);
  return entry;
}

/* "Room 2" comes before "Room 10". */
static int
compare_entries (gconstpointer a, gconstpointer b)
{
  g_autofree char *one =
      g_utf8_collate_key_for_filename ((*(AleaEncounterEntry *const *)a)->name, -1);
  g_autofree char *other =
      g_utf8_collate_key_for_filename ((*(AleaEncounterEntry *const *)b)->name, -1);

  return strcmp (one, other);
}

GPtrArray *
alea_encounter_writer_list (AleaEncounterWriter *writer)
{
  GPtrArray *entries = g_ptr_array_new_with_free_func (entry_free);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GPtrArray) ids = alea_list_data_files (ALEA_ENCOUNTERS_FOLDER, SUFFIX, builder);
  g_auto (GStrv) faults = g_strv_builder_end (builder);
  GHashTableIter iter;
  gpointer text;
  gpointer id;

  if (faults[0] != NULL)
    g_ptr_array_add (entries, entry_new ("", ALEA_ENCOUNTERS_FOLDER, faults[0]));
  for (guint i = 0; i < ids->len; i++)
    if (!g_hash_table_contains (writer->waiting, ids->pdata[i]))
      g_ptr_array_add (entries, read_entry (writer, ids->pdata[i]));

  g_hash_table_iter_init (&iter, writer->waiting);
  while (g_hash_table_iter_next (&iter, &id, &text))
    if (text != NULL)
      g_ptr_array_add (entries, read_entry (writer, id));

  g_ptr_array_sort (entries, compare_entries);
  return entries;
}
