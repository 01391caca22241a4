/* What the table may know of what is public. The players' screen, posts and exports show only what
 * comes from here. Whether something is public at all is for the log to say, as marks change it. */

#pragma once

#include "play/event.h"
#include "play/record.h"

/* A new reference, to @record itself if it hides nothing. A veiled roll becomes an ordinary record
 * with totals and outcomes, but no dice, notations, choices, difficulties or costs. Of a veiled
 * target it tells neither the defense, nor the dice of its save, nor what it takes, which is NaN. A
 * secret target is left out. NULL if the record cannot be copied. */
AleaRecord *alea_record_for_table (const AleaRecord *record);

/* Likewise. A veiled event tells what happened, without its numbers; NULL if the table should not
 * know even that. */
AleaEvent *alea_event_for_table (const AleaEvent *event);
