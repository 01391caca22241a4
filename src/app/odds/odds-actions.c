#include "app/odds/odds-actions.h"

void
alea_add_odds_actions (GtkWidget *window, AleaGame *game)
{
}
