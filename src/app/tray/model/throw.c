#include "app/tray/model/throw.h"

#include "app/tray/model/body.h"

#define STEPS_PER_FRAME 2
#define FRAME_TIME (STEPS_PER_FRAME * ALEA_BODY_STEP)
#define WAVE_PAUSE 0.16

/* Now and then a crowd of dice jams between the walls. A throw with a wave as long as this is tried
 * again, with smaller dice each time. */
#define LONGEST_WAVE 1.6
#define SHRINKAGE 0.94
#define MOST_ATTEMPTS 24

/* In pixels. */
#define LEAST_SCALE 11.0
#define USUAL_SCALE 46.0

/* The floor that a die of radius 1 needs, and some to spare so that a few can be seen rolling. */
#define CROWDED_AREA 6.6
#define SPARE_AREA 9.0

#define QUIETEST_BLOW 1.5
#define LOUDEST_BLOW 24.0

/* A numeral ends at most this far from upright. */
#define MOST_SLANT 0.35
#define STEERING_TIME 0.6

typedef struct
{
  double start;
  /* When it came to lie flat. */
  double landing;
  AleaTurn symmetry;
  /* The extra spin about the vertical, as it slows, that leaves its numeral easy to read. */
  double steering;
} Track;

struct AleaThrow
{
  guint n_dice;
  double scale;
  Track tracks[ALEA_MAX_THROWN_DICE];
  /* The track that each die follows. */
  guint dealt[ALEA_MAX_THROWN_DICE];
  double wave_ends[ALEA_MAX_WAVES];
  /* An AleaPose for each track, for each frame. */
  GArray *poses;
  guint n_frames;
  GArray *impacts;
};

typedef struct
{
  AleaThrow *throw;
  GRand *rand;
  double width;
  double height;
  double time;
  AleaBody bodies[ALEA_MAX_THROWN_DICE];
} Simulation;

guint
alea_throw_find_capacity (double width, double height)
{
  double area = width * height / (LEAST_SCALE * LEAST_SCALE);

  return (guint)CLAMP ((area - SPARE_AREA) / CROWDED_AREA, 2, ALEA_MAX_THROWN_DICE);
}

double
alea_throw_find_scale (double width, double height, const AleaToss *tosses, guint n_tosses)
{
  double least = MIN (width, height);
  double area = SPARE_AREA;

  for (guint i = 0; i < n_tosses; i++)
    area += CROWDED_AREA * tosses[i].solid->radius * tosses[i].solid->radius;
  return MIN (MIN (least / 2.8, MAX (USUAL_SCALE, least / 4.6)), sqrt (width * height / area));
}

static double
pick (Simulation *simulation, double low, double high)
{
  return g_rand_double_range (simulation->rand, low, high);
}

static AleaVec
pick_direction (Simulation *simulation)
{
  double z = pick (simulation, -1, 1);
  double angle = pick (simulation, 0, 2 * G_PI);

  return (AleaVec){ sqrt (1 - z * z) * cos (angle), sqrt (1 - z * z) * sin (angle), z };
}

/* Sets a die up beyond one end of the tray. @order goes from 0 for the first of a handful, which
 * flies furthest, toward 1; @lane is across the tray. */
static void
aim (Simulation *simulation, AleaBody *body, double heading, double order, double lane)
{
  double radius = body->solid->radius;
  double room = simulation->height - 2 * radius;
  /* A few dice are flung at the far wall; a crowd is strewn, or it would pile up there. */
  double crowding = (double)simulation->throw->n_dice / ALEA_MAX_THROWN_DICE;
  double range = simulation->width * (1 - (0.65 + 0.35 * sqrt (crowding)) * order) + 4;
  double speed = range * (2.15 - 0.45 * crowding) * pick (simulation, 0.85, 1.15);
  AleaVec axis = pick_direction (simulation);

  body->position.x = heading > 0 ? -2 : simulation->width + 2;
  body->position.y = radius + room * lane;
  body->position.z = pick (simulation, 2, 3);
  body->left = MIN (body->position.x - radius, 0);
  body->right = MAX (body->position.x + radius, simulation->width);
  body->turn = alea_turn_about (axis, pick (simulation, 0, 2 * G_PI));

  body->velocity.x = heading * speed;
  body->velocity.y = pick (simulation, -1, 1) * (3 + room * 1.4);
  body->velocity.z = pick (simulation, -3, 3);
  body->spin = alea_vec_scale (pick_direction (simulation), 10);
  body->spin.y += heading * pick (simulation, 16, 24);
}

