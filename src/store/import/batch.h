/* Whatever is imported in one go: a file that lists creatures, several files, or folders.
 *
 * One thread at a time may use a batch, except that any may ask for its progress. */

#pragma once

#include <gio/gio.h>

#include "store/library/imports.h"

#define ALEA_BATCH_MAX_FOLDER_DEPTH 8

typedef enum
{
  ALEA_BATCH_WAITING,
  ALEA_BATCH_ADDED,
  ALEA_BATCH_UPDATED,
  ALEA_BATCH_FAILED,
} AleaBatchState;

/* A sheet is kept as its text, which takes a small part of the room. */
typedef struct
{
  AleaSheetEntry *entry;
  char *text;
  /* As in AleaImport. */
  char *source;
  GStrv warnings;
  /* The stored sheet that an earlier import made of it, or NULL; once it is added, that. */
  char *id;
  /* The text of that sheet before an update that changed it, or NULL. */
  char *earlier;
  gboolean is_chosen;
  AleaBatchState state;
} AleaBatchItem;

typedef struct
{
  /* Each AleaBatchItem, chosen at first. */
  GPtrArray *items;
  /* A GError for each file or creature that could not be read or saved. */
  GPtrArray *faults;
  /* Whether it is more than one file with one thing in it. Set as soon as that is known. */
  gboolean is_many;
  int progress;
} AleaBatch;

AleaBatch *alea_batch_new (void);
AleaBatch *alea_batch_ref (AleaBatch *batch);
void alea_batch_unref (AleaBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AleaBatch, alea_batch_unref)

/* Of reading, and then again of saving: from 0 to 1. */
double alea_batch_get_progress (AleaBatch *batch);
gboolean alea_batch_is_many (AleaBatch *batch);

/* Of a folder and those in it, only the files that end as JSON or a stat block would. Nothing is
 * stored yet. @cancellable may be NULL. */
void alea_batch_read (AleaBatch *batch, const char *const *paths, GCancellable *cancellable);
void alea_batch_read_text (AleaBatch *batch, const char *text, const char *title,
                           GCancellable *cancellable);

/* Finds each item's earlier import among the AleaSheetEntry in @entries. */
void alea_batch_match (AleaBatch *batch, const GPtrArray *entries);

AleaImport *alea_batch_item_open (const AleaBatchItem *item, GError **error);

typedef struct
{
  gboolean is_dry_run;
  /* May be NULL. Told of each item as soon as it is stored; FALSE stops. */
  gboolean (*saved) (const AleaBatchItem *item, gpointer data);
  gpointer data;
} AleaBatchOptions;

/* Stores the chosen items, each of which then has its stored text and name. An update keeps the
 * user's edits, with a warning for each conflict. What was stored before a cancel or a failure to
 * write stays. */
void alea_batch_save (AleaBatch *batch, const GPtrArray *entries, const AleaBatchOptions *options,
                      GCancellable *cancellable);

/* Deletes the sheets that saving added, and puts back those that it updated. */
void alea_batch_undo (AleaBatch *batch);
