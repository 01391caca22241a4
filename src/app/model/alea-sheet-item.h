/* A stored sheet, with its past. The property "sheet" is notified after every change; whoever
 * holds a reference to an earlier AleaSheet keeps it as it was. */

#pragma once

#include <glib-object.h>

#include "sheet/undo.h"

#define ALEA_TYPE_SHEET_ITEM (alea_sheet_item_get_type ())
G_DECLARE_FINAL_TYPE (AleaSheetItem, alea_sheet_item, ALEA, SHEET_ITEM, GObject)

AleaSheetItem *alea_sheet_item_new (const char *id, const AleaSheet *sheet);

const char *alea_sheet_item_get_id (AleaSheetItem *self);
const char *alea_sheet_item_get_name (AleaSheetItem *self);
const AleaSheet *alea_sheet_item_get_sheet (AleaSheetItem *self);

/* Another version, such as an import's, which starts without a past. */
void alea_sheet_item_set_sheet (AleaSheetItem *self, const AleaSheet *sheet);

/* Takes the rules that the registry now has for its game. That is no step to undo. */
void alea_sheet_item_follow_game (AleaSheetItem *self);

/* A change goes between one of the first two and the last. An edit is a step to undo, and edits
 * with one @subject in quick succession are one step; it may be NULL. A choice, such as a toggle's
 * state, is no step. */
AleaSheet *alea_sheet_item_begin_edit (AleaSheetItem *self, const char *subject);
AleaSheet *alea_sheet_item_begin_choice (AleaSheetItem *self);
void alea_sheet_item_end_change (AleaSheetItem *self);

/* For app/model/history.h, which has it take @sheet as a step and then ends the change. */
void alea_sheet_item_add_step (AleaSheetItem *self, AleaSheet *sheet, guint serial);
const AleaUndo *alea_sheet_item_get_undo (AleaSheetItem *self);

/* Undoes or redoes a step of this sheet alone, if there is one; see alea_context_step(). */
gboolean alea_sheet_item_can_step (AleaSheetItem *self, gboolean forward);
void alea_sheet_item_step (AleaSheetItem *self, gboolean forward);
