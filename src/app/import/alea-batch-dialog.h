/* Shows the reading of many creatures or files, a checklist of them, and the saving of the chosen.
 *
 * Signals: "save", after which the batch is not touched until the dialog is closed. */

#pragma once

#include <adwaita.h>

#include "store/import/batch.h"

#define ALEA_TYPE_BATCH_DIALOG (alea_batch_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AleaBatchDialog, alea_batch_dialog, ALEA, BATCH_DIALOG, AdwBin)

/* Starts with the progress of @batch, which another thread may be reading. */
AleaBatchDialog *alea_batch_dialog_present (GtkWidget *parent, AleaBatch *batch);

/* Once it has been read. */
void alea_batch_dialog_show_list (AleaBatchDialog *self);
