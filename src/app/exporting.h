#pragma once

#include <gtk/gtk.h>

#include "store/export.h"

/* Asks where to, exports the log off the main thread, and tells how it went in a toast. */
void alea_export_log_interactively (GtkWidget *window, AleaExportFormat format);
