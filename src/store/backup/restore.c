#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/statvfs.h>

#include "store/backup/archive.h"
#include "store/backup/backup.h"
#include "store/encounters.h"
#include "store/files.h"
#include "store/library/aliases.h"
#include "store/library/games.h"
#include "store/library/sheets.h"
#include "store/log/append.h"
#include "store/log/logs.h"
#include "store/log/merge.h"
#include "json/reader.h"

#define CHUNK_SIZE 65536
#define MAX_FILES 100000
#define UNPACKING_PREFIX ".restoring-"

/* Of the progress shown; the rest is for putting the files in place. */
#define UNPACKING_SHARE 0.5

typedef enum
{
  KIND_OTHER,
  KIND_MANIFEST,
  KIND_SHEET,
  KIND_GAME,
  KIND_ENCOUNTER,
  KIND_ALIASES,
  KIND_CURRENT,
  KIND_LOG,
} Kind;

/* A file of the backup, unpacked under a name of our own. */
typedef struct
{
  Kind kind;
  char *name;
  char *unpacked;
  /* Whoever packs a backup again may do so from inside its folder. */
  gboolean is_loose;
} Member;

static void
clear_member (gpointer data)
{
  Member *member = data;

  g_unlink (member->unpacked);
  g_free (member->unpacked);
  g_free (member->name);
}

static gboolean
is_in_folder (const char *name, const char *folder, const char *suffix)
{
  return g_str_has_prefix (name, folder) && g_str_has_suffix (name, suffix) &&
         name[strlen (folder)] != '.' && strchr (name + strlen (folder), '/') == NULL;
}

/* @name is below the data directory. Whatever would lead elsewhere is of no known kind. */
static Kind
classify (const char *name)
{
  if (g_str_equal (name, ALEA_BACKUP_MANIFEST))
    return KIND_MANIFEST;
  if (g_str_equal (name, "aliases.json"))
    return KIND_ALIASES;
  if (g_str_equal (name, "history/current.json"))
    return KIND_CURRENT;
  if (is_in_folder (name, "sheets/", ".json"))
    return KIND_SHEET;
  if (is_in_folder (name, "games/", ".json"))
    return KIND_GAME;
  if (is_in_folder (name, ALEA_ENCOUNTERS_FOLDER "/", ".json"))
    return KIND_ENCOUNTER;
  return is_in_folder (name, "history/", ALEA_LOG_SUFFIX) ? KIND_LOG : KIND_OTHER;
}

static void
report (const AleaSelection *job, double fraction)
{
  if (job->progress != NULL)
    job->progress (fraction, job->progress_data);
}

/* Unpacking */

