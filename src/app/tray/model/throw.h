/* The whole motion of some dice, worked out before any of it is shown.
 *
 * The dice tumble freely. Each is then turned, for the whole of its flight, by the symmetry that
 * puts the wanted side where the top one came to be. */

#pragma once

#include "app/tray/model/solid.h"

#define ALEA_MAX_THROWN_DICE 40
#define ALEA_MAX_WAVES 4

typedef struct
{
  const AleaSolid *solid;
  /* The side that must end on top. */
  guint side;
  /* From 0. Each wave is thrown when the one before has come to rest. */
  guint wave;
} AleaToss;

typedef struct
{
  AleaVec position;
  AleaTurn turn;
} AleaPose;

typedef enum
{
  ALEA_IMPACT_FLOOR,
  ALEA_IMPACT_WALL,
  ALEA_IMPACT_DIE,
} AleaImpactKind;

typedef struct
{
  double time;
  AleaImpactKind kind;
  AleaSolidKind solid;
  /* Both from 0 to 1; the place is from left to right. */
  double strength;
  double place;
} AleaImpact;

typedef struct AleaThrow AleaThrow;

/* How many dice a tray of so many pixels can show legibly, and the pixels in a unit of length with
 * which @tosses have room to roll in it. */
guint alea_throw_find_capacity (double width, double height);
double alea_throw_find_scale (double width, double height, const AleaToss *tosses, guint n_tosses);

/* In a tray of so many pixels. Its floor runs from the origin to that size over the scale. */
AleaThrow *alea_throw_new (const AleaToss *tosses, guint n_tosses, double width, double height,
                           guint32 seed);
void alea_throw_free (AleaThrow *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaThrow, alea_throw_free)

/* That of alea_throw_find_scale(), or less if the dice turned out to need more room. */
double alea_throw_get_scale (const AleaThrow *self);

/* Times are in seconds from the start. */
double alea_throw_get_duration (const AleaThrow *self);
double alea_throw_get_wave_end (const AleaThrow *self, guint wave);

/* FALSE while the die has yet to be thrown. */
gboolean alea_throw_get_pose (const AleaThrow *self, guint die, double time, AleaPose *pose);

/* AleaImpact, in order of time. */
const GArray *alea_throw_get_impacts (const AleaThrow *self);
