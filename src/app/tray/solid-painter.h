/* Draws one die in three dimensions. Each function draws around the origin, in the solid's units.
 */

#pragma once

#include "app/tray/model/numbering.h"
#include "app/tray/numerals.h"

/* Red, green and blue from 0 to 1, as a vector so that colours can be mixed like points. */
typedef AleaVec AleaRgb;

typedef struct
{
  const AleaNumbering *numbering;
  AleaTurn turn;
  /* Where it lies, from -1 at the left to 1 at the right: it is seen from the tray's middle. */
  double place;
  AleaRgb color;
  /* From 0 to 1: how far the other numerals have given way to the result, and how far the whole die
   * has faded. */
  double emphasis;
  double dimming;
  /* Leaves out the gradients and the softest shadows, which are most of the cost. */
  gboolean is_plain;
} AleaSolidLook;

AleaRgb alea_rgb_mix (AleaRgb a, AleaRgb b, double share);

/* Stays within the solid's radius. */
void alea_paint_solid (cairo_t *cr, const AleaSolidLook *look, const AleaNumerals *numerals);

/* For a die that is @lift above where it would rest. Stays within alea_shadow_reach() of it. */
void alea_paint_shadow (cairo_t *cr, const AleaSolidLook *look, double lift);
double alea_shadow_reach (const AleaSolid *solid, double lift);

/* The edges of a d20 as a path, for an empty tray. */
void alea_trace_emblem (cairo_t *cr);
