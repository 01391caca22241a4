/* The user's sheets, aliases and games. A change is saved within a moment, off the main thread, and
 * so is one that another program makes noticed.
 *
 * Properties: "loaded"; "current", an AleaSheetItem; "sheet", which that holds; "scope", notified
 * whenever what a formula means may have changed; "aliases", notified when another program has
 * changed them; and "problems".
 *
 * Signal: "withdrawn" (AleaSheetItem) when a sheet is deleted, or no longer lent. */

#pragma once

#include <gio/gio.h>

#include "app/model/alea-sheet-item.h"
#include "import/import.h"
#include "store/library/entry.h"

#define ALEA_TYPE_LIBRARY (alea_library_get_type ())
G_DECLARE_FINAL_TYPE (AleaLibrary, alea_library, ALEA, LIBRARY, GObject)

/* Starts loading. The current sheet is remembered in @settings. */
AleaLibrary *alea_library_new (GSettings *settings);

gboolean alea_library_is_loaded (AleaLibrary *self);
GSettings *alea_library_get_settings (AleaLibrary *self);

/* Finishes every write. Nothing may be changed afterwards. */
void alea_library_close (AleaLibrary *self);

/* The AleaSheetEntry of every sheet, by name. Hold a reference to keep it past a change. */
GPtrArray *alea_library_get_entries (AleaLibrary *self);

/* Loads the sheet at its first use. NULL if there is none with @id, which may be NULL too. */
AleaSheetItem *alea_library_find (AleaLibrary *self, const char *id);

/* A lent sheet, such as a combatant, is found by its id and can be current, but is neither listed
 * nor saved. */
void alea_library_lend (AleaLibrary *self, AleaSheetItem *item);
void alea_library_withdraw (AleaLibrary *self, AleaSheetItem *item);
gboolean alea_library_is_lent (AleaLibrary *self, AleaSheetItem *item);

/* Makes the user's own sheet current again, if a lent one is. */
void alea_library_return (AleaLibrary *self);

/* See alea_import_find_sheet(). Returns the id. */
char *alea_library_find_imported (AleaLibrary *self, const AleaImport *import);

/* NULL if there are no sheets. */
AleaSheetItem *alea_library_get_current (AleaLibrary *self);
void alea_library_set_current (AleaLibrary *self, AleaSheetItem *item);

/* The current sheet's values and the aliases, valid until "scope" is notified. */
AleaScope *alea_library_get_scope (AleaLibrary *self);

/* The same with what its effects add to the values, for typed rolls. A button adds that itself. */
AleaScope *alea_library_get_active_scope (AleaLibrary *self);

/* Each makes it current. The first takes @sheet, and numbers its name if that is in use. */
void alea_library_add (AleaLibrary *self, AleaSheet *sheet);
void alea_library_restore (AleaLibrary *self, AleaSheetItem *item);

/* Deletes the current sheet and hands it over, for alea_library_restore(). */
AleaSheetItem *alea_library_delete_current (AleaLibrary *self);

/* Why @name cannot be given to @item (which may be NULL), or NULL if it can. */
const char *alea_library_check_name (AleaLibrary *self, AleaSheetItem *item, const char *name);

/* @name, or @name with a number if a sheet has it already. */
char *alea_library_make_name (AleaLibrary *self, const char *name);

/* Every game but the plain one: first the @n_recent that were last noted, then the rest by title.
 */
GPtrArray *alea_library_list_games (AleaLibrary *self, guint *n_recent);
void alea_library_note_game (AleaLibrary *self, const AleaGame *game);

/* The list of AleaAlias, to change in place. NULL if its file could not be read. */
GPtrArray *alea_library_get_aliases (AleaLibrary *self);
void alea_library_save_aliases (AleaLibrary *self);

/* Whether the last attempt to write failed. */
gboolean alea_library_has_unsaved (AleaLibrary *self);

/* A message for whatever is not being read or saved, and if the current sheet's game is missing. */
GStrv alea_library_list_problems (AleaLibrary *self);

/* Messages about what is past, which stay until they are dismissed. They notify "problems" too. */
GStrv alea_library_list_remarks (AleaLibrary *self);
void alea_library_dismiss_remarks (AleaLibrary *self);
