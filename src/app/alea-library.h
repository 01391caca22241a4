/* The user's sheets and aliases. A change is saved within a moment, off the main thread, and so is
 * one that another program makes noticed.
 *
 * Signals: "switched" when the current sheet, or the list of sheets, is another; "aliases-replaced"
 * when the list of aliases has other contents; "changed" after those and whenever what a formula
 * means may have changed; "problems-changed". */

#pragma once

#include <gio/gio.h>

#include "store/sheet-store.h"

#define ALEA_TYPE_LIBRARY (alea_library_get_type ())
G_DECLARE_FINAL_TYPE (AleaLibrary, alea_library, ALEA, LIBRARY, GObject)

/* Starts loading. The current sheet is remembered in @settings. */
AleaLibrary *alea_library_new (GSettings *settings);

/* FALSE until the first "switched". */
gboolean alea_library_is_loaded (AleaLibrary *self);

/* Finishes every write. Nothing may be changed afterwards. */
void alea_library_close (AleaLibrary *self);

/* AleaStoredSheet, by name. */
const GPtrArray *alea_library_get_sheets (AleaLibrary *self);
AleaStoredSheet *alea_library_find (AleaLibrary *self, const char *id);

/* NULL if there are no sheets. */
AleaStoredSheet *alea_library_get_current (AleaLibrary *self);
void alea_library_switch (AleaLibrary *self, const char *id);

/* The current sheet's values and the aliases, valid until the next "changed". */
AleaScope *alea_library_get_scope (AleaLibrary *self);

/* Each takes the sheet and makes it current. */
AleaStoredSheet *alea_library_add (AleaLibrary *self, AleaSheet *sheet);
void alea_library_restore (AleaLibrary *self, AleaStoredSheet *stored);

/* Deletes the current sheet and hands it over, for alea_library_restore(). */
AleaStoredSheet *alea_library_delete_current (AleaLibrary *self);

/* To be called after changing a sheet. */
void alea_library_save (AleaLibrary *self, AleaStoredSheet *stored);

/* Takes @sheet in place of the one in @stored, which is freed, and saves it. */
void alea_library_replace (AleaLibrary *self, AleaStoredSheet *stored, AleaSheet *sheet);

/* Why @name cannot be given to @stored (which may be NULL), or NULL if it can. */
const char *alea_library_check_name (AleaLibrary *self, const AleaStoredSheet *stored,
                                     const char *name);

/* @name, or @name with a number if a sheet has it already. */
char *alea_library_make_name (AleaLibrary *self, const char *name);

/* The list of AleaAlias, to change in place. NULL if its file could not be read. */
GPtrArray *alea_library_get_aliases (AleaLibrary *self);
void alea_library_save_aliases (AleaLibrary *self);

/* Whether the last attempt to write failed. */
gboolean alea_library_has_unsaved (AleaLibrary *self);

/* Adds a message for whatever is not being read or saved. */
void alea_library_list_problems (AleaLibrary *self, GStrvBuilder *problems);
