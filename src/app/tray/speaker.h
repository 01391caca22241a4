/* Sounds one roll at a time, unless the user has turned sound off. */

#pragma once

#include <gio/gio.h>

#include "app/tray/model/handful.h"
#include "app/tray/model/throw.h"

typedef struct AleaSpeaker AleaSpeaker;

AleaSpeaker *alea_speaker_new (GSettings *settings);
void alea_speaker_free (AleaSpeaker *self);

/* For a throw that starts now, and for dice that are not seen rolling. Both end with the cue of a
 * crit, if there is one. */
void alea_speaker_play_throw (AleaSpeaker *self, const AleaHandful *handful,
                              const AleaThrow *throw);
void alea_speaker_play_landing (AleaSpeaker *self, const AleaHandful *handful);

void alea_speaker_stop (AleaSpeaker *self);
