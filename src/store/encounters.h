/* Encounters in the data directory. An encounter's id is its file name without ".json". */

#pragma once

#include "play/encounter/encounter.h"

#define ALEA_ENCOUNTERS_FOLDER "encounters"

AleaEncounter *alea_encounter_load (const char *path, GError **error);

/* As much of one as a list shows. */
typedef struct
{
  char *id;
  char *name;
  guint n_creatures;
  guint round;
  /* Why it does not load, or NULL. */
  char *fault;
} AleaEncounterEntry;

/* The files as a program that keeps running reads and writes them. What cannot be written waits and
 * is tried again, and what others write is never simply overwritten. One thread at a time may use
 * a writer. */
typedef struct AleaEncounterWriter AleaEncounterWriter;

AleaEncounterWriter *alea_encounter_writer_new (void);
void alea_encounter_writer_free (AleaEncounterWriter *writer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaEncounterWriter, alea_encounter_writer_free)

/* Takes @text as what the file should hold. Without a text, it is to go to the folder "deleted". */
void alea_encounter_writer_put (AleaEncounterWriter *writer, const char *id, char *text);

/* Writes what waits. A file that someone else has changed meanwhile is first kept in "deleted". */
gboolean alea_encounter_writer_flush (AleaEncounterWriter *writer, GError **error);

/* Both count what waits as written. The list has each AleaEncounterEntry, by name. */
AleaEncounter *alea_encounter_writer_open (AleaEncounterWriter *writer, const char *id,
                                           GError **error);
GPtrArray *alea_encounter_writer_list (AleaEncounterWriter *writer);

/* Whether there is a file that holds something else than the writer last read or wrote. */
gboolean alea_encounter_writer_has_news (AleaEncounterWriter *writer, const char *id);
