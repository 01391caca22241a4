/* A window without controls that shows the table its public rolls and the turn order. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_PLAYERS_SCREEN (alea_players_screen_get_type ())
G_DECLARE_FINAL_TYPE (AleaPlayersScreen, alea_players_screen, ALEA, PLAYERS_SCREEN, AdwWindow)

/* The values of the setting "screen-background", ended by NULL. */
extern const char *const alea_screen_backgrounds[];

/* The value of "screen-monitor" for the one at @place in its display's list. */
char *alea_monitor_dup_id (GdkMonitor *monitor, guint place);

/* It is no window of the application's, whose dialogs and files thus never open over it. */
GtkWindow *alea_players_screen_new (AleaContext *context);
