/* The window's way into a rest, which is one step of undo. */

#pragma once

#include <gtk/gtk.h>

#include "app/model/alea-context.h"

/* @questions are answered. With physical dice it first asks for the faces of any hit dice. */
void alea_play_rest (AleaContext *context, GtkWidget *widget, AleaSheetItem *item, AleaRest kind,
                     GPtrArray *questions);
