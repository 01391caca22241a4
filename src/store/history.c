#include "store/history.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "store/files.h"
#include "store/record-json.h"

#define SCAN_BLOCK_SIZE 4096

/* A page of huge rolls ends early, so that it is still quick to read. */
#define MAX_PAGE_SIZE 2000000

typedef int Descriptor;

static void
close_descriptor (Descriptor descriptor)
{
  close (descriptor);
}

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (Descriptor, close_descriptor, -1)

char *
alea_history_dup_path (void)
{
  return alea_data_path ("history", "default.jsonl", NULL);
}

static gboolean
write_all (int file, const char *data, gsize length)
{
  while (length > 0)
    {
      gssize written = write (file, data, length);

      if (written < 0 && errno != EINTR)
        return FALSE;
      data += MAX (written, 0);
      length -= (gsize)MAX (written, 0);
    }
  return TRUE;
}

gboolean
alea_history_append (const char *path, const GString *lines, GError **error)
{
  const int flags = O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC;
  g_auto (Descriptor) file = g_open (path, flags, 0600);
  char last = '\n';
  off_t size;
  int code;

  if (file < 0 && errno == ENOENT)
    {
      if (!alea_make_parent_folder (path, error))
        return FALSE;
      file = g_open (path, flags, 0600);
    }
  if (file < 0)
    return alea_fail_writing (error, path, errno);

  /* Where a file system has no locks, appending alone is the best that can be done. */
  while (flock (file, LOCK_EX) < 0 && errno == EINTR)
    ;

  size = lseek (file, 0, SEEK_END);
  if (size < 0 || (size > 0 && pread (file, &last, 1, size - 1) < 0))
    return alea_fail_reading (error, path, errno);

  /* A line torn by an earlier crash must not swallow the next one. */
  if ((last == '\n' || write_all (file, "\n", 1)) && write_all (file, lines->str, lines->len))
    return TRUE;

  code = errno;
  if (ftruncate (file, size) < 0)
    g_debug ("Could not take back a partial write: %s", g_strerror (errno));
  return alea_fail_writing (error, path, code);
}

gboolean
alea_history_sync (const char *path, GError **error)
{
  g_autofree char *folder_path = g_path_get_dirname (path);
  g_auto (Descriptor) folder = g_open (folder_path, O_RDONLY | O_CLOEXEC, 0);
  g_auto (Descriptor) file = g_open (path, O_RDONLY | O_CLOEXEC, 0);

  if (file < 0 || fdatasync (file) < 0)
    return alea_fail_writing (error, path, errno);

  /* For the name of a new log. Not every file system can sync a folder. */
  if (folder >= 0)
    fsync (folder);
  return TRUE;
}

static AleaRecord *
read_line (const char *line, gsize length, guint *n_damaged)
{
  g_autoptr (GError) error = NULL;
  AleaRecord *record;
  gboolean may_be_unfinished = line[length - 1] != '\n' && memchr (line, '\r', length) == NULL;
  gsize blanks = 0;

  while (blanks < length && g_ascii_isspace (line[blanks]))
    blanks++;
  if (blanks == length)
    return NULL;

  record = length <= ALEA_MAX_LINE_SIZE ? alea_record_load (line, length, &error) : NULL;
  if ((error != NULL || length > ALEA_MAX_LINE_SIZE) && !may_be_unfinished)
    (*n_damaged)++;
  return record;
}

gboolean
alea_history_for_each (const char *path, AleaRecordFunc visit, gpointer data, guint *n_damaged,
                       GError **error)
{
  FILE *file = g_fopen (path, "rbe");
  gboolean goes_on = TRUE;
  char *line = NULL;
  gsize capacity = 0;

  *n_damaged = 0;
  if (file == NULL)
    return errno == ENOENT || alea_fail_reading (error, path, errno);

  for (gssize length; goes_on && (length = getline (&line, &capacity, file)) > 0;)
    {
      g_autoptr (AleaRecord) record = read_line (line, (gsize)length, n_damaged);

      goes_on = record == NULL || visit (record, data, error);
    }

  if (goes_on && !feof (file))
    goes_on = alea_fail_reading (error, path, errno);
  free (line);
  (void)fclose (file);
  return goes_on;
}

/* Where the line that ends at @end starts, or -1. */
static gint64
find_line_start (int file, gint64 end)
{
  char block[SCAN_BLOCK_SIZE];

  for (gint64 at = end - 1; at > 0; at -= SCAN_BLOCK_SIZE)
    {
      gint64 start = MAX (at - SCAN_BLOCK_SIZE, 0);
      gssize length = pread (file, block, (gsize)(at - start), start);
      const char *found = length > 0 ? memrchr (block, '\n', (gsize)length) : NULL;

      if (length < 0)
        return -1;
      if (found != NULL)
        return start + (found - block) + 1;
    }
  return 0;
}

static gboolean
read_previous_line (int file, gint64 *offset, GPtrArray *records, guint *n_damaged)
{
  gint64 start = find_line_start (file, *offset);
  gsize length = (gsize)(*offset - start);
  g_autofree char *line = NULL;
  AleaRecord *record;
  gssize n_read;

  if (start < 0)
    return FALSE;
  *offset = start;
  if (length > ALEA_MAX_LINE_SIZE)
    {
      (*n_damaged)++;
      return TRUE;
    }

  line = g_malloc (length);
  if ((n_read = pread (file, line, length, start)) < 0)
    return FALSE;
  if (n_read > 0 && (record = read_line (line, (gsize)n_read, n_damaged)) != NULL)
    g_ptr_array_insert (records, 0, record);
  return TRUE;
}

GPtrArray *
alea_history_read_before (const char *path, gint64 *offset, guint most, guint *n_damaged,
                          GError **error)
{
  g_autoptr (GPtrArray) records =
      g_ptr_array_new_with_free_func ((GDestroyNotify)alea_record_unref);
  g_auto (Descriptor) file = g_open (path, O_RDONLY | O_CLOEXEC, 0);
  gint64 size = file >= 0 ? lseek (file, 0, SEEK_END) : errno == ENOENT ? 0 : -1;
  gboolean can_read = size >= 0;
  gint64 end;

  *n_damaged = 0;
  *offset = MIN (*offset, MAX (size, 0));
  end = *offset;
  while (can_read && *offset > 0 && records->len < most &&
         (records->len == 0 || end - *offset < MAX_PAGE_SIZE))
    can_read = read_previous_line (file, offset, records, n_damaged);

  return can_read || alea_fail_reading (error, path, errno) ? g_steal_pointer (&records) : NULL;
}

char *
alea_history_describe_damage (guint n_damaged)
{
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u line of the log could not be read; it stays in the file",
                   "%u lines of the log could not be read; they stay in the file", n_damaged),
      n_damaged);
}
