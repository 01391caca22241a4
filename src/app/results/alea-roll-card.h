/* One roll in the list. Signals: "roll-again", "copy" and "save", each with its AleaRollItem. */

#pragma once

#include <adwaita.h>

#include "app/alea-roll-item.h"
#include "store/dice-layout.h"

#define ALEA_TYPE_ROLL_CARD (alea_roll_card_get_type ())
G_DECLARE_FINAL_TYPE (AleaRollCard, alea_roll_card, ALEA, ROLL_CARD, AdwBin)

/* The card follows the order of dice and the marking of naturals in @settings. */
GtkWidget *alea_roll_card_new (GSettings *settings);

/* @item may be NULL. */
void alea_roll_card_set_item (AleaRollCard *self, AleaRollItem *item);
