/* Plays through the desktop's sound server, PipeWire or PulseAudio, or silently not at all.
 *
 * GtkMediaFile will not do: it plays only files, starts up to 200 ms late, loads GStreamer on the
 * main thread, and aborts the program if a plugin is missing. */

#pragma once

#include <gio/gio.h>

#include "app/tray/model/clatter.h"

/* Takes @clatter, whose times count from now, and returns at once. Cancelling stops the sound. */
void alea_start_playback (AleaClatter *clatter, GCancellable *cancellable);
