/* The user's data directory, and whole files in it. Errors name the file. */

#pragma once

#include <json-glib/json-glib.h>

#define ALEA_MAX_FILE_SIZE 8000000

/* A path below $XDG_DATA_HOME/alea. */
char *alea_data_path (const char *first, ...) G_GNUC_NULL_TERMINATED;

JsonNode *alea_read_json_file (const char *path, GError **error);

/* Replaces the file atomically and durably, making its folder if need be. */
gboolean alea_write_file (const char *path, const char *text, GError **error);

gboolean alea_make_parent_folder (const char *path, GError **error);

/* Each is FALSE, for `return`. */
gboolean alea_fail_reading (GError **error, const char *path, int code);
gboolean alea_fail_writing (GError **error, const char *path, int code);

/* Says which file an error is about. */
void alea_error_name_file (GError **error, const char *path);
