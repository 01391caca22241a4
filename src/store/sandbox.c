#include "store/sandbox.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <string.h>

#include "engine/error.h"

/* The words of a line of mountinfo. */
#define SOURCE_FOLDER 3
#define MOUNT_POINT 4

gboolean
alea_is_in_flatpak (void)
{
  return g_file_test ("/.flatpak-info", G_FILE_TEST_EXISTS);
}

static gboolean
is_within (const char *path, const char *folder)
{
  gsize length = strlen (folder);

  return strncmp (path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

/* What is not mounted from outside is in the sandbox's own root. Its /tmp is mounted, but from a
 * folder that Flatpak clears. */
gboolean
alea_mounts_keep_path (const char *mounts, const char *path)
{
  g_auto (GStrv) lines = g_strsplit (mounts, "\n", -1);
  gboolean keeps = FALSE;
  gsize deepest = 0;

  for (GStrv line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) words = g_strsplit (*line, " ", -1);
      g_autofree char *point =
          g_strv_length (words) > MOUNT_POINT ? g_strcompress (words[MOUNT_POINT]) : NULL;

      if (point != NULL && is_within (path, point) && strlen (point) >= deepest)
        {
          deepest = strlen (point);
          keeps = strstr (words[SOURCE_FOLDER], "/.flatpak/") == NULL;
        }
    }
  return keeps;
}

/* Its links are followed as far as it exists. */
static char *
resolve (const char *path)
{
  char *real = realpath (path, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *real_folder = real || g_str_equal (folder, path) ? NULL : resolve (folder);
  char *resolved =
      real_folder ? g_build_filename (real_folder, name, NULL) : g_strdup (real ? real : path);

  free (real);
  return resolved;
}

gboolean
alea_check_path_outlasts_sandbox (const char *path, GError **error)
{
  g_autofree char *mounts = NULL;
  g_autofree char *real = NULL;

  if (!alea_is_in_flatpak () ||
      !g_file_get_contents ("/proc/self/mountinfo", &mounts, NULL, NULL) ||
      alea_mounts_keep_path (mounts, real = resolve (path)))
    return TRUE;
  return alea_fail (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                    _ ("The Flatpak’s sandbox cannot reach that folder, so the file would be lost. "
                       "Give - for the file, and add > FILE to the command"));
}
