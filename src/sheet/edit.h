/* Changing the lists of a sheet. The items of a group stay together. */

#pragma once

#include "sheet/sheet.h"

typedef enum
{
  ALEA_PART_ACTION,
  ALEA_PART_VALUE,
  ALEA_PART_TOGGLE,
  ALEA_PART_COUNTER,
  ALEA_N_PARTS,
} AleaPart;

GPtrArray *alea_sheet_get_list (const AleaSheet *sheet, AleaPart part);

/* A copy leaves out variants without a name and damage without a formula. */
gpointer alea_part_copy (AleaPart part, gconstpointer item);
void alea_part_free (AleaPart part, gpointer item);

/* Drops the fields of its file that this version does not know, such as its tie to an import. */
void alea_part_forget_origin (AleaPart part, gpointer item);

gboolean alea_parts_equal (AleaPart part, gconstpointer a, gconstpointer b);

/* NULL if it is in none. Only actions and values have groups. */
const char *alea_part_get_group (AleaPart part, gconstpointer item);

/* Why @name cannot replace @old_name (which may be NULL) in the list, or NULL if it can. */
const char *alea_sheet_check_name (const AleaSheet *sheet, AleaPart part, const char *old_name,
                                   const char *name);

/* @name, or @name with a number if it is taken. */
char *alea_sheet_make_name (const AleaSheet *sheet, AleaPart part, const char *name);

/* Takes @item in place of the one named @old_name, or as a new one. Whatever named it follows a new
 * name. */
void alea_sheet_put (AleaSheet *sheet, AleaPart part, const char *old_name, gpointer item);

/* Gives the sheet the prompt for the level that a spell is cast at, unless it has that value. */
void alea_sheet_ensure_slot (AleaSheet *sheet);

/* What spent from a counter that is removed becomes free. */
void alea_sheet_remove (AleaSheet *sheet, AleaPart part, guint index);

/* Moves an item to where another is, and into its group. */
void alea_sheet_move (AleaSheet *sheet, AleaPart part, guint from, guint to);

/* One step toward the neighbour at @to: into its group, or else past it. Returns the new index. */
guint alea_sheet_nudge (AleaSheet *sheet, AleaPart part, guint from, guint to);
