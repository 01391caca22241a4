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
  /* Nothing is under it. */
  ALEA_LINE_HEADING,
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
  gboolean has_rests;
  gboolean is_folded;
} AleaSheetLine;

/* AleaSheetLine, in the order of a fight: groups with attacks or spells, then counters, then
 * checks. Hit points have a place of their own, and are left out like counters with a maximum of 0.
 */
GArray *alea_sheet_lay_out (const AleaSheet *sheet, AleaScope *scope);

/* Leaves only the heading of each group that has one of @headings. */
void alea_sheet_fold_lines (GArray *lines, const char *const *headings);

/* The index of the action that is shown @place-th, from 0, or ALEA_NO_INDEX. */
guint alea_sheet_find_nth_button (const GArray *lines, guint place);

/* A prompt is asked for on the rows that name it. If anything else names it, or nothing does, it is
 * asked for above the buttons instead. Both give a list of AleaNamedValue. */
GPtrArray *alea_sheet_list_general_prompts (const AleaSheet *sheet);
GPtrArray *alea_action_list_prompts (const AleaAction *action, const AleaSheet *sheet,
                                     const GPtrArray *general);
