/* An encounter at one step of undo. The items have its sheets, and undo those themselves. */

#pragma once

#include "app/model/alea-library.h"
#include "play/encounter/encounter.h"

typedef struct
{
  char *id;
  AleaEncounter *encounter;
  /* The AleaSheetItem to lend by a combatant's id, shared by the states since it was opened. */
  GHashTable *own_items;
  /* It only holds the party of one that was deleted, and goes when another is opened. */
  gboolean is_stopgap;
} AleaEncounterState;

/* Takes @encounter. @id is NULL for a new file, and @own_items for a new opening. */
AleaEncounterState *alea_encounter_state_new (const char *id, AleaEncounter *encounter,
                                              GHashTable *own_items);

/* Both accept NULL. */
AleaEncounterState *alea_encounter_state_ref (AleaEncounterState *state);
void alea_encounter_state_unref (AleaEncounterState *state);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaEncounterState, alea_encounter_state_unref)

/* The library's, for a player whose sheet is there; or else one of its own. */
AleaSheetItem *alea_encounter_state_ensure_item (AleaEncounterState *state, AleaLibrary *library,
                                                 const AleaCombatant *combatant);
