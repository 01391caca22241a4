#pragma once

#include <glib.h>

typedef enum
{
  ALEA_DIE_NUMBER,
  ALEA_DIE_FUDGE,
  ALEA_DIE_PERCENTILE,
  /* An item of a list: it has a value, but no faces to roll again. */
  ALEA_DIE_LIST,
} AleaDieKind;

/* The faces of a die: every whole number from min to max. */
typedef struct
{
  AleaDieKind kind;
  /* dF.1, which has four blank faces where dF has two. */
  gboolean mostly_blank;
  gint64 min;
  gint64 max;
} AleaShape;

static inline guint64
alea_shape_count_values (const AleaShape *shape)
{
  return shape->kind == ALEA_DIE_LIST ? 0 : (guint64)(shape->max - shape->min) + 1;
}

static inline guint64
alea_shape_count_sides (const AleaShape *shape)
{
  return shape->kind == ALEA_DIE_FUDGE ? 6 : alea_shape_count_values (shape);
}

static inline gboolean
alea_shape_equal (const AleaShape *a, const AleaShape *b)
{
  return a->kind == b->kind && a->mostly_blank == b->mostly_blank && a->min == b->min &&
         a->max == b->max;
}

/* The tens die of a percentile pair. It shows 0 to 9 here, and ten times that on the table. */
static inline gboolean
alea_shape_is_tens (const AleaShape *shape)
{
  return shape->kind == ALEA_DIE_PERCENTILE && shape->min == 0;
}

static inline gboolean
alea_shape_is_d20 (const AleaShape *shape)
{
  return shape->kind == ALEA_DIE_NUMBER && shape->min == 1 && shape->max == 20;
}
