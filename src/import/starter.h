/* What a game's starter sheet calls things, so that every imported sheet calls them the same. */

#pragma once

#include "sheet/sheet.h"

typedef struct AleaStarter AleaStarter;

/* Of a bundled game. It is made once, for all threads, and never changes. */
const AleaStarter *alea_starter_get (const char *game);
const AleaSheet *alea_starter_get_sheet (const AleaStarter *starter);

/* Each takes a squashed name, the value's or the button's, and may give NULL. A save is found by
 * its first three letters too. */
const AleaAction *alea_starter_find_check (const AleaStarter *starter, const char *key);
const AleaAction *alea_starter_find_save (const AleaStarter *starter, const char *key);

/* The modifier of an ability, from 0 for Strength to 5 for Charisma. */
const AleaNamedValue *alea_starter_get_ability (const AleaStarter *starter, guint ability);

/* The counter whose maximum is the value @name, or NULL. */
AleaCounter *alea_find_pool (const AleaSheet *sheet, const char *name);
