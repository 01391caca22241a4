#include "app/tray/model/solid.h"

#define PHI 1.618033988749895
#define TOLERANCE 1e-6
#define COIN_THICKNESS 0.2

typedef struct
{
  guint n_sides;
  guint n_turns;
  double radius;
  double numeral_width;
  double numeral_height;
  /* Each change of sign and each cyclic shift of these is the normal of a face. */
  AleaVec seeds[2];
  /* The number on one face of each opposite pair, as they are made. High and low are mixed. */
  guint8 numbers[ALEA_MAX_SIDES / 2];
} Recipe;

static const Recipe recipes[ALEA_N_SOLIDS] = {
  [ALEA_SOLID_COIN] = { 2, ALEA_MAX_CORNERS, 0.88, 0.95, 0.72, .numbers = { 1 } },
  [ALEA_SOLID_D4] = { 4, 3, 1.12, 0.46, 0.46 },
  [ALEA_SOLID_D6] = { 6, 4, 1.08, 0.88, 0.68, { { 1, 0, 0 } }, { 1, 2, 3 } },
  [ALEA_SOLID_D8] = { 8, 3, 1.04, 0.6, 0.52, { { 1, 1, 1 } }, { 1, 4, 6, 2 } },
  [ALEA_SOLID_D10] = { 10, 1, 1.07, 0.55, 0.48, .numbers = { 1, 9, 3, 7, 5 } },
  [ALEA_SOLID_D12] = { 12, 5, 0.96, 0.68, 0.48, { { 0, 1, PHI } }, { 1, 3, 5, 7, 9, 11 } },
  [ALEA_SOLID_D20] = { 20,
                       3,
                       1,
                       0.52,
                       0.37,
                       { { 1, 1, 1 }, { 0, 1 / PHI, PHI } },
                       { 1, 3, 11, 6, 19, 9, 13, 16, 7, 17 } },
  [ALEA_SOLID_D30] = { 30,
                       2,
                       1.04,
                       0.5,
                       0.33,
                       { { 1, 0, 0 }, { 1, PHI, 1 / PHI } },
                       { 1, 19, 7, 26, 13, 29, 4, 22, 10, 16, 3, 25, 14, 8, 20 } },
};

static gboolean
is_near (AleaVec a, AleaVec b)
{
  return alea_vec_length (alea_vec_sub (a, b)) < TOLERANCE;
}

/* Adds a face and its opposite, unless they are there. */
static void
add_pair (AleaSolid *solid, AleaVec direction)
{
  AleaVec normal = alea_vec_unit (direction);
  guint side;

  for (guint i = 0; i < solid->n_sides; i++)
    if (is_near (solid->faces[i].normal, normal))
      return;

  side = recipes[solid->kind].numbers[solid->n_faces / 2] - 1U;
  solid->faces[side] = (AleaFace){ normal, 1 };
  solid->faces[solid->n_sides - 1 - side] = (AleaFace){ alea_vec_scale (normal, -1), 1 };
  solid->n_faces += 2;
}

static void
add_seed (AleaSolid *solid, AleaVec seed)
{
  for (guint shift = 0; shift < 3; shift++)
    {
      for (guint signs = 0; signs < 4; signs++)
        add_pair (solid,
                  (AleaVec){ signs & 1 ? -seed.x : seed.x, signs & 2 ? -seed.y : seed.y, seed.z });
      seed = (AleaVec){ seed.z, seed.x, seed.y };
    }
}

static AleaVec
point_around (double share, double z)
{
  return alea_vec_unit ((AleaVec){ cos (2 * G_PI * share), sin (2 * G_PI * share), z });
}

