#include "home.h"

#include <glib/gstdio.h>

static char *home;

void
test_init (int *argc, char ***argv)
{
  g_assert_nonnull (home = g_dir_make_tmp ("alea-XXXXXX", NULL));
  g_assert_true (g_setenv ("HOME", home, TRUE) && g_setenv ("XDG_DATA_HOME", home, TRUE));
  g_assert_true (g_setenv ("XDG_CACHE_HOME", home, TRUE));
  /* Or a test could post to the developer's own webhook. */
  g_unsetenv ("XDG_CONFIG_HOME");
  g_test_init (argc, argv, NULL);
  g_assert_cmpstr (g_get_user_data_dir (), ==, home);
}

static guint
empty_folder (const char *path)
{
  g_autoptr (GDir) entries = g_dir_open (path, 0, NULL);
  guint n_hidden = 0;

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      n_hidden += empty_folder (child) + (name[0] == '.');
      g_assert_cmpint (g_remove (child), ==, 0);
    }
  return n_hidden;
}

guint
test_empty_home (void)
{
  return empty_folder (home);
}

static void
run_test (gconstpointer test)
{
  ((GTestFunc)test) ();
  test_empty_home ();
}

void
test_add (const char *path, GTestFunc test)
{
  g_test_add_data_func (path, (gconstpointer)test, run_test);
}

int
test_run (void)
{
  int status = g_test_run ();

  test_empty_home ();
  g_rmdir (home);
  return status;
}
