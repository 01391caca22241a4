/* Logs that an editor saved as UTF-16, or that a formatter spread over indented lines. */

#pragma once

#include <glib.h>

gboolean alea_log_needs_recoding (int file);

/* A file in memory with the same log as UTF-8, an object a line. Sets errno and is -1 on failure.
 */
int alea_log_recode (int file);

/* Replaces the log at @path, of which @file holds the lock, keeping it below "previous". */
gboolean alea_log_recode_in_place (int file, const char *path, GError **error);
