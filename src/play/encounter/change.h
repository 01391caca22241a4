/* An encounter while it is being changed. After a failure it can only be dropped. */

#pragma once

#include "play/encounter/encounter.h"
#include "play/event.h"

typedef struct
{
  AleaEncounter *encounter;
  AleaSource *source;
  /* Each AleaEvent for the log. What becomes of counters and effects is not among them, since
   * alea_sheet_add_events() tells that. */
  GPtrArray *events;
} AleaEncounterChange;

/* Takes both. */
AleaEncounterChange *alea_encounter_change_new (AleaEncounter *encounter, AleaSource *source);
void alea_encounter_change_free (AleaEncounterChange *change);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaEncounterChange, alea_encounter_change_free)

/* Adds an event, as secret and as veiled as the sheet of @combatant. That is NULL for an event
 * about the whole fight. */
AleaEvent *alea_encounter_tell (AleaEncounterChange *change, const AleaCombatant *combatant,
                                AleaEventKind kind, const char *what, int amount);

/* Makes @event one about @count of the kind of @combatant, such as "Goblin ×6". */
void alea_encounter_tell_of_several (AleaEvent *event, const AleaCombatant *combatant, guint count);
