#pragma once

#include "sheet/sheet.h"

/* What `sheet show` prints. @more_warnings, which may be NULL, come first among those in JSON. */
void alea_print_sheet (const AleaSheet *sheet, const GPtrArray *aliases,
                       const char *const *more_warnings, gboolean json);