static void
note_blow (Simulation *simulation, const AleaBody *body, AleaImpactKind kind, double speed)
{
  if (speed > QUIETEST_BLOW)
    g_array_append_vals (simulation->throw->impacts,
                         &(AleaImpact){ simulation->time, kind, body->solid->kind,
                                        MIN (speed / LOUDEST_BLOW, 1),
                                        CLAMP (body->position.x / simulation->width, 0, 1) },
                         1);
}

static void
step (Simulation *simulation)
{
  AleaThrow *throw = simulation->throw;
  AleaBody *moving[ALEA_MAX_THROWN_DICE];
  guint n_moving = 0;

  simulation->time += ALEA_BODY_STEP;
  for (guint i = 0; i < throw->n_dice; i++)
    {
      AleaBody *body = &simulation->bodies[i];

      if (simulation->time < throw->tracks[i].start)
        continue;

      if (body->phase == ALEA_BODY_WAITING)
        body->phase = ALEA_BODY_TUMBLING;
      if (body->phase != ALEA_BODY_FLAT)
        throw->tracks[i].landing = simulation->time;
      note_blow (simulation, body, ALEA_IMPACT_FLOOR, alea_body_advance (body));
      moving[n_moving++] = body;
    }

  for (guint i = 0; i < n_moving; i++)
    for (guint j = 0; j < i; j++)
      note_blow (simulation, moving[i], ALEA_IMPACT_DIE, alea_body_meet (moving[i], moving[j]));
  for (guint i = 0; i < n_moving; i++)
    note_blow (simulation, moving[i], ALEA_IMPACT_WALL,
               alea_body_meet_walls (moving[i], simulation->width, simulation->height));
}

static void
record_frame (Simulation *simulation)
{
  AleaThrow *throw = simulation->throw;

  for (guint i = 0; i < throw->n_dice; i++)
    g_array_append_vals (
        throw->poses, &(AleaPose){ simulation->bodies[i].position, simulation->bodies[i].turn }, 1);
  throw->n_frames++;
}

static gboolean
has_settled (const Simulation *simulation)
{
  const AleaThrow *throw = simulation->throw;

  for (guint i = 0; i < throw->n_dice; i++)
    if (isfinite (throw->tracks[i].start) && !alea_body_is_still (&simulation->bodies[i]))
      return FALSE;

  for (guint i = 0; i < throw->n_dice; i++)
    for (guint j = 0; j < i; j++)
      if (isfinite (throw->tracks[i].start + throw->tracks[j].start) &&
          !alea_body_is_clear_of (&simulation->bodies[i], &simulation->bodies[j]))
        return FALSE;
  return TRUE;
}

static gboolean
throw_wave (Simulation *simulation, const AleaToss *tosses, guint wave, double heading)
{
  double start = simulation->time + (simulation->time > 0 ? WAVE_PAUSE : 0);
  double lane = pick (simulation, 0, 1);
  guint n_dice = 0;
  guint n_aimed = 0;

  for (guint i = 0; i < simulation->throw->n_dice; i++)
    n_dice += tosses[i].wave == wave;

  for (guint i = 0; i < simulation->throw->n_dice; i++)
    if (tosses[i].wave == wave)
      {
        double order = (double)n_aimed++ / n_dice;

        /* Steps of the golden ratio keep each die away from the last few. */
        lane = fmod (lane + 0.618, 1);
        aim (simulation, &simulation->bodies[i], heading, order, lane);
        simulation->throw->tracks[i].start = start + order * MIN (0.03 * n_dice, 0.2);
      }

  while (!has_settled (simulation) && simulation->time < start + LONGEST_WAVE)
    {
      for (guint i = 0; i < STEPS_PER_FRAME; i++)
        step (simulation);
      record_frame (simulation);
    }
  simulation->throw->wave_ends[wave] = simulation->time;
  return has_settled (simulation);
}

/* Starts afresh, and tells whether every wave came to rest in time. */
static gboolean
throw_all (Simulation *simulation, const AleaToss *tosses, gboolean can_give_up)
{
  AleaThrow *throw = simulation->throw;
  double heading = g_rand_boolean (simulation->rand) ? 1 : -1;

  simulation->time = 0;
  throw->n_frames = 0;
  g_array_set_size (throw->poses, 0);
  g_array_set_size (throw->impacts, 0);
  for (guint i = 0; i < throw->n_dice; i++)
    {
      simulation->bodies[i] = (AleaBody){ .solid = tosses[i].solid, .turn.w = 1 };
      throw->tracks[i].start = HUGE_VAL;
    }

  record_frame (simulation);
  for (guint wave = 0; wave < ALEA_MAX_WAVES; wave++)
    if (!throw_wave (simulation, tosses, wave, wave % 2 == 0 ? heading : -heading) && can_give_up)
      return FALSE;
  return TRUE;
}

