/* The shapes of dice, and where their numerals lie. Lengths are in the radius of a d20. */

#pragma once

#include "app/tray/model/vector.h"

#define ALEA_MAX_SIDES 30
#define ALEA_MAX_FACES 34
#define ALEA_MAX_CORNERS 32
#define ALEA_MAX_VERTICES 64

typedef enum
{
  ALEA_SOLID_COIN,
  ALEA_SOLID_D4,
  ALEA_SOLID_D6,
  ALEA_SOLID_D8,
  ALEA_SOLID_D10,
  ALEA_SOLID_D12,
  ALEA_SOLID_D20,
  ALEA_SOLID_D30,
  ALEA_N_SOLIDS,
} AleaSolidKind;

typedef struct
{
  AleaVec normal;
  double distance;
  /* Along the face, toward the top of its numeral. */
  AleaVec up;
  /* Indices of vertices, anticlockwise as seen from outside. */
  guint8 corners[ALEA_MAX_CORNERS];
  guint n_corners;
} AleaFace;

/* Where the numeral of a side is written. A d4 has three for each side. */
typedef struct
{
  guint side;
  guint face;
  AleaVec centre;
  AleaVec up;
} AleaInscription;

/* A side is one of the ways in which a solid can lie. Side i has face i on top, or on the floor for
 * a d4. It is opposite side n_sides - 1 - i, so that opposite numerals have a constant sum. */
typedef struct
{
  AleaSolidKind kind;
  guint n_sides;
  /* In how many ways a side can be turned onto itself. */
  guint n_turns;
  /* From the centre to the furthest vertex, and to the floor at rest. */
  double radius;
  double rest_height;
  /* The box that a numeral must fit. */
  double numeral_width;
  double numeral_height;

  AleaVec vertices[ALEA_MAX_VERTICES];
  guint n_vertices;
  /* The sides' faces come first; only a coin has more. */
  AleaFace faces[ALEA_MAX_FACES];
  guint n_faces;
  AleaInscription inscriptions[ALEA_MAX_SIDES];
  guint n_inscriptions;
} AleaSolid;

/* Built on first use. */
const AleaSolid *alea_solid_get (AleaSolidKind kind);

/* The direction that points up while @side shows. */
AleaVec alea_solid_get_zenith (const AleaSolid *solid, guint side);

/* The side that is nearest to showing. */
guint alea_solid_find_top (const AleaSolid *solid, AleaTurn turn);

/* How far the lowest vertex is below the centre. */
double alea_solid_find_depth (const AleaSolid *solid, AleaTurn turn);

/* A rotation that leaves the shape as it is and puts side @from where @to was. There are n_turns
 * of them, and @variant picks one. */
AleaTurn alea_solid_find_symmetry (const AleaSolid *solid, guint from, guint to, guint variant);
