/* Who joins an encounter, and who leaves it. */

#pragma once

#include "play/encounter/change.h"

/* Adds @count creatures made from @sheet, numbered after any of that name. With @rolls_hit_points
 * each rolls its own, if the sheet has dice for them. */
gboolean alea_encounter_add_creatures (AleaEncounterChange *change, const AleaSheet *sheet,
                                       guint count, gboolean rolls_hit_points, GError **error);

/* @character is the id of the stored sheet that @sheet is, or NULL. A player without one who is
 * there already only takes the new defence and hit points. */
gboolean alea_encounter_add_player (AleaEncounterChange *change, const AleaSheet *sheet,
                                    const char *character, GError **error);

/* For a player who keeps their own sheet. Either formula may be NULL. */
AleaSheet *alea_player_sheet_new (const char *name, const char *defense, const char *hit_points);

/* @leaving is a list of its AleaCombatant. If it is the turn of one of them, the next one starts.
 */
void alea_encounter_remove (AleaEncounterChange *change, const GPtrArray *leaving);

/* Brings the players of @last, as they are now, into an encounter that has not started. One that
 * was prepared for another party is left alone. */
void alea_encounter_carry_party (AleaEncounter *encounter, const AleaEncounter *last);
