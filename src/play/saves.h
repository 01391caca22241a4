/* Finding the button that a target rolls to save. */

#pragma once

#include "sheet/sheet.h"

/* By its name; or else a saving throw by its ability, which may be cut to three letters and be in
 * any language of the sheet's game, as "dex" and "Destreza" find "Dexterity save". May be NULL. */
const AleaAction *alea_sheet_find_save (const AleaSheet *sheet, const char *name);

/* Whether it stands for a player who rolls at the table: it is no creature, and has no saves. */
gboolean alea_sheet_saves_by_hand (const AleaSheet *sheet);
