/* The sheets, games, aliases, encounters and logs in one file, and back. Both run on any thread. */

#pragma once

#include "store/log/visit.h"

#define ALEA_BACKUP_EXTENSION "tar.gz"

/* Inside the archive. */
#define ALEA_BACKUP_FOLDER "alea/"
#define ALEA_BACKUP_MANIFEST "backup.json"
#define ALEA_BACKUP_FORMAT "alea-backup"
#define ALEA_BACKUP_VERSION 1

/* Of @job, only what says how to run is used: unsaved, cancellable and progress. */

/* Unless it succeeds, the file stays as it was. */
gboolean alea_back_up (const char *path, const AleaSelection *job, GError **error);

/* What a restore added or changed. */
typedef struct
{
  guint n_sheets;
  guint n_logs;
  gboolean has_aliases;
  guint n_games;
  guint n_encounters;
} AleaRestored;

/* Loses nothing: a log gains the lines that it lacks, and any other files that
 * differ are first copied to the folder "deleted". Nothing changes until the whole backup has been
 * found sound, and from then on it cannot be cancelled. Doing it twice is the same as doing it
 * once. */
gboolean alea_restore (const char *path, const AleaSelection *job, AleaRestored *restored,
                       GError **error);

/* Removes what restores that were killed had unpacked, unless one is running. */
void alea_sweep_killed_restores (void);

/* For people. */
char *alea_restored_describe (const AleaRestored *restored);
