/* The file work of AleaLibrary, in order and off the main thread. An id of NULL means the aliases.
 */

#pragma once

#include <gio/gio.h>

#include "store/library/writer.h"

typedef struct AleaLibraryFiles AleaLibraryFiles;

typedef struct
{
  /* Returns what the file of @id is to hold, or NULL to delete it. */
  char *(*to_text) (gpointer owner, const char *id);
  /* After each look at the files. It may take the entries of @news. */
  void (*looked) (gpointer owner, AleaLibraryNews *news, gboolean is_first);
} AleaLibraryListener;

/* Takes the first look. @owner is a GObject, which frees this when it is finalized. */
AleaLibraryFiles *alea_library_files_new (const AleaLibraryListener *listener, gpointer owner);

/* Finishes every write. Nothing is opened, saved or told afterwards. */
void alea_library_files_close (AleaLibraryFiles *files);
void alea_library_files_free (AleaLibraryFiles *files);

gboolean alea_library_files_are_loaded (const AleaLibraryFiles *files);

/* Reads a sheet at once, and follows its file from now on. NULL if it does not load. */
AleaSheet *alea_library_files_open (AleaLibraryFiles *files, const char *id);

/* Saves @id when the edits pause. */
void alea_library_files_note_edit (AleaLibraryFiles *files, const char *id);

/* Saves what is edited without waiting for that. */
void alea_library_files_save_now (AleaLibraryFiles *files);

/* Whether @id has an edit that no look has seen yet. */
gboolean alea_library_files_is_edited (const AleaLibraryFiles *files, const char *id);

/* Whether the last attempt to write failed. */
gboolean alea_library_files_have_unsaved (const AleaLibraryFiles *files);

/* Adds a message for whatever is not being saved or read. */
void alea_library_files_add_problems (const AleaLibraryFiles *files, GStrvBuilder *problems);
