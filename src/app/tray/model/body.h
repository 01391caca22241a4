/* One die in motion. It meets the floor as the solid that it is, but walls and other dice as a ball
 * that only pushes sideways, so that it can never end up leaning on one or lying on top. */

#pragma once

#include "app/tray/model/solid.h"

/* The seconds in one step. */
#define ALEA_BODY_STEP (1.0 / 240)

typedef enum
{
  ALEA_BODY_WAITING,
  ALEA_BODY_TUMBLING,
  /* It has its side, and is falling onto it. */
  ALEA_BODY_TOPPLING,
  /* Other dice can still shove it along. */
  ALEA_BODY_FLAT,
} AleaBodyPhase;

typedef struct
{
  const AleaSolid *solid;
  AleaBodyPhase phase;
  double age;

  AleaVec position;
  AleaTurn turn;
  AleaVec velocity;
  AleaVec spin;

  /* Where the walls are for it: the one that it is thrown over closes behind it. */
  double left;
  double right;

  /* From toppling on. */
  guint side;
  AleaVec topple_axis;
  double tilt;
  double tilt_speed;
} AleaBody;

/* Each of these returns the speed of the blow, or 0 if there was none. */
double alea_body_advance (AleaBody *body);
double alea_body_meet_walls (AleaBody *body, double width, double height);
double alea_body_meet (AleaBody *a, AleaBody *b);

gboolean alea_body_is_still (const AleaBody *body);
gboolean alea_body_is_clear_of (const AleaBody *a, const AleaBody *b);
