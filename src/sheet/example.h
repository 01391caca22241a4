#pragma once

#include "sheet/sheet.h"

/* A level-5 paladin, in the user's language, that shows what a sheet can do. */
AleaSheet *alea_sheet_new_example (void);
