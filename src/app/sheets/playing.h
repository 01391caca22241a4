/* Using a sheet's buttons. A refusal is shown as a toast near @widget. */

#pragma once

#include "app/alea-game.h"

/* Takes "(ui)": the index of one of the current sheet's actions, and of its variant or -1. */
#define ALEA_ROLL_ACTION "sheet.roll"

/* Makes @button activate that action, or else disables it. */
void alea_aim_roll_button (gpointer button, guint index, int variant, gboolean is_usable);

/* 1 for Shift, -1 for Ctrl, as they are held now. */
int alea_read_edge_keys (GtkWidget *widget);

/* Rolls and pays, with the choices as they stand. Returns whether that was possible. */
gboolean alea_play_action (AleaGame *game, GtkWidget *widget, const AleaStoredSheet *stored,
                           const AleaAction *action, const char *variant, int more_edge);

/* The same with today's values and the choices of an earlier record. */
void alea_play_again (AleaGame *game, GtkWidget *widget, const AleaRecord *record);

/* @toggle_name is for ALEA_AMEND_RIDER. */
void alea_play_amendment (AleaGame *game, GtkWidget *widget, const AleaRecord *record,
                          AleaAmendment amendment, const char *toggle_name);

/* Says what was done to the current sheet, with a button that undoes its latest edit. */
void alea_offer_to_undo_edit (AleaGame *game, GtkWidget *widget, const char *text);
