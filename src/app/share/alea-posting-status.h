/* Says whether rolls are being posted, and offers those that were not. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-sharing.h"

#define ALEA_TYPE_POSTING_STATUS (alea_posting_status_get_type ())
G_DECLARE_FINAL_TYPE (AleaPostingStatus, alea_posting_status, ALEA, POSTING_STATUS, GtkBox)

/* @sharing must outlive it. */
GtkWidget *alea_posting_status_new (AleaSharing *sharing);
