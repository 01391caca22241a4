/* Those whom a roll is against, as they were when it was made, and what it does to them. */

#pragma once

#include "sheet/guard.h"

#define ALEA_MAX_TARGETS 500

/* It needs no sheet, and never changes once shared. */
typedef struct
{
  /* Among the targets of its plan or record. */
  guint place;
  char *id; /* may be NULL */
  char *name;
  gboolean is_secret;
  gboolean is_veiled;
  AleaGuard *guard;

  /* Only in a plan. Each is NaN if the sheet does not tell; the second has the temporary ones. */
  double defense;
  double hit_points;
} AleaTarget;

/* Without a defense or wards. */
AleaTarget *alea_target_new (guint place, const char *id, const char *name, const AleaGame *game);
AleaTarget *alea_target_ref (AleaTarget *target);
void alea_target_unref (AleaTarget *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaTarget, alea_target_unref)
