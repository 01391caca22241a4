/* An event in words. */

#pragma once

#include "play/event.h"

/* One line of plain text, such as “Mira takes 12 damage · now 23/35”. An amount of 0 is not told,
 * so a copy without its numbers reads “Goblin takes damage”. */
char *alea_event_describe (const AleaEvent *event);

/* The same as a sentence to be read aloud. */
char *alea_event_speak (const AleaEvent *event);
