/* Edits one button of the current sheet, checking its formulas while they are typed. */

#pragma once

#include <adwaita.h>

#include "app/alea-library.h"

#define ALEA_TYPE_ACTION_DIALOG (alea_action_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AleaActionDialog, alea_action_dialog, ALEA, ACTION_DIALOG, AdwBin)

/* Edits @action, which is on the sheet; or makes a new attack if that is NULL. */
void alea_action_dialog_present (GtkWidget *parent, AleaLibrary *library, const AleaAction *action);

/* Makes a button of a typed roll, and a sheet for it if there is none. */
void alea_action_dialog_present_for_roll (GtkWidget *parent, AleaLibrary *library,
                                          const AleaResult *roll);
