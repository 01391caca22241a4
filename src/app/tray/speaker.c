#include "app/tray/speaker.h"

#include "app/tray/playback.h"

struct AleaSpeaker
{
  GSettings *settings;
  GCancellable *playing;
};

void
alea_speaker_stop (AleaSpeaker *self)
{
  g_cancellable_cancel (self->playing);
  g_clear_object (&self->playing);
}

static void
sound_changed_cb (AleaSpeaker *self)
{
  if (!g_settings_get_boolean (self->settings, "sound"))
    alea_speaker_stop (self);
}

AleaSpeaker *
alea_speaker_new (GSettings *settings)
{
  AleaSpeaker *self = g_new0 (AleaSpeaker, 1);

  self->settings = g_object_ref (settings);
  g_signal_connect_swapped (settings, "changed::sound", G_CALLBACK (sound_changed_cb), self);
  return self;
}

void
alea_speaker_free (AleaSpeaker *self)
{
  alea_speaker_stop (self);
  g_signal_handlers_disconnect_by_data (self->settings, self);
  g_object_unref (self->settings);
  g_free (self);
}

static AleaCue
choose_cue (const AleaHandful *handful)
{
  AleaMarks crit = alea_handful_find_crit (handful);

  if (crit == 0)
    return ALEA_CUE_NONE;
  return crit == ALEA_MARK_CRIT_SUCCESS ? ALEA_CUE_TRIUMPH : ALEA_CUE_FUMBLE;
}

/* Ends the last sound, and tells whether another may start. */
static gboolean
prepare (AleaSpeaker *self)
{
  alea_speaker_stop (self);
  if (g_settings_get_boolean (self->settings, "sound"))
    self->playing = g_cancellable_new ();
  return self->playing != NULL;
}

void
alea_speaker_play_throw (AleaSpeaker *self, const AleaHandful *handful, const AleaThrow *throw)
{
  if (prepare (self))
    alea_start_playback (alea_clatter_new (alea_throw_get_impacts (throw), choose_cue (handful),
                                           alea_throw_get_duration (throw)),
                         self->playing);
}

void
alea_speaker_play_landing (AleaSpeaker *self, const AleaHandful *handful)
{
  if (prepare (self))
    alea_start_playback (alea_clatter_new_landing (handful->dice->len, choose_cue (handful)),
                         self->playing);
}
