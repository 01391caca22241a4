/* An event, as a quiet line between the cards. */

#pragma once

#include <adwaita.h>

#include "app/model/alea-roll-item.h"

#define ALEA_TYPE_EVENT_LINE (alea_event_line_get_type ())
G_DECLARE_FINAL_TYPE (AleaEventLine, alea_event_line, ALEA, EVENT_LINE, GtkBox)

GtkWidget *alea_event_line_new (void);

/* @item may be NULL. */
void alea_event_line_set_item (AleaEventLine *self, AleaRollItem *item);
