/* What the log says of a change to a sheet in play. */

#pragma once

#include "play/event.h"
#include "sheet/sheet.h"

/* Adds an AleaEvent to @events for the hit points, for each other counter and for each effect that
 * differ. They are secret or veiled as the sheet is. @overkill is damage that found no hit points
 * to take. */
void alea_sheet_add_events (const AleaSheet *before, const AleaSheet *after, const char *sheet_id,
                            int overkill, GPtrArray *events);

/* One with no numbers, such as a rest. */
AleaEvent *alea_sheet_new_event (const AleaSheet *sheet, const char *sheet_id, AleaEventKind kind,
                                 const char *what, int amount);

/* Whether it is something that befalls a character or lasts, and not only a way to roll. */
gboolean alea_toggle_is_effect (const AleaOption *toggle);
