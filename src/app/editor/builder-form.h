/* The dialog that makes a weapon or a spell from the pickers of the current sheet's game. Nothing
 * is saved before Done. */

#pragma once

#include <gtk/gtk.h>

#include "app/model/alea-context.h"
#include "sheet/builders.h"

/* Takes @builder. */
void alea_present_builder_form (GtkWidget *parent, AleaContext *context, AleaBuilder *builder);
