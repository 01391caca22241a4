/* Asks for the current log's webhook, checks it, and sends a test on request. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-sharing.h"

#define ALEA_TYPE_WEBHOOK_DIALOG (alea_webhook_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AleaWebhookDialog, alea_webhook_dialog, ALEA, WEBHOOK_DIALOG, AdwBin)

void alea_webhook_dialog_present (GtkWidget *parent, AleaSharing *sharing);
