/* Synthesizes the sound of a throw from its impacts. There are no recordings. */

#pragma once

#include "app/tray/model/throw.h"

#define ALEA_SAMPLE_RATE 44100
#define ALEA_N_CHANNELS 2

typedef enum
{
  ALEA_CUE_NONE,
  ALEA_CUE_TRIUMPH,
  ALEA_CUE_FUMBLE,
} AleaCue;

typedef struct
{
  /* AleaImpact, in order of time. */
  GArray *impacts;
  AleaCue cue;
  double cue_time;
} AleaClatter;

/* Copies @impacts. */
AleaClatter *alea_clatter_new (const GArray *impacts, AleaCue cue, double cue_time);
/* The brief sound of dice that are put down rather than seen rolling. */
AleaClatter *alea_clatter_new_landing (guint n_dice, AleaCue cue);
void alea_clatter_free (AleaClatter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaClatter, alea_clatter_free)

/* The samples as gint16, left and right in turn. */
GArray *alea_clatter_render (const AleaClatter *self);
