#include "store/files.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

#include "sheet/json-input.h"

char *
alea_data_path (const char *first, ...)
{
  g_autofree char *relative = NULL;
  va_list arguments;

  va_start (arguments, first);
  relative = g_build_filename_valist (first, &arguments);
  va_end (arguments);
  return g_build_filename (g_get_user_data_dir (), "alea", relative, NULL);
}

void
alea_error_name_file (GError **error, const char *path)
{
  g_autofree char *name = g_filename_display_name (path);

  /* Translators: a file name; another error message follows. */
  g_prefix_error (error, _ ("Cannot read %s: "), name);
}

gboolean
alea_fail_reading (GError **error, const char *path, int code)
{
  alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, "%s", g_strerror (code));
  alea_error_name_file (error, path);
  return FALSE;
}

gboolean
alea_fail_writing (GError **error, const char *path, int code)
{
  g_autofree char *name = g_filename_display_name (path);

  return alea_fail (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("Cannot write %s: %s"), name,
                    g_strerror (code));
}

/* Stops just past the limit, since a device or a pipe has no size to look at first. */
static gboolean
read_limited (const char *path, GString *data, GError **error)
{
  FILE *file = g_fopen (path, "rbe");
  char buffer[BUFSIZ];
  int code;

  if (file == NULL)
    return alea_fail_reading (error, path, errno);

  for (gsize length;
       data->len <= ALEA_MAX_FILE_SIZE && (length = fread (buffer, 1, sizeof buffer, file)) > 0;)
    g_string_append_len (data, buffer, (gssize)length);
  code = ferror (file) ? errno : 0;
  (void)fclose (file);
  return code == 0 || alea_fail_reading (error, path, code);
}

JsonNode *
alea_read_json_file (const char *path, GError **error)
{
  g_autoptr (GString) data = g_string_new (NULL);
  JsonNode *root = NULL;

  if (!read_limited (path, data, error))
    return NULL;

  if (data->len > ALEA_MAX_FILE_SIZE)
    alea_set_error (error, ALEA_ERROR_FILE, ALEA_NO_SPAN, _ ("It is larger than %d MB"),
                    ALEA_MAX_FILE_SIZE / 1000000);
  else
    root = alea_json_parse (data->str, data->len, error);

  if (root == NULL)
    alea_error_name_file (error, path);
  return root;
}

gboolean
alea_make_parent_folder (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return g_mkdir_with_parents (folder, 0700) == 0 || alea_fail_writing (error, folder, errno);
}

gboolean
alea_write_file (const char *path, const char *text, GError **error)
{
  /* What could not be read back must not replace what can. */
  if (strlen (text) > ALEA_MAX_FILE_SIZE)
    return alea_fail_writing (error, path, EFBIG);

  return alea_make_parent_folder (path, error) &&
         g_file_set_contents_full (path, text, -1,
                                   G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                   0600, error);
}
