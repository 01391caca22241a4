/* Sheets to start from, which the games' files hold. Value names are never translated; what people
 * read is. */

#pragma once

#include "sheet/sheet.h"

/* The game's abilities, saves, skills and counters, wired to values. Blank for "none". */
AleaSheet *alea_template_new_sheet (const AleaGame *game, const char *name);

/* A short sheet for a game master's creature: defence, hit points, saves and an attack. */
AleaSheet *alea_template_new_creature (const AleaGame *game, const char *name);

/* A typical attack over the template's values, to be adapted. */
AleaAction *alea_template_new_attack (const AleaGame *game);

/* The same, in the group of the sheet's attacks, and plain if the sheet lacks those values. */
AleaAction *alea_template_suggest_attack (const AleaSheet *sheet);

/* Whether the game's `sheet` and `attack` can be read and rolled. An error names the field. */
gboolean alea_template_check (const AleaGame *game, GError **error);

/* A level 5 paladin. */
AleaSheet *alea_template_new_example (void);
