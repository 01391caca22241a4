/* The window's way into a roll. A refusal is shown as a toast near @widget. */

#pragma once

#include <gtk/gtk.h>

#include "app/model/alea-context.h"
#include "store/library/sheets.h"

/* Takes "(ui)": the index of one of the current sheet's actions, and of its variant or -1. */
#define ALEA_ROLL_ACTION "sheet.roll"

/* Makes @button activate that action, or else disables it. */
void alea_aim_roll_button (gpointer button, guint index, int variant, gboolean is_usable);

/* Has the odds panel show the button named @name when @widget is pointed at or focused. NULL ends
 * that. */
void alea_show_odds_on_approach (gpointer widget, AleaContext *context, const char *name);

/* 1 for Shift, -1 for Ctrl, as they are held now. */
int alea_read_advantage_keys (GtkWidget *widget);

/* Plans and rolls, after asking for the faces if the dice are physical. Closing that question gives
 * G_IO_ERROR_CANCELLED. Returns whether the request could be planned. */
gboolean alea_play_async (AleaContext *context, GtkWidget *widget, const AleaRequest *request,
                          GAsyncReadyCallback callback, gpointer data);
gboolean alea_play_finish (GAsyncResult *result, GError **error);

/* The roll that was made, which @result holds; NULL if the request only spent. */
AleaRollItem *alea_play_get_roll (GAsyncResult *result);

/* alea_play_async(), with a toast for a refusal. */
gboolean alea_play (AleaContext *context, GtkWidget *widget, const AleaRequest *request);

/* A button of @item, with the choices as they stand. */
gboolean alea_play_action (AleaContext *context, GtkWidget *widget, AleaSheetItem *item,
                           const AleaAction *action, const char *variant, int more_advantage);

/* Rolls again, or changes, the roll of @item. @rider is a toggle's name, for ALEA_AMEND_RIDER. */
void alea_play_amendment (AleaContext *context, GtkWidget *widget, AleaRollItem *item,
                          AleaAmendment amendment, const char *rider);

/* Has the current sheet's game judge a typed roll, against the target if there is one. */
void alea_play_judgement (AleaContext *context, GtkWidget *widget, AleaRollItem *item);

/* Says what was just done, with a button that undoes it. */
void alea_offer_to_undo_edit (AleaContext *context, GtkWidget *widget, const char *text);

/* For a field whose number goes into the sheet: Ctrl+Z there undoes that, and not its typing. */
void alea_undo_sheet_from_field (gpointer field);
