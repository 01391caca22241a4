/* Finding an effect by a part of its name, case and accents aside. */

#pragma once

#include "sheet/sheet.h"

/* The sheet's toggles, and those of its game's @effects that it lacks, whose names hold @text;
 * first those that start with it. They are borrowed. If @text ends in a number that is no part of a
 * name, as in "frightened 2", @amount gets that, and otherwise 0. */
GPtrArray *alea_sheet_search_effects (const AleaSheet *sheet, const GPtrArray *effects,
                                      const char *text, int *amount);
