#include "store/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine/error.h"
#include "store/files.h"
#include "store/sandbox.h"

#define DESCRIPTORS "/proc/self/fd"

/* As many as Linux follows. */
#define MAX_LINKS 40

struct AleaOutput
{
  int descriptor;
  /* As it was given, for messages. */
  char *name;
  /* NULL when writing directly. */
  char *target;
  /* NULL while the new file has no name. */
  char *temporary;
};

static char *
dup_real_path (const char *path)
{
  char *resolved = realpath (path, NULL);
  char *copy = g_strdup (resolved ? resolved : path);

  free (resolved);
  return copy;
}

static char *
make_temporary_name (const char *target)
{
  g_autofree char *folder = g_path_get_dirname (target);

  return g_strdup_printf ("%s/.alea-%08x%08x.part", folder, g_random_int (), g_random_int ());
}

/* A file without a name leaves nothing behind when the process is killed. */
static int
open_replacement (AleaOutput *output, int mode)
{
  g_autofree char *folder = g_path_get_dirname (output->target);
  int descriptor = g_file_test (DESCRIPTORS, G_FILE_TEST_IS_DIR)
                       ? g_open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode)
                       : -1;

  if (descriptor >= 0)
    return descriptor;
  output->temporary = make_temporary_name (output->target);
  return g_open (output->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
}

/* The entry in a process's folder of descriptors that @path leads to, as /dev/stdout does; or NULL.
 * realpath() would go past it, to the file that is open. */
static char *
find_descriptor_entry (const char *path)
{
  g_autofree char *current = g_strdup (path);

  for (guint i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *given_folder = g_path_get_dirname (current);
      g_autofree char *folder = dup_real_path (given_folder);
      g_autofree char *name = g_path_get_basename (current);
      g_autofree char *link = NULL;

      if (g_pattern_match_simple ("/proc/*/fd", folder))
        return g_build_filename (folder, name, NULL);
      if ((link = g_file_read_link (current, NULL)) == NULL)
        break;

      g_free (current);
      current = g_path_is_absolute (link) ? g_steal_pointer (&link)
                                          : g_build_filename (folder, link, NULL);
    }
  return NULL;
}

/* Sharing the descriptor keeps its place in the file, for whoever writes before and after us. */
static int
open_descriptor_entry (const char *entry)
{
  g_autofree char *process = dup_real_path ("/proc/self");
  g_autofree char *own = g_strconcat (process, "/", NULL);
  g_autofree char *name = g_path_get_basename (entry);
  guint64 number;

  if (!g_str_has_prefix (entry, own))
    return g_open (entry, O_WRONLY | O_APPEND | O_CLOEXEC, 0);

  /* One that closes on exec was not given to us, but is a file that we opened ourselves. */
  if (g_ascii_string_to_unsigned (name, 10, 0, G_MAXINT, &number, NULL) &&
      fcntl ((int)number, F_GETFD) == 0)
    return fcntl ((int)number, F_DUPFD_CLOEXEC, 0);
  errno = EBADF;
  return -1;
}

AleaOutput *
alea_output_open (const char *path, int mode, GError **error)
{
  g_autoptr (AleaOutput) output = g_new0 (AleaOutput, 1);
  g_autofree char *entry = find_descriptor_entry (path);
  GStatBuf old;
  gboolean exists = g_stat (path, &old) == 0;

  output->descriptor = -1;
  output->name = g_strdup (path);
  if (entry != NULL)
    output->descriptor = open_descriptor_entry (entry);
  else if (exists && !S_ISREG (old.st_mode))
    output->descriptor = g_open (path, O_WRONLY | O_CLOEXEC, 0);
  else if (!exists || g_access (path, W_OK) == 0)
    {
      output->target = dup_real_path (path);
      output->descriptor = open_replacement (output, mode);
    }

  if (output->descriptor < 0)
    {
      alea_fail_writing (error, path, errno);
      return NULL;
    }

  /* Not every file system has modes. */
  if (exists && output->target != NULL)
    (void)fchmod (output->descriptor, old.st_mode & 0777);
  return g_steal_pointer (&output);
}

AleaOutput *
alea_output_open_chosen (const char *path, GError **error)
{
  g_autofree char *entry = NULL;

  if (g_str_equal (path, "-"))
    return alea_output_open_stdout ();
  if (alea_is_data_path (path))
    {
      alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN,
                      _ ("That is where Alea keeps its own files; choose another folder"));
      return NULL;
    }
  /* A descriptor was opened outside any sandbox. */
  if ((entry = find_descriptor_entry (path)) == NULL &&
      !alea_check_path_outlasts_sandbox (path, error))
    return NULL;
  return alea_output_open (path, 0666, error);
}

AleaOutput *
alea_output_open_stdout (void)
{
  AleaOutput *output = g_new0 (AleaOutput, 1);

  output->descriptor = fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  output->name = g_strdup ("/dev/stdout");
  return output;
}

gboolean
alea_output_write (AleaOutput *output, const void *data, gsize length, GError **error)
{
  return alea_write_all (output->descriptor, data, length) ||
         alea_fail_writing (error, output->name, errno);
}

gboolean
alea_output_copy (AleaOutput *output, int source, GError **error)
{
  char buffer[BUFSIZ];
  gssize length;

  for (off_t at = 0; (length = pread (source, buffer, sizeof buffer, at)) > 0; at += length)
    if (!alea_output_write (output, buffer, (gsize)length, error))
      return FALSE;
  return length == 0 || alea_fail_writing (error, output->name, errno);
}

/* A link cannot replace a file, so the name is only a step on the way. */
static gboolean
give_temporary_name (AleaOutput *output)
{
  g_autofree char *source = g_strdup_printf (DESCRIPTORS "/%d", output->descriptor);

  output->temporary = make_temporary_name (output->target);
  return linkat (AT_FDCWD, source, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) == 0;
}

gboolean
alea_output_commit (AleaOutput *output, GError **error)
{
  if (output->target == NULL)
    return TRUE;

  if (fsync (output->descriptor) < 0 ||
      (output->temporary == NULL && !give_temporary_name (output)) ||
      rename (output->temporary, output->target) < 0)
    return alea_fail_writing (error, output->name, errno);

  g_clear_pointer (&output->temporary, g_free);
  alea_sync_parent_folder (output->target);
  return TRUE;
}

void
alea_output_free (AleaOutput *output)
{
  if (output->descriptor >= 0)
    close (output->descriptor);
  if (output->temporary != NULL)
    g_unlink (output->temporary);
  g_free (output->temporary);
  g_free (output->target);
  g_free (output->name);
  g_free (output);
}
