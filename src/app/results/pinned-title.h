/* The title of a long card, kept in view while the card's own has scrolled away. */

#pragma once

#include <gtk/gtk.h>

#include "app/model/alea-roll-item.h"

/* NULL hides @label. It is cheap to call at every frame. */
void alea_pin_title (GtkLabel *label, AleaRollItem *item);
