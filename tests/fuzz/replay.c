/* Runs a fuzz target on saved inputs, without libFuzzer. An argument is a folder with one input a
 * file, or a text file with one a line. */

#include <string.h>

#include "fuzz.h"

static guint
replay_file (const char *path, gboolean by_lines)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *content = NULL;
  g_auto (GStrv) lines = NULL;
  gsize size;

  if (!g_file_get_contents (path, &content, &size, &error))
    g_error ("%s", error->message);
  if (!by_lines)
    {
      g_print ("%s\n", path);
      LLVMFuzzerTestOneInput ((const uint8_t *)content, size);
      return 1;
    }

  lines = g_strsplit (content, "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_print ("%s:%u\n", path, i + 1);
      LLVMFuzzerTestOneInput ((const uint8_t *)lines[i], strlen (lines[i]));
    }
  return g_strv_length (lines);
}

static guint
replay_folder (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint n_inputs = 0;

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *inner = g_build_filename (path, name, NULL);

      n_inputs += g_file_test (inner, G_FILE_TEST_IS_DIR) ? replay_folder (inner)
                                                          : replay_file (inner, FALSE);
    }
  return n_inputs;
}

int
main (int argc, char **argv)
{
  guint n_inputs = 0;

  for (int i = 1; i < argc; i++)
    n_inputs += g_file_test (argv[i], G_FILE_TEST_IS_DIR) ? replay_folder (argv[i])
                                                          : replay_file (argv[i], TRUE);
  return n_inputs > 0 ? 0 : 1;
}