static gboolean
name_backup (GError **error, const char *path)
{
  if (error != NULL && !g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    alea_error_name_file (error, path);
  return FALSE;
}

static gboolean
unpack_member (AleaArchiveReader *reader, const char *backup, const char *path, gint64 size,
               const AleaSelection *job, GError **error)
{
  g_auto (AleaDescriptor) file = g_open (path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600);
  char chunk[CHUNK_SIZE];
  struct statvfs disk;

  if (file < 0)
    return alea_fail_writing (error, path, errno);

  /* Better to know now than after filling the disk. */
  if (fstatvfs (file, &disk) == 0 && disk.f_blocks > 0 &&
      (double)size > (double)disk.f_bavail * (double)disk.f_frsize)
    return alea_fail_writing (error, path, ENOSPC);

  for (; size > 0; size -= CHUNK_SIZE)
    {
      gsize length = (gsize)MIN (size, CHUNK_SIZE);

      if (!alea_archive_read (reader, chunk, length, error))
        return name_backup (error, backup);
      if (!alea_write_all (file, chunk, length))
        return alea_fail_writing (error, path, errno);
      report (job, UNPACKING_SHARE * alea_archive_get_fraction_read (reader));
    }
  return TRUE;
}

/* Also drops the members that do not lie beside it. */
static gboolean
check_manifest (GArray *members, GError **error)
{
  g_autoptr (JsonNode) root = NULL;
  g_autofree char *format = NULL;
  gboolean is_loose = FALSE;
  AleaFields fields;

  for (guint i = 0; i < members->len && root == NULL; i++)
    if (g_array_index (members, Member, i).kind == KIND_MANIFEST)
      {
        root = alea_read_json_file (g_array_index (members, Member, i).unpacked, NULL);
        is_loose = g_array_index (members, Member, i).is_loose;
      }

  for (guint i = members->len; i-- > 0;)
    if (g_array_index (members, Member, i).is_loose != is_loose)
      g_array_remove_index (members, i);

  fields = alea_fields_from_node (root, NULL);
  format = alea_fields_dup_text (&fields, "format");
  if (g_strcmp0 (format, ALEA_BACKUP_FORMAT) != 0)
    return alea_fail (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("It is not a backup made by Alea"));

  fields.error = error;
  alea_fields_check_version (&fields, ALEA_BACKUP_VERSION);
  return !fields.has_failed;
}

static gboolean
unpack (const char *path, const char *folder, GArray *members, const AleaSelection *job,
        GError **error)
{
  g_autoptr (AleaArchiveReader) reader = alea_archive_reader_new (path, job->cancellable, error);
  const char *name = NULL;
  gint64 size;

  while (reader != NULL && alea_archive_next_file (reader, &name, &size, error))
    {
      Member member = { KIND_OTHER };

      if (name == NULL)
        return check_manifest (members, error) || name_backup (error, path);
      name += g_str_has_prefix (name, "./") ? strlen ("./") : 0;
      member.is_loose = !g_str_has_prefix (name, ALEA_BACKUP_FOLDER);
      member.kind = classify (name += member.is_loose ? 0 : strlen (ALEA_BACKUP_FOLDER));
      if (member.kind == KIND_OTHER)
        continue;
      if (members->len == MAX_FILES)
        return alea_fail_reading (error, path, EFBIG);

      member.name = g_strdup (name);
      member.unpacked = g_strdup_printf ("%s/%u", folder, members->len);
      g_array_append_val (members, member);
      if (!unpack_member (reader, path, member.unpacked, size, job, error))
        return FALSE;
    }
  return name_backup (error, path);
}

/* Putting in place */

static gboolean
can_load (const Member *member)
{
  g_autoptr (AleaSheet) sheet =
      member->kind == KIND_SHEET ? alea_sheet_load (member->unpacked, NULL) : NULL;
  g_autoptr (GPtrArray) aliases =
      member->kind == KIND_ALIASES ? alea_aliases_load (member->unpacked, NULL) : NULL;
  g_autoptr (AleaGame) game =
      member->kind == KIND_GAME ? alea_game_load (member->unpacked, NULL) : NULL;
  g_autoptr (AleaEncounter) encounter =
      member->kind == KIND_ENCOUNTER ? alea_encounter_load (member->unpacked, NULL) : NULL;

  return sheet != NULL || game != NULL || aliases != NULL || encounter != NULL ||
         member->kind == KIND_CURRENT;
}

static gboolean
place_file (const Member *member, gboolean *has_changed, GError **error)
{
  g_autofree char *path = alea_data_path (member->name, NULL);
  g_auto (AleaDescriptor) source = g_open (member->unpacked, O_RDONLY | O_CLOEXEC, 0);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_autoptr (GBytes) old = alea_read_file (path, ALEA_MAX_FILE_SIZE, NULL);
      g_autoptr (GBytes) new = alea_read_file (member->unpacked, ALEA_MAX_FILE_SIZE, NULL);

      if (!can_load (member) || new == NULL || (old != NULL && g_bytes_equal (old, new)))
        return TRUE;
      if (!alea_copy_file_aside (path, error))
        return FALSE;
    }

  *has_changed = alea_write_copy (path, source, error);
  return *has_changed;
}

static gboolean
place_log (const Member *member, gboolean *has_changed, GError **error)
{
  const char *name = strchr (member->name, '/') + 1;
  g_autofree char *id = g_strndup (name, strlen (name) - strlen (ALEA_LOG_SUFFIX));
  g_autoptr (AleaLogFile) copy = alea_log_file_open (id, member->unpacked, NULL, error);
  AleaMerge merge = { id, ALEA_STRANGER_STANDS_ALONE };
  gboolean is_merged = copy != NULL && alea_log_merge (copy, &merge, error);

  *has_changed = merge.n_lines > 0;
  return is_merged;
}

