/* Asks for what an amendment needs: a bonus, or another number to be judged against. */

#pragma once

#include <gtk/gtk.h>

#include "app/model/alea-context.h"

#define ALEA_TYPE_AMEND_POPOVER (alea_amend_popover_get_type ())
G_DECLARE_FINAL_TYPE (AleaAmendPopover, alea_amend_popover, ALEA, AMEND_POPOVER, GtkPopover)

/* @amendment is ALEA_AMEND_BONUS or ALEA_AMEND_TARGET. */
GtkWidget *alea_amend_popover_new (AleaContext *context, AleaRollItem *item, guint row,
                                   AleaAmendment amendment);

/* @change, which names the amendment and its row, filled in for the roll of @item. */
AleaRequest alea_request_for_item (AleaRollItem *item, AleaRequest change);
