/* Resting, with the questions that the sheet's game has about it. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_REST_DIALOG (alea_rest_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AleaRestDialog, alea_rest_dialog, ALEA, REST_DIALOG, GtkBox)

/* Has the current sheet rest: at once if there is nothing to ask. */
void alea_rest (GtkWidget *parent, AleaContext *context, AleaRest rest);
