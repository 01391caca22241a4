/* Changes to the library's sheets that can be undone. */

#pragma once

#include "app/alea-library.h"

typedef struct AleaEdits AleaEdits;

AleaEdits *alea_edits_new (AleaLibrary *library);
void alea_edits_free (AleaEdits *edits);

/* Returns the sheet to change, before alea_library_save(). See alea_undo_remember() for @subject.
 */
AleaSheet *alea_edits_begin (AleaEdits *edits, AleaStoredSheet *stored, const char *subject);

/* @stored may be NULL. */
gboolean alea_edits_can_step (AleaEdits *edits, const AleaStoredSheet *stored, gboolean forward);
void alea_edits_step (AleaEdits *edits, AleaStoredSheet *stored, gboolean forward);
