/* What a sheet comes to, line by line, for a look before it is saved. */

#pragma once

#include "sheet/sheet.h"

typedef struct
{
  char *group;
  char *name;
  /* With the values filled in, such as "1d20+7, 1d8+4 slashing". NULL for a part that goes. */
  char *text;
  /* NULL for a part that is new. */
  char *old_text;
} AleaPreviewLine;

/* The AleaPreviewLine of the defenses, buttons, rows of tables, toggles, counters and tiles of
 * @sheet, then of those that only @old has. @old may be NULL. */
GPtrArray *alea_import_preview_new (const AleaSheet *sheet, const AleaSheet *old);
