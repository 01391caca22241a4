/* The order in which a sheet's buttons and counters are shown. */

#pragma once

#include "sheet/sheet.h"

#define ALEA_NO_INDEX G_MAXUINT

typedef enum
{
  ALEA_LINE_ROW,
  /* One or two actions that are no more than a check. */
  ALEA_LINE_TILES,
  ALEA_LINE_COUNTER,
} AleaSheetLineKind;

typedef struct
{
  AleaSheetLineKind kind;
  guint indices[2];
  /* On the first line of a group; it points into the sheet. */
  const char *heading;
  /* Whether it starts or ends a run of lines of its kind under one heading. */
  gboolean is_first;
  gboolean is_last;
} AleaSheetLine;

/* AleaSheetLine. Counters come before the groups of checks, to be in view in a fight; those with a
 * maximum of 0 are left out. */
GArray *alea_sheet_lay_out (const AleaSheet *sheet, AleaScope *scope);

/* The index of the action that is shown @place-th, from 0, or ALEA_NO_INDEX. */
guint alea_sheet_find_nth_button (const GArray *lines, guint place);

/* A prompt is asked for on the rows that name it. If anything else names it, or nothing does, it is
 * asked for above the buttons instead. Both give a list of AleaNamedValue. */
GPtrArray *alea_sheet_list_general_prompts (const AleaSheet *sheet);
GPtrArray *alea_action_list_prompts (const AleaAction *action, const AleaSheet *sheet,
                                     const GPtrArray *general);
