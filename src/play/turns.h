/* What happens to a sheet as turns pass. */

#pragma once

#include "sheet/sheet.h"

/* The button to roll for initiative, which may be on no sheet; NULL if there is nothing to roll. */
AleaAction *alea_sheet_dup_initiative (const AleaSheet *sheet);

typedef struct
{
  char *counter;
  /* The dice, such as "[5]". */
  char *working;
  gboolean is_refilled;
} AleaRecharge;

/* Rolls the `recharge` of each counter that is spent, and gives an AleaRecharge for each. One
 * whose formula is broken has the reason as its working. */
GPtrArray *alea_sheet_start_turn (AleaSheet *sheet, AleaSource *source);

/* Whether the end of a turn would count any effect down. */
gboolean alea_sheet_has_timed_effects (const AleaSheet *sheet);

/* Counts rounds and fading amounts down, and gives the names of the toggles that ended. */
GStrv alea_sheet_end_turn (AleaSheet *sheet);
