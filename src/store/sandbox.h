/* In a Flatpak, most paths lead into memory that goes when the program ends. */

#pragma once

#include <glib.h>

gboolean alea_is_in_flatpak (void);

/* Fails, with the reason, if a file written at @path would be lost in that way. */
gboolean alea_check_path_outlasts_sandbox (const char *path, GError **error);

/* The same question for an absolute path without links, given the text of /proc/self/mountinfo. */
gboolean alea_mounts_keep_path (const char *mounts, const char *path);
