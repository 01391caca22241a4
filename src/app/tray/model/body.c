#include "app/tray/model/body.h"

/* About a ninth of what a real die feels, or a throw would be over too soon to see. */
#define GRAVITY 85.0
#define FLOOR_BOUNCE 0.62
#define FLOOR_FRICTION 0.4
#define WALL_BOUNCE 0.7
#define DIE_BOUNCE 0.5
/* Slower than this, a corner stays on the floor. */
#define LEAST_BOUNCE_SPEED 3.0
#define SOLVER_ROUNDS 4
#define MAX_CONTACTS 6

/* Drag grows from the first age on, and at the second a die topples however it is moving. */
#define TIRING_AGE 0.6
#define TOPPLING_AGE 0.92
#define TOPPLING_PULL 70.0
#define SLIDING_DRAG 11.0

#define GAP 0.08
#define MOST_SHOVE 0.06
#define WALL_CLOSING_SPEED 9.0

typedef struct
{
  AleaVec arm;
  double wanted_speed;
  double pressure;
} Contact;

/* For a mass of 1. It is the same about every axis of a regular solid, and near enough for the
 * others. */
static double
find_inertia (const AleaSolid *solid)
{
  double mean_radius = (solid->radius + solid->rest_height) / 2;

  return 0.4 * mean_radius * mean_radius;
}

static AleaVec
find_velocity_at (const AleaBody *body, AleaVec arm)
{
  return alea_vec_step (body->velocity, alea_vec_cross (body->spin, arm), 1);
}

/* The impulse that changes the speed of the point at @arm by 1 along @direction. */
static double
find_mass_at (const AleaBody *body, AleaVec arm, AleaVec direction)
{
  AleaVec lever = alea_vec_cross (arm, direction);

  return 1 / (1 + alea_vec_dot (lever, lever) / find_inertia (body->solid));
}

static void
push_at (AleaBody *body, AleaVec arm, AleaVec direction, double impulse)
{
  body->velocity = alea_vec_step (body->velocity, direction, impulse);
  body->spin = alea_vec_step (body->spin, alea_vec_cross (arm, direction),
                              impulse / find_inertia (body->solid));
}

static void
solve_contact (AleaBody *body, Contact *contact)
{
  double lack = contact->wanted_speed - find_velocity_at (body, contact->arm).z;
  double impulse = MAX (lack * find_mass_at (body, contact->arm, ALEA_UP), -contact->pressure);
  AleaVec slip;
  AleaVec along;

  contact->pressure += impulse;
  push_at (body, contact->arm, ALEA_UP, impulse);

  slip = find_velocity_at (body, contact->arm);
  slip.z = 0;
  along = alea_vec_unit (slip);
  push_at (body, contact->arm, along,
           -MIN (alea_vec_length (slip) * find_mass_at (body, contact->arm, along),
                 FLOOR_FRICTION * contact->pressure / SOLVER_ROUNDS));
}

static double
meet_floor (AleaBody *body)
{
  AleaVec up = alea_turn_apply (alea_turn_invert (body->turn), ALEA_UP);
  Contact contacts[MAX_CONTACTS];
  guint n_contacts = 0;
  double blow = 0;

  for (guint i = 0; i < body->solid->n_vertices && n_contacts < MAX_CONTACTS; i++)
    if (body->position.z + alea_vec_dot (body->solid->vertices[i], up) < 0.004)
      {
        AleaVec arm = alea_turn_apply (body->turn, body->solid->vertices[i]);
        double speed = -find_velocity_at (body, arm).z;

        /* Unchecked, a fast spin would fling the die out of sight. */
        contacts[n_contacts++] =
            (Contact){ arm, speed > LEAST_BOUNCE_SPEED ? MIN (speed * FLOOR_BOUNCE, 11) : 0 };
        blow = MAX (blow, speed);
      }

  for (guint round = 0; round < SOLVER_ROUNDS; round++)
    for (guint i = 0; i < n_contacts; i++)
      solve_contact (body, &contacts[i]);
  body->velocity.z = MIN (body->velocity.z, MAX (17 - 17 * body->age, 3));
  return blow;
}

