/* Importing a list of creatures, against only parsing it and writing as many files.
 *
 * Usage: bench-import CREATURE.json, such as tests/import/fixtures/foundry-pf2e-creature.json. It
 * writes into a new temporary folder, which it removes. */

#include <glib/gstdio.h>

#include "store/import/batch.h"

#define FEW 1000
#define MOST_TIMES_BASELINE 5
#define MOST_GROWTH 10

static void
remove_tree (const char *path)
{
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      remove_tree (child);
    }
  g_remove (path);
}

static char *
write_list (const char *folder, JsonNode *creature, guint count)
{
  g_autoptr (GString) list = g_string_new ("[");
  char *path = g_build_filename (folder, "list.json", NULL);

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *name = g_strdup_printf ("Creature %u", i);
      g_autofree char *text = NULL;

      json_object_set_string_member (json_node_get_object (creature), "name", name);
      text = json_to_string (creature, FALSE);
      g_string_append_printf (list, "%s%c", text, i + 1 < count ? ',' : ']');
    }
  if (!g_file_set_contents (path, list->str, -1, NULL))
    g_error ("Cannot write %s", path);
  return path;
}

static double
time_baseline (const char *path)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (JsonNode) root = alea_read_json_file_up_to (path, ALEA_IMPORT_MAX_FILE_SIZE, NULL);
  JsonArray *list = json_node_get_array (root);
  g_autofree char *text = json_to_string (json_array_get_element (list, 0), FALSE);

  for (guint i = 0; i < json_array_get_length (list); i++)
    {
      g_autofree char *name = g_strdup_printf ("%u.json", i);
      g_autofree char *file = alea_data_path ("plain", name, NULL);

      if (!alea_write_file (file, text, NULL))
        g_error ("Cannot write %s", file);
    }
  return g_timer_elapsed (timer, NULL);
}

static double
time_import (const char *path, guint count)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (GPtrArray) entries = alea_sheet_entries_new ();
  g_autoptr (AleaBatch) batch = alea_batch_new ();

  alea_batch_read (batch, (const char *[]){ path, NULL }, NULL);
  alea_batch_match (batch, entries);
  alea_batch_save (batch, entries, &(AleaBatchOptions){ 0 }, NULL);
  if (batch->items->len != count || batch->faults->len > 0)
    g_error ("Only %u of %u were read, with %u faults", batch->items->len, count,
             batch->faults->len);
  return g_timer_elapsed (timer, NULL);
}

int
main (int argc, char **argv)
{
  g_autoptr (JsonNode) creature = argc == 2 ? alea_read_json_file (argv[1], NULL) : NULL;
  g_autofree char *folder = creature ? g_dir_make_tmp ("alea-bench-XXXXXX", NULL) : NULL;
  g_autofree char *few = NULL;
  g_autofree char *many = NULL;
  double baseline;
  double seconds;
  double growth;

  if (folder == NULL)
    {
      g_printerr ("Usage: bench-import CREATURE.json\n");
      return 2;
    }

  g_setenv ("XDG_DATA_HOME", folder, TRUE);
  baseline = time_baseline (few = write_list (folder, creature, FEW));
  seconds = time_import (few, FEW);
  g_print ("%d creatures: %.2f s, %.1f times parsing and writing (target: under %d)\n", FEW,
           seconds, seconds / baseline, MOST_TIMES_BASELINE);
  growth = time_import (many = write_list (folder, creature, 10 * FEW), 10 * FEW) / seconds;
  g_print ("Ten times as many: %.1f times as long (target: at most %d)\n", growth, MOST_GROWTH);
  remove_tree (folder);
  return seconds / baseline >= MOST_TIMES_BASELINE || growth > MOST_GROWTH;
}