static void
add_planes (AleaSolid *solid, const Recipe *recipe)
{
  if (solid->kind == ALEA_SOLID_COIN)
    {
      add_pair (solid, ALEA_UP);
      for (guint i = 0; i < ALEA_MAX_CORNERS; i++)
        solid->faces[solid->n_faces++] =
            (AleaFace){ point_around ((double)i / ALEA_MAX_CORNERS, 0), 2 / COIN_THICKNESS };
    }
  else if (solid->kind == ALEA_SOLID_D4)
    {
      solid->faces[solid->n_faces++] = (AleaFace){ { 0, 0, -1 }, 1 };
      for (guint i = 0; i < 3; i++)
        solid->faces[solid->n_faces++] = (AleaFace){ point_around (i / 3.0, 1 / sqrt (8)), 1 };
    }
  else if (solid->kind == ALEA_SOLID_D10)
    {
      /* This slope makes it about as long as it is wide. The odd numbers meet at one tip. */
      for (guint i = 0; i < 5; i++)
        add_pair (solid, point_around (i * 0.4, 0.86));
    }

  for (guint i = 0; i < G_N_ELEMENTS (recipe->seeds); i++)
    if (alea_vec_length (recipe->seeds[i]) > 0)
      add_seed (solid, recipe->seeds[i]);
}

/* Adds the point where three faces' planes meet, if it is a new corner of the solid. */
static void
add_vertex (AleaSolid *solid, const AleaFace *a, const AleaFace *b, const AleaFace *c)
{
  AleaVec across = alea_vec_cross (b->normal, c->normal);
  double volume = alea_vec_dot (a->normal, across);
  AleaVec point;

  if (fabs (volume) < TOLERANCE)
    return;

  point = alea_vec_scale (across, a->distance / volume);
  point = alea_vec_step (point, alea_vec_cross (c->normal, a->normal), b->distance / volume);
  point = alea_vec_step (point, alea_vec_cross (a->normal, b->normal), c->distance / volume);
  for (guint i = 0; i < solid->n_faces; i++)
    if (alea_vec_dot (point, solid->faces[i].normal) > solid->faces[i].distance + TOLERANCE)
      return;
  for (guint i = 0; i < solid->n_vertices; i++)
    if (is_near (solid->vertices[i], point))
      return;

  g_assert (solid->n_vertices < ALEA_MAX_VERTICES);
  solid->vertices[solid->n_vertices++] = point;
}

static AleaVec
find_centre (const AleaFace *face)
{
  return alea_vec_scale (face->normal, face->distance);
}

static void
find_corners (const AleaSolid *solid, AleaFace *face)
{
  AleaVec first = { 0 };
  double angles[ALEA_MAX_CORNERS];

  for (guint i = 0; i < solid->n_vertices; i++)
    {
      AleaVec spoke = alea_vec_sub (solid->vertices[i], find_centre (face));
      guint place = face->n_corners;
      double angle;

      if (fabs (alea_vec_dot (spoke, face->normal)) > TOLERANCE)
        continue;

      first = place == 0 ? spoke : first;
      angle = atan2 (alea_vec_dot (alea_vec_cross (first, spoke), face->normal),
                     alea_vec_dot (first, spoke));
      for (; place > 0 && angles[place - 1] > angle; place--)
        {
          angles[place] = angles[place - 1];
          face->corners[place] = face->corners[place - 1];
        }
      angles[place] = angle;
      face->corners[place] = (guint8)i;
      face->n_corners++;
    }
}

/* A numeral points at a corner: the sharp one of a kite, a blunt one of a rhombus. On a square it
 * points at an edge. */
static AleaVec
find_up (const AleaSolid *solid, const AleaFace *face)
{
  AleaVec target = solid->vertices[face->corners[0]];

  if (solid->kind == ALEA_SOLID_D6)
    target = alea_vec_scale (alea_vec_step (target, solid->vertices[face->corners[1]], 1), 0.5);

  for (guint i = 1; i < face->n_corners; i++)
    {
      AleaVec corner = solid->vertices[face->corners[i]];

      if ((solid->kind == ALEA_SOLID_D10 && fabs (corner.z) > fabs (target.z)) ||
          (solid->kind == ALEA_SOLID_D30 && alea_vec_length (corner) < alea_vec_length (target)))
        target = corner;
    }
  return alea_vec_unit (alea_vec_sub (target, find_centre (face)));
}

