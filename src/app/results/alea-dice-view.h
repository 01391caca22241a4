#pragma once

#include <gtk/gtk.h>

#include "report/dice-layout.h"
#include "report/summary.h"

#define ALEA_TYPE_DICE_VIEW (alea_dice_view_get_type ())
G_DECLARE_FINAL_TYPE (AleaDiceView, alea_dice_view, ALEA, DICE_VIEW, GtkWidget)

/* A line's dice with its arithmetic between them, wrapped like text. Keeps nothing of @line. */
GtkWidget *alea_dice_view_new (const AleaLine *line, const AleaDiceOptions *options);

/* Makes a button of each die that @may_reroll allows, except while dice are picked. It activates
 * "card.reroll" with @line_index and the die's place. Returns whether there is any. */
typedef gboolean (*AleaDieTest) (guint place, gpointer data);
gboolean alea_dice_view_offer_rerolls (AleaDiceView *self, guint line_index, AleaDieTest may_reroll,
                                       gpointer data);

/* Lets the player pick up to @most of the dice at @places, a list of guint, with "picked" emitted
 * at each change. NULL ends that. */
void alea_dice_view_offer (AleaDiceView *self, const GArray *places, guint most);
GArray *alea_dice_view_list_picked (AleaDiceView *self);
