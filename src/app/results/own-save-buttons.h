/* "Ana Failed" and "Ana Saved", on a card whose targets roll their own saves. */

#pragma once

#include "app/model/alea-context.h"
#include "app/widgets/alea-wrap-box.h"

void alea_card_add_own_save_buttons (AleaWrapBox *buttons, AleaContext *context,
                                     AleaRollItem *item);
