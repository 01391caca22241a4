#include "store/backup/backup.h"

#include <string.h>

#include "store/backup/archive.h"
#include "store/encounters.h"
#include "store/files.h"
#include "store/log/info.h"
#include "store/log/logs.h"

#define CHUNK_SIZE 65536

/* A file is kept even if it is too large to load, within reason. */
#define MAX_KEPT_SIZE ((gsize)16 * ALEA_MAX_FILE_SIZE)

typedef struct
{
  const AleaSelection *job;
  AleaArchiveWriter *writer;
  double size;
  double size_done;
} Backup;

static gboolean
add_data (Backup *backup, const char *name, const void *data, gsize length, GError **error)
{
  g_autofree char *path = g_strconcat (ALEA_BACKUP_FOLDER, name, NULL);

  return alea_archive_start_file (backup->writer, path, (gint64)length, error) &&
         alea_archive_write (backup->writer, data, length, error);
}

/* @name is below the data directory, and need not exist. */
static gboolean
add_file (Backup *backup, const char *name, GError **error)
{
  g_autofree char *path = alea_data_path (name, NULL);
  g_autoptr (GBytes) data = NULL;

  return !g_file_test (path, G_FILE_TEST_IS_REGULAR) ||
         ((data = alea_read_file (path, MAX_KEPT_SIZE, error)) != NULL &&
          add_data (backup, name, g_bytes_get_data (data, NULL), g_bytes_get_size (data), error));
}

static gboolean
add_folder (Backup *backup, const char *folder, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GPtrArray) ids = alea_list_data_files (folder, ".json", builder);
  g_auto (GStrv) faults = g_strv_builder_end (builder);

  if (faults[0] != NULL)
    return alea_fail (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, "%s", faults[0]);

  for (guint i = 0; i < ids->len; i++)
    {
      g_autofree char *name = g_strconcat (folder, "/", ids->pdata[i], ".json", NULL);

      if (!add_file (backup, name, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_log (Backup *backup, const char *id, GError **error)
{
  const AleaSelection *job = backup->job;
  g_autofree char *name = g_strconcat (ALEA_BACKUP_FOLDER "history/", id, ALEA_LOG_SUFFIX, NULL);
  g_autoptr (AleaLogFile) file = alea_logs_open (id, job->unsaved, error);
  char chunk[CHUNK_SIZE];

  if (file == NULL ||
      (file->size > 0 && !alea_archive_start_file (backup->writer, name, file->size, error)))
    return FALSE;

  for (gint64 at = 0; at < file->size; at += CHUNK_SIZE)
    {
      gsize length = (gsize)MIN (file->size - at, CHUNK_SIZE);

      if (g_cancellable_set_error_if_cancelled (job->cancellable, error) ||
          !alea_log_file_read (file, at, chunk, length, error) ||
          !alea_archive_write (backup->writer, chunk, length, error))
        return FALSE;

      backup->size_done += (double)length;
      if (job->progress != NULL)
        job->progress (MIN (backup->size_done / MAX (backup->size, 1), 1), job->progress_data);
    }
  return TRUE;
}

static gboolean
add_logs (Backup *backup, GError **error)
{
  g_autoptr (GPtrArray) logs =
      alea_logs_list (backup->job->unsaved, backup->job->cancellable, error);

  for (guint i = 0; logs != NULL && i < logs->len; i++)
    backup->size += (double)((const AleaLogInfo *)logs->pdata[i])->size;
  for (guint i = 0; logs != NULL && i < logs->len; i++)
    if (!add_log (backup, ((const AleaLogInfo *)logs->pdata[i])->id, error))
      return FALSE;
  return logs != NULL;
}

gboolean
alea_back_up (const char *path, const AleaSelection *job, GError **error)
{
  static const char manifest[] =
      "{\"format\":\"" ALEA_BACKUP_FORMAT "\",\"version\":" G_STRINGIFY (ALEA_BACKUP_VERSION) "}\n";
  g_autoptr (AleaOutput) output = alea_output_open_chosen (path, error);
  g_autoptr (AleaArchiveWriter) writer = alea_archive_writer_new (output);
  Backup backup = { job, writer };

  return output != NULL &&
         add_data (&backup, ALEA_BACKUP_MANIFEST, manifest, strlen (manifest), error) &&
         add_folder (&backup, "games", error) && add_folder (&backup, "sheets", error) &&
         add_folder (&backup, ALEA_ENCOUNTERS_FOLDER, error) &&
         add_file (&backup, "aliases.json", error) &&
         add_file (&backup, "history/current.json", error) && add_logs (&backup, error) &&
         alea_archive_finish (writer, error) && alea_output_commit (output, error);
}
