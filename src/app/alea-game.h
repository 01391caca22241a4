/* What the window's parts share: the log, the sheets, the settings and the state of play.
 *
 * Signals: "typed-changed" when the entry holds another formula, "choices-changed" when the
 * advantage or the target is another. */

#pragma once

#include <gtk/gtk.h>

#include "app/alea-library.h"
#include "app/alea-log.h"

#define ALEA_TYPE_GAME (alea_game_get_type ())
G_DECLARE_FINAL_TYPE (AleaGame, alea_game, ALEA, GAME, GObject)

/* Starts loading the user's data. */
AleaGame *alea_game_new (GSettings *settings);

/* Finishes every write. Nothing may be rolled or changed afterwards. */
void alea_game_close (AleaGame *self);

AleaLog *alea_game_get_log (AleaGame *self);
AleaLibrary *alea_game_get_library (AleaGame *self);
GSettings *alea_game_get_settings (AleaGame *self);

/* What the entry would roll; NULL while it is empty or wrong. */
AleaFormula *alea_game_get_typed (AleaGame *self);
void alea_game_set_typed (AleaGame *self, AleaFormula *formula);

/* NaN if there is none. */
double alea_game_get_target (AleaGame *self);
void alea_game_set_target (AleaGame *self, double target);

/* What an action of the current sheet would roll now, with the advantage, the target and the
 * toggles as they stand. @variant may be NULL. */
AleaPlan *alea_game_plan (AleaGame *self, const AleaAction *action, const char *variant,
                          GError **error);

/* Takes @request and rolls it. A refusal is shown as a toast near @widget. */
void alea_game_roll (AleaGame *self, GtkWidget *widget, AleaRequest *request);
