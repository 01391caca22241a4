#include "app/import/import-actions.h"

void
alea_open_file (GtkWidget *widget, GFile *file)
{
}

void
alea_add_import_actions (GtkWidget *window, AleaGame *game)
{
}
