/* What the window's parts share: the log, the sheets, the settings and the state of play.
 *
 * Signals: "typed-changed" when the entry holds another formula, "choices-changed" when the
 * advantage, the target or the number of times is another. */

#pragma once

#include <gtk/gtk.h>

#include "app/alea-library.h"
#include "app/alea-log.h"
#include "sheet/play.h"

#define ALEA_TYPE_GAME (alea_game_get_type ())
G_DECLARE_FINAL_TYPE (AleaGame, alea_game, ALEA, GAME, GObject)

/* Starts loading the user's data. */
AleaGame *alea_game_new (GSettings *settings);

/* Finishes every write. Nothing may be rolled or changed afterwards. */
void alea_game_close (AleaGame *self);

AleaLog *alea_game_get_log (AleaGame *self);
AleaLibrary *alea_game_get_library (AleaGame *self);
GSettings *alea_game_get_settings (AleaGame *self);

/* The current sheet, or NULL. */
AleaSheet *alea_game_get_sheet (AleaGame *self);

/* An edit of the current sheet goes between these two, which make it a step to undo and save it.
 * Edits with one @subject in quick succession are one step; it may be NULL. */
AleaSheet *alea_game_begin_edit (AleaGame *self, const char *subject);
void alea_game_save_sheet (AleaGame *self);

gboolean alea_game_can_step (AleaGame *self, gboolean forward);
/* Undoes or redoes an edit of the current sheet. */
void alea_game_step (AleaGame *self, gboolean forward);

/* What the entry would roll; NULL while it is empty or wrong. */
AleaFormula *alea_game_get_typed (AleaGame *self);
void alea_game_set_typed (AleaGame *self, AleaFormula *formula);

/* NaN if there is none. */
double alea_game_get_target (AleaGame *self);
void alea_game_set_target (AleaGame *self, double target);

/* How many dice of advantage the switch gives; negative for disadvantage. */
int alea_game_get_edge (AleaGame *self);
void alea_game_set_edge (AleaGame *self, int edge);

/* How often a button rolls; 0 while its field or the target's holds no valid number. */
guint alea_game_get_times (AleaGame *self);
void alea_game_set_times (AleaGame *self, guint times);

/* The choices as they stand for @sheet, with @more_edge added to the switch. */
AleaChoices alea_game_choose (AleaGame *self, const AleaSheet *sheet, const char *variant,
                              int more_edge);

/* What an action of the current sheet would roll now, with the advantage, the target and the
 * toggles as they stand. @variant may be NULL. */
AleaPlan *alea_game_plan (AleaGame *self, const AleaAction *action, const char *variant,
                          GError **error);

/* Takes @request and rolls it, after asking for the faces if the dice are physical. Takes @bill,
 * which may be NULL, and has the request's sheet pay it. Closing that question gives
 * G_IO_ERROR_CANCELLED. */
void alea_game_roll_async (AleaGame *self, GtkWidget *widget, AleaRequest *request, AleaBill *bill,
                           GAsyncReadyCallback callback, gpointer data);
gboolean alea_game_roll_finish (AleaGame *self, GAsyncResult *result, GError **error);

/* The same, showing a refusal as a toast near @widget. */
void alea_game_roll (AleaGame *self, GtkWidget *widget, AleaRequest *request);
void alea_game_roll_and_pay (AleaGame *self, GtkWidget *widget, AleaRequest *request,
                             AleaBill *bill);

void alea_game_pay (AleaGame *self, const char *sheet_id, const AleaBill *bill);