static gboolean
place (const GArray *members, const AleaSelection *job, AleaRestored *restored, GError **error)
{
  g_autofree char *log = alea_logs_dup_current_path ();
  /* Whoever is in the middle of a log stays in it. */
  gboolean is_playing = g_file_test (log, G_FILE_TEST_EXISTS);

  for (guint i = 0; i < members->len; i++)
    {
      const Member *member = &g_array_index (members, Member, i);
      gboolean has_changed = FALSE;

      if (member->kind == KIND_MANIFEST || (member->kind == KIND_CURRENT && is_playing))
        continue;
      if (!(member->kind == KIND_LOG ? place_log : place_file) (member, &has_changed, error))
        return FALSE;

      restored->n_logs += has_changed && member->kind == KIND_LOG;
      restored->n_sheets += has_changed && member->kind == KIND_SHEET;
      restored->n_games += has_changed && member->kind == KIND_GAME;
      restored->n_encounters += has_changed && member->kind == KIND_ENCOUNTER;
      restored->has_aliases |= has_changed && member->kind == KIND_ALIASES;
      report (job, UNPACKING_SHARE + (1 - UNPACKING_SHARE) * (i + 1) / members->len);
    }
  return TRUE;
}

/* Each running restore holds a shared lock on this, which ends with its process. */
static int
open_data_folder (void)
{
  g_autofree char *path = alea_data_path (".", NULL);

  return g_open (path, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
}

static void
remove_unpacked (const char *folder)
{
  g_autoptr (GDir) entries =
      g_file_test (folder, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (folder, 0, NULL);

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_unlink (path);
    }
  g_rmdir (folder);
}

void
alea_sweep_killed_restores (void)
{
  g_autofree char *data = alea_data_path (".", NULL);
  g_auto (AleaDescriptor) lock = open_data_folder ();
  g_autoptr (GDir) entries =
      lock >= 0 && flock (lock, LOCK_EX | LOCK_NB) == 0 ? g_dir_open (data, 0, NULL) : NULL;

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;)
    if (g_str_has_prefix (name, UNPACKING_PREFIX))
      {
        g_autofree char *folder = alea_data_path (name, NULL);

        remove_unpacked (folder);
      }
}

gboolean
alea_restore (const char *path, const AleaSelection *job, AleaRestored *restored, GError **error)
{
  g_autofree char *folder = alea_data_path (UNPACKING_PREFIX "XXXXXX", NULL);
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));
  g_auto (AleaDescriptor) lock = -1;
  gboolean is_done;

  *restored = (AleaRestored){ 0 };
  g_array_set_clear_func (members, clear_member);
  if (!alea_make_parent_folder (folder, error))
    return FALSE;

  alea_sweep_killed_restores ();
  if ((lock = open_data_folder ()) >= 0)
    alea_log_lock (lock, LOCK_SH);
  if (g_mkdtemp (folder) == NULL)
    return alea_fail_writing (error, folder, errno);

  is_done = unpack (path, folder, members, job, error) && place (members, job, restored, error);
  g_array_set_size (members, 0);
  g_rmdir (folder);
  return is_done;
}

char *
alea_restored_describe (const AleaRestored *restored)
{
  g_autofree char *sheets =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u sheet restored.", "%u sheets restored.",
                                    restored->n_sheets),
                       restored->n_sheets);
  g_autofree char *logs = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u log restored.", "%u logs restored.", restored->n_logs),
      restored->n_logs);
  g_autofree char *games = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u game restored.", "%u games restored.", restored->n_games),
      restored->n_games);
  g_autofree char *encounters =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u encounter restored.",
                                    "%u encounters restored.", restored->n_encounters),
                       restored->n_encounters);
  const char *sentences[6] = { NULL };
  guint n_sentences = 0;

  if (restored->n_sheets > 0)
    sentences[n_sentences++] = sheets;
  if (restored->n_games > 0)
    sentences[n_sentences++] = games;
  if (restored->n_encounters > 0)
    sentences[n_sentences++] = encounters;
  if (restored->n_logs > 0)
    sentences[n_sentences++] = logs;
  if (restored->has_aliases)
    sentences[n_sentences++] = _ ("Aliases restored.");
  return n_sentences > 0 ? g_strjoinv (" ", (char **)sentences)
                         : g_strdup (_ ("There was nothing new in the backup."));
}
