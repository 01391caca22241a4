/* Points and rotations in space. X runs to the right, Y away from the viewer and Z up. */

#pragma once

#include <glib.h>
#include <math.h>

typedef struct
{
  double x, y, z;
} AleaVec;

/* A unit quaternion. */
typedef struct
{
  AleaVec v;
  double w;
} AleaTurn;

#define ALEA_UP ((AleaVec){ 0, 0, 1 })

static inline AleaVec
alea_vec_scale (AleaVec a, double factor)
{
  return (AleaVec){ a.x * factor, a.y * factor, a.z * factor };
}

/* @a plus @factor times @b. */
static inline AleaVec
alea_vec_step (AleaVec a, AleaVec b, double factor)
{
  return (AleaVec){ a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor };
}

static inline AleaVec
alea_vec_sub (AleaVec a, AleaVec b)
{
  return alea_vec_step (a, b, -1);
}

static inline double
alea_vec_dot (AleaVec a, AleaVec b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline AleaVec
alea_vec_cross (AleaVec a, AleaVec b)
{
  return (AleaVec){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline double
alea_vec_length (AleaVec a)
{
  return sqrt (alea_vec_dot (a, a));
}

/* Of length 1; along X if @a has no direction. */
static inline AleaVec
alea_vec_unit (AleaVec a)
{
  double length = alea_vec_length (a);

  return length > 1e-12 ? alea_vec_scale (a, 1 / length) : (AleaVec){ 1, 0, 0 };
}

/* Anticlockwise about @axis, which is of length 1. */
static inline AleaTurn
alea_turn_about (AleaVec axis, double angle)
{
  return (AleaTurn){ alea_vec_scale (axis, sin (angle / 2)), cos (angle / 2) };
}

static inline AleaTurn
alea_turn_invert (AleaTurn turn)
{
  return (AleaTurn){ alea_vec_scale (turn.v, -1), turn.w };
}

/* @first and then @second. */
static inline AleaTurn
alea_turn_then (AleaTurn first, AleaTurn second)
{
  AleaVec v = alea_vec_step (alea_vec_cross (second.v, first.v), first.v, second.w);

  return (AleaTurn){ alea_vec_step (v, second.v, first.w),
                     first.w * second.w - alea_vec_dot (first.v, second.v) };
}

static inline AleaVec
alea_turn_apply (AleaTurn turn, AleaVec a)
{
  AleaVec twice = alea_vec_scale (alea_vec_cross (turn.v, a), 2);

  return alea_vec_step (alea_vec_step (a, twice, turn.w), alea_vec_cross (turn.v, twice), 1);
}

/* Between two rotations that are close together. */
static inline AleaTurn
alea_turn_blend (AleaTurn a, AleaTurn b, double share)
{
  AleaVec v = alea_vec_step (a.v, alea_vec_sub (b.v, a.v), share);
  double w = a.w + (b.w - a.w) * share;
  double length = sqrt (alea_vec_dot (v, v) + w * w);

  return (AleaTurn){ alea_vec_scale (v, 1 / length), w / length };
}

/* From 0 up to @from, to 1 from @to on, and level at both ends. */
static inline double
alea_ease (double from, double to, double at)
{
  double share = CLAMP ((at - from) / (to - from), 0, 1);

  return share * share * (3 - 2 * share);
}