/* Of the symmetries that bring @side to the top, takes the one that leaves it most upright. */
static void
show_side (Track *track, const AleaBody *body, guint side, double most_slant)
{
  const AleaSolid *solid = body->solid;
  double least = HUGE_VAL;

  for (guint variant = 0; variant < solid->n_turns; variant++)
    {
      AleaTurn symmetry = alea_solid_find_symmetry (solid, side, body->side, variant);
      AleaVec up = alea_turn_apply (alea_turn_then (symmetry, body->turn), solid->faces[side].up);
      double slant = atan2 (up.x, up.y);

      if (fabs (slant) < fabs (least))
        {
          least = slant;
          track->symmetry = symmetry;
        }
    }
  track->steering = least - CLAMP (least, -most_slant, most_slant);
}

/* Dice of one shape and wave can trade places, so they are made to end in order from left to right.
 * That puts a tens die before its units. */
static void
deal_tracks (Simulation *simulation, const AleaToss *tosses)
{
  guint *dealt = simulation->throw->dealt;

  for (guint i = 0; i < simulation->throw->n_dice; i++)
    {
      dealt[i] = i;
      for (guint j = 0; j < i; j++)
        if (tosses[i].solid == tosses[j].solid && tosses[i].wave == tosses[j].wave &&
            simulation->bodies[dealt[i]].position.x < simulation->bodies[dealt[j]].position.x)
          {
            guint track = dealt[i];

            dealt[i] = dealt[j];
            dealt[j] = track;
          }
    }
}

AleaThrow *
alea_throw_new (const AleaToss *tosses, guint n_tosses, double width, double height, guint32 seed)
{
  AleaThrow *self = g_new0 (AleaThrow, 1);
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  Simulation simulation = { self, rand };

  g_assert (n_tosses > 0 && n_tosses <= ALEA_MAX_THROWN_DICE);
  self->n_dice = n_tosses;
  self->poses = g_array_new (FALSE, FALSE, sizeof (AleaPose));
  self->impacts = g_array_new (FALSE, FALSE, sizeof (AleaImpact));

  self->scale = alea_throw_find_scale (width, height, tosses, n_tosses);
  for (guint attempt = 1;; attempt++)
    {
      simulation.width = width / self->scale;
      simulation.height = height / self->scale;
      if (throw_all (&simulation, tosses, attempt < MOST_ATTEMPTS))
        break;
      self->scale *= SHRINKAGE;
    }

  deal_tracks (&simulation, tosses);
  for (guint i = 0; i < n_tosses; i++)
    show_side (&self->tracks[self->dealt[i]], &simulation.bodies[self->dealt[i]], tosses[i].side,
               pick (&simulation, 0.05, MOST_SLANT));
  return self;
}

void
alea_throw_free (AleaThrow *self)
{
  g_array_unref (self->poses);
  g_array_unref (self->impacts);
  g_free (self);
}

double
alea_throw_get_scale (const AleaThrow *self)
{
  return self->scale;
}

double
alea_throw_get_duration (const AleaThrow *self)
{
  return self->wave_ends[ALEA_MAX_WAVES - 1];
}

double
alea_throw_get_wave_end (const AleaThrow *self, guint wave)
{
  return self->wave_ends[wave];
}

gboolean
alea_throw_get_pose (const AleaThrow *self, guint die, double time, AleaPose *pose)
{
  const Track *track = &self->tracks[self->dealt[die]];
  double frames = CLAMP (time / FRAME_TIME, 0, self->n_frames - 1);
  guint frame = MIN ((guint)frames, self->n_frames - 2);
  const AleaPose *before =
      &g_array_index (self->poses, AleaPose, frame * self->n_dice + self->dealt[die]);
  const AleaPose *after = before + self->n_dice;
  double steered = alea_ease (track->landing - STEERING_TIME, track->landing, time);

  /* A frame from before its start does not have it in place yet. */
  if (time < track->start + FRAME_TIME)
    return FALSE;

  pose->position = alea_vec_step (before->position,
                                  alea_vec_sub (after->position, before->position), frames - frame);
  pose->turn =
      alea_turn_then (track->symmetry, alea_turn_blend (before->turn, after->turn, frames - frame));
  pose->turn = alea_turn_then (pose->turn, alea_turn_about (ALEA_UP, track->steering * steered));
  return TRUE;
}

const GArray *
alea_throw_get_impacts (const AleaThrow *self)
{
  return self->impacts;
}
