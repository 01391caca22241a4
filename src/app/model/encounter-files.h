/* The file work of AleaEncounters, in order and off the main thread. */

#pragma once

#include <gio/gio.h>

#include "play/encounter/encounter.h"

typedef struct AleaEncounterFiles AleaEncounterFiles;

typedef struct
{
  /* Takes @encounter, which is NULL if it does not load. With @is_news it was not asked for:
   * another program has written the file that is followed. */
  void (*opened) (gpointer owner, const char *id, AleaEncounter *encounter, const GError *error,
                  gboolean is_news);
  /* @error is NULL if nothing waits to be written any more. */
  void (*written) (gpointer owner, const GError *error);
} AleaEncounterListener;

AleaEncounterFiles *alea_encounter_files_new (const AleaEncounterListener *listener,
                                              gpointer owner);

/* Finishes every write. */
void alea_encounter_files_free (AleaEncounterFiles *files);

/* Takes @text, or without one deletes the file. Of several that wait, only the last is written. */
void alea_encounter_files_save (AleaEncounterFiles *files, const char *id, char *text);

void alea_encounter_files_open (AleaEncounterFiles *files, const char *id);

/* Watches that file in place of the last. @id may be NULL. */
void alea_encounter_files_follow (AleaEncounterFiles *files, const char *id);

/* Returns a list of AleaEncounterEntry through @task. */
void alea_encounter_files_list (AleaEncounterFiles *files, GTask *task);
