/* The commands that a roll's card offers. They are actions under "card". */

#pragma once

#include <gtk/gtk.h>

#include "app/model/alea-context.h"
#include "app/widgets/alea-wrap-box.h"

/* Everything that can be done with the roll; and with one row of a card that has several. */
GMenuModel *alea_card_menu_new (AleaContext *context, AleaRollItem *item, gboolean has_rerolls);
GMenuModel *alea_card_row_menu_new (AleaContext *context, AleaRollItem *item, guint row);

/* Adds buttons for the few that usually follow such a roll. */
void alea_card_add_likely_buttons (AleaWrapBox *buttons, AleaContext *context, AleaRollItem *item);

/* Adds the button that takes the roll to hit points, or says that it has been. Unless the card
 * @is_newest, the button is there only if hit points are wrong without it. */
void alea_card_add_apply_button (AleaWrapBox *buttons, AleaContext *context, AleaRollItem *item,
                                 gboolean is_newest);

/* For the die at @place of that line of the summary: which of the counters pays, if any. */
GMenuModel *alea_card_reroll_menu_new (GStrv payers, guint line, guint place);
