/* Buttons that activate the actions of a card. */

#pragma once

#include "app/widgets/alea-wrap-box.h"

/* Makes a click activate @action. @target may be NULL or floating. */
void alea_card_connect_button (GtkWidget *button, const char *action, GVariant *target);

GtkWidget *alea_card_add_button (AleaWrapBox *buttons, const char *title, const char *action,
                                 GVariant *target, gboolean is_flat);
