/* The encounter that is open, and the files of them all. Each change is saved at once, off the main
 * thread, and each is a step of the context's undo, even opening another.
 *
 * Properties: "encounter", notified soon after any change to it or to a combatant's sheet; and
 * "problem", a message if something is not being read or saved. */

#pragma once

#include <gio/gio.h>

#include "app/model/alea-sheet-item.h"
#include "play/encounter/change.h"

#define ALEA_TYPE_ENCOUNTERS (alea_encounters_get_type ())
G_DECLARE_FINAL_TYPE (AleaEncounters, alea_encounters, ALEA, ENCOUNTERS, GObject)

struct _AleaContext;

/* Opens the one that was open last, once the library has loaded. @context owns it. */
AleaEncounters *alea_encounters_new (struct _AleaContext *context);

/* Finishes every write. Nothing may be changed afterwards. */
void alea_encounters_close (AleaEncounters *self);

/* Both are NULL while none is open. The first is valid until the next change. */
const AleaEncounter *alea_encounters_get_open (AleaEncounters *self);
const char *alea_encounters_get_id (AleaEncounters *self);

gboolean alea_encounters_is_loaded (AleaEncounters *self);
const char *alea_encounters_get_problem (AleaEncounters *self);

/* Whether the last attempt to write failed. */
gboolean alea_encounters_has_unsaved (AleaEncounters *self);

/* The sheet of the combatant at @place: a player's own from the library, or one lent to that. */
AleaSheetItem *alea_encounters_get_item (AleaEncounters *self, guint place);

/* A copy of the open encounter, or a new one if there is none, to change and then to commit or
 * drop. @title tells whoever undoes it what was done. */
AleaEncounterChange *alea_encounters_begin (AleaEncounters *self);
void alea_encounters_commit (AleaEncounters *self, AleaEncounterChange *change, const char *title);

/* The party comes along into a new one, and into one that has not started. */
void alea_encounters_open_new (AleaEncounters *self, const char *name);
void alea_encounters_open (AleaEncounters *self, const char *id);

/* Opens a new one with only its party, which is not kept if another is opened at once. */
void alea_encounters_delete_open (AleaEncounters *self);

/* Gives an AleaEncounterEntry for each. */
void alea_encounters_list_async (AleaEncounters *self, GAsyncReadyCallback callback, gpointer data);
GPtrArray *alea_encounters_list_finish (AleaEncounters *self, GAsyncResult *result);
