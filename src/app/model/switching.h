/* Switching a sheet's toggles in play. Starting or ending an effect is a step to undo, and is
 * logged; any other toggle is only a choice. */

#pragma once

#include "app/model/alea-context.h"

/* Gives the names of the effects that ended for want of concentration. */
GStrv alea_context_switch_toggle (AleaContext *self, AleaSheetItem *item, const char *name,
                                  gboolean is_on);

/* Likewise starts one of the game's effects, which is added to the sheet if need be. @amount counts
 * only if it takes one. */
GStrv alea_context_start_effect (AleaContext *self, AleaSheetItem *item, const AleaOption *effect,
                                 int amount);

/* Counts the effects of @item down, outside an encounter. */
void alea_context_end_round (AleaContext *self, AleaSheetItem *item);

/* As one step, ends it for all the targets if @effect is on and has no new @amount, and otherwise
 * starts it for all. */
void alea_context_switch_effect_of_targets (AleaContext *self, const AleaOption *effect,
                                            int amount);
