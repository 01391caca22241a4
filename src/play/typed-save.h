/* Damage and a save as they are called out at the table: "8d6 fire dex 15 half". */

#pragma once

#include "sheet/sheet.h"

/* As a button for a request that has none; NULL if @text is no such thing. With the @game of some
 * targets, damage of one of its types needs no word for a success, nor a save at all. */
AleaAction *alea_read_typed_save (const char *text, AleaDialect dialect, AleaScope *scope,
                                  const AleaGame *game);
