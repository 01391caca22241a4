/* Losing and regaining hit points. */

#pragma once

#include "sheet/counters.h"

typedef struct
{
  AleaGauge gauge;
  int temporary;
} AleaHealth;

/* FALSE if the sheet has no hit points, or their maximum is no number. */
gboolean alea_sheet_read_health (const AleaSheet *sheet, AleaHealth *health);

static inline gboolean
alea_health_is_down (const AleaHealth *health)
{
  return health->gauge.left <= 0 && health->gauge.max > 0;
}

/* At half or less. */
static inline gboolean
alea_health_is_wounded (const AleaHealth *health)
{
  return health->gauge.left <= health->gauge.max / 2 && health->gauge.max > 0;
}

typedef enum
{
  ALEA_HEALTH_DAMAGE,
  ALEA_HEALTH_HEALING,
  ALEA_HEALTH_TEMPORARY,
  /* That many are left. */
  ALEA_HEALTH_SET,
} AleaHealthChangeKind;

typedef struct
{
  AleaHealthChangeKind kind;
  /* 0 or more, but for ALEA_HEALTH_SET. Damage has been through resistances already. */
  int amount;
} AleaHealthChange;

typedef struct
{
  AleaHealth before;
  AleaHealth after;
  /* If not 0, the damage calls for alea_sheet_find_concentration_save() against this. */
  int concentration_dc;
} AleaHealthReport;

/* Damage takes temporary hit points first, and going down ends concentration. Temporary hit points
 * do not add up: the greater number stays. FALSE as for reading. @report may be NULL. */
gboolean alea_sheet_change_health (AleaSheet *sheet, AleaHealthChange change,
                                   AleaHealthReport *report);

/* Reads what was typed into the field: "12", "-15", "-15/2", "+2d4+2", "-12 fire" or "+5 temp".
 * Damage goes through resistances only if it names a type. @working, which may be NULL, gets how
 * the amount came about, as in "[3, 1] + 2", or NULL for a plain number. */
gboolean alea_sheet_parse_health_change (const AleaSheet *sheet, const char *text,
                                         AleaSource *source, AleaHealthChange *change,
                                         char **working, GError **error);

/* Rolls the `dice` of the hit points, if they have any, and makes that their maximum. */
gboolean alea_sheet_roll_hit_points (AleaSheet *sheet, AleaSource *source, GError **error);

/* The button that one who is down rolls each turn, such as a death save: the first whose check
 * counts on a tally. NULL if the sheet is not down, has none, or a full tally has settled it. */
const AleaAction *alea_sheet_find_dying_roll (const AleaSheet *sheet);
