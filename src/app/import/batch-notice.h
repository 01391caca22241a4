#pragma once

#include <gtk/gtk.h>

#include "store/import/batch.h"

/* Tells in @window how much of @batch was saved, and offers to undo that. */
void alea_announce_batch (GtkWidget *window, AleaBatch *batch);
