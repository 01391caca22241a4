/* Asks for a sheet's name and rules. */

#pragma once

#include <adwaita.h>

#include "app/alea-library.h"

#define ALEA_TYPE_SHEET_DIALOG (alea_sheet_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AleaSheetDialog, alea_sheet_dialog, ALEA, SHEET_DIALOG, AdwBin)

/* Makes a new sheet if @stored is NULL. */
void alea_sheet_dialog_present (GtkWidget *parent, AleaLibrary *library,
                                const AleaStoredSheet *stored);
