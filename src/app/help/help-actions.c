#include "app/help/help-actions.h"

void
alea_add_help_actions (GtkWidget *window, AleaGame *game)
{
}
