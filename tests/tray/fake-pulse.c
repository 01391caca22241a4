/* Stands in for libpulse-simple. Each stream becomes a file in $FAKE_PULSE, written at the pace at
 * which it would play: N.playing, and then N.drained or N.stopped. A file there named "absent" or
 * "hung" makes it act like such a server. */

#include <glib/gstdio.h>
#include <stdio.h>

#define BYTES_PER_SECOND (44100UL * 4)

typedef struct
{
  int number;
  FILE *file;
  gboolean is_drained;
} Stream;

static char *
make_path (int number, const char *state)
{
  return g_strdup_printf ("%s/%d.%s", g_getenv ("FAKE_PULSE"), number, state);
}

static gboolean
server_is (const char *state)
{
  g_autofree char *path = g_build_filename (g_getenv ("FAKE_PULSE"), state, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

Stream *
pa_simple_new (const char *server, const char *program, int direction, const char *device,
               const char *name, gconstpointer format, gconstpointer channel_map,
               gconstpointer buffering, int *error)
{
  static int n_streams;
  int number = g_atomic_int_add (&n_streams, 1);
  g_autofree char *path = make_path (number, "playing");

  while (server_is ("hung"))
    g_usleep (G_USEC_PER_SEC / 10);
  if (server_is ("absent"))
    return NULL;
  return g_memdup2 (&(Stream){ number, fopen (path, "wb") }, sizeof (Stream));
}

int
pa_simple_write (Stream *stream, gconstpointer data, size_t size, int *error)
{
  g_usleep (size * G_USEC_PER_SEC / BYTES_PER_SECOND);
  return stream->file != NULL && fwrite (data, size, 1, stream->file) == 1 ? 0 : -1;
}

int
pa_simple_drain (Stream *stream, int *error)
{
  stream->is_drained = TRUE;
  return 0;
}

void
pa_simple_free (Stream *stream)
{
  g_autofree char *from = make_path (stream->number, "playing");
  g_autofree char *to = make_path (stream->number, stream->is_drained ? "drained" : "stopped");

  if (stream->file != NULL && fclose (stream->file) == 0)
    g_rename (from, to);
  g_free (stream);
}
