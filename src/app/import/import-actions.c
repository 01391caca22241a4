#include "app/import/import-actions.h"

void
alea_add_import_actions (GtkWidget *window, AleaGame *game)
{
}
