/* The log on disk: one JSON object a line, only ever appended to. */

#pragma once

#include "store/record.h"

/* A million of the largest dice take about a tenth of this. */
#define ALEA_MAX_LINE_SIZE 128000000

char *alea_history_dup_path (void);

/* Appends whole lines, which then survive the death of this process. Safe among several writers;
 * after a failure the file is as it was. */
gboolean alea_history_append (const char *path, const GString *lines, GError **error);

/* Makes what was appended survive a power cut. Slow. */
gboolean alea_history_sync (const char *path, GError **error);

/* In both readers a missing file is an empty log, and a line that cannot be read is only counted
 * in @n_damaged. A last line without its line break may be a torn write, and is not counted. */

/* Calls @visit on each record, oldest first, until it fails. */
typedef gboolean (*AleaRecordFunc) (AleaRecord *record, gpointer data, GError **error);
gboolean alea_history_for_each (const char *path, AleaRecordFunc visit, gpointer data,
                                guint *n_damaged, GError **error);

/* Reads up to @most records that end at or before *@offset (G_MAXINT64 for the newest), and moves
 * the offset back to where they start. They are returned oldest first. */
GPtrArray *alea_history_read_before (const char *path, gint64 *offset, guint most, guint *n_damaged,
                                     GError **error);

/* Tells people about @n_damaged lines. */
char *alea_history_describe_damage (guint n_damaged);
