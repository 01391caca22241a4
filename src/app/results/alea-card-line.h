/* Lays out one line of a card: its name, its dice, a verdict and what it came to. The verdict goes
 * below the rest only where that makes the line less tall. */

#pragma once

#include <gtk/gtk.h>

#define ALEA_TYPE_CARD_LINE (alea_card_line_get_type ())
G_DECLARE_FINAL_TYPE (AleaCardLine, alea_card_line, ALEA, CARD_LINE, GtkWidget)

/* Any of them may be NULL. Only @dice and @verdict may wrap. */
GtkWidget *alea_card_line_new (GtkWidget *name, GtkWidget *dice, GtkWidget *verdict,
                               GtkWidget *tail);