static void
inscribe (AleaSolid *solid, guint face)
{
  AleaVec centre = find_centre (&solid->faces[face]);
  AleaVec up = solid->faces[face].up;

  if (solid->kind != ALEA_SOLID_D4)
    {
      double shift = solid->kind == ALEA_SOLID_D10 ? -0.09 : 0;

      solid->inscriptions[solid->n_inscriptions++] =
          (AleaInscription){ face, face, alea_vec_step (centre, up, shift), up };
      return;
    }

  for (guint side = 0; side < solid->n_sides; side++)
    if (side != face)
      {
        AleaVec tip = alea_vec_scale (alea_solid_get_zenith (solid, side), solid->radius);

        up = alea_vec_unit (alea_vec_sub (tip, centre));
        solid->inscriptions[solid->n_inscriptions++] =
            (AleaInscription){ side, face, alea_vec_step (centre, up, 0.4), up };
      }
}

static AleaSolid *
build_solid (AleaSolidKind kind)
{
  const Recipe *recipe = &recipes[kind];
  AleaSolid *solid = g_new0 (AleaSolid, 1);
  double reach = 0;

  solid->kind = kind;
  solid->n_sides = recipe->n_sides;
  solid->n_turns = recipe->n_turns;
  solid->radius = recipe->radius;
  solid->numeral_width = recipe->numeral_width;
  solid->numeral_height = recipe->numeral_height;

  add_planes (solid, recipe);
  for (guint a = 0; a < solid->n_faces; a++)
    for (guint b = 0; b < a; b++)
      for (guint c = 0; c < b; c++)
        add_vertex (solid, &solid->faces[a], &solid->faces[b], &solid->faces[c]);

  for (guint i = 0; i < solid->n_vertices; i++)
    reach = MAX (reach, alea_vec_length (solid->vertices[i]));
  solid->rest_height = solid->radius / reach;
  for (guint i = 0; i < solid->n_vertices; i++)
    solid->vertices[i] = alea_vec_scale (solid->vertices[i], solid->rest_height);

  for (guint i = 0; i < solid->n_faces; i++)
    {
      solid->faces[i].distance *= solid->rest_height;
      find_corners (solid, &solid->faces[i]);
      solid->faces[i].up = find_up (solid, &solid->faces[i]);
    }
  for (guint i = 0; i < solid->n_sides; i++)
    inscribe (solid, i);
  return solid;
}

const AleaSolid *
alea_solid_get (AleaSolidKind kind)
{
  static AleaSolid *solids[ALEA_N_SOLIDS];

  if (g_once_init_enter (&solids[kind]))
    g_once_init_leave (&solids[kind], build_solid (kind));
  return solids[kind];
}

AleaVec
alea_solid_get_zenith (const AleaSolid *solid, guint side)
{
  return alea_vec_scale (solid->faces[side].normal, solid->kind == ALEA_SOLID_D4 ? -1 : 1);
}

guint
alea_solid_find_top (const AleaSolid *solid, AleaTurn turn)
{
  AleaVec up = alea_turn_apply (alea_turn_invert (turn), ALEA_UP);
  guint top = 0;

  for (guint i = 1; i < solid->n_sides; i++)
    if (alea_vec_dot (alea_solid_get_zenith (solid, i), up) >
        alea_vec_dot (alea_solid_get_zenith (solid, top), up))
      top = i;
  return top;
}

double
alea_solid_find_depth (const AleaSolid *solid, AleaTurn turn)
{
  AleaVec up = alea_turn_apply (alea_turn_invert (turn), ALEA_UP);
  double depth = 0;

  for (guint i = 0; i < solid->n_vertices; i++)
    depth = MAX (depth, -alea_vec_dot (solid->vertices[i], up));
  return depth;
}

AleaTurn
alea_solid_find_symmetry (const AleaSolid *solid, guint from, guint to, guint variant)
{
  const AleaFace *start = &solid->faces[from];
  const AleaFace *end = &solid->faces[to];
  AleaVec axis = alea_vec_cross (start->normal, end->normal);
  double sine = alea_vec_length (axis);
  AleaTurn swing = alea_turn_about (sine > TOLERANCE ? alea_vec_unit (axis) : start->up,
                                    atan2 (sine, alea_vec_dot (start->normal, end->normal)));
  AleaVec up = alea_turn_apply (swing, start->up);
  double twist =
      atan2 (alea_vec_dot (alea_vec_cross (up, end->up), end->normal), alea_vec_dot (up, end->up));

  return alea_turn_then (
      swing, alea_turn_about (end->normal, twist + 2 * G_PI * variant / solid->n_turns));
}
