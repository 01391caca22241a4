/* Edits the current sheet's buttons and values in place. */

#pragma once

#include <adwaita.h>

#include "app/alea-library.h"

#define ALEA_TYPE_SHEET_EDITOR (alea_sheet_editor_get_type ())
G_DECLARE_FINAL_TYPE (AleaSheetEditor, alea_sheet_editor, ALEA, SHEET_EDITOR, AdwBin)

/* @library must outlive the editor. */
void alea_sheet_editor_set_up (AleaSheetEditor *self, AleaLibrary *library);
