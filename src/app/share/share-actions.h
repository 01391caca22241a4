/* Gives a window posting to Discord. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

/* Adds the action "share.set-up". @place gets a child once a log has a webhook. */
void alea_add_sharing (GtkWidget *window, AleaContext *context, AdwBin *place);
