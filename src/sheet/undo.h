/* The earlier and later states of one sheet. */

#pragma once

#include "sheet/sheet.h"

typedef struct AleaUndo AleaUndo;

AleaUndo *alea_undo_new (void);
void alea_undo_free (AleaUndo *undo);

/* Takes @sheet, keeps it as it is, and gives the sheet to change in its place. Changes with one
 * @subject that follow each other closely, as in typing, make one step; @subject may be NULL. */
AleaSheet *alea_undo_begin (AleaUndo *undo, AleaSheet *sheet, const char *subject);

/* Steps are numbered in the order in which they are made, whatever their sheets. */
guint alea_undo_make_serial (void);

/* Keeps a step that has been made in play. The toggles that it switched go back with it. */
void alea_undo_add (AleaUndo *undo, const AleaSheet *before, const AleaSheet *after, guint serial);

gboolean alea_undo_can_step (const AleaUndo *undo, gboolean forward);

/* The serial of the nearest step that way, or 0; and whether any step that way has @serial. */
guint alea_undo_peek (const AleaUndo *undo, gboolean forward);
gboolean alea_undo_has (const AleaUndo *undo, guint serial, gboolean forward);

/* The sheet to use in place of @sheet. Other toggles, and prompts, stay as they are now. */
AleaSheet *alea_undo_step (AleaUndo *undo, const AleaSheet *sheet, gboolean forward);
