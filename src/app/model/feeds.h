/* What the window's Target and Advantage mean for a sheet. */

#pragma once

#include "sheet/sheet.h"

typedef struct
{
  int min;
  int max;
  /* The input whose names its steps have, or NULL. */
  const AleaInput *named;
} AleaAdvantageRange;

/* Each range holds 0, and reaches no further than 2 either way. */
AleaAdvantageRange alea_action_get_advantage_range (const AleaAction *action,
                                                    const AleaSheet *sheet);
AleaAdvantageRange alea_sheet_get_advantage_range (const AleaSheet *sheet);

/* FALSE if its game throws its own dice and none of its buttons would heed a target. */
gboolean alea_sheet_takes_target (const AleaSheet *sheet);

/* Whether any of its buttons rolls a formula, which a one-off bonus can be added to. */
gboolean alea_sheet_takes_bonus (const AleaSheet *sheet);

/* The input that the target feeds, if all buttons that heed it agree on its label and default.
 * Otherwise NULL. */
const AleaInput *alea_sheet_find_target_input (const AleaSheet *sheet);
