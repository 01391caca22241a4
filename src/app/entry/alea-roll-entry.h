/* Where rolls are typed: the entry, what it will do, the dice buttons and the choice of notation.
 */

#pragma once

#include <adwaita.h>

#include "app/alea-library.h"
#include "app/alea-log.h"

#define ALEA_TYPE_ROLL_ENTRY (alea_roll_entry_get_type ())
G_DECLARE_FINAL_TYPE (AleaRollEntry, alea_roll_entry, ALEA, ROLL_ENTRY, AdwBin)

/* All three must outlive the entry. */
void alea_roll_entry_set_up (AleaRollEntry *self, AleaLog *log, AleaLibrary *library,
                             GSettings *settings);
