/* Initiative, and the passing of turns. */

#pragma once

#include "play/encounter/change.h"

/* FALSE in a game whose turns are put in order by hand. */
gboolean alea_encounter_uses_initiative (const AleaEncounter *encounter);

/* Moves it to its place, after those that it ties with. The others keep their order, however they
 * came by it. @text is a number or a formula to roll, or blank for none. */
gboolean alea_encounter_enter_initiative (AleaEncounterChange *change, AleaCombatant *combatant,
                                          const char *text, GError **error);

/* Does that with a roll for each AleaCombatant in @rolling, or with @by_kind one for each kind. A
 * latecomer then joins those of its kind who have an initiative. One with nothing to roll is left
 * as it is. */
gboolean alea_encounter_roll_initiative (AleaEncounterChange *change, const GPtrArray *rolling,
                                         gboolean by_kind, GError **error);

/* Its creatures that have an initiative to roll; or only those of them that have none yet. */
GPtrArray *alea_encounter_list_rollers (const AleaEncounter *encounter, gboolean only_waiting);

/* The first that has no initiative yet, or NULL. Players come first. If @passed, which may be NULL,
 * has none either, only those after it count. */
AleaCombatant *alea_encounter_find_waiting (const AleaEncounter *encounter,
                                            const AleaCombatant *passed);

void alea_encounter_move (AleaEncounterChange *change, AleaCombatant *combatant, guint place);

/* Ends the turn, which counts its conditions down, and starts that of the next who is not down,
 * which rolls its recharges. Before the fight, starts round 1. */
gboolean alea_encounter_next (AleaEncounterChange *change, GError **error);

/* Whether anyone but the current combatant could take a turn. */
gboolean alea_encounter_has_other_standing (const AleaEncounter *encounter);

/* Back to round 0, without initiatives. Hit points and conditions stay. */
void alea_encounter_end (AleaEncounterChange *change);
