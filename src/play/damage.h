/* The rules of damage, which rolling and odds share. */

#pragma once

#include "play/step.h"

gboolean alea_step_deals (const AleaStep *step, guint index, gboolean is_critical);

/* After a hit, a save is only about the button's own extra damage. */
gboolean alea_step_deals_beyond_save (const AleaStep *step, guint index);

/* What a part that is dealt rolls, and what the total of that is multiplied by. */
AleaFormula *alea_step_make_damage (const AleaStep *step, guint index, gboolean is_critical,
                                    guint *times, GError **error);

/* Parts that are added up together, and come to no less than 0. */
typedef struct
{
  /* The place, among the parts that are dealt, of the first in the group. */
  guint first;
  /* It comes on top of the least that a hit deals, and does not count toward it. */
  gboolean is_on_top;
} AleaDamageGroup;

/* The AleaDamageGroup of each part that is dealt, in order. Parts are grouped by type, and one
 * without a type, such as a plain penalty, goes with the very first. */
GArray *alea_step_group_damage (const AleaStep *step, gboolean is_critical);

/* The least that the groups that are not on top come to together; 0 if there are none. */
double alea_step_get_least_damage (const AleaStep *step, gboolean is_critical);