static void
rotate (AleaBody *body, AleaVec axis, double angle)
{
  body->turn = alea_turn_then (body->turn, alea_turn_about (axis, angle));
}

static void
slow_down (AleaBody *body, double drag)
{
  double kept = 1 - drag * ALEA_BODY_STEP;

  body->velocity.x *= kept;
  body->velocity.y *= kept;
  body->spin = alea_vec_scale (body->spin, kept);
}

/* Picks the side that it is heading for, so that it does not turn back against its own spin. */
static void
start_toppling (AleaBody *body)
{
  AleaTurn ahead =
      alea_turn_about (alea_vec_unit (body->spin), MIN (alea_vec_length (body->spin) * 0.04, 0.3));
  AleaVec zenith;

  body->phase = ALEA_BODY_TOPPLING;
  body->side = alea_solid_find_top (body->solid, alea_turn_then (body->turn, ahead));
  zenith = alea_turn_apply (body->turn, alea_solid_get_zenith (body->solid, body->side));
  body->topple_axis = alea_vec_unit (alea_vec_cross (zenith, ALEA_UP));
  body->tilt = atan2 (hypot (zenith.x, zenith.y), zenith.z);
  body->tilt_speed = MAX (alea_vec_dot (body->spin, body->topple_axis), -2);
  body->velocity.x /= 2;
  body->velocity.y /= 2;
}

static double
tumble (AleaBody *body)
{
  double blow = meet_floor (body);
  double spin = alea_vec_length (body->spin);

  slow_down (body, 0.45 + 15 * MAX (body->age - TIRING_AGE, 0));
  rotate (body, alea_vec_unit (body->spin), spin * ALEA_BODY_STEP);
  if (body->age > TOPPLING_AGE ||
      (body->age > TIRING_AGE && spin < 2.5 && alea_vec_length (body->velocity) < 2))
    start_toppling (body);
  return blow;
}

/* It pivots on an edge, lands, and rocks a little. */
static double
topple (AleaBody *body)
{
  AleaVec forward = alea_vec_cross (body->topple_axis, ALEA_UP);
  double angle;
  double blow;

  body->tilt_speed += TOPPLING_PULL * ALEA_BODY_STEP;
  angle = MIN (body->tilt_speed * ALEA_BODY_STEP, body->tilt);
  body->tilt -= angle;
  rotate (body, body->topple_axis, angle);
  body->position = alea_vec_step (body->position, forward, angle * body->solid->rest_height / 2);
  if (body->tilt > 0)
    return 0;

  blow = body->tilt_speed;
  body->topple_axis = alea_vec_scale (body->topple_axis, -1);
  body->tilt_speed *= -0.35;
  if (blow < 3)
    body->phase = ALEA_BODY_FLAT;
  return blow;
}

static void
slide (AleaBody *body)
{
  AleaTurn swivel = alea_turn_about (ALEA_UP, body->spin.z * ALEA_BODY_STEP);

  body->turn = alea_turn_then (body->turn, swivel);
  body->topple_axis = alea_turn_apply (swivel, body->topple_axis);
  slow_down (body, SLIDING_DRAG);
  if (hypot (body->velocity.x, body->velocity.y) < 0.4)
    body->velocity.x = body->velocity.y = 0;
  if (fabs (body->spin.z) < 0.4)
    body->spin.z = 0;
}

double
alea_body_advance (AleaBody *body)
{
  double blow = 0;
  double depth;

  body->age += ALEA_BODY_STEP;
  body->velocity.z -= GRAVITY * ALEA_BODY_STEP;
  if (body->phase == ALEA_BODY_TUMBLING)
    blow = tumble (body);
  else if (body->phase == ALEA_BODY_TOPPLING)
    blow = topple (body);
  if (body->phase != ALEA_BODY_TUMBLING)
    slide (body);

  body->position = alea_vec_step (body->position, body->velocity, ALEA_BODY_STEP);
  depth = body->phase == ALEA_BODY_FLAT ? body->solid->rest_height
                                        : alea_solid_find_depth (body->solid, body->turn);
  if (body->position.z <= depth)
    {
      body->position.z = depth;
      if (body->phase == ALEA_BODY_FLAT)
        body->velocity.z = 0;
    }
  return blow;
}

