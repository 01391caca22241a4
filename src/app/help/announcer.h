#pragma once

#include <gtk/gtk.h>

#include "app/model/alea-context.h"

/* Has screen readers say each new roll and event of @context, for as long as @window lives. */
void alea_announce_log (GtkWidget *window, AleaContext *context);
