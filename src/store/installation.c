#include "store/installation.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

char *
alea_find_installed_folder (const char *below_prefix, const char *below_build_root)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = program ? g_path_get_dirname (program) : NULL;

  /* Programs are in bin/ of a prefix, and in src/NAME/ of a build. */
  for (guint i = 0; folder != NULL && i < 2; i++)
    {
      g_autofree char *path = g_build_filename (folder, i == 0 ? ".." : "../..",
                                                i == 0 ? below_prefix : below_build_root, NULL);

      if (g_file_test (path, G_FILE_TEST_IS_DIR))
        return g_steal_pointer (&path);
    }
  return NULL;
}

void
alea_set_up_translations (void)
{
  g_autofree char *folder = alea_find_installed_folder ("share/locale", "po");

  (void)setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder ? folder : ALEA_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