/* A blow from the side also sets a die rolling the new way. */
static void
knock (AleaBody *body, AleaVec direction, double speed)
{
  double glance = alea_vec_cross (direction, body->velocity).z;

  body->velocity = alea_vec_step (body->velocity, direction, speed);
  body->spin.z += CLAMP (glance, -speed, speed) * 0.4;
  if (body->phase == ALEA_BODY_TUMBLING)
    body->spin = alea_vec_step (body->spin, alea_vec_cross (ALEA_UP, direction), speed * 0.7);
}

static double
meet_wall (AleaBody *body, AleaVec inward, double distance)
{
  double speed = -alea_vec_dot (body->velocity, inward);

  if (distance >= body->solid->radius)
    return 0;

  body->position = alea_vec_step (body->position, inward, body->solid->radius - distance);
  if (speed <= 0)
    return 0;
  knock (body, inward, speed * (1 + WALL_BOUNCE));
  return speed;
}

double
alea_body_meet_walls (AleaBody *body, double width, double height)
{
  double closing = WALL_CLOSING_SPEED * ALEA_BODY_STEP;
  double radius = body->solid->radius;
  double blow;

  body->left = MIN (MAX (body->left + closing, body->position.x - radius), 0);
  body->right = MAX (MIN (body->right - closing, body->position.x + radius), width);

  blow = meet_wall (body, (AleaVec){ 1, 0, 0 }, body->position.x - body->left);
  blow += meet_wall (body, (AleaVec){ -1, 0, 0 }, body->right - body->position.x);
  blow += meet_wall (body, (AleaVec){ 0, 1, 0 }, body->position.y);
  return blow + meet_wall (body, (AleaVec){ 0, -1, 0 }, height - body->position.y);
}

double
alea_body_meet (AleaBody *a, AleaBody *b)
{
  AleaVec apart = { b->position.x - a->position.x, b->position.y - a->position.y, 0 };
  double reach = a->solid->radius + b->solid->radius + GAP;
  double above, overlap, speed, share;

  if (fabs (apart.x) >= reach || fabs (apart.y) >= reach)
    return 0;

  /* One that is well above the other flies over it. */
  above = MAX (fabs (b->position.z - a->position.z) - 0.8, 0) * 2;
  overlap = sqrt (MAX (reach * reach - above * above, 0)) - alea_vec_length (apart);
  if (overlap <= 0)
    return 0;

  /* The felt holds a die that lies flat, so the other gives way more. */
  share = 0.5 + 0.25 * ((b->phase == ALEA_BODY_FLAT) - (a->phase == ALEA_BODY_FLAT));
  apart = alea_vec_unit (apart);
  overlap = MIN (overlap, MOST_SHOVE);
  a->position = alea_vec_step (a->position, apart, -overlap * share);
  b->position = alea_vec_step (b->position, apart, overlap * (1 - share));

  speed = alea_vec_dot (alea_vec_sub (a->velocity, b->velocity), apart);
  if (speed <= 0)
    return 0;
  knock (a, alea_vec_scale (apart, -1), speed * (1 + DIE_BOUNCE) * share);
  knock (b, apart, speed * (1 + DIE_BOUNCE) * (1 - share));
  return speed;
}

gboolean
alea_body_is_still (const AleaBody *body)
{
  return body->phase == ALEA_BODY_FLAT && alea_vec_length (body->velocity) == 0 &&
         body->spin.z == 0;
}

gboolean
alea_body_is_clear_of (const AleaBody *a, const AleaBody *b)
{
  return hypot (a->position.x - b->position.x, a->position.y - b->position.y) >=
         a->solid->radius + b->solid->radius + GAP / 4;
}
