/* Shared by the files of AleaContext. */

#pragma once

#include "app/model/alea-context.h"

struct _AleaContext
{
  GObject parent_instance;

  AleaLog *log;
  AleaLibrary *library;
  GSettings *settings;
  AleaEncounters *encounters;
  AleaHistory *history;

  /* The AleaPlan that are being rolled, and the ids of the records that a plan has replaced. */
  GPtrArray *rolling;
  GHashTable *superseded;
  /* By the id of each amendment that this run has met, the id of the roll as it first was. */
  GHashTable *first_ids;

  AleaFormula *typed;
  int advantage;
  double target;
  guint target_kinds;
  guint times;
  char *aimed;
  char *bonus;
  gboolean is_secret;
  gboolean is_in_encounter;
  GPtrArray *targets;
  GPtrArray *attackers;
};

void alea_context_set_target_kinds (AleaContext *self, guint kinds);

/* The same for a roll and all that have taken its place in this run. */
const char *alea_context_get_first_id (AleaContext *self, const AleaRecord *record);

/* applied-rolls.c: which rolls stand applied, be it since an earlier run. */
gboolean alea_context_recalls_applying (AleaContext *self, const AleaRecord *record);
void alea_context_note_applying (AleaContext *self, const char *first_id, gboolean is_applied);
