#include "app/tray/playback.h"

#include <gmodule.h>

#define FRAME_SIZE (ALEA_N_CHANNELS * sizeof (gint16))
/* What is written at once, and what the server is asked to hold: 10 and 50 ms. */
#define CHUNK_FRAMES (ALEA_SAMPLE_RATE / 100)
#define BUFFERED_FRAMES (5 * CHUNK_FRAMES)
/* A sound that starts later than this loses its beginning, to stay in step with the picture. */
#define GRACE_FRAMES (6 * CHUNK_FRAMES)
/* A server that hangs keeps its threads, so there must be an end to them. */
#define MAX_PLAYBACKS 4

/* The little that is used of libpulse-simple's stable interface. The library is opened on first
 * use, so that it costs nothing at start and Alea needs it neither to build nor to run. */
#define PULSE_LIBRARY "libpulse-simple.so.0"
#define PULSE_PLAYBACK 1
#define PULSE_S16 (G_BYTE_ORDER == G_LITTLE_ENDIAN ? 3 : 4)
#define PULSE_DEFAULT G_MAXUINT32

typedef struct
{
  int format;
  guint32 rate;
  guint8 n_channels;
} PulseFormat;

typedef struct
{
  guint32 most;
  guint32 target;
  guint32 before_start;
  guint32 least_request;
  guint32 fragment;
} PulseBuffering;

typedef struct
{
  gpointer (*open) (const char *server, const char *program, int direction, const char *device,
                    const char *name, const PulseFormat *format, gconstpointer channel_map,
                    const PulseBuffering *buffering, int *error);
  int (*write) (gpointer stream, gconstpointer data, size_t size, int *error);
  int (*drain) (gpointer stream, int *error);
  void (*close) (gpointer stream);
} Pulse;

typedef struct
{
  AleaClatter *clatter;
  GCancellable *cancellable;
  gint64 start;
} Playback;

static int n_playbacks;

static gpointer
load_pulse (gpointer data)
{
  static Pulse pulse;
  GModule *module = g_module_open (PULSE_LIBRARY, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);

  if (module != NULL && g_module_symbol (module, "pa_simple_new", (gpointer *)&pulse.open) &&
      g_module_symbol (module, "pa_simple_write", (gpointer *)&pulse.write) &&
      g_module_symbol (module, "pa_simple_drain", (gpointer *)&pulse.drain) &&
      g_module_symbol (module, "pa_simple_free", (gpointer *)&pulse.close))
    return &pulse;

  g_debug ("No sound: %s", g_module_error ());
  return NULL;
}

static void
write_samples (const Pulse *pulse, gpointer stream, const Playback *playback)
{
  g_autoptr (GArray) samples = alea_clatter_render (playback->clatter);
  gint64 n_frames = samples->len / ALEA_N_CHANNELS;
  gint64 late = (g_get_monotonic_time () - playback->start) * ALEA_SAMPLE_RATE / G_USEC_PER_SEC;

  for (gint64 at = MAX (late - (gint64)GRACE_FRAMES, 0); at < n_frames; at += CHUNK_FRAMES)
    if (g_cancellable_is_cancelled (playback->cancellable) ||
        pulse->write (stream, &g_array_index (samples, gint16, at * ALEA_N_CHANNELS),
                      (gsize)MIN (n_frames - at, CHUNK_FRAMES) * FRAME_SIZE, NULL) < 0)
      return;
  pulse->drain (stream, NULL);
}

static void
playback_free (Playback *playback)
{
  alea_clatter_free (playback->clatter);
  g_object_unref (playback->cancellable);
  g_free (playback);
  g_atomic_int_add (&n_playbacks, -1);
}

/* Each sound has a connection of its own, so that none is held at rest and a server that comes or
 * goes needs no care. */
static gpointer
play (gpointer data)
{
  static GOnce once = G_ONCE_INIT;
  static const PulseFormat format = { PULSE_S16, ALEA_SAMPLE_RATE, ALEA_N_CHANNELS };
  static const PulseBuffering buffering = { PULSE_DEFAULT, (gsize)BUFFERED_FRAMES * FRAME_SIZE,
                                            PULSE_DEFAULT, PULSE_DEFAULT, PULSE_DEFAULT };
  const Pulse *pulse = g_once (&once, load_pulse, NULL);
  gpointer stream = NULL;

  if (pulse != NULL)
    stream =
        pulse->open (NULL, "Alea", PULSE_PLAYBACK, NULL, "Alea", &format, NULL, &buffering, NULL);
  if (stream != NULL)
    {
      write_samples (pulse, stream, data);
      pulse->close (stream);
    }
  playback_free (data);
  return NULL;
}

void
alea_start_playback (AleaClatter *clatter, GCancellable *cancellable)
{
  Playback *playback = g_new (Playback, 1);
  GThread *thread = NULL;

  *playback = (Playback){ clatter, g_object_ref (cancellable), g_get_monotonic_time () };
  if (g_atomic_int_add (&n_playbacks, 1) < MAX_PLAYBACKS)
    thread = g_thread_try_new ("alea-sound", play, playback, NULL);

  if (thread != NULL)
    g_thread_unref (thread);
  else
    playback_free (playback);
}
